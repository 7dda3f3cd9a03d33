// NSLocale: identifiers, values, display names, and a subclass with only the primitives.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

@interface Minimal : NSLocale
@end

@implementation Minimal
- (id)objectForKey:(NSLocaleKey)key {
    return @{NSLocaleIdentifier: @"de_DE", NSLocaleCountryCode: @"XX"}[key];
}
@end

int main(void) {
    @autoreleasepool {
        SHOW(locale(@"EN_us").localeIdentifier, locale(@"en-US").localeIdentifier, locale(@"zh_Hant_TW").localeIdentifier); //> en_US | en-US | zh-Hant_TW
        NSLocale *posix = locale(@"en_US_POSIX"), *english = locale(@"en_US"), *german = locale(@"de_DE");
        SHOW(posix.languageCode, posix.countryCode, posix.variantCode, posix.scriptCode, posix.languageIdentifier); //> en | US | POSIX | nil | en-US
        SHOW(german.decimalSeparator, german.groupingSeparator, german.currencySymbol, german.currencyCode); //> , | . | € | EUR
        SHOW(german.quotationBeginDelimiter, german.quotationEndDelimiter, german.alternateQuotationBeginDelimiter, german.alternateQuotationEndDelimiter); //> „ | “ | ‚ | ‘
        SHOW(@(german.usesMetricSystem), @(english.usesMetricSystem), [locale(@"en_GB") objectForKey:NSLocaleMeasurementSystem]); //> 1 | 0 | U.K.
        SHOW(english.calendarIdentifier, locale(@"th_TH").calendarIdentifier, [[locale(@"ja_JP@calendar=japanese") objectForKey:NSLocaleCalendar] calendarIdentifier]); //> gregorian | buddhist | japanese
        SHOW(locale(@"de-DE-u-co-phonebk").collationIdentifier, english.collatorIdentifier, locale(@"en_US@rg=gbzzzz").regionCode, locale(@"en").currencyCode); //> phonebook | en_US | GB | nil
        SHOW(@([german.exemplarCharacterSet characterIsMember:0xdc]), @([english.exemplarCharacterSet characterIsMember:0xdc]), [english objectForKey:@"no"]); //> 1 | 0 | nil

        SHOW([english localizedStringForLocaleIdentifier:@"fr_CA"], [german localizedStringForLanguageCode:@"fr"], [german localizedStringForCountryCode:@"us"]); //> French (Canada) | Französisch | Vereinigte Staaten
        SHOW([english localizedStringForScriptCode:@"Cyrl"], [english localizedStringForVariantCode:@"POSIX"], [english localizedStringForCalendarIdentifier:@"hebrew"]); //> Cyrillic | Computer | Hebrew Calendar
        SHOW([english localizedStringForCurrencyCode:@"JPY"], [english displayNameForKey:NSLocaleCurrencySymbol value:@"GBP"], [english localizedStringForCollationIdentifier:@"phonebook"]); //> Japanese Yen | £ | Phonebook Sort Order
        SHOW([english localizedStringForLanguageCode:@"qqq"], [english localizedStringForCountryCode:@"QQ"], [english localizedStringForCurrencyCode:@"QQQ"]); //> nil | nil | nil

        NSDictionary *components = [NSLocale componentsFromLocaleIdentifier:@"sr_Latn_RS@calendar=roc"];
        SHOW(components[NSLocaleScriptCode], components[@"calendar"], @(components.count), [NSLocale localeIdentifierFromComponents:components]); //> Latn | roc | 4 | sr_Latn_RS@calendar=roc
        SHOW([NSLocale canonicalLanguageIdentifierFromString:@"de_DE"], [NSLocale canonicalLanguageIdentifierFromString:@"zh_CN"], [NSLocale canonicalLocaleIdentifierFromString:@"French"]); //> de-DE | zh-Hans | fr
        SHOW([NSLocale localeIdentifierFromWindowsLocaleCode:1043], @([NSLocale windowsLocaleCodeFromLocaleIdentifier:@"en_US"])); //> nl_NL | 1033
        SHOW(@([NSLocale characterDirectionForLanguage:@"ar"]), @([NSLocale characterDirectionForLanguage:@"en"]), @([NSLocale lineDirectionForLanguage:@"en"])); //> 2 | 1 | 3
        SHOW(@([NSLocale.availableLocaleIdentifiers containsObject:@"gl_ES"]), @([NSLocale.ISOLanguageCodes containsObject:@"gl"]), @([NSLocale.ISOCountryCodes containsObject:@"ES"])); //> 1 | 1 | 1
        SHOW(@([NSLocale.ISOCurrencyCodes containsObject:@"DEM"]), @([NSLocale.commonISOCurrencyCodes containsObject:@"DEM"]), @([NSLocale.commonISOCurrencyCodes containsObject:@"EUR"])); //> 1 | 0 | 1
        SHOW(@([english isEqual:locale(@"en_US")]), @([english isEqual:german]), @([unarchived(german) isEqual:german]), @(NSLocale.systemLocale.localeIdentifier.length)); //> 1 | 0 | 1 | 0
        SHOW(locale(@"é_ü@=;;x").languageCode, locale(@"___").countryCode); //> é | nil

        Minimal *minimal = [[Minimal alloc] init];
        NSNumberFormatter *formatter = [NSNumberFormatter new];
        formatter.locale = minimal;
        formatter.numberStyle = NSNumberFormatterDecimalStyle;
        SHOW(minimal.countryCode, [formatter stringFromNumber:@1234.5]); //> XX | 1.234,5

        SHOW([@1234567.25 descriptionWithLocale:german], [@-1234 descriptionWithLocale:english], [@0.5 descriptionWithLocale:@{@"NSDecimalSeparator": @";"}]); //> 1.234.567,25 | -1,234 | 0;5
        NSTimeZone.defaultTimeZone = zone(@"Europe/Berlin");
        SHOW([gmt(@"2024-01-02 03:04:05") descriptionWithLocale:english]); //> Tuesday, January 2, 2024 at 4:04:05~AM Central European Standard Time
    }
}
