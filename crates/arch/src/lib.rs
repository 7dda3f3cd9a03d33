//! What depends on the processor, for every other crate. It holds no policy and takes no lock.
//!
//! [`encoding`], [`types`] and [`convention`] are the same everywhere. They lead from the text of a
//! method's signature to the register or stack slot of each argument.
//!
//! A processor is one folder, which supplies the rest:
//!
//! | Module | Supplies |
//! |---|---|
//! | [`registers`] | Calls into Rust from the middle of a call, and the saved arguments |
//! | [`frames`] | Calls of any signature, made or received at run time, and [`receive_calls!`] |
//! | [`variadic`](mod@variadic) | A reader for Darwin's `va_list`, and [`variadic!`] |
//! | [`system`] | The thread pointer, and system calls |
//! | [`code`] | The instruction cache, [`tail_call!`], [`pass_return_address!`] and [`weak_symbol!`] |
//! | [`pages`] | The sizes of the host's pages and of Mach-O's |
//! | [`target`] | The processor's names and numbers in triples, Mach-O and ELF |
//! | [`object`] | The bits of an isa and of a tagged pointer |
//! | `placement` | The rules behind [`convention::Call`], and the size of a `long double` |
//!
//! Assembly that only one crate needs is in that crate's own `src/arch`.

pub mod convention;
pub mod encoding;
pub mod types;

#[cfg(target_arch = "x86_64")]
#[path = "x86_64/mod.rs"]
mod processor;
#[cfg(not(target_arch = "x86_64"))]
compile_error!("objrun does not support this processor");

pub use processor::{code, frames, object, pages, registers, system, target, variadic};

/// Makes this library's own uses of its symbols mean its own, whichever library is loaded first.
#[macro_export]
macro_rules! protect_symbols {
    ($($name:ident),+ $(,)?) => {
        ::std::arch::global_asm!($(concat!(".protected ", stringify!($name))),+);
    };
}
