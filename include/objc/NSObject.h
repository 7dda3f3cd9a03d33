// The root class and its protocol. The runtime implements them, so they need no Foundation;
// only the methods that take or return strings, signatures and invocations do.
#ifndef _OBJC_NSOBJECT_H_
#define _OBJC_NSOBJECT_H_
#ifdef __OBJC__

#include <objc/NSObjCRuntime.h>

@class NSInvocation, NSMethodSignature, NSString;
struct _NSZone;

@protocol NSObject

- (instancetype)self;
- (BOOL)isEqual:(id)other;
@property(readonly) NSUInteger hash;

- (Class)class;
@property(readonly) Class superclass;
- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (BOOL)respondsToSelector:(SEL)selector;
- (BOOL)isProxy;

- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)argument;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

- (instancetype)retain OBJC_ARC_UNAVAILABLE;
- (oneway void)release OBJC_ARC_UNAVAILABLE;
- (instancetype)autorelease OBJC_ARC_UNAVAILABLE;
- (NSUInteger)retainCount OBJC_ARC_UNAVAILABLE;
- (struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

@property(readonly, copy) NSString *description;
@optional
@property(readonly, copy) NSString *debugDescription;

@end

OBJC_ROOT_CLASS OBJC_VISIBLE
@interface NSObject <NSObject> {
    Class isa OBJC_ISA_AVAILABILITY;
}

// Called once for each class and category that has its own, when its image is loaded.
+ (void)load;
// Sent once to each class, after its superclass, before its first message.
+ (void)initialize;

+ (instancetype)new;
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
- (instancetype)init NS_DESIGNATED_INITIALIZER;
- (void)dealloc;
- (void)finalize OBJC_DEPRECATED("there is no garbage collector");

// These send copyWithZone: and mutableCopyWithZone:, which a class answers with itself.
- (id)copy;
- (id)mutableCopy;
+ (id)copyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;
+ (id)mutableCopyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

+ (Class)class;
+ (Class)superclass;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
- (IMP)methodForSelector:(SEL)selector;
+ (NSUInteger)hash;
+ (NSString *)description;
+ (NSString *)debugDescription;

// The chances that a message without a method gets, in order.
+ (BOOL)resolveInstanceMethod:(SEL)selector;
+ (BOOL)resolveClassMethod:(SEL)selector;
- (id)forwardingTargetForSelector:(SEL)selector;
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector;
+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector;
- (void)forwardInvocation:(NSInvocation *)invocation;
- (void)doesNotRecognizeSelector:(SEL)selector;

// A class that keeps its own retain count overrides these.
- (BOOL)allowsWeakReference OBJC_UNAVAILABLE("only the runtime sends this");
- (BOOL)retainWeakReference OBJC_UNAVAILABLE("only the runtime sends this");

@end

#endif
#endif
