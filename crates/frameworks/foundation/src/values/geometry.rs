//! Points, sizes and rectangles.

use crate::prelude::*;

macro_rules! structures {
    ($($name:ident { $($field:ident: $type:ty),* } = $encoding:literal;)*) => {$(
        #[repr(C)]
        #[derive(Clone, Copy, PartialEq, Default, Debug)]
        pub struct $name { $(pub $field: $type),* }

        plain!($name = $encoding);
    )*};
}

structures! {
    CGPoint { x: f64, y: f64 } = "{CGPoint=dd}";
    CGSize { width: f64, height: f64 } = "{CGSize=dd}";
    CGRect { origin: CGPoint, size: CGSize } = "{CGRect={CGPoint=dd}{CGSize=dd}}";
    NSEdgeInsets { top: f64, left: f64, bottom: f64, right: f64 } = "{NSEdgeInsets=dddd}";
}

pub type NSPoint = CGPoint;
pub type NSSize = CGSize;
pub type NSRect = CGRect;
