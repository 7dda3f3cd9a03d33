// Reads lines of a symbol, its fixed arguments in the header (0 for a va_list), and those in our source.
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

// An entry that the macro makes saves the arguments as printf's does, or is one jump as ioctl's is.
static int is_made_by_macro(const char *entry) {
    return !memcmp(entry, dlsym(RTLD_DEFAULT, "printf"), 32) || !memcmp(entry, dlsym(RTLD_DEFAULT, "ioctl"), 1);
}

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
        else if (fixed && !is_made_by_macro(entry)) printf("%s is not variadic\n", name);
        else if (fixed != ours) printf("%s has %d fixed arguments, not %d\n", name, fixed, ours);
    }
    printf("%d variadic, %d with a va_list\n", variadic, listed);
}
