// C++ arrives with a plug-in, in the middle of handling an exception that was thrown without it.
//# build: $CC -bundle plugin.mm -lc++ -o plugin.bundle
//# build: $CC main.m -o main
#include <dlfcn.h>

#include "errors.h"

static void (*throw_int)(void), (*catch_in_cxx)(void (*)(void));

static void throw_int_through_finally(void) {
    @try {
        throw_int();
    } @catch (id object) {
        puts("wrong");
    } @finally {
        puts("finally");
    }
}

int main(void) {
    @try {
        throw_new([DiskError class], "freed");
    } @catch (Error *error) {
        void *plugin = dlopen("./plugin.bundle", RTLD_NOW | RTLD_LOCAL);
        throw_int = dlsym(plugin, "throw_int");
        catch_in_cxx = dlsym(plugin, "catch_in_cxx");
        catch_in_cxx(throw_int_through_finally);
        //> finally
        //> C++ caught 3
        catch_in_cxx(objc_exception_rethrow); //> C++ caught DiskError
        note("handled");
    }
    puts(notes); //> handled freed
}
