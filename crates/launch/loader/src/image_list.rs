//! The numbered list of images, as C code sees it: `dyld_all_image_infos` and its two arrays.
//!
//! Writers hold the load lock. Readers take none, and may be signal handlers or other processes:
//! they are told by a null array that it is being changed. An array that has been outgrown is
//! never freed, since a reader may still have it.

use std::ffi::CStr;
use std::mem::ManuallyDrop;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicU64, AtomicUsize};

use objrun_image::macho;

use crate::image::Loaded;
use crate::lock::LoadLock;
use crate::system_header::SystemHeader;

const DYLD_PATH: &CStr = c"/usr/lib/dyld";

/// An image's header, then its path and time (`dyld_image_info`) or its UUID (`dyld_uuid_info`).
type Entry = [AtomicU64; 3];

struct Array {
    entries: AtomicPtr<Entry>,
    length: AtomicUsize,
    capacity: AtomicUsize,
}

static IMAGES: Array = Array::new();
static UUIDS: Array = Array::new();

impl Array {
    const fn new() -> Array {
        Array {
            entries: AtomicPtr::new(std::ptr::dangling_mut()),
            length: AtomicUsize::new(0),
            capacity: AtomicUsize::new(0),
        }
    }

    fn first(&self, count: &AtomicUsize) -> &'static [Entry] {
        let count = count.load(Acquire);
        // SAFETY: an array is stored before any count that needs its room, and lasts for good.
        unsafe { std::slice::from_raw_parts(self.entries.load(Acquire), count) }
    }

    fn used(&self) -> &'static [Entry] {
        self.first(&self.length)
    }

    fn push(&self, words: [u64; 3]) {
        let used = self.used();
        if used.len() == self.capacity.load(Relaxed) {
            let capacity = (2 * used.len()).max(8);
            let larger = Vec::from_iter((0..capacity).map(|_| Entry::default())).leak();
            (used.iter().zip(&*larger)).for_each(|(old, new)| write(new, read(old)));
            self.entries.store(larger.as_mut_ptr(), Release);
            self.capacity.store(capacity, Release);
        }
        write(&self.first(&self.capacity)[used.len()], words);
        self.length.store(used.len() + 1, Release);
    }

    /// Closes the gap, since images keep their order.
    fn remove(&self, header: u64) {
        let used = self.used();
        if let Some(index) = used.iter().rposition(|it| it[0].load(Relaxed) == header) {
            for pair in used[index..].windows(2) {
                write(&pair[0], read(&pair[1]));
            }
            self.length.store(used.len() - 1, Release);
        }
    }
}

fn read(entry: &Entry) -> [u64; 3] {
    entry.each_ref().map(|word| word.load(Relaxed))
}

fn write(entry: &Entry, words: [u64; 3]) {
    (entry.iter().zip(words)).for_each(|(word, value)| word.store(value, Relaxed));
}

/// `dyld_all_image_infos`, version 17. What is about a shared cache or a failed launch stays zero.
#[repr(C)]
#[derive(Default)]
struct AllImageInfos {
    version: u32,
    image_count: AtomicU32,
    images: AtomicPtr<Entry>,
    /// Takes [`ADDING`] or [`REMOVING`], a count and that many entries. Tools put their own here.
    notification: AtomicPtr<()>,
    is_detached_from_shared_region: bool,
    is_libsystem_initialized: bool,
    dyld_header: u64,
    jit_and_errors: [u64; 6],
    uuid_count: AtomicUsize,
    uuids: AtomicPtr<Entry>,
    own_address: AtomicU64,
    initial_image_count: usize,
    errors_and_shared_cache: [u64; 8],
    changed_at: AtomicU64,
    dyld_path: u64,
    ports_and_reserved: [u64; 15],
    platform: u32,
    translated_images: [u32; 11],
}

const _: () = assert!(size_of::<AllImageInfos>() == 368);

const ADDING: u32 = 0;
const REMOVING: u32 = 1;

/// Made with the launch's images.
static INFOS: OnceLock<AllImageInfos> = OnceLock::new();

impl AllImageInfos {
    fn new(launched: &[&Loaded]) -> AllImageInfos {
        extern "C" fn tell_nobody(_: u32, _: u32, _: *const [u64; 3]) {}
        let platform = launched.first().and_then(|it| it.image()?.platform);
        let dyld = ManuallyDrop::new(SystemHeader::of_dyld(DYLD_PATH.to_bytes()));
        AllImageInfos {
            version: 17,
            dyld_header: dyld.addresses().start,
            notification: AtomicPtr::new(tell_nobody as *mut ()),
            is_libsystem_initialized: true,
            initial_image_count: launched.len(),
            dyld_path: DYLD_PATH.as_ptr() as u64,
            platform: platform.map_or(macho::PLATFORM_MACOS, |it| it.id).0,
            ..AllImageInfos::default()
        }
    }

    fn change(&self, kind: u32, images: &[&Loaded], edit: impl Fn(&Loaded)) {
        self.images.store(std::ptr::null_mut(), Release);
        self.uuids.store(std::ptr::null_mut(), Release);
        images.iter().for_each(|image| edit(image));
        self.image_count.store(count(), Relaxed);
        self.uuid_count.store(UUIDS.used().len(), Relaxed);
        self.changed_at.store(now(), Relaxed);
        self.uuids.store(UUIDS.entries.load(Relaxed), Release);
        self.images.store(IMAGES.entries.load(Relaxed), Release);

        type Notification = Option<extern "C" fn(u32, u32, *const [u64; 3])>;
        let changed: Vec<_> = images.iter().map(|image| info(image)).collect();
        let notification = self.notification.load(Relaxed);
        // SAFETY: the field holds null or a function of this type.
        if let Some(notify) = unsafe { std::mem::transmute::<*mut (), Notification>(notification) }
        {
            notify(kind, changed.len() as u32, changed.as_ptr());
        }
    }
}

fn info(image: &Loaded) -> [u64; 3] {
    [
        image.header,
        image.path.as_ptr() as u64,
        image.modified() as u64,
    ]
}

/// In nanoseconds, as `mach_absolute_time` is.
fn now() -> u64 {
    let mut time = libc::timespec::default();
    // SAFETY: `time` is writable.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &raw mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

pub fn add(_: &LoadLock, images: &[&Loaded]) {
    if images.is_empty() {
        return;
    }
    let infos = INFOS.get_or_init(|| AllImageInfos::new(images));
    infos.own_address.store(all_image_infos().0, Relaxed);
    infos.change(ADDING, images, |image| {
        IMAGES.push(info(image));
        // As on a Mac, the system's libraries are not in this array.
        if image.image().is_some() {
            let uuid = u128::from_le_bytes(image.uuid());
            UUIDS.push([image.header, uuid as u64, (uuid >> 64) as u64]);
        }
    });
}

pub fn remove(_: &LoadLock, image: &Loaded) {
    infos().change(REMOVING, &[image], |image| {
        IMAGES.remove(image.header);
        UUIDS.remove(image.header);
    });
}

fn infos() -> &'static AllImageInfos {
    INFOS.get().expect("the launch has listed its images")
}

pub fn count() -> u32 {
    IMAGES.used().len() as u32
}

pub fn header(index: u32) -> Option<u64> {
    Some(IMAGES.used().get(index as usize)?[0].load(Relaxed))
}

/// The address and size of the process's `dyld_all_image_infos`.
pub fn all_image_infos() -> (u64, u64) {
    let address = std::ptr::from_ref(infos()) as u64;
    (address, size_of::<AllImageInfos>() as u64)
}
