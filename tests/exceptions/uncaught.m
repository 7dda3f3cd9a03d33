// How a program without C++ ends when nothing catches, and what OBJC_PRINT_EXCEPTIONS shows.
#include "errors.h"

static void report(id object) {
    fprintf(stderr, "handler: %s\n", object_getClassName(object));
}

static void clean_up(int *unused) {
    fputs("cleanup\n", stderr);
}

static void *throw_disk_error(void *unused) {
    __attribute__((cleanup(clean_up))) int guard;
    throw_object([DiskError new]);
    return NULL;
}

int main(int count, char **words) {
    objc_uncaught_exception_handler original = objc_setUncaughtExceptionHandler(report);
    original(nil);
    if (!strcmp(words[1], "no-handler"))
        CHECK(objc_setUncaughtExceptionHandler(original) == report);
    if (!strcmp(words[1], "terminate"))
        objc_terminate();
    if (!strcmp(words[1], "rethrow"))
        objc_exception_rethrow();
    if (!strcmp(words[1], "thread"))
        on_another_thread(throw_disk_error, NULL);
    @try {
        throw_disk_error(NULL);
    } @catch (Protocol *wrong) {
    } @catch (Error *error) {
        if (strcmp(words[1], "caught"))
            @throw;
    }
}

//# run: $RUN ./main rethrown
//2> cleanup
//2> handler: DiskError
//2> objc[{{\d+}}]: terminating due to uncaught exception of type DiskError
//2> ...
//# signal: SIGABRT

//# run: $RUN ./main no-handler
//2> cleanup
//2> objc[{{\d+}}]: terminating due to uncaught exception of type DiskError
//2> ...
//# signal: SIGABRT

// With no handler to go to, the stack is left as it was: there is no cleanup.
//# run: $RUN ./main thread
//2> handler: DiskError
//2> objc[{{\d+}}]: terminating due to uncaught exception of type DiskError
//2> ...
//# signal: SIGABRT

//# run: $RUN ./main terminate
//2> objc[{{\d+}}]: terminating
//2> ...
//# signal: SIGABRT

//# run: OBJC_PRINT_EXCEPTIONS=YES $RUN ./main rethrow
//2> objc[{{\d+}}]: EXCEPTIONS: rethrowing current exception
//2> objc[{{\d+}}]: EXCEPTIONS: terminating
//2> objc[{{\d+}}]: terminating
//2> ...
//# signal: SIGABRT

//# run: OBJC_PRINT_EXCEPTIONS=YES $RUN ./main caught
//2> objc[{{\d+}}]: EXCEPTIONS: throwing {{0x\w+}} (object {{0x\w+}}, a DiskError)
//2> ...
//2> objc[{{\d+}}]: EXCEPTIONS: searching through frame [ip={{0x\w+}} sp={{0x\w+}}] for exception {{0x\w+}}
//2> objc[{{\d+}}]: EXCEPTIONS: skipping catch(Protocol)
//2> objc[{{\d+}}]: EXCEPTIONS: catch(Error)
//2> objc[{{\d+}}]: EXCEPTIONS: unwinding through frame [ip={{0x\w+}} sp={{0x\w+}}] for exception {{0x\w+}}
//2> cleanup
//2> ...
//2> objc[{{\d+}}]: EXCEPTIONS: handling exception {{0x\w+}}
//2> objc[{{\d+}}]: EXCEPTIONS: finishing handler
//2> objc[{{\d+}}]: EXCEPTIONS: releasing completed exception {{0x\w+}} (object {{0x\w+}}, a DiskError)

//# run: OBJC_PRINT_EXCEPTION_THROW=YES $RUN ./main caught
//2> objc[{{\d+}}]: EXCEPTIONS: throwing {{0x\w+}} (object {{0x\w+}}, a DiskError)
//2> ...
//2> objc[{{\d+}}]: {{\d+ +}}main {{ +0x\w+}} throw_object + {{\d+}}
//2> ...
//2> cleanup
