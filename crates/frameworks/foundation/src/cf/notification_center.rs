//! CFNotificationCenter. The local one is Foundation's default center.
//!
//! Darwin's carries only names, and delivers them on the main queue. In a Mach-O program they go by way
//! of libSystem's `notify`. An observer or an object here may be any pointer, and is only compared.

use std::collections::BTreeSet;
use std::ffi::{CString, c_char, c_int};
use std::sync::OnceLock;

use parking_lot::Mutex;

use super::base::{CFIndex, CFOptionFlags};
use super::context::callback;
use crate::concurrency::dispatch::Queue;
use crate::concurrency::{Recipient, darwin_function};
use crate::prelude::*;

cf_type!(CFNotificationCenterGetTypeID);

impl HasCounterpart for NSNotificationCenter {
    const TYPE_ID: fn() -> CFTypeID = CFNotificationCenterGetTypeID;
}

callback!(NotificationCallback = fn(&Counterpart, usize, &NSString, Option<&AnyObject>, Option<&NSDictionary>));

#[block]
type NotifyHandler = fn(c_int);

static DARWIN: OnceLock<&NSNotificationCenter> = OnceLock::new();

fn is_darwin(center: &NSNotificationCenter) -> bool {
    DARWIN.get().is_some_and(|darwin| darwin.is(center))
}

fn c_name(name: &NSString) -> CString {
    CString::new(name.text().as_bytes()).unwrap_or_default()
}

fn deliver_darwin(name: &NSString) {
    darwin_center().post(name, None, None);
}

/// A name is registered once, for good.
fn listen_to_notify(name: &NSString) {
    type Register =
        unsafe extern "C" fn(*const c_char, &mut c_int, &AnyObject, &NotifyHandler) -> u32;
    static NAMES: Mutex<BTreeSet<CString>> = Mutex::new(BTreeSet::new());
    // SAFETY: this is its type.
    let Some(register) = (unsafe { darwin_function::<Register>(c"notify_register_dispatch") })
    else {
        return;
    };
    let (text, name) = (c_name(name), name.copy().cast::<NSString>());
    if NAMES.lock().insert(text.clone()) {
        let handler = NotifyHandler::new(move |_| deliver_darwin(&name));
        // SAFETY: the name is a C string.
        unsafe { register(text.as_ptr(), &mut 0, Queue::main().as_object(), &handler) };
    }
}

fn post_darwin(name: &NSString) {
    // SAFETY: this is its type, and the name is a C string.
    unsafe {
        if let Some(post) =
            darwin_function::<unsafe extern "C" fn(*const c_char) -> u32>(c"notify_post")
        {
            post(c_name(name).as_ptr());
            return;
        }
    }
    let name = name.copy().cast::<NSString>();
    Queue::main().spawn(move || deliver_darwin(&name));
}

#[function]
fn CFNotificationCenterGetLocalCenter() -> &'static Counterpart {
    NSNotificationCenter::shared().counterpart()
}

fn darwin_center() -> &'static NSNotificationCenter {
    DARWIN.get_or_init(|| NSNotificationCenter::with(Default::default()).leak())
}

#[function]
fn CFNotificationCenterGetDarwinNotifyCenter() -> &'static Counterpart {
    darwin_center().counterpart()
}

/// Only a distributed center can be suspended.
#[function]
fn CFNotificationCenterAddObserver(
    center: Unbridged<NSNotificationCenter>,
    observer: Option<&AnyObject>,
    callback: NotificationCallback,
    name: Option<&NSString>,
    object: Option<&AnyObject>,
    _suspension_behavior: CFIndex,
) {
    let Some(callback) = callback.0 else { return };
    let (own_center, address) = (Weak::new(center.0), observer.map_or(0, AnyObject::address));
    let recipient = Recipient::Function(Box::new(move |name, object, user_info| {
        // SAFETY: the program gave the function with this observer.
        own_center.get().inspect(|center| unsafe {
            callback(center.counterpart(), address, name, object, user_info)
        });
    }));
    center.register(
        observer,
        name,
        object.filter(|_| !is_darwin(&center)),
        recipient,
    );
    if let Some(name) = name.filter(|_| is_darwin(&center)) {
        listen_to_notify(name);
    }
}

#[function]
fn CFNotificationCenterRemoveObserver(
    center: Unbridged<NSNotificationCenter>,
    observer: Option<&AnyObject>,
    name: Option<&NSString>,
    object: Option<&AnyObject>,
) {
    center.unregister(observer, name, object.filter(|_| !is_darwin(&center)));
}

#[function]
fn CFNotificationCenterRemoveEveryObserver(
    center: Unbridged<NSNotificationCenter>,
    observer: Option<&AnyObject>,
) {
    center.unregister(observer, None, None);
}

#[function]
fn CFNotificationCenterPostNotification(
    center: Unbridged<NSNotificationCenter>,
    name: &NSString,
    object: Option<&AnyObject>,
    user_info: Option<&NSDictionary>,
    _delivers_immediately: bool,
) {
    match is_darwin(&center) {
        true => post_darwin(name),
        false => center.post(name, object, user_info),
    }
}

/// The options concern only a distributed center.
#[function]
fn CFNotificationCenterPostNotificationWithOptions(
    center: Unbridged<NSNotificationCenter>,
    name: &NSString,
    object: Option<&AnyObject>,
    user_info: Option<&NSDictionary>,
    _options: CFOptionFlags,
) {
    CFNotificationCenterPostNotification(center, name, object, user_info, true);
}
