//! Completes a clang command so that it builds Mach-O without Apple's SDK.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::arguments::{Arguments, join};
use crate::{Clang, Driver, darwin, stubs, tools};

pub fn complete(driver: &Driver, arguments: &Arguments, clang: &mut Clang) -> Result<()> {
    // Darwin 22 is macOS 13. Unlike "macos13", it yields to `-mmacosx-version-min` and its kin.
    clang.add(["--target=x86_64-apple-darwin22"]);
    let chooses_linker = arguments.mentions("--ld-path=") || arguments.mentions("-fuse-ld=");
    if !chooses_linker {
        clang.add(["-fuse-ld=lld"]);
    }
    if !arguments.builds() {
        clang.command.args(&arguments.words);
        return Ok(());
    }

    let users_sdk = users_sdk(arguments);
    let sdk = users_sdk.clone().map_or_else(darwin::obtain, Ok)?;
    clang.add(["-isysroot".as_ref(), sdk.as_os_str()]);
    // ld64.lld 19 crashes on these options unless the objects keep their temporary labels.
    if arguments.has("-objc_relative_method_lists") || arguments.has("-objc_category_merging") {
        clang.add(["-Xclang", "-msave-temp-labels"]);
    }
    clang.command.args(&arguments.words);
    if !arguments.links() {
        return Ok(());
    }

    if !chooses_linker {
        tools::MACH_O_LINKER.find()?;
    }
    ensure!(
        !arguments.mentions("-fsanitize=") || arguments.mentions("-fsanitize-trap"),
        "sanitizers need --native: clang for Linux has no Darwin runtime for them"
    );
    let stubs = stubs::obtain(&driver.kit.folder()?, &sdk, &(driver.system_libraries)())?;
    let wants_default_libraries = !arguments.has("-nostdlib") && !arguments.has("-nodefaultlibs");
    if users_sdk.is_some() {
        clang.add([
            "-Xlinker".as_ref(),
            "-syslibroot".as_ref(),
            "-Xlinker".as_ref(),
            stubs.as_os_str(),
        ]);
        clang.add(wants_default_libraries.then_some("-lobjc"));
    } else {
        clang.add([join(["--sysroot=".as_ref(), stubs.as_os_str()])]);
        // With `-fobjc-arc`, clang's default libraries include Foundation even if it is not used.
        if wants_default_libraries {
            clang.add(["-nodefaultlibs", "-lSystem"]);
        }
    }
    Ok(())
}

fn users_sdk(arguments: &Arguments) -> Option<PathBuf> {
    let chosen = arguments.values("-isysroot").last().map(PathBuf::from);
    chosen.or_else(|| {
        env::var_os("SDKROOT")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
    })
}
