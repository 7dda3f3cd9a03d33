// Subclasses of the class clusters with only Apple's primitives, and methods that Base leaves unfinished.
//# variants: chained
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

#define SUBCLASS(name, base) @interface name : base @end @implementation name

SUBCLASS(OneByte, NSData)
- (NSUInteger)length { return 1; }
- (const void *)bytes { return "a"; }
@end

SUBCLASS(OnePair, NSDictionary)
- (NSUInteger)count { return 1; }
- (id)objectForKey:(id)key { return @"value"; }
- (NSEnumerator *)keyEnumerator { return @[ @"key" ].objectEnumerator; }
@end

SUBCLASS(OneMember, NSSet)
- (NSUInteger)count { return 1; }
- (id)member:(id)object { return [object isEqual:@"member"] ? object : nil; }
- (NSEnumerator *)objectEnumerator { return @[ @"member" ].objectEnumerator; }
@end

SUBCLASS(Epoch, NSDate)
- (NSTimeInterval)timeIntervalSinceReferenceDate { return 0; }
@end

SUBCLASS(Four, NSNumber)
- (const char *)objCType { return "s"; }
- (void)getValue:(void *)value { *(short *)value = 4; }
@end

static void show(id object) {
    puts([object description].UTF8String ?: "(nil)");
}

int main(void) {
    @autoreleasepool {
        show([[OneByte new] base64EncodedStringWithOptions:0]); //> YQ==
        for (id key in [OnePair new]) show(key); //> key
        show([[OnePair new] allValues][0]); //> value
        for (id member in [OneMember new]) show(member); //> member
        Four *four = [Four new];
        printf("%.1f %d %d %s\n", four.doubleValue, [four isEqual:@4], [@4 isEqual:four], four.stringValue.UTF8String); //> 4.0 1 1 4
        // Base's own numbers must not fall back on the same methods.
        for (NSNumber *own in @[ @YES, @400, @(1ll << 40), @ULLONG_MAX, @1.5f, @2.5, NSDecimalNumber.one ]) {
            printf("%d%d%d%d ", own.boolValue, own.integerValue != 0, own.unsignedIntegerValue != 0, [own compare:@0] > 0 && own.description);
        }
        puts(""); //> {{(1111 ){7} ?}}

        NSISO8601DateFormatter *standard = [NSISO8601DateFormatter new];
        show([standard stringFromDate:[Epoch new]]); //> 2001-01-01T00:00:00Z
        NSDate *leap = [standard dateFromString:@"2024-02-10T01:00:00+01:00"];
        show([standard stringFromDate:leap]); //> 2024-02-10T00:00:00Z
        NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
        printf("%lu %lu %lu\n", [calendar rangeOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitMonth forDate:leap].length,
               [calendar rangeOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitYear forDate:leap].length,
               [calendar rangeOfUnit:NSCalendarUnitMonth inUnit:NSCalendarUnitYear forDate:leap].length); //> 29 366 12

        show([@"a1b22c3" stringByReplacingOccurrencesOfString:@"(\\d)+" withString:@"<$1>"
                                                      options:NSRegularExpressionSearch range:NSMakeRange(0, 6)]); //> a<1>b<2>c3
        NSError *error;
        show([NSString stringWithContentsOfFile:@"absent" encoding:NSUTF8StringEncoding error:&error] ?: @(error.code)); //> 260
    }
}
