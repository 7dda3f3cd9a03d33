//! How to build and start a program for each runtime in the comparison.

use crate::Bench;
use crate::measure::output;
use crate::workshop::Workshop;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    MachO,
    Native,
    Libobjc2,
    Objfw,
    Gcc,
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::MachO => "Mach-O",
            Self::Native => "native",
            Self::Libobjc2 => "libobjc2",
            Self::Objfw => "ObjFW",
            Self::Gcc => "GCC",
        }
    }

    /// What sources/root.h tests.
    fn macro_name(self) -> &'static str {
        match self {
            Self::MachO | Self::Native => "RUNTIME_OBJRUN",
            Self::Libobjc2 => "RUNTIME_LIBOBJC2",
            Self::Objfw => "RUNTIME_OBJFW",
            Self::Gcc => "RUNTIME_GCC",
        }
    }
}

#[derive(Clone)]
pub struct Runtime {
    pub kind: Kind,
    compiler: PathBuf,
    /// Arguments that every use of the compiler starts with.
    common: Vec<String>,
    compile: Vec<String>,
    link: Vec<String>,
    /// A program is linked again when this file changes.
    library: PathBuf,
    /// Keeps the files of two ways to build for one runtime apart.
    variant: &'static str,
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

impl Runtime {
    /// `home` is objrun's executable, or a peer's prefix.
    pub fn new(kind: Kind, home: &Path, clang: &str) -> Result<Self> {
        let objrun = |common| Self {
            kind,
            compiler: home.to_owned(),
            common: words(common),
            compile: Vec::new(),
            link: Vec::new(),
            library: home.to_owned(),
            variant: "",
        };
        // Every peer gets its newest ABI, and calls that skip the PLT.
        let peer = |abi, include: PathBuf, library: PathBuf| {
            let mut compile = words(abi);
            compile.extend(words("-fno-plt -fobjc-exceptions -fexceptions -idirafter"));
            compile.push(include.display().to_string());
            let mut link = words("-fuse-ld=lld -pthread");
            link.push(library.display().to_string());
            Self {
                kind,
                compiler: clang.into(),
                common: Vec::new(),
                compile,
                link,
                library,
                variant: "",
            }
        };
        let installed = |abi, library| {
            let folder = home.join("lib");
            let mut runtime = peer(abi, home.join("include"), folder.join(library));
            (runtime.link).push(format!("-Wl,-rpath,{}", folder.display()));
            runtime
        };
        let from_gcc = |name| -> Result<PathBuf> {
            let mut gcc = Command::new(home.join("bin/gcc"));
            let path = output(gcc.arg(format!("-print-file-name={name}")))?;
            Ok(path.trim().into())
        };
        Ok(match kind {
            Kind::MachO => objrun("cc"),
            Kind::Native => objrun("cc --native"),
            Kind::Libobjc2 => installed("-fobjc-runtime=gnustep-2.2 -fblocks", "libobjc.so"),
            Kind::Objfw => installed("-fobjc-runtime=objfw-1.6", "libobjfwrt.so"),
            Kind::Gcc => peer(
                "-fobjc-runtime=gcc",
                from_gcc("include")?,
                from_gcc("libobjc.so")?,
            ),
        })
    }

    /// One of objrun's modes with no message refs, which is how a Mac's compiler sends.
    pub fn with_plain_sends(&self) -> Self {
        Self {
            compile: words("-Xclang -fobjc-dispatch-method=legacy"),
            variant: "-plain",
            ..self.clone()
        }
    }

    pub fn has_foundation(&self) -> bool {
        !matches!(self.kind, Kind::Libobjc2 | Kind::Objfw)
    }

    pub fn has_arc(&self) -> bool {
        self.kind != Kind::Gcc
    }

    pub fn compiler(&self, workshop: &Workshop) -> Command {
        let mut command = workshop.command(&self.compiler);
        command.args(&self.common);
        command
    }

    fn output(&self, name: &str) -> String {
        format!(
            "{}{}/{name}",
            self.kind.label().to_lowercase(),
            self.variant
        )
    }

    /// Compiles one source, with ARC if its name ends in `.arc.m`. `inputs` are what else the
    /// object depends on.
    pub fn compile(
        &self,
        workshop: &Workshop,
        source: &str,
        flags: &[&str],
        inputs: &[&Path],
    ) -> Result<PathBuf> {
        let mut command = self.compiler(workshop);
        command.args([
            "-c",
            source,
            "-Isources",
            "-Wno-unused-command-line-argument",
        ]);
        command.args(&self.compile).args(flags);
        command.arg(format!("-D{}", self.kind.macro_name()));
        command.args(source.ends_with(".arc.m").then_some("-fobjc-arc"));
        let object = self.output(&format!("{source}.o"));
        let own = [source, "sources/root.h"].map(Path::new);
        workshop.build(&object, command, own.iter().chain(inputs))?;
        Ok(object.into())
    }

    /// Compiles files of the sources folder at -O2, again whenever the runtime has changed.
    pub fn compile_all(&self, workshop: &Workshop, sources: &[&str]) -> Result<Vec<PathBuf>> {
        let inputs = ["sources/rows/row.h", "sources/rows/timing.h"].map(Path::new);
        let inputs = [&inputs[..], &[&self.library]].concat();
        let compile = |name| self.compile(workshop, &format!("sources/{name}"), &["-O2"], &inputs);
        sources.iter().map(compile).collect()
    }

    pub fn link(
        &self,
        workshop: &Workshop,
        name: &str,
        objects: &[PathBuf],
        flags: &[&str],
    ) -> Result<PathBuf> {
        let mut command = self.compiler(workshop);
        command.args(objects).args(&self.link).args(flags);
        let inputs = objects.iter().chain([&self.library]);
        workshop.build(&self.output(name), command, inputs)
    }

    /// Builds a program from files of the sources folder.
    pub fn build(&self, workshop: &Workshop, name: &str, sources: &[&str]) -> Result<PathBuf> {
        self.link(workshop, name, &self.compile_all(workshop, sources)?, &[])
    }

    /// The same, with objrun's Foundation or, for GCC, as a GNUstep user builds it.
    pub fn build_with_foundation(
        &self,
        bench: &Bench,
        name: &str,
        sources: &[&str],
    ) -> Result<PathBuf> {
        let workshop = &bench.workshop;
        if self.kind != Kind::Gcc {
            let objects = self.compile_all(workshop, sources)?;
            return self.link(workshop, name, &objects, &["-framework", "Foundation"]);
        }
        let sources: Vec<_> = (sources.iter().map(|name| format!("sources/{name}"))).collect();
        let mut gcc = workshop.command(bench.args.gcc.join("bin/gcc"));
        gcc.args(["-std=gnu11", "-w"]).args(&sources);
        for question in ["--objc-flags", "--base-libs"] {
            gcc.args(output(workshop.command("gnustep-config").arg(question))?.split_whitespace());
        }
        workshop.build(&self.output(name), gcc, sources)
    }

    pub fn run(&self, workshop: &Workshop, program: &Path) -> Command {
        if self.kind != Kind::MachO {
            return workshop.command(program);
        }
        let mut command = workshop.command(&self.compiler);
        command.arg("run").arg(program);
        command
    }
}
