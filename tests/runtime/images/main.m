// Classes, selectors and protocols across a library, an executable and a plug-in loaded later.
//# build: $CC -dynamiclib library.m -install_name @rpath/liblibrary.dylib -o liblibrary.dylib
//# build: $CC -bundle plugin.m liblibrary.dylib -o plugin.bundle
//# build: $CC main.m liblibrary.dylib -Wl,-rpath,@executable_path -o main
//> library +load
//> library constructor
//> main +load
//> main constructor
//> plugin +load
//> plugin category +load
//> plugin constructor
#include "check.h"
#include "shared.h"
#include <dlfcn.h>

@interface InMain : InLibrary <Shared>
@end
@implementation InMain
+ (void)load { puts("main +load"); }
@end

@interface AlsoInMain : NSObject
@end
@implementation AlsoInMain
@end

__attribute__((constructor)) static void construct(void) { puts("main constructor"); }

static const char *leaf(const char *path) { return path && strrchr(path, '/') ? strrchr(path, '/') + 1 : path; }
static const char *itself(const char *name) { return name; }

static int images_seen;
static const struct mach_header *last_header;
static void count_image(const struct mach_header *header) { images_seen++, last_header = header; }

#define CHECK_ENUMERATED(image, prefix, protocol, superclass, expected)                       \
    CHECK_LIST(({                                                                             \
        const char **found = calloc(10, sizeof *found);                                       \
        __block unsigned length = 0;                                                          \
        objc_enumerateClasses(image, prefix, protocol, superclass, ^(Class class, BOOL *stop) { \
            found[length++] = class_getName(class);                                           \
        });                                                                                   \
        count = length;                                                                       \
        found;                                                                                \
    }), itself, expected)

static void enumeration(void *plugin) {
    objc_registerClassPair(objc_allocateClassPair([InMain class], "Made", 0));
    CHECK_ENUMERATED(NULL, NULL, nil, Nil, "AlsoInMain InMain");
    CHECK_ENUMERATED(NULL, "Also", nil, Nil, "AlsoInMain");
    CHECK_ENUMERATED(NULL, NULL, @protocol(Shared), Nil, "InMain");
    CHECK_ENUMERATED(plugin, NULL, nil, objc_getClass("Promised"), "PromisedChild");
    CHECK_ENUMERATED(last_header, "In", nil, Nil, "InPlugin");
    CHECK_ENUMERATED(OBJC_DYNAMIC_CLASSES, "M", @protocol(Shared), Nil, "Made");

    __block int visits = 0;
    objc_enumerateClasses(NULL, NULL, nil, Nil, ^(Class class, BOOL *stop) { visits++, *stop = YES; });
    CHECK(visits == 1);
}

static void names(void) {
    CHECK_TEXT(leaf(class_getImageName([InMain class])), "main");
    CHECK_TEXT(leaf(class_getImageName([InLibrary class])), "liblibrary.dylib");
    CHECK_TEXT(leaf(class_getImageName(objc_getClass("InPlugin"))), "plugin.bundle");
    CHECK(class_getImageName([NSObject class]));
    CHECK_LIST(objc_copyClassNamesForImage(class_getImageName([InMain class]), &count), itself, "AlsoInMain InMain");
    CHECK_LIST(objc_copyClassNamesForImage("absent", &count), itself, "");

    unsigned count, ours = 0;
    const char **images = objc_copyImageNames(&count);
    for (unsigned i = 0; i < count; i++)
        ours += !strcmp(images[i], class_getImageName([InLibrary class])) || !strcmp(leaf(images[i]), "plugin.bundle");
    CHECK(ours == 2);
    free(images);
}

int main(void) {
    CHECK([InLibrary selector] == @selector(seenByBoth) && [InLibrary protocol] == @protocol(Shared));
    InMain *object = [InMain new];
    CHECK([object version] == 1);
    Class promised = objc_getFutureClass("Promised");
    CHECK(promised == objc_getFutureClass("Promised") && objc_getFutureClass("InMain") == [InMain class]);
    CHECK(!objc_getClass("InPlugin"));
    objc_addLoadImageFunc(count_image);
    int at_launch = images_seen;

    void *plugin = dlopen("./plugin.bundle", RTLD_NOW);
    CHECK(plugin && at_launch >= 2 && images_seen == at_launch + 1);
    // The category reaches a subclass that had cached the old method.
    CHECK([object version] == 2);
    CHECK(class_conformsToProtocol(objc_getClass("InPlugin"), @protocol(Shared)));

    // The class was built at the promised address, and every reference leads there.
    CHECK(objc_getClass("Promised") == promised && SEND(Class, promised, @selector(ownReference)) == promised);
    CHECK(class_getSuperclass(objc_getClass("PromisedChild")) == promised);
    InLibrary *kept = [objc_getClass("PromisedChild") new];
    CHECK([kept version] == 20);

    names();
    enumeration(plugin);
    [kept release];
    [object release];
}
