//! Runs native images' `+load` methods and constructors in the order that dyld would.
//!
//! glibc reaches dependencies before their clients, as dyld does, but siblings in the opposite order.
//! So an image waits, if only other such images need it, until glibc reaches the last of them. That
//! one then initializes its dependencies depth first, in link order.
//!
//! A `dlopen` may thus find an image that still waits, or that another thread is initializing, since
//! glibc takes no lock for a launch. So each image's `dlopen` ends in [`objrun_did_open`], which
//! finishes the library. A thread never waits for another inside glibc's `dlopen`, whose lock the
//! other's constructors may need.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};

use super::Note;
use super::objects::{self, loaded_objects};
use crate::launch::{self, NativeImagesLock};
use crate::thread;

type Constructor = unsafe extern "C-unwind" fn(c_int, usize, usize);

/// What glibc gives constructors: `argc`, and the addresses of `argv` and the environment.
pub(super) type ConstructorArguments = (c_int, usize, usize);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Read,
    /// glibc has initialized everything else that it needs.
    Reached(ConstructorArguments),
    /// By this thread.
    Initializing(usize),
    Initialized,
}

/// An image that has a note.
pub(super) struct Node {
    pub note: Note,
    pub header: usize,
    pub dependencies: Vec<Note>,
    pub is_executable: bool,
    /// A library of another kind needs it, and will not wait.
    pub is_urgent: bool,
    pub state: State,
}

pub(crate) struct Nodes {
    pub(super) all: Vec<Node>,
    /// Each thread that waits for an image.
    waits: Vec<(usize, Note)>,
}

impl Nodes {
    pub(crate) const fn new() -> Self {
        Self {
            all: Vec::new(),
            waits: Vec::new(),
        }
    }

    pub(super) fn with<T>(action: impl FnOnce(&mut Nodes) -> T) -> T {
        action(&mut NativeImagesLock::take().native_images().borrow_mut())
    }

    pub(super) fn find(&mut self, note: Note) -> Option<&mut Node> {
        self.all.iter_mut().find(|node| node.note == note)
    }

    /// Whether another thread is initializing this image, and is not itself waiting for this thread.
    fn is_worth_waiting_for(&mut self, mut note: Note) -> bool {
        let mut is_busy = false;
        while let Some(State::Initializing(owner)) = self.find(note).map(|node| node.state) {
            is_busy = owner != thread::id();
            match self.waits.iter().find(|(waiter, _)| *waiter == owner) {
                Some(&(_, next)) if is_busy => note = next,
                _ => break,
            }
        }
        is_busy
    }

    /// Whether this image, or one that it needs, is worth waiting for.
    fn is_held_up(&mut self, note: Note) -> bool {
        let (mut needed, mut next) = (vec![note], 0);
        while let Some(&note) = needed.get(next) {
            next += 1;
            if let Some(node) = self
                .find(note)
                .filter(|node| matches!(node.state, State::Reached(_)))
            {
                let new = node
                    .dependencies
                    .iter()
                    .filter(|each| !needed.contains(each));
                needed.extend(new.collect::<Vec<_>>());
            }
        }
        needed
            .into_iter()
            .any(|note| self.is_worth_waiting_for(note))
    }

    /// In the child of `fork`.
    pub(crate) fn forget_other_threads(&mut self) {
        self.waits.clear();
        for node in &mut self.all {
            if matches!(node.state, State::Initializing(owner) if owner != thread::id()) {
                node.state = State::Initialized;
            }
        }
    }
}

thread_local! {
    /// How many calls of an image's `dlopen` this thread is inside.
    static OPENING: Cell<u32> = const { Cell::new(0) };
}

/// glibc has come to this image's constructor.
pub(super) fn reach(note: Note, arguments: ConstructorArguments) {
    let due = Nodes::with(|nodes| {
        let awaits =
            |client: &Node| client.state == State::Read && client.dependencies.contains(&note);
        let is_awaited = nodes.all.iter().any(awaits);
        let node = nodes.find(note)?;
        node.state = State::Reached(arguments);
        let (is_due, is_executable) = (node.is_urgent || !is_awaited, node.is_executable);
        let is_left_to_dlopen = OPENING.get() > 0 && nodes.is_held_up(note);
        (is_due && !is_left_to_dlopen).then_some(is_executable)
    });
    // Only the executable is known to be reached outside any `dlopen`.
    if let Some(may_wait) = due {
        initialize(note, may_wait);
    }
}

fn initialize(note: Note, may_wait: bool) {
    /// Ends the image's turn, even if a constructor throws.
    struct Turn(Note);
    impl Drop for Turn {
        fn drop(&mut self) {
            Nodes::with(|nodes| {
                if let Some(node) = nodes.find(self.0) {
                    node.state = State::Initialized;
                }
                if !nodes.waits.is_empty() {
                    NativeImagesLock::announce_change();
                }
            });
        }
    }

    let mut lock = NativeImagesLock::take();
    while may_wait && Nodes::with(|nodes| nodes.is_worth_waiting_for(note)) {
        Nodes::with(|nodes| nodes.waits.push((thread::id(), note)));
        lock = lock.wait_for_change();
        Nodes::with(|nodes| nodes.waits.retain(|&(waiter, _)| waiter != thread::id()));
    }
    let claimed = Nodes::with(|nodes| {
        let node = nodes.find(note)?;
        let State::Reached(arguments) = node.state else {
            return None;
        };
        node.state = State::Initializing(thread::id());
        Some((arguments, node.header, node.dependencies.clone()))
    });
    drop(lock);
    let Some(((argc, argv, environment), header, dependencies)) = claimed else {
        return;
    };

    let _turn = Turn(note);
    for dependency in dependencies {
        initialize(dependency, may_wait);
    }
    launch::load_images(header);
    // SAFETY: `native/image.ld` gathers the image's constructors here, and they take glibc's arguments.
    unsafe {
        for &constructor in crate::image::entries::<Constructor>(note.section("constructors")) {
            let _span = objrun_trace::span("initializer", || format!("{constructor:p}"));
            constructor(argc, argv, environment);
        }
    }
}

/// An image is about to call glibc's `dlopen`. `native/wrappers.c` says so.
#[unsafe(no_mangle)]
extern "C" fn objrun_will_open() {
    objrun_locks::Rank::GlibcLoader.check();
    OPENING.set(OPENING.get() + 1);
}

/// That call has returned. Finishes the library and all that it needs.
///
/// # Safety
/// The arguments are that call's, and its result.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objrun_did_open(path: *const c_char, mode: c_int, handle: *mut c_void) {
    OPENING.set(OPENING.get() - 1);
    if path.is_null() || handle.is_null() || mode & libc::RTLD_NOLOAD != 0 {
        return;
    }
    let is_done = |node: &Node| node.is_executable || node.state == State::Initialized;
    if Nodes::with(|nodes| nodes.all.iter().all(is_done)) {
        return;
    }
    // SAFETY: a handle is a `link_map`, which starts with the object's bias.
    let bias = unsafe { *handle.cast::<usize>() };
    let notes: Vec<_> = objects::while_none_is_unloaded(|| {
        let all = loaded_objects();
        let opened = all.iter().position(|object| object.bias == bias);
        let needed = objects::closure_of_all(&objects::dependencies(&all), opened);
        // The library comes first, since it has the order of those that it links itself.
        let indices = opened.into_iter().chain(0..all.len());
        let indices = indices.filter(|&index| index != 0 && needed[index]);
        indices.filter_map(|index| Note::of(&all[index])).collect()
    });
    let may_wait = OPENING.get() == 0 && !NativeImagesLock::is_held();
    notes
        .into_iter()
        .for_each(|note| initialize(note, may_wait));
}
