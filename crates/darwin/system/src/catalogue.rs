//! The system libraries that objrun has built in, by install name.

use std::borrow::Cow;
use std::ffi::{CStr, CString};
use std::path::Path;
use std::sync::LazyLock;

use objrun_exports::{Address, Table};
use objrun_loader::{LIBOBJC, LIBSYSTEM};

use crate::foundation::Foundation;
use crate::framework::Framework;

const FOUNDATION: &str = "/System/Library/Frameworks/Foundation.framework/Versions/C/Foundation";

pub struct BuiltInLibrary {
    pub install_name: &'static str,
    /// Other install names, separated by spaces.
    aliases: &'static str,
    /// Visits its tables of symbols until one gives an address.
    tables: fn(&mut dyn FnMut(&'static Table) -> Option<Address>) -> Option<Address>,
    /// Whether it also has the C symbols of libobjc.so.4, which objrun's executable exports.
    has_runtime: bool,
    /// What answers for the rest of its symbols. Several libraries may share one, and any of its
    /// symbols is found through each, since Apple has moved many between them.
    pub(crate) framework: Option<&'static dyn Framework>,
    /// Which of the framework's symbols `objrun cc` links from here.
    pub from_framework: Option<fn(&str) -> bool>,
    /// Whether `objrun cc` links it without being asked.
    pub implicit: bool,
}

pub static LIBRARIES: &[BuiltInLibrary] = &[
    BuiltInLibrary {
        install_name: LIBSYSTEM,
        aliases: "/usr/lib/libSystem.dylib /usr/lib/libc.dylib /usr/lib/libm.dylib /usr/lib/libdl.dylib \
                  /usr/lib/libpthread.dylib /usr/lib/libproc.dylib /usr/lib/libinfo.dylib /usr/lib/libutil.dylib \
                  /usr/lib/libpoll.dylib /usr/lib/libgcc_s.1.dylib /System/Library/Frameworks/System.framework/System \
                  /System/Library/Frameworks/System.framework/Versions/B/System",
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
        framework: None,
        from_framework: None,
        implicit: false,
    },
    BuiltInLibrary {
        install_name: LIBOBJC,
        aliases: "/usr/lib/libobjc.dylib",
        tables: |visit| visit(&crate::collector::EXPORTS),
        ..RUNTIME
    },
    BuiltInLibrary {
        install_name: FOUNDATION,
        aliases: "/System/Library/Frameworks/Foundation.framework/Foundation",
        framework: Some(&Foundation),
        from_framework: Some(|name| {
            Foundation.covers(name) && !is_core_foundation(name) && !is_system_configuration(name)
        }),
        ..RUNTIME
    },
    BuiltInLibrary {
        install_name: "/System/Library/Frameworks/CoreFoundation.framework/Versions/A/CoreFoundation",
        aliases: "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation",
        framework: Some(&Foundation),
        from_framework: Some(is_core_foundation),
        ..RUNTIME
    },
    BuiltInLibrary {
        install_name: "/System/Library/Frameworks/SystemConfiguration.framework/Versions/A/SystemConfiguration",
        aliases: "/System/Library/Frameworks/SystemConfiguration.framework/SystemConfiguration",
        framework: Some(&Foundation),
        from_framework: Some(is_system_configuration),
        ..RUNTIME
    },
];

const RUNTIME: BuiltInLibrary = BuiltInLibrary {
    install_name: "",
    aliases: "",
    tables: |_| None,
    has_runtime: true,
    framework: None,
    from_framework: None,
    implicit: false,
};

fn is_core_foundation(symbol: &str) -> bool {
    symbol.trim_start_matches(['_', 'k']).starts_with("CF")
}

fn is_system_configuration(symbol: &str) -> bool {
    symbol.trim_start_matches('k').starts_with("SC")
}

pub fn find(install_name: &str) -> Option<&'static BuiltInLibrary> {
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

/// Whether a function, variable or class has the prefix of Foundation's or CoreFoundation's.
fn may_be_foundations(symbol: &str) -> bool {
    let name = symbol.rsplit_once("$_").map_or(symbol, |(_, class)| class);
    let name = name.trim_start_matches(['_', 'k']);
    name.starts_with("NS") || name.starts_with("CF")
}

/// A system library's path without `..`, doubled slashes, or the symbolic links that no alias covers.
pub fn plain_name(path: &str) -> Cow<'_, str> {
    if path.starts_with('/') && (path.contains("/.") || path.contains("//")) {
        let clean = path_clean::clean(path).display().to_string();
        if clean != path {
            return plain_name(&clean).into_owned().into();
        }
    }
    match path.split_once(".framework/Versions/Current/") {
        Some((framework, name)) => format!("{framework}.framework/{name}").into(),
        None if path == "/usr/lib/libc++.dylib" => "/usr/lib/libc++.1.dylib".into(),
        None => path.into(),
    }
}

/// The install name of the library that a program takes some code or data of this host to be in.
///
/// The runtime's exports are libobjc's, but for blocks and libdispatch. The rest of objrun is
/// libSystem, and so is glibc.
pub fn holding(found: &libc::Dl_info) -> Option<&'static str> {
    // SAFETY: `dladdr` gives null or C strings that last while the library is loaded.
    let [path, symbol] = [found.dli_fname, found.dli_sname]
        .map(|text| unsafe { text.as_ref().map(|text| CStr::from_ptr(text).to_bytes()) });
    if is_objruns(found.dli_fbase.cast()) {
        let prefixes = ["dispatch_", "_dispatch_", "_Block_", "_NSConcrete"];
        let is_runtimes = |name: &[u8]| !prefixes.iter().any(|it| name.starts_with(it.as_bytes()));
        return Some(if symbol.is_some_and(is_runtimes) {
            LIBOBJC
        } else {
            LIBSYSTEM
        });
    }
    match path?.rsplit(|&byte| byte == b'/').next()? {
        b"libc.so.6" | b"libm.so.6" => Some(LIBSYSTEM),
        file => (objrun_hostlibs::LIBRARIES.iter())
            .find(|library| library.hosts.iter().any(|host| host.to_bytes() == file))
            .map(|library| library.install_name),
    }
}

/// Of several names for one address, it gives the shortest.
pub fn libsystem_symbol_at(address: u64) -> Option<&'static CStr> {
    static SYMBOLS: LazyLock<Vec<(u64, CString)>> = LazyLock::new(|| {
        let mut symbols = Vec::new();
        // libSystem is first.
        (LIBRARIES[0].tables)(&mut |table| {
            let entry = |name| {
                Some((
                    table.find(name)?.addr().get() as u64,
                    CString::new(name).ok()?,
                ))
            };
            symbols.extend(table.names().filter_map(entry));
            None
        });
        symbols.sort_by_key(|(address, name)| (*address, name.count_bytes()));
        symbols
    });
    let (start, name) = SYMBOLS.get(SYMBOLS.partition_point(|&(start, _)| start < address))?;
    (*start == address).then_some(name)
}

/// Where a system library's symbol comes from.
pub enum Provider<'a> {
    Address(Address),
    /// A framework that covers this name, which is spelled as in C.
    Framework(&'static dyn Framework, &'a str),
}

impl Provider<'_> {
    pub fn address(self) -> Option<Address> {
        match self {
            Provider::Address(address) => Some(address),
            Provider::Framework(framework, name) => framework.find(name),
        }
    }
}

/// Looks in any system library: built in, the host's, or absent. Loads no framework.
pub fn provider<'a>(library: &Path, symbol: &'a [u8]) -> Option<Provider<'a>> {
    let (library, symbol) = (library.to_str()?, str::from_utf8(symbol).ok()?);
    if let Some(own) = find(library) {
        return own.provider(symbol);
    }
    if let Some(host) = crate::host_library::find(library) {
        return Some(Provider::Framework(host, symbol.strip_prefix('_')?));
    }
    // An absent library may be an umbrella over libSystem, and an absent framework over Foundation.
    find(LIBSYSTEM)?.provider(symbol).or_else(|| {
        // Any other name would load Foundation in vain.
        let is_likely = library.contains(".framework/") && may_be_foundations(symbol);
        find(FOUNDATION).filter(|_| is_likely)?.provider(symbol)
    })
}

/// The framework that answers for this symbol, if one does.
pub fn framework_for(library: &Path, symbol: &[u8]) -> Option<&'static dyn Framework> {
    // This is asked of every system import, and nearly all are told by their library.
    if [LIBSYSTEM, LIBOBJC]
        .iter()
        .any(|own| library.as_os_str() == *own)
    {
        return None;
    }
    match provider(library, symbol)? {
        Provider::Framework(framework, _) => Some(framework),
        Provider::Address(_) => None,
    }
}

/// The address of one of libSystem's symbols, which has its leading underscore.
pub fn in_libsystem(symbol: &str) -> Option<Address> {
    find(LIBSYSTEM)?.provider(symbol)?.address()
}

impl BuiltInLibrary {
    /// `symbol` has its leading underscore.
    fn provider<'a>(&self, symbol: &'a str) -> Option<Provider<'a>> {
        // Only `dyld_stub_binder` has none.
        let name = symbol
            .strip_prefix('_')
            .or((symbol == "dyld_stub_binder").then_some(symbol))?;
        let own = (self.tables)(&mut |table| table.find(name))
            .or_else(|| runtime_symbol(self.has_runtime.then_some(name)?));
        own.map(Provider::Address).or_else(|| {
            let framework = self.framework.filter(|it| it.covers(name))?;
            Some(Provider::Framework(framework, name))
        })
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

fn is_objruns(address: *const u8) -> bool {
    unsafe extern "C" {
        static __executable_start: u8;
        static _end: u8;
    }
    (&raw const __executable_start..&raw const _end).contains(&address)
}

/// A symbol that objrun's own executable exports.
pub fn runtime_symbol(name: &str) -> Option<Address> {
    let name = CString::new(name).ok()?;
    objrun_locks::Rank::GlibcLoader.check();
    // SAFETY: `name` is a C string.
    let address = unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) };
    // The search goes on into the host's libraries, whose functions are not Darwin's.
    Address::new(address.cast()).filter(|_| is_objruns(address.cast()))
}
