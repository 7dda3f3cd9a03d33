// The unwinder as C sees it: backtraces, cleanups, and an exception of a language of our own.
//# flags: -fexceptions -fomit-frame-pointer
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unwind.h>
#if __APPLE__
#include <libunwind.h>
#endif

#define KEEP_FRAME __attribute__((noinline, disable_tail_calls))

static void print_if_ours(void *address) {
    Dl_info found;
    if (dladdr(address, &found) && found.dli_sname && !strncmp(found.dli_sname, "our_", 4))
        printf("%s%s", found.dli_sname + 4, strcmp(found.dli_sname, "our_outer") ? " " : "\n");
}

static _Unwind_Reason_Code print_frame(struct _Unwind_Context *frame, void *unused) {
    print_if_ours(_Unwind_FindEnclosingFunction((void *)_Unwind_GetIP(frame)));
    return _URC_NO_REASON;
}

KEEP_FRAME void our_tracer(int unused) {
    void *addresses[64];
    int count = backtrace(addresses, 64);
    for (int index = 0; index < count; index++)
        print_if_ours(addresses[index]);
    _Unwind_Backtrace(print_frame, NULL);
}

KEEP_FRAME void our_namer(int unused) {
    void *addresses[2];
    char **lines = backtrace_symbols(addresses, backtrace(addresses, 2));
    puts(lines[1]);
    free(lines);
}

#if __APPLE__
KEEP_FRAME void our_stepper(int unused) {
    unw_context_t context;
    unw_cursor_t cursor;
    unw_word_t ip, offset;
    char name[12];
    unw_getcontext(&context);
    unw_init_local(&cursor, &context);
    unw_get_proc_name(&cursor, name, sizeof name, &offset);
    printf("%s ", name);
    while (unw_step(&cursor) > 0 && unw_get_reg(&cursor, UNW_REG_IP, &ip) == 0)
        print_if_ours((void *)ip);
}
#endif

void __register_frame(const void *), __deregister_frame(const void *);

// Calls `next` from code that is described only by a table made at run time.
static void through_generated_code(void (*next)(int)) {
    // sub $24, %rsp; call *%rdi; add $24, %rsp; ret
    static const unsigned char instructions[] = {0x48, 0x83, 0xec, 24, 0xff, 0xd7, 0x48, 0x83, 0xc4, 24, 0xc3};
    void *code = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    memcpy(code, instructions, sizeof instructions);
    mprotect(code, 4096, PROT_READ | PROT_EXEC);
    static struct {
        uint32_t cie_length, cie_id;
        unsigned char cie[16];
        uint32_t fde_length, distance_to_cie;
        uint64_t start, size;
        unsigned char fde[8];
        uint32_t end;
    } table = {20, 0, {1, 0, 1, 0x78, 16, 0x0c, 7, 8, 0x90, 1}, 28, 28, 0, sizeof instructions, {0x44, 0x0e, 32}};
    table.start = (uintptr_t)code;
    __register_frame(&table.fde_length);
    ((void (*)(void (*)(int)))code)(next);
    __deregister_frame(&table.fde_length);
}

static void trace_generated_code(int unused) {
    through_generated_code(our_tracer);
}

static void announce(const char **name) {
    printf("leaving %s\n", *name);
}

__attribute__((noinline, optnone)) void our_outer(void (*next)(int)) {
    next(SIGUSR1);
}

KEEP_FRAME static void guarded(void (*next)(int)) {
    __attribute__((cleanup(announce))) const char *name = "guarded";
    next(0);
}

static jmp_buf destination;
static struct _Unwind_Exception exception;

static _Unwind_Reason_Code stop(int version, _Unwind_Action actions, _Unwind_Exception_Class kind,
                                struct _Unwind_Exception *exception, struct _Unwind_Context *frame, void *limit) {
    if (_Unwind_GetCFA(frame) > (uintptr_t)limit)
        longjmp(destination, 1);
    return _URC_NO_REASON;
}

static void *frame_of_main;

static void force(int unused) {
    _Unwind_ForcedUnwind(&exception, stop, frame_of_main);
}

static void raise_exception(int unused) {
    puts(_Unwind_RaiseException(&exception) == _URC_END_OF_STACK ? "no handler" : "wrong");
}

int main(void) {
    our_outer(our_tracer);
    //> tracer outer
    //> tracer outer

    signal(SIGUSR1, our_tracer);
    our_outer((void (*)(int))raise);
    //> tracer outer
    //> tracer outer

    our_outer(our_namer);
    //[macho]> 1   main                                0x{{[0-9a-f]+}} our_outer + {{\d+}}
    //[native]> {{.*}}our_outer{{.*}}

#if __APPLE__
    our_outer(our_stepper); //[macho]> our_stepper outer
#endif

    our_outer(trace_generated_code);
    //> tracer outer
    //> tracer outer

    guarded(raise_exception);
    //> no handler
    //> leaving guarded

    frame_of_main = &(char){0};
    if (!setjmp(destination))
        guarded(force);
    puts("stopped");
    //> leaving guarded
    //> stopped
}
