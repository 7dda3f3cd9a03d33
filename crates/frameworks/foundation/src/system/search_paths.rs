//! Where a Mac keeps each kind of file.

use std::path::{Path, PathBuf};

use super::accounts::home;
use super::paths::path_array;
use super::{gnustep_data, trash};
use crate::prelude::*;

enumeration! {
    pub struct NSSearchPathDirectory: usize {
        const APPLICATION = 1;
        const DEMO_APPLICATION = 2;
        const DEVELOPER_APPLICATION = 3;
        const ADMIN_APPLICATION = 4;
        const LIBRARY = 5;
        const DEVELOPER = 6;
        const USER = 7;
        const DOCUMENTATION = 8;
        const DOCUMENT = 9;
        const CORE_SERVICE = 10;
        const AUTOSAVED_INFORMATION = 11;
        const DESKTOP = 12;
        const CACHES = 13;
        const APPLICATION_SUPPORT = 14;
        const DOWNLOADS = 15;
        const INPUT_METHODS = 16;
        const MOVIES = 17;
        const MUSIC = 18;
        const PICTURES = 19;
        const PRINTER_DESCRIPTION = 20;
        const SHARED_PUBLIC = 21;
        const PREFERENCE_PANES = 22;
        const APPLICATION_SCRIPTS = 23;
        const ITEM_REPLACEMENT = 99;
        const ALL_APPLICATIONS = 100;
        const ALL_LIBRARIES = 101;
        const TRASH = 102;
    }
}

options! {
    pub struct NSSearchPathDomainMask: usize {
        const USER = 1;
        const LOCAL = 2;
        const NETWORK = 4;
        const SYSTEM = 8;
    }
}

type Directory = NSSearchPathDirectory;
type Domains = NSSearchPathDomainMask;

impl Directory {
    /// Its paths under a domain's root, and the domains that have it.
    fn places(self) -> (&'static [&'static str], Domains) {
        let all = Domains::all();
        match self {
            Self::APPLICATION => (&["Applications"], all),
            Self::DEMO_APPLICATION => (&["Applications/Demos"], all),
            Self::DEVELOPER_APPLICATION => (&["Developer/Applications"], all),
            Self::ADMIN_APPLICATION => (&["Applications/Utilities"], all),
            Self::LIBRARY => (&["Library"], all),
            Self::DEVELOPER => (&["Developer"], all),
            Self::USER => (&["Users"], Domains::LOCAL | Domains::NETWORK),
            Self::DOCUMENTATION => (&["Library/Documentation"], all),
            Self::DOCUMENT => (&["Documents"], Domains::USER),
            Self::CORE_SERVICE => (&["Library/CoreServices"], Domains::SYSTEM),
            Self::AUTOSAVED_INFORMATION => (&["Library/Autosave Information"], Domains::USER),
            Self::DESKTOP => (&["Desktop"], Domains::USER),
            Self::CACHES => (&["Library/Caches"], all - Domains::NETWORK),
            Self::APPLICATION_SUPPORT => (&["Library/Application Support"], all - Domains::SYSTEM),
            Self::DOWNLOADS => (&["Downloads"], Domains::USER),
            Self::INPUT_METHODS => (&["Library/Input Methods"], all),
            Self::MOVIES => (&["Movies"], Domains::USER),
            Self::MUSIC => (&["Music"], Domains::USER),
            Self::PICTURES => (&["Pictures"], Domains::USER),
            Self::PRINTER_DESCRIPTION => (&["Library/Printers/PPDs"], Domains::SYSTEM),
            Self::SHARED_PUBLIC => (&["Public"], Domains::USER),
            Self::PREFERENCE_PANES => (&["Library/PreferencePanes"], all - Domains::NETWORK),
            Self::ALL_APPLICATIONS => (
                &[
                    "Applications",
                    "Applications/Utilities",
                    "Developer/Applications",
                    "Applications/Demos",
                ],
                all,
            ),
            Self::ALL_LIBRARIES => (&["Library", "Developer"], all),
            _ => (&[], all),
        }
    }

    /// Whether programs write there without making it, since every Mac has it.
    fn is_taken_for_granted(self) -> bool {
        matches!(
            self,
            Self::LIBRARY | Self::CACHES | Self::APPLICATION_SUPPORT | Self::DOCUMENT
        )
    }

    pub(super) fn paths_in(self, wanted: Domains) -> Vec<PathBuf> {
        if wanted.contains(Domains::USER) {
            match self {
                Self::TRASH => return vec![trash::Trash::at_home().files()],
                Self::APPLICATION_SCRIPTS => {
                    return vec![
                        user_folder("Library/Application Scripts")
                            .join(super::defaults::own_domain_name()),
                    ];
                }
                _ => {}
            }
        }
        let (places, domains) = self.places();
        let mut paths = Vec::new();
        for domain in (domains & wanted).iter() {
            for place in places {
                let path = match domain {
                    Domains::USER => user_folder(place),
                    Domains::NETWORK => Path::new("/Network").join(place),
                    Domains::SYSTEM if place.starts_with("Library") => {
                        Path::new("/System").join(place)
                    }
                    _ => Path::new("/").join(place),
                };
                if domain == Domains::USER && self.is_taken_for_granted() {
                    // If this fails, so will the program's write, with a better reason.
                    _ = make_private_folders(&path);
                }
                if !paths.contains(&path) {
                    paths.push(path);
                }
            }
        }
        paths
    }
}

/// A folder of the user's, by its path in a Mac's home.
pub(super) fn user_folder(place: &str) -> PathBuf {
    gnustep_data::folder_for(&home(), place)
}

/// Makes a folder and those above it, for this user alone.
pub(super) fn make_private_folders(path: &Path) -> std::io::Result<()> {
    std::os::unix::fs::DirBuilderExt::mode(&mut std::fs::DirBuilder::new(), 0o700)
        .recursive(true)
        .create(path)
}

#[function]
pub fn NSSearchPathForDirectoriesInDomains(
    directory: NSSearchPathDirectory,
    domains: NSSearchPathDomainMask,
    expands_tilde: bool,
) -> Retained<NSArray> {
    let (paths, home) = (directory.paths_in(domains), home());
    path_array(paths.iter().map(|path| match path.strip_prefix(&home) {
        Ok(rest) if !expands_tilde && home.parent().is_some() => Path::new("~").join(rest),
        _ => path.clone(),
    }))
}
