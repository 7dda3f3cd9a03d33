//! The machine's processors and memory, and Mach's `host_*` calls that report them.

use std::ffi::c_int;

use objrun_arch::pages::MACHO as PAGE;

use super::port::{self, HOST, INVALID_ARGUMENT, Port, Status};
use super::process::{kilobytes, numbers, read_text};
use super::record::{WHOLE, deliver, record};
use crate::arch::cpu::{CPU_TYPE, cpu_subtype};
use crate::pointer::Ptr;
use crate::{errno, host, sys};

pub fn configuration(name: c_int) -> u64 {
    errno::preserved(|| host!(sysconf(name) -> i64)).max(0) as u64
}

/// The processors that this process may use.
pub fn logical_processors() -> u32 {
    let mut allowed = [0u64; 128];
    _ = sys!(
        SYS_sched_getaffinity,
        0,
        size_of_val(&allowed),
        &mut allowed
    );
    allowed
        .iter()
        .map(|word| word.count_ones())
        .sum::<u32>()
        .max(1)
}

pub fn physical_processors() -> u32 {
    let siblings = read_text("/sys/devices/system/cpu/cpu0/topology/thread_siblings");
    let digits = siblings.chars().filter_map(|digit| digit.to_digit(16));
    logical_processors().div_ceil(digits.map(u32::count_ones).sum::<u32>().max(1))
}

pub fn memory_size() -> u64 {
    configuration(libc::_SC_PHYS_PAGES) * objrun_arch::pages::host() as u64
}

/// The three load averages, times `scale`.
pub fn load_averages(scale: u32) -> [u32; 3] {
    let mut loads = [0f64; 3];
    errno::preserved(|| host!(getloadavg(&mut loads, 3) -> c_int));
    loads.map(|load| (load * f64::from(scale)) as u32)
}

/// User, system, idle and nice ticks: for the whole machine, then for each processor.
fn processor_loads() -> Vec<[u32; 4]> {
    let statistics = read_text("/proc/stat");
    let lines = statistics.lines().filter(|line| line.starts_with("cpu"));
    let load = |line| {
        let mut ticks = numbers(line);
        let [user, nice, system, idle, waiting] = [(); 5].map(|()| ticks.next().unwrap_or(0));
        [user, system, idle + waiting, nice].map(|ticks| ticks as u32)
    };
    lines.map(load).collect()
}

extern "C" fn host_info(host: Port, flavor: c_int, buffer: Ptr<u8>, words: &mut u32) -> Status {
    const BASIC: c_int = 1;
    port::call_on(host, HOST, || {
        (flavor == BASIC).then_some(()).ok_or(INVALID_ARGUMENT)?;
        let (logical, physical) = (logical_processors(), physical_processors());
        let basic = record![48;
            max_cpus @ 0: u32 = logical,
            avail_cpus @ 4: u32 = logical,
            memory_size @ 8: u32 = memory_size().min(1 << 31),
            cpu_type @ 12: u32 = CPU_TYPE,
            cpu_subtype @ 16: u32 = cpu_subtype(),
            physical_cpu @ 24: u32 = physical,
            physical_cpu_max @ 28: u32 = physical,
            logical_cpu @ 32: u32 = logical,
            logical_cpu_max @ 36: u32 = logical,
            max_mem @ 40: u64 = memory_size(),
        ];
        deliver(&basic, 20, buffer, words)
    })
}

/// `vm_statistics` and `vm_statistics64`, of `size` bytes, which start alike.
fn memory_statistics(size: usize) -> Vec<u8> {
    let memory = read_text("/proc/meminfo");
    let pages = |label| kilobytes(&memory, label) / PAGE as u64;
    let (free, active, inactive) = (pages("MemFree"), pages("Active"), pages("Inactive"));
    let mut bytes = record![152;
        free_count @ 0: u32 = free,
        active_count @ 4: u32 = active,
        inactive_count @ 8: u32 = inactive,
        wire_count @ 12: u32 = pages("MemTotal").saturating_sub(free + active + inactive),
        external_page_count @ 136: u32 = pages("Active(file)") + pages("Inactive(file)"),
        internal_page_count @ 140: u32 = pages("AnonPages"),
    ];
    bytes.truncate(size);
    bytes
}

extern "C" fn host_statistics(
    host: Port,
    flavor: c_int,
    buffer: Ptr<u8>,
    words: &mut u32,
) -> Status {
    const LOAD: c_int = 1;
    const VM: c_int = 2;
    const CPU_LOAD: c_int = 3;
    const VM_64: c_int = 4;
    let bytes =
        |values: &[u32]| -> Vec<u8> { values.iter().flat_map(|it| it.to_ne_bytes()).collect() };
    port::call_on(host, HOST, || match flavor {
        LOAD => deliver(
            &bytes(&[load_averages(1000), [0; 3]].concat()),
            WHOLE,
            buffer,
            words,
        ),
        VM => deliver(&memory_statistics(60), 48, buffer, words),
        VM_64 => deliver(&memory_statistics(152), 96, buffer, words),
        CPU_LOAD => {
            let whole = processor_loads().first().copied().ok_or(port::FAILURE)?;
            deliver(&bytes(&whole), WHOLE, buffer, words)
        }
        _ => Err(INVALID_ARGUMENT),
    })
}

extern "C" fn host_processor_info(
    host: Port,
    flavor: c_int,
    processors: Ptr<u32>,
    list: Ptr<usize>,
    words: Ptr<u32>,
) -> Status {
    const CPU_LOAD: c_int = 2;
    port::call_on(host, HOST, || {
        let loads = processor_loads();
        let each = loads
            .get(1..)
            .filter(|_| flavor == CPU_LOAD)
            .ok_or(INVALID_ARGUMENT)?;
        list.set(super::vm::hand_over(each.iter().copied())?);
        processors.set(each.len() as u32);
        words.set(each.len() as u32 * 4);
        Ok(())
    })
}

extern "C" fn host_page_size(host: Port, size: Ptr<usize>) -> Status {
    size.set(PAGE);
    port::call_on(host, HOST, || Ok(()))
}

objrun_exports::exports! {
    own: [host_info, host_statistics, host_processor_info, host_page_size],
    named: ["host_statistics64" => host_statistics],
}
