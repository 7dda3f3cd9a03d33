use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Rounding::{Bankers, Down, Plain, Up};
use super::{Calculated, Decimal, Fault};

/// The model counts in units of ten to the minus this.
const PLACES: i32 = 300;

fn exact(number: Decimal) -> BigInt {
    let magnitude =
        BigInt::from(10).pow((PLACES + i32::from(number.exponent())) as u32) * number.mantissa();
    if number.is_negative() {
        -magnitude
    } else {
        magnitude
    }
}

fn number(text: &str) -> Decimal {
    Decimal::scan(text, ".").unwrap().0
}

fn decimals() -> impl Strategy<Value = Decimal> {
    (any::<bool>(), any::<u128>(), 0..128_u32, -40..40_i8).prop_map(
        |(is_negative, bits, shift, exponent)| {
            Decimal::exactly(is_negative, bits >> shift, exponent)
        },
    )
}

/// The two results lie on either side of the truth, and agree to 37 digits.
fn check_bounds(truth: BigInt, (low, fault): Calculated, (high, _): Calculated) {
    let (low, high) = (exact(low), exact(high));
    assert!(low <= truth && truth <= high);
    assert_eq!(fault, (low != high).then_some(Fault::Inexact));
    assert!(((high - low) * 10_u128.pow(37)).magnitude() <= truth.magnitude());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn agrees_with_exact_arithmetic(a in decimals(), b in decimals()) {
        prop_assert_eq!(a.cmp(&b), exact(a).cmp(&exact(b)));
        check_bounds(exact(a) + exact(b), a.plus(b, Down), a.plus(b, Up));
        check_bounds(exact(a) - exact(b), a.minus(b, Down), a.minus(b, Up));
        check_bounds(exact(a) * exact(b) / exact(Decimal::ONE), a.times(b, Down), a.times(b, Up));
    }

    #[test]
    fn division_undoes_multiplication(a: i64, b in 1..u64::MAX, power in -30..30_i8) {
        let (a, b) = (Decimal::from_integer(a.into()), Decimal::new(false, b.into(), power));
        prop_assert_eq!(a.times(b, Plain).0.divided_by(b, Plain), (a, None));
    }

    #[test]
    fn rounds_to_a_neighbour(a in decimals(), scale in -50..50_i16) {
        let [low, high, plain, even] = [Down, Up, Plain, Bankers].map(|mode| exact(a.rounded(scale, mode)));
        let (truth, unit) = (exact(a), BigInt::from(10).pow((PLACES - i32::from(scale)) as u32));
        prop_assert!(low <= truth && truth <= high && &high - &low <= unit && &low % &unit == BigInt::ZERO);
        for nearest in [plain, even] {
            prop_assert!(((nearest - &truth) * 2_u8).magnitude() <= unit.magnitude());
        }
    }

    #[test]
    fn normalizing_keeps_what_it_can(a in decimals(), b in decimals()) {
        let (mut first, mut second) = (a, b);
        let fault = first.normalize(&mut second, Plain);
        prop_assert_eq!(first.exponent(), second.exponent());
        prop_assert_eq!(fault.is_none(), (first, second) == (a, b));
    }

    #[test]
    fn comes_back_from_text_and_doubles(a in decimals(), double in -1e30..1e30_f64, power in 0..60) {
        prop_assert_eq!(number(&a.to_string()), a);
        let double = double / 10_f64.powi(power);
        prop_assert_eq!(Decimal::from_f64(double).to_f64(), double);
    }
}

#[test]
fn stays_in_range() {
    let fault = |(_, fault): Calculated| fault;
    assert_eq!(
        fault(Decimal::MAX.plus(Decimal::MAX, Plain)),
        Some(Fault::Overflow)
    );
    assert_eq!(
        fault(number("1e-128").times(number("0.1"), Plain)),
        Some(Fault::Underflow)
    );
    assert_eq!(
        fault(number("2").power(u64::MAX, Plain)),
        Some(Fault::Overflow)
    );
    assert_eq!(number("-1").power(u64::MAX, Plain), (number("-1"), None));
    assert!(number("1e99999999999999").is_nan());
    assert_eq!(number("0e-99999999999999"), Decimal::ZERO);
    assert_eq!(number(&Decimal::MAX.to_string()), Decimal::MAX);
}
