//! Where a program or another language's runtime may step in. Each hook chains to the one it replaced.

use crate::class::Class;
use crate::fatal;
use crate::object::Id;
use crate::support::ffi::{Bool, Text};
use crate::support::slot::Slot;

pub type GetClass = extern "C-unwind" fn(Text, &mut Option<Class>) -> Bool;
pub type GetImageName = extern "C-unwind" fn(Class, &mut Option<Text>) -> Bool;
pub type ClassNamer = extern "C-unwind" fn(Class) -> Option<Text>;
type MutationHandler = extern "C-unwind" fn(Id);

pub(super) static GET_CLASS: Slot<GetClass> = Slot::new(no_class);
pub(super) static GET_IMAGE_NAME: Slot<GetImageName> = Slot::new(super::image::image_name);
pub(super) static CLASS_NAMER: Slot<ClassNamer> = Slot::new(no_name);
static MUTATION_HANDLER: Slot<Option<MutationHandler>> = Slot::new(None);

extern "C-unwind" fn no_class(_: Text, class: &mut Option<Class>) -> Bool {
    *class = None;
    false.into()
}

extern "C-unwind" fn no_name(_: Class) -> Option<Text> {
    None
}

/// `previous` is filled in first, since another thread may call the new hook at once.
fn install<T: Copy>(hook: &Slot<T>, new: T, previous: &Slot<T>) {
    loop {
        previous.set(hook.get());
        if hook.set_if(previous.get(), new) {
            return;
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setHook_getClass(new: GetClass, previous: &Slot<GetClass>) {
    install(&GET_CLASS, new, previous);
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setHook_getImageName(new: GetImageName, previous: &Slot<GetImageName>) {
    install(&GET_IMAGE_NAME, new, previous);
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setHook_lazyClassNamer(new: ClassNamer, previous: &Slot<ClassNamer>) {
    install(&CLASS_NAMER, new, previous);
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setEnumerationMutationHandler(handler: Option<MutationHandler>) {
    MUTATION_HANDLER.set(handler);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_enumerationMutation(collection: Id) {
    let Some(handler) = MUTATION_HANDLER.get() else {
        let address = collection.map_or(0, |object| object.address());
        fatal!("mutation detected during 'for(... in ...)'  enumeration of object {address:#x}.");
    };
    handler(collection);
}
