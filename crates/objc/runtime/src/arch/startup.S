// Linked into every native image, with native/wrappers.c and native/image.ld. It shows the runtime
// where the image's Objective-C sections and constructors are.

// The bounds of a section, as offsets that need no relocation at launch.
.macro bounds name
    .pushsection \name, "awR", @progbits
    .p2align 3
    .popsection
    .hidden __start_\name, __stop_\name
    .long __start_\name - .
    .long __stop_\name - .
.endm

// A note can be found from the program headers, so the runtime reads all the images of a launch
// together, before it initializes any. The order is that of NOTE_SECTIONS in image/elf/mod.rs.
    .section .note.objrun, "a", @note
    .p2align 2
    .long 7, .Lend - .Lbounds, 1
    .asciz "objrun"
    .p2align 2
    .globl objrun_bounds
    .hidden objrun_bounds
objrun_bounds:
.Lbounds:
    bounds objc_selrefs
    bounds objc_classlist
    bounds objc_nlclslist
    bounds objc_classrefs
    bounds objc_superrefs
    bounds objc_catlist
    bounds objc_nlcatlist
    bounds objc_protolist
    bounds objc_protorefs
    bounds cfstring
    .hidden __objrun_constructors_start, __objrun_constructors_stop
    .long __objrun_constructors_start - .
    .long __objrun_constructors_stop - .
    bounds objc_catlist2
    bounds objc_stublist
.Lend:

    .section .note.GNU-stack, "", @progbits
