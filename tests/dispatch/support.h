// What the libdispatch tests share.
#include "runtime/check.h"
#include <Block.h>
#include <dispatch/dispatch.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define FOREVER DISPATCH_TIME_FOREVER
#define SOON(milliseconds) dispatch_time(DISPATCH_TIME_NOW, (milliseconds) * NSEC_PER_MSEC)
#define GLOBAL(class) dispatch_get_global_queue(QOS_CLASS_##class, 0)
#define AWAIT(semaphore) CHECK(dispatch_semaphore_wait(semaphore, SOON(30000)) == 0)

typedef struct {
    dispatch_source_t source;
    dispatch_semaphore_t fired;
    _Atomic long data;
} Watch;

// A source that is watching by the time this returns. `consume` runs first in its handler.
static inline Watch *watch(dispatch_source_type_t type, long handle, long mask, void (^consume)(void)) {
    Watch *made = calloc(1, sizeof *made);
    made->fired = dispatch_semaphore_create(0);
    made->source = dispatch_source_create(type, handle, mask, NULL);
    CHECK(made->source != NULL);
    dispatch_block_t tell = ^{ dispatch_semaphore_signal(made->fired); };
    dispatch_source_set_registration_handler(made->source, tell);
    dispatch_source_set_cancel_handler(made->source, tell);
    dispatch_source_set_event_handler(made->source, ^{
      if (consume) consume();
      made->data = dispatch_source_get_data(made->source);
      dispatch_semaphore_signal(made->fired);
    });
    dispatch_activate(made->source);
    AWAIT(made->fired);
    return made;
}

static inline long next_event(Watch *watch) {
    AWAIT(watch->fired);
    return watch->data;
}

static inline bool is_silent(Watch *watch) { return dispatch_semaphore_wait(watch->fired, SOON(30)) != 0; }

static inline void end_watch(Watch *watch) {
    dispatch_source_cancel(watch->source);
    AWAIT(watch->fired);
}
