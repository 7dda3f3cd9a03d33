// Reads lines of a symbol, its fixed arguments in the header (0 for a va_list), and those in our source.
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

// Every entry that the macro makes starts with the same instructions, which save the arguments.
enum { SAME_START = 32 };

int main(void) {
    const char *model = dlsym(RTLD_DEFAULT, "printf");
    unsigned long start, end;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fscanf(maps, "%lx-%lx%*[^\n]", &start, &end) == 2 && end <= (unsigned long)model) {}

    char name[100];
    int fixed, ours, variadic = 0, listed = 0;
    while (scanf("%99s %d %d", name, &fixed, &ours) == 3) {
        const char *entry = dlsym(RTLD_DEFAULT, name);
        if (!entry) continue;
        fixed ? variadic++ : listed++;
        if ((unsigned long)entry < start || (unsigned long)entry >= end) printf("%s is the host's\n", name);
        else if (fixed && memcmp(entry, model, SAME_START)) printf("%s is not variadic\n", name);
        else if (fixed != ours) printf("%s has %d fixed arguments, not %d\n", name, fixed, ours);
    }
    printf("%d variadic, %d with a va_list\n", variadic, listed);
}
