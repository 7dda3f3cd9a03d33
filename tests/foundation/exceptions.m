// Exceptions cross Base's frames in both directions, and one that nothing catches ends as on a Mac.
//# variants: chained native-O2
//# flags: -fobjc-arc
//# signal: SIGABRT
#import <Foundation/Foundation.h>

@interface Refusal : NSException
@end
@implementation Refusal
@end

static void lastWords(NSException *exception) {
    printf("handler: %s\n", exception.name.UTF8String);
    fflush(stdout);
}

int main(void) {
    @autoreleasepool {
        @try {
            (void)@[ @1 ][5];
        } @catch (Refusal *refusal) {
            puts("wrong clause");
        } @catch (NSException *exception) {
            printf("%s %d\n", exception.name.UTF8String, exception.callStackReturnAddresses.count > 1); //> NSRangeException 1
            printf("%d\n", [[exception.callStackSymbols componentsJoinedByString:@" "] containsString:@"main"]); //> 1
        } @finally {
            puts("finally"); //> finally
        }
        @try {
            [@[ @1 ] enumerateObjectsUsingBlock:^(id object, NSUInteger index, BOOL *stop) {
                @throw [Refusal exceptionWithName:@"No" reason:@"through Base" userInfo:nil];
            }];
        } @catch (Refusal *refusal) {
            puts(refusal.reason.UTF8String); //> through Base
        }

        // Base catches this one itself.
        [[NSNotificationCenter defaultCenter] addObserverForName:@"Ping" object:nil queue:nil usingBlock:^(NSNotification *note) {
            [NSException raise:@"Ours" format:@"caught by %@", @"Base"];
        }];
        [[NSNotificationCenter defaultCenter] postNotificationName:@"Ping" object:nil];
        //2> {{.*}}Problem posting{{.*}}caught by Base{{.*}}

        NSSetUncaughtExceptionHandler(lastWords);
        (void)@[ @1 ][5]; //> handler: NSRangeException
        //2> {{.*}} *** Terminating app due to uncaught exception 'NSRangeException', reason: '{{.*}}'
        //2> {{.*}}terminat{{.*}}NSException{{.*}}
    }
}
