//! A stored launch closure, for a program that links one system library.

use std::io;
use std::path::Path;

use objrun_image::{Binding, Dependency, Image, Import, Ordinal};
use objrun_plan::{Definition, File, Host, ImageFile, Plan, Resolution, Settings};

struct NoFiles;

impl Host for NoFiles {
    fn open(&self, _: &Path) -> io::Result<File> {
        Err(io::ErrorKind::NotFound.into())
    }
}

fn plan() -> Plan {
    let mut image = Image::default();
    image.dependencies.push(Dependency {
        install_name: "/usr/lib/libSystem.B.dylib".into(),
        current_version: 0,
        weak: false,
        reexport: false,
        upward: false,
        delayed: false,
    });
    let file = File {
        path: "/program".into(),
        bytes: Default::default(),
        stamp: None,
    };
    Plan::new(&NoFiles, ImageFile { image, file }, Settings::default())
}

pub fn records(data: &[u8]) {
    let import = Import {
        name: b"_symbol",
        library: Ordinal::Dependency(0),
        weak: false,
        binding: Binding::AtLoad,
    };
    let plan = plan();
    for answer in objrun_loader::rehearse_closure(data, &plan, &import) {
        if let Resolution::Found(Definition::File { image, .. }) = answer {
            assert!(plan[image].file().is_some());
        }
    }
}
