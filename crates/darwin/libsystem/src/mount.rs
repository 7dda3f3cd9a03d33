//! `<sys/mount.h>` and `<sys/statvfs.h>`: mounted file systems.

use crate::examine::{examine, examine_open};
use crate::prelude::*;
use crate::stat::device;

darwin! { c_int: MNT_LOCAL = 0x1000, MNT_ROOTFS = 0x4000 }

const MOUNT_FLAGS: Flags = Flags(rows! {
    MNT_RDONLY = 1 => libc::ST_RDONLY, MNT_SYNCHRONOUS = 2 => libc::ST_SYNCHRONOUS,
    MNT_NOEXEC = 4 => libc::ST_NOEXEC, MNT_NOSUID = 8 => libc::ST_NOSUID,
    MNT_NODEV = 0x10 => libc::ST_NODEV, MNT_NOATIME = 0x10000000 => libc::ST_NOATIME,
});

/// The host's network file systems under Darwin's names, by which programs choose how to lock.
const REMOTE: [(&str, &str); 5] = [
    ("nfs", "nfs"),
    ("nfs", "nfs4"),
    ("smbfs", "cifs"),
    ("smbfs", "smb3"),
    ("9p", "9p"),
];

#[repr(C)]
#[derive(Clone, Copy)]
struct Volume {
    f_bsize: u32,
    f_iosize: u32,
    /// Blocks in all, free and available; then files in all and free.
    counts: [u64; 5],
    f_fsid: [u32; 2],
    f_owner: u32,
    f_type: u32,
    f_flags: c_int,
    f_fssubtype: u32,
    f_fstypename: [u8; 16],
    f_mntonname: [u8; 1024],
    f_mntfromname: [u8; 1024],
    reserved: [u32; 8],
}
layout! { Volume = "struct statfs", 2168, f_fsid @ 48, f_flags @ 64, f_fstypename @ 72, f_mntfromname @ 1112 }

#[repr(C)]
struct PortableVolume {
    f_bsize: u64,
    f_frsize: u64,
    /// Blocks in all, free and available; then the same for files.
    counts: [u32; 6],
    f_fsid: u64,
    f_flag: u64,
    f_namemax: u64,
}
layout! { PortableVolume = "struct statvfs", 64, f_fsid @ 40, f_flag @ 48, f_namemax @ 56 }

zeroed!(libc::statfs64, Volume);

/// A line of the kernel's `mountinfo`.
#[derive(Default)]
struct Mount {
    id: u64,
    folder: Vec<u8>,
    kind: Vec<u8>,
    source: Vec<u8>,
}

/// Undoes the kernel's octal escapes, such as `\040` for a space.
fn unescaped(field: &[u8]) -> Vec<u8> {
    let mut pieces = field.split(|&byte| byte == b'\\');
    let mut plain = pieces.next().unwrap_or_default().to_vec();
    for (digits, rest) in pieces.filter_map(<[u8]>::split_first_chunk::<3>) {
        plain.push(digits.iter().fold(0, |byte, digit| byte << 3 | digit & 7));
        plain.extend(rest);
    }
    plain
}

fn mounts() -> Vec<Mount> {
    let table = errno::preserved(|| std::fs::read("/proc/self/mountinfo")).unwrap_or_default();
    let parse = |line: &[u8]| {
        let mut fields = line.split(|&byte| byte == b' ');
        let (id, folder) = (
            str::from_utf8(fields.next()?).ok()?.parse().ok()?,
            unescaped(fields.nth(3)?),
        );
        fields.find(|field| field == b"-")?;
        Some(Mount {
            id,
            folder,
            kind: unescaped(fields.next()?),
            source: unescaped(fields.next()?),
        })
    };
    table
        .split(|&byte| byte == b'\n')
        .filter_map(parse)
        .collect()
}

/// A file, and the file system that it is on.
struct MountedFile(libc::statx, libc::statfs64);

impl MountedFile {
    fn of_path(path: Text) -> Result<Self> {
        let mut system = libc::statfs64::zeroed();
        sys!(SYS_statfs, path, &mut system)?;
        Ok(Self(examine(libc::AT_FDCWD, path, 0)?, system))
    }

    fn of_open(fd: c_int) -> Result<Self> {
        let mut system = libc::statfs64::zeroed();
        sys!(SYS_fstatfs, fd, &mut system)?;
        Ok(Self(examine_open(fd)?, system))
    }

    fn device(&self) -> u32 {
        device(self.0.stx_dev_major, self.0.stx_dev_minor)
    }

    fn volume(&self, mount: &Mount) -> Volume {
        let (host, remote) = (
            &self.1,
            REMOTE.iter().find(|row| row.1.as_bytes() == mount.kind),
        );
        let place_flags = if remote.is_none() { MNT_LOCAL } else { 0 }
            | if mount.folder == b"/" { MNT_ROOTFS } else { 0 };
        Volume {
            f_bsize: host.f_frsize as u32,
            f_iosize: host.f_bsize as u32,
            counts: [
                host.f_blocks,
                host.f_bfree,
                host.f_bavail,
                host.f_files,
                host.f_ffree,
            ],
            f_fsid: [self.device(), host.f_type as u32],
            f_type: host.f_type as u32,
            f_flags: MOUNT_FLAGS.to_darwin(host.f_flags as c_int) | place_flags,
            f_fstypename: fixed_text(remote.map_or(&mount.kind, |row| row.0.as_bytes())),
            f_mntonname: fixed_text(&mount.folder),
            f_mntfromname: fixed_text(&mount.source),
            ..Volume::zeroed()
        }
    }
}

impl From<MountedFile> for Volume {
    fn from(place: MountedFile) -> Self {
        place.volume(
            &mounts()
                .into_iter()
                .find(|mount| mount.id == place.0.stx_mnt_id)
                .unwrap_or_default(),
        )
    }
}

impl From<MountedFile> for PortableVolume {
    fn from(place: MountedFile) -> Self {
        let host = &place.1;
        // The counts have 32 bits, so a large volume is described in larger blocks.
        let shift = (u64::BITS - host.f_blocks.leading_zeros()).saturating_sub(u32::BITS);
        let counts = [
            host.f_blocks >> shift,
            host.f_bfree >> shift,
            host.f_bavail >> shift,
            host.f_files,
            host.f_ffree,
            host.f_ffree,
        ];
        Self {
            f_bsize: host.f_bsize as u64,
            f_frsize: (host.f_frsize as u64) << shift,
            counts: counts.map(|count| count.try_into().unwrap_or(u32::MAX)),
            f_fsid: place.device().into(),
            f_flag: host.f_flags as u64 & (libc::ST_RDONLY | libc::ST_NOSUID),
            f_namemax: host.f_namelen as u64,
        }
    }
}

extern "C" fn statfs<V: From<MountedFile>>(path: Text, into: Ptr<V>) -> c_int {
    status(|| into.write(MountedFile::of_path(path)?.into()))
}

extern "C" fn fstatfs<V: From<MountedFile>>(fd: c_int, into: Ptr<V>) -> c_int {
    status(|| into.write(MountedFile::of_open(fd)?.into()))
}

/// Every volume that this user can reach.
fn volumes() -> Vec<Volume> {
    let reach = |mount: &Mount| {
        let place = MountedFile::of_path(joined(&[&mount.folder]).as_c_str().into()).ok()?;
        (place.0.stx_mnt_id == mount.id).then(|| place.volume(mount))
    };
    mounts().iter().filter_map(reach).collect()
}

extern "C" fn getfsstat(into: Ptr<Volume>, bytes: c_int, _flags: c_int) -> c_int {
    let mut all = volumes();
    if !into.is_null() {
        all.truncate(bytes.max(0) as usize / size_of::<Volume>());
    }
    into.copy_from(&all);
    all.len() as c_int
}

extern "C" fn getmntinfo(result: Ptr<Ptr<Volume>>, _flags: c_int) -> c_int {
    static KEPT: crate::threads::lock::Lock<Vec<Volume>> =
        crate::threads::lock::Lock::new(Vec::new());
    let mut kept = KEPT.lock();
    *kept = volumes();
    result.set(Ptr::array(&mut kept));
    kept.len() as c_int
}

extern "C" fn getmntinfo_r_np(result: Ptr<Ptr<Volume>>, _flags: c_int) -> c_int {
    let all = volumes();
    let stored = Ptr::NULL.reallocate(all.len()).and_then(|copy| {
        copy.copy_from(&all);
        result.write(copy)
    });
    stored
        .map_err(Errno::fail::<c_int>)
        .map_or(0, |()| all.len() as c_int)
}

exports! {
    named: [
        "statfs$INODE64" => statfs::<Volume>, "statfs64" => statfs::<Volume>,
        "fstatfs$INODE64" => fstatfs::<Volume>, "fstatfs64" => fstatfs::<Volume>,
        "statvfs" => statfs::<PortableVolume>, "fstatvfs" => fstatfs::<PortableVolume>,
        "getfsstat$INODE64" => getfsstat, "getfsstat64" => getfsstat,
        "getmntinfo$INODE64" => getmntinfo, "getmntinfo64" => getmntinfo,
        "getmntinfo_r_np$INODE64" => getmntinfo_r_np,
    ],
}
