#pragma once

#include <CoreFoundation/CFBase.h>

typedef CFIndex CFByteOrder;
enum __CFByteOrder { CFByteOrderUnknown, CFByteOrderLittleEndian, CFByteOrderBigEndian };

typedef struct { uint32_t v; } CFSwappedFloat32;
typedef struct { uint64_t v; } CFSwappedFloat64;

CF_INLINE CFByteOrder CFByteOrderGetCurrent(void) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? CFByteOrderBigEndian : CFByteOrderLittleEndian;
}

#define _CF_SWAP_UNLESS(order, name, bits) \
    CF_INLINE uint##bits##_t name(uint##bits##_t value) { \
        return CFByteOrderGetCurrent() == order ? value : __builtin_bswap##bits(value); \
    }
#define _CF_SWAPS(bits) \
    _CF_SWAP_UNLESS(CFByteOrderUnknown, CFSwapInt##bits, bits) \
    _CF_SWAP_UNLESS(CFByteOrderBigEndian, CFSwapInt##bits##BigToHost, bits) \
    _CF_SWAP_UNLESS(CFByteOrderBigEndian, CFSwapInt##bits##HostToBig, bits) \
    _CF_SWAP_UNLESS(CFByteOrderLittleEndian, CFSwapInt##bits##LittleToHost, bits) \
    _CF_SWAP_UNLESS(CFByteOrderLittleEndian, CFSwapInt##bits##HostToLittle, bits)
#define _CF_FLOAT_SWAPS(Name, type, bits) \
    CF_INLINE CFSwappedFloat##bits CFConvert##Name##HostToSwapped(type value) { \
        CFSwappedFloat##bits swapped; \
        __builtin_memcpy(&swapped, &value, sizeof value); \
        swapped.v = CFSwapInt##bits##HostToBig(swapped.v); \
        return swapped; \
    } \
    CF_INLINE type CFConvert##Name##SwappedToHost(CFSwappedFloat##bits swapped) { \
        type value; \
        swapped.v = CFSwapInt##bits##BigToHost(swapped.v); \
        __builtin_memcpy(&value, &swapped, sizeof value); \
        return value; \
    }

_CF_SWAPS(16)
_CF_SWAPS(32)
_CF_SWAPS(64)
_CF_FLOAT_SWAPS(Float32, float, 32)
_CF_FLOAT_SWAPS(Float64, double, 64)
_CF_FLOAT_SWAPS(Float, float, 32)
_CF_FLOAT_SWAPS(Double, double, 64)

#undef _CF_SWAP_UNLESS
#undef _CF_SWAPS
#undef _CF_FLOAT_SWAPS
