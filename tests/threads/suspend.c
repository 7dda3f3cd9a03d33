// A garbage collector's view: stop a thread, read its registers, let it go on.
//# variants: macho
#include "runtime/check.h"
#include <mach/mach.h>
#include <unistd.h>

static volatile long progress, finished;

static void *count(void *unused) {
    __asm__ volatile("movq $0x1234, %%r14; 1: incq %0; cmpq $0, %1; je 1b" : "+m"(progress) : "m"(finished) : "r14");
    return NULL;
}

int main(void) {
    pthread_t thread = start_thread(count, NULL);
    thread_t port = pthread_mach_thread_np(thread);
    for (int round = 0; round < 3; round++) {
        for (long seen = progress; progress == seen;)
            usleep(100);
        CHECK(thread_suspend(port) == KERN_SUCCESS && thread_suspend(port) == KERN_SUCCESS);
        long seen = progress;
        x86_thread_state64_t state;
        mach_msg_type_number_t words = x86_THREAD_STATE64_COUNT;
        CHECK(thread_get_state(port, x86_THREAD_STATE64, (thread_state_t)&state, &words) == KERN_SUCCESS);
        CHECK(state.__r14 == 0x1234 && state.__rip - (long)count < 100);
        CHECK((long)pthread_get_stackaddr_np(thread) - state.__rsp < 1 << 17);
        thread_resume(port);
        usleep(2000);
        CHECK(progress == seen);
        thread_resume(port);
    }
    CHECK(thread_resume(port) == KERN_FAILURE);
    finished = 1;
    finish_thread(thread);
    puts("done"); //> done
}
