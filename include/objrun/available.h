/* Makes @available and __builtin_available ask about macOS in a native build, where clang would take
   the `*` and say yes to any version. `objrun cc --native` includes this in every source, even C89. */
#if !defined(__objrun_available) && !defined(__ASSEMBLER__)
#pragma clang system_header

#define __objrun_available(...) __extension__({ \
    extern int __objrun_is_available(const char *) __asm__("objrun_is_available"); \
    __objrun_is_available(#__VA_ARGS__) != 0; \
})
#define __builtin_available(...) __objrun_available(__VA_ARGS__)

#ifdef __OBJC__
/* `available` is also an ordinary name. It is the keyword only before a list that starts with a platform. */
#define available(...) __objrun_choose(__VA_ARGS__)(__VA_ARGS__)
#define __objrun_choose(first, ...) __objrun_second_of(__VA_OPT__(__objrun_on_##first), __objrun_name, )
#define __objrun_second_of(...) __objrun_second(__VA_ARGS__)
#define __objrun_second(first, second, ...) second
#define __objrun_name(...) available(__VA_ARGS__)
/* What follows an `@` must be one of its expressions. This one indexes the string "c". */
#define __objrun_keyword(...) encode(char)[!__objrun_available(__VA_ARGS__)]

#define __objrun_on_macOS , __objrun_keyword,
#define __objrun_on_macos , __objrun_keyword,
#define __objrun_on_macosx , __objrun_keyword,
#define __objrun_on_iOS , __objrun_keyword,
#define __objrun_on_ios , __objrun_keyword,
#define __objrun_on_tvOS , __objrun_keyword,
#define __objrun_on_tvos , __objrun_keyword,
#define __objrun_on_watchOS , __objrun_keyword,
#define __objrun_on_watchos , __objrun_keyword,
#define __objrun_on_visionOS , __objrun_keyword,
#define __objrun_on_visionos , __objrun_keyword,
#define __objrun_on_macCatalyst , __objrun_keyword,
#define __objrun_on_maccatalyst , __objrun_keyword,
#define __objrun_on_macOSApplicationExtension , __objrun_keyword,
#define __objrun_on_iOSApplicationExtension , __objrun_keyword,
#endif
#endif
