// C++ ivars are constructed from the root down and destroyed from the leaf up.
//# flags: -fno-exceptions -fno-objc-exceptions
//# run: $RUN ./main
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
#include "check.h"

template <char letter> struct Member {
    int value = 7;
    Member() { say('+'); }
    Member(const Member &other) : value(other.value) { say('c'); }
    Member &operator=(const Member &other) { value = other.value; say('='); return *this; }
    ~Member() { say('-'); }
    static void say(char event) { note((const char[]){event, letter, 0}); }
};

@interface Top : NSObject {
  @public
    Member<'a'> a;
}
@end
@implementation Top
- (void)dealloc { note("dealloc"); [super dealloc]; }
@end

// Has nothing of its own, and must not run its superclass's constructor a second time.
@interface Middle : Top
@end
@implementation Middle
@end

@interface Bottom : Middle
@property Member<'b'> b;
@end
@implementation Bottom
@end

int main() {
    for (int pass = 0; pass < 3; pass++) {
        Bottom *object = [[Bottom alloc] init];
        CHECK_NOTES("+a +b");
        CHECK(object->a.value == 7);
        [object release];
        CHECK_NOTES("dealloc -b -a");
    }
    object_dispose(class_createInstance([Middle class], 0));
    CHECK_NOTES("+a -a");

    alignas(16) char memory[32] = {};
    objc_destructInstance(objc_constructInstance([Bottom class], memory));
    CHECK_NOTES("+a +b -b -a");

    Class made = objc_allocateClassPair([Bottom class], "Made", 0);
    objc_registerClassPair(made);
    Bottom *object = [made new];
    CHECK_NOTES("+a +b");
    // An atomic property of class type is copied by its own constructor and operator.
    object.b = object.b;
    CHECK_NOTES("cb =b -b");
    [object release];
    CHECK_NOTES("dealloc -b -a");

    // A block copies its C++ captures when it moves to the heap.
    {
        __block Member<'s'> shared;
        id block = [^{ shared.value++; } copy];
        [block release];
    }
    CHECK_NOTES("+s cs -s -s");
}
