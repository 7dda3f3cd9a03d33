// Linked into every native image, with ../startup.S.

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
