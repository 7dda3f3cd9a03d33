//! Takes a batch of planned images from files to bound memory. A launch and `dlopen` share this.
//!
//! It works on an unpublished copy of the process, under the load lock.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use objrun_image::{Fixup, Image, Import, Lazy, Value, macho};
use objrun_plan::{ImageId, Source};

use crate::bind::{Resolvers, Target};
use crate::closure::Closure;
use crate::error::{Error, Result, log};
use crate::image::{Body, Loaded};
use crate::notify::State;
use crate::options::options;
use crate::process::Process;
use crate::statistics::{Phase, time};
use crate::system::system;
use crate::{interpose, thread_locals};

/// One image's imports, with their addresses.
struct Bindings<'a> {
    lazy: Lazy,
    imports: Vec<Import<'a>>,
    targets: Vec<Option<u64>>,
}

impl Process {
    /// Links the images of the plan from `first` on. With `now`, lazy pointers are bound as well.
    pub(crate) fn link(&mut self, first: ImageId, now: bool, closure: &mut Closure) -> Result<()> {
        Error::check_complete(&self.plan)?;
        let batch = self.map_images(first)?;
        let ids: Vec<_> = batch.iter().map(|loaded| loaded.id).collect();
        self.notify_batch(&ids, State::DependentsMapped)?;

        let mut bindings = batch
            .iter()
            .map(|loaded| self.find_targets(loaded, now, closure))
            .collect::<Result<Vec<_>>>()?;
        if first == ImageId::ROOT {
            self.register_interposers(&batch, &mut bindings)?;
        }
        for (loaded, bindings) in batch.iter().zip(&bindings) {
            self.fix_up(loaded, bindings)?;
            loaded.image().map_or(Ok(()), |image| {
                check_functions(image).map_err(|error| loaded.fault(error))
            })?;
        }
        self.notify_batch(&ids, State::Rebased)?;
        batch
            .iter()
            .try_for_each(|loaded| thread_locals::prepare(loaded))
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
                lazy: Lazy::Skip,
                imports: Vec::new(),
                targets: Vec::new(),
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
        let functions =
            LazyCell::new(|| BTreeSet::from_iter(image.called_imports().into_iter().flatten()));
        for import in &imports {
            let resolution = closure.resolve(import, || self.resolve(client, import))?;
            targets.push(
                match self.target(client, import, resolution, Resolvers::UseStubs)? {
                    Target::Address(address) => Some(address),
                    Target::Unchanged => None,
                    Target::Lacking(lacking) => Some(
                        system()
                            .stand_in(lacking, functions.contains(import.name))
                            .map_err(|error| client.fault(error))?
                            .as_ptr() as u64,
                    ),
                },
            );
        }
        Ok(Bindings {
            lazy,
            imports,
            targets,
        })
    }

    fn register_interposers(
        &mut self,
        batch: &[Arc<Loaded>],
        bindings: &mut [Bindings],
    ) -> Result<()> {
        let mut interposers = Vec::new();
        // Inserted libraries follow the executable in load order, but their replacements come first.
        for (loaded, bindings) in batch
            .iter()
            .zip(&*bindings)
            .cycle()
            .skip(1)
            .take(batch.len())
        {
            interposers.extend(interpose::interposers(loaded, &bindings.targets)?);
        }
        self.interposers = interposers.into();
        for (loaded, bindings) in batch
            .iter()
            .zip(bindings)
            .filter(|_| !self.interposers.is_empty())
        {
            for target in bindings.targets.iter_mut().flatten() {
                *target = self
                    .replacement(*target, Some(loaded.id))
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
