//! `<sys/attr.h>` and `<sys/clonefile.h>`: a file's attributes by list, and copies that share blocks.

use libc::timespec;

use crate::apart::apart;
use crate::dirent::read_while;
use crate::examine::{examine_open, has_type};
use crate::examine::{link_to, path_of};
use crate::fcntl::{AT_FDCWD, at};
use crate::fd::Owned;
use crate::prelude::*;
use crate::stat::Stat;

darwin! { u32:
    ATTR_CMN_NAME = 1, ATTR_CMN_DEVID = 2, ATTR_CMN_FSID = 4, ATTR_CMN_OBJTYPE = 8,
    ATTR_CMN_CRTIME = 0x200, ATTR_CMN_MODTIME = 0x400, ATTR_CMN_CHGTIME = 0x800,
    ATTR_CMN_ACCTIME = 0x1000, ATTR_CMN_FNDRINFO = 0x4000, ATTR_CMN_OWNERID = 0x8000,
    ATTR_CMN_GRPID = 0x10000, ATTR_CMN_ACCESSMASK = 0x20000, ATTR_CMN_FLAGS = 0x40000,
    ATTR_CMN_FILEID = 0x2000000, ATTR_CMN_FULLPATH = 0x8000000, ATTR_CMN_ERROR = 0x20000000,
    ATTR_CMN_RETURNED_ATTRS = 0x80000000,
    ATTR_FILE_LINKCOUNT = 1, ATTR_FILE_TOTALSIZE = 2, ATTR_FILE_ALLOCSIZE = 4,
    ATTR_FILE_IOBLOCKSIZE = 8, ATTR_FILE_DEVTYPE = 0x20, ATTR_FILE_DATALENGTH = 0x200,
    ATTR_FILE_DATAALLOCSIZE = 0x400,
    FSOPT_NOFOLLOW = 1, FSOPT_REPORT_FULLSIZE = 4, FSOPT_PACK_INVAL_ATTRS = 8,
    CLONE_NOFOLLOW = 1, CLONE_NOFOLLOW_ANY = 8,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Request {
    bitmapcount: u16,
    commonattr: u32,
    volattr: u32,
    dirattr: u32,
    fileattr: u32,
    forkattr: u32,
}
layout! { Request = "struct attrlist", 24, commonattr @ 4, fileattr @ 16 }

/// A value among the packed attributes.
enum Value<'a> {
    Fixed(Vec<u8>),
    /// Stored after the fixed values, and referred to by its distance and length.
    Text(&'a [u8]),
}

fn bytes<'a, T>(mut value: T) -> Option<Value<'a>> {
    Some(Value::Fixed(
        Ptr::from(&mut value).cast().slice(size_of::<T>()).to_vec(),
    ))
}

fn common_value<'a>(attribute: u32, file: &Stat, path: &'a [u8]) -> Option<Value<'a>> {
    match attribute {
        ATTR_CMN_NAME => path.rsplit(|&byte| byte == b'/').next().map(Value::Text),
        ATTR_CMN_DEVID => bytes(file.st_dev),
        ATTR_CMN_FSID => bytes([file.st_dev, 0]),
        // `enum vtype`, by the type in the mode.
        ATTR_CMN_OBJTYPE => bytes(
            [0u32, 7, 4, 0, 2, 0, 3, 0, 1, 0, 5, 0, 6, 0, 0, 0][usize::from(file.st_mode >> 12)],
        ),
        ATTR_CMN_CRTIME => bytes(file.st_birthtimespec),
        ATTR_CMN_MODTIME => bytes(file.st_mtimespec),
        ATTR_CMN_CHGTIME => bytes(file.st_ctimespec),
        ATTR_CMN_ACCTIME => bytes(file.st_atimespec),
        ATTR_CMN_FNDRINFO => bytes([0u8; 32]),
        ATTR_CMN_OWNERID => bytes(file.st_uid),
        ATTR_CMN_GRPID => bytes(file.st_gid),
        ATTR_CMN_ACCESSMASK => bytes(u32::from(file.st_mode)),
        ATTR_CMN_FLAGS => bytes(file.st_flags),
        ATTR_CMN_FILEID => bytes(file.st_ino),
        ATTR_CMN_FULLPATH => Some(Value::Text(path)),
        _ => None,
    }
}

fn file_value<'a>(attribute: u32, file: &Stat) -> Option<Value<'a>> {
    match attribute {
        ATTR_FILE_LINKCOUNT => bytes(u32::from(file.st_nlink)),
        ATTR_FILE_TOTALSIZE | ATTR_FILE_DATALENGTH => bytes(file.st_size),
        ATTR_FILE_ALLOCSIZE | ATTR_FILE_DATAALLOCSIZE => bytes(file.st_blocks * 512),
        ATTR_FILE_IOBLOCKSIZE => bytes(file.st_blksize),
        ATTR_FILE_DEVTYPE => bytes(file.st_rdev),
        _ => None,
    }
}

/// The attributes of the open file, after their total length. A caller that asks which ones were
/// returned gets those that we have; any other gets all or a failure.
fn pack(fd: c_int, request: Request, options: u32) -> Result<Vec<u8>> {
    let (file, path) = (Stat::from(examine_open(fd)?), path_of(fd)?);
    let is_folder = has_type(file.st_mode, libc::S_IFDIR);
    let bits = |set: u32| {
        (0..u32::BITS)
            .map(|bit| 1 << bit)
            .filter(move |bit| set & bit != 0)
    };
    let common = request.commonattr & !(ATTR_CMN_RETURNED_ATTRS | ATTR_CMN_ERROR);
    let (of_folder, of_file) = if is_folder {
        (request.dirattr, 0)
    } else {
        (0, request.fileattr)
    };
    let wanted = [
        request.commonattr,
        request.volattr,
        of_folder,
        of_file,
        request.forkattr,
    ];
    let (mut returned, mut values) = ([request.commonattr & !common, 0, 0, 0, 0], Vec::new());
    values.extend(bytes(0u32).filter(|_| request.commonattr & ATTR_CMN_ERROR != 0));
    let common = bits(common).filter_map(|bit| Some((0, bit, common_value(bit, &file, &path)?)));
    for (group, bit, value) in
        common.chain(bits(of_file).filter_map(|bit| Some((3, bit, file_value(bit, &file)?))))
    {
        returned[group] |= bit;
        values.push(value);
    }
    let reports_returned = request.commonattr & ATTR_CMN_RETURNED_ATTRS != 0;
    require(
        returned == wanted || reports_returned && options & FSOPT_PACK_INVAL_ATTRS == 0,
        libc::ENOTSUP,
    )?;
    values.splice(..0, bytes(returned).filter(|_| reports_returned));

    let (mut packed, mut texts) = (vec![0; 4], Vec::new());
    for value in values {
        match value {
            Value::Fixed(bytes) => packed.extend(bytes),
            Value::Text(text) => {
                texts.push((packed.len(), text));
                packed.extend([0; 8]);
            }
        }
    }
    for (reference, text) in texts {
        let place =
            [packed.len() - reference, text.len() + 1].map(|number| (number as u32).to_ne_bytes());
        packed[reference..][..8].copy_from_slice(place.as_flattened());
        packed.extend(text);
        packed.resize((packed.len() + 1).next_multiple_of(4), 0);
    }
    Ok(packed)
}

/// Stores `packed` with `length` at its start.
fn store(packed: &[u8], length: usize, into: Ptr<u8>) {
    into.copy_from(packed);
    into.cast().set(length as u32);
}

/// Opens a file only to refer to it. `folder` is the host's.
fn locate(folder: c_int, path: Text, options: u32) -> Result<Owned> {
    let following = if options & FSOPT_NOFOLLOW == 0 {
        0
    } else {
        libc::O_NOFOLLOW
    };
    Owned::new(sys!(
        SYS_openat,
        folder,
        path,
        libc::O_PATH | libc::O_CLOEXEC | following
    ))
}

/// Runs a function that takes a descriptor on the file at `path`.
fn on_path(
    folder: c_int,
    path: Text,
    options: u32,
    function: impl FnOnce(c_int) -> c_int,
) -> c_int {
    locate(at(folder), path, options).map_or_else(Errno::fail, |file| function(file.0))
}

extern "C" fn fgetattrlist(
    fd: c_int,
    request: Ptr<Request>,
    into: Ptr<u8>,
    room: usize,
    options: u32,
) -> c_int {
    status(|| {
        require(room >= size_of::<u32>(), libc::ERANGE)?;
        let packed = pack(fd, request.read()?, options)?;
        let kept = &packed[..packed.len().min(room)];
        store(
            kept,
            if options & FSOPT_REPORT_FULLSIZE == 0 {
                kept.len()
            } else {
                packed.len()
            },
            into,
        );
        Ok(())
    })
}

extern "C" fn getattrlistat(
    folder: c_int,
    path: Text,
    request: Ptr<Request>,
    into: Ptr<u8>,
    room: usize,
    options: u32,
) -> c_int {
    on_path(folder, path, options, |fd| {
        fgetattrlist(fd, request, into, room, options)
    })
}

extern "C" fn getattrlist(
    path: Text,
    request: Ptr<Request>,
    into: Ptr<u8>,
    room: usize,
    options: u32,
) -> c_int {
    getattrlistat(AT_FDCWD, path, request, into, room, options)
}

/// Packs the next entries of a folder, and leaves its descriptor at the first that did not fit.
extern "C" fn getattrlistbulk(
    folder: c_int,
    request: Ptr<Request>,
    into: Ptr<u8>,
    room: usize,
    options: u32,
) -> c_int {
    status(|| {
        let (mut used, mut count) = (0, 0usize);
        read_while(folder, |entry| {
            let packed = match locate(folder, entry.name.into(), FSOPT_NOFOLLOW) {
                _ if matches!(entry.name.to_bytes(), b"." | b"..") => return Ok(true),
                Err(Errno(libc::ENOENT)) => return Ok(true),
                file => pack(file?.0, request.read()?, options)?,
            };
            let length = packed.len().next_multiple_of(8);
            if used + length > room {
                return require(count > 0, libc::ERANGE).map(|()| false);
            }
            store(&packed, length, into.at(used));
            (used, count) = (used + length, count + 1);
            Ok(true)
        })?;
        Ok(count)
    })
}

/// Sets times, owners and permissions. The host cannot set a birth time.
extern "C" fn fsetattrlist(
    fd: c_int,
    request: Ptr<Request>,
    mut values: Ptr<u8>,
    length: usize,
    _options: u32,
) -> c_int {
    const TIMES: u32 = ATTR_CMN_MODTIME | ATTR_CMN_ACCTIME;
    const NUMBERS: u32 = ATTR_CMN_OWNERID | ATTR_CMN_GRPID | ATTR_CMN_ACCESSMASK;
    status(|| {
        let Request {
            commonattr: wanted,
            volattr,
            dirattr,
            fileattr,
            ..
        } = request.read()?;
        require(
            wanted & !(TIMES | NUMBERS) | volattr | dirattr | fileattr == 0,
            libc::ENOTSUP,
        )?;
        require(
            length
                >= ((wanted & TIMES).count_ones() * 16 + (wanted & NUMBERS).count_ones() * 4)
                    as usize,
            libc::EINVAL,
        )?;
        let mut take = |attribute: u32, size: usize| {
            let next = values.at(size);
            if wanted & attribute == 0 {
                Ptr::NULL
            } else {
                std::mem::replace(&mut values, next)
            }
        };
        let unchanged = timespec {
            tv_sec: 0,
            tv_nsec: libc::UTIME_OMIT,
        };
        let [modified, accessed] = [ATTR_CMN_MODTIME, ATTR_CMN_ACCTIME]
            .map(|time| take(time, 16).cast().get().unwrap_or(unchanged));
        let [user, group, mode] = [ATTR_CMN_OWNERID, ATTR_CMN_GRPID, ATTR_CMN_ACCESSMASK]
            .map(|number| take(number, 4).cast::<u32>().get());
        if user.or(group).is_some() {
            sys!(
                SYS_fchownat,
                fd,
                c"",
                user.unwrap_or(!0),
                group.unwrap_or(!0),
                libc::AT_EMPTY_PATH
            )?;
        }
        if let Some(mode) = mode {
            sys!(SYS_fchmodat, libc::AT_FDCWD, &link_to(fd), mode)?;
        }
        sys!(
            SYS_utimensat,
            fd,
            c"",
            &[accessed, modified],
            libc::AT_EMPTY_PATH
        )
    })
}

extern "C" fn setattrlistat(
    folder: c_int,
    path: Text,
    request: Ptr<Request>,
    values: Ptr<u8>,
    length: usize,
    options: u32,
) -> c_int {
    on_path(folder, path, options, |fd| {
        fsetattrlist(fd, request, values, length, options)
    })
}

extern "C" fn setattrlist(
    path: Text,
    request: Ptr<Request>,
    values: Ptr<u8>,
    length: usize,
    options: u32,
) -> c_int {
    setattrlistat(AT_FDCWD, path, request, values, length, options)
}

/// The clone has no name until it is whole. Where blocks cannot be shared this fails with
/// `ENOTSUP`, as on a Mac's older file systems, and callers then copy.
extern "C" fn fclonefileat(source: c_int, folder: c_int, path: Text, flags: u32) -> c_int {
    status(|| {
        let (file, name) = (
            Stat::from(examine_open(source)?),
            path.required()?.to_bytes(),
        );
        require(
            crate::examine::examine(at(folder), path, libc::AT_SYMLINK_NOFOLLOW).is_err(),
            libc::EEXIST,
        )?;
        require(
            has_type(file.st_mode, libc::S_IFREG) && flags & CLONE_NOFOLLOW_ANY == 0,
            libc::ENOTSUP,
        )?;
        let parent = joined(&[
            &name[..name
                .iter()
                .rposition(|&byte| byte == b'/')
                .map_or(0, |slash| slash + 1)],
            b".",
        ]);

        let clone = Owned::new(sys!(
            SYS_openat,
            at(folder),
            &*parent,
            libc::O_TMPFILE | libc::O_WRONLY | libc::O_CLOEXEC,
            0o600
        ))?;
        apart(|| {
            let source = Owned::new(sys!(
                SYS_openat,
                libc::AT_FDCWD,
                &link_to(source),
                libc::O_RDONLY
            ))?;
            match sys!(SYS_ioctl, clone.0, libc::FICLONE, source.0) {
                Err(error) if error.0 != libc::EXDEV => Err(UNSUPPORTED),
                result => result.map(drop),
            }
        })?;
        sys!(SYS_fchmod, clone.0, u32::from(file.st_mode) & 0o777)?;
        sys!(
            SYS_utimensat,
            clone.0,
            0,
            &[file.st_atimespec, file.st_mtimespec],
            0
        )?;
        sys!(
            SYS_linkat,
            libc::AT_FDCWD,
            &link_to(clone.0),
            at(folder),
            path,
            libc::AT_SYMLINK_FOLLOW
        )
    })
}

extern "C" fn clonefileat(
    source_folder: c_int,
    source: Text,
    folder: c_int,
    path: Text,
    flags: u32,
) -> c_int {
    const { assert!(CLONE_NOFOLLOW == FSOPT_NOFOLLOW) };
    on_path(source_folder, source, flags, |fd| {
        fclonefileat(fd, folder, path, flags)
    })
}

extern "C" fn clonefile(source: Text, path: Text, flags: u32) -> c_int {
    clonefileat(AT_FDCWD, source, AT_FDCWD, path, flags)
}

exports! {
    own: [
        getattrlist, fgetattrlist, getattrlistat, getattrlistbulk, setattrlist, fsetattrlist,
        setattrlistat, clonefile, clonefileat, fclonefileat,
    ],
}
