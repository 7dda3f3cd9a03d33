// NSValue, ranges, geometry, transforms, UUIDs and byte order.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

typedef struct __attribute__((objc_boxable)) { short a[3]; } Triple;

@interface Origin : NSValue
@end

@implementation Origin
- (const char *)objCType { return @encode(NSPoint); }
- (void)getValue:(void *)value { *(NSPoint *)value = NSZeroPoint; }
@end

#define R(...) NSStringFromRect(__VA_ARGS__)

static void values(void) {
    Triple triple = {{1, 2, 3}}, copy;
    [@(triple) getValue:&copy];
    SHOW(@(copy), @(@(triple).objCType), @(NSMakeRange(1, 2)), [Origin new]);
    //> {length = 6, bytes = 0x010002000300} {?=[3s]} NSRange: {1, 2} NSPoint: {0, 0}
    SHOW([NSValue valueWithSize:NSMakeSize(0.5, 0.1)], @(NSMakeRect(1, 2, 3, 4)), [NSValue valueWithEdgeInsets:NSEdgeInsetsMake(1, 2, 3, 4)]);
    //> NSSize: {0.5, 0.10000000000000001} NSRect: {{[{][{]}}1, 2}, {3, 4}} NSEdgeInsets: {1, 2, 3, 4}
    NSValue *point = [NSValue valueWithPoint:NSZeroPoint], *one = [NSValue value:&(int){1} withObjCType:"i"];
    CHECK([point isEqual:[Origin new]] && point.hash == [Origin new].hash && ![point isEqual:@(NSZeroSize)]);
    CHECK([one isEqual:@1] && ![@1 isEqual:one] && [one isEqualToValue:[[NSValue alloc] initWithBytes:&(int){1} objCType:"i"]]);
    CHECK([NSValue valueWithPointer:&copy].pointerValue == &copy && [NSValue valueWithNonretainedObject:point].nonretainedObjectValue == point);
    CHECK(@(NSMakeRect(1, 2, 3, 4)).rectValue.size.height == 4 && @(NSMakeRange(1, 2)).rangeValue.length == 2);
    RAISES(point.rectValue);
    //> NSInvalidArgumentException Cannot get value with size 32. The type encoded as {CGPoint=dd} is expected to be 16 bytes
    RAISES([NSValue valueWithBytes:&copy objCType:"{broken"]); //> NSInvalidArgumentException {{.*}}
}

static void ranges(void) {
    NSRange a = {2, 4};
    SHOW(@(NSUnionRange(a, NSMakeRange(9, 1))), @(NSIntersectionRange(a, NSMakeRange(4, 9))), @(NSIntersectionRange(a, NSMakeRange(6, 1))),
         @(NSRangeFromString(@"[12, 34]"))); //> NSRange: {2, 8} NSRange: {4, 2} NSRange: {0, 0} NSRange: {12, 34}
    CHECK(NSLocationInRange(5, a) && !NSLocationInRange(6, a) && NSMaxRange(a) == 6);
}

static void same(NSRect rect, CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    if (!NSEqualRects(rect, NSMakeRect(x, y, width, height)))
        SHOW(R(rect), @"is not", R(NSMakeRect(x, y, width, height)));
}

static void geometry(void) {
    NSRect a = NSMakeRect(0, 0, 10, 10), b = NSMakeRect(5, 8, 10, 10), odd = NSMakeRect(-0.6, 5.5, 3.7, 2.2), slice, rest;
    same(NSUnionRect(a, b), 0, 0, 15, 18);
    same(NSUnionRect(NSZeroRect, b), 5, 8, 10, 10);
    same(NSIntersectionRect(a, b), 5, 8, 5, 2);
    same(NSIntersectionRect(a, NSOffsetRect(a, 10, 0)), 0, 0, 0, 0);
    same(NSInsetRect(a, 1, 2), 1, 2, 8, 6);
    same(NSIntegralRect(odd), -1, 5, 5, 3);
    same(NSIntegralRectWithOptions(odd, NSAlignAllEdgesInward), 0, 6, 3, 1);
    same(NSIntegralRectWithOptions(odd, NSAlignMaxXOutward | NSAlignWidthNearest | NSAlignMinYNearest | NSAlignHeightOutward | NSAlignRectFlipped), 0, 5, 4, 3);
    NSDivideRect(b, &slice, &rest, 3, NSMaxYEdge);
    same(slice, 5, 15, 10, 3);
    same(rest, 5, 8, 10, 7);
    NSDivideRect(b, &slice, &rest, 30, NSRectEdgeMinX);
    same(rest, 15, 8, 0, 10);
    same(NSRectFromString(R(odd)), -0.6, 5.5, 3.7, 2.2);
    same(NSRectFromString(@"x=1e2 y-2"), 100, -2, 0, 0);
    CHECK(NSEqualPoints(NSPointFromString(@"{1,2}"), NSMakePoint(1, 2)) && NSEqualSizes(NSSizeFromString(@""), NSZeroSize));
    CHECK(NSContainsRect(a, a) && !NSContainsRect(a, b) && NSIntersectsRect(a, b) && NSIsEmptyRect(NSMakeRect(1, 1, 0, 1)));
    CHECK(NSPointInRect(NSZeroPoint, a) && !NSMouseInRect(NSZeroPoint, a, NO) && NSMidY(b) == 13);
    CHECK(CGRectEqualToRect(CGRectMake(10, 0, -10, 10), a) && CGRectGetMaxY(b) == 18 && CGPointEqualToPoint(a.origin, CGPointZero));
    CHECK(NSEdgeInsetsEqual(NSEdgeInsetsZero, NSEdgeInsetsMake(0, 0, 0, 0)));
}

static void transforms(void) {
    NSAffineTransform *transform = NSAffineTransform.transform, *scale = NSAffineTransform.transform;
    [transform translateXBy:10 yBy:20];
    [transform rotateByDegrees:90];
    [scale scaleXBy:2 yBy:4];
    [transform prependTransform:scale];
    SHOW(@([transform transformPoint:NSMakePoint(1, 1)]), @([transform transformSize:NSMakeSize(1, 1)])); //> NSPoint: {6, 22} NSSize: {-4, 2}
    NSAffineTransform *inverse = transform.copy;
    [inverse invert];
    [inverse appendTransform:transform];
    CHECK([inverse isEqual:NSAffineTransform.transform] && ![inverse isEqual:transform]);
    [scale scaleBy:0];
    RAISES([scale invert]); //> NSGenericException NSAffineTransform: Transform has no inverse
}

static void uuids(void) {
    NSUUID *uuid = [[NSUUID alloc] initWithUUIDString:@"e621e1f8-c36c-495a-93fc-0c247a3e6e5f"];
    SHOW(uuid, [[NSUUID alloc] initWithUUIDString:@"e621e1f8c36c495a93fc0c247a3e6e5f"]); //> E621E1F8-C36C-495A-93FC-0C247A3E6E5F nil
    SHOW(NSUUID.UUID.UUIDString); //> {{[0-9A-F]{8}-[0-9A-F]{4}-4[0-9A-F]{3}-[89AB][0-9A-F]{3}-[0-9A-F]{12}}}
    uuid_t bytes;
    [uuid getUUIDBytes:bytes];
    NSUUID *again = [[NSUUID alloc] initWithUUIDBytes:bytes];
    CHECK([again isEqual:uuid] && again.hash == uuid.hash && ![NSUUID.UUID isEqual:[NSUUID new]]);
    CHECK([uuid compare:[[NSUUID alloc] initWithUUIDBytes:NULL]] > 0);

    CFUUIDRef constant = CFUUIDGetConstantUUIDWithBytes(NULL, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 255);
    CFStringRef text = CFUUIDCreateString(NULL, constant);
    SHOW((__bridge id)text); //> 00010203-0405-0607-0809-0A0B0C0D0EFF
    CHECK(CFUUIDCreateFromString(NULL, text) == constant && CFUUIDGetUUIDBytes(constant).byte15 == 255);
    CFUUIDRef random = CFUUIDCreate(NULL), equal = CFUUIDCreateFromUUIDBytes(NULL, CFUUIDGetUUIDBytes(random));
    CHECK(CFEqual(random, equal) && !CFEqual(random, constant) && CFGetTypeID(random) == CFUUIDGetTypeID());
}

int main(void) {
    @autoreleasepool {
        values();
        ranges();
        geometry();
        transforms();
        uuids();
        printf("%x %x %x %x\n", NSSwapShort(0x1234), NSSwapHostIntToLittle(1), CFSwapInt32HostToBig(1), NSSwapHostFloatToBig(1).v); //> 3412 1 1000000 803f
        CHECK(NSSwapBigDoubleToHost(NSSwapHostDoubleToBig(0.1)) == 0.1 && CFConvertFloat64HostToSwapped(1).v == 0xf03f);
    }
}
