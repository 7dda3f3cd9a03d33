//! NSNotificationCenter, which is CFNotificationCenter too.
//!
//! A post takes its list of recipients under the lock and calls them outside it, in the order of their
//! registration. An observer is held weakly, and strongly while it is called.

mod table;

use std::cell::OnceCell;
use std::sync::OnceLock;

use parking_lot::Mutex;

use self::table::{Registration, Table};
use super::Unowned;
use crate::prelude::*;

#[block]
pub type NotificationBlock = fn(&NSNotification);

/// Takes a name, an object and a dictionary. The object may be any pointer.
pub(crate) type NotificationFunction =
    dyn Fn(&NSString, Option<&AnyObject>, Option<&NSDictionary>) + Send + Sync;

pub(crate) enum Recipient {
    Observer(Unowned, Sel),
    Block {
        _token: Id,
        queue: Option<Retained<NSOperationQueue>>,
        block: Retained<NotificationBlock>,
    },
    Function(Box<NotificationFunction>),
}

impl Recipient {
    fn is_gone(&self) -> bool {
        matches!(self, Self::Observer(observer, _) if observer.get().is_none())
    }
}

/// What stands for a block, for removing it.
#[class(NSObject, name = "__NSObserver")]
struct Token;

/// One post. Its notification is made for the first recipient that takes one.
struct Post<'a> {
    name: &'a NSString,
    object: Option<&'a AnyObject>,
    user_info: Option<&'a NSDictionary>,
    notification: OnceCell<Retained<NSNotification>>,
}

impl Post<'_> {
    fn notification(&self) -> &NSNotification {
        (self.notification)
            .get_or_init(|| NSNotification::of(self.name, self.object, self.user_info))
    }

    /// Says whether the recipient is still there.
    fn deliver(&self, recipient: &Recipient) -> bool {
        match recipient {
            Recipient::Observer(observer, selector) => match observer.get() {
                Some(observer) => observer.send_action(*selector, Some(self.notification())),
                None => return false,
            },
            Recipient::Block {
                queue: Some(queue),
                block,
                ..
            } if !queue.is_current() => {
                let (block, notification) = (block.clone(), self.notification().retained());
                let job = Job::new(move || block.call(&notification));
                let operation = NSBlockOperation::of(&job);
                queue.addOperation(Some(&operation));
                operation.waitUntilFinished();
            }
            Recipient::Block { block, .. } => block.call(self.notification()),
            Recipient::Function(function) => function(self.name, self.object, self.user_info),
        }
        true
    }
}

#[class(NSObject)]
pub struct NSNotificationCenter {
    table: Mutex<Table>,
}

fn address(object: Option<&AnyObject>) -> usize {
    object.map_or(0, AnyObject::address)
}

impl NSNotificationCenter {
    /// The default center, with no message sent.
    pub fn shared() -> &'static Self {
        static SHARED: OnceLock<&NSNotificationCenter> = OnceLock::new();
        SHARED.get_or_init(|| Self::with(NSNotificationCenterIvars::default()).leak())
    }

    /// `-postNotificationName:object:userInfo:`, with no message sent.
    pub fn post(
        &self,
        name: &NSString,
        object: Option<&AnyObject>,
        user_info: Option<&NSDictionary>,
    ) {
        self.deliver(&Post {
            name,
            object,
            user_info,
            notification: OnceCell::new(),
        });
    }

    fn deliver(&self, post: &Post) {
        let matching = |name: &str| {
            self.ivars()
                .table
                .lock()
                .matching(name, address(post.object))
        };
        let registrations = post.name.with_text(matching);
        for registration in registrations {
            if !registration.is_removed() && !post.deliver(&registration.recipient) {
                self.forget(&registration);
            }
        }
    }

    fn forget(&self, registration: &Registration) {
        self.ivars().table.lock().remove(registration);
    }

    /// The observer and the object are only compared.
    pub(crate) fn register(
        &self,
        observer: Option<&AnyObject>,
        name: Option<&NSString>,
        object: Option<&AnyObject>,
        recipient: Recipient,
    ) {
        let name = name.map(NSString::text);
        let mut table = self.ivars().table.lock();
        let suspects = table.due_for_sweep();
        table.add(
            address(observer),
            name.as_deref(),
            address(object),
            recipient,
        );
        drop(table);
        for registration in suspects.iter().filter(|it| it.recipient.is_gone()) {
            self.forget(registration);
        }
    }

    pub(crate) fn unregister(
        &self,
        observer: Option<&AnyObject>,
        name: Option<&NSString>,
        object: Option<&AnyObject>,
    ) {
        let (observer, name) = (address(observer), name.map(NSString::text));
        let removed =
            (self.ivars().table.lock()).remove_matching(observer, name.as_deref(), address(object));
        drop(removed);
    }
}

#[methods]
impl NSNotificationCenter {
    pub fn defaultCenter() -> Retained<Self> {
        Self::shared().retained()
    }

    pub fn addObserver_selector_name_object(
        &self,
        observer: Option<&AnyObject>,
        selector: Option<Sel>,
        name: Option<&NSString>,
        object: Option<&AnyObject>,
    ) {
        let (Some(observer), Some(selector)) = (observer, selector) else {
            return;
        };
        let recipient = Recipient::Observer(Unowned::new(observer), selector);
        self.register(Some(observer), name, object, recipient);
    }

    pub fn addObserverForName_object_queue_usingBlock(
        &self,
        name: Option<&NSString>,
        object: Option<&AnyObject>,
        queue: Option<&NSOperationQueue>,
        block: &NotificationBlock,
    ) -> Id {
        let token = Token::with(TokenIvars {}).to_id();
        let recipient = Recipient::Block {
            _token: token.clone(),
            queue: queue.map(NSOperationQueue::retained),
            block: block.retained(),
        };
        self.register(Some(&token), name, object, recipient);
        token
    }

    pub fn removeObserver(&self, observer: Option<&AnyObject>) {
        self.removeObserver_name_object(observer, None, None);
    }

    pub fn removeObserver_name_object(
        &self,
        observer: Option<&AnyObject>,
        name: Option<&NSString>,
        object: Option<&AnyObject>,
    ) {
        if observer.is_some() {
            self.unregister(observer, name, object);
        }
    }

    pub fn postNotification(&self, notification: Option<&NSNotification>) {
        let Some(notification) = notification else {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSNotificationCenter postNotification:]: notification is nil"
            );
        };
        if let Some(name) = notification.name() {
            self.deliver(&Post {
                name: &name,
                object: notification.object().as_deref(),
                user_info: notification.userInfo().as_deref(),
                notification: notification.retained().into(),
            });
        }
    }

    pub fn postNotificationName_object(&self, name: Option<&NSString>, object: Option<&AnyObject>) {
        self.postNotificationName_object_userInfo(name, object, None);
    }

    pub fn postNotificationName_object_userInfo(
        &self,
        name: Option<&NSString>,
        object: Option<&AnyObject>,
        user_info: Option<&NSDictionary>,
    ) {
        if let Some(name) = name {
            self.post(name, object, user_info);
        }
    }
}
