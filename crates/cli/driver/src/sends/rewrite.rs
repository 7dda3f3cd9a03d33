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
use std::io::{self, Write};
use std::ops::Range;

/// Those that have copies for refs. The runtime takes refs for the rarer kinds too, but no faster.
const SENDERS: [&str; 3] = ["objc_msgSend", "objc_msgSend_stret", "objc_msgSendSuper2"];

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

/// What a walk over the lines of `code` has found so far.
pub struct Sends<'a> {
    code: &'a str,
    selector_refs: HashMap<&'a str, Selector<'a>>,
    /// The selector in each of the current function's values that has one.
    loaded: HashMap<&'a str, Selector<'a>>,
    /// The sender and the selector of each, by its global.
    message_refs: BTreeMap<String, (&'static str, Selector<'a>)>,
}

impl<'a> Sends<'a> {
    pub fn new(code: &'a str) -> Self {
        Self {
            code,
            selector_refs: selector_refs(code),
            loaded: HashMap::new(),
            message_refs: BTreeMap::new(),
        }
    }

    /// Is shown every line in order, and gives what takes its place, if anything.
    pub fn through_message_ref(&mut self, number: usize, line: &'a str) -> Option<String> {
        if line.starts_with("@llvm.compiler.used = ") {
            return Some(self.without_selector_refs(line));
        } else if line.starts_with("define ") {
            self.loaded.clear();
        } else if let Some((value, source)) = line.split_once(" = load ptr, ptr ") {
            let selector = source
                .split(',')
                .next()
                .and_then(|global| self.selector_refs.get(global));
            self.loaded
                .extend(selector.map(|&selector| (value.trim_start(), selector)));
        }
        let send = Send::find(line)?;
        let selector = *self.loaded.get(&line[send.selector.clone()])?;
        let message_ref = format!("@\"{}_ref.{}\"", send.sender, selector.name);
        let (start, end) = (&line[..send.callee.start], &line[send.selector.end..]);
        let middle = &line[send.callee.end..send.selector.start];
        let load = format!("  %send.{number} = load ptr, ptr {message_ref}, align 16");
        let rewritten = format!("{load}\n{start}%send.{number}{middle}{message_ref}{end}");
        self.message_refs
            .insert(message_ref, (send.sender, selector));
        Some(rewritten)
    }

    /// The list of used globals would keep selector references that nothing needs.
    fn without_selector_refs(&self, list: &str) -> String {
        let parts = list
            .split_inclusive([' ', ',', ']'])
            .map(|part| part.split_at(part.trim_end_matches([',', ']']).len()));
        let name = |word| {
            self.selector_refs
                .get(word)
                .map_or(word, |selector| selector.global)
        };
        parts.flat_map(|(word, end)| [name(word), end]).collect()
    }

    /// The linker keeps one of each for the whole image.
    pub fn write_message_refs(self, output: &mut impl Write) -> io::Result<()> {
        for (message_ref, (sender, selector)) in &self.message_refs {
            let section = match selector.is_mach_o {
                true => "__DATA,__objc_msgrefs,coalesced",
                false => "objc_msgrefs",
            };
            let value = format!(
                "{{ ptr, ptr }} {{ ptr @{sender}_fixup, ptr {} }}",
                selector.global
            );
            writeln!(
                output,
                "{message_ref} = weak hidden global {value}, section \"{section}\", align 16"
            )?;
        }
        let senders: BTreeSet<_> = self
            .message_refs
            .values()
            .map(|(sender, _)| sender)
            .collect();
        for sender in senders {
            let name = format!(" @{sender}_fixup(");
            let declares = |line: &str| line.starts_with("de") && line.contains(&name);
            if !self.code.lines().any(declares) {
                writeln!(output, "declare void{name})")?;
            }
        }
        Ok(())
    }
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
