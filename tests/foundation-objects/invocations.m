// Signatures, and invocations of methods, functions and blocks.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "show.h"

typedef struct { long a[5]; } Wide;

@protocol Optional
@optional
- (oneway void)perhaps:(const char *)text;
+ (double)perhapsOfClass;
@end

@interface Subject : NSObject <Optional>
@end
@implementation Subject
- (int)add:(signed char)a to:(short)b { return a + b; }
- (Wide)wide:(Wide)wide { wide.a[4]++; return wide; }
- (id)echo:(id)object text:(char *)text block:(int (^)(void))block { return [NSString stringWithFormat:@"%@ %s %d", [object class], text, block()]; }
- (void)fail { @throw [NSException exceptionWithName:@"Through" reason:@"an invocation" userInfo:nil]; }
@end

static NSInvocation *invocationFor(id target, SEL selector) {
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[target methodSignatureForSelector:selector]];
    invocation.target = target;
    invocation.selector = selector;
    return invocation;
}

static int subtract(id self, SEL command, int a, int b) { return a - b; }

static void signatures(void) {
    NSMethodSignature *wide = [Subject instanceMethodSignatureForSelector:@selector(wide:)];
    SHOW(@"%lu %s %lu %s %lu", wide.numberOfArguments, wide.methodReturnType, wide.methodReturnLength, [wide getArgumentTypeAtIndex:1], wide.frameLength); //> 3 {?=[5q]} 40 : 264
    NSMethodSignature *optional = [[Subject new] methodSignatureForSelector:@selector(perhaps:)];
    SHOW(@"%d %d %s %lu", optional.isOneway, wide.isOneway, [optional getArgumentTypeAtIndex:2], optional.methodReturnLength); //> 1 0 r* 0
    SHOW(@"%s %@", [Subject methodSignatureForSelector:@selector(perhapsOfClass)].methodReturnType, [Subject methodSignatureForSelector:@selector(perhaps:)]); //> d (null)
    SHOW(@"%d %d", !!strstr(wide.debugDescription.UTF8String, "is special struct return? YES"), !!strstr(optional.debugDescription.UTF8String, "is special struct return? NO")); //> 1 1
    NSMethodSignature *bare = [NSMethodSignature signatureWithObjCTypes:"Vv@:r*"];
    SHOW(@"%d %d %d", [bare isEqual:optional], bare.hash == optional.hash, [bare isEqual:wide]); //> 1 1 0
    NSMethodSignature *named = [NSMethodSignature signatureWithObjCTypes:"v24@?0@\"NSString\"8@?<v@?i>16"];
    SHOW(@"%lu %s %s", named.numberOfArguments, [named getArgumentTypeAtIndex:1], [named getArgumentTypeAtIndex:2]); //> 3 @"NSString" @?<v@?i>
    RAISES([wide getArgumentTypeAtIndex:3]); //> NSInvalidArgumentException: -[NSMethodSignature getArgumentTypeAtIndex:]: index (3) out of bounds [0, 2]
    RAISES([NSMethodSignature signatureWithObjCTypes:""]); //> NSInvalidArgumentException: +[NSMethodSignature signatureWithObjCTypes:]: type signature is empty.
    RAISES([NSMethodSignature signatureWithObjCTypes:"v@:~"]); //> NSInvalidArgumentException: +[NSMethodSignature signatureWithObjCTypes:]: unsupported type encoding spec '~' in '~'

    // A method that is added later is found.
    show([Subject instanceMethodSignatureForSelector:@selector(subtract:from:)]); //> nil
    class_addMethod(Subject.class, @selector(subtract:from:), (IMP)subtract, "i@:ii");
    SHOW(@"%lu", [Subject instanceMethodSignatureForSelector:@selector(subtract:from:)].numberOfArguments); //> 4

    // Any text gives a signature or an exception.
    const char letters[] = "vciqfdDB@:#*^?{}()[]=\"b123!,jr<>-";
    int accepted = 0, refused = 0;
    srandom(7);
    for (int round = 0; round < 3000; round++) {
        char text[12] = {0};
        for (long i = random() % 11; i >= 0; i--) text[i] = letters[random() % (sizeof letters - 1)];
        @try {
            accepted += [NSInvocation invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:text]].debugDescription != nil;
        } @catch (NSException *exception) {
            refused += [exception.name isEqual:NSInvalidArgumentException];
        }
    }
    SHOW(@"%d %d", accepted + refused, accepted > 100); //> 3000 1
}

int main(void) {
    @autoreleasepool {
        signatures();
        Subject *subject = [Subject new];
        NSInvocation *add = invocationFor(subject, @selector(add:to:));
        signed char a = -3;
        short b = -400;
        int sum = 9;
        [add getReturnValue:&sum];
        SHOW(@"%d %d", sum, add.argumentsRetained); //> 0 0
        [add setArgument:&a atIndex:2];
        [add setArgument:&b atIndex:3];
        [add invoke];
        [add getArgument:&sum atIndex:-1];
        SHOW(@"%d", sum); //> -403
        show(add.debugDescription); //> <NSInvocation: 0x> return value: {i} -403 target: {@} 0x selector: {:} add:to: argument 2: {c} -3 argument 3: {s} -400{{ }}
        [add invokeUsingIMP:(IMP)subtract];
        [add getReturnValue:&sum];
        SHOW(@"%d", sum); //> 397
        add.target = nil;
        [add invoke];
        [add getReturnValue:&sum];
        SHOW(@"%d", sum); //> 0
        RAISES([add setArgument:&a atIndex:4]); //> NSInvalidArgumentException: -[NSInvocation setArgument:atIndex:]: index (4) out of bounds [-1, 3]
        RAISES(invocationFor(subject, @selector(absent))); //> NSInvalidArgumentException: {{.*}} method signature argument cannot be nil
        RAISES([invocationFor(subject, @selector(fail)) invoke]); //> Through: an invocation

        // Only when it is asked does it keep objects, and copy strings and blocks.
        __weak id watched;
        NSInvocation *echo;
        for (int retains = 0; retains < 2; retains++) {
            @autoreleasepool {
                echo = invocationFor(subject, @selector(echo:text:block:));
                id object = [NSObject new];
                char buffer[] = "kept", *text = buffer;
                int (^block)(void) = ^{ return retains + 4; };
                watched = object;
                [echo setArgument:&object atIndex:2];
                [echo setArgument:&text atIndex:3];
                if (retains) [echo retainArguments];
                [echo setArgument:&block atIndex:4];
                *(volatile char *)buffer = 'w';
            }
            SHOW(@"%d", watched != nil); //> 0
            //> 1
        }
        __unsafe_unretained id result;
        @autoreleasepool { [echo invoke]; }
        [echo getReturnValue:&result];
        show(result); //> NSObject kept 5
        echo = nil;
        SHOW(@"%d", watched != nil); //> 0

        double (^scale)(float, SEL) = ^(float factor, SEL selector) { return factor * (double)strlen(sel_getName(selector)); };
        for (const char **types = (const char *[]){"d@?f:", "d@f:", NULL}; *types; types++) {
            NSInvocation *call = [NSInvocation invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:*types]];
            double product;
            [call setArgument:&(float){1.5} atIndex:1];
            [call setArgument:&(SEL){@selector(add:to:)} atIndex:2];
            [call invokeWithTarget:scale];
            [call getReturnValue:&product];
            SHOW(@"%g", product); //> 10.5
            //> 10.5
        }
    }
}
