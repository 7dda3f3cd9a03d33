//! Finds the description of an address in code that a JIT has made.
//!
//! A Mach-O program registers it here, one FDE at a time. A Linux one registers it with libgcc.
//! Both lists have locks, and are looked at only for an address that is in no image's tables.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};
use std::{mem, ptr};

use objrun_arch::weak_symbol;

use crate::dwarf::Fde;
use crate::step::Search;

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

pub(crate) fn find(pc: usize, search: Search) -> Option<Fde> {
    let address = registered_here(pc, search).or_else(|| registered_with_libgcc(pc, search))?;
    // SAFETY: the FDE is registered, and if it covers running code it stays so.
    unsafe { Fde::at_address(address) }
}

fn registered_here(pc: usize, search: Search) -> Option<usize> {
    let registered = match search {
        Search::Thorough => REGISTERED.read().ok()?,
        Search::SignalSafe => REGISTERED.try_read().ok()?,
    };
    let (_, &address) = registered.range(..=pc).next_back()?;
    // SAFETY: the lock keeps the FDE registered.
    unsafe { Fde::at_address(address) }?
        .covers(pc)
        .then_some(address)
}

/// libgcc also reads the rare object whose index is not in the usual format.
fn registered_with_libgcc(pc: usize, search: Search) -> Option<usize> {
    type FindFde = extern "C" fn(usize, &mut [usize; 3]) -> usize;
    let mut find = weak_symbol!("_Unwind_Find_FDE");
    if find == 0 && search == Search::Thorough {
        // SAFETY: both are C strings. Nothing is loaded, and what is found stays open.
        find = unsafe {
            let flags = libc::RTLD_LAZY | libc::RTLD_NOLOAD;
            let libgcc = ptr::NonNull::new(libc::dlopen(c"libgcc_s.so.1".as_ptr(), flags))?;
            libc::dlsym(libgcc.as_ptr(), c"_Unwind_Find_FDE".as_ptr()) as usize
        };
    }
    // SAFETY: that is the function's type.
    let find = unsafe { mem::transmute::<usize, Option<FindFde>>(find) }?;
    Some(find(pc, &mut [0; 3])).filter(|&fde| fde != 0)
}

objrun_exports::exports! {
    own: [__register_frame, __deregister_frame],
}
