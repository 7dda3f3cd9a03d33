// A getter that must first send +initialize holds no lock meanwhile, so other threads get by.
#include "check.h"

@interface Holder : NSObject {
  @public
    id _value;
}
@property(retain) id value;
@end
@implementation Holder
@end

static Holder *holder;
static char key, other_key;

static void *use_same_locks(void *unused) {
    CHECK(holder.value == nil);
    objc_setAssociatedObject(holder, &other_key, holder, OBJC_ASSOCIATION_ASSIGN);
    return NULL;
}

@interface Late : NSObject
@end
@implementation Late
+ (void)initialize {
    if (self == [Late class])
        return;
    holder->_value = nil;
    on_another_thread(use_same_locks, NULL);
    puts(class_getName(self));
}
@end

static id instance_of_uninitialized(const char *name) {
    Class class = objc_allocateClassPair([Late class], name, 0);
    objc_registerClassPair(class);
    return class_createInstance(class, 0);
}

@interface Original : NSObject
@end
@implementation Original
- (id)copy { return instance_of_uninitialized("Associated"); }
@end

int main(void) {
    @autoreleasepool {
        holder = [Holder new];
        objc_setAssociatedObject(holder, &key, [Original new], OBJC_ASSOCIATION_COPY);
        puts("get");                                   //> get
        CHECK(objc_getAssociatedObject(holder, &key)); //> Associated

        holder->_value = instance_of_uninitialized("Property");
        // It has been emptied by the time that the class is ready.
        CHECK(holder.value == nil); //> Property
    }
}
