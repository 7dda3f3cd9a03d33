// The allocator and its zones.
//# variants: macho
//# no-valgrind: it asks for the size of what is not a block
//# flags: -fno-builtin
#include "runtime/check.h"
#include <errno.h>
#include <malloc/malloc.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

static _Alignas(16) char arena[64];

static size_t arena_size(malloc_zone_t *zone, const void *block) { return block == arena + 16 ? 48 : 0; }
static void arena_free(malloc_zone_t *zone, void *block) { note("arena"); }

static void plain(void) {
    _Alignas(16) char on_stack[32];
    char *block = realloc(malloc(100), 0);
    CHECK(block && malloc_size(block) > 0 && malloc_size(NULL) == 0 && malloc_size(on_stack) == 0);
    static _Alignas(16) long in_image[4] = {1001, 1001, 1001, 1001};
    CHECK(malloc_size(&in_image[2]) == 0);
    CHECK(reallocf(block, -1ul / 2) == NULL && errno == ENOMEM);
    CHECK(aligned_alloc(64, 100) == NULL && errno == EINVAL);
    CHECK((long)(block = valloc(1)) % 4096 == 0 && malloc_good_size(17) == 32);
    CHECK(malloc_zone_from_ptr(block) == malloc_default_zone());
    malloc_default_zone()->free(malloc_default_zone(), block);

    // An instance may be measured, moved and freed like any block.
    id object = class_createInstance(objc_getClass("NSObject"), 24);
    CHECK(malloc_size(object) >= 32);
    strcpy(object_getIndexedIvars(object), "kept");
    block = realloc(objc_destructInstance(object), 5000);
    for (size_t size = 1 << 16; size < 1 << 28; size *= 3)
        CHECK((long)(block = realloc(block, size)) % 4096 != 16 || size < 1 << 17);
    CHECK_TEXT(block + 8, "kept");
    free(block);
    free(objc_destructInstance(class_createInstance(objc_getClass("NSObject"), 0)));
}

static void *measure(void *other_stack) {
    for (size_t size = 1; size < 1 << 23; size = size * 3 / 2 + 1) {
        char *block = malloc(size), *aligned = valloc(size);
        CHECK(malloc_size(block) >= size && malloc_size(block) < size + 4200 && malloc_size(aligned) >= size);
        for (int fill = 0; fill < 256 && size > 32 && size < 9000; fill += 5)
            CHECK(malloc_size((char *)memset(block, fill, size) + 32) == 0);
        free(block), free(aligned);
    }
    char *pages = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    for (int fill = 0; fill < 256; fill++) CHECK(malloc_size((char *)memset(pages, fill, 8192) + 64) == 0);
    munmap(pages, 8192);
    CHECK(malloc_size(pages + 64) == 0 && malloc_size((void *)16) == 0 && malloc_size((void *)-16) == 0);
    CHECK(malloc_size(other_stack) == 0);
    return NULL;
}

static void any_address(void) {
    _Alignas(16) long on_stack[4] = {1l << 40, 1l << 40};
    pthread_t thread;
    measure(on_stack + 2);
    pthread_create(&thread, NULL, measure, on_stack + 2), pthread_join(thread, NULL);
}

static void created_zone(void) {
    malloc_statistics_t statistics;
    malloc_zone_t *zone = malloc_create_zone(0, 0);
    malloc_set_zone_name(zone, "mine");
    CHECK_TEXT(zone->zone_name, "mine");
    char *first = malloc_zone_calloc(zone, 10, 10), *second = malloc_zone_memalign(zone, 256, 10);
    char *third = malloc_zone_malloc(zone, 10), *outside = malloc(10);
    CHECK(first[99] == 0 && (long)second % 256 == 0);
    CHECK(zone->size(zone, first) >= 100 && zone->size(zone, outside) == 0);
    char *pages = mmap(NULL, 8192, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0);
    mprotect(pages, 4096, PROT_NONE);
    CHECK(malloc_size(pages + 4096) == 0 && malloc_zone_from_ptr(pages + 4096) == NULL);
    strcpy(first, "kept");
    first = realloc(first, 100000);
    CHECK(malloc_zone_from_ptr(first) == zone && malloc_size(first) >= 100000);
    CHECK_TEXT(first, "kept");
    free(third), free(outside);
    malloc_zone_statistics(zone, &statistics);
    CHECK(statistics.blocks_in_use == 2 && statistics.size_in_use >= 100010);
    malloc_destroy_zone(zone);
}

// What jemalloc and mimalloc do to become the default.
static void registered_zone(void) {
    static malloc_zone_t zone = {.size = arena_size, .free = arena_free};
    malloc_zone_t *original = malloc_default_zone();
    CHECK_TEXT(malloc_get_zone_name(original), "DefaultMallocZone");
    malloc_zone_register(&zone);
    malloc_zone_unregister(original), malloc_zone_register(original);
    vm_address_t *zones;
    unsigned count;
    malloc_get_all_zones(0, NULL, &zones, &count);
    CHECK(count == 2 && zones[0] == (vm_address_t)&zone);
    CHECK(malloc_size(arena + 16) == 48);
    char *volatile theirs = arena + 16;
    free(theirs), free(malloc(1));
    puts(notes); //> arena
}

int main(void) {
    plain();
    any_address();
    created_zone();
    any_address();
    registered_zone();
}
