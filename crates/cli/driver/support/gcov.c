// Writes the .gcda files of code that was built with --coverage.
//
// The compiler gives each source a function that reports its counters through the llvm_gcda_ calls.
// A file is a list of 32-bit words. If it has the same shape already, the counts are added to its own.

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum : uint32_t {
    MAGIC = 0x67636461,
    FUNCTION = 0x01000000,
    ARCS = 0x01A10000,
    OBJECT_SUMMARY = 0xA1000000,
    PROGRAM_SUMMARY = 0xA3000000,
};

// The file that is being written. Its words replace the earlier ones in place.
static struct {
    char path[PATH_MAX];
    int descriptor, error;
    // That of the GCC whose format it has: 48 for 4.8.
    int version;
    uint32_t *words;
    size_t count, capacity;
    // How many of the words are those of earlier runs of the same build.
    size_t earlier;
} file;

static void reserve(size_t count) {
    if (count <= file.capacity || file.error) return;
    file.words = reallocf(file.words, (file.capacity = 2 * count) * sizeof *file.words);
    if (!file.words) file.error = ENOMEM;
}

static void put(uint32_t word) {
    reserve(file.count + 1);
    if (!file.error) file.words[file.count++] = word;
}

static uint64_t earlier_word(size_t ahead) {
    return !file.error && file.count + ahead < file.earlier ? file.words[file.count + ahead] : 0;
}

// A word that any run of this build writes. If it differs, the earlier counts are of other code.
static void put_fixed(uint32_t word) {
    if (earlier_word(0) != word) file.earlier = 0;
    put(word);
}

// GCOV_PREFIX takes the place of the first GCOV_PREFIX_STRIP folders of the path.
static void place(const char *path) {
    const char *prefix = getenv("GCOV_PREFIX"), *strip = getenv("GCOV_PREFIX_STRIP"), *next;
    int moves = prefix && *prefix;
    for (int left = moves && strip ? atoi(strip) : 0; left > 0 && (next = strchr(path + 1, '/')); left--) path = next;
    size_t length = snprintf(file.path, PATH_MAX, "%s%s%s", moves ? prefix : "", moves ? "/" : "", path);
    file.error = length < PATH_MAX ? 0 : ENAMETOOLONG;
    for (char *slash = file.path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(file.path, 0755);
    }
}

void llvm_gcda_start_file(const char *path, uint32_t version, uint32_t checksum) {
    // The version is four characters: "408*" for 4.8, and "B11*" for 11.1.
    int first = version >> 24, second = (version >> 16 & 0xFF) - '0', third = (version >> 8 & 0xFF) - '0';
    file.version = first >= 'A' ? (first - 'A') * 100 + second * 10 + third : (first - '0') * 10 + third;
    file.count = file.earlier = 0;
    place(path);
    struct stat status;
    file.descriptor = file.error ? -1 : open(file.path, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (file.descriptor < 0 || flock(file.descriptor, LOCK_EX) || fstat(file.descriptor, &status)) {
        file.error = file.error ?: errno;
        return;
    }
    reserve(status.st_size / 4 + 1);
    if (!file.error && read(file.descriptor, file.words, status.st_size) == status.st_size) file.earlier = status.st_size / 4;
    put_fixed(MAGIC);
    put_fixed(version);
    put_fixed(checksum);
}

void llvm_gcda_emit_function(uint32_t number, uint32_t checksum, uint32_t graph_checksum) {
    int has_graph = file.version >= 47;
    put_fixed(FUNCTION);
    put_fixed(2 + has_graph);
    put_fixed(number);
    put_fixed(checksum);
    if (has_graph) put_fixed(graph_checksum);
}

void llvm_gcda_emit_arcs(uint32_t count, uint64_t *counters) {
    put_fixed(ARCS);
    put_fixed(2 * count);
    for (uint32_t index = 0; index < count; index++) {
        uint64_t total = counters[index] + (earlier_word(0) | earlier_word(1) << 32);
        put(total);
        put(total >> 32);
    }
}

// Of a summary, only the number of runs is read.
void llvm_gcda_summary_info(void) {
    int is_short = file.version >= 90;
    put_fixed(is_short ? OBJECT_SUMMARY : PROGRAM_SUMMARY);
    put_fixed(is_short ? 2 : 3);
    if (!is_short) put(0), put(0);
    put(earlier_word(0) + 1);
    if (is_short) put(0);
}

void llvm_gcda_end_file(void) {
    put(0), put(0);
    ssize_t size = file.count * sizeof *file.words;
    errno = ENOSPC;
    if (!file.error && (pwrite(file.descriptor, file.words, size, 0) != size || ftruncate(file.descriptor, size))) file.error = errno;
    if (file.error) fprintf(stderr, "profiling: %s: cannot write: %s\n", file.path, strerror(file.error));
    if (file.descriptor >= 0) close(file.descriptor);
    free(file.words);
    file.words = NULL;
    file.capacity = 0;
}

typedef struct Source {
    void (*write)(void), (*reset)(void);
    // Tells the images apart.
    void *image;
    struct Source *next;
} Source;

// Weak, so that all images share one list.
__attribute__((weak, visibility("default"))) Source *objrun_gcov_sources;

void llvm_writeout_files(void) {
    for (Source *source = objrun_gcov_sources; source; source = source->next) source->write();
}

void llvm_reset_counters(void) {
    for (Source *source = objrun_gcov_sources; source; source = source->next) source->reset();
}

// At exit, or as this image is unloaded.
static void finish_image(void) {
    for (Source **link = &objrun_gcov_sources, *source; (source = *link);) {
        if (source->image != &file) {
            link = &source->next;
            continue;
        }
        source->write();
        *link = source->next;
        free(source);
    }
}

void llvm_gcov_init(void (*write)(void), void (*reset)(void)) {
    extern int __cxa_atexit(void (*)(void), void *, void *);
    extern char __dso_handle;
    static int is_registered;
    if (!is_registered++) __cxa_atexit(finish_image, NULL, &__dso_handle);
    Source *source = malloc(sizeof *source);
    if (!source) abort();
    *source = (Source){write, reset, &file, objrun_gcov_sources};
    objrun_gcov_sources = source;
}

void __gcov_reset(void) { llvm_reset_counters(); }

void __gcov_dump(void) {
    llvm_writeout_files();
    llvm_reset_counters();
}

// The compiler calls this for fork. What has been counted so far is the parent's to report.
pid_t __gcov_fork(void) {
    pid_t child = fork();
    if (child == 0) llvm_reset_counters();
    return child;
}
