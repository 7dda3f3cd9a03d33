//! Interposing: an image's `__interpose` section pairs a replacement with the function it replaces.
//!
//! Every other image is then bound to the replacement. Where several images replace one function,
//! the first loaded is called first, and its own call of the function reaches the next.

use objrun_image::{Lazy, Value};
use objrun_plan::ImageId;

use crate::error::Result;
use crate::image::Loaded;

#[derive(Clone, Copy)]
pub struct Interposer {
    image: ImageId,
    replacement: u64,
    original: u64,
}

/// The pairs of an image whose imports have these `targets`. Its fixups need not have been applied.
pub fn interposers(loaded: &Loaded, targets: &[Option<u64>]) -> Result<Vec<Interposer>> {
    let Some(image) = loaded.image() else {
        return Ok(Vec::new());
    };
    let Some(section) = image.interposing_section() else {
        return Ok(Vec::new());
    };
    let mut pointers = vec![
        0;
        image
            .section_data(section)
            .map_err(|error| loaded.fault(error))?
            .len()
            / 8
    ];
    image
        .for_each_fixup(Lazy::Skip, |fixup| {
            let Some(pointer) =
                pointers.get_mut(fixup.address.wrapping_sub(section.address) as usize / 8)
            else {
                return;
            };
            *pointer = match fixup.value {
                Value::Rebase(address) => loaded.slid(address),
                Value::Bind { import, addend } => {
                    targets[import].map_or(*pointer, |target| target.wrapping_add_signed(addend))
                }
            };
        })
        .map_err(|error| loaded.fault(error))?;
    let pairs = pointers
        .as_chunks()
        .0
        .iter()
        .filter(|pair| !pair.contains(&0));
    Ok(pairs
        .map(|&[replacement, original]| Interposer {
            image: loaded.id,
            replacement,
            original,
        })
        .collect())
}

/// What `client` gets in place of the function at `address`. No client gets the first of all.
pub fn replacement(all: &[Interposer], address: u64, client: Option<ImageId>) -> Option<u64> {
    let chain = all
        .iter()
        .filter(|interposer| interposer.original == address);
    let after_its_own = chain
        .clone()
        .position(|interposer| Some(interposer.image) == client)
        .map_or(0, |own| own + 1);
    chain
        .skip(after_its_own)
        .find(|interposer| Some(interposer.image) != client)
        .map(|interposer| interposer.replacement)
}
