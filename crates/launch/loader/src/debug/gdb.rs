//! gdb's interface for generated code: a list of ELF symbol files in memory, one for each image.
//!
//! gdb keeps a breakpoint on `__jit_debug_register_code`, and reads the list each time it is hit.
//! Finding that breakpoint is how we know, for free, that the files are worth making.

use std::ptr::null_mut;

use object::{LittleEndian as LE, U16, U32, U64, bytes_of, bytes_of_slice, elf};
use objrun_image::Image;
use objrun_locks::{Mutex, Rank};

use super::Function;
use crate::arch;

const REGISTER: u32 = 1;
const UNREGISTER: u32 = 2;

#[repr(C)]
struct Descriptor {
    version: u32,
    action: u32,
    relevant: *mut Entry,
    first: *mut Entry,
}

#[repr(C)]
struct Entry {
    next: *mut Entry,
    previous: *mut Entry,
    file: *const u8,
    size: usize,
}

#[unsafe(no_mangle)]
static mut __jit_debug_descriptor: Descriptor = Descriptor {
    version: 1,
    action: 0,
    relevant: null_mut(),
    first: null_mut(),
};

/// Guards the descriptor and its list. It is a leaf.
static LIST: Mutex<()> = Mutex::new(Rank::Leaf, ());

#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C" fn __jit_debug_register_code(_list: *const Descriptor) {
    arch::just_return!()
}

pub fn is_attached() -> bool {
    // SAFETY: our own code is readable.
    unsafe { arch::is_breakpoint(__jit_debug_register_code as *const ()) }
}

/// An image's place in gdb's list, until this is dropped.
pub struct Registration {
    entry: *mut Entry,
    _file: Vec<u8>,
}

// SAFETY: the entry is only reached while `LIST` is held.
unsafe impl Send for Registration {}
// SAFETY: a shared reference gives access to nothing.
unsafe impl Sync for Registration {}

impl Registration {
    pub fn new(image: &Image, functions: &[Function], slide: u64) -> Registration {
        let file = symbol_file(image, functions, slide);
        let _held = LIST.lock();
        // SAFETY: the lock is held, and every entry in the list is alive.
        let entry = unsafe {
            let next = __jit_debug_descriptor.first;
            let entry = Box::into_raw(Box::new(Entry {
                next,
                previous: null_mut(),
                file: file.as_ptr(),
                size: file.len(),
            }));
            if let Some(next) = next.as_mut() {
                next.previous = entry;
            }
            __jit_debug_descriptor.first = entry;
            tell_gdb(REGISTER, entry);
            entry
        };
        Registration { entry, _file: file }
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let _held = LIST.lock();
        // SAFETY: the lock is held, every entry in the list is alive, and this one came from a box.
        unsafe {
            let Entry { next, previous, .. } = *self.entry;
            match previous.as_mut() {
                Some(previous) => previous.next = next,
                None => __jit_debug_descriptor.first = next,
            }
            if let Some(next) = next.as_mut() {
                next.previous = previous;
            }
            tell_gdb(UNREGISTER, self.entry);
            drop(Box::from_raw(self.entry));
        }
    }
}

unsafe fn tell_gdb(action: u32, entry: *mut Entry) {
    // SAFETY: the caller holds `LIST`.
    unsafe {
        (
            __jit_debug_descriptor.action,
            __jit_debug_descriptor.relevant,
        ) = (action, entry)
    };
    __jit_debug_register_code(&raw const __jit_debug_descriptor);
}

/// An ELF object with no contents: one section that stands for the image's code, and its symbols.
fn symbol_file(image: &Image, functions: &[Function], slide: u64) -> Vec<u8> {
    let start = functions
        .first()
        .map_or(image.base, |function| function.range.start);
    let end = functions
        .last()
        .map_or(image.base, |function| function.range.end);
    let mut strings = b"\0.text\0.symtab\0.strtab\0".to_vec();
    let mut symbols = vec![elf::Sym64::<LE>::default()];
    for Function { name, range } in functions {
        symbols.push(elf::Sym64 {
            st_name: U32::new(LE, strings.len() as u32),
            st_info: elf::SymbolInfo::new(elf::STB_GLOBAL, elf::STT_FUNC),
            st_other: Default::default(),
            st_shndx: U16::new(LE, elf::SymbolSection(1)),
            st_value: U64::new(LE, range.start - start),
            st_size: U64::new(LE, range.end - range.start),
        });
        strings.extend(name.iter().chain(&[0]));
    }
    let symbols = bytes_of_slice(&symbols);

    let section = |name, kind, offset: usize, size: usize| elf::SectionHeader64::<LE> {
        sh_name: U32::new(LE, name),
        sh_type: U32::new(LE, kind),
        sh_offset: U64::new(LE, offset as u64),
        sh_size: U64::new(LE, size as u64),
        sh_flags: Default::default(),
        sh_addr: Default::default(),
        sh_link: Default::default(),
        sh_info: Default::default(),
        sh_addralign: Default::default(),
        sh_entsize: Default::default(),
    };
    let (header_size, section_size) = (
        size_of::<elf::FileHeader64<LE>>(),
        size_of::<elf::SectionHeader64<LE>>(),
    );
    let contents = header_size + 4 * section_size;
    let sections = [
        section(0, elf::SHT_NULL, 0, 0),
        elf::SectionHeader64 {
            sh_flags: U64::new(LE, elf::SHF_ALLOC | elf::SHF_EXECINSTR),
            sh_addr: U64::new(LE, start.wrapping_add(slide)),
            ..section(1, elf::SHT_NOBITS, 0, (end - start) as usize)
        },
        elf::SectionHeader64 {
            sh_link: U32::new(LE, 3),
            sh_info: U32::new(LE, 1),
            sh_entsize: U64::new(LE, size_of::<elf::Sym64<LE>>() as u64),
            ..section(7, elf::SHT_SYMTAB, contents, symbols.len())
        },
        section(15, elf::SHT_STRTAB, contents + symbols.len(), strings.len()),
    ];
    let header = elf::FileHeader64::<LE> {
        e_ident: elf::Ident {
            magic: elf::ELFMAG,
            class: elf::ELFCLASS64,
            data: elf::ELFDATA2LSB,
            version: elf::EV_CURRENT,
            os_abi: elf::ELFOSABI_NONE,
            abi_version: 0,
            padding: [0; 7],
        },
        e_type: U16::new(LE, elf::ET_REL),
        e_machine: U16::new(LE, elf::Machine(objrun_arch::target::ELF_MACHINE)),
        e_version: U32::new(LE, 1),
        e_shoff: U64::new(LE, header_size as u64),
        e_ehsize: U16::new(LE, header_size as u16),
        e_shentsize: U16::new(LE, section_size as u16),
        e_shnum: U16::new(LE, 4),
        e_shstrndx: U16::new(LE, elf::SymbolSection(3)),
        e_entry: Default::default(),
        e_phoff: Default::default(),
        e_flags: Default::default(),
        e_phentsize: Default::default(),
        e_phnum: Default::default(),
    };
    [
        bytes_of(&header),
        bytes_of_slice(&sections),
        symbols,
        &strings,
    ]
    .concat()
}
