// Every kind of value comes back from a secure archive, which has Apple's keys.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

static NSData *archived(id object) { return [NSKeyedArchiver archivedDataWithRootObject:object requiringSecureCoding:YES error:NULL]; }

static void check(Class kind, id object) {
    NSError *error;
    NSData *archive = archived(object);
    id again = [NSKeyedUnarchiver unarchivedObjectOfClass:kind fromData:archive error:&error];
    if (![again isEqual:object] || ![again isKindOfClass:kind])
        SHOW(object, @"became", again, error);
    id root = [NSPropertyListSerialization propertyListWithData:archive options:0 format:NULL error:NULL][@"$objects"][1];
    if ([root isKindOfClass:NSDictionary.class])
        SHOW([[[root allKeys] sortedArrayUsingSelector:@selector(compare:)] componentsJoinedByString:@" "]);
}

int main(void) {
    @autoreleasepool {
        check(NSNumber.class, @(ULLONG_MAX));
        check(NSData.class, bytes_of("abc"));
        check(NSMutableData.class, bytes_of("abc").mutableCopy); //> $class NS.data
        check(NSMutableData.class, NSMutableData.data); //> $class NS.data
        check(NSNull.class, NSNull.null); //> $class
        check(NSDate.class, NSDate.now); //> $class NS.time
        check(NSDateInterval.class, [[NSDateInterval alloc] initWithStartDate:NSDate.now duration:0.1]); //> $class NS.duration NS.endDate NS.startDate
        check(NSUUID.class, NSUUID.UUID); //> $class NS.uuidbytes
        check(NSURL.class, [NSURL URLWithString:@"b" relativeToURL:[NSURL URLWithString:@"x://a"]]); //> $class NS.base NS.relative
        check(NSURLQueryItem.class, [NSURLQueryItem queryItemWithName:@"a" value:nil]); //> $class NS.name NS.value
        check(NSDecimalNumber.class, [NSDecimalNumber decimalNumberWithString:@"-1234567890123456789012345.678"]);
        //> $class NS.compact NS.exponent NS.length NS.mantissa NS.mantissa.bo NS.negative
        check(NSValue.class, @(NSMakeRange(NSNotFound, 2))); //> $class NS.rangeval.length NS.rangeval.location NS.special
        check(NSValue.class, @(NSMakePoint(0.1, -INFINITY))); //> $class NS.pointval NS.special
        check(NSValue.class, @(NSMakeSize(1e100, 2))); //> $class NS.sizeval NS.special
        check(NSValue.class, @(NSMakeRect(1, 2, 3, 4))); //> $class NS.rectval NS.special
        check(NSValue.class, @(NSEdgeInsetsMake(1, 2, 3, 4)));
        //> $class NS.edgeval.bottom NS.edgeval.left NS.edgeval.right NS.edgeval.top NS.special
        check(NSValue.class, [NSValue valueWithBytes:(int[]){1, 2, 3} objCType:"[3i]"]); //> $0 $1 $class
        NSAffineTransform *transform = NSAffineTransform.transform;
        [transform translateXBy:1.5 yBy:2];
        check(NSAffineTransform.class, transform); //> $class NSTransformStruct

        id handler = [NSDecimalNumberHandler decimalNumberHandlerWithRoundingMode:NSRoundUp scale:3 raiseOnExactness:NO raiseOnOverflow:NO
                                                                 raiseOnUnderflow:NO raiseOnDivideByZero:NO];
        NSDecimalNumberHandler *again = [NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:handler]];
        CHECK(again.roundingMode == NSRoundUp && again.scale == 3);

        NSArray *unkeyed = @[
            @1.5, @(ULLONG_MAX), @(NSMakeRange(1, 2)), NSDate.now, NSNull.null, bytes_of("abc"), [NSMutableData dataWithLength:2], transform,
            [NSURL URLWithString:@"b" relativeToURL:[NSURL URLWithString:@"x://a"]], [NSDecimalNumber decimalNumberWithString:@"0.05"],
        ];
        CHECK([[NSUnarchiver unarchiveObjectWithData:[NSArchiver archivedDataWithRootObject:unkeyed]] isEqual:unkeyed]);
    }
}
