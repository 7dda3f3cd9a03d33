// os_log is silent, unless asked to copy its messages to standard error.
//# variants: macho
#include <stdbool.h>
#include <stdint.h>

// The headers that objrun fetches lack <os/log.h>.
extern char _os_log_default, _os_log_disabled;
void *os_log_create(const char *subsystem, const char *category);
void os_release(void *object);
bool os_log_type_enabled(void *log, uint8_t type);
void _os_log_impl(void *image, void *log, uint8_t type, const char *format, uint8_t *buffer, uint32_t size);

#define LOG(log, format, ...)                                                                         \
    if (os_log_type_enabled(log, 0)) {                                                                \
        uint8_t buffer[__builtin_os_log_format_buffer_size(format, ##__VA_ARGS__)];                   \
        _os_log_impl(0, log, 0, format, __builtin_os_log_format(buffer, format, ##__VA_ARGS__), sizeof buffer); \
    }

int main(void) {
    void *network = os_log_create("org.example", "network");
    LOG(&_os_log_default, "%{public}s is %d, %ld or %.2f%%", "it", -1, 1l << 40, 2.5);
    LOG(network, "%.3s %.*s %{private}04x", "abcdef", 2, "xyz", 255);
    LOG(&_os_log_disabled, "never");
    os_release(network);
}

//# run: $RUN ./main
//# run: OS_ACTIVITY_DT_MODE=YES $RUN ./main
//2> it is -1, 1099511627776 or 2.50%
//2> [network] abc xy 00ff
