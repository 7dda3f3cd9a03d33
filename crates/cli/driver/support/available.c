// Answers for <objrun/available.h>. A native program is on the same macOS as a Mach-O one.

enum { MACOS = 14 };

// The list is as in the source: "iOS 13, macOS 10.15.1, *". One without macOS asks nothing.
int objrun_is_available(const char *list) {
    for (; *list; list++) {
        int length = !__builtin_strncmp(list, "macosx ", 7) ? 7
                   : !__builtin_strncmp(list, "macos ", 6) || !__builtin_strncmp(list, "macOS ", 6) ? 6 : 0;
        if (!length) continue;
        int major = 0, is_update = 0;
        for (list += length; *list >= '0' && *list <= '9'; list++) major = 10 * major + *list - '0';
        for (; *list && *list != ','; list++) is_update |= *list >= '1' && *list <= '9';
        return major + is_update <= MACOS;
    }
    return 1;
}
