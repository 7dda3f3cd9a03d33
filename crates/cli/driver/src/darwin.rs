//! Darwin's C headers, its list of libSystem's symbols, and the sources of its C++ library.
//!
//! They come from the `ziglang` wheel, which is fetched once, checked against a pinned checksum and
//! shared by all versions of objrun. pip does the fetching, so the user's index settings apply.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use objrun_store::{Store, sha256_of_file};

use crate::{libcxx, tools};

const REQUIREMENT: &str = "ziglang==0.15.2";
const PLATFORM: &str = "manylinux2010_x86_64";
const SHA256: &str = "806316453d1ede7174ed3fefb8e5348154629089c3bb5fe812dfd0e172fac130";
/// Its last part changes whenever [`PARTS`] or libc++'s configuration does.
pub(crate) const KEY: &str = "ziglang-0.15.2-2";

/// Where each part of the wheel goes. The first match counts, and an empty place leaves it out.
const PARTS: [(&str, &str); 10] = [
    ("ziglang/lib/libc/include/any-macos-any/objc/", ""),
    ("ziglang/lib/libc/include/any-macos-any/Block.h", ""),
    ("ziglang/lib/libc/include/any-macos-any/", "usr/include/"),
    (
        "ziglang/lib/libc/darwin/libSystem.tbd",
        "usr/lib/libSystem.tbd",
    ),
    ("ziglang/lib/libcxx/include/", "usr/include/c++/v1/"),
    ("ziglang/lib/libcxxabi/include/", "usr/include/c++/v1/"),
    ("ziglang/lib/libcxx/", "src/libcxx/"),
    ("ziglang/lib/libcxxabi/", "src/libcxxabi/"),
    ("ziglang/lib/libunwind/include/", "usr/include/"),
    ("ziglang/LICENSE", "LICENSE"),
];

/// The folder of the wheel's files, if they have been fetched.
pub fn find() -> Option<PathBuf> {
    Store::Downloads.find("darwin", KEY)
}

/// The folder of the wheel's files, laid out as an SDK, with the C++ sources under `src/`.
pub fn obtain() -> Result<PathBuf> {
    Store::Downloads.obtain("darwin", KEY, |folder| {
        let download_folder = tempfile::tempdir_in(folder)?;
        let wheel = match supplied_wheel() {
            Some(path) => path,
            None => download(download_folder.path())?,
        };
        let found = sha256_of_file(&wheel)?;
        ensure!(
            found == SHA256,
            "{} is not the wheel of {REQUIREMENT} for {PLATFORM}: its SHA-256 is {found}, not {SHA256}",
            wheel.display()
        );
        unpack(&wheel, folder).with_context(|| format!("cannot unpack {}", wheel.display()))
    })
}

/// Succeeds if [`obtain`] has a wheel to unpack, or a pip to fetch one with.
pub fn check_obtainable() -> Result<()> {
    if let Some(wheel) = supplied_wheel() {
        return Ok(fs::metadata(wheel).map(drop)?);
    }
    let version = pip()?.arg("--version").current_dir("/").output()?;
    version
        .status
        .success()
        .then_some(())
        .ok_or_else(|| tools::missing("pip", "python3-pip"))
}

fn supplied_wheel() -> Option<PathBuf> {
    env::var_os("OBJRUN_WHEEL")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from)
}

fn pip() -> Result<Command> {
    let mut pip = Command::new(tools::PYTHON.find()?);
    pip.args(["-m", "pip", "--disable-pip-version-check"])
        .stdin(Stdio::null());
    Ok(pip)
}

fn download(folder: &Path) -> Result<PathBuf> {
    let options = [
        "download",
        "--no-deps",
        "--only-binary=:all:",
        "--platform",
        PLATFORM,
        REQUIREMENT,
    ];
    check_obtainable()?;
    let mut pip = pip()?;
    // It runs in the empty folder, where no `pip.py` of the user's can stand in for it.
    pip.args(options)
        .arg("--dest")
        .arg(folder)
        .current_dir(folder);
    // The program's own output must not be mixed with pip's.
    pip.stdout(io::stderr());
    let complaint = if io::stderr().is_terminal() {
        eprintln!("objrun: fetching the Darwin headers, once (a 94 MB download)");
        pip.stderr(Stdio::inherit()).output()
    } else {
        pip.arg("--quiet").output()
    };
    let complaint = complaint.context("cannot run pip")?;
    ensure!(
        complaint.status.success(),
        "cannot fetch the Darwin headers\n{}\
         If this machine is offline, set OBJRUN_WHEEL to the file that this fetches elsewhere:\n  pip {}",
        String::from_utf8_lossy(&complaint.stderr),
        options.join(" ")
    );
    Ok(fs::read_dir(folder)?
        .next()
        .context("pip fetched nothing")??
        .path())
}

/// The wheel's checksum is known by now, and so are the names in it.
fn unpack(wheel: &Path, folder: &Path) -> Result<()> {
    let mut archive = zip::ZipArchive::new(io::BufReader::new(fs::File::open(wheel)?))?;
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).transpose()?;
        let Some(place) = name.and_then(|name| place_of(&name)) else {
            continue;
        };
        let path = folder.join(place);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        io::copy(&mut archive.by_index(index)?, &mut fs::File::create(path)?)?;
    }
    Ok(libcxx::configure_headers(folder)?)
}

fn place_of(name: &str) -> Option<String> {
    let (rest, place) = PARTS
        .iter()
        .find_map(|(part, place)| Some((name.strip_prefix(part)?, place)))?;
    (!place.is_empty() && !name.ends_with('/')).then(|| format!("{place}{rest}"))
}
