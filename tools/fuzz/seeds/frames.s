# A function whose frame only DWARF can describe, with expressions and remembered state.
.globl _irregular
_irregular:
    .cfi_startproc
    push %rbx
    .cfi_def_cfa_offset 16
    .cfi_offset %rbx, -16
    .cfi_remember_state
    .skip 7, 0x90
    .cfi_register %r12, %rax
    # CFA = *(rsp + 8), after a branch that is not taken.
    .cfi_escape 0x0f, 7, 0x30, 0x28, 0, 0, 0x77, 8, 0x06
    .skip 56, 0x90
    .cfi_restore_state
    pop %rbx
    ret
    .cfi_endproc
