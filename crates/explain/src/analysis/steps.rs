//! What runs before `main`, in order, and which classes that realizes.
//!
//! Image by image, in the plan's order: the `+load` of each non-lazy class, superclasses first;
//! then that of each category; then the image's initializers.

use objrun_plan::ImageId;

use super::facts::{Facts, Methods};
use super::world::{ClassId, Met, Target, World};
use crate::demangle;
use crate::error::Result;
use crate::report::{Step, StepKind, UNNAMED};

/// What one image contributes.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub realized_classes: usize,
    pub load_methods: usize,
}

pub struct Sequence {
    pub steps: Vec<Step>,
    /// By [`ImageId`].
    pub work: Vec<Work>,
}

pub fn sequence(world: &World) -> Result<Sequence> {
    let plan = &world.process.plan;
    let mut sequence = Sequence {
        steps: Vec::new(),
        work: vec![Work::default(); plan.next_id().0],
    };
    // A category realizes its class without scheduling that class's own +load.
    let (mut scheduled, mut realized) = (Met::new(), Met::new());
    for (id, facts) in world.images(plan.initialization_order()) {
        for &index in &facts.nonlazy_classes {
            let class = ClassId::Listed(id, index);
            if !sequence.realize(world, class, &mut realized)? {
                continue;
            }
            // Across an upward link, a superclass's +load runs ahead of its image's turn.
            for (image, index) in world
                .lineage(class, &mut scheduled)?
                .classes
                .into_iter()
                .rev()
            {
                let owner = world.name(ClassId::Listed(image, index));
                let class = world.class(image, index);
                if class.is_nonlazy {
                    sequence.add_load(world, image, &owner, &class.methods)?;
                }
            }
        }
        for category in &facts.nonlazy_categories {
            if let Target::Class(class) = world.target(id, category.class)?
                && sequence.realize(world, class, &mut realized)?
            {
                let owner = format!("{}({})", world.name(class), category.name);
                sequence.add_load(world, id, &owner, &category.methods)?;
            }
        }
        sequence.add_initializers(world, id, facts)?;
    }
    Ok(sequence)
}

impl Sequence {
    /// Returns whether the class exists.
    fn realize<'a>(
        &mut self,
        world: &World<'_, 'a>,
        class: ClassId<'a>,
        realized: &mut Met,
    ) -> Result<bool> {
        let lineage = world.lineage(class, realized)?;
        for (image, _) in lineage.classes {
            self.work[image.0].realized_classes += usize::from(lineage.exists);
        }
        Ok(lineage.exists)
    }

    /// Where the methods are encrypted, being non-lazy is taken to mean having a `+load`.
    fn add_load<'a>(
        &mut self,
        world: &World<'_, 'a>,
        image: ImageId,
        owner: &str,
        methods: &Methods<'a>,
    ) -> Result<()> {
        let address = match world
            .facts(image)
            .methods(methods)
            .map_err(world.blame(image))?
        {
            Some(methods) => methods
                .iter()
                .find(|it| it.is_load())
                .map(|load| load.implementation),
            None => Some(None),
        };
        let Some(address) = address else {
            return Ok(());
        };
        self.work[image.0].load_methods += 1;
        self.add(
            world,
            StepKind::Load,
            image,
            format!("+[{owner} load]"),
            address,
        )
    }

    fn add_initializers(&mut self, world: &World, id: ImageId, facts: &Facts) -> Result<()> {
        let addresses = facts.initializers.iter().flatten().copied();
        let symbols = facts.symbols_at(addresses).map_err(world.blame(id))?;
        for &address in &facts.initializers {
            let names = address.map_or(&[][..], |address| &symbols[&address]);
            let name = match names
                .iter()
                .max_by_key(|symbol| symbol.is_external)
                .map(|it| it.name())
            {
                None | Some(b"") => UNNAMED.to_owned(),
                Some(name) => demangle::symbol(&String::from_utf8_lossy(name)),
            };
            self.add(world, StepKind::Initializer, id, name, address)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        world: &World,
        kind: StepKind,
        image: ImageId,
        name: String,
        address: Option<u64>,
    ) -> Result<()> {
        let image = world.facts(image).path.clone();
        world.spend(image.len() + name.len())?;
        self.steps.push(Step {
            kind,
            image,
            name,
            address,
        });
        Ok(())
    }
}
