//! `<malloc/malloc.h>`: zones.
//!
//! The default zone is `malloc`. A created zone chains its blocks together, so that destroying it
//! frees them. A program may also register an allocator of its own, to which `free` and `realloc`
//! then return that allocator's blocks.
//!
//! Changes to `ZONES` hold `ZONE_LIST`; readers take no lock. A created zone locks its chain.

use std::ffi::{c_char, c_uint};
use std::ptr::{self, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

use super::host_heap::word_at;
use super::malloc::{self, Block, QUANTUM, refuse};
use super::port::{SUCCESS, Status};
use crate::errno::Errno;
use crate::fork_lock::{ForkLock, ZONE_CHAINS, ZONE_LIST};
use crate::host;
use crate::pointer::{Ptr, Text};

const MOST_ZONES: usize = 1024;
const NO_MEMORY: Errno = Errno(libc::ENOMEM);

/// `malloc_zone_t`, up to version 8. Programs call through it, and some replace its entries.
#[repr(C)]
pub struct Zone {
    reserved: [usize; 2],
    size: unsafe extern "C" fn(&Zone, Block) -> usize,
    malloc: unsafe extern "C" fn(&Zone, usize) -> Block,
    calloc: unsafe extern "C" fn(&Zone, usize, usize) -> Block,
    valloc: unsafe extern "C" fn(&Zone, usize) -> Block,
    free: unsafe extern "C" fn(&Zone, Block),
    realloc: unsafe extern "C" fn(&Zone, Block, usize) -> Block,
    destroy: Option<unsafe extern "C" fn(*mut Zone)>,
    name: AtomicPtr<c_char>,
    batches: [usize; 2],
    introspection: Option<&'static Introspection>,
    version: c_uint,
    memalign: Option<unsafe extern "C" fn(&Zone, usize, usize) -> Block>,
    later: [usize; 2],
}

/// The start of `malloc_introspection_t`.
#[repr(C)]
struct Introspection {
    enumerator: usize,
    good_size: extern "C" fn(&Zone, usize) -> usize,
    debugging_and_locks: [usize; 5],
    statistics: Option<extern "C" fn(&Zone, Ptr<Statistics>)>,
}

/// Blocks in use, then bytes in use, at their peak, and reserved.
type Statistics = [usize; 4];

/// A zone of ours. Only the default one has no chain.
#[repr(C)]
struct OwnZone {
    zone: Zone,
    chain: Option<Chain>,
}

struct Chain {
    /// It, and the headers' links, change only under the lock.
    first: AtomicPtr<Header>,
    lock: &'static ForkLock,
}

/// Precedes each block of a created zone.
#[repr(C)]
struct Header {
    previous: *mut Header,
    next: *mut Header,
    allocation: Block,
    /// The zone's address under `MARK`. This is where glibc keeps a size, which is never so large.
    owner: usize,
}

const MARK: usize = 0xA5 << 56;

static ZONES: [AtomicPtr<Zone>; MOST_ZONES] = [const { AtomicPtr::new(null_mut()) }; MOST_ZONES];
static COUNT: AtomicUsize = AtomicUsize::new(0);
static OTHERS_EXIST: AtomicBool = AtomicBool::new(false);
static DEFAULT: OnceLock<OwnZone> = OnceLock::new();

impl Zone {
    /// The size of `block` if it is this zone's, or else zero.
    pub unsafe fn size(&self, block: Block) -> usize {
        // SAFETY: every zone has this entry, and it accepts any pointer.
        unsafe { (self.size)(self, block) }
    }

    fn is_ours(&self) -> bool {
        self.reserved[0] == MARK
    }

    /// The chain of a zone that is ours.
    unsafe fn chain(&self) -> Option<&Chain> {
        // SAFETY: a zone of ours is the first field of an `OwnZone`.
        unsafe { (*ptr::from_ref(self).cast::<OwnZone>()).chain.as_ref() }
    }
}

impl OwnZone {
    fn new(chain: Option<Chain>, name: *const c_char) -> Self {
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
fn header(block: Block) -> Option<*mut Header> {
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
        malloc_set_zone_name(&*zone, Text::NULL);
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
    let (blocks, used) = chain.lock.with(|| {
        // SAFETY: the chain is locked.
        let headers =
            std::iter::successors(unsafe { chain.first.load(Relaxed).as_ref() }, |it| unsafe {
                it.next.as_ref()
            });
        let sizes = headers.map(|header| malloc::host_size(header.allocation));
        sizes.fold((0, 0), |(blocks, used), size| (blocks + 1, used + size))
    });
    result.set([blocks, used, used, used]);
}

fn registered() -> impl Iterator<Item = &'static Zone> {
    let zones = ZONES[..COUNT.load(Acquire)].iter();
    // SAFETY: a zone outlives its registration.
    zones.filter_map(|zone| unsafe { zone.load(Acquire).as_ref() })
}

#[inline]
pub fn others_exist() -> bool {
    OTHERS_EXIST.load(Relaxed)
}

/// The zone of `block`, which may be any address, unless that is the default zone.
#[inline]
pub unsafe fn other_owner(block: Block) -> Option<&'static Zone> {
    if !others_exist() || block.is_null() {
        return None;
    }
    // SAFETY: a zone's `size` accepts any pointer, and a marked header names a live zone.
    unsafe {
        let theirs = registered().find(|zone| !zone.is_ours() && zone.size(block) != 0);
        theirs.or_else(|| {
            Some(&*ptr::with_exposed_provenance(
                (*header(block)?).owner & !MARK,
            ))
        })
    }
}

/// Frees a block of any zone.
#[inline(never)]
pub unsafe fn free_anywhere(block: Block) {
    // SAFETY: the block is null or live, and goes back to its owner.
    unsafe {
        match other_owner(block) {
            Some(owner) => malloc_zone_free(owner, block),
            None => libc::free(block),
        }
    }
}

fn own_default() -> &'static Zone {
    ZONE_LIST.with(|| {
        let own = DEFAULT.get_or_init(|| OwnZone::new(None, c"DefaultMallocZone".as_ptr()));
        if ZONES[0].load(Relaxed).is_null() {
            ZONES[0].store(ptr::from_ref(&own.zone).cast_mut(), Release);
            COUNT.store(1, Release);
        }
        &own.zone
    })
}

extern "C" fn malloc_default_zone() -> &'static Zone {
    registered().next().unwrap_or_else(own_default)
}

extern "C" fn malloc_zone_register(zone: *mut Zone) {
    own_default();
    ZONE_LIST.with(|| {
        OTHERS_EXIST.store(true, Relaxed);
        // Beyond the limit a created zone still works, since its blocks name it. It is only not listed.
        if let Some(slot) = ZONES.get(COUNT.load(Relaxed)) {
            slot.store(zone, Release);
            COUNT.fetch_add(1, Release);
        }
    });
}

/// The last zone takes the freed place. Allocators rely on that to become the default.
extern "C" fn malloc_zone_unregister(zone: *mut Zone) {
    ZONE_LIST.with(|| {
        if let Some(index) = registered().position(|other| ptr::eq(other, zone)) {
            let last = COUNT.load(Relaxed) - 1;
            ZONES[index].store(ZONES[last].load(Relaxed), Release);
            COUNT.store(last, Release);
        }
    });
}

extern "C" fn malloc_get_all_zones(_: u32, _: usize, list: Ptr<usize>, count: Ptr<u32>) -> Status {
    own_default();
    list.set(ZONES.as_ptr().expose_provenance());
    count.set(COUNT.load(Acquire) as u32);
    SUCCESS
}

extern "C" fn malloc_create_zone() -> *mut Zone {
    static CREATED: AtomicUsize = AtomicUsize::new(0);
    let chain = Chain {
        first: AtomicPtr::default(),
        lock: &ZONE_CHAINS[CREATED.fetch_add(1, Relaxed) % ZONE_CHAINS.len()],
    };
    let own = OwnZone::new(Some(chain), ptr::null());
    let zone = Box::into_raw(Box::new(own)).cast();
    malloc_zone_register(zone);
    zone
}

extern "C" fn malloc_default_purgeable_zone() -> usize {
    static PURGEABLE: OnceLock<usize> = OnceLock::new();
    *PURGEABLE.get_or_init(|| malloc_create_zone().expose_provenance())
}

unsafe extern "C" fn malloc_destroy_zone(zone: *mut Zone) {
    // SAFETY: the program gives up a live zone.
    unsafe {
        if let Some(destroy) = (*zone).destroy {
            malloc_zone_unregister(zone);
            destroy(zone);
        }
    }
}

unsafe extern "C" fn malloc_zone_from_ptr(block: Block) -> Option<&'static Zone> {
    // SAFETY: both calls accept any pointer that `malloc_size` does.
    unsafe { other_owner(block).or_else(|| (malloc::malloc_size(block) != 0).then(own_default)) }
}

unsafe extern "C" fn malloc_set_zone_name(zone: &Zone, name: Text) {
    let copy = name.get().map(|name| host!(strdup(name) -> *mut c_char));
    let old = zone.name.swap(copy.unwrap_or_default(), Release);
    // SAFETY: the name of a created zone is null or an earlier copy.
    unsafe {
        if zone.is_ours() && zone.chain().is_some() {
            libc::free(old.cast());
        }
    }
}

extern "C" fn malloc_get_zone_name(zone: &Zone) -> *const c_char {
    zone.name.load(Acquire)
}

macro_rules! through_the_zone {
    ($($name:ident = $entry:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        pub unsafe extern "C" fn $name(zone: &Zone, $($argument: $type),*) $(-> $result)? {
            // SAFETY: the entry has the contract of the function that the program called.
            unsafe { (zone.$entry)(zone, $($argument),*) }
        }
    )*};
}

through_the_zone! {
    malloc_zone_malloc = malloc(size: usize) -> Block;
    malloc_zone_calloc = calloc(count: usize, each: usize) -> Block;
    malloc_zone_valloc = valloc(size: usize) -> Block;
    malloc_zone_realloc = realloc(block: Block, size: usize) -> Block;
    malloc_zone_free = free(block: Block);
}

unsafe extern "C" fn malloc_zone_memalign(zone: &Zone, alignment: usize, size: usize) -> Block {
    if zone.version < 5 {
        return null_mut();
    }
    match zone.memalign {
        // SAFETY: the entry has this function's contract.
        Some(entry) => unsafe { entry(zone, alignment, size) },
        None => null_mut(),
    }
}

unsafe extern "C" fn malloc_zone_batch_malloc(
    zone: &Zone,
    size: usize,
    results: Ptr<Block>,
    count: u32,
) -> u32 {
    // SAFETY: the zone is live.
    let blocks = (0..count).map(|_| unsafe { malloc_zone_malloc(zone, size) });
    let blocks = blocks.take_while(|block| !block.is_null()).enumerate();
    blocks
        .map(|(index, block)| results.at(index).set(block))
        .count() as u32
}

unsafe extern "C" fn malloc_zone_batch_free(zone: &Zone, blocks: Ptr<Block>, count: u32) {
    for &block in blocks.slice(count as usize) {
        // SAFETY: the program gives up each of these blocks.
        unsafe { malloc_zone_free(zone, block) };
    }
}

/// A created zone's blocks are in the default zone's figures too, so that serves for all zones.
extern "C" fn malloc_zone_statistics(zone: Option<&Zone>, result: Ptr<Statistics>) {
    let zone = zone.unwrap_or_else(|| own_default());
    match zone.introspection.and_then(|table| table.statistics) {
        Some(entry) => entry(zone, result),
        None => result.set([0; 4]),
    }
}

extern "C" fn malloc_zone_pressure_relief() -> usize {
    let before = malloc::mstats().0[0];
    host!(malloc_trim(0) -> i32);
    before.saturating_sub(malloc::mstats().0[0])
}

objrun_exports::exports! {
    own: [
        malloc_default_zone, malloc_default_purgeable_zone, malloc_create_zone, malloc_destroy_zone,
        malloc_zone_register, malloc_zone_unregister, malloc_get_all_zones, malloc_zone_from_ptr,
        malloc_set_zone_name, malloc_get_zone_name, malloc_zone_malloc, malloc_zone_calloc,
        malloc_zone_valloc, malloc_zone_realloc, malloc_zone_free, malloc_zone_memalign,
        malloc_zone_batch_malloc, malloc_zone_batch_free, malloc_zone_statistics,
        malloc_zone_pressure_relief,
    ],
    named: [
        "malloc_type_zone_malloc" => malloc_zone_malloc,
        "malloc_type_zone_calloc" => malloc_zone_calloc,
        "malloc_type_zone_valloc" => malloc_zone_valloc,
        "malloc_type_zone_realloc" => malloc_zone_realloc,
        "malloc_type_zone_free" => malloc_zone_free,
        "malloc_type_zone_memalign" => malloc_zone_memalign,
    ],
}
