//! NSObject's additions, exceptions, errors, invocations, and key-value coding and observing.

mod assertion_handler;
mod autorelease_pool;
mod coding;
mod comparison;
mod error;
mod exception;
mod forwarding;
mod invocation;
mod key_value_coding;
mod key_value_observing;
mod marked_out;
mod method_signature;
mod object;
mod protocols;
mod proxy;
pub(crate) mod runtime;
mod zone;

pub use error::*;
pub use exception::*;
pub use forwarding::*;
pub use invocation::*;
pub use key_value_coding::*;
pub use key_value_observing::*;
pub use marked_out::MarkedOut;
pub use method_signature::*;
pub use object::*;
pub use protocols::*;
pub use proxy::*;
pub use zone::*;
