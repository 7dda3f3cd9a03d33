//! Geometry as `{{1, 2}, {3, 4}}`.

use std::fmt;

use crate::prelude::*;

fn write_numbers(formatter: &mut fmt::Formatter, numbers: &[f64]) -> fmt::Result {
    for (index, &number) in numbers.iter().enumerate() {
        let before = if index == 0 { "{" } else { ", " };
        write!(formatter, "{before}{}", SignificantDigits(number, 17))?;
    }
    formatter.write_str("}")
}

impl fmt::Display for CGPoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write_numbers(formatter, &[self.x, self.y])
    }
}

impl fmt::Display for CGSize {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write_numbers(formatter, &[self.width, self.height])
    }
}

impl fmt::Display for CGRect {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{{{}, {}}}", self.origin, self.size)
    }
}

impl fmt::Display for NSEdgeInsets {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write_numbers(formatter, &[self.top, self.left, self.bottom, self.right])
    }
}

/// The first numbers in the string, whatever is around them, and then zeros.
fn numbers_in<const COUNT: usize>(string: Option<&NSString>) -> [f64; COUNT] {
    let text = string.map(NSString::text).unwrap_or_default();
    let words = text
        .split(|character: char| !(character.is_ascii_alphanumeric() || "+-.".contains(character)));
    // A whole word may be `inf`. Otherwise letters only part numbers.
    let mut numbers = words.flat_map(|word| {
        let is_whole = word.parse::<f64>().is_ok();
        let pieces = word.split(move |letter: char| !is_whole && letter.is_ascii_alphabetic());
        pieces.filter_map(|piece| piece.parse().ok())
    });
    std::array::from_fn(|_| numbers.next().unwrap_or(0.0))
}

#[function]
pub fn NSStringFromPoint(point: NSPoint) -> Retained<NSString> {
    string!("{point}")
}

#[function]
pub fn NSStringFromSize(size: NSSize) -> Retained<NSString> {
    string!("{size}")
}

#[function]
pub fn NSStringFromRect(rect: NSRect) -> Retained<NSString> {
    string!("{rect}")
}

#[function]
pub fn NSPointFromString(string: Option<&NSString>) -> NSPoint {
    let [x, y] = numbers_in(string);
    NSPoint { x, y }
}

#[function]
pub fn NSSizeFromString(string: Option<&NSString>) -> NSSize {
    let [width, height] = numbers_in(string);
    NSSize { width, height }
}

#[function]
pub fn NSRectFromString(string: Option<&NSString>) -> NSRect {
    let [x, y, width, height] = numbers_in(string);
    NSRect {
        origin: NSPoint { x, y },
        size: NSSize { width, height },
    }
}
