//! Runs a model under loom: once as the code is, and once for each ordering that it must miss.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::panic::Location;
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::Ordering;
use std::{env, fs};

/// Lines of the real code, as a file under `src` and some of their text.
pub type Lines = (&'static str, &'static str);

/// The files and numbers of the lines whose orderings this process relaxes.
static RELAXED: OnceLock<BTreeSet<(&str, u32)>> = OnceLock::new();

/// Checks that `model` holds, and that it fails when any one of `needs` is made `Relaxed`. A need is
/// several orderings where any of them would do.
pub fn check(needs: &[&[Lines]], model: fn()) {
    const VARIABLE: &str = "MODEL_WITHOUT";
    const FAILED: i32 = 42;
    let numbered = |&(file, text): &Lines| {
        let source = fs::read_to_string(format!("{}/src/{file}", env!("CARGO_MANIFEST_DIR")));
        let found: Vec<_> = (source.unwrap().lines().zip(1..))
            .filter_map(|(line, number)| line.contains(text).then_some((file, number)))
            .collect();
        assert!(!found.is_empty(), "{file} has no line with {text:?}");
        found
    };
    if let Ok(index) = env::var(VARIABLE) {
        let need = needs[index.parse::<usize>().unwrap()];
        RELAXED.get_or_init(|| need.iter().flat_map(numbered).collect());
        // A failure may be in a function that cannot unwind, which is why each has a process.
        std::panic::set_hook(Box::new(|failure| {
            eprintln!("{failure}");
            std::process::exit(FAILED)
        }));
        return explore(model);
    }
    explore(model);
    assert!(!needs.is_empty(), "nothing shows that the model can fail");
    for (index, need) in needs.iter().enumerate() {
        let run = Command::new(env::current_exe().unwrap())
            .args([
                std::thread::current().name().unwrap(),
                "--exact",
                "--nocapture",
            ])
            .env(VARIABLE, index.to_string())
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&run.stderr);
        assert_eq!(run.status.code(), Some(FAILED), "without {need:?}: {said}");
        println!("without {need:?}: {said}");
    }
}

fn explore(model: fn()) {
    let mut builder = loom::model::Builder::new();
    builder.max_branches = 10_000;
    builder.preemption_bound.get_or_insert(2);
    builder.check(move || {
        EXECUTION.take();
        model();
    });
}

loom::thread_local! {
    static IS_UNORDERED: Cell<bool> = Cell::new(false);
}

/// Runs `body` with all its atomic operations relaxed.
pub fn unordered(body: impl FnOnce()) {
    let was = IS_UNORDERED.with(|flag| flag.replace(true));
    body();
    IS_UNORDERED.with(|flag| flag.set(was));
}

/// The ordering that the calling line gets in this run.
#[track_caller]
pub fn granted(asked: Ordering) -> Ordering {
    let caller = Location::caller();
    let is_caller = |&(file, line): &(&str, u32)| {
        line == caller.line() && caller.file().ends_with(&format!("src/{file}"))
    };
    let is_relaxed = RELAXED
        .get()
        .is_some_and(|lines| lines.iter().any(is_caller));
    match is_relaxed || IS_UNORDERED.with(Cell::get) {
        true => Ordering::Relaxed,
        false => asked,
    }
}

/// What lasts for one of loom's executions. Its threads take turns on one real one.
#[derive(Default)]
struct Execution {
    kept: Vec<Box<dyn Any>>,
    by_address: BTreeMap<(usize, TypeId), &'static dyn Any>,
    /// Loom takes the making of an object for a write, so these are made before the threads are.
    spare: BTreeMap<TypeId, Vec<&'static dyn Any>>,
    has_threads: bool,
}

thread_local! {
    static EXECUTION: RefCell<Execution> = RefCell::default();
}

/// Keeps a value until the next execution.
pub fn keep<T: Any>(value: T) -> &'static T {
    let value = Box::into_raw(Box::new(value));
    // SAFETY: the box is dropped only when the threads that could reach it have ended.
    unsafe {
        EXECUTION.with_borrow_mut(|execution| execution.kept.push(Box::from_raw(value)));
        &*value
    }
}

/// This execution's `T` for an address, if it has one.
pub fn find<T: Any>(address: usize) -> Option<&'static T> {
    let key = (address, TypeId::of::<T>());
    EXECUTION
        .with_borrow(|execution| execution.by_address.get(&key).copied())?
        .downcast_ref()
}

/// The same, made at its first use.
pub fn at<T: Any>(address: usize, make: impl FnOnce() -> T) -> &'static T {
    find(address).unwrap_or_else(|| {
        let kind = TypeId::of::<T>();
        let spare = EXECUTION.with_borrow_mut(|execution| {
            let spare = execution.spare.get_mut(&kind)?;
            spare.pop().expect("`spawn` made too few").downcast_ref()
        });
        let made = spare.unwrap_or_else(|| keep(make()));
        EXECUTION.with_borrow_mut(|execution| execution.by_address.insert((address, kind), made));
        made
    })
}

pub fn has_threads() -> bool {
    EXECUTION.with_borrow(|execution| execution.has_threads)
}

pub fn spawn(body: impl FnOnce() + 'static) -> loom::thread::JoinHandle<()> {
    fn make_spare<T: Any + Default>(count: usize) {
        let spare = (0..count).map(|_| keep(T::default()) as &dyn Any).collect();
        EXECUTION.with_borrow_mut(|execution| execution.spare.insert(TypeId::of::<T>(), spare));
    }
    if !has_threads() {
        make_spare::<crate::support::sync::Word>(48);
        make_spare::<Plain>(16);
        EXECUTION.with_borrow_mut(|execution| execution.has_threads = true);
    }
    loom::thread::spawn(body)
}

/// Runs `here` on this thread, against `there` on a new one.
pub fn race(here: impl FnOnce(), there: impl FnOnce() + 'static) {
    let other = spawn(there);
    here();
    other.join().unwrap();
}

/// Memory that is not atomic. Loom fails at a write that is not ordered with every other access.
type Plain = loom::cell::Cell<usize>;

pub fn read(address: usize) -> usize {
    at(address, Plain::default).get()
}

pub fn write(address: usize, value: usize) {
    at(address, Plain::default).set(value);
}
