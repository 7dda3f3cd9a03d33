//! The host's ICU, loaded at first use.
