#import <CoreFoundation/CFCGTypes.h>
#import <Foundation/NSCoder.h>
#import <Foundation/NSValue.h>

@class NSString;

NS_ASSUME_NONNULL_BEGIN

#define NSGEOMETRY_TYPES_SAME_AS_CGGEOMETRY_TYPES 1
#define NSEDGEINSETS_DEFINED 1

typedef CGPoint NSPoint, *NSPointPointer, *NSPointArray;
typedef CGSize NSSize, *NSSizePointer, *NSSizeArray;
typedef CGRect NSRect, *NSRectPointer, *NSRectArray;
typedef struct CF_BOXABLE NSEdgeInsets { CGFloat top, left, bottom, right; } NSEdgeInsets;

typedef NS_ENUM(NSUInteger, NSRectEdge) {
    NSRectEdgeMinX = CGRectMinXEdge,
    NSRectEdgeMinY = CGRectMinYEdge,
    NSRectEdgeMaxX = CGRectMaxXEdge,
    NSRectEdgeMaxY = CGRectMaxYEdge,
    NSMinXEdge = NSRectEdgeMinX,
    NSMinYEdge = NSRectEdgeMinY,
    NSMaxXEdge = NSRectEdgeMaxX,
    NSMaxYEdge = NSRectEdgeMaxY,
};

typedef NS_OPTIONS(unsigned long long, NSAlignmentOptions) {
    NSAlignMinXInward = 1ULL << 0,
    NSAlignMinYInward = 1ULL << 1,
    NSAlignMaxXInward = 1ULL << 2,
    NSAlignMaxYInward = 1ULL << 3,
    NSAlignWidthInward = 1ULL << 4,
    NSAlignHeightInward = 1ULL << 5,
    NSAlignMinXOutward = 1ULL << 8,
    NSAlignMinYOutward = 1ULL << 9,
    NSAlignMaxXOutward = 1ULL << 10,
    NSAlignMaxYOutward = 1ULL << 11,
    NSAlignWidthOutward = 1ULL << 12,
    NSAlignHeightOutward = 1ULL << 13,
    NSAlignMinXNearest = 1ULL << 16,
    NSAlignMinYNearest = 1ULL << 17,
    NSAlignMaxXNearest = 1ULL << 18,
    NSAlignMaxYNearest = 1ULL << 19,
    NSAlignWidthNearest = 1ULL << 20,
    NSAlignHeightNearest = 1ULL << 21,
    NSAlignRectFlipped = 1ULL << 63,
    NSAlignAllEdgesInward = NSAlignMinXInward | NSAlignMinYInward | NSAlignMaxXInward | NSAlignMaxYInward,
    NSAlignAllEdgesOutward = NSAlignMinXOutward | NSAlignMinYOutward | NSAlignMaxXOutward | NSAlignMaxYOutward,
    NSAlignAllEdgesNearest = NSAlignMinXNearest | NSAlignMinYNearest | NSAlignMaxXNearest | NSAlignMaxYNearest,
};

FOUNDATION_EXPORT const NSPoint NSZeroPoint;
FOUNDATION_EXPORT const NSSize NSZeroSize;
FOUNDATION_EXPORT const NSRect NSZeroRect;
FOUNDATION_EXPORT const NSEdgeInsets NSEdgeInsetsZero;

NS_INLINE NSPoint NSMakePoint(CGFloat x, CGFloat y) {
    NSPoint point = {x, y};
    return point;
}

NS_INLINE NSSize NSMakeSize(CGFloat width, CGFloat height) {
    NSSize size = {width, height};
    return size;
}

NS_INLINE NSRect NSMakeRect(CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    NSRect rect = {{x, y}, {width, height}};
    return rect;
}

NS_INLINE NSEdgeInsets NSEdgeInsetsMake(CGFloat top, CGFloat left, CGFloat bottom, CGFloat right) {
    NSEdgeInsets insets = {top, left, bottom, right};
    return insets;
}

NS_INLINE CGFloat NSMinX(NSRect rect) { return rect.origin.x; }
NS_INLINE CGFloat NSMinY(NSRect rect) { return rect.origin.y; }
NS_INLINE CGFloat NSMidX(NSRect rect) { return rect.origin.x + rect.size.width / 2; }
NS_INLINE CGFloat NSMidY(NSRect rect) { return rect.origin.y + rect.size.height / 2; }
NS_INLINE CGFloat NSMaxX(NSRect rect) { return rect.origin.x + rect.size.width; }
NS_INLINE CGFloat NSMaxY(NSRect rect) { return rect.origin.y + rect.size.height; }
NS_INLINE CGFloat NSWidth(NSRect rect) { return rect.size.width; }
NS_INLINE CGFloat NSHeight(NSRect rect) { return rect.size.height; }

NS_INLINE NSPoint NSPointFromCGPoint(CGPoint point) { return point; }
NS_INLINE CGPoint NSPointToCGPoint(NSPoint point) { return point; }
NS_INLINE NSSize NSSizeFromCGSize(CGSize size) { return size; }
NS_INLINE CGSize NSSizeToCGSize(NSSize size) { return size; }
NS_INLINE NSRect NSRectFromCGRect(CGRect rect) { return rect; }
NS_INLINE CGRect NSRectToCGRect(NSRect rect) { return rect; }

static const CGPoint CGPointZero = {0, 0};
static const CGSize CGSizeZero = {0, 0};
static const CGRect CGRectZero = {{0, 0}, {0, 0}};

NS_INLINE CGPoint CGPointMake(CGFloat x, CGFloat y) { return NSMakePoint(x, y); }
NS_INLINE CGSize CGSizeMake(CGFloat width, CGFloat height) { return NSMakeSize(width, height); }
NS_INLINE CGRect CGRectMake(CGFloat x, CGFloat y, CGFloat width, CGFloat height) { return NSMakeRect(x, y, width, height); }

NS_INLINE CGVector CGVectorMake(CGFloat dx, CGFloat dy) {
    CGVector vector = {dx, dy};
    return vector;
}

NS_INLINE CGFloat CGRectGetMinX(CGRect rect) { return __builtin_fmin(NSMinX(rect), NSMaxX(rect)); }
NS_INLINE CGFloat CGRectGetMinY(CGRect rect) { return __builtin_fmin(NSMinY(rect), NSMaxY(rect)); }
NS_INLINE CGFloat CGRectGetMaxX(CGRect rect) { return __builtin_fmax(NSMinX(rect), NSMaxX(rect)); }
NS_INLINE CGFloat CGRectGetMaxY(CGRect rect) { return __builtin_fmax(NSMinY(rect), NSMaxY(rect)); }
NS_INLINE CGFloat CGRectGetMidX(CGRect rect) { return NSMidX(rect); }
NS_INLINE CGFloat CGRectGetMidY(CGRect rect) { return NSMidY(rect); }
NS_INLINE CGFloat CGRectGetWidth(CGRect rect) { return __builtin_fabs(rect.size.width); }
NS_INLINE CGFloat CGRectGetHeight(CGRect rect) { return __builtin_fabs(rect.size.height); }
NS_INLINE bool CGPointEqualToPoint(CGPoint a, CGPoint b) { return a.x == b.x && a.y == b.y; }
NS_INLINE bool CGSizeEqualToSize(CGSize a, CGSize b) { return a.width == b.width && a.height == b.height; }

NS_INLINE bool CGRectEqualToRect(CGRect a, CGRect b) {
    return CGRectGetMinX(a) == CGRectGetMinX(b) && CGRectGetMinY(a) == CGRectGetMinY(b) &&
           CGRectGetWidth(a) == CGRectGetWidth(b) && CGRectGetHeight(a) == CGRectGetHeight(b);
}

FOUNDATION_EXPORT BOOL NSEqualPoints(NSPoint a, NSPoint b);
FOUNDATION_EXPORT BOOL NSEqualSizes(NSSize a, NSSize b);
FOUNDATION_EXPORT BOOL NSEqualRects(NSRect a, NSRect b);
FOUNDATION_EXPORT BOOL NSEdgeInsetsEqual(NSEdgeInsets a, NSEdgeInsets b);
FOUNDATION_EXPORT BOOL NSIsEmptyRect(NSRect rect);
FOUNDATION_EXPORT BOOL NSPointInRect(NSPoint point, NSRect rect);
FOUNDATION_EXPORT BOOL NSMouseInRect(NSPoint point, NSRect rect, BOOL isFlipped);
FOUNDATION_EXPORT BOOL NSContainsRect(NSRect outer, NSRect inner);
FOUNDATION_EXPORT BOOL NSIntersectsRect(NSRect a, NSRect b);
FOUNDATION_EXPORT NSRect NSInsetRect(NSRect rect, CGFloat dx, CGFloat dy);
FOUNDATION_EXPORT NSRect NSOffsetRect(NSRect rect, CGFloat dx, CGFloat dy);
FOUNDATION_EXPORT NSRect NSIntegralRect(NSRect rect);
FOUNDATION_EXPORT NSRect NSIntegralRectWithOptions(NSRect rect, NSAlignmentOptions options);
FOUNDATION_EXPORT NSRect NSUnionRect(NSRect a, NSRect b);
FOUNDATION_EXPORT NSRect NSIntersectionRect(NSRect a, NSRect b);
FOUNDATION_EXPORT void NSDivideRect(NSRect rect, NSRect *slice, NSRect *remainder, CGFloat amount, NSRectEdge edge);
FOUNDATION_EXPORT NSString *NSStringFromPoint(NSPoint point);
FOUNDATION_EXPORT NSString *NSStringFromSize(NSSize size);
FOUNDATION_EXPORT NSString *NSStringFromRect(NSRect rect);
FOUNDATION_EXPORT NSPoint NSPointFromString(NSString *string);
FOUNDATION_EXPORT NSSize NSSizeFromString(NSString *string);
FOUNDATION_EXPORT NSRect NSRectFromString(NSString *string);

@interface NSValue (NSValueGeometryExtensions)
+ (NSValue *)valueWithPoint:(NSPoint)value;
+ (NSValue *)valueWithSize:(NSSize)value;
+ (NSValue *)valueWithRect:(NSRect)value;
+ (NSValue *)valueWithEdgeInsets:(NSEdgeInsets)value;
@property (readonly) NSPoint pointValue;
@property (readonly) NSSize sizeValue;
@property (readonly) NSRect rectValue;
@property (readonly) NSEdgeInsets edgeInsetsValue;
@end

@interface NSCoder (NSGeometryCoding)
- (void)encodePoint:(NSPoint)point;
- (void)encodePoint:(NSPoint)point forKey:(NSString *)key;
- (NSPoint)decodePoint;
- (NSPoint)decodePointForKey:(NSString *)key;
- (void)encodeSize:(NSSize)size;
- (void)encodeSize:(NSSize)size forKey:(NSString *)key;
- (NSSize)decodeSize;
- (NSSize)decodeSizeForKey:(NSString *)key;
- (void)encodeRect:(NSRect)rect;
- (void)encodeRect:(NSRect)rect forKey:(NSString *)key;
- (NSRect)decodeRect;
- (NSRect)decodeRectForKey:(NSString *)key;
@end

NS_ASSUME_NONNULL_END
