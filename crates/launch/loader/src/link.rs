//! Takes a batch of planned images from files to bound memory. A launch and `dlopen` share this.
//!
//! A linker cannot know where an image will lie, or where its libraries will. It leaves two lists:
//! the pointers into the image itself, which move by its slide, and those to imported symbols. So:
//!
//! 1. [`Process::map`] places every image, which fixes the address of every definition.
//! 2. [`Process::find_symbols`] gives each import an address, but for those of built-in frameworks.
//! 3. [`Process::load_frameworks`] loads the frameworks that those need. No earlier step runs their code.
//! 4. [`Process::bind`] writes the pointers of both lists.
//!
//! It works on an unpublished copy of the process, under the load lock.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use objrun_image::{Fixup, Image, Import, Lazy, Value, macho};
use objrun_plan::{Definition, ImageId, Resolution, Source};

use crate::bind::{Resolvers, Target};
use crate::closure::Closure;
use crate::error::{Error, Result, log};
use crate::image::{Body, Loaded};
use crate::options::options;
use crate::process::Process;
use crate::state::State;
use crate::statistics::{Phase, time};
use crate::system::system;
use crate::{interpose, thread_locals};

/// One image's imports, with their addresses.
pub(crate) struct Bindings<'a> {
    client: &'a Loaded,
    lazy: Lazy,
    imports: Vec<Import<'a>>,
    targets: Vec<Option<u64>>,
    /// The positions of the imports that have no address until a framework is loaded.
    from_frameworks: Vec<usize>,
}

impl Process {
    /// Maps the images of the plan from `first` on.
    pub(crate) fn map(&mut self, first: ImageId) -> Result<Vec<Arc<Loaded>>> {
        Error::check_complete(&self.plan)?;
        let batch = self.map_images(first)?;
        let ids: Vec<_> = batch.iter().map(|loaded| loaded.id).collect();
        self.notify_batch(&ids, State::DependentsMapped)?;
        Ok(batch)
    }

    /// With `now`, lazy imports are found as well.
    pub(crate) fn find_symbols<'a>(
        &self,
        batch: &'a [Arc<Loaded>],
        now: bool,
        closure: &mut Closure,
    ) -> Result<Vec<Bindings<'a>>> {
        (batch.iter())
            .map(|loaded| self.find_targets(loaded, now, closure))
            .collect()
    }

    /// A framework that the batch links, but binds nothing of, is only told that it is linked.
    pub(crate) fn load_frameworks(&self, batch: &mut [Bindings]) -> Result<()> {
        for library in batch.iter().filter(|it| it.client.image().is_none()) {
            system().link_framework(library.client.path());
        }
        for bindings in batch.iter_mut().filter(|it| !it.from_frameworks.is_empty()) {
            let client = bindings.client;
            let _timer = time(Phase::Symbols, || {
                format!("frameworks of {}", client.name())
            });
            let functions = LazyCell::new(|| called_imports(client));
            for &index in &bindings.from_frameworks {
                let import = &bindings.imports[index];
                let resolution = self.loading_frameworks(|| self.resolve(client, import))?;
                let is_function = || functions.contains(import.name);
                bindings.targets[index] =
                    self.bound_address(client, import, resolution, is_function)?;
            }
        }
        Ok(())
    }

    /// Writes the batch's pointers. Only a launch has interposers.
    pub(crate) fn bind(&mut self, mut batch: Vec<Bindings>) -> Result<()> {
        let ids: Vec<_> = batch.iter().map(|it| it.client.id).collect();
        if ids.first() == Some(&ImageId::ROOT) {
            self.register_interposers(&mut batch)?;
        }
        for bindings in &batch {
            let loaded = bindings.client;
            self.fix_up(loaded, bindings)?;
            loaded.image().map_or(Ok(()), |image| {
                check_functions(image).map_err(|error| loaded.fault(error))
            })?;
        }
        self.notify_batch(&ids, State::Rebased)?;
        (batch.iter()).try_for_each(|bindings| thread_locals::prepare(bindings.client))
    }

    fn map_images(&mut self, first: ImageId) -> Result<Vec<Arc<Loaded>>> {
        let (plan, mut batch) = (self.plan.clone(), Vec::new());
        for (id, node) in plan
            .images_from(first)
            .filter(|(_, node)| !matches!(node.source, Source::AbsentSystem))
        {
            let loaded = {
                let _timer = time(Phase::Mapping, || format!("mapped {}", node.path.display()));
                Arc::new(Loaded::map(id, node)?)
            };
            loaded.log_library("loaded");
            if options().print_segments {
                log_segments(&loaded);
            }
            self.add(loaded.clone());
            self.observers
                .tell_handlers(&[&loaded], State::Mapped, false)?;
            batch.push(loaded);
        }
        Ok(batch)
    }

    fn find_targets<'a>(
        &self,
        client: &'a Loaded,
        now: bool,
        closure: &mut Closure,
    ) -> Result<Bindings<'a>> {
        let Some(image) = client.image() else {
            return Ok(Bindings {
                client,
                lazy: Lazy::Skip,
                imports: Vec::new(),
                targets: Vec::new(),
                from_frameworks: Vec::new(),
            });
        };
        let _timer = time(Phase::Symbols, || format!("symbols of {}", client.name()));
        let lazy = if now || options().bind_at_launch || image.has_flag(macho::MH_BINDATLOAD) {
            Lazy::Include
        } else {
            Lazy::Skip
        };
        let imports = image.imports(lazy).map_err(|error| client.fault(error))?;
        let mut targets = Vec::with_capacity(imports.len());
        let mut from_frameworks = Vec::new();
        let functions = LazyCell::new(|| called_imports(client));
        for (index, import) in imports.iter().enumerate() {
            targets.push(
                match closure.resolve(import, || self.resolve(client, import))? {
                    Resolution::Found(Definition::System { library, name })
                        if system().is_in_framework(&self.plan[library].path, name) =>
                    {
                        from_frameworks.push(index);
                        None
                    }
                    found => self
                        .bound_address(client, import, found, || functions.contains(import.name))?,
                },
            );
        }
        Ok(Bindings {
            client,
            lazy,
            imports,
            targets,
            from_frameworks,
        })
    }

    /// What the import's pointers are to hold, or `None` if they keep what they have.
    fn bound_address(
        &self,
        client: &Loaded,
        import: &Import,
        resolution: Resolution,
        is_function: impl FnOnce() -> bool,
    ) -> Result<Option<u64>> {
        Ok(
            match self.target(client, import, resolution, Resolvers::UseStubs)? {
                Target::Address(address) => Some(address),
                Target::Unchanged => None,
                Target::Lacking(lacking) => {
                    let stand_in = system().stand_in(lacking, is_function());
                    Some(stand_in.map_err(|error| client.fault(error))?.as_ptr() as u64)
                }
            },
        )
    }

    fn register_interposers(&mut self, batch: &mut [Bindings]) -> Result<()> {
        let mut interposers = Vec::new();
        // Inserted libraries follow the executable in load order, but their replacements come first.
        for bindings in batch.iter().cycle().skip(1).take(batch.len()) {
            interposers.extend(interpose::interposers(bindings.client, &bindings.targets)?);
        }
        self.interposers = interposers.into();
        for bindings in batch.iter_mut().filter(|_| !self.interposers.is_empty()) {
            for target in bindings.targets.iter_mut().flatten() {
                *target = self
                    .replacement(*target, Some(bindings.client.id))
                    .unwrap_or(*target);
            }
        }
        Ok(())
    }

    /// Rebases and binds in one pass, since a chain mixes the two.
    fn fix_up(&self, loaded: &Loaded, bindings: &Bindings) -> Result<()> {
        let Body::File(file, mapping) = &loaded.body else {
            return Ok(());
        };
        let _timer = time(Phase::Fixups, || {
            format!("rebased and bound {}", loaded.name())
        });
        // SAFETY: the image is unpublished, so nothing else has touched its memory.
        let mut memory = unsafe { mapping.writable_segments(&file.image) };
        file.image
            .apply_fixups(bindings.lazy, &mut memory, loaded.slide, &bindings.targets)
            .map_err(|error| loaded.fault(error))?;
        if options().print_rebasings || options().print_bindings {
            file.image
                .for_each_fixup(bindings.lazy, |fixup| {
                    self.log_fixup(loaded, bindings, fixup)
                })
                .map_err(|error| loaded.fault(error))?;
        }
        Ok(())
    }

    fn log_fixup(&self, loaded: &Loaded, bindings: &Bindings, fixup: Fixup) {
        let pointer = loaded.slid(fixup.address);
        match fixup.value {
            Value::Rebase(_) if options().print_rebasings => log(format_args!(
                "dyld: rebase: {}:*0x{pointer:08X} += 0x{:08X}",
                loaded.name(),
                loaded.slide
            )),
            Value::Bind { import, addend } if options().print_bindings => {
                if let Some(target) = bindings.targets[import] {
                    self.log_bind(
                        loaded,
                        &bindings.imports[import],
                        pointer,
                        target.wrapping_add_signed(addend),
                    );
                }
            }
            _ => {}
        }
    }
}

fn called_imports(client: &Loaded) -> BTreeSet<&[u8]> {
    let called = client.image().and_then(|image| image.called_imports().ok());
    called.into_iter().flatten().collect()
}

/// A bad initializer must fail the link, while that can still be undone.
fn check_functions(image: &Image) -> objrun_image::Result<()> {
    image
        .initializers()?
        .into_iter()
        .try_for_each(|address| image.check_code(address, "an initializer"))?;
    image
        .terminators()?
        .into_iter()
        .try_for_each(|address| image.check_code(address, "a terminator"))
}

fn log_segments(loaded: &Loaded) {
    let Some(image) = loaded.image() else { return };
    log(format_args!("dyld: Mapping {}", loaded.path().display()));
    for segment in image.segments.iter().filter(|segment| segment.is_mapped()) {
        let permissions: String = "rwx"
            .chars()
            .enumerate()
            .map(|(bit, letter)| {
                if segment.protection >> bit & 1 != 0 {
                    letter
                } else {
                    '.'
                }
            })
            .collect();
        let start = loaded.slid(segment.address);
        log(format_args!(
            "{:>18} at 0x{start:08X}->0x{:08X} with permissions {permissions}",
            segment.name,
            start + segment.size - 1
        ));
    }
}

impl Loaded {
    /// Prints a line for `DYLD_PRINT_LIBRARIES`.
    pub(crate) fn log_library(&self, event: &str) {
        if options().print_libraries
            || options().print_libraries_post_launch && crate::process::is_published()
        {
            let hex = format!("{:032X}", u128::from_be_bytes(self.uuid()));
            let uuid = [0..8, 8..12, 12..16, 16..20, 20..32]
                .map(|part| &hex[part])
                .join("-");
            log(format_args!(
                "dyld: {event}: <{uuid}> {}",
                self.path().display()
            ));
        }
    }
}
