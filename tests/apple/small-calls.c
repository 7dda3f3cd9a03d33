// OSAtomic, UUIDs, notifications, the commpage, architecture names and compiler support.
//# no-valgrind: it reads the commpage
//# variants: macho
#include "runtime/check.h"
#include <complex.h>
#include <libkern/OSAtomic.h>
#include <stddef.h>
#include <unistd.h>
#include <uuid/uuid.h>
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

const struct { const char *name; int cpu, subtype; } *NXGetArchInfoFromCpuType(int, int);

static void atomics(void) {
    int32_t word = 5;
    int64_t wide = 1ll << 40;
    char bits[2] = {0};
    CHECK(OSAtomicAdd32(2, &word) == 7 && OSAtomicDecrement32Barrier(&word) == 6);
    CHECK(OSAtomicOr32Orig(1, (uint32_t *)&word) == 6 && OSAtomicAnd32(3, (uint32_t *)&word) == 3);
    CHECK(!OSAtomicCompareAndSwap64(0, 1, &wide) && OSAtomicIncrement64(&wide) == (1ll << 40) + 1);
    CHECK(!OSAtomicTestAndSet(9, bits) && bits[1] == 0x40 && OSAtomicTestAndClear(9, bits));

    OSQueueHead stack = OS_ATOMIC_QUEUE_INIT;
    struct node { long value; void *link; } first, second;
    OSAtomicEnqueue(&stack, &first, 8), OSAtomicEnqueue(&stack, &second, 8);
    CHECK(OSAtomicDequeue(&stack, 8) == &second && OSAtomicDequeue(&stack, 8) == &first);
    CHECK(OSAtomicDequeue(&stack, 8) == NULL);
}

static void uuids(void) {
    uuid_t one, other;
    uuid_string_t text;
    CHECK(uuid_parse("1b4e28ba2fa111d2883fb9a761bde3fb", one) == -1);
    CHECK(uuid_parse("1b4e28ba-2fa1-11d2-883f-b9a761bde3fb", one) == 0);
    uuid_unparse(one, text), puts(text); //> 1B4E28BA-2FA1-11D2-883F-B9A761BDE3FB
    uuid_generate(one), uuid_unparse_lower(one, text), puts(text); //> {{[0-9a-f-]{14}4[0-9a-f-]{21}}}
    uuid_generate_time(one), uuid_generate_time(other);
    CHECK(one[6] >> 4 == 1 && memcmp(one, other, 8) != 0);
    gethostuuid(one, &(struct timespec){0}), gethostuuid(other, &(struct timespec){0});
    CHECK(uuid_compare(one, other) == 0 && !uuid_is_null(one));
}

static void builtins(void) {
    volatile __int128 big = ((__int128)1 << 100) + 7, divisor = -((__int128)1 << 98);
    volatile double complex z = 3 + 4 * I;
    printf("%d %d %g %g\n", (int)(big / divisor), (int)(big % divisor), (double)big, creal(25 / z));
    //> -4 7 1.26765e+30 3
    long size = 100000;
    __asm__ volatile("call ____chkstk_darwin" : "+a"(size) : : "r11", "r10", "memory");
    CHECK(size == 100000);
}

// The header is not among those that objrun fetches.
uint32_t notify_register_check(const char *, int *), notify_post(const char *), notify_check(int, int *), notify_cancel(int);
bool notify_is_valid_token(int);

static void notifications(void) {
    int token, posted;
    notify_register_check("org.example.changed", &token);
    CHECK(notify_check(token, &posted) == 0 && posted && notify_check(token, &posted) == 0 && !posted);
    CHECK(notify_post("org.example.changed") == 0 && notify_check(token, &posted) == 0 && posted);
    CHECK(notify_is_valid_token(token) && notify_cancel(token) == 0 && !notify_is_valid_token(token));
}

static void fixed_places(void) {
    const uint64_t has_sse2 = 4, *capabilities = (void *)0x7FFFFFE00010;
    CHECK(*capabilities & has_sse2);
    char text[1000] = {0};
    fread(text, 1, 999, fopen("/System/Library/CoreServices/SystemVersion.plist", "r"));
    CHECK(strstr(text, "<key>ProductVersion</key>\n\t<string>14.0</string>"));
}

int main(void) {
    notifications();
    fixed_places();
    atomics();
    uuids();
    builtins();
    puts(NXGetArchInfoFromCpuType(0x100000C, 0x80000002)->name); //> arm64e
}
