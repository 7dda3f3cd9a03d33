// Exceptions, assertions, and the end of a program that catches neither.
//# variants: chained native-O2
//# flags: -fobjc-arc
//# signal: SIGABRT
#import "show.h"

@interface Refusal : NSException
@end
@implementation Refusal
@end

@interface Lenient : NSAssertionHandler
@end
@implementation Lenient
- (void)handleFailureInFunction:(NSString *)function file:(NSString *)file lineNumber:(NSInteger)line description:(NSString *)format, ... {
    SHOW(@"let go: %@ %@", function, format);
}
@end

@interface Strict : NSObject
@end
@implementation Strict
- (void)take:(int)number {
    NSParameterAssert(number % 2 == 0);
    NSAssert(number < 5, @"%d is over %g, says %@ %s", number, 4.5, @"the", "rule");
}
+ (void)refuse { NSAssert1(NO, @"%d", 1); }
@end

void checkPositive(int number) { NSCAssert(number > 0, @"%d and %@", number, @"more"); }

static void lastWords(NSException *exception) { SHOW(@"handler: %@", exception.name); }

int main(void) {
    @autoreleasepool {
        NSException *made = [Refusal exceptionWithName:@"No" reason:@"why" userInfo:@{@"a" : @1}];
        SHOW(@"%@ %@ %@ %@ %d", made.class, made, made.userInfo[@"a"], made.callStackSymbols, [made copy] == made); //> Refusal why 1 (null) 1
        SHOW(@"%d %d", [made isEqual:[NSException exceptionWithName:@"No" reason:@"why" userInfo:@{@"a" : @1}]], [made isEqual:[NSException exceptionWithName:@"No" reason:@"why" userInfo:nil]]); //> 1 0
        @try {
            [made raise];
        } @catch (Refusal *caught) {
            NSArray *addresses = caught.callStackReturnAddresses;
            show(caught.callStackSymbols[0]); //> 0   {{.{35} 0x \S+ \+ \d+}}
            @try { @throw; } @catch (id again) { SHOW(@"%d %d", addresses.count > 1, [addresses isEqual:caught.callStackReturnAddresses]); } //> 1 1
        }
        RAISES([NSException raise:NSGenericException format:@"%d %@ %.1f", 1, @"two", 3.0]); //> NSGenericException: 1 two 3.0
        NS_DURING
            [Refusal raise:@"Old" format:@"style"];
        NS_HANDLER
            show(localException.class); //> Refusal
        NS_ENDHANDLER

        [[Strict new] take:2];
        RAISES([[Strict new] take:3]); //> NSInternalInconsistencyException: Invalid parameter not satisfying: number % 2 == 0
        //2> {{.*}} *** Assertion failure in -[Strict take:], exceptions.m:24
        RAISES([[Strict new] take:6]); //> NSInternalInconsistencyException: 6 is over 4.5, says the rule
        //2> {{.*}} *** Assertion failure in -[Strict take:], exceptions.m:25
        RAISES([Strict refuse]); //> NSInternalInconsistencyException: 1
        //2> {{.*}} *** Assertion failure in +[Strict refuse], exceptions.m:27
        RAISES(checkPositive(-1)); //> NSInternalInconsistencyException: -1 and more
        //2> {{.*}} *** Assertion failure in void checkPositive(int), exceptions.m:30
        NSThread.currentThread.threadDictionary[NSAssertionHandlerKey] = [Lenient new];
        checkPositive(0); //> let go: void checkPositive(int) %d and %@

        NSSetUncaughtExceptionHandler(lastWords);
        SHOW(@"%d", NSGetUncaughtExceptionHandler() == lastWords); //> 1
        [NSException raise:@"Last" format:@"100%%"]; //> handler: Last
        //2> {{.*}} *** Terminating app due to uncaught exception 'Last', reason: '100%'
        //2> *** First throw call stack:
        //2> (
        //2> ...
        //2> )
        //2> {{.*}}terminat{{.*}}NSException{{.*}}
    }
}
