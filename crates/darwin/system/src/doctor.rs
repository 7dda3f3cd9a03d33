//! What a program imports that is not here, for `objrun doctor PROGRAM`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use objrun_image::{Binding, Lazy};
use objrun_plan::{Definition, Resolution, Source};

use crate::{Darwin, app, catalogue, refusal};

/// A report, by library. Names from the files are escaped, so they cannot steer a terminal.
#[derive(Default)]
pub struct Gaps(BTreeMap<(Gap, PathBuf), Symbols>);

/// Each symbol, whether it is a weak import, and the images that import it.
type Symbols = BTreeMap<(Vec<u8>, bool), BTreeSet<PathBuf>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    OwnLibrary,
    OwnSymbols,
    SystemLibrary,
    SystemSymbols,
}

impl Darwin {
    /// Plans the launch of an executable, app, dylib or bundle, and checks every import, lazy or not.
    /// No image is mapped, and no framework is loaded.
    pub fn gaps(&'static self, program: &Path) -> io::Result<Gaps> {
        let (plan, host) = objrun_loader::plan_only(self, &app::executable(program)?)
            .map_err(|error| refusal(error, program))?;
        let mut gaps = Gaps::default();
        for missing in plan.missing.iter().filter(|missing| !missing.weak) {
            gaps.0
                .entry((Gap::OwnLibrary, missing.install_name.clone()))
                .or_default();
        }
        for (id, client) in plan.images() {
            let Some(image) = client.image() else {
                continue;
            };
            let damaged = |error| io::Error::other(format!("{}: {error}", client.path.display()));
            for import in image.imports(Lazy::Include).map_err(damaged)? {
                let resolve = || plan.resolve(host, id, &import).map_err(damaged);
                let survey = |library: &Path, symbol: &[u8]| {
                    catalogue::framework_for(library, symbol)
                        .inspect(|framework| framework.survey(self.framework_symbols))
                        .is_some()
                };
                let gap = match plan.confirm(resolve, survey)? {
                    _ if import.binding == Binding::Override => continue,
                    Resolution::Found(Definition::System { library, name })
                        if !host.system_exports(&plan[library].path, name) =>
                    {
                        let is_absent = matches!(plan[library].source, Source::AbsentSystem);
                        (
                            if is_absent {
                                Gap::SystemLibrary
                            } else {
                                Gap::SystemSymbols
                            },
                            plan[library].path.clone(),
                        )
                    }
                    Resolution::Missing { expected_in } => (
                        Gap::OwnSymbols,
                        expected_in.map_or("flat namespace".into(), |library| {
                            plan[library].path.clone()
                        }),
                    ),
                    Resolution::Found(_) | Resolution::LibraryMissing => continue,
                };
                let clients = gaps
                    .0
                    .entry(gap)
                    .or_default()
                    .entry((import.name.into(), import.weak))
                    .or_default();
                clients.insert(client.path.file_name().unwrap_or_default().into());
            }
        }
        Ok(gaps)
    }
}

impl Gaps {
    /// Whether the program has all that it needs. It can do without a weak import.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|((gap, _), symbols)| {
            *gap != Gap::OwnLibrary && symbols.keys().all(|(_, weak)| *weak)
        })
    }
}

impl fmt::Display for Gaps {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let shown = |path: &PathBuf| path.to_string_lossy().escape_debug().to_string();
        for ((gap, library), symbols) in &self.0 {
            let verdict = match gap {
                Gap::OwnLibrary => "not found, so the program cannot start",
                Gap::OwnSymbols => "does not define these, as dyld would also report",
                Gap::SystemLibrary => "not in objrun; the program stops if it uses one of these",
                Gap::SystemSymbols => "objrun lacks these; the program stops if it uses one",
            };
            writeln!(formatter, "{}: {verdict}", shown(library))?;
            formatter.write_str(&crate::stand_in::advice(&shown(library)))?;
            for ((symbol, weak), clients) in symbols {
                let clients = clients.iter().map(shown).collect::<Vec<_>>().join(", ");
                writeln!(
                    formatter,
                    "  {} ({}imported by {clients})",
                    symbol.escape_ascii(),
                    if *weak { "null: weakly " } else { "" }
                )?;
            }
        }
        if self.is_empty() {
            writeln!(formatter, "objrun has everything that this program needs.")?;
        }
        Ok(())
    }
}
