//! The class of protocol objects, and the NSObject protocol.

use super::ns_object::{NS_OBJECT, PROPERTIES, itself, nothing};
use super::{class_ro, metaclass, metaclass_ro};
use crate::class::{Class, RawClass};
use crate::metadata::{ClassRo, MethodList};
use crate::methods;
use crate::object::Id;
use crate::protocol::{FullProtocol, Protocol};
use crate::reflect::protocol::{protocol_conformsToProtocol, protocol_getName};
use crate::selector::SelRef;
use crate::support::ffi::Text;

pub const PROTOCOL: Class = Class(&CLASS);

#[unsafe(export_name = "OBJC_CLASS_$_Protocol")]
static CLASS: RawClass = RawClass::new(Some(Class(&METACLASS)), Some(NS_OBJECT), &RO);
#[unsafe(export_name = "OBJC_METACLASS_$_Protocol")]
static METACLASS: RawClass = metaclass(&META_RO);

static META_RO: ClassRo = metaclass_ro(c"Protocol", MethodList::EMPTY);
static RO: ClassRo = class_ro(c"Protocol", size_of::<Class>(), METHODS);

// A protocol lasts as long as its image, so it is not counted.
const METHODS: MethodList = methods! {
    c"retain", c"@16@0:8" => itself;
    c"release", c"Vv16@0:8" => nothing;
    c"autorelease", c"@16@0:8" => itself;
    c"name", c"r*16@0:8" => protocol_getName;
    c"conformsTo:", c"c24@0:8@16" => conforms_to;
    c"isEqual:", c"c24@0:8@16" => is_equal;
    c"hash", c"Q16@0:8" => protocol_getName;
};

extern "C" fn conforms_to(protocol: Protocol, _: SelRef, other: Option<Protocol>) -> bool {
    protocol_conformsToProtocol(Some(protocol), other)
}

extern "C" fn is_equal(protocol: Protocol, _: SelRef, other: Id) -> bool {
    let other = other.filter(|other| other.class() == PROTOCOL);
    // SAFETY: an instance of this class is a protocol.
    other.is_some_and(|other| protocol.is_same(Protocol(unsafe { other.field(0) })))
}

pub const NS_OBJECT_PROTOCOL: Protocol = Protocol(&DEFINITION.base);

static DEFINITION: FullProtocol = FullProtocol::new(
    Text::new(c"NSObject"),
    [REQUIRED, MethodList::EMPTY, OPTIONAL, MethodList::EMPTY],
    PROPERTIES.list(),
);

const REQUIRED: MethodList = methods! {
    c"isEqual:", c"c24@0:8@16";
    c"class", c"#16@0:8";
    c"self", c"@16@0:8";
    c"performSelector:", c"@24@0:8:16";
    c"performSelector:withObject:", c"@32@0:8:16@24";
    c"performSelector:withObject:withObject:", c"@40@0:8:16@24@32";
    c"isProxy", c"c16@0:8";
    c"isKindOfClass:", c"c24@0:8#16";
    c"isMemberOfClass:", c"c24@0:8#16";
    c"conformsToProtocol:", c"c24@0:8@16";
    c"respondsToSelector:", c"c24@0:8:16";
    c"retain", c"@16@0:8";
    c"release", c"Vv16@0:8";
    c"autorelease", c"@16@0:8";
    c"retainCount", c"Q16@0:8";
    c"zone", c"^{_NSZone=}16@0:8";
    c"hash", c"Q16@0:8";
    c"superclass", c"#16@0:8";
    c"description", c"@16@0:8";
};

const OPTIONAL: MethodList = methods! {
    c"debugDescription", c"@16@0:8";
};
