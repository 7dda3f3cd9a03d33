//! `<dispatch/data.h>`: immutable bytes, in regions that objects share without copying.

use std::ops::Range;
use std::ptr::NonNull;
use std::sync::Arc;

use objrun_runtime::Class;
use objrun_runtime::builtin::GLOBAL_BLOCK;

use crate::block::BlockRef;
use crate::object::{Body, Created, Object, dispatch_release, target_or_default};
use crate::queue::Queue;
use crate::{Job, misuse};

#[unsafe(export_name = "_dispatch_data_empty")]
static EMPTY: Object = Object::permanent(Body::EmptyData);

macro_rules! marker {
    ($name:ident, $symbol:literal) => {
        #[unsafe(export_name = $symbol)]
        static $name: &Constant = {
            static BLOCK: Constant = Constant::new();
            &BLOCK
        };
    };
}
marker!(FREE, "_dispatch_data_destructor_free");
marker!(UNMAP, "_dispatch_data_destructor_munmap");

/// A global block that stands for a way to free a buffer, and is never called.
#[repr(C)]
struct Constant {
    isa: Class,
    flags: u64,
    invoke: usize,
    descriptor: &'static [usize; 2],
}

impl Constant {
    const fn new() -> Self {
        const IS_GLOBAL: u64 = 1 << 28;
        Self {
            isa: GLOBAL_BLOCK,
            flags: IS_GLOBAL,
            invoke: 0,
            descriptor: &[0, size_of::<Self>()],
        }
    }

    fn is(&self, block: BlockRef) -> bool {
        std::ptr::addr_eq(self, block.0.as_ptr())
    }
}

/// What keeps a region's bytes alive.
enum Owner {
    Copied { _bytes: Vec<u8> },
    Lent(Arc<Queue>, std::sync::Mutex<Option<Job>>),
}

impl Drop for Owner {
    fn drop(&mut self) {
        if let Self::Lent(queue, destructor) = self
            && let Some(destructor) = crate::lock(destructor).take()
        {
            queue.push(destructor, false);
        }
    }
}

#[derive(Clone)]
struct Region {
    addresses: Range<usize>,
    owner: Arc<Owner>,
}

impl Region {
    fn copied(bytes: Vec<u8>) -> Self {
        let start = bytes.as_ptr().expose_provenance();
        Self {
            addresses: start..start + bytes.len(),
            owner: Arc::new(Owner::Copied { _bytes: bytes }),
        }
    }
}

/// # Safety
/// The range is readable, and stays so while the result is used.
unsafe fn bytes<'a>(addresses: &Range<usize>) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe {
        std::slice::from_raw_parts(
            std::ptr::with_exposed_provenance(addresses.start),
            addresses.len(),
        )
    }
}

/// Regions, none of them empty.
pub struct Data(Vec<Region>);

fn regions(object: &Object) -> &[Region] {
    match object.body() {
        Body::Data(data) => &data.0,
        Body::EmptyData => &[],
        _ => misuse("not a data object"),
    }
}

/// Each region with its offset in the whole.
fn placed(object: &Object) -> impl Iterator<Item = (usize, &Region)> {
    regions(object).iter().scan(0, |next, region| {
        Some((
            std::mem::replace(next, *next + region.addresses.len()),
            region,
        ))
    })
}

fn create(regions: impl IntoIterator<Item = Region>) -> Created {
    let regions: Vec<_> = regions
        .into_iter()
        .filter(|it| !it.addresses.is_empty())
        .collect();
    if regions.is_empty() {
        return NonNull::from(&EMPTY);
    }
    Object::create(Body::Data(Data(regions)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_data_create(
    start: usize,
    size: usize,
    queue: Option<&Object>,
    destructor: Option<BlockRef>,
) -> Created {
    let addresses = start..if start == 0 { 0 } else { start + size };
    let destructor: Job = match destructor {
        None if addresses.is_empty() => return create(None),
        // SAFETY: the program passes a buffer of this size.
        None => return create([Region::copied(unsafe { bytes(&addresses) }.into())]),
        // SAFETY: by this choice the program gives up a block from `malloc`.
        Some(block) if FREE.is(block) => Box::new(move || unsafe { libc::free(start as _) }),
        Some(block) if UNMAP.is(block) => {
            // SAFETY: by this choice the program gives up a mapping.
            Box::new(move || _ = unsafe { libc::munmap(start as _, size) })
        }
        Some(block) => block.copy().into_job(),
    };
    let owner = Arc::new(Owner::Lent(
        target_or_default(queue).clone(),
        Some(destructor).into(),
    ));
    create([Region { addresses, owner }])
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_get_size(object: &Object) -> usize {
    regions(object)
        .iter()
        .map(|region| region.addresses.len())
        .sum()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_create_concat(first: &Object, second: &Object) -> Created {
    create([regions(first), regions(second)].concat())
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_create_subrange(
    object: &Object,
    offset: usize,
    length: usize,
) -> Created {
    create(placed(object).map(|(position, region)| {
        let address = |at: usize| {
            region.addresses.start + at.saturating_sub(position).min(region.addresses.len())
        };
        Region {
            addresses: address(offset)..address(offset.saturating_add(length)),
            owner: region.owner.clone(),
        }
    }))
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_create_map(
    object: &Object,
    start: Option<&mut usize>,
    size: Option<&mut usize>,
) -> Created {
    let whole = match regions(object) {
        [] => None,
        [only] => Some(only.clone()),
        // SAFETY: a region's owner keeps its bytes.
        several => Some(Region::copied(
            several
                .iter()
                .map(|it| unsafe { bytes(&it.addresses) })
                .collect::<Vec<_>>()
                .concat(),
        )),
    };
    let addresses = whole.as_ref().map_or(0..0, |it| it.addresses.clone());
    for (result, value) in [(start, addresses.start), (size, addresses.len())] {
        if let Some(result) = result {
            *result = value;
        }
    }
    create(whole)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_copy_region(
    object: &Object,
    location: usize,
    offset: &mut usize,
) -> Created {
    let found =
        placed(object).find(|(position, region)| location < position + region.addresses.len());
    *offset = found.map_or_else(|| dispatch_data_get_size(object), |(position, _)| position);
    create(found.map(|(_, region)| region.clone()))
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_apply(object: &Object, block: BlockRef) -> bool {
    placed(object).all(|(position, region)| {
        let (part, addresses) = (create([region.clone()]), &region.addresses);
        let arguments = [
            block.context(),
            NonNull::expose_provenance(part).get(),
            position,
            addresses.start,
            addresses.len(),
        ];
        let goes_on = block.function().call_with(arguments) as u8 != 0;
        // SAFETY: the reference that `create` gave.
        unsafe { dispatch_release(part.as_ptr()) };
        goes_on
    })
}
