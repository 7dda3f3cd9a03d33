//! The type of a `@catch` clause or of a thrown object, and the matching of one with the other.
//!
//! It passes for a `std::type_info`. libc++abi and libstdc++ both ask a clause's type whether it
//! catches through the same slot of its virtual table, so one table serves either.

use std::ffi::c_int;

use super::replace_hook;
use super::thrown::Thrown;
use crate::class::{Class, Flags};
use crate::object::{Id, Object};
use crate::support::ffi::Text;
use crate::support::slot::Slot;
use crate::{inform_if, state};

/// What clang emits as `OBJC_EHTYPE_$_Class`.
#[repr(C)]
pub struct TypeInfo {
    methods: &'static Methods,
    pub(super) name: Text,
    class: Option<Class>,
}

#[repr(C)]
struct VirtualTable {
    offset_to_top: usize,
    /// libc++abi casts a thrown type dynamically. With this as its type, each cast fails.
    own_type: &'static TypeInfo,
    methods: Methods,
}

#[repr(C)]
struct Methods {
    /// Destructors, and libstdc++'s tests for a pointer or function type.
    before: [extern "C" fn() -> bool; 4],
    can_catch: unsafe extern "C-unwind" fn(&TypeInfo, *const TypeInfo, *mut Id) -> bool,
    /// Searches for a C++ base class.
    after: [extern "C" fn() -> bool; 3],
}

extern "C" fn no() -> bool {
    false
}

#[unsafe(no_mangle)]
static objc_ehtype_vtable: VirtualTable = VirtualTable {
    offset_to_top: 0,
    own_type: &OBJC_EHTYPE_id,
    methods: Methods {
        before: [no; 4],
        can_catch,
        after: [no; 3],
    },
};

#[unsafe(no_mangle)]
static OBJC_EHTYPE_id: TypeInfo = TypeInfo::new(Text::new(c"id"), None);

type Matcher = extern "C-unwind" fn(Class, Id) -> c_int;

static MATCHER: Slot<Option<Matcher>> = Slot::new(None);

#[unsafe(no_mangle)]
extern "C" fn objc_setExceptionMatcher(new: Option<Matcher>) -> Matcher {
    replace_hook(&MATCHER, new, is_kind_of)
}

extern "C-unwind" fn is_kind_of(class: Class, object: Id) -> c_int {
    object
        .is_some_and(|object| object.class().inherits_from(class))
        .into()
}

/// Whether a clause takes an object. A weakly linked class that is absent takes nothing.
pub(super) fn class_catches(name: Text, class: Option<Class>, object: Id) -> bool {
    let matcher = MATCHER.get().unwrap_or(is_kind_of);
    logged(name, class.is_some_and(|class| matcher(class, object) != 0))
}

pub(super) fn logged(name: Text, catches: bool) -> bool {
    let verb = if catches { "" } else { "skipping " };
    inform_if!(PRINT_EXCEPTIONS, "EXCEPTIONS: {verb}catch({name})");
    catches
}

impl TypeInfo {
    pub const fn new(name: Text, class: Option<Class>) -> Self {
        Self {
            methods: &objc_ehtype_vtable.methods,
            name,
            class,
        }
    }

    pub(super) fn of(object: Id) -> Self {
        let class = object.map(Object::class);
        Self::new(class.map_or(Text::new(c"nil"), Class::name), class)
    }

    /// # Safety
    /// This is a `std::type_info`.
    pub(super) unsafe fn is_objective_c(type_info: *const Self) -> bool {
        // SAFETY: any `std::type_info` starts with the address of its methods.
        unsafe {
            type_info.cast::<*const Methods>().read() == &raw const objc_ehtype_vtable.methods
        }
    }

    pub(super) fn catches(&self, object: Id) -> bool {
        if std::ptr::eq(self, &OBJC_EHTYPE_id) {
            return logged(self.name, true);
        }
        class_catches(self.name, self.class.and_then(remapped), object)
    }
}

/// The compiler's reference is in no list that `read_images` repairs.
fn remapped(class: Class) -> Option<Class> {
    // Only a class that was not replaced is ever realized.
    if class.has(Flags::REALIZED) {
        return Some(class);
    }
    state::lock().remap_class(Some(class))
}

/// C++ asks this. If the clause takes the exception, its handler is given `*received`.
unsafe extern "C-unwind" fn can_catch(
    clause: &TypeInfo,
    thrown_type: *const TypeInfo,
    received: *mut Id,
) -> bool {
    // SAFETY: C++'s personality routine passes the type of the exception in flight.
    let thrown = unsafe { Thrown::with_type(thrown_type) };
    let caught = thrown.filter(|thrown| clause.catches(thrown.object));
    // SAFETY: it also passes a pointer of its own, by reference.
    caught
        .map(|thrown| unsafe { received.write(thrown.object) })
        .is_some()
}
