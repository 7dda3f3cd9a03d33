//! Turns what the plan says an import means into an address.
//!
//! The plan names an image and an offset, which needs only the image's slide. Three things can
//! change that answer. An interposer may have replaced the function. The export may be a resolver,
//! which has to be run to choose one. And a system library may lack what macOS has: programs import
//! much that they never call, so that is no error until it is used.

use objrun_image::{Binding, Import, Ordinal};
use objrun_plan::{Definition, ImageId, Resolution};

use crate::error::{Error, Result};
use crate::image::Loaded;
use crate::process::Process;
use crate::system::{Lacking, Machine, system};

/// What becomes of an import.
pub enum Target<'a> {
    /// 0 for a weak import that is missing.
    Address(u64),
    /// Its pointers keep the value that they have.
    Unchanged,
    Lacking(Lacking<'a>),
}

/// Whether a function's resolver may be run to find it. Until its image is bound, it may not.
#[derive(Clone, Copy, PartialEq)]
pub enum Resolvers {
    Run,
    UseStubs,
}

impl Process {
    pub(crate) fn resolve<'a>(
        &'a self,
        client: &Loaded,
        import: &Import<'a>,
    ) -> Result<Resolution<'a>> {
        self.plan
            .resolve(&Machine, client.id, import)
            .map_err(|error| {
                client.fault(format_args!(
                    "cannot bind {}: {error}",
                    import.name.escape_ascii()
                ))
            })
    }

    /// What `search` finds, once any framework that it ends in has been loaded.
    pub(crate) fn loading_frameworks<'a>(
        &self,
        search: impl Fn() -> Result<Resolution<'a>>,
    ) -> Result<Resolution<'a>> {
        self.plan.confirm(search, |library, symbol| {
            let is_in_framework = system().is_in_framework(library, symbol);
            if is_in_framework {
                system().load_framework(library, symbol);
            }
            is_in_framework
        })
    }

    pub(crate) fn target<'a>(
        &'a self,
        client: &'a Loaded,
        import: &Import<'a>,
        resolution: Resolution<'a>,
        resolvers: Resolvers,
    ) -> Result<Target<'a>> {
        if let Resolution::Found(definition) = resolution {
            // No load command records this use, so `dlclose` would not know of it.
            if let Definition::File { image, .. } = definition
                && image != client.id
                && (matches!(import.library, Ordinal::Flat | Ordinal::Coalesced)
                    || self.plan.is_flat())
            {
                self[image].pin();
            }
            if let Some(address) = self.address_of(definition, resolvers, Some(client.id)) {
                return Ok(Target::Address(address));
            }
        }
        match resolution {
            _ if import.binding == Binding::Override => Ok(Target::Unchanged),
            _ if import.weak => Ok(Target::Address(0)),
            Resolution::LibraryMissing => Ok(Target::Address(0)),
            Resolution::Found(Definition::System { library, name }) => {
                Ok(Target::Lacking(Lacking {
                    symbol: name,
                    library: &self.plan[library].path,
                    client: client.path(),
                }))
            }
            Resolution::Missing { expected_in } => {
                Err(self.symbol_not_found(client, import, expected_in))
            }
            Resolution::Found(_) => unreachable!("what a file defines has an address"),
        }
    }

    /// What `client` gets for a definition, after interposing. `None` if a system library lacks it.
    pub(crate) fn address_of(
        &self,
        definition: Definition,
        resolvers: Resolvers,
        client: Option<ImageId>,
    ) -> Option<u64> {
        let address = match definition {
            Definition::File { image, address, .. } => self[image].slid(address),
            Definition::Absolute(value) => value,
            Definition::System { library, name } => {
                system().find(&self.plan[library].path, name)?.as_ptr() as u64
            }
        };
        // An interposer knows a function with a resolver by its stub, so this comes first.
        if let Some(replacement) = self.replacement(address, client) {
            return Some(replacement);
        }
        match definition {
            Definition::File {
                image,
                resolver: Some(resolver),
                ..
            } if resolvers == Resolvers::Run => {
                // SAFETY: the image exports this as a resolver, and has been bound.
                let resolver = unsafe {
                    std::mem::transmute::<u64, extern "C-unwind" fn() -> u64>(
                        self[image].slid(resolver),
                    )
                };
                let chosen = resolver();
                self.replacement(chosen, client).or(Some(chosen))
            }
            _ => Some(address),
        }
    }

    fn symbol_not_found(
        &self,
        client: &Loaded,
        import: &Import,
        expected_in: Option<ImageId>,
    ) -> Error {
        Error::SymbolNotFound {
            symbol: String::from_utf8_lossy(import.name).into(),
            client: client.path().into(),
            expected_in: expected_in.map_or("flat namespace".into(), |library| {
                self.plan[library].path.clone()
            }),
        }
    }

    /// Prints a line for `DYLD_PRINT_BINDINGS`.
    pub(crate) fn log_bind(&self, client: &Loaded, import: &Import, pointer: u64, value: u64) {
        let kind = match import.binding {
            Binding::AtLoad => "bind",
            Binding::Override => "weak bind",
            Binding::Lazy => "lazy bind",
        };
        let library = match self.resolve(client, import) {
            Ok(Resolution::Found(
                Definition::File { image, .. } | Definition::System { library: image, .. },
            )) => self.plan[image].path.file_name(),
            _ => None,
        };
        let (library, symbol) = (
            library.unwrap_or("<missing>".as_ref()).display(),
            import.name.escape_ascii(),
        );
        crate::error::log(format_args!(
            "dyld: {kind}: {}:0x{pointer:08X} = {library}:{symbol}, *0x{pointer:08X} = 0x{value:08X}",
            client.name()
        ));
    }
}
