//! Data in files, and at `file:` and `data:` URLs.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::Path;

use objrun_formats::url;

use crate::prelude::*;

options! {
    pub struct NSDataReadingOptions: usize {
        const MAPPED_IF_SAFE = 1;
        const UNCACHED = 2;
        const MAPPED_ALWAYS = 8;
    }
}

options! {
    pub struct NSDataWritingOptions: usize {
        const ATOMIC = 1;
        const WITHOUT_OVERWRITING = 2;
    }
}

/// `None` where reading must do: for a pipe, an empty file, or one whose size the kernel makes up.
fn mapped(path: &Path, least_length: u64) -> Option<Retained<NSData>> {
    // Opening a pipe only to close it would end its writer.
    path.metadata()
        .ok()
        .filter(|status| status.is_file() && status.len() >= least_length)?;
    let file = File::open(path).ok()?;
    let length = file.metadata().ok()?.len().try_into().ok()?;
    // SAFETY: the mapping is new, and the data owns it.
    unsafe {
        let start = libc::mmap(
            std::ptr::null_mut(),
            length,
            libc::PROT_READ,
            libc::MAP_PRIVATE,
            file.as_raw_fd(),
            0,
        );
        (start != libc::MAP_FAILED).then(|| {
            NSData::freed_by(
                std::slice::from_raw_parts(start.cast(), length),
                move || _ = libc::munmap(start, length),
            )
        })
    }
}

fn read(path: &Path, options: NSDataReadingOptions) -> Result<Retained<NSData>> {
    const WORTH_MAPPING: u64 = 16 << 10;
    let mapping = match options {
        _ if options.contains(NSDataReadingOptions::MAPPED_ALWAYS) => mapped(path, 1),
        _ if options.contains(NSDataReadingOptions::MAPPED_IF_SAFE) => mapped(path, WORTH_MAPPING),
        _ => None,
    };
    if let Some(data) = mapping {
        return Ok(data);
    }
    let bytes = read_file(path)?;
    if options.contains(NSDataReadingOptions::UNCACHED)
        && let Some(Ok(file)) = path.is_file().then(|| File::open(path))
    {
        _ = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::DontNeed);
    }
    Ok(NSData::from_vec(bytes))
}

fn url_error(code: isize, url: &NSURL) -> Retained<NSError> {
    NSError::cocoa(code, &[(&NSURLErrorKey, url)])
}

impl NSData {
    fn write(&self, path: &Path, options: NSDataWritingOptions) -> Result<()> {
        let is_atomic = options.contains(NSDataWritingOptions::ATOMIC);
        match options.contains(NSDataWritingOptions::WITHOUT_OVERWRITING) {
            true if is_atomic => raise!(
                NSInvalidArgumentException,
                "NSDataWritingWithoutOverwriting is not supported with NSDataWritingAtomic"
            ),
            true => write_new_file(path, self.as_bytes()),
            false => write_file(path, self.as_bytes(), is_atomic),
        }
    }
}

fn writing(atomically: bool) -> NSDataWritingOptions {
    if atomically {
        NSDataWritingOptions::ATOMIC
    } else {
        Default::default()
    }
}

#[methods]
impl NSData {
    pub fn initWithContentsOfFile_options_error(
        &self,
        path: &NSString,
        options: NSDataReadingOptions,
    ) -> Result<Retained<Self>> {
        Ok(self.adopt(read(&path.to_path(), options)?))
    }

    pub fn initWithContentsOfURL_options_error(
        &self,
        url: &NSURL,
        options: NSDataReadingOptions,
    ) -> Result<Retained<Self>> {
        let data = match url.to_path() {
            Some(path) => read(&path, options)?,
            None if url.parts().has_scheme("data") => {
                let bytes = url::inline_data(url.absolute_text());
                Self::from_vec(bytes.ok_or_else(|| url_error(NSFileReadUnknownError, url))?)
            }
            None => return Err(url_error(NSFileReadUnsupportedSchemeError, url)),
        };
        Ok(self.adopt(data))
    }

    pub fn initWithContentsOfFile(&self, path: Option<&NSString>) -> Option<Retained<Self>> {
        self.initWithContentsOfFile_options_error(path?, Default::default())
            .ok()
    }

    pub fn initWithContentsOfURL(&self, url: Option<&NSURL>) -> Option<Retained<Self>> {
        self.initWithContentsOfURL_options_error(url?, Default::default())
            .ok()
    }

    pub fn initWithContentsOfMappedFile(&self, path: Option<&NSString>) -> Option<Retained<Self>> {
        self.initWithContentsOfFile_options_error(path?, NSDataReadingOptions::MAPPED_ALWAYS)
            .ok()
    }

    pub fn dataWithContentsOfFile_options_error(
        class: Class,
        path: &NSString,
        options: NSDataReadingOptions,
    ) -> Result<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithContentsOfFile_options_error(path, options)
    }

    pub fn dataWithContentsOfURL_options_error(
        class: Class,
        url: &NSURL,
        options: NSDataReadingOptions,
    ) -> Result<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithContentsOfURL_options_error(url, options)
    }

    pub fn dataWithContentsOfFile(class: Class, path: Option<&NSString>) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithContentsOfFile(path)
    }

    pub fn dataWithContentsOfURL(class: Class, url: Option<&NSURL>) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithContentsOfURL(url)
    }

    fn dataWithContentsOfMappedFile(
        class: Class,
        path: Option<&NSString>,
    ) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithContentsOfMappedFile(path)
    }

    pub fn writeToFile_options_error(
        &self,
        path: &NSString,
        options: NSDataWritingOptions,
    ) -> Result<()> {
        self.write(&path.to_path(), options)
    }

    pub fn writeToURL_options_error(
        &self,
        url: &NSURL,
        options: NSDataWritingOptions,
    ) -> Result<()> {
        self.write(
            &url.to_path()
                .ok_or_else(|| url_error(NSFileWriteUnsupportedSchemeError, url))?,
            options,
        )
    }

    pub fn writeToFile_atomically(&self, path: Option<&NSString>, atomically: bool) -> bool {
        path.is_some_and(|path| {
            self.writeToFile_options_error(path, writing(atomically))
                .is_ok()
        })
    }

    pub fn writeToURL_atomically(&self, url: Option<&NSURL>, atomically: bool) -> bool {
        url.is_some_and(|url| {
            self.writeToURL_options_error(url, writing(atomically))
                .is_ok()
        })
    }
}
