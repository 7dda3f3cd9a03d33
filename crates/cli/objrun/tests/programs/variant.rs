//! The ways in which a test is built and run.

use std::env;

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Chained,
    Opcodes,
    NativeO0,
    NativeO2,
    /// Only for a test that names it.
    Gnustep,
}

pub fn apple_linker() -> Option<String> {
    env::var("OBJRUN_TEST_LD64").ok()
}

impl Variant {
    pub const ALL: [Variant; 5] = [
        Self::Chained,
        Self::Opcodes,
        Self::NativeO0,
        Self::NativeO2,
        Self::Gnustep,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Chained => "chained",
            Self::Opcodes => "opcodes",
            Self::NativeO0 => "native-O0",
            Self::NativeO2 => "native-O2",
            Self::Gnustep => "gnustep",
        }
    }

    pub fn is_native(self) -> bool {
        matches!(self, Self::NativeO0 | Self::NativeO2 | Self::Gnustep)
    }

    /// Whether `word` is the variant's name or its group's.
    pub fn is_called(self, word: &str) -> bool {
        let group = if self.is_native() { "native" } else { "macho" };
        word == self.name() || word == group && self != Self::Gnustep
    }

    /// The value of `$CC`.
    pub fn compiler(self) -> String {
        let flags = match self {
            Self::Chained => "-O2",
            Self::Opcodes => "-O0 -mmacosx-version-min=11.0",
            Self::NativeO0 => "--native -O0",
            Self::NativeO2 => "--native -O2",
            Self::Gnustep => "--native --gnustep -O2",
        };
        // Apple's linker merges categories by default, which leaves the runtime none to attach.
        let linker = apple_linker().map(|path| {
            format!(
                " --start-no-unused-arguments --ld-path={path} -mlinker-version=956 \
                 -Wl,-no_objc_category_merging --end-no-unused-arguments"
            )
        });
        format!("objrun cc {flags}{}", linker.unwrap_or_default())
    }

    /// The value of `$RUN`.
    pub fn runner(self) -> &'static str {
        if self.is_native() { "" } else { "objrun run" }
    }
}
