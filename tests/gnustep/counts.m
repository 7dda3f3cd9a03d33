// One NSObject, one retain count and one stack of pools, seen from code without ARC.
//# variants: gnustep
//# flags: -fobjc-weak
#import <Foundation/Foundation.h>
#import <objc/objc-internal.h>
#import <objc/runtime.h>

@interface Noisy : NSObject
@property int number;
@end
@implementation Noisy
+ (instancetype)numbered:(int)number {
    Noisy *noisy = [[self new] autorelease];
    noisy.number = number;
    return noisy;
}
- (void)dealloc {
    printf("end of %d\n", _number);
    [super dealloc];
}
@end

int main(void) {
    printf("%d\n", class_getSuperclass([NSString class]) == [NSObject class]); //> 1
    id string = [[NSMutableString alloc] initWithString:@"x"];
    NSMutableArray *array = [NSMutableArray new];
    objc_retain(string);
    [array addObject:string];
    NSIncrementExtraRefCount(string);
    printf("%lu %lu\n", [string retainCount], NSExtraRefCount(string)); //> 4 3
    [array release];
    objc_release(string);
    printf("%d\n", NSDecrementExtraRefCountWasZero(string)); //> 0
    __weak id weak = string;
    [string release];
    printf("%d\n", weak == nil); //> 1

    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    [Noisy numbered:1];
    @autoreleasepool {
        [Noisy numbered:2];
        // Left open: the block's end closes it too.
        NSAutoreleasePool *inner = [NSAutoreleasePool new];
        [NSArray arrayWithObject:[Noisy numbered:3]];
        printf("%d\n", [NSAutoreleasePool currentPool] == inner); //> 1
    }
    //> end of 3
    //> end of 2
    printf("%d %u\n", [NSAutoreleasePool currentPool] == outer, [outer autoreleaseCount]); //> 1 1
    [outer emptyPool]; //> end of 1
    [Noisy numbered:4];
    [outer drain]; //> end of 4

    NSZone *zone = NSCreateZone(4096, 4096, YES);
    Noisy *zoned = [[Noisy allocWithZone:zone] init];
    printf("%d %lu\n", [zoned zone] == zone, [[zoned retain] retainCount]); //> 1 2
    [zoned release];
    [zoned release]; //> end of 0
    printf("%lu\n", (unsigned long)NSZoneStats(zone).chunks_used); //> 0

    GSDebugAllocationActive(YES);
    Noisy *counted = [Noisy new];
    printf("%d\n", GSDebugAllocationCount([Noisy class])); //> 1
    [counted release]; //> end of 0
    printf("%d\n", GSDebugAllocationCount([Noisy class])); //> 0
}
