// Host libraries that take the program's FILE, its errno, or its callbacks.
//# variants: chained
//# flags: -lz -lbz2 -liconv -lsqlite3 -lxml2 -lffi -idirafter /usr/include -idirafter /usr/include/x86_64-linux-gnu
#include "runtime/check.h"
#include <bzlib.h>
#include <errno.h>
#include <ffi.h>
#include <iconv.h>
#include <sqlite3.h>
#include <zlib.h>

void *xmlParseDoc(const char *text);
int xmlDocDump(FILE *file, void *document);

static void compression(void) {
    CHECK(crc32(0, (void *)"abc", 3) == 891568578);
    CHECK(gzopen("loop/file", "r") == NULL && errno == ENOENT);

    int error;
    char text[16] = {0};
    FILE *file = tmpfile();
    fputs("before ", file);
    BZFILE *packed = BZ2_bzWriteOpen(&error, file, 1, 0, 0);
    BZ2_bzWrite(&error, packed, "squeezed", 8);
    BZ2_bzWriteClose(&error, packed, 0, NULL, NULL);
    fseek(file, 7, SEEK_SET);
    CHECK(BZ2_bzRead(&error, BZ2_bzReadOpen(&error, file, 0, 0, NULL, 0), text, 16) == 8 && error == BZ_STREAM_END);
    puts(text); //> squeezed
}

static void encodings(void) {
    char *in = "\xC3\xA9\xFF", result[8], *out = result;
    size_t in_left = 3, out_left = 8;
    iconv_t converter = iconv_open("UCS-2", "UTF-8");
    CHECK(iconv(converter, &in, &in_left, &out, &out_left) == -1 && errno == EILSEQ);
    CHECK(out_left == 6 && memcmp(result, "\0\xE9", 2) == 0 && iconv_close(converter) == 0);
    CHECK(iconv_open("no such encoding", "UTF-8") == (iconv_t)-1 && errno == EINVAL);

    // What cannot be converted is left out, in a text of many batches and with too little room.
    static char text[60000], kept[20001];
    for (int i = 0; i < 60000; i += 3) memcpy(text + i, i % 2 ? "a\xC3\xA9" : "\xC3\xA9" "b", 3);
    converter = iconv_open("ascii//ignore", "UTF-8");
    in = text, in_left = sizeof text, out = kept, out_left = 15000;
    CHECK(iconv(converter, &in, &in_left, &out, &out_left) == -1 && errno == E2BIG && out_left == 0);
    out_left = 5001;
    CHECK((long)iconv(converter, &in, &in_left, &out, &out_left) > 0 && in_left == 0 && out_left == 1);
    CHECK(memcmp(kept + 14998, "baba", 4) == 0);
    in = "\xC3\xA9x\xC3", in_left = 4, out = kept, out_left = 4;
    CHECK(iconv(converter, &in, &in_left, &out, &out_left) == -1 && errno == EINVAL && in_left == 1);

    // Plain UTF-16 is big-endian unless marked otherwise, and is written with a mark.
    converter = iconv_open("UTF-16", "utf-16");
    char *spellings[] = {"\xFF\xFEz\0", "\xFE\xFF\0z", "\0z"};
    for (int i = 0; i < 3; i++) {
        in = spellings[i], in_left = i == 2 ? 2 : 4, out = result, out_left = 8;
        CHECK(iconv(converter, &in, &in_left, &out, &out_left) == 0 && out_left == 4);
        CHECK(memcmp(result, "\xFE\xFF\0z", 4) == 0 && iconv(converter, NULL, NULL, NULL, NULL) == 0);
    }
    CHECK(iconv_close(converter) == 0);
}

static int print_row(void *unused, int count, char **values, char **names) { return puts(values[0]) < 0; }
static void twice(ffi_cif *shape, void *result, void **arguments, void *unused) { *(long *)result = 2 * *(long *)arguments[0]; }

int main(void) {
    compression();
    encodings();

    sqlite3 *database;
    sqlite3_open(":memory:", &database);
    sqlite3_exec(database, "select 6 * 7", print_row, NULL, NULL); //> 42

    xmlDocDump(stdout, xmlParseDoc("<a><b/></a>"));
    //> <?xml version="1.0"?>
    //> <a><b/></a>

    ffi_cif shape;
    void *code;
    ffi_prep_cif(&shape, FFI_DEFAULT_ABI, 1, &ffi_type_slong, (ffi_type *[]){&ffi_type_slong});
    // The size of a closure on a Mac.
    ffi_closure *closure = ffi_closure_alloc(48, &code);
    ffi_prep_closure_loc(closure, &shape, twice, NULL, code);
    printf("%ld\n", ((long (*)(long))code)(21)); //> 42
}
