//! NSInvocation. Its values are plain memory, so only one thread may change or invoke it at a time.

use std::cell::UnsafeCell;
use std::ffi::{CStr, c_char, c_void};
use std::fmt::Write;
use std::ptr::NonNull;

use objrun_interface::expansion::{RawId, code_of};
use objrun_interface::ffi;
use parking_lot::Mutex;

use super::method_signature::layout::{self, Buffer, Care, Layout, Slot};
use super::runtime::Imp;
use crate::prelude::*;

#[class(NSObject)]
pub struct NSInvocation {
    signature: Cell<Option<&'static NSMethodSignature>>,
    values: UnsafeCell<Buffer>,
    /// What keeps each slot's value alive. It is empty until the arguments are retained.
    owners: Mutex<Vec<Option<Id>>>,
    retains: Cell<bool>,
}

/// An `IMP`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct MethodCode(pub Option<NonNull<()>>);

plain!(MethodCode = "^?");

/// The numbers of slots.
const RESULT: usize = 0;
const TARGET: usize = 1;
const SELECTOR: usize = 2;

impl NSInvocation {
    pub fn of(signature: &NSMethodSignature) -> Retained<Self> {
        let invocation = Self::with(NSInvocationIvars::default());
        invocation.shape(signature);
        invocation
    }

    fn shape(&self, signature: &NSMethodSignature) {
        let this = self.ivars();
        // SAFETY: the invocation is new, so nothing points into its buffer.
        unsafe { *this.values.get() = layout::buffer(signature.layout().size) };
        this.signature.set(Some(signature.retained().leak()));
    }

    /// Its layout, and its buffer.
    #[inline]
    pub(super) fn parts(&self) -> (&'static Layout, *mut u8) {
        let this = self.ivars();
        let Some(signature) = this.signature.get() else {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSInvocation init]: an invocation needs a method signature"
            );
        };
        // SAFETY: the buffer never moves or grows, and is used only through such pointers.
        (signature.layout(), unsafe {
            (*this.values.get()).as_mut_ptr().cast()
        })
    }

    /// Where a pointer is kept, if the signature has one there.
    #[inline]
    fn pointer<T>(&self, number: usize) -> Option<*mut T> {
        let (layout, values) = self.parts();
        let slot = layout
            .slots
            .get(number)
            .filter(|slot| slot.size == size_of::<T>())?;
        Some(values.wrapping_add(slot.offset).cast())
    }

    fn raw_target(&self) -> RawId {
        // SAFETY: the place is in the buffer.
        self.pointer(TARGET)
            .map_or(RawId::NIL, |place| unsafe { *place })
    }

    fn set_pointer<T>(&self, number: usize, value: T, method: &str) {
        let place = self.pointer::<T>(number);
        let place = place.unwrap_or_else(|| self.refuse_index(number as isize - 1, method));
        // SAFETY: the place is in the buffer.
        unsafe { place.write(value) };
        self.note_change(number);
    }

    #[cold]
    fn refuse_index(&self, index: isize, method: &str) -> ! {
        let last = self.parts().0.arguments().len() as isize - 1;
        raise!(
            NSInvalidArgumentException,
            "-[NSInvocation {method}]: index ({index}) out of bounds [-1, {last}]"
        )
    }

    /// The place and size of an argument, or for -1 of the result.
    #[inline]
    fn value_at(&self, index: isize, other: *mut c_void, method: &str) -> (*mut u8, usize) {
        let (layout, values) = self.parts();
        let slot = layout.slots.get(index.wrapping_add(1) as usize);
        let slot = slot.unwrap_or_else(|| self.refuse_index(index, method));
        if other.is_null() && slot.size != 0 {
            raise!(
                NSInvalidArgumentException,
                "-[NSInvocation {method}]: NULL address argument"
            );
        }
        (values.wrapping_add(slot.offset), slot.size)
    }

    #[inline]
    fn note_change(&self, number: usize) {
        if self.ivars().retains.get() {
            self.keep(number);
        }
    }

    /// Retains the object in a slot, or replaces a block or C string with a copy.
    fn keep(&self, number: usize) {
        let (layout, values) = self.parts();
        let slot = &layout.slots[number];
        // SAFETY: the slot holds what its type says.
        let owner = unsafe {
            let place = values.add(slot.offset);
            match slot.care {
                Care::None | Care::SignedInteger => return,
                Care::Object => (*place.cast::<Option<&AnyObject>>()).map(AnyObject::to_id),
                Care::Block => {
                    let block = &mut *place.cast::<RawId>();
                    *block = ffi::objc_retainBlock(*block);
                    (*block != RawId::NIL).then(|| Id::from_raw(*block))
                }
                Care::Text => {
                    let text = &mut *place.cast::<*const c_char>();
                    (!text.is_null()).then(|| {
                        let copy = NSData::of(CStr::from_ptr(*text).to_bytes_with_nul());
                        *text = copy.as_bytes().as_ptr().cast();
                        copy.cast()
                    })
                }
            }
        };
        let mut owners = self.ivars().owners.lock();
        owners.resize_with(layout.slots.len(), || None);
        let former = std::mem::replace(&mut owners[number], owner);
        drop(owners);
        // Whoever got the former value did not have to retain it.
        former.map(Id::autorelease);
    }

    /// Whether the target is to be called as a block, and not sent a message.
    fn calls_block(layout: &Layout, target: &AnyObject) -> bool {
        match layout.arguments() {
            [first, ..] if first.care == Care::Block => true,
            [_, second, ..] if second.bare_encoding() == b":" => false,
            _ => Class::named(c"NSBlock")
                .is_some_and(|blocks| target.real_class().inherits_from(blocks)),
        }
    }

    /// # Safety
    /// The function has the invocation's signature.
    unsafe fn call(&self, function: Imp) {
        let (layout, values) = self.parts();
        // SAFETY: the caller's promise, and the program's that the arguments are valid.
        unsafe { layout.call(function, values) };
        self.note_change(RESULT);
    }
}

/// # Safety
/// The slot's value is at `place`.
unsafe fn describe(slot: &Slot, place: *const u8) -> String {
    let mut bytes = [0; size_of::<u64>()];
    // SAFETY: the caller's promise.
    unsafe { place.copy_to(bytes.as_mut_ptr(), slot.size.min(bytes.len())) };
    let word = u64::from_le_bytes(bytes);
    match slot.bare_encoding() {
        b"v" => "void".into(),
        // SAFETY: as above.
        b":" => unsafe { *place.cast::<Option<Sel>>() }.map_or("null".into(), |it| it.to_string()),
        b"c" | b"s" | b"i" | b"l" | b"q" => {
            ((word as i64) << (64 - 8 * slot.size) >> (64 - 8 * slot.size)).to_string()
        }
        b"C" | b"S" | b"I" | b"L" | b"Q" | b"B" => word.to_string(),
        b"f" => format!("{:.6}", f32::from_bits(word as u32)),
        b"d" => format!("{:.6}", f64::from_bits(word)),
        [b'@' | b'#' | b'^' | b'*', ..] => format!("{word:#x}"),
        _ => String::new(),
    }
}

#[methods]
impl NSInvocation {
    pub fn invocationWithMethodSignature(
        class: Class,
        signature: Option<&NSMethodSignature>,
    ) -> Retained<Self> {
        let Some(signature) = signature else {
            raise!(
                NSInvalidArgumentException,
                "+[NSInvocation _invocationWithMethodSignature:frame:]: method signature argument cannot be nil"
            )
        };
        let invocation = class.create_instance::<Self>();
        invocation.shape(signature);
        invocation
    }

    pub fn methodSignature(&self) -> Option<&NSMethodSignature> {
        self.ivars().signature.get()
    }

    pub fn retainArguments(&self) {
        if !self.ivars().retains.replace(true) {
            (0..self.parts().0.slots.len()).for_each(|number| self.keep(number));
        }
    }

    pub fn argumentsRetained(&self) -> bool {
        self.ivars().retains.get()
    }

    pub fn target(&self) -> Option<&AnyObject> {
        // SAFETY: the program keeps it alive.
        unsafe { self.raw_target().borrow() }
    }

    pub fn setTarget(&self, target: Option<&AnyObject>) {
        self.set_pointer(TARGET, target, "setArgument:atIndex:");
    }

    pub fn selector(&self) -> Option<Sel> {
        // SAFETY: the place is in the buffer.
        unsafe { *self.pointer(SELECTOR)? }
    }

    pub fn setSelector(&self, selector: Option<Sel>) {
        self.set_pointer(SELECTOR, selector, "setArgument:atIndex:");
    }

    /// # Safety
    /// There is room for the value.
    pub unsafe fn getArgument_atIndex(&self, place: *mut c_void, index: isize) {
        let (value, size) = self.value_at(index, place, "getArgument:atIndex:");
        // SAFETY: the caller's promise.
        unsafe { layout::copy(value, place.cast(), size) };
    }

    /// # Safety
    /// A value of the argument's type is there.
    pub unsafe fn setArgument_atIndex(&self, place: *mut c_void, index: isize) {
        let (value, size) = self.value_at(index, place, "setArgument:atIndex:");
        // SAFETY: the caller's promise.
        unsafe { layout::copy(place.cast(), value, size) };
        self.note_change((index + 1) as usize);
    }

    /// # Safety
    /// There is room for the value.
    pub unsafe fn getReturnValue(&self, place: *mut c_void) {
        // SAFETY: the caller's promise.
        unsafe { self.getArgument_atIndex(place, -1) }
    }

    /// # Safety
    /// A value of the result's type is there.
    pub unsafe fn setReturnValue(&self, place: *mut c_void) {
        // SAFETY: the caller's promise.
        unsafe { self.setArgument_atIndex(place, -1) }
    }

    pub fn invoke(&self) {
        let ((layout, values), target) = (self.parts(), self.raw_target());
        // SAFETY: the program promises that the signature is the target's.
        unsafe {
            match target.borrow::<AnyObject>() {
                Some(block) if Self::calls_block(layout, block) => self.call(code_of(target)),
                Some(receiver) if Self::imp_selector(self).is_none() => {
                    receiver.doesNotRecognizeSelector(None)
                }
                Some(_) => self.call(layout.sender()),
                None => values
                    .add(layout.result().offset)
                    .write_bytes(0, layout.result().size),
            }
        }
    }

    pub fn invokeWithTarget(&self, target: Option<&AnyObject>) {
        self.setTarget(target);
        self.invoke();
    }

    unsafe fn invokeUsingIMP(&self, function: MethodCode) {
        let Some(function) = function.0 else {
            raise!(
                NSInvalidArgumentException,
                "-[NSInvocation invokeUsingIMP:]: NULL implementation"
            );
        };
        // SAFETY: the program promises that the signature is the function's.
        unsafe { self.call(function.as_ptr()) }
    }

    fn debugDescription(&self) -> Retained<NSString> {
        let (layout, values) = self.parts();
        let mut text = format!("<NSInvocation: {self:p}>\n");
        for (number, slot) in layout.slots.iter().enumerate() {
            let title = match number {
                RESULT => "return value".into(),
                TARGET => "target".into(),
                SELECTOR if slot.bare_encoding() == b":" => "selector".into(),
                _ => format!("argument {}", number - 1),
            };
            // SAFETY: the slot is in the buffer.
            let value = unsafe { describe(slot, values.add(slot.offset)) };
            _ = writeln!(
                text,
                "{title}: {{{}}} {value}",
                slot.encoding.to_string_lossy()
            );
        }
        NSString::of(&text)
    }
}
