//! The classes of dispatch objects. They declare no state: an [`Object`]'s body follows its isa as
//! extra bytes, since pending work may read it after `dealloc`.

use objrun_runtime::expansion::MethodList;
use objrun_runtime::{Declared, NSObject, Protocol, SelRef, UNCOUNTED, declare_class, methods};

use super::object::{Object, dealloc};

#[derive(Clone, Copy)]
pub(super) struct Counted;

declare_class!(Counted {
    name: c"OS_dispatch_object",
    superclass: NSObject,
    methods: COUNTED,
});

/// The superclass of the system's static objects, which ignore retains and releases.
#[derive(Clone, Copy)]
pub struct Permanent;

declare_class!(Permanent {
    name: c"OS_object",
    superclass: NSObject,
    methods: UNCOUNTED,
});

#[derive(Clone, Copy)]
pub(super) struct Static;

declare_class!(Static {
    name: c"OS_dispatch_static_object",
    superclass: Permanent,
    methods: methods! { c"conformsToProtocol:", c"c24@0:8@16" => conforms_to_protocol; },
});

/// The class of all data objects. It inherits nothing of ours, so Foundation can put it under `NSData`.
#[derive(Clone, Copy)]
pub struct DataObject;

declare_class!(DataObject {
    name: c"OS_dispatch_data",
    superclass: NSObject,
    methods: COUNTED,
});

#[derive(Clone, Copy)]
pub(super) struct EmptyData;

declare_class!(EmptyData {
    name: c"OS_dispatch_data_empty",
    superclass: DataObject,
    methods: UNCOUNTED,
});

const COUNTED: MethodList = methods! {
    c"dealloc", c"v16@0:8" => dealloc;
    c"conformsToProtocol:", c"c24@0:8@16" => conforms_to_protocol;
};

/// The headers give each kind of object a protocol, by which programs tell them apart.
extern "C" fn conforms_to_protocol(object: &Object, _: SelRef, protocol: Option<Protocol>) -> bool {
    protocol.is_some_and(
        |protocol| match protocol.name().bytes().strip_prefix(b"OS_dispatch_") {
            Some(kind) => {
                kind == b"object" || object.kinds().iter().any(|name| name.as_bytes() == kind)
            }
            None => NSObject::CLASS.adopts(protocol),
        },
    )
}
