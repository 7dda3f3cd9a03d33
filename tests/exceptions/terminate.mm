// With C++ present, the uncaught handler runs inside std::terminate, before C++'s own handler.
//# flags: -std=c++17 -lc++
#include <exception>

#include "errors.h"

static void must_not_throw() noexcept {
    throw_object([Error new]);
}

static std::terminate_handler previous;

int main(int, char **words) {
    objc_setUncaughtExceptionHandler([](id object) { fprintf(stderr, "handler: %s\n", object_getClassName(object)); });
    if (!strcmp(words[1], "c++"))
        throw 3;
    if (!strcmp(words[1], "noexcept"))
        must_not_throw();
    if (!strcmp(words[1], "chained"))
        previous = std::set_terminate([] { fputs("own\n", stderr), previous(); });
    if (!strcmp(words[1], "replaced"))
        std::set_terminate([] { _Exit(9); });
    throw_object([DiskError new]);
}

//# run: $RUN ./main objc
//2> handler: DiskError
//[macho]2> libc++abi: terminating due to uncaught exception of type DiskError
//[native]2> terminate called after throwing an instance of 'DiskError'
//2> ...
//# signal: SIGABRT

//# run: $RUN ./main c++
//2> {{.*}}terminat{{.* '?int'?}}
//2> ...
//# signal: SIGABRT

//# run: $RUN ./main noexcept
//2> handler: Error
//2> ...
//# signal: SIGABRT

//# run: $RUN ./main chained
//2> own
//2> handler: DiskError
//2> ...
//# signal: SIGABRT

//# run: $RUN ./main replaced
//# exit: 9
