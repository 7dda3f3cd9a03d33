//! NSPort and NSMessagePort: a queue of messages between this process's threads.
//!
//! A run loop holds a port through its source, and the port knows that only weakly.

use std::collections::VecDeque;
use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use parking_lot::Mutex;

use crate::prelude::*;

string_constants!(NSPortDidBecomeInvalidNotification);

#[protocol(NSObjectProtocol)]
pub trait NSPortDelegate {
    #[optional]
    fn handlePortMessage(&self, message: &NSPortMessage);
}

#[protocol(NSPortDelegate)]
pub trait NSMachPortDelegate {
    #[optional]
    fn handleMachMessage(&self, message: *mut c_void);
}

/// A message that waits in a port.
#[derive(Default)]
pub(super) struct Letter {
    pub id: u32,
    pub components: Option<Retained<NSArray>>,
    pub reply_port: Option<Retained<NSPort>>,
    /// The whole of one that came by `mach_msg`.
    pub words: Option<Vec<u32>>,
}

struct Input(Retained<NSPort>);

impl RunLoopInput for Input {
    fn perform(&self, _: Readiness) {
        self.0.deliver_next();
    }

    fn schedule(&self, _: &NSRunLoop, _: &NSString) {
        self.0.scheduling_changed();
    }

    fn cancel(&self, _: &NSRunLoop, _: &NSString) {
        self.0.scheduling_changed();
    }
}

#[class(NSObject, NSCopying)]
pub struct NSPort {
    letters: Mutex<VecDeque<Letter>>,
    source: SharedSource,
    is_invalid: AtomicBool,
    #[property]
    delegate: Weak<AnyObject>,
}

#[class(NSPort)]
pub struct NSMessagePort;

impl NSPort {
    pub(crate) fn source(&self, order: isize) -> Option<Retained<RunLoopSource>> {
        let make = || RunLoopSource::with_input(order, None, Arc::new(Input(self.retained())));
        self.is_open()
            .then(|| self.ivars().source.get_or_make(make))
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.ivars().is_invalid.load(Acquire)
    }

    pub(super) fn is_scheduled(&self) -> bool {
        (self.ivars().source.get())
            .is_some_and(|source| source.with_membership(|it| !it.loops().is_empty()))
    }

    pub(super) fn receive(&self, letter: Letter) {
        self.ivars().letters.lock().push_back(letter);
        self.announce_letters();
    }

    fn announce_letters(&self) {
        let has_letters = !self.ivars().letters.lock().is_empty();
        if let Some(source) = self.ivars().source.get().filter(|_| has_letters) {
            source.signal_and_wake();
        }
    }

    fn scheduling_changed(&self) {
        self.downcast()
            .inspect(|port: &&NSMachPort| port.listen_while_scheduled());
        self.announce_letters();
    }

    fn deliver_next(&self) {
        let Some(mut letter) = self.ivars().letters.lock().pop_front() else {
            return;
        };
        self.announce_letters();
        let handler = self.delegate().unwrap_or_else(|| self.to_id());
        if self
            .downcast::<NSMachPort>()
            .is_some_and(|port| port.deliver_as_mach_message(&mut letter, &handler))
        {
            return;
        }
        let message = NSPortMessage::alloc().initWithSendPort_receivePort_components(
            letter.reply_port.as_deref(),
            Some(self),
            letter.components.as_deref(),
        );
        message.setMsgid(letter.id);
        handler.handlePortMessage(&message);
    }
}

#[methods]
impl NSPort {
    fn allocWithZone(class: Class, _: Zone) -> Id {
        let is_abstract = class == Self::CLASS;
        if is_abstract {
            NSMachPort::CLASS
        } else {
            class
        }
        .create_instance()
    }

    pub fn port(class: Class) -> Retained<Self> {
        class.alloc::<Self>().init()
    }

    #[calls_super]
    pub fn init(&self) -> Retained<Self> {
        self.super_init()
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }

    pub fn isValid(&self) -> bool {
        self.is_open()
    }

    pub fn invalidate(&self) {
        if self.ivars().is_invalid.swap(true, AcqRel) {
            return;
        }
        let this = self.retained();
        self.ivars()
            .source
            .get()
            .inspect(|source| source.invalidate_item());
        let _undelivered = std::mem::take(&mut *self.ivars().letters.lock());
        self.downcast().inspect(|port: &&NSMachPort| port.close());
        NSNotificationCenter::shared().post(&NSPortDidBecomeInvalidNotification, Some(&this), None);
    }

    pub fn scheduleInRunLoop_forMode(&self, run_loop: &NSRunLoop, mode: &NSString) {
        const ORDER: isize = 200;
        self.source(ORDER)
            .inspect(|source| source.add_to(run_loop, mode));
    }

    pub fn removeFromRunLoop_forMode(&self, run_loop: &NSRunLoop, mode: &NSString) {
        self.ivars()
            .source
            .get()
            .inspect(|source| source.remove_from(run_loop, mode));
    }

    fn reservedSpaceLength(&self) -> usize {
        0
    }

    fn sendBeforeDate_components_from_reserved(
        &self,
        limit: Option<&NSDate>,
        components: Option<&NSArray>,
        reply_port: Option<&NSPort>,
        reserved: usize,
    ) -> bool {
        self.sendBeforeDate_msgid_components_from_reserved(
            limit, 0, components, reply_port, reserved,
        )
    }

    /// The queue has no limit, so this never waits.
    pub fn sendBeforeDate_msgid_components_from_reserved(
        &self,
        _limit: Option<&NSDate>,
        id: usize,
        components: Option<&NSArray>,
        reply_port: Option<&NSPort>,
        _reserved: usize,
    ) -> bool {
        if !self.isValid() {
            raise!(
                NSInvalidSendPortException,
                "[{} sendBeforeDate:] destination port invalid",
                self.class()
            );
        }
        self.receive(Letter {
            id: id as u32,
            components: components
                .map(|components| NSArray::of(components.iter().map(|it| it.copy()))),
            reply_port: reply_port.map(NSPort::retained),
            words: None,
        });
        true
    }
}
