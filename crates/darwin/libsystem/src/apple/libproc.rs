//! `<libproc.h>`. Most of its calls return a size, and zero for failure.

use std::ffi::c_int;

use super::process::{self, ProcessSnapshot, labelled, numbered_entries, read_text};
use super::record::record;
use crate::errno::{Errno, INVALID, Result, status};
use crate::pointer::Ptr;

const TOO_SMALL: Errno = Errno(libc::ENOMEM);
const LP64: u32 = 0x10;
const ALL: u32 = 1;
const BY_GROUP: u32 = 2;
const BY_PARENT: u32 = 6;

fn sized(body: impl FnOnce() -> Result<usize>) -> c_int {
    status::<c_int, _>(body).max(0)
}

fn give_text(text: &[u8], buffer: Ptr<u8>, size: u32) -> Result<usize> {
    buffer.copy_text(text, size as usize);
    (text.len() < size as usize)
        .then_some(text.len())
        .ok_or(TOO_SMALL)
}

/// As many whole items as fit. With no buffer, the size of all of them.
fn give_list(bytes: &[u8], each: usize, buffer: Ptr<u8>, size: c_int) -> usize {
    let room = if buffer.is_null() {
        usize::MAX
    } else {
        size.max(0) as usize
    };
    let length = bytes.len().min(room - room % each);
    buffer.copy_from(&bytes[..length]);
    length
}

extern "C" fn proc_pidpath(id: c_int, buffer: Ptr<u8>, size: u32) -> c_int {
    sized(|| give_text(&ProcessSnapshot::find(id)?.path()?, buffer, size))
}

extern "C" fn proc_name(id: c_int, buffer: Ptr<u8>, size: u32) -> c_int {
    sized(|| give_text(&ProcessSnapshot::find(id)?.name, buffer, size))
}

extern "C" fn proc_regionfilename(id: c_int, address: usize, buffer: Ptr<u8>, size: u32) -> c_int {
    let region = process::region_from(id, address).filter(|it| it.file.starts_with('/'));
    sized(|| give_text(region.ok_or(INVALID)?.file.as_bytes(), buffer, size))
}

extern "C" fn proc_listpids(filter: u32, wanted: u32, buffer: Ptr<u8>, size: c_int) -> c_int {
    sized(|| {
        let field: fn(&ProcessSnapshot) -> i64 = match filter {
            ALL => |_| 0,
            BY_GROUP => ProcessSnapshot::group,
            3 => ProcessSnapshot::terminal,
            4 => |process| process.counts("Uid")[1] as i64,
            5 => |process| process.counts("Uid")[0] as i64,
            BY_PARENT => ProcessSnapshot::parent,
            _ => return Err(INVALID),
        };
        let chosen =
            ProcessSnapshot::all().filter(|it| filter == ALL || field(it) == i64::from(wanted));
        let ids: Vec<u8> = chosen
            .flat_map(|process| process.id.to_ne_bytes())
            .collect();
        Ok(give_list(&ids, 4, buffer, size))
    })
}

extern "C" fn proc_listallpids(buffer: Ptr<u8>, size: c_int) -> c_int {
    proc_listpids(ALL, 0, buffer, size) / 4
}

extern "C" fn proc_listpgrppids(group: u32, buffer: Ptr<u8>, size: c_int) -> c_int {
    proc_listpids(BY_GROUP, group, buffer, size) / 4
}

extern "C" fn proc_listchildpids(parent: u32, buffer: Ptr<u8>, size: c_int) -> c_int {
    proc_listpids(BY_PARENT, parent, buffer, size) / 4
}

fn bsd_information(process: &ProcessSnapshot) -> Vec<u8> {
    let (users, groups) = (process.counts("Uid"), process.counts("Gid"));
    let started = process::boot_time() + process.started();
    record![136;
        pbi_flags @ 0: u32 = LP64,
        pbi_status @ 4: u32 = process.state(),
        pbi_pid @ 12: u32 = process.id,
        pbi_ppid @ 16: u32 = process.parent(),
        pbi_uid @ 20: u32 = users[1],
        pbi_gid @ 24: u32 = groups[1],
        pbi_ruid @ 28: u32 = users[0],
        pbi_rgid @ 32: u32 = groups[0],
        pbi_svuid @ 36: u32 = users[2],
        pbi_svgid @ 40: u32 = groups[2],
        pbi_comm @ 48: [char; 16] = &process.name,
        pbi_name @ 64: [char; 32] = &process.name,
        pbi_nfiles @ 96: u32 = process.counts("FDSize")[0],
        pbi_pgid @ 100: u32 = process.group(),
        e_tdev @ 108: u32 = process.terminal(),
        e_tpgid @ 112: u32 = process.terminal_group(),
        pbi_nice @ 116: i32 = process.nice(),
        pbi_start_tvsec @ 120: u64 = started.as_secs(),
        pbi_start_tvusec @ 128: u64 = started.subsec_micros(),
    ]
}

fn short_bsd_information(process: &ProcessSnapshot) -> Vec<u8> {
    let long = bsd_information(process);
    let mut short = record![64;
        pbsi_pid @ 0: u32 = process.id,
        pbsi_ppid @ 4: u32 = process.parent(),
        pbsi_pgid @ 8: u32 = process.group(),
        pbsi_status @ 12: u32 = process.state(),
        pbsi_comm @ 16: [char; 16] = &process.name,
        pbsi_flags @ 32: u32 = LP64,
    ];
    // The six user and group ids.
    short[36..60].copy_from_slice(&long[20..44]);
    short
}

fn task_information(process: &ProcessSnapshot) -> Vec<u8> {
    record![96;
        pti_virtual_size @ 0: u64 = process.virtual_size(),
        pti_resident_size @ 8: u64 = process.memory("VmRSS"),
        pti_total_user @ 16: u64 = process.user_time().as_nanos(),
        pti_total_system @ 24: u64 = process.system_time().as_nanos(),
        pti_faults @ 52: u32 = process.faults(),
        pti_pageins @ 56: u32 = process.major_faults(),
        pti_csw @ 80: u32 = process.switches(),
        pti_threadnum @ 84: u32 = process.threads(),
    ]
}

/// A `proc_fdinfo` for each open file.
fn descriptors(process: &ProcessSnapshot) -> Vec<u8> {
    let describe = |descriptor: c_int| {
        let target = process.link(&format!("fd/{descriptor}")).ok()?;
        let kinds = [
            (&b"socket:"[..], 2),
            (b"anon_inode:[eventpoll]", 5),
            (b"pipe:", 6),
        ];
        let kind = kinds.iter().find(|kind| target.starts_with(kind.0));
        Some(
            record![8; proc_fd @ 0: i32 = descriptor, proc_fdtype @ 4: u32 = kind.map_or(1, |it| it.1)],
        )
    };
    let open = numbered_entries(&format!("/proc/{}/fd", process.id));
    open.into_iter().filter_map(describe).flatten().collect()
}

extern "C" fn proc_pidinfo(
    id: c_int,
    flavor: c_int,
    _: u64,
    buffer: Ptr<u8>,
    size: c_int,
) -> c_int {
    const DESCRIPTORS: c_int = 1;
    const TASK_AND_BSD: c_int = 2;
    const BSD: c_int = 3;
    const TASK: c_int = 4;
    const DIRECTORIES: c_int = 9;
    const SHORT_BSD: c_int = 13;
    sized(|| {
        let process = ProcessSnapshot::find(id)?;
        let bytes = match flavor {
            DESCRIPTORS => return Ok(give_list(&descriptors(&process), 8, buffer, size)),
            TASK_AND_BSD => [bsd_information(&process), task_information(&process)].concat(),
            BSD => bsd_information(&process),
            TASK => task_information(&process),
            SHORT_BSD => short_bsd_information(&process),
            DIRECTORIES => record![2352; pvi_cdir @ 152: [char; 1024] = &process.link("cwd")?],
            _ => return Err(INVALID),
        };
        let given = give_list(&bytes, bytes.len(), buffer, size);
        (given != 0).then_some(given).ok_or(TOO_SMALL)
    })
}

extern "C" fn proc_pid_rusage(id: c_int, revision: c_int, buffer: Ptr<u8>) -> c_int {
    /// The size of each revision of `rusage_info`.
    const SIZES: [usize; 7] = [96, 144, 160, 232, 296, 304, 464];
    status(|| {
        let (process, size) = (
            ProcessSnapshot::find(id)?,
            SIZES.get(revision as usize).ok_or(INVALID)?,
        );
        let transfers = read_text(format!("/proc/{id}/io"));
        let bytes = |label| {
            labelled(&transfers, label)
                .and_then(|it| it.parse().ok())
                .unwrap_or(0u64)
        };
        let usage = record![464;
            ri_user_time @ 16: u64 = process.user_time().as_nanos(),
            ri_system_time @ 24: u64 = process.system_time().as_nanos(),
            ri_pageins @ 48: u64 = process.major_faults(),
            ri_resident_size @ 64: u64 = process.memory("VmRSS"),
            ri_phys_footprint @ 72: u64 = process.footprint(),
            ri_proc_start_abstime @ 80: u64 = process.started().as_nanos(),
            ri_diskio_bytesread @ 144: u64 = bytes("read_bytes"),
            ri_diskio_byteswritten @ 152: u64 = bytes("write_bytes"),
        ];
        buffer.copy_from(&usage[..*size]);
        Ok(())
    })
}

objrun_exports::exports! {
    own: [
        proc_pidpath, proc_name, proc_regionfilename, proc_listpids, proc_listallpids,
        proc_listpgrppids, proc_listchildpids, proc_pidinfo, proc_pid_rusage,
    ],
}
