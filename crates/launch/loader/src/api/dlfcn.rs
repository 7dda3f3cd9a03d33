//! `<dlfcn.h>`, but for `dladdr`, which is among the [address queries](super::addresses).

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::fmt::Arguments;

use objrun_plan::{Definition, ImageId, Resolution, Scope, Wanted};

use super::{Text, with_caller};
use crate::bind::Resolvers;
use crate::error::{Error, Result, log};
use crate::open::{Mode, open};
use crate::options::options;
use crate::process::{Process, current};
use crate::system::{LIBSYSTEM, Machine, preserving_errno};
use crate::unload::close;

const RTLD_NOW: c_int = 0x2;
const RTLD_LOCAL: c_int = 0x4;
const RTLD_NOLOAD: c_int = 0x10;
const RTLD_NODELETE: c_int = 0x80;
const RTLD_FIRST: c_int = 0x100;

const RTLD_NEXT: i64 = -1;
const RTLD_DEFAULT: i64 = -2;
const RTLD_SELF: i64 = -3;
const RTLD_MAIN_ONLY: i64 = -5;

/// A handle is its image's header, with this bit set for `RTLD_FIRST`.
const FIRST_ONLY: i64 = 1;

thread_local! {
    /// The last error, and whether `dlerror` has yet to return it.
    static LAST_ERROR: RefCell<(CString, bool)> = RefCell::default();
}

/// Logs a call, runs it, and leaves its error for `dlerror`.
fn reporting<T>(call: Arguments, action: impl FnOnce() -> Result<T>) -> Option<T> {
    if options().print_apis {
        log(call);
    }
    let result = preserving_errno(action);
    // A thread that is ending has lost the variable, and its errors with it.
    let _ = LAST_ERROR.try_with(|last| match &result {
        Ok(_) => last.borrow_mut().1 = false,
        Err(error) => drop(last.replace((
            CString::new(format!("{call}: {error}")).unwrap_or_default(),
            true,
        ))),
    });
    result.ok()
}

extern "C" fn dlerror() -> *const c_char {
    let pending = LAST_ERROR.try_with(|last| {
        let (message, is_new) = &mut *last.borrow_mut();
        std::mem::take(is_new).then_some(message.as_ptr())
    });
    pending.ok().flatten().unwrap_or_default()
}

with_caller!(dlopen => dlopen_from, dlopen_preflight => preflight_from, dlsym => dlsym_from);

extern "C-unwind" fn dlopen_from(path: Text, mode: c_int, caller: u64) -> i64 {
    let opened = reporting(format_args!("dlopen({path}, {mode})"), || {
        match (path.path(), mode & RTLD_FIRST != 0) {
            (None, false) => Ok(RTLD_DEFAULT),
            (None, true) => Ok(RTLD_MAIN_ONLY),
            (Some(path), is_first) => {
                let _span = objrun_trace::span("dyld", || format!("dlopen {}", path.display()));
                let mode = Mode {
                    bind_now: mode & RTLD_NOW != 0,
                    local: mode & RTLD_LOCAL != 0,
                    only_if_loaded: mode & RTLD_NOLOAD != 0,
                    keep: mode & RTLD_NODELETE != 0,
                    without_initializers: false,
                };
                let header = open(Wanted::Named(path), mode, caller)?;
                Ok(header as i64 | if is_first { FIRST_ONLY } else { 0 })
            }
        }
    });
    opened.unwrap_or(0)
}

extern "C-unwind" fn preflight_from(path: Text, _: u64, caller: u64) -> bool {
    let checked = reporting(format_args!("dlopen_preflight({path})"), || {
        let process = current();
        let (draft, _) =
            process.with_planned(Wanted::Named(path.path().unwrap_or("".as_ref())), caller)?;
        Error::check_complete(&draft.plan)?;
        let mut files = draft
            .plan
            .images_from(process.plan.next_id())
            .filter_map(|(_, node)| Some((node, node.image()?)));
        files.try_for_each(|(node, image)| {
            image
                .check_loadable()
                .map_err(|error| Error::file(&node.path, error))
        })
    });
    checked.is_some()
}

extern "C-unwind" fn dlclose(handle: i64) -> c_int {
    let closed = reporting(format_args!("dlclose({handle:#x})"), || {
        if matches!(handle, RTLD_DEFAULT | RTLD_MAIN_ONLY) {
            return Ok(());
        }
        close((handle & !FIRST_ONLY) as u64)
    });
    closed.map_or(-1, |()| 0)
}

extern "C-unwind" fn dlsym_from(handle: i64, name: Text, caller: u64) -> u64 {
    let shown = std::fmt::from_fn(|formatter| match handle {
        RTLD_NEXT => formatter.write_str("RTLD_NEXT"),
        RTLD_DEFAULT => formatter.write_str("RTLD_DEFAULT"),
        RTLD_SELF => formatter.write_str("RTLD_SELF"),
        RTLD_MAIN_ONLY => formatter.write_str("RTLD_MAIN_ONLY"),
        _ => write!(formatter, "{handle:#x}"),
    });
    let found = reporting(format_args!("dlsym({shown}, {name})"), || {
        let (process, name) = (current(), [b"_", name.bytes()].concat());
        let caller = process.caller(caller);
        let image = || {
            let image = process.image_with_header((handle & !FIRST_ONLY) as u64);
            Ok(image.ok_or(Error::Handle)?.id)
        };
        let scope = match handle {
            RTLD_DEFAULT => Scope::Everywhere { caller },
            RTLD_MAIN_ONLY => Scope::Only(ImageId::ROOT),
            RTLD_NEXT => Scope::Below(caller),
            RTLD_SELF => Scope::From(caller),
            _ if handle & FIRST_ONLY != 0 => Scope::Only(image()?),
            _ => Scope::From(image()?),
        };
        // An interposing library that says where to look is after the original.
        let client = (handle != RTLD_DEFAULT).then_some(caller);
        let (address, _) = process.find_symbol(scope, &name, client)?;
        Ok(address)
    });
    found.unwrap_or(0)
}

impl Process {
    /// The address that `client` is to use for `name`, and the image that defines it, if one does.
    pub(super) fn find_symbol(
        &self,
        scope: Scope,
        name: &[u8],
        client: Option<ImageId>,
    ) -> Result<(u64, Option<ImageId>)> {
        let lookup = |scope| {
            let found = self.loading_frameworks(|| match self.plan.lookup(&Machine, scope, name) {
                Ok(Some(definition)) => Ok(Resolution::Found(definition)),
                Ok(None) => Ok(Resolution::Missing { expected_in: None }),
                Err(error) => Err(Error::Other(error.to_string())),
            });
            found.map(Resolution::definition)
        };
        let mut definition = lookup(scope)?;
        // A system library has no load commands to say that it links libSystem.
        if let (None, Scope::From(library)) = (definition, scope)
            && self.plan[library].file().is_none()
            && let Some(libsystem) = self.system_library(LIBSYSTEM)
        {
            definition = lookup(Scope::Only(libsystem.id))?;
        }
        let address = definition
            .and_then(|definition| self.address_of(definition, Resolvers::Run, client))
            .ok_or_else(|| Error::Other("symbol not found".into()))?;
        let image = match definition {
            Some(Definition::File { image, .. } | Definition::System { library: image, .. }) => {
                Some(image)
            }
            _ => None,
        };
        let variable = crate::thread_locals::variable_at(self, address);
        Ok((variable.unwrap_or(address), image))
    }
}

objrun_exports::exports! {
    own: [dlopen, dlopen_preflight, dlopen_from, dlclose, dlsym, dlerror],
}
