//! The few calls of other frameworks that programs make without needing the rest. They have no headers.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use parking_lot::Mutex;

use crate::prelude::*;

string_constants! {
    kSCPropNetProxiesHTTPEnable = "HTTPEnable",
    kSCPropNetProxiesHTTPPort = "HTTPPort",
    kSCPropNetProxiesHTTPProxy = "HTTPProxy",
    kSCPropNetProxiesHTTPSEnable = "HTTPSEnable",
    kSCPropNetProxiesHTTPSPort = "HTTPSPort",
    kSCPropNetProxiesHTTPSProxy = "HTTPSProxy",
    kSCPropNetProxiesFTPEnable = "FTPEnable",
    kSCPropNetProxiesFTPPort = "FTPPort",
    kSCPropNetProxiesFTPProxy = "FTPProxy",
    kSCPropNetProxiesGopherEnable = "GopherEnable",
    kSCPropNetProxiesGopherPort = "GopherPort",
    kSCPropNetProxiesGopherProxy = "GopherProxy",
    kSCPropNetProxiesRTSPEnable = "RTSPEnable",
    kSCPropNetProxiesRTSPPort = "RTSPPort",
    kSCPropNetProxiesRTSPProxy = "RTSPProxy",
    kSCPropNetProxiesSOCKSEnable = "SOCKSEnable",
    kSCPropNetProxiesSOCKSPort = "SOCKSPort",
    kSCPropNetProxiesSOCKSProxy = "SOCKSProxy",
    kSCPropNetProxiesExceptionsList = "ExceptionsList",
    kSCPropNetProxiesExcludeSimpleHostnames = "ExcludeSimpleHostnames",
    kSCPropNetProxiesProxyAutoConfigEnable = "ProxyAutoConfigEnable",
    kSCPropNetProxiesProxyAutoConfigURLString = "ProxyAutoConfigURLString",
    kSCPropNetProxiesProxyAutoDiscoveryEnable = "ProxyAutoDiscoveryEnable",
    kSCDynamicStoreUseSessionKeys = "UseSessionKeys",
}

/// SystemConfiguration's store is good only for asking about proxies.
#[function]
fn SCDynamicStoreCreate() -> Id {
    NSObject::new()
}

#[function]
fn SCDynamicStoreCreateWithOptions() -> Id {
    NSObject::new()
}

/// Linux has no system-wide proxies, so programs go on to `http_proxy` and its kin.
#[function]
fn SCDynamicStoreCopyProxies(_store: Option<&AnyObject>) -> Retained<NSDictionary> {
    NSDictionary::of([])
}

/// CoreServices' `FSRef` is 80 opaque bytes. Ours begins with a pointer to its path, which is kept for good.
const REFERENCE_SIZE: usize = 80;

const BAD_PARAMETER: i32 = -50;
const FILE_NOT_FOUND: i32 = -43;
const PATH_TOO_LONG: i32 = -2110;

/// # Safety
/// The reference is null or an `FSRef`.
#[function]
unsafe fn FSPathMakeRef(path: Option<&CStr>, reference: *mut u8, is_folder: Out<bool>) -> i32 {
    static PATHS: Mutex<BTreeSet<&CStr>> = Mutex::new(BTreeSet::new());
    let Some(path) = path.filter(|_| !reference.is_null()) else {
        return BAD_PARAMETER;
    };
    let Ok(real) = Path::new(OsStr::from_bytes(path.to_bytes())).canonicalize() else {
        return FILE_NOT_FOUND;
    };
    is_folder.set(real.is_dir());
    let real = CString::new(real.as_os_str().as_bytes()).unwrap_or_default();
    let mut paths = PATHS.lock();
    let kept = paths
        .get(&*real)
        .copied()
        .unwrap_or_else(|| Box::leak(real.into()));
    paths.insert(kept);
    // SAFETY: the caller's promise.
    unsafe {
        reference.write_bytes(0, REFERENCE_SIZE);
        reference
            .cast::<*const c_char>()
            .write_unaligned(kept.as_ptr());
    }
    0
}

/// # Safety
/// The reference is null, zeroed or from [`FSPathMakeRef`], and the buffer has that much room.
#[function]
unsafe fn FSRefMakePath(reference: *const u8, buffer: *mut u8, room: u32) -> i32 {
    if reference.is_null() || buffer.is_null() {
        return BAD_PARAMETER;
    }
    // SAFETY: the caller's promise.
    unsafe {
        let path = reference.cast::<*const c_char>().read_unaligned();
        if path.is_null() {
            return FILE_NOT_FOUND;
        }
        let bytes = CStr::from_ptr(path).to_bytes_with_nul();
        if bytes.len() > room as usize {
            return PATH_TOO_LONG;
        }
        buffer.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
    }
    0
}
