// Mach-O code has Apple's NSDecimal: 20 bytes, with a binary mantissa. Base's holds decimal digits.
#import "support.h"

#include <elf.h>

// The start of what <link.h> declares, but only to a unit that begins with _GNU_SOURCE.
struct dl_phdr_info {
    uintptr_t dlpi_addr;
    const char *dlpi_name;
    const Elf64_Phdr *dlpi_phdr;
    uint16_t dlpi_phnum;
};
int dl_iterate_phdr(int (*visit)(struct dl_phdr_info *, size_t, void *), void *context);

typedef struct {
    signed exponent : 8;
    unsigned length : 4, isNegative : 1, isCompact : 1, : 18;
    uint16_t mantissa[8];
} AppleDecimal;

static NSDecimal fromApple(const AppleDecimal *number) {
    NSDecimal result = {.exponent = number->exponent, .isNegative = number->isNegative};
    result.validNumber = number->length || !number->isNegative;
    unsigned __int128 mantissa = 0;
    memcpy(&mantissa, number->mantissa, MIN(number->length, 8u) * sizeof(uint16_t));
    unsigned char digits[NSDecimalMaxDigit + 1];
    int count = 0;
    for (; mantissa; mantissa /= 10) digits[count++] = mantissa % 10;
    while (count && result.length < NSDecimalMaxDigit) result.cMantissa[result.length++] = digits[--count];
    result.exponent += count;
    NSDecimalCompact(&result);
    return result;
}

static AppleDecimal toApple(NSDecimal number) {
    if (!number.validNumber) return (AppleDecimal){.isNegative = 1};
    NSDecimalCompact(&number);
    unsigned __int128 mantissa = 0;
    for (int index = 0; index < number.length; index++) mantissa = 10 * mantissa + number.cMantissa[index];
    if (!mantissa) return (AppleDecimal){0};
    AppleDecimal result = {.exponent = number.exponent, .isNegative = number.isNegative, .isCompact = 1};
    for (; mantissa; mantissa >>= 16) result.mantissa[result.length++] = mantissa;
    return result;
}

#define IN_BASE(number) ((NSDecimal[]){fromApple(number)})
#define DECIMAL_FUNCTION(result, name, ...)                    \
    result apple##name(__VA_ARGS__) FOR_MACHO(NSDecimal##name); \
    result apple##name(__VA_ARGS__)
#define CALCULATION(name, Operand, operand)                                                                          \
    DECIMAL_FUNCTION(NSCalculationError, name, AppleDecimal *result, const AppleDecimal *left, Operand right, NSRoundingMode mode) { \
        NSDecimal answer = {0};                                                                                      \
        NSCalculationError error = NSDecimal##name(&answer, IN_BASE(left), operand, mode);                           \
        *result = toApple(answer);                                                                                   \
        return error;                                                                                                \
    }

CALCULATION(Add, const AppleDecimal *, IN_BASE(right))
CALCULATION(Subtract, const AppleDecimal *, IN_BASE(right))
CALCULATION(Multiply, const AppleDecimal *, IN_BASE(right))
CALCULATION(Divide, const AppleDecimal *, IN_BASE(right))
CALCULATION(Power, NSUInteger, right)
CALCULATION(MultiplyByPowerOf10, short, right)

DECIMAL_FUNCTION(void, Copy, AppleDecimal *copy, const AppleDecimal *number) { *copy = *number; }
DECIMAL_FUNCTION(void, Compact, AppleDecimal *number) { *number = toApple(fromApple(number)); }
DECIMAL_FUNCTION(NSString *, String, const AppleDecimal *number, id locale) { return NSDecimalString(IN_BASE(number), locale); }

DECIMAL_FUNCTION(NSComparisonResult, Compare, const AppleDecimal *left, const AppleDecimal *right) {
    return NSDecimalCompare(IN_BASE(left), IN_BASE(right));
}

DECIMAL_FUNCTION(void, Round, AppleDecimal *result, const AppleDecimal *number, NSInteger scale, NSRoundingMode mode) {
    NSDecimal answer;
    NSDecimalRound(&answer, IN_BASE(number), scale == SHRT_MAX ? NSDecimalNoScale : scale, mode);
    *result = toApple(answer);
}

// Compacting, which every translation does, would undo its work.
DECIMAL_FUNCTION(void, Normalize, void) {
    [NSException raise:NSGenericException format:@"objrun cannot translate NSDecimalNormalize to GNUstep's NSDecimal"];
}

static int holdsAddress(struct dl_phdr_info *image, size_t size, void *address) {
    for (const Elf64_Phdr *segment = image->dlpi_phdr; segment < image->dlpi_phdr + image->dlpi_phnum; segment++) {
        if (segment->p_type == PT_LOAD && (uintptr_t)address - image->dlpi_addr - segment->p_vaddr < segment->p_memsz) return 1;
    }
    return 0;
}

// Base calls the same methods with its own layout, so the caller's image decides.
#define IS_CALLED_BY_MACHO !dl_iterate_phdr(holdsAddress, __builtin_return_address(0))

// Both layouts are passed on the stack, and returned through a hidden first argument.
typedef union {
    NSDecimal base;
    AppleDecimal apple;
} EitherDecimal;

#define RETURNS_DECIMAL(wrapper)                                                \
    WRAPPER(void *, wrapper, EitherDecimal *result, id self, SEL command) {     \
        EitherDecimal own;                                                      \
        wrapper##InBase(&own, self, command);                                   \
        if (IS_CALLED_BY_MACHO) result->apple = toApple(own.base);              \
        else result->base = own.base;                                           \
        return result;                                                          \
    }
#define TAKES_DECIMAL(wrapper)                                                  \
    WRAPPER(id, wrapper, id self, SEL command, EitherDecimal number) {          \
        EitherDecimal own = {IS_CALLED_BY_MACHO ? fromApple(&number.apple) : number.base}; \
        return wrapper##InBase(self, command, own);                             \
    }

RETURNS_DECIMAL(decimalOfNumber)
RETURNS_DECIMAL(decimalOfDecimalNumber)
TAKES_DECIMAL(initWithDecimal)
TAKES_DECIMAL(numberWithDecimal)

WRAPPER(BOOL, scanDecimal, id self, SEL command, EitherDecimal *result) {
    EitherDecimal own;
    if (!scanDecimalInBase(self, command, &own)) return NO;
    if (result && IS_CALLED_BY_MACHO) result->apple = toApple(own.base);
    else if (result) result->base = own.base;
    return YES;
}

AT_LOAD(translateDecimals) {
    WRAP(CLASS(NSDecimalNumber), decimalValue, decimalOfDecimalNumber);
    WRAP(CLASS(NSNumber), decimalValue, decimalOfNumber);
    WRAP(CLASS(NSDecimalNumber), initWithDecimal:, initWithDecimal);
    WRAP(METACLASS(NSDecimalNumber), decimalNumberWithDecimal:, numberWithDecimal);
    WRAP(CLASS(NSScanner), scanDecimal:, scanDecimal);
}
