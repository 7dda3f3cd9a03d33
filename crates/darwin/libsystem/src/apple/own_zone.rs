//! The layout of a `malloc` zone, and the zones that this library implements.
//!
//! The default zone is `malloc`. A created zone chains its blocks together, so that destroying it
//! frees them, and locks its chain.

use std::ffi::{c_char, c_uint};
use std::ptr::{self, null_mut};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicPtr};

use super::host_heap::word_at;
use super::malloc::{self, Block, QUANTUM, refuse};
use crate::errno::Errno;
use crate::fork_lock::ForkLock;
use crate::pointer::Ptr;

const NO_MEMORY: Errno = Errno(libc::ENOMEM);

/// `malloc_zone_t`, up to version 8. Programs call through it, and some replace its entries.
#[repr(C)]
pub struct Zone {
    pub reserved: [usize; 2],
    pub size: unsafe extern "C" fn(&Zone, Block) -> usize,
    pub malloc: unsafe extern "C" fn(&Zone, usize) -> Block,
    pub calloc: unsafe extern "C" fn(&Zone, usize, usize) -> Block,
    pub valloc: unsafe extern "C" fn(&Zone, usize) -> Block,
    pub free: unsafe extern "C" fn(&Zone, Block),
    pub realloc: unsafe extern "C" fn(&Zone, Block, usize) -> Block,
    pub destroy: Option<unsafe extern "C" fn(*mut Zone)>,
    pub name: AtomicPtr<c_char>,
    pub batches: [usize; 2],
    pub introspection: Option<&'static Introspection>,
    pub version: c_uint,
    pub memalign: Option<unsafe extern "C" fn(&Zone, usize, usize) -> Block>,
    pub later: [usize; 2],
}

/// The start of `malloc_introspection_t`.
#[repr(C)]
pub struct Introspection {
    pub enumerator: usize,
    pub good_size: extern "C" fn(&Zone, usize) -> usize,
    pub debugging_and_locks: [usize; 5],
    pub statistics: Option<extern "C" fn(&Zone, Ptr<Statistics>)>,
}

/// Blocks in use, then bytes in use, at their peak, and reserved.
pub type Statistics = [usize; 4];

/// A zone of ours. Only the default one has no chain.
#[repr(C)]
pub struct OwnZone {
    pub zone: Zone,
    pub chain: Option<Chain>,
}

pub struct Chain {
    /// It, and the headers' links, change only under the lock.
    pub first: AtomicPtr<Header>,
    pub lock: &'static ForkLock,
}

/// Precedes each block of a created zone.
#[repr(C)]
pub struct Header {
    pub previous: *mut Header,
    pub next: *mut Header,
    pub allocation: Block,
    /// The zone's address under `MARK`. This is where glibc keeps a size, which is never so large.
    pub owner: usize,
}

pub const MARK: usize = 0xA5 << 56;

/// Whether any zone but the default one has been registered.
pub static OTHERS_EXIST: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn others_exist() -> bool {
    OTHERS_EXIST.load(Relaxed)
}

impl Zone {
    /// The size of `block` if it is this zone's, or else zero.
    pub unsafe fn size(&self, block: Block) -> usize {
        // SAFETY: every zone has this entry, and it accepts any pointer.
        unsafe { (self.size)(self, block) }
    }

    pub fn is_ours(&self) -> bool {
        self.reserved[0] == MARK
    }

    /// The chain of a zone that is ours.
    pub unsafe fn chain(&self) -> Option<&Chain> {
        // SAFETY: a zone of ours is the first field of an `OwnZone`.
        unsafe { (*ptr::from_ref(self).cast::<OwnZone>()).chain.as_ref() }
    }
}

impl OwnZone {
    pub fn new(chain: Option<Chain>, name: *const c_char) -> Self {
        static INTROSPECTION: Introspection = Introspection {
            enumerator: 0,
            good_size,
            debugging_and_locks: [0; 5],
            statistics: Some(statistics),
        };
        let zone = Zone {
            reserved: [MARK, 0],
            size,
            malloc: allocate,
            calloc: allocate_zeroed,
            valloc: allocate_pages,
            free: release,
            realloc: resize,
            destroy: chain.is_some().then_some(destroy),
            name: AtomicPtr::new(name.cast_mut()),
            batches: [0; 2],
            introspection: Some(&INTROSPECTION),
            version: 8,
            memalign: Some(allocate_aligned),
            later: [0; 2],
        };
        Self { zone, chain }
    }
}

/// The header of `block`, which may be any address, if it has one.
pub fn header(block: Block) -> Option<*mut Header> {
    (others_exist() && block.addr().is_multiple_of(QUANTUM)).then_some(())?;
    let owner = word_at(block.addr().checked_sub(size_of::<usize>())?)?;
    let is_marked = owner >> 56 == MARK >> 56
        && owner.is_multiple_of(align_of::<Zone>())
        && word_at(owner & !MARK) == Some(MARK);
    is_marked.then(|| block.cast::<Header>().wrapping_sub(1))
}

unsafe extern "C" fn size(zone: &Zone, block: Block) -> usize {
    // SAFETY: the zone is ours, and a marked header is that of a live block.
    unsafe {
        match (header(block), zone.chain()) {
            (None, None) => malloc::malloc_size(block),
            (Some(header), _) if (*header).owner == ptr::from_ref(zone).addr() | MARK => {
                let allocation = (*header).allocation;
                malloc::host_size(allocation) - (block.addr() - allocation.addr())
            }
            _ => 0,
        }
    }
}

unsafe extern "C" fn allocate_aligned(zone: &Zone, alignment: usize, size: usize) -> Block {
    // SAFETY: this is an entry of our own zones only.
    let Some(chain) = (unsafe { zone.chain() }) else {
        return malloc::aligned(alignment, size);
    };
    let offset = alignment.max(size_of::<Header>());
    let allocation = malloc::aligned(alignment, size.max(1).saturating_add(offset));
    if allocation.is_null() {
        return allocation;
    }
    let block = allocation.wrapping_byte_add(offset);
    let header = block.cast::<Header>().wrapping_sub(1);
    // SAFETY: the header lies inside the new allocation, and the chain is locked.
    chain.lock.with(|| unsafe {
        let next = chain.first.load(Relaxed);
        header.write(Header {
            previous: null_mut(),
            next,
            allocation,
            owner: ptr::from_ref(zone).expose_provenance() | MARK,
        });
        if !next.is_null() {
            (*next).previous = header;
        }
        chain.first.store(header, Relaxed);
    });
    block
}

unsafe extern "C" fn allocate(zone: &Zone, size: usize) -> Block {
    // SAFETY: this is an entry of our own zones only.
    unsafe {
        match zone.chain() {
            None => libc::malloc(size),
            Some(_) => allocate_aligned(zone, QUANTUM, size),
        }
    }
}

unsafe extern "C" fn allocate_zeroed(zone: &Zone, count: usize, each: usize) -> Block {
    let Some(size) = count.checked_mul(each) else {
        return refuse(NO_MEMORY);
    };
    // SAFETY: the zone is ours, and a block that it gives has `size` bytes.
    unsafe {
        if zone.chain().is_none() {
            return libc::calloc(count, each);
        }
        let block = allocate(zone, size);
        if !block.is_null() {
            block.cast::<u8>().write_bytes(0, size);
        }
        block
    }
}

unsafe extern "C" fn allocate_pages(zone: &Zone, size: usize) -> Block {
    // SAFETY: this is an entry of our own zones only.
    unsafe { allocate_aligned(zone, objrun_arch::pages::MACHO, size) }
}

unsafe extern "C" fn release(zone: &Zone, block: Block) {
    // SAFETY: the block is null or this zone's, and its neighbours stay while the chain is locked.
    unsafe {
        let (Some(chain), Some(header)) = (zone.chain(), header(block)) else {
            return malloc::free(block);
        };
        let allocation = chain.lock.with(|| {
            let Header {
                previous,
                next,
                allocation,
                ..
            } = header.read();
            match previous.as_mut() {
                Some(previous) => previous.next = next,
                None => chain.first.store(next, Relaxed),
            }
            if !next.is_null() {
                (*next).previous = previous;
            }
            allocation
        });
        (&raw mut (*header).owner).write_volatile(0);
        libc::free(allocation);
    }
}

unsafe extern "C" fn resize(zone: &Zone, block: Block, new_size: usize) -> Block {
    // SAFETY: the zone is ours, and the block is null or live.
    unsafe {
        match zone.chain() {
            None => malloc::realloc(block, new_size),
            Some(_) if new_size.max(1) <= size(zone, block) => block,
            Some(_) => malloc::relocate(block, allocate(zone, new_size), new_size),
        }
    }
}

unsafe extern "C" fn destroy(zone: *mut Zone) {
    // SAFETY: `malloc_create_zone` boxed the zone, and the program has finished with all of it.
    unsafe {
        let first = || {
            (*zone)
                .chain()
                .map_or(null_mut(), |chain| chain.first.load(Relaxed))
        };
        while !first().is_null() {
            release(&*zone, first().add(1).cast());
        }
        libc::free((*zone).name.load(Relaxed).cast());
        drop(Box::from_raw(zone.cast::<OwnZone>()));
    }
}

extern "C" fn good_size(_zone: &Zone, size: usize) -> usize {
    malloc::malloc_good_size(size)
}

extern "C" fn statistics(zone: &Zone, result: Ptr<Statistics>) {
    // SAFETY: this is an entry of our own zones only.
    let Some(chain) = (unsafe { zone.chain() }) else {
        let malloc::Usage([total, blocks, used, ..]) = malloc::mstats();
        return result.set([blocks, used, total, total]);
    };
    let size_of = |allocation: usize| crate::host!(malloc_usable_size(allocation) -> usize);
    // The first call finds the function, which must not happen under the lock.
    size_of(0);
    let (blocks, used) = chain.lock.with(|| {
        // SAFETY: the chain is locked.
        let headers =
            std::iter::successors(unsafe { chain.first.load(Relaxed).as_ref() }, |it| unsafe {
                it.next.as_ref()
            });
        let sizes = headers.map(|header| size_of(header.allocation.addr()));
        sizes.fold((0, 0), |(blocks, used), size| (blocks + 1, used + size))
    });
    result.set([blocks, used, used, used]);
}
