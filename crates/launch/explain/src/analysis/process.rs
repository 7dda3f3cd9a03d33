//! The processes that a bundle can give rise to, each as a plan.

use std::cell::Cell;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use objrun_image::{Image, Kind};
use objrun_plan::{ImageFile, ImageId, MissingLibrary, Plan, Settings, Wanted};

use super::device::Device;
use crate::error::Result;
use crate::input::{Input, has_extension};
use crate::limits;
use crate::report::Role;

pub struct PlannedProcess<'a> {
    pub device: Device<'a>,
    pub plan: Plan,
    /// The order in which the runtime reads the images, and so attaches their categories.
    pub reading_order: Vec<ImageId>,
    pub missing: Vec<MissingLibrary>,
    /// The images that nothing links: the root, and those opened later.
    pub roots: HashSet<ImageId>,
}

impl<'a> PlannedProcess<'a> {
    fn launch(root: &ImageFile, input: &'a Input, searched: &'a Cell<usize>) -> Result<Self> {
        let mut settings = Settings {
            arch: root.image.arch,
            ..Settings::default()
        };
        if root.image.kind != Kind::Executable {
            // Its host is unknown. Apps keep their libraries side by side, on a run path.
            let folder = shelf(&root.file.path);
            let is_in_app = folder.ends_with("Frameworks");
            settings.executable_folder = Some(folder.join(if is_in_app { ".." } else { "" }));
            settings.extra_rpaths = vec![folder.to_owned()];
        }
        let device = Device::running(&root.image, input, searched);
        let root =
            ImageFile::parse(root.file.clone(), settings.arch).expect("it was parsed before");
        let plan = Plan::new(&device, root, settings);
        let mut process = Self {
            device,
            plan,
            reading_order: Vec::new(),
            missing: Vec::new(),
            roots: HashSet::new(),
        };
        process.roots.insert(ImageId::ROOT);
        process.note_batch(&process.plan.active())?;
        Ok(process)
    }

    /// The same process, once it has given these to `dlopen`.
    fn opening(&self, paths: &[&Path]) -> Result<Self> {
        let mut process = Self {
            plan: self.plan.clone(),
            reading_order: self.reading_order.clone(),
            missing: self.missing.clone(),
            roots: self.roots.clone(),
            ..*self
        };
        for path in paths {
            let first = process.plan.next_id();
            match (process.plan).open(&process.device, Wanted::Named(path), ImageId::ROOT) {
                Ok(id) => {
                    process.roots.extend((id == first).then_some(id));
                    process.plan.make_global(id);
                    let batch = process.plan.activate([id]);
                    process.note_batch(&batch)?;
                }
                Err(missing) => process.missing.push(missing),
            }
        }
        Ok(process)
    }

    fn note_batch(&mut self, batch: &[ImageId]) -> Result<()> {
        self.device.check_effort(&self.plan.missing)?;
        self.reading_order
            .extend(self.plan.batch_order(batch).iter().rev());
        self.missing.append(&mut self.plan.missing);
        Ok(())
    }

    /// Its images other than the system's, in load order.
    pub fn files(&self) -> impl Iterator<Item = (ImageId, &Arc<ImageFile>)> {
        self.plan
            .images()
            .filter_map(|(id, node)| Some((id, node.file()?)))
    }

    pub fn is_program(&self) -> bool {
        self.plan[ImageId::ROOT]
            .image()
            .is_some_and(|root| root.kind == Kind::Executable)
    }
}

/// The folder that holds a library, or the framework that it is the code of.
fn shelf(library: &Path) -> &Path {
    let is_framework = |path: &&Path| has_extension(path.as_os_str(), "framework");
    let item = library
        .ancestors()
        .take(4)
        .find(is_framework)
        .unwrap_or(library);
    item.parent().unwrap_or(item)
}

pub struct Processes<'a> {
    pub main: PlannedProcess<'a>,
    /// `main`, once it has opened its delayed libraries and its plug-ins.
    pub with_plug_ins: Option<PlannedProcess<'a>>,
    /// Those of extensions and helpers.
    pub others: Vec<PlannedProcess<'a>>,
    /// How many more of those there are, beyond the limit.
    pub unchecked: usize,
    /// `main`, had it opened every library that the others leave out. It only shows their links.
    pub with_the_rest: PlannedProcess<'a>,
}

impl<'a> Processes<'a> {
    pub fn plan(
        main: &ImageFile,
        beside: &BTreeMap<PathBuf, ImageFile>,
        input: &'a Input,
        searched: &'a Cell<usize>,
    ) -> Result<Self> {
        let owner = program_bundle(&main.file.path);
        let main = PlannedProcess::launch(main, input, searched)?;
        let with_role = |wanted: &'static [Role]| {
            let has_role = move |file: &&ImageFile| {
                wanted.contains(&role_if_unlinked(
                    &input.relative(&file.file.path),
                    Some(&file.image),
                ))
            };
            beside.values().filter(has_role)
        };

        let delayed = main.files().filter(|&(id, _)| main.plan[id].delayed);
        let plug_ins = (with_role(&[Role::PlugIn]).map(|file| &*file.file.path))
            .filter(|path| program_bundle(path) == owner);
        let plug_ins: Vec<_> = (delayed.map(|(_, file)| &*file.file.path))
            .chain(plug_ins)
            .collect();
        let with_plug_ins = (!plug_ins.is_empty())
            .then(|| main.opening(&plug_ins))
            .transpose()?;

        let mut programs = with_role(&[Role::Extension, Role::Helper]);
        let others: Vec<_> = (programs.by_ref().take(limits::OTHER_LAUNCHES))
            .map(|program| PlannedProcess::launch(program, input, searched))
            .collect::<Result<_>>()?;

        // Clients go first, so that what they link is seen to be linked.
        let named: HashSet<_> = (beside.values().flat_map(|file| &file.image.dependencies))
            .map(|dependency| &dependency.install_name)
            .collect();
        let mut rest: Vec<_> = with_role(&[Role::PlugIn, Role::Unlinked]).collect();
        rest.sort_by_key(|file| {
            file.image
                .install_name
                .as_ref()
                .is_some_and(|name| named.contains(name))
        });
        let rest: Vec<_> = rest.iter().map(|file| &*file.file.path).collect();
        Ok(Self {
            with_the_rest: main.opening(&rest)?,
            main,
            with_plug_ins,
            others,
            unchecked: programs.count(),
        })
    }

    /// The main launch first.
    pub fn all(&self) -> impl Iterator<Item = &PlannedProcess<'a>> {
        let first = [&self.main].into_iter().chain(&self.with_plug_ins);
        first.chain(&self.others).chain([&self.with_the_rest])
    }
}

/// The innermost app, extension or service around a file.
fn program_bundle(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| {
        ["app", "appex", "xpc"]
            .iter()
            .any(|it| has_extension(folder.as_os_str(), it))
    })
}

/// What an image is for, judged by its type and its path in the bundle.
pub fn role_if_unlinked(path: &str, image: Option<&Image>) -> Role {
    let path = Path::new(path);
    let shelf = (path.iter().rev()).find_map(|name| {
        ["PlugIns", "Frameworks"]
            .into_iter()
            .find(|shelf| name.eq_ignore_ascii_case(shelf))
    });
    let is_in_extension =
        program_bundle(path).is_some_and(|it| has_extension(it.as_os_str(), "appex"));
    match image.map(|image| image.kind) {
        Some(Kind::Executable) if is_in_extension => Role::Extension,
        Some(Kind::Executable) => Role::Helper,
        Some(Kind::Bundle) => Role::PlugIn,
        Some(Kind::Dylib) if shelf == Some("PlugIns") && !is_in_extension => Role::PlugIn,
        Some(Kind::Dylib) => Role::Unlinked,
        None => Role::Unknown,
    }
}
