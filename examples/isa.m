// An object's first word, its isa, names its class. A class's address leaves bits to spare, so a
// non-pointer isa keeps the retain count and some flags there too.
//
//     objrun run examples/isa.m
//     OBJC_DISABLE_NONPOINTER_ISA=YES objrun run examples/isa.m
//
//# flags: -fobjc-arc
//# run: $RUN ./main
//> new object  isa {{[0-9a-f]+}} = class NSObject + other bits {{[0-9a-f]*[1-9a-f][0-9a-f]*}}
//> retained    isa {{[0-9a-f]+}} = class NSObject + other bits {{[0-9a-f]*[1-9a-f][0-9a-f]*}}
//> retaining changed the isa
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
//> new object  isa {{[0-9a-f]+}} = class NSObject + other bits 0000000000000000
//> retained    isa {{[0-9a-f]+}} = class NSObject + other bits 0000000000000000
//> the count is kept elsewhere
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdio.h>

// The runtime exports this for debuggers. Programs call object_getClass instead.
extern const uintptr_t objc_debug_isa_class_mask;

static uintptr_t show(const char *label, void *object) {
    uintptr_t isa = *(uintptr_t *)object;
    Class class = (__bridge Class)(void *)(isa & objc_debug_isa_class_mask);
    printf("%-11s isa %016lx = class %s + other bits %016lx\n", label, isa, class_getName(class),
           isa & ~objc_debug_isa_class_mask);
    return isa;
}

int main(void) {
    void *object = (__bridge_retained void *)[NSObject new];
    uintptr_t before = show("new object", object);
    uintptr_t after = show("retained", (__bridge_retained void *)(__bridge id)object);
    puts(after != before ? "retaining changed the isa" : "the count is kept elsewhere");
}
