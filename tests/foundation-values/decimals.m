// NSDecimal, NSDecimalNumber and its handler.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

static NSDecimalNumber *D(NSString *text) { return [NSDecimalNumber decimalNumberWithString:text]; }

static NSDecimalNumberHandler *handler(NSRoundingMode mode, short scale, BOOL raises) {
    return [NSDecimalNumberHandler decimalNumberHandlerWithRoundingMode:mode scale:scale raiseOnExactness:raises
                                                        raiseOnOverflow:raises raiseOnUnderflow:raises raiseOnDivideByZero:raises];
}

@interface Substitute : NSObject <NSDecimalNumberBehaviors>
@end

@implementation Substitute
- (NSRoundingMode)roundingMode { return NSRoundPlain; }
- (short)scale { return NSDecimalNoScale; }
- (NSDecimalNumber *)exceptionDuringOperation:(SEL)operation error:(NSCalculationError)error
                                  leftOperand:(NSDecimalNumber *)left rightOperand:(NSDecimalNumber *)right {
    SHOW(NSStringFromSelector(operation), @(error), left, right);
    return NSDecimalNumber.one;
}
@end

static void making(void) {
    SHOW(D(@"1.50"), D(@" -0.001x"), D(@"12e3"), D(@".5"), D(@"1e"), D(@"x"), D(@""), D(nil), D(@"1e200"), D(@"-0"));
    //> 1.5 -0.001 12000 0.5 1 NaN NaN NaN NaN 0
    SHOW([NSDecimalNumber decimalNumberWithMantissa:12345 exponent:-2 isNegative:YES], [NSDecimalNumber numberWithDouble:0.25],
         [[NSDecimalNumber alloc] initWithUnsignedLongLong:ULLONG_MAX], [NSDecimalNumber numberWithBool:YES], [NSDecimalNumber new]);
    //> -123.45 0.25 18446744073709551615 1 NaN
    CHECK([[NSDecimalNumber numberWithInt:3] isKindOfClass:NSDecimalNumber.class]);
    SHOW([NSDecimalNumber decimalNumberWithDecimal:@0.1f .decimalValue], NSDecimalNumber.zero); //> 0.1 0
    SHOW(NSDecimalNumber.minimumDecimalNumber); //> -340282366920938463463374607431768211455{{0{127}}}
    NSLocale *french = [NSLocale localeWithLocaleIdentifier:@"fr_FR"];
    SHOW([NSDecimalNumber decimalNumberWithString:@"1,5" locale:french], [D(@"1234.5") descriptionWithLocale:french],
         [D(@"2.5") descriptionWithLocale:@{NSLocaleDecimalSeparator : @"_"}]); //> 1.5 1234,5 2_5
    printf("%s %g %lld %d %d\n", D(@"1").objCType, D(@"2.5").doubleValue, D(@"9007199254740993.7").longLongValue,
           D(@"-3.9").intValue, D(@"0.1").boolValue); //> d 2.5 9007199254740993 -3 1
}

static void comparing(void) {
    CHECK([D(@"0.05") compare:NSDecimalNumber.zero] > 0 && [NSDecimalNumber.notANumber isEqual:D(@"x")]);
    CHECK([D(@"0.1") isEqual:@0.1] && [@0.1 isEqual:D(@"0.1")] && D(@"0.1").hash == @0.1 .hash);
    CHECK([@(ULLONG_MAX) isEqual:D(@"18446744073709551615")] && @(ULLONG_MAX).hash == D(@"18446744073709551615").hash);
    CHECK([D(@"9007199254740993") compare:@9007199254740992.0] > 0 && [D(@"1.00000000000000000001") compare:@1] > 0);
    CHECK([NSDecimalNumber.maximumDecimalNumber compare:@1e300] < 0 && [NSDecimalNumber.zero compare:@1e-300] < 0);
}

static void arithmetic(void) {
    SHOW([D(@"0.1") decimalNumberByAdding:D(@"0.2")], [D(@"1") decimalNumberBySubtracting:D(@"1.01")],
         [D(@"1.5") decimalNumberByMultiplyingBy:D(@"-4")], [D(@"1.1") decimalNumberByRaisingToPower:10],
         [D(@"1.5") decimalNumberByMultiplyingByPowerOf10:-3]); //> 0.3 -0.01 -6 2.5937424601 0.0015
    SHOW([D(@"2") decimalNumberByDividingBy:D(@"3")]); //> 0.66666666666666666666666666666666666666
    for (NSRoundingMode mode = NSRoundPlain; mode <= NSRoundBankers; mode++) {
        id tenths = handler(mode, 1, NO);
        SHOW([D(@"1.25") decimalNumberByRoundingAccordingToBehavior:tenths], [D(@"-1.35") decimalNumberByRoundingAccordingToBehavior:tenths],
             [D(@"1") decimalNumberByDividingBy:D(@"3") withBehavior:tenths],
             [D(@"1250") decimalNumberByRoundingAccordingToBehavior:handler(mode, -2, NO)]);
    }
    //> 1.3 -1.4 0.3 1300
    //> 1.2 -1.4 0.3 1200
    //> 1.3 -1.3 0.4 1300
    //> 1.2 -1.4 0.3 1200
}

static void faults(void) {
    NSDecimalNumber *one = NSDecimalNumber.one, *zero = NSDecimalNumber.zero;
    RAISES([one decimalNumberByDividingBy:zero]); //> NSDecimalNumberDivideByZeroException NSDecimalNumber divide by zero exception
    RAISES([one decimalNumberByAdding:D(@"x")]); //> NSDecimalNumberOverflowException NSDecimalNumber overflow exception
    RAISES([one decimalNumberByMultiplyingByPowerOf10:-129]); //> NSDecimalNumberUnderflowException NSDecimalNumber underflow exception
    RAISES([one decimalNumberByAdding:D(@"1e-50") withBehavior:handler(NSRoundPlain, 2, YES)]);
    //> NSDecimalNumberExactnessException NSDecimalNumber exactness exception
    SHOW([one decimalNumberByDividingBy:zero withBehavior:handler(NSRoundPlain, 2, NO)]); //> NaN

    NSDecimalNumber.defaultBehavior = [Substitute new];
    SHOW([D(@"5") decimalNumberByDividingBy:zero]);
    //> decimalNumberByDividingBy:withBehavior: 4 5 0
    //> 1
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        CHECK(NSDecimalNumber.defaultBehavior == NSDecimalNumberHandler.defaultDecimalNumberHandler);
        dispatch_semaphore_signal(done);
    });
    dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
}

static void functions(void) {
    NSDecimal a = D(@"-655.37").decimalValue, b = {._exponent = -1, ._length = 1, ._mantissa = {2000}}, zero = {0}, result;
    printf("%zu %d %d %d %d %d\n", sizeof a, a._exponent, a._length, a._isNegative, a._mantissa[0], a._mantissa[1]); //> 20 -2 2 1 1 1
    NSDecimalCompact(&b);
    CHECK(b._exponent == 2 && b._mantissa[0] == 2 && b._isCompact && NSDecimalCompare(&a, &zero) == NSOrderedAscending);
    CHECK(!NSDecimalNormalize(&a, &b, NSRoundPlain) && b._exponent == -2 && b._mantissa[0] == 20000);
    CHECK(!NSDecimalAdd(&a, &a, &b, NSRoundPlain) && !NSDecimalMultiply(&a, &a, &b, NSRoundPlain));
    CHECK(!NSDecimalSubtract(&a, &a, &b, NSRoundPlain) && !NSDecimalDivide(&a, &a, &b, NSRoundPlain));
    NSDecimalRound(&result, &a, 1, NSRoundPlain);
    SHOW(NSDecimalString(&a, nil), NSDecimalString(&result, nil)); //> -456.37 -456.4
    NSDecimalCopy(&a, &b);
    CHECK(!NSDecimalPower(&a, &a, 3, NSRoundPlain) && !NSDecimalMultiplyByPowerOf10(&a, &a, -7, NSRoundPlain));
    SHOW(NSDecimalString(&a, nil)); //> 0.8
    CHECK(NSDecimalDivide(&result, &a, &zero, NSRoundPlain) == NSCalculationDivideByZero && NSDecimalIsNotANumber(&result));
}

int main(void) {
    @autoreleasepool {
        making();
        comparing();
        arithmetic();
        faults();
        functions();
    }
}
