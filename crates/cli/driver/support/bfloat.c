// Rounding to __bf16, which is the upper half of a float. libgcc has it only from GCC 13.

typedef union {
    float value;
    unsigned bits;
} Single;

__bf16 __truncsfbf2(float value) {
    unsigned bits = (Single){value}.bits;
    // A NaN stays one, and becomes quiet. Any other value goes to the nearest, and a tie to the even.
    bits = value != value ? bits | 0x400000 : bits + 0x7FFF + (bits >> 16 & 1);
    return __builtin_bit_cast(__bf16, (unsigned short)(bits >> 16));
}

// To round twice could make a tie of what is not one. So an inexact float is first made odd.
static __bf16 narrow(long double value) {
    Single single = {(float)value};
    if (value == value && single.value != value) {
        single.bits -= __builtin_fabsl(single.value) > __builtin_fabsl(value);
        single.bits |= 1;
    }
    return __truncsfbf2(single.value);
}

__bf16 __truncdfbf2(double value) { return narrow(value); }
__bf16 __truncxfbf2(long double value) { return narrow(value); }
