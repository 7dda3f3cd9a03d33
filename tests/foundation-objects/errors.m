// NSError's texts, providers and equality, and CFError over it.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

@interface Own : NSError
@end
@implementation Own
- (NSString *)domain { return @"Own"; }
- (NSInteger)code { return 8; }
- (NSDictionary *)userInfo { return @{NSLocalizedDescriptionKey : @"Mine."}; }
@end

static NSError *error(NSString *domain, NSInteger code, NSDictionary *info) { return [NSError errorWithDomain:domain code:code userInfo:info]; }

int main(void) {
    @autoreleasepool {
        NSError *plain = error(@"D", -3, nil), *posix = error(NSPOSIXErrorDomain, ENOENT, nil);
        show(plain); //> Error Domain=D Code=-3 "(null)"
        show(plain.localizedDescription); //> The operation couldn’t be completed. (D error -3.)
        SHOW(@"%lu %@ %@ %lu", plain.userInfo.count, plain.localizedFailureReason, plain.helpAnchor, plain.underlyingErrors.count); //> 0 (null) (null) 0
        show(posix); //> Error Domain=NSPOSIXErrorDomain Code=2 "No such file or directory"
        show(posix.localizedDescription); //> The operation couldn’t be completed. No such file or directory
        show(error(NSPOSIXErrorDomain, EAGAIN, nil).localizedFailureReason); //> Resource temporarily unavailable
        show(error(NSOSStatusErrorDomain, -50, nil).localizedDescription); //> The operation couldn’t be completed. (OSStatus error -50.)
        show(error(NSCocoaErrorDomain, 99999, nil).localizedDescription); //> The operation couldn’t be completed. (Cocoa error 99999.)
        show(error(NSCocoaErrorDomain, 261, @{NSFilePathErrorKey : @"/a", NSStringEncodingErrorKey : @4}).localizedDescription);
        //> The file “a” couldn’t be opened using text encoding Unicode (UTF-8).
        show(error(NSURLErrorDomain, NSURLErrorTimedOut, nil).localizedDescription); //> The operation couldn’t be completed. (NSURLErrorDomain error -1001.)
        show(error(NSCocoaErrorDomain, NSFileReadNoSuchFileError, @{NSFilePathErrorKey : @"/a/b.txt"}));
        //> Error Domain=NSCocoaErrorDomain Code=260 "The file “b.txt” couldn’t be opened because there is no such file." UserInfo={NSFilePath=/a/b.txt}
        show(error(NSCocoaErrorDomain, NSFileWriteNoPermissionError, @{NSURLErrorKey : [NSURL fileURLWithPath:@"/a/b"]}).localizedDescription);
        //> You don’t have permission to save the file “b” in the folder “a”.
        show(error(NSCocoaErrorDomain, NSFileNoSuchFileError, @{NSFilePathErrorKey : @"/a/b", @"NSUserStringVariant" : @[ @"Remove" ]}).localizedDescription); //> “b” couldn’t be removed.
        NSError *corrupt = error(NSCocoaErrorDomain, NSPropertyListReadCorruptError, @{NSDebugDescriptionErrorKey : @"No value."});
        show(corrupt); //> Error Domain=NSCocoaErrorDomain Code=3840 "No value." UserInfo={NSDebugDescription=No value.}
        show(corrupt.localizedDescription); //> The data couldn’t be read because it isn’t in the correct format.
        show(error(@"D", 1, @{NSUnderlyingErrorKey : plain})); //> Error Domain=D Code=1 "(null)" UserInfo={NSUnderlyingError=0x {Error Domain=D Code=-3 "(null)"}}
        show(error(@"D", 1, @{NSLocalizedFailureReasonErrorKey : @"Why."}).localizedDescription); //> The operation couldn’t be completed. Why.
        NSError *full = error(@"D", 1, @{
            NSLocalizedFailureErrorKey : @"What.", NSLocalizedFailureReasonErrorKey : @"Why.", NSLocalizedRecoverySuggestionErrorKey : @"Try.",
            NSLocalizedRecoveryOptionsErrorKey : @[ @"OK" ], NSRecoveryAttempterErrorKey : @7, NSHelpAnchorErrorKey : @"here",
            NSUnderlyingErrorKey : plain, NSMultipleUnderlyingErrorsKey : @[ posix ]
        });
        SHOW(@"%@ %@ %@ %@ %@ %@", full.localizedDescription, full.localizedRecoverySuggestion, full.localizedRecoveryOptions, full.recoveryAttempter, full.helpAnchor, [full.underlyingErrors valueForKey:@"code"]);
        //> What. Why. Try. ( OK ) 7 here ( "-3", 2 )

        SHOW(@"%d %d %d %d", [plain isEqual:error(@"D", -3, @{})], plain.hash == error(@"D", -3, @{}).hash, [plain isEqual:error(@"D", -3, @{@1 : @2})], [plain isEqual:@"D"]); //> 1 1 0 0
        show([Own new]); //> Error Domain=Own Code=8 "Mine." UserInfo={NSLocalizedDescription=Mine.}
        NSString *none = nil;
        RAISES(error(none, 1, nil)); //> NSInvalidArgumentException: Invalid domain=nil in -[NSError initWithDomain:code:userInfo:]

        [NSError setUserInfoValueProviderForDomain:@"D" provider:^id(NSError *error, NSString *key) {
            return [key isEqual:NSLocalizedDescriptionKey] ? [NSString stringWithFormat:@"Number %ld.", error.code] : nil;
        }];
        SHOW(@"%@ %@ %lu", plain.localizedDescription, full.localizedDescription, plain.userInfo.count); //> Number -3. What. Why. 0
        [NSError setUserInfoValueProviderForDomain:@"D" provider:nil];
        show([NSError userInfoValueProviderForDomain:@"D"]); //> nil

        NSError *nested = error(@"E", 4, @{NSUnderlyingErrorKey : posix, NSURLErrorKey : [NSURL fileURLWithPath:@"/a"]});
        NSException *exception = [NSException exceptionWithName:@"N" reason:@"R" userInfo:@{@"e" : nested}];
        for (id original in @[ plain, nested, exception ]) {
            NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:original requiringSecureCoding:YES error:NULL];
            SHOW(@"%d", [[NSKeyedUnarchiver unarchivedObjectOfClass:[original class] fromData:archive error:NULL] isEqual:original]);
        }
        //> 1
        //> 1
        //> 1

        const void *keys[] = {kCFErrorDescriptionKey}, *values[] = {CFSTR("terse")};
        CFErrorRef made = CFErrorCreateWithUserInfoKeysAndValues(NULL, CFSTR("C"), 5, keys, values, 1);
        SHOW(@"%@ %ld %d %@", CFErrorGetDomain(made), CFErrorGetCode(made), CFGetTypeID(made) == CFErrorGetTypeID(), CFBridgingRelease(CFErrorCopyUserInfo(made))); //> C 5 1 { NSDescription = terse; }
        show(CFBridgingRelease(CFErrorCopyDescription(made))); //> The operation couldn’t be completed. (C error 5 - terse)
        CFRelease(made);
        SHOW(@"%@ %@", CFBridgingRelease(CFErrorCopyFailureReason((__bridge CFErrorRef)full)), CFBridgingRelease(CFErrorCopyRecoverySuggestion((__bridge CFErrorRef)full))); //> Why. Try.
        SHOW(@"%d", [CFBridgingRelease(CFErrorCreate(NULL, kCFErrorDomainPOSIX, ENOENT, NULL)) isEqual:posix]); //> 1
    }
}
