//! Plans a launch from file bytes: images, symbols and initializer order.

#![forbid(unsafe_code)]
