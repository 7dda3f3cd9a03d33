// Listing and walking folders.
//# variants: chained
#include "check.h"
#include <dirent.h>
#include <fts.h>
#include <ftw.h>
#include <glob.h>
#include <sys/stat.h>

static int by_name(const FTSENT **a, const FTSENT **b) { return strcmp((*a)->fts_name, (*b)->fts_name); }

static void walk(int options) {
    static const char *kinds[] = {[FTS_D] = "D", [FTS_DP] = "DP", [FTS_DC] = "DC", [FTS_F] = "F", [FTS_SL] = "SL", [FTS_SLNONE] = "SLNONE"};
    FTS *tree = fts_open((char *[]){"top", NULL}, options, by_name);
    for (FTSENT *entry; (entry = fts_read(tree));) {
        printf("%s:%s:%d ", entry->fts_path, kinds[entry->fts_info], entry->fts_level);
        if (entry->fts_info == FTS_D && !strcmp(entry->fts_name, "skip")) fts_set(tree, entry, FTS_SKIP);
        if (entry->fts_info == FTS_D && entry->fts_level == 0) SAME(fts_children(tree, 0)->fts_link->fts_name, "gone");
    }
    CHECK(errno == 0 && fts_close(tree) == 0);
    puts("end");
}

static int remove_one(const char *path, const struct stat *found, int kind, struct FTW *place) {
    CHECK((kind == FTW_DP) == S_ISDIR(found->st_mode) && !strchr(path + place->base, '/'));
    return remove(path);
}

int main(void) {
    mkdir("top", 0700), mkdir("top/skip", 0700), put_file("top/skip/x", ""), put_file("top/a.c", "");
    symlink("nowhere", "top/gone"), symlink(".", "top/loop");
    walk(FTS_PHYSICAL); //> top:D:0 top/a.c:F:1 top/gone:SL:1 top/loop:SL:1 top/skip:D:1 top/skip:DP:1 top:DP:0 end
    walk(FTS_LOGICAL); //> top:D:0 top/a.c:F:1 top/gone:SLNONE:1 top/loop:DC:1 top/skip:D:1 top/skip:DP:1 top:DP:0 end

    struct dirent **list, *entry;
    CHECK(scandir("top", &list, NULL, alphasort) == 6 && list[2]->d_type == DT_REG && list[2]->d_namlen == 3);
    SAME(list[5]->d_name, "skip");

    glob_t found = {.gl_offs = 1};
    CHECK(glob("top/*.c", GLOB_DOOFFS, NULL, &found) == 0 && glob("top/s*", GLOB_DOOFFS | GLOB_APPEND | GLOB_MARK, NULL, &found) == 0);
    CHECK(found.gl_pathc == 2 && !found.gl_pathv[0] && !found.gl_pathv[3] && found.gl_flags & GLOB_MAGCHAR);
    SAME(found.gl_pathv[2], "top/skip/");
    globfree(&found);
    CHECK(glob("top/*.none", 0, NULL, &found) == GLOB_NOMATCH);

    // More names than one read of the folder brings.
    char name[300];
    for (int index = 0; index < 300; index++) snprintf(name, sizeof name, "top/skip/%0200d", index), put_file(name, "");
    DIR *folder = opendir("top/skip");
    long place = 0, count = 0;
    for (; (entry = readdir(folder)); count++)
        if (count == 199) place = telldir(folder);
        else if (count == 200) strcpy(name, entry->d_name);
    seekdir(folder, place);
    SAME(readdir(folder)->d_name, name);
    CHECK(count == 303 && closedir(folder) == 0);

    CHECK(nftw("top", remove_one, 4, FTW_DEPTH | FTW_PHYS) == 0 && !opendir("top") && errno == ENOENT);
}
