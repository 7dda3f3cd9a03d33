# What the Mach-O tools cannot do is refused with its cause, and works with --native.
echo 'int part(void) { return 0; }' > part.c
echo 'int part(void); int main(void) { return part(); }' > main.c
$CC -c part.c main.c
$CC -fprofile-instr-generate part.o main.o || true
#2> objrun: -fprofile-instr-generate needs --native: clang for Linux has no Darwin runtime for it

objrun cc --native --coverage -c part.c main.c
objrun cc --native -r part.o main.o -o both.o
objrun cc --native --coverage both.o -lresolv -o covered && ./covered
echo *.gcda #> main.gcda part.gcda

# Builds link libresolv by habit. Its functions stop the program only if they are called.
echo 'int res_9_init(void); int main(int argc, char **argv) { return argc > 1 && res_9_init(); }' > resolves.c
$CC resolves.c -lresolv -o resolves
$RUN ./resolves
($RUN ./resolves now || true) 2>&1 | grep -o res_9_init | uniq #> res_9_init

# A program is a program, whatever its name.
cp resolves program.c && cp covered linux.m
objrun run program.c && objrun run ./linux.m
