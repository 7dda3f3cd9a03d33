#include <objc/NSObject.h>

id new_object(const char *name) OBJC_RETURNS_RETAINED;

id arc_return(const char *name) { return new_object(name); }
id arc_pass_on(id (*callee)(const char *), const char *name) { return callee(name); }

void arc_take(id (*callee)(const char *), const char *name) {
    __attribute__((objc_precise_lifetime)) id object = callee(name);
}

void arc_ignore(id (*callee)(const char *), const char *name) { callee(name); }
