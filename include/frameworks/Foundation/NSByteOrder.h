#import <CoreFoundation/CFByteOrder.h>
#import <Foundation/NSObjCRuntime.h>

enum {
    NS_UnknownByteOrder = CFByteOrderUnknown,
    NS_LittleEndian = CFByteOrderLittleEndian,
    NS_BigEndian = CFByteOrderBigEndian,
};

typedef struct { unsigned int v; } NSSwappedFloat;
typedef struct { unsigned long long v; } NSSwappedDouble;

NS_INLINE long NSHostByteOrder(void) { return CFByteOrderGetCurrent(); }

#define _NS_SWAPS(Name, type, bits) \
    NS_INLINE type NSSwap##Name(type value) { return CFSwapInt##bits(value); } \
    NS_INLINE type NSSwapBig##Name##ToHost(type value) { return CFSwapInt##bits##BigToHost(value); } \
    NS_INLINE type NSSwapHost##Name##ToBig(type value) { return CFSwapInt##bits##HostToBig(value); } \
    NS_INLINE type NSSwapLittle##Name##ToHost(type value) { return CFSwapInt##bits##LittleToHost(value); } \
    NS_INLINE type NSSwapHost##Name##ToLittle(type value) { return CFSwapInt##bits##HostToLittle(value); }
#define _NS_ORDERED_FLOAT_SWAPS(Name, type, bits, Order) \
    NS_INLINE type NSSwap##Order##Name##ToHost(NSSwapped##Name swapped) { \
        swapped.v = CFSwapInt##bits##Order##ToHost(swapped.v); \
        return NSConvertSwapped##Name##ToHost(swapped); \
    } \
    NS_INLINE NSSwapped##Name NSSwapHost##Name##To##Order(type value) { \
        NSSwapped##Name swapped = {CFSwapInt##bits##HostTo##Order(NSConvertHost##Name##ToSwapped(value).v)}; \
        return swapped; \
    }
#define _NS_FLOAT_SWAPS(Name, type, bits) \
    NS_INLINE NSSwapped##Name NSConvertHost##Name##ToSwapped(type value) { \
        NSSwapped##Name swapped; \
        __builtin_memcpy(&swapped, &value, sizeof value); \
        return swapped; \
    } \
    NS_INLINE type NSConvertSwapped##Name##ToHost(NSSwapped##Name swapped) { \
        type value; \
        __builtin_memcpy(&value, &swapped, sizeof value); \
        return value; \
    } \
    NS_INLINE NSSwapped##Name NSSwap##Name(NSSwapped##Name swapped) { \
        swapped.v = CFSwapInt##bits(swapped.v); \
        return swapped; \
    } \
    _NS_ORDERED_FLOAT_SWAPS(Name, type, bits, Big) \
    _NS_ORDERED_FLOAT_SWAPS(Name, type, bits, Little)

_NS_SWAPS(Short, unsigned short, 16)
_NS_SWAPS(Int, unsigned int, 32)
_NS_SWAPS(Long, unsigned long, 64)
_NS_SWAPS(LongLong, unsigned long long, 64)
_NS_FLOAT_SWAPS(Float, float, 32)
_NS_FLOAT_SWAPS(Double, double, 64)

#undef _NS_SWAPS
#undef _NS_ORDERED_FLOAT_SWAPS
#undef _NS_FLOAT_SWAPS
