// Swift classes: their initializers, their names, and subclasses of them that are made at run time.
#include "swift-metadata.h"

// Notes the class's name, which also shows that the runtime is not locked.
static Class complete(Class class, void *argument) {
    CHECK(argument == NULL && class_getSuperclass(class) && objc_getProtocol("NSObject"));
    note(class_getName(class));
    return _objc_realizeClassFromSwift(class, class);
}
#define COMPLETED_BY(function) .flags = RO_HAS_INITIALIZER, .initializer = function

SWIFT_CLASS(messaged, "Messaged", COMPLETED_BY(complete));
SWIFT_CLASS(looked_up, "LookedUp", COMPLETED_BY(complete));
SWIFT_CLASS(inspected, "Inspected", COMPLETED_BY(complete));
SWIFT_CLASS(parent, "Parent", COMPLETED_BY(complete));
SWIFT_SUBCLASS(child, &parent.class, &parent_meta, "Child", COMPLETED_BY(complete));
SWIFT_CLASS(eager, "Eager", COMPLETED_BY(complete));
SWIFT_CLASS(last, "Last", COMPLETED_BY(complete));
LISTED(messaged);
LISTED(looked_up);
LISTED(inspected);
LISTED(parent);
LISTED(child);
LISTED(eager);
LISTED(last);
IN_SECTION("objc_nlclslist") static void *non_lazy = &eager.class;

static Class grow(Class class, void *argument);
SWIFT_CLASS(grown, "Grown", COMPLETED_BY(grow));
LISTED(grown);
static Class grow(Class class, void *argument) {
    grown_ro.instance_size = 72;
    return _objc_realizeClassFromSwift(class, class);
}

static void initializers_run_once_before_first_use(void) {
    CHECK_NOTES("Eager");
    [[CLASS_OF(messaged) new] release];
    [CLASS_OF(messaged) hash];
    CHECK_NOTES("Messaged");
    CHECK(objc_getClass("LookedUp") == CLASS_OF(looked_up) && objc_getClass("LookedUp"));
    CHECK_NOTES("LookedUp");
    CHECK(class_getInstanceMethod(CLASS_OF(inspected), @selector(init)));
    CHECK_NOTES("Inspected");
    CHECK([CLASS_OF(child) superclass] == [CLASS_OF(parent) class]);
    CHECK_NOTES("Child");
    CHECK(class_getInstanceSize(CLASS_OF(grown)) == 72);
}

static Class move(Class class, void *argument);
SWIFT_CLASS(moving, "Moving", COMPLETED_BY(move));
LISTED(moving);
static struct swift_class *moved;
static Class move(Class class, void *argument) {
    note("move");
    moved = memcpy(malloc(sizeof moving), &moving, sizeof moving);
    return _objc_realizeClassFromSwift((Class)&moved->class, class);
}

static int answer(void) { return 42; }
static struct { uint32_t size, count; const char *name, *types; int (*code)(void); } answers = {24, 1, "answer", "i@:", answer};
static void *category[7] = {"Extra", &moving.class, &answers, &answers};
IN_SECTION("objc_catlist") static void *category_entry = category;

static void an_initializer_may_move_its_class(void) {
    Class class = objc_getClass("Moving");
    CHECK(class == (Class)&moved->class && objc_getClass("Moving") == class);
    id object = [CLASS_OF(moving) new];
    CHECK(object_getClass(object) == class);
    CHECK(SEND(int, object, @selector(answer)) == 42 && SEND(int, class, @selector(answer)) == 42);
    CHECK_NOTES("move");
    CHECK(times_listed(class) == 1 && times_listed(CLASS_OF(moving)) == 0);
    CHECK_NOTES("Last");
    CHECK(times_listed(CLASS_OF(messaged)) == 1);
}

SWIFT_CLASS(unlisted, "Unlisted");
SWIFT_CLASS(unlisted_incomplete, "Incomplete", COMPLETED_BY(complete));
SWIFT_CLASS(unlisted_inspected, "ByMetaclass");

static void a_class_needs_no_list(void) {
    CHECK(_objc_supportsLazyRealization());
    CHECK([CLASS_OF(unlisted) superclass] == [NSObject class]);
    CHECK([[CLASS_OF(unlisted_incomplete) new] class] == CLASS_OF(unlisted_incomplete));
    CHECK_NOTES("Incomplete");
    CHECK(class_respondsToSelector(object_getClass(CLASS_OF(unlisted_inspected)), @selector(alloc)));
}

SWIFT_CLASS(cart, "_TtC4Shop4Cart");
SWIFT_CLASS(standard, "_TtCs5Thing");
SWIFT_CLASS(nested, "_TtCC4Shop5Order4Line");
LISTED(cart);
LISTED(standard);
LISTED(nested);

__attribute__((objc_runtime_name("_TtP4Shop4Item_")))
@protocol Item
@end

static int has_name(const char **names, const char *name) {
    const char **each = names;
    while (*each && strcmp(*each, name))
        each++;
    int found = *each != NULL;
    free(names);
    return found;
}

static void names_are_dotted(void) {
    CHECK_TEXT(class_getName(CLASS_OF(cart)), "Shop.Cart");
    CHECK_TEXT(class_getName(object_getClass(CLASS_OF(cart))), "Shop.Cart");
    CHECK_TEXT(class_getName(CLASS_OF(standard)), "Swift.Thing");
    CHECK(objc_getClass("Shop.Cart") == CLASS_OF(cart) && objc_getClass("_TtC4Shop4Cart") == CLASS_OF(cart));
    CHECK(objc_getClass("Swift.Thing") == CLASS_OF(standard) && !objc_getClass("Shop.") && !objc_getClass("Shop.Item"));
    CHECK(!objc_allocateClassPair([NSObject class], "Shop.Cart", 0));
    // No lookup could find a nested class by a dotted name.
    CHECK_TEXT(class_getName(CLASS_OF(nested)), "_TtCC4Shop5Order4Line");
    CHECK(has_name(objc_copyClassNamesForImage(class_getImageName(CLASS_OF(cart)), NULL), "Shop.Cart"));
    objc_enumerateClasses(NULL, "Shop.", NULL, Nil, ^(Class class, BOOL *stop) { note(class_getName(class)); });
    CHECK_NOTES("Shop.Cart");

    CHECK_TEXT(protocol_getName(@protocol(Item)), "Shop.Item");
    CHECK(objc_getProtocol("Shop.Item") == @protocol(Item) && objc_getProtocol("_TtP4Shop4Item_") == @protocol(Item));
}

static void note_copy(Class original, Class copy) {
    CHECK(original == CLASS_OF(cart));
    note(class_isMetaClass(copy) ? "metaclass" : class_getName(copy));
}

static void check_is_copy(Class class) {
    struct swift_class *copy = (void *)((char *)class - offsetof(struct swift_class, class));
    CHECK(_class_isSwift(class) && copy->description == NULL);
    CHECK_TEXT(copy->before[0], "destructor");
    CHECK_TEXT(copy->method_table[1], "second");
    CHECK(object_getIndexedIvars(class) == copy + 1 && *(long *)(copy + 1) == 0);
}

static void subclasses_get_the_table_of_methods(void) {
    CHECK(_class_isSwift(CLASS_OF(cart)) && !_class_isSwift([NSObject class]) && !_class_isSwift(Nil));
    CHECK(objc_debug_swift_stable_abi_bit == STABLE_ABI);
    _objc_setClassCopyFixupHandler(note_copy);
    objc_disposeClassPair(objc_allocateClassPair([NSObject class], "Plain", 0));
    Class subclass = objc_allocateClassPair(CLASS_OF(cart), "Observed", sizeof(long));
    CHECK_NOTES("Observed metaclass");
    objc_registerClassPair(subclass);
    check_is_copy(subclass);
    [[subclass new] release];
    objc_disposeClassPair(subclass);
    check_is_copy(objc_duplicateClass(CLASS_OF(cart), "Twin", sizeof(long)));
    CHECK_NOTES("Twin");
}

static void uniqueness_is_a_count_of_one(void) {
    id object = [CLASS_OF(cart) new];
    CHECK(objc_isUniquelyReferenced(object) && !objc_isUniquelyReferenced([object retain]));
    [object release];
    CHECK(objc_isUniquelyReferenced(object) && !objc_isUniquelyReferenced(nil) && !objc_isUniquelyReferenced(CLASS_OF(cart)));
}

int main(void) {
    initializers_run_once_before_first_use();
    an_initializer_may_move_its_class();
    a_class_needs_no_list();
    names_are_dotted();
    subclasses_get_the_table_of_methods();
    uniqueness_is_a_count_of_one();
    puts("done"); //> done
}
