// Channels, dispatch_read and dispatch_write.
//# flags: -fobjc-arc
#include "runtime/check.h"
#include <dispatch/dispatch.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static dispatch_queue_t queue;
static dispatch_semaphore_t done;

static void await(void) { CHECK(dispatch_semaphore_wait(done, dispatch_time(DISPATCH_TIME_NOW, 30 * NSEC_PER_SEC)) == 0); }

static dispatch_data_t text(const char *text) { return dispatch_data_create(text, strlen(text), NULL, NULL); }

static const char *name_of(int error) {
    switch (error) {
    case 0: return "";
    case ECANCELED: return " ECANCELED";
    case EBADF: return " EBADF";
    case EEXIST: return " EEXIST";
    case ENOENT: return " ENOENT";
    case EPIPE: return " EPIPE";
    case ESPIPE: return " ESPIPE";
    default: return " another error";
    }
}

static void show(dispatch_data_t data, int error) {
    const void *bytes = "null";
    size_t size = 4;
    __attribute__((objc_precise_lifetime)) dispatch_data_t whole = data ? dispatch_data_create_map(data, &bytes, &size) : nil;
    printf("[%.*s%s]", (int)size, size ? (char *)bytes : "", name_of(error));
}

static const dispatch_io_handler_t shown = ^(bool is_done, dispatch_data_t data, int error) {
  show(data, error);
  if (is_done) printf(". ");
};

static void (^const cleanup)(int) = ^(int error) { printf("cleanup%s\n", name_of(error)), dispatch_semaphore_signal(done); };

static void finish(dispatch_io_t channel) { dispatch_io_close(channel, 0), await(); }

static const char *absolute(const char *name) {
    static char path[4096];
    return strcat(strcat(getcwd(path, sizeof path - 32), "/"), name);
}

static void files(void) {
    dispatch_io_t channel = dispatch_io_create_with_path(DISPATCH_IO_RANDOM, absolute("file"), O_RDWR | O_CREAT, 0600, queue, cleanup);
    CHECK(dispatch_io_get_descriptor(channel) == -1 && access("file", F_OK) != 0);
    dispatch_io_set_high_water(channel, 4);
    dispatch_io_write(channel, 0, dispatch_data_create_concat(text("012"), text("3456789")), queue, shown);
    dispatch_io_barrier(channel, ^{ usleep(5000), CHECK(pwrite(dispatch_io_get_descriptor(channel), "x", 1, 5) == 1); });
    dispatch_io_read(channel, 1, SIZE_MAX, queue, shown);
    dispatch_io_read(channel, 8, 2, queue, shown);
    finish(channel); //> [456789][89][null]. [1234][x678][9][]. [89]. cleanup

    // Offsets start at the file's position. A second channel keeps the descriptor.
    int fd = open("file", O_RDONLY);
    lseek(fd, 6, SEEK_SET);
    channel = dispatch_io_create(DISPATCH_IO_RANDOM, fd, queue, cleanup);
    dispatch_io_t stream = dispatch_io_create_with_io(DISPATCH_IO_STREAM, channel, queue, NULL);
    dispatch_io_read(channel, 1, 2, queue, shown);
    dispatch_io_close(channel, 0);
    CHECK(dispatch_io_get_descriptor(channel) == -1 && dispatch_io_get_descriptor(stream) == fd);
    dispatch_io_read(stream, 100, 3, queue, shown);
    dispatch_io_write(stream, 0, text("no"), queue, shown);
    finish(stream); //> [78]. [678]. [no EBADF]. cleanup
    dispatch_io_read(stream, 0, 1, queue, shown);
    dispatch_sync(queue, ^{ puts("closed"); }); //> [null ECANCELED]. closed
}

static void failures(void) {
    int ends[2];
    pipe(ends);
    CHECK(!dispatch_io_create(2, ends[0], queue, cleanup) && !dispatch_io_create_with_path(0, "file", O_RDONLY, 0, queue, cleanup));
    finish(dispatch_io_create(DISPATCH_IO_RANDOM, ends[0], queue, cleanup)); //> cleanup ESPIPE
    CHECK(!(fcntl(ends[0], F_GETFL) & O_NONBLOCK));
    finish(dispatch_io_create(DISPATCH_IO_STREAM, 900, queue, cleanup)); //> cleanup EBADF
    finish(dispatch_io_create_with_path(DISPATCH_IO_STREAM, absolute("absent"), O_RDONLY, 0, queue, cleanup)); //> cleanup ENOENT
    dispatch_io_t existing = dispatch_io_create_with_path(DISPATCH_IO_STREAM, absolute("file"), O_WRONLY | O_CREAT | O_EXCL, 0600, queue, cleanup);
    dispatch_io_write(existing, 0, text("new"), queue, shown);
    finish(existing); //> [new EEXIST]. cleanup
    close(ends[0]);
    dispatch_write(ends[1], text("lost"), queue, ^(dispatch_data_t left, int error) { show(left, error), cleanup(0); });
    await(); //> [lost EPIPE]cleanup
}

static void pipes(void) {
    static int ends[2];
    pipe(ends);
    dispatch_read(ends[0], SIZE_MAX, queue, ^(dispatch_data_t data, int error) { show(data, error), cleanup(0); });
    write(ends[1], "some", 4), await(); //> [some]cleanup
    CHECK(!(fcntl(ends[0], F_GETFL) & O_NONBLOCK));

    // Only the interval can deliver less than the low-water mark, and only a stop can end the read.
    dispatch_io_t channel = dispatch_io_create(DISPATCH_IO_STREAM, ends[0], queue, cleanup);
    dispatch_io_set_low_water(channel, 100);
    dispatch_io_set_interval(channel, NSEC_PER_MSEC, DISPATCH_IO_STRICT_INTERVAL);
    write(ends[1], "few", 3);
    dispatch_io_read(channel, 0, SIZE_MAX, queue, ^(bool is_done, dispatch_data_t data, int error) {
      if (is_done || dispatch_data_get_size(data)) shown(is_done, data, error), dispatch_io_close(channel, DISPATCH_IO_STOP);
    });
    await(); //> [few][null ECANCELED]. cleanup
}

// A descriptor and its duplicate are non-blocking until both have been given back.
static void duplicates(void) {
    int ends[2];
    pipe(ends);
    dispatch_io_t first = dispatch_io_create(DISPATCH_IO_STREAM, ends[0], queue, cleanup);
    dispatch_io_t second = dispatch_io_create(DISPATCH_IO_STREAM, dup(ends[0]), queue, cleanup);
    finish(first); //> cleanup
    CHECK(fcntl(ends[0], F_GETFL) & O_NONBLOCK);
    finish(second); //> cleanup
    CHECK(!(fcntl(ends[0], F_GETFL) & O_NONBLOCK));
}

// More than a socket holds passes each way at once, and releasing the channels closes them.
static void large(void) {
    enum { SIZE = 3 << 20 };
    int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    unsigned *words = malloc(SIZE);
    for (unsigned index = 0; index < SIZE / 4; index++) words[index] = index;
    dispatch_data_t sent = dispatch_data_create(words, SIZE, NULL, NULL);
    dispatch_queue_t global = dispatch_get_global_queue(0, 0);
    for (int side = 0; side < 2; side++) @autoreleasepool {
        __block size_t received = 0;
        dispatch_io_t channel = dispatch_io_create(DISPATCH_IO_STREAM, ends[side], queue, ^(int error) {
          CHECK(error == 0 && received == SIZE), dispatch_semaphore_signal(done);
        });
        dispatch_io_set_low_water(channel, 1);
        dispatch_io_read(channel, 0, SIZE, global, ^(bool is_done, dispatch_data_t data, int error) {
          dispatch_data_apply(data, ^bool(dispatch_data_t region, size_t offset, const void *bytes, size_t size) {
            CHECK(memcmp(bytes, (char *)words + received, size) == 0);
            return received += size;
          });
        });
        dispatch_io_write(channel, 0, sent, global, ^(bool is_done, dispatch_data_t left, int error) { CHECK(error == 0); });
    }
    await(), await();
}

int main(void) {
    queue = dispatch_queue_create("handlers", NULL), done = dispatch_semaphore_create(0);
    files(), failures(), pipes(), duplicates(), large();
}
