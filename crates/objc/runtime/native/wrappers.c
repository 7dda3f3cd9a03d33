// Linked into every native image, with startup.S. These calls must come from the image itself.

#define HIDDEN __attribute__((visibility("hidden")))

extern HIDDEN const int objrun_bounds[];

void objrun_image_reached(int argc, char **argv, char **environment, const int *bounds);
void objrun_free(void *block, void (*host_free)(void *));
const char *objrun_expand_path(const char *path, const void *caller);
void objrun_will_open(void);
void objrun_did_open(const char *path, int mode, void *handle);

// They are absent from a link that wraps nothing.
__attribute__((weak)) void __real_free(void *block);
__attribute__((weak)) void *__real_dlopen(const char *path, int mode);

// The one constructor that image.ld leaves to glibc.
static void reached(int argc, char **argv, char **environment) {
    objrun_image_reached(argc, argv, environment, objrun_bounds);
}
__attribute__((used, section(".init_array.objrun"))) static __typeof__(reached) *constructor = reached;

// With --wrap=free, the image's calls of free come here, since it may be given an object.
HIDDEN void __wrap_free(void *block) {
    objrun_free(block, __real_free);
}

// With --wrap=dlopen, a path may start as on a Mac, and the library comes back initialized.
// glibc takes the run paths from the caller's image.
HIDDEN void *__wrap_dlopen(const char *path, int mode) {
    path = objrun_expand_path(path, objrun_bounds);
    objrun_will_open();
    void *handle = __real_dlopen(path, mode);
    objrun_did_open(path, mode, handle);
    return handle;
}
