//! Where glibc's `glob` gets its files, when they are counted or come from the program's functions.
//!
//! glibc's callbacks have no context, so the search that a thread is making is kept for it.

use std::cell::Cell;

use crate::prelude::*;
use crate::stat::Stat;

/// How many files and folders a limited search may look at.
const MOST_LOOKED_AT: usize = 1 << 16;

type Handle = Ptr<()>;
type Examine = Option<extern "C" fn(Text, &mut Stat) -> c_int>;
pub type OnError = Option<extern "C" fn(Text, c_int) -> c_int>;

/// The functions at the end of a `glob_t`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Functions {
    close: Option<extern "C" fn(Handle)>,
    read: Option<extern "C" fn(Handle) -> Ptr<u8>>,
    open: Option<extern "C" fn(Text) -> Handle>,
    examine_link: Examine,
    examine: Examine,
}

#[derive(Clone, Copy, Default)]
struct Search {
    on_error: OnError,
    functions: Option<Functions>,
    /// How many more it may look at.
    allowance: usize,
}

thread_local! {
    static SEARCH: Cell<Search> = Cell::default();
}

zeroed!(libc::dirent);

fn may_look() -> Result<()> {
    let search = SEARCH.get();
    SEARCH.set(Search {
        allowance: search.allowance.saturating_sub(1),
        ..search
    });
    require(search.allowance > 0, libc::E2BIG)
}

/// Runs a callback of glibc's, which reports failure in the host's `errno`.
fn for_host<T: errno::Returned>(body: impl FnOnce(Option<Functions>) -> Result<T>) -> T {
    may_look()
        .and_then(|()| body(SEARCH.get().functions))
        .unwrap_or_else(|error| {
            error.raise_in_host();
            T::FAILURE
        })
}

fn of_program<T: errno::Returned>(result: T) -> Result<T> {
    if result.failed() {
        Err(Errno::of_program())
    } else {
        Ok(result)
    }
}

extern "C" fn report_error(path: Text, error: c_int) -> c_int {
    match SEARCH.get() {
        Search { allowance: 0, .. } => 1,
        search => search
            .on_error
            .map_or(0, |callback| callback(path, errno::to_darwin(error))),
    }
}

extern "C" fn open(path: Text) -> Handle {
    for_host(|functions| match functions {
        Some(functions) => of_program(functions.open.ok_or(INVALID)?(path)),
        None => check(host!(opendir(path) -> Handle)),
    })
}

extern "C" fn read(folder: Handle) -> Ptr<libc::dirent> {
    for_host(|functions| {
        let Some(functions) = functions else {
            return Ok(host!(readdir(folder) -> Ptr<libc::dirent>));
        };
        let entry = functions.read.ok_or(INVALID)?(folder);
        if entry.is_null() {
            return Ok(Ptr::NULL);
        }
        // Darwin's `glob` reads only the name, so a program need fill in nothing else.
        let d_name =
            fixed_text(crate::dirent::name_of(entry).bytes()).map(|byte| byte as libc::c_char);
        Ok(per_thread!(
            libc::dirent,
            libc::dirent {
                d_ino: 1,
                d_name,
                ..Zeroed::zeroed()
            }
        ))
    })
}

extern "C" fn close(folder: Handle) {
    match SEARCH.get().functions {
        Some(functions) => functions.close.into_iter().for_each(|close| close(folder)),
        None => host!(closedir(folder)),
    }
}

/// glibc reads only the mode.
extern "C" fn examine<const FOLLOWS: bool>(path: Text, into: &mut libc::stat) -> c_int {
    for_host(|functions| {
        let mut found = Stat::zeroed();
        if let Some(functions) = functions {
            let examine = if FOLLOWS {
                functions.examine
            } else {
                functions.examine_link
            };
            of_program(examine.ok_or(INVALID)?(path, &mut found))?;
        } else {
            let flags = if FOLLOWS {
                0
            } else {
                libc::AT_SYMLINK_NOFOLLOW
            };
            found = crate::examine::examine(libc::AT_FDCWD, path, flags)?.into();
        }
        into.st_mode = found.st_mode.into();
        Ok(0)
    })
}

/// glibc's `glob_t`, with the functions that the `libc` crate hides.
#[repr(C)]
struct HostPaths {
    count: usize,
    paths: Ptr<Text>,
    offset_and_flags: [usize; 2],
    functions: [*const (); 5],
}

/// At least as many patterns as the braces expand to.
fn alternatives(pattern: &[u8]) -> usize {
    let commas = |piece: &[u8]| piece.iter().filter(|&&byte| byte == b',').count();
    let groups = pattern.split(|byte| b"{}".contains(byte)).skip(1);
    groups.fold(1, |all, piece| all.saturating_mul(commas(piece) + 1))
}

/// Runs glibc's `glob`, shows `take` its paths, and gives its result. A limited search that has
/// looked at too much fails.
pub fn search(
    pattern: Text,
    flags: c_int,
    on_error: OnError,
    functions: Option<Functions>,
    is_limited: bool,
    take: impl FnOnce(&[Text]) -> Result<()>,
) -> Result<c_int> {
    let allowance = if is_limited {
        MOST_LOOKED_AT
    } else {
        usize::MAX
    };
    require(
        flags & libc::GLOB_BRACE == 0 || alternatives(pattern.bytes()) <= allowance,
        libc::E2BIG,
    )?;
    let flags = flags
        | if is_limited || functions.is_some() {
            libc::GLOB_ALTDIRFUNC
        } else {
            0
        };
    let mut host = HostPaths {
        count: 0,
        paths: Ptr::NULL,
        offset_and_flags: [0; 2],
        functions: [
            close as _,
            read as _,
            open as _,
            examine::<false> as _,
            examine::<true> as _,
        ],
    };
    let outer = SEARCH.replace(Search {
        on_error,
        functions,
        allowance,
    });
    let result = errno::preserved(
        || host!(glob(pattern, flags, report_error as *const () as usize, &mut host) -> c_int),
    );
    let left = SEARCH.replace(outer).allowance;
    let taken = take(host.paths.slice(host.count));
    host!(globfree(&mut host));
    taken.and(require(left > 0, libc::E2BIG)).map(|()| result)
}
