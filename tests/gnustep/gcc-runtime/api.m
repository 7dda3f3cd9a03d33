#include <objc/message.h>
#include <objc/thr.h>
#include <stdlib.h>

#include "shapes.h"

#define SHOW(format, ...) printf("%s: " format "\n", #__VA_ARGS__, __VA_ARGS__)

static objc_mutex_t mutex;
static objc_condition_t finished;

@implementation Shape
+ (void)load { puts("+[Shape load]"); }
+ (void)initialize { printf("+[%s initialize]\n", class_getName(self)); }
+ (id)new { return class_createInstance(self, 0); }
+ (int)sides { return 0; }
- (double)area { return 0.5; }
- (void)work:(id)argument {
    objc_mutex_lock(mutex);
    SHOW("%p %d", objc_thread_get_data(), argument == self);
    objc_condition_signal(finished);
    objc_mutex_unlock(mutex);
    objc_thread_exit();
}
@end

@protocol Absent
- (int)missing:(float)value;
@end

static int standIn(id self, SEL selector, float value) {
    SHOW("%s %s", sel_getName(selector), sel_getTypeEncoding(selector));
    return 2 * value;
}

static IMP forward(id receiver, SEL selector) { return (IMP)standIn; }
static Class supply(const char *name) { return objc_lookUpClass("Square"); }
static void becameThreaded(void) { puts("threaded"); }

static void classes(id square) {
    SHOW("%g %d %s", [square area], [Square sides], (const char *)[square name]);
    SHOW("%s %s", object_getClassName(square), object_getClassName(nil));
    SHOW("%zu %td", class_getInstanceSize(objc_getClass("Square")), ivar_getOffset(class_getInstanceVariable(object_getClass(square), "scale")));
    SHOW("%s", class_getName(class_getSuperclass(objc_getClass("Shape"))));
    SHOW("%d %d", class_conformsToProtocol(objc_getClass("Shape"), @protocol(Measured)), protocol_conformsToProtocol(@protocol(Measured), @protocol(Drawn)));
    SHOW("%s", protocol_getMethodDescription(@protocol(Drawn), @selector(sides), YES, NO).types);
    SHOW("%p", protocol_getMethodDescription(@protocol(Drawn), @selector(area), NO, YES).types);
    SHOW("%d", protocol_isEqual(objc_getProtocol("Drawn"), @protocol(Drawn)));
    objc_setGetUnknownClassHandler(supply);
    SHOW("%s %p", class_getName(objc_getClass("Unknown")), objc_lookUpClass("Unknown"));
    @try {
        @throw square;
    } @catch (Shape *shape) {
        SHOW("%d", shape == square);
    }
}

static void selectors(id square) {
    SHOW("%d", sel_isEqual(@selector(area), sel_registerName("area")));
    SHOW("%s", sel_getTypeEncoding(method_getName(class_getInstanceMethod(objc_getClass("Shape"), @selector(area)))));
    SHOW("%s", sel_getTypeEncoding(sel_getTypedSelector("work:")));
    sel_registerTypedName("work:", "i24@0:8i16");
    SHOW("%p", sel_getTypedSelector("work:"));
    __objc_msg_forward2 = forward;
    SHOW("%d", [(id<Absent>)square missing:1.5]);
    SHOW("%p", [(id)nil name]);
}

struct Mixed { char a; double b; short c[3]; union { int i; long double d; } u; struct { char x; } s; };
struct Bits { unsigned a : 3, b : 14; char c; unsigned long long d : 40; };

static void encodings(void) {
    const char *types[] = {@encode(struct Mixed), @encode(struct Bits), @encode(int[3][2]), @encode(_Complex float),
                           @encode(struct Mixed *), @encode(int __attribute__((vector_size(16)))), "@\"Name\"", "\"named\"S"};
    for (int index = 0; index < 8; index++) {
        const char *type = types[index];
        SHOW("%s %d %d %d %d '%s'", type, objc_sizeof_type(type), objc_alignof_type(type), objc_aligned_size(type), objc_promoted_size(type), objc_skip_typespec(type));
    }
    SHOW("%s %s %x", objc_skip_argspec("Vv24@0:8"), objc_skip_type_qualifiers("rO@"), objc_get_type_qualifiers("oR@"));
    struct objc_struct_layout layout;
    unsigned offset, alignment;
    const char *member;
    objc_layout_structure(types[0], &layout);
    while (objc_layout_structure_next_member(&layout)) {
        objc_layout_structure_get_info(&layout, &offset, &alignment, &member);
        SHOW("%u %u %c", offset, alignment, *member);
    }
    objc_layout_finish_structure(&layout, &offset, &alignment);
    SHOW("%u %u", offset, alignment);
}

static void threads(id square) {
    mutex = objc_mutex_allocate();
    finished = objc_condition_allocate();
    SHOW("%d", objc_mutex_unlock(mutex));
    SHOW("%d", objc_mutex_lock(mutex));
    SHOW("%d", objc_mutex_trylock(mutex));
    SHOW("%d %d", objc_condition_wait(finished, mutex), mutex->owner == objc_thread_id());
    SHOW("%d", objc_mutex_unlock(mutex));
    objc_thread_set_data(square);
    objc_set_thread_callback(becameThreaded);
    objc_thread_detach(@selector(work:), square, square);
    SHOW("%d", objc_condition_wait(finished, mutex));
    SHOW("%d", objc_thread_get_data() == square);
    SHOW("%d", objc_mutex_unlock(mutex));
    SHOW("%d", objc_condition_deallocate(finished));
}

int main(void) {
    id square = [Square new];
    classes(square);
    selectors(square);
    encodings();
    threads(square);
    object_dispose(square);
    puts("end");
}
