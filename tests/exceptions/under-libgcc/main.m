// A plug-in throws and catches in a process whose unwinder is libgcc's.
//# variants: native
//# build: $CC -bundle main.m -o plugin.so
//# build: g++ -O2 host.cc -o host
//# build: g++ -O2 -static-libgcc -static-libstdc++ host.cc -o static-host
#include "errors.h"

static void throw_error(void) {
    throw_new([DiskError class], "freed");
}

void run(void (*through_host)(void (*)(void)), void (*throw_cxx)(void)) {
    @try {
        through_host(throw_error);
    } @catch (Error *error) {
        puts("caught Error");
    }
    puts(notes);
    @try {
        through_host(throw_cxx);
    } @catch (id object) {
        puts("wrong");
    } @finally {
        puts("finally");
    }
}

//# run: ./host && ./static-host
//> host's destructor
//> caught Error
//> freed
//> host's destructor
//> finally
//> host caught 3
//> host's destructor
//> caught Error
//> freed
//> host's destructor
//> finally
//> host caught 3
