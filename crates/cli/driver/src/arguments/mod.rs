//! Reads a clang command line far enough to complete or translate it.
//!
//! The spellings of one option are made equal here: `-install_name x`, `-Wl,-install_name,x` and
//! `-Xlinker -install_name -Xlinker x` all give one [`Argument`]. Unknown options pass through.

mod grammar;
pub mod text_files;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use grammar::JOINED;
pub use grammar::is_among;

/// With any of these, clang stops before the link.
const STOP_EARLY: [&str; 12] = [
    "-c",
    "-S",
    "-E",
    "-M",
    "-MM",
    "-fsyntax-only",
    "--precompile",
    "--analyze",
    "-emit-ast",
    "--compile",
    "--assemble",
    "--preprocess",
];

/// An option with its value, or an input file.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// The option, or the file's name.
    pub word: OsString,
    pub value: Option<OsString>,
    pub further_values: Vec<OsString>,
    /// It was given through `-Wl,` or `-Xlinker`.
    pub for_linker: bool,
}

impl Argument {
    /// The option's name, or nothing for a word that is not text.
    pub fn name(&self) -> &str {
        self.word.to_str().unwrap_or_default()
    }

    pub fn input(&self) -> Option<&Path> {
        let is_option = self.word.len() > 1 && self.word.as_bytes().starts_with(b"-");
        (!is_option && !self.for_linker).then(|| Path::new(&self.word))
    }

    /// An input, or a file that is named straight to the linker.
    pub fn file(&self) -> Option<&Path> {
        let path = Path::new(&self.word);
        let is_linkers = self.for_linker && !self.word.as_bytes().starts_with(b"-");
        self.input()
            .or_else(|| (is_linkers && path.is_file()).then_some(path))
    }

    /// The name in `-framework NAME`, `-weak_framework NAME` and their kin.
    pub fn framework(&self) -> Option<&OsStr> {
        let names_one = self.word == "-framework" || self.name().ends_with("_framework");
        self.value.as_deref().filter(|_| names_one)
    }

    /// The name in `-lNAME`, `-weak-lNAME` and their kin.
    pub fn library(&self) -> Option<&OsStr> {
        self.value
            .as_deref()
            .filter(|_| self.name().ends_with("-l"))
    }

    /// The path in `-weak_library PATH` and its kin.
    pub fn library_file(&self) -> Option<&Path> {
        let names_one = self.name().ends_with("_library") && self.word != "-lto_library";
        self.value.as_deref().filter(|_| names_one).map(Path::new)
    }

    /// The words that give this argument to clang.
    pub fn words(&self) -> Vec<OsString> {
        let words = match &self.value {
            Some(value)
                if JOINED.contains(&self.name())
                    && (self.for_linker || self.library().is_some())
                    && self.word != "-o" =>
            {
                vec![join([&self.word, value])]
            }
            value => [&self.word]
                .into_iter()
                .chain(value)
                .chain(&self.further_values)
                .cloned()
                .collect(),
        };
        if self.for_linker {
            for_linker(words)
        } else {
            words
        }
    }
}

pub struct CommandLine {
    /// `--native` was given.
    pub native: bool,
    /// `--gnustep` was given.
    pub gnustep: bool,
    /// `--standalone` was given.
    pub standalone: bool,
    pub list: Vec<Argument>,
}

impl CommandLine {
    pub fn parse(given: &[OsString]) -> Result<CommandLine> {
        let mut list = grammar::read(text_files::expand_response_files(given)?)?;
        let mut take = |name: &str| list.extract_if(.., |a| a.word == name).count() > 0;
        Ok(CommandLine {
            native: take("--native"),
            gnustep: take("--gnustep"),
            standalone: take("--standalone"),
            list,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.list.iter().any(|argument| argument.word == name)
    }

    /// Whether any option or value starts with `prefix`.
    pub fn mentions(&self, prefix: &str) -> bool {
        let mut words = self
            .list
            .iter()
            .flat_map(|a| [&a.word].into_iter().chain(&a.value));
        words.any(|word| word.as_bytes().starts_with(prefix.as_bytes()))
    }

    /// The last of the compiler's options that start with any of these.
    pub fn last_of(&self, prefixes: &[&str]) -> Option<&str> {
        let own = self.list.iter().filter(|argument| !argument.for_linker);
        own.map(Argument::name)
            .rfind(|name| prefixes.iter().any(|prefix| name.starts_with(prefix)))
    }

    /// Whether objects are to be bitcode, for link-time optimisation.
    pub fn uses_lto(&self) -> bool {
        self.last_of(&["-flto", "-fno-lto"])
            .is_some_and(|option| option != "-fno-lto")
    }

    /// Whether the user names a linker, other than the lld that would be used anyway.
    pub fn chooses_linker(&self) -> bool {
        let by_kind = self.last_of(&["-fuse-ld="]);
        self.mentions("--ld-path=") || by_kind.is_some_and(|option| option != "-fuse-ld=lld")
    }

    pub fn output(&self) -> &Path {
        self.values("-o")
            .last()
            .unwrap_or("a.out".as_ref())
            .as_ref()
    }

    /// The values of each use of an option, in order.
    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a OsStr> {
        let uses = self
            .list
            .iter()
            .filter(move |argument| argument.word == name);
        uses.filter_map(|argument| argument.value.as_deref())
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.list.iter().filter_map(Argument::input)
    }

    /// Whether a second clang could read the inputs again, as it could not from a pipe.
    pub fn inputs_are_files(&self) -> bool {
        self.inputs()
            .all(|input| input.is_file() && !input.starts_with("/dev"))
    }

    pub fn frameworks(&self) -> impl Iterator<Item = &OsStr> {
        self.list.iter().filter_map(Argument::framework)
    }

    /// Whether clang is to build something, rather than answer a question such as `--version`.
    pub fn builds(&self) -> bool {
        let names_code = |argument: &Argument| {
            argument.file().is_some()
                || argument.library().is_some()
                || argument.library_file().is_some()
                || ["-force_load", "-load_hidden"].contains(&argument.name())
        };
        self.list.iter().any(names_code)
    }

    /// Whether clang is to link an executable or a shared library.
    pub fn links(&self) -> bool {
        let is_header = |input: &Path| has_extension(input, &["h", "H", "hh", "hpp", "hxx", "pch"]);
        let precompiles = self
            .values("-x")
            .any(|kind| kind.as_bytes().ends_with(b"-header"))
            || self.inputs().next().is_some() && self.inputs().all(is_header);
        self.builds() && !precompiles && !self.has("-r") && !self.stops_early()
    }

    pub fn makes_library(&self) -> bool {
        self.makes_mac_library() || self.has("-shared")
    }

    /// Whether it asks for a library in a Mac's words.
    pub fn makes_mac_library(&self) -> bool {
        (["-dynamiclib", "-bundle", "-dylib"].iter()).any(|option| self.has(option))
    }

    /// To the linker, `-S`, `-E` and `-M` mean other things.
    pub fn stops_early(&self) -> bool {
        let mut own = self.list.iter().filter(|argument| !argument.for_linker);
        own.any(|argument| STOP_EARLY.contains(&argument.name()))
    }

    pub fn is_for_this_processor(&self) -> bool {
        let triples = self
            .list
            .iter()
            .filter_map(|a| a.name().strip_prefix("--target="));
        let named = self
            .values("-arch")
            .chain(self.values("-target"))
            .filter_map(OsStr::to_str);
        triples
            .chain(named)
            .all(|name| name.starts_with(objrun_arch::target::NAME))
    }

    pub fn stack_size(&self) -> Result<Option<u64>> {
        let size = self.values("-stack_size").last();
        size.map(|size| hexadecimal("-stack_size", size))
            .transpose()
    }

    /// The file that `-lNAME` names in the user's `-L` folders, found as Apple's linker finds it.
    pub fn find_library(&self, name: &OsStr) -> Option<PathBuf> {
        let leaves =
            [".dylib", ".so", ".a"].map(|suffix| join(["lib".as_ref(), name, suffix.as_ref()]));
        let folders = self.values("-L").map(Path::new);
        folders
            .flat_map(|folder| leaves.iter().map(|leaf| folder.join(leaf)))
            .find(|p| p.is_file())
    }

    /// The file that `-framework NAME` names in the user's `-F` folders.
    pub fn find_framework(&self, name: &OsStr) -> Option<PathBuf> {
        let leaf = join([name, ".framework/".as_ref(), name]);
        let mut candidates = self
            .values("-F")
            .map(|folder| Path::new(folder).join(&leaf));
        candidates.find(|path| path.is_file() || path.with_added_extension("tbd").is_file())
    }
}

pub fn for_linker(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<OsString> {
    words
        .into_iter()
        .flat_map(|word| ["-Xlinker".into(), word.as_ref().to_owned()])
        .collect()
}

/// A number as Apple's linker reads it: hexadecimal, with or without `0x`.
pub fn hexadecimal(option: &str, value: &OsStr) -> Result<u64> {
    let text = value.to_string_lossy().to_lowercase();
    u64::from_str_radix(text.trim_start_matches("0x"), 16)
        .with_context(|| format!("{option} takes a hexadecimal number, not {text}"))
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found == *wanted))
}

pub fn strip_prefix<'a>(word: &'a OsStr, prefix: &str) -> Option<&'a OsStr> {
    word.as_bytes()
        .strip_prefix(prefix.as_bytes())
        .map(OsStr::from_bytes)
}

pub fn join<const N: usize>(parts: [&OsStr; N]) -> OsString {
    parts.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> CommandLine {
        CommandLine::parse(&line.split(' ').map(OsString::from).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn spellings_of_an_option_are_equal() {
        for line in [
            "-rpath @a",
            "-Wl,-rpath,@a",
            "-Wl,-rpath -Wl,@a",
            "-Xlinker -rpath -Xlinker @a",
        ] {
            assert_eq!(
                parse(line).values("-rpath").collect::<Vec<_>>(),
                ["@a"],
                "{line}"
            );
        }
        assert_eq!(
            parse("-lz -l m -Wl,-lc").values("-l").collect::<Vec<_>>(),
            ["z", "m", "c"]
        );
    }

    #[test]
    fn values_are_not_inputs() {
        let arguments =
            parse("--arch arm64 -o out -include x.h a.m -Wl,-x - -framework Foundation");
        assert_eq!(
            arguments.inputs().collect::<Vec<_>>(),
            ["a.m", "-"].map(Path::new)
        );
        assert!(!arguments.is_for_this_processor());
    }

    #[test]
    fn only_some_jobs_link() {
        for line in [
            "a.m",
            "a.o -dynamiclib",
            "-force_load a.a",
            "a.m -MD",
            "a.o -Wl,-S,-E",
        ] {
            assert!(parse(line).links(), "{line}");
        }
        for line in [
            "-v",
            "-c a.m",
            "-MM a.m",
            "a.h",
            "-x c-header a -o a.pch",
            "-r a.o",
        ] {
            assert!(!parse(line).links(), "{line}");
        }
    }
}
