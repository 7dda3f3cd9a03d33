//! A copy of Base's Foundation headers with a Mac's types, which dot syntax depends on.
//!
//! With Base's own, neither `[NSString stringWithFormat:...].length` nor `arguments[0].length` compiles.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err as fs;
use objrun_store::{Key, Store};

const STRINGS: &str = "NSArray<NSString *>";
const STRING_TABLE: &str = "NSDictionary<NSString *, NSString *>";

/// A header, a type, and the methods or functions there that return it. Each is named by its first word.
#[rustfmt::skip]
const COLLECTIONS: &[(&str, &str, &str)] = &[
    ("NSBundle.h", STRINGS, "pathsForResourcesOfType localizations preferredLocalizations"),
    ("NSDateFormatter.h", STRINGS, "monthSymbols shortMonthSymbols weekdaySymbols shortWeekdaySymbols"),
    ("NSException.h", STRINGS, "callStackSymbols"),
    ("NSFileManager.h", STRINGS, "contentsOfDirectoryAtPath subpathsAtPath"),
    ("NSFileManager.h", "NSArray<NSURL *>", "contentsOfDirectoryAtURL"),
    ("NSLocale.h", STRINGS, "preferredLanguages availableLocaleIdentifiers"),
    ("NSOperation.h", "NSArray<__kindof NSOperation *>", "dependencies operations"),
    ("NSOrderedSet.h", "NSArray<ElementT>", "array"),
    ("NSPathUtilities.h", STRINGS, "NSSearchPathForDirectoriesInDomains"),
    ("NSPredicate.h", "NSArray<ElementT>", "filteredArrayUsingPredicate"),
    ("NSProcessInfo.h", STRINGS, "arguments"),
    ("NSProcessInfo.h", STRING_TABLE, "environment"),
    ("NSRegularExpression.h", "NSArray<NSTextCheckingResult *>", "matchesInString"),
    ("NSSortDescriptor.h", "NSArray<ElementT>", "sortedArrayUsingDescriptors"),
    ("NSString.h", STRINGS, "componentsSeparatedByString componentsSeparatedByCharactersInSet pathComponents"),
    ("NSTask.h", STRINGS, "arguments"),
    ("NSTask.h", STRING_TABLE, "environment"),
    ("NSThread.h", STRINGS, "callStackSymbols"),
    ("NSTimeZone.h", STRINGS, "knownTimeZoneNames"),
    ("NSURL.h", STRINGS, "pathComponents"),
    ("NSURL.h", "NSArray<NSURLQueryItem *>", "queryItems"),
    ("NSUserDefaults.h", STRINGS, "stringArrayForKey"),
];

/// What those types need. It goes before each of those headers.
const PROLOGUE: &str = "#import <GNUstepBase/GSVersionMacros.h>
@class NSArray<ElementT>, NSDictionary<KeyT, ValT>;
@class NSOperation, NSString, NSTextCheckingResult, NSURL, NSURLQueryItem;
#line 1
";

/// Lines that gain a type parameter, in the headers above.
const GENERIC: [(&str, &str); 3] = [
    ("@interface NSArray (", "@interface NSArray<ElementT> ("),
    ("@interface NSSet (", "@interface NSSet<ElementT> ("),
    (
        "@interface NSDirectoryEnumerator : NSEnumerator",
        "@interface NSDirectoryEnumerator<ElementT> : NSEnumerator<ElementT>",
    ),
];

/// The folder of the copy, for the headers under `base`.
pub fn typed(base: &Path) -> Result<PathBuf> {
    let originals = base.join("Foundation");
    let mut key = Key::default();
    key.add(include_str!("headers.rs")).add(format!(
        "{originals:?} {}",
        fs::metadata(&originals)?.mtime()
    ));
    Store::Cache.obtain("foundation-headers", &key.name(), |folder| {
        fs::create_dir(folder.join("Foundation"))?;
        for entry in fs::read_dir(&originals)? {
            let (name, text) =
                entry.and_then(|entry| Ok((entry.file_name(), fs::read(entry.path())?)))?;
            // These factories make nodes of other classes, and return `id` on a Mac too.
            if name != "NSXMLNode.h" {
                let typed = retype(&name.to_string_lossy(), &String::from_utf8_lossy(&text));
                fs::write(folder.join("Foundation").join(name), typed)?;
            }
        }
        Ok(())
    })
}

fn retype(header: &str, text: &str) -> String {
    let rows: Vec<_> = COLLECTIONS.iter().filter(|row| row.0 == header).collect();
    // On a Mac any class can be named as a key's, even one that is only declared.
    let text = text.replace("KeyT:id<NSCopying>", "KeyT");
    let lines = text.split_inclusive('\n').map(with_instancetype);
    if rows.is_empty() {
        return lines.collect();
    }
    let lines = lines.map(|line| {
        let returning = |&&(_, typed, names): &&(_, _, _)| with_result(&line, typed, names);
        let generic =
            |(plain, typed): &(&str, &str)| Some([typed, line.strip_prefix(plain)?].concat());
        (rows.iter().find_map(returning))
            .or_else(|| GENERIC.iter().find_map(generic))
            .unwrap_or(line)
    });
    std::iter::once(PROLOGUE.into()).chain(lines).collect()
}

/// The line with `typed` as its result, if it declares one of `names` to return the plain class.
fn with_result(line: &str, typed: &str, names: &str) -> Option<String> {
    let (plain, _) = typed.split_once('<')?;
    let mut words = line
        .split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty() && *word != "GS_EXPORT");
    let (result, name) = (words.next()?, words.next()?);
    (result == plain && names.split(' ').any(|each| each == name))
        .then(|| line.replacen(plain, typed, 1))
}

fn with_instancetype(line: &str) -> String {
    const NOT_FACTORIES: [&str; 6] = [
        "unarchive",
        "JSONObject",
        "property",
        "deserialize",
        "currentConversation",
        "addSubscriber",
    ];
    match line.strip_prefix("+ (id)").map(str::trim_start) {
        Some(method) if !NOT_FACTORIES.iter().any(|start| method.starts_with(start)) => {
            line.replacen("(id)", "(instancetype)", 1)
        }
        _ => line.into(),
    }
}
