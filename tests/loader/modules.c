// The calls from before dlopen: NSAddImage, NSLinkModule and their kin, from files and from memory.
//# variants: macho
//# no-explain: nothing is linked
//# build: $CC -dynamiclib $SOURCE -DPART='"library"' -o libpart.dylib
//# build: $CC -bundle $SOURCE -DPART='"bundle"' -o thin.bundle && $CC --arch arm64 -bundle $SOURCE -DPART='"arm"' -o arm.bundle
//# build: llvm-lipo-19 -create arm.bundle thin.bundle -output fat.bundle
//# build: $CC -bundle $SOURCE -DPART='"broken"' -DBROKEN -Wl,-undefined,dynamic_lookup -o broken.bundle
//# build: $CC -Wno-deprecated-declarations $SOURCE -o main
//# run: $RUN ./main
#include <assert.h>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef PART
#ifdef BROKEN
extern int nowhere;
int *needed = &nowhere;
#endif
__attribute__((used, section("__TEXT,__note"))) static const char note[] = PART;
static int calls;
int part_calls(void) { return ++calls; }
static void leave(void) { puts(PART " leaves"); }
__attribute__((constructor)) static void arrive(void) { puts(PART " arrives"), atexit(leave); }
#else
static int call(NSSymbol symbol) { return ((int (*)(void))NSAddressOfSymbol(symbol))(); }

static NSObjectFileImage from_memory(const char *path) {
    // The buffer need be neither aligned nor kept.
    static char buffer[1 << 18];
    size_t size = fread(buffer + 1, 1, sizeof buffer - 1, fopen(path, "r"));
    NSObjectFileImage token;
    assert(NSCreateObjectFileImageFromMemory(buffer + 1, size, &token) == NSObjectFileImageSuccess);
    memset(buffer, 0, sizeof buffer);
    return token;
}

int main(int argc, char **argv) {
    if (argc > 1)
        return !NSAddImage(argv[1], NSADDIMAGE_OPTION_NONE);
    unsigned images = _dyld_image_count();
    NSObjectFileImage token;
    assert(NSCreateObjectFileImageFromFile("none", &token) == NSObjectFileImageAccess);
    assert(NSCreateObjectFileImageFromFile("libpart.dylib", &token) == NSObjectFileImageInappropriateFile);
    assert(NSCreateObjectFileImageFromFile("modules.c", &token) == NSObjectFileImageInappropriateFile);
    assert(NSCreateObjectFileImageFromFile("arm.bundle", &token) == NSObjectFileImageArch);

    assert(NSCreateObjectFileImageFromFile("fat.bundle", &token) == NSObjectFileImageSuccess);
    size_t size;
    assert(strcmp(NSGetSectionDataInObjectFileImage(token, "__TEXT", "__note", &size), "bundle") == 0 && size == 7);
    assert(NSIsSymbolDefinedInObjectFileImage(token, "_part_calls") && !NSIsSymbolDefinedInObjectFileImage(token, "_puts"));
    assert(NSSymbolDefinitionCountInObjectFileImage(token) == 1);
    puts(NSSymbolDefinitionNameInObjectFileImage(token, 0)); //> _part_calls
    int found = 0;
    for (unsigned i = 0; i < NSSymbolReferenceCountInObjectFileImage(token); i++)
        found += strcmp(NSSymbolReferenceNameInObjectFileImage(token, i, NULL), "_puts") == 0;
    assert(found == 1 && _dyld_image_count() == images);

    NSModule module = NSLinkModule(token, "fat.bundle", NSLINKMODULE_OPTION_PRIVATE); //> bundle arrives
    assert(NSDestroyObjectFileImage(token));
    NSSymbol symbol = NSLookupSymbolInModule(module, "_part_calls");
    assert(call(symbol) == 1 && NSModuleForSymbol(symbol) == module && !NSIsSymbolNameDefined("_part_calls"));
    assert(!NSLookupSymbolInModule(module, "part_calls") && !NSAddressOfSymbol(NULL));
    printf("%s %s\n", NSNameOfSymbol(symbol), NSNameOfModule(module)); //> _part_calls /{{.*}}/fat.bundle
    assert(NSUnLinkModule(module, 0)); //> bundle leaves
    assert(_dyld_image_count() == images && !NSUnLinkModule(module, 0));

    // Each copy from memory has its own data, whatever it is called.
    NSObjectFileImage tokens[] = {from_memory("thin.bundle"), from_memory("fat.bundle")};
    NSModule first = NSLinkModule(tokens[0], "twin", 0), second = NSLinkModule(tokens[1], "twin", 0);
    //> bundle arrives
    //> bundle arrives
    assert(call(NSLookupAndBindSymbol("_part_calls")) == 1 && call(NSLookupSymbolInModule(first, "_part_calls")) == 2);
    symbol = NSLookupSymbolInModule(second, "_part_calls");
    assert(call(symbol) == 1 && strcmp(NSNameOfModule(second), "twin") == 0);
    assert(NSUnLinkModule(first, 0) && NSDestroyObjectFileImage(tokens[0]));                   //> bundle leaves
    assert(NSUnLinkModule(second, NSUNLINKMODULE_OPTION_KEEP_MEMORY_MAPPED) && call(symbol) == 2); //> bundle leaves
    assert(NSUnLinkModule(NSLinkModule(tokens[1], "quiet", NSLINKMODULE_OPTION_DONT_CALL_MOD_INIT_ROUTINES), 0));
    assert(_dyld_image_count() == images);

    assert(!NSLinkModule(from_memory("broken.bundle"), "broken", NSLINKMODULE_OPTION_RETURN_ON_ERROR));
    NSLinkEditErrors class;
    const char *file, *message;
    NSLinkEditError(&class, &(int){0}, &file, &message);
    assert(class == NSLinkEditUndefinedError);
    printf("%s: %.26s\n", file, message); //> broken: Symbol not found: _nowhere

    assert(!NSAddImage("none", NSADDIMAGE_OPTION_RETURN_ON_ERROR));
    assert(!NSAddImage("libpart.dylib", NSADDIMAGE_OPTION_RETURN_ONLY_IF_LOADED));
    const struct mach_header *library = NSAddImage("@loader_path/libpart.dylib", NSADDIMAGE_OPTION_WITH_SEARCHING); //> library arrives
    assert(library == _dyld_get_image_header(images) && library == NSAddImage("libpart.dylib", NSADDIMAGE_OPTION_RETURN_ONLY_IF_LOADED));
    assert(call(NSLookupSymbolInImage(library, "_part_calls", 0)) == 1 && NSIsSymbolNameDefined("_part_calls"));
    assert(!NSIsSymbolNameDefinedInImage(library, "_puts") && _dyld_present());
    assert(NSAddressOfSymbol(NSLookupSymbolInImage(NSAddImage("/usr/lib/libSystem.dylib", 0), "_puts", 0)) == puts);
    //> library leaves
}
#endif
//# run: $RUN ./main none
//2> dyld: NSAddImage(none) failed: image not found
//2> ...
//# signal: SIGABRT
