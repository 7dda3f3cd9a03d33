//! Runs images' initializers in the plan's order, and their terminators in the reverse.
//!
//! An initializer is the program's own code. It may call `dlopen`, even for its own image or for a
//! client that the launch has yet to reach, or start a thread that does.
//!
//! An image's state is its claim: whoever moves it to `DependentsInitialized` initializes it, so a
//! `dlopen` from an initializer neither repeats that image nor waits for it. Claims are made under
//! the load lock, so the launch never passes an image that another thread's `dlopen` has only begun.

use objrun_image::Image;
use objrun_plan::ImageId;

use crate::at_exit::at_exit;
use crate::entry::{self, Initializer};
use crate::error::log;
use crate::image::Loaded;
use crate::lock::LoadLock;
use crate::options::options;
use crate::process::{Process, current};
use crate::state::State;
use crate::statistics::{Phase, time};

impl Process {
    /// Initializes the images of `order` that have not been begun. Those of `batch` are new.
    ///
    /// For the launch, whose caller does not hold the load lock, constructors run without it.
    pub(crate) fn initialize(&self, batch: &[ImageId], order: &[ImageId], is_launch: bool) {
        for loaded in self.each(order) {
            let lock = LoadLock::acquire();
            if loaded.has_reached(State::DependentsInitialized) {
                continue;
            }
            let _timer = loaded
                .image()
                .map(|_| time(Phase::Initializers, || loaded.name().to_owned()));
            // An earlier initializer may have registered an observer.
            current().notify(loaded, State::DependentsInitialized);
            if is_launch {
                lock.release_for_constructors(loaded.id);
            }
            loaded
                .image()
                .inspect(|image| run_initializers(loaded, image));
            current().notify(loaded, State::Initialized);
            let _ = loaded.constructed.set(());
        }
        let observers = &current().observers;
        if !observers.handlers.is_empty() {
            let batch = self.each(&self.plan.batch_order(batch));
            let _ = observers.tell_handlers(&batch, State::Initialized, true);
        }
    }
}

/// The `-init` routine, then the constructors. The image's `+load` methods have just run.
fn run_initializers(loaded: &Loaded, image: &Image) {
    // A trace keeps apart what is not the program's own, such as libc++.
    let is_system = objrun_plan::is_system_path(loaded.path());
    let category = if is_system { "system" } else { "initializer" };
    // The link has checked both lists.
    for address in image.initializers().unwrap_or_default() {
        let _span = objrun_trace::span(category, || crate::debug::initializer_name(image, address));
        let kind = if image.init_routine == Some(address) {
            "-init"
        } else {
            "initializer"
        };
        log_call(kind, loaded.slid(address), loaded.path());
        // SAFETY: the image lists this address as an initializer, and it lies in the image's code.
        entry::call_initializer(unsafe {
            std::mem::transmute::<u64, Initializer>(loaded.slid(address))
        });
    }
    for address in image.terminators().unwrap_or_default() {
        at_exit(call_terminator, loaded.slid(address), loaded.header);
    }
}

extern "C-unwind" fn call_terminator(address: u64) {
    if let Some(image) = options()
        .print_initializers
        .then(current)
        .as_ref()
        .and_then(|process| process.image_at(address))
    {
        log_call("termination", address, image.path());
    }
    // SAFETY: an image that is still mapped lists this address as a terminator.
    unsafe { std::mem::transmute::<u64, extern "C-unwind" fn()>(address)() };
}

/// Prints a line for `DYLD_PRINT_INITIALIZERS`.
pub fn log_call(kind: &str, address: u64, image: &std::path::Path) {
    if options().print_initializers {
        log(format_args!(
            "dyld: calling {kind} function {address:#x} in {}",
            image.display()
        ));
    }
}
