//! NSException, and the runtime's hooks that record where one is thrown and report one that is not caught.

use std::ffi::CStr;
use std::fmt;
use std::sync::OnceLock;

pub use objrun_interface::{catch, throw};

use crate::prelude::*;
use crate::program;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSException {
    #[property(readonly)]
    name: Property<Option<Retained<NSString>>>,
    #[property(readonly)]
    reason: Property<Option<Retained<NSString>>>,
    #[property(readonly)]
    userInfo: Property<Option<Retained<NSDictionary>>>,
    /// Where it was first thrown.
    return_addresses: OnceLock<Vec<usize>>,
}

string_constants! {
    NSDestinationInvalidException,
    NSGenericException,
    NSInconsistentArchiveException = "NSArchiverArchiveInconsistency",
    NSInternalInconsistencyException,
    NSInvalidArgumentException,
    NSInvalidReceivePortException,
    NSInvalidSendPortException,
    NSMallocException,
    NSObjectInaccessibleException,
    NSObjectNotAvailableException,
    NSOldStyleException,
    NSPortReceiveException,
    NSPortSendException,
    NSPortTimeoutException,
    NSRangeException,
}

/// What `raise!` calls.
#[cold]
pub fn raise(name: &NSString, reason: fmt::Arguments) -> ! {
    raise_with_info(name, reason, None)
}

#[cold]
pub fn raise_with_info(name: &NSString, reason: fmt::Arguments, info: Option<&NSDictionary>) -> ! {
    let reason = NSString::of(&reason.to_string());
    throw(&NSException::exceptionWithName_reason_userInfo(
        NSException::CLASS,
        Some(name),
        Some(&reason),
        info,
    ))
}

#[methods]
impl NSException {
    pub fn exceptionWithName_reason_userInfo(
        class: Class,
        name: Option<&NSString>,
        reason: Option<&NSString>,
        info: Option<&NSDictionary>,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithName_reason_userInfo(name, reason, info)
    }

    pub fn initWithName_reason_userInfo(
        &self,
        name: Option<&NSString>,
        reason: Option<&NSString>,
        info: Option<&NSDictionary>,
    ) -> Retained<Self> {
        let this = self.ivars();
        this.name.set(name.map(|name| name.copy().cast()));
        this.reason.set(reason.map(|reason| reason.copy().cast()));
        this.userInfo.set(info.map(|info| info.copy().cast()));
        self.retained()
    }

    pub fn raise(&self) {
        throw(self)
    }

    fn raise_format(
        class: Class,
        name: Option<&NSString>,
        format: Option<&NSString>,
        arguments: Variadic,
    ) {
        Self::raise_format_arguments(class, name, format, arguments);
    }

    pub fn raise_format_arguments(
        class: Class,
        name: Option<&NSString>,
        format: Option<&NSString>,
        arguments: VaListParameter,
    ) {
        let reason =
            format.map(|format| NSString::alloc().initWithFormat_arguments(format, arguments));
        Self::exceptionWithName_reason_userInfo(class, name, reason.as_deref(), None).raise();
    }

    fn callStackReturnAddresses(&self) -> Option<Retained<NSArray>> {
        let addresses = self.ivars().return_addresses.get()?;
        Some(NSArray::of(
            addresses
                .iter()
                .map(|&address| NSNumber::of(address).cast()),
        ))
    }

    fn callStackSymbols(&self) -> Option<Retained<NSArray>> {
        let lines = program::backtrace_symbols(self.ivars().return_addresses.get()?);
        Some(NSArray::of(
            lines.iter().map(|line| NSString::of(line).cast()),
        ))
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encode_field(self.name(), ns!("NS.name"));
        coder.encode_field(self.reason(), ns!("NS.reason"));
        coder.encode_field(self.userInfo(), ns!("NS.userinfo"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Retained<Self> {
        let (name, reason) = (
            coder.decode_field(&[], ns!("NS.name")),
            coder.decode_field(&[], ns!("NS.reason")),
        );
        let info = coder.decode_user_info(ns!("NS.userinfo"));
        self.initWithName_reason_userInfo(name.as_deref(), reason.as_deref(), info.as_deref())
    }

    fn _raiseInvalidArgument(reason: &CStr) {
        raise!(NSInvalidArgumentException, "{}", reason.to_string_lossy())
    }

    fn description(&self) -> Option<Retained<NSString>> {
        self.reason().or_else(|| self.name())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other
            .and_then(AnyObject::as_kind::<Self>)
            .is_some_and(|other| {
                are_equal_or_nil(self.name(), other.name())
                    && are_equal_or_nil(self.reason(), other.reason())
                    && are_equal_or_nil(self.userInfo(), other.userInfo())
            })
    }

    fn hash(&self) -> usize {
        self.name().map_or(0, |name| name.hash())
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }
}

/// An `NSUncaughtExceptionHandler *`.
#[repr(transparent)]
#[derive(Clone, Copy)]
struct Handler(Option<extern "C-unwind" fn(&NSException)>);

plain!(Handler = "^?");

static HANDLER: Property<Handler> = Property::new(Handler(None));

#[function]
fn NSGetUncaughtExceptionHandler() -> Handler {
    HANDLER.get()
}

#[function]
fn NSSetUncaughtExceptionHandler(handler: Handler) {
    HANDLER.set(handler);
}

on_load!(install_hooks);

fn install_hooks() {
    unsafe extern "C" {
        safe fn objc_setExceptionPreprocessor(
            hook: extern "C-unwind" fn(Option<&AnyObject>) -> Option<&AnyObject>,
        );
        safe fn objc_setUncaughtExceptionHandler(hook: extern "C-unwind" fn(Option<&AnyObject>));
    }
    objc_setExceptionPreprocessor(record_call_stack);
    objc_setUncaughtExceptionHandler(report_uncaught);
}

extern "C-unwind" fn record_call_stack(thrown: Option<&AnyObject>) -> Option<&AnyObject> {
    if let Some(exception) = thrown.and_then(AnyObject::downcast::<NSException>)
        && exception.ivars().return_addresses.get().is_none()
    {
        _ = exception.ivars().return_addresses.set(program::backtrace());
    }
    thrown
}

/// The runtime aborts afterwards.
extern "C-unwind" fn report_uncaught(thrown: Option<&AnyObject>) {
    let Some(thrown) = thrown else { return };
    let Some(exception) = thrown.downcast::<NSException>() else {
        return log_message(&format!(
            "*** Terminating app due to uncaught exception of class '{}'",
            thrown.real_class()
        ));
    };
    if let Handler(Some(handler)) = HANDLER.get() {
        handler(exception);
    }
    let [name, reason] = [exception.name(), exception.reason()]
        .map(|text| text.map_or("(null)".into(), |text| text.to_string()));
    let frames = program::backtrace_symbols(
        exception
            .ivars()
            .return_addresses
            .get()
            .map_or(&[], Vec::as_slice),
    );
    let frames = String::from_iter(frames.iter().map(|frame| format!("\t{frame}\n")));
    log_message(&format!(
        "*** Terminating app due to uncaught exception '{name}', reason: '{reason}'\n*** First throw call stack:\n(\n{frames})"
    ));
}

/// What a `@catch (NSException *)` from Apple's headers refers to. Ours have clang write its own.
#[repr(C)]
struct CatchType {
    methods: *const usize,
    name: &'static u8,
    class: Class,
}

// SAFETY: it never changes.
unsafe impl Sync for CatchType {}

unsafe extern "C" {
    /// A C++ virtual table, whose methods follow two words.
    safe static objc_ehtype_vtable: usize;
}

#[unsafe(export_name = "OBJC_EHTYPE_$_NSException")]
static CATCH_TYPE: CatchType = CatchType {
    methods: (&raw const objc_ehtype_vtable).wrapping_add(2),
    name: &b"NSException\0"[0],
    class: NSException::CLASS,
};
