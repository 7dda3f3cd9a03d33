// copyfile and fcopyfile.
//# variants: chained
//# run: mkdir -p tree/inner && echo text > tree/inner/file && ln -s inner/file tree/link
//# run: chmod 640 tree/inner/file && touch -d @1000000 tree/inner/file && $RUN ./main
//> folder file cleanup cleanup
//# run: cat plain whole/link filtered/inner/file moved; stat -c '%a %Y' whole/inner/file; ls filtered
//> text
//> text
//> text
//> text
//> 640 1000000
//> inner
#include "runtime/check.h"
#include <copyfile.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static int skip_links(int what, int stage, copyfile_state_t state, const char *from, const char *to, void *context) {
    if (strstr(from, context))
        return COPYFILE_SKIP;
    if (stage == COPYFILE_FINISH && strstr(to, "inner") || what == COPYFILE_RECURSE_DIR_CLEANUP && stage == COPYFILE_FINISH)
        note(what == COPYFILE_RECURSE_FILE ? "file" : what == COPYFILE_RECURSE_DIR ? "folder" : "cleanup");
    return COPYFILE_CONTINUE;
}

int main(void) {
    const char *file = "tree/inner/file";
    CHECK(copyfile(file, "plain", NULL, COPYFILE_DATA) == 0);
    CHECK(copyfile(file, "plain", NULL, COPYFILE_DATA | COPYFILE_EXCL) == -1 && errno == EEXIST);
    CHECK(copyfile("plain", "./plain", NULL, COPYFILE_ALL | COPYFILE_MOVE | COPYFILE_UNLINK) == 0);
    CHECK(copyfile("absent", "plain", NULL, COPYFILE_ALL) == -1 && errno == ENOENT);
    CHECK(copyfile("tree", "whole", NULL, COPYFILE_ALL | COPYFILE_RECURSIVE) == 0);

    off_t copied;
    copyfile_state_t state = copyfile_state_alloc();
    CHECK(fcopyfile(open(file, O_RDONLY), creat("temporary", 0600), state, COPYFILE_DATA) == 0);
    CHECK(copyfile_state_get(state, COPYFILE_STATE_COPIED, &copied) == 0 && copied == 5);
    CHECK(copyfile("temporary", "moved", NULL, COPYFILE_CLONE | COPYFILE_MOVE) == 0 && access("temporary", F_OK));

    copyfile_state_set(state, COPYFILE_STATE_STATUS_CB, skip_links);
    copyfile_state_set(state, COPYFILE_STATE_STATUS_CTX, "link");
    CHECK(copyfile("tree", "filtered", state, COPYFILE_ALL | COPYFILE_RECURSIVE) == 0);
    copyfile_state_free(state);
    puts(notes);
}
