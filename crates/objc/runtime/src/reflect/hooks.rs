//! Where a program or another language's runtime may step in. Each hook chains to the one it replaced.

use std::cell::Cell;
use std::ptr;

use crate::class::Class;
use crate::fatal;
use crate::object::Id;
use crate::support::ffi::{Bool, Text};
use crate::support::slot::Slot;

pub type GetClass = extern "C-unwind" fn(Text, &mut Option<Class>) -> Bool;
pub type GetImageName = extern "C-unwind" fn(Class, &mut Option<Text>) -> Bool;
pub type ClassNamer = extern "C-unwind" fn(Class) -> Option<Text>;
type MutationHandler = extern "C-unwind" fn(Id);

static GET_CLASS: Slot<GetClass> = Slot::new(no_class);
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

/// A name that this thread is asking the hook about.
struct Question {
    name: Text,
    outer: *const Question,
}

thread_local! {
    static INNERMOST: Cell<*const Question> = const { Cell::new(ptr::null()) };
}

impl Drop for Question {
    fn drop(&mut self) {
        INNERMOST.set(self.outer);
    }
}

/// A hook that makes a class looks its name up to see that it is free, and must not be asked again.
pub(super) fn ask_for_class(name: Text) -> Option<Class> {
    let outer = INNERMOST.get();
    // SAFETY: each question is in a frame above this one, and is unlinked as that ends.
    let follow = |question: *const Question| unsafe { question.as_ref() };
    if std::iter::successors(follow(outer), |open| follow(open.outer)).any(|open| open.name == name)
    {
        return None;
    }
    let (question, mut class) = (Question { name, outer }, None);
    INNERMOST.set(&question);
    GET_CLASS.get()(name, &mut class).get().then_some(class)?
}

/// `previous` is filled in first, since another thread may call the new hook at once.
fn install<T: Copy>(hook: &Slot<T>, new: Option<T>, previous: Option<&Slot<T>>) {
    loop {
        let old = hook.get();
        previous.inspect(|previous| previous.set(old));
        if hook.set_if(old, new.unwrap_or(old)) {
            return;
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setHook_getClass(new: Option<GetClass>, previous: Option<&Slot<GetClass>>) {
    install(&GET_CLASS, new, previous);
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setHook_getImageName(
    new: Option<GetImageName>,
    previous: Option<&Slot<GetImageName>>,
) {
    install(&GET_IMAGE_NAME, new, previous);
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_setHook_lazyClassNamer(
    new: Option<ClassNamer>,
    previous: Option<&Slot<ClassNamer>>,
) {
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
