//! NSObject. A class method that is missing here is the instance method, which classes inherit
//! from the root class. Methods ignore trailing arguments that they do not need.

use std::ffi::c_void;
use std::sync::atomic::AtomicU32;

use super::protocol::NS_OBJECT_PROTOCOL;
use super::{class_ro, metaclass_ro};
use crate::class::{Class, RawClass};
use crate::message::{Imp, forward, lookup};
use crate::metadata::{ClassRo, FixedList, Ivar, MethodList, OneProtocol, Property};
use crate::object::arc::*;
use crate::object::lifecycle::{_objc_rootAlloc, _objc_rootAllocWithZone, _objc_rootDealloc};
use crate::object::shortcuts::{objc_alloc_init, objc_opt_class};
use crate::object::{Id, Object};
use crate::protocol::Protocol;
use crate::selector::{SelRef, known, sel_getName};
use crate::supplier::{self, Missing};
use crate::support::ffi::Text;
use crate::{fatal, imp, methods};

pub const NS_OBJECT: Class = Class(&CLASS);

#[unsafe(export_name = "OBJC_CLASS_$_NSObject")]
static CLASS: RawClass = RawClass::new(Some(Class(&METACLASS)), None, &RO);

#[unsafe(export_name = "OBJC_METACLASS_$_NSObject")]
pub(super) static METACLASS: RawClass =
    RawClass::new(Some(Class(&METACLASS)), Some(Class(&CLASS)), &META_RO);

/// Compiled code reads all 64 bits of an offset.
#[unsafe(export_name = "OBJC_IVAR_$_NSObject.isa")]
static ISA_OFFSET: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];

static IVARS: FixedList<Ivar, 1> = FixedList::new([Ivar {
    offset: Some(&ISA_OFFSET[0]),
    name: Some(Text::new(c"isa")),
    types: Some(Text::new(c"#")),
    alignment_shift: 3,
    size: 8,
}]);

pub(super) static PROPERTIES: FixedList<Property, 4> = FixedList::new([
    Property::new(Text::new(c"hash"), Text::new(c"TQ,R")),
    Property::new(Text::new(c"superclass"), Text::new(c"T#,R")),
    Property::new(Text::new(c"description"), Text::new(c"T@\"NSString\",R,C")),
    Property::new(
        Text::new(c"debugDescription"),
        Text::new(c"T@\"NSString\",R,C"),
    ),
]);

static PROTOCOLS: OneProtocol = OneProtocol::new(NS_OBJECT_PROTOCOL);

static RO: ClassRo = ClassRo {
    flags: ClassRo::ROOT,
    instance_start: 0,
    ivars: IVARS.list(),
    properties: PROPERTIES.list(),
    protocols: PROTOCOLS.list(),
    ..class_ro(c"NSObject", size_of::<Class>(), INSTANCE_METHODS)
};

static META_RO: ClassRo = ClassRo {
    flags: ClassRo::ROOT | ClassRo::META,
    protocols: PROTOCOLS.list(),
    ..metaclass_ro(c"NSObject", CLASS_METHODS)
};

const INSTANCE_METHODS: MethodList = methods! {
    c"init", c"@16@0:8" => _objc_rootInit;
    c"dealloc", c"v16@0:8" => _objc_rootDealloc;
    c"finalize", c"v16@0:8" => nothing;
    c"retain", c"@16@0:8" => _objc_rootRetain;
    c"release", c"Vv16@0:8" => _objc_rootRelease;
    c"autorelease", c"@16@0:8" => _objc_rootAutorelease;
    c"retainCount", c"Q16@0:8" => _objc_rootRetainCount;
    c"_tryRetain", c"c16@0:8" => _objc_rootTryRetain;
    c"_isDeallocating", c"c16@0:8" => _objc_rootIsDeallocating;
    c"allowsWeakReference", c"c16@0:8" => allows_weak_reference;
    c"retainWeakReference", c"c16@0:8" => retain_weak_reference;
    c"zone", c"^{_NSZone=}16@0:8" => _objc_rootZone;
    c"copy", c"@16@0:8" => copy;
    c"mutableCopy", c"@16@0:8" => mutable_copy;
    c"self", c"@16@0:8" => itself;
    c"class", c"#16@0:8" => class;
    c"superclass", c"#16@0:8" => superclass;
    c"hash", c"Q16@0:8" => _objc_rootHash;
    c"isEqual:", c"c24@0:8@16" => is_equal;
    c"isKindOfClass:", c"c24@0:8#16" => is_kind_of_class;
    c"isMemberOfClass:", c"c24@0:8#16" => is_member_of_class;
    c"isProxy", c"c16@0:8" => nothing;
    c"isFault", c"c16@0:8" => nothing;
    c"conformsToProtocol:", c"c24@0:8@16" => conforms_to_protocol;
    c"respondsToSelector:", c"c24@0:8:16" => responds_to_selector;
    c"methodForSelector:", c"^?24@0:8:16" => method_for_selector;
    c"performSelector:", c"@24@0:8:16" => perform_selector;
    c"performSelector:withObject:", c"@32@0:8:16@24" => perform_selector;
    c"performSelector:withObject:withObject:", c"@40@0:8:16@24@32" => perform_selector;
    c"forwardingTargetForSelector:", c"@24@0:8:16" => nothing;
    c"methodSignatureForSelector:", c"@24@0:8:16" => needs_framework;
    c"forwardInvocation:", c"v24@0:8@16" => needs_framework;
    c"doesNotRecognizeSelector:", c"v24@0:8:16" => does_not_recognize_selector;
    c"description", c"@16@0:8" => description;
    c"debugDescription", c"@16@0:8" => debug_description;
};

// Swizzling an instance method must not reach classes, so the commonest are listed again.
const CLASS_METHODS: MethodList = methods! {
    c"load", c"v16@0:8" => nothing;
    c"initialize", c"v16@0:8" => nothing;
    c"alloc", c"@16@0:8" => _objc_rootAlloc;
    c"allocWithZone:", c"@24@0:8^{_NSZone=}16" => _objc_rootAllocWithZone;
    c"new", c"@16@0:8" => objc_alloc_init;
    c"init", c"@16@0:8" => itself;
    c"dealloc", c"v16@0:8" => nothing;
    c"retain", c"@16@0:8" => itself;
    c"release", c"Vv16@0:8" => nothing;
    c"autorelease", c"@16@0:8" => itself;
    c"retainCount", c"Q16@0:8" => _objc_rootRetainCount;
    c"copy", c"@16@0:8" => itself;
    c"mutableCopy", c"@16@0:8" => itself;
    c"copyWithZone:", c"@24@0:8^{_NSZone=}16" => itself;
    c"mutableCopyWithZone:", c"@24@0:8^{_NSZone=}16" => itself;
    c"self", c"@16@0:8" => itself;
    c"class", c"#16@0:8" => itself;
    c"superclass", c"#16@0:8" => superclass_of_class;
    c"hash", c"Q16@0:8" => _objc_rootHash;
    c"isEqual:", c"c24@0:8@16" => is_equal;
    c"isKindOfClass:", c"c24@0:8#16" => class_is_kind_of_class;
    c"isMemberOfClass:", c"c24@0:8#16" => class_is_member_of_class;
    c"isSubclassOfClass:", c"c24@0:8#16" => is_subclass_of_class;
    c"isAncestorOfObject:", c"c24@0:8@16" => is_ancestor_of_object;
    c"conformsToProtocol:", c"c24@0:8@16" => class_conforms_to_protocol;
    c"respondsToSelector:", c"c24@0:8:16" => class_responds_to_selector;
    c"instancesRespondToSelector:", c"c24@0:8:16" => instances_respond_to_selector;
    c"methodForSelector:", c"^?24@0:8:16" => method_for_selector;
    c"instanceMethodForSelector:", c"^?24@0:8:16" => instance_method_for_selector;
    c"resolveInstanceMethod:", c"c24@0:8:16" => decline_to_resolve;
    c"resolveClassMethod:", c"c24@0:8:16" => decline_to_resolve;
    c"forwardingTargetForSelector:", c"@24@0:8:16" => nothing;
    c"methodSignatureForSelector:", c"@24@0:8:16" => needs_framework;
    c"instanceMethodSignatureForSelector:", c"@24@0:8:16" => needs_framework;
    c"forwardInvocation:", c"v24@0:8@16" => needs_framework;
    c"doesNotRecognizeSelector:", c"v24@0:8:16" => does_not_recognize_selector;
    c"description", c"@16@0:8" => description;
    c"debugDescription", c"@16@0:8" => debug_description;
};

/// A class whose resolver is this one need not be asked.
pub(crate) static DECLINE_TO_RESOLVE: Imp = imp!(decline_to_resolve);

extern "C" fn decline_to_resolve() -> bool {
    false
}

/// Serves for `void`, `NO` and nil alike.
pub(crate) extern "C" fn nothing() -> usize {
    0
}

pub(crate) extern "C" fn itself(object: Id) -> Id {
    object
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootInit(object: Id) -> Id {
    object
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootHash(object: Id) -> usize {
    object.map_or(0, Object::address)
}

/// There are no zones. Null means the default one wherever a zone is taken.
#[unsafe(no_mangle)]
pub extern "C" fn _objc_rootZone(_: Id) -> *const c_void {
    std::ptr::null()
}

extern "C-unwind" fn allows_weak_reference(object: Object) -> bool {
    !object.ask_whether(known::IS_DEALLOCATING, ())
}

extern "C-unwind" fn retain_weak_reference(object: Object) -> bool {
    object.ask_whether(known::TRY_RETAIN, ())
}

extern "C-unwind" fn copy(object: Object) -> Id {
    object.ask_with_zone(known::COPY_WITH_ZONE)
}

extern "C-unwind" fn mutable_copy(object: Object) -> Id {
    object.ask_with_zone(known::MUTABLE_COPY_WITH_ZONE)
}

extern "C" fn class(object: Object) -> Class {
    object.class()
}

/// The answer to `-class`, which may hide a subclass made at run time.
#[inline(always)]
fn stated_class(object: Object) -> Option<Class> {
    // SAFETY: `-class` returns a class.
    objc_opt_class(Some(object)).map(|class| Class(unsafe { class.field(0) }).realized())
}

extern "C-unwind" fn superclass(object: Object) -> Option<Class> {
    stated_class(object)?.superclass()
}

extern "C" fn superclass_of_class(class: Class) -> Option<Class> {
    class.superclass()
}

extern "C" fn is_equal(object: Object, _: SelRef, other: Id) -> bool {
    Some(object) == other
}

extern "C" fn is_subclass_of_class(class: Class, _: SelRef, other: Option<Class>) -> bool {
    other.is_some_and(|other| class.inherits_from(other))
}

extern "C-unwind" fn is_kind_of_class(
    object: Object,
    selector: SelRef,
    other: Option<Class>,
) -> bool {
    stated_class(object).is_some_and(|class| is_subclass_of_class(class, selector, other))
}

extern "C" fn class_is_kind_of_class(class: Class, selector: SelRef, other: Option<Class>) -> bool {
    is_subclass_of_class(class.metaclass(), selector, other)
}

extern "C-unwind" fn is_ancestor_of_object(class: Class, selector: SelRef, object: Id) -> bool {
    object.is_some_and(|object| is_kind_of_class(object, selector, Some(class)))
}

extern "C-unwind" fn is_member_of_class(object: Object, _: SelRef, other: Option<Class>) -> bool {
    stated_class(object) == other
}

extern "C" fn class_is_member_of_class(class: Class, _: SelRef, other: Option<Class>) -> bool {
    Some(class.metaclass()) == other
}

extern "C" fn class_conforms_to_protocol(
    class: Class,
    _: SelRef,
    protocol: Option<Protocol>,
) -> bool {
    protocol.is_some_and(|protocol| class.lineage().any(|class| class.adopts(protocol)))
}

extern "C-unwind" fn conforms_to_protocol(
    object: Object,
    selector: SelRef,
    protocol: Option<Protocol>,
) -> bool {
    stated_class(object).is_some_and(|class| class_conforms_to_protocol(class, selector, protocol))
}

extern "C-unwind" fn instances_respond_to_selector(
    class: Class,
    _: SelRef,
    selector: SelRef,
) -> bool {
    lookup::responds(class, selector)
}

extern "C-unwind" fn responds_to_selector(
    object: Object,
    command: SelRef,
    selector: SelRef,
) -> bool {
    stated_class(object)
        .is_some_and(|class| instances_respond_to_selector(class, command, selector))
}

extern "C-unwind" fn class_responds_to_selector(
    class: Class,
    command: SelRef,
    selector: SelRef,
) -> bool {
    instances_respond_to_selector(class.metaclass(), command, selector)
}

fn refuse_null_selector(receiver: Object) {
    // SAFETY: this is the signature of `doesNotRecognizeSelector:`.
    unsafe { receiver.send(known::DOES_NOT_RECOGNIZE, (0usize,)) }
}

fn implementation(receiver: Object, class: Class, selector: SelRef) -> Imp {
    let selector = selector
        .get()
        .ok_or_else(|| refuse_null_selector(receiver))
        .ok();
    selector
        .and_then(|selector| lookup::implementation(class, selector))
        .unwrap_or_else(forward::forwarding_imp)
}

extern "C-unwind" fn method_for_selector(object: Object, _: SelRef, selector: SelRef) -> Imp {
    implementation(object, object.class(), selector)
}

extern "C-unwind" fn instance_method_for_selector(
    class: Class,
    _: SelRef,
    selector: SelRef,
) -> Imp {
    implementation(class.as_object(), class, selector)
}

/// Arguments that were not passed are whatever their registers hold, as the method will not read them.
extern "C-unwind" fn perform_selector(
    object: Object,
    _: SelRef,
    selector: SelRef,
    first: usize,
    second: usize,
) -> usize {
    let Ok(selector) = selector.get().ok_or_else(|| refuse_null_selector(object)) else {
        return 0;
    };
    // SAFETY: the caller promises a method that takes at most two words and returns at most one.
    unsafe { object.send(selector, (first, second)) }
}

extern "C" fn does_not_recognize_selector(object: Id, _: SelRef, selector: SelRef) {
    forward::unrecognized(object, sel_getName(selector), "")
}

/// A framework replaces this method. Its own is called directly, since the send may be to `super`.
fn pass_to_framework(object: Object, selector: SelRef, argument: usize) -> Option<usize> {
    let selector = selector
        .get()
        .filter(|_| supplier::load_for(Missing::Method))?;
    let root = object
        .as_class()
        .map_or(NS_OBJECT, |_| NS_OBJECT.metaclass());
    // SAFETY: each caller's method takes at most one word, and returns at most one.
    Some(unsafe { lookup::target(root, selector)?.call(object, selector, (argument,)) })
}

extern "C-unwind" fn description(object: Object, selector: SelRef) -> usize {
    pass_to_framework(object, selector, 0).unwrap_or(0)
}

extern "C-unwind" fn needs_framework(object: Object, selector: SelRef, argument: usize) -> usize {
    if let Some(result) = pass_to_framework(object, selector, argument) {
        return result;
    }
    fatal!(
        "{}[NSObject {}] not available without Foundation",
        object.class().sign(),
        sel_getName(selector)
    )
}

extern "C-unwind" fn debug_description(object: Object) -> Id {
    object.ask(known::DESCRIPTION)
}
