//! The record of a thrown object, laid out as C++'s so that one piece of code reads either.

use std::mem::offset_of;
use std::ptr;

use objrun_unwind::{_Unwind_RaiseException, Exception, Reason, execinfo};

use super::{TypeInfo, catching, cxx, terminate};
use crate::message::lookup;
use crate::object::{Id, Object, arc};
use crate::selector::known;
use crate::{inform, inform_if, options};

/// The class of an exception that no C++ library takes part in.
const OWN_CLASS: u64 = u64::from_be_bytes(*b"ORUNOBJC");

/// The Itanium ABI's `__cxa_exception`. What was thrown follows it.
#[repr(C)]
struct Header {
    type_info: *const TypeInfo,
    handlers_and_link: [usize; 4],
    handler_count: i32,
    /// Which clause the search chose, kept so that the matcher is not asked twice.
    selector: i32,
    search_results: [usize; 4],
    unwind: Exception,
}

impl Header {
    fn of(exception: *mut Exception) -> *mut Self {
        exception.wrapping_byte_sub(offset_of!(Self, unwind)).cast()
    }
}

#[repr(C)]
pub struct Thrown {
    pub object: Id,
    type_info: TypeInfo,
    /// GCC's runtime does not retain what is thrown, so its programs throw objects that cannot be.
    retained: bool,
}

#[repr(C)]
struct OwnException {
    header: Header,
    thrown: Thrown,
}

/// Whether an exception's class is a C++ library's. The last byte tells primary from dependent.
pub fn is_cxx(class: u64) -> bool {
    class.to_be_bytes()[4..7] == *b"C++"
}

impl Thrown {
    fn new(object: Id) -> Self {
        let counted = object.filter(|object| lookup::responds(object.class(), known::RETAIN));
        Self {
            retained: arc::retain(counted).is_some(),
            object,
            type_info: TypeInfo::of(object),
        }
    }

    /// The record inside an exception, if that is an Objective-C one.
    ///
    /// # Safety
    /// The exception is valid for as long as the result is used.
    pub unsafe fn inside<'a>(exception: *mut Exception) -> Option<&'a Self> {
        // SAFETY: an exception of these classes follows a `Header`. `std::rethrow_exception` makes
        // a dependent one, where libstdc++ has the primary's payload in the place of the type.
        unsafe {
            let class = (*exception).class;
            if class != OWN_CLASS && !is_cxx(class) {
                return None;
            }
            let mut type_info = (*Header::of(exception)).type_info;
            if class == u64::from_be_bytes(*b"GNUCC++\x01") {
                type_info = (*type_info.cast::<Header>().sub(1)).type_info;
            }
            Self::with_type(type_info)
        }
    }

    /// The record that a thrown type is part of, if that is an Objective-C type.
    ///
    /// # Safety
    /// This is null, or the `std::type_info` of an exception that outlives the result's use.
    pub unsafe fn with_type<'a>(type_info: *const TypeInfo) -> Option<&'a Self> {
        // SAFETY: a `TypeInfo` is thrown only as a field of this record.
        unsafe {
            (!type_info.is_null() && TypeInfo::is_objective_c(type_info))
                .then(|| &*type_info.byte_sub(offset_of!(Self, type_info)).cast())
        }
    }

    pub fn type_name(&self) -> impl std::fmt::Display {
        self.type_info.name
    }

    /// Keeps the object alive after the exception has ended, unless something else already does.
    pub fn outlive_exception(&self) {
        // SAFETY: an object that has `-retain` has `-retainCount`, of this type.
        let count = |object: Object| unsafe { object.send::<_, usize>(known::RETAIN_COUNT, ()) };
        if self.retained && self.object.map(count) == Some(1) {
            arc::autorelease(arc::retain(self.object));
        }
    }

    fn describe(&self) -> String {
        let object = self.object.map_or(0, Object::address);
        format!("{self:p} (object {object:#x}, a {})", self.type_name())
    }

    #[cold]
    fn log_throw(&self) {
        inform!("EXCEPTIONS: throwing {}", self.describe());
        if options::PRINT_EXCEPTION_THROW.is_on() {
            let mut number = 0;
            objrun_unwind::walk(|frame, _| {
                let line = execinfo::describe(number, frame.pc());
                inform!("{line}");
                number += 1;
                true
            });
        }
    }

    /// The exception's destructor.
    extern "C-unwind" fn finish(&self) {
        inform_if!(
            PRINT_EXCEPTIONS,
            "EXCEPTIONS: releasing completed exception {}",
            self.describe()
        );
        if self.retained {
            arc::release(self.object);
        }
    }
}

/// The place for the chosen clause's selector.
///
/// # Safety
/// The exception is in flight on this thread, and has a [`Thrown`] inside.
pub unsafe fn chosen_selector<'a>(exception: *mut Exception) -> &'a mut i32 {
    // SAFETY: such an exception follows a `Header`, which only personality routines use meanwhile.
    unsafe { &mut (*Header::of(exception)).selector }
}

/// Inlined, as each frame between the thrower and the unwinder is one more to walk.
#[inline(always)]
pub fn throw(object: Id) -> ! {
    let library = cxx::bound();
    let thrown = match library {
        Some(library) => (library.allocate_exception)(size_of::<Thrown>()),
        None => allocate_own(),
    };
    // SAFETY: the memory is new and of this type. Both allocators put a `Header` before it, and
    // the exception then owns it.
    unsafe {
        thrown.write(Thrown::new(object));
        if options::PRINT_EXCEPTIONS.is_on() || options::PRINT_EXCEPTION_THROW.is_on() {
            (*thrown).log_throw();
        }
        let type_info = &raw const (*thrown).type_info;
        if let Some(library) = library {
            (library.throw)(thrown, type_info, Thrown::finish);
        }
        let header = thrown.cast::<Header>().sub(1);
        (*header).type_info = type_info;
        _Unwind_RaiseException(&raw mut (*header).unwind);
        catching::objc_begin_catch(&raw mut (*header).unwind);
    }
    terminate::objc_terminate()
}

fn allocate_own() -> *mut Thrown {
    unsafe extern "C-unwind" fn delete(_: Reason, exception: *mut Exception) {
        // SAFETY: this is the box that was made below, which its last handler has done with.
        let own = unsafe { Box::from_raw(Header::of(exception).cast::<OwnException>()) };
        own.thrown.finish();
    }
    let own = Box::into_raw(Box::<OwnException>::new_uninit()).cast::<OwnException>();
    // SAFETY: both fields are inside the new allocation.
    unsafe {
        (&raw mut (*own).header).write(Header {
            type_info: ptr::null(),
            handlers_and_link: [0; 4],
            handler_count: 0,
            selector: 0,
            search_results: [0; 4],
            unwind: Exception::new(OWN_CLASS, delete),
        });
        &raw mut (*own).thrown
    }
}
