// Compiled protocols, and protocols made at run time.
#include "check.h"
#include <objc/Protocol.h>

@protocol Named
- (NSObject *)name;
@property int age;
@end

@protocol Pet <Named>
- (void)feed:(void (^)(int))done;
+ (id)adopt;
@property(class, readonly) int legs;
@optional
- (void)purr;
+ (void)herd;
@end

@protocol Wild
@end
@protocol Tame
@end

#pragma clang diagnostic ignored "-Wprotocol"
#pragma clang diagnostic ignored "-Wobjc-property-implementation"
#pragma clang diagnostic ignored "-Wobjc-protocol-property-synthesis"
@interface Cat : NSObject <Pet>
@end
@implementation Cat
@end
@interface Cat (Taming) <Tame>
@end
@implementation Cat (Taming)
@end
@interface Kitten : Cat
@end
@implementation Kitten
@end

static const char *only_method(Protocol *protocol, BOOL required, BOOL instance) {
    unsigned count;
    struct objc_method_description *list = protocol_copyMethodDescriptionList(protocol, required, instance, &count);
    CHECK(count == 1 && !list[1].name && sel_isMapped(list[0].name));
    SEL name = list[0].name;
    free(list);
    return sel_getName(name);
}

static void compiled(void) {
    Protocol *pet = @protocol(Pet), *named = @protocol(Named);
    CHECK(objc_getProtocol("Pet") == pet && !objc_getProtocol("Absent"));
    CHECK(objc_getProtocol("NSObject") == @protocol(NSObject));
    CHECK_TEXT(protocol_getName(pet), "Pet");
    CHECK_TEXT(protocol_getName(nil), "nil");
    CHECK([pet class] == [Protocol class] && [pet isEqual:pet] && ![pet isEqual:named]);
    [[pet retain] release];
    CHECK(protocol_isEqual(pet, pet) && !protocol_isEqual(pet, named) && !protocol_isEqual(pet, nil));
    CHECK(protocol_conformsToProtocol(pet, named) && protocol_conformsToProtocol(pet, pet));
    CHECK(!protocol_conformsToProtocol(named, pet) && !protocol_conformsToProtocol(nil, pet));
    CHECK_LIST(protocol_copyProtocolList(pet, &count), protocol_getName, "Named");
    CHECK_LIST(protocol_copyProtocolList(named, &count), protocol_getName, "");

    CHECK_TEXT(only_method(pet, YES, YES), "feed:");
    CHECK_TEXT(only_method(pet, NO, YES), "purr");
    CHECK_TEXT(only_method(pet, NO, NO), "herd");
    struct objc_method_description inherited = protocol_getMethodDescription(pet, @selector(name), YES, YES);
    CHECK(inherited.name == @selector(name));
    CHECK_TEXT(inherited.types, "@16@0:8");
    struct objc_method_description none = protocol_getMethodDescription(pet, @selector(purr), YES, YES);
    CHECK(!none.name && !none.types);
    CHECK_TEXT(_protocol_getMethodTypeEncoding(pet, @selector(name), YES, YES), "@\"NSObject\"16@0:8");
    CHECK_TEXT(_protocol_getMethodTypeEncoding(pet, @selector(feed:), YES, YES), "v24@0:8@?<v@?i>16");
    CHECK_TEXT(_protocol_getMethodTypeEncoding(pet, @selector(legs), YES, NO), "i16@0:8");
    CHECK_TEXT(_protocol_getMethodTypeEncoding(pet, @selector(herd), NO, NO), "v16@0:8");
    CHECK(protocol_getMethodDescription(@protocol(NSObject), @selector(isEqual:), YES, YES).name);

    CHECK_TEXT(property_getAttributes(protocol_getProperty(pet, "age", YES, YES)), "Ti");
    CHECK(protocol_getProperty(pet, "legs", YES, NO) && !protocol_getProperty(pet, "legs", YES, YES));
    CHECK_LIST(protocol_copyPropertyList(named, &count), property_getName, "age");
    CHECK_LIST(protocol_copyPropertyList(pet, &count), property_getName, "");
    CHECK_LIST(protocol_copyPropertyList2(pet, &count, YES, NO), property_getName, "legs");
}

static void conformance(void) {
    Class cat = [Cat class], kitten = [Kitten class];
    CHECK(class_conformsToProtocol(cat, @protocol(Named)) && class_conformsToProtocol(cat, @protocol(Tame)));
    CHECK(!class_conformsToProtocol(kitten, @protocol(Pet)) && [kitten conformsToProtocol:@protocol(Pet)]);
    CHECK([kitten conformsToProtocol:@protocol(NSObject)]);
    CHECK(!class_conformsToProtocol(Nil, @protocol(Pet)) && !class_conformsToProtocol(cat, nil));

    // An earlier "no" is not remembered.
    CHECK(!class_conformsToProtocol(cat, @protocol(Wild)) && ![kitten conformsToProtocol:@protocol(Wild)]);
    CHECK(class_addProtocol(cat, @protocol(Wild)));
    CHECK(class_conformsToProtocol(cat, @protocol(Wild)) && [kitten conformsToProtocol:@protocol(Wild)]);
    CHECK(!class_addProtocol(cat, @protocol(Wild)) && !class_addProtocol(cat, @protocol(Named)));
    CHECK_LIST(class_copyProtocolList(cat, &count), protocol_getName, "Pet Tame Wild");
    CHECK_LIST(class_copyProtocolList(kitten, &count), protocol_getName, "");
}

static void made(void) {
    CHECK(!objc_allocateProtocol("Pet"));
    Protocol *robot = objc_allocateProtocol("Robot");
    objc_property_attribute_t type = {"T", "d"};
    protocol_addMethodDescription(robot, @selector(beep), "v@:", YES, YES);
    protocol_addMethodDescription(robot, @selector(build), "@@:", NO, NO);
    protocol_addProperty(robot, "charge", &type, 1, YES, YES);
    protocol_addProtocol(robot, @protocol(Pet));
    CHECK(!objc_getProtocol("Robot"));
    objc_registerProtocol(robot);

    CHECK(objc_getProtocol("Robot") == robot && [robot class] == [Protocol class]);
    CHECK(protocol_conformsToProtocol(robot, @protocol(Named)));
    CHECK_TEXT(only_method(robot, YES, YES), "beep");
    CHECK_TEXT(protocol_getMethodDescription(robot, @selector(build), NO, NO).types, "@@:");
    CHECK_TEXT(property_getAttributes(protocol_getProperty(robot, "charge", YES, YES)), "Td");

    unsigned count, found = 0;
    Protocol **all = objc_copyProtocolList(&count);
    for (unsigned i = 0; i < count; i++)
        found += all[i] == robot || all[i] == @protocol(Wild) || all[i] == @protocol(NSObject);
    CHECK(found == 3 && !all[count]);
    free(all);
}

int main(void) {
    compiled();
    conformance();
    made();
}
