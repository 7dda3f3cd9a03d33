// Every way to an instance honours overrides and gives zeroed, aligned memory.
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "tracked.h"
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

#define CLASS(name, superclass, ...) \
    @interface name : superclass @end @implementation name __VA_ARGS__ @end

CLASS(Plain, NSObject)
CLASS(OwnAlloc, NSObject, + (id)alloc { note("alloc"); return [super alloc]; })
CLASS(OwnZone, NSObject, + (id)allocWithZone:(struct _NSZone *)zone {
    note(zone ? "zone" : "allocWithZone");
    return [super allocWithZone:zone];
})
CLASS(InheritedZone, OwnZone)
CLASS(OwnInit, NSObject, - (id)init { note("init"); return [super init]; })
// As a class cluster does, this allocates something else, whose -init must be the one called.
CLASS(Cluster, NSObject, + (id)alloc { return (id)[OwnInit alloc]; })
CLASS(Failing, NSObject, + (id)alloc { return nil; })

static void overrides(void) {
    for (int pass = 0; pass < 3; pass++) {
        [objc_alloc([OwnAlloc class]) release];
        [objc_alloc_init([OwnAlloc class]) release];
        CHECK_NOTES("alloc alloc");
        [[InheritedZone alloc] release];
        [objc_allocWithZone([InheritedZone class]) release];
        [[InheritedZone new] release];
        CHECK_NOTES("allocWithZone allocWithZone allocWithZone");
        [[[OwnInit alloc] init] release];
        [objc_opt_new([OwnInit class]) release];
        [objc_alloc_init([Cluster class]) release];
        CHECK_NOTES("init init init");
        CHECK(!objc_alloc_init([Failing class]));
    }
    CHECK(!objc_alloc(Nil) && !objc_allocWithZone(Nil) && !objc_alloc_init(Nil) && !objc_opt_new(Nil));
}

static void sizes(void) {
    for (size_t extra = 0; extra < 3000000; extra += 1 + extra / 8)
        for (int pass = 0; pass < 2; pass++) {
            id object = class_createInstance([Plain class], extra);
            char *bytes = object_getIndexedIvars(object), seen = 0;
            for (size_t i = 0; i < extra; i += 1 + extra / 500)
                seen |= bytes[i];
            CHECK((uintptr_t)object % 16 == 0 && !seen);
            memset(bytes, 0xff, extra);
            [object release];
        }
    CHECK(!class_createInstance([Plain class], SIZE_MAX - 4));

    id object = class_createInstanceFromZone([Plain class], 0, NULL), copy = object_copyFromZone(object, 0, NULL);
    CHECK([object class] == [Plain class] && [copy class] == [Plain class]);
    [object release];
    [copy release];
}

// An object in the caller's memory has a count, weak references and associations like any other,
// and the runtime writes nothing outside it.
static void in_place(void) {
    struct { _Alignas(16) long before[2], object[2], after[2]; } memory = {{1, 2}, {0}, {3, 4}};
    for (int pass = 0; pass < 2; pass++) {
        id object = objc_constructInstance([Plain class], memory.object), weak, value = new_tracked("value");
        CHECK(object == (id)memory.object && [object retainCount] == 1 && [[object retain] retainCount] == 2);
        objc_initWeak(&weak, object);
        objc_setAssociatedObject(object, "key", value, OBJC_ASSOCIATION_RETAIN);
        [value release];
        CHECK(objc_destructInstance(object) == memory.object && !weak);
        CHECK_NOTES("value");
        memset(memory.object, 0, sizeof memory.object);
    }
    CHECK(memory.before[0] == 1 && memory.before[1] == 2 && memory.after[0] == 3);
    CHECK(!objc_constructInstance(Nil, &memory) && !objc_constructInstance([Plain class], NULL));
    CHECK(!objc_destructInstance(nil));
}

int main(void) {
    overrides();
    sizes();
    in_place();
}
