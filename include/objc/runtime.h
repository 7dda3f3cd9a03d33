// Looking at and changing classes, methods, ivars, properties and protocols.
//
// A function with `copy` in its name returns memory that the caller frees with free(). A copied
// list has one more, null, element than its count, and an empty list is NULL.
#ifndef _OBJC_RUNTIME_H
#define _OBJC_RUNTIME_H

#include <objc/objc.h>
#include <stdarg.h>
#include <stdint.h>

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_category *Category;
typedef struct objc_property *objc_property_t;
struct objc_method_list;
struct mach_header;

struct objc_method_description {
    SEL name;
    char *types;
};

// One item of a property's attribute string: "T" and a type, "N" and "", "V" and an ivar's name.
typedef struct {
    const char *name;
    const char *value;
} objc_property_attribute_t;

// Objects

OBJC_EXPORT Class object_getClass(id object);
// Returns the class that the object had.
OBJC_EXPORT Class object_setClass(id object, Class cls);
OBJC_EXPORT BOOL object_isClass(id object);
OBJC_EXPORT id class_createInstance(Class cls, size_t extraBytes) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id object_copy(id object, size_t extraBytes) OBJC_ARC_UNAVAILABLE;
OBJC_EXPORT id object_dispose(id object) OBJC_ARC_UNAVAILABLE;
// Make and unmake an object in the caller's memory, which must start out zeroed.
OBJC_EXPORT id objc_constructInstance(Class cls, void *bytes) OBJC_ARC_UNAVAILABLE;
OBJC_EXPORT void *objc_destructInstance(id object) OBJC_ARC_UNAVAILABLE;

// These honour an ivar's strong or weak ownership. Where the class does not record it, the plain
// setters store without retaining and the StrongDefault setters retain.
OBJC_EXPORT id object_getIvar(id object, Ivar ivar);
OBJC_EXPORT void object_setIvar(id object, Ivar ivar, id value);
OBJC_EXPORT void object_setIvarWithStrongDefault(id object, Ivar ivar, id value);
OBJC_EXPORT Ivar object_getInstanceVariable(id object, const char *name, void **value)
    OBJC_ARC_UNAVAILABLE;
OBJC_EXPORT Ivar object_setInstanceVariable(id object, const char *name, void *value)
    OBJC_ARC_UNAVAILABLE;
OBJC_EXPORT Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name, void *value)
    OBJC_ARC_UNAVAILABLE;

// Finding classes. A Swift class or protocol answers to its mangled name and to "Module.Name".

OBJC_EXPORT Class objc_getClass(const char *name);
OBJC_EXPORT Class objc_lookUpClass(const char *name);
OBJC_EXPORT Class objc_getMetaClass(const char *name);
// Stops the program if there is no such class.
OBJC_EXPORT Class objc_getRequiredClass(const char *name);
// The address that the class will have once an image defines it.
OBJC_EXPORT Class objc_getFutureClass(const char *name) OBJC_ARC_UNAVAILABLE;
// Fills at most `capacity` elements and returns the number of classes there are.
OBJC_EXPORT int objc_getClassList(Class *buffer, int capacity);
OBJC_EXPORT Class *objc_copyClassList(unsigned int *count);

// `image` is a dlopen handle, an image's header, NULL for the caller's image, or this constant for
// classes made at run time. A null filter lets every class pass.
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)
#ifdef __BLOCKS__
OBJC_EXPORT void objc_enumerateClasses(const void *image, const char *namePrefix,
                                       Protocol *conformingTo, Class subclassing,
                                       void (^visit)(Class cls, BOOL *stop) OBJC_NOESCAPE)
    OBJC_NOT_TAIL_CALLED;
#endif

// Classes. Lookups by name search the superclasses too; copied lists hold only the class's own.

OBJC_EXPORT const char *class_getName(Class cls);
OBJC_EXPORT BOOL class_isMetaClass(Class cls);
OBJC_EXPORT Class class_getSuperclass(Class cls);
OBJC_EXPORT size_t class_getInstanceSize(Class cls);
OBJC_EXPORT int class_getVersion(Class cls);
OBJC_EXPORT void class_setVersion(Class cls, int version);

OBJC_EXPORT Ivar class_getInstanceVariable(Class cls, const char *name);
OBJC_EXPORT Ivar class_getClassVariable(Class cls, const char *name);
OBJC_EXPORT Ivar *class_copyIvarList(Class cls, unsigned int *count);
// In each byte of a layout the high half counts words to skip, and the low half words that match.
OBJC_EXPORT const uint8_t *class_getIvarLayout(Class cls);
OBJC_EXPORT const uint8_t *class_getWeakIvarLayout(Class cls);

OBJC_EXPORT Method class_getInstanceMethod(Class cls, SEL selector);
OBJC_EXPORT Method class_getClassMethod(Class cls, SEL selector);
OBJC_EXPORT Method *class_copyMethodList(Class cls, unsigned int *count);
OBJC_EXPORT BOOL class_respondsToSelector(Class cls, SEL selector);
// What a message would call: the forwarder, if the class has no such method.
OBJC_EXPORT IMP class_getMethodImplementation(Class cls, SEL selector);
OBJC_EXPORT IMP class_getMethodImplementation_stret(Class cls, SEL selector) OBJC_ARM64_UNAVAILABLE;

// Unlike +conformsToProtocol:, this does not ask the superclasses.
OBJC_EXPORT BOOL class_conformsToProtocol(Class cls, Protocol *protocol);
OBJC_EXPORT Protocol *__unsafe_unretained *class_copyProtocolList(Class cls, unsigned int *count);
OBJC_EXPORT objc_property_t class_getProperty(Class cls, const char *name);
OBJC_EXPORT objc_property_t *class_copyPropertyList(Class cls, unsigned int *count);

// Changing classes. An `add` returns NO if the class itself already has the item. A method whose
// implementation is NULL hides an inherited one, so that its message is forwarded.

OBJC_EXPORT BOOL class_addMethod(Class cls, SEL selector, IMP imp, const char *types);
// Returns the function replaced, or NULL if the method had to be added.
OBJC_EXPORT IMP class_replaceMethod(Class cls, SEL selector, IMP imp, const char *types);
OBJC_EXPORT BOOL class_addProtocol(Class cls, Protocol *protocol);
OBJC_EXPORT BOOL class_addProperty(Class cls, const char *name,
                                   const objc_property_attribute_t *attributes, unsigned int count);
OBJC_EXPORT void class_replaceProperty(Class cls, const char *name,
                                       const objc_property_attribute_t *attributes, unsigned int count);

// Making classes. Ivars and layouts can be set only between allocating and registering.

// Returns Nil if the name is taken. A Nil superclass makes a root class.
OBJC_EXPORT Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes);
OBJC_EXPORT BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t log2Alignment,
                               const char *type);
OBJC_EXPORT void class_setIvarLayout(Class cls, const uint8_t *layout);
OBJC_EXPORT void class_setWeakIvarLayout(Class cls, const uint8_t *layout);
OBJC_EXPORT void objc_registerClassPair(Class cls);
// The class must have no instances and no subclasses left.
OBJC_EXPORT void objc_disposeClassPair(Class cls);
// The duplicate has its own methods but shares the original's metaclass.
OBJC_EXPORT Class objc_duplicateClass(Class original, const char *name, size_t extraBytes);

// Methods. Argument 0 is the receiver and argument 1 the selector.

OBJC_EXPORT SEL method_getName(Method method);
OBJC_EXPORT IMP method_getImplementation(Method method);
OBJC_EXPORT const char *method_getTypeEncoding(Method method);
OBJC_EXPORT struct objc_method_description *method_getDescription(Method method);
OBJC_EXPORT unsigned int method_getNumberOfArguments(Method method);
OBJC_EXPORT char *method_copyReturnType(Method method);
OBJC_EXPORT char *method_copyArgumentType(Method method, unsigned int index);
// These two fill the buffer as strncpy does.
OBJC_EXPORT void method_getReturnType(Method method, char *buffer, size_t size);
OBJC_EXPORT void method_getArgumentType(Method method, unsigned int index, char *buffer, size_t size);
// Every thread sees the change by the time these return.
OBJC_EXPORT IMP method_setImplementation(Method method, IMP imp);
OBJC_EXPORT void method_exchangeImplementations(Method first, Method second);

// A method made from a copy of a block, which takes the receiver but not the selector.
OBJC_EXPORT IMP imp_implementationWithBlock(id block);
OBJC_EXPORT id imp_getBlock(IMP imp);
OBJC_EXPORT BOOL imp_removeBlock(IMP imp);

OBJC_EXPORT BOOL sel_isEqual(SEL first, SEL second);

// Ivars and properties

OBJC_EXPORT const char *ivar_getName(Ivar ivar);
OBJC_EXPORT const char *ivar_getTypeEncoding(Ivar ivar);
OBJC_EXPORT ptrdiff_t ivar_getOffset(Ivar ivar);

OBJC_EXPORT const char *property_getName(objc_property_t property);
OBJC_EXPORT const char *property_getAttributes(objc_property_t property);
OBJC_EXPORT objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                                  unsigned int *count);
OBJC_EXPORT char *property_copyAttributeValue(objc_property_t property, const char *attribute);

// Protocols. Lookups by name search the adopted protocols too; copied lists do not.

OBJC_EXPORT Protocol *objc_getProtocol(const char *name);
OBJC_EXPORT Protocol *__unsafe_unretained *objc_copyProtocolList(unsigned int *count);
OBJC_EXPORT const char *protocol_getName(Protocol *protocol);
OBJC_EXPORT BOOL protocol_isEqual(Protocol *first, Protocol *second);
OBJC_EXPORT BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);
OBJC_EXPORT Protocol *__unsafe_unretained *protocol_copyProtocolList(Protocol *protocol,
                                                                     unsigned int *count);
OBJC_EXPORT struct objc_method_description
protocol_getMethodDescription(Protocol *protocol, SEL selector, BOOL required, BOOL instance);
OBJC_EXPORT struct objc_method_description *
protocol_copyMethodDescriptionList(Protocol *protocol, BOOL required, BOOL instance, unsigned int *count);
OBJC_EXPORT objc_property_t protocol_getProperty(Protocol *protocol, const char *name, BOOL required,
                                                 BOOL instance);
OBJC_EXPORT objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned int *count);
OBJC_EXPORT objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned int *count,
                                                        BOOL required, BOOL instance);

// A protocol can be added to only between allocating and registering it.
OBJC_EXPORT Protocol *objc_allocateProtocol(const char *name);
OBJC_EXPORT void protocol_addMethodDescription(Protocol *protocol, SEL selector, const char *types,
                                               BOOL required, BOOL instance);
OBJC_EXPORT void protocol_addProtocol(Protocol *protocol, Protocol *adopted);
OBJC_EXPORT void protocol_addProperty(Protocol *protocol, const char *name,
                                      const objc_property_attribute_t *attributes, unsigned int count,
                                      BOOL required, BOOL instance);
OBJC_EXPORT void objc_registerProtocol(Protocol *protocol);

// Images: the executable and the libraries that hold Objective-C metadata, named by path.

OBJC_EXPORT const char **objc_copyImageNames(unsigned int *count);
OBJC_EXPORT const char *class_getImageName(Class cls);
OBJC_EXPORT const char **objc_copyClassNamesForImage(const char *image, unsigned int *count);

// Weak references and associated objects

// The result is autoreleased, or nil once the object has begun to deallocate.
OBJC_EXPORT id objc_loadWeak(id *location);
OBJC_EXPORT id objc_storeWeak(id *location, id object);

typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303
};

// Keys compare by address. A nil value removes the association.
OBJC_EXPORT void objc_setAssociatedObject(id object, const void *key, id value,
                                          objc_AssociationPolicy policy);
OBJC_EXPORT id objc_getAssociatedObject(id object, const void *key);
OBJC_EXPORT void objc_removeAssociatedObjects(id object);

// Handlers and hooks

// Called by for...in when its collection changes. Without a handler it stops the program.
OBJC_EXPORT void objc_enumerationMutation(id collection);
OBJC_EXPORT void objc_setEnumerationMutationHandler(void (*handler)(id collection));
// The handlers receive, as if they were the method, each message that nothing implements.
OBJC_EXPORT void objc_setForwardHandler(void *handler, void *structReturnHandler);

// Each setter stores the previous hook first. A hook calls that one for what it does not know.
typedef BOOL (*objc_hook_getImageName)(Class cls, const char **imageName);
OBJC_EXPORT void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName *previous);

#define OBJC_GETCLASSHOOK_DEFINED 1
typedef BOOL (*objc_hook_getClass)(const char *name, Class *cls);
OBJC_EXPORT void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *previous);

// Names a class whose metadata has no name.
#define OBJC_SETHOOK_LAZYCLASSNAMER_DEFINED 1
typedef const char *(*objc_hook_lazyClassNamer)(Class cls);
OBJC_EXPORT void objc_setHook_lazyClassNamer(objc_hook_lazyClassNamer hook,
                                             objc_hook_lazyClassNamer *previous);

// The function is called for each image already loaded, then for each new one.
#define OBJC_ADDLOADIMAGEFUNC_DEFINED 1
typedef void (*objc_func_loadImage)(const struct mach_header *header);
OBJC_EXPORT void objc_addLoadImageFunc(objc_func_loadImage function);

// Realizes a class whose metadata was finished at run time, in place of `previously` if not null.
#define OBJC_REALIZECLASSFROMSWIFT_DEFINED 1
typedef Class (*_objc_swiftMetadataInitializer)(Class cls, void *argument);
OBJC_EXPORT Class _objc_realizeClassFromSwift(Class cls, void *previously);

// Type encodings

#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_PTR '^'
#define _C_BFLD 'b'
#define _C_VECTOR '!'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'

// Qualifiers, which precede a type

#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'
#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'
#define _C_GNUREGISTER '+'

// Deprecated

OBJC_EXPORT Class class_setSuperclass(Class cls, Class superclass)
    OBJC_DEPRECATED("the ivars of a class that is in use are not laid out again");
OBJC_EXPORT void _objc_flush_caches(Class cls) OBJC_DEPRECATED("the runtime keeps its caches right");
OBJC_EXPORT IMP class_lookupMethod(Class cls, SEL selector)
    OBJC_DEPRECATED("call class_getMethodImplementation");
OBJC_EXPORT BOOL class_respondsToMethod(Class cls, SEL selector)
    OBJC_DEPRECATED("call class_respondsToSelector");
OBJC_EXPORT id object_copyFromZone(id object, size_t extraBytes, void *zone)
    OBJC_DEPRECATED("call object_copy");
OBJC_EXPORT id class_createInstanceFromZone(Class cls, size_t extraBytes, void *zone)
    OBJC_DEPRECATED("call class_createInstance");

#endif
