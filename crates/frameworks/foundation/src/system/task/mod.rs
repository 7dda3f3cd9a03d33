//! NSTask.
//!
//! A thread waits for each child. It reaps the child under the task's lock, so a signal cannot reach
//! another process that has been given the same number. No message is sent under that lock.

mod settings;

use std::io;

use parking_lot::Mutex;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

use self::settings::{LaunchFailure, Settings};
use crate::concurrency::dispatch::Queue;
use crate::prelude::*;
use crate::program;

string_constants!(NSTaskDidTerminateNotification);

enumeration! {
    pub struct NSTaskTerminationReason: isize {
        const EXIT = 1;
        const UNCAUGHT_SIGNAL = 2;
    }
}

#[block]
pub type TerminationHandler = fn(&NSTask);

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Unlaunched,
    Launching,
    Running(Pid),
    Ended(Pid, NSTaskTerminationReason, i32),
}

/// A source that leaves its run loop when this is dropped.
struct Scheduled(Retained<RunLoopSource>, Retained<NSRunLoop>);

impl Scheduled {
    fn here(mode: &NSString, perform: impl Fn() + Send + Sync + 'static) -> Self {
        let (source, run_loop) = (RunLoopSource::of(perform), NSRunLoop::current());
        source.add_to(&run_loop, mode);
        Self(source, run_loop)
    }
}

impl Drop for Scheduled {
    fn drop(&mut self) {
        self.0.invalidate_item();
        self.1.wake_up();
    }
}

#[derive(Default)]
struct Life {
    phase: Phase,
    suspensions: usize,
    handler: Option<Retained<TerminationHandler>>,
    /// It posts the notification, on the thread that launched the task.
    herald: Option<Scheduled>,
    /// The task itself, from its end until a running loop gets to the herald.
    kept: Option<Retained<NSTask>>,
    waiters: Vec<Retained<RunLoopSource>>,
}

#[class(NSObject)]
pub struct NSTask {
    settings: Property<Settings>,
    life: Mutex<Life>,
    #[property]
    #[default(NSQualityOfService::DEFAULT.into())]
    qualityOfService: Property<NSQualityOfService>,
}

/// Starts a thread to which none of the program's signals go.
fn spawn_quietly(body: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // SAFETY: zeros are a set of signals, and the calls take such sets.
    unsafe {
        let (mut all, mut old) = (std::mem::zeroed(), std::mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut old);
        let spawned = std::thread::Builder::new()
            .name("NSTask".into())
            .stack_size(1 << 18)
            .spawn(body);
        libc::pthread_sigmask(libc::SIG_SETMASK, &old, std::ptr::null_mut());
        spawned.map(drop)
    }
}

/// Takes back a launch that has not succeeded, even if it raised.
struct Launching<'a>(&'a Mutex<Life>);

impl Drop for Launching<'_> {
    fn drop(&mut self) {
        let mut life = self.0.lock();
        if life.phase == Phase::Launching {
            life.phase = Phase::Unlaunched;
        }
    }
}

impl NSTask {
    fn phase(&self) -> Phase {
        self.ivars().life.lock().phase
    }

    fn configure(&self, change: impl FnOnce(&mut Settings)) {
        if self.phase() != Phase::Unlaunched {
            raise!(NSInvalidArgumentException, "task already launched");
        }
        let mut settings = self.ivars().settings.get();
        change(&mut settings);
        self.ivars().settings.set(settings);
    }

    fn set_standard(&self, number: usize, channel: Option<&AnyObject>) {
        if channel.is_some_and(|each| {
            !each.isKindOfClass(NSFileHandle::CLASS) && !each.isKindOfClass(NSPipe::CLASS)
        }) {
            raise!(
                NSInvalidArgumentException,
                "Standard input, output and error can only be an NSFileHandle or NSPipe"
            );
        }
        self.configure(|settings| settings.standard[number] = channel.map(ObjectType::to_id));
    }

    fn standard(&self, number: usize, usual: fn() -> Retained<NSFileHandle>) -> Id {
        self.ivars().settings.get().standard[number]
            .clone()
            .unwrap_or_else(|| usual().cast())
    }

    fn try_to_launch(&self) -> Result<(), LaunchFailure> {
        let (life, settings) = (&self.ivars().life, self.ivars().settings.get());
        let Some(path) = &settings.path else {
            raise!(NSInvalidArgumentException, "must provide a launch path");
        };
        let mut claim = life.lock();
        if claim.phase != Phase::Unlaunched {
            drop(claim);
            raise!(NSInvalidArgumentException, "task already launched");
        }
        claim.phase = Phase::Launching;
        drop(claim);
        let _launching = Launching(life);

        // The thread comes first, so that no child is ever left without one.
        let (sender, receiver) = std::sync::mpsc::channel::<(Retained<Self>, Pid)>();
        spawn_quietly(move || {
            _ = receiver
                .recv()
                .map(|(task, child)| Self::await_end(task, child))
        })?;
        let child = settings.start(path)?;
        self.lower_priority(child);

        let weak = Weak::new(self);
        let herald = Scheduled::here(&NSRunLoopCommonModes, move || {
            _ = weak.get().map(|task| task.announce_end())
        });
        let mut running = life.lock();
        (running.phase, running.herald) = (Phase::Running(child), Some(herald));
        drop(running);
        _ = sender.send((self.retained(), child));
        settings.close_child_ends();
        Ok(())
    }

    fn lower_priority(&self, child: Pid) {
        let niceness = match self.ivars().qualityOfService.get() {
            NSQualityOfService::UTILITY => 5,
            NSQualityOfService::BACKGROUND => 10,
            _ => return,
        };
        // This fails only if the child is lower already, or has ended.
        _ = rustix::process::setpriority_process(Some(child), niceness);
    }

    fn await_end(task: Retained<Self>, child: Pid) {
        let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        _ = rustix::io::retry_on_intr(|| {
            rustix::process::waitid(WaitId::Pid(child), without_reaping)
        });
        let mut life = task.ivars().life.lock();
        // There is no status if the program reaped the child itself, or ignores SIGCHLD.
        let status = rustix::process::waitpid(Some(child), WaitOptions::NOHANG)
            .ok()
            .flatten()
            .map(|found| found.1);
        life.phase = match status.and_then(|status| status.terminating_signal()) {
            Some(signal) => Phase::Ended(
                child,
                NSTaskTerminationReason::UNCAUGHT_SIGNAL,
                program::signal_number(signal),
            ),
            None => Phase::Ended(
                child,
                NSTaskTerminationReason::EXIT,
                status.and_then(|status| status.exit_status()).unwrap_or(-1),
            ),
        };
        let handler = life.handler.take();
        let unneeded = life.herald.take_if(|_| handler.is_some());
        if life
            .herald
            .as_ref()
            .is_some_and(|herald| herald.1.current_mode().is_some())
        {
            life.kept = Some(task.clone());
        }
        let waiters = std::mem::take(&mut life.waiters);
        let sources: Vec<_> = life
            .herald
            .iter()
            .map(|herald| herald.0.clone())
            .chain(waiters)
            .collect();
        drop(life);
        sources.iter().for_each(|source| source.signal_and_wake());
        drop(unneeded);
        // This may be the last reference, and the program's objects should not end on this thread.
        Self::call_later(task, handler);
    }

    fn call_later(task: Retained<Self>, handler: Option<Retained<TerminationHandler>>) {
        let queue = Queue::global(NSQualityOfService::DEFAULT);
        queue.spawn(move || autoreleasepool(|| _ = handler.map(|handler| handler.call(&task))));
    }

    fn announce_end(&self) {
        let mut life = self.ivars().life.lock();
        let (herald, _kept) = (life.herald.take(), life.kept.take());
        drop(life);
        if herald.map(drop).is_some() {
            NSNotificationCenter::defaultCenter()
                .postNotificationName_object(Some(&NSTaskDidTerminateNotification), Some(self));
        }
    }

    /// Sends the signal that `choose` gives to the child's group, if the child is running.
    fn signal(&self, method: &str, choose: impl FnOnce(&mut usize) -> Option<Signal>) -> bool {
        let mut life = self.ivars().life.lock();
        match life.phase {
            Phase::Running(child) => choose(&mut life.suspensions).is_none_or(|signal| {
                let sent = rustix::process::kill_process_group(child, signal);
                sent.or_else(|_| rustix::process::kill_process(child, signal))
                    .is_ok()
            }),
            Phase::Ended(..) => false,
            Phase::Unlaunched | Phase::Launching => {
                drop(life);
                raise!(
                    NSInvalidArgumentException,
                    "*** -[NSConcreteTask {method}]: task not launched"
                )
            }
        }
    }

    fn ending(&self, method: &str) -> (NSTaskTerminationReason, i32) {
        let problem = match self.phase() {
            Phase::Ended(_, reason, status) => return (reason, status),
            Phase::Running(_) => "still running",
            Phase::Unlaunched | Phase::Launching => "not launched",
        };
        raise!(
            NSInvalidArgumentException,
            "*** -[NSConcreteTask {method}]: task {problem}"
        )
    }
}

#[methods]
impl NSTask {
    fn launchedTaskWithLaunchPath_arguments(
        class: Class,
        path: &NSString,
        arguments: Option<&NSArray>,
    ) -> Retained<Self> {
        let task = class.alloc::<Self>().init();
        task.setLaunchPath(Some(path));
        task.setArguments(arguments);
        task.launch();
        task
    }

    fn launchedTaskWithExecutableURL_arguments_error_terminationHandler(
        class: Class,
        url: &NSURL,
        arguments: Option<&NSArray>,
        error: Out<Retained<NSError>>,
        handler: Option<&TerminationHandler>,
    ) -> Option<Retained<Self>> {
        let task = class.alloc::<Self>().init();
        task.setExecutableURL(Some(url));
        task.setArguments(arguments);
        task.setTerminationHandler(handler);
        task.launchAndReturnError()
            .map(|()| task)
            .map_err(|failure| error.set(failure))
            .ok()
    }

    pub fn init(&self) -> Retained<Self> {
        self.retained()
    }

    pub fn launch(&self) {
        match self.try_to_launch() {
            Ok(()) => {}
            Err(LaunchFailure::NoProgram(_)) => {
                raise!(NSInvalidArgumentException, "launch path not accessible")
            }
            Err(LaunchFailure::NoFolder(_)) => raise!(
                NSInvalidArgumentException,
                "working directory doesn't exist."
            ),
            Err(LaunchFailure::System(error)) => {
                raise!(
                    NSInternalInconsistencyException,
                    "Couldn't posix_spawn: error {}",
                    NSError::posix(&error).code()
                )
            }
        }
    }

    pub fn launchAndReturnError(&self) -> Result<()> {
        self.try_to_launch().map_err(|failure| match failure {
            LaunchFailure::NoProgram(path) | LaunchFailure::NoFolder(path) => NSError::cocoa(
                NSFileNoSuchFileError,
                &[(&NSFilePathErrorKey, &NSString::from_path(&path))],
            ),
            LaunchFailure::System(error) => NSError::posix(&error),
        })
    }

    /// The current run loop runs meanwhile, in its default mode.
    fn waitUntilExit(&self) {
        if !matches!(self.phase(), Phase::Running(_) | Phase::Ended(..)) {
            return;
        }
        let waiter = Scheduled::here(&NSDefaultRunLoopMode, || {});
        let mut life = self.ivars().life.lock();
        if let Phase::Running(_) = life.phase {
            life.waiters.push(waiter.0.clone());
        }
        drop(life);
        while let Phase::Running(_) = self.phase() {
            waiter
                .1
                .run_in_mode(&NSDefaultRunLoopMode, Moment::NEVER, true);
        }
        self.announce_end();
    }

    fn interrupt(&self) {
        self.signal("interrupt", |_| Some(Signal::INT));
    }

    fn terminate(&self) {
        self.signal("terminate", |_| Some(Signal::TERM));
    }

    fn suspend(&self) -> bool {
        self.signal("suspend", |count| {
            *count += 1;
            Some(Signal::STOP)
        })
    }

    fn resume(&self) -> bool {
        self.signal("resume", |count| {
            *count = count.saturating_sub(1);
            (*count == 0).then_some(Signal::CONT)
        })
    }

    fn isRunning(&self) -> bool {
        matches!(self.phase(), Phase::Running(_))
    }

    fn processIdentifier(&self) -> i32 {
        match self.phase() {
            Phase::Running(child) | Phase::Ended(child, ..) => child.as_raw_nonzero().get(),
            Phase::Unlaunched | Phase::Launching => 0,
        }
    }

    fn terminationStatus(&self) -> i32 {
        self.ending("terminationStatus").1
    }

    fn terminationReason(&self) -> NSTaskTerminationReason {
        self.ending("terminationReason").0
    }

    fn terminationHandler(&self) -> Option<Retained<TerminationHandler>> {
        self.ivars().life.lock().handler.clone()
    }

    /// One that is set after the end is called all the same.
    pub fn setTerminationHandler(&self, handler: Option<&TerminationHandler>) {
        let mut handler = handler.map(ObjectType::retained);
        let mut life = self.ivars().life.lock();
        match life.phase {
            Phase::Ended(..) => Self::call_later(self.retained(), handler.take()),
            _ => std::mem::swap(&mut life.handler, &mut handler),
        }
    }
}

#[methods]
impl NSTask {
    pub fn launchPath(&self) -> Option<Retained<NSString>> {
        self.ivars().settings.get().path
    }

    pub fn setLaunchPath(&self, path: Option<&NSString>) {
        self.configure(|settings| settings.path = path.map(|path| path.copy().cast()));
    }

    fn executableURL(&self) -> Option<Retained<NSURL>> {
        Some(NSURL::from_path_of_kind(
            &self.launchPath()?.to_path(),
            false,
        ))
    }

    pub fn setExecutableURL(&self, url: Option<&NSURL>) {
        self.setLaunchPath(url.map(path_of).as_deref());
    }

    fn arguments(&self) -> Option<Retained<NSArray>> {
        self.ivars().settings.get().arguments
    }

    pub fn setArguments(&self, arguments: Option<&NSArray>) {
        self.configure(|settings| {
            settings.arguments = arguments.map(|arguments| arguments.copy().cast())
        });
    }

    fn environment(&self) -> Option<Retained<NSDictionary>> {
        self.ivars().settings.get().environment
    }

    fn setEnvironment(&self, variables: Option<&NSDictionary>) {
        self.configure(|settings| {
            settings.environment = variables.map(|variables| variables.copy().cast())
        });
    }

    pub fn currentDirectoryPath(&self) -> Option<Retained<NSString>> {
        self.ivars()
            .settings
            .get()
            .folder
            .or_else(|| NSFileManager::defaultManager().currentDirectoryPath())
    }

    pub fn setCurrentDirectoryPath(&self, path: Option<&NSString>) {
        self.configure(|settings| settings.folder = path.map(|path| path.copy().cast()));
    }

    fn currentDirectoryURL(&self) -> Option<Retained<NSURL>> {
        Some(NSURL::from_path_of_kind(
            &self.currentDirectoryPath()?.to_path(),
            true,
        ))
    }

    fn setCurrentDirectoryURL(&self, url: Option<&NSURL>) {
        self.setCurrentDirectoryPath(url.map(path_of).as_deref());
    }

    fn standardInput(&self) -> Id {
        self.standard(0, NSFileHandle::fileHandleWithStandardInput)
    }

    fn standardOutput(&self) -> Id {
        self.standard(1, NSFileHandle::fileHandleWithStandardOutput)
    }

    fn standardError(&self) -> Id {
        self.standard(2, NSFileHandle::fileHandleWithStandardError)
    }

    fn setStandardInput(&self, channel: Option<&AnyObject>) {
        self.set_standard(0, channel);
    }

    fn setStandardOutput(&self, channel: Option<&AnyObject>) {
        self.set_standard(1, channel);
    }

    fn setStandardError(&self, channel: Option<&AnyObject>) {
        self.set_standard(2, channel);
    }
}

fn path_of(url: &NSURL) -> Retained<NSString> {
    match url.to_path() {
        Some(path) => NSString::from_path(&path),
        None => raise!(NSInvalidArgumentException, "must provide a file URL"),
    }
}
