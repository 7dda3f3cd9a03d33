// Objective-C and C++ exceptions are one mechanism: each kind of handler sees both kinds.
//# flags: -std=c++17 -lc++
#include <cxxabi.h>

#include <exception>

#include "errors.h"

struct Failure : std::exception {
    const char *what() const noexcept override { return "failure"; }
};

struct Guard {
    ~Guard() { note(std::uncaught_exceptions() == 1 ? "unwinding" : "leaving"); }
};

__attribute__((noinline)) static void throw_cxx() { throw Failure(); }
__attribute__((noinline)) static void throw_objc() { throw_new([DiskError class], "freed"); }
__attribute__((noinline)) static void throw_int() { throw 3; }
__attribute__((noinline)) static void throw_text() { throw "text"; }

static void cxx_clauses(void (*thrower)()) {
    try {
        Guard guard;
        thrower();
    } catch (const std::exception &error) {
        note(error.what());
    } catch (int) {
        note("int");
    } catch (void *) {
        note("pointer");
    } catch (Protocol *) {
        note("Protocol");
    } catch (Error *error) {
        note(object_getClassName(error));
    } catch (...) {
        note("other");
    }
}

static void objc_clauses(void (*thrower)()) {
    @try {
        @try {
            thrower();
        } @catch (id object) {
            note("id");
            @throw;
        } @finally {
            note("finally");
        }
    } @catch (...) {
        note("any");
    }
}

// With no Objective-C in it, this function has C++'s own personality routine on Linux.
__attribute__((noinline)) static void catch_all_and_rethrow(void (*thrower)()) {
    try {
        thrower();
    } catch (const std::exception &) {
        note("wrong");
    } catch (...) {
        note(abi::__cxa_current_exception_type()->name());
        throw;
    }
}

static std::exception_ptr stored;

static void *store_exception(void *) {
    try {
        throw_objc();
    } catch (...) {
        stored = std::current_exception();
    }
    return nullptr;
}

int main() {
    cxx_clauses(throw_cxx);
    cxx_clauses(throw_int);
    cxx_clauses(throw_text);
    CHECK_NOTES("unwinding failure unwinding int unwinding other");
    cxx_clauses(throw_objc);
    CHECK_NOTES("unwinding DiskError freed");

    objc_clauses(throw_objc);
    CHECK_NOTES("id finally any freed");
    objc_clauses(throw_cxx);
    CHECK_NOTES("finally any");

    cxx_clauses([] { catch_all_and_rethrow(throw_objc); });
    CHECK_NOTES("DiskError unwinding DiskError freed");

    Error *error = [Error new];
    @try {
        throw error;
    } @catch (Error *caught) {
        CHECK(caught == error);
        cxx_clauses(throw_cxx);
        cxx_clauses([] { throw; });
    }
    CHECK_NOTES("unwinding failure unwinding Error");
    CHECK([error retainCount] == 1);

    on_another_thread(store_exception, nullptr);
    objc_clauses([] { std::rethrow_exception(stored); });
    cxx_clauses([] { std::rethrow_exception(stored); });
    stored = nullptr;
    CHECK_NOTES("id finally any unwinding DiskError freed");
    CHECK(std::uncaught_exceptions() == 0 && !std::current_exception());
    puts("done"); //> done
}
