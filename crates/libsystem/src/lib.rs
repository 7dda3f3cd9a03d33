//! Darwin's C library on top of glibc.
