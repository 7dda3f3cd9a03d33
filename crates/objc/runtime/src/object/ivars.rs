//! Reading and writing object ivars by reflection, with the ownership that the compiler gave them.

use std::sync::atomic::Ordering::Relaxed;

use super::{Id, Object, arc, weak};
use crate::class::Class;
use crate::metadata::{ClassRo, Ivar};
use crate::reflect::ivar::{
    class_getInstanceVariable, class_getIvarLayout, class_getWeakIvarLayout, ivar_getOffset,
};
use crate::support::ffi::{Out, Text};
use crate::support::slot::Slot;

const WORD: usize = size_of::<usize>();

/// `objc_ivar_memory_management_t`.
#[repr(usize)]
#[derive(Clone, Copy, PartialEq)]
enum Ownership {
    /// The class was compiled without ARC, and does not say.
    Unknown,
    Strong,
    Weak,
    Unretained,
}

/// The offsets of the words that a layout marks. Each byte of it skips as many words as its high
/// half says, and then marks as many as its low half says.
fn marked_offsets(class: Class, layout: Option<Text>) -> impl Iterator<Item = usize> {
    let mut next = (class.rw().instance_start.load(Relaxed) as usize).div_ceil(WORD);
    layout
        .map_or(&[][..], Text::bytes)
        .iter()
        .flat_map(move |&byte| {
            let first = next + usize::from(byte >> 4);
            next = first + usize::from(byte & 0xf);
            (first..next).map(|word| word * WORD)
        })
}

/// The offsets of a class's own ivars that the compiler manages.
fn managed(class: Class) -> impl Iterator<Item = (usize, Ownership)> {
    let flags = class.ro().flags;
    let strong =
        (flags & ClassRo::COMPILED_WITH_ARC != 0).then(|| class_getIvarLayout(Some(class)));
    let weak = flags & (ClassRo::COMPILED_WITH_ARC | ClassRo::WEAK_IVARS_WITHOUT_ARC) != 0;
    let weak = weak.then(|| class_getWeakIvarLayout(Some(class)));
    let strong = marked_offsets(class, strong.flatten()).map(|offset| (offset, Ownership::Strong));
    strong.chain(marked_offsets(class, weak.flatten()).map(|offset| (offset, Ownership::Weak)))
}

fn variable_at(object: Object, offset: usize) -> &'static Slot<Id> {
    // SAFETY: offsets come from the object's own class, by way of a layout or an ivar.
    unsafe { object.field(offset as isize) }
}

/// Makes a bytewise copy of `original` own its strong ivars, and registers its weak ones.
pub fn take_ownership(copy: Object, original: Object) {
    for (offset, ownership) in copy.class().lineage().flat_map(managed) {
        match ownership {
            Ownership::Weak => {
                weak::objc_copyWeak(variable_at(copy, offset), variable_at(original, offset))
            }
            _ => drop(arc::retain(variable_at(copy, offset).get())),
        }
    }
}

fn locate(object: Id, ivar: Option<&'static Ivar>) -> Option<(&'static Slot<Id>, Ownership)> {
    let (object, offset) = (
        object.filter(|object| !object.is_tagged())?,
        ivar_getOffset(Some(ivar?)),
    );
    Some((
        variable_at(object, offset),
        ownership_at(object.class(), offset)?,
    ))
}

fn ownership_at(class: Class, offset: usize) -> Option<Ownership> {
    let mut lineage = class.realized().lineage();
    let declarer =
        lineage.find(|class| class.rw().instance_start.load(Relaxed) as usize <= offset)?;
    let unmarked = if declarer.ro().flags & ClassRo::COMPILED_WITH_ARC != 0 {
        Ownership::Unretained
    } else {
        Ownership::Unknown
    };
    let ownership = managed(declarer)
        .find(|&(each, _)| each == offset)
        .map_or(unmarked, |(_, ownership)| ownership);
    Some(ownership)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _class_getIvarMemoryManagement(
    class: Option<Class>,
    ivar: Option<&'static Ivar>,
) -> Ownership {
    // An ivar's offset is settled only once its class is realized.
    let known = || ownership_at(class?.checked(), ivar_getOffset(Some(ivar?)));
    known().unwrap_or(Ownership::Unknown)
}

fn set(object: Id, ivar: Option<&'static Ivar>, value: Id, if_unknown: Ownership) {
    let Some((variable, ownership)) = locate(object, ivar) else {
        return;
    };
    match if ownership == Ownership::Unknown {
        if_unknown
    } else {
        ownership
    } {
        Ownership::Strong => arc::objc_storeStrong(variable, value),
        Ownership::Weak => drop(weak::objc_storeWeak(variable, value)),
        _ => variable.set(value),
    }
}

fn ivar_named(object: Id, name: Option<Text>) -> Option<&'static Ivar> {
    class_getInstanceVariable(
        Some(object.filter(|object| !object.is_tagged())?.class()),
        name,
    )
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_getIvar(object: Id, ivar: Option<&'static Ivar>) -> Id {
    match locate(object, ivar)? {
        (variable, Ownership::Weak) => weak::objc_loadWeak(variable),
        // SAFETY: programs read small ivars this way too, which need not be aligned.
        (variable, _) => unsafe { (variable.address() as *const Id).read_unaligned() },
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setIvar(object: Id, ivar: Option<&'static Ivar>, value: Id) {
    set(object, ivar, value, Ownership::Unretained);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setIvarWithStrongDefault(
    object: Id,
    ivar: Option<&'static Ivar>,
    value: Id,
) {
    set(object, ivar, value, Ownership::Strong);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_getInstanceVariable(
    object: Id,
    name: Option<Text>,
    value: Out<Id>,
) -> Option<&'static Ivar> {
    let ivar = ivar_named(object, name);
    value.write(object_getIvar(object, ivar));
    ivar
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setInstanceVariable(
    object: Id,
    name: Option<Text>,
    value: Id,
) -> Option<&'static Ivar> {
    ivar_named(object, name).inspect(|ivar| object_setIvar(object, Some(ivar), value))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn object_setInstanceVariableWithStrongDefault(
    object: Id,
    name: Option<Text>,
    value: Id,
) -> Option<&'static Ivar> {
    ivar_named(object, name)
        .inspect(|ivar| object_setIvarWithStrongDefault(object, Some(ivar), value))
}
