// os_log is silent, unless asked to copy its messages to standard error.
//# variants: macho
#include <os/log.h>
#include <os/object.h>

int main(void) {
    os_log_t network = os_log_create("org.example", "network");
    os_log(OS_LOG_DEFAULT, "%{public}s is %d, %ld or %.2f%%", "it", -1, 1l << 40, 2.5);
    os_log_error(network, "%.3s %.*s %{private}04x", "abcdef", 2, "xyz", 255);
    os_log(OS_LOG_DISABLED, "never");
    os_release(network);
}

//# run: $RUN ./main
//# run: OS_ACTIVITY_DT_MODE=YES $RUN ./main
//2> it is -1, 1099511627776 or 2.50%
//2> [network] abc xy 00ff
