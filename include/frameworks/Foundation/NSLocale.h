#import <Foundation/NSNotification.h>
#import <Foundation/NSObject.h>
#import <CoreFoundation/CFLocale.h>

@class NSArray<ObjectType>, NSCalendar, NSCharacterSet, NSDictionary<KeyType, ObjectType>, NSString;

NS_ASSUME_NONNULL_BEGIN

typedef NSString *NSLocaleKey NS_TYPED_ENUM;

typedef NS_ENUM(NSUInteger, NSLocaleLanguageDirection) {
    NSLocaleLanguageDirectionUnknown,
    NSLocaleLanguageDirectionLeftToRight,
    NSLocaleLanguageDirectionRightToLeft,
    NSLocaleLanguageDirectionTopToBottom,
    NSLocaleLanguageDirectionBottomToTop,
};

@interface NSLocale : NSObject <NSCopying, NSSecureCoding>
- (nullable id)objectForKey:(NSLocaleKey)key;
- (nullable NSString *)displayNameForKey:(NSLocaleKey)key value:(id)value;
- (instancetype)initWithLocaleIdentifier:(NSString *)identifier NS_DESIGNATED_INITIALIZER;
- (nullable instancetype)initWithCoder:(NSCoder *)coder NS_DESIGNATED_INITIALIZER;
@end

@interface NSLocale (NSExtendedLocale)
@property (readonly, copy) NSString *localeIdentifier;
@property (readonly, copy) NSString *languageCode;
@property (readonly, copy) NSString *languageIdentifier;
@property (readonly, copy) NSString *calendarIdentifier;
@property (readonly, copy) NSString *collatorIdentifier;
@property (readonly, copy) NSString *decimalSeparator;
@property (readonly, copy) NSString *groupingSeparator;
@property (readonly, copy) NSString *currencySymbol;
@property (readonly, copy) NSString *quotationBeginDelimiter;
@property (readonly, copy) NSString *quotationEndDelimiter;
@property (readonly, copy) NSString *alternateQuotationBeginDelimiter;
@property (readonly, copy) NSString *alternateQuotationEndDelimiter;
@property (nullable, readonly, copy) NSString *countryCode;
@property (nullable, readonly, copy) NSString *regionCode;
@property (nullable, readonly, copy) NSString *scriptCode;
@property (nullable, readonly, copy) NSString *variantCode;
@property (nullable, readonly, copy) NSString *collationIdentifier;
@property (nullable, readonly, copy) NSString *currencyCode;
@property (readonly, copy) NSCharacterSet *exemplarCharacterSet;
@property (readonly) BOOL usesMetricSystem;
- (NSString *)localizedStringForLocaleIdentifier:(NSString *)identifier;
- (nullable NSString *)localizedStringForLanguageCode:(NSString *)code;
- (nullable NSString *)localizedStringForCountryCode:(NSString *)code;
- (nullable NSString *)localizedStringForScriptCode:(NSString *)code;
- (nullable NSString *)localizedStringForVariantCode:(NSString *)code;
- (nullable NSString *)localizedStringForCalendarIdentifier:(NSString *)identifier;
- (nullable NSString *)localizedStringForCollationIdentifier:(NSString *)identifier;
- (nullable NSString *)localizedStringForCollatorIdentifier:(NSString *)identifier;
- (nullable NSString *)localizedStringForCurrencyCode:(NSString *)code;
@end

@interface NSLocale (NSLocaleCreation)
@property (class, readonly, strong) NSLocale *autoupdatingCurrentLocale;
@property (class, readonly, copy) NSLocale *currentLocale;
@property (class, readonly, copy) NSLocale *systemLocale;
+ (instancetype)localeWithLocaleIdentifier:(NSString *)identifier;
@end

@interface NSLocale (NSLocaleGeneralInfo)
@property (class, readonly, copy) NSArray<NSString *> *availableLocaleIdentifiers;
@property (class, readonly, copy) NSArray<NSString *> *ISOLanguageCodes;
@property (class, readonly, copy) NSArray<NSString *> *ISOCountryCodes;
@property (class, readonly, copy) NSArray<NSString *> *ISOCurrencyCodes;
@property (class, readonly, copy) NSArray<NSString *> *commonISOCurrencyCodes;
@property (class, readonly, copy) NSArray<NSString *> *preferredLanguages;
+ (NSDictionary<NSString *, NSString *> *)componentsFromLocaleIdentifier:(NSString *)identifier;
+ (NSString *)localeIdentifierFromComponents:(NSDictionary<NSString *, NSString *> *)components;
+ (NSString *)canonicalLocaleIdentifierFromString:(NSString *)string;
+ (NSString *)canonicalLanguageIdentifierFromString:(NSString *)string;
+ (nullable NSString *)localeIdentifierFromWindowsLocaleCode:(uint32_t)code;
+ (uint32_t)windowsLocaleCodeFromLocaleIdentifier:(NSString *)identifier;
+ (NSLocaleLanguageDirection)characterDirectionForLanguage:(NSString *)language;
+ (NSLocaleLanguageDirection)lineDirectionForLanguage:(NSString *)language;
@end

FOUNDATION_EXPORT NSNotificationName const NSCurrentLocaleDidChangeNotification;

FOUNDATION_EXPORT NSLocaleKey const NSLocaleIdentifier;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleLanguageCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCountryCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleScriptCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleVariantCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleExemplarCharacterSet;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCalendar;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCollationIdentifier;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleUsesMetricSystem;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleMeasurementSystem;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleDecimalSeparator;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleGroupingSeparator;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCurrencySymbol;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCurrencyCode;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleCollatorIdentifier;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleQuotationBeginDelimiterKey;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleQuotationEndDelimiterKey;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleAlternateQuotationBeginDelimiterKey;
FOUNDATION_EXPORT NSLocaleKey const NSLocaleAlternateQuotationEndDelimiterKey;

FOUNDATION_EXPORT NSString *const NSGregorianCalendar;
FOUNDATION_EXPORT NSString *const NSBuddhistCalendar;
FOUNDATION_EXPORT NSString *const NSChineseCalendar;
FOUNDATION_EXPORT NSString *const NSHebrewCalendar;
FOUNDATION_EXPORT NSString *const NSISO8601Calendar;
FOUNDATION_EXPORT NSString *const NSIndianCalendar;
FOUNDATION_EXPORT NSString *const NSIslamicCalendar;
FOUNDATION_EXPORT NSString *const NSIslamicCivilCalendar;
FOUNDATION_EXPORT NSString *const NSJapaneseCalendar;
FOUNDATION_EXPORT NSString *const NSPersianCalendar;
FOUNDATION_EXPORT NSString *const NSRepublicOfChinaCalendar;

NS_ASSUME_NONNULL_END
