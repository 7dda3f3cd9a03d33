// Entry points that are exported but not public: those that compilers call, and those for root
// classes, debuggers and language bridges. They count references by hand, so include this only
// where ARC is off. The ARC functions are specified in clang's "Objective-C Automatic Reference
// Counting", under "Runtime support".
#ifndef _OBJC_INTERNAL_H
#define _OBJC_INTERNAL_H

#include <objc/message.h>

// Messages. objc_msgSendSuper2 takes the current class, and searches from its superclass.

OBJC_EXPORT void objc_msgSendSuper2(void);
OBJC_EXPORT void objc_msgSendSuper2_stret(void) OBJC_ARM64_UNAVAILABLE;
OBJC_EXPORT IMP object_getMethodImplementation(id object, SEL selector);
OBJC_EXPORT IMP object_getMethodImplementation_stret(id object, SEL selector) OBJC_ARM64_UNAVAILABLE;
// While this is on, each message is listed in /tmp/msgSends-PID.
OBJC_EXPORT void instrumentObjcMessageSends(BOOL on);

// Other names for the usual functions.
OBJC_EXPORT id objc_msgSend_noarg(id object, SEL selector);
OBJC_EXPORT void objc_msgSend_debug(void);
OBJC_EXPORT void objc_msgSendSuper2_debug(void);
#ifdef __x86_64__
OBJC_EXPORT void objc_msgSend_stret_debug(void);
OBJC_EXPORT void objc_msgSend_fpret_debug(void);
OBJC_EXPORT void objc_msgSend_fp2ret_debug(void);
OBJC_EXPORT void objc_msgSendSuper2_stret_debug(void);
#endif

// For assembly. Each takes a message's arguments and leaves them intact, with the method in r11.
OBJC_EXPORT void objc_msgLookup(void);
OBJC_EXPORT void objc_msgLookupSuper2(void);
#ifdef __x86_64__
OBJC_EXPORT void objc_msgLookup_stret(void);
OBJC_EXPORT void objc_msgLookup_fpret(void);
OBJC_EXPORT void objc_msgLookup_fp2ret(void);
OBJC_EXPORT void objc_msgLookupSuper2_stret(void);
#endif

// A message ref begins with one of these. Each is called with the ref in place of the selector.
#ifdef __x86_64__
OBJC_EXPORT void objc_msgSend_fixup(void);
OBJC_EXPORT void objc_msgSend_stret_fixup(void);
OBJC_EXPORT void objc_msgSend_fpret_fixup(void);
OBJC_EXPORT void objc_msgSend_fp2ret_fixup(void);
OBJC_EXPORT void objc_msgSendSuper2_fixup(void);
OBJC_EXPORT void objc_msgSendSuper2_stret_fixup(void);
#endif

// Shortcuts for common messages. Each sends the message if the class overrides it.

OBJC_EXPORT id objc_alloc(Class cls);
OBJC_EXPORT id objc_allocWithZone(Class cls);
OBJC_EXPORT id objc_alloc_init(Class cls);
OBJC_EXPORT id objc_opt_new(Class cls);
OBJC_EXPORT id objc_opt_self(id object);
OBJC_EXPORT Class objc_opt_class(id object);
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id object, Class cls);
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id object, SEL selector);

// Strong references and pools

OBJC_EXPORT id objc_retain(id object);
OBJC_EXPORT void objc_release(id object);
OBJC_EXPORT id objc_autorelease(id object);
OBJC_EXPORT id objc_retainAutorelease(id object);
OBJC_EXPORT id objc_retain_autorelease(id object);
OBJC_EXPORT id objc_retainBlock(id block);
OBJC_EXPORT void objc_storeStrong(id *location, id object);
OBJC_EXPORT void *objc_autoreleasePoolPush(void);
OBJC_EXPORT void objc_autoreleasePoolPop(void *token);
OBJC_EXPORT void *_objc_autoreleasePoolPush(void);
OBJC_EXPORT void _objc_autoreleasePoolPop(void *token);
OBJC_EXPORT void _objc_autoreleasePoolPrint(void);

// A returned object skips the pool when the callee's half meets the caller's.
OBJC_EXPORT id objc_autoreleaseReturnValue(id object);
OBJC_EXPORT id objc_retainAutoreleaseReturnValue(id object);
OBJC_EXPORT id objc_retainAutoreleasedReturnValue(id object);
OBJC_EXPORT id objc_claimAutoreleasedReturnValue(id object);
OBJC_EXPORT id objc_unsafeClaimAutoreleasedReturnValue(id object);

// Weak references. Given a dying object, the OrNil forms store nil; the others stop the program.

OBJC_EXPORT id objc_initWeak(id *location, id object);
OBJC_EXPORT id objc_initWeakOrNil(id *location, id object);
OBJC_EXPORT id objc_storeWeakOrNil(id *location, id object);
OBJC_EXPORT id objc_loadWeakRetained(id *location);
OBJC_EXPORT void objc_copyWeak(id *to, id *from);
OBJC_EXPORT void objc_moveWeak(id *to, id *from);
OBJC_EXPORT void objc_destroyWeak(id *location);
// Clears those to a dying object, for a class that frees its instances by itself.
OBJC_EXPORT void objc_clear_deallocating(id object);

// Synthesized accessors. `copy` is 0 to retain, 1 to copy and 2 to make a mutable copy.

OBJC_EXPORT id objc_getProperty(id object, SEL selector, ptrdiff_t offset, BOOL atomic);
OBJC_EXPORT void objc_setProperty(id object, SEL selector, ptrdiff_t offset, id value, BOOL atomic,
                                  signed char copy);
OBJC_EXPORT void objc_setProperty_atomic(id object, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic(id object, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_atomic_copy(id object, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic_copy(id object, SEL selector, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL hasStrong);
OBJC_EXPORT void objc_copyCppObjectAtomic(void *to, const void *from,
                                          void (*assign)(void *to, const void *from));

OBJC_EXPORT BOOL objc_sync_try_enter(id object);

// NSObject's own behaviour, for other root classes to call.

OBJC_EXPORT id _objc_rootAlloc(Class cls);
OBJC_EXPORT id _objc_rootAllocWithZone(Class cls, objc_zone_t zone);
OBJC_EXPORT id _objc_rootInit(id object);
OBJC_EXPORT id _objc_rootRetain(id object);
// Fails if the object has begun to deallocate.
OBJC_EXPORT bool _objc_rootTryRetain(id object);
OBJC_EXPORT void _objc_rootRelease(id object);
// Releases, and leaves it to the caller to deallocate.
OBJC_EXPORT bool _objc_rootReleaseWasZero(id object);
OBJC_EXPORT id _objc_rootAutorelease(id object);
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id object);
OBJC_EXPORT bool _objc_rootIsDeallocating(id object);
OBJC_EXPORT void _objc_rootDealloc(id object);
// From now on the last release of an instance sends `_objc_initiateDealloc`, and not `dealloc`.
OBJC_EXPORT void _class_setCustomDeallocInitiation(Class cls);
// Sends `dealloc`. It suits `dispatch_async_f`.
OBJC_EXPORT void _objc_deallocOnMainThreadHelper(void *object);
OBJC_EXPORT uintptr_t _objc_rootHash(id object);
OBJC_EXPORT objc_zone_t _objc_rootZone(id object);

// Classes

// Runs once, before any image's initializers.
OBJC_EXPORT void _objc_init(void);
// Returns how many of the `count` objects it could make.
OBJC_EXPORT unsigned class_createInstances(Class cls, size_t extraBytes, id *objects, unsigned count);
// Unlike objc_copyClassList, this realizes nothing.
OBJC_EXPORT Class *objc_copyRealizedClassList(unsigned int *count);
// The encoding that keeps the class names of objects and the signatures of blocks.
OBJC_EXPORT const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL selector, BOOL required,
                                                        BOOL instance);

// As objc_allocateClassPair, in memory that stays the caller's.
#define OBJC_MAX_CLASS_SIZE (32 * sizeof(void *))
OBJC_EXPORT Class objc_initializeClassPair(Class superclass, const char *name, Class cls, Class metaclass);
OBJC_EXPORT Class *objc_copyClassesForImage(const char *image, unsigned int *count);
OBJC_EXPORT const char **objc_copyClassNamesForImageHeader(const struct mach_header *header, unsigned int *count);
// Whether the class is from objc_getFutureClass, and no image has defined it yet.
OBJC_EXPORT BOOL _class_isFutureClass(Class cls);
// The function is called before each +initialize, and at once for those that have begun.
typedef void (*_objc_func_willInitializeClass)(void *context, Class cls);
OBJC_EXPORT void _objc_addWillInitializeClassFunc(_objc_func_willInitializeClass function, void *context);

// NULL unless the selector is registered.
OBJC_EXPORT SEL sel_lookUpByName(const char *name);
// Returns a copied list of the selectors that the class already had.
OBJC_EXPORT SEL *class_addMethodsBulk(Class cls, const SEL *selectors, const IMP *imps, const char **types,
                                      uint32_t count, uint32_t *failures);
OBJC_EXPORT void class_replaceMethodsBulk(Class cls, const SEL *selectors, const IMP *imps, const char **types,
                                          uint32_t count);
OBJC_EXPORT void _method_setImplementationRawUnsafe(Method method, IMP imp);

typedef uintptr_t objc_ivar_memory_management_t;
enum {
    objc_ivar_memoryUnknown,
    objc_ivar_memoryStrong,
    objc_ivar_memoryWeak,
    objc_ivar_memoryUnretained
};
OBJC_EXPORT objc_ivar_memory_management_t _class_getIvarMemoryManagement(Class cls, Ivar ivar);

struct objc_image_info {
    uint32_t version;
    uint32_t flags;
};
// Registers and realizes class metadata that is in no image's class list.
OBJC_EXPORT Class objc_readClassPair(Class cls, const struct objc_image_info *info);
// Reads a class reference. One with its low bit set points to a stub: the word 1, then a function
// that returns the class. The reference is then replaced by that class.
OBJC_EXPORT Class objc_loadClassref(Class *reference);

// Swift

OBJC_EXPORT BOOL _class_isSwift(Class cls);
OBJC_EXPORT const uintptr_t objc_debug_swift_stable_abi_bit;
OBJC_EXPORT bool _objc_supportsLazyRealization(void);
// Whether the retain count is 1.
OBJC_EXPORT BOOL objc_isUniquelyReferenced(id object);
// Each handler is told of every class and metaclass that starts as a copy of a Swift class.
OBJC_EXPORT void _objc_setClassCopyFixupHandler(void (*handler)(Class original, Class copy));
// As objc_addLoadImageFunc. `sections` is NULL.
struct _dyld_section_location_info_s;
typedef void (*objc_func_loadImage2)(const struct mach_header *header,
                                     struct _dyld_section_location_info_s *sections);
OBJC_EXPORT void objc_addLoadImageFunc2(objc_func_loadImage2 function);

// Debuggers

// The bits of an isa that hold the class.
OBJC_EXPORT const uintptr_t objc_debug_isa_class_mask;
// An isa holds more than that if its bits under this mask have this value.
OBJC_EXPORT const uintptr_t objc_debug_isa_magic_mask, objc_debug_isa_magic_value;
// Changes whenever a class is realized or freed.
OBJC_EXPORT uintptr_t objc_debug_realized_class_generation_count;
// Returns how many classes are realized, or SIZE_MAX if the runtime is locked. It does not allocate.
OBJC_EXPORT size_t _objc_getRealizedClassList_trylock(Class *buffer, size_t capacity);
// Nil unless the class is a registered one.
OBJC_EXPORT Class gdb_class_getClass(Class cls);
OBJC_EXPORT Class gdb_object_getClass(id object);
typedef struct objc_imp_cache_entry {
    SEL sel;
    IMP imp;
} objc_imp_cache_entry;
OBJC_EXPORT objc_imp_cache_entry *class_copyImpCache(Class cls, int *count);

// Tagged pointers. On x86-64 bit 0 is set, and once the obfuscator is xor-ed out, bits 1 to 3
// hold tags 0 to 6 under a 60-bit payload. Where those bits hold 7, bits 4 to 11 hold tags
// 8 to 263, less 8, under a 52-bit payload.

typedef uint16_t objc_tag_index_t;
OBJC_EXPORT uintptr_t objc_debug_taggedpointer_obfuscator;
OBJC_EXPORT void _objc_registerTaggedPointerClass(objc_tag_index_t tag, Class cls);
OBJC_EXPORT Class _objc_getClassForTag(objc_tag_index_t tag);

// A pointer is tagged if it has the bits of the mask. Its class is at `pointer >> slot_shift &
// slot_mask` in the table, and its payload is `pointer << lshift >> rshift`. Try the `ext` set first.
OBJC_EXPORT const uintptr_t objc_debug_taggedpointer_mask, objc_debug_taggedpointer_slot_mask;
OBJC_EXPORT const unsigned objc_debug_taggedpointer_slot_shift;
OBJC_EXPORT const unsigned objc_debug_taggedpointer_payload_lshift, objc_debug_taggedpointer_payload_rshift;
OBJC_EXPORT Class objc_debug_taggedpointer_classes[];
OBJC_EXPORT const uintptr_t objc_debug_taggedpointer_ext_mask, objc_debug_taggedpointer_ext_slot_mask;
OBJC_EXPORT const unsigned objc_debug_taggedpointer_ext_slot_shift;
OBJC_EXPORT const unsigned objc_debug_taggedpointer_ext_payload_lshift, objc_debug_taggedpointer_ext_payload_rshift;
OBJC_EXPORT Class objc_debug_taggedpointer_ext_classes[];

#endif
