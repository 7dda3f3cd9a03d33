// Where malloc is interposed, the blocks that libSystem gives and takes are the replacement's.
//# variants: macho
//# no-explain: the library is there to interpose
//# build: $CC -dynamiclib -fno-builtin arena.c -install_name @executable_path/libarena.dylib -o libarena.dylib
//# build: $CC -fno-builtin main.c libarena.dylib -ledit -o main
//2> first block
#include "check.h"
#include <dirent.h>
#include <dispatch/dispatch.h>
#include <execinfo.h>
#include <glob.h>
#include <search.h>
#include <sys/mount.h>
#include <wchar.h>

extern int live_blocks;
char *readline(const char *prompt);

static void take(void *block) { CHECK(block && live_blocks > 0), free(block); }

int main(void) {
    take(strdup("a")), take(strndup("abc", 2)), take(wcsdup(L"a")), take(tempnam(NULL, NULL));
    take(realpath(".", NULL)), take(getcwd(NULL, 0)), take(reallocf(malloc(1), 100));
    take(backtrace_symbols((void *[]){main}, 1));

    char *text;
    size_t size = 1;
    asprintf(&text, "%d", 1), take(text);
    put_file("lines", "a line that outgrows its buffer\n");
    FILE *stream = fopen("lines", "r");
    text = malloc(size);
    CHECK(getline(&text, &size, stream) == 32 && fclose(stream) == 0), take(text);
    stream = open_memstream(&text, &size);
    CHECK(fprintf(stream, "%100d", 1) == 100 && fclose(stream) == 0), take(text);
    CHECK(dup2(open("lines", O_RDONLY), 0) == 0), take(readline(""));

    struct dirent **names;
    for (int count = scandir(".", &names, NULL, NULL); count--;) take(names[count]);
    take(names);
    struct statfs *volumes;
    getmntinfo_r_np(&volumes, MNT_NOWAIT), take(volumes);
    glob_t found;
    glob("*", 0, NULL, &found), globfree(&found);
    hcreate(1), hsearch((ENTRY){strdup("key")}, ENTER), hdestroy();
    dispatch_queue_t queue = dispatch_queue_create("freeing", NULL);
    dispatch_release(dispatch_data_create(malloc(1), 1, queue, DISPATCH_DATA_DESTRUCTOR_FREE));
    dispatch_sync(queue, ^{});
    printf("%d left\n", live_blocks); //> 0 left
}
