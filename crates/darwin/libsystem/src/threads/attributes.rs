//! `pthread_attr_t`, and the accessors that every kind of pthread attribute object has.

use std::ffi::c_int;

use objrun_arch::pages::MACHO as PAGE;

use super::properties::{DEFAULT_SCHEDULING, check_quality_of_service, is_policy};
use super::thread::Thread;
use crate::errno::{INVALID, Result, UNSUPPORTED, check_number, number};
use crate::host;
use crate::pointer::Ptr;

const SIGNATURE: u64 = 0x5448_4441;
const JOINABLE: c_int = 1;
const DETACHED: c_int = 2;
const INHERIT_SCHEDULING: c_int = 1;
const EXPLICIT_SCHEDULING: c_int = 2;
const SYSTEM_SCOPE: c_int = 1;
const SMALLEST_STACK: usize = 8192;
/// Added to each stack: glibc keeps thread-locals there, and its functions need more than Darwin's.
const STACK_ALLOWANCE: usize = 128 << 10;

/// Defines a getter and a setter for each field. The setter refuses what the test does not accept.
macro_rules! accessors {
    ($owner:ty { $($get:ident, $set:ident: $field:ident as $type:ty, $accepts:expr;)* }) => {$(
        extern "C" fn $get(attributes: &$owner, value: Ptr<$type>) -> c_int {
            number(|| Ok(value.set(attributes.valid()?.$field as $type)))
        }

        extern "C" fn $set(attributes: &mut $owner, value: $type) -> c_int {
            let accepts: fn($type) -> bool = $accepts;
            number(|| {
                attributes.valid()?;
                attributes.$field = accepts(value).then_some(value as _).ok_or(INVALID)?;
                Ok(())
            })
        }
    )*};
}
pub(super) use accessors;

#[repr(C)]
pub struct Attributes {
    signature: u64,
    stack_top: usize,
    stack_size: usize,
    guard_size: usize,
    detachment: c_int,
    inheritance: c_int,
    policy: c_int,
    priority: c_int,
    quality_of_service: (u32, c_int),
}

const _: () = assert!(size_of::<Attributes>() <= 64);

impl Attributes {
    pub const DEFAULT: Self = Self {
        signature: SIGNATURE,
        stack_top: 0,
        stack_size: 512 << 10,
        guard_size: PAGE,
        detachment: JOINABLE,
        inheritance: INHERIT_SCHEDULING,
        policy: DEFAULT_SCHEDULING.0,
        priority: DEFAULT_SCHEDULING.1,
        quality_of_service: (super::properties::DEFAULT_CLASS, 0),
    };

    pub fn valid(&self) -> Result<&Self> {
        (self.signature == SIGNATURE).then_some(self).ok_or(INVALID)
    }

    /// Records what glibc has no attribute for.
    pub fn apply_to(&self, thread: &Thread) {
        *thread.quality_of_service.lock() = self.quality_of_service;
        if self.inheritance == EXPLICIT_SCHEDULING {
            *thread.scheduling.lock() = (self.policy, self.priority);
        }
    }
}

/// glibc's `pthread_attr_t`.
#[derive(Default)]
pub struct HostAttributes([usize; size_of::<libc::pthread_attr_t>() / size_of::<usize>()]);

impl HostAttributes {
    pub fn new(darwin: &Attributes) -> Result<Self> {
        let mut host = Self::default();
        let (raw, size) = (&mut host.0, darwin.stack_size);
        host!(pthread_attr_init(&mut *raw) -> c_int);
        let detached = c_int::from(darwin.detachment == DETACHED);
        host!(pthread_attr_setdetachstate(&mut *raw, detached) -> c_int);
        host!(pthread_attr_setguardsize(&mut *raw, darwin.guard_size) -> c_int);
        check_number(match darwin.stack_top {
            0 => {
                host!(pthread_attr_setstacksize(raw, size.saturating_add(STACK_ALLOWANCE)) -> c_int)
            }
            top => host!(pthread_attr_setstack(raw, top.wrapping_sub(size), size) -> c_int),
        })?;
        Ok(host)
    }
}

impl Drop for HostAttributes {
    fn drop(&mut self) {
        host!(pthread_attr_destroy(&mut self.0) -> c_int);
    }
}

extern "C" fn pthread_attr_init(attributes: Ptr<Attributes>) -> c_int {
    number(|| attributes.write(Attributes::DEFAULT))
}

extern "C" fn pthread_attr_destroy(attributes: &mut Attributes) -> c_int {
    let result = number(|| attributes.valid());
    attributes.signature = 0;
    result
}

accessors!(Attributes {
    pthread_attr_getdetachstate, pthread_attr_setdetachstate: detachment as c_int,
        |state| matches!(state, JOINABLE | DETACHED);
    pthread_attr_getinheritsched, pthread_attr_setinheritsched: inheritance as c_int,
        |how| matches!(how, INHERIT_SCHEDULING | EXPLICIT_SCHEDULING);
    pthread_attr_getschedpolicy, pthread_attr_setschedpolicy: policy as c_int, is_policy;
    pthread_attr_getguardsize, pthread_attr_setguardsize: guard_size as usize,
        |size| size % PAGE == 0;
    pthread_attr_getstackaddr, pthread_attr_setstackaddr: stack_top as usize, |top| top % PAGE == 0;
    pthread_attr_getstacksize, pthread_attr_setstacksize: stack_size as usize,
        |size| size % PAGE == 0 && size >= SMALLEST_STACK;
});

extern "C" fn pthread_attr_getstack(of: &Attributes, low: Ptr<usize>, size: Ptr<usize>) -> c_int {
    low.set(of.stack_top.saturating_sub(of.stack_size));
    pthread_attr_getstacksize(of, size)
}

extern "C" fn pthread_attr_setstack(of: &mut Attributes, low: usize, size: usize) -> c_int {
    match pthread_attr_setstacksize(of, size) {
        0 => pthread_attr_setstackaddr(of, low.wrapping_add(size)),
        error => error,
    }
}

extern "C" fn pthread_attr_getschedparam(of: &Attributes, priority: Ptr<c_int>) -> c_int {
    number(|| priority.write(of.valid()?.priority))
}

extern "C" fn pthread_attr_setschedparam(of: &mut Attributes, priority: &c_int) -> c_int {
    of.priority = *priority;
    number(|| of.valid())
}

extern "C" fn pthread_attr_getscope(of: &Attributes, scope: Ptr<c_int>) -> c_int {
    number(|| of.valid().and_then(|_| scope.write(SYSTEM_SCOPE)))
}

extern "C" fn pthread_attr_setscope(of: &Attributes, scope: c_int) -> c_int {
    number(|| match scope {
        SYSTEM_SCOPE => of.valid(),
        2 => Err(UNSUPPORTED),
        _ => Err(INVALID),
    })
}

extern "C" fn pthread_attr_get_qos_class_np(
    of: &Attributes,
    class: Ptr<u32>,
    priority: Ptr<c_int>,
) -> c_int {
    class.set(of.quality_of_service.0);
    priority.set(of.quality_of_service.1);
    number(|| of.valid())
}

extern "C" fn pthread_attr_set_qos_class_np(
    of: &mut Attributes,
    class: u32,
    priority: c_int,
) -> c_int {
    number(|| {
        of.quality_of_service = check_quality_of_service(class, priority)?;
        of.valid()
    })
}

objrun_exports::exports! {
    own: [
        pthread_attr_init, pthread_attr_destroy, pthread_attr_getdetachstate,
        pthread_attr_setdetachstate, pthread_attr_getinheritsched, pthread_attr_setinheritsched,
        pthread_attr_getschedpolicy, pthread_attr_setschedpolicy, pthread_attr_getguardsize,
        pthread_attr_setguardsize, pthread_attr_getstackaddr, pthread_attr_setstackaddr,
        pthread_attr_getstacksize, pthread_attr_setstacksize, pthread_attr_getstack,
        pthread_attr_setstack, pthread_attr_getschedparam, pthread_attr_setschedparam,
        pthread_attr_getscope, pthread_attr_setscope, pthread_attr_get_qos_class_np,
        pthread_attr_set_qos_class_np,
    ],
}
