//! NSThread. Any thread gets one when it first asks, and keeps it until it ends.

mod host;
mod performs;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};

pub use performs::NSThreadPerformAdditions;

use super::Moment;
use super::progress::CurrentProgresses;
use super::run_loop::Action;
use crate::prelude::*;
use crate::program;

string_constants! {
    NSWillBecomeMultiThreadedNotification,
    NSDidBecomeSingleThreadedNotification,
    NSThreadWillExitNotification,
}

const DEFAULT_STACK_SIZE: usize = 512 << 10;
const LARGEST_STACK_SIZE: usize = 1 << 30;

/// The stages of a thread's life, after zero.
const EXECUTING: u8 = 1;
const FINISHED: u8 = 2;

static IS_MULTI_THREADED: AtomicBool = AtomicBool::new(false);

#[derive(Clone)]
enum Work {
    Action(Action),
    Block(Retained<Job>),
}

/// The main thread is number 1.
fn next_number() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(2);
    NEXT.fetch_add(1, Relaxed)
}

#[class(NSObject)]
pub struct NSThread {
    number: OnceLock<usize>,
    stage: AtomicU8,
    is_cancelled: AtomicBool,
    work: Property<Option<Work>>,
    name: Property<Option<Retained<NSString>>>,
    #[default(DEFAULT_STACK_SIZE.into())]
    stack_size: Property<usize>,
    #[default(0.5.into())]
    priority: Property<f64>,
    #[default(NSQualityOfService::DEFAULT.into())]
    quality: Property<NSQualityOfService>,
    dictionary: parking_lot::Mutex<Option<Retained<NSMutableDictionary>>>,
    run_loop: OnceLock<Retained<NSRunLoop>>,
    notification_queue: Property<Option<Retained<NSNotificationQueue>>>,
    progresses: CurrentProgresses,
}

impl NSThread {
    /// The calling thread's, which lasts as long as the thread.
    pub fn current() -> &'static Self {
        host::current()
    }

    pub fn main_thread() -> &'static Self {
        host::main()
    }

    pub fn is_main() -> bool {
        Self::current().is(Self::main_thread())
    }

    /// One for a thread that something else has started.
    fn adopted(quality: NSQualityOfService) -> Retained<Self> {
        Self::with(NSThreadIvars {
            stage: EXECUTING.into(),
            quality: quality.into(),
            ..Default::default()
        })
    }

    pub(crate) fn run_loop(&self) -> &NSRunLoop {
        let run_loop = &self.ivars().run_loop;
        if let Some(run_loop) = run_loop.get() {
            return run_loop;
        }
        let new = NSRunLoop::with(NSRunLoopIvars::default());
        run_loop.get_or_init(|| new)
    }

    pub(super) fn notification_queue(&self) -> &Property<Option<Retained<NSNotificationQueue>>> {
        &self.ivars().notification_queue
    }

    pub(super) fn progresses(&self) -> &CurrentProgresses {
        &self.ivars().progresses
    }

    fn name_host_thread(&self) {
        let name = self.ivars().name.get();
        host::set_name(&name.as_ref().map(|name| name.text()).unwrap_or_default());
    }

    /// What a thread from `-start` does.
    fn live(&self) {
        self.name_host_thread();
        host::set_quality(self.ivars().quality.get());
        autoreleasepool(|| {
            if !self.ivars().is_cancelled.load(Acquire) {
                self.main();
            }
        });
    }

    /// The last thing that any thread does with its object.
    fn end(&self) {
        let ivars = self.ivars();
        NSNotificationCenter::shared().post(&NSThreadWillExitNotification, Some(self), None);
        ivars.work.set(None);
        let dictionary = ivars.dictionary.lock().take();
        drop(dictionary);
        ivars.notification_queue.set(None);
        self.run_loop().end();
        ivars.stage.store(FINISHED, Release);
    }
}

#[methods]
impl NSThread {
    pub fn currentThread() -> Retained<Self> {
        Self::current().retained()
    }

    pub fn mainThread() -> Retained<Self> {
        Self::main_thread().retained()
    }

    #[selector("isMainThread")]
    fn isOnMainThread() -> bool {
        Self::is_main()
    }

    fn isMultiThreaded() -> bool {
        IS_MULTI_THREADED.load(Acquire)
    }

    pub fn detachNewThreadWithBlock(class: Class, block: &Job) {
        class.alloc::<Self>().initWithBlock(block).start();
    }

    pub fn detachNewThreadSelector_toTarget_withObject(
        class: Class,
        selector: Sel,
        target: Option<&AnyObject>,
        argument: Option<&AnyObject>,
    ) {
        class
            .alloc::<Self>()
            .initWithTarget_selector_object(target, selector, argument)
            .start();
    }

    fn sleepUntilDate(date: Option<&NSDate>) {
        std::thread::sleep(Moment::of(date).remaining());
    }

    pub fn sleepForTimeInterval(interval: f64) {
        std::thread::sleep(Moment::now().plus(interval).remaining());
    }

    fn callStackReturnAddresses() -> Retained<NSArray> {
        NSArray::of(
            program::backtrace()
                .into_iter()
                .map(|address| NSNumber::of(address).cast()),
        )
    }

    fn callStackSymbols() -> Retained<NSArray> {
        let lines = program::backtrace_symbols(&program::backtrace());
        NSArray::of(lines.iter().map(|line| NSString::of(line).cast()))
    }

    fn exit() {
        Self::current();
        host::exit();
    }

    #[selector("threadPriority")]
    fn currentPriority() -> f64 {
        Self::current().threadPriority()
    }

    #[selector("setThreadPriority:")]
    fn setCurrentPriority(priority: f64) -> bool {
        Self::current().setThreadPriority(priority);
        true
    }

    #[calls_super]
    pub fn init(&self) -> Retained<Self> {
        self.super_init()
    }

    pub fn initWithTarget_selector_object(
        &self,
        target: Option<&AnyObject>,
        selector: Sel,
        argument: Option<&AnyObject>,
    ) -> Retained<Self> {
        if target.is_some_and(|target| !target.respondsToSelector(selector)) {
            let class = target.map(AnyObject::class).unwrap_or(NSObject::CLASS);
            raise!(
                NSInvalidArgumentException,
                "*** -[{} initWithTarget:selector:object:]: target does not implement selector (*** -[{class} {selector}])",
                self.class()
            );
        }
        let this = self.init();
        let action = target.map(|target| Action::new(target, selector, argument));
        this.ivars().work.set(action.map(Work::Action));
        this
    }

    pub fn initWithBlock(&self, block: &Job) -> Retained<Self> {
        let this = self.init();
        this.ivars().work.set(Some(Work::Block(block.retained())));
        this
    }

    pub fn start(&self) {
        let ivars = self.ivars();
        if ivars
            .stage
            .compare_exchange(0, EXECUTING, AcqRel, Acquire)
            .is_err()
        {
            raise!(
                NSInvalidArgumentException,
                "*** -[{} start]: attempt to start the thread again",
                self.class()
            );
        }
        if ivars.is_cancelled.load(Acquire) {
            ivars.work.set(None);
            self.run_loop().end();
            return ivars.stage.store(FINISHED, Release);
        }
        if !IS_MULTI_THREADED.swap(true, AcqRel) {
            NSNotificationCenter::shared().post(&NSWillBecomeMultiThreadedNotification, None, None);
        }
        if let Err(error) = host::spawn(self, ivars.stack_size.get()) {
            ivars.stage.store(0, Release);
            raise!(
                NSInternalInconsistencyException,
                "*** -[{} start]: Thread creation failed: {error}",
                self.class()
            );
        }
    }

    /// The pool holds what it works on, since `+exit` may not unwind this frame.
    pub fn main(&self) {
        match self.ivars().work.get() {
            Some(Work::Action(Action {
                target,
                selector,
                argument,
            })) => {
                target
                    .autorelease()
                    .send_action(selector, argument.map(Id::autorelease));
            }
            Some(Work::Block(block)) => block.autorelease().call(),
            None => {}
        }
    }

    pub fn cancel(&self) {
        self.ivars().is_cancelled.store(true, Release);
    }

    pub fn isCancelled(&self) -> bool {
        self.ivars().is_cancelled.load(Acquire)
    }

    pub fn isExecuting(&self) -> bool {
        self.ivars().stage.load(Acquire) == EXECUTING
    }

    pub fn isFinished(&self) -> bool {
        self.ivars().stage.load(Acquire) == FINISHED
    }

    pub fn isMainThread(&self) -> bool {
        self.is(Self::main_thread())
    }

    pub fn threadDictionary(&self) -> Retained<NSMutableDictionary> {
        let dictionary = &self.ivars().dictionary;
        let present = dictionary.lock().clone();
        present.unwrap_or_else(|| {
            let new = NSMutableDictionary::new();
            dictionary.lock().get_or_insert_with(|| new.clone()).clone()
        })
    }

    pub fn name(&self) -> Retained<NSString> {
        self.ivars()
            .name
            .get()
            .unwrap_or_else(|| ns!("").retained())
    }

    pub fn setName(&self, name: Option<&NSString>) {
        self.ivars().name.set(name.map(|name| name.copy().cast()));
        if self.is(Self::current()) {
            self.name_host_thread();
        }
    }

    fn stackSize(&self) -> usize {
        self.ivars().stack_size.get()
    }

    fn setStackSize(&self, size: usize) {
        self.ivars().stack_size.set(size.min(LARGEST_STACK_SIZE));
    }

    pub fn threadPriority(&self) -> f64 {
        self.ivars().priority.get()
    }

    pub fn setThreadPriority(&self, priority: f64) {
        self.ivars().priority.set(priority.clamp(0.0, 1.0));
    }

    fn qualityOfService(&self) -> NSQualityOfService {
        self.ivars().quality.get()
    }

    fn setQualityOfService(&self, quality: NSQualityOfService) {
        if self.ivars().stage.load(Acquire) == 0 {
            self.ivars().quality.set(quality.known());
        }
    }

    fn description(&self) -> Retained<NSString> {
        let (number, name) = (
            self.ivars().number.get_or_init(next_number),
            self.ivars().name.get(),
        );
        let name = name.as_ref().map_or("(null)".into(), |name| name.text());
        string!(
            "<{}: {self:p}>{{number = {number}, name = {name}}}",
            self.class()
        )
    }
}
