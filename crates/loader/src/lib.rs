//! The dynamic loader: performs a launch plan in this process.
