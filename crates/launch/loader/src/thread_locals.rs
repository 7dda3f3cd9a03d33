//! Thread-local variables.
//!
//! Each variable has a descriptor: a function that returns its address, a key and an offset. The
//! loader gives every image a key, which indexes the thread's own table of blocks. A thread makes
//! its block for an image on first use, from the image's initial values. There are no locks.

use std::alloc::{self, Layout};
use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use objrun_image::{Image, macho};

use crate::arch;
use crate::error::{Result, halt};
use crate::image::Loaded;
use crate::process::{Process, current};
use crate::system::preserving_errno;

#[repr(C)]
struct Descriptor {
    thunk: *const (),
    /// The byte offset of the image's [`Block`] in each thread's table.
    key: usize,
    offset: usize,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Block {
    /// Null until the thread uses it.
    start: *mut u8,
    layout: Layout,
}

/// A thread's blocks, in [`arch::thread_blocks`].
#[repr(C)]
struct Table {
    blocks: *mut Block,
    size_in_bytes: usize,
}

static NEXT_KEY: AtomicUsize = AtomicUsize::new(0);

/// Points an image's descriptors at [`tlv_get_addr`], with a key of their own.
pub fn prepare(loaded: &Loaded) -> Result<()> {
    let Some(image) = loaded.image() else {
        return Ok(());
    };
    let mut key = None;
    for section in image
        .sections
        .iter()
        .filter(|section| section.kind == macho::S_THREAD_LOCAL_VARIABLES && section.size != 0)
    {
        let is_sound =
            image.segments[section.segment].is_writable() && section.address.is_multiple_of(8);
        let (template, _) = template(image).filter(|_| is_sound).ok_or_else(|| {
            loaded.fault("malformed Mach-O: its thread-local sections are damaged")
        })?;
        let key = *key.get_or_insert_with(|| NEXT_KEY.fetch_add(size_of::<Block>(), Relaxed));
        let memory = loaded.memory(section);
        // SAFETY: the section is aligned and writable, and its image is not yet published.
        for descriptor in unsafe {
            std::slice::from_raw_parts_mut(
                memory.cast::<Descriptor>(),
                memory.len() / size_of::<Descriptor>(),
            )
        } {
            if descriptor.offset as u64 > template.end - template.start {
                return Err(loaded
                    .fault("malformed Mach-O: a thread-local variable lies outside its section"));
            }
            (descriptor.thunk, descriptor.key) = (tlv_get_addr as *const (), key);
        }
        loaded.pin();
    }
    Ok(())
}

/// The addresses of the initial values, and the layout of a block that holds a copy of them.
///
/// A section's alignment is that of its own address, so the copy keeps the original's remainder.
fn template(image: &Image) -> Option<(Range<u64>, Layout)> {
    let kinds = [
        macho::S_THREAD_LOCAL_REGULAR,
        macho::S_THREAD_LOCAL_ZEROFILL,
    ];
    let sections = image
        .sections
        .iter()
        .filter(|section| kinds.contains(&section.kind));
    let start = sections.clone().map(|section| section.address).min()?;
    let end = sections.clone().map(|section| section.range().end).max()?;
    let align = 1u64
        .checked_shl(sections.map(|section| section.align).max()?)?
        .max(16);
    let size = (end - start).checked_add(start % align + 1)?;
    Some((
        start..end,
        Layout::from_size_align(size as usize, align as usize).ok()?,
    ))
}

/// Returns the address of the variable whose descriptor it is given.
#[unsafe(naked)]
unsafe extern "C" fn tlv_get_addr() {
    arch::thread_local_getter!(instantiate)
}

/// This thread's copy of a variable, if `address` is the descriptor that an image exports for one.
pub fn variable_at(process: &Process, address: u64) -> Option<u64> {
    let loaded = process.image_at(address)?;
    let mut sections = loaded
        .image()?
        .sections
        .iter()
        .filter(|section| section.kind == macho::S_THREAD_LOCAL_VARIABLES);
    sections.find(|section| {
        section
            .range()
            .contains(&address.wrapping_sub(loaded.slide))
    })?;
    // SAFETY: `prepare` has filled in the descriptor, and the thunk is a C function of it.
    Some(unsafe {
        std::mem::transmute::<unsafe extern "C" fn(), extern "C" fn(u64) -> u64>(tlv_get_addr)(
            address,
        )
    })
}

/// Makes this thread's block for the descriptor's image.
extern "C" fn instantiate(descriptor: &Descriptor) -> *mut u8 {
    preserving_errno(|| {
        let block = new_block(std::ptr::from_ref(descriptor) as u64)
            .unwrap_or_else(|| halt(format_args!("dyld: cannot allocate thread-local variables")));
        let index = descriptor.key / size_of::<Block>();
        let mut blocks = replace_table(Vec::new());
        if blocks.is_empty() {
            free_at_thread_exit();
        }
        blocks.resize(
            blocks.len().max(index + 1),
            Block {
                start: std::ptr::null_mut(),
                ..block
            },
        );
        blocks[index] = block;
        replace_table(blocks);
        block.start.wrapping_add(descriptor.offset)
    })
}

fn new_block(inside_image: u64) -> Option<Block> {
    let process = current();
    let loaded = process.image_at(inside_image)?;
    let image = loaded.image()?;
    let (template, layout) = template(image)?;
    // SAFETY: the layout is not empty, and has room for the remainder and the whole template. The
    // sections are mapped, lie within the template, and are never written.
    unsafe {
        let start = std::ptr::NonNull::new(alloc::alloc_zeroed(layout))?
            .as_ptr()
            .add(template.start as usize % layout.align());
        for section in image
            .sections
            .iter()
            .filter(|section| section.kind == macho::S_THREAD_LOCAL_REGULAR)
        {
            let values = loaded.memory(section);
            start
                .add((section.address - template.start) as usize)
                .copy_from(values.cast(), values.len());
        }
        Some(Block { start, layout })
    }
}

/// Gives this thread a new table, and returns the one it had.
fn replace_table(blocks: Vec<Block>) -> Vec<Block> {
    let table = arch::thread_blocks().cast::<Table>();
    let blocks = Box::leak(blocks.into_boxed_slice());
    // SAFETY: the table is this thread's own. It is zeroed, or holds a slice that was leaked here.
    unsafe {
        match table.replace(Table {
            size_in_bytes: size_of_val(blocks),
            blocks: blocks.as_mut_ptr(),
        }) {
            Table {
                size_in_bytes: 0, ..
            } => Vec::new(),
            Table {
                blocks,
                size_in_bytes,
            } => Box::from_raw(std::ptr::slice_from_raw_parts_mut(
                blocks,
                size_in_bytes / size_of::<Block>(),
            ))
            .into(),
        }
    }
}

/// glibc runs C++ destructors first, then each key's, in up to four rounds. Those of the first two
/// rounds still find the variables as the thread left them.
fn free_at_thread_exit() {
    static KEY: OnceLock<libc::pthread_key_t> = OnceLock::new();

    unsafe extern "C" fn at_thread_exit(round: *mut c_void) {
        if round.addr() < 3 {
            return arm(round.addr() + 1);
        }
        for Block { start, layout } in replace_table(Vec::new())
            .into_iter()
            .filter(|block| !block.start.is_null())
        {
            // SAFETY: `new_block` allocated this, less the remainder, and the thread is ending.
            unsafe {
                alloc::dealloc(
                    start.map_addr(|start| start - start % layout.align()),
                    layout,
                )
            };
        }
    }

    fn arm(round: usize) {
        let key = KEY.get_or_init(|| {
            let mut key = libc::pthread_key_t::MAX;
            // SAFETY: `key` is writable. If there are no keys left it stays invalid, and is refused below.
            unsafe { libc::pthread_key_create(&raw mut key, Some(at_thread_exit)) };
            key
        });
        // SAFETY: the value is a number that nothing dereferences.
        unsafe { libc::pthread_setspecific(*key, round as *const c_void) };
    }

    arm(1);
}

/// Has `destructor` run when this thread ends, or calls `exit`.
extern "C" fn _tlv_atexit(destructor: *const (), object: *const ()) -> c_int {
    unsafe extern "C" {
        fn __cxa_thread_atexit_impl(
            destructor: *const (),
            object: *const (),
            in_library: *const (),
        ) -> c_int;
    }
    current()
        .image_at(destructor as u64)
        .inspect(|image| image.pin());
    // SAFETY: glibc stores these, and the destructor's image can no longer be unloaded.
    unsafe { __cxa_thread_atexit_impl(destructor, object, _tlv_atexit as *const ()) }
}

objrun_exports::exports! {
    own: [_tlv_atexit],
    named: [
        "_tlv_bootstrap" => tlv_get_addr,
        "__cxa_thread_atexit" => _tlv_atexit,
    ],
}
