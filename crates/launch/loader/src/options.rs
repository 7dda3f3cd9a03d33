//! The environment variables that the loader reads, once, at launch.

use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::sync::OnceLock;

use objrun_plan::Settings;

/// Declares the variables: switches, which need only be present, then those with a value.
macro_rules! variables {
    (switches { $($field:ident: $name:literal $help:literal,)* } values { $($other:literal $other_help:literal,)* }) => {
        #[derive(Default)]
        pub struct Options {
            $(pub $field: bool,)*
            pub without_closures: bool,
        }

        impl Options {
            fn switch(&mut self, name: &str) -> Option<&mut bool> {
                match name {
                    $($name => Some(&mut self.$field),)*
                    _ => None,
                }
            }
        }

        /// Each variable's name, a tab and its meaning, one to a line.
        pub const VARIABLES: &str = concat!($($other, "\t", $other_help, "\n",)* $($name, "\t", $help, "\n",)*);
    };
}

variables! {
    switches {
        bind_at_launch: "DYLD_BIND_AT_LAUNCH" "Binds lazy pointers when their image loads.",
        force_flat_namespace: "DYLD_FORCE_FLAT_NAMESPACE" "Looks for every import in all images, in load order.",
        print_opts: "DYLD_PRINT_OPTS" "Prints the program's arguments.",
        print_env: "DYLD_PRINT_ENV" "Prints the environment.",
        print_libraries: "DYLD_PRINT_LIBRARIES" "Prints each image as it is loaded or unloaded.",
        print_libraries_post_launch: "DYLD_PRINT_LIBRARIES_POST_LAUNCH" "The same, once the executable is bound.",
        print_initializers: "DYLD_PRINT_INITIALIZERS" "Prints each initializer before it runs.",
        print_statistics: "DYLD_PRINT_STATISTICS" "Prints where the time before `main` went, and whether a closure was used.",
        print_statistics_details: "DYLD_PRINT_STATISTICS_DETAILS" "The same, with finer timings and counts.",
        print_segments: "DYLD_PRINT_SEGMENTS" "Prints each segment's addresses and protection.",
        print_rebasings: "DYLD_PRINT_REBASINGS" "Prints each pointer that is slid.",
        print_bindings: "DYLD_PRINT_BINDINGS" "Prints each pointer that is bound.",
        print_rpaths: "DYLD_PRINT_RPATHS" "Prints each expansion of `@rpath`.",
        print_apis: "DYLD_PRINT_APIS" "Prints the program's calls to `dlopen` and its kin.",
        perf_map: "OBJRUN_PERF_MAP" "Lets `perf` name Mach-O functions. A program started by `perf record` needs no setting.",
    }
    values {
        "DYLD_LIBRARY_PATH" "Folders searched for a library's file name, before its install name.",
        "DYLD_FRAMEWORK_PATH" "Folders searched for a framework, before its install name.",
        "DYLD_FALLBACK_LIBRARY_PATH" "Folders searched last. The default is `~/lib:/usr/local/lib:/usr/lib`.",
        "DYLD_FALLBACK_FRAMEWORK_PATH" "The same for frameworks. The default is `Library/Frameworks` under `~`, `/`, `/Network` and `/System`.",
        "DYLD_VERSIONED_LIBRARY_PATH" "Folders whose copy of a library is used if its current version is higher.",
        "DYLD_VERSIONED_FRAMEWORK_PATH" "The same for frameworks.",
        "DYLD_IMAGE_SUFFIX" "Suffixes, such as `_debug`, tried first on every library's name.",
        "DYLD_INSERT_LIBRARIES" "Libraries loaded and initialized before the program's own.",
        "LD_LIBRARY_PATH" "Folders searched first by `dlopen` of a bare name, and last for `@rpath`.",
        "DYLD_USE_CLOSURES" "`0` turns launch closures off. `1` and `2` both mean the default.",
        "DYLD_DISABLE_DOFS" "Accepted, with no effect: Linux has no DTrace probes to register.",
        "OBJRUN_BACKTRACE" "`0` turns off the backtrace that a crash prints.",
    }
}

static OPTIONS: OnceLock<Options> = OnceLock::new();

pub fn options() -> &'static Options {
    OPTIONS.get_or_init(Options::default)
}

/// Reads the environment, and returns the part of it that shapes the plan.
///
/// A `restricted` program obeys none of it, and passes no `DYLD_*` variable on.
pub fn read(restricted: bool) -> Settings {
    let mut options = Options {
        without_closures: restricted,
        ..Options::default()
    };
    let mut settings = Settings {
        restricted,
        ..Settings::default()
    };
    settings.search.default_fallbacks = !restricted;
    let mut dropped = Vec::new();
    for variable in environment()
        .map(|variable| variable.to_bytes())
        .filter(|variable| matches!(variable.first(), Some(b'D' | b'H' | b'L' | b'O' | b'P')))
    {
        let Some(equals) = variable.iter().position(|&byte| byte == b'=') else {
            continue;
        };
        let (Ok(name), value) = (
            str::from_utf8(&variable[..equals]),
            OsStr::from_bytes(&variable[equals + 1..]),
        ) else {
            continue;
        };
        match name {
            _ if restricted => dropped
                .extend((name.starts_with("DYLD_") || name.starts_with("OBJC_")).then_some(name)),
            "HOME" => settings.search.home = Some(value.into()),
            "DYLD_USE_CLOSURES" => options.without_closures = value == "0",
            "DYLD_INSERT_LIBRARIES" => settings
                .inserted_libraries
                .extend(std::env::split_paths(value).filter(|path| !path.as_os_str().is_empty())),
            "PERF_BUILDID_DIR" => options.perf_map |= crate::debug::perf::is_recording(),
            _ => match options.switch(name) {
                Some(switch) => *switch = true,
                None => settings.search.add(name.as_bytes(), value),
            },
        }
    }
    for name in dropped {
        // SAFETY: there is no other thread yet.
        unsafe { std::env::remove_var(name) };
    }
    settings.force_flat_namespace = options.force_flat_namespace;
    settings.on_rpath = options.print_rpaths.then_some(|name, path, found| {
        let verdict = if found {
            "successful expansion of"
        } else {
            "failed expanding    "
        };
        crate::error::log(format_args!(
            "RPATH {verdict} {} to: {}",
            name.display(),
            path.display()
        ));
    });
    OPTIONS.get_or_init(|| options);
    settings
}

pub fn environment() -> impl Iterator<Item = &'static CStr> {
    unsafe extern "C" {
        static mut environ: *mut *const c_char;
    }
    // SAFETY: before the program runs, `environ` is a null-terminated list of strings that are never freed.
    (0..).map_while(|index| unsafe {
        environ
            .as_ref()
            .and_then(|_| environ.add(index).read().as_ref())
            .map(|text| CStr::from_ptr(text))
    })
}
