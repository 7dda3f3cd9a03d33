//! The runtime and its companions as one library, libobjc.so.4.

pub use {objrun_dispatch as dispatch, objrun_foundation as foundation, objrun_runtime as runtime};
