//! Finding classes, listing them, and asking about them.

use std::ffi::{c_int, c_uint};

use super::hooks;
use crate::class::registry::class_named;
use crate::class::{Class, Flags, swift};
use crate::names::{self, Kind};
use crate::object::{Id, Object};
use crate::protocol::Protocol;
use crate::supplier::{self, Missing};
use crate::support::ffi::{Out, Text, malloc_list};
use crate::support::hints::Hints;
use crate::{fatal, image, launch, state};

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
            if supplier::load_for(Missing::Class(name)) {
                return look_up(name);
            }
            return hooks::ask_for_class(name).map(Class::realized);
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

#[unsafe(no_mangle)]
pub extern "C" fn _class_isFutureClass(class: Option<Class>) -> bool {
    class.is_some_and(|class| state::lock().is_future_class(class))
}

pub fn realize_all_classes() -> Vec<Class> {
    swift::complete_all_stubs();
    let classes: Vec<_> = state::lock().all_classes().collect();
    classes.into_iter().map(Class::realized).collect()
}

/// # Safety
/// `buffer` is null, or has room for `capacity` classes.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_getClassList(buffer: *mut Class, capacity: c_int) -> c_int {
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
pub extern "C-unwind" fn objc_copyClassList(count: Out<c_uint>) -> *mut Class {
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
    class.map_or(Text::new(c"nil"), |class| {
        let name = class.ro().name.get();
        names::shown(Kind::Class, name.unwrap_or_else(|| name_on_demand(class)))
    })
}

#[cold]
fn name_on_demand(class: Class) -> Text {
    let subject = if class.is_metaclass() {
        class.checked().rw().subject
    } else {
        class
    };
    let name = (subject.ro().name.get()).or_else(|| hooks::CLASS_NAMER.get()(subject));
    let name = name.unwrap_or_else(|| {
        fatal!("Lazily named class {subject:p} wasn't named by lazy name handler")
    });
    let runtime = state::lock();
    // Another thread may have named it meanwhile.
    let name = subject.ro().name.get().unwrap_or(name);
    for slot in [subject, class].map(|half| &half.ro().name) {
        image::patch(&runtime.images, std::slice::from_ref(slot), || {
            slot.set(Some(name))
        });
    }
    runtime.add_name(subject);
    name
}

#[unsafe(no_mangle)]
pub extern "C" fn class_isMetaClass(class: Option<Class>) -> bool {
    class.is_some_and(Class::is_metaclass)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getSuperclass(class: Option<Class>) -> Option<Class> {
    let class = class?;
    // Swift asks this of a class that it is still completing.
    if !class.has(Flags::REALIZED) && !class.is_metaclass() {
        return state::lock().remap_class(class.superclass());
    }
    class.realized().superclass()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getInstanceSize(class: Option<Class>) -> usize {
    class.map_or(0, |class| class.checked().instance_size())
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getVersion(class: Option<Class>) -> c_int {
    // Metaclasses have always had this version, to say which layout they use.
    const METACLASS_VERSION: c_int = 7;
    let Some(class) = class.map(Class::checked) else {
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
pub extern "C-unwind" fn class_setVersion(class: Option<Class>, version: c_int) {
    if let Some(class) = class.map(Class::checked) {
        class.added_mut(&mut state::lock()).version = Some(version);
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_conformsToProtocol(
    class: Option<Class>,
    protocol: Option<Protocol>,
) -> bool {
    class
        .zip(protocol)
        .is_some_and(|(class, protocol)| class.checked().adopts(protocol))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_addProtocol(
    class: Option<Class>,
    protocol: Option<Protocol>,
) -> bool {
    let Some((class, protocol)) = class.map(Class::checked).zip(protocol) else {
        return false;
    };
    let runtime = &mut *state::lock();
    let is_new = !class.adopts(protocol);
    if is_new {
        class.add_protocol(protocol, runtime);
        crate::class::registry::note_change_of_class(runtime);
    }
    is_new
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_copyProtocolList(
    class: Option<Class>,
    count: Out<c_uint>,
) -> *mut Protocol {
    malloc_list(
        class
            .map(Class::checked)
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
pub extern "C-unwind" fn object_setClass(object: Id, class: Option<Class>) -> Option<Class> {
    object
        .filter(|object| !object.is_tagged())?
        .set_class(class?.checked())
}
