//! NSNull, whose one instance is also `kCFNull`.

use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding, uncounted)]
pub struct NSNull;

static NULL: Permanent<NSNull> = Permanent::new(NSNullIvars {});

impl NSNull {
    /// The instance, with no message sent.
    #[inline]
    pub const fn shared() -> &'static Self {
        NULL.get()
    }
}

#[methods]
impl NSNull {
    pub fn null() -> &'static Self {
        Self::shared()
    }

    fn allocWithZone(_zone: Zone) -> &'static Self {
        Self::shared()
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn description(&self) -> &NSString {
        ns!("<null>")
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, _coder: &NSCoder) {}

    fn initWithCoder(&self, _coder: &NSCoder) -> &Self {
        self
    }
}

#[unsafe(no_mangle)]
static kCFNull: Constant<NSNull> = Constant(NSNull::shared());
