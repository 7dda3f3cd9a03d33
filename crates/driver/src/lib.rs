//! The compiler driver: clang with objrun's target, headers and libraries.
