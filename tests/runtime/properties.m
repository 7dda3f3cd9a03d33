// Declared properties and their attributes.
#include "check.h"

@interface Base : NSObject
@property(nonatomic, copy, getter=title, setter=rename:) Base *name;
@property(readonly) struct Pair { int a, b; } pair;
@property(class, readonly) int population;
@end
@implementation Base
+ (int)population { return 0; }
@end

@interface Derived : Base
@property(retain) id late;
@end
@implementation Derived
@dynamic late;
@end

@interface Derived (Extra)
@property(readonly) char extra;
@property(class, readonly) char classExtra;
@end
@implementation Derived (Extra)
- (char)extra { return 0; }
+ (char)classExtra { return 0; }
@end

int main(void) {
    Class base = [Base class], derived = [Derived class];
    CHECK_LIST(class_copyPropertyList(base, &count), property_getName, "name pair");
    CHECK_LIST(class_copyPropertyList(derived, &count), property_getName, "extra late");
    CHECK_LIST(class_copyPropertyList(object_getClass(base), &count), property_getName, "population");
    CHECK_LIST(class_copyPropertyList(object_getClass(derived), &count), property_getName, "classExtra");
    CHECK_LIST(class_copyPropertyList(Nil, &count), property_getName, "");
    CHECK(!class_getProperty(base, "late") && !class_getProperty(base, NULL) && !class_getProperty(Nil, "name"));
    CHECK(class_getProperty([NSObject class], "hash"));

    objc_property_t name = class_getProperty(derived, "name");
    CHECK_TEXT(property_getAttributes(name), "T@\"Base\",C,N,Gtitle,Srename:,V_name");
    CHECK_TEXT(property_getAttributes(class_getProperty(derived, "late")), "T@,&,D");
    CHECK_COPIED_TEXT(property_copyAttributeValue(name, "S"), "rename:");
    CHECK_COPIED_TEXT(property_copyAttributeValue(name, "N"), "");
    CHECK_COPIED_TEXT(property_copyAttributeValue(class_getProperty(base, "pair"), "T"), "{Pair=ii}");
    CHECK(!property_copyAttributeValue(name, "R") && !property_copyAttributeValue(NULL, "T"));

    unsigned count;
    objc_property_attribute_t *attributes = property_copyAttributeList(name, &count);
    for (unsigned i = 0; i < count; i++) {
        note(attributes[i].name);
        note(attributes[i].value);
    }
    CHECK_NOTES("T @\"Base\" C  N  G title S rename: V _name");
    free(attributes);
    CHECK(!property_copyAttributeList(NULL, &count) && count == 0);

    // The runtime copies what it is given. A name longer than one letter is quoted.
    char text[] = "added";
    objc_property_attribute_t given[] = {{"T", "i"}, {"R", ""}, {"V", text}, {"Long", "value"}};
    CHECK(class_addProperty(base, text, given, 4));
    text[0] = 'X';
    objc_property_t added = class_getProperty(derived, "added");
    CHECK_TEXT(property_getAttributes(added), "Ti,R,Vadded,\"Long\"value");
    CHECK_COPIED_TEXT(property_copyAttributeValue(added, "Long"), "value");
    CHECK(!class_addProperty(base, "added", given, 1) && !class_addProperty(base, "name", given, 1));

    class_replaceProperty(base, "name", given, 2);
    class_replaceProperty(base, "bare", NULL, 0);
    CHECK_TEXT(property_getAttributes(class_getProperty(base, "name")), "Ti,R");
    CHECK_LIST(class_copyPropertyList(base, &count), property_getName, "added bare name pair");
}
