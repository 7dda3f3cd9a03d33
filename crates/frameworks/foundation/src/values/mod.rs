//! Numbers, data, dates, URLs and other values.

mod affine_transform;
mod data;
mod date;
mod date_interval;
mod decimal;
mod geometry;
mod null;
mod number;
mod packed_double;
mod range;
mod url;
mod uuid;
mod value;

pub use affine_transform::*;
pub use data::*;
pub use date::*;
pub use date_interval::*;
pub use decimal::*;
pub use geometry::*;
pub use null::*;
pub use number::*;
pub use range::*;
pub use url::*;
pub use uuid::*;
pub use value::*;
