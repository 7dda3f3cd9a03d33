//! Finds the definition that an import or a `dlsym` means.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::path::Path;

use objrun_image::{Export, Import, Kind, Ordinal, Result, macho};

use crate::{Host, ImageId, Plan, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition<'a> {
    /// At `address`, before the slide. A function with a `resolver` is bound lazily to what that returns.
    File {
        image: ImageId,
        address: u64,
        weak: bool,
        resolver: Option<u64>,
    },
    Absolute(u64),
    /// A system library is expected to have `name`. Whether it does is for its [`Host`] to say.
    System {
        library: ImageId,
        name: &'a [u8],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution<'a> {
    Found(Definition<'a>),
    /// The library that should define it is in [`Plan::missing`].
    LibraryMissing,
    /// `expected_in` is `None` for a flat look-up.
    Missing {
        expected_in: Option<ImageId>,
    },
}

impl<'a> Resolution<'a> {
    pub fn definition(self) -> Option<Definition<'a>> {
        match self {
            Resolution::Found(definition) => Some(definition),
            Resolution::LibraryMissing | Resolution::Missing { .. } => None,
        }
    }
}

/// Where `dlsym` looks.
#[derive(Clone, Copy, Debug)]
pub enum Scope {
    /// Every image that is not hidden from this caller: inserted libraries, then the rest.
    Everywhere { caller: ImageId },
    /// The image and what it re-exports.
    Only(ImageId),
    /// The image, then what it links.
    From(ImageId),
    /// What the image links, directly or not.
    Below(ImageId),
}

/// A chain of re-exports longer than this is taken for a cycle.
const LONGEST_REEXPORT_CHAIN: usize = 64;

impl Plan {
    /// What `client` means by one of its imports.
    pub fn resolve<'a>(
        &'a self,
        host: &dyn Host,
        client: ImageId,
        import: &Import<'a>,
    ) -> Result<Resolution<'a>> {
        let name = import.name;
        let library = match import.library {
            Ordinal::Coalesced | Ordinal::Flat => None,
            Ordinal::Itself => Some(client),
            Ordinal::Executable => Some(ImageId::ROOT),
            Ordinal::Dependency(index) => match self[client].dependencies[index] {
                None => return Ok(Resolution::LibraryMissing),
                library => library,
            },
        };
        let mut found = None;
        if import.library == Ordinal::Coalesced {
            found = self.coalesce(client, name)?;
        }
        if found.is_none() && (library.is_none() || self.is_flat()) {
            found =
                Search::new(self, host, Unknown::LacksIt).in_each(self.flat_order(client), name)?;
        }
        if let (None, Some(library)) = (found, library) {
            found = Search::new(self, host, Unknown::MayHaveIt).in_library(library, name)?;
        }
        if let (None, Ordinal::Flat) = (found, import.library) {
            found = self
                .presumed_definer(client)
                .or_else(|| self.presumed_framework(client, name))
                .map(|library| Definition::System { library, name });
        }
        Ok(found.map_or(
            Resolution::Missing {
                expected_in: library,
            },
            Resolution::Found,
        ))
    }

    /// Repeats `search` until its answer does not rest on a framework's guess.
    ///
    /// `make_certain` takes the system library and symbol that were found. If a framework answers for
    /// them, it has that framework learn its symbols, and returns true.
    pub fn confirm<'a, E>(
        &self,
        search: impl Fn() -> std::result::Result<Resolution<'a>, E>,
        make_certain: impl Fn(&Path, &[u8]) -> bool,
    ) -> std::result::Result<Resolution<'a>, E> {
        let mut found = search()?;
        while let Resolution::Found(Definition::System { library, name }) = found
            && make_certain(&self[library].path, name)
        {
            if std::mem::replace(&mut found, search()?) == found {
                break;
            }
        }
        Ok(found)
    }

    /// Whether the environment or the executable has every import looked for in all images.
    pub fn is_flat(&self) -> bool {
        let root = self[ImageId::ROOT].image();
        self.settings.force_flat_namespace
            || root.is_some_and(|root| root.has_flag(macho::MH_FORCE_FLAT))
    }

    /// Where a symbol that nothing defines must have come from, if `client` was linked with
    /// `-flat_namespace` and so does not say: a library that is absent, or its only ones.
    fn presumed_definer(&self, client: ImageId) -> Option<ImageId> {
        let image = self[client]
            .image()
            .filter(|image| !image.has_flag(macho::MH_TWOLEVEL))?;
        let mut libraries = self[client].links().map(|(library, _)| library);
        // A plug-in may instead expect the symbol from its host.
        let has_no_other_source = image.kind == Kind::Executable
            && self[client]
                .links()
                .all(|(library, _)| self[library].file().is_none());
        let absent =
            libraries.find(|&library| matches!(self[library].source, Source::AbsentSystem));
        absent.or_else(|| {
            self[client]
                .links()
                .next()
                .filter(|_| has_no_other_source)
                .map(|(library, _)| library)
        })
    }

    /// On a Mac, one system framework brings in dozens, and `-undefined dynamic_lookup` finds their
    /// symbols too. Those are told from the program's own by Apple's capitalised prefixes.
    fn presumed_framework(&self, client: ImageId, name: &[u8]) -> Option<ImageId> {
        let name = name
            .strip_prefix(b"_k")
            .or_else(|| name.strip_prefix(b"_"))?;
        // As in `FSPathMakeRef`, but not OpenSSL's `SSL_new` or a class's `OBJC_CLASS_$_`.
        let is_prefixed =
            name.get(..3)?.iter().all(u8::is_ascii_uppercase) && !name.contains(&b'_');
        let mut libraries = self[client].links().map(|(library, _)| library);
        libraries.find(|&library| {
            is_prefixed
                && self[library].file().is_none()
                && self[library].path.starts_with("/System")
        })
    }

    /// The first definition of `name` in `scope`. System libraries count only if the host has the
    /// symbol, and delayed images do not count.
    pub fn lookup<'a>(
        &'a self,
        host: &dyn Host,
        scope: Scope,
        name: &'a [u8],
    ) -> Result<Option<Definition<'a>>> {
        let mut search = Search::new(self, host, Unknown::LacksIt);
        let is_active = |id: &ImageId| !self[*id].delayed;
        match scope {
            Scope::Everywhere { caller } => {
                search.in_each(self.flat_order(caller).filter(is_active), name)
            }
            Scope::Only(image) => search.in_library(image, name),
            Scope::From(image) => search.in_each(self.breadth_first(image).filter(is_active), name),
            Scope::Below(image) => {
                search.in_each(self.breadth_first(image).skip(1).filter(is_active), name)
            }
        }
    }

    /// The first strong definition, or else the first weak one. Images loaded by a later `dlopen`
    /// cannot override one that is already in use.
    fn coalesce<'a>(&'a self, client: ImageId, name: &'a [u8]) -> Result<Option<Definition<'a>>> {
        let mut first_weak = None;
        for id in self.coalescing_order(client, name) {
            let node = &self[id];
            if first_weak.is_some_and(|(batch, _)| batch != node.batch) {
                break;
            }
            let Some(image) = node.image() else {
                continue;
            };
            match image
                .find_export(name)?
                .and_then(|export| own_definition(id, export))
            {
                Some(weak @ Definition::File { weak: true, .. }) => {
                    first_weak = first_weak.or(Some((node.batch, weak)));
                }
                Some(strong) => return Ok(Some(strong)),
                None => {}
            }
        }
        Ok(first_weak.map(|(_, definition)| definition))
    }

    fn breadth_first(&self, root: ImageId) -> impl Iterator<Item = ImageId> {
        let (mut waiting, mut seen) = (VecDeque::new(), BTreeSet::new());
        // An image's links are read only once it has been searched in vain.
        let mut last = None;
        std::iter::from_fn(move || {
            let Some(client) = last else {
                last = Some(root);
                return last;
            };
            let linked = self[client].links().map(|(library, _)| library);
            waiting.extend(linked.filter(|&library| library != root && seen.insert(library)));
            last = Some(waiting.pop_front()?);
            last
        })
    }
}

/// What to make of a system library that does not admit to a symbol.
#[derive(Clone, Copy, PartialEq)]
enum Unknown {
    /// The linker saw the symbol there, so macOS has it even if we do not.
    MayHaveIt,
    LacksIt,
}

/// One walk through images and their re-exports.
struct Search<'a, 'h> {
    plan: &'a Plan,
    host: &'h dyn Host,
    unknown: Unknown,
    /// The re-exports followed so far.
    followed: Option<HashSet<(ImageId, &'a [u8])>>,
    /// The first system library met that may have the symbol.
    presumed: Option<Definition<'a>>,
}

impl<'a, 'h> Search<'a, 'h> {
    fn new(plan: &'a Plan, host: &'h dyn Host, unknown: Unknown) -> Self {
        Search {
            plan,
            host,
            unknown,
            followed: None,
            presumed: None,
        }
    }

    fn in_each(
        &mut self,
        images: impl Iterator<Item = ImageId>,
        name: &'a [u8],
    ) -> Result<Option<Definition<'a>>> {
        // What an absent library passes on from the system must not hide a later image's own.
        let mut absent = Vec::new();
        for id in images {
            if matches!(self.plan[id].source, Source::AbsentSystem) {
                absent.push(id);
            } else if let Some(definition) = self.visit(id, name, 0)? {
                return Ok(Some(definition));
            }
        }
        (absent.into_iter())
            .find_map(|id| self.visit(id, name, 0).transpose())
            .transpose()
    }

    fn in_library(&mut self, library: ImageId, name: &'a [u8]) -> Result<Option<Definition<'a>>> {
        if self.unknown == Unknown::MayHaveIt && self.plan[library].file().is_none() {
            return Ok(Some(Definition::System { library, name }));
        }
        Ok(self.visit(library, name, 0)?.or(self.presumed))
    }

    fn visit(
        &mut self,
        id: ImageId,
        name: &'a [u8],
        depth: usize,
    ) -> Result<Option<Definition<'a>>> {
        let node = &self.plan[id];
        let Source::File(file) = &node.source else {
            let definition = Definition::System { library: id, name };
            if self.unknown == Unknown::MayHaveIt {
                self.presumed.get_or_insert(definition);
            }
            return Ok(self
                .host
                .system_exports(&node.path, name)
                .then_some(definition));
        };
        match file.image.find_export(name)? {
            Some(Export::Reexport { dependency, name }) => node.dependencies[dependency]
                .map_or(Ok(None), |library| self.follow(library, name, depth)),
            Some(export) => Ok(own_definition(id, export)),
            None => {
                let reexported = node.links().filter(|(_, link)| link.reexport);
                reexported
                    .map(|(library, _)| self.follow(library, name, depth))
                    .find_map(Result::transpose)
                    .transpose()
            }
        }
    }

    fn follow(
        &mut self,
        library: ImageId,
        name: &'a [u8],
        depth: usize,
    ) -> Result<Option<Definition<'a>>> {
        // The first step cannot repeat, and is the only one that most look-ups take.
        if depth == LONGEST_REEXPORT_CHAIN
            || depth > 0
                && !self
                    .followed
                    .get_or_insert_default()
                    .insert((library, name))
        {
            return Ok(None);
        }
        self.visit(library, name, depth + 1)
    }
}

fn own_definition(image: ImageId, export: Export) -> Option<Definition<'static>> {
    match export {
        Export::Address { address, weak } => Some(Definition::File {
            image,
            address,
            weak,
            resolver: None,
        }),
        Export::Resolver { stub, resolver } => Some(Definition::File {
            image,
            address: stub,
            weak: false,
            resolver: Some(resolver),
        }),
        Export::Absolute(value) => Some(Definition::Absolute(value)),
        Export::Reexport { .. } => None,
    }
}
