//! NSURLQueryItem.

use crate::prelude::*;

#[class(NSObject, NSSecureCoding, NSCopying)]
pub struct NSURLQueryItem {
    #[property(readonly)]
    #[default(ns!("").retained().into())]
    name: Property<Retained<NSString>>,
    #[property(readonly)]
    value: Property<Option<Retained<NSString>>>,
}

#[methods]
impl NSURLQueryItem {
    pub fn initWithName_value(
        &self,
        name: Option<&NSString>,
        value: Option<&NSString>,
    ) -> Retained<Self> {
        self.ivars().name.set(name.unwrap_or(ns!("")).frozen());
        self.ivars().value.set(value.map(NSString::frozen));
        self.retained()
    }

    pub fn queryItemWithName_value(
        class: Class,
        name: Option<&NSString>,
        value: Option<&NSString>,
    ) -> Retained<Self> {
        class.alloc::<Self>().initWithName_value(name, value)
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other
            .and_then(AnyObject::as_kind::<Self>)
            .is_some_and(|other| {
                let value = other.value();
                self.name().isEqualToString(Some(&other.name()))
                    && self.value().map_or(value.is_none(), |ours| {
                        ours.isEqualToString(value.as_deref())
                    })
            })
    }

    fn hash(&self) -> usize {
        self.name().hash() ^ self.value().map_or(0, |value| value.hash().rotate_left(32))
    }

    fn description(&self) -> Retained<NSString> {
        let value = self.value().unwrap_or_else(|| ns!("(null)").retained());
        string!(
            "<{} {self:p}> {{name = {}, value = {value}}}",
            self.class(),
            self.name()
        )
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeObject_forKey(Some(&self.name()), ns!("NS.name"));
        coder.encodeObject_forKey(
            self.value().as_deref().map(NSString::as_any),
            ns!("NS.value"),
        );
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Retained<Self> {
        self.initWithName_value(
            coder.object(ns!("NS.name")).as_deref(),
            coder.object(ns!("NS.value")).as_deref(),
        )
    }
}
