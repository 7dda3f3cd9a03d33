// The unified log, for Mach-O programs. The Darwin headers that objrun fetches lack it.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/cdefs.h>

#ifdef __OBJC__
#import <objc/NSObject.h>
@protocol OS_os_log <NSObject>
@end
typedef NSObject<OS_os_log> *os_log_t;
#define OS_LOG_CONSTANT(name) ((__bridge os_log_t)(void *)&name)
#else
typedef struct os_log_s *os_log_t;
#define OS_LOG_CONSTANT(name) (&name)
#endif

typedef uint8_t os_log_type_t;
enum { OS_LOG_TYPE_DEFAULT = 0, OS_LOG_TYPE_INFO = 1, OS_LOG_TYPE_DEBUG = 2, OS_LOG_TYPE_ERROR = 16, OS_LOG_TYPE_FAULT = 17 };

__BEGIN_DECLS
extern struct os_log_s _os_log_default, _os_log_disabled;
os_log_t os_log_create(const char *subsystem, const char *category);
bool os_log_type_enabled(os_log_t log, os_log_type_t type);
void _os_log_impl(void *image, os_log_t log, os_log_type_t type, const char *format, uint8_t *buffer, uint32_t size);
__END_DECLS

#define OS_LOG_DEFAULT OS_LOG_CONSTANT(_os_log_default)
#define OS_LOG_DISABLED OS_LOG_CONSTANT(_os_log_disabled)

#define os_log_with_type(log, type, format, ...)                                                            \
    __extension__({                                                                                         \
        os_log_t _os_log = (log);                                                                           \
        os_log_type_t _os_type = (type);                                                                    \
        if (os_log_type_enabled(_os_log, _os_type)) {                                                       \
            uint8_t _os_buffer[__builtin_os_log_format_buffer_size(format, ##__VA_ARGS__)];                 \
            __builtin_os_log_format(_os_buffer, format, ##__VA_ARGS__);                                     \
            _os_log_impl(0, _os_log, _os_type, format, _os_buffer, sizeof _os_buffer);                      \
        }                                                                                                   \
    })
#define os_log(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEFAULT, __VA_ARGS__)
#define os_log_info(log, ...) os_log_with_type(log, OS_LOG_TYPE_INFO, __VA_ARGS__)
#define os_log_debug(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEBUG, __VA_ARGS__)
#define os_log_error(log, ...) os_log_with_type(log, OS_LOG_TYPE_ERROR, __VA_ARGS__)
#define os_log_fault(log, ...) os_log_with_type(log, OS_LOG_TYPE_FAULT, __VA_ARGS__)
#define os_log_info_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_INFO)
#define os_log_debug_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_DEBUG)
