// The hooks and entry points through which another language supplies classes.
#include "check.h"

// The compiler's class metadata.
struct class_ro {
    uint32_t flags, instance_start, instance_size, reserved;
    const void *ivar_layout;
    const char *name;
    void *methods, *protocols, *ivars, *weak_layout, *properties;
};
struct class {
    void *isa, *superclass, *cache, *vtable;
    struct class_ro *ro;
};
struct pair {
    struct class class, meta;
    struct class_ro class_ro, meta_ro;
    struct { uint32_t entry_size, count; const char *name, *types; IMP imp; } methods;
};
extern char _objc_empty_cache[];

static int answer(id self, SEL _cmd) { return 42; }

// A subclass of NSObject with one method, which the runtime has not heard of.
static Class describe_class(struct pair *pair, const char *name) {
    Class root_meta = objc_getMetaClass("NSObject");
    *pair = (struct pair){
        .class = {&pair->meta, objc_getClass("NSObject"), _objc_empty_cache, NULL, &pair->class_ro},
        .meta = {root_meta, root_meta, _objc_empty_cache, NULL, &pair->meta_ro},
        .class_ro = {0, 8, 8, .name = name, .methods = &pair->methods},
        .meta_ro = {1, 40, 40, .name = name},
        .methods = {24, 1, "answer", "i@:", (IMP)answer},
    };
    // A metaclass without a name points to its class instead.
    if (!name)
        pair->meta_ro.ivar_layout = &pair->class;
    return (Class)&pair->class;
}

static void check_works(Class class, const char *name) {
    id object = [class new];
    CHECK(SEND(int, object, @selector(answer)) == 42);
    CHECK_TEXT(class_getName(class), name);
    [object release];
}

static objc_hook_getClass next_class_hook;
static objc_hook_getImageName next_image_hook;
static objc_hook_lazyClassNamer next_namer;
static struct pair read_pair, swift_pair, nameless_pair;

static BOOL find_class(const char *name, Class *class) {
    note(name);
    if (!strcmp(name, "Outer"))
        CHECK(!objc_getClass("Outer") && objc_getClass("Alias") && !objc_getClass("Outer"));
    if (strcmp(name, "Alias"))
        return next_class_hook(name, class);
    *class = objc_getClass("NSObject");
    return YES;
}

static BOOL find_image(Class class, const char **name) {
    if (class != (Class)&read_pair)
        return next_image_hook(class, name);
    *name = "elsewhere";
    return YES;
}

static const char *name_class(Class class) {
    note("namer");
    return class == (Class)&nameless_pair ? strdup("NamedLate") : next_namer(class);
}

static Class initialize_stub(Class stub, void *unused) {
    note("stub");
    return (Class)&read_pair;
}

int main(void) {
    const struct objc_image_info info = {0, 0};
    Class read = describe_class(&read_pair, "Read");
    CHECK(objc_readClassPair(read, &info) == read && objc_getClass("Read") == read);
    check_works(read, "Read");

    Class swift = describe_class(&swift_pair, "Swift");
    CHECK(_objc_realizeClassFromSwift(swift, NULL) == swift && objc_getClass("Swift") == swift);
    check_works(swift, "Swift");

    objc_setHook_lazyClassNamer(name_class, &next_namer);
    Class nameless = objc_readClassPair(describe_class(&nameless_pair, NULL), &info);
    CHECK_NOTES("");
    check_works(nameless, "NamedLate");
    CHECK_TEXT(class_getName(object_getClass(nameless)), "NamedLate");
    CHECK_NOTES("namer");
    CHECK(objc_getClass("NamedLate") == nameless);

    struct { uintptr_t isa; _objc_swiftMetadataInitializer initializer; } stub = {1, initialize_stub};
    Class reference = (Class)((uintptr_t)&stub | 1);
    CHECK(objc_loadClassref(&reference) == read && reference == read && objc_loadClassref(&reference) == read);
    CHECK_NOTES("stub");

    // The class hook is asked only about names that the runtime does not know.
    objc_setHook_getClass(find_class, &next_class_hook);
    CHECK(objc_getClass("Alias") == [NSObject class] && objc_getClass("Read") == read && !objc_getClass("Absent"));
    CHECK_NOTES("Alias Absent");
    // It is not asked again about a name that it is working on.
    CHECK(!objc_getClass("Outer") && !objc_getClass("Outer"));
    CHECK_NOTES("Outer Alias Outer Alias");

    const char *root_image = class_getImageName([NSObject class]);
    objc_setHook_getImageName(find_image, &next_image_hook);
    CHECK_TEXT(class_getImageName(read), "elsewhere");
    CHECK_TEXT(class_getImageName([NSObject class]), root_image);
}
