//! What an error of one of the system's domains says when its user info does not.

#![expect(non_upper_case_globals, reason = "they are Apple's names")]

use crate::prelude::*;
use crate::program;

#[derive(Default)]
pub struct Texts {
    pub description: Option<String>,
    pub reason: Option<String>,
    pub suggestion: Option<&'static str>,
}

pub fn of(error: &NSError) -> Texts {
    match (&*error.domain_text(), error.code()) {
        ("NSCocoaErrorDomain", code) => cocoa(error, code).unwrap_or_default(),
        ("NSPOSIXErrorDomain", code) => Texts {
            reason: code.try_into().ok().map(program::error_text),
            ..Texts::default()
        },
        _ => Texts::default(),
    }
}

/// The last two components of a path, where it has them.
fn name_and_folder(path: &str) -> (Option<&str>, Option<&str>) {
    let mut components = path.rsplit('/').filter(|component| !component.is_empty());
    (components.next(), components.next())
}

fn encoding_name(error: &NSError) -> Option<Retained<NSString>> {
    let number = error.stored(&NSStringEncodingErrorKey)?;
    let encoding = NSStringEncoding(number.as_kind::<NSNumber>()?.unsignedIntegerValue());
    Some(NSString::localizedNameOfStringEncoding(encoding)).filter(|name| name.length() > 0)
}

fn cocoa(error: &NSError, code: isize) -> Option<Texts> {
    let text = |key| error.stored(key).map(|value| value.to_string());
    let path = (text(ns!("NSSourceFilePathErrorKey")).or_else(|| text(&NSFilePathErrorKey)))
        .or_else(|| {
            Some(
                error
                    .stored(&NSURLErrorKey)?
                    .as_kind::<NSURL>()?
                    .to_path()?
                    .display()
                    .to_string(),
            )
        });
    let (name, folder) = name_and_folder(path.as_deref().unwrap_or_default());
    let (general, particular, reason) = sentences(code)?;
    let operation = error.stored(ns!("NSUserStringVariant"));
    let operation = operation.and_then(|variants| match variants.as_kind::<NSArray>() {
        Some(variants) => variants.iter().next(),
        None => Some(variants),
    });
    let destination = text(ns!("NSDestinationFilePath"));
    let destination = name_and_folder(destination.as_deref().unwrap_or_default()).1;
    let of_operation = || for_operation(&operation?.to_string(), code, name?, folder, destination);
    let description = of_operation().unwrap_or_else(|| match (name, folder) {
        (Some(name), Some(folder)) if code == NSFileWriteNoPermissionError => {
            format!("You don’t have permission to save the file “{name}” in the folder “{folder}”.")
        }
        (Some(name), Some(folder)) if code == NSFileWriteFileExistsError => format!(
            "The file “{name}” couldn’t be saved in the folder “{folder}” because a file with the same name already exists."
        ),
        (Some(name), Some(folder)) if code == NSFileWriteUnknownError => {
            format!("The file “{name}” couldn’t be saved in the folder “{folder}”.")
        }
        (Some(name), _) if !particular.is_empty() => general.replacen(particular, &format!("{particular} “{name}”"), 1),
        _ => general.into(),
    });
    let description = match encoding_name(error) {
        Some(name) => description.replace(
            "using the specified text encoding",
            &format!("using text encoding {name}"),
        ),
        None => description,
    };
    Some(Texts {
        description: Some(description),
        reason: (!reason.is_empty()).then(|| reason.into()),
        suggestion: match code {
            NSFileReadNoPermissionError | NSFileWriteNoPermissionError => Some(
                "To view or change permissions, select the item in the Finder and choose File > Get Info.",
            ),
            NSFileWriteFileExistsError => Some(
                "To save the file, either provide a different name, or move aside or delete the existing file, and try again.",
            ),
            NSExecutableNotLoadableError | NSExecutableLoadError | NSExecutableLinkError => {
                Some("Try reinstalling the bundle.")
            }
            _ => None,
        },
    })
}

/// The description of what a file manager could not do.
fn for_operation(
    operation: &str,
    code: isize,
    name: &str,
    folder: Option<&str>,
    destination: Option<&str>,
) -> Option<String> {
    let done = match operation {
        "Copy" => "copied",
        "Move" => "moved",
        "Link" => "linked",
        "Remove" => "removed",
        "Folder" if code == NSFileNoSuchFileError || code == NSFileReadNoSuchFileError => {
            return Some(format!("The folder “{name}” doesn’t exist."));
        }
        _ => return None,
    };
    let failure = format!("“{name}” couldn’t be {done}");
    Some(
        match (
            code,
            destination.or(folder.filter(|_| operation != "Remove")),
        ) {
            (NSFileWriteFileExistsError, Some(place)) => {
                format!("{failure} to “{place}” because an item with the same name already exists.")
            }
            (NSFileWriteNoPermissionError, Some(place)) => {
                format!("{failure} because you don’t have permission to access “{place}”.")
            }
            (NSFileWriteNoPermissionError, None) => {
                format!("{failure} because you don’t have permission to access it.")
            }
            (NSFileNoSuchFileError, Some(place)) if operation == "Move" => format!(
                "{failure} to “{place}” because either the former doesn’t exist, or the folder containing the latter doesn’t exist."
            ),
            (NSFileNoSuchFileError | NSFileReadNoSuchFileError, _) if operation != "Remove" => {
                return None;
            }
            (_, Some(place)) => format!("{failure} to “{place}”."),
            (_, None) => format!("{failure}."),
        },
    )
}

/// A code's description, the words in it that a file's name follows, and its reason.
#[rustfmt::skip]
fn sentences(code: isize) -> Option<(&'static str, &'static str, &'static str)> {
    const WRONG_FORMAT: &str = "The data is not in the correct format.";
    Some(match code {
        NSFileNoSuchFileError => ("The file doesn’t exist.", "file", "The file doesn’t exist."),
        NSFileLockingError => ("The file couldn’t be locked.", "file", ""),
        NSFileReadUnknownError => ("The file couldn’t be opened.", "file", ""),
        NSFileReadNoPermissionError => ("The file couldn’t be opened because you don’t have permission to view it.", "file", "You don’t have permission."),
        NSFileReadInvalidFileNameError => ("The item couldn’t be opened because the file name is invalid.", "file name", "The file name is invalid."),
        NSFileReadCorruptFileError => ("The file couldn’t be opened because it isn’t in the correct format.", "file", "The file isn’t in the correct format."),
        NSFileReadNoSuchFileError => ("The file couldn’t be opened because there is no such file.", "file", "The file doesn’t exist."),
        NSFileReadInapplicableStringEncodingError => ("The file couldn’t be opened using the specified text encoding.", "file", "The specified text encoding isn’t applicable."),
        NSFileReadUnsupportedSchemeError => ("The file couldn’t be opened because the specified URL type isn’t supported.", "file", "The specified URL type isn’t supported."),
        NSFileReadTooLargeError => ("The file couldn’t be opened because it is too large.", "file", "The file is too large."),
        NSFileReadUnknownStringEncodingError => ("The file couldn’t be opened because the text encoding of its contents can’t be determined.", "file", "The text encoding of the contents couldn’t be determined."),
        NSFileWriteUnknownError => ("The file couldn’t be saved.", "file", ""),
        NSFileWriteNoPermissionError => ("The file couldn’t be saved because you don’t have permission.", "file", "You don’t have permission."),
        NSFileWriteInvalidFileNameError => ("The item couldn’t be saved because the file name is invalid.", "file name", "The file name is invalid."),
        NSFileWriteFileExistsError => ("The file couldn’t be saved because a file with the same name already exists.", "file", "A file with the same name already exists."),
        NSFileWriteInapplicableStringEncodingError => ("The file couldn’t be saved using the specified text encoding.", "file", "The specified text encoding isn’t applicable."),
        NSFileWriteUnsupportedSchemeError => ("The file couldn’t be saved because the specified URL type isn’t supported.", "file", "The specified URL type isn’t supported."),
        NSFileWriteOutOfSpaceError => ("The file couldn’t be saved because there isn’t enough space.", "file", "There isn’t enough space."),
        NSFileWriteVolumeReadOnlyError => ("The file couldn’t be saved because the volume is read only.", "file", "The volume is read only."),
        NSKeyValueValidationError | NSFormattingError => ("The value is invalid.", "", "The value is invalid."),
        NSUserCancelledError => ("The operation was cancelled.", "", ""),
        NSFeatureUnsupportedError => ("The requested operation couldn’t be completed because the feature is not supported.", "", "The feature is not supported."),
        NSExecutableNotLoadableError => ("The bundle couldn’t be loaded because its executable isn’t loadable.", "bundle", "The bundle’s executable isn’t loadable."),
        NSExecutableArchitectureMismatchError => ("The bundle couldn’t be loaded because it doesn’t contain a version for the current architecture.", "bundle", "The bundle doesn’t contain a version for the current architecture."),
        NSExecutableRuntimeMismatchError => ("The bundle couldn’t be loaded because it isn’t compatible with the current application.", "bundle", "The bundle isn’t compatible with this application."),
        NSExecutableLoadError => ("The bundle couldn’t be loaded because it is damaged or missing necessary resources.", "bundle", "The bundle is damaged or missing necessary resources."),
        NSExecutableLinkError => ("The bundle couldn’t be loaded.", "bundle", "The bundle couldn’t be loaded."),
        NSPropertyListReadCorruptError | NSCoderReadCorruptError => ("The data couldn’t be read because it isn’t in the correct format.", "", WRONG_FORMAT),
        NSPropertyListReadUnknownVersionError | NSPropertyListReadStreamError => ("The data couldn’t be read.", "", ""),
        NSPropertyListWriteStreamError => ("The data couldn’t be written because of an error in the destination for the data.", "", "There was an error in the destination for the data."),
        NSPropertyListWriteInvalidError | NSCoderInvalidValueError => ("The data couldn’t be written because it isn’t in the correct format.", "", WRONG_FORMAT),
        NSCoderValueNotFoundError => ("The data couldn’t be read because it is missing.", "", "The data is missing."),
        _ => return None,
    })
}
