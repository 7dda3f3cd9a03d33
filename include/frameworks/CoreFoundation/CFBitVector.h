#pragma once

#include <CoreFoundation/CFBase.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef UInt32 CFBit;
typedef const struct CF_BRIDGED_TYPE(id) __CFBitVector *CFBitVectorRef;
typedef struct CF_BRIDGED_MUTABLE_TYPE(id) __CFBitVector *CFMutableBitVectorRef;

CF_EXPORT CFTypeID CFBitVectorGetTypeID(void);
CF_EXPORT CFBitVectorRef CFBitVectorCreate(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex count);
CF_EXPORT CFMutableBitVectorRef CFBitVectorCreateMutable(CFAllocatorRef allocator, CFIndex capacity);
CF_EXPORT CFBitVectorRef CFBitVectorCreateCopy(CFAllocatorRef allocator, CFBitVectorRef vector);
CF_EXPORT CFMutableBitVectorRef CFBitVectorCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, CFBitVectorRef vector);
CF_EXPORT CFIndex CFBitVectorGetCount(CFBitVectorRef vector);
CF_EXPORT CFIndex CFBitVectorGetCountOfBit(CFBitVectorRef vector, CFRange range, CFBit value);
CF_EXPORT Boolean CFBitVectorContainsBit(CFBitVectorRef vector, CFRange range, CFBit value);
CF_EXPORT CFBit CFBitVectorGetBitAtIndex(CFBitVectorRef vector, CFIndex index);
CF_EXPORT void CFBitVectorGetBits(CFBitVectorRef vector, CFRange range, UInt8 *bytes);
CF_EXPORT CFIndex CFBitVectorGetFirstIndexOfBit(CFBitVectorRef vector, CFRange range, CFBit value);
CF_EXPORT CFIndex CFBitVectorGetLastIndexOfBit(CFBitVectorRef vector, CFRange range, CFBit value);
CF_EXPORT void CFBitVectorSetCount(CFMutableBitVectorRef vector, CFIndex count);
CF_EXPORT void CFBitVectorFlipBitAtIndex(CFMutableBitVectorRef vector, CFIndex index);
CF_EXPORT void CFBitVectorFlipBits(CFMutableBitVectorRef vector, CFRange range);
CF_EXPORT void CFBitVectorSetBitAtIndex(CFMutableBitVectorRef vector, CFIndex index, CFBit value);
CF_EXPORT void CFBitVectorSetBits(CFMutableBitVectorRef vector, CFRange range, CFBit value);
CF_EXPORT void CFBitVectorSetAllBits(CFMutableBitVectorRef vector, CFBit value);

CF_IMPLICIT_BRIDGING_DISABLED
