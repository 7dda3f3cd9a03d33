//! libdispatch, for Mach-O and native programs.
