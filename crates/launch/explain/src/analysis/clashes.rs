//! Methods that one class has more than once, and which definition is called.
//!
//! The runtime attaches categories image by image, and within an image in link order; the last
//! attached wins. A linker that merges categories into their class, or into each other, keeps the
//! repeats in one list with the winner first. Then only symbols still tell whose each was.

use std::collections::HashMap;

use indexmap::IndexMap;
use objrun_image::Symbol;
use objrun_plan::ImageId;

use super::facts::{Category, Method, Methods};
use super::world::{ClassId, Met, Target, World};
use crate::error::Result;
use crate::report::{Finding, FindingKind, UNKNOWN, listed};

const PREFIX: &str =
    "Keep one, or give each a prefix. Link order picks the winner, so it can change unnoticed.";
const SUBCLASS: &str =
    "Rename the category's method, or subclass. The class's own can no longer be called.";

struct Definition<'a> {
    image: ImageId,
    /// `None` for the class's own.
    category: Option<String>,
    method: Method<'a>,
}

struct Contest<'a> {
    class: String,
    /// The winner first.
    definitions: Vec<Definition<'a>>,
}

pub fn find(world: &World) -> Result<Vec<Finding>> {
    let (mut contests, mut met) = (Vec::new(), Met::new());
    for (class, categories) in extended_classes(world)? {
        if world.lineage(class, &mut met)?.exists {
            contests.extend(contests_in(world, class, &categories)?);
        }
    }
    name_merged_categories(world, &mut contests)?;
    let mut findings = Vec::new();
    for contest in &contests {
        contest.report(world, &mut findings)?;
    }
    Ok(findings)
}

/// Categories in the order they are attached, each with its image.
type Attached<'p, 'a> = Vec<(ImageId, &'p Category<'a>)>;

fn extended_classes<'p, 'a>(
    world: &World<'p, 'a>,
) -> Result<IndexMap<ClassId<'a>, Attached<'p, 'a>>> {
    let mut extended = IndexMap::<_, Attached>::new();
    for (image, facts) in world.images(world.process.reading_order.iter().copied()) {
        for (index, class) in facts.classes.iter().enumerate() {
            if class.repeats_a_method {
                extended.entry(ClassId::Listed(image, index)).or_default();
            }
        }
        for category in &facts.categories {
            if let Target::Class(class) = world.target(image, category.class)? {
                extended.entry(class).or_default().push((image, category));
            }
        }
    }
    Ok(extended)
}

fn contests_in<'a>(
    world: &World<'_, 'a>,
    class: ClassId,
    categories: &Attached<'_, 'a>,
) -> Result<Vec<Contest<'a>>> {
    let mut lists: Vec<(ImageId, Option<&str>, &Methods)> = (categories.iter().rev())
        .map(|(image, category)| (*image, Some(&*category.name), &category.methods))
        .collect();
    if let ClassId::Listed(image, index) = class {
        lists.push((image, None, &world.class(image, index).methods));
    }
    let mut by_selector = IndexMap::<_, Vec<_>>::new();
    for (image, category, methods) in lists {
        let methods = world
            .facts(image)
            .methods(methods)
            .map_err(world.blame(image))?;
        for &method in methods
            .unwrap_or_default()
            .iter()
            .filter(|it| !it.is_load())
        {
            let rivals = by_selector
                .entry((method.sign, method.selector))
                .or_default();
            rivals.push((image, category, method));
        }
    }
    let contest = |rivals: Vec<(ImageId, Option<&str>, Method<'a>)>| {
        let (class, last) = (world.name(class), rivals.len() - 1);
        let mut definitions = Vec::new();
        for (place, (image, category, method)) in rivals.into_iter().enumerate() {
            // All but the last in a class's own list were merged into it.
            let category = category.or((place != last).then_some(UNKNOWN));
            world.spend(class.len() + category.map_or(0, str::len) + method.selector.len())?;
            definitions.push(Definition {
                image,
                category: category.map(str::to_owned),
                method,
            });
        }
        Ok(Contest { class, definitions })
    };
    by_selector
        .into_values()
        .filter(|rivals| rivals.len() > 1)
        .map(contest)
        .collect()
}

fn name_merged_categories(world: &World, contests: &mut [Contest]) -> Result<()> {
    let mut wanted = IndexMap::<_, Vec<u64>>::new();
    for definition in contests.iter().flat_map(|contest| &contest.definitions) {
        wanted
            .entry(definition.image)
            .or_default()
            .extend(definition.method.implementation);
    }
    let mut symbols = HashMap::new();
    for (image, addresses) in wanted {
        let found = world.facts(image).symbols_at(addresses.into_iter());
        symbols.insert(image, found.map_err(world.blame(image))?);
    }
    for Contest { class, definitions } in contests {
        for definition in definitions {
            let Some(address) = definition.method.implementation else {
                continue;
            };
            let mut owners = Vec::new();
            for symbol in &symbols[&definition.image][&address] {
                world.spend(symbol.name().len() / 16)?;
                owners.extend(owner_in(symbol, class, &definition.method));
            }
            // Rivals with identical code may share an address, and then it tells nothing.
            if let [owner] = &mut owners[..] {
                definition.category = owner.take();
            }
        }
    }
    Ok(())
}

/// The category, or `None` for the class itself, if the symbol names this method.
fn owner_in(symbol: &Symbol, class: &str, method: &Method) -> Option<Option<String>> {
    let owner = (symbol.name().strip_prefix(&[method.sign as u8, b'['])?)
        .strip_prefix(class.as_bytes())?
        .strip_suffix(b"]")?
        .strip_suffix(method.selector)?;
    match owner {
        b" " => Some(None),
        [b'(', category @ .., b')', b' '] => {
            Some(Some(String::from_utf8_lossy(category).into_owned()))
        }
        _ => None,
    }
}

impl Contest<'_> {
    fn spell(&self, category: Option<&str>) -> String {
        let Method { sign, selector, .. } = self.definitions[0].method;
        let category = category.map_or(String::new(), |name| format!("({name})"));
        format!(
            "{sign}[{}{category} {}]",
            self.class,
            String::from_utf8_lossy(selector)
        )
    }

    fn report(&self, world: &World, findings: &mut Vec<Finding>) -> Result<()> {
        let winner = &self.definitions[0];
        let (categories, own): (Vec<_>, Vec<_>) = self.definitions[1..]
            .iter()
            .partition(|it| it.category.is_some());
        for (kind, losers, verb, remedy) in [
            (FindingKind::CategoryClash, categories, "wins over", PREFIX),
            (FindingKind::CategoryOverride, own, "replaces", SUBCLASS),
        ] {
            if losers.is_empty() {
                continue;
            }
            let place = |it: &Definition| match &it.category {
                Some(category) => format!(
                    "{}({category}) in {}",
                    self.class,
                    world.image_name(it.image)
                ),
                None => format!("the class's own in {}", world.image_name(it.image)),
            };
            let detail = format!(
                "{} {verb} {}.",
                place(winner),
                listed(losers.iter().map(|it| place(it)))
            );
            let images = [winner].iter().chain(&losers).map(|it| it.image).collect();
            findings.push(Finding {
                winner: Some(self.spell(winner.category.as_deref())),
                losers: losers
                    .iter()
                    .map(|it| self.spell(it.category.as_deref()))
                    .collect(),
                ..world.finding(kind, self.spell(None), &images, detail, remedy)?
            });
        }
        Ok(())
    }
}
