//! `<sys/sysctl.h>`. Every value can be read and none can be set.

use std::ffi::c_int;

use objrun_arch::pages::MACHO as PAGE;

use super::machine::{self, configuration, logical_processors, physical_processors};
use super::process::{self, ProcessSnapshot, kilobytes, labelled, numbers, read, read_text};
use super::record::record;
use super::version;
use crate::arch::cpu;
use crate::errno::{Errno, INVALID, Result, status};
use crate::pointer::{Ptr, Required, Text};
use crate::threads::thread::Thread;

const UNKNOWN: Errno = Errno(libc::ENOENT);
const CPU_FEATURES: &str = "hw.optional.";

/// The names that have fixed numbers. Those of one number share a value, but for its width.
const NUMBERED: &str = "\
    1.1=kern.ostype 1.2=kern.osrelease 1.3=kern.osrevision 1.4=kern.version 1.6=kern.maxproc \
    1.7=kern.maxfiles 1.8=kern.argmax 1.10=kern.hostname 1.12=kern.clockrate 1.14=kern.proc \
    1.14.0=kern.proc.all 1.14.1=kern.proc.pid 1.14.2=kern.proc.pgrp 1.14.4=kern.proc.tty \
    1.14.5=kern.proc.uid 1.14.6=kern.proc.ruid 1.17=kern.posix1version 1.18=kern.ngroups \
    1.21=kern.boottime 1.29=kern.maxfilesperproc 1.30=kern.maxprocperuid 1.49=kern.procargs2 \
    1.59=kern.usrstack64 1.65=kern.osversion 2.2=vm.loadavg 2.5=vm.swapusage 6.1=hw.machine \
    6.2=hw.model 6.3=hw.ncpu 6.4=hw.byteorder 6.5=hw.physmem 6.6=hw.usermem \
    6.7=hw.pagesize_compat 6.13=hw.vectorunit 6.15=hw.cpufrequency_compat \
    6.16=hw.cachelinesize_compat 6.17=hw.l1icachesize_compat 6.18=hw.l1dcachesize_compat \
    6.20=hw.l2cachesize_compat 6.22=hw.l3cachesize_compat 6.23=hw.tbfrequency_compat \
    6.24=hw.memsize 6.25=hw.availcpu 8.1=user.cs_path";

/// Any other name is numbered on request: this, then its index in `ASSIGNED`.
const AUTOMATIC: c_int = 100;
static ASSIGNED: crate::threads::lock::Lock<Vec<String>> =
    crate::threads::lock::Lock::new(Vec::new());

enum Value {
    Int(u64),
    /// 64 bits, but a 4-byte buffer is enough if the number fits.
    Quad(u64),
    Bytes(Vec<u8>),
}
use Value::{Bytes, Int, Quad};

fn text(text: impl AsRef<str>) -> Value {
    Bytes([text.as_ref().trim().as_bytes(), b"\0"].concat())
}

fn setting(path: &str) -> Value {
    let number = numbers(&read_text(format!("/proc/sys/{path}"))).next();
    Int(number.unwrap_or(0).min(i32::MAX as u64))
}

fn cpu_fact(label: &str) -> String {
    labelled(&read_text("/proc/cpuinfo"), label)
        .unwrap_or_default()
        .into()
}

fn value(name: &str) -> Option<Value> {
    if let Some(Quad(wide)) = name.strip_suffix("_compat").and_then(value) {
        return Some(Int(wide.min(u32::MAX.into())));
    }
    if let Some(feature) = name.strip_prefix(CPU_FEATURES) {
        return has_feature(feature).map(|present| Int(present.into()));
    }
    match name.split_once('.')? {
        ("kern", name) => kernel(name),
        ("hw", name) => hardware(name),
        ("machdep", name) => processor(name.strip_prefix("cpu.")?),
        ("vm", name) => memory(name),
        ("user", "cs_path") => Some(text(crate::process::exec::DEFAULT_PATH.to_str().ok()?)),
        _ => None,
    }
}

fn kernel(name: &str) -> Option<Value> {
    Some(match name {
        "ostype" => text("Darwin"),
        "osrelease" => text(version::KERNEL_RELEASE),
        "version" => text(version::kernel_version()),
        "osversion" => text(version::BUILD),
        "osproductversion" => text(version::PRODUCT_VERSION),
        "osrevision" => Int(199_506),
        "posix1version" => Int(200_112),
        "hostname" => text(read_text("/proc/sys/kernel/hostname")),
        "bootsessionuuid" => text(read_text("/proc/sys/kernel/random/boot_id").to_uppercase()),
        "argmax" => Int(configuration(libc::_SC_ARG_MAX).min(1 << 20)),
        "ngroups" => Int(16),
        "wq_max_threads" => Int(objrun_dispatch::MOST_THREADS as _),
        "maxproc" | "maxprocperuid" => setting("kernel/threads-max"),
        "maxfiles" => setting("fs/file-max"),
        "maxfilesperproc" => setting("fs/nr_open"),
        "ipc.somaxconn" => setting("net/core/somaxconn"),
        "hv_support" => Int(0),
        "usrstack64" => Quad(Thread::main()?.stack().end as u64),
        "boottime" => Bytes(record![16; tv_sec @ 0: u64 = process::boot_time().as_secs()]),
        "clockrate" => Bytes(record![20;
            hz @ 0: u32 = 100, tick @ 4: u32 = 10_000, stathz @ 12: u32 = 100, profhz @ 16: u32 = 100,
        ]),
        _ => return None,
    })
}

fn hardware(name: &str) -> Option<Value> {
    let cache = |level| Quad(configuration(level));
    // All cores are of one kind.
    Some(match name.strip_prefix("perflevel0.").unwrap_or(name) {
        "machine" => text(objrun_arch::target::NAME),
        "model" => text("objrun"),
        "ncpu" | "activecpu" | "availcpu" | "logicalcpu" | "logicalcpu_max" => {
            Int(logical_processors().into())
        }
        "physicalcpu" | "physicalcpu_max" => Int(physical_processors().into()),
        "nperflevels" | "packages" | "cpu64bit_capable" | "vectorunit" => Int(1),
        "cputype" => Int(cpu::CPU_TYPE.into()),
        "cpusubtype" => Int(cpu::cpu_subtype().into()),
        "cpufamily" | "cpusubfamily" => Int(0),
        "byteorder" => Int(1234),
        "memsize" | "memsize_usable" => Quad(machine::memory_size()),
        "physmem" | "usermem" => Int(machine::memory_size().min(1 << 31)),
        "pagesize" | "pagesize32" => Quad(PAGE as u64),
        "cachelinesize" => Quad(cpu::CACHE_LINE.into()),
        "l1icachesize" => cache(libc::_SC_LEVEL1_ICACHE_SIZE),
        "l1dcachesize" => cache(libc::_SC_LEVEL1_DCACHE_SIZE),
        "l2cachesize" => cache(libc::_SC_LEVEL2_CACHE_SIZE),
        "l3cachesize" => cache(libc::_SC_LEVEL3_CACHE_SIZE),
        "tbfrequency" => Quad(1_000_000_000),
        "cpufrequency" | "cpufrequency_min" | "cpufrequency_max" => {
            Quad((cpu_fact("cpu MHz").parse::<f64>().ok()? * 1e6) as u64)
        }
        _ => return None,
    })
}

fn has_feature(name: &str) -> Option<bool> {
    let feature = cpu::FEATURES.iter().find(|feature| feature.name == name);
    feature
        .map(|feature| (feature.is_present)())
        .or(cpu::CONSTANT_FEATURES.contains(&name).then_some(true))
}

fn processor(name: &str) -> Option<Value> {
    let number = |label| cpu_fact(label).parse().ok().map(Int);
    // Darwin divides the flags among three lists. Programs only search them, so each has all.
    let flags = || {
        text(
            cpu_fact("flags")
                .split(' ')
                .map(cpu::darwin_flag)
                .collect::<Vec<String>>()
                .join(" "),
        )
    };
    Some(match name {
        "brand_string" => text(cpu_fact("model name")),
        "vendor" => text(cpu_fact("vendor_id")),
        "family" => number("cpu family")?,
        "model" => number("model")?,
        "stepping" => number("stepping")?,
        "signature" => Int(cpu::identity()?.signature.into()),
        "feature_bits" => Quad(cpu::identity()?.features),
        "leaf7_feature_bits" => Int(cpu::identity()?.more_features.into()),
        "features" | "leaf7_features" | "extfeatures" => flags(),
        "core_count" | "cores_per_package" => Int(physical_processors().into()),
        "thread_count" | "logical_per_package" => Int(logical_processors().into()),
        _ => return None,
    })
}

fn memory(name: &str) -> Option<Value> {
    const SCALE: u32 = 2048;
    let size = |label| kilobytes(&read_text("/proc/meminfo"), label);
    Some(match name {
        "pagesize" => Int(PAGE as u64),
        "page_free_count" => Int(size("MemFree") / PAGE as u64),
        "loadavg" => {
            let [one, five, fifteen] = machine::load_averages(SCALE);
            Bytes(record![24;
                ldavg @ 0: u32 = one, ldavg @ 4: u32 = five, ldavg @ 8: u32 = fifteen,
                fscale @ 16: u64 = SCALE,
            ])
        }
        "swapusage" => Bytes(record![32;
            xsu_total @ 0: u64 = size("SwapTotal"),
            xsu_avail @ 8: u64 = size("SwapFree"),
            xsu_used @ 16: u64 = size("SwapTotal").saturating_sub(size("SwapFree")),
            xsu_pagesize @ 24: u32 = PAGE,
        ]),
        _ => return None,
    })
}

/// `struct kinfo_proc`.
fn describe(process: &ProcessSnapshot) -> Vec<u8> {
    const LP64: u32 = 4;
    const TRACED: u32 = 0x800;
    let (users, groups) = (process.counts("Uid"), process.counts("Gid"));
    let started = process::boot_time() + process.started();
    let traced = process.counts("TracerPid")[0] != 0;
    record![648;
        p_starttime @ 0: u64 = started.as_secs(),
        p_starttime @ 8: u32 = started.subsec_micros(),
        p_flag @ 32: u32 = if traced { LP64 | TRACED } else { LP64 },
        p_stat @ 36: u8 = process.state(),
        p_pid @ 40: i32 = process.id,
        p_nice @ 242: i8 = process.nice(),
        p_comm @ 243: [char; 17] = &process.name,
        p_ruid @ 392: u32 = users[0],
        p_svuid @ 396: u32 = users[2],
        p_rgid @ 400: u32 = groups[0],
        p_svgid @ 404: u32 = groups[2],
        cr_uid @ 420: u32 = users[1],
        cr_ngroups @ 424: u16 = 1,
        cr_groups @ 428: u32 = groups[1],
        e_ppid @ 560: i32 = process.parent(),
        e_pgid @ 564: i32 = process.group(),
        e_tdev @ 572: i32 = process.terminal(),
        e_tpgid @ 576: i32 = process.terminal_group(),
    ]
}

fn processes(filter: c_int, wanted: c_int) -> Result<Value> {
    let field: fn(&ProcessSnapshot) -> i64 = match filter {
        0 => {
            return Ok(Bytes(
                ProcessSnapshot::all()
                    .flat_map(|it| describe(&it))
                    .collect(),
            ));
        }
        1 => {
            return Ok(Bytes(
                ProcessSnapshot::find(wanted).map_or(Vec::new(), |it| describe(&it)),
            ));
        }
        2 => ProcessSnapshot::group,
        4 => ProcessSnapshot::terminal,
        5 => |process| process.counts("Uid")[1] as i64,
        6 => |process| process.counts("Uid")[0] as i64,
        _ => return Err(UNKNOWN),
    };
    let chosen = ProcessSnapshot::all().filter(|process| field(process) == i64::from(wanted));
    Ok(Bytes(
        chosen.flat_map(|process| describe(&process)).collect(),
    ))
}

/// `argc`, the executable's path, the arguments and the environment.
fn process_arguments(id: c_int) -> Result<Value> {
    let process = ProcessSnapshot::find(id).or(Err(INVALID))?;
    let (path, arguments) = (process.path().or(Err(INVALID))?, process.arguments());
    let count = arguments.iter().filter(|&&byte| byte == 0).count() as u32;
    let padding = vec![0; 8 - path.len() % 8];
    let environment = read(format!("/proc/{id}/environ"));
    Ok(Bytes(
        [
            count.to_ne_bytes().into(),
            path,
            padding,
            arguments,
            environment,
        ]
        .concat(),
    ))
}

fn numbered() -> impl Iterator<Item = (Vec<c_int>, &'static str)> {
    let rows = NUMBERED.split(' ').filter_map(|row| row.split_once('='));
    rows.map(|(path, name)| (path.split('.').flat_map(str::parse).collect(), name))
}

fn path_of(name: &[u8]) -> Result<Vec<c_int>> {
    let name = str::from_utf8(name).or(Err(UNKNOWN))?;
    if let Some((path, _)) = numbered().find(|row| row.1 == name) {
        return Ok(path);
    }
    value(name).ok_or(UNKNOWN)?;
    let mut assigned = ASSIGNED.lock();
    let index = assigned
        .iter()
        .position(|other| other == name)
        .unwrap_or_else(|| {
            assigned.push(name.into());
            assigned.len() - 1
        });
    Ok(vec![AUTOMATIC, index as c_int])
}

fn value_at(path: &[c_int]) -> Result<Value> {
    let name = match *path {
        [] | [_] => return Err(INVALID),
        [1, 14] => return processes(0, 0),
        [1, 14, filter, ref rest @ ..] => return processes(filter, *rest.first().unwrap_or(&0)),
        [1, 49, id] => return process_arguments(id),
        [AUTOMATIC, index] => ASSIGNED.lock().get(index as usize).cloned(),
        _ => numbered().find(|row| row.0 == path).map(|row| row.1.into()),
    };
    name.as_deref().and_then(value).ok_or(UNKNOWN)
}

fn answer(value: Value, buffer: Ptr<u8>, size: Ptr<usize>) -> Result<()> {
    let room = size.get().unwrap_or(0);
    let bytes = match value {
        Quad(number) if room != 4 || buffer.is_null() => number.to_ne_bytes().into(),
        Int(number) | Quad(number) => u32::try_from(number)
            .or(Err(Errno(libc::ERANGE)))?
            .to_ne_bytes()
            .into(),
        Bytes(bytes) => bytes,
    };
    if !buffer.is_null() && room < bytes.len() {
        buffer.copy_from(&bytes[..room]);
        return Err(Errno(libc::ENOMEM));
    }
    buffer.copy_from(&bytes);
    size.set(bytes.len());
    Ok(())
}

fn read_only(value: Value, new: Ptr<u8>) -> Result<Value> {
    new.is_null().then_some(value).ok_or(Errno(libc::EPERM))
}

extern "C" fn sysctl(
    path: Ptr<c_int>,
    length: u32,
    buffer: Ptr<u8>,
    size: Ptr<usize>,
    new: Ptr<u8>,
    new_size: usize,
) -> c_int {
    status(|| {
        let value = match path.slice(length as usize) {
            // The kernel's own way to turn a name into numbers, which Go uses.
            [0, 3] => {
                let name = new.slice(new_size).split(|&byte| byte == 0).next();
                let path = path_of(name.unwrap_or_default())?;
                Bytes(path.into_iter().flat_map(c_int::to_ne_bytes).collect())
            }
            path => read_only(value_at(path)?, new)?,
        };
        answer(value, buffer, size)
    })
}

extern "C" fn sysctlbyname(name: Text, buffer: Ptr<u8>, size: Ptr<usize>, new: Ptr<u8>) -> c_int {
    status(|| {
        let name = name.required()?.to_bytes();
        let known = str::from_utf8(name).ok().and_then(value);
        let value = known.map_or_else(|| value_at(&path_of(name)?), Ok)?;
        answer(read_only(value, new)?, buffer, size)
    })
}

extern "C" fn sysctlnametomib(name: Text, result: Ptr<c_int>, length: Ptr<usize>) -> c_int {
    status(|| {
        let path = path_of(name.required()?.to_bytes())?;
        if length.read()? < path.len() {
            return Err(Errno(libc::ENOMEM));
        }
        result.copy_from(&path);
        length.write(path.len())
    })
}

objrun_exports::exports! {
    own: [sysctl, sysctlbyname, sysctlnametomib],
}
