//! What `prepareWithInvocationTarget:` returns. It records each message as an action.

use super::group::Call;
use crate::concurrency::Unowned;
use crate::prelude::*;

#[class(NSProxy, name = "_NSUndoManagerProxy")]
pub struct UndoProxy {
    manager: Option<Retained<NSUndoManager>>,
    target: Option<Unowned>,
}

impl UndoProxy {
    pub fn of(manager: &NSUndoManager, target: &AnyObject) -> Retained<Self> {
        Self::with(UndoProxyIvars {
            manager: Some(manager.retained()),
            target: Some(Unowned::new(target)),
        })
    }

    fn target(&self) -> Option<Id> {
        self.ivars().target.as_ref()?.get()
    }
}

#[methods]
impl UndoProxy {
    fn methodSignatureForSelector(&self, selector: Sel) -> Option<Retained<NSMethodSignature>> {
        self.target()?.methodSignatureForSelector(selector)
    }

    fn respondsToSelector(&self, selector: Sel) -> bool {
        self.target()
            .is_some_and(|target| target.respondsToSelector(selector))
    }

    fn forwardInvocation(&self, invocation: &NSInvocation) {
        if let (Some(manager), Some(target)) = (&self.ivars().manager, self.target()) {
            invocation.setTarget(None);
            invocation.retainArguments();
            manager.register(&target, Call::Invocation(invocation.retained()));
        }
    }
}
