//! What is done with rectangles, an axis at a time.

use crate::prelude::*;

options! {
    /// There is a bit for each of six measures, in each of three bytes: inward, outward and nearest.
    pub struct NSAlignmentOptions: u64 {
        const ALL_EDGES_OUTWARD = 0xf << 8;
        const RECT_FLIPPED = 1 << 63;
    }
}

enumeration! {
    pub struct NSRectEdge: usize {
        const MIN_X = 0;
        const MIN_Y = 1;
        const MAX_X = 2;
        const MAX_Y = 3;
    }
}

/// A rectangle's extent on one axis.
#[derive(Clone, Copy)]
struct Span {
    start: f64,
    length: f64,
}

impl Span {
    fn between(start: f64, end: f64) -> Self {
        Self {
            start,
            length: end - start,
        }
    }

    fn end(self) -> f64 {
        self.start + self.length
    }

    fn holds(self, place: f64) -> bool {
        self.start <= place && place < self.end()
    }

    /// Two of its start, end and length must be given a way to round.
    fn aligned(self, options: NSAlignmentOptions, axis: usize) -> Self {
        type Rounder = fn(f64) -> f64;
        let nearest: Rounder = match axis == 1 && options.contains(NSAlignmentOptions::RECT_FLIPPED)
        {
            true => |value| (value - 0.5).ceil(),
            false => |value| (value + 0.5).floor(),
        };
        let round = |measure: usize, value, inward: Rounder, outward: Rounder| {
            let ways = [(0, inward), (8, outward), (16, nearest)];
            let way = ways
                .iter()
                .find(|(byte, _)| options.bits() >> (byte + measure + axis) & 1 == 1);
            way.map(|(_, round)| round(value))
        };
        match (
            round(0, self.start, f64::ceil, f64::floor),
            round(2, self.end(), f64::floor, f64::ceil),
            round(4, self.length.max(0.0), f64::floor, f64::ceil),
        ) {
            (Some(start), Some(end), None) => Self::between(start, end.max(start)),
            (Some(start), None, Some(length)) => Self { start, length },
            (None, Some(end), Some(length)) => Self::between(end - length, end),
            _ => raise!(
                NSInvalidArgumentException,
                "*** NSIntegralRectWithOptions: exactly two of the minimum, maximum and size must be given for each axis"
            ),
        }
    }
}

impl CGRect {
    fn spans(self) -> [Span; 2] {
        [
            (self.origin.x, self.size.width),
            (self.origin.y, self.size.height),
        ]
        .map(|(start, length)| Span { start, length })
    }

    fn from_spans([x, y]: [Span; 2]) -> Self {
        Self {
            origin: CGPoint {
                x: x.start,
                y: y.start,
            },
            size: CGSize {
                width: x.length,
                height: y.length,
            },
        }
    }

    fn combined(self, other: Self, combine: fn(Span, Span) -> Span) -> Self {
        Self::from_spans([0, 1].map(|axis| combine(self.spans()[axis], other.spans()[axis])))
    }

    fn non_empty(self) -> Option<Self> {
        (self.size.width > 0.0 && self.size.height > 0.0).then_some(self)
    }
}

#[function]
pub fn NSIsEmptyRect(rect: NSRect) -> bool {
    rect.non_empty().is_none()
}

#[function]
pub fn NSOffsetRect(mut rect: NSRect, dx: f64, dy: f64) -> NSRect {
    rect.origin.x += dx;
    rect.origin.y += dy;
    rect
}

#[function]
pub fn NSInsetRect(mut rect: NSRect, dx: f64, dy: f64) -> NSRect {
    rect.size.width -= 2.0 * dx;
    rect.size.height -= 2.0 * dy;
    NSOffsetRect(rect, dx, dy)
}

#[function]
pub fn NSIntegralRect(rect: NSRect) -> NSRect {
    let outward = |rect| NSIntegralRectWithOptions(rect, NSAlignmentOptions::ALL_EDGES_OUTWARD);
    rect.non_empty().map(outward).unwrap_or_default()
}

#[function]
pub fn NSIntegralRectWithOptions(rect: NSRect, options: NSAlignmentOptions) -> NSRect {
    NSRect::from_spans([0, 1].map(|axis| rect.spans()[axis].aligned(options, axis)))
}

#[function]
pub fn NSUnionRect(a: NSRect, b: NSRect) -> NSRect {
    match (a.non_empty(), b.non_empty()) {
        (Some(a), Some(b)) => a.combined(b, |a, b| {
            Span::between(a.start.min(b.start), a.end().max(b.end()))
        }),
        (a, b) => a.or(b).unwrap_or_default(),
    }
}

#[function]
pub fn NSIntersectionRect(a: NSRect, b: NSRect) -> NSRect {
    let shared = a.combined(b, |a, b| {
        Span::between(a.start.max(b.start), a.end().min(b.end()))
    });
    shared.non_empty().unwrap_or_default()
}

#[function]
pub fn NSIntersectsRect(a: NSRect, b: NSRect) -> bool {
    !NSIsEmptyRect(NSIntersectionRect(a, b))
}

#[function]
pub fn NSContainsRect(outer: NSRect, inner: NSRect) -> bool {
    let mut spans = outer.spans().into_iter().zip(inner.spans());
    !NSIsEmptyRect(inner)
        && spans.all(|(outer, inner)| outer.start <= inner.start && inner.end() <= outer.end())
}

#[function]
pub fn NSPointInRect(point: NSPoint, rect: NSRect) -> bool {
    NSMouseInRect(point, rect, true)
}

/// The edge that is lower on the screen is outside.
#[function]
pub fn NSMouseInRect(point: NSPoint, rect: NSRect, is_flipped: bool) -> bool {
    let [x, y] = rect.spans();
    x.holds(point.x)
        && if is_flipped {
            y.holds(point.y)
        } else {
            y.start < point.y && point.y <= y.end()
        }
}

#[function]
pub fn NSDivideRect(
    rect: NSRect,
    slice: Out<NSRect>,
    remainder: Out<NSRect>,
    amount: f64,
    edge: NSRectEdge,
) {
    let rect = rect.non_empty().unwrap_or_default();
    let (axis, is_from_start) = (edge.0 % 2, edge < NSRectEdge::MAX_X);
    let (mut cut, mut rest) = (rect.spans(), rect.spans());
    cut[axis].length = amount.max(0.0).min(cut[axis].length);
    rest[axis].length -= cut[axis].length;
    match is_from_start {
        true => rest[axis].start = cut[axis].end(),
        false => cut[axis].start = rest[axis].end(),
    }
    slice.set(NSRect::from_spans(cut));
    remainder.set(NSRect::from_spans(rest));
}
