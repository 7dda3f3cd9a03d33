#import <Foundation/NSDictionary.h>
#import <Foundation/NSString.h>

@class NSArray<ObjectType>, NSData, NSError, NSLocale, NSNumber, NSURL;

NS_ASSUME_NONNULL_BEGIN

typedef NSString *NSAttributedStringKey NS_TYPED_EXTENSIBLE_ENUM;

typedef NS_OPTIONS(NSUInteger, NSAttributedStringEnumerationOptions) {
    NSAttributedStringEnumerationReverse = 1UL << 1,
    NSAttributedStringEnumerationLongestEffectiveRangeNotRequired = 1UL << 20,
};

@interface NSAttributedString : NSObject <NSCopying, NSMutableCopying, NSSecureCoding>
@property(readonly, copy) NSString *string;
- (NSDictionary<NSAttributedStringKey, id> *)attributesAtIndex:(NSUInteger)index effectiveRange:(nullable NSRangePointer)range;
@end

@interface NSAttributedString (NSExtendedAttributedString)
- (instancetype)initWithString:(NSString *)string;
- (instancetype)initWithString:(NSString *)string attributes:(nullable NSDictionary<NSAttributedStringKey, id> *)attributes;
- (instancetype)initWithAttributedString:(NSAttributedString *)other;
@property(readonly) NSUInteger length;
- (nullable id)attribute:(NSAttributedStringKey)name atIndex:(NSUInteger)index effectiveRange:(nullable NSRangePointer)range;
- (nullable id)attribute:(NSAttributedStringKey)name atIndex:(NSUInteger)index longestEffectiveRange:(nullable NSRangePointer)range inRange:(NSRange)limits;
- (NSDictionary<NSAttributedStringKey, id> *)attributesAtIndex:(NSUInteger)index longestEffectiveRange:(nullable NSRangePointer)range inRange:(NSRange)limits;
- (NSAttributedString *)attributedSubstringFromRange:(NSRange)range;
- (BOOL)isEqualToAttributedString:(NSAttributedString *)other;
- (void)enumerateAttributesInRange:(NSRange)range options:(NSAttributedStringEnumerationOptions)options
                        usingBlock:(void(NS_NOESCAPE ^)(NSDictionary<NSAttributedStringKey, id> *attributes, NSRange range, BOOL *stop))block;
- (void)enumerateAttribute:(NSAttributedStringKey)name inRange:(NSRange)range options:(NSAttributedStringEnumerationOptions)options
                usingBlock:(void(NS_NOESCAPE ^)(id _Nullable value, NSRange range, BOOL *stop))block;
@end

@interface NSMutableAttributedString : NSAttributedString
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string;
- (void)setAttributes:(nullable NSDictionary<NSAttributedStringKey, id> *)attributes range:(NSRange)range;
@end

@interface NSMutableAttributedString (NSExtendedMutableAttributedString)
@property(readonly, retain) NSMutableString *mutableString;
- (void)addAttribute:(NSAttributedStringKey)name value:(id)value range:(NSRange)range;
- (void)addAttributes:(NSDictionary<NSAttributedStringKey, id> *)attributes range:(NSRange)range;
- (void)removeAttribute:(NSAttributedStringKey)name range:(NSRange)range;
- (void)replaceCharactersInRange:(NSRange)range withAttributedString:(NSAttributedString *)other;
- (void)insertAttributedString:(NSAttributedString *)other atIndex:(NSUInteger)index;
- (void)appendAttributedString:(NSAttributedString *)other;
- (void)deleteCharactersInRange:(NSRange)range;
- (void)setAttributedString:(NSAttributedString *)other;
- (void)beginEditing;
- (void)endEditing;
@end

typedef NS_OPTIONS(NSUInteger, NSAttributedStringFormattingOptions) {
    NSAttributedStringFormattingInsertArgumentAttributesWithoutMerging = 1 << 0,
    NSAttributedStringFormattingApplyReplacementIndexAttribute = 1 << 1,
};

FOUNDATION_EXPORT const NSAttributedStringKey NSReplacementIndexAttributeName;

@interface NSAttributedString (NSAttributedStringFormatting)
- (instancetype)initWithFormat:(NSAttributedString *)format options:(NSAttributedStringFormattingOptions)options locale:(nullable NSLocale *)locale, ...;
- (instancetype)initWithFormat:(NSAttributedString *)format options:(NSAttributedStringFormattingOptions)options locale:(nullable NSLocale *)locale arguments:(va_list)arguments;
+ (instancetype)localizedAttributedStringWithFormat:(NSAttributedString *)format, ...;
+ (instancetype)localizedAttributedStringWithFormat:(NSAttributedString *)format options:(NSAttributedStringFormattingOptions)options, ...;
@end

@interface NSMutableAttributedString (NSMutableAttributedStringFormatting)
- (void)appendLocalizedFormat:(NSAttributedString *)format, ...;
@end

typedef NS_OPTIONS(NSUInteger, NSInlinePresentationIntent) {
    NSInlinePresentationIntentEmphasized = 1 << 0,
    NSInlinePresentationIntentStronglyEmphasized = 1 << 1,
    NSInlinePresentationIntentCode = 1 << 2,
    NSInlinePresentationIntentStrikethrough = 1 << 5,
    NSInlinePresentationIntentSoftBreak = 1 << 6,
    NSInlinePresentationIntentLineBreak = 1 << 7,
    NSInlinePresentationIntentInlineHTML = 1 << 8,
    NSInlinePresentationIntentBlockHTML = 1 << 9,
};

typedef NS_ENUM(NSInteger, NSAttributedStringMarkdownParsingFailurePolicy) {
    NSAttributedStringMarkdownParsingFailureReturnError,
    NSAttributedStringMarkdownParsingFailureReturnPartiallyParsedIfPossible,
};

typedef NS_ENUM(NSInteger, NSAttributedStringMarkdownInterpretedSyntax) {
    NSAttributedStringMarkdownInterpretedSyntaxFull,
    NSAttributedStringMarkdownInterpretedSyntaxInlineOnly,
    NSAttributedStringMarkdownInterpretedSyntaxInlineOnlyPreservingWhitespace,
};

FOUNDATION_EXPORT const NSAttributedStringKey NSInlinePresentationIntentAttributeName, NSAlternateDescriptionAttributeName,
    NSImageURLAttributeName, NSLanguageIdentifierAttributeName, NSMarkdownSourcePositionAttributeName, NSPresentationIntentAttributeName;

@interface NSAttributedStringMarkdownParsingOptions : NSObject <NSCopying>
@property NSAttributedStringMarkdownInterpretedSyntax interpretedSyntax;
@property NSAttributedStringMarkdownParsingFailurePolicy failurePolicy;
@property(nullable, copy) NSString *languageCode;
@property BOOL appliesSourcePositionAttributes;
@end

@interface NSAttributedStringMarkdownSourcePosition : NSObject <NSCopying, NSSecureCoding>
- (instancetype)initWithStartLine:(NSInteger)startLine startColumn:(NSInteger)startColumn endLine:(NSInteger)endLine endColumn:(NSInteger)endColumn;
@property(readonly) NSInteger startLine, startColumn, endLine, endColumn;
- (NSRange)rangeInString:(NSString *)string;
@end

@interface NSAttributedString (NSAttributedStringCreateFromMarkdown)
- (nullable instancetype)initWithMarkdownString:(NSString *)markdown options:(nullable NSAttributedStringMarkdownParsingOptions *)options baseURL:(nullable NSURL *)base error:(NSError **)error;
- (nullable instancetype)initWithMarkdown:(NSData *)markdown options:(nullable NSAttributedStringMarkdownParsingOptions *)options baseURL:(nullable NSURL *)base error:(NSError **)error;
- (nullable instancetype)initWithContentsOfMarkdownFileAtURL:(NSURL *)file options:(nullable NSAttributedStringMarkdownParsingOptions *)options baseURL:(nullable NSURL *)base error:(NSError **)error;
@end

typedef NS_ENUM(NSInteger, NSPresentationIntentKind) {
    NSPresentationIntentKindParagraph,
    NSPresentationIntentKindHeader,
    NSPresentationIntentKindOrderedList,
    NSPresentationIntentKindUnorderedList,
    NSPresentationIntentKindListItem,
    NSPresentationIntentKindCodeBlock,
    NSPresentationIntentKindBlockQuote,
    NSPresentationIntentKindThematicBreak,
    NSPresentationIntentKindTable,
    NSPresentationIntentKindTableHeaderRow,
    NSPresentationIntentKindTableRow,
    NSPresentationIntentKindTableCell,
};

typedef NS_ENUM(NSInteger, NSPresentationIntentTableColumnAlignment) {
    NSPresentationIntentTableColumnAlignmentLeft,
    NSPresentationIntentTableColumnAlignmentCenter,
    NSPresentationIntentTableColumnAlignmentRight,
};

@interface NSPresentationIntent : NSObject <NSCopying, NSSecureCoding>
+ (NSPresentationIntent *)paragraphIntentWithIdentity:(NSInteger)identity nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)headerIntentWithIdentity:(NSInteger)identity level:(NSInteger)level nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)codeBlockIntentWithIdentity:(NSInteger)identity languageHint:(nullable NSString *)language nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)thematicBreakIntentWithIdentity:(NSInteger)identity nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)orderedListIntentWithIdentity:(NSInteger)identity nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)unorderedListIntentWithIdentity:(NSInteger)identity nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)listItemIntentWithIdentity:(NSInteger)identity ordinal:(NSInteger)ordinal nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)blockQuoteIntentWithIdentity:(NSInteger)identity nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)tableIntentWithIdentity:(NSInteger)identity columnCount:(NSInteger)count alignments:(NSArray<NSNumber *> *)alignments nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)tableHeaderRowIntentWithIdentity:(NSInteger)identity nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)tableRowIntentWithIdentity:(NSInteger)identity row:(NSInteger)row nestedInsideIntent:(nullable NSPresentationIntent *)parent;
+ (NSPresentationIntent *)tableCellIntentWithIdentity:(NSInteger)identity column:(NSInteger)column nestedInsideIntent:(nullable NSPresentationIntent *)parent;
@property(readonly) NSPresentationIntentKind intentKind;
@property(nullable, readonly, strong) NSPresentationIntent *parentIntent;
@property(readonly) NSInteger identity, ordinal, columnCount, headerLevel, column, row, indentationLevel;
@property(nullable, readonly) NSArray<NSNumber *> *columnAlignments;
@property(nullable, readonly, copy) NSString *languageHint;
- (BOOL)isEquivalentToPresentationIntent:(NSPresentationIntent *)other;
@end

NS_ASSUME_NONNULL_END
