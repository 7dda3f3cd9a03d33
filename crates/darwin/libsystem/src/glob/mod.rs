//! `<glob.h>`, `<fnmatch.h>` and `<wordexp.h>`.

mod source;

use source::{Functions, OnError};

use crate::prelude::*;

darwin! { c_int:
    GLOB_APPEND = 1, GLOB_DOOFFS = 2, GLOB_ALTDIRFUNC = 0x40, GLOB_MAGCHAR = 0x100, GLOB_LIMIT = 0x1000,
    GLOB_NOSPACE = -1, GLOB_NOSYS = -4,
}

const GLOB_FLAGS: Flags = Flags(rows! {
    GLOB_ERR = 4, GLOB_MARK = 8, GLOB_NOCHECK = 0x10, GLOB_NOSORT = 0x20, GLOB_BRACE = 0x80,
    GLOB_NOMAGIC = 0x200, GLOB_TILDE = 0x800, GLOB_NOESCAPE = 0x2000,
    GLOB_APPEND = 1 => 0, GLOB_DOOFFS = 2 => 0, GLOB_MAGCHAR = 0x100 => 0, GLOB_QUOTE = 0x400 => 0,
    GLOB_LIMIT = 0x1000 => 0, GLOB_ALTDIRFUNC = 0x40 => 0,
});

const GLOB_RESULTS: Values =
    Values(rows! { GLOB_NOSPACE = -1, GLOB_ABORTED = -2, GLOB_NOMATCH = -3 });

const MATCH_FLAGS: Flags = Flags(rows! {
    FNM_NOESCAPE = 1, FNM_PATHNAME = 2, FNM_PERIOD = 4, FNM_LEADING_DIR = 8 => 8, FNM_CASEFOLD = 0x10,
});

const WORD_FLAGS: Flags = Flags(rows! {
    WRDE_APPEND = 1 => 2, WRDE_DOOFFS = 2 => 1, WRDE_NOCMD = 4 => 4, WRDE_REUSE = 8 => 8,
    WRDE_SHOWERR = 0x10 => 0x10, WRDE_UNDEF = 0x20 => 0x20,
});

const WORD_RESULTS: Values = Values(rows! {
    WRDE_BADCHAR = 1 => 2, WRDE_BADVAL = 2 => 3, WRDE_CMDSUB = 3 => 4, WRDE_NOSPACE = 4 => 1,
    WRDE_SYNTAX = 6 => 5,
});

#[repr(C)]
struct Paths {
    gl_pathc: usize,
    gl_matchc: c_int,
    gl_offs: usize,
    gl_flags: c_int,
    gl_pathv: Ptr<Ptr<u8>>,
    gl_errfunc: usize,
    functions: Functions,
}
layout! { Paths = "glob_t", 88, gl_matchc @ 8, gl_offs @ 16, gl_flags @ 24, gl_pathv @ 32 }

impl Paths {
    fn append(&mut self, found: &[Text]) -> Result<()> {
        let first = self.gl_offs + self.gl_pathc;
        let kept = if self.gl_pathv.is_null() { 0 } else { first };
        self.gl_pathv = self.gl_pathv.reallocate(first + found.len() + 1)?;
        let slots = self.gl_pathv.slice_mut(first + found.len() + 1);
        slots[kept..].fill(Ptr::NULL);
        for (slot, path) in slots[first..].iter_mut().zip(found) {
            *slot = Ptr::duplicate(path.bytes())?;
            self.gl_pathc += 1;
        }
        Ok(())
    }
}

extern "C" fn glob(pattern: Text, flags: c_int, on_error: OnError, paths: &mut Paths) -> c_int {
    if flags & GLOB_APPEND == 0 {
        (paths.gl_pathc, paths.gl_pathv) = (0, Ptr::NULL);
        if flags & GLOB_DOOFFS == 0 {
            paths.gl_offs = 0;
        }
    }
    let Some(host_flags) = GLOB_FLAGS.to_host(flags) else {
        return GLOB_NOSYS;
    };
    let is_limited = flags & GLOB_LIMIT != 0;
    // With a limit, `gl_matchc` says how many paths the caller will take, unless it is zero.
    let most = (is_limited && paths.gl_matchc > 0).then_some(paths.gl_matchc as usize);
    let functions = (flags & GLOB_ALTDIRFUNC != 0).then_some(paths.functions);
    let result = source::search(
        pattern,
        host_flags,
        on_error,
        functions,
        is_limited,
        |found| {
            let kept = &found[..found.len().min(most.unwrap_or(usize::MAX))];
            paths.gl_matchc = kept.len() as c_int;
            paths.append(kept)?;
            require(kept.len() == found.len(), libc::E2BIG)
        },
    );
    let is_magic = host!(glob_pattern_p(pattern, 1) -> c_int) != 0;
    paths.gl_flags = flags & !GLOB_MAGCHAR | if is_magic { GLOB_MAGCHAR } else { 0 };
    match result.map_err(Errno::fail::<c_int>) {
        Ok(result) => GLOB_RESULTS.to_darwin(result).unwrap_or(0),
        Err(_) => GLOB_NOSPACE,
    }
}

extern "C" fn globfree(paths: &mut Paths) {
    let list = std::mem::replace(&mut paths.gl_pathv, Ptr::NULL);
    if !list.is_null() {
        list.at(paths.gl_offs)
            .slice(paths.gl_pathc)
            .iter()
            .for_each(|path| path.free());
        list.free();
    }
}

extern "C" fn fnmatch(pattern: Text, name: Text, flags: c_int) -> c_int {
    host!(fnmatch(pattern, name, MATCH_FLAGS.known_to_host(flags)) -> c_int)
}

extern "C" fn wordexp(text: Text, words: Ptr<()>, flags: c_int) -> c_int {
    let result = host!(wordexp(text, words, WORD_FLAGS.known_to_host(flags)) -> c_int);
    WORD_RESULTS.to_darwin(result).unwrap_or(result)
}

exports! {
    host(c"libc.so.6"): [wordfree],
    own: [glob, globfree, fnmatch, wordexp],
    named: ["glob$INODE64" => glob],
}
