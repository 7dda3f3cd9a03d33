// The generated app's main. Given an argument, it prints its peak memory in place of its checksum:
// the figure that its parent could get from the kernel includes the parent's own.
#include <stdio.h>

long use_classes(void);

int main(int argc, char **argv) {
    long result = use_classes();
    if (argc > 1) {
        FILE *status = fopen("/proc/self/status", "r");
        char line[200];
        while (fgets(line, sizeof line, status) && sscanf(line, "VmHWM: %ld", &result) != 1) {
        }
    }
    printf("%ld\n", result);
}
