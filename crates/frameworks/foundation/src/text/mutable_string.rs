//! NSMutableString. As on a Mac, nothing may use one while a thread changes it.

use std::cell::UnsafeCell;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};

use crate::prelude::*;

#[class(NSString)]
pub struct NSMutableString;

/// Each [`StringContents`] shares the buffer, so a change made meanwhile goes to a copy.
#[class(NSMutableString, name = "__NSCFMutableString")]
pub(crate) struct GrowingString {
    buffer: UnsafeCell<Arc<UnitBuffer>>,
}

impl GrowingString {
    pub(crate) fn holding(buffer: UnitBuffer) -> Retained<Self> {
        Self::with(GrowingStringIvars {
            buffer: Arc::new(buffer).into(),
        })
    }

    /// `body` sends no message.
    #[inline]
    fn read<R>(&self, body: impl FnOnce(&Arc<UnitBuffer>) -> R) -> R {
        // SAFETY: only `edit` writes, and neither can be re-entered.
        body(unsafe { &*self.ivars().buffer.get() })
    }

    #[inline]
    pub(crate) fn share(&self) -> Arc<UnitBuffer> {
        self.read(Arc::clone)
    }

    /// `body` sends no message.
    #[inline]
    pub(crate) fn edit<R>(&self, body: impl FnOnce(&mut UnitBuffer) -> R) -> R {
        // SAFETY: as in `read`.
        let buffer = unsafe { &mut *self.ivars().buffer.get() };
        if Arc::strong_count(buffer) > 1 {
            return body(Arc::make_mut(buffer));
        }
        fence(Ordering::Acquire);
        // SAFETY: this is the only reference, and none is weak. `make_mut` would lock to learn that.
        body(unsafe { &mut *Arc::as_ptr(buffer).cast_mut() })
    }
}

#[methods]
impl GrowingString {
    fn length(&self) -> usize {
        self.read(|buffer| buffer.units().len())
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        let unit = self.read(|buffer| buffer.units().get(index));
        unit.unwrap_or_else(|| self.refuse_bounds("characterAtIndex:"))
    }

    fn appendString(&self, string: Option<&NSString>) {
        let Some(string) = string else {
            self.refuse(
                &NSInvalidArgumentException,
                "appendString:",
                format_args!("nil argument"),
            );
        };
        self.append_units(string.contents().units());
    }

    fn replaceCharactersInRange_withString(&self, range: NSRange, string: &NSString) {
        self.splice(
            "replaceCharactersInRange:withString:",
            range,
            string.contents().units(),
        );
    }
}

impl NSMutableString {
    pub fn of(text: &str) -> Retained<Self> {
        Self::from_buffer(text.to_owned().into())
    }

    pub fn from_buffer(buffer: UnitBuffer) -> Retained<Self> {
        GrowingString::holding(buffer).cast()
    }

    /// Every change comes to this. A program's subclass is sent its primitive.
    pub(crate) fn splice(&self, method: &str, range: NSRange, new: Units) {
        let Some(own) = self.downcast::<GrowingString>() else {
            return self.replaceCharactersInRange_withString(range, &NSString::from_units(new));
        };
        let replaced = own.edit(|buffer| {
            let range = range.within(buffer.units().len())?;
            buffer.replace(range, new);
            Some(())
        });
        replaced.unwrap_or_else(|| self.refuse_bounds(method));
    }

    #[inline]
    pub(crate) fn append_units(&self, units: Units) {
        match self.exactly::<GrowingString>() {
            Some(own) => own.edit(|buffer| buffer.push_units(units)),
            None => {
                let end = NSRange::new(self.length(), 0);
                self.replaceCharactersInRange_withString(end, &NSString::from_units(units));
            }
        }
    }
}

#[methods]
impl NSMutableString {
    pub fn replaceCharactersInRange_withString(&self, range: NSRange, string: &NSString);

    /// The capacity is a hint, which the buffer's doubling has no need of.
    pub fn initWithCapacity(&self, _capacity: usize) -> Retained<Self> {
        self.retained()
    }

    pub fn stringWithCapacity(class: Class, capacity: usize) -> Retained<Self> {
        class.alloc::<Self>().initWithCapacity(capacity)
    }

    pub fn appendString(&self, string: &NSString) {
        self.append_units(string.contents().units());
    }

    pub fn insertString_atIndex(&self, string: &NSString, index: usize) {
        self.splice(
            "insertString:atIndex:",
            NSRange::new(index, 0),
            string.contents().units(),
        );
    }

    pub fn deleteCharactersInRange(&self, range: NSRange) {
        self.splice("deleteCharactersInRange:", range, Units::EMPTY);
    }

    pub fn setString(&self, string: &NSString) {
        self.splice("setString:", self.whole_range(), string.contents().units());
    }
}
