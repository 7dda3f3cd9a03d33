//! Describing ivars and their layouts, and adding them to a class under construction.

use std::ffi::c_uint;
use std::sync::atomic::Ordering::Relaxed;

use crate::class::{Added, Class, Flags};
use crate::metadata::Ivar;
use crate::support::ffi::{Out, Text, malloc_list};
use crate::{inform, state};

type IvarRef = Option<&'static Ivar>;

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getInstanceVariable(
    class: Option<Class>,
    name: Option<Text>,
) -> IvarRef {
    let (class, name, runtime) = (class?.checked(), Some(name?), state::lock());
    class
        .lineage()
        .flat_map(|class| class.ivars(&runtime))
        .find(|ivar| ivar.name == name)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getClassVariable(
    class: Option<Class>,
    name: Option<Text>,
) -> IvarRef {
    class_getInstanceVariable(Some(class?.checked().metaclass()), name)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_copyIvarList(
    class: Option<Class>,
    count: Out<c_uint>,
) -> *mut &'static Ivar {
    let (class, runtime) = (class.map(Class::checked), state::lock());
    malloc_list(
        class.into_iter().flat_map(|class| class.ivars(&runtime)),
        count,
    )
}

#[unsafe(no_mangle)]
pub extern "C" fn class_addIvar(
    class: Option<Class>,
    name: Option<Text>,
    size: usize,
    alignment_shift: u8,
    types: Option<Text>,
) -> bool {
    let add = || {
        let class =
            class.filter(|class| class.has(Flags::UNDER_CONSTRUCTION) && !class.is_metaclass())?;
        let (name, runtime) = (
            name.filter(|name| !name.bytes().is_empty()),
            &mut *state::lock(),
        );
        if name.is_some() && class.ivars(runtime).any(|ivar| ivar.name == name) {
            return None;
        }
        let (instance_size, size) = (&class.rw().instance_size, u32::try_from(size).ok()?);
        let offset = instance_size
            .load(Relaxed)
            .checked_next_multiple_of(1u32.checked_shl(alignment_shift.into())?)?;
        instance_size.store(offset.checked_add(size)?, Relaxed);
        class.clear(Flags::BIN, runtime);
        let (name, types) = (
            name.map(Text::interned),
            Some(types.unwrap_or(Text::new(c"")).interned()),
        );
        class.added_mut(runtime).add_ivar(
            offset,
            Ivar {
                offset: None,
                name,
                types,
                alignment_shift: alignment_shift.into(),
                size,
            },
        );
        Some(())
    };
    add().is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn ivar_getName(ivar: IvarRef) -> Option<Text> {
    ivar?.name
}

#[unsafe(no_mangle)]
pub extern "C" fn ivar_getTypeEncoding(ivar: IvarRef) -> Option<Text> {
    ivar?.types
}

#[unsafe(no_mangle)]
pub extern "C" fn ivar_getOffset(ivar: IvarRef) -> usize {
    ivar.and_then(|ivar| ivar.offset)
        .map_or(0, |offset| offset.load(Relaxed) as usize)
}

/// Only a class made at run time has layouts outside its ro.
fn added_layout(class: Class, which: fn(&Added) -> Option<Text>) -> Option<Text> {
    class
        .has(Flags::ALLOCATED)
        .then(|| class.added(&state::lock()).and_then(which))?
}

#[unsafe(no_mangle)]
pub extern "C" fn class_getIvarLayout(class: Option<Class>) -> Option<Text> {
    // A metaclass has no ivars, and may keep its class in this word.
    let class = class.filter(|class| !class.is_metaclass())?;
    added_layout(class, |added| added.ivar_layout).or(class.ro().ivar_layout)
}

#[unsafe(no_mangle)]
pub extern "C" fn class_getWeakIvarLayout(class: Option<Class>) -> Option<Text> {
    added_layout(class?, |added| added.weak_ivar_layout).or(class?.ro().weak_ivar_layout)
}

fn set_layout(
    class: Option<Class>,
    layout: Option<Text>,
    kind: &str,
    which: fn(&mut Added) -> &mut Option<Text>,
) {
    match class {
        Some(class) if class.has(Flags::UNDER_CONSTRUCTION) => {
            *which(class.added_mut(&mut state::lock())) = layout.map(Text::interned);
        }
        Some(class) => {
            inform!("*** Can't set {kind} layout for already-registered class '{class}'")
        }
        None => {}
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn class_setIvarLayout(class: Option<Class>, layout: Option<Text>) {
    set_layout(class, layout, "ivar", |added| &mut added.ivar_layout);
}

#[unsafe(no_mangle)]
pub extern "C" fn class_setWeakIvarLayout(class: Option<Class>, layout: Option<Text>) {
    set_layout(class, layout, "weak ivar", |added| {
        &mut added.weak_ivar_layout
    });
}
