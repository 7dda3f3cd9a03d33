// A message without a method goes to the resolver, then a forwarding target, then the handler.
#include "check.h"

typedef struct { long a, b, c; } Triple;

@interface NSObject (Messages)
- (int)resolved;
- (int)resolvedForSuper;
- (double)passed:(long)a :(double)b;
- (Triple)passedTriple:(long)a;
- (double)handled:(long)a :(double)b;
- (Triple)handledTriple:(long)a;
- (int)redirected;
@end

@interface Helper : NSObject {
  @public
    long bias;
}
@end
@implementation Helper
- (double)passed:(long)a :(double)b { return a + b + bias; }
- (Triple)passedTriple:(long)a { return (Triple){a, bias, _cmd == @selector(passedTriple:)}; }
- (int)redirected { return 9; }
@end

static id target, expected_receiver;

static int five(id self, SEL _cmd) { return 5; }

static id target_for(id self, SEL selector) {
    note("target");
    // Answering with the receiver itself counts as no answer.
    return [Helper instancesRespondToSelector:selector] ? target : selector == @selector(handled::) ? self : nil;
}

static BOOL resolve(Class class, SEL selector) {
    note("resolve");
    return !strncmp(sel_getName(selector), "resolved", 8) && class_addMethod(class, selector, (IMP)five, "i@:");
}

@interface Base : NSObject
@end
@implementation Base
+ (BOOL)resolveInstanceMethod:(SEL)selector { return resolve(self, selector); }
+ (BOOL)resolveClassMethod:(SEL)selector { return resolve(object_getClass(self), selector); }
+ (id)forwardingTargetForSelector:(SEL)selector { return target_for(self, selector); }
- (id)forwardingTargetForSelector:(SEL)selector { return target_for(self, selector); }
- (int)redirected { return 0; }
@end

@interface Derived : Base
@end
@implementation Derived
- (void)askSuper {
    CHECK([super resolvedForSuper] == 5);
    CHECK([super passed:1 :0.5] == 201.5 && [super passedTriple:1].b == 200);
    CHECK([super handled:3 :0.5] == 1.5 && [super handledTriple:4].b == 8);
}
@end

static double handler(id self, SEL _cmd, long a, double b) {
    note("handler");
    CHECK(self == expected_receiver && _cmd == @selector(handled::));
    return a * b;
}

static Triple struct_handler(id self, SEL _cmd, long a) {
    note("handler");
    CHECK(self == expected_receiver && _cmd == @selector(handledTriple:));
    return (Triple){a, 2 * a, 3 * a};
}

static void check_receiver(id receiver, Helper *first, Helper *second) {
    expected_receiver = receiver;
    CHECK([receiver resolved] == 5 && [receiver resolved] == 5);
    CHECK_NOTES("resolve");

    // The resolver's refusal is remembered; the target is asked for each time.
    target = first;
    CHECK([receiver passed:1 :0.5] == 101.5);
    CHECK_NOTES("resolve target");
    target = second;
    CHECK([receiver passed:1 :0.5] == 201.5);
    CHECK_NOTES("target");
    Triple triple = [receiver passedTriple:7];
    CHECK(triple.a == 7 && triple.b == 200 && triple.c == 1);
    CHECK_NOTES("resolve target");

    CHECK([receiver handled:3 :0.5] == 1.5 && [receiver handledTriple:4].c == 12);
    CHECK_NOTES("resolve target handler resolve target handler");
    CHECK(![receiver respondsToSelector:@selector(handled::)]);
    notes[0] = 0;
}

int main(void) {
    Helper *first = [Helper new], *second = [Helper new];
    first->bias = 100, second->bias = 200;
    objc_setForwardHandler(handler, struct_handler);
    Derived *object = [Derived new];
    check_receiver([Derived class], first, second);
    check_receiver(object, first, second);
    [object askSuper];

    // Reflection runs the resolver too.
    CHECK([object respondsToSelector:@selector(resolvedByAsking)]);
    CHECK(class_getInstanceMethod([Derived class], @selector(resolvedByLookup)));
    CHECK(class_getClassMethod([Derived class], @selector(resolvedByLookup)));

    // The forwarder can be called, or installed as a method to divert one that exists.
    CHECK(((double (*)(id, SEL, long, double))_objc_msgForward)(object, @selector(handled::), 2, 2) == 4);
    CHECK(((Triple(*)(id, SEL, long))_objc_msgForward_stret)(object, @selector(handledTriple:), 2).c == 6);
    CHECK([object redirected] == 0);
    class_replaceMethod([Base class], @selector(redirected), _objc_msgForward, "i@:");
    CHECK([object redirected] == 9);

    // A method added later ends the forwarding.
    class_addMethod([Base class], @selector(handled::), (IMP)five, "i@:");
    CHECK(SEND(int, object, @selector(handled::)) == 5 && [object respondsToSelector:@selector(handled::)]);
    [object release];
    [first release];
    [second release];
}
