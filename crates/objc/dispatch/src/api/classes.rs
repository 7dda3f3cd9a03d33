//! The classes of dispatch objects. They declare no state: an [`Object`]'s body follows its isa as
//! extra bytes, since pending work may read it after `dealloc`.

use objrun_runtime::{
    Declared, Instance, Method, NSObject, Protocol, declare_class, method, uncounted,
};

use super::object::{Object, dealloc};

#[derive(Default)]
pub(super) struct Counted;

declare_class!(Counted {
    name: c"OS_dispatch_object",
    superclass: NSObject,
    methods: counted_methods(),
});

/// The superclass of the system's static objects, which ignore retains and releases.
#[derive(Default)]
pub struct Permanent;

declare_class!(Permanent {
    name: c"OS_object",
    superclass: NSObject,
    methods: uncounted(),
});

#[derive(Default)]
pub(super) struct Static;

declare_class!(Static {
    name: c"OS_dispatch_static_object",
    superclass: Permanent,
    methods: [method(c"conformsToProtocol:", conforms_to_protocol)],
});

/// The class of all data objects. It inherits nothing of ours, so Foundation can put it under `NSData`.
#[derive(Default)]
pub struct DataObject;

declare_class!(DataObject {
    name: c"OS_dispatch_data",
    superclass: NSObject,
    methods: counted_methods(),
});

#[derive(Default)]
pub(super) struct EmptyData;

declare_class!(EmptyData {
    name: c"OS_dispatch_data_empty",
    superclass: DataObject,
    methods: uncounted(),
});

const fn counted_methods<T: Declared>() -> [Method<Instance<T>>; 2] {
    [
        // SAFETY: it takes just the receiver, and returns nothing.
        unsafe { Method::from_raw(c"dealloc", c"v16@0:8", dealloc as _) },
        method(c"conformsToProtocol:", conforms_to_protocol),
    ]
}

/// The headers give each kind of object a protocol, by which programs tell them apart.
fn conforms_to_protocol<T: Declared>(this: &Instance<T>, protocol: Option<Protocol>) -> bool {
    // SAFETY: only `Object` makes instances of the classes that have this method.
    let object = unsafe { &*std::ptr::from_ref(this).cast::<Object>() };
    protocol.is_some_and(
        |protocol| match protocol.name().bytes().strip_prefix(b"OS_dispatch_") {
            Some(kind) => {
                kind == b"object" || object.kinds().iter().any(|name| name.as_bytes() == kind)
            }
            None => NSObject::CLASS.adopts(protocol),
        },
    )
}
