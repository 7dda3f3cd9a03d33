//! NSAffineTransform.

use crate::prelude::*;

/// A point is a row vector, which is multiplied by this on its right.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub struct NSAffineTransformStruct(pub [f64; 6]);

plain!(NSAffineTransformStruct = "{?=dddddd}");

const IDENTITY: [f64; 6] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSAffineTransform {
    #[property]
    #[default(NSAffineTransformStruct(IDENTITY).into())]
    transformStruct: Property<NSAffineTransformStruct>,
}

/// Does the first, and then the second.
fn product([a, b, c, d, x, y]: [f64; 6], [m11, m12, m21, m22, tx, ty]: [f64; 6]) -> [f64; 6] {
    let row = |x: f64, y: f64| [x * m11 + y * m21, x * m12 + y * m22];
    let ([a, b], [c, d], [x, y]) = (row(a, b), row(c, d), row(x, y));
    [a, b, c, d, x + tx, y + ty]
}

impl NSAffineTransform {
    fn matrix(&self) -> [f64; 6] {
        self.transformStruct().0
    }

    fn set_matrix(&self, matrix: [f64; 6]) {
        self.setTransformStruct(NSAffineTransformStruct(matrix));
    }

    fn prepend(&self, matrix: [f64; 6]) {
        self.set_matrix(product(matrix, self.matrix()));
    }
}

#[methods]
impl NSAffineTransform {
    pub fn transform(class: Class) -> Retained<Self> {
        class.alloc::<Self>().init()
    }

    pub fn init(&self) -> Retained<Self> {
        self.retained()
    }

    pub fn initWithTransform(&self, other: &NSAffineTransform) -> Retained<Self> {
        let this = self.init();
        this.set_matrix(other.matrix());
        this
    }

    pub fn translateXBy_yBy(&self, x: f64, y: f64) {
        self.prepend([1.0, 0.0, 0.0, 1.0, x, y]);
    }

    pub fn rotateByDegrees(&self, degrees: f64) {
        // A right angle is exact.
        let (sine, cosine) = match degrees.rem_euclid(360.0) {
            0.0 => (0.0, 1.0),
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            _ => return self.rotateByRadians(degrees.to_radians()),
        };
        self.prepend([cosine, sine, 0.0 - sine, cosine, 0.0, 0.0]);
    }

    pub fn rotateByRadians(&self, radians: f64) {
        let (sine, cosine) = radians.sin_cos();
        self.prepend([cosine, sine, -sine, cosine, 0.0, 0.0]);
    }

    pub fn scaleBy(&self, scale: f64) {
        self.scaleXBy_yBy(scale, scale);
    }

    pub fn scaleXBy_yBy(&self, x: f64, y: f64) {
        self.prepend([x, 0.0, 0.0, y, 0.0, 0.0]);
    }

    pub fn invert(&self) {
        let [a, b, c, d, x, y] = self.matrix();
        let determinant = a * d - b * c;
        if determinant == 0.0 {
            raise!(
                NSGenericException,
                "NSAffineTransform: Transform has no inverse"
            );
        }
        let adjugate = [d, 0.0 - b, 0.0 - c, a, c * y - d * x, b * x - a * y];
        self.set_matrix(adjugate.map(|element| element / determinant));
    }

    pub fn appendTransform(&self, other: &NSAffineTransform) {
        self.set_matrix(product(self.matrix(), other.matrix()));
    }

    pub fn prependTransform(&self, other: &NSAffineTransform) {
        self.prepend(other.matrix());
    }

    pub fn transformPoint(&self, point: NSPoint) -> NSPoint {
        let [.., x, y] = product([0.0, 0.0, 0.0, 0.0, point.x, point.y], self.matrix());
        NSPoint { x, y }
    }

    pub fn transformSize(&self, size: NSSize) -> NSSize {
        let [width, height, ..] =
            product([size.width, size.height, 0.0, 0.0, 0.0, 0.0], self.matrix());
        NSSize { width, height }
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        self.class().alloc::<Self>().initWithTransform(self)
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::as_kind::<Self>))
            .is_some_and(|other| self.matrix() == other.matrix())
    }

    fn hash(&self) -> usize {
        let mix = |hash: usize, element| hash.rotate_left(9) ^ Number::Double(element).hash_code();
        self.matrix().into_iter().fold(0, mix)
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    /// Apple's archives have six floats, which with a key are big-endian bytes.
    fn encodeWithCoder(&self, coder: &NSCoder) {
        let floats = self.matrix().map(|element| element as f32);
        match coder.allowsKeyedCoding() {
            true => coder.encodeBytes_length_forKey(
                floats.map(f32::to_be_bytes).as_flattened(),
                ns!("NSTransformStruct"),
            ),
            false => floats
                .into_iter()
                .for_each(|float| coder.encode_value(float)),
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        if !coder.allowsKeyedCoding() {
            self.set_matrix(IDENTITY.map(|_| coder.decode_value::<f32>().into()));
        } else if let Some(bytes) = coder.bytes(ns!("NSTransformStruct")) {
            let Ok(floats) = <[[u8; 4]; 6]>::try_from(bytes.as_chunks().0) else {
                return coder.fail("An NSAffineTransform needs six numbers");
            };
            self.set_matrix(floats.map(|float| f32::from_be_bytes(float).into()));
        }
        Some(self.retained())
    }
}
