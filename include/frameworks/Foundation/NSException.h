#import <Foundation/NSObject.h>
#import <Foundation/NSString.h>

#include <setjmp.h>

@class NSArray<ObjectType>, NSDictionary<KeyType, ObjectType>, NSNumber;

NS_ASSUME_NONNULL_BEGIN

FOUNDATION_EXPORT NSExceptionName const NSGenericException;
FOUNDATION_EXPORT NSExceptionName const NSRangeException;
FOUNDATION_EXPORT NSExceptionName const NSInvalidArgumentException;
FOUNDATION_EXPORT NSExceptionName const NSInternalInconsistencyException;
FOUNDATION_EXPORT NSExceptionName const NSMallocException;
FOUNDATION_EXPORT NSExceptionName const NSObjectInaccessibleException;
FOUNDATION_EXPORT NSExceptionName const NSObjectNotAvailableException;
FOUNDATION_EXPORT NSExceptionName const NSDestinationInvalidException;
FOUNDATION_EXPORT NSExceptionName const NSPortTimeoutException;
FOUNDATION_EXPORT NSExceptionName const NSInvalidSendPortException;
FOUNDATION_EXPORT NSExceptionName const NSInvalidReceivePortException;
FOUNDATION_EXPORT NSExceptionName const NSPortSendException;
FOUNDATION_EXPORT NSExceptionName const NSPortReceiveException;
FOUNDATION_EXPORT NSExceptionName const NSOldStyleException;
FOUNDATION_EXPORT NSExceptionName const NSInconsistentArchiveException;

@interface NSException : NSObject <NSCopying, NSSecureCoding>

+ (NSException *)exceptionWithName:(NSExceptionName)name reason:(nullable NSString *)reason userInfo:(nullable NSDictionary *)info;
- (instancetype)initWithName:(NSExceptionName)name reason:(nullable NSString *)reason userInfo:(nullable NSDictionary *)info NS_DESIGNATED_INITIALIZER;

@property(readonly, copy) NSExceptionName name;
@property(nullable, readonly, copy) NSString *reason;
@property(nullable, readonly, copy) NSDictionary *userInfo;
@property(readonly, copy) NSArray<NSNumber *> *callStackReturnAddresses;
@property(readonly, copy) NSArray<NSString *> *callStackSymbols;

- (void)raise;

@end

@interface NSException (NSExceptionRaisingConveniences)
+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... NS_FORMAT_FUNCTION(2, 3);
+ (void)raise:(NSExceptionName)name format:(NSString *)format arguments:(va_list)arguments NS_FORMAT_FUNCTION(2, 0);
@end

#define NS_DURING @try {
#define NS_HANDLER } @catch (NSException *localException) {
#define NS_ENDHANDLER }
#define NS_VALUERETURN(value, type) return (value)
#define NS_VOIDRETURN return

typedef void NSUncaughtExceptionHandler(NSException *exception);
FOUNDATION_EXPORT NSUncaughtExceptionHandler *_Nullable NSGetUncaughtExceptionHandler(void);
FOUNDATION_EXPORT void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *_Nullable handler);

FOUNDATION_EXPORT NSString *const NSAssertionHandlerKey;

@interface NSAssertionHandler : NSObject
@property(class, readonly, strong) NSAssertionHandler *currentHandler;
- (void)handleFailureInMethod:(SEL)selector object:(id)object file:(NSString *)file lineNumber:(NSInteger)line description:(nullable NSString *)format, ... NS_FORMAT_FUNCTION(5, 6);
- (void)handleFailureInFunction:(NSString *)function file:(NSString *)file lineNumber:(NSInteger)line description:(nullable NSString *)format, ... NS_FORMAT_FUNCTION(4, 5);
@end

NS_ASSUME_NONNULL_END

#define __PRAGMA_PUSH_NO_EXTRA_ARG_WARNINGS _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wformat-extra-args\"")
#define __PRAGMA_POP_NO_EXTRA_ARG_WARNINGS _Pragma("clang diagnostic pop")

#ifdef NS_BLOCK_ASSERTIONS
#define __NS_ASSERT(condition, place, ...) do {} while (0)
#else
#define __NS_ASSERT(condition, place, ...) do { \
    __PRAGMA_PUSH_NO_EXTRA_ARG_WARNINGS \
    if (__builtin_expect(!(condition), 0)) \
        [[NSAssertionHandler currentHandler] place file:(NSString *_Nonnull)[NSString stringWithUTF8String:__FILE_NAME__] lineNumber:__LINE__ description:__VA_ARGS__]; \
    __PRAGMA_POP_NO_EXTRA_ARG_WARNINGS \
} while (0)
#endif

#ifndef NSAssert
#define NSAssert(condition, ...) __NS_ASSERT((condition), handleFailureInMethod:_cmd object:self, __VA_ARGS__)
#endif
#ifndef NSCAssert
#define NSCAssert(condition, ...) __NS_ASSERT((condition), handleFailureInFunction:(NSString *_Nonnull)[NSString stringWithUTF8String:__PRETTY_FUNCTION__], __VA_ARGS__)
#endif
#ifndef NSParameterAssert
#define NSParameterAssert(condition) NSAssert((condition), @"Invalid parameter not satisfying: %@", @#condition)
#endif
#ifndef NSCParameterAssert
#define NSCParameterAssert(condition) NSCAssert((condition), @"Invalid parameter not satisfying: %@", @#condition)
#endif

#define NSAssert1(...) NSAssert(__VA_ARGS__)
#define NSAssert2(...) NSAssert(__VA_ARGS__)
#define NSAssert3(...) NSAssert(__VA_ARGS__)
#define NSAssert4(...) NSAssert(__VA_ARGS__)
#define NSAssert5(...) NSAssert(__VA_ARGS__)
#define NSCAssert1(...) NSCAssert(__VA_ARGS__)
#define NSCAssert2(...) NSCAssert(__VA_ARGS__)
#define NSCAssert3(...) NSCAssert(__VA_ARGS__)
#define NSCAssert4(...) NSCAssert(__VA_ARGS__)
#define NSCAssert5(...) NSCAssert(__VA_ARGS__)
