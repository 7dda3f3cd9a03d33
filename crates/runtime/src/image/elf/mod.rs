//! Reads native images, and initializes them in the order that dyld would.
//!
//! Each image that `objrun cc --native` links has a note that locates its sections, and leaves
//! glibc one constructor, which calls [`objrun_image_reached`]. The first such call of a launch or
//! a `dlopen` reads every new image as one batch.
//!
//! glibc reaches dependencies before their clients, as dyld does, but siblings in the opposite order.
//! So an image waits, if only other such images need it, until glibc reaches the last of them. That
//! one then initializes its dependencies depth first, in link order.
//!
//! The [`LoadLock`] guards the [`Nodes`]. It is let go before any of an image's code runs.

pub mod objects;
mod paths;

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::ops::Range;
use std::os::unix::ffi::OsStringExt;

use super::{Image, Sections};
use crate::launch::{self, LoadLock};
use crate::metadata::follow;
use objects::{LoadedObject, loaded_objects};

/// What `native/startup.S` gives the bounds of, in its order.
const NOTE_SECTIONS: [&str; 13] = [
    "objc_selrefs",
    "objc_classlist",
    "objc_nlclslist",
    "objc_classrefs",
    "objc_superrefs",
    "objc_catlist",
    "objc_nlcatlist",
    "objc_protolist",
    "objc_protorefs",
    "cfstring",
    "constructors",
    "objc_catlist2",
    "objc_stublist",
];

type Constructor = unsafe extern "C-unwind" fn(c_int, *const *const c_char, *const *const c_char);

/// The contents of an image's note.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Note(usize);

impl Note {
    fn section(self, name: &str) -> Range<usize> {
        let index = NOTE_SECTIONS
            .iter()
            .position(|&each| each == name)
            .expect("the note has every section");
        // SAFETY: the size of a note's contents comes before its type and its name.
        let size = unsafe { *((self.0 - 16) as *const u32) };
        // A library may have been linked with a shorter list.
        if 8 * index >= size as usize {
            return 0..0;
        }
        // SAFETY: the note has two offsets for each section.
        let [start, stop] =
            [0, 4].map(|field| unsafe { follow::<u8>(self.0 + 8 * index + field) } as usize);
        start..stop
    }
}

#[derive(PartialEq)]
enum State {
    Read,
    /// glibc has initialized everything else that it needs.
    Reached,
    Initializing,
}

/// An image that has a note.
pub(crate) struct Node {
    note: Note,
    header: usize,
    dependencies: Vec<Note>,
    /// A library of another kind needs it, and will not wait.
    is_urgent: bool,
    state: State,
}

pub(crate) type Nodes = RefCell<Vec<Node>>;

/// # Safety
/// Only `native/startup.S` calls this.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objrun_image_reached(
    argc: c_int,
    argv: *const *const c_char,
    envp: *const *const c_char,
    note: Note,
) {
    // SAFETY: the first initializer of a program that objrun starts takes the variable away, before
    // there are threads.
    unsafe { objrun_trace::start_from_environment() };
    launch::start();
    let lock = LoadLock::take();
    let nodes = lock.native_images();
    // An image with no Objective-C may have been unloaded, and this one loaded in its place.
    nodes
        .borrow_mut()
        .retain(|node| node.note != note || node.state == State::Read);
    let mut objects = Vec::new();
    if !nodes.borrow().iter().any(|node| node.note == note) {
        objects = loaded_objects();
        read_new_images(nodes, &objects, note);
    }
    let mut all = nodes.borrow_mut();
    let awaited = all
        .iter()
        .any(|client| client.state == State::Read && client.dependencies.contains(&note));
    let Some(node) = all.iter_mut().find(|node| node.note == note) else {
        return;
    };
    node.state = State::Reached;
    let is_due = node.is_urgent || !awaited;
    drop(all);
    drop(lock);
    crate::exceptions::find_host_cxx(&objects);
    if is_due {
        // SAFETY: these are the arguments that glibc gives constructors.
        initialize(note, &|constructor| unsafe {
            constructor(argc, argv, envp)
        });
    }
}

fn initialize(note: Note, call: &impl Fn(Constructor)) {
    let lock = LoadLock::take();
    let mut all = lock.native_images().borrow_mut();
    let Some(node) = all
        .iter_mut()
        .find(|node| node.note == note && node.state == State::Reached)
    else {
        return;
    };
    node.state = State::Initializing;
    let (header, dependencies) = (node.header, node.dependencies.clone());
    drop(all);
    drop(lock);

    dependencies
        .into_iter()
        .for_each(|dependency| initialize(dependency, call));
    launch::load_images(header);
    // SAFETY: `native/image.ld` gathers the image's constructors here.
    for &constructor in unsafe { super::entries::<Constructor>(note.section("constructors")) } {
        let _span = objrun_trace::span("initializer", || format!("{constructor:p}"));
        call(constructor);
    }
}

fn read_new_images(nodes: &Nodes, objects: &[LoadedObject], reached: Note) {
    let notes: Vec<_> = objects
        .iter()
        .map(|object| Some(Note(object.note(b"objrun\0")?.start)))
        .collect();
    nodes
        .borrow_mut()
        .retain(|node| notes.contains(&Some(node.note)));
    let edges = objects::dependencies(objects);
    // A library of another kind that uses the runtime, such as GNUstep, registers its classes from
    // its own constructors. Its clients cannot be read until those are known to have run.
    let position = notes.iter().position(|&note| note == Some(reached));
    let initialized = objects::closure(&edges, position.unwrap_or(0));
    let is_pending = |index: usize| {
        notes[index].is_none()
            && !initialized[index]
            && objects[index].needed().any(|name| name == b"libobjc.so.4")
    };
    let pending: Vec<_> = (0..objects.len())
        .filter(|&index| is_pending(index))
        .collect();
    let must_wait = |index| {
        pending
            .iter()
            .any(|&other| objects::closure(&edges, index)[other])
    };

    let mut new = Vec::new();
    for (index, note) in notes
        .iter()
        .enumerate()
        .filter_map(|(index, note)| Some((index, (*note)?)))
    {
        if !nodes.borrow().iter().any(|node| node.note == note) && !must_wait(index) {
            nodes.borrow_mut().push(Node {
                note,
                header: objects[index].start(),
                dependencies: edges[index]
                    .iter()
                    .filter_map(|&dependency| notes[dependency])
                    .collect(),
                is_urgent: edges
                    .iter()
                    .zip(&notes)
                    .any(|(needed, client)| client.is_none() && needed.contains(&index)),
                state: State::Read,
            });
            new.push((index, note));
        }
    }
    // A batch lists clients first, and images of equal height in load order.
    let mut heights = vec![None; objects.len()];
    new.sort_by_cached_key(|&(index, _)| std::cmp::Reverse(height(&edges, &mut heights, index)));
    let launched = objects::closure(&edges, 0);
    let batch: Vec<_> = new
        .into_iter()
        .filter_map(|(index, note)| read(&objects[index], note, launched[index]))
        .collect();
    if !batch.is_empty() {
        launch::map_images(batch);
    }
}

/// The length of the longest chain of dependencies below an object.
fn height(edges: &[Vec<usize>], known: &mut [Option<usize>], index: usize) -> usize {
    if known[index].is_none() {
        // A cycle finds this.
        known[index] = Some(0);
        known[index] = edges[index]
            .iter()
            .map(|&dependency| height(edges, known, dependency) + 1)
            .max();
    }
    *known[index].get_or_insert(0)
}

/// The image's Objective-C, if it has any. Such an image is never unloaded, since glibc gives no
/// way to tell its `dlclose` from `exit`, when other threads may still be using its classes.
fn read(object: &LoadedObject, note: Note, came_at_launch: bool) -> Option<Image> {
    let objc = NOTE_SECTIONS.iter().filter(|&&name| name != "constructors");
    objc.map(|name| note.section(name))
        .find(|section| !section.is_empty())?;
    // SAFETY: the note gives the sections' bounds.
    Some(image_of(object, came_at_launch, unsafe {
        Sections::find(|name| note.section(name))
    }))
}

/// Describes a loaded object to the runtime, and keeps it loaded for good.
pub fn image_of(object: &LoadedObject, came_at_launch: bool, sections: Sections) -> Image {
    let path = if object.path.is_empty() {
        let executable = std::env::current_exe().unwrap_or_default();
        CString::new(executable.into_os_string().into_vec()).unwrap_or_default()
    } else {
        // During a launch this would run constructors early: the library needs libobjc, which may
        // be the executable, and so all of that one's libraries too.
        if !came_at_launch {
            // SAFETY: the path is a C string, and the library is loaded already.
            unsafe {
                libc::dlopen(
                    object.path.as_ptr(),
                    libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE,
                )
            };
        }
        objrun_unwind::note_permanent(object.start());
        object.path.into()
    };
    Image {
        path,
        header: object.start(),
        segments: object.segments(),
        sections,
        is_bundle: false,
        categories_have_class_properties: true,
        needs_raw_isa: None,
        tolerates_bad_pool_pops: false,
    }
}
