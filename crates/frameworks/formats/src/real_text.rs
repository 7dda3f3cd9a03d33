//! Doubles, as JSON and XML property lists spell them.

use std::fmt::Write;

/// C's `%.17g` of a finite number, which Apple writes so that any double comes back as it was.
pub fn push_seventeen_digits(out: &mut String, value: f64) {
    if value.fract() == 0.0 && value.abs() < 1e15 && value != 0.0 {
        return out.push_str(itoa::Buffer::new().format(value as i64));
    }
    let start = out.len();
    _ = write!(out, "{:.16e}", value.abs());
    let (mantissa, exponent) = out[start..].split_at(18);
    let exponent: i32 = exponent[1..].parse().unwrap_or_default();
    let mut digits = [mantissa.as_bytes()[0]; 17];
    digits[1..].copy_from_slice(&mantissa.as_bytes()[2..]);
    out.truncate(start);

    if value.is_sign_negative() {
        out.push('-');
    }
    let is_fixed = (-4..17).contains(&exponent);
    let whole = if is_fixed {
        (exponent + 1).max(0) as usize
    } else {
        1
    };
    let significant = 17
        - digits
            .iter()
            .rev()
            .take_while(|&&digit| digit == b'0')
            .count();
    out.extend(digits[..whole].iter().map(|&digit| char::from(digit)));
    if whole == 0 {
        out.push_str(&"0.000"[..(1 - exponent) as usize]);
    } else if significant > whole {
        out.push('.');
    }
    out.extend(
        digits[whole..significant.max(whole)]
            .iter()
            .map(|&digit| char::from(digit)),
    );
    if !is_fixed {
        _ = write!(out, "e{exponent:+03}");
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_printf() {
        for (value, expected) in [
            (0.0, "0"),
            (-0.0, "-0"),
            (0.1, "0.10000000000000001"),
            (-2.5, "-2.5"),
            (0.0001, "0.0001"),
            (0.00001, "1.0000000000000001e-05"),
            (1e16, "10000000000000000"),
            (1e17, "1e+17"),
            (f64::MAX, "1.7976931348623157e+308"),
        ] {
            let mut text = String::new();
            super::push_seventeen_digits(&mut text, value);
            assert_eq!(text, expected);
        }
    }
}
