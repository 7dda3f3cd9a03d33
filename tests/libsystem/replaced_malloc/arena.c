// An allocator that stops the program when it is given a block that it did not make.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Alignas(16) char arena[1 << 20];
static size_t used;
int live_blocks;

static void *arena_malloc(size_t size) {
    // A replacement may use the library, even for the first time.
    if (!used) fprintf(stderr, "first block\n");
    size_t *header = (size_t *)(arena + used);
    used += 16 + (size + 15) / 16 * 16, *header = size, live_blocks++;
    return memset(header + 2, 0x55, size);
}

static void arena_free(void *block) {
    if (block && (size_t)((char *)block - arena) >= used) abort();
    live_blocks -= block != NULL;
}

static void *arena_realloc(void *old, size_t size) {
    arena_free(old);
    size_t held = old ? ((size_t *)old)[-2] : 0;
    return memcpy(arena_malloc(size), old, held < size ? held : size);
}

__attribute__((used, section("__DATA,__interpose"))) static void *pairs[] = {
    arena_malloc, malloc, arena_realloc, realloc, arena_free, free,
};
