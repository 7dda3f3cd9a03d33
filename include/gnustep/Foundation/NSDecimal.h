// Mach-O code has Apple's NSDecimal, which objrun translates at each call. Native code has Base's.
#ifndef __APPLE__
#include_next <Foundation/NSDecimal.h>
#elif !defined(__NSDecimal_h_GNUSTEP_BASE_INCLUDE)
#define __NSDecimal_h_GNUSTEP_BASE_INCLUDE

#import <Foundation/NSObject.h>

typedef NS_ENUM(NSUInteger, NSRoundingMode) { NSRoundPlain, NSRoundDown, NSRoundUp, NSRoundBankers };
typedef NS_ENUM(NSUInteger, NSCalculationError) {
    NSCalculationNoError,
    NSCalculationLossOfPrecision,
    NSCalculationUnderflow,
    NSCalculationOverflow,
    NSCalculationDivideByZero,
};

#define NSDecimalMaxSize 8
#define NSDecimalNoScale SHRT_MAX

typedef struct {
    signed _exponent : 8;
    unsigned _length : 4, _isNegative : 1, _isCompact : 1, _reserved : 18;
    unsigned short _mantissa[NSDecimalMaxSize];
} NSDecimal;

static inline BOOL NSDecimalIsNotANumber(const NSDecimal *number) { return !number->_length && number->_isNegative; }

OBJC_EXPORT void NSDecimalCopy(NSDecimal *copy, const NSDecimal *number);
OBJC_EXPORT void NSDecimalCompact(NSDecimal *number);
OBJC_EXPORT NSComparisonResult NSDecimalCompare(const NSDecimal *left, const NSDecimal *right);
OBJC_EXPORT void NSDecimalRound(NSDecimal *result, const NSDecimal *number, NSInteger scale, NSRoundingMode mode);
OBJC_EXPORT NSCalculationError NSDecimalAdd(NSDecimal *result, const NSDecimal *left, const NSDecimal *right, NSRoundingMode mode);
OBJC_EXPORT NSCalculationError NSDecimalSubtract(NSDecimal *result, const NSDecimal *left, const NSDecimal *right, NSRoundingMode mode);
OBJC_EXPORT NSCalculationError NSDecimalMultiply(NSDecimal *result, const NSDecimal *left, const NSDecimal *right, NSRoundingMode mode);
OBJC_EXPORT NSCalculationError NSDecimalDivide(NSDecimal *result, const NSDecimal *left, const NSDecimal *right, NSRoundingMode mode);
OBJC_EXPORT NSCalculationError NSDecimalPower(NSDecimal *result, const NSDecimal *number, NSUInteger power, NSRoundingMode mode);
OBJC_EXPORT NSCalculationError NSDecimalMultiplyByPowerOf10(NSDecimal *result, const NSDecimal *number, short power, NSRoundingMode mode);
OBJC_EXPORT NSString *NSDecimalString(const NSDecimal *number, id locale);

#endif
