//! NSObject's additions, exceptions, errors, invocations, and key-value coding and observing.

mod error;
mod exception;
mod invocation;
mod method_signature;
mod protocols;

pub use error::*;
pub use exception::*;
pub use invocation::*;
pub use method_signature::*;
pub use protocols::*;
