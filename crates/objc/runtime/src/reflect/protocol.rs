//! Describing protocols, and building them at run time.
//!
//! Reading takes no lock. A builder adds to its lists under the runtime lock. Until the protocol is
//! registered only its maker has it, and must not read it on one thread while building on another.

use std::ffi::c_uint;
use std::sync::atomic::Ordering::Relaxed;

use super::property::{Attribute, PropertyRef, describe};
use crate::metadata::{List, MethodEntry, MethodList, Property};
use crate::names::{self, Kind};
use crate::protocol::{self, FullProtocol, Protocol};
use crate::selector::{Sel, SelRef};
use crate::support::ffi::{Bool, Out, Text, malloc_list};
use crate::{inform, state};

const UNDER_CONSTRUCTION: u32 = 1 << 31;

/// `struct objc_method_description`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Description {
    name: Option<Sel>,
    types: Option<Text>,
}

impl From<MethodEntry> for Description {
    fn from(entry: MethodEntry) -> Self {
        Self {
            name: Some(Sel::register(entry.name)),
            types: entry.types,
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_getProtocol(name: Option<Text>) -> Option<Protocol> {
    Protocol::named(name?)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_copyProtocolList(count: Out<c_uint>) -> *mut Protocol {
    crate::launch::start();
    malloc_list(protocol::NAMES.lock().data().iter(), count)
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_getName(protocol: Option<Protocol>) -> Text {
    protocol.map_or(Text::new(c"nil"), |protocol| {
        names::shown(Kind::Protocol, protocol.name())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_conformsToProtocol(
    protocol: Option<Protocol>,
    other: Option<Protocol>,
) -> bool {
    protocol
        .zip(other)
        .is_some_and(|(protocol, other)| protocol.conforms_to(other))
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_isEqual(protocol: Option<Protocol>, other: Option<Protocol>) -> bool {
    protocol == other
        || protocol
            .zip(other)
            .is_some_and(|(protocol, other)| protocol.is_same(other))
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_copyProtocolList(
    protocol: Option<Protocol>,
    count: Out<c_uint>,
) -> *mut Protocol {
    malloc_list(
        protocol
            .into_iter()
            .flat_map(Protocol::inherited)
            .map(|parent| parent.canonical()),
        count,
    )
}

/// The declaring protocol, the method, and its position among all of that protocol's methods.
fn find_method(
    protocol: Option<Protocol>,
    selector: SelRef,
    required: Bool,
    instance: Bool,
) -> Option<(Protocol, MethodEntry, usize)> {
    let (name, kind) = (
        selector.get()?.name(),
        Protocol::method_kind(required.get(), instance.get()),
    );
    protocol?.canonical().search(&|each| {
        let lists = &each.0.methods;
        let (index, entry) = lists[kind]
            .get()
            .iter()
            .enumerate()
            .find(|(_, entry)| entry.name == name)?;
        Some((
            each,
            entry,
            lists[..kind]
                .iter()
                .map(|list| list.get().iter().len())
                .sum::<usize>()
                + index,
        ))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_getMethodDescription(
    protocol: Option<Protocol>,
    selector: SelRef,
    required: Bool,
    instance: Bool,
) -> Description {
    find_method(protocol, selector, required, instance)
        .map(|(_, entry, _)| entry.into())
        .unwrap_or_default()
}

#[unsafe(no_mangle)]
pub extern "C" fn _protocol_getMethodTypeEncoding(
    protocol: Option<Protocol>,
    selector: SelRef,
    required: Bool,
    instance: Bool,
) -> Option<Text> {
    let (declarer, entry, position) = find_method(protocol, selector, required, instance)?;
    declarer.extended_method_types(position).or(entry.types)
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_copyMethodDescriptionList(
    protocol: Option<Protocol>,
    required: Bool,
    instance: Bool,
    count: Out<c_uint>,
) -> *mut Description {
    let kind = Protocol::method_kind(required.get(), instance.get());
    malloc_list(
        protocol
            .into_iter()
            .flat_map(|protocol| protocol.canonical().0.methods[kind].get().iter())
            .map(Description::from),
        count,
    )
}

/// Compilers list optional properties with the required ones, so there are no others to find.
fn properties(
    protocol: Option<Protocol>,
    required: Bool,
    instance: Bool,
) -> impl Iterator<Item = &'static Property> {
    let list = protocol
        .filter(|_| required.get())
        .and_then(|protocol| protocol.canonical().properties(instance.get()));
    list.into_iter().flat_map(|list| list.get().iter())
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_getProperty(
    protocol: Option<Protocol>,
    name: Option<Text>,
    required: Bool,
    instance: Bool,
) -> PropertyRef {
    protocol?.search(&|each| {
        properties(Some(each), required, instance).find(|property| Some(property.name) == name)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_copyPropertyList(
    protocol: Option<Protocol>,
    count: Out<c_uint>,
) -> *mut &'static Property {
    protocol_copyPropertyList2(protocol, count, true.into(), true.into())
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_copyPropertyList2(
    protocol: Option<Protocol>,
    count: Out<c_uint>,
    required: Bool,
    instance: Bool,
) -> *mut &'static Property {
    malloc_list(properties(protocol, required, instance), count)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_allocateProtocol(name: Option<Text>) -> Option<Protocol> {
    let name = name
        .filter(|&name| Protocol::named(name).is_none())?
        .interned();
    let protocol = &Box::leak(Box::new(FullProtocol::new(
        name,
        [MethodList::EMPTY; 4],
        List::EMPTY,
    )))
    .base;
    protocol.flags.store(UNDER_CONSTRUCTION, Relaxed);
    Some(Protocol(protocol))
}

fn is_under_construction(protocol: Protocol) -> bool {
    protocol.canonical().0.flags.load(Relaxed) & UNDER_CONSTRUCTION != 0
}

/// Runs `change` if the protocol can still be changed, and otherwise says why not.
fn build(caller: &str, protocol: Option<Protocol>, change: impl FnOnce(Protocol)) {
    let _runtime = state::lock();
    match protocol {
        Some(protocol) if is_under_construction(protocol) => change(protocol),
        Some(protocol) => inform!(
            "{caller}: protocol '{}' is not under construction!",
            protocol.name()
        ),
        None => {}
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_registerProtocol(protocol: Option<Protocol>) {
    build("objc_registerProtocol", protocol, |protocol| {
        protocol.0.flags.store(0, Relaxed);
        protocol.register();
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_addProtocol(protocol: Option<Protocol>, addition: Option<Protocol>) {
    let Some(addition) = addition else { return };
    build("protocol_addProtocol", protocol, |protocol| {
        if is_under_construction(addition) {
            return inform!(
                "protocol_addProtocol: added protocol '{}' is still under construction!",
                addition.name()
            );
        }
        let list = &protocol.0.protocols;
        // SAFETY: a protocol under construction starts with null lists, and is its maker's.
        list.set(unsafe { list.get().pushed(addition) });
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn protocol_addMethodDescription(
    protocol: Option<Protocol>,
    selector: SelRef,
    types: Option<Text>,
    required: Bool,
    instance: Bool,
) {
    let Some(selector) = selector.get() else {
        return;
    };
    build("protocol_addMethodDescription", protocol, |protocol| {
        let list = &protocol.0.methods[Protocol::method_kind(required.get(), instance.get())];
        let entry = MethodEntry {
            name: selector.name(),
            types: Some(types.unwrap_or(Text::new(c"")).interned()),
            imp: None,
        };
        // SAFETY: a protocol under construction starts with null lists, and is its maker's.
        list.set(unsafe { list.get().pushed(entry) });
    });
}

/// # Safety
/// `attributes` is null, or has `count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn protocol_addProperty(
    protocol: Option<Protocol>,
    name: Option<Text>,
    attributes: *const Attribute,
    count: c_uint,
    required: Bool,
    instance: Bool,
) {
    let Some(name) = name else { return };
    build("protocol_addProperty", protocol, |protocol| {
        if let (Some(list), true) = (protocol.properties(instance.get()), required.get()) {
            // SAFETY: the caller's promise.
            let property = unsafe { describe(name, attributes, count) };
            // SAFETY: a protocol under construction starts with null lists, and is its maker's.
            list.set(unsafe { list.get().pushed(property) });
        }
    });
}
