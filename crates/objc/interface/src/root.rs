//! The messages that every object answers.

use crate::{AnyObject, Class, Id, Sel, messages, protocol};

/// This copy only names the runtime's, which has the methods.
#[protocol(name = "NSObject")]
pub trait NSObjectProtocol {}

#[messages]
pub trait RootMessages {
    fn hash(&self) -> usize;
    fn isEqual(&self, other: Option<&AnyObject>) -> bool;
    fn isMemberOfClass(&self, class: Class) -> bool;
    fn isProxy(&self) -> bool;
    fn conformsToProtocol(&self, protocol: &AnyObject) -> bool;
    fn instancesRespondToSelector(&self, selector: Sel) -> bool;
    fn doesNotRecognizeSelector(&self, selector: Option<Sel>);
    fn copy(&self) -> Id;
    fn mutableCopy(&self) -> Id;
}

/// A description is one of Foundation's strings.
#[messages]
pub(crate) trait Describing {
    #[selector("description")]
    fn description_object(&self) -> Option<Id>;
    fn length(&self) -> usize;
    fn getCharacters(&self, units: *mut u16);
}
