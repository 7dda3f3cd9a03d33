#[path = "../../../src/heap/bias.rs"]
pub mod bias;
#[path = "../../../src/heap/local.rs"]
mod local;
#[path = "../../../src/heap/page.rs"]
mod page;
#[path = "../../../src/heap/size_class.rs"]
mod size_class;

mod freeing;
mod region;

pub(crate) use local::ThreadHeap;
pub use region::HeapAddress;
pub(crate) use size_class::SEAL;
pub use size_class::{Layout, PREFIX};

use crate::explore::{has_threads, write};
use crate::thread;

/// A block of the smallest size, which its new owner has written.
pub fn allocate(layout: Layout) -> HeapAddress {
    if !has_threads() {
        bias::bias_init();
    }
    let bin = size_class::Bin::holding(1, layout).unwrap();
    let slot = thread::current().heap.take(bin).unwrap();
    let place = HeapAddress::of(slot.addr().get() + layout.prefix()).unwrap();
    write(place.contents(), 0);
    place
}

pub unsafe fn free_marked(place: HeapAddress, layout: Layout) {
    // SAFETY: the caller's promise.
    unsafe { thread::current().heap.give_back(place, layout) }
}
