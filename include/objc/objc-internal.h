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

struct objc_image_info {
    uint32_t version;
    uint32_t flags;
};
// Registers and realizes class metadata that is in no image's class list.
OBJC_EXPORT Class objc_readClassPair(Class cls, const struct objc_image_info *info);
// Reads a class reference. One with its low bit set points to a stub: the word 1, then a function
// that returns the class. The reference is then replaced by that class.
OBJC_EXPORT Class objc_loadClassref(Class *reference);

// The bits of an isa that hold the class.
OBJC_EXPORT const uintptr_t objc_debug_isa_class_mask;

// Tagged pointers. On x86-64 bit 0 is set, and once the obfuscator is xor-ed out, bits 1 to 3
// hold tags 0 to 6 under a 60-bit payload. Where those bits hold 7, bits 4 to 11 hold tags
// 8 to 263, less 8, under a 52-bit payload.

typedef uint16_t objc_tag_index_t;
OBJC_EXPORT uintptr_t objc_debug_taggedpointer_obfuscator;
OBJC_EXPORT void _objc_registerTaggedPointerClass(objc_tag_index_t tag, Class cls);
OBJC_EXPORT Class _objc_getClassForTag(objc_tag_index_t tag);

#endif
