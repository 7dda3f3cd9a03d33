//! What runs before `main`, in order, and which classes that realizes.
//!
//! Image by image, in the plan's order: the `+load` of each non-lazy class, superclasses first;
//! then that of each category; then the image's initializers.

use objrun_plan::ImageId;

use super::facts::{Facts, Load};
use super::world::{ClassId, Met, Target, World};
use crate::error::Result;
use crate::report::{Step, StepKind, UNNAMED};
use objrun_image::demangle;

pub struct Sequence {
    pub steps: Vec<Step>,
    /// By [`ImageId`].
    pub realized_classes: Vec<usize>,
}

pub fn sequence(world: &World) -> Result<Sequence> {
    let plan = &world.process.plan;
    let mut sequence = Sequence {
        steps: Vec::new(),
        realized_classes: vec![0; plan.next_id().0],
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
            let unscheduled = world.lineage(class, &mut scheduled)?.classes;
            for &(image, index) in unscheduled.iter().rev() {
                if let Some(load) = world.class(image, index).load {
                    let owner = world.name(ClassId::Listed(image, index));
                    sequence.add_load(world, image, &owner, load)?;
                }
            }
        }
        for category in &facts.nonlazy_categories {
            if let Target::Class(class) = world.target(id, category.class)?
                && sequence.realize(world, class, &mut realized)?
                && let Some(load) = category.load
            {
                let owner = format!("{}({})", world.name(class), category.name);
                sequence.add_load(world, id, &owner, load)?;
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
            self.realized_classes[image.0] += usize::from(lineage.exists);
        }
        Ok(lineage.exists)
    }

    fn add_load(&mut self, world: &World, image: ImageId, owner: &str, load: Load) -> Result<()> {
        self.add(
            world,
            StepKind::Load,
            image,
            format!("+[{owner} load]"),
            load.address,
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
