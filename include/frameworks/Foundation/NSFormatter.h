#import <Foundation/NSObject.h>
#import <Foundation/NSRange.h>

@class NSAttributedString, NSDictionary<KeyType, ObjectType>, NSString;

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSInteger, NSFormattingContext) {
    NSFormattingContextUnknown,
    NSFormattingContextDynamic,
    NSFormattingContextStandalone,
    NSFormattingContextListItem,
    NSFormattingContextBeginningOfSentence,
    NSFormattingContextMiddleOfSentence,
};

typedef NS_ENUM(NSInteger, NSFormattingUnitStyle) {
    NSFormattingUnitStyleShort = 1,
    NSFormattingUnitStyleMedium,
    NSFormattingUnitStyleLong,
};

@interface NSFormatter : NSObject <NSCopying, NSCoding>
- (nullable NSString *)stringForObjectValue:(nullable id)object;
- (nullable NSAttributedString *)attributedStringForObjectValue:(id)object withDefaultAttributes:(nullable NSDictionary<NSString *, id> *)attributes;
- (nullable NSString *)editingStringForObjectValue:(id)object;
- (BOOL)getObjectValue:(out id _Nullable *_Nullable)object forString:(NSString *)string errorDescription:(out NSString *_Nullable *_Nullable)error;
- (BOOL)isPartialStringValid:(NSString *)partial newEditingString:(NSString *_Nullable *_Nullable)replacement
            errorDescription:(NSString *_Nullable *_Nullable)error;
- (BOOL)isPartialStringValid:(NSString *_Nonnull *_Nonnull)partial proposedSelectedRange:(nullable NSRangePointer)selection
              originalString:(NSString *)original originalSelectedRange:(NSRange)originalSelection
            errorDescription:(NSString *_Nullable *_Nullable)error;
@end

NS_ASSUME_NONNULL_END
