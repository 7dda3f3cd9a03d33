// Class metadata as Swift's compiler writes it, for tests to spell out by hand.
#pragma once

#include "check.h"

#ifdef __APPLE__
#define SYMBOL(name) __asm("_" name)
#define IN_SECTION(name) __attribute__((used, section("__DATA,__" name ",regular,no_dead_strip")))
#else
#define SYMBOL(name) __asm(name)
#define IN_SECTION(name) __attribute__((used, section(name)))
#endif

enum { RO_META = 1, RO_HAS_INITIALIZER = 1 << 6, RO_FORBIDS_ASSOCIATIONS = 1 << 10, STABLE_ABI = 2 };

struct ro {
    uint32_t flags, instance_start, instance_size, reserved;
    const void *ivar_layout;
    const char *name;
    void *methods, *protocols, *ivars, *weak_layout, *properties;
    _objc_swiftMetadataInitializer initializer;
};

struct class {
    void *isa, *superclass, *cache, *vtable;
    char *data;
};

struct swift_class {
    void *before[2];
    struct class class;
    uint32_t flags_and_instance_layout[4], size, bytes_before;
    const char *description;
    const char *method_table[2];
};

extern char _objc_empty_cache[];
extern struct class root_class SYMBOL("OBJC_CLASS_$_NSObject"), root_metaclass SYMBOL("OBJC_METACLASS_$_NSObject");

// Defines `variable`, its metaclass and their ros. What follows the name sets fields of the class's ro.
#define SWIFT_SUBCLASS(variable, parent, parent_metaclass, class_name, ...)                                  \
    static struct ro variable##_ro = {.instance_start = 8, .instance_size = 8, .name = class_name, __VA_ARGS__}; \
    static struct ro variable##_meta_ro = {RO_META, 40, 40, .name = class_name};                             \
    static struct class variable##_meta = {&root_metaclass, parent_metaclass, _objc_empty_cache, NULL,       \
                                           (char *)&variable##_meta_ro};                                     \
    static struct swift_class variable = {                                                                   \
        {"destructor", "witnesses"},                                                                         \
        {&variable##_meta, parent, _objc_empty_cache, NULL, (char *)&variable##_ro + STABLE_ABI},            \
        .size = sizeof(struct swift_class), .bytes_before = offsetof(struct swift_class, class),             \
        .description = "description", {"first", "second"}}
#define SWIFT_CLASS(variable, ...) SWIFT_SUBCLASS(variable, &root_class, &root_metaclass, __VA_ARGS__)

#define CLASS_OF(variable) ((Class)&variable.class)
#define LISTED(variable) IN_SECTION("objc_classlist") static void *variable##_entry = &variable.class

static inline int times_listed(Class class) {
    unsigned count, found = 0;
    Class *classes = objc_copyClassList(&count);
    while (count--)
        found += classes[count] == class;
    free(classes);
    return found;
}
