//! CFAttributedString.

use super::base::{CFAllocator, CFIndex, CFRange};
use crate::prelude::*;

cf_type!(CFAttributedStringGetTypeID for NSAttributedString);

type Allocator<'a> = Option<&'a CFAllocator>;
type Mutable = NSMutableAttributedString;

/// Fills in a `CFRange` from a method that gives an `NSRange`. The string keeps what that returns.
fn with_range<T: ObjectType>(
    range: Out<CFRange>,
    ask: impl FnOnce(Out<NSRange>) -> Option<Retained<T>>,
) -> Option<&'static T> {
    let found = OutSlot::default();
    let value = ask(found.out());
    range.set(found.get().into());
    // SAFETY: by the Get rule, the result lasts until the string is changed.
    value.map(|value| unsafe { &*std::ptr::from_ref::<T>(&value) })
}

#[function]
fn CFAttributedStringCreate(
    _: Allocator,
    string: &NSString,
    attributes: Option<&NSDictionary>,
) -> Retained<NSAttributedString> {
    NSAttributedString::alloc()
        .initWithString_attributes(string, attributes)
        .bridged()
}

#[function]
fn CFAttributedStringCreateWithSubstring(
    _: Allocator,
    text: &NSAttributedString,
    range: CFRange,
) -> Retained<NSAttributedString> {
    text.attributedSubstringFromRange(range.into()).bridged()
}

#[function]
fn CFAttributedStringCreateCopy(
    _: Allocator,
    text: &NSAttributedString,
) -> Retained<NSAttributedString> {
    let copy = text.copy().cast::<NSAttributedString>();
    match copy.is(text) {
        true => copy,
        false => copy.bridged(),
    }
}

#[function]
fn CFAttributedStringCreateMutable(_: Allocator, _most: CFIndex) -> Retained<Mutable> {
    Mutable::new().bridged().cast()
}

#[function]
fn CFAttributedStringCreateMutableCopy(
    _: Allocator,
    _most: CFIndex,
    text: &NSAttributedString,
) -> Retained<Mutable> {
    text.mutableCopy().cast::<Mutable>().bridged().cast()
}

#[function]
fn CFAttributedStringGetString(text: &NSAttributedString) -> Option<&'static NSString> {
    with_range(Out::NONE, |_| Some(text.string()))
}

#[function]
fn CFAttributedStringGetLength(text: &NSAttributedString) -> usize {
    text.length()
}

#[function]
fn CFAttributedStringGetAttributes(
    text: &NSAttributedString,
    index: usize,
    range: Out<CFRange>,
) -> Option<&'static NSDictionary> {
    with_range(range, |range| {
        text.attributesAtIndex_effectiveRange(index, range)
    })
}

#[function]
fn CFAttributedStringGetAttribute(
    text: &NSAttributedString,
    index: usize,
    name: &AnyObject,
    range: Out<CFRange>,
) -> Option<&'static AnyObject> {
    with_range(range, |range| {
        text.attribute_atIndex_effectiveRange(Some(name), index, range)
    })
}

#[function]
fn CFAttributedStringGetAttributesAndLongestEffectiveRange(
    text: &NSAttributedString,
    index: usize,
    limits: CFRange,
    range: Out<CFRange>,
) -> Option<&'static AnyObject> {
    with_range(range, |range| {
        text.attributesAtIndex_longestEffectiveRange_inRange(index, range, limits.into())
    })
}

#[function]
fn CFAttributedStringGetAttributeAndLongestEffectiveRange(
    text: &NSAttributedString,
    index: usize,
    name: &AnyObject,
    limits: CFRange,
    range: Out<CFRange>,
) -> Option<&'static AnyObject> {
    with_range(range, |range| {
        text.attribute_atIndex_longestEffectiveRange_inRange(name, index, range, limits.into())
    })
}

#[function]
fn CFAttributedStringGetMutableString(text: &Mutable) -> Retained<NSMutableString> {
    text.mutableString()
}

#[function]
fn CFAttributedStringReplaceString(text: &Mutable, range: CFRange, string: &NSString) {
    text.replaceCharactersInRange_withString(range.into(), string);
}

#[function]
fn CFAttributedStringReplaceAttributedString(
    text: &Mutable,
    range: CFRange,
    other: &NSAttributedString,
) {
    text.replaceCharactersInRange_withAttributedString(range.into(), other);
}

#[function]
fn CFAttributedStringSetAttributes(
    text: &Mutable,
    range: CFRange,
    attributes: Option<&NSDictionary>,
    clears_others: bool,
) {
    match clears_others {
        true => text.setAttributes_range(attributes, range.into()),
        false => text.addAttributes_range(attributes, range.into()),
    }
}

#[function]
fn CFAttributedStringSetAttribute(
    text: &Mutable,
    range: CFRange,
    name: &AnyObject,
    value: Option<&AnyObject>,
) {
    text.addAttribute_value_range(name, value, range.into());
}

#[function]
fn CFAttributedStringRemoveAttribute(text: &Mutable, range: CFRange, name: &AnyObject) {
    text.removeAttribute_range(name, range.into());
}

#[function]
fn CFAttributedStringBeginEditing(text: &Mutable) {
    text.beginEditing();
}

#[function]
fn CFAttributedStringEndEditing(text: &Mutable) {
    text.endEditing();
}
