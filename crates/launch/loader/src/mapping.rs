//! Maps an image's segments, each with its own protection.
//!
//! Images go at a random distance from objrun's own executable, but within 2 GB of it: a call that
//! leaves the caller's 16 GB-aligned window costs about as much again as a whole message send.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use libc::{MAP_FIXED, PROT_NONE, PROT_READ, c_int};
use objrun_image::{Image, Kind, PAGE_SIZE, Segment, macho};
use objrun_linux::memory;
use objrun_plan::{ImageFile, Stamp};

use crate::options::options;

const WINDOW: u64 = 1 << 34;
const SLIDE_RANGE: u64 = 1 << 30;
const HUGE_PAGE: u64 = objrun_arch::pages::HUGE as u64;
/// Twice the size at which one huge page was measured to cost as much as the small ones.
const WORTH_A_HUGE_PAGE: u64 = HUGE_PAGE / 4;

/// The end of the next image: they are laid downwards. 0 until the first.
static CEILING: AtomicU64 = AtomicU64::new(0);

/// The address range that holds one image. Dropping it unmaps the image.
pub struct Mapping {
    pub range: Range<u64>,
    pub slide: u64,
}

/// How a segment gets its contents. Page faults are most of the cost of a large launch.
#[derive(PartialEq)]
enum Filling {
    /// Mapped from the file, a page at a time as it is touched.
    OnDemand,
    /// Mapped from the file, with every page copied in one call: two thirds of the cost of faults.
    AtOnce,
    /// Read into anonymous memory, which can have huge pages: a quarter of the cost of faults.
    Copied,
}

impl Filling {
    fn choose(image: &Image, index: usize) -> Filling {
        const SMALL: u64 = 2 * PAGE_SIZE;
        let segment = &image.segments[index];
        let is_mostly_fixed = || {
            image
                .bytes_to_fix(index)
                .is_ok_and(|bytes| bytes >= segment.file_size / 3 * 2)
        };
        match segment.file_size {
            // perf reads its map file only for code that has no file behind it.
            _ if segment.is_executable() && options().perf_map => Filling::Copied,
            _ if !segment.is_writable() => Filling::OnDemand,
            ..=SMALL => Filling::AtOnce,
            _ if !is_mostly_fixed() => Filling::OnDemand,
            WORTH_A_HUGE_PAGE.. => Filling::Copied,
            _ => Filling::AtOnce,
        }
    }
}

impl Mapping {
    /// The image must have passed [`Image::check_loadable`].
    pub fn new(ImageFile { image, file }: &ImageFile) -> io::Result<Mapping> {
        let descriptor = (file.stamp)
            .map(|planned| reopen(&file.path, planned))
            .transpose()?;
        let mapping = Mapping::reserve(image)?;
        for index in (0..image.segments.len()).filter(|&index| image.segments[index].is_mapped()) {
            mapping.map_segment(image, index, descriptor.as_ref())?;
        }
        Ok(mapping)
    }

    fn reserve(image: &Image) -> io::Result<Mapping> {
        let span = image.span();
        let size = whole_pages(span.end - span.start);
        let is_fixed = image.kind == Kind::Executable && !image.has_flag(macho::MH_PIE);
        let (hint, placement) = if is_fixed {
            (span.start, libc::MAP_FIXED_NOREPLACE)
        } else {
            (next_place(size), 0)
        };
        let flags = libc::MAP_NORESERVE | placement;
        // SAFETY: without MAP_FIXED, nothing that is mapped is replaced.
        let start =
            unsafe { memory::map(hint as usize, size as usize, PROT_NONE, flags, None)? } as u64;
        let mapping = Mapping {
            range: start..start + size,
            slide: start.wrapping_sub(span.start),
        };
        if is_fixed && mapping.slide != 0 {
            return Err(io::Error::other(
                "it is not position-independent, and its addresses are taken",
            ));
        }
        Ok(mapping)
    }

    /// Without a `file`, the image is one that the program has in memory.
    fn map_segment(&self, image: &Image, index: usize, file: Option<&File>) -> io::Result<()> {
        let segment = &image.segments[index];
        let (start, offset) = (
            segment.address.wrapping_add(self.slide),
            image.file_offset + segment.file_offset,
        );
        // Mach's protection bits are those of `mmap`.
        let protection = (segment.protection & 7) as c_int;
        let (backed, size) = (whole_pages(segment.file_size), whole_pages(segment.size));
        // SAFETY: `check_loadable` saw that the segments are disjoint, so these pages belong to
        // this segment of our own reservation, and nothing refers to them yet.
        unsafe {
            match (Filling::choose(image, index), file) {
                _ if backed == 0 => {}
                (Filling::Copied, _) | (_, None) => {
                    fill_with_zeros(start, backed)?;
                    let size = segment.file_size as usize;
                    let memory = std::slice::from_raw_parts_mut(start as *mut u8, size);
                    match file {
                        Some(file) => file.read_exact_at(memory, offset)?,
                        None => memory.copy_from_slice(image.segment_data(segment)),
                    }
                    protect(start, backed, protection)?;
                }
                (filling, Some(file)) => {
                    let populate = if filling == Filling::AtOnce {
                        libc::MAP_POPULATE
                    } else {
                        0
                    };
                    let (flags, source) = (MAP_FIXED | populate, Some((file.as_raw_fd(), offset)));
                    memory::map(start as usize, backed as usize, protection, flags, source)?;
                    if segment.is_writable() {
                        ((start + segment.file_size) as *mut u8)
                            .write_bytes(0, (backed - segment.file_size) as usize);
                    }
                }
            }
            if backed < size {
                protect(start + backed, size - backed, protection)?;
            }
        }
        Ok(())
    }

    /// Each segment's file contents in memory, or nothing if it is not writable.
    ///
    /// # Safety
    /// `image` is the one mapped, none of its code has run, and no earlier result is still in use.
    #[expect(
        clippy::mut_from_ref,
        reason = "the memory is the image's, not this value's"
    )]
    pub unsafe fn writable_segments(&self, image: &Image) -> Vec<&mut [u8]> {
        let contents = |segment: &Segment| match segment.is_mapped() && segment.is_writable() {
            // SAFETY: these bytes are mapped writable, and the caller has them to itself.
            true => unsafe {
                std::slice::from_raw_parts_mut(
                    segment.address.wrapping_add(self.slide) as *mut u8,
                    segment.file_size as usize,
                )
            },
            false => &mut [],
        };
        image.segments.iter().map(contents).collect()
    }

    /// Makes `__DATA_CONST` read-only, unless it holds what is written later than at load.
    pub fn protect_constant_data(&self, image: &Image) {
        const WRITTEN_ON_FIRST_USE: [&str; 5] = [
            "__objc_const",
            "__objc_data",
            "__objc_selrefs",
            "__objc_msgrefs",
            "__la_symbol_ptr",
        ];
        for (index, segment) in image.segments.iter().enumerate() {
            let mut sections = image
                .sections
                .iter()
                .filter(|section| section.segment == index);
            if segment.read_only_after_fixups
                && segment.is_mapped()
                && !sections.any(|section| {
                    WRITTEN_ON_FIRST_USE
                        .iter()
                        .any(|name| section.name == *name)
                })
            {
                // SAFETY: the pages are this image's, and the loader has finished with them. Should
                // the kernel refuse, they merely stay writable.
                let _ = unsafe {
                    protect(
                        segment.address.wrapping_add(self.slide),
                        whole_pages(segment.size),
                        PROT_READ,
                    )
                };
            }
        }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is our own reservation, and no snapshot lists its image any more.
        unsafe { memory::unmap(self.range.start as usize..self.range.end as usize) };
        let _ = CEILING.compare_exchange(self.range.start, self.range.end, Relaxed, Relaxed);
        crate::system::system().forget_code();
    }
}

fn reopen(path: &Path, planned: Stamp) -> io::Result<File> {
    let (file, stamp) = objrun_disk::open(path)?;
    if (planned.id, planned.size, planned.modified) != (stamp.id, stamp.size, stamp.modified) {
        return Err(io::Error::other(
            "the file changed while it was being loaded",
        ));
    }
    Ok(file)
}

/// Puts writable memory at `start`, with all its pages present.
///
/// A segment does not begin or end on a huge page's bounds, so the pages are got elsewhere and moved.
/// The kernel takes back the rest of the last one when it needs memory.
///
/// # Safety
/// Nothing refers to what is there now.
unsafe fn fill_with_zeros(start: u64, size: u64) -> io::Result<()> {
    let wanted = match size % HUGE_PAGE {
        WORTH_A_HUGE_PAGE.. => size.next_multiple_of(HUGE_PAGE),
        _ => size,
    };
    let (wanted, size) = (wanted as usize, size as usize);
    let (first, scratch) = memory::allocate_around_huge_page(0, wanted, memory::READ_WRITE)?;
    memory::allow_huge_pages(first, wanted, true);
    memory::populate(first, size);
    // SAFETY: the scratch mapping is new and ours alone, and the caller gives up the destination.
    unsafe {
        let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED;
        let moved = match libc::mremap(first as *mut _, size, size, flags, start) {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            _ => Ok(()),
        };
        // Another thread may already have the hole that the move left.
        memory::unmap(scratch.start..first);
        memory::unmap(first + size..scratch.end);
        moved
    }
}

/// Where to ask for `size` bytes. The kernel picks another place if something is there.
fn next_place(size: u64) -> u64 {
    let ceiling = match CEILING.load(Relaxed) {
        0 => first_ceiling(),
        ceiling => ceiling,
    };
    let Some(place) = ceiling.checked_sub(size).filter(|_| size < SLIDE_RANGE) else {
        return 0;
    };
    CEILING.store(place, Relaxed);
    place
}

fn first_ceiling() -> u64 {
    unsafe extern "C" {
        static __executable_start: u8;
    }
    let mut random = 0u64;
    // SAFETY: the buffer is 8 bytes. Should this fail, the executable's own random address remains.
    unsafe { libc::syscall(libc::SYS_getrandom, &raw mut random, 8, 0) };
    let (executable, gap) = (
        &raw const __executable_start as u64,
        whole_pages(random % SLIDE_RANGE),
    );
    if executable % WINDOW >= 2 * SLIDE_RANGE {
        executable - gap
    } else {
        // The heap begins within 1 GB above the executable, and carries on elsewhere if it meets us.
        executable + 2 * SLIDE_RANGE - whole_pages(gap / 2)
    }
}

fn whole_pages(size: u64) -> u64 {
    size.next_multiple_of(PAGE_SIZE)
}

unsafe fn protect(address: u64, size: u64, protection: c_int) -> io::Result<()> {
    // SAFETY: the caller owns the pages.
    unsafe { memory::protect(address as usize, size as usize, protection) }
}
