// Each specifier and flag, positions, locales, validated formats and NSLog.
//# variants: chained native-O2
//# flags: -fobjc-arc
#include "expect.h"
#include <math.h>

#pragma clang diagnostic ignored "-Wformat"
#pragma clang diagnostic ignored "-Wformat-security"

#define F(...) [NSString stringWithFormat:__VA_ARGS__]
#define IN(place, format, ...) [[NSString alloc] initWithFormat:format locale:place, __VA_ARGS__]

static NSString *listed(NSString *expected, NSString *format, ...) {
    va_list list;
    va_start(list, format);
    NSString *text = expected ? [[NSString alloc] initWithValidatedFormat:format validFormatSpecifiers:expected arguments:list error:NULL]
                              : [[NSString alloc] initWithFormat:format arguments:list];
    va_end(list);
    return text;
}

// Whatever the flags, a number is what the C library makes of it.
static void against_printf(void) {
    char format[32], expected[512];
    srandom(1);
    for (int round = 0; round < 6000; round++) {
        char *end = format, conversion = "diuoxXffffeEgG"[random() % 14];
        BOOL isFloat = strchr("feEgG", conversion) != NULL;
        *end++ = '%';
        for (const char *flag = "-+ #0"; *flag; flag++)
            if (random() % 4 == 0) *end++ = *flag;
        if (random() % 2) end += sprintf(end, "%ld", random() % 24 + 1);
        if (random() % 2) end += sprintf(end, ".%ld", random() % 22);
        sprintf(end, "%s%c", isFloat ? "" : (char *[]){"hh", "h", "", "l", "ll", "z"}[random() % 6], conversion);
        long integer = (long)((unsigned long)random() << 33 ^ random()) >> random() % 64;
        double real = ldexp(integer, random() % 2 ? -(int)(random() % 8) : 20 - (int)(random() % 160));
        isFloat ? snprintf(expected, sizeof expected, format, real) : snprintf(expected, sizeof expected, format, integer);
        NSString *actual = isFloat ? F(@(format), real) : F(@(format), integer);
        if (strcmp(actual.UTF8String, expected)) printf("%s: [%s], not [%s]\n", format, actual.UTF8String, expected);
    }
}

int main(void) {
    @autoreleasepool {
        against_printf();
        SAME(F(@"%@ %@ %@ %@", @"é", @5, nil, NSString.class), @"é 5 (null) NSString");
        SAME(F(@"%10@|", @"a"), @"a|");
        SAME(F(@"%p %p %5p", NULL, (void *)0xabc, (void *)1), @"0x0 0xabc   0x1");
        SAME(F(@"%s|%5s|%-5s|%.2s|%s", "a", "b", "c", "def", NULL), @"a|    b|c    |de|(null)");
        SAME(F(@"%s", "caf\xc3\xa9"), @"caf√©");
        SAME(F(@"%c%3c%C%C%C", 'a', 'b', 0x20ac, 0xd83d, 0xde00), @"a  b€😀");
        SAME(F(@"%S %.1S", u"wïde", u"xy"), @"wïde x");
        SAME(F(@"€%d%%, %D %U %O %qd %jd %td", 1, -2, 3, 8, 4LL, 5L, 6L), @"€1%, -2 3 10 4 5 6");
        SAME(F(@"%*d|%*d|%.*f|%.*f", 3, 1, -3, 2, 1, 2.25, -1, 2.25), @"  1|2  |2.2|2.250000");
        SAME(F(@"%3$@ %1$.1f %2$d %3$@ %2$*4$d", 1.5, 2, @"c", 3), @"c 1.5 2 c   2");
        SAME(F(@"%Lf %d %.2Le %Lg", 1.5L, 7, 1e1000L, 0.25L), @"1.500000 7 1.00e+1000 0.25");
        SAME(F(@"%f %F %05f %+f %a %010A", -NAN, INFINITY, -INFINITY, NAN, 1.5, -1.0), @"nan INF  -inf nan 0x1.8p+0 -0X0001P+0");
        SAME(F(@"%.0f %.0f %.1f %f", 0.5, 1.5, -0.0, 1e22), @"0 2 -0.0 10000000000000000000000.000000");
        SAME(F(@"%d%d%d%d%d%d%d %g%g%g%g%g%g%g%g%g", 1, 2, 3, 4, 5, 6, 7, 1., 2., 3., 4., 5., 6., 7., 8., 9.), @"1234567 123456789");
        int untouched = 5;
        SAME(F(@"a%nb %y %{public}@ 100%", &untouched, @"c"), @"ab y c 100");
        EQUAL(untouched, 5);
        SAME([@"a" stringByAppendingFormat:@"%d", 1], @"a1");
        SAME([[NSMutableString alloc] initWithFormat:@"%d", 1], @"1");
        SAME(listed(nil, @"%d %@", 1, @"b"), @"1 b");
        RAISES(NSInvalidArgumentException, F(nil));

        SAME(IN(LOCALE(@"de_DE"), @"%d %.1f %x %6d %03d", 1000, -1234.5, 4096, 1000, 7), @"1.000 -1.234,5 1000  1.000 007");
        SAME(IN(LOCALE(@"en_IN"), @"%lu %@", 12345678UL, @1000), @"1,23,45,678 1,000");
        SAME(IN(LOCALE(@"fr_FR"), @"%.2e %g", 1500., 0.5), @"1,50E+03 0,5");
        SAME(IN(@{@"NSDecimalSeparator" : @"&"}, @"%d %.1f", 1000, 42.0), @"1000 42&0");
        SAME([NSString localizedStringWithFormat:@"%d", 1234], IN(NSLocale.currentLocale, @"%d", 1234));

        NSError *error;
        SAME([NSString stringWithValidatedFormat:@"%2$@ %1$x" validFormatSpecifiers:@"%d %@" error:&error, 10, @"a"], @"a a");
        SAME([NSString localizedStringWithValidatedFormat:@"%d" validFormatSpecifiers:@"%d %@" error:&error, 1, @"a"], @"1");
        SAME([[NSString alloc] initWithValidatedFormat:@"%.1f %d" validFormatSpecifiers:@"%f %d" locale:LOCALE(@"de") error:&error, 1.5, 2], @"1,5 2");
        SAME([[NSString alloc] initWithValidatedFormat:@"%@" validFormatSpecifiers:@"%d" error:&error, 1], nil);
        HOLDS([error.domain isEqual:NSCocoaErrorDomain] && error.code == NSFormattingError);
        SAME(listed(@"%d", @"%d", 1), @"1");
        SAME(listed(@"%d", @"%d %d", 1), nil);

        NSLog(@"%@ %d", @"é", 1); //2> {{\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} }}main[{{\d+:\d+}}] é 1
        NSLog(@"once\n");         //2> {{.*}}] once
    }
}
