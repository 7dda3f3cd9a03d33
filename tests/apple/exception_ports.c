// Faults as Mach messages: each behaviour's layout, changed registers, and the way down to a signal.
//# variants: macho
//# timeout: 20
//# no-valgrind: it faults on purpose
#include "libsystem/check.h"
#include <mach/mach.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

// The requests and the reply, as MIG lays them out.
#pragma pack(push, 4)
#define IDENTITY mach_msg_body_t body; mach_msg_port_descriptor_t thread, task;
#define CODES(type) NDR_record_t format; exception_type_t exception; unsigned count; type code[2];
#define STATE int flavor; unsigned words; x86_thread_state64_t state;
static union {
    mach_msg_header_t header;
    struct { mach_msg_header_t header; IDENTITY CODES(int) } narrow;
    struct { mach_msg_header_t header; IDENTITY CODES(int64_t) } plain;
    struct { mach_msg_header_t header; CODES(int64_t) STATE } state;
    struct { mach_msg_header_t header; IDENTITY CODES(int64_t) STATE } both;
    char room[1024];
} request;
static struct { mach_msg_header_t header; NDR_record_t format; kern_return_t result; STATE } reply;
#pragma pack(pop)

extern boolean_t exc_server(mach_msg_header_t *, mach_msg_header_t *);
static mach_port_t first, second, both_ports;
static char *page;
static sigjmp_buf escape;

// Each instruction that faults is two bytes long, and each function gives what it then finds in rax.
#define FAULTING(name, code) \
    static void *name(void *argument) { long value = 5; __asm__ volatile(code : "+a"(value) : "c"(argument) : "rdx"); return (void *)value; }
FAULTING(load, "movb (%%rcx), %%al")
FAULTING(illegal, "ud2")
FAULTING(divide, "divl %%ecx")
FAULTING(breakpoint, "int3")

static void *overflow(void *unused) {
    volatile char frame[256];
    frame[0] = 1;
    return frame[0] ? overflow(NULL), (void *)(long)frame[1] : NULL;
}

static void *with_own_port(void *unused) {
    thread_set_exception_ports(mach_thread_self(), EXC_MASK_ALL, second, EXCEPTION_DEFAULT, THREAD_STATE_NONE);
    return sigsetjmp(escape, 1) ? "signal" : illegal(NULL);
}

static void *with_all_blocked(void *unused) {
    pthread_sigmask(SIG_BLOCK, &(sigset_t){~0u}, NULL);
    return illegal(NULL);
}

static void jump(int signal) { siglongjmp(escape, 1); }
static void *give_up(void) { pthread_exit("overflowed"); }

static void take(mach_port_t expected, int id, int size) {
    CHECK(mach_msg(&request.header, MACH_RCV_MSG, 0, sizeof request, both_ports, 0, 0) == KERN_SUCCESS);
    CHECK(request.header.msgh_local_port == expected && request.header.msgh_id == id && request.header.msgh_size == size);
}

static void answer(kern_return_t result, x86_thread_state64_t *state) {
    mig_reply_setup(&request.header, &reply.header);
    reply.result = result;
    if (state)
        reply.flavor = x86_THREAD_STATE64, reply.words = x86_THREAD_STATE64_COUNT, reply.state = *state, reply.header.msgh_size = sizeof reply;
    CHECK(mach_msg_send(&reply.header) == KERN_SUCCESS);
}

static pthread_t start(int behavior, void *(*body)(void *), void *argument) {
    pthread_t thread;
    CHECK(task_set_exception_ports(mach_task_self(), EXC_MASK_ALL, first, behavior, x86_THREAD_STATE64) == KERN_SUCCESS);
    pthread_create(&thread, NULL, body, argument);
    return thread;
}

static void *finish(pthread_t thread) {
    void *result;
    pthread_join(thread, &result);
    return result;
}

static x86_thread_state64_t *skipping(x86_thread_state64_t *state) {
    CHECK(state->__rax == 5);
    state->__rip += 2, state->__rax = 42;
    return state;
}

kern_return_t catch_exception_raise(mach_port_t port, thread_t thread, task_t task, int exception, int *code, unsigned count) {
    CHECK(port == first && task == mach_task_self() && exception == EXC_BREAKPOINT && code[0] == EXC_I386_BPT && count == 2);
    return KERN_SUCCESS;
}

kern_return_t catch_exception_raise_state_identity(mach_port_t port, thread_t thread, task_t task, int exception, int *code,
        unsigned count, int *flavor, x86_thread_state64_t *old, unsigned old_words, x86_thread_state64_t *new, unsigned *new_words) {
    CHECK(exception == EXC_ARITHMETIC && code[0] == EXC_I386_DIV && *flavor == x86_THREAD_STATE64);
    *new = *old, *new_words = old_words;
    skipping(new);
    return KERN_SUCCESS;
}

static void behaviors(void) {
    pthread_t thread = start(EXCEPTION_DEFAULT | MACH_EXCEPTION_CODES, load, page);
    take(first, 2405, sizeof request.plain);
    CHECK(request.header.msgh_bits & MACH_MSGH_BITS_COMPLEX && request.plain.body.msgh_descriptor_count == 2);
    CHECK(request.plain.thread.name == pthread_mach_thread_np(thread) && request.plain.task.name == mach_task_self());
    CHECK(request.plain.task.disposition == MACH_MSG_TYPE_PORT_SEND && !memcmp(&request.plain.format, &NDR_record, 8));
    CHECK(request.plain.exception == EXC_BAD_ACCESS && request.plain.code[0] == KERN_PROTECTION_FAILURE && request.plain.code[1] == (long)page);
    x86_exception_state64_t cause;
    CHECK(!thread_get_state(request.plain.thread.name, x86_EXCEPTION_STATE64, (thread_state_t)&cause, &(unsigned){x86_EXCEPTION_STATE64_COUNT}));
    CHECK(cause.__faultvaddr == (long)page);
    mprotect(page, 4096, PROT_READ);
    answer(KERN_SUCCESS, NULL);
    CHECK(finish(thread) == 0 && mach_msg_send(&reply.header) == MACH_SEND_INVALID_DEST);

    thread = start(EXCEPTION_DEFAULT, with_all_blocked, NULL);
    take(first, 2401, sizeof request.narrow);
    CHECK(request.narrow.exception == EXC_BAD_INSTRUCTION && request.narrow.code[0] == EXC_I386_INVOP);
    x86_thread_state_t either;
    CHECK(!thread_get_state(request.narrow.thread.name, x86_THREAD_STATE, (thread_state_t)&either, &(unsigned){x86_THREAD_STATE_COUNT}));
    CHECK(either.tsh.flavor == x86_THREAD_STATE64);
    skipping(&either.uts.ts64);
    CHECK(!thread_set_state(request.narrow.thread.name, x86_THREAD_STATE, (thread_state_t)&either, x86_THREAD_STATE_COUNT));
    answer(KERN_SUCCESS, NULL);
    CHECK(finish(thread) == (void *)42);

    thread = start(EXCEPTION_STATE | MACH_EXCEPTION_CODES, load, (void *)8);
    take(first, 2406, sizeof request.state);
    CHECK(request.state.code[0] == KERN_INVALID_ADDRESS && request.state.code[1] == 8 && request.state.words == x86_THREAD_STATE64_COUNT);
    x86_thread_state64_t state = request.state.state;
    answer(KERN_SUCCESS, skipping(&state));
    CHECK(finish(thread) == (void *)42);

    thread = start(EXCEPTION_STATE_IDENTITY | MACH_EXCEPTION_CODES, overflow, NULL);
    take(first, 2407, sizeof request.both);
    state = request.both.state;
    state.__rsp = (state.__rsp + 65536 & ~15L) - 8, state.__rip = (long)give_up;
    answer(KERN_SUCCESS, &state);
    puts(finish(thread)); //> overflowed

    thread = start(EXCEPTION_DEFAULT, breakpoint, NULL);
    CHECK(mach_msg_server_once(exc_server, 2048, first, 0) == KERN_SUCCESS && finish(thread) == (void *)5);
    thread = start(EXCEPTION_STATE_IDENTITY, divide, NULL);
    CHECK(mach_msg_server_once(exc_server, 2048, first, 0) == KERN_SUCCESS && finish(thread) == (void *)42);
}

static void falling_back(void) {
    signal(SIGILL, jump);
    pthread_t thread = start(EXCEPTION_DEFAULT, with_own_port, NULL);
    take(second, 2401, sizeof request.narrow);
    answer(KERN_FAILURE, NULL);
    take(first, 2401, sizeof request.narrow);
    mach_msg_destroy(&request.header);
    puts(finish(thread)); //> signal

    int status = IN_CHILD(load(NULL));
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV);

    // A port that dies passes on the fault that it holds.
    thread = start(EXCEPTION_DEFAULT, with_own_port, NULL);
    CHECK(mach_msg(&request.header, MACH_RCV_MSG | MACH_RCV_LARGE, 0, 24, second, 0, 0) == MACH_RCV_TOO_LARGE);
    mach_port_mod_refs(mach_task_self(), second, MACH_PORT_RIGHT_RECEIVE, -1);
    take(first, 2401, sizeof request.narrow);
    answer(KERN_FAILURE, NULL);
    puts(finish(thread)); //> signal
}

int main(void) {
    task_t self = mach_task_self();
    page = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    mach_port_allocate(self, MACH_PORT_RIGHT_RECEIVE, &first);
    mach_port_allocate(self, MACH_PORT_RIGHT_RECEIVE, &second);
    mach_port_allocate(self, MACH_PORT_RIGHT_PORT_SET, &both_ports);
    CHECK(!mach_port_move_member(self, first, both_ports) && !mach_port_insert_member(self, second, both_ports));
    CHECK(mach_port_insert_member(self, second, both_ports) == KERN_ALREADY_IN_SET);
    behaviors();
    falling_back();

    exception_mask_t masks[EXC_TYPES_COUNT];
    mach_port_t ports[EXC_TYPES_COUNT];
    int forms[EXC_TYPES_COUNT], flavors[EXC_TYPES_COUNT];
    unsigned count = EXC_TYPES_COUNT;
    CHECK(!task_swap_exception_ports(self, EXC_MASK_BREAKPOINT, MACH_PORT_NULL, 0, 0, masks, &count, ports, forms, flavors));
    CHECK(count == 1 && masks[0] == EXC_MASK_BREAKPOINT && ports[0] == first && forms[0] == EXCEPTION_DEFAULT && flavors[0] == x86_THREAD_STATE64);
    count = EXC_TYPES_COUNT;
    CHECK(!task_get_exception_ports(self, EXC_MASK_ALL, masks, &count, ports, forms, flavors));
    CHECK(count == 2 && masks[0] == (EXC_MASK_ALL & ~EXC_MASK_BREAKPOINT) && ports[0] == first && ports[1] == MACH_PORT_NULL);
    CHECK(task_set_exception_ports(self, EXC_MASK_ALL, first, 9, 0) == KERN_INVALID_ARGUMENT);
    CHECK(task_set_exception_ports(self, EXC_MASK_ALL, first, EXCEPTION_STATE, x86_DEBUG_STATE64) == KERN_NOT_SUPPORTED);
}
