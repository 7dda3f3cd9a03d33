//! ARC's return-value handoff: a callee's autorelease and its caller's retain cancel out.
//!
//! The callee tail-calls `objc_autoreleaseReturnValue`, so our return address is where its caller
//! resumes. We put the object in the pool as usual and remember that address. If the caller's very
//! next call is the one that claims the result, the object comes straight back out of the pool.
//!
//! Matching the address is what makes this sound. Code without ARC relies on the pool, and a later
//! claim of the same object from somewhere else must not take it out.
//!
//! All of its state is the thread's own, so there is no lock.

use super::arc::{autorelease, goes_straight_to_pool, objc_release, objc_retain, retain};
use super::{Id, Object};
use crate::arch::handoff::{LONGEST_CLAIM, passes_result_to};
use crate::{options, thread};

/// Defines an entry point that passes its return address on as a second argument.
macro_rules! with_return_address {
    ($(#[$doc:meta])* $name:ident => $body:ident) => {
        $(#[$doc])*
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        pub extern "C-unwind" fn $name(object: Id) -> Id {
            objrun_arch::pass_return_address!(1 => $body)
        }
    };
}

with_return_address!(objc_autoreleaseReturnValue => offer);
with_return_address!(objc_retainAutoreleaseReturnValue => retain_and_offer);
with_return_address!(objc_retainAutoreleasedReturnValue => claim_or_retain);
with_return_address!(objc_claimAutoreleasedReturnValue => claim_or_retain);
with_return_address!(
    /// For a caller that does not keep the result.
    objc_unsafeClaimAutoreleasedReturnValue => claim_and_release
);

#[inline(always)]
pub(super) extern "C-unwind" fn offer(object: Id, resumes_at: usize) -> Id {
    #[inline(never)]
    extern "C-unwind" fn offer_slowly(object: Object, resumes_at: usize) -> Id {
        // A class's own `-autorelease`, or the check for a missing pool, may be skipped only if
        // the claim is certain to come.
        let unobserved = goes_straight_to_pool(object) && !options::DEBUG_MISSING_POOLS.is_on();
        if unobserved || object.is_counted() && is_claim(resumes_at) {
            let pools = &thread::current().pools;
            pools.add_unchecked(object);
            pools.offered_to.set(resumes_at);
            return Some(object);
        }
        autorelease(Some(object))
    }
    let (object, pools) = (object?, &thread::current().pools);
    if goes_straight_to_pool(object) && pools.add_quickly(object) {
        pools.offered_to.set(resumes_at);
        return Some(object);
    }
    offer_slowly(object, resumes_at)
}

extern "C-unwind" fn retain_and_offer(object: Id, resumes_at: usize) -> Id {
    offer(retain(object), resumes_at)
}

/// Takes over the callee's reference, if it was offered to this very call.
#[inline(always)]
fn claim(object: Object, resumes_at: usize) -> bool {
    let pools = &thread::current().pools;
    resumes_at.wrapping_sub(pools.offered_to.take()) <= LONGEST_CLAIM && pools.take_top(object)
}

extern "C-unwind" fn claim_or_retain(object: Id, resumes_at: usize) -> Id {
    if claim(object?, resumes_at) {
        object
    } else {
        objc_retain(object)
    }
}

extern "C-unwind" fn claim_and_release(object: Id, resumes_at: usize) -> Id {
    if claim(object?, resumes_at) {
        objc_release(object);
    }
    object
}

/// Whether the code at `address` passes the result straight to one of the claiming functions.
fn is_claim(address: usize) -> bool {
    let claims = [
        objc_retainAutoreleasedReturnValue,
        objc_claimAutoreleasedReturnValue,
        objc_unsafeClaimAutoreleasedReturnValue,
    ];
    let is_claiming = |target: usize| claims.iter().any(|&claim| claim as usize == target);
    // SAFETY: the callers pass a return address.
    unsafe { passes_result_to(address, is_claiming) }
}
