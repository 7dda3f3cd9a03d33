//! Loading a bundle's code.

use std::ffi::{CString, c_void};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;

use super::own_framework_at;
use crate::prelude::*;
use crate::program::{self, Image};

string_constants!(NSBundleDidLoadNotification, NSLoadedClasses);

#[derive(Clone, Copy, Default)]
pub(super) enum State {
    /// It may still have been linked, or opened by the program.
    #[default]
    Untouched,
    Loaded(Image),
    /// As on a Mac, code with classes stays in memory.
    Unloaded,
}

/// This library's file.
pub(super) fn own_file() -> Option<PathBuf> {
    program::image_holding(NSBundle::CLASS.address())
}

/// The processors that a Mach-O or ELF file has code for, by Mach-O's numbers.
fn processors_in(file: &Path) -> Vec<u32> {
    let mut head = Vec::new();
    _ = std::fs::File::open(file).and_then(|file| file.take(4096).read_to_end(&mut head));
    let words = head.as_chunks::<4>().0;
    let slices = |stride, count: &[u8; 4]| {
        let firsts = words[2..]
            .iter()
            .step_by(stride)
            .take(u32::from_be_bytes(*count) as usize);
        firsts.map(|word| u32::from_be_bytes(*word)).collect()
    };
    match words {
        [[0xca, 0xfe, 0xba, 0xbe], count, ..] => slices(5, count),
        [[0xca, 0xfe, 0xba, 0xbf], count, ..] => slices(8, count),
        [[0xce | 0xcf, 0xfa, 0xed, 0xfe], processor, ..] => vec![u32::from_le_bytes(*processor)],
        [[0xfe, 0xed, 0xfa, 0xce | 0xcf], processor, ..] => vec![u32::from_be_bytes(*processor)],
        [[0x7f, b'E', b'L', b'F'], _, _, _, [_, _, low, high], ..] => {
            match u16::from_le_bytes([*low, *high]) {
                objrun_arch::target::ELF_MACHINE => vec![objrun_arch::target::CPU_TYPE],
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

pub(crate) fn architectures_in(file: &Path) -> Option<Retained<NSArray>> {
    let all = processors_in(file);
    (!all.is_empty())
        .then(|| NSArray::of(all.into_iter().map(|each| NSNumber::of(each as i32).cast())))
}

pub(crate) fn can_load_architecture(processor: u32) -> bool {
    own_file().is_some_and(|file| processors_in(&file).contains(&processor))
}

impl NSBundle {
    fn loaded_image(&self) -> Option<Image> {
        match self.ivars().code.get() {
            State::Loaded(image) => Some(image),
            State::Unloaded => None,
            State::Untouched if self.is_main() => Image::loaded("".as_ref()),
            State::Untouched if own_framework_at(&self.layout().root).is_some() => {
                Image::open(&self.executable()?)
                    .ok()
                    .or_else(|| Image::loaded(&own_file()?))
            }
            State::Untouched => Image::loaded(&self.executable()?),
        }
    }

    /// The code is loaded if need be.
    pub(crate) fn symbol(&self, name: &NSString) -> Option<NonNull<c_void>> {
        self.loadAndReturnError().ok()?;
        self.loaded_image()?
            .symbol(&CString::new(&*name.text()).ok()?)
    }

    fn class_names(&self) -> Vec<CString> {
        self.executable()
            .map(|file| program::class_names_in(&file))
            .unwrap_or_default()
    }

    fn load_error(
        &self,
        code: isize,
        because: &str,
        reason: &str,
        detail: Option<&str>,
    ) -> Retained<NSError> {
        let name = self.layout().root.file_name().unwrap_or_default().display();
        let path = self.executable().map(|file| NSString::from_path(&file));
        let entries = [
            (
                &*NSLocalizedDescriptionKey,
                Some(string!("The bundle “{name}” couldn’t be loaded{because}.")),
            ),
            (
                &*NSLocalizedFailureReasonErrorKey,
                Some(NSString::of(reason)),
            ),
            (
                &*NSLocalizedRecoverySuggestionErrorKey,
                Some(string!("Try reinstalling the bundle.")),
            ),
            (ns!("NSBundlePath"), Some(self.bundlePath())),
            (&*NSFilePathErrorKey, path),
            (&*NSDebugDescriptionErrorKey, detail.map(NSString::of)),
        ];
        let info: Vec<_> = entries
            .iter()
            .filter_map(|(key, value)| Some((*key, value.as_ref()?.as_any())))
            .collect();
        NSError::cocoa(code, &info)
    }

    fn loadable_file(&self) -> Result<PathBuf> {
        let Some(file) = self.executable() else {
            let (because, reason) = (
                " because its executable couldn’t be located",
                "The bundle’s executable couldn’t be located.",
            );
            return Err(self.load_error(NSFileNoSuchFileError, because, reason, None));
        };
        let (code, because, reason) = match &processors_in(&file)[..] {
            [] => (
                NSExecutableNotLoadableError,
                " because its executable isn’t loadable",
                "The bundle’s executable isn’t loadable.",
            ),
            all if all.iter().copied().any(can_load_architecture) => return Ok(file),
            _ => (
                NSExecutableArchitectureMismatchError,
                " because it doesn’t contain a version for the current architecture",
                "The bundle doesn’t contain a version for the current architecture.",
            ),
        };
        Err(self.load_error(code, because, reason, None))
    }
}

#[methods]
impl NSBundle {
    pub fn isLoaded(&self) -> bool {
        self.loaded_image().is_some()
    }

    pub fn load(&self) -> bool {
        self.loadAndReturnError().is_ok()
    }

    pub fn loadAndReturnError(&self) -> Result<()> {
        if self.isLoaded() {
            return Ok(());
        }
        let image = Image::open(&self.loadable_file()?).map_err(|detail| {
            let lacks_symbol = ["ymbol not found", "undefined symbol"]
                .iter()
                .any(|words| detail.contains(words));
            let code = if lacks_symbol {
                NSExecutableLinkError
            } else {
                NSExecutableLoadError
            };
            self.load_error(code, "", "The bundle couldn’t be loaded.", Some(&detail))
        })?;
        if !matches!(
            self.ivars().code.replace(State::Loaded(image)),
            State::Loaded(_)
        ) {
            let names = NSArray::of(
                self.class_names()
                    .iter()
                    .map(|name| NSString::of(&name.to_string_lossy()).cast()),
            );
            let info = NSDictionary::of([(NSLoadedClasses.to_id(), names.cast())]);
            NSNotificationCenter::defaultCenter().postNotificationName_object_userInfo(
                Some(&NSBundleDidLoadNotification),
                Some(self),
                Some(&info),
            );
        }
        Ok(())
    }

    pub fn preflightAndReturnError(&self) -> Result<()> {
        if self.isLoaded() {
            Ok(())
        } else {
            self.loadable_file().map(drop)
        }
    }

    pub fn unload(&self) -> bool {
        if let State::Loaded(_) = self.ivars().code.get() {
            self.ivars().code.set(State::Unloaded);
        }
        !self.isLoaded()
    }

    pub fn classNamed(&self, name: Option<&NSString>) -> Option<Class> {
        self.load();
        let class = Class::named(&CString::new(&*name?.text()).ok()?)?;
        Self::bundleForClass(Some(class))
            .layout()
            .root
            .eq(&self.layout().root)
            .then_some(class)
    }

    fn principalClass(&self) -> Option<Class> {
        self.load();
        let stated = self
            .infoDictionary()
            .and_then(|info| info.typed::<NSString>(ns!("NSPrincipalClass")));
        let stated = stated.and_then(|name| Class::named(&CString::new(&*name.text()).ok()?));
        stated.or_else(|| {
            self.class_names()
                .first()
                .and_then(|name| Class::named(name))
        })
    }

    pub fn executableArchitectures(&self) -> Option<Retained<NSArray>> {
        let file = if own_framework_at(&self.layout().root).is_some() {
            own_file()
        } else {
            self.executable()
        };
        architectures_in(&file?)
    }
}
