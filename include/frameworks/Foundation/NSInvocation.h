#import <Foundation/NSObject.h>

NS_ASSUME_NONNULL_BEGIN

@interface NSInvocation : NSObject

+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature;
@property(readonly, retain) NSMethodSignature *methodSignature;

- (void)retainArguments;
@property(readonly) BOOL argumentsRetained;

@property(nullable, assign) id target;
@property SEL selector;
- (void)getReturnValue:(void *)place;
- (void)setReturnValue:(void *)place;
- (void)getArgument:(void *)place atIndex:(NSInteger)index;
- (void)setArgument:(void *)place atIndex:(NSInteger)index;

- (void)invoke;
- (void)invokeWithTarget:(id)target;
- (void)invokeUsingIMP:(IMP)function;

@end

NS_ASSUME_NONNULL_END
