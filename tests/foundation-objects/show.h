// Prints objects and exceptions, with each address as 0x.
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>

static inline void show_text(const char *text) {
    for (; *text; text++) {
        if (*text == '\n') {
            putchar(' ');
            text += strspn(text + 1, " ");
            continue;
        }
        putchar(*text);
        if (text[0] == '0' && text[1] == 'x') {
            putchar('x');
            text += 1 + strspn(text + 2, "0123456789abcdef");
        }
    }
    putchar('\n');
    fflush(stdout);
}

static inline void show(id object) { show_text(object ? [[object description] UTF8String] : "nil"); }

#define SHOW(...) show([NSString stringWithFormat:__VA_ARGS__])

#define RAISES(...)                                                 \
    @try {                                                          \
        __VA_ARGS__;                                                \
        puts("nothing was raised");                                 \
    } @catch (NSException *exception) {                             \
        SHOW(@"%@: %@", [exception name], [exception reason]);      \
    }
