// CFNumber, CFBoolean, CFData, CFDate, CFUUID and CFError.
#import "cf.h"

CFBooleanRef kCFBooleanTrue;
CFBooleanRef kCFBooleanFalse;
CFErrorDomain kCFErrorDomainPOSIX;
CFErrorDomain kCFErrorDomainOSStatus;
CFErrorDomain kCFErrorDomainMach;
CFErrorDomain kCFErrorDomainCocoa;
CFStringRef kCFErrorLocalizedDescriptionKey;
CFStringRef kCFErrorLocalizedFailureReasonKey;
CFStringRef kCFErrorUnderlyingErrorKey;
CFStringRef kCFErrorDescriptionKey = @"NSDescription";
const CFTimeInterval kCFAbsoluteTimeIntervalSince1970 = 978307200;
const CFTimeInterval kCFAbsoluteTimeIntervalSince1904 = 3061152000;

AT_LOAD(shareValues) {
    kCFBooleanTrue = [NSNumber numberWithBool:YES];
    kCFBooleanFalse = [NSNumber numberWithBool:NO];
    kCFErrorDomainPOSIX = NSPOSIXErrorDomain;
    kCFErrorDomainOSStatus = NSOSStatusErrorDomain;
    kCFErrorDomainMach = NSMACHErrorDomain;
    kCFErrorDomainCocoa = NSCocoaErrorDomain;
    kCFErrorLocalizedDescriptionKey = NSLocalizedDescriptionKey;
    kCFErrorLocalizedFailureReasonKey = NSLocalizedFailureReasonErrorKey;
    kCFErrorUnderlyingErrorKey = NSUnderlyingErrorKey;
}

Boolean CFBooleanGetValue(CFBooleanRef boolean) { return [boolean boolValue]; }

// Runs `ACTION` with the C type that a CFNumberType names.
#define SWITCH_ON_NUMBER_TYPE(type, ACTION)                                                  \
    switch (type) {                                                                          \
    case kCFNumberSInt8Type: case kCFNumberCharType: ACTION(signed char, charValue)          \
    case kCFNumberSInt16Type: case kCFNumberShortType: ACTION(short, shortValue)             \
    case kCFNumberSInt32Type: case kCFNumberIntType: ACTION(int, intValue)                   \
    case kCFNumberFloat32Type: case kCFNumberFloatType: ACTION(float, floatValue)            \
    case kCFNumberFloat64Type: case kCFNumberDoubleType: case kCFNumberCGFloatType: ACTION(double, doubleValue) \
    default: ACTION(long long, longLongValue)                                                \
    }

CFNumberRef CFNumberCreate(CFAllocatorRef allocator, CFNumberType type, const void *value) {
    // Promotion keeps a char from becoming a boolean.
#define BOX(Type, getter) return OWNED(@(+*(const Type *)value));
    SWITCH_ON_NUMBER_TYPE(type, BOX)
}

// Says whether the value came out whole.
Boolean CFNumberGetValue(CFNumberRef number, CFNumberType type, void *value) {
    long double exact =
        CFNumberIsFloatType(number) ? (long double)[number doubleValue] : (long double)[number longLongValue];
#define UNBOX(Type, getter) return (*(Type *)value = [number getter]) == exact || isnan(exact);
    SWITCH_ON_NUMBER_TYPE(type, UNBOX)
}

CFNumberType CFNumberGetType(CFNumberRef number) {
    switch (*[number objCType]) {
    case 'f': return kCFNumberFloat32Type;
    case 'd': return kCFNumberFloat64Type;
    case 'c': case 'C': case 's': case 'S': case 'i': return kCFNumberSInt32Type;
    default: return kCFNumberSInt64Type;
    }
}

CFIndex CFNumberGetByteSize(CFNumberRef number) {
#define SIZE(Type, getter) return sizeof(Type);
    SWITCH_ON_NUMBER_TYPE(CFNumberGetType(number), SIZE)
}

Boolean CFNumberIsFloatType(CFNumberRef number) { return strchr("fd", *[number objCType]) != NULL; }
CFComparisonResult CFNumberCompare(CFNumberRef one, CFNumberRef other, void *context) {
    return (CFComparisonResult)[one compare:other];
}

CFDataRef CFDataCreate(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length) {
    return [[NSData alloc] initWithBytes:bytes length:length];
}

CFDataRef CFDataCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                      CFAllocatorRef deallocator) {
    return [[NSData alloc] initWithBytesNoCopy:(void *)bytes
                                        length:length
                                  freeWhenDone:deallocator != kCFAllocatorNull];
}

CFDataRef CFDataCreateCopy(CFAllocatorRef allocator, CFDataRef data) {
    return CFDataCreate(allocator, [data bytes], [data length]);
}
CFMutableDataRef CFDataCreateMutable(CFAllocatorRef allocator, CFIndex limit) { return [NSMutableData new]; }
CFMutableDataRef CFDataCreateMutableCopy(CFAllocatorRef allocator, CFIndex limit, CFDataRef data) {
    return [data mutableCopy];
}
CFIndex CFDataGetLength(CFDataRef data) { return [data length]; }
const UInt8 *CFDataGetBytePtr(CFDataRef data) { return [data bytes]; }
UInt8 *CFDataGetMutableBytePtr(CFMutableDataRef data) { return [data mutableBytes]; }
void CFDataGetBytes(CFDataRef data, CFRange range, UInt8 *buffer) { [data getBytes:buffer range:fromRange(range)]; }
void CFDataSetLength(CFMutableDataRef data, CFIndex length) { [data setLength:length]; }
void CFDataIncreaseLength(CFMutableDataRef data, CFIndex extra) { [data increaseLengthBy:extra]; }
void CFDataAppendBytes(CFMutableDataRef data, const UInt8 *bytes, CFIndex length) {
    [data appendBytes:bytes length:length];
}
void CFDataDeleteBytes(CFMutableDataRef data, CFRange range) { CFDataReplaceBytes(data, range, NULL, 0); }

void CFDataReplaceBytes(CFMutableDataRef data, CFRange range, const UInt8 *bytes, CFIndex length) {
    [data replaceBytesInRange:fromRange(range) withBytes:bytes length:length];
}

CFAbsoluteTime CFAbsoluteTimeGetCurrent(void) { return [NSDate timeIntervalSinceReferenceDate]; }
CFDateRef CFDateCreate(CFAllocatorRef allocator, CFAbsoluteTime time) {
    return [[NSDate alloc] initWithTimeIntervalSinceReferenceDate:time];
}
CFAbsoluteTime CFDateGetAbsoluteTime(CFDateRef date) { return [date timeIntervalSinceReferenceDate]; }
CFTimeInterval CFDateGetTimeIntervalSinceDate(CFDateRef date, CFDateRef other) {
    return [date timeIntervalSinceDate:other];
}
CFComparisonResult CFDateCompare(CFDateRef one, CFDateRef other, void *context) {
    return (CFComparisonResult)[one compare:other];
}

CFUUIDRef CFUUIDCreate(CFAllocatorRef allocator) { return POOLED([NSUUID new]); }
CFUUIDRef CFUUIDCreateFromUUIDBytes(CFAllocatorRef allocator, CFUUIDBytes bytes) {
    return [[NSUUID alloc] initWithUUIDBytes:(void *)&bytes];
}
CFUUIDRef CFUUIDCreateFromString(CFAllocatorRef allocator, CFStringRef text) {
    return POOLED([[NSUUID alloc] initWithUUIDString:text]);
}
CFStringRef CFUUIDCreateString(CFAllocatorRef allocator, CFUUIDRef uuid) { return OWNED([uuid UUIDString]); }

#define SIXTEEN_BYTES (CFUUIDBytes){b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15}

CFUUIDRef CFUUIDCreateWithBytes(CFAllocatorRef allocator, UInt8 b0, UInt8 b1, UInt8 b2, UInt8 b3, UInt8 b4, UInt8 b5,
                                UInt8 b6, UInt8 b7, UInt8 b8, UInt8 b9, UInt8 b10, UInt8 b11, UInt8 b12, UInt8 b13,
                                UInt8 b14, UInt8 b15) {
    return CFUUIDCreateFromUUIDBytes(allocator, SIXTEEN_BYTES);
}

CFUUIDRef CFUUIDGetConstantUUIDWithBytes(CFAllocatorRef allocator, UInt8 b0, UInt8 b1, UInt8 b2, UInt8 b3, UInt8 b4,
                                         UInt8 b5, UInt8 b6, UInt8 b7, UInt8 b8, UInt8 b9, UInt8 b10, UInt8 b11,
                                         UInt8 b12, UInt8 b13, UInt8 b14, UInt8 b15) {
    return KEPT([NSUUID class], [CFUUIDCreateFromUUIDBytes(allocator, SIXTEEN_BYTES) autorelease]);
}

CFUUIDBytes CFUUIDGetUUIDBytes(CFUUIDRef uuid) {
    CFUUIDBytes bytes;
    [uuid getUUIDBytes:(void *)&bytes];
    return bytes;
}

CFErrorRef CFErrorCreate(CFAllocatorRef allocator, CFErrorDomain domain, CFIndex code, CFDictionaryRef userInfo) {
    return [[NSError alloc] initWithDomain:domain code:code userInfo:userInfo];
}

CFErrorDomain CFErrorGetDomain(CFErrorRef error) { return [error domain]; }
CFIndex CFErrorGetCode(CFErrorRef error) { return [error code]; }
CFDictionaryRef CFErrorCopyUserInfo(CFErrorRef error) { return OWNED([error userInfo] ?: @{}); }
CFStringRef CFErrorCopyDescription(CFErrorRef error) { return OWNED([error localizedDescription]); }
CFStringRef CFErrorCopyFailureReason(CFErrorRef error) { return OWNED([error localizedFailureReason]); }
