#import <Foundation/NSFormatter.h>
#import <CoreFoundation/CFNumberFormatter.h>

@class NSDecimalNumberHandler, NSError, NSLocale, NSNumber;

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSUInteger, NSNumberFormatterStyle) {
    NSNumberFormatterNoStyle,
    NSNumberFormatterDecimalStyle,
    NSNumberFormatterCurrencyStyle,
    NSNumberFormatterPercentStyle,
    NSNumberFormatterScientificStyle,
    NSNumberFormatterSpellOutStyle,
    NSNumberFormatterOrdinalStyle,
    NSNumberFormatterCurrencyISOCodeStyle = 8,
    NSNumberFormatterCurrencyPluralStyle,
    NSNumberFormatterCurrencyAccountingStyle,
};

typedef NS_ENUM(NSUInteger, NSNumberFormatterRoundingMode) {
    NSNumberFormatterRoundCeiling,
    NSNumberFormatterRoundFloor,
    NSNumberFormatterRoundDown,
    NSNumberFormatterRoundUp,
    NSNumberFormatterRoundHalfEven,
    NSNumberFormatterRoundHalfDown,
    NSNumberFormatterRoundHalfUp,
};

typedef NS_ENUM(NSUInteger, NSNumberFormatterPadPosition) {
    NSNumberFormatterPadBeforePrefix,
    NSNumberFormatterPadAfterPrefix,
    NSNumberFormatterPadBeforeSuffix,
    NSNumberFormatterPadAfterSuffix,
};

typedef NS_ENUM(NSUInteger, NSNumberFormatterBehavior) {
    NSNumberFormatterBehaviorDefault,
    NSNumberFormatterBehavior10_0 = 1000,
    NSNumberFormatterBehavior10_4 = 1040,
};

@interface NSNumberFormatter : NSFormatter
- (nullable NSString *)stringFromNumber:(NSNumber *)number;
- (nullable NSNumber *)numberFromString:(NSString *)string;
- (BOOL)getObjectValue:(out id _Nullable *_Nullable)object forString:(NSString *)string range:(inout nullable NSRange *)range error:(out NSError **)error;
+ (NSString *)localizedStringFromNumber:(NSNumber *)number numberStyle:(NSNumberFormatterStyle)style;

+ (NSNumberFormatterBehavior)defaultFormatterBehavior;
+ (void)setDefaultFormatterBehavior:(NSNumberFormatterBehavior)behavior;
@property NSNumberFormatterBehavior formatterBehavior;
@property NSFormattingContext formattingContext;
@property NSNumberFormatterStyle numberStyle;
@property (null_resettable, copy) NSLocale *locale;
@property NSNumberFormatterRoundingMode roundingMode;
@property NSNumberFormatterPadPosition paddingPosition;
@property (null_resettable, copy) NSNumber *roundingIncrement;
@property (nullable, copy) NSNumber *multiplier;
@property (nullable, copy) NSNumber *minimum;
@property (nullable, copy) NSNumber *maximum;

@property BOOL generatesDecimalNumbers;
@property BOOL allowsFloats;
@property BOOL alwaysShowsDecimalSeparator;
@property BOOL usesGroupingSeparator;
@property BOOL usesSignificantDigits;
@property (getter=isLenient) BOOL lenient;
@property (getter=isPartialStringValidationEnabled) BOOL partialStringValidationEnabled;

@property NSUInteger minimumIntegerDigits;
@property NSUInteger maximumIntegerDigits;
@property NSUInteger minimumFractionDigits;
@property NSUInteger maximumFractionDigits;
@property NSUInteger minimumSignificantDigits;
@property NSUInteger maximumSignificantDigits;
@property NSUInteger groupingSize;
@property NSUInteger secondaryGroupingSize;
@property NSUInteger formatWidth;
@property NSInteger minimumGroupingDigits;

@property (null_resettable, copy) NSString *positiveFormat;
@property (null_resettable, copy) NSString *negativeFormat;
@property (null_resettable, copy) NSString *decimalSeparator;
@property (null_resettable, copy) NSString *groupingSeparator;
@property (null_resettable, copy) NSString *currencyDecimalSeparator;
@property (null_resettable, copy) NSString *currencyGroupingSeparator;
@property (null_resettable, copy) NSString *currencyCode;
@property (null_resettable, copy) NSString *currencySymbol;
@property (null_resettable, copy) NSString *internationalCurrencySymbol;
@property (null_resettable, copy) NSString *notANumberSymbol;
@property (null_resettable, copy) NSString *percentSymbol;
@property (null_resettable, copy) NSString *perMillSymbol;
@property (null_resettable, copy) NSString *minusSign;
@property (null_resettable, copy) NSString *plusSign;
@property (null_resettable, copy) NSString *exponentSymbol;
@property (null_resettable, copy) NSString *positivePrefix;
@property (null_resettable, copy) NSString *positiveSuffix;
@property (null_resettable, copy) NSString *negativePrefix;
@property (null_resettable, copy) NSString *negativeSuffix;
@property (null_resettable, copy) NSString *paddingCharacter;
@property (copy) NSString *nilSymbol;
@property (copy) NSString *positiveInfinitySymbol;
@property (copy) NSString *negativeInfinitySymbol;
@property (nullable, copy) NSString *zeroSymbol;

@property (nullable, copy) NSDictionary<NSString *, id> *textAttributesForPositiveValues;
@property (nullable, copy) NSDictionary<NSString *, id> *textAttributesForNegativeValues;
@property (nullable, copy) NSDictionary<NSString *, id> *textAttributesForZero;
@property (nullable, copy) NSDictionary<NSString *, id> *textAttributesForNil;
@property (nullable, copy) NSDictionary<NSString *, id> *textAttributesForNotANumber;
@property (nullable, copy) NSDictionary<NSString *, id> *textAttributesForPositiveInfinity;
@property (nullable, copy) NSDictionary<NSString *, id> *textAttributesForNegativeInfinity;
@end

@interface NSNumberFormatter (NSNumberFormatterCompatibility)
@property BOOL hasThousandSeparators;
@property BOOL localizesFormat;
@property (null_resettable, copy) NSString *thousandSeparator;
@property (copy) NSString *format;
@property (copy) NSAttributedString *attributedStringForZero;
@property (copy) NSAttributedString *attributedStringForNil;
@property (copy) NSAttributedString *attributedStringForNotANumber;
@property (strong) NSDecimalNumberHandler *roundingBehavior;
@end

NS_ASSUME_NONNULL_END
