//! Finding classes, listing them, and asking about them.

use std::ffi::{c_int, c_uint};

use super::hooks;
use crate::class::realize::realize_class;
use crate::class::registry::class_named;
use crate::class::{Class, Flags};
use crate::object::{Id, Object};
use crate::protocol::Protocol;
use crate::support::ffi::{Out, Text, malloc_list};
use crate::support::hints::Hints;
use crate::support::slot::Slot;
use crate::{fatal, launch, state};

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_lookUpClass(name: Option<Text>) -> Option<Class> {
    look_up_class(name)
}

#[inline(always)]
fn look_up_class(name: Option<Text>) -> Option<Class> {
    static HINTS: Hints<Class> = Hints::new();
    #[inline(never)]
    fn look_up(name: Text) -> Option<Class> {
        launch::start();
        let Some(class) = class_named(name).map(Class::realized) else {
            if name.bytes().starts_with(b"NS") && crate::builtin::foundation_arrives() {
                return look_up(name);
            }
            let mut class = None;
            let found = hooks::GET_CLASS.get()(name, &mut class).get();
            return class.filter(|_| found).map(Class::realized);
        };
        if !class.has(Flags::MORTAL) {
            HINTS.remember(name, class);
        }
        Some(class)
    }
    HINTS.get(name?).or_else(|| look_up(name?))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getClass(name: Option<Text>) -> Option<Class> {
    look_up_class(name)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getMetaClass(name: Option<Text>) -> Option<Class> {
    objc_lookUpClass(name).map(Class::metaclass)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getRequiredClass(name: Option<Text>) -> Class {
    objc_lookUpClass(name).unwrap_or_else(|| {
        fatal!(
            "link error: class '{}' not found.",
            name.unwrap_or(Text::new(c""))
        )
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_getFutureClass(name: Option<Text>) -> Option<Class> {
    Some(state::lock().future_class(name?))
}

/// Reads a class reference, which may lead to a stub that makes the class on first use.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_loadClassref(reference: &Slot<Id>) -> Id {
    type Initializer = extern "C-unwind" fn(usize, usize) -> Id;
    let Some(stub) = reference.get().filter(|class| class.is_tagged()) else {
        return reference.get();
    };
    let stub = stub.address() - 1;
    // SAFETY: a stub is one word, and then its initializer.
    let class = unsafe { *(stub as *const Initializer).add(1) }(stub, 0);
    reference.set(class);
    class
}

pub fn realize_all_classes() -> Vec<Class> {
    let runtime = &mut *state::lock();
    let classes: Vec<_> = runtime.all_classes().collect();
    classes
        .iter()
        .for_each(|&class| realize_class(runtime, class));
    classes
}

/// # Safety
/// `buffer` is null, or has room for `capacity` classes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn objc_getClassList(buffer: *mut Class, capacity: c_int) -> c_int {
    let classes = realize_all_classes();
    if !buffer.is_null() {
        // SAFETY: the caller's promise.
        unsafe {
            buffer.copy_from_nonoverlapping(
                classes.as_ptr(),
                classes.len().min(capacity.max(0) as usize),
            )
        };
    }
    classes.len() as c_int
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_copyClassList(count: Out<c_uint>) -> *mut Class {
    malloc_list(realize_all_classes(), count)
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_copyRealizedClassList(count: Out<c_uint>) -> *mut Class {
    malloc_list(
        state::lock()
            .all_classes()
            .filter(|class| class.has(Flags::REALIZED)),
        count,
    )
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getName(class: Option<Class>) -> Text {
    #[cold]
    fn name_on_demand(class: Class) -> Text {
        let subject = class.realized().rw().subject;
        let name = subject
            .ro()
            .name
            .get()
            .or_else(|| hooks::CLASS_NAMER.get()(subject));
        let name = name.unwrap_or_else(|| {
            fatal!("Lazily named class {subject:p} wasn't named by lazy name handler")
        });
        subject.ro().name.set_if(None, Some(name));
        class.ro().name.set_if(None, Some(subject.name()));
        class.name()
    }
    class.map_or(Text::new(c"nil"), |class| {
        class
            .ro()
            .name
            .get()
            .unwrap_or_else(|| name_on_demand(class))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn class_isMetaClass(class: Option<Class>) -> bool {
    class.is_some_and(Class::is_metaclass)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_getSuperclass(class: Option<Class>) -> Option<Class> {
    class?.realized().superclass()
}

#[unsafe(no_mangle)]
pub extern "C" fn class_getInstanceSize(class: Option<Class>) -> usize {
    class.map_or(0, |class| class.realized().instance_size())
}

#[unsafe(no_mangle)]
pub extern "C" fn class_getVersion(class: Option<Class>) -> c_int {
    // Metaclasses have always had this version, to say which layout they use.
    const METACLASS_VERSION: c_int = 7;
    let Some(class) = class.map(Class::realized) else {
        return 0;
    };
    let version = class.added(&state::lock()).and_then(|added| added.version);
    version.unwrap_or(if class.is_metaclass() {
        METACLASS_VERSION
    } else {
        0
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn class_setVersion(class: Option<Class>, version: c_int) {
    if let Some(class) = class.map(Class::realized) {
        class.added_mut(&mut state::lock()).version = Some(version);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn class_conformsToProtocol(
    class: Option<Class>,
    protocol: Option<Protocol>,
) -> bool {
    class
        .zip(protocol)
        .is_some_and(|(class, protocol)| class.realized().adopts(protocol))
}

#[unsafe(no_mangle)]
pub extern "C" fn class_addProtocol(class: Option<Class>, protocol: Option<Protocol>) -> bool {
    let Some((class, protocol)) = class.map(Class::realized).zip(protocol) else {
        return false;
    };
    let runtime = &mut *state::lock();
    let is_new = !class.adopts(protocol);
    if is_new {
        class.add_protocol(protocol, runtime);
    }
    is_new
}

#[unsafe(no_mangle)]
pub extern "C" fn class_copyProtocolList(
    class: Option<Class>,
    count: Out<c_uint>,
) -> *mut Protocol {
    malloc_list(
        class
            .map(Class::realized)
            .into_iter()
            .flat_map(Class::protocols)
            .map(Protocol::canonical),
        count,
    )
}

#[unsafe(no_mangle)]
pub extern "C" fn object_getClass(object: Id) -> Option<Class> {
    object?.class_if_any()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_getClassName(object: Id) -> Text {
    class_getName(object_getClass(object))
}

#[unsafe(no_mangle)]
pub extern "C" fn object_isClass(object: Id) -> bool {
    object.and_then(Object::as_class).is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn object_setClass(object: Id, class: Option<Class>) -> Option<Class> {
    object
        .filter(|object| !object.is_tagged())?
        .set_class(class?.realized())
}
