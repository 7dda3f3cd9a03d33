//! Turns the sends in clang's unoptimised LLVM assembly into calls through message refs.
//!
//! ```llvm
//! %3 = load ptr, ptr @OBJC_SELECTOR_REFERENCES_
//! %4 = call i64 @objc_msgSend(ptr %2, ptr %3)
//! ```
//!
//! becomes the following, and the optimiser drops the first load and the selector reference.
//!
//! ```llvm
//! %send.7 = load ptr, ptr @"objc_msgSend_ref.count"
//! %4 = call i64 %send.7(ptr %2, ptr @"objc_msgSend_ref.count")
//! ```
//!
//! Only the callee and the selector change. A send in any other form is left alone, and still works.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

const SENDERS: [&str; 6] = [
    "objc_msgSend",
    "objc_msgSend_stret",
    "objc_msgSend_fpret",
    "objc_msgSend_fp2ret",
    "objc_msgSendSuper2",
    "objc_msgSendSuper2_stret",
];

#[derive(Clone, Copy)]
struct Selector<'a> {
    /// The global that holds the name, and the name as the assembly quotes it.
    global: &'a str,
    name: &'a str,
    is_mach_o: bool,
}

/// The selector of each selector reference, by the reference's global.
fn selector_refs(code: &str) -> HashMap<&str, Selector<'_>> {
    let globals = |prefix| {
        code.lines()
            .filter(move |line| line.starts_with(prefix))
            .filter_map(|line| line.split_once(" = "))
    };
    let names: HashMap<_, _> = globals("@OBJC_METH_VAR_NAME_")
        .filter_map(|(global, value)| {
            Some((global, value.split_once("c\"")?.1.split_once("\\00\"")?.0))
        })
        .collect();
    let refs = globals("@OBJC_SELECTOR_REFERENCES_").filter_map(|(reference, value)| {
        let (&global, &name) = value
            .split([' ', ','])
            .find_map(|word| names.get_key_value(word))?;
        Some((
            reference,
            Selector {
                global,
                name,
                is_mach_o: value.contains("\"__DATA,"),
            },
        ))
    });
    refs.collect()
}

pub fn through_message_refs(code: &str) -> String {
    let selector_refs = selector_refs(code);
    let mut loaded = HashMap::new();
    let mut message_refs = BTreeMap::new();
    let mut rewritten = String::with_capacity(code.len() + code.len() / 4);

    for (number, line) in code.lines().enumerate() {
        if line.starts_with("define ") {
            loaded.clear();
        } else if let Some((value, source)) = line.split_once(" = load ptr, ptr ") {
            let selector = source
                .split(',')
                .next()
                .and_then(|global| selector_refs.get(global));
            loaded.extend(selector.map(|&selector| (value.trim_start(), selector)));
        }
        let send = Send::find(line)
            .and_then(|send| Some((*loaded.get(&line[send.selector.clone()])?, send)));
        if let Some((
            selector,
            Send {
                sender,
                callee,
                selector: operand,
            },
        )) = send
        {
            let message_ref = format!("@\"{sender}_ref.{}\"", selector.name);
            let (start, middle, end) = (
                &line[..callee.start],
                &line[callee.end..operand.start],
                &line[operand.end..],
            );
            rewritten += &format!("  %send.{number} = load ptr, ptr {message_ref}, align 16\n");
            rewritten += &format!("{start}%send.{number}{middle}{message_ref}{end}");
            message_refs.insert(message_ref, (sender, selector));
        } else if line.starts_with("@llvm.compiler.used = ") {
            // This list would keep selector references that nothing needs now.
            let parts = line
                .split_inclusive([' ', ',', ']'])
                .map(|part| part.split_at(part.trim_end_matches([',', ']']).len()));
            rewritten.extend(
                parts.flat_map(|(word, end)| {
                    [selector_refs.get(word).map_or(word, |s| s.global), end]
                }),
            );
        } else {
            rewritten += line;
        }
        rewritten.push('\n');
    }

    // The linker keeps one of each for the whole image.
    for (
        message_ref,
        (
            sender,
            Selector {
                global, is_mach_o, ..
            },
        ),
    ) in &message_refs
    {
        let section = if *is_mach_o {
            "__DATA,__objc_msgrefs,coalesced"
        } else {
            "objc_msgrefs"
        };
        rewritten += &format!(
            "{message_ref} = weak hidden global {{ ptr, ptr }} {{ ptr @{sender}_fixup, ptr {global} }}, section \"{section}\", align 16\n"
        );
    }
    for sender in message_refs
        .values()
        .map(|(sender, _)| sender)
        .collect::<BTreeSet<_>>()
    {
        let name = format!(" @{sender}_fixup(");
        if !code
            .lines()
            .any(|line| line.starts_with("de") && line.contains(&name))
        {
            rewritten += &format!("declare void{name})\n");
        }
    }
    rewritten
}

/// A call of one of the [`SENDERS`], by where its parts are in the line.
struct Send {
    sender: &'static str,
    callee: Range<usize>,
    selector: Range<usize>,
}

impl Send {
    fn find(line: &str) -> Option<Self> {
        let start = line
            .find(" @objc_msgSend")
            .filter(|_| line.starts_with("  "))?
            + 1;
        let open = start + line[start..].find('(')?;
        let sender = SENDERS
            .into_iter()
            .find(|&sender| sender == &line[start + 1..open])?;
        let end = open
            + argument_ends(&line[open..]).nth(if sender.ends_with("_stret") { 2 } else { 1 })?;
        Some(Self {
            sender,
            callee: start..open,
            selector: line[..end].rfind(' ')? + 1..end,
        })
    }
}

/// Where each argument ends, in text that begins with a call's opening parenthesis.
fn argument_ends(text: &str) -> impl Iterator<Item = usize> {
    let (mut depth, mut quoted) = (0, false);
    let ends = text.bytes().enumerate().map_while(move |(at, byte)| {
        quoted ^= byte == b'"';
        let ends_argument = !quoted && depth == 1 && b",)".contains(&byte);
        let was_open = at == 0 || depth > 0;
        if !quoted {
            depth += i32::from(b"([{<".contains(&byte)) - i32::from(b")]}>".contains(&byte));
        }
        was_open.then_some(ends_argument.then_some(at))
    });
    ends.flatten()
}
