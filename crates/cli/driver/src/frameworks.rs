//! Links against the Apple frameworks that objrun has no stub for.
//!
//! A program that names one should link, and stop only at its first real use of it. There is no
//! list of their symbols, so a trial link finds the undefined ones, and each that has a framework's
//! prefix is taken to be that framework's. Any other stays undefined, and fails the real link.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Stdio;

use anyhow::Result;
use fs_err as fs;
use object::Object;

use crate::arguments::{CommandLine, join};
use crate::{Clang, load_commands, stubs};

/// Each framework, then the prefixes of its symbols.
const FRAMEWORKS: &str = "Accelerate vDSP cblas_ vImage, AppKit NS, ApplicationServices AX CG CT LS, \
    AudioToolbox Audio AU, AVFoundation AV, AVKit AV, Carbon TIS UC, CFNetwork CF, CloudKit CK, \
    Cocoa NS, Contacts CN, CoreAudio Audio, CoreBluetooth CB, CoreData NS, CoreFoundation CF, \
    CoreGraphics CG, CoreImage CI, CoreLocation CL, CoreMedia CM, CoreML ML, CoreMotion CM, \
    CoreServices FS LS MD UT AE, CoreText CT, CoreVideo CV, DiskArbitration DA, EventKit EK, \
    Foundation NS, GameKit GK, ImageIO CGImage, IOKit IO, IOSurface IOSurface, JavaScriptCore JS, \
    LocalAuthentication LA, MapKit MK, Metal MTL, MetalKit MTK, Network nw_, OpenGL gl CGL, \
    Photos PH, QuartzCore CA, SafariServices SF, Security Sec SSL Authorization, SpriteKit SK, \
    StoreKit SK, SystemConfiguration SC, UIKit UI NS, UniformTypeIdentifiers UT, \
    UserNotifications UN, WebKit WK, XCTest XCT";

/// Adds stubs for such frameworks to `clang`, a command that is otherwise ready to link.
pub fn add_absent(arguments: &CommandLine, system_stubs: &Path, clang: &mut Clang) -> Result<()> {
    let has_stub = |name: &str| {
        system_stubs
            .join(format!("{FOLDER}/{name}.framework"))
            .exists()
    };
    let absent: Vec<(&str, Vec<&str>)> = (arguments.frameworks())
        .filter(|name| arguments.find_framework(name).is_none())
        .filter_map(describe)
        // Of this one, objrun has only the question about proxies.
        .filter(|&(name, _)| name == "SystemConfiguration" || !has_stub(name))
        .collect();
    if absent.is_empty() {
        return Ok(());
    }

    let root = clang.scratch()?;
    clang.add([join(["-F".as_ref(), root.join(FOLDER).as_os_str()])]);
    let write_stubs = |undefined: &[String]| {
        absent.iter().try_for_each(|(name, prefixes)| {
            let own = undefined
                .iter()
                .filter(|symbol| prefixes.iter().any(|p| has_prefix(symbol, p)));
            let install_name = format!("/{FOLDER}/{name}.framework/Versions/A/{name}");
            stubs::write(&root, &install_name, own.map(String::as_str), &[])
        })
    };
    write_stubs(&[])?;
    // A pipe cannot be read twice. If the trial fails, the real link fails too, and says why.
    if arguments.inputs_are_files() {
        let trial = root.join("trial");
        let undefined = "-Wl,-undefined,dynamic_lookup";
        let mut link = clang.with(&[undefined.as_ref(), "-o".as_ref(), trial.as_ref()])?;
        if link.stdin(Stdio::null()).output()?.status.success() {
            write_stubs(&unbound_imports(&fs::read(trial)?)?)?;
        }
    }
    Ok(())
}

const FOLDER: &str = "System/Library/Frameworks";

fn describe(name: &OsStr) -> Option<(&'static str, Vec<&'static str>)> {
    FRAMEWORKS.split(", ").find_map(|entry| {
        let (known, prefixes) = entry.split_once(' ')?;
        (name == known).then(|| (known, prefixes.split(' ').collect()))
    })
}

/// `UIApplicationMain`, `OBJC_CLASS_$_UIView` and `kUIFoo` have the prefix `UI`; `UIntSet` has not.
fn has_prefix(symbol: &str, prefix: &str) -> bool {
    let name = symbol
        .rsplit("_$_")
        .next()
        .unwrap_or(symbol)
        .trim_start_matches(['_', 'k']);
    let rest = name.strip_prefix(prefix);
    rest.is_some_and(|rest| prefix.ends_with('_') || !rest.starts_with(char::is_lowercase))
}

/// The C names that a thin or fat file imports from no library in particular.
pub fn unbound_imports(file: &[u8]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for slice in load_commands::slices(file) {
        for import in object::File::parse(&file[slice])?.imports()? {
            let import = import?;
            if let (b"", Some(name)) = (import.library(), import.name().name()) {
                names.extend(
                    String::from_utf8_lossy(name)
                        .strip_prefix('_')
                        .map(str::to_owned),
                );
            }
        }
    }
    Ok(names)
}
