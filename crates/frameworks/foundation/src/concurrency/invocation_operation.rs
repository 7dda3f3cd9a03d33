//! NSInvocationOperation.

use objrun_interface::{catch, throw};

use crate::prelude::*;

string_constants! {
    NSInvocationOperationVoidResultException,
    NSInvocationOperationCancelledException,
}

#[class(NSOperation)]
pub struct NSInvocationOperation {
    #[property(readonly)]
    invocation: Property<Option<Retained<NSInvocation>>>,
    /// What the invocation threw, for `-result` to throw again.
    exception: Property<Option<Id>>,
}

#[methods]
impl NSInvocationOperation {
    fn initWithTarget_selector_object(
        &self,
        target: Option<&AnyObject>,
        selector: Sel,
        argument: Option<&AnyObject>,
    ) -> Option<Retained<Self>> {
        let signature = target?.methodSignatureForSelector(selector)?;
        let invocation = NSInvocation::of(&signature);
        invocation.setTarget(target);
        invocation.setSelector(Some(selector));
        if signature.numberOfArguments() > 2 {
            // SAFETY: it is the program's promise that the method takes an object.
            unsafe { invocation.setArgument_atIndex((&raw const argument).cast_mut().cast(), 2) };
        }
        Some(self.initWithInvocation(&invocation))
    }

    pub fn initWithInvocation(&self, invocation: &NSInvocation) -> Retained<Self> {
        invocation.retainArguments();
        self.ivars().invocation.set(Some(invocation.retained()));
        self.retained()
    }

    fn main(&self) {
        if let Some(invocation) = self.invocation() {
            self.ivars()
                .exception
                .set(catch(|| invocation.invoke()).err());
        }
    }

    fn result(&self) -> Option<Id> {
        let refuse = |name: &NSString, reason| -> ! {
            raise!(name, "*** -[{} result]: {reason}", self.class())
        };
        if self.isCancelled() {
            refuse(
                &NSInvocationOperationCancelledException,
                "operation was cancelled",
            );
        }
        let invocation = self.invocation().filter(|_| self.isFinished())?;
        if let Some(exception) = self.ivars().exception.get() {
            throw(&exception);
        }
        let signature = invocation.methodSignature()?;
        let (encoding, size) = (signature.methodReturnType(), signature.methodReturnLength());
        if size == 0 {
            refuse(&NSInvocationOperationVoidResultException, "void result");
        }
        let mut value = vec![0u128; size.div_ceil(size_of::<u128>())];
        // SAFETY: there is room for the result, and it is read as what its encoding says.
        unsafe {
            invocation.getReturnValue(value.as_mut_ptr().cast());
            match encoding
                .to_bytes()
                .iter()
                .find(|code| !b"rnNoORV".contains(code))
            {
                Some(b'@' | b'#') => value
                    .as_ptr()
                    .cast::<Option<&AnyObject>>()
                    .read()
                    .map(AnyObject::to_id),
                _ => Some(NSValue::valueWithBytes_objCType(value.as_ptr().cast(), encoding).cast()),
            }
        }
    }
}
