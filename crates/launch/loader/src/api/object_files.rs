//! `NSObjectFileImage`: a bundle, in a file or in memory, that has been checked and can be linked.
//!
//! A token owns what it needs, and so does each module linked from it. Either may go first.

#![allow(non_snake_case)]

use std::collections::BTreeSet;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::{Arc, OnceLock};

use objrun_image::{Arch, Binding, Image, Kind, Lazy};
use objrun_plan::{File, Host, ImageFile, Wanted};

use super::Text;
use crate::error::log;
use crate::link_errors::{handling, reporting};
use crate::open::{Mode, open};
use crate::system::{Machine, preserving_errno};

struct Token {
    file: Arc<ImageFile>,
    definitions: OnceLock<Vec<CString>>,
    references: OnceLock<Vec<CString>>,
}

type NewToken<'a> = &'a mut MaybeUninit<Box<Token>>;

/// `NSObjectFileImageReturnCode`.
#[repr(u32)]
enum Status {
    Success = 1,
    InappropriateFile,
    Architecture,
    Format,
    Access,
}

fn check(file: File, token: NewToken) -> Status {
    use objrun_image::Error::{NotAnImage, NotMachO, WrongArchitecture};
    let path = file.path.clone();
    let parsed = ImageFile::parse(file, Arch::RUNNABLE)
        .and_then(|file| file.image.check_loadable().map(|()| file));
    match parsed {
        Ok(file) if file.image.kind == Kind::Bundle => {
            token.write(Box::new(Token {
                file: Arc::new(file),
                definitions: OnceLock::new(),
                references: OnceLock::new(),
            }));
            Status::Success
        }
        Ok(_) | Err(NotMachO | NotAnImage(_)) => Status::InappropriateFile,
        Err(WrongArchitecture { .. }) => Status::Architecture,
        Err(error) => {
            // The header says that this status comes with a message.
            log(format_args!("dyld: {}: {error}", path.display()));
            Status::Format
        }
    }
}

extern "C" fn NSCreateObjectFileImageFromFile(path: Text, token: NewToken) -> Status {
    match preserving_errno(|| Machine.open(path.path()?).ok()) {
        Some(file) => check(file, token),
        None => Status::Access,
    }
}

/// The bytes are copied, and the buffer remains the caller's.
unsafe extern "C" fn NSCreateObjectFileImageFromMemory(
    start: *const u8,
    size: usize,
    token: NewToken,
) -> Status {
    if start.is_null() {
        return Status::Access;
    }
    let file = File {
        path: "(an image in memory)".into(),
        // SAFETY: the caller's buffer has that many bytes.
        bytes: unsafe { std::slice::from_raw_parts(start, size) }
            .to_vec()
            .into(),
        stamp: None,
    };
    check(file, token)
}

extern "C" fn NSDestroyObjectFileImage(token: Option<Box<Token>>) -> bool {
    token.is_some()
}

/// A module from a file goes by that file's path, and one from memory by `name`.
extern "C-unwind" fn NSLinkModule(token: Option<&Token>, name: Text, options: u32) -> u64 {
    const BIND_NOW: u32 = 0x1;
    const PRIVATE: u32 = 0x2;
    const RETURN_ON_ERROR: u32 = 0x4;
    const WITHOUT_INITIALIZERS: u32 = 0x8;
    let Some(Token { file, .. }) = token else {
        return 0;
    };
    let mode = Mode {
        bind_now: options & BIND_NOW != 0,
        local: options & PRIVATE != 0,
        without_initializers: options & WITHOUT_INITIALIZERS != 0,
        ..Mode::default()
    };
    let wanted = match file.file.stamp {
        Some(_) => Wanted::File(file.clone()),
        None => Wanted::Copy(file.clone(), name.path().unwrap_or(&file.file.path)),
    };
    let link = || open(wanted.clone(), mode, 0);
    match options & RETURN_ON_ERROR {
        0 => handling("NSLinkModule", name, link),
        _ => reporting(name, link).unwrap_or(0),
    }
}

impl Token {
    fn image(&self) -> &Image {
        &self.file.image
    }

    fn definitions(&self) -> &[CString] {
        self.definitions.get_or_init(|| {
            let symbols = self.image().symbols().into_iter().flatten();
            sorted(symbols.filter(|it| it.is_external).map(|it| it.name()))
        })
    }

    fn references(&self) -> &[CString] {
        self.references.get_or_init(|| {
            let imports = self.image().imports(Lazy::Include).into_iter().flatten();
            let needed = imports.filter(|it| it.binding != Binding::Override);
            sorted(needed.map(|it| it.name))
        })
    }
}

fn sorted<'a>(names: impl Iterator<Item = &'a [u8]>) -> Vec<CString> {
    let names = BTreeSet::from_iter(names).into_iter();
    names.filter_map(|name| CString::new(name).ok()).collect()
}

fn name_at(names: &[CString], index: u32) -> *const c_char {
    (names.get(index as usize)).map_or(std::ptr::null(), |name| name.as_ptr())
}

extern "C" fn NSSymbolDefinitionCountInObjectFileImage(token: &Token) -> u32 {
    token.definitions().len() as u32
}

extern "C" fn NSSymbolDefinitionNameInObjectFileImage(token: &Token, index: u32) -> *const c_char {
    name_at(token.definitions(), index)
}

extern "C" fn NSSymbolReferenceCountInObjectFileImage(token: &Token) -> u32 {
    token.references().len() as u32
}

/// The linker has given each tentative definition its room, so none is left among the references.
extern "C" fn NSSymbolReferenceNameInObjectFileImage(
    token: &Token,
    index: u32,
    is_tentative: Option<&mut MaybeUninit<bool>>,
) -> *const c_char {
    is_tentative.map(|it| it.write(false));
    name_at(token.references(), index)
}

extern "C" fn NSIsSymbolDefinedInObjectFileImage(token: &Token, name: Text) -> bool {
    !name.is_null() && matches!(token.image().find_export(name.bytes()), Ok(Some(_)))
}

/// The bytes as the file has them, for as long as the token lasts.
extern "C" fn NSGetSectionDataInObjectFileImage(
    token: &Token,
    segment: Text,
    name: Text,
    size: Option<&mut MaybeUninit<usize>>,
) -> *const u8 {
    let image = token.image();
    let section = image.sections.iter().find(|section| {
        section.name.as_bytes() == name.bytes()
            && image.segments[section.segment].name.as_bytes() == segment.bytes()
    });
    let data = section.and_then(|section| image.section_data(section).ok());
    size.map(|size| size.write(data.map_or(0, <[u8]>::len)));
    data.map_or(std::ptr::null(), <[u8]>::as_ptr)
}

objrun_exports::exports! {
    own: [
        NSCreateObjectFileImageFromFile, NSCreateObjectFileImageFromMemory,
        NSDestroyObjectFileImage, NSLinkModule, NSSymbolDefinitionCountInObjectFileImage,
        NSSymbolDefinitionNameInObjectFileImage, NSSymbolReferenceCountInObjectFileImage,
        NSSymbolReferenceNameInObjectFileImage, NSIsSymbolDefinedInObjectFileImage,
        NSGetSectionDataInObjectFileImage,
    ],
}
