// The interface of the retired garbage collector. As on macOS, each function does what it did
// with collection turned off, so code that supported both kinds of memory management compiles.
#ifndef _OBJC_AUTO_H_
#define _OBJC_AUTO_H_

#include <objc/runtime.h>
#include <string.h>

// Options of objc_collect and objc_clear_stack
enum {
    OBJC_RATIO_COLLECTION = 0,
    OBJC_GENERATIONAL_COLLECTION = 1,
    OBJC_FULL_COLLECTION = 2,
    OBJC_EXHAUSTIVE_COLLECTION = 3,
    OBJC_COLLECT_IF_NEEDED = 1 << 3,
    OBJC_WAIT_UNTIL_DONE = 1 << 4
};
enum { OBJC_CLEAR_RESIDENT_STACK = 1 };

#define _OBJC_GC static __inline __attribute__((unused))

_OBJC_GC BOOL objc_collectingEnabled(void) { return NO; }
_OBJC_GC BOOL objc_collecting_enabled(void) { return NO; }
_OBJC_GC objc_zone_t objc_collectableZone(void) { return NULL; }
_OBJC_GC BOOL objc_is_finalized(void *object) { (void)object; return NO; }

_OBJC_GC void objc_collect(unsigned long options) { (void)options; }
_OBJC_GC void objc_clear_stack(unsigned long options) { (void)options; }
_OBJC_GC void objc_setCollectionThreshold(size_t bytes) { (void)bytes; }
_OBJC_GC void objc_setCollectionRatio(size_t ratio) { (void)ratio; }
_OBJC_GC void objc_finalizeOnMainThread(Class cls) { (void)cls; }
_OBJC_GC void objc_startCollectorThread(void) {}
_OBJC_GC void objc_registerThreadWithCollector(void) {}
_OBJC_GC void objc_unregisterThreadWithCollector(void) {}
_OBJC_GC void objc_assertRegisteredThreadWithCollector(void) {}

_OBJC_GC void *objc_memmove_collectable(void *to, const void *from, size_t size) {
    return memmove(to, from, size);
}

// Write barriers, which are plain stores. ARC has no use for them.
#if !__has_feature(objc_arc)
_OBJC_GC id objc_read_weak(id *location) { return *location; }
_OBJC_GC id objc_assign_weak(id value, id *location) { return *location = value; }
_OBJC_GC id objc_assign_global(id value, id *location) { return *location = value; }
_OBJC_GC id objc_assign_threadlocal(id value, id *location) { return *location = value; }
_OBJC_GC id objc_assign_strongCast(id value, id *location) { return *location = value; }
_OBJC_GC id objc_assign_ivar(id value, id object, ptrdiff_t offset) {
    return *(id *)(void *)((char *)object + offset) = value;
}

_OBJC_GC BOOL objc_atomicCompareAndSwapPtr(id expected, id value, volatile id *location) {
    return __sync_bool_compare_and_swap((void *volatile *)location, (void *)expected, (void *)value);
}
#define objc_atomicCompareAndSwapPtrBarrier objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapGlobal objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapGlobalBarrier objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapInstanceVariable objc_atomicCompareAndSwapPtr
#define objc_atomicCompareAndSwapInstanceVariableBarrier objc_atomicCompareAndSwapPtr
#endif

#endif
