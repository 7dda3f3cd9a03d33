// Checks that say what failed and go on, so that one run shows every fault.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (void)printf("line %d: %s (errno %d)\n", __LINE__, #condition, errno))
#define FAILS(call, error) (errno = 0, CHECK((long)(call) == -1 && errno == (error)))
#define SAME(text, expected) same(__LINE__, text, expected)

static inline void same(int line, const char *text, const char *expected) {
    if (!text || strcmp(text, expected)) printf("line %d: \"%s\", not \"%s\"\n", line, text, expected);
}

static inline void put_file(const char *path, const char *text) {
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0755);
    CHECK(write(fd, text, strlen(text)) == (ssize_t)strlen(text) && close(fd) == 0);
}

// Reads what is ready, as a string that lasts until the next call.
static inline const char *read_text(int fd) {
    static char text[4096];
    ssize_t count = read(fd, text, sizeof text - 1);
    text[count < 0 ? 0 : count] = 0;
    return text;
}

static inline const char *file_text(const char *path) {
    int fd = open(path, O_RDONLY);
    const char *text = read_text(fd);
    close(fd);
    return text;
}

static inline int status_of(pid_t child) {
    int status = -1;
    CHECK(waitpid(child, &status, WUNTRACED | WCONTINUED) == child);
    return status;
}

// The wait status of a child that runs `statements`.
#define IN_CHILD(statements) ({ \
    fflush(NULL); \
    pid_t child_ = fork(); \
    if (child_ == 0) { statements; exit(0); } \
    status_of(child_); \
})
