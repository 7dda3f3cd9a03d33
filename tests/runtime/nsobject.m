// NSObject's methods, on instances and on classes.
#include "tracked.h"

@interface Thing : NSObject
@end
@implementation Thing
+ (id)second:(id)first :(id)second { return second; }
- (id)second:(id)first :(id)second { return second; }
- (id)echo:(id)argument { return argument; }
- (id)mutableCopyWithZone:(struct _NSZone *)zone { return new_tracked("mutable"); }
@end

// Key-value observing hides a class this way.
@interface Disguised : Thing
@end
@implementation Disguised
- (Class)class { return [Tracked class]; }
@end

int main(void) {
    Thing *thing = [[Thing alloc] init], *other = [Thing new];
    Class class = [Thing class], root = [NSObject class];
    CHECK([thing self] == thing && [Thing self] == class && [thing class] == class);
    CHECK(thing.superclass == root && [Thing superclass] == root && ![NSObject superclass]);
    CHECK([thing isEqual:thing] && ![thing isEqual:other] && ![thing isEqual:nil] && [Thing isEqual:class]);
    CHECK(thing.hash == (NSUInteger)thing && [Thing hash] == (NSUInteger)class);
    CHECK(![thing isProxy] && ![Thing isProxy]);

    CHECK([thing isKindOfClass:root] && [thing isKindOfClass:class] && ![thing isKindOfClass:Nil]);
    CHECK([thing isMemberOfClass:class] && ![thing isMemberOfClass:root]);
    // A class is an instance of its metaclass, and the root metaclass inherits from the root.
    CHECK(![Thing isKindOfClass:class] && [Thing isKindOfClass:root] && [NSObject isKindOfClass:root]);
    CHECK([Thing isMemberOfClass:object_getClass(class)] && ![NSObject isMemberOfClass:root]);
    CHECK([Thing isSubclassOfClass:class] && [Thing isSubclassOfClass:root] && ![NSObject isSubclassOfClass:class]);

    SEL echo = @selector(echo:);
    CHECK([thing respondsToSelector:echo] && ![Thing respondsToSelector:echo] && ![thing respondsToSelector:NULL]);
    CHECK([Thing instancesRespondToSelector:echo] && ![NSObject instancesRespondToSelector:echo]);
    CHECK([thing conformsToProtocol:@protocol(NSObject)] && ![thing conformsToProtocol:nil]);
    IMP imp = class_getMethodImplementation(class, echo);
    CHECK([thing methodForSelector:echo] == imp && [Thing instanceMethodForSelector:echo] == imp);
    CHECK([Thing methodForSelector:@selector(new)] == method_getImplementation(class_getClassMethod(root, @selector(new))));

    CHECK([thing performSelector:@selector(self)] == thing && [thing performSelector:echo withObject:other] == other);
    CHECK([thing performSelector:@selector(second::) withObject:nil withObject:other] == other);
    CHECK([Thing performSelector:@selector(second::) withObject:nil withObject:other] == other);
    CHECK(![thing forwardingTargetForSelector:echo] && ![Thing resolveInstanceMethod:echo]);

    id tracked = new_tracked("original");
    [[tracked copy] release];
    [[thing mutableCopy] release];
    [tracked release];
    CHECK_NOTES("copy mutable original");

    // Classes ignore counting and copying.
    CHECK([Thing retain] == class && [Thing autorelease] == class && [Thing retainCount] == NSUIntegerMax);
    CHECK([Thing copy] == class && [Thing mutableCopy] == class && [Thing copyWithZone:NULL] == class);
    for (int i = 0; i < 3; i++)
        objc_release(class);
    CHECK(objc_retain(class) == class && [Thing class] == class);

    id disguised = [Disguised new];
    CHECK([disguised isKindOfClass:[Tracked class]] && [disguised isMemberOfClass:[Tracked class]]);
    CHECK(![disguised isKindOfClass:class] && ![disguised respondsToSelector:echo]);
    [disguised release];
    [other release];
    [thing release];
}
