//! How Darwin describes the processor: in `sysctl`, through Mach, and in the commpage.

use std::arch::x86_64::{__cpuid, __cpuid_count};
use std::ffi::c_int;

use crate::pointer::Ptr;

pub const CACHE_LINE: u16 = 64;
pub const COMMPAGE: usize = 0x7FFF_FFE0_0000;
const COMMPAGE_VERSION: u16 = 14;

/// The host's flag that has `mmap` choose an address which fits in 32 bits.
pub const MAP_LOW_ADDRESSES: c_int = libc::MAP_32BIT;

/// `CPU_SUBTYPE_X86_ARCH1`.
pub const BASE_SUBTYPE: u32 = 4;

/// The names under `hw.optional` that every such processor has.
pub const CONSTANT_FEATURES: &[&str] = &["floatingpoint", "x86_64"];

/// `CPU_TYPE_X86`, which is what a 64-bit Mac reports too.
pub const CPU_TYPE: u32 = 7;

pub struct Feature {
    /// Under `hw.optional`.
    pub name: &'static str,
    /// In the commpage's capabilities.
    pub bit: u8,
    pub is_present: fn() -> bool,
}

macro_rules! features {
    ($($name:literal $bit:literal $rust:tt,)*) => {
        &[$(Feature { name: $name, bit: $bit, is_present: || is_x86_feature_detected!($rust) }),*]
    };
}

pub const FEATURES: &[Feature] = features! {
    "mmx" 0 "mmx", "sse" 1 "sse", "sse2" 2 "sse2", "sse3" 3 "sse3", "supplementalsse3" 8 "ssse3",
    "sse4_1" 10 "sse4.1", "sse4_2" 11 "sse4.2", "aes" 12 "aes", "avx1_0" 24 "avx",
    "rdrand" 25 "rdrand", "f16c" 26 "f16c", "enfstrg" 27 "ermsb", "fma" 28 "fma",
    "avx2_0" 29 "avx2", "bmi1" 30 "bmi1", "bmi2" 31 "bmi2", "rtm" 32 "rtm", "adx" 34 "adx",
    "avx512f" 38 "avx512f", "avx512cd" 39 "avx512cd", "avx512dq" 40 "avx512dq",
    "avx512bw" 41 "avx512bw", "avx512ifma" 42 "avx512ifma", "avx512vbmi" 43 "avx512vbmi",
    "avx512vl" 44 "avx512vl",
};

/// `CPU_SUBTYPE_X86_64_H` or [`BASE_SUBTYPE`].
pub fn cpu_subtype() -> u32 {
    if is_x86_feature_detected!("avx2") {
        8
    } else {
        BASE_SUBTYPE
    }
}

/// What `machdep.cpu` shows of `cpuid`.
pub struct Identity {
    pub signature: u32,
    pub features: u64,
    pub more_features: u32,
}

/// `None` on a processor for which Darwin has no such values.
pub fn identity() -> Option<Identity> {
    let first = __cpuid(1);
    Some(Identity {
        signature: first.eax,
        features: u64::from(first.ecx) << 32 | u64::from(first.edx),
        more_features: __cpuid_count(7, 0).ebx,
    })
}

/// Darwin's spelling of a flag in `/proc/cpuinfo`.
pub fn darwin_flag(flag: &str) -> String {
    match flag {
        "pni" => "SSE3".into(),
        "avx" => "AVX1.0".into(),
        _ => flag.replace("sse4_", "sse4.").to_uppercase(),
    }
}

pub fn capabilities(processors: u8) -> u64 {
    /// 64-byte cache lines, thread-locals at the GS base, and 64-bit code.
    const ALWAYS: u64 = 0x2A0;
    let present = FEATURES.iter().filter(|feature| (feature.is_present)());
    present.fold(ALWAYS | u64::from(processors) << 16, |all, feature| {
        all | 1 << feature.bit
    })
}

/// Safe in a signal handler.
pub fn fill_commpage(page: Ptr<u8>, processors: u8) {
    let capabilities = capabilities(processors);
    page.copy_from(b"commpage 64-bit");
    page.at(0x10).cast().set(capabilities);
    page.at(0x1E).cast().set(COMMPAGE_VERSION);
    page.at(0x20).cast().set(capabilities as u32);
    page.at(0x26).cast().set(CACHE_LINE);
    page.at(0x34).copy_from(&[processors; 3]);
}
