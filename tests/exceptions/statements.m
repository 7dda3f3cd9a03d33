// @try, @catch, @finally and @throw, and how long the thrown object lives.
#include "errors.h"

static const char *clause_for(id object) {
    @try {
        throw_object(object);
    } @catch (DiskError *error) {
        return error == object ? "DiskError" : "another object";
    } @catch (Error *error) {
        return "Error";
    } @catch (id anything) {
        return anything == object ? "id" : "another object";
    }
    return "nothing";
}

static void the_first_matching_clause_wins(void) {
    CHECK_TEXT(clause_for([DiskError new]), "DiskError");
    CHECK_TEXT(clause_for([Error new]), "Error");
    CHECK_TEXT(clause_for([NSObject new]), "id");
    CHECK_TEXT(clause_for([Error class]), "id");
    CHECK_TEXT(clause_for(nil), "id");
}

static void the_object_lives_until_its_handler_ends(void) {
    @try {
        throw_new([Error class], "freed");
    } @catch (Error *error) {
        note("caught");
    } @finally {
        note("finally");
    }
    CHECK_NOTES("caught freed finally");
}

static void finally_runs_on_the_way_out(void) {
    @try {
        @try {
            @try {
                throw_new([Error class], "freed");
            } @catch (DiskError *error) {
                note("wrong");
            } @finally {
                note("inner");
            }
        } @finally {
            note("outer");
        }
    } @catch (...) {
        note("caught");
    }
    CHECK_NOTES("inner outer caught freed");
}

static void rethrowing_keeps_the_object(void) {
    @try {
        @try {
            throw_new([Error class], "first");
        } @catch (Error *error) {
            @try {
                @throw;
            } @catch (id again) {
                CHECK(again == error);
            }
            @try {
                throw_new([DiskError class], "second");
            } @catch (id other) {
                note("nested");
            }
            @throw;
        }
    } @catch (Error *error) {
        CHECK_TEXT(error->name, "first");
        note("caught");
    }
    CHECK_NOTES("nested second caught first");
}

static void a_new_exception_replaces_the_old(void) {
    @try {
        @try {
            throw_new([Error class], "first");
        } @catch (id error) {
            throw_new([Error class], "second");
        } @finally {
            throw_new([DiskError class], "third");
        }
    } @catch (DiskError *error) {
        note("caught");
    }
    CHECK_NOTES("first second caught third");
}

static int return_from_finally(void) {
    @try {
        throw_new([Error class], "dropped");
    } @finally {
        return 7;
    }
}

static void *lock_and_leave(void *object) {
    @synchronized((id)object) {
        note("unlocked");
    }
    return NULL;
}

static void synchronized_unlocks(void) {
    id lock = [NSObject new];
    @try {
        @synchronized(lock) {
            throw_object(lock);
        }
    } @catch (id error) {
        on_another_thread(lock_and_leave, lock);
    }
    CHECK_NOTES("unlocked");
    CHECK([lock retainCount] == 1);
}

int main(void) {
    // The second round finds every frame in the unwinder's cache.
    for (int round = 0; round < 2; round++) {
        the_first_matching_clause_wins();
        the_object_lives_until_its_handler_ends();
        finally_runs_on_the_way_out();
        rethrowing_keeps_the_object();
        a_new_exception_replaces_the_old();
        CHECK(return_from_finally() == 7);
        CHECK_NOTES("dropped");
        synchronized_unlocks();
    }
    puts("done"); //> done
}
