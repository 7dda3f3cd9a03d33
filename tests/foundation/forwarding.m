// NSProxy, forwardInvocation: and forwarding targets, for messages from either side.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

@interface Shape : NSObject
@end
@implementation Shape
- (NSRect)grown:(NSRect)rect by:(double)amount { return NSInsetRect(rect, -amount, -amount); }
- (int)apply:(int (^)(int))block to:(int)value { return block(value); }
- (void)note:(NSNotification *)notification { printf("noted %s\n", notification.name.UTF8String); }
- (NSComparisonResult)compare:(id)other { return NSOrderedDescending; }
@end

@interface Spy : NSProxy
@property id target;
@end
@implementation Spy
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [_target methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation {
    printf("spied %s\n", sel_getName(invocation.selector));
    [invocation invokeWithTarget:_target];
}
@end

// It has a target and no signatures.
@interface Relay : NSProxy
@property(weak) id target;
@end
@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector { return _target; }
- (BOOL)respondsToSelector:(SEL)selector { return [_target respondsToSelector:selector]; }
@end

@interface Picky : NSObject
@end
@implementation Picky
- (void)doesNotRecognizeSelector:(SEL)selector {
    printf("refusing %s\n", sel_getName(selector));
    [super doesNotRecognizeSelector:selector];
}
@end

int main(void) {
    @autoreleasepool {
        Shape *shape = [Shape new];
        Spy *spy = [Spy alloc];
        spy.target = shape;
        NSRect rect = [(Shape *)spy grown:NSMakeRect(1, 1, 2, 2) by:0.5]; //> spied grown:by:
        printf("%g %g\n", rect.origin.x, rect.size.width); //> 0.5 3
        int offset = 1;
        int result = [(Shape *)spy apply:^(int value) { return value + offset; } to:41]; //> spied apply:to:
        printf("%d\n", result); //> 42
        spy.target = @"text";
        NSUInteger length = [(NSString *)spy length]; //> spied length
        printf("%lu\n", length); //> 4

        Relay *relay = [Relay alloc];
        relay.target = shape;
        printf("%g\n", [(Shape *)relay grown:rect by:1].size.width); //> 5
        [[NSNotificationCenter defaultCenter] addObserver:relay selector:@selector(note:) name:@"Ping" object:nil];
        [[NSNotificationCenter defaultCenter] postNotificationName:@"Ping" object:nil]; //> noted Ping
        [[NSNotificationCenter defaultCenter] removeObserver:relay];
        printf("%lu\n", [@[ relay, relay ] sortedArrayUsingSelector:@selector(compare:)].count); //> 2

        @try {
            [(NSString *)[Picky new] length]; //> refusing length
        } @catch (NSException *exception) {
            printf("%s: %s\n", exception.name.UTF8String, exception.reason.UTF8String);
            //> NSInvalidArgumentException: -[Picky length]: unrecognized selector sent to instance {{0x[0-9a-f]+}}
        }
        @try {
            [(id)[Shape class] length];
        } @catch (NSException *exception) {
            puts(exception.reason.UTF8String); //> +[Shape length]: unrecognized selector sent to class {{0x[0-9a-f]+}}
        }
    }
}
