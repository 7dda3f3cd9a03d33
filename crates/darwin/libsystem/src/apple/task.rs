//! What Mach reports about this task and its threads.

use std::ffi::c_int;
use std::time::Duration;

use objrun_arch::pages::MACHO as PAGE;

use super::port::{self, FAILURE, INVALID_ARGUMENT, Port, SUCCESS, Status, TASK};
use super::process::{self, ProcessSnapshot};
use super::record::{WHOLE, deliver, record};
use crate::pointer::Ptr;
use crate::sys;
use crate::threads::futex::read_clock;
use crate::threads::thread;

const TIME_SHARING: u32 = 1;
const DEFAULT_PRIORITY: u32 = 31;

/// User and system time, more finely than `/proc` gives them.
fn times(who: c_int) -> [Duration; 2] {
    let mut usage = [0u64; size_of::<libc::rusage>() / 8];
    _ = sys!(SYS_getrusage, who, &mut usage);
    [0, 2].map(|at| Duration::from_secs(usage[at]) + Duration::from_micros(usage[at + 1]))
}

/// Darwin's basic information has the time of ended threads, and programs add that of the live
/// ones. Linux has one total, so all of it is reported as the live threads'.
extern "C" fn task_info(task: Port, flavor: u32, buffer: Ptr<u8>, words: &mut u32) -> Status {
    const ABSOLUTE_TIME: u32 = 1;
    const EVENTS: u32 = 2;
    const THREAD_TIMES: u32 = 3;
    const BASIC_64: u32 = 5;
    const DYLD: u32 = 17;
    const MACH_BASIC: u32 = 20;
    const VM: u32 = 22;
    const VM_PURGEABLE: u32 = 23;
    port::call_on(task, TASK, || {
        if flavor == DYLD {
            const FORMAT_64: u32 = 1;
            let (address, size) = crate::launch::get().ok_or(FAILURE)?.image_infos;
            let bytes = record![20;
                all_image_info_addr @ 0: u64 = address,
                all_image_info_size @ 8: u64 = size,
                all_image_info_format @ 16: u32 = FORMAT_64,
            ];
            return deliver(&bytes, WHOLE, buffer, words);
        }
        let own = ProcessSnapshot::find(process::own_id()).or(Err(FAILURE))?;
        let [user, system] = times(libc::RUSAGE_SELF);
        let (resident, peak) = (own.memory("VmRSS"), own.memory("VmHWM"));
        let bytes = match flavor {
            ABSOLUTE_TIME => record![32;
                total_user @ 0: u64 = user.as_nanos(),
                total_system @ 8: u64 = system.as_nanos(),
                threads_user @ 16: u64 = user.as_nanos(),
                threads_system @ 24: u64 = system.as_nanos(),
            ],
            EVENTS => record![32;
                faults @ 0: u32 = own.faults(),
                pageins @ 4: u32 = own.major_faults(),
                csw @ 28: u32 = own.switches(),
            ],
            THREAD_TIMES => record![16;
                user_time @ 0: time_value_t = user,
                system_time @ 8: time_value_t = system,
            ],
            BASIC_64 => record![40;
                virtual_size @ 4: u64 = own.virtual_size(),
                resident_size @ 12: u64 = resident,
                policy @ 36: u32 = TIME_SHARING,
            ],
            MACH_BASIC => record![48;
                virtual_size @ 0: u64 = own.virtual_size(),
                resident_size @ 8: u64 = resident,
                resident_size_max @ 16: u64 = peak,
                policy @ 40: u32 = TIME_SHARING,
            ],
            VM | VM_PURGEABLE => {
                let first_revision = record![152;
                    virtual_size @ 0: u64 = own.virtual_size(),
                    page_size @ 12: u32 = PAGE,
                    resident_size @ 16: u64 = resident,
                    resident_size_peak @ 24: u64 = peak,
                    internal @ 48: u64 = own.memory("RssAnon"),
                    external @ 64: u64 = own.memory("RssFile"),
                    phys_footprint @ 144: u64 = own.footprint(),
                ];
                return deliver(&first_revision, 144, buffer, words);
            }
            _ => return Err(INVALID_ARGUMENT),
        };
        deliver(&bytes, WHOLE, buffer, words)
    })
}

extern "C" fn task_threads(task: Port, list: Ptr<usize>, count: Ptr<u32>) -> Status {
    port::call_on(task, TASK, || {
        let running = thread::running();
        let (length, mut ports) = (running.iter().count(), running.iter().map(|it| it.port()));
        list.set(super::vm::hand_over(
            (0..length).map(|_| ports.next().unwrap_or(0)),
        )?);
        count.set(length as u32);
        Ok(())
    })
}

extern "C" fn thread_info(port: Port, flavor: u32, buffer: Ptr<u8>, words: &mut u32) -> Status {
    const BASIC: u32 = 3;
    const IDENTIFIER: u32 = 4;
    const EXTENDED: u32 = 5;
    const RUNNING: u32 = 1;
    const WAITING: u32 = 3;
    port::call(|| {
        let (id, handle, name) = thread::with_port(port, |thread| {
            Ok((
                thread.id().or(Err(FAILURE))?,
                thread.address(),
                thread.name(),
            ))
        })?;
        let snapshot = ProcessSnapshot::own_thread(id).or(Err(FAILURE))?;
        let state = if snapshot.state() == 2 {
            RUNNING
        } else {
            WAITING
        };
        // The thread's CPU clock is exact, and `/proc` says how much of that was the system's.
        let system = snapshot.system_time();
        let user = read_clock(!id << 3 | 6).saturating_sub(system);
        let bytes = match flavor {
            BASIC => record![40;
                user_time @ 0: time_value_t = user,
                system_time @ 8: time_value_t = system,
                policy @ 20: u32 = TIME_SHARING,
                run_state @ 24: u32 = state,
            ],
            IDENTIFIER => record![24; thread_id @ 0: u64 = id, thread_handle @ 8: u64 = handle],
            EXTENDED => record![112;
                pth_user_time @ 0: u64 = user.as_nanos(),
                pth_system_time @ 8: u64 = system.as_nanos(),
                pth_policy @ 20: u32 = TIME_SHARING,
                pth_run_state @ 24: u32 = state,
                pth_curpri @ 36: u32 = DEFAULT_PRIORITY,
                pth_priority @ 40: u32 = DEFAULT_PRIORITY,
                pth_name @ 48: [char; 64] = &name,
            ],
            _ => return Err(INVALID_ARGUMENT),
        };
        deliver(&bytes, WHOLE, buffer, words)
    })
}

/// Policies are scheduling hints, like priorities, and are not applied.
extern "C" fn thread_policy_set(thread: Port) -> Status {
    port::call(|| thread::with_port(thread, |_| Ok(())))
}

extern "C" fn task_policy_set(task: Port) -> Status {
    port::call_on(task, TASK, || Ok(()))
}

extern "C" fn thread_switch() -> Status {
    _ = sys!(SYS_sched_yield);
    SUCCESS
}

extern "C" fn mach_thread_self() -> Port {
    thread::Thread::current().port()
}

objrun_exports::exports! {
    own: [
        task_info, task_threads, thread_info, thread_policy_set, task_policy_set, thread_switch,
        mach_thread_self,
    ],
    named: ["swtch_pri" => thread_switch, "thread_self_trap" => mach_thread_self],
}
