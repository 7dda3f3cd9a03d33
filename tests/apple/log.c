// os_log shows errors and faults, and the rest when it is asked to.
//# variants: macho
#include <errno.h>
#include <os/log.h>
#include <os/object.h>

int main(void) {
    os_log_t network = os_log_create("org.example", "network");
    os_log(OS_LOG_DEFAULT, "%{public}s is %d, %ld or %.2f%%", "it", -1, 1l << 40, 2.5);
    os_log_error(network, "%.3s %.*s %{private}04x", "abcdef", 2, "xyz", 255);
    errno = EAGAIN;
    os_log_fault(network, "%m, %{private}*s %d", 4, "key", 7);
    os_log_error(OS_LOG_DISABLED, "never");
    os_release(network);
}

//# run: $RUN ./main
//2> [network] abc xy <private>
//2> [network] Resource temporarily unavailable, <private> 7
//# run: OS_ACTIVITY_MODE=disable $RUN ./main
//# run: OS_ACTIVITY_DT_MODE=YES $RUN ./main
//2> it is -1, 1099511627776 or 2.50%
//2> [network] abc xy 00ff
//2> [network] Resource temporarily unavailable,  key 7
