//! How much input `explain` accepts. Each limit is far above what real apps bring, and is listed
//! in `docs/explain.md`.

const MIB: u64 = 1 << 20;

/// Files in one bundle or archive.
pub const FILES: usize = 1_000_000;

/// Mach-O files in one bundle.
pub const IMAGES: usize = objrun_plan::MOST_IMAGES;

/// Extensions and helper programs whose own launches are checked. The rest are only listed.
pub const OTHER_LAUNCHES: usize = 128;

/// Bytes in all the paths where libraries are sought.
pub const SEARCHED_BYTES: usize = 64 * MIB as usize;

/// Bytes of text in a report's steps and findings.
pub const REPORT_BYTES: usize = 128 * MIB as usize;

/// Symbolic links followed in one path, as on macOS.
pub const SYMLINKS: usize = 32;

/// Bytes in a path, as on macOS.
pub const PATH_BYTES: usize = 1024;

/// Bytes in an `Info.plist`, and in what it expands to.
pub const PLIST_BYTES: u64 = 16 * MIB;

pub const BASELINE_BYTES: u64 = 250 * MIB;

/// Bytes of images and property lists that are unpacked from an archive of the given size. Real
/// code deflates about three times.
pub fn unpacked_bytes(archive_bytes: u64) -> u64 {
    (128 * MIB)
        .saturating_add(archive_bytes.saturating_mul(50))
        .min(8192 * MIB)
}
