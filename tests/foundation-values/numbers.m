// NSNumber, NSNull, CFNumber and CFBoolean.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "show.h"
#import <objc/runtime.h>

@interface Seven : NSNumber
@end

@implementation Seven
- (const char *)objCType { return @encode(unsigned short); }
- (void)getValue:(void *)value { *(unsigned short *)value = 7; }
@end

static void types(void) {
    NSNumber *numbers[] = {
        @YES, @'a', @((unsigned char)200), @((short)1), @((unsigned short)1), @1, @1u, @1l, @1ul, @(ULLONG_MAX), @1.5f, @1.5,
        [[NSNumber alloc] initWithShort:2], [[NSNumber alloc] initWithBytes:&(int){3} objCType:"i"],
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        printf("%s", numbers[i].objCType);
    puts(""); //> ccssiiqqqQfdsi
    SHOW([@1 class], [@1e300 class], [@YES class], [@1 classForCoder]); //> __NSCFNumber __NSCFNumber __NSCFBoolean NSNumber
    CHECK([NSNumber numberWithInt:5] == [NSNumber numberWithInt:5]);
    CHECK((__bridge CFBooleanRef)@YES == kCFBooleanTrue && (__bridge CFBooleanRef)@NO == kCFBooleanFalse);
    CHECK([[[@1 class] numberWithDouble:2.5] isEqual:@2.5]);
    CHECK([[NSNumber alloc] init] == nil);
}

static void text(void) {
    SHOW(@YES, @-5, @(LLONG_MIN), @(ULLONG_MAX)); //> 1 -5 -9223372036854775808 18446744073709551615
    SHOW(@0.1, @0.1f, @1.0, @(0.1 + 0.2), @(1.0 / 3), @(1.0f / 3)); //> 0.1 0.1 1 0.3 0.3333333333333333 0.3333333
    SHOW(@1e15, @1e16, @1e-4, @1e-5, @1e9f, @-0.0); //> 1000000000000000 1e+16 0.0001 1e-05 1e+09 -0
    SHOW(@(INFINITY), @(-INFINITY), @(NAN), @(DBL_MAX).stringValue); //> inf -inf nan 1.797693134862316e+308
    NSLocale *german = [NSLocale localeWithLocaleIdentifier:@"de_DE"];
    SHOW([@1234567 descriptionWithLocale:german], [@-1234.5 descriptionWithLocale:german]); //> 1.234.567 -1.234,5
}

static void conversions(void) {
    printf("%d %d %u %d %d\n", @300 .charValue, @-2.9 .intValue, @-1 .unsignedShortValue, @0.5 .boolValue, @256 .boolValue); //> 44 -2 65535 1 1
    printf("%llu %llu %lld\n", @1e19 .unsignedLongLongValue, @-1.0 .unsignedLongLongValue, @(ULLONG_MAX).longLongValue);
    //> 10000000000000000000 18446744073709551615 -1
    for (int round = 0; round < 20000; round++) {
        int64_t integer = (int64_t)next_random() >> next_random() % 64;
        double real = ldexp(integer, (int)(next_random() % 200) - 120), stored;
        [@(real) getValue:&stored size:sizeof stored];
        CHECK(@(integer).longLongValue == integer && stored == real && @((float)real).floatValue == (float)real);
        long double left = integer, right = (double)integer;
        CHECK([@(integer) compare:@((double)integer)] == (left > right) - (left < right));
        CHECK(left != right || @(integer).hash == @((double)integer).hash);
    }
    RAISES([@1 getValue:&(long){0} size:8]);
    //> NSInvalidArgumentException Cannot get value with size 8. The type encoded as i is expected to be 4 bytes
}

static void equality(void) {
    NSNumber *sevens[] = {@7, @7.0, @7.0f, @((char)7), [Seven new], [NSDecimalNumber decimalNumberWithString:@"7.00"]};
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++)
            CHECK([sevens[i] isEqual:sevens[j]] && sevens[i].hash == sevens[j].hash && ![sevens[i] compare:sevens[j]]);
    SHOW([Seven new], @([Seven new].doubleValue)); //> 7 7
    CHECK([@YES isEqual:@1] && @YES.hash == @1 .hash && ![@1 isEqual:@"1"] && ![@0.1f isEqual:@0.1]);
    CHECK([@-1 compare:@(ULLONG_MAX)] == NSOrderedAscending && [@(ULLONG_MAX) compare:@0x1p64] == NSOrderedAscending);
    CHECK([@(NAN) isEqual:@(NAN)] && [@0.0 isEqual:@-0.0] && [@(NAN) compare:@1] == NSOrderedAscending);
    NSNumber *none = nil;
    RAISES([@1 compare:none]); //> NSInvalidArgumentException *** -[__NSCFNumber compare:]: nil argument
}

static void constants(void) {
    static struct { void *isa; const char *type; long long value; } integer = {NULL, "i", -42};
    static struct { void *isa; float value; } single = {NULL, 1.5};
    static struct { void *isa; double value; } real = {NULL, 2.25};
    integer.isa = (__bridge void *)objc_getClass("NSConstantIntegerNumber");
    single.isa = (__bridge void *)objc_getClass("NSConstantFloatNumber");
    real.isa = (__bridge void *)objc_getClass("NSConstantDoubleNumber");
    SHOW((__bridge id)(void *)&integer, (__bridge id)(void *)&single, (__bridge id)(void *)&real); //> -42 1.5 2.25
    CHECK([@-42 isEqual:(__bridge id)(void *)&integer]);

    SHOW(NSNull.null, (__bridge id)kCFNumberNaN, (__bridge id)kCFNumberNegativeInfinity); //> <null> nan -inf
    CHECK([NSNull new] == NSNull.null && [NSNull.null copy] == (__bridge id)kCFNull);
}

static void core_foundation(void) {
    CFNumberRef number = CFNumberCreate(NULL, kCFNumberShortType, &(short){-300});
    printf("%ld %ld %d\n", (long)CFNumberGetType(number), CFNumberGetByteSize(number), CFNumberIsFloatType(number)); //> 2 2 0
    char narrow;
    double wide;
    int whole;
    CHECK(!CFNumberGetValue(number, kCFNumberCharType, &narrow) && CFNumberGetValue(number, kCFNumberDoubleType, &wide) && wide == -300);
    CHECK(!CFNumberGetValue((CFNumberRef)@2.5, kCFNumberIntType, &whole) && whole == 2);
    CHECK(CFNumberCompare(number, kCFNumberPositiveInfinity, NULL) == kCFCompareLessThan);
    CHECK(CFGetTypeID(number) == CFNumberGetTypeID() && CFGetTypeID(kCFBooleanTrue) == CFBooleanGetTypeID());
    CHECK(CFBooleanGetValue(kCFBooleanTrue) && !CFNumberCreate(NULL, 99, &whole));
    CFRelease(number);
}

int main(void) {
    @autoreleasepool {
        types();
        text();
        conversions();
        equality();
        constants();
        core_foundation();
    }
}
