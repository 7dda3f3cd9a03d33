//! CFCharacterSet.

use super::base::{CFAllocator, CFIndex, CFRange};
use crate::prelude::*;

cf_type!(CFCharacterSetGetTypeID for NSCharacterSet);

#[function]
fn CFCharacterSetGetPredefined(which: PredefinedCharacterSet) -> Option<&'static NSCharacterSet> {
    which
        .shared()
        .filter(|_| which <= PredefinedCharacterSet::NEWLINE)
}

#[function]
fn CFCharacterSetCreateWithCharactersInRange(
    _allocator: Option<&CFAllocator>,
    range: CFRange,
) -> Retained<NSCharacterSet> {
    NSCharacterSet::characterSetWithRange(NSCharacterSet::CLASS, range.into())
}

#[function]
fn CFCharacterSetCreateWithCharactersInString(
    _allocator: Option<&CFAllocator>,
    string: &NSString,
) -> Retained<NSCharacterSet> {
    NSCharacterSet::characterSetWithCharactersInString(NSCharacterSet::CLASS, string)
}

#[function]
fn CFCharacterSetCreateWithBitmapRepresentation(
    _allocator: Option<&CFAllocator>,
    data: &NSData,
) -> Retained<NSCharacterSet> {
    NSCharacterSet::characterSetWithBitmapRepresentation(NSCharacterSet::CLASS, data)
}

#[function]
fn CFCharacterSetCreateInvertedSet(
    _allocator: Option<&CFAllocator>,
    set: &NSCharacterSet,
) -> Retained<NSCharacterSet> {
    set.invertedSet()
}

#[function]
fn CFCharacterSetCreateCopy(_allocator: Option<&CFAllocator>, set: &NSCharacterSet) -> Id {
    set.copy()
}

#[function]
fn CFCharacterSetCreateBitmapRepresentation(
    _allocator: Option<&CFAllocator>,
    set: &NSCharacterSet,
) -> Retained<NSData> {
    set.bitmapRepresentation().bridged()
}

#[function]
fn CFCharacterSetIsCharacterMember(set: &NSCharacterSet, unit: u16) -> bool {
    set.characterIsMember(unit)
}

#[function]
fn CFCharacterSetIsLongCharacterMember(set: &NSCharacterSet, point: u32) -> bool {
    set.longCharacterIsMember(point)
}

#[function]
fn CFCharacterSetIsSupersetOfSet(set: &NSCharacterSet, other: &NSCharacterSet) -> bool {
    set.isSupersetOfSet(Some(other))
}

#[function]
fn CFCharacterSetHasMemberInPlane(set: &NSCharacterSet, plane: CFIndex) -> bool {
    plane
        .try_into()
        .is_ok_and(|plane| set.hasMemberInPlane(plane))
}

#[function]
fn CFCharacterSetCreateMutable(
    _allocator: Option<&CFAllocator>,
) -> Retained<NSMutableCharacterSet> {
    NSMutableCharacterSet::new()
}

#[function]
fn CFCharacterSetCreateMutableCopy(_allocator: Option<&CFAllocator>, set: &NSCharacterSet) -> Id {
    set.mutableCopy()
}

#[function]
fn CFCharacterSetAddCharactersInRange(set: &NSMutableCharacterSet, range: CFRange) {
    set.addCharactersInRange(range.into());
}

#[function]
fn CFCharacterSetRemoveCharactersInRange(set: &NSMutableCharacterSet, range: CFRange) {
    set.removeCharactersInRange(range.into());
}

#[function]
fn CFCharacterSetAddCharactersInString(set: &NSMutableCharacterSet, string: &NSString) {
    set.addCharactersInString(string);
}

#[function]
fn CFCharacterSetRemoveCharactersInString(set: &NSMutableCharacterSet, string: &NSString) {
    set.removeCharactersInString(string);
}

#[function]
fn CFCharacterSetUnion(set: &NSMutableCharacterSet, other: &NSCharacterSet) {
    set.formUnionWithCharacterSet(other);
}

#[function]
fn CFCharacterSetIntersect(set: &NSMutableCharacterSet, other: &NSCharacterSet) {
    set.formIntersectionWithCharacterSet(other);
}

#[function]
fn CFCharacterSetInvert(set: &NSMutableCharacterSet) {
    set.invert();
}
