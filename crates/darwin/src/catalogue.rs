//! The system libraries that objrun has built in, by install name.

use std::ffi::CString;

use objrun_exports::{Address, Table};
use objrun_libobjc::foundation::macho::{self, is_symbol};
use objrun_loader::LIBSYSTEM;

pub struct Library {
    pub install_name: &'static str,
    /// Other install names, separated by spaces.
    aliases: &'static str,
    /// Visits its tables of symbols until one gives an address.
    tables: fn(&mut dyn FnMut(&'static Table) -> Option<Address>) -> Option<Address>,
    /// Whether it also has the C symbols of libobjc.so.4, which objrun's executable exports.
    has_runtime: bool,
    /// Which symbols of GNUstep Base, and of our layer over it, are linked from here. Any of them
    /// is found here, since Apple has moved many between the two frameworks.
    pub from_foundation: Option<fn(&str) -> bool>,
    /// Whether `objrun cc` links it without being asked.
    pub implicit: bool,
}

pub static LIBRARIES: &[Library] = &[
    Library {
        install_name: LIBSYSTEM,
        aliases: "/usr/lib/libSystem.dylib /usr/lib/libc.dylib /usr/lib/libm.dylib /usr/lib/libdl.dylib \
                  /usr/lib/libpthread.dylib /usr/lib/libproc.dylib /usr/lib/libinfo.dylib /usr/lib/libutil.dylib \
                  /usr/lib/libpoll.dylib /usr/lib/libgcc_s.1.dylib /System/Library/Frameworks/System.framework/System",
        tables: |visit| {
            objrun_loader::TABLES
                .iter()
                .copied()
                .chain(objrun_libsystem::tables())
                .chain(objrun_unwind::TABLES.iter().copied())
                .find_map(visit)
        },
        // For blocks and libdispatch.
        has_runtime: true,
        from_foundation: None,
        implicit: false,
    },
    Library {
        install_name: objrun_loader::LIBOBJC,
        aliases: "/usr/lib/libobjc.dylib",
        tables: |visit| visit(&crate::collector::EXPORTS),
        ..RUNTIME
    },
    Library {
        install_name: "/System/Library/Frameworks/Foundation.framework/Versions/C/Foundation",
        aliases: "/System/Library/Frameworks/Foundation.framework/Foundation",
        from_foundation: Some(|name| {
            is_symbol(name) && !is_core_foundation(name) && !is_system_configuration(name)
        }),
        ..RUNTIME
    },
    Library {
        install_name: "/System/Library/Frameworks/CoreFoundation.framework/Versions/A/CoreFoundation",
        aliases: "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation",
        from_foundation: Some(is_core_foundation),
        ..RUNTIME
    },
    Library {
        install_name: "/System/Library/Frameworks/SystemConfiguration.framework/Versions/A/SystemConfiguration",
        aliases: "/System/Library/Frameworks/SystemConfiguration.framework/SystemConfiguration",
        from_foundation: Some(is_system_configuration),
        ..RUNTIME
    },
];

const RUNTIME: Library = Library {
    install_name: "",
    aliases: "",
    tables: |_| None,
    has_runtime: true,
    from_foundation: None,
    implicit: false,
};

fn is_core_foundation(symbol: &str) -> bool {
    symbol.trim_start_matches(['_', 'k']).starts_with("CF")
}

fn is_system_configuration(symbol: &str) -> bool {
    symbol.trim_start_matches('k').starts_with("SC")
}

pub fn find(install_name: &str) -> Option<&'static Library> {
    // libSystem is an umbrella over the libraries in this folder.
    let install_name = if install_name.starts_with("/usr/lib/system/lib") {
        LIBSYSTEM
    } else {
        install_name
    };
    let by_alias = || {
        LIBRARIES.iter().find(|library| {
            library
                .aliases
                .split_ascii_whitespace()
                .any(|alias| alias == install_name)
        })
    };
    LIBRARIES
        .iter()
        .find(|library| library.install_name == install_name)
        .or_else(by_alias)
}

/// The install name that one of macOS's symbolic links leads to.
pub fn versioned_name(install_name: &str) -> &str {
    if install_name == "/usr/lib/libc++.dylib" {
        "/usr/lib/libc++.1.dylib"
    } else {
        install_name
    }
}

impl Library {
    /// `symbol` has its leading underscore.
    pub(crate) fn find(&self, symbol: &str) -> Option<Address> {
        // Only `dyld_stub_binder` has none.
        let name = symbol
            .strip_prefix('_')
            .or((symbol == "dyld_stub_binder").then_some(symbol))?;
        (self.tables)(&mut |table| table.find(name))
            .or_else(|| runtime_symbol(self.has_runtime.then_some(name)?))
            .or_else(|| macho::find(self.from_foundation.and(Some(name))?))
    }

    /// The symbols in its tables, spelled as in C.
    pub fn declared_symbols(&self) -> impl Iterator<Item = &'static str> {
        let mut names = Vec::new();
        (self.tables)(&mut |table| {
            names.extend(table.names());
            None
        });
        names.into_iter()
    }
}

/// A symbol that objrun's own executable exports.
pub fn runtime_symbol(name: &str) -> Option<Address> {
    unsafe extern "C" {
        static __executable_start: u8;
        static _end: u8;
    }
    let name = CString::new(name).ok()?;
    // SAFETY: `name` is a C string.
    let address = unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) };
    // The search goes on into the host's libraries, whose functions are not Darwin's.
    let is_ours =
        (&raw const __executable_start..&raw const _end).contains(&address.cast_const().cast());
    Address::new(address.cast()).filter(|_| is_ours)
}
