// Strings in both encodings, collections, numbers, subscripts and fast enumeration.
//# flags: -fobjc-arc
//[opcodes]# flags: -fno-constant-cfstrings
#import <Foundation/Foundation.h>

static void show(id object) {
    puts([[object description] UTF8String]);
}

int main(void) {
    @autoreleasepool {
        NSString *wide = @"grüße 🌍";
        printf("%lu %x\n", wide.length, [wide characterAtIndex:6]); //> 8 d83c
        show(wide); //> grüße 🌍
        printf("%lu %lu\n", @"".length, @"a\0b".length); //> 0 3
        NSString *built = [NSString stringWithFormat:@"%@ %s", @"grüße", "x"];
        printf("%d %d\n", [built isEqual:@"grüße x"], built.hash == @"grüße x".hash); //> 1 1
        show(NSStringFromClass([NSObject class])); //> NSObject

        printf("%lu %lu\n", @[].count, @{}.count); //> 0 0
        NSMutableArray *numbers = [@[ @1, @2.5, @YES, @('a'), @(1 << 20) ] mutableCopy];
        numbers[0] = @(-7);
        show([numbers componentsJoinedByString:@" "]); //> -7 2.5 1 97 1048576
        NSMutableDictionary *table = [@{@"a" : @1} mutableCopy];
        table[@"b"] = @("boxed");
        show(table[@"b"]); //> boxed

        double sum = 0;
        for (NSNumber *number in numbers) sum += number.doubleValue;
        printf("%.1f\n", sum); //> 1048669.5
        @try {
            for (id number in numbers) [numbers addObject:number];
        } @catch (NSException *exception) {
            show(exception.name); //> NSGenericException
        }

        __block int total = 0;
        [@[ @3, @1, @2 ] enumerateObjectsUsingBlock:^(NSNumber *number, NSUInteger index, BOOL *stop) {
            total = 10 * total + number.intValue;
        }];
        NSArray *sorted = [@[ @3, @1, @2 ] sortedArrayUsingComparator:^(id one, id other) {
            return total ? [other compare:one] : NSOrderedSame;
        }];
        printf("%d %s\n", total, [sorted componentsJoinedByString:@""].UTF8String); //> 312 321
        NSRange range = [@"hello" rangeOfString:@"ll"];
        NSRect rect = [[NSValue valueWithRect:NSMakeRect(1, 2, 3, 4)] rectValue];
        printf("%lu %g\n", range.location, rect.size.height); //> 2 4
        NSLog(@"%@ %d", wide, 42); //2> {{.*}} main[{{.*}}] gr{{.*}} 42
    }
}
