# A program that uses GCC's public headers prints the same on objrun as on GCC's own runtime.
## env: VALGRIND_OPTS=--trace-children=yes

gcc -std=gnu11 -O1 -w -fobjc-exceptions -pthread late.m api.m -lobjc -o api
./api > theirs
$RUN ./api > ours
diff theirs ours
tail -n 1 ours #> end
