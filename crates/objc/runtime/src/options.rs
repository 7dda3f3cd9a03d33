//! The `OBJC_*` environment variables, each declared once with its help text.
//!
//! They are read once, by `_objc_init`, and never change afterwards.

use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::inform;
use crate::support::ffi::Text;

#[derive(Clone, Copy, PartialEq)]
pub struct Switch {
    /// The variable, with its `OBJC_` prefix.
    pub name: &'static str,
    pub help: &'static str,
    bit: u64,
}

static ON: AtomicU64 = AtomicU64::new(0);
static FATAL: AtomicU64 = AtomicU64::new(0);

impl Switch {
    #[inline(always)]
    pub fn is_on(self) -> bool {
        ON.load(Relaxed) & self.bit != 0
    }

    /// Whether what this switch warns of must stop the program. See [`warn_if!`](crate::warn_if).
    pub fn is_fatal(self) -> bool {
        FATAL.load(Relaxed) & self.bit != 0
    }
}

macro_rules! switches {
    ($($name:ident: $help:literal,)+) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name),+ }
        $(
            #[doc = $help]
            pub const $name: Switch = Switch {
                name: concat!("OBJC_", stringify!($name)),
                help: $help,
                bit: 1 << Position::$name as u32,
            };
        )+
        /// Every switch, in the order of `OBJC_HELP`.
        pub static OPTIONS: &[Switch] = &[$($name),+];
    };
}

switches! {
    HELP: "list these variables",
    PRINT_OPTIONS: "list the variables that are set",
    PRINT_IMAGES: "log each image as the runtime reads or drops it",
    PRINT_IMAGE_TIMES: "log the time spent in each phase of reading images",
    PRINT_LOAD_METHODS: "log each +load as it is scheduled and called",
    PRINT_INITIALIZE_METHODS: "log each +initialize",
    PRINT_RESOLVED_METHODS: "log methods supplied by +resolveInstanceMethod: or +resolveClassMethod:",
    PRINT_CLASS_SETUP: "log classes as they are realized and get their categories",
    PRINT_PROTOCOL_SETUP: "log protocols as they are registered",
    PRINT_IVAR_SETUP: "log ivars that slide because a superclass grew",
    PRINT_FUTURE_CLASSES: "log future classes as they are reserved and filled",
    PRINT_CXX_CTORS: "log calls to the constructors and destructors of ivars",
    PRINT_EXCEPTIONS: "log each exception as it is thrown, matched and caught",
    PRINT_EXCEPTION_THROW: "log a backtrace for each exception thrown",
    PRINT_REPLACED_METHODS: "log methods that a category replaces",
    PRINT_CACHE_SETUP: "log method caches as they grow",
    PRINT_POOL_HIGHWATER: "log each new peak in a thread's pending autoreleases",
    PRINT_CUSTOM_CORE: "log classes that override +new, -self, -class, -isKindOfClass: or -respondsToSelector:",
    PRINT_CUSTOM_RR: "log classes that override retain and release",
    PRINT_CUSTOM_AWZ: "log classes that override +alloc or +allocWithZone:",
    PRINT_RAW_ISA: "log why objects get a plain pointer as their isa",
    PRINT_ALLOC: "log each pass through callAlloc, and whether it allocates or sends a message",
    DEBUG_UNLOAD: "warn of a class that outlives its superclass's bundle",
    DEBUG_NIL_SYNC: "warn of @synchronized(nil), which locks nothing",
    DEBUG_SYNC_ERRORS: "warn when a thread leaves an @synchronized lock that it does not hold",
    DEBUG_WEAK_ERRORS: "warn of a weak variable that was overwritten without the runtime",
    DEBUG_SCAN_WEAK_TABLES: "keep checking that each weak variable holds what the runtime stored",
    DEBUG_MISSING_POOLS: "warn of objects autoreleased with no pool in place, and leak them",
    DEBUG_POOL_ALLOCATION: "stop when a pool is popped after an outer one was, even if a new pool has its place",
    DEBUG_DUPLICATE_CLASSES: "stop when two images define one class",
    DEBUG_ZOMBIES: "keep freed objects, and stop when one gets a message or a release",
    DEBUG_DONT_CRASH: "exit with status 1 on a fatal error, instead of aborting",
    DISABLE_TAGGED_POINTERS: "refuse to register tagged pointer classes",
    DISABLE_NONPOINTER_ISA: "keep retain counts and flags out of the isa",
}

/// What a Mac's Foundation calls [`DEBUG_ZOMBIES`].
const ZOMBIES_ALIAS: &[u8] = b"NSZombieEnabled";

/// Reads the switches. A setuid or setgid process ignores them.
pub(crate) fn environ_init() {
    // SAFETY: getauxval has no preconditions.
    if unsafe { libc::getauxval(libc::AT_SECURE) } != 0 {
        return;
    }
    for (name, value) in objc_variables() {
        let name = if name == ZOMBIES_ALIAS {
            DEBUG_ZOMBIES.name.as_bytes()
        } else {
            name
        };
        let Some(&switch) = OPTIONS.iter().find(|switch| switch.name.as_bytes() == name) else {
            continue;
        };
        let is = |word: &str| value.eq_ignore_ascii_case(word.as_bytes());
        let takes_any_value = switch == HELP || switch == PRINT_OPTIONS;
        if takes_any_value || ["yes", "1", "true", "on", "fatal"].into_iter().any(is) {
            ON.fetch_or(switch.bit, Relaxed);
        }
        if is("fatal") {
            FATAL.fetch_or(switch.bit, Relaxed);
        }
    }
    if HELP.is_on() {
        inform!("Objective-C runtime debugging. Set variable=YES to enable.");
        OPTIONS
            .iter()
            .for_each(|switch| inform!("{}: {}", switch.name, switch.help));
    }
    if PRINT_OPTIONS.is_on() {
        let set = OPTIONS.iter().filter(|switch| switch.is_on());
        set.for_each(|switch| inform!("{} is set", switch.name));
    }
}

/// Borrowed from `environ`, since `std::env::vars_os` would copy all of it on every launch.
fn objc_variables() -> impl Iterator<Item = (&'static [u8], &'static [u8])> {
    unsafe extern "C" {
        static environ: *const Option<Text>;
    }
    // SAFETY: `environ` is null or a null-terminated array, and the walk stops at that null.
    let entries =
        (0..).map_while(|index| unsafe { *NonNull::new(environ.cast_mut())?.add(index).as_ref() });
    entries
        .map(Text::bytes)
        .filter(|entry| entry.starts_with(b"OBJC_") || entry.starts_with(ZOMBIES_ALIAS))
        .filter_map(|entry| {
            let equals = entry.iter().position(|&byte| byte == b'=')?;
            Some((&entry[..equals], &entry[equals + 1..]))
        })
}
