//! NSProcessInfo.

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use objrun_apple_abi::version::{BUILD, PRODUCT_VERSION};

use super::paths::path_array;
use crate::concurrency::dispatch::Queue;
use crate::prelude::*;
use crate::program;

string_constants! {
    NSProcessInfoThermalStateDidChangeNotification,
    NSProcessInfoPowerStateDidChangeNotification,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NSOperatingSystemVersion {
    pub major: isize,
    pub minor: isize,
    pub patch: isize,
}

plain!(NSOperatingSystemVersion = "{?=qqq}");

#[block]
type ExpiringWork = fn(bool);

#[class(NSObject)]
pub struct NSProcessInfo {
    name: Property<Option<Retained<NSString>>>,
    #[property]
    automaticTerminationSupportEnabled: Property<bool>,
}

/// The name that the program was started by.
fn launch_name() -> std::path::PathBuf {
    let arguments = program::arguments();
    let name = arguments
        .first()
        .and_then(|first| Path::new(first).file_name());
    name.or(program::executable().file_name())
        .unwrap_or_default()
        .into()
}

fn system_value(name: std::ffi::c_int) -> usize {
    // SAFETY: it takes any number.
    unsafe { libc::sysconf(name) }.max(1) as usize
}

#[methods]
impl NSProcessInfo {
    pub fn processInfo() -> &'static NSProcessInfo {
        shared!(NSProcessInfo = NSProcessInfo::new())
    }

    pub fn environment(&self) -> Retained<NSDictionary> {
        let string = |text: std::ffi::OsString| NSString::from_path(text.as_ref()).cast();
        NSDictionary::of(std::env::vars_os().map(|(name, value)| (string(name), string(value))))
    }

    pub fn arguments(&self) -> Retained<NSArray> {
        path_array(program::arguments())
    }

    pub fn processName(&self) -> Retained<NSString> {
        self.ivars()
            .name
            .get()
            .unwrap_or_else(|| NSString::from_path(&launch_name()))
    }

    fn setProcessName(&self, name: Option<&NSString>) {
        self.ivars().name.set(name.map(|name| name.copy().cast()));
    }

    pub fn processIdentifier(&self) -> i32 {
        rustix::process::getpid().as_raw_nonzero().get()
    }

    pub fn globallyUniqueString(&self) -> Retained<NSString> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let stamp = (self.systemUptime() * 1e9) as u64 + COUNT.fetch_add(1, Relaxed);
        string!(
            "{}-{}-{stamp:016X}",
            NSUUID::new().UUIDString(),
            self.processIdentifier()
        )
    }

    pub fn hostName(&self) -> Retained<NSString> {
        NSString::of(&rustix::system::uname().nodename().to_string_lossy())
    }

    fn userName(&self) -> Retained<NSString> {
        NSUserName()
    }

    fn fullUserName(&self) -> Retained<NSString> {
        NSFullUserName()
    }

    fn operatingSystem(&self) -> usize {
        const MACH: usize = 5;
        MACH
    }

    fn operatingSystemName(&self) -> &NSString {
        ns!("NSMACHOperatingSystem")
    }

    fn operatingSystemVersionString(&self) -> Retained<NSString> {
        string!("Version {PRODUCT_VERSION} (Build {BUILD})")
    }

    pub fn operatingSystemVersion(&self) -> NSOperatingSystemVersion {
        let mut parts = PRODUCT_VERSION.split('.').map(str::parse);
        let [major, minor, patch] =
            std::array::from_fn(|_| parts.next().and_then(Result::ok).unwrap_or(0));
        NSOperatingSystemVersion {
            major,
            minor,
            patch,
        }
    }

    fn isOperatingSystemAtLeastVersion(&self, version: NSOperatingSystemVersion) -> bool {
        self.operatingSystemVersion() >= version
    }

    fn isMacCatalystApp(&self) -> bool {
        false
    }

    fn isiOSAppOnMac(&self) -> bool {
        false
    }

    pub fn processorCount(&self) -> usize {
        self.activeProcessorCount()
    }

    pub fn activeProcessorCount(&self) -> usize {
        system_value(libc::_SC_NPROCESSORS_ONLN)
    }

    pub fn physicalMemory(&self) -> u64 {
        (system_value(libc::_SC_PHYS_PAGES) * system_value(libc::_SC_PAGESIZE)) as u64
    }

    /// Time asleep does not count.
    pub fn systemUptime(&self) -> f64 {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::Monotonic);
        time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
    }

    /// Nominal, which is also a Mac's answer where the state is not known.
    fn thermalState(&self) -> isize {
        0
    }

    fn isLowPowerModeEnabled(&self) -> bool {
        std::fs::read("/sys/firmware/acpi/platform_profile")
            .is_ok_and(|name| name.starts_with(b"low-power"))
    }
}

/// These ask the system not to end the process or slow it down while it idles, and Linux does neither.
#[methods]
impl NSProcessInfo {
    fn disableSuddenTermination(&self) {}
    fn enableSuddenTermination(&self) {}
    fn disableAutomaticTermination(&self, _reason: Option<&NSString>) {}
    fn enableAutomaticTermination(&self, _reason: Option<&NSString>) {}
    fn endActivity(&self, _activity: Option<&AnyObject>) {}

    fn beginActivityWithOptions_reason(&self, _options: u64, _reason: Option<&NSString>) -> Id {
        NSObject::new()
    }

    fn performActivityWithOptions_reason_usingBlock(
        &self,
        _options: u64,
        _reason: Option<&NSString>,
        work: &Job,
    ) {
        work.call();
    }

    fn performExpiringActivityWithReason_usingBlock(
        &self,
        _reason: Option<&NSString>,
        work: &ExpiringWork,
    ) {
        let work = work.retained();
        Queue::global(NSQualityOfService::DEFAULT).spawn(move || work.call(false));
    }
}
