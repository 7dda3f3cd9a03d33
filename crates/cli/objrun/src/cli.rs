//! The command line's grammar. Help, completions and the man page are made from it.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};

/// Apple's launch path, dyld and the Objective-C runtime, on Linux
#[derive(Parser)]
#[command(
    name = "objrun",
    version,
    after_help = "\
Examples:
  objrun run hello.m                  Build as Mach-O and run
  objrun run ./mac-tool --verbose     Run a program built on a Mac
  objrun run /usr/bin/lsar x.zip      Run a GNUstep program on objrun's runtime
  objrun cc --native a.m -o a         Build a Linux program
  objrun explain App.ipa              See what runs before main"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a Mach-O or ELF program, or build sources and run them
    Run(Run),
    /// Compile and link as clang does on a Mac
    Cc(Cc),
    /// The same as cc, and links the C++ library
    #[command(name = "c++")]
    Cxx(Cc),
    /// Make static libraries that both kinds of link accept
    #[command(after_help = "Example:\n  objrun ar rcs libshapes.a circle.o square.o")]
    Ar {
        /// Arguments for llvm-ar
        #[arg(
            value_name = "AR_ARG",
            required = true,
            trailing_var_arg = true,
            allow_hyphen_values = true
        )]
        arguments: Vec<OsString>,
    },
    /// Report what an app does before main, without running it
    Explain(objrun_explain::Args),
    /// Check this machine, or list what a program imports that objrun lacks
    #[command(after_help = "Examples:\n  objrun doctor\n  objrun doctor ./mac-tool")]
    Doctor {
        /// A Mach-O program or an .app
        program: Option<PathBuf>,
    },
    /// Fetch the Darwin headers and build the C++ library now, instead of on first need
    #[command(
        after_help = "Examples:\n  objrun prepare\n  OBJRUN_WHEEL=ziglang.whl objrun prepare"
    )]
    Prepare,
    /// Print the folder of the runtime's libraries and headers
    #[command(
        after_help = "Example:\n  PKG_CONFIG_PATH=$(objrun prefix)/lib/pkgconfig pkg-config --libs objrun"
    )]
    Prefix,
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(objrun completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    #[command(after_help = "Example:\n  objrun man ~/.local/share/man/man1")]
    Man { folder: PathBuf },
}

#[derive(Args)]
#[command(
    override_usage = "objrun run [OPTIONS] PROGRAM [ARG]...\n       \
                      objrun run [OPTIONS] SOURCE... [CLANG_ARG]... [-- ARG...]",
    after_help = "\
Sources are built with -O2 and ARC, and the build is cached. The program has your rights: this is
not a sandbox. It must be for x86-64, and cannot use Swift, UIKit or XCTest.

Examples:
  objrun run hello.m
  objrun run --native main.m shapes.m -lz -- input.txt
  objrun run --trace launch.json Example.app
  DYLD_PRINT_LIBRARIES=1 OBJC_PRINT_LOAD_METHODS=YES objrun run ./mac-tool"
)]
pub struct Run {
    /// Build sources as a Linux program instead of Mach-O
    #[arg(long)]
    pub native: bool,
    /// With --native, build against GNUstep Base in place of objrun's Foundation
    #[arg(long)]
    pub gnustep: bool,
    /// Write a Chrome trace of the launch, for Perfetto
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Give the program this name as its argv[0]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub argv0: Option<OsString>,
    /// The program and its arguments, or the sources
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    #[arg(value_hint = ValueHint::CommandWithArguments, num_args = 1..)]
    pub words: Vec<OsString>,
}

#[derive(Args)]
#[command(after_help = "\
Other flags mean what they mean to clang on a Mac, with or without --native, so ARC is off unless
you pass -fobjc-arc. libobjc, blocks, libdispatch and threads are always available.

Examples:
  objrun cc -fobjc-arc main.m -framework Foundation -o tool
  objrun cc -dynamiclib shapes.m -install_name @rpath/libshapes.dylib -o libshapes.dylib
  objrun cc --native -g -fsanitize=address main.m -o tool
  make CC='objrun cc' AR='objrun ar'")]
pub struct Cc {
    /// Build a Linux ELF file instead of Mach-O
    #[arg(long)]
    pub native: bool,
    /// With --native, build against GNUstep Base in place of objrun's Foundation
    #[arg(long)]
    pub gnustep: bool,
    /// With --native, put the libraries of objrun's that the output needs beside it
    #[arg(long)]
    pub standalone: bool,
    /// The Mach-O architecture [default: x86_64]
    #[arg(long, value_parser = ["x86_64", "arm64", "arm64e"])]
    pub arch: Vec<String>,
    /// Arguments for clang
    #[arg(
        value_name = "CLANG_ARG",
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    #[arg(value_hint = ValueHint::AnyPath)]
    pub arguments: Vec<OsString>,
}

impl Cc {
    /// The arguments as the driver reads them.
    pub fn words(self) -> Vec<OsString> {
        let native = self.native.then(|| "--native".into());
        let standalone = self.standalone.then(|| "--standalone".into());
        let architectures = self
            .arch
            .into_iter()
            .flat_map(|arch| ["-arch".into(), arch.into()]);
        native
            .into_iter()
            .chain(self.gnustep.then(|| "--gnustep".into()))
            .chain(standalone)
            .chain(architectures)
            .chain(self.arguments)
            .collect()
    }
}
