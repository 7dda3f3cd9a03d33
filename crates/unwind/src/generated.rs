//! Finds the description of an address in code that a JIT has made.
//!
//! A Mach-O program registers it here, one FDE at a time. A Linux one registers it with libgcc.
//! Both lists have locks, and are looked at only for an address that is in no image's tables.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::{PoisonError, RwLock};
use std::{mem, ptr};

use crate::dwarf::Fde;

/// The address of each FDE, by the start of its function.
static REGISTERED: RwLock<BTreeMap<usize, usize>> = RwLock::new(BTreeMap::new());

unsafe extern "C" fn __register_frame(address: usize) {
    // SAFETY: the caller passes an FDE, and keeps it until it is deregistered.
    if let Some(fde) = unsafe { Fde::at_address(address) } {
        let mut registered = REGISTERED.write().unwrap_or_else(PoisonError::into_inner);
        registered.insert(fde.function(), address);
    }
}

unsafe extern "C" fn __deregister_frame(address: usize) {
    // SAFETY: the caller passes an FDE that it registered.
    if let Some(fde) = unsafe { Fde::at_address(address) } {
        let mut registered = REGISTERED.write().unwrap_or_else(PoisonError::into_inner);
        registered.remove(&fde.function());
    }
}

pub(crate) fn find(pc: usize) -> Option<Fde> {
    registered_here(pc).or_else(|| registered_with_libgcc(pc))
}

fn registered_here(pc: usize) -> Option<Fde> {
    let registered = REGISTERED.read().unwrap_or_else(PoisonError::into_inner);
    let (_, &address) = registered.range(..=pc).next_back()?;
    // SAFETY: the FDE is registered, and if it covers running code it stays so.
    unsafe { Fde::at_address(address) }.filter(|fde| fde.covers(pc))
}

/// libgcc also reads the rare object whose index is not in the usual format.
fn registered_with_libgcc(pc: usize) -> Option<Fde> {
    type FindFde = unsafe extern "C" fn(usize, &mut [usize; 3]) -> usize;
    // SAFETY: libgcc is held open around the call, `FindFde` is its function's type, and that
    // returns an FDE or null.
    unsafe {
        let flags = libc::RTLD_LAZY | libc::RTLD_NOLOAD;
        let libgcc = ptr::NonNull::new(libc::dlopen(c"libgcc_s.so.1".as_ptr(), flags))?.as_ptr();
        let find = libc::dlsym(libgcc, c"_Unwind_Find_FDE".as_ptr());
        let find = mem::transmute::<*mut c_void, Option<FindFde>>(find);
        let fde = find.map_or(0, |find| find(pc, &mut [0; 3]));
        libc::dlclose(libgcc);
        Fde::at_address(Some(fde).filter(|&fde| fde != 0)?)
    }
}

objrun_exports::exports! {
    own: [__register_frame, __deregister_frame],
}
