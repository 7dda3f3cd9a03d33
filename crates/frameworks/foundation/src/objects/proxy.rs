//! NSProxy, the root class of objects that stand for others, and Foundation's own two.

use std::ffi::c_void;

use super::object::refuse_selector;
use super::runtime::{self, class_respondsToSelector};
use crate::prelude::*;

#[class(root, NSObjectProtocol)]
pub struct NSProxy;

/// What an NSProxy class answers just as an NSObject class does. Its instance methods would forward.
mod class_side {
    use super::*;

    #[methods]
    impl NSProxy {
        fn initialize() {}

        fn alloc(class: Class) -> Option<Id> {
            class.allocWithZone(Zone(0))
        }

        fn allocWithZone(class: Class, _: Zone) -> Id {
            class.create_instance()
        }

        #[selector("dealloc")]
        fn stay() {}

        #[selector("retain")]
        fn retain_class(class: Class) -> &'static AnyObject {
            class.as_object()
        }

        #[selector("release")]
        fn release_class() {}

        #[selector("autorelease")]
        fn autorelease_class(class: Class) -> &'static AnyObject {
            class.as_object()
        }

        fn retainCount() -> usize {
            usize::MAX
        }

        fn copyWithZone(class: Class, _: Zone) -> &'static AnyObject {
            class.as_object()
        }

        fn copy(class: Class) -> &'static AnyObject {
            class.as_object()
        }

        fn class(class: Class) -> Class {
            class
        }

        fn superclass(class: Class) -> Option<Class> {
            class.real_superclass()
        }

        fn description(class: Class) -> Option<Retained<NSString>> {
            NSStringFromClass(Some(class))
        }

        fn isProxy() -> bool {
            false
        }

        fn isKindOfClass(class: Class, other: Option<Class>) -> bool {
            other.is_some_and(|other| class.real_class().inherits_from(other))
        }

        fn isMemberOfClass(class: Class, other: Option<Class>) -> bool {
            Some(class.real_class()) == other
        }

        fn isSubclassOfClass(class: Class, other: Option<Class>) -> bool {
            other.is_some_and(|other| class.inherits_from(other))
        }

        fn conformsToProtocol(class: Class, protocol: Option<&AnyObject>) -> bool {
            protocol.is_some_and(|protocol| {
                class
                    .lineage()
                    .any(|class| runtime::class_conformsToProtocol(class, protocol))
            })
        }

        fn respondsToSelector(class: Class, selector: Option<Sel>) -> bool {
            selector.is_some_and(|selector| class_respondsToSelector(class.real_class(), selector))
        }

        fn instancesRespondToSelector(class: Class, selector: Option<Sel>) -> bool {
            selector.is_some_and(|selector| class_respondsToSelector(class, selector))
        }

        fn methodForSelector(class: Class, selector: Sel) -> MethodCode {
            code_of(class.real_class(), selector)
        }

        fn instanceMethodForSelector(class: Class, selector: Sel) -> MethodCode {
            code_of(class, selector)
        }

        fn methodSignatureForSelector(
            class: Class,
            selector: Option<Sel>,
        ) -> Option<&'static NSMethodSignature> {
            NSMethodSignature::for_receiver(&class, selector)
        }

        fn instanceMethodSignatureForSelector(
            class: Class,
            selector: Option<Sel>,
        ) -> Option<&'static NSMethodSignature> {
            NSMethodSignature::of_message(class, class, selector?)
        }

        fn resolveInstanceMethod(_: Option<Sel>) -> bool {
            false
        }

        fn resolveClassMethod(_: Option<Sel>) -> bool {
            false
        }

        fn forwardInvocation(class: Class, invocation: &NSInvocation) {
            class.doesNotRecognizeSelector(invocation.selector());
        }

        fn doesNotRecognizeSelector(class: Class, selector: Option<Sel>) {
            refuse_selector(&class, selector)
        }
    }

    #[messages]
    trait Allocating {
        fn allocWithZone(&self, zone: Zone) -> Option<Id>;
    }

    fn code_of(class: Class, selector: Sel) -> MethodCode {
        MethodCode(std::ptr::NonNull::new(
            runtime::class_getMethodImplementation(class, selector).cast_mut(),
        ))
    }
}

impl NSProxy {
    /// Forwards a question that has one pointer for an argument.
    fn ask<T>(&self, selector: Sel, mut argument: T) -> bool {
        let signature = (self.methodSignatureForSelector(selector)).or_else(|| {
            NSMethodSignature::of_method(Self::CLASS, selector).map(ObjectType::retained)
        });
        let invocation =
            NSInvocation::invocationWithMethodSignature(NSInvocation::CLASS, signature.as_deref());
        invocation.setTarget(Some(self));
        invocation.setSelector(Some(selector));
        let (layout, values) = invocation.parts();
        if layout
            .arguments()
            .get(2)
            .is_some_and(|slot| slot.size == size_of::<T>())
        {
            // SAFETY: it is of the argument's size.
            unsafe { invocation.setArgument_atIndex((&raw mut argument).cast(), 2) };
        }
        self.forwardInvocation(&invocation);
        // SAFETY: the result is in the buffer.
        layout.result().size != 0 && unsafe { *values.add(layout.result().offset) } != 0
    }

    /// The result is whatever its register holds, since the method may return nothing.
    fn perform(
        &self,
        selector: Option<Sel>,
        arguments: [Option<&AnyObject>; 2],
    ) -> Option<&AnyObject> {
        let Some(selector) = selector else {
            self.doesNotRecognizeSelector(None);
            return None;
        };
        // SAFETY: the program promises a method that takes at most two objects.
        unsafe { self.send(selector, (arguments[0], arguments[1])) }
    }
}

fn is_abstract(method: std::fmt::Arguments) -> ! {
    raise!(
        NSInvalidArgumentException,
        "*** -[NSProxy {method}] called!"
    )
}

#[methods]
impl NSProxy {
    fn retain(&self) -> &Self {
        runtime::_objc_rootRetain(self);
        self
    }

    unsafe fn release(&self) {
        // SAFETY: the caller gives up a reference.
        unsafe { runtime::_objc_rootRelease(self) }
    }

    unsafe fn autorelease(&self) -> &Self {
        // SAFETY: as above.
        unsafe { runtime::_objc_rootAutorelease(self) };
        self
    }

    fn retainCount(&self) -> usize {
        runtime::_objc_rootRetainCount(self)
    }

    fn _tryRetain(&self) -> bool {
        runtime::_objc_rootTryRetain(self)
    }

    fn _isDeallocating(&self) -> bool {
        runtime::_objc_rootIsDeallocating(self)
    }

    fn allowsWeakReference(&self) -> bool {
        // SAFETY: this is the method's type.
        !unsafe { self.send::<bool>(sel!(c"_isDeallocating"), ()) }
    }

    fn retainWeakReference(&self) -> bool {
        // SAFETY: as above.
        unsafe { self.send(sel!(c"_tryRetain"), ()) }
    }

    #[selector("dealloc")]
    unsafe fn free(&self) {
        // SAFETY: its last reference has gone.
        unsafe { runtime::_objc_rootDealloc(self) }
    }

    fn finalize(&self) {}

    fn zone(&self) -> Zone {
        Zone(0)
    }

    #[selector("self")]
    fn itself(&self) -> &Self {
        self
    }

    fn class(&self) -> Class {
        self.real_class()
    }

    fn superclass(&self) -> Option<Class> {
        self.class().real_superclass()
    }

    fn hash(&self) -> usize {
        self.address()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other.is_some_and(|other| self.is(other))
    }

    fn isProxy(&self) -> bool {
        true
    }

    fn description(&self) -> Retained<NSString> {
        string!("<{}: {self:p}>", self.real_class())
    }

    fn debugDescription(&self) -> Retained<NSString> {
        string!("<{}: {self:p}>", self.real_class())
    }

    fn isKindOfClass(&self, class: Option<Class>) -> bool {
        self.ask(sel!(c"isKindOfClass:"), class)
    }

    fn isMemberOfClass(&self, class: Option<Class>) -> bool {
        self.ask(sel!(c"isMemberOfClass:"), class)
    }

    fn conformsToProtocol(&self, protocol: Option<&AnyObject>) -> bool {
        self.ask(sel!(c"conformsToProtocol:"), protocol)
    }

    fn respondsToSelector(&self, selector: Option<Sel>) -> bool {
        self.ask(sel!(c"respondsToSelector:"), selector)
    }

    fn performSelector(&self, selector: Option<Sel>) -> Option<&AnyObject> {
        self.perform(selector, [None, None])
    }

    fn performSelector_withObject(
        &self,
        selector: Option<Sel>,
        first: Option<&AnyObject>,
    ) -> Option<&AnyObject> {
        self.perform(selector, [first, None])
    }

    fn performSelector_withObject_withObject(
        &self,
        selector: Option<Sel>,
        first: Option<&AnyObject>,
        second: Option<&AnyObject>,
    ) -> Option<&AnyObject> {
        self.perform(selector, [first, second])
    }

    fn forwardingTargetForSelector(&self, _: Option<Sel>) -> Option<&AnyObject> {
        None
    }

    fn methodSignatureForSelector(&self, _: Option<Sel>) -> Option<&NSMethodSignature> {
        is_abstract(format_args!("methodSignatureForSelector:"))
    }

    fn forwardInvocation(&self, _: Option<&NSInvocation>) {
        is_abstract(format_args!("forwardInvocation:"))
    }

    fn doesNotRecognizeSelector(&self, selector: Option<Sel>) {
        let name = selector
            .map_or(c"<null selector>", Sel::name)
            .to_string_lossy();
        is_abstract(format_args!("doesNotRecognizeSelector:{name}"))
    }
}

#[class(NSProxy)]
pub struct NSProtocolChecker {
    #[property(readonly)]
    target: Property<Option<Id>>,
    #[property(readonly)]
    protocol: Property<Option<Id>>,
}

impl NSProtocolChecker {
    fn declared(&self, selector: Option<Sel>) -> Option<&'static NSMethodSignature> {
        runtime::declared_types(&*self.protocol()?, selector?, true).map(NSMethodSignature::of)
    }
}

#[methods]
impl NSProtocolChecker {
    fn protocolCheckerWithTarget_protocol(
        class: Class,
        target: &AnyObject,
        protocol: &AnyObject,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithTarget_protocol(target, protocol)
    }

    pub fn initWithTarget_protocol(
        &self,
        target: &AnyObject,
        protocol: &AnyObject,
    ) -> Retained<Self> {
        self.ivars().target.set(Some(target.to_id()));
        self.ivars().protocol.set(Some(protocol.to_id()));
        self.retained()
    }

    fn methodSignatureForSelector(&self, selector: Option<Sel>) -> Option<&NSMethodSignature> {
        self.declared(selector)
    }

    fn respondsToSelector(&self, selector: Option<Sel>) -> bool {
        let declared = selector.filter(|_| self.declared(selector).is_some());
        (self.target().zip(declared))
            .is_some_and(|(target, selector)| target.respondsToSelector(selector))
    }

    fn conformsToProtocol(&self, other: Option<&AnyObject>) -> bool {
        (self.protocol().zip(other))
            .is_some_and(|(own, other)| runtime::protocol_conformsToProtocol(&own, other))
    }

    /// A method that returns the target returns the checker, so that the target stays hidden.
    fn forwardInvocation(&self, invocation: &NSInvocation) {
        let target = self.target();
        invocation.invokeWithTarget(target.as_deref());
        if invocation
            .parts()
            .0
            .result()
            .bare_encoding()
            .starts_with(b"@")
        {
            let mut result: *const AnyObject = std::ptr::null();
            // SAFETY: the result is an object.
            unsafe {
                invocation.getReturnValue((&raw mut result).cast::<c_void>());
                if target.is_some_and(|target| target.address() == result.addr()) {
                    result = self.as_any();
                    invocation.setReturnValue((&raw mut result).cast());
                }
            }
        }
    }
}

/// Keeps an object's discardable content for as long as it lives itself.
#[class(NSProxy, name = "_NSAutoContentAccessingProxy")]
pub(super) struct ContentAccessingProxy {
    target: Option<Id>,
    has_access: bool,
}

impl ContentAccessingProxy {
    pub fn around(target: &AnyObject) -> Id {
        let has_access =
            target.respondsToSelector(sel!(c"beginContentAccess")) && target.beginContentAccess();
        Self::with(ContentAccessingProxyIvars {
            target: Some(target.to_id()),
            has_access,
        })
        .cast()
    }
}

#[methods]
impl ContentAccessingProxy {
    fn forwardingTargetForSelector(&self, _: Option<Sel>) -> Option<&AnyObject> {
        self.ivars().target.as_deref()
    }

    fn methodSignatureForSelector(&self, selector: Sel) -> Option<Retained<NSMethodSignature>> {
        self.ivars()
            .target
            .as_ref()?
            .methodSignatureForSelector(selector)
    }

    fn forwardInvocation(&self, invocation: &NSInvocation) {
        invocation.invokeWithTarget(self.ivars().target.as_deref());
    }

    fn dealloc(&self) {
        let this = self.ivars();
        if let Some(target) = this.target.as_ref().filter(|_| this.has_access) {
            target.endContentAccess();
        }
    }
}
