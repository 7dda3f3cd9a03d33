// NSScanner: numbers, text, skipping, and where a failed scan leaves it.
//# variants: chained
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

#define SCAN(text, type, method, format) do { \
    NSScanner *scanner = [NSScanner scannerWithString:text]; type value = 0; \
    BOOL isFound = [scanner method:&value]; printf("%d " format " %lu\n", isFound, value, scanner.scanLocation); } while (0)

int main(void) {
    SCAN(@" - 42x", int, scanInt, "%d"); //> 1 -42 5
    SCAN(@"99999999999 ", int, scanInt, "%d"); //> 1 2147483647 11
    SCAN(@"  x", int, scanInt, "%d"); //> 0 0 0
    SCAN(@"-99999999999999999999999", long long, scanLongLong, "%lld"); //> 1 -9223372036854775808 24
    SCAN(@"18446744073709551615", unsigned long long, scanUnsignedLongLong, "%llu"); //> 1 18446744073709551615 20
    SCAN(@"0xacdcg", unsigned, scanHexInt, "%x"); //> 1 acdc 6
    SCAN(@"0xg", unsigned, scanHexInt, "%x"); //> 1 0 1
    SCAN(@"980000000", unsigned, scanHexInt, "%x"); //> 1 ffffffff 9
    SCAN(@"-4.E-4!", double, scanDouble, "%g"); //> 1 -0.0004 6
    SCAN(@".5e", double, scanDouble, "%g"); //> 1 0.5 2
    SCAN(@"1e999", double, scanDouble, "%g"); //> 1 inf 5
    SCAN(@".", double, scanDouble, "%g"); //> 0 0 0
    SCAN(@"0.1", float, scanFloat, "%.9g"); //> 1 0.100000001 3
    SCAN(@"-0x1.8p1", double, scanHexDouble, "%g"); //> 1 -3 8
    SCAN(@"ff", double, scanHexDouble, "%g"); //> 0 0 0

    NSScanner *scanner = [NSScanner scannerWithString:@"1,25 12345678901234567890.5"];
    scanner.locale = [NSLocale localeWithLocaleIdentifier:@"de_DE"];
    double number;
    NSDecimal decimal;
    [scanner scanDouble:&number];
    scanner.locale = nil;
    [scanner scanDecimal:&decimal];
    printf("%g %s\n", number, NSDecimalString(&decimal, nil).UTF8String); //> 1.25 12345678901234567890.5

    NSString *key, *value, *rest;
    scanner = [NSScanner scannerWithString:@"  NAME = grüße 😀; tail \n"];
    printf("%d ", [scanner scanString:@"name" intoString:&key]);
    printf("%d ", [scanner scanUpToString:@"=" intoString:NULL]);
    printf("%d ", [scanner scanCharactersFromSet:NSCharacterSet.symbolCharacterSet intoString:NULL]);
    [scanner scanUpToCharactersFromSet:[NSCharacterSet characterSetWithCharactersInString:@";"] intoString:&value];
    NSScanner *copy = [scanner copy];
    [scanner scanUpToString:@"absent" intoString:&rest];
    printf("%s|%s|%lu %d %d\n", key.UTF8String, value.UTF8String, rest.length, scanner.atEnd, copy.atEnd);
    //> 1 0 1 NAME|grüße 😀|8 1 0
    copy.caseSensitive = YES;
    copy.scanLocation += 1;
    printf("%d ", [copy scanString:@"TAIL" intoString:NULL]);
    printf("%d ", [copy scanString:@"tail" intoString:NULL]);
    printf("%d ", copy.atEnd);
    copy.charactersToBeSkipped = nil;
    printf("%d\n", copy.atEnd); //> 0 1 1 0
    @try { copy.scanLocation = 99; } @catch (NSException *raised) { puts(raised.name.UTF8String); } //> NSRangeException
}
