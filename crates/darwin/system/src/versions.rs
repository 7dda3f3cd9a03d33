//! The current versions of the built-in libraries, as of about the macOS that objrun reports.

/// By the file name up to its first dot.
const VERSIONS: &[(&str, [u16; 3])] = &[
    ("Accelerate", [4, 0, 0]),
    ("CoreFoundation", [2048, 1, 255]),
    ("Foundation", [2048, 1, 255]),
    ("Security", [61040, 1, 3]),
    ("SystemConfiguration", [1296, 0, 1]),
    ("libSystem", [1336, 0, 0]),
    ("libbz2", [1, 0, 8]),
    ("libcharset", [2, 0, 0]),
    ("libcurl", [9, 0, 0]),
    ("libedit", [3, 0, 0]),
    ("libexpat", [8, 0, 0]),
    ("libexslt", [9, 20, 0]),
    ("libffi", [32, 0, 0]),
    ("libform", [5, 4, 0]),
    ("libiconv", [7, 0, 0]),
    ("libicucore", [72, 1, 0]),
    ("liblzma", [6, 3, 0]),
    ("libmenu", [5, 4, 0]),
    ("libncurses", [5, 4, 0]),
    ("libobjc", [228, 0, 0]),
    ("libpanel", [5, 4, 0]),
    ("libsqlite3", [349, 0, 0]),
    ("libxml2", [10, 9, 0]),
    ("libxslt", [3, 26, 0]),
    ("libz", [1, 2, 12]),
];

/// Packed as `xxxx.yy.zz`. A library that is not listed has the 1.0.0 of its link stub.
pub fn current(library: &std::path::Path) -> u32 {
    let listed = (VERSIONS.iter()).find(|(name, _)| library.file_prefix() == Some(name.as_ref()));
    let [major, minor, patch] = listed.map_or([1, 0, 0], |it| it.1).map(u32::from);
    major << 16 | minor << 8 | patch
}
