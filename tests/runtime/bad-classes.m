// Classes that are forged, corrupt or misused stop the program with a message.
//# variants: opcodes native-O2
//# run: $RUN ./main copied-message
//2> objc[{{\d+}}]: Attempt to use unknown class {{0x[0-9a-f]+}}.
//# signal: SIGABRT
//# run: $RUN ./main copied-methods
//2> objc[{{\d+}}]: Attempt to use unknown class {{0x[0-9a-f]+}}.
//# signal: SIGABRT
//# run: $RUN ./main copied-unrealized
//2> objc[{{\d+}}]: Attempt to use unknown class {{0x[0-9a-f]+}}.
//# signal: SIGABRT
//# run: $RUN ./main zeroed
//2> objc[{{\d+}}]: Attempt to use unknown class {{0x[0-9a-f]+}}.
//# signal: SIGABRT
//# run: $RUN ./main future
//2> objc[{{\d+}}]: Attempt to use unknown class {{0x[0-9a-f]+}}.
//# signal: SIGABRT
//# run: $RUN ./main cycle
//2> objc[{{\d+}}]: Memory corruption in class list.
//# signal: SIGABRT
//# run: $RUN ./main cycle-kind
//2> objc[{{\d+}}]: Memory corruption in class list.
//# signal: SIGABRT
//# run: $RUN ./main own-superclass
//2> objc[{{\d+}}]: class_setSuperclass: class 'Base' would be its own superclass
//# signal: SIGABRT
//# run: $RUN ./main no-class
//2> objc[{{\d+}}]: the Swift metadata initializer of class Failing gave no class
//# signal: SIGABRT
//# run: $RUN ./main associate
//2> objc[{{\d+}}]: objc_setAssociatedObject called on instance ({{0x[0-9a-f]+}}) of class Shop.Actor which does not allow associated objects
//# signal: SIGABRT
//# run: $RUN ./main associate-subclass
//2> objc[{{\d+}}]: objc_setAssociatedObject called on instance ({{0x[0-9a-f]+}}) of class Heir which does not allow associated objects
//# signal: SIGABRT
//# run: $RUN ./main associate-made
//2> objc[{{\d+}}]: objc_setAssociatedObject called on instance ({{0x[0-9a-f]+}}) of class Made which does not allow associated objects
//# signal: SIGABRT
//# run: $RUN ./main associate-duplicate
//2> objc[{{\d+}}]: objc_setAssociatedObject called on instance ({{0x[0-9a-f]+}}) of class Twin which does not allow associated objects
//# signal: SIGABRT
#include "swift-metadata.h"
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@interface Base : NSObject
@end
@implementation Base
@end
@interface Derived : Base
@end
@implementation Derived
@end

static Class fail(Class class, void *argument) { return Nil; }
SWIFT_CLASS(failing, "Failing", .flags = RO_HAS_INITIALIZER, .initializer = fail);
SWIFT_CLASS(actor, "_TtC4Shop5Actor", .flags = RO_FORBIDS_ASSOCIATIONS);
SWIFT_SUBCLASS(heir, &actor.class, &actor_meta, "Heir");

static Class copy_of(Class class) { return memcpy(malloc(sizeof(struct class)), class, sizeof(struct class)); }

static void associate_with_instance(Class class) {
    // The class object itself may have associations.
    objc_setAssociatedObject(class, "key", class, OBJC_ASSOCIATION_ASSIGN);
    objc_setAssociatedObject([class new], "key", class, OBJC_ASSOCIATION_ASSIGN);
}

int main(int argc, char **argv) {
#define WHEN(name) if (!strcmp(argv[1], name))
    id object = [Derived new];
    WHEN("copied-message") [(id) & (Class){copy_of([Derived class])} hash];
    WHEN("copied-methods") class_copyMethodList(copy_of([Derived class]), NULL);
    WHEN("copied-unrealized") class_getInstanceSize(copy_of(CLASS_OF(actor)));
    WHEN("zeroed") class_addMethod(calloc(1, 64), @selector(hash), NULL, "");
    WHEN("future") class_createInstance(objc_getFutureClass("Later"), 0);
    if (!strncmp(argv[1], "cycle", 5))
        ((struct class *)[Base class])->superclass = [Derived class];
    WHEN("cycle") [object hash];
    WHEN("cycle-kind") objc_opt_isKindOfClass(object, [NSObject class]);
    WHEN("own-superclass") class_setSuperclass([Base class], [Derived class]);
    WHEN("no-class") [CLASS_OF(failing) class];
    WHEN("associate") associate_with_instance(CLASS_OF(actor));
    WHEN("associate-subclass") associate_with_instance(CLASS_OF(heir));
    WHEN("associate-made") associate_with_instance(objc_allocateClassPair(CLASS_OF(actor), "Made", 0));
    WHEN("associate-duplicate") associate_with_instance(objc_duplicateClass(CLASS_OF(actor), "Twin", 0));
}
