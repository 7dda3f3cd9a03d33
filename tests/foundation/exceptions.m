// Exceptions cross Foundation's frames in both directions, and one that nothing catches ends as on a Mac.
//# variants: chained native-O2 gnustep
//# flags: -fobjc-arc
//[macho native]# signal: SIGABRT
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
                @throw [Refusal exceptionWithName:@"No" reason:@"through Foundation" userInfo:nil];
            }];
        } @catch (Refusal *refusal) {
            puts(refusal.reason.UTF8String); //> through Foundation
        }

#ifndef GNUSTEP_BASE_VERSION
        NSSetUncaughtExceptionHandler(lastWords);
        (void)@[ @1 ][5]; //[macho native]> handler: NSRangeException
        //[macho native]2> {{.*}} *** Terminating app due to uncaught exception 'NSRangeException', reason: '{{.*}}'
        //[macho native]2> *** First throw call stack:
        //[macho native]2> ...
        //[macho native]2> {{.*}}terminat{{.*}}NSException{{.*}}
#endif
    }
}
