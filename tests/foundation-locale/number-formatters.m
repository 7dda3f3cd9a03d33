// NSNumberFormatter and NSByteCountFormatter.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

static NSNumberFormatter *formatter(NSNumberFormatterStyle style, NSDictionary *settings) {
    NSNumberFormatter *formatter = [NSNumberFormatter new];
    formatter.locale = locale(@"en_US");
    formatter.numberStyle = style;
    [formatter setValuesForKeysWithDictionary:settings];
    return formatter;
}

// A copy is used, to show that it keeps each setting.
static NSString *text(NSNumberFormatterStyle style, NSDictionary *settings, NSNumber *number) {
    return [[formatter(style, settings) copy] stringFromNumber:number];
}

static NSNumber *number(NSNumberFormatterStyle style, NSDictionary *settings, NSString *text) {
    return [formatter(style, settings) numberFromString:text];
}

static NSString *bytes(long long count, NSDictionary *settings) {
    NSByteCountFormatter *formatter = [NSByteCountFormatter new];
    [formatter setValuesForKeysWithDictionary:settings];
    return [unarchived(formatter) stringFromByteCount:count];
}

enum { plain, decimal, currency, percent, scientific, spelled, ordinal, code = 8, plural, accounting };

int main(void) {
    @autoreleasepool {
        SHOW(text(plain, @{}, @1234.5), text(decimal, @{}, @1234.5678), text(currency, @{}, @-1234.5), text(percent, @{}, @0.256), text(scientific, @{}, @1234.5)); //> 1234 | 1,234.568 | -$1,234.50 | 26% | 1.2345E3
        SHOW(text(spelled, @{}, @123), text(ordinal, @{}, @22), text(code, @{}, @1), text(plural, @{}, @2), text(accounting, @{}, @-3)); //> one hundred twenty-three | 22nd | USD_1.00 | 2.00 US dollars | ($3.00)
        SHOW(text(currency, @{@"locale": locale(@"de_DE")}, @1234.5), text(currency, @{@"currencyCode": @"JPY"}, @1234.6), text(currency, @{@"currencySymbol": @"¢", @"currencyCode": @"EUR", @"currencyDecimalSeparator": @"/"}, @1)); //> 1.234,50_€ | ¥1,235 | ¢1/00
        SHOW(text(decimal, @{}, @(ULLONG_MAX)), text(plain, @{}, @(LLONG_MIN)), text(decimal, @{@"maximumFractionDigits": @30}, [NSDecimalNumber decimalNumberWithString:@"12345678901234567890.123456789"])); //> 18,446,744,073,709,551,615 | -9223372036854775808 | 12,345,678,901,234,567,890.123456789
        SHOW(text(plain, @{}, @(NAN)), text(plain, @{}, @(INFINITY)), text(plain, @{@"negativeInfinitySymbol": @"low"}, @(-INFINITY)), text(plain, @{@"zeroSymbol": @"-"}, @0), text(plain, @{}, nil), text(plain, @{}, @YES), text(decimal, @{}, NSDecimalNumber.notANumber)); //> NaN | +∞ | low | - | nil | 1 | NaN
        SHOW(text(plain, @{@"minimumFractionDigits": @2}, @0.5), text(plain, @{@"minimumIntegerDigits": @3}, @7), text(plain, @{@"maximumIntegerDigits": @2}, @1997), text(decimal, @{@"maximumSignificantDigits": @2}, @1250)); //> 0.50 | 007 | 97 | 1,200
        SHOW(text(plain, @{@"roundingMode": @(NSNumberFormatterRoundHalfUp)}, @2.5), text(plain, @{@"roundingMode": @(NSNumberFormatterRoundFloor)}, @-2.1), text(decimal, @{@"roundingIncrement": @0.25}, @1.3)); //> 3 | -3 | 1.25
        SHOW(text(decimal, @{@"groupingSize": @2, @"groupingSeparator": @"'"}, @12345), text(decimal, @{@"secondaryGroupingSize": @2}, @12345678), text(decimal, @{@"usesGroupingSeparator": @NO}, @12345), text(decimal, @{@"minimumGroupingDigits": @2}, @1234), text(plain, @{@"hasThousandSeparators": @YES}, @1234)); //> 1'23'45 | 1,23,45,678 | 12345 | 1234 | 1,234
        SHOW(text(plain, @{@"formatWidth": @5, @"paddingCharacter": @"*", @"paddingPosition": @(NSNumberFormatterPadAfterPrefix)}, @-42), text(plain, @{@"positivePrefix": @"+"}, @1), text(plain, @{@"negativeSuffix": @"!", @"minusSign": @"m"}, @-1), text(plain, @{@"alwaysShowsDecimalSeparator": @YES}, @1)); //> -**42 | +1 | m1! | 1.
        SHOW(text(percent, @{@"multiplier": @1}, @50), text(decimal, @{@"multiplier": @0.001}, @1500), text(plain, @{@"positiveFormat": @"#,##0.00"}, @-1234), text(plain, @{@"format": @"0.0;none;(0.0)"}, @-2), text(plain, @{@"format": @"0.0;none;(0.0)"}, @0)); //> 50% | 1.5 | -1,234.00 | (2.0) | none

        NSNumberFormatter *money = formatter(accounting, @{}), *usual = formatter(plain, @{});
        SHOW(money.format, money.currencyCode, money.currencySymbol, @(money.minimumFractionDigits), @(money.roundingMode), @(money.groupingSize), formatter(percent, @{}).multiplier, money.multiplier); //> ¤#,##0.00;$0.00;(¤#,##0.00) | USD | $ | 2 | 4 | 3 | 100 | nil
        SHOW(@(usual.maximumIntegerDigits), @(usual.maximumFractionDigits), @(usual.usesGroupingSeparator), @(usual.allowsFloats), @(usual.lenient), usual.negativePrefix, usual.internationalCurrencySymbol, formatter(spelled, @{}).positiveFormat); //> 42 | 0 | 0 | 1 | 0 | - | USD | nil
        money.currencySymbol = @"c";
        SHOW([unarchived(money) stringFromNumber:@-1], [usual stringForObjectValue:@"1"], @([usual stringForObjectValue:nil].length), [NSNumberFormatter localizedStringFromNumber:@3 numberStyle:NSNumberFormatterPercentStyle]); //> (c_1.00) | nil | 0 | 300%

        SHOW(number(plain, @{}, @"3.14"), number(decimal, @{}, @" 1,234 "), number(percent, @{}, @"50%"), number(currency, @{}, @"$1.50"), number(spelled, @{}, @"forty-two"), number(decimal, @{@"locale": locale(@"de_DE")}, @"1.234,5")); //> 3.14 | 1234 | 0.5 | 1.5 | 42 | 1234.5
        SHOW(number(plain, @{}, @"12a"), number(plain, @{}, @""), number(currency, @{}, @"1.50"), number(plain, @{@"allowsFloats": @NO}, @"1.5"), number(plain, @{@"maximum": @9}, @"10"), number(plain, @{@"minimum": @0}, @"-1")); //> nil | nil | nil | nil | nil | nil
        SHOW(number(currency, @{@"lenient": @YES}, @"1.50"), number(plain, @{}, @"9223372036854775807"), number(plain, @{}, @"1E3"), number(plain, @{}, @"1000000"), number(plain, @{@"zeroSymbol": @"-"}, @"-"), number(plain, @{}, @"1E999999999")); //> 1.5 | 9223372036854775807 | 1000 | 1000000 | 0 | inf
        NSNumber *exact = number(decimal, @{@"generatesDecimalNumbers": @YES}, @"12,345,678,901,234,567,890.1");
        SHOW(exact, @([exact isKindOfClass:NSDecimalNumber.class])); //> 12345678901234567890.1 | 1
        usual.partialStringValidationEnabled = YES;
        SHOW(@([usual isPartialStringValid:@"-" newEditingString:NULL errorDescription:NULL]), @([usual isPartialStringValid:@"1x" newEditingString:NULL errorDescription:NULL]), RAISED([[NSFormatter new] stringForObjectValue:@1])); //> 1 | 0 | NSInvalidArgumentException

        money.textAttributesForNegativeValues = @{@"color": @"red"};
        money.attributedStringForZero = [[NSAttributedString alloc] initWithString:@"none" attributes:@{@"color": @"grey"}];
        NSAttributedString *owed = [money attributedStringForObjectValue:@-1 withDefaultAttributes:@{@"color": @"black", @"size": @9}];
        NSDictionary *attributes = [owed attributesAtIndex:0 effectiveRange:NULL];
        SHOW(attributes[@"color"], attributes[@"size"], money.attributedStringForZero.string, money.textAttributesForZero[@"color"], [money attributedStringForObjectValue:@1 withDefaultAttributes:nil]); //> red | 9 | none | grey | nil

        SHOW(bytes(0, @{}), bytes(1, @{}), bytes(999, @{}), bytes(1500, @{}), bytes(999999, @{}), bytes(123456789, @{}), bytes(-12345678987, @{}), bytes(LLONG_MIN, @{})); //> Zero KB | 1 byte | 999 bytes | 2 KB | 1 MB | 123.5 MB | -12.35 GB | -9.22 EB
        SHOW(bytes(1023, @{@"countStyle": @3}), bytes(900000, @{@"countStyle": @1}), bytes(0, @{@"allowsNonnumericFormatting": @NO}), bytes(550000000, @{@"allowedUnits": @(NSByteCountFormatterUseKB | NSByteCountFormatterUseGB)})); //> 1,023 bytes | 879 KB | 0 bytes | 550,000 KB
        SHOW(bytes(1023, @{@"adaptive": @NO}), bytes(11999, @{@"adaptive": @NO, @"zeroPadsFractionDigits": @YES}), bytes(5000, @{@"includesUnit": @NO}), bytes(5000, @{@"includesCount": @NO}), bytes(5000, @{@"includesActualByteCount": @YES})); //> 1.02 KB | 12.0 KB | 5 | KB | 5 KB (5,000 bytes)
    }
}
