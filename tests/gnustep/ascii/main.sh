# The quick paths for ASCII text answer as Base does on GCC's runtime, errors included.

gcc -std=gnu11 -O1 -w -fobjc-exceptions -fconstant-string-class=NSConstantString -I/usr/include/{,x86_64-linux-gnu/}GNUstep \
    questions.m -lgnustep-base -lobjc -o questions
./questions > theirs
objrun run ./questions > ours
diff theirs ours
tail -n 1 ours #> {{[1-9][0-9]{3,}}} found, {{[1-9][0-9]{3,}}} not found, {{[1-9][0-9]+}} refused
