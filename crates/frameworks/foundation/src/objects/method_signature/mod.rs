//! NSMethodSignature. Like a selector, a signature is made once for each spelling and never freed,
//! so the encodings that it lends last. The table has one lock, under which no message is sent.

pub(super) mod layout;

use std::ffi::CStr;
use std::fmt::Write;
use std::hash::BuildHasher;
use std::sync::LazyLock;

use hashbrown::HashMap;
use objrun_arch::encoding;
use objrun_arch::frames::CallFrame;
use parking_lot::RwLock;

use self::layout::Layout;
use super::runtime::{self, ClassCache};
use crate::prelude::*;

#[class(NSObject, uncounted)]
pub struct NSMethodSignature {
    layout: Option<Layout>,
}

type BySpelling = HashMap<Box<[u8]>, &'static NSMethodSignature>;

static SIGNATURES: LazyLock<RwLock<BySpelling>> = LazyLock::new(RwLock::default);

thread_local! {
    static OF_METHODS: ClassCache<Sel, Option<&'static NSMethodSignature>> = ClassCache::default();
}

impl NSMethodSignature {
    pub fn of(types: &CStr) -> &'static Self {
        Self::parse(types).unwrap_or_else(|fault| refuse(&fault))
    }

    pub(super) fn parse(types: &CStr) -> Result<&'static Self, String> {
        if let Some(known) = SIGNATURES.read().get(types.to_bytes()) {
            return Ok(known);
        }
        let layout = Some(Layout::of(types.to_bytes())?);
        let new = Self::with(NSMethodSignatureIvars { layout }).leak();
        Ok(SIGNATURES
            .write()
            .entry(types.to_bytes().into())
            .or_insert(new))
    }

    /// That of the method which the class's instances have, if its types can be read.
    pub(super) fn of_method(class: Class, selector: Sel) -> Option<&'static Self> {
        Self::parse(runtime::method_types(class, selector)?).ok()
    }

    /// That of the method which the class's instances have, or which one of its protocols declares.
    /// `class` is the metaclass of `subject` for a class method, and else the same.
    pub(super) fn of_message(class: Class, subject: Class, selector: Sel) -> Option<&'static Self> {
        runtime::remembered(&OF_METHODS, class, &selector, || {
            let types = runtime::method_types(class, selector).or_else(|| {
                let mut protocols = subject.lineage().flat_map(runtime::protocols_of);
                protocols.find_map(|protocol| {
                    runtime::declared_types(protocol, selector, class == subject)
                })
            });
            types.filter(|types| !types.is_empty()).map(Self::of)
        })
    }

    /// NSObject's `methodSignatureForSelector:`, for an instance or a class.
    pub(super) fn for_receiver(
        receiver: &AnyObject,
        selector: Option<Sel>,
    ) -> Option<&'static Self> {
        let class = receiver.real_class();
        // A metaclass has no protocols of its own.
        let subject = receiver
            .as_class()
            .filter(|subject| !subject.is_metaclass());
        match subject {
            Some(subject) => Self::of_message(class, subject, selector?),
            None if class.is_metaclass() => Self::of_method(class, selector?),
            None => Self::of_message(class, class, selector?),
        }
    }

    pub(super) fn layout(&self) -> &'static Layout {
        // SAFETY: a signature is never freed.
        let this = unsafe { &*std::ptr::from_ref(self) };
        match &this.ivars().layout {
            Some(layout) => layout,
            None => refuse("type signature is NULL."),
        }
    }

    fn encodings(&self) -> impl Iterator<Item = &'static CStr> {
        self.layout().slots.iter().map(|slot| &*slot.encoding)
    }
}

fn refuse(fault: &str) -> ! {
    raise!(
        NSInvalidArgumentException,
        "+[NSMethodSignature signatureWithObjCTypes:]: {fault}"
    )
}

#[methods]
impl NSMethodSignature {
    pub fn signatureWithObjCTypes(types: Option<&CStr>) -> &'static Self {
        Self::of(types.unwrap_or_else(|| refuse("type signature is NULL.")))
    }

    pub fn numberOfArguments(&self) -> usize {
        self.layout().arguments().len()
    }

    pub fn getArgumentTypeAtIndex(&self, index: usize) -> &CStr {
        let arguments = self.layout().arguments();
        match arguments.get(index) {
            Some(slot) => &slot.encoding,
            None => raise!(
                NSInvalidArgumentException,
                "-[NSMethodSignature getArgumentTypeAtIndex:]: index ({index}) out of bounds [0, {}]",
                arguments.len() as isize - 1
            ),
        }
    }

    pub fn methodReturnType(&self) -> &CStr {
        &self.layout().result().encoding
    }

    pub fn methodReturnLength(&self) -> usize {
        self.layout().result().size
    }

    pub fn frameLength(&self) -> usize {
        size_of::<CallFrame>() + self.layout().call.stack_size
    }

    fn isOneway(&self) -> bool {
        let result = self.layout().result().encoding.to_bytes();
        result[..result.len() - encoding::skip_qualifiers(result).len()].contains(&b'V')
    }

    fn _typeString(&self) -> Retained<NSString> {
        NSString::of(&String::from_iter(
            self.encodings().map(CStr::to_string_lossy),
        ))
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        let other = other.and_then(AnyObject::downcast::<Self>);
        other.is_some_and(|other| self.encodings().eq(other.encodings()))
    }

    fn hash(&self) -> usize {
        foldhash::fast::FixedState::default().hash_one(Vec::from_iter(self.encodings())) as usize
    }

    /// Libraries read from this whether a method needs `objc_msgSend_stret`.
    fn debugDescription(&self) -> Retained<NSString> {
        let layout = self.layout();
        let mut text = format!(
            "<NSMethodSignature: {self:p}>\n    number of arguments = {}\n    frame size = {}\n    is special struct return? {}\n",
            self.numberOfArguments(),
            self.frameLength(),
            if layout.displaces_receiver() {
                "YES"
            } else {
                "NO"
            },
        );
        for (index, slot) in layout.slots.iter().enumerate() {
            let title = index
                .checked_sub(1)
                .map_or("return value".into(), |index| format!("argument {index}"));
            let letter = slot
                .bare_encoding()
                .first()
                .map_or(' ', |&letter| letter.into());
            _ = write!(
                text,
                "    {title}: -------- -------- -------- --------\n        type encoding ({letter}) '{}'\n        memory {{offset = 0, size = {}}}\n",
                slot.encoding.to_string_lossy(),
                slot.size,
            );
        }
        NSString::of(&text)
    }
}
