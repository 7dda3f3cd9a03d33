// Linked into every native image, with image.ld. It shows the runtime where the image's
// Objective-C sections and constructors are, and tells it when glibc reaches the image.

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
// together, before it initializes any. The order is that of NOTE_SECTIONS in image/elf.rs.
    .section .note.objrun, "a", @note
    .p2align 2
    .long 7, .Lend - .Lbounds, 1
    .asciz "objrun"
    .p2align 2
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

// glibc passes argc, argv and envp, and this adds the note.
    .text
    .type objrun_startup, @function
objrun_startup:
    .cfi_startproc
    leaq .Lbounds(%rip), %rcx
    jmp *objrun_image_reached@GOTPCREL(%rip)
    .cfi_endproc
    .size objrun_startup, . - objrun_startup

// With --wrap=free, the image's calls of free come here, since it may be given an object.
    .globl __wrap_free
    .hidden __wrap_free
    .weak __real_free
    .type __wrap_free, @function
__wrap_free:
    .cfi_startproc
    movq __real_free@GOTPCREL(%rip), %rsi
    jmp *objrun_free@GOTPCREL(%rip)
    .cfi_endproc
    .size __wrap_free, . - __wrap_free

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

// With --wrap=dlopen, a path may start as on a Mac. The jump leaves glibc the true caller.
    .globl __wrap_dlopen
    .hidden __wrap_dlopen
    .weak __real_dlopen
    .type __wrap_dlopen, @function
__wrap_dlopen:
    .cfi_startproc
    pushq %rsi
    .cfi_adjust_cfa_offset 8
    leaq __wrap_dlopen(%rip), %rsi
    call objrun_expand_path@PLT
    movq %rax, %rdi
    popq %rsi
    .cfi_adjust_cfa_offset -8
    jmp __real_dlopen@PLT
    .cfi_endproc
    .size __wrap_dlopen, . - __wrap_dlopen

    .section .init_array.objrun, "aw", @init_array
    .p2align 3
    .quad objrun_startup

    .section .note.GNU-stack, "", @progbits
