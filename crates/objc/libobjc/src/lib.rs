//! The runtime and its companions as one library, libobjc.so.4.

pub use {objrun_dispatch as dispatch, objrun_gnustep as gnustep, objrun_runtime as runtime};
