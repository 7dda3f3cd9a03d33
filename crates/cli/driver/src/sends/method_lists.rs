//! Turns the method lists in a native image's LLVM assembly into offsets that need no relocation.
//!
//! Lists are most of an app's data. As pointers, glibc has to write every one before `main`. As
//! offsets they are read-only, and a class that is never used costs its list nothing.
//!
//! Each offset is from its own address, as in a Mach-O file's relative lists, but the first leads
//! straight to the name. A list in any other form is left alone, and still works.

use objrun_apple_abi::method_list::{DIRECT_NAMES, FIELDS, RELATIVE, first_word};

const HEADER: i32 = first_word(RELATIVE | DIRECT_NAMES).cast_signed();

pub fn relative(line: &str) -> Option<String> {
    let (list, value) = line
        .strip_prefix("@\"_OBJC_$_")?
        .split_once("\" = private global { i32, i32, [")?;
    // A Mach-O list ends with the name of its section instead.
    let entries = value.strip_suffix(" }] }, align 8")?;
    let fields: Vec<_> = (entries.split("%struct._objc_method { ptr ").skip(1))
        .flat_map(|entry| entry.trim_end_matches(" }, ").split(", ptr "))
        .collect();
    // A protocol's methods have no code.
    if fields.is_empty() || fields.len() % FIELDS != 0 || !fields.iter().all(|f| f.starts_with('@'))
    {
        return None;
    }
    let list = format!("@\"_OBJC_$_{list}\"");
    let offsets = fields.iter().enumerate().map(|(index, target)| {
        let field = format!("getelementptr inbounds (i32, ptr {list}, i64 {})", 2 + index);
        format!("i32 trunc (i64 sub (i64 ptrtoint (ptr {target} to i64), i64 ptrtoint (ptr {field} to i64)) to i32)")
    });
    Some(format!(
        "{list} = private constant [{} x i32] [i32 {HEADER}, i32 {}, {}], align 4",
        2 + fields.len(),
        fields.len() / FIELDS,
        offsets.collect::<Vec<_>>().join(", ")
    ))
}
