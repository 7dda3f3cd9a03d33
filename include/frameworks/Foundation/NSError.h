#import <Foundation/NSObject.h>

@class NSArray<ObjectType>, NSDictionary<KeyType, ObjectType>, NSString;

typedef NSString *NSErrorDomain;
typedef NSString *NSErrorUserInfoKey;

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_EXPORT NSErrorDomain const NSCocoaErrorDomain;
FOUNDATION_EXPORT NSErrorDomain const NSPOSIXErrorDomain;
FOUNDATION_EXPORT NSErrorDomain const NSOSStatusErrorDomain;
FOUNDATION_EXPORT NSErrorDomain const NSMachErrorDomain;

FOUNDATION_EXPORT NSErrorUserInfoKey const NSUnderlyingErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSMultipleUnderlyingErrorsKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSLocalizedDescriptionKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSLocalizedFailureErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSLocalizedFailureReasonErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSLocalizedRecoverySuggestionErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSLocalizedRecoveryOptionsErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSRecoveryAttempterErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSHelpAnchorErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSDebugDescriptionErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSStringEncodingErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSURLErrorKey;
FOUNDATION_EXPORT NSErrorUserInfoKey const NSFilePathErrorKey;

@interface NSError : NSObject <NSCopying, NSSecureCoding>

+ (instancetype)errorWithDomain:(NSErrorDomain)domain code:(NSInteger)code userInfo:(nullable NSDictionary<NSErrorUserInfoKey, id> *)info;
- (instancetype)initWithDomain:(NSErrorDomain)domain code:(NSInteger)code userInfo:(nullable NSDictionary<NSErrorUserInfoKey, id> *)info NS_DESIGNATED_INITIALIZER;

@property(readonly, copy) NSErrorDomain domain;
@property(readonly) NSInteger code;
@property(readonly, copy) NSDictionary<NSErrorUserInfoKey, id> *userInfo;
@property(readonly, copy) NSString *localizedDescription;
@property(nullable, readonly, copy) NSString *localizedFailureReason;
@property(nullable, readonly, copy) NSString *localizedRecoverySuggestion;
@property(nullable, readonly, copy) NSArray<NSString *> *localizedRecoveryOptions;
@property(nullable, readonly, strong) id recoveryAttempter;
@property(nullable, readonly, copy) NSString *helpAnchor;
@property(readonly, copy) NSArray<NSError *> *underlyingErrors;

+ (void)setUserInfoValueProviderForDomain:(NSErrorDomain)domain provider:(id _Nullable (^_Nullable)(NSError *error, NSErrorUserInfoKey key))provider;
+ (id _Nullable (^_Nullable)(NSError *error, NSErrorUserInfoKey key))userInfoValueProviderForDomain:(NSErrorDomain)domain;

@end

// A program's recovery attempter has these. NSObject does not.
@interface NSObject (NSErrorRecoveryAttempting)
- (void)attemptRecoveryFromError:(NSError *)error optionIndex:(NSUInteger)index delegate:(nullable id)delegate didRecoverSelector:(nullable SEL)selector contextInfo:(nullable void *)context;
- (BOOL)attemptRecoveryFromError:(NSError *)error optionIndex:(NSUInteger)index;
@end

NS_ASSUME_NONNULL_END
