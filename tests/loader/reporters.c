// What crash reporters and profilers ask: the list of images, and what lies at an address.
//# variants: macho
//# no-explain: nothing is linked
//# build: $CC -dynamiclib $SOURCE -DLIBRARY -mmacosx-version-min=12.3 -o lib0.dylib
//# build: for i in $(seq 20); do sed "s/lib0.dylib/l$((100 + i)).dylib/" lib0.dylib > lib$i.dylib; done
//# build: $CC $SOURCE -lz -o main
#include <assert.h>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <mach-o/dyld_images.h>
#include <mach/mach.h>
#include <math.h>
#include <objc/message.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef LIBRARY
const char text[] = "text";
const void *const pointer = text;
#else
typedef const struct mach_header *Header;
struct Place { unsigned char uuid[16]; uint64_t offset; Header header; };
struct Version { uint32_t platform, version; };
void _dyld_register_for_image_loads(void (*)(Header, const char *, bool));
void _dyld_register_for_bulk_image_loads(void (*)(unsigned, Header[], const char *[]));
void _dyld_images_for_addresses(unsigned, const void *[], struct Place[]);
void dyld_get_image_versions(Header, void (^)(uint32_t, uint32_t, uint32_t));
bool _dyld_is_memory_immutable(const void *, size_t), _dyld_get_image_uuid(Header, unsigned char[16]);
bool dyld_minos_at_least(Header, struct Version), dyld_program_sdk_at_least(struct Version);
bool dyld_has_inserted_or_interposing_libraries(void), _dyld_get_shared_cache_uuid(void *);
const void *_dyld_get_shared_cache_range(size_t *), *_dyld_get_all_image_infos(void);
Header dyld_image_header_containing_address(const void *);
const char *dyld_image_path_containing_address(const void *), *zlibVersion(void);
uint32_t dyld_get_sdk_version(const void *);

static const struct dyld_all_image_infos *all;
static unsigned loads, unloadable, batches, in_batches;
static int variable;

static void loaded(Header header, const char *path, bool can_unload) {
    assert(path == dyld_image_path_containing_address(header));
    loads++, unloadable += can_unload;
}

static void loaded_many(unsigned count, Header headers[], const char *paths[]) {
    assert(paths[count - 1] == dyld_image_path_containing_address(headers[count - 1]));
    batches++, in_batches += count;
}

static bool is_writable(const void *address) {
    char line[4096], access[5];
    unsigned long start, end;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps) && sscanf(line, "%lx-%lx %4s", &start, &end, access) && end <= (unsigned long)address) {}
    fclose(maps);
    return access[1] == 'w';
}

static void added(Header header, intptr_t slide) {
    const void *pointer = dlsym((void *)header, "pointer");
    assert(!pointer || !is_writable(pointer));
}

static void check_lists(void) {
    unsigned files = 0;
    assert(all->infoArrayCount == _dyld_image_count());
    for (unsigned i = 0; i < all->infoArrayCount; i++) {
        const struct dyld_image_info *info = &all->infoArray[i];
        assert(info->imageLoadAddress == _dyld_get_image_header(i) && info->imageFilePath == _dyld_get_image_name(i));
        unsigned char uuid[16];
        if (_dyld_get_image_uuid(info->imageLoadAddress, uuid)) {
            const struct dyld_uuid_info *entry = &all->uuidArray[files++];
            assert(entry->imageLoadAddress == info->imageLoadAddress && memcmp(entry->imageUUID, uuid, 16) == 0);
        }
    }
    assert(files == all->uuidArrayCount);
}

static void whose(const void *address) {
    Dl_info info;
    assert(dladdr(address, &info) && info.dli_fbase == dyld_image_header_containing_address(address));
    assert(info.dli_fname == dyld_image_path_containing_address(address) && _dyld_is_memory_immutable(address, 4));
    puts(info.dli_fname);
}

int main(void) {
    task_dyld_info_data_t task;
    assert(task_info(mach_task_self(), TASK_DYLD_INFO, (task_info_t)&task, &(unsigned){TASK_DYLD_INFO_COUNT}) == 0);
    all = (const void *)task.all_image_info_addr;
    assert(all == _dyld_get_all_image_infos() && all == all->dyldAllImageInfosAddress && task.all_image_info_size == sizeof *all);
    assert(task.all_image_info_format == TASK_DYLD_ALL_IMAGE_INFO_64 && all->dyldImageLoadAddress->filetype == MH_DYLINKER);
    printf("%s %u\n", all->dyldPath, all->platform); //> /usr/lib/dyld 1
    check_lists();

    unsigned at_launch = _dyld_image_count();
    _dyld_register_for_image_loads(loaded);
    _dyld_register_for_bulk_image_loads(loaded_many);
    _dyld_register_func_for_add_image(added);
    void *handles[20];
    for (int i = 0; i < 20; i++) {
        char path[20];
        sprintf(path, "./lib%d.dylib", i + 1);
        assert((handles[i] = dlopen(path, 0)));
        check_lists();
    }
    printf("%u %u %u %u\n", loads - at_launch, unloadable, batches, in_batches - at_launch); //> 20 20 21 20
    for (int i = 1; i < 20; i += 3)
        assert(dlclose(handles[i]) == 0), check_lists();
    assert(all->initialImageCount == at_launch && all->infoArrayCount == at_launch + 13);

    whose(malloc);       //> /usr/lib/libSystem.B.dylib
    whose(strcpy);       //> /usr/lib/libSystem.B.dylib
    whose(cbrt);         //> /usr/lib/libSystem.B.dylib
    whose(objc_msgSend); //> /usr/lib/libobjc.A.dylib
    whose(zlibVersion);  //> /usr/lib/libz.1.dylib
    whose("literal");    //> /{{.*}}/main
    const char *text = dlsym(handles[0], "text");
    assert(!_dyld_is_memory_immutable(text, 1) && !_dyld_is_memory_immutable(&variable, 1) && !_dyld_is_memory_immutable(&text, 1));
    assert(!_dyld_is_memory_immutable(main, 1 << 30) && !_dyld_is_memory_immutable(main, -1));

    struct Place places[3];
    memset(places, 1, sizeof places);
    _dyld_images_for_addresses(3, (const void *[]){text, &text, malloc}, places);
    Header library = places[0].header;
    unsigned char uuid[16];
    assert(_dyld_get_image_uuid(library, uuid) && memcmp(uuid, places[0].uuid, 16) == 0 && (char *)library + places[0].offset == text);
    assert(memcmp(&places[1], &(struct Place){0}, sizeof *places) == 0 && places[2].header == dyld_image_header_containing_address(malloc));
    Dl_info info;
    assert(dladdr(library, &info) && info.dli_saddr == library);
    puts(info.dli_sname); //> __dso_handle

    dyld_get_image_versions(library, ^(uint32_t platform, uint32_t sdk, uint32_t minimum) {
        assert(sdk == dyld_get_sdk_version(library));
        printf("%u %x\n", platform, minimum); //> 1 c0300
    });
    assert(dyld_get_sdk_version(main) == 0 && dyld_get_sdk_version(places[2].header) == 0xe0000);
    assert(dyld_minos_at_least(library, (struct Version){1, 0xc0300}) && !dyld_minos_at_least(library, (struct Version){1, 0xc0400}));
    assert(dyld_minos_at_least(library, (struct Version){-1, 2021 << 16 | 0x901}) && !dyld_minos_at_least(library, (struct Version){-1, 2022 << 16 | 0x901}));
    assert(dyld_program_sdk_at_least((struct Version){1, 0xa0e00}) && !dyld_program_sdk_at_least((struct Version){2, 0x10000}));
    printf("%x %x\n", NSVersionOfRunTimeLibrary("System"), NSVersionOfRunTimeLibrary("z")); //> 5380000 1020c

    size_t length = 1;
    assert(!_dyld_get_shared_cache_range(&length) && length == 0 && !_dyld_get_shared_cache_uuid(uuid));
    assert(!dyld_has_inserted_or_interposing_libraries());
}
#endif
