// Functions with each shape of stack frame. Each overwrites the registers that it saves, so that
// an unwinder which does not restore them is found out.
#include <alloca.h>

typedef void (*Next)(void);

#define SPOIL(name) __asm__ volatile("movq $-1, %%" name ::: name)
#define SPOIL_FIVE() SPOIL("rbx"); SPOIL("r12"); SPOIL("r13"); SPOIL("r14"); SPOIL("r15")
#define USE(pointer) __asm__ volatile("" ::"r"(pointer) : "memory")

static void no_registers(Next next) {
    next();
    USE(0);
}

static void two_registers(Next next) {
    SPOIL("r15");
    SPOIL("r12");
    next();
    USE(0);
}

static void five_registers(Next next) {
    SPOIL_FIVE();
    next();
    USE(next);
}

// Too large for a compact opcode to hold its size.
static void large(Next next) {
    char space[3000];
    SPOIL("r13");
    SPOIL("rbx");
    next();
    USE(space);
}

static void variable(Next next) {
    static volatile int size = 100;
    char *space = alloca(size);
    _Alignas(256) char aligned[256];
    SPOIL("r14");
    next();
    USE(space);
    USE(aligned);
}

// Only DWARF can say that the frame is measured from rbx, or by an expression.
#if __APPLE__
#define NAME(name) "_" #name
#else
#define NAME(name) #name
#endif
void from_rbx(Next), by_expression(Next);
__asm__(".text\n"
        ".globl " NAME(from_rbx) "\n" NAME(from_rbx) ":\n"
        ".cfi_startproc\n"
        "push %rbx\n"
        ".cfi_def_cfa_offset 16\n"
        ".cfi_offset %rbx, -16\n"
        "mov %rsp, %rbx\n"
        ".cfi_def_cfa_register %rbx\n"
        "and $-1024, %rsp\n"
        "call *%rdi\n"
        "mov %rbx, %rsp\n"
        "pop %rbx\n"
        "ret\n"
        ".cfi_endproc\n"

        ".globl " NAME(by_expression) "\n" NAME(by_expression) ":\n"
        ".cfi_startproc\n"
        "mov %rsp, %rax\n"
        "and $-64, %rsp\n"
        "push %rax\n"
        "push %r12\n"
        // The CFA is *(rsp + 8) + 8, and r12 is saved at rsp.
        ".cfi_escape 0x0f, 5, 0x77, 8, 0x06, 0x23, 8\n"
        ".cfi_escape 0x10, 12, 2, 0x77, 0\n"
        "mov $-1, %r12\n"
        "call *%rdi\n"
        "pop %r12\n"
        "pop %rsp\n"
        "ret\n"
        ".cfi_endproc\n");

void (*const shapes[])(Next) = {
    no_registers, two_registers, five_registers, large, variable, from_rbx, by_expression, 0,
};
