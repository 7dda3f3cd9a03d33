//! One function for each of objrun's readers. Given any bytes it must return, soon, having kept
//! that reader's promises.
//!
//! `fuzz.sh` drives them with coverage guidance. The `damaged` test drives them with seeded damage
//! to the same seeds, and with everything in `finds/`.

mod closure;
mod encoding;
mod image;
mod report;
mod serialization;
mod text;
mod unwind;
mod values;

/// A name, which is also the folder of its seeds and finds, and the function.
pub type Target = (&'static str, fn(&[u8]));

pub const TARGETS: &[Target] = &[
    ("image", image::structure),
    ("fixups", image::fixups),
    ("metadata", report::file),
    ("bundle", report::bundle),
    ("archive", report::archive),
    ("baseline", report::baseline),
    ("names", report::names),
    ("closure", closure::records),
    ("encodings", encoding::types),
    ("unwind", unwind::tables),
    ("strings", text::strings),
    ("json", serialization::json),
    ("plists", serialization::property_lists),
    ("streams", serialization::streams),
    ("predicates", serialization::predicates),
    ("urls", values::urls),
    ("decimals", values::decimals),
    ("packed", values::packed),
];
