//! NSMachPort, which is CFMachPort too.
//!
//! It gets a name when the program first asks for one. In a Mach-O program that is a port of
//! libSystem's, whose messages join the object's own queue while it is in a run loop. A native program
//! has no `mach_msg`, so there the name only finds the object again.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::port::Letter;
use super::{darwin_function, dispatch};
use crate::prelude::*;

options! {
    pub struct NSMachPortOptions: usize {
        const DEALLOCATE_SEND_RIGHT = 1;
        const DEALLOCATE_RECEIVE_RIGHT = 2;
    }
}

/// The places of `mach_msg_header_t`'s fields, in words.
const SIZE: usize = 1;
const REMOTE_PORT: usize = 2;
const ID: usize = 5;
const HEADER_WORDS: usize = 6;

/// libSystem's calls. Each gives `None` in a native program, or if it fails.
mod mach {
    use super::{SIZE, darwin_function};

    const RIGHT_RECEIVE: u32 = 1;

    fn task() -> Option<u32> {
        // SAFETY: this is its type.
        Some(unsafe {
            darwin_function::<extern "C" fn() -> u32>(c"mach_task_self")
        }?())
    }

    pub fn allocate() -> Option<u32> {
        type Allocate = extern "C" fn(u32, u32, &mut u32) -> i32;
        // SAFETY: this is its type.
        let (allocate, mut name) = (
            unsafe { darwin_function::<Allocate>(c"mach_port_allocate") }?,
            0,
        );
        (allocate(task()?, RIGHT_RECEIVE, &mut name) == 0).then_some(name)
    }

    pub fn destroy(name: u32) -> Option<()> {
        // SAFETY: this is its type.
        let destroy =
            unsafe { darwin_function::<extern "C" fn(u32, u32) -> i32>(c"mach_port_destroy") }?;
        (destroy(task()?, name) == 0).then_some(())
    }

    /// A message that is waiting, with its trailer.
    pub fn receive(name: u32) -> Option<Vec<u32>> {
        /// `MACH_RCV_MSG | MACH_RCV_LARGE | MACH_RCV_TIMEOUT`.
        const OPTIONS: u32 = 0x106;
        const TOO_LARGE: i32 = 0x1000_4004;
        const LARGEST_TRAILER_WORDS: usize = 17;
        type Message = unsafe extern "C" fn(*mut u32, u32, u32, u32, u32, u32, u32) -> i32;
        // SAFETY: this is its type.
        let mach_msg = unsafe { darwin_function::<Message>(c"mach_msg") }?;
        let mut words = vec![0; 64];
        loop {
            let room = size_of_val(&words[..]) as u32;
            // SAFETY: there is that much room.
            match unsafe { mach_msg(words.as_mut_ptr(), OPTIONS, 0, room, name, 0, 0) } {
                0 => return Some(words),
                TOO_LARGE => words.resize(words[SIZE] as usize / 4 + 1 + LARGEST_TRAILER_WORDS, 0),
                _ => return None,
            }
        }
    }
}

/// What CFMachPort has in place of a delegate.
pub(crate) trait MachPortClient: std::any::Any + Send + Sync {
    fn receive(&self, port: &NSMachPort, message: *mut u32, size: usize);
    fn close(&self, port: &NSMachPort);
}

/// A name has one object.
static BY_NAME: Mutex<BTreeMap<u32, (usize, Weak<NSMachPort>)>> = Mutex::new(BTreeMap::new());

#[class(NSPort)]
pub struct NSMachPort {
    /// With whether the port ends when the object does.
    name: OnceLock<(u32, bool)>,
    listener: Mutex<Option<dispatch::Source>>,
    client: Property<Option<Arc<dyn MachPortClient>>>,
}

impl NSMachPort {
    pub(crate) fn named(name: u32) -> Option<Retained<Self>> {
        BY_NAME.lock().get(&name)?.1.get()
    }

    pub(crate) fn client(&self) -> &Property<Option<Arc<dyn MachPortClient>>> {
        &self.ivars().client
    }

    fn take_name(&self, make: impl FnOnce() -> (u32, bool)) -> u32 {
        let &(name, _) = self.ivars().name.get_or_init(|| {
            let made = make();
            BY_NAME
                .lock()
                .insert(made.0, (self.address(), Weak::new(self)));
            made
        });
        self.listen_while_scheduled();
        name
    }

    pub(super) fn listen_while_scheduled(&self) {
        let Some(&(name, _)) = self.ivars().name.get() else {
            return;
        };
        let mut listener = self.ivars().listener.lock();
        if !self.is_scheduled() {
            *listener = None;
        } else if listener.is_none() {
            let this = Weak::new(self);
            let handler = Job::new(move || _ = this.get().inspect(|this| this.collect(name)));
            *listener = dispatch::Source::of_port(name, &handler);
        }
    }

    fn collect(&self, name: u32) {
        while let Some(words) = mach::receive(name) {
            let reply_port = (words[REMOTE_PORT] != 0)
                .then(|| Self::portWithMachPort(Self::CLASS, words[REMOTE_PORT]));
            self.receive(Letter {
                id: words[ID],
                components: None,
                reply_port,
                words: Some(words),
            });
        }
    }

    /// Says whether there was anything that takes one. A message from an object is only a header here.
    pub(super) fn deliver_as_mach_message(&self, letter: &mut Letter, handler: &AnyObject) -> bool {
        let client = self.ivars().client.get();
        if client.is_none() && !handler.respondsToSelector(sel!(c"handleMachMessage:")) {
            return false;
        }
        let mut words = letter.words.take().unwrap_or_else(|| {
            let reply_port = letter
                .reply_port
                .as_ref()
                .and_then(|port| port.downcast::<Self>());
            let size = size_of::<[u32; HEADER_WORDS]>() as u32;
            vec![
                0,
                size,
                reply_port.map_or(0, Self::machPort),
                self.machPort(),
                0,
                letter.id,
            ]
        });
        match client {
            Some(client) => client.receive(self, words.as_mut_ptr(), words[SIZE] as usize),
            None => _ = handler.handleMachMessage(words.as_mut_ptr().cast()),
        }
        true
    }

    /// It may be called again.
    pub(super) fn close(&self) {
        *self.ivars().listener.lock() = None;
        self.ivars()
            .client
            .replace(None)
            .inspect(|client| client.close(self));
        let Some(&(name, owns_port)) = self.ivars().name.get() else {
            return;
        };
        let mut by_name = BY_NAME.lock();
        if by_name
            .get(&name)
            .is_some_and(|&(address, _)| address == self.address())
        {
            by_name.remove(&name);
            owns_port.then(|| mach::destroy(name));
        }
    }
}

#[methods]
impl NSMachPort {
    pub fn portWithMachPort(class: Class, name: u32) -> Retained<NSPort> {
        class.alloc::<Self>().initWithMachPort(name).cast()
    }

    fn portWithMachPort_options(
        class: Class,
        name: u32,
        options: NSMachPortOptions,
    ) -> Retained<NSPort> {
        class
            .alloc::<Self>()
            .initWithMachPort_options(name, options)
            .cast()
    }

    pub fn initWithMachPort(&self, name: u32) -> Retained<Self> {
        self.initWithMachPort_options(name, NSMachPortOptions::empty())
    }

    /// libSystem does not count send rights, so only the receive right is ever given up.
    pub fn initWithMachPort_options(
        &self,
        name: u32,
        options: NSMachPortOptions,
    ) -> Retained<Self> {
        Self::named(name).unwrap_or_else(|| {
            self.take_name(|| {
                (
                    name,
                    options.contains(NSMachPortOptions::DEALLOCATE_RECEIVE_RIGHT),
                )
            });
            self.retained()
        })
    }

    fn dealloc(&self) {
        self.close();
    }

    pub fn machPort(&self) -> u32 {
        static NEXT_NATIVE_NAME: AtomicU32 = AtomicU32::new(1);
        self.take_name(|| match crate::program::is_mach_o() {
            true => (mach::allocate().unwrap_or(0), true),
            false => (NEXT_NATIVE_NAME.fetch_add(1, Relaxed), false),
        })
    }
}
