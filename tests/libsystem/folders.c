// Listing and walking folders.
//# variants: chained
#include "check.h"
#include <dirent.h>
#include <fts.h>
#include <ftw.h>
#include <glob.h>
#include <sys/resource.h>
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

static int named_from_here(const char *path, const struct stat *found, int kind, struct FTW *place) {
    return faccessat(AT_FDCWD, path + place->base, F_OK, AT_SYMLINK_NOFOLLOW);
}

// A tree that is deeper than a path is long, and than the descriptors are many.
static void deep_tree(void) {
    int start = open(".", O_RDONLY), files = 0;
    for (int level = 0; level < 600; level++) mkdir("deeper-down", 0700), chdir("deeper-down"), put_file("z", "");
    fchdir(start), setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, 32});
    CHECK(nftw("deeper-down", named_from_here, 4, FTW_CHDIR) == 0 && nftw("top/skip", named_from_here, 4, FTW_CHDIR) == 0);
    FTS *tree = fts_open((char *[]){"deeper-down", NULL}, FTS_LOGICAL, by_name);
    for (FTSENT *entry; (entry = fts_read(tree));) files += entry->fts_info == FTS_F && !access("top", F_OK);
    CHECK(errno == 0 && files == 600 && fts_close(tree) == 0);

    tree = fts_open((char *[]){"deeper-down", NULL}, FTS_PHYSICAL, by_name);
    while (fts_read(tree)->fts_level < 10) continue;
    CHECK(access("top", F_OK) && fts_close(tree) == 0 && !access("top", F_OK));

    tree = fts_open((char *[]){"deeper-down", NULL}, FTS_PHYSICAL, by_name);
    for (FTSENT *entry; (entry = fts_read(tree));) CHECK(entry->fts_info == FTS_D || remove(entry->fts_accpath) == 0);
    CHECK(fts_close(tree) == 0 && access("deeper-down", F_OK));
}

// A folder that is only in the program. Its entries never end.
static int served, most_served;
static void *open_own(const char *path) { return strcmp(path, "own") ? errno = ENOENT, NULL : (served = 0, &served); }
static void close_own(void *folder) {}
static int examine_own(const char *path, struct stat *found) { return found->st_mode = strcmp(path, "own/1") ? S_IFREG : S_IFDIR, 0; }
static struct dirent *read_own(void *folder) {
    static struct dirent entry;
    snprintf(entry.d_name, 16, "%d", served);
    return served++ == most_served ? NULL : &entry;
}

static void limits_and_sources(void) {
    glob_t found = {.gl_matchc = 2};
    CHECK(glob("top/*", GLOB_LIMIT, NULL, &found) == GLOB_NOSPACE && errno == E2BIG && found.gl_pathc == 2);
    globfree(&found), found.gl_matchc = 4;
    CHECK(glob("top/*", GLOB_LIMIT | GLOB_MARK, NULL, &found) == 0 && !strcmp(found.gl_pathv[3], "top/skip/"));
    found = (glob_t){.gl_opendir = open_own, .gl_readdir = read_own, .gl_closedir = close_own, .gl_stat = examine_own, .gl_lstat = examine_own};
    most_served = 12;
    CHECK(glob("own/1*", GLOB_ALTDIRFUNC | GLOB_MARK, NULL, &found) == 0 && found.gl_pathc == 3);
    SAME(found.gl_pathv[0], "own/1/");
    most_served = -1, found.gl_matchc = 0;
    CHECK(glob("own/x*", GLOB_ALTDIRFUNC | GLOB_LIMIT, NULL, &found) == GLOB_NOSPACE && errno == E2BIG);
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

    limits_and_sources();

    // An entry outlasts the next ones.
    DIR *top = opendir("top");
    char *first = strdup((entry = readdir(top))->d_name);
    while (readdir(top)) SAME(entry->d_name, first);
    closedir(top);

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

    deep_tree();
    CHECK(nftw("top", remove_one, 4, FTW_DEPTH | FTW_PHYS) == 0 && !opendir("top") && errno == ENOENT);
}
