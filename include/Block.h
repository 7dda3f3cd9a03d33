// The blocks runtime: moving a block and its captures from the stack to the heap.
#ifndef _Block_H_
#define _Block_H_

#ifndef BLOCK_EXPORT
#ifdef __cplusplus
#define BLOCK_EXPORT extern "C"
#else
#define BLOCK_EXPORT extern
#endif
#endif

// Copies a stack block, retains a heap block, and returns a global block as it is.
BLOCK_EXPORT void *_Block_copy(const void *block);
BLOCK_EXPORT void _Block_release(const void *block);

// For the copy and dispose helpers that the compiler writes.
BLOCK_EXPORT void _Block_object_assign(void *destination, const void *captured, const int flags);
BLOCK_EXPORT void _Block_object_dispose(const void *captured, const int flags);

// The classes of block literals.
BLOCK_EXPORT void *_NSConcreteGlobalBlock[32];
BLOCK_EXPORT void *_NSConcreteStackBlock[32];

// Variadic, because a block literal may hold commas.
#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

#endif
