// The functions behind synthesized accessors.
#include "tracked.h"

typedef struct { long a, b, c, d; } Quad;

@interface Holder : NSObject
@property(retain) id atomicRetained;
@property(nonatomic, retain) id retained;
@property(copy) id atomicCopied;
@property(nonatomic, copy) id copied;
@property Quad quad;
@end
@implementation Holder
@end

@interface Mutable : NSObject
@end
@implementation Mutable
- (id)mutableCopyWithZone:(struct _NSZone *)zone { return new_tracked("mutable"); }
@end

// Reads the property that is letting go of it, so no lock may be held at that point.
@interface Curious : Tracked {
  @public
    Holder *holder;
}
@end
@implementation Curious
- (void)dealloc {
    CHECK(!holder.atomicRetained);
    [super dealloc];
}
@end

int main(void) {
    Holder *holder = [Holder new];
    id value = new_tracked("value");
    holder.retained = value;
    holder.retained = value;
    holder.atomicRetained = value;
    holder.copied = value;
    holder.atomicCopied = value;
    CHECK([value retainCount] == 3 && holder.copied != value);
    holder.copied = holder.copied;
    CHECK_NOTES("copy");
    holder.copied = holder.retained = nil;
    CHECK_NOTES("copy");
    [value release];

    @autoreleasepool {
        CHECK(holder.atomicRetained == value && holder.atomicCopied);
        holder.atomicRetained = holder.atomicCopied = nil;
        CHECK_NOTES("");
    }
    CHECK_NOTES("copy value");

    holder.quad = (Quad){1, 2, 3, 4};
    CHECK(holder.quad.a == 1 && holder.quad.d == 4);

    Curious *curious = [Curious new];
    curious->name = "curious";
    curious->holder = holder;
    holder.atomicRetained = curious;
    [curious release];
    holder.atomicRetained = nil;
    CHECK_NOTES("curious");

    // Older compilers call one setter for every kind.
    ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Holder class], "_copied"));
    id mutable = [Mutable new];
    objc_setProperty(holder, NULL, offset, mutable, YES, 2);
    objc_setProperty(holder, NULL, offset, holder.copied, NO, 1);
    objc_setProperty(holder, NULL, offset, mutable, YES, 0);
    CHECK_NOTES("mutable copy");
    CHECK(objc_getProperty(holder, NULL, offset, NO) == mutable && [mutable retainCount] == 2);
    holder.copied = nil;
    [mutable release];
    [holder release];
}
