//! The host's time zone, and its time zone files.

use std::path::{Path, PathBuf};

use super::rules::Rules;

/// That of `TZ`, or else of `/etc/localtime`.
pub fn zone() -> Rules {
    let by_name = |name: &str| match name {
        // These are common, and need no ICU.
        "" | "Etc/UTC" | "Etc/GMT" | "UTC0" | "GMT0" => Some(Rules::GMT),
        name => Rules::named(name),
    };
    let by_link = |path: &Path| by_name(name_in(std::fs::read_link(path).ok()?.to_str()?)?);
    let by_variable = |value: String| match value.trim_start_matches(':') {
        path if path.starts_with('/') => name_in(path)
            .and_then(by_name)
            .or_else(|| by_link(path.as_ref())),
        name => posix_offset(name).or_else(|| by_name(name)),
    };
    let local_time = Path::new("/etc/localtime");
    (std::env::var("TZ").ok().and_then(by_variable))
        .or_else(|| by_link(local_time))
        // ICU names a copy of a zone's file by its contents.
        .or_else(|| {
            local_time
                .exists()
                .then(|| by_name(&objrun_icu::calendar::host_zone().ok()?))?
        })
        .unwrap_or(Rules::GMT)
}

fn name_in(path: &str) -> Option<&str> {
    let (_, name) = path.rsplit_once("zoneinfo/")?;
    Some(
        name.trim_start_matches("posix/")
            .trim_start_matches("right/"),
    )
}

/// A zone with no daylight saving as POSIX writes it: `JST-9` is east of Greenwich.
fn posix_offset(text: &str) -> Option<Rules> {
    let offset = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    if offset.is_empty() || text.len() - offset.len() < 3 {
        return None;
    }
    let sign = if offset.starts_with(['+', '-']) {
        ""
    } else {
        "+"
    };
    Rules::with_offset(-super::rules::parse_offset(&format!("{sign}{offset}"))?)
}

fn folder() -> PathBuf {
    std::env::var_os("TZDIR").map_or("/usr/share/zoneinfo".into(), PathBuf::from)
}

/// The zone's TZif file (RFC 8536), if the host has it.
pub fn file(rules: Rules) -> Option<Vec<u8>> {
    let Rules::Fixed(offset) = rules else {
        return std::fs::read(folder().join(&*rules.name())).ok();
    };
    let name = rules.name();
    // The header ends with how many time types and bytes of names there are.
    let counts = [0, 0, 0, 0, 1, name.len() as u32 + 1].map(u32::to_be_bytes);
    Some(
        [
            b"TZif",
            &[0; 16][..],
            counts.as_flattened(),
            &offset.to_be_bytes(),
            &[0, 0],
            name.as_bytes(),
            &[0],
        ]
        .concat(),
    )
}

/// ICU lists each place's zone by its oldest name, so the host's table supplies the present ones.
pub fn names() -> Vec<String> {
    let table = std::fs::read_to_string(folder().join("zone.tab")).unwrap_or_default();
    let listed = table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split('\t').nth(2));
    let listed = listed
        .filter(|name| objrun_icu::calendar::is_zone(name))
        .chain(["GMT"])
        .map(String::from);
    let mut names: Vec<_> = listed
        .chain(objrun_icu::calendar::zones().unwrap_or_default())
        .collect();
    names.sort();
    names.dedup();
    names
}

#[rustfmt::skip]
pub const ABBREVIATIONS: &[(&str, &str)] = &[
    ("ADT", "America/Halifax"), ("AKDT", "America/Juneau"), ("AKST", "America/Juneau"),
    ("ART", "America/Argentina/Buenos_Aires"), ("AST", "America/Halifax"), ("BDT", "Asia/Dhaka"),
    ("BRST", "America/Sao_Paulo"), ("BRT", "America/Sao_Paulo"), ("BST", "Europe/London"),
    ("CAT", "Africa/Harare"), ("CDT", "America/Chicago"), ("CEST", "Europe/Paris"),
    ("CET", "Europe/Paris"), ("CLST", "America/Santiago"), ("CLT", "America/Santiago"),
    ("COT", "America/Bogota"), ("CST", "America/Chicago"), ("EAT", "Africa/Addis_Ababa"),
    ("EDT", "America/New_York"), ("EEST", "Europe/Athens"), ("EET", "Europe/Athens"),
    ("EST", "America/New_York"), ("GMT", "GMT"), ("GST", "Asia/Dubai"), ("HKT", "Asia/Hong_Kong"),
    ("HST", "Pacific/Honolulu"), ("ICT", "Asia/Bangkok"), ("IRST", "Asia/Tehran"),
    ("IST", "Asia/Kolkata"), ("JST", "Asia/Tokyo"), ("KST", "Asia/Seoul"), ("MDT", "America/Denver"),
    ("MSD", "Europe/Moscow"), ("MSK", "Europe/Moscow"), ("MST", "America/Phoenix"),
    ("NDT", "America/St_Johns"), ("NST", "America/St_Johns"), ("NZDT", "Pacific/Auckland"),
    ("NZST", "Pacific/Auckland"), ("PDT", "America/Los_Angeles"), ("PET", "America/Lima"),
    ("PHT", "Asia/Manila"), ("PKT", "Asia/Karachi"), ("PST", "America/Los_Angeles"),
    ("SGT", "Asia/Singapore"), ("TRT", "Europe/Istanbul"), ("UTC", "UTC"), ("WAT", "Africa/Lagos"),
    ("WEST", "Europe/Lisbon"), ("WET", "Europe/Lisbon"), ("WIT", "Asia/Jakarta"),
];
