//! Points, sizes and rectangles.

mod rect;
mod text;

pub use rect::*;
pub use text::*;

use crate::prelude::*;

macro_rules! structures {
    ($($name:ident { $($field:ident: $type:ty),* } = $encoding:literal, $zero:ident;)*) => {$(
        #[repr(C)]
        #[derive(Clone, Copy, PartialEq, Default, Debug)]
        pub struct $name { $(pub $field: $type),* }

        plain!($name = $encoding);

        #[unsafe(no_mangle)]
        // SAFETY: it has only doubles.
        pub static $zero: $name = unsafe { std::mem::zeroed() };
    )*};
}

structures! {
    CGPoint { x: f64, y: f64 } = "{CGPoint=dd}", NSZeroPoint;
    CGSize { width: f64, height: f64 } = "{CGSize=dd}", NSZeroSize;
    CGRect { origin: CGPoint, size: CGSize } = "{CGRect={CGPoint=dd}{CGSize=dd}}", NSZeroRect;
    NSEdgeInsets { top: f64, left: f64, bottom: f64, right: f64 } = "{NSEdgeInsets=dddd}", NSEdgeInsetsZero;
}

pub type NSPoint = CGPoint;
pub type NSSize = CGSize;
pub type NSRect = CGRect;

#[function]
fn NSEqualPoints(a: NSPoint, b: NSPoint) -> bool {
    a == b
}

#[function]
fn NSEqualSizes(a: NSSize, b: NSSize) -> bool {
    a == b
}

#[function]
fn NSEqualRects(a: NSRect, b: NSRect) -> bool {
    a == b
}

#[function]
fn NSEdgeInsetsEqual(a: NSEdgeInsets, b: NSEdgeInsets) -> bool {
    a == b
}

/// With a key, each is kept as its string. Without, it is kept as floats.
#[methods]
impl NSCoder {
    pub fn encodePoint_forKey(&self, point: NSPoint, key: &NSString) {
        self.encodeObject_forKey(Some(&NSStringFromPoint(point)), key);
    }

    pub fn encodeSize_forKey(&self, size: NSSize, key: &NSString) {
        self.encodeObject_forKey(Some(&NSStringFromSize(size)), key);
    }

    pub fn encodeRect_forKey(&self, rect: NSRect, key: &NSString) {
        self.encodeObject_forKey(Some(&NSStringFromRect(rect)), key);
    }

    pub fn decodePointForKey(&self, key: &NSString) -> NSPoint {
        NSPointFromString(self.object(key).as_deref())
    }

    pub fn decodeSizeForKey(&self, key: &NSString) -> NSSize {
        NSSizeFromString(self.object(key).as_deref())
    }

    pub fn decodeRectForKey(&self, key: &NSString) -> NSRect {
        NSRectFromString(self.object(key).as_deref())
    }

    pub fn encodePoint(&self, point: NSPoint) {
        self.encode_value(point.x as f32);
        self.encode_value(point.y as f32);
    }

    pub fn encodeSize(&self, size: NSSize) {
        self.encode_value(size.width as f32);
        self.encode_value(size.height as f32);
    }

    pub fn encodeRect(&self, rect: NSRect) {
        self.encodePoint(rect.origin);
        self.encodeSize(rect.size);
    }

    pub fn decodePoint(&self) -> NSPoint {
        let [x, y] = [(); 2].map(|()| self.decode_value::<f32>().into());
        NSPoint { x, y }
    }

    pub fn decodeSize(&self) -> NSSize {
        let [width, height] = [(); 2].map(|()| self.decode_value::<f32>().into());
        NSSize { width, height }
    }

    pub fn decodeRect(&self) -> NSRect {
        NSRect {
            origin: self.decodePoint(),
            size: self.decodeSize(),
        }
    }
}
