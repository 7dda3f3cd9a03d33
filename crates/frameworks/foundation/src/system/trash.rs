//! The trash of freedesktop.org's specification, from which a desktop can restore an item.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::accounts::{folder_in_environment, home, make_private_folder};
use super::file_manager::rename_without_replacing;
use super::search_paths::make_private_folders;
use super::volumes::{Volume, real_place};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

/// With a number, an extension and `.trashinfo`, a name must still fit in 255 bytes.
const LONGEST_NAME_PART: usize = 110;

pub struct Trash {
    folder: PathBuf,
    /// What the recorded paths are relative to, on a volume that may be mounted elsewhere next time.
    top: Option<PathBuf>,
}

impl Trash {
    pub fn at_home() -> Self {
        let data =
            folder_in_environment("XDG_DATA_HOME").unwrap_or_else(|| home().join(".local/share"));
        Self {
            folder: data.join("Trash"),
            top: None,
        }
    }

    /// The user's trash on the volume of an item.
    pub fn for_item(item: &Path) -> io::Result<Self> {
        let (volume, at_home) = (Volume::holding(item)?, Self::at_home());
        let nearest = at_home
            .folder
            .ancestors()
            .find_map(|folder| folder.canonicalize().ok());
        if Volume::holding(&nearest.unwrap_or_default())?.root == volume.root {
            return Ok(at_home);
        }
        let user = rustix::process::geteuid().as_raw();
        let shared = volume.root.join(".Trash");
        let is_sound = shared
            .symlink_metadata()
            .is_ok_and(|found| found.is_dir() && found.mode() & libc::S_ISVTX != 0);
        let choices = [
            is_sound.then(|| shared.join(user.to_string())),
            Some(volume.root.join(format!(".Trash-{user}"))),
        ];
        match choices
            .into_iter()
            .flatten()
            .find(|folder| make_private_folder(folder))
        {
            Some(folder) => Ok(Self {
                folder,
                top: Some(volume.root),
            }),
            None => Err(io::Error::from_raw_os_error(libc::ENOTSUP)),
        }
    }

    pub fn files(&self) -> PathBuf {
        self.folder.join("files")
    }

    /// Moves an item in, and gives its new path.
    pub fn take(&self, item: &Path) -> io::Result<PathBuf> {
        let (item, records) = (real_place(item)?, self.folder.join("info"));
        make_private_folders(&self.files())?;
        make_private_folders(&records)?;
        let origin = self
            .top
            .as_ref()
            .and_then(|top| item.strip_prefix(top).ok())
            .unwrap_or(&item);
        let origin = percent_encode(origin.as_os_str().as_bytes(), ESCAPED);
        let text = format!(
            "[Trash Info]\nPath={origin}\nDeletionDate={}\n",
            local_time()
        );
        let mut number = 0;
        loop {
            number += 1;
            let mut name = numbered(&item, number);
            let place = self.files().join(&name);
            name.push(".trashinfo");
            let record = records.join(name);
            // Creating the record claims the name.
            let moved = File::create_new(&record).and_then(|mut file| {
                let moved = file
                    .write_all(text.as_bytes())
                    .and_then(|()| rename_without_replacing(&item, &place));
                moved.inspect_err(|_| _ = std::fs::remove_file(&record))
            });
            match moved {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                _ => return moved.map(|()| place),
            }
        }
    }
}

/// `notes.txt`, then `notes 2.txt` and so on.
fn numbered(item: &Path, number: usize) -> OsString {
    let shortened = |part: &std::ffi::OsStr| {
        let mut text = part.to_string_lossy().into_owned();
        while text.len() > LONGEST_NAME_PART {
            text.pop();
        }
        text
    };
    let stem = shortened(item.file_stem().unwrap_or_default());
    let count = if number > 1 {
        format!(" {number}")
    } else {
        String::new()
    };
    let extension = item
        .extension()
        .map(|extension| format!(".{}", shortened(extension)));
    (stem + &count + &extension.unwrap_or_default()).into()
}

fn local_time() -> String {
    let mut parts = MaybeUninit::zeroed();
    // SAFETY: zeros are a `tm`, which the call fills in.
    let now = unsafe {
        libc::localtime_r(&libc::time(std::ptr::null_mut()), parts.as_mut_ptr());
        parts.assume_init()
    };
    let (year, month) = (now.tm_year + 1900, now.tm_mon + 1);
    format!(
        "{year:04}-{month:02}-{:02}T{:02}:{:02}:{:02}",
        now.tm_mday, now.tm_hour, now.tm_min, now.tm_sec
    )
}
