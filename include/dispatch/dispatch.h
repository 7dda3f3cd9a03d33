/* libdispatch. Mach-O builds use Darwin's own header; this one serves native builds. */

#if defined(__APPLE__)
#include_next <dispatch/dispatch.h>
#elif !defined(OBJRUN_DISPATCH_H)
#define OBJRUN_DISPATCH_H

#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>
#include <unistd.h>

#define DISPATCH_API_VERSION 20181008

/* In Objective-C, dispatch objects are objects: ARC manages them, and collections hold them. */
#ifndef OS_OBJECT_USE_OBJC
#if defined(__OBJC__) && defined(__clang__)
#define OS_OBJECT_USE_OBJC 1
#else
#define OS_OBJECT_USE_OBJC 0
#endif
#endif

#if OS_OBJECT_USE_OBJC
#import <objc/NSObject.h>
#define DISPATCH_DECL_SUBCLASS(name, base) \
    @protocol OS_##name <OS_##base>        \
    @end                                   \
    typedef NSObject<OS_##name> *__attribute__((objc_independent_class)) name##_t
@protocol OS_dispatch_object <NSObject>
@end
typedef NSObject<OS_dispatch_object> *__attribute__((objc_independent_class)) dispatch_object_t;
#define DISPATCH_DECL(name) DISPATCH_DECL_SUBCLASS(name, dispatch_object)
#define DISPATCH_RETURNS_RETAINED __attribute__((ns_returns_retained))
#if __has_feature(objc_arc)
#define OS_OBJECT_BRIDGE __bridge
#define OS_OBJECT_USE_OBJC_RETAIN_RELEASE 1
#endif
#else
typedef void *dispatch_object_t;
#define DISPATCH_DECL(name) typedef struct name##_s *name##_t
#define DISPATCH_DECL_SUBCLASS(name, base) typedef base##_t name##_t
#define DISPATCH_RETURNS_RETAINED
#endif

#ifndef OS_OBJECT_BRIDGE
#define OS_OBJECT_BRIDGE
#define OS_OBJECT_USE_OBJC_RETAIN_RELEASE 0
#endif
#define DISPATCH_GLOBAL_OBJECT(type, object) ((OS_OBJECT_BRIDGE type)(void *)&(object))

#ifdef __clang__
#define DISPATCH_NOESCAPE __attribute__((noescape))
#else
#define DISPATCH_NOESCAPE
#endif

DISPATCH_DECL(dispatch_queue);
DISPATCH_DECL_SUBCLASS(dispatch_queue_global, dispatch_queue);
DISPATCH_DECL_SUBCLASS(dispatch_queue_serial_executor, dispatch_queue);
DISPATCH_DECL_SUBCLASS(dispatch_workloop, dispatch_queue_serial_executor);
DISPATCH_DECL_SUBCLASS(dispatch_queue_serial, dispatch_queue_serial_executor);
DISPATCH_DECL_SUBCLASS(dispatch_queue_main, dispatch_queue_serial);
DISPATCH_DECL_SUBCLASS(dispatch_queue_concurrent, dispatch_queue);
DISPATCH_DECL(dispatch_queue_attr);
DISPATCH_DECL(dispatch_group);
DISPATCH_DECL(dispatch_semaphore);
DISPATCH_DECL(dispatch_source);
DISPATCH_DECL(dispatch_data);
DISPATCH_DECL(dispatch_io);

typedef void (*dispatch_function_t)(void *context);

#ifdef __cplusplus
extern "C" {
#endif

/* Time */

typedef uint64_t dispatch_time_t;

#define NSEC_PER_SEC 1000000000ull
#define NSEC_PER_MSEC 1000000ull
#define NSEC_PER_USEC 1000ull
#define USEC_PER_SEC 1000000ull
#define MSEC_PER_SEC 1000ull
#define DISPATCH_TIME_NOW (0ull)
#define DISPATCH_TIME_FOREVER (~0ull)
#define DISPATCH_WALLTIME_NOW (~1ull)

struct timespec;
dispatch_time_t dispatch_time(dispatch_time_t when, int64_t delta);
dispatch_time_t dispatch_walltime(const struct timespec *when, int64_t delta);

/* Any object */

enum {
    QOS_CLASS_UNSPECIFIED = 0x00,
    QOS_CLASS_BACKGROUND = 0x09,
    QOS_CLASS_UTILITY = 0x11,
    QOS_CLASS_DEFAULT = 0x15,
    QOS_CLASS_USER_INITIATED = 0x19,
    QOS_CLASS_USER_INTERACTIVE = 0x21
};
#define QOS_MIN_RELATIVE_PRIORITY (-15)
typedef unsigned int qos_class_t;
typedef qos_class_t dispatch_qos_class_t;

qos_class_t _dispatch_qos_class_self(void);
static __inline__ qos_class_t qos_class_self(void) { return _dispatch_qos_class_self(); }
static __inline__ qos_class_t qos_class_main(void) { return QOS_CLASS_USER_INTERACTIVE; }

#if !OS_OBJECT_USE_OBJC_RETAIN_RELEASE
void dispatch_retain(dispatch_object_t object);
void dispatch_release(dispatch_object_t object);
#endif
void *dispatch_get_context(dispatch_object_t object);
void dispatch_set_context(dispatch_object_t object, void *context);
void dispatch_set_finalizer_f(dispatch_object_t object, dispatch_function_t finalizer);
void dispatch_set_target_queue(dispatch_object_t object, dispatch_queue_t queue);
void dispatch_set_qos_class_floor(dispatch_object_t object, qos_class_t qos, int priority);
void dispatch_activate(dispatch_object_t object);
void dispatch_suspend(dispatch_object_t object);
void dispatch_resume(dispatch_object_t object);

void _dispatch_debug_text(dispatch_object_t object, const char *message);
__attribute__((format(printf, 2, 0))) static __inline__ void dispatch_debugv(
    dispatch_object_t object, const char *format, va_list arguments) {
    char message[1024];
    __builtin_vsnprintf(message, sizeof message, format, arguments);
    _dispatch_debug_text(object, message);
}
__attribute__((format(printf, 2, 3))) static __inline__ void dispatch_debug(
    dispatch_object_t object, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    dispatch_debugv(object, format, arguments);
    va_end(arguments);
}

/* Queues */

extern struct dispatch_queue_s _dispatch_main_q;
extern struct dispatch_queue_attr_s _dispatch_queue_attr_concurrent;

#define DISPATCH_QUEUE_SERIAL NULL
#define DISPATCH_QUEUE_CONCURRENT \
    DISPATCH_GLOBAL_OBJECT(dispatch_queue_attr_t, _dispatch_queue_attr_concurrent)
#define DISPATCH_QUEUE_SERIAL_INACTIVE \
    dispatch_queue_attr_make_initially_inactive(DISPATCH_QUEUE_SERIAL)
#define DISPATCH_QUEUE_CONCURRENT_INACTIVE \
    dispatch_queue_attr_make_initially_inactive(DISPATCH_QUEUE_CONCURRENT)
#define DISPATCH_QUEUE_SERIAL_WITH_AUTORELEASE_POOL                            \
    dispatch_queue_attr_make_with_autorelease_frequency(DISPATCH_QUEUE_SERIAL, \
                                                        DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM)
#define DISPATCH_QUEUE_CONCURRENT_WITH_AUTORELEASE_POOL                            \
    dispatch_queue_attr_make_with_autorelease_frequency(DISPATCH_QUEUE_CONCURRENT, \
                                                        DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM)
#define DISPATCH_QUEUE_PRIORITY_HIGH 2
#define DISPATCH_QUEUE_PRIORITY_DEFAULT 0
#define DISPATCH_QUEUE_PRIORITY_LOW (-2)
#define DISPATCH_QUEUE_PRIORITY_BACKGROUND INT16_MIN
#define DISPATCH_TARGET_QUEUE_DEFAULT NULL
#define DISPATCH_CURRENT_QUEUE_LABEL NULL
#define DISPATCH_APPLY_AUTO ((dispatch_queue_t)0)

enum {
    DISPATCH_AUTORELEASE_FREQUENCY_INHERIT,
    DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM,
    DISPATCH_AUTORELEASE_FREQUENCY_NEVER
};
typedef unsigned long dispatch_autorelease_frequency_t;
typedef long dispatch_queue_priority_t;

static __inline__ dispatch_queue_main_t dispatch_get_main_queue(void) {
    return DISPATCH_GLOBAL_OBJECT(dispatch_queue_main_t, _dispatch_main_q);
}
dispatch_queue_global_t dispatch_get_global_queue(intptr_t identifier, uintptr_t flags);
dispatch_queue_t dispatch_get_current_queue(void) __attribute__((deprecated));
void dispatch_main(void) __attribute__((noreturn));

dispatch_queue_attr_t dispatch_queue_attr_make_initially_inactive(dispatch_queue_attr_t attr);
dispatch_queue_attr_t dispatch_queue_attr_make_with_autorelease_frequency(
    dispatch_queue_attr_t attr, dispatch_autorelease_frequency_t frequency);
dispatch_queue_attr_t dispatch_queue_attr_make_with_qos_class(dispatch_queue_attr_t attr,
                                                              qos_class_t qos, int priority);
DISPATCH_RETURNS_RETAINED dispatch_queue_t dispatch_queue_create(const char *label,
                                                                 dispatch_queue_attr_t attr);
DISPATCH_RETURNS_RETAINED dispatch_queue_t dispatch_queue_create_with_target(
    const char *label, dispatch_queue_attr_t attr, dispatch_queue_t target);

DISPATCH_RETURNS_RETAINED dispatch_workloop_t dispatch_workloop_create(const char *label);
DISPATCH_RETURNS_RETAINED dispatch_workloop_t dispatch_workloop_create_inactive(const char *label);
void dispatch_workloop_set_autorelease_frequency(dispatch_workloop_t workloop,
                                                 dispatch_autorelease_frequency_t frequency);

int dispatch_allow_send_signals(int signal_number);
const char *dispatch_queue_get_label(dispatch_queue_t queue);
qos_class_t dispatch_queue_get_qos_class(dispatch_queue_t queue, int *priority);
void dispatch_queue_set_specific(dispatch_queue_t queue, const void *key, void *context,
                                 dispatch_function_t destructor);
void *dispatch_queue_get_specific(dispatch_queue_t queue, const void *key);
void *dispatch_get_specific(const void *key);
void dispatch_assert_queue(dispatch_queue_t queue);
void dispatch_assert_queue_barrier(dispatch_queue_t queue);
void dispatch_assert_queue_not(dispatch_queue_t queue);

void dispatch_async_f(dispatch_queue_t queue, void *context, dispatch_function_t work);
void dispatch_sync_f(dispatch_queue_t queue, void *context, dispatch_function_t work);
void dispatch_async_and_wait_f(dispatch_queue_t queue, void *context, dispatch_function_t work);
void dispatch_barrier_async_f(dispatch_queue_t queue, void *context, dispatch_function_t work);
void dispatch_barrier_sync_f(dispatch_queue_t queue, void *context, dispatch_function_t work);
void dispatch_barrier_async_and_wait_f(dispatch_queue_t queue, void *context,
                                       dispatch_function_t work);
void dispatch_after_f(dispatch_time_t when, dispatch_queue_t queue, void *context,
                      dispatch_function_t work);
void dispatch_apply_f(size_t iterations, dispatch_queue_t queue, void *context,
                      void (*work)(void *context, size_t iteration));

/* For a run loop: call the second on the main thread when the descriptor is readable. */
int _dispatch_get_main_queue_handle_4CF(void);
void _dispatch_main_queue_callback_4CF(void *unused);

/* Groups, semaphores and once */

DISPATCH_RETURNS_RETAINED dispatch_group_t dispatch_group_create(void);
void dispatch_group_enter(dispatch_group_t group);
void dispatch_group_leave(dispatch_group_t group);
intptr_t dispatch_group_wait(dispatch_group_t group, dispatch_time_t timeout);
void dispatch_group_async_f(dispatch_group_t group, dispatch_queue_t queue, void *context,
                            dispatch_function_t work);
void dispatch_group_notify_f(dispatch_group_t group, dispatch_queue_t queue, void *context,
                             dispatch_function_t work);

DISPATCH_RETURNS_RETAINED dispatch_semaphore_t dispatch_semaphore_create(intptr_t value);
intptr_t dispatch_semaphore_wait(dispatch_semaphore_t semaphore, dispatch_time_t timeout);
intptr_t dispatch_semaphore_signal(dispatch_semaphore_t semaphore);

typedef intptr_t dispatch_once_t;
void dispatch_once_f(dispatch_once_t *predicate, void *context, dispatch_function_t function);

/* Sources */

typedef const struct dispatch_source_type_s *dispatch_source_type_t;
extern const struct dispatch_source_type_s _dispatch_source_type_data_add,
    _dispatch_source_type_data_or, _dispatch_source_type_data_replace, _dispatch_source_type_timer,
    _dispatch_source_type_read, _dispatch_source_type_write, _dispatch_source_type_signal,
    _dispatch_source_type_proc, _dispatch_source_type_vnode, _dispatch_source_type_memorypressure;

#define DISPATCH_SOURCE_TYPE_DATA_ADD (&_dispatch_source_type_data_add)
#define DISPATCH_SOURCE_TYPE_DATA_OR (&_dispatch_source_type_data_or)
#define DISPATCH_SOURCE_TYPE_DATA_REPLACE (&_dispatch_source_type_data_replace)
#define DISPATCH_SOURCE_TYPE_TIMER (&_dispatch_source_type_timer)
#define DISPATCH_SOURCE_TYPE_READ (&_dispatch_source_type_read)
#define DISPATCH_SOURCE_TYPE_WRITE (&_dispatch_source_type_write)
#define DISPATCH_SOURCE_TYPE_SIGNAL (&_dispatch_source_type_signal)
#define DISPATCH_SOURCE_TYPE_PROC (&_dispatch_source_type_proc)
#define DISPATCH_SOURCE_TYPE_VNODE (&_dispatch_source_type_vnode)
#define DISPATCH_SOURCE_TYPE_MEMORYPRESSURE (&_dispatch_source_type_memorypressure)

#define DISPATCH_TIMER_STRICT 0x1
#define DISPATCH_MEMORYPRESSURE_NORMAL 0x1
#define DISPATCH_MEMORYPRESSURE_WARN 0x2
#define DISPATCH_MEMORYPRESSURE_CRITICAL 0x4
#define DISPATCH_PROC_EXIT 0x80000000
#define DISPATCH_PROC_FORK 0x40000000
#define DISPATCH_PROC_EXEC 0x20000000
#define DISPATCH_PROC_SIGNAL 0x08000000
#define DISPATCH_VNODE_DELETE 0x1
#define DISPATCH_VNODE_WRITE 0x2
#define DISPATCH_VNODE_EXTEND 0x4
#define DISPATCH_VNODE_ATTRIB 0x8
#define DISPATCH_VNODE_LINK 0x10
#define DISPATCH_VNODE_RENAME 0x20
#define DISPATCH_VNODE_REVOKE 0x40
#define DISPATCH_VNODE_FUNLOCK 0x100
typedef unsigned long dispatch_source_memorypressure_flags_t, dispatch_source_proc_flags_t,
    dispatch_source_timer_flags_t, dispatch_source_vnode_flags_t;

DISPATCH_RETURNS_RETAINED dispatch_source_t dispatch_source_create(dispatch_source_type_t type,
                                                                   uintptr_t handle, uintptr_t mask,
                                                                   dispatch_queue_t queue);
void dispatch_source_set_event_handler_f(dispatch_source_t source, dispatch_function_t handler);
void dispatch_source_set_cancel_handler_f(dispatch_source_t source, dispatch_function_t handler);
void dispatch_source_set_registration_handler_f(dispatch_source_t source,
                                                dispatch_function_t handler);
void dispatch_source_set_timer(dispatch_source_t source, dispatch_time_t start, uint64_t interval,
                               uint64_t leeway);
void dispatch_source_merge_data(dispatch_source_t source, uintptr_t value);
void dispatch_source_cancel(dispatch_source_t source);
intptr_t dispatch_source_testcancel(dispatch_source_t source);
uintptr_t dispatch_source_get_handle(dispatch_source_t source);
uintptr_t dispatch_source_get_mask(dispatch_source_t source);
uintptr_t dispatch_source_get_data(dispatch_source_t source);

/* Data */

extern struct dispatch_data_s _dispatch_data_empty;
#define dispatch_data_empty DISPATCH_GLOBAL_OBJECT(dispatch_data_t, _dispatch_data_empty)

size_t dispatch_data_get_size(dispatch_data_t data);
DISPATCH_RETURNS_RETAINED dispatch_data_t dispatch_data_create_map(dispatch_data_t data,
                                                                   const void **buffer,
                                                                   size_t *size);
DISPATCH_RETURNS_RETAINED dispatch_data_t dispatch_data_create_concat(dispatch_data_t first,
                                                                      dispatch_data_t second);
DISPATCH_RETURNS_RETAINED dispatch_data_t dispatch_data_create_subrange(dispatch_data_t data,
                                                                        size_t offset,
                                                                        size_t length);
DISPATCH_RETURNS_RETAINED dispatch_data_t dispatch_data_copy_region(dispatch_data_t data,
                                                                    size_t location,
                                                                    size_t *offset);

/* Input and output */

typedef int dispatch_fd_t;
typedef unsigned long dispatch_io_type_t, dispatch_io_close_flags_t, dispatch_io_interval_flags_t;

#define DISPATCH_IO_STREAM 0
#define DISPATCH_IO_RANDOM 1
#define DISPATCH_IO_STOP 0x1
#define DISPATCH_IO_STRICT_INTERVAL 0x1

void dispatch_io_close(dispatch_io_t channel, dispatch_io_close_flags_t flags);
dispatch_fd_t dispatch_io_get_descriptor(dispatch_io_t channel);
void dispatch_io_set_high_water(dispatch_io_t channel, size_t bytes);
void dispatch_io_set_low_water(dispatch_io_t channel, size_t bytes);
void dispatch_io_set_interval(dispatch_io_t channel, uint64_t nanoseconds,
                              dispatch_io_interval_flags_t flags);

/* The calls that take blocks */

#ifdef __BLOCKS__
typedef void (^dispatch_block_t)(void);

void dispatch_async(dispatch_queue_t queue, dispatch_block_t block);
void dispatch_sync(dispatch_queue_t queue, DISPATCH_NOESCAPE dispatch_block_t block);
void dispatch_async_and_wait(dispatch_queue_t queue, DISPATCH_NOESCAPE dispatch_block_t block);
void dispatch_barrier_async(dispatch_queue_t queue, dispatch_block_t block);
void dispatch_barrier_sync(dispatch_queue_t queue, DISPATCH_NOESCAPE dispatch_block_t block);
void dispatch_barrier_async_and_wait(dispatch_queue_t queue,
                                     DISPATCH_NOESCAPE dispatch_block_t block);
void dispatch_after(dispatch_time_t when, dispatch_queue_t queue, dispatch_block_t block);
void dispatch_apply(size_t iterations, dispatch_queue_t queue,
                    DISPATCH_NOESCAPE void (^block)(size_t iteration));
void dispatch_group_async(dispatch_group_t group, dispatch_queue_t queue, dispatch_block_t block);
void dispatch_group_notify(dispatch_group_t group, dispatch_queue_t queue, dispatch_block_t block);
void dispatch_source_set_event_handler(dispatch_source_t source, dispatch_block_t handler);
void dispatch_source_set_cancel_handler(dispatch_source_t source, dispatch_block_t handler);
void dispatch_source_set_registration_handler(dispatch_source_t source, dispatch_block_t handler);

void dispatch_once(dispatch_once_t *predicate, DISPATCH_NOESCAPE dispatch_block_t block);
static __inline__ void _dispatch_once(dispatch_once_t *predicate,
                                      DISPATCH_NOESCAPE dispatch_block_t block) {
    if (__builtin_expect(__atomic_load_n(predicate, __ATOMIC_ACQUIRE) != ~0l, 0))
        dispatch_once(predicate, block);
}
#define dispatch_once _dispatch_once

enum {
    DISPATCH_BLOCK_BARRIER = 0x1,
    DISPATCH_BLOCK_DETACHED = 0x2,
    DISPATCH_BLOCK_ASSIGN_CURRENT = 0x4,
    DISPATCH_BLOCK_NO_QOS_CLASS = 0x8,
    DISPATCH_BLOCK_INHERIT_QOS_CLASS = 0x10,
    DISPATCH_BLOCK_ENFORCE_QOS_CLASS = 0x20
};
typedef unsigned long dispatch_block_flags_t;

#ifdef __OBJC__
#define DISPATCH_RETURNS_RETAINED_BLOCK __attribute__((ns_returns_retained))
#else
#define DISPATCH_RETURNS_RETAINED_BLOCK
#endif
DISPATCH_RETURNS_RETAINED_BLOCK dispatch_block_t dispatch_block_create(dispatch_block_flags_t flags,
                                                                       dispatch_block_t block);
DISPATCH_RETURNS_RETAINED_BLOCK dispatch_block_t dispatch_block_create_with_qos_class(
    dispatch_block_flags_t flags, qos_class_t qos, int priority, dispatch_block_t block);
void dispatch_block_perform(dispatch_block_flags_t flags, DISPATCH_NOESCAPE dispatch_block_t block);
intptr_t dispatch_block_wait(dispatch_block_t block, dispatch_time_t timeout);
void dispatch_block_notify(dispatch_block_t block, dispatch_queue_t queue, dispatch_block_t then);
void dispatch_block_cancel(dispatch_block_t block);
intptr_t dispatch_block_testcancel(dispatch_block_t block);

extern const dispatch_block_t _dispatch_data_destructor_free, _dispatch_data_destructor_munmap;
#define DISPATCH_DATA_DESTRUCTOR_DEFAULT NULL
#define DISPATCH_DATA_DESTRUCTOR_FREE (_dispatch_data_destructor_free)
#define DISPATCH_DATA_DESTRUCTOR_MUNMAP (_dispatch_data_destructor_munmap)

typedef bool (^dispatch_data_applier_t)(dispatch_data_t region, size_t offset, const void *buffer,
                                        size_t size);
DISPATCH_RETURNS_RETAINED dispatch_data_t dispatch_data_create(const void *buffer, size_t size,
                                                               dispatch_queue_t queue,
                                                               dispatch_block_t destructor);
bool dispatch_data_apply(dispatch_data_t data, DISPATCH_NOESCAPE dispatch_data_applier_t applier);

typedef void (^dispatch_io_handler_t)(bool done, dispatch_data_t data, int error);
void dispatch_read(dispatch_fd_t fd, size_t length, dispatch_queue_t queue,
                   void (^handler)(dispatch_data_t data, int error));
void dispatch_write(dispatch_fd_t fd, dispatch_data_t data, dispatch_queue_t queue,
                    void (^handler)(dispatch_data_t unwritten, int error));
DISPATCH_RETURNS_RETAINED dispatch_io_t dispatch_io_create(dispatch_io_type_t type,
                                                           dispatch_fd_t fd, dispatch_queue_t queue,
                                                           void (^cleanup)(int error));
DISPATCH_RETURNS_RETAINED dispatch_io_t dispatch_io_create_with_path(
    dispatch_io_type_t type, const char *path, int flags, mode_t mode, dispatch_queue_t queue,
    void (^cleanup)(int error));
DISPATCH_RETURNS_RETAINED dispatch_io_t dispatch_io_create_with_io(dispatch_io_type_t type,
                                                                   dispatch_io_t other,
                                                                   dispatch_queue_t queue,
                                                                   void (^cleanup)(int error));
void dispatch_io_read(dispatch_io_t channel, off_t offset, size_t length, dispatch_queue_t queue,
                      dispatch_io_handler_t handler);
void dispatch_io_write(dispatch_io_t channel, off_t offset, dispatch_data_t data,
                       dispatch_queue_t queue, dispatch_io_handler_t handler);
void dispatch_io_barrier(dispatch_io_t channel, dispatch_block_t barrier);

#if defined(__clang__) && !defined(__cplusplus)
#define dispatch_wait(object, timeout)                          \
    _Generic((object), dispatch_block_t: dispatch_block_wait,   \
             dispatch_group_t: dispatch_group_wait,             \
             dispatch_semaphore_t: dispatch_semaphore_wait)((object), (timeout))
#define dispatch_notify(object, queue, block)                   \
    _Generic((object), dispatch_block_t: dispatch_block_notify, \
             dispatch_group_t: dispatch_group_notify)((object), (queue), (block))
#define dispatch_cancel(object)                                 \
    _Generic((object), dispatch_block_t: dispatch_block_cancel, \
             dispatch_source_t: dispatch_source_cancel)((object))
#define dispatch_testcancel(object)                                 \
    _Generic((object), dispatch_block_t: dispatch_block_testcancel, \
             dispatch_source_t: dispatch_source_testcancel)((object))
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
