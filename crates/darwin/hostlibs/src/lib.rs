//! The host's libraries standing in for Darwin's libz, libiconv and the like.
//!
//! A library here has the same ABI on both systems, but for the symbols that its table replaces or
//! that it withholds. The host's library is loaded when a program first binds one of its symbols.
//! `errno` needs no care: libSystem translates the host's whenever the program reads it.

mod accelerate;
mod bzip2;
mod curl;
mod curses;
mod editline;
mod ffi;
mod iconv;
mod icu;
mod security;
mod sqlite;
mod streams;
mod variadic;
mod xml;

use std::ffi::{CStr, CString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;

use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSymbol};
use objrun_exports::{Address, Table, host_symbol};

/// Where distributions keep their 64-bit libraries.
fn folders() -> [PathBuf; 3] {
    let multiarch = Path::new("/usr/lib").join(objrun_arch::target::MULTIARCH);
    [multiarch, "/usr/lib64".into(), "/usr/lib".into()]
}

pub struct HostLibrary {
    /// Where macOS has it.
    pub install_name: &'static str,
    /// The Debian package that provides the host's.
    package: &'static str,
    /// The host's libraries whose symbols it has.
    pub hosts: &'static [&'static CStr],
    replaced: Option<&'static Table>,
    /// Whether a symbol's ABI differs, and we have no replacement for it.
    withholds: fn(&str) -> bool,
    /// Its list in [`variadic`].
    variadic: &'static str,
    /// Finds the symbols of a host library that spells all of them differently.
    translate: Option<fn(&str) -> Option<Address>>,
}

pub static LIBRARIES: &[HostLibrary] = &[
    HostLibrary::new("/usr/lib/libz.1.dylib", "zlib1g", &[c"libz.so.1"])
        .with_variadic(variadic::ZLIB),
    HostLibrary::new("/usr/lib/liblzma.5.dylib", "liblzma5", &[c"liblzma.so.5"]),
    HostLibrary::new(
        "/usr/lib/libexpat.1.dylib",
        "libexpat1",
        &[c"libexpat.so.1"],
    ),
    HostLibrary::new(
        "/usr/lib/libpanel.5.4.dylib",
        "libncursesw6",
        &[c"libpanelw.so.6"],
    ),
    HostLibrary::new(
        "/usr/lib/libform.5.4.dylib",
        "libncursesw6",
        &[c"libformw.so.6"],
    )
    .with_variadic(variadic::FORM),
    HostLibrary::new(
        "/usr/lib/libmenu.5.4.dylib",
        "libncursesw6",
        &[c"libmenuw.so.6"],
    ),
    HostLibrary::new(
        "/usr/lib/libexslt.0.dylib",
        "libxslt1.1",
        &[c"libexslt.so.0"],
    ),
    bzip2::LIBRARY,
    curl::LIBRARY,
    curses::LIBRARY,
    editline::LIBRARY,
    ffi::LIBRARY,
    iconv::LIBRARY,
    iconv::CHARSET,
    icu::LIBRARY,
    sqlite::LIBRARY,
    accelerate::LIBRARY,
    security::LIBRARY,
    xml::LIBRARY,
    xml::XSLT,
];

/// The library that a path names. macOS links to each under shorter names, such as `libz.dylib`.
pub fn library(path: &str) -> Option<&'static HostLibrary> {
    let Some(stem) = path.strip_suffix(".dylib") else {
        // A framework's top level links into its current version.
        let (framework, name) = path.rsplit_once('/')?;
        let versioned = format!("{framework}/Versions/A/{name}");
        return LIBRARIES
            .iter()
            .find(|library| [path, &versioned].contains(&library.install_name));
    };
    let stem = match stem {
        "/usr/lib/libcurses" | "/usr/lib/libtermcap" => "/usr/lib/libncurses",
        "/usr/lib/libreadline" | "/usr/lib/libedit.2" => "/usr/lib/libedit",
        "/usr/lib/libsqlite3.0" => "/usr/lib/libsqlite3",
        stem => stem,
    };
    let named = |library: &&HostLibrary| {
        library
            .install_name
            .strip_prefix(stem)
            .is_some_and(|rest| rest.starts_with('.'))
    };
    LIBRARIES.iter().find(named)
}

impl HostLibrary {
    const fn new(
        install_name: &'static str,
        package: &'static str,
        hosts: &'static [&'static CStr],
    ) -> Self {
        Self {
            install_name,
            package,
            hosts,
            replaced: None,
            withholds: |_| false,
            variadic: "",
            translate: None,
        }
    }

    const fn translating(
        install_name: &'static str,
        package: &'static str,
        find: fn(&str) -> Option<Address>,
    ) -> Self {
        Self {
            translate: Some(find),
            ..Self::new(install_name, package, &[])
        }
    }

    const fn replacing(self, table: &'static Table) -> Self {
        Self {
            replaced: Some(table),
            ..self
        }
    }

    const fn withholding(self, withholds: fn(&str) -> bool) -> Self {
        Self { withholds, ..self }
    }

    const fn with_variadic(self, variadic: &'static str) -> Self {
        Self { variadic, ..self }
    }

    /// A symbol's address, by its name in C. None if the host's library is not installed.
    pub fn find(&self, name: &str) -> Option<Address> {
        if variadic::is_withheld(self.variadic, name) {
            return None;
        }
        if let Some(find) = self.translate {
            return find(name);
        }
        // Since macOS 14, this marks the calls that have the ABI of ncurses 6, which is the host's.
        if let Some(current) = name.strip_suffix("$NCURSES60") {
            return self.find_in_host(current);
        }
        match self
            .replaced
            .filter(|table| table.names().any(|own| own == name))
        {
            Some(table) => self.is_loadable().then(|| table.find(name))?,
            None if (self.withholds)(name) => None,
            None => self.find_in_host(name),
        }
    }

    /// What may help when a symbol is not found, as a line to print. Loads nothing.
    pub fn advice(&self) -> Option<String> {
        let needs_host = self.translate.is_some() || !self.hosts.is_empty();
        needs_host.then(|| format!("  The host's library stands in for this one. If it is not installed: apt-get install {}\n", self.package))
    }

    fn is_loadable(&self) -> bool {
        // Each of these libraries links to the C library, so its handle finds `free`.
        self.hosts
            .iter()
            .all(|host| !host_symbol(host, c"free").is_null())
    }

    fn find_in_host(&self, name: &str) -> Option<Address> {
        let name = CString::new(name).ok()?;
        // A handle also finds the C library's symbols, which are not Darwin's.
        let unwanted = host_symbol(c"libc.so.6", &name);
        let mut found = self.hosts.iter().map(|host| host_symbol(host, &name));
        found
            .find(|&address| address != unwanted)
            .and_then(|it| NonNull::new(it.cast_mut()))
    }

    /// The symbols that it has on this machine, for link stubs. Loads nothing.
    pub fn names(&self) -> Vec<String> {
        let from_host = self
            .hosts
            .iter()
            .filter_map(|host| exported_by(host))
            .flatten();
        let mut names: Vec<_> = from_host.filter(|name| !(self.withholds)(name)).collect();
        names.extend(
            self.replaced
                .iter()
                .flat_map(|table| table.names())
                .map(String::from),
        );
        names.retain(|name| !variadic::is_withheld(self.variadic, name));
        names.sort_unstable();
        names.dedup();
        names
    }
}

fn exported_by(host: &CStr) -> Option<Vec<String>> {
    let name = host.to_str().ok()?;
    let file = folders()
        .iter()
        .find_map(|folder| File::open(folder.join(name)).ok())?;
    // SAFETY: package managers replace a system library by renaming, never by writing to it.
    let bytes = unsafe { memmap2::Mmap::map(&file) }.ok()?;
    let elf = ElfFile64::<Endianness>::parse(&*bytes).ok()?;
    let defined = elf
        .dynamic_symbols()
        .filter(|symbol| symbol.is_definition());
    Some(
        defined
            .filter_map(|symbol| symbol.name().ok().map(String::from))
            .collect(),
    )
}

/// Calls a function whose arguments and result are integers or pointers.
///
/// # Safety
/// `function` is null or such a function, and the arguments are what it needs.
unsafe fn call<const N: usize>(function: *const (), arguments: [usize; N]) -> usize {
    assert!(
        !function.is_null(),
        "a host library lacks one of its functions"
    );
    // SAFETY: the caller's promise.
    unsafe { objrun_libsystem::host::call(function, arguments) }
}

/// Calls a function of a host library, which [`HostLibrary::find`] has already loaded.
macro_rules! host {
    ($library:expr, $name:ident($($argument:expr),*)) => {{
        static FUNCTION: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            objrun_exports::host_symbol($library, objrun_exports::c_name!($name)) as usize
        });
        let arguments = [$($argument as usize),*];
        // SAFETY: the function is named, and the arguments are those of its header.
        unsafe { $crate::call(*FUNCTION as *const (), arguments) }
    }};
}
use host;

/// Calls a function of libSystem's.
macro_rules! call_darwin {
    ($name:ident($($argument:expr),*)) => {{
        static FUNCTION: std::sync::LazyLock<usize> =
            std::sync::LazyLock::new(|| $crate::darwin(stringify!($name)) as usize);
        let arguments = [$($argument as usize),*];
        // SAFETY: the function is named, and the arguments are those of its header.
        unsafe { $crate::call(*FUNCTION as *const (), arguments) }
    }};
}
use call_darwin;

/// The address of one of libSystem's symbols.
fn darwin(name: &str) -> *const () {
    let found = objrun_libsystem::tables().find_map(|table| table.find(name));
    found
        .unwrap_or_else(|| panic!("libSystem lacks {name}"))
        .as_ptr()
}
