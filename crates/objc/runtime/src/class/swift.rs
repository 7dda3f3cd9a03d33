//! What the runtime does for Swift, whose classes are Objective-C classes with more after them.
//!
//! The size of a Swift class may not be known until the program runs. Such a class either has an
//! *initializer*, which completes it before it is realized and may move it, or does not exist yet and
//! is stood for by a [`Stub`], whose function makes it. Both kinds of function are program code, so
//! they run with no lock held, and both end by calling [`_objc_realizeClassFromSwift`].

use std::ops::Range;

use super::realize::realize_class;
use super::{Class, Flags, RawClass, SWIFT_BITS, category};
use crate::fatal;
use crate::image::ObjcImage;
use crate::metadata::{ClassRo, Stub, SwiftInitializer};
use crate::object::Id;
use crate::selector::known;
use crate::state::{self, Locked, Runtime};
use crate::support::slot::Slot;

/// Of a class's data word. Swift before version 5 used the other of [`SWIFT_BITS`].
const STABLE_ABI: usize = 2;

#[unsafe(no_mangle)]
static objc_debug_swift_stable_abi_bit: usize = STABLE_ABI;

/// The start of a Swift class, as Swift's ABI lays it out.
#[repr(C)]
struct SwiftClass {
    class: RawClass,
    flags_and_instance_layout: [u32; 4],
    /// Of the whole class, some of which lies before its address.
    size: u32,
    bytes_before: u32,
    /// Null in a subclass that Swift's compiler did not write.
    description: usize,
}

impl Class {
    pub(super) fn swift_bits(self) -> usize {
        self.0.data.get() as usize & SWIFT_BITS
    }

    pub(crate) fn as_stub(self) -> Option<Stub> {
        // SAFETY: a reference that an image has to a class leads to one or the other.
        unsafe { Stub::at(self.address()) }
    }

    /// The function that must run before this class is realized, if it has not been.
    pub(crate) fn swift_initializer(self) -> Option<SwiftInitializer> {
        let is_due = self.swift_bits() & STABLE_ABI != 0
            && !self.has(Flags::REALIZED)
            && self.ro().flags & ClassRo::HAS_SWIFT_INITIALIZER != 0;
        // SAFETY: the flag says that the function follows the ro.
        is_due.then(|| unsafe { *std::ptr::from_ref(self.ro()).add(1).cast() })?
    }

    /// The addresses that a Swift class takes up, with its table of methods.
    pub(crate) fn swift_extent(self) -> Option<Range<usize>> {
        // SAFETY: the bits say that Swift's fields follow.
        let swift =
            (self.swift_bits() != 0).then(|| unsafe { &*(self.address() as *const SwiftClass) })?;
        let (before, size) = (swift.bytes_before as usize, swift.size as usize);
        let start = self.address().checked_sub(before)?;
        let is_whole = before.is_multiple_of(align_of::<RawClass>())
            && size >= before + size_of::<SwiftClass>();
        is_whole.then(|| start..start + size.next_multiple_of(align_of::<RawClass>()))
    }

    /// Marks a class whose memory was copied from a Swift class.
    ///
    /// # Safety
    /// It has all of that one's [`Self::swift_extent`], and nothing else uses it yet.
    pub(super) unsafe fn mark_as_copy_of(self, original: Class) {
        let data = &self.0.data;
        data.set(data.get().map_addr(|data| data | original.swift_bits()));
        // SAFETY: the caller's promise.
        unsafe { (*(self.address() as *mut SwiftClass)).description = 0 };
    }
}

/// References to a stub are remapped as those to a class are.
fn as_reference(stub: Stub) -> Class {
    // SAFETY: only its address and first word are used.
    Class(unsafe { &*(stub.address() as *const RawClass) })
}

/// Runs a class's initializer, and returns the realized class to use.
pub(super) fn complete(class: Class, initializer: SwiftInitializer) -> Class {
    let name = class.name();
    // A well-behaved one has done all this, and then nothing is left to do.
    _objc_realizeClassFromSwift(initializer(class.address(), 0), Some(class))
        .unwrap_or_else(|| fatal!("the Swift metadata initializer of class {name} gave no class"))
}

/// Makes the class that a stub stands for, unless that has been done.
fn complete_stub(stub: Stub) {
    let reference = Some(as_reference(stub));
    if state::lock().remap_class(reference) == reference
        && _objc_realizeClassFromSwift(stub.initialize(), reference).is_none()
    {
        state::lock().replace_class(as_reference(stub), None);
    }
}

/// Makes the class of every stub that an image lists. No lock may be held.
pub(crate) fn complete_all_stubs() {
    let runtime = state::lock();
    let stubs = runtime.images.iter().flat_map(|image| image.sections.stubs);
    let stubs: Vec<Stub> = stubs.copied().collect();
    drop(runtime);
    stubs.into_iter().for_each(complete_stub);
}

/// Completes the classes that an image's `+load` methods will be given. No lock may be held.
pub(crate) fn complete_non_lazy(image: &ObjcImage) {
    let extended = image
        .sections
        .non_lazy_categories
        .iter()
        .filter_map(|category| category.class);
    for class in image
        .sections
        .non_lazy_classes
        .iter()
        .copied()
        .chain(extended)
    {
        let Some(class) = state::lock().remap_class(Some(class)) else {
            continue;
        };
        if let Some(stub) = class.as_stub() {
            complete_stub(stub);
        } else if let Some(initializer) = class.swift_initializer() {
            complete(class, initializer);
        }
    }
}

/// Realizes a class whose metadata was completed at run time, perhaps in place of a stub or of
/// the same class at another address.
#[unsafe(no_mangle)]
pub extern "C" fn _objc_realizeClassFromSwift(
    class: Option<Class>,
    previously: Option<Class>,
) -> Option<Class> {
    let (class, runtime) = (class?, &mut *state::lock());
    let old =
        previously.filter(|&old| old != class && runtime.remap_class(previously) != Some(class));
    let moved_from = old.filter(|old| old.as_stub().is_none());
    let is_listed = moved_from.is_some_and(|old| runtime.vacate(old, class));
    let mut entered = Some(class);
    if !class.has(Flags::REALIZED) && !runtime.has_read(class) {
        entered = runtime.read_class(class);
        if let Some(class) = entered.filter(|_| !is_listed) {
            runtime.add_unlisted_class(class);
        }
    }
    let class = runtime.remap_class(entered)?;
    if let Some(old) = old {
        take_place(runtime, old, class);
    }
    realize_class(runtime, class);
    Some(class)
}

/// Gives `class` the references and the waiting categories of the stub or class `old`.
fn take_place(runtime: &mut Runtime, old: Class, class: Class) {
    runtime.replace_class(old, Some(class));
    if let Some(stub) = old.as_stub() {
        return category::leave_stub(runtime, stub, class);
    }
    category::leave_class(runtime, old, class);
    if let Some(metaclass) = old.0.isa.get().filter(|&old| old != class.metaclass()) {
        runtime.replace_class(metaclass, Some(class.metaclass()));
        category::leave_class(runtime, metaclass, class.metaclass());
    }
}

/// Reads a class reference. With its lowest bit set, it leads to a stub.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_loadClassref(reference: Option<&Slot<Id>>) -> Id {
    let target = reference?.get()?;
    if !target.is_tagged() {
        return Some(target);
    }
    // SAFETY: the bit says what the reference leads to.
    let stub = unsafe { Stub::at(target.address() - 1) }
        .unwrap_or_else(|| fatal!("the class reference {target:p} does not lead to a stub"));
    let class = stub.initialize().map(Class::as_object);
    reference?.set(class);
    class
}

type CopyHandler = extern "C-unwind" fn(original: Class, copy: Class);

static COPY_HANDLERS: Locked<Vec<CopyHandler>> = Locked::new(Vec::new());

#[unsafe(no_mangle)]
extern "C" fn _objc_setClassCopyFixupHandler(handler: Option<CopyHandler>) {
    COPY_HANDLERS.get_mut(&mut state::lock()).extend(handler);
}

/// Tells Swift of classes that were made from `original`, if that is one of its own. No lock may be held.
pub(super) fn announce_copies(original: Class, copies: &[Class]) {
    if original.swift_bits() != 0 {
        let handlers = COPY_HANDLERS.get(&state::lock()).clone();
        for &copy in copies {
            handlers.iter().for_each(|handler| handler(original, copy));
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn _class_isSwift(class: Option<Class>) -> bool {
    class.is_some_and(|class| class.swift_bits() != 0)
}

/// A class that an image holds need not be realized, or even listed, before its first message.
#[unsafe(no_mangle)]
extern "C" fn _objc_supportsLazyRealization() -> bool {
    true
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_isUniquelyReferenced(object: Id) -> bool {
    object.is_some_and(|object| {
        let count = match object.class().has(Flags::DEFAULT_COUNTING) {
            true => crate::object::arc::_objc_rootRetainCount(object),
            // SAFETY: `-retainCount` takes nothing and returns a word.
            false => unsafe { object.send(known::RETAIN_COUNT, ()) },
        };
        count == 1
    })
}
