//! Numbers, data, dates, URLs and other values.

mod data;
mod date;
mod date_interval;
mod decimal_number;
mod geometry;
mod mutable_data;
mod null;
mod number;
mod packed_double;
mod range;
mod url;
mod uuid;
mod value;

pub use data::*;
pub use date::*;
pub use date_interval::*;
pub use decimal_number::*;
pub use geometry::*;
pub use mutable_data::*;
pub use null::*;
pub use number::*;
pub use range::*;
pub use url::*;
pub use uuid::*;
pub use value::*;
