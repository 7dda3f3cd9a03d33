// Linked into every native image, with wrappers.c and image.ld. It shows the runtime where the
// image's Objective-C sections and constructors are.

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

// A dispatch source must go on seeing a signal whose action the image sets. These are weak, so that
// a sanitizer's or the program's own definition is used instead.
.macro lead_to name, target
    .section .text.\name, "ax", @progbits
    .weak \name
    .hidden \name
    .type \name, @function
\name:
    jmp \target@PLT
    .size \name, . - \name
    .previous
.endm
    lead_to sigaction, objrun_sigaction
    lead_to signal, objrun_signal
    lead_to __sysv_signal, objrun_sysv_signal

    .section .note.GNU-stack, "", @progbits
