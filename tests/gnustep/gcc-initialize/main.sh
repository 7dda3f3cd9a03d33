# A program that GCC built runs one +initialize at a time, as it does on GCC's runtime.
## env: VALGRIND_OPTS=--trace-children=yes

gcc -std=gnu11 -w -pthread initialize.m -lobjc -o initialize
./initialize > theirs
$RUN ./initialize | tee ours
#> 4 calls, 0 overlaps
#> null method added: 0
diff theirs ours
