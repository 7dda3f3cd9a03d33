//! libxml2 and libxslt.

use std::ffi::CStr;

use crate::streams::{bridged, taking_streams};
use crate::{HostLibrary, host};

const HOST: &CStr = c"libxml2.so.2";

pub const LIBRARY: HostLibrary = HostLibrary::new("/usr/lib/libxml2.2.dylib", "libxml2", &[HOST])
    .replacing(&EXPORTS)
    .withholding(takes_a_stream)
    .with_variadic(crate::variadic::XML);

pub const XSLT: HostLibrary =
    HostLibrary::new("/usr/lib/libxslt.1.dylib", "libxslt1.1", &[xslt::HOST])
        .replacing(&xslt::EXPORTS)
        .withholding(|name| {
            name.starts_with("xsltDebugDump")
                || matches!(name, "xsltSaveProfiling" | "xsltRunStylesheetUser")
        })
        .with_variadic(crate::variadic::XSLT);

/// The debugging calls that take a `FILE`, and those that would close one.
fn takes_a_stream(name: &str) -> bool {
    let prefixes = [
        "xmlDebug",
        "xmlShell",
        "xmlXPathDebug",
        "xmlLsOneNode",
        "xmlMemDisplay",
        "xmlMemShow",
        "xmlRelaxNGDump",
        "xmlSchemaDump",
        "xmlRegexpPrint",
        "xmlFileRead",
        "xmlFileClose",
    ];
    prefixes.iter().any(|prefix| name.starts_with(prefix))
}

taking_streams!(HOST, bridged:
    xmlDocDump[0], xmlDocFormatDump[0], xmlElemDump[0], xmlBufferDump[0],
    xmlOutputBufferCreateFile[0], xmlParserInputBufferCreateFile[0], htmlDocDump[0],
    htmlNodeDumpFile[0], htmlNodeDumpFileFormat[0], xmlCatalogDump[0], xmlACatalogDump[1],
);

/// With no handler of the program's, the context is a stream for the library's own.
fn handler_context(context: usize, handler: usize) -> usize {
    if handler == 0 {
        bridged(context)
    } else {
        context
    }
}

extern "C" fn set_error_handler(context: usize, handler: usize) {
    host!(
        HOST,
        xmlSetGenericErrorFunc(handler_context(context, handler), handler)
    );
}

objrun_exports::exports! {
    own: [
        xmlDocDump, xmlDocFormatDump, xmlElemDump, xmlBufferDump,
        xmlOutputBufferCreateFile, xmlParserInputBufferCreateFile, htmlDocDump, htmlNodeDumpFile,
        htmlNodeDumpFileFormat, xmlCatalogDump, xmlACatalogDump,
    ],
    named: ["xmlSetGenericErrorFunc" => set_error_handler],
}

mod xslt {
    use super::{CStr, handler_context, host, taking_streams};

    pub const HOST: &CStr = c"libxslt.so.1";

    taking_streams!(HOST, bridged: xsltSaveResultToFile[0], xsltProfileStylesheet[3], xsltApplyStylesheetUser[4]);

    extern "C" fn set_error_handler(context: usize, handler: usize) {
        host!(
            HOST,
            xsltSetGenericErrorFunc(handler_context(context, handler), handler)
        );
    }

    extern "C" fn set_debug_handler(context: usize, handler: usize) {
        host!(
            HOST,
            xsltSetGenericDebugFunc(handler_context(context, handler), handler)
        );
    }

    objrun_exports::exports! {
        own: [xsltSaveResultToFile, xsltProfileStylesheet, xsltApplyStylesheetUser],
        named: [
            "xsltSetGenericErrorFunc" => set_error_handler,
            "xsltSetGenericDebugFunc" => set_debug_handler,
        ],
    }
}
