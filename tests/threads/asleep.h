// Starts a thread, and returns once it sleeps in the kernel.
#include <mach/mach.h>
#include <pthread.h>
#include <unistd.h>

static inline void await_sleep(pthread_t thread) {
    // A thread also sleeps for a moment as it starts, so one look is not enough.
    for (int looks = 0; looks < 5; usleep(1000)) {
        thread_basic_info_data_t info;
        mach_msg_type_number_t words = THREAD_BASIC_INFO_COUNT;
        if (thread_info(pthread_mach_thread_np(thread), THREAD_BASIC_INFO, (thread_info_t)&info, &words)) return;
        looks = info.run_state == TH_STATE_WAITING ? looks + 1 : 0;
    }
}

static inline pthread_t start_asleep(void *(*body)(void *), void *argument) {
    pthread_t thread;
    pthread_create(&thread, NULL, body, argument);
    await_sleep(thread);
    return thread;
}

static inline long joined(pthread_t thread) {
    void *result = NULL;
    pthread_join(thread, &result);
    return (long)result;
}
