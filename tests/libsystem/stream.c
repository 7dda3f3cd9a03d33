// Streams: the fields that macros and gnulib use, BSD's extras, and failures.
//# variants: macho
#include "check.h"
#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <wchar.h>

static char sink[64];
static int refusals;

static int collect(void *cookie, const char *bytes, int count) {
    if (refusals && refusals--) return errno = EAGAIN, -1;
    strncat(cookie, bytes, count);
    return count;
}

static void *print_lines(void *file) {
    for (int line = 0; line < 2000; line++) fprintf(file, "%s%s\n", "left", "right");
    return NULL;
}

int main(void) {
    FILE *file = fopen("text", "w+x");
    CHECK(!fopen("text", "wx") && errno == EEXIST);
    fputs("one\ntwo\nthree", file);
    CHECK(file->_p - file->_bf._base == 13 && file->_flags & __SWR && file->_file == fileno(file));
    rewind(file);
    size_t length, room = 0;
    CHECK(!strncmp(fgetln(file, &length), "one\n", 4) && length == 4);
    CHECK(file->_r == 9 && file->_flags & __SRD);
    CHECK(fflush(file) == 0 && lseek(fileno(file), 0, SEEK_CUR) == 4);
    char *line = NULL, text[16];
    CHECK(getline(&line, &room, file) == 4 && getline(&line, &room, file) == 5);
    SAME(line, "three");
    CHECK(getline(&line, &room, file) == -1 && feof_unlocked(file) && !ferror(file));
    free(line);
    file->_flags |= __SERR;
    CHECK(ferror(file));
    fputs("lost", file);
    CHECK(fpurge(file) == 0 && fclose(file) == 0);
    SAME(file_text("text"), "one\ntwo\nthree");

    file = fopen("text", "a");
    CHECK(ftell(file) == 13 && getc(file) == EOF && errno == EBADF && ferror(file));
    fclose(file);

    file = fopen("/dev/full", "w");
    fputs("no room", file);
    FAILS(fclose(file), ENOSPC);

    // Output that the device refuses is kept for the next attempt.
    file = funopen(sink, NULL, collect, NULL, NULL);
    fputs("kept", file);
    refusals = 1;
    FAILS(fflush(file), EAGAIN);
    FAILS(fseek(file, 0, SEEK_SET), ESPIPE);
    CHECK(fclose(file) == 0);
    SAME(sink, "kept");

    file = open_memstream(&line, &length);
    CHECK(fprintf(file, "%5000d", 7) == 5000 && fclose(file) == 0 && length == 5000 && !strcmp(line + 4998, " 7"));
    free(line);
    file = fmemopen(text, 4, "w+");
    CHECK(fwrite("abcdef", 1, 6, file) == 4 && fseek(file, 1, SEEK_SET) == 0 && getc(file) == 'b');
    fclose(file);

    file = tmpfile();
    pthread_t thread;
    pthread_create(&thread, NULL, print_lines, file);
    print_lines(file);
    pthread_join(thread, NULL);
    rewind(file);
    for (length = 0; fgets(text, sizeof text, file); length++) SAME(text, "leftright\n");
    CHECK(length == 4000);

    CHECK(IN_CHILD(freopen("redirected", "w", stdout); printf("%d", fileno(stdout))) == 0);
    SAME(file_text("redirected"), "1");

    wchar_t word[8];
    int number;
    put_file("wide", "12 ab!"), file = fopen("wide", "r");
    CHECK(fwscanf(file, L"%d %2ls", &number, word) == 2 && number == 12 && !wcscmp(word, L"ab"));
    CHECK(fwide(file, 0) > 0 && fgetwc(file) == L'!');
    CHECK(IN_CHILD(err_set_file(fopen("/dev/null", "w")); err_set_exit((void (*)(int))raise); errx(9, "")) == 9);

    errno = ETIMEDOUT;
    perror("label"); //2> label: Operation timed out
    warnc(EAGAIN, "%d", 5); //2> main: 5: Resource temporarily unavailable
    puts("flushed at exit"); //> flushed at exit
    errx(3, "done"); //2> main: done
    //# exit: 3
}
