//! Which images there are, and which classes each one holds.

use std::ffi::{c_uint, c_void};

use super::class::class_getName;
use super::hooks;
use crate::blocks::Block;
use crate::class::{Class, Flags};
use crate::image::ObjcImage;
use crate::protocol::Protocol;
use crate::state::{self, Runtime};
use crate::support::ffi::{Bool, Out, Text, malloc_list};
use crate::{builtin, image};

pub(super) extern "C-unwind" fn image_name(class: Class, name: &mut Option<Text>) -> Bool {
    let runtime = state::lock();
    let is_builtin = builtin::CLASSES
        .iter()
        .any(|&own| own == class || own.metaclass() == class);
    // A future class was filled in from its image, and kept its metaclass there.
    let address = if class.is_metaclass() || class.has(Flags::ALLOCATED) {
        class
    } else {
        class.metaclass()
    }
    .address();
    *name = is_builtin
        .then_some(builtin::IMAGE_NAME)
        .or_else(|| Some(image::containing(&runtime.images, address)?.path()));
    name.is_some().into()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getImageName(class: Option<Class>) -> Option<Text> {
    let mut name = None;
    hooks::GET_IMAGE_NAME.get()(class?, &mut name)
        .get()
        .then_some(name)?
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_copyImageNames(count: Out<c_uint>) -> *mut Text {
    let runtime = state::lock();
    malloc_list(
        [builtin::IMAGE_NAME]
            .into_iter()
            .chain(runtime.images.iter().map(|image| image.path())),
        count,
    )
}

fn classes_where(is_wanted: impl Fn(&ObjcImage) -> bool) -> Vec<Class> {
    let runtime = state::lock();
    let images = runtime.images.iter().filter(|image| is_wanted(image));
    images.flat_map(|image| runtime.classes_of(image)).collect()
}

fn classes_at(path: Option<Text>) -> Vec<Class> {
    match path == Some(builtin::IMAGE_NAME) {
        true => builtin::CLASSES.to_vec(),
        false => classes_where(|image| Some(image.path()) == path),
    }
}

fn name_of(class: Class) -> Text {
    class_getName(Some(class))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_copyClassNamesForImage(
    path: Option<Text>,
    count: Out<c_uint>,
) -> *mut Text {
    malloc_list(classes_at(path).into_iter().map(name_of), count)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_copyClassNamesForImageHeader(
    header: usize,
    count: Out<c_uint>,
) -> *mut Text {
    let classes = classes_where(|image| image.header == header);
    malloc_list(classes.into_iter().map(name_of), count)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_copyClassesForImage(
    path: Option<Text>,
    count: Out<c_uint>,
) -> *mut Class {
    malloc_list(classes_at(path).into_iter().map(Class::realized), count)
}

/// `OBJC_DYNAMIC_CLASSES`.
const DYNAMIC_CLASSES: usize = usize::MAX;

/// `image` is null for the caller's own, which is found by our return address.
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_enumerateClasses(
    image: *const c_void,
    name_prefix: Option<Text>,
    conforming_to: Option<Protocol>,
    subclassing: Option<Class>,
    block: Option<&Block>,
) {
    objrun_arch::pass_return_address!(5 => enumerate_classes)
}

extern "C-unwind" fn enumerate_classes(
    image: usize,
    name_prefix: Option<Text>,
    conforming_to: Option<Protocol>,
    subclassing: Option<Class>,
    block: Option<&Block>,
    caller: usize,
) {
    let Some(block) = block else { return };
    let image = if image == 0 { caller } else { image };
    let prefix = name_prefix.map_or(&[][..], Text::bytes);
    let classes = classes_in(&state::lock(), image);
    let wanted = (classes.into_iter())
        .filter(|&class| prefix.is_empty() || name_of(class).bytes().starts_with(prefix))
        .map(Class::realized)
        .filter(|&class| {
            subclassing.is_none_or(|ancestor| class != ancestor && class.inherits_from(ancestor))
        })
        .filter(|class| {
            conforming_to.is_none_or(|protocol| class.lineage().any(|class| class.adopts(protocol)))
        });
    let mut stop = Bool::from(false);
    for class in wanted {
        type Visit = extern "C-unwind" fn(&Block, Class, &mut Bool);
        // SAFETY: this is the block's declared type.
        unsafe { std::mem::transmute::<crate::Imp, Visit>(block.invoke)(block, class, &mut stop) };
        if stop.get() {
            break;
        }
    }
}

/// `image` is [`DYNAMIC_CLASSES`], any address in an image, or a handle from the host's `dlopen`.
fn classes_in(runtime: &Runtime, image: usize) -> Vec<Class> {
    if image == DYNAMIC_CLASSES {
        let made = |class: &Class| !builtin::CLASSES.contains(class);
        return runtime.unlisted_classes().filter(made).collect();
    }
    // SAFETY: a host handle is a `struct link_map`, whose third word is in the image.
    let behind_handle = || unsafe { *(image as *const usize).add(2) };
    image::containing(&runtime.images, image)
        .or_else(|| image::containing(&runtime.images, behind_handle()))
        .map(|image| runtime.classes_of(image).collect())
        .unwrap_or_default()
}
