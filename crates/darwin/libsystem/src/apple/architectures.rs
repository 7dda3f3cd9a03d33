//! `<mach-o/arch.h>`: the names of processor architectures.

use std::ffi::{CStr, c_char};
use std::sync::LazyLock;

use crate::arch::cpu;
use crate::pointer::{Ptr, Text};

const X86_64: i32 = 0x0100_0007;
const ANY_SUBTYPE: i32 = -1;
const CAPABILITY_BITS: i32 = 0xFF << 24;
const LITTLE: u32 = 1;
const BIG: u32 = 2;

/// `NXArchInfo`.
#[repr(C)]
struct Architecture {
    name: Option<&'static c_char>,
    cpu: i32,
    subtype: i32,
    byte_order: u32,
    description: Option<&'static c_char>,
}

/// Each family's general member comes first. A null name ends the list.
static ALL: LazyLock<Vec<Architecture>> = LazyLock::new(|| {
    // SAFETY: a C string has at least its terminator.
    let text = |text: &'static CStr| unsafe { text.as_ptr().as_ref() };
    let row = |name, cpu, subtype, byte_order, description| Architecture {
        name: text(name),
        cpu,
        subtype,
        byte_order,
        description: text(description),
    };
    vec![
        row(c"x86_64", X86_64, 3, LITTLE, c"Intel x86-64"),
        row(c"x86_64h", X86_64, 8, LITTLE, c"Intel x86-64h Haswell"),
        row(c"i386", 7, 3, LITTLE, c"Intel 80x86"),
        row(c"i486", 7, 4, LITTLE, c"Intel 80486"),
        row(c"arm64", 0x0100_000C, 0, LITTLE, c"ARM64"),
        row(c"arm64v8", 0x0100_000C, 1, LITTLE, c"arm64v8"),
        row(c"arm64e", 0x0100_000C, 2, LITTLE, c"ARM64E"),
        row(c"arm64_32", 0x0200_000C, 1, LITTLE, c"ARM64_32"),
        row(c"arm", 12, 0, LITTLE, c"ARM"),
        row(c"armv6", 12, 6, LITTLE, c"arm v6"),
        row(c"armv7", 12, 9, LITTLE, c"arm v7"),
        row(c"armv7s", 12, 11, LITTLE, c"arm v7s"),
        row(c"armv7k", 12, 12, LITTLE, c"arm v7k"),
        row(c"ppc", 18, 0, BIG, c"PowerPC"),
        row(c"ppc7400", 18, 10, BIG, c"PowerPC 7400"),
        row(c"ppc970", 18, 100, BIG, c"PowerPC 970"),
        row(c"ppc64", 0x0100_0012, 0, BIG, c"PowerPC 64-bit"),
        Architecture {
            name: None,
            cpu: 0,
            subtype: 0,
            byte_order: 0,
            description: None,
        },
    ]
});

extern "C" fn all() -> *const Architecture {
    ALL.as_ptr()
}

extern "C" fn by_number(cpu: i32, subtype: i32) -> Option<&'static Architecture> {
    let mut family = ALL.iter().filter(|it| it.name.is_some() && it.cpu == cpu);
    family.find(|it| subtype == ANY_SUBTYPE || it.subtype == subtype & !CAPABILITY_BITS)
}

extern "C" fn by_name(name: Text) -> Option<&'static Architecture> {
    // SAFETY: each name is the start of a C string.
    let spelled = |start: &c_char| unsafe { CStr::from_ptr(start) }.to_bytes() == name.bytes();
    ALL.iter().find(|it| it.name.is_some_and(spelled))
}

/// A Mac names its processor's 32-bit family here, and programs add the 64-bit flag themselves.
extern "C" fn local() -> Option<&'static Architecture> {
    by_number(cpu::CPU_TYPE as i32, cpu::BASE_SUBTYPE as i32)
}

extern "C" fn release(_architecture: usize) {}

/// `struct fat_arch`: processor, subtype, offset, size and alignment.
type Slice = [i32; 5];

extern "C" fn best_slice(cpu: i32, subtype: i32, slices: Ptr<Slice>, count: u32) -> Ptr<Slice> {
    let general = by_number(cpu, ANY_SUBTYPE).map_or(0, |family| family.subtype);
    let find = |wanted: i32| {
        let matches = |it: &Slice| it[0] == cpu && (it[1] ^ wanted) & !CAPABILITY_BITS == 0;
        slices.slice(count as usize).iter().position(matches)
    };
    find(subtype)
        .or_else(|| find(general))
        .map_or(Ptr::NULL, |index| slices.at(index))
}

fn swap_words(words: Ptr<u32>, count: usize) {
    let swapped: Vec<u32> = words
        .slice(count)
        .iter()
        .map(|word| word.swap_bytes())
        .collect();
    words.copy_from(&swapped);
}

extern "C" fn swap_fat_header(header: Ptr<u32>) {
    swap_words(header, 2);
}

extern "C" fn swap_fat_arch(slices: Ptr<u32>, count: u32) {
    swap_words(slices, count as usize * 5);
}

objrun_exports::exports! {
    own: [swap_fat_header, swap_fat_arch],
    named: [
        "NXGetAllArchInfos" => all,
        "NXGetArchInfoFromCpuType" => by_number,
        "NXGetArchInfoFromName" => by_name,
        "NXGetLocalArchInfo" => local,
        "NXFreeArchInfo" => release,
        "NXFindBestFatArch" => best_slice,
    ],
}
