//! `<dirent.h>`. Each open folder has a lock, since `readdir_r` may be called from several threads.

use crate::examine::{examine_open, has_type};
use crate::fd::Owned;
use crate::prelude::*;
use crate::threads::lock::Lock;

const BATCH: usize = 32 * 1024;
/// Where the name starts in the kernel's `linux_dirent64`.
const HOST_NAME_OFFSET: usize = 19;

/// The start of `struct dirent`, which the name follows.
#[repr(C, packed)]
#[derive(Clone, Copy)]
struct Header {
    d_ino: u64,
    d_seekoff: u64,
    d_reclen: u16,
    d_namlen: u16,
    d_type: u8,
}

#[repr(C, align(8))]
struct Record([u8; 1048]);
layout! { Record = "struct dirent", 1048 }

/// One name in a folder.
pub struct Entry<'a> {
    pub inode: u64,
    pub kind: u8,
    pub name: &'a CStr,
    /// The position of the entry after this one.
    next: u64,
}

/// Reads the entries of an open folder.
pub struct Reader {
    batch: Vec<u8>,
    consumed: usize,
    position: u64,
}

impl Reader {
    pub fn new() -> Self {
        Self {
            batch: Vec::with_capacity(BATCH),
            consumed: 0,
            position: 0,
        }
    }

    pub fn next(&mut self, fd: c_int) -> Result<Option<Entry<'_>>> {
        if self.consumed == self.batch.len() {
            let length = match sys!(SYS_getdents64, fd, &mut self.batch[..], BATCH) {
                // A folder that has been removed is empty.
                Err(Errno(libc::ENOENT)) => 0,
                length => length?,
            };
            // SAFETY: the kernel has written this many bytes, within the vector's capacity.
            unsafe { self.batch.set_len(length) };
            self.consumed = 0;
        }
        let Some((header, name)) =
            self.batch[self.consumed..].split_first_chunk::<HOST_NAME_OFFSET>()
        else {
            return Ok(None);
        };
        let word =
            |start: usize| u64::from_ne_bytes(std::array::from_fn(|index| header[start + index]));
        self.consumed += usize::from(u16::from_ne_bytes([header[16], header[17]]));
        self.position = word(8);
        let name = CStr::from_bytes_until_nul(name).map_err(|_| Errno(libc::EIO))?;
        Ok(Some(Entry {
            inode: word(0),
            kind: header[18],
            name,
            next: self.position,
        }))
    }
}

/// Offers `take` the folder's next entries, and leaves `fd` at the first that it declines.
pub fn read_while(fd: c_int, mut take: impl FnMut(&Entry) -> Result<bool>) -> Result<()> {
    let (mut reader, mut position) = (
        Reader::new(),
        sys!(SYS_lseek, fd, 0, libc::SEEK_CUR)? as u64,
    );
    while let Some(entry) = reader.next(fd)? {
        match take(&entry) {
            Ok(true) => position = entry.next,
            declined => {
                return sys!(SYS_lseek, fd, position, libc::SEEK_SET)
                    .and(declined)
                    .map(drop);
            }
        }
    }
    Ok(())
}

impl Entry<'_> {
    /// The size of the entry's `struct dirent`.
    fn size(&self) -> usize {
        (size_of::<Header>() + self.name.count_bytes() + 1).next_multiple_of(8)
    }

    /// Stores the entry, in the layout from before 64-bit inode numbers unless `INODE64`.
    fn store<const INODE64: bool>(&self, into: Ptr<u8>) -> Ptr<u8> {
        let (d_reclen, length) = (self.size() as u16, self.name.count_bytes());
        let name = if INODE64 {
            into.cast().set(Header {
                d_ino: self.inode,
                d_seekoff: self.next,
                d_reclen,
                d_namlen: length as u16,
                d_type: self.kind,
            });
            into.at(size_of::<Header>())
        } else {
            into.cast().set(self.inode as u32);
            into.at(4).cast().set(d_reclen);
            into.at(6).copy_from(&[self.kind, length as u8]);
            into.at(8)
        };
        name.copy_from(self.name.to_bytes_with_nul());
        into
    }
}

/// The entries that `readdir` has returned. On Darwin each lasts until its whole batch is replaced,
/// and programs count on that. Here room is used again only when all of it has been used.
struct Returned {
    words: Vec<u64>,
    used: usize,
}

impl Returned {
    const SIZE: usize = 2 * BATCH;

    fn new() -> Self {
        Self {
            words: Vec::with_capacity(Self::SIZE / size_of::<u64>()),
            used: 0,
        }
    }

    fn room(&mut self, size: usize) -> Ptr<u8> {
        // A caller may copy a whole `struct dirent`, however short the name is.
        if self.used + size_of::<Record>() > Self::SIZE {
            self.used = 0;
        }
        self.used += size;
        Ptr::array(self.words.spare_capacity_mut())
            .cast::<u8>()
            .at(self.used - size)
    }
}

/// The name in a `struct dirent`.
pub fn name_of(entry: Ptr<u8>) -> Text {
    entry.at(size_of::<Header>()).text()
}

/// A `DIR`. Old programs read the descriptor from its start.
#[repr(C)]
struct Folder {
    fd: c_int,
    state: Lock<(Reader, Returned)>,
}

pub fn open_folder(folder: c_int, path: Text) -> Result<Owned> {
    Owned::new(sys!(
        SYS_openat,
        folder,
        path,
        libc::O_RDONLY | libc::O_DIRECTORY | libc::O_CLOEXEC
    ))
}

fn folder_on(fd: c_int) -> Ptr<Folder> {
    Ptr::boxed(Folder {
        fd,
        state: Lock::new((Reader::new(), Returned::new())),
    })
}

extern "C" fn opendir(path: Text) -> Ptr<Folder> {
    status(|| Ok(folder_on(open_folder(libc::AT_FDCWD, path)?.release())))
}

extern "C" fn fdopendir(fd: c_int) -> Ptr<Folder> {
    status(|| {
        require(
            has_type(examine_open(fd)?.stx_mode, libc::S_IFDIR),
            libc::ENOTDIR,
        )?;
        sys!(SYS_fcntl, fd, libc::F_SETFD, libc::FD_CLOEXEC)?;
        Ok(folder_on(fd))
    })
}

extern "C" fn closedir(folder: Ptr<Folder>) -> c_int {
    crate::unistd::close(folder.unbox().map_or(-1, |folder| folder.fd))
}

extern "C" fn dirfd(folder: Option<&Folder>) -> c_int {
    status(|| Ok(folder.ok_or(INVALID)?.fd))
}

extern "C" fn readdir<const INODE64: bool>(folder: &Folder) -> Ptr<u8> {
    let (reader, returned) = &mut *folder.state.lock();
    status(|| {
        Ok(reader.next(folder.fd)?.map_or(Ptr::NULL, |entry| {
            entry.store::<INODE64>(returned.room(entry.size()))
        }))
    })
}

extern "C" fn readdir_r<const INODE64: bool>(
    folder: &Folder,
    into: Ptr<u8>,
    result: Ptr<Ptr<u8>>,
) -> c_int {
    result.set(Ptr::NULL);
    errno::number(|| {
        Ok(folder
            .state
            .lock()
            .0
            .next(folder.fd)?
            .map(|entry| result.set(entry.store::<INODE64>(into))))
    })
}

extern "C" fn telldir(folder: &Folder) -> u64 {
    folder.state.lock().0.position
}

extern "C" fn seekdir(folder: &Folder, position: u64) {
    let reader = &mut folder.state.lock().0;
    if sys!(SYS_lseek, folder.fd, position, libc::SEEK_SET).is_ok() {
        (reader.consumed, reader.position) = (reader.batch.len(), position);
    }
}

extern "C" fn rewinddir(folder: &Folder) {
    seekdir(folder, 0);
}

extern "C" fn alphasort(left: &Ptr<u8>, right: &Ptr<u8>) -> c_int {
    host!(strcoll(name_of(*left), name_of(*right)) -> c_int)
}

type Entries = Ptr<Ptr<u8>>;

fn scan(
    path: Text,
    result: Ptr<Entries>,
    select: impl Fn(Ptr<u8>) -> bool,
    compare: Option<&dyn Fn(Entries, Entries) -> c_int>,
) -> Result<usize> {
    let (folder, mut reader, mut record) = (
        open_folder(libc::AT_FDCWD, path)?,
        Reader::new(),
        Record([0; _]),
    );
    let mut chosen = Vec::new();
    let mut collect = || {
        while let Some(entry) = reader.next(folder.0)? {
            if select(entry.store::<true>(Ptr::array(&mut record.0))) {
                chosen.push(entry.store::<true>(Ptr::NULL.reallocate(entry.size())?));
            }
        }
        Entries::NULL.reallocate(chosen.len())
    };
    let list = collect().inspect_err(|_| chosen.drain(..).for_each(Ptr::free))?;
    list.copy_from(&chosen);
    if let Some(compare) = compare {
        crate::stdlib::sort::sort_by(list, chosen.len(), size_of::<Ptr<u8>>(), compare);
    }
    result.set(list);
    Ok(chosen.len())
}

extern "C-unwind" fn scandir(
    path: Text,
    result: Ptr<Entries>,
    select: Option<extern "C-unwind" fn(Ptr<u8>) -> c_int>,
    compare: Option<extern "C-unwind" fn(Entries, Entries) -> c_int>,
) -> c_int {
    let compare = compare.map(|compare| move |a, b| compare(a, b));
    let select = |entry| select.is_none_or(|select| select(entry) != 0);
    status(|| {
        scan(
            path,
            result,
            select,
            compare.as_ref().map(|compare| compare as _),
        )
    })
}

type Selecting = extern "C-unwind" fn(Ptr<()>, Ptr<u8>) -> c_int;
type Comparing = extern "C-unwind" fn(Ptr<()>, Entries, Entries) -> c_int;

extern "C-unwind" fn scandir_b(
    path: Text,
    result: Ptr<Entries>,
    select: Ptr<Block<Selecting>>,
    compare: Ptr<Block<Comparing>>,
) -> c_int {
    let compare = compare
        .get()
        .map(|block| move |a, b| (block.invoke)(compare.cast(), a, b));
    let select = |entry| {
        select
            .get()
            .is_none_or(|block| (block.invoke)(select.cast(), entry) != 0)
    };
    status(|| {
        scan(
            path,
            result,
            select,
            compare.as_ref().map(|compare| compare as _),
        )
    })
}

/// The system call under `readdir`, which the libraries of some languages make themselves.
extern "C" fn __getdirentries64(fd: c_int, into: Ptr<u8>, room: usize, start: Ptr<u64>) -> isize {
    let mut used = 0;
    status(|| {
        start.set(sys!(SYS_lseek, fd, 0, libc::SEEK_CUR)? as u64);
        read_while(fd, |entry| {
            let fits = used + entry.size() <= room;
            require(fits || used > 0, libc::EINVAL)?;
            if fits {
                entry.store::<true>(into.at(used));
                used += entry.size();
            }
            Ok(fits)
        })?;
        Ok(used)
    })
}

exports! {
    own: [
        opendir, fdopendir, closedir, dirfd, telldir, seekdir, rewinddir, __getdirentries64,
    ],
    named: [
        "opendir$INODE64" => opendir, "fdopendir$INODE64" => fdopendir, "telldir$INODE64" => telldir,
        "seekdir$INODE64" => seekdir, "rewinddir$INODE64" => rewinddir,
        "readdir$INODE64" => readdir::<true>, "readdir" => readdir::<false>,
        "readdir_r$INODE64" => readdir_r::<true>, "readdir_r" => readdir_r::<false>,
        "scandir$INODE64" => scandir, "alphasort$INODE64" => alphasort,
        "scandir_b$INODE64" => scandir_b,
    ],
}
