//! A `double` in fewer bits, for a tagged pointer. Only the exponent is narrowed, so nothing is rounded.

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// Holds zero, and the magnitudes whose exponent is among the `2^EXPONENT_BITS - 1` up to `HIGHEST`.
pub(super) struct PackedDouble<const EXPONENT_BITS: u32, const HIGHEST: u64>;

impl<const EXPONENT_BITS: u32, const HIGHEST: u64> PackedDouble<EXPONENT_BITS, HIGHEST> {
    pub const BITS: u32 = 1 + EXPONENT_BITS + FRACTION_BITS;
    const OFFSET: u64 = (1023 + HIGHEST + 1 - (1 << EXPONENT_BITS)) << FRACTION_BITS;

    #[inline]
    pub fn pack(value: f64) -> Option<usize> {
        let narrowed = value.abs().to_bits().wrapping_sub(Self::OFFSET);
        let magnitude = match value == 0.0 {
            true => 0,
            false => (1..1 << (Self::BITS - 1))
                .contains(&narrowed)
                .then_some(narrowed)?,
        };
        Some((magnitude as usize) << 1 | usize::from(value.is_sign_negative()))
    }

    #[inline]
    pub fn unpack(packed: usize) -> f64 {
        let magnitude = match packed as u64 >> 1 {
            0 => 0,
            narrowed => narrowed + Self::OFFSET,
        };
        f64::from_bits(magnitude | (packed as u64) << 63)
    }
}
