/* Takes an image's constructors from glibc and leaves them to the runtime, which calls them after
   the image's +load methods, and in dyld's order of images. Only wrappers.c's own stays behind. */
SECTIONS {
  .objrun_constructors : ALIGN(8) {
    HIDDEN(__objrun_constructors_start = .);
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.[0-9]*)))
    KEEP(*(.init_array))
    HIDDEN(__objrun_constructors_stop = .);
  }
} INSERT AFTER .init_array;

/* For <mach-o/ldsyms.h>: an image is known by the address of its header. */
PROVIDE_HIDDEN(_mh_execute_header = __ehdr_start);
PROVIDE_HIDDEN(_mh_dylib_header = __ehdr_start);
PROVIDE_HIDDEN(_mh_bundle_header = __ehdr_start);
