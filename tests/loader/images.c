// The _dyld_* and getsect* calls, and dladdr, describe the images truly.
//# variants: macho
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -current_version 3.2.1 -o libdescribed.A.dylib
//# build: $CC $SOURCE libdescribed.A.dylib -o main
#include <assert.h>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <mach-o/getsect.h>
#include <mach-o/ldsyms.h>
#include <stdio.h>
#include <string.h>

#ifdef LIBRARY
__attribute__((section("__DATA,__numbers"))) int numbers[] = {4, 5, 6};
#else
extern int numbers[];
__attribute__((used, section("__TEXT,__sixteen_chars_"))) static const char note[] = "note";

int main(void) {
    for (uint32_t i = 0; i < _dyld_image_count(); i++) {
        // Rust's backtraces, among others, abort if an image has no __TEXT.
        const struct mach_header_64 *header = (const void *)_dyld_get_image_header(i);
        unsigned long size;
        assert(header->magic == MH_MAGIC_64 && getsegmentdata(header, "__TEXT", &size) == (uint8_t *)header);
        assert(size >= sizeof *header + header->sizeofcmds);
        puts(_dyld_get_image_name(i));
    }
    //> /{{.*}}/main
    //> /{{.*}}/libdescribed.A.dylib
    //> /usr/lib/libSystem.B.dylib
    assert(!_dyld_get_image_name(3) && !_dyld_get_image_header(3));

    unsigned long size;
    const struct mach_header_64 *library = (const void *)_dyld_get_image_header(1);
    assert(getsectiondata(library, "__DATA", "__numbers", &size) == (uint8_t *)numbers && size == 12);
    assert(!getsectiondata(library, "__TEXT", "__numbers", &size) && size == 0);
    intptr_t slide = _dyld_get_image_vmaddr_slide(0);
    assert(getsectdata("__TEXT", "__sixteen_chars_", &size) + slide == note && size == 5);
    assert(getsegbyname("__TEXT")->vmaddr + slide == (uintptr_t)&_mh_execute_header);

    Dl_info info;
    assert(dladdr(numbers + 1, &info) && info.dli_fbase == library && info.dli_saddr == numbers);
    puts(info.dli_sname); //> numbers
    assert(dladdr(main, &info) && info.dli_fbase == &_mh_execute_header && !dladdr(&info, &info));
    assert(dladdr(puts, &info) && info.dli_fbase == _dyld_get_image_header(2) && dladdr(strlen, &info));
    puts(info.dli_fname); //> /usr/lib/libSystem.B.dylib
    printf("%x %x %d\n", NSVersionOfRunTimeLibrary("described"), NSVersionOfLinkTimeLibrary("described"), NSVersionOfRunTimeLibrary("other"));
    //> 30201 30201 -1
    assert(_dyld_shared_cache_contains_path("/usr/lib/libobjc.A.dylib") && !_dyld_shared_cache_contains_path("/usr/lib/libnone.dylib"));
}
#endif
