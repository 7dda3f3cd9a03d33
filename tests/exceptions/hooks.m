// The preprocessor, the matcher, and handlers added to a frame.
//# run: $RUN ./main
//> done
//# run: $RUN ./main remove-twice
//2> objc[{{\d+}}]: objc_removeExceptionHandler() called with unknown alt handler {{.*}}
//# signal: SIGABRT
#include "errors.h"

static id replacement;

static id preprocess(id object) {
    note("preprocess");
    return replacement;
}

static void the_preprocessor_sees_each_throw_but_no_rethrow(void) {
    replacement = [DiskError new];
    objc_exception_preprocessor original = objc_setExceptionPreprocessor(preprocess);
    CHECK(original(replacement) == replacement);
    @try {
        @try {
            throw_object([Error new]);
        } @catch (DiskError *error) {
            @throw;
        }
    } @catch (id error) {
        CHECK(error == replacement);
    }
    CHECK_NOTES("preprocess");
    CHECK(objc_setExceptionPreprocessor(original) == preprocess);
}

static int match_only_disk_errors(Class clause, id object) {
    note(class_getName(clause));
    return clause == [DiskError class];
}

static void the_matcher_is_asked_once_for_each_clause(void) {
    objc_exception_matcher original = objc_setExceptionMatcher(match_only_disk_errors);
    CHECK(original([Error class], [DiskError new]) && !original([DiskError class], [Error new]));
    @try {
        throw_object([Error new]);
    } @catch (Error *error) {
        note("wrong");
    } @catch (DiskError *error) {
        note("caught");
    }
    CHECK_NOTES("Error DiskError caught");
    CHECK(objc_setExceptionMatcher(original) == match_only_disk_errors);
}

static void note_context(id unused, void *context) {
    note(context);
}

__attribute__((noinline)) static uintptr_t add_handler(char *name) {
    return objc_addExceptionHandler(note_context, name);
}

__attribute__((noinline)) static void catch_below(void) {
    @try {
        throw_object(nil);
    } @catch (id nothing) {
        note("below");
    }
}

__attribute__((noinline)) static void added_handlers_run_when_their_frame_is_reached(void) {
    for (int round = 0; round < 2; round++) {
        @try {
            if (round == 0) {
                CHECK(add_handler("kept") != 0);
                objc_removeExceptionHandler(add_handler("removed"));
                catch_below();
            }
            throw_object(nil);
        } @catch (id nothing) {
            note("caught");
        }
    }
    CHECK_NOTES("below kept caught caught");
}

__attribute__((noinline)) static void an_inner_try_keeps_what_it_catches(void) {
    @try {
        add_handler("handler");
        @try {
            throw_object(nil);
        } @catch (id nothing) {
            note("same-type");
        }
        @try {
            throw_object([DiskError new]);
        } @catch (DiskError *error) {
            note("other-type");
        }
        @try {
            throw_object(nil);
        } @catch (...) {
            note("any");
        }
        @try {
            throw_object([Error new]);
        } @catch (DiskError *error) {
            note("wrong");
        }
    } @catch (id error) {
        note("outer");
    }
    CHECK_NOTES("same-type other-type any handler outer");
}

__attribute__((noinline)) static void what_an_inner_try_passes_on_reaches_the_handler(void) {
    @try {
        add_handler("handler");
        @try {
            throw_object(nil);
        } @finally {
            note("finally");
        }
    } @catch (id nothing) {
        note("outer");
    }
    CHECK_NOTES("finally handler outer");
}

__attribute__((noinline)) static void remove_twice(void) {
    @try {
        uintptr_t token = add_handler("handler");
        objc_removeExceptionHandler(token);
        objc_removeExceptionHandler(token);
    } @catch (id nothing) {
    }
}

int main(int argc, char **argv) {
    if (argc > 1)
        remove_twice();
    an_inner_try_keeps_what_it_catches();
    what_an_inner_try_passes_on_reaches_the_handler();
    the_preprocessor_sees_each_throw_but_no_rethrow();
    the_matcher_is_asked_once_for_each_clause();
    added_handlers_run_when_their_frame_is_reached();
    CHECK(add_handler("outside any @try") == 0);
    objc_removeExceptionHandler(0);
    puts("done");
}
