// Takes the place of GNUstep's header of this name, which declares an NSObject of its own. As on
// macOS, the class comes from the runtime and Foundation adds to it, so <objc/NSObject.h> and
// <Foundation/Foundation.h> can be included in either order.
#ifndef __NSObject_h_GNUSTEP_BASE_INCLUDE
#define __NSObject_h_GNUSTEP_BASE_INCLUDE

#import <Foundation/NSObjCRuntime.h>
#import <Foundation/NSZone.h>
#import <objc/NSObject.h>

@class NSArchiver, NSArray, NSCoder, NSDictionary, NSMutableString, NSPortCoder, NSRecursiveLock;

@protocol NSCopying
- (id)copyWithZone:(NSZone *)zone;
@end

@protocol NSMutableCopying
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

@protocol NSCoding
- (void)encodeWithCoder:(NSCoder *)coder;
- (instancetype)initWithCoder:(NSCoder *)coder;
@end

@protocol NSSecureCoding <NSCoding>
+ (BOOL)supportsSecureCoding;
@end

@protocol NSDiscardableContent
- (BOOL)beginContentAccess;
- (void)endContentAccess;
- (void)discardContentIfPossible;
- (BOOL)isContentDiscarded;
@end

@interface NSObject (NSCoderMethods)
+ (NSInteger)version;
+ (void)setVersion:(NSInteger)version;
- (Class)classForCoder;
- (Class)classForArchiver;
- (id)replacementObjectForCoder:(NSCoder *)coder;
- (id)replacementObjectForArchiver:(NSArchiver *)archiver;
- (id)awakeAfterUsingCoder:(NSCoder *)coder;
@end

@interface NSObject (NSFoundationAdditions)
- (NSString *)className;
- (id)autoContentAccessingProxy;
@end

// Allocation and counting, for classes that do their own.
OBJC_EXPORT id NSAllocateObject(Class cls, NSUInteger extraBytes, NSZone *zone) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id NSCopyObject(id object, NSUInteger extraBytes, NSZone *zone) OBJC_RETURNS_RETAINED;
OBJC_EXPORT void NSDeallocateObject(id object);
OBJC_EXPORT BOOL NSShouldRetainWithZone(id object, NSZone *zone);
OBJC_EXPORT NSUInteger NSExtraRefCount(id object);
OBJC_EXPORT void NSIncrementExtraRefCount(id object);
OBJC_EXPORT BOOL NSDecrementExtraRefCountWasZero(id object);

#import <Foundation/NSDate.h>

@interface NSObject (NSDelayedPerforming)
- (void)performSelector:(SEL)selector withObject:(id)argument afterDelay:(NSTimeInterval)delay;
- (void)performSelector:(SEL)selector
             withObject:(id)argument
             afterDelay:(NSTimeInterval)delay
                inModes:(NSArray *)modes;
+ (void)cancelPreviousPerformRequestsWithTarget:(id)target;
+ (void)cancelPreviousPerformRequestsWithTarget:(id)target selector:(SEL)selector object:(id)argument;
@end

// GNUstep's own additions
#if !defined(NO_GNUSTEP) || !NO_GNUSTEP
OBJC_EXPORT NSRecursiveLock *gnustep_global_lock;
#import <GNUstepBase/NSObject+GNUstepBase.h>
#endif

#endif
