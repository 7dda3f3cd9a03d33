// Selectors and implementations are the true ones, whichever side made or passed them.
//# variants: gnustep
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Probe : NSObject
@end
@implementation Probe
// Base sends these with selectors from its own tables.
- (NSString *)description {
    return _cmd == @selector(description) ? @"true _cmd" : @"alias";
}
- (BOOL)respondsToSelector:(SEL)selector {
    if (selector == @selector(descriptionWithLocale:)) puts("asked with the true selector");
    return [super respondsToSelector:selector];
}
- (NSRect)rect:(double)x a:(long)a b:(NSRange)b c:(NSRect)c first:(SEL)first second:(SEL)second {
    printf("%d %d %d\n", _cmd == @selector(rect:a:b:c:first:second:), first == @selector(compare:), second == first);
    return NSMakeRect(x, a, b.length, c.size.height);
}
@end

int main(void) {
    @autoreleasepool {
        Probe *probe = [Probe new];
        puts([[@[ probe ] componentsJoinedByString:@""] UTF8String]); //> true _cmd
        (void)[[NSString alloc] initWithFormat:@"%@" locale:@{}, probe]; //> asked with the true selector
        printf("%d\n", NSSelectorFromString(@"compare:") == @selector(compare:)); //> 1
        NSSortDescriptor *descriptor = [NSSortDescriptor sortDescriptorWithKey:@"length" ascending:YES];
        printf("%d\n", descriptor.selector == @selector(compare:)); //> 1

        IMP own = method_getImplementation(class_getInstanceMethod([Probe class], @selector(description)));
        printf("%d %d\n", [probe methodForSelector:@selector(description)] == own,
               [Probe instanceMethodForSelector:@selector(description)] == own); //> 1 1

        // A typed selector is what GCC's code would pass. These two go on the stack.
        SEL alias = GSSelectorFromNameAndTypes("compare:", "q24@0:8@16"), selector = @selector(rect:a:b:c:first:second:);
        NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[probe methodSignatureForSelector:selector]];
        invocation.selector = selector;
        [invocation setArgument:&(double){1} atIndex:2];
        [invocation setArgument:&(long){2} atIndex:3];
        [invocation setArgument:&(NSRange){0, 3} atIndex:4];
        [invocation setArgument:&(NSRect){{0, 0}, {0, 4}} atIndex:5];
        [invocation setArgument:&alias atIndex:6];
        [invocation setArgument:&alias atIndex:7];
        [invocation invokeWithTarget:probe]; //> 1 1 1
        NSRect rect;
        SEL readBack;
        [invocation getReturnValue:&rect];
        [invocation getArgument:&readBack atIndex:7];
        printf("%g %g %g %g\n", rect.origin.x, rect.origin.y, rect.size.width, rect.size.height); //> 1 2 3 4
        printf("%d %d\n", invocation.selector == selector, readBack == @selector(compare:)); //> 1 1
    }
}
