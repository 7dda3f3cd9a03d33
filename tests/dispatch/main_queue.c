// Each pass of an event loop runs the main queue's jobs that were waiting when it began.
//# variants: chained native-O0
#include "support.h"
#include <poll.h>

int _dispatch_get_main_queue_handle_4CF(void);
void _dispatch_main_queue_callback_4CF(void *unused);

int main(void) {
    dispatch_queue_t queue = dispatch_get_main_queue();
    dispatch_async(queue, ^{ note("first"), dispatch_async(queue, ^{ note("third"); }); });
    dispatch_async(queue, ^{ note("second"); });
    struct pollfd work = {_dispatch_get_main_queue_handle_4CF(), POLLIN};
    while (poll(&work, 1, 0) == 1) note("pass"), _dispatch_main_queue_callback_4CF(NULL);
    puts(notes); //> pass first second pass third
}
