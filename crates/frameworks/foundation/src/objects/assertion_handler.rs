//! NSAssertionHandler, which the `NSAssert` macros tell of a failure. Each thread has its own.

use std::fmt::Display;

use crate::prelude::*;

string_constants!(NSAssertionHandlerKey = "NSAssertionHandler");

#[class(NSObject)]
pub struct NSAssertionHandler;

fn fail(
    place: impl Display,
    file: Option<&NSString>,
    line: isize,
    format: Option<&NSString>,
    arguments: VaListParameter,
) {
    let file = file.unwrap_or(ns!("(null)"));
    log_message(&format!("*** Assertion failure in {place}, {file}:{line}"));
    let reason = format.map(|format| NSString::alloc().initWithFormat_arguments(format, arguments));
    let info = NSDictionary::of([
        (ns!("NSAssertFile").to_id(), file.to_id()),
        (ns!("NSAssertLine").to_id(), NSNumber::of(line).cast()),
    ]);
    let name = Some(NSInternalInconsistencyException.0);
    NSException::exceptionWithName_reason_userInfo(
        NSException::CLASS,
        name,
        reason.as_deref(),
        Some(&info),
    )
    .raise();
}

#[methods]
impl NSAssertionHandler {
    fn currentHandler() -> Id {
        let (entries, key) = (
            NSThread::currentThread().threadDictionary(),
            NSAssertionHandlerKey.as_any(),
        );
        entries.objectForKey(Some(key)).unwrap_or_else(|| {
            let handler = Self::new();
            entries.setObject_forKey(Some(&handler), Some(key));
            handler.cast()
        })
    }

    fn handleFailureInMethod_object_file_lineNumber_description(
        &self,
        selector: Option<Sel>,
        object: Option<&AnyObject>,
        file: Option<&NSString>,
        line: isize,
        format: Option<&NSString>,
        arguments: Variadic,
    ) {
        let sign = if object.and_then(AnyObject::as_class).is_some() {
            '+'
        } else {
            '-'
        };
        let class = object
            .map_or(c"(null)", |object| object.class().name())
            .to_string_lossy();
        let selector = selector.map_or(c"(null)", Sel::name).to_string_lossy();
        fail(
            format_args!("{sign}[{class} {selector}]"),
            file,
            line,
            format,
            arguments,
        );
    }

    fn handleFailureInFunction_file_lineNumber_description(
        &self,
        function: Option<&NSString>,
        file: Option<&NSString>,
        line: isize,
        format: Option<&NSString>,
        arguments: Variadic,
    ) {
        fail(
            function.unwrap_or(ns!("(null)")),
            file,
            line,
            format,
            arguments,
        );
    }
}
