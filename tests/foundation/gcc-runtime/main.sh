# A program that uses GCC's public headers prints the same on objrun as on GCC's own runtime.

gcc -std=gnu11 -O1 -w -fobjc-exceptions -pthread late.m api.m -lobjc -o api
./api > theirs
objrun run ./api > ours
diff theirs ours
tail -n 1 ours #> end
