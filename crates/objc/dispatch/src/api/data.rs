//! `<dispatch/data.h>`.

use std::sync::Arc;

use objrun_locks::{Mutex, Rank};
use objrun_runtime::Class;
use objrun_runtime::ffi::GLOBAL_BLOCK;

use super::object::{Created, Object, queue_or_default};
use crate::base::block::BlockRef;
use crate::base::job::Job;
use crate::base::sys::sys;
use crate::data::Data;
use crate::queue::Queue;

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

/// A buffer that the program has given up until its destructor is called.
struct Lent {
    bytes: &'static [u8],
    destructor: Mutex<Option<Job>>,
    /// None if the destructor is ours, and can run anywhere.
    queue: Option<Arc<Queue>>,
}

impl AsRef<[u8]> for Lent {
    fn as_ref(&self) -> &[u8] {
        self.bytes
    }
}

impl Drop for Lent {
    fn drop(&mut self) {
        let destructor = self.destructor.lock().take();
        match (destructor, &self.queue) {
            (Some(destructor), Some(queue)) => queue.submit(destructor),
            (destructor, _) => destructor.into_iter().for_each(Job::run),
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_data_create(
    start: usize,
    size: usize,
    queue: Option<&Object>,
    destructor: Option<BlockRef>,
) -> Created {
    let bytes = match start {
        0 => &[],
        // SAFETY: the program passes a buffer of this size, and keeps it as it is until it is destroyed.
        _ => unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(start), size) },
    };
    let (destructor, queue): (Job, _) = match destructor {
        None => return Object::from_data(Data::new(bytes.to_vec())),
        Some(block) if FREE.is(block) => {
            let free = objrun_exports::allocator::get().free;
            // SAFETY: by this choice the program gives up a block from its `malloc`.
            ((move || unsafe { free(start as _) }).into(), None)
        }
        Some(block) if UNMAP.is(block) => (
            // SAFETY: by this choice the program gives up a mapping.
            (move || _ = unsafe { sys!(SYS_munmap, start, size) }).into(),
            None,
        ),
        Some(block) => (block.copy().into(), Some(queue_or_default(queue).clone())),
    };
    let destructor = Mutex::new(Rank::Leaf, Some(destructor));
    Object::from_data(Data::new(Lent {
        bytes,
        destructor,
        queue,
    }))
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_get_size(object: &Object) -> usize {
    object.data().len()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_create_concat(first: &Object, second: &Object) -> Created {
    if first.data().is_empty() || second.data().is_empty() {
        return if first.data().is_empty() {
            second
        } else {
            first
        }
        .retained();
    }
    let mut whole = first.data().clone();
    whole.append(second.data());
    Object::from_data(whole)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_create_subrange(
    object: &Object,
    offset: usize,
    length: usize,
) -> Created {
    match offset == 0 && length >= object.data().len() {
        true => object.retained(),
        false => Object::from_data(object.data().slice(offset, length)),
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_create_map(
    object: &Object,
    start: Option<&mut usize>,
    size: Option<&mut usize>,
) -> Created {
    let whole = match object.data().as_contiguous() {
        Some(_) => object.retained(),
        None => Object::from_data(Data::new(object.data().to_vec())),
    };
    // SAFETY: we hold a reference.
    let data = unsafe { whole.as_ref() }.data();
    let address = data
        .regions_from(0)
        .next()
        .map_or(0, |(_, bytes)| bytes.as_ptr().expose_provenance());
    for (result, value) in [(start, address), (size, data.len())] {
        if let Some(result) = result {
            *result = value;
        }
    }
    whole
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_copy_region(
    object: &Object,
    location: usize,
    offset: &mut usize,
) -> Created {
    let data = object.data();
    let (start, bytes) = data
        .regions_from(location)
        .next()
        .unwrap_or((data.len(), &[]));
    *offset = start;
    dispatch_data_create_subrange(object, start, bytes.len())
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_data_apply(object: &Object, block: BlockRef) -> bool {
    object.data().regions_from(0).all(|(offset, bytes)| {
        let call = |region| {
            block.call_with([
                region,
                offset,
                bytes.as_ptr().expose_provenance(),
                bytes.len(),
            ])
        };
        Object::lending_data(Some(object.data().slice(offset, bytes.len())), call) as u8 != 0
    })
}
