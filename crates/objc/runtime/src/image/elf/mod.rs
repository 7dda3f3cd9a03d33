//! Reads native images, in the batches that dyld would.
//!
//! Each image that `objrun cc --native` links has a note that locates its sections, and leaves
//! glibc one constructor, which calls [`objrun_image_reached`]. The first such call of a launch or
//! a `dlopen` reads every new image as one batch, and [`initializers`] then runs their code.
//!
//! The [`NativeImagesLock`] guards the [`Nodes`]. It is let go before any of an image's code runs.

mod initializers;
pub mod objects;
mod paths;
mod sections;
mod weak_libraries;

use std::ffi::{CString, c_char, c_int};
use std::ops::Range;
use std::os::unix::ffi::OsStringExt;

use objrun_apple_abi::image_order::{self, Link};

use super::{ObjcImage, Sections};
use crate::launch::{self, NativeImagesLock};
use crate::metadata::follow;
use crate::support::sync::Rank;
pub(crate) use initializers::Nodes;
use initializers::{Node, State};
use objects::{LoadedObject, loaded_objects};

/// What `arch/startup.S` gives the bounds of, in its order.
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

/// The contents of an image's note.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Note(usize);

impl Note {
    fn of(object: &LoadedObject) -> Option<Note> {
        Some(Note(object.note(b"objrun\0")?.start))
    }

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

/// The loaded objects that the calling thread may read.
struct Visible {
    objects: Vec<LoadedObject>,
    /// For each, the positions of those that it needs.
    edges: Vec<Vec<usize>>,
    /// For each, whether it came at launch.
    launched: Vec<bool>,
    /// Where the object that was asked about is.
    position: usize,
}

impl Visible {
    /// During a launch glibc holds no lock, and another thread's `dlopen` may have listed objects that
    /// it has yet to relocate, or will unload. So an image of the launch sees only the launch's.
    fn to(note: Note) -> Visible {
        objects::while_none_is_unloaded(|| {
            let all = Visible::among(loaded_objects(), note);
            if !all.launched[all.position] || !all.launched.contains(&false) {
                return all;
            }
            let objects = all.objects.into_iter().zip(all.launched);
            let objects = objects.filter_map(|(object, launched)| launched.then_some(object));
            Visible::among(objects.collect(), note)
        })
    }

    fn among(objects: Vec<LoadedObject>, note: Note) -> Visible {
        let edges = objects::dependencies(&objects);
        // Preloaded libraries are listed between the executable and the first that it needs.
        let first_needed = edges[0].iter().copied().filter(|&index| index != 0).min();
        let position = (objects.iter()).position(|object| Note::of(object) == Some(note));
        Visible {
            launched: objects::closure_of_all(&edges, 0..first_needed.unwrap_or(1)),
            position: position.unwrap_or(0),
            objects,
            edges,
        }
    }
}

/// # Safety
/// Only `native/wrappers.c` calls this.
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
    // An image with no Objective-C may have been unloaded, and this one loaded in its place.
    let is_new = Nodes::with(|nodes| {
        (nodes.all).retain(|node| node.note != note || node.state == State::Read);
        nodes.find(note).is_none()
    });
    if is_new {
        let mut visible = Visible::to(note);
        if weak_libraries::open_and_bind(&visible.objects) {
            visible = Visible::to(note);
        }
        read_new_images(&visible);
        crate::exceptions::find_host_cxx(&visible.objects);
    }
    initializers::reach(
        note,
        (argc, argv.expose_provenance(), envp.expose_provenance()),
    );
}

fn read_new_images(visible: &Visible) {
    let Visible {
        objects,
        edges,
        launched,
        position,
    } = visible;
    // An image that did not come at launch is reached from inside glibc's `dlopen`.
    let _glibc = (!launched[*position]).then(|| Rank::GlibcLoader.hold());
    let _lock = NativeImagesLock::take();
    let notes: Vec<_> = objects.iter().map(Note::of).collect();
    if !launched[*position] {
        Nodes::with(|nodes| (nodes.all).retain(|node| notes.contains(&Some(node.note))));
    }
    // A library of another kind that uses the runtime, such as GNUstep, registers its classes from
    // its own constructors. Its clients cannot be read until those are known to have run.
    let initialized = objects::closure(edges, *position);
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
            .any(|&other| objects::closure(edges, index)[other])
    };

    let mut new = Vec::new();
    for (index, note) in notes
        .iter()
        .enumerate()
        .filter_map(|(index, note)| Some((index, (*note)?)))
    {
        if Nodes::with(|nodes| nodes.find(note).is_none()) && !must_wait(index) {
            // To need the executable, as libobjc, is not to wait for its constructors.
            let libraries = edges[index].iter().filter(|&&needed| needed != 0);
            let node = Node {
                note,
                header: objects[index].start(),
                dependencies: libraries.filter_map(|&needed| notes[needed]).collect(),
                is_executable: index == 0,
                is_urgent: edges
                    .iter()
                    .zip(&notes)
                    .any(|(needed, client)| client.is_none() && needed.contains(&index)),
                state: State::Read,
            };
            Nodes::with(|nodes| nodes.all.push(node));
            new.push(index);
        }
    }
    let depths = depths(edges, &new);
    image_order::sort_batch(&mut new, |index| depths[index]);
    let batch: Vec<_> = new
        .into_iter()
        .filter_map(|index| read(&objects[index], notes[index]?, launched[index]))
        .collect();
    if !batch.is_empty() {
        launch::map_images(batch);
    }
}

/// The depth of each of `roots`, and of what they need. A link that closes a cycle counts as one to a leaf.
fn depths(edges: &[Vec<usize>], roots: &[usize]) -> Vec<usize> {
    let links = |index: usize| Some(edges[index].iter().copied().map(Link::Ordinary));
    let mut depths = vec![1; edges.len()];
    for index in image_order::dependencies_first(roots.iter().copied(), links) {
        depths[index] = image_order::depth_above(edges[index].iter().map(|&it| depths[it]));
    }
    depths
}

/// The image's Objective-C, if it has any. Such an image is never unloaded, since glibc gives no
/// way to tell its `dlclose` from `exit`, when other threads may still be using its classes.
fn read(object: &LoadedObject, note: Note, came_at_launch: bool) -> Option<ObjcImage> {
    let objc = NOTE_SECTIONS.iter().filter(|&&name| name != "constructors");
    objc.map(|name| note.section(name))
        .find(|section| !section.is_empty())?;
    // SAFETY: the note gives the sections' bounds.
    Some(image_of(object, came_at_launch, unsafe {
        Sections::find(|name| note.section(name))
    }))
}

/// Describes a loaded object to the runtime, and keeps it loaded for good.
pub fn image_of(object: &LoadedObject, came_at_launch: bool, sections: Sections) -> ObjcImage {
    if !object.path.is_empty() {
        // During a launch this would run constructors early: the library needs libobjc, which may
        // be the executable, and so all of that one's libraries too.
        if !came_at_launch {
            Rank::GlibcLoader.check();
            // SAFETY: the path is a C string, and the library is loaded already.
            unsafe {
                libc::dlopen(
                    object.path.as_ptr(),
                    libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE,
                )
            };
        }
        objrun_unwind::note_permanent(object.start());
    }
    describe(object, sections)
}

fn describe(object: &LoadedObject, sections: Sections) -> ObjcImage {
    let path = if object.path.is_empty() {
        let executable = std::env::current_exe().unwrap_or_default();
        CString::new(executable.into_os_string().into_vec()).unwrap_or_default()
    } else {
        object.path.into()
    };
    ObjcImage {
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
