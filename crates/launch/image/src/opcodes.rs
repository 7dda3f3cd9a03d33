//! Fixups as opcode streams (`LC_DYLD_INFO`): rebases, binds, lazy binds and weak binds.
//!
//! The format has no table of imports. Each run of binds to one symbol counts as an import.

use object::read::macho::{Bind, BindIterator, RebaseOperation as Rebase};
use object::{LittleEndian as LE, macho};

use crate::error::{Error, Result, malformed};
use crate::fixup_types::{Edit, too_many_fixups};
use crate::{Binding, Image, Import, Lazy};

type Info = macho::DyldInfoCommand<LE>;

const POINTER_SIZE: u8 = 8;

pub fn imports<'a>(image: &'a Image, info: &Info, lazy: Lazy) -> Result<Vec<Import<'a>>> {
    let mut imports = Vec::new();
    let (mut binds, mut names) = (image.fixup_budget(), image.name_budget());
    for &binding in streams(lazy) {
        for_each_bind(image, info, binding, |bind, starts_run| {
            binds = binds.checked_sub(1).ok_or_else(too_many_fixups)?;
            if starts_run {
                names.spend(bind.symbol)?;
                imports.push(import(image, bind, binding)?);
            }
            Ok(())
        })?;
    }
    Ok(imports)
}

pub fn for_each(
    image: &Image,
    info: &Info,
    lazy: Lazy,
    mut visit: impl FnMut(Edit) -> Result<()>,
) -> Result<()> {
    for_each_rebase_run(image, info, |run| {
        (0..run.count).try_for_each(|index| {
            visit(Edit {
                segment: run.segment,
                offset: run.offset.wrapping_add(index.wrapping_mul(run.stride)),
                bind: None,
            })
        })
    })?;
    let mut imports = 0;
    for &binding in streams(lazy) {
        for_each_bind(image, info, binding, |bind, starts_run| {
            imports += usize::from(starts_run);
            visit(Edit {
                segment: bind.segment_index.into(),
                offset: bind.segment_offset,
                bind: Some((imports - 1, bind.addend)),
            })
        })?;
    }
    Ok(())
}

/// Evenly spaced rebases.
pub struct Run {
    pub segment: usize,
    pub offset: u64,
    pub count: u64,
    pub stride: u64,
}

/// A whole method list is one run, so this is several times quicker than a rebase at a time.
pub fn for_each_rebase_run(
    image: &Image,
    info: &Info,
    mut visit: impl FnMut(Run) -> Result<()>,
) -> Result<()> {
    let (mut segment, mut offset) = (usize::MAX, 0u64);
    for operation in info.rebase_operations(LE, image.data())? {
        let (count, skip) = match operation?.1 {
            Rebase::Done => break,
            Rebase::SetType { kind } => {
                check_type(kind.0, "REBASE")?;
                continue;
            }
            Rebase::SetSegmentAndOffset {
                index,
                offset: start,
            } => {
                (segment, offset) = (index.into(), start);
                continue;
            }
            Rebase::AddAddr { offset } => (0, offset),
            Rebase::AddAddrScaled { count } => (0, 8 * u64::from(count)),
            Rebase::DoRebaseTimes { count } => (count, 0),
            Rebase::DoRebaseAddAddr { offset } => (1, offset),
            Rebase::DoRebaseTimesSkipping { count: 0, .. } => continue,
            Rebase::DoRebaseTimesSkipping { count, skip } => (count, skip),
        };
        if count == 0 {
            offset = offset.wrapping_add(skip);
        } else {
            let stride = skip.wrapping_add(8);
            visit(Run {
                segment,
                offset,
                count,
                stride,
            })?;
            offset = offset.wrapping_add(count.wrapping_mul(stride));
        }
    }
    Ok(())
}

impl Image {
    /// The lazy bind that a stub names by its offset: its import, its pointer's address, and its addend.
    pub fn lazy_bind_at(&self, offset: u32) -> Result<(Import<'_>, u64, i64)> {
        let absent = || malformed(format!("a stub names no lazy bind at offset {offset:#x}"));
        let mut info = self.tables.dyld_info.ok_or_else(absent)?;
        info.lazy_bind_off
            .set(LE, info.lazy_bind_off.get(LE).wrapping_add(offset));
        info.lazy_bind_size
            .set(LE, info.lazy_bind_size.get(LE).saturating_sub(offset));
        let bind = info
            .lazy_binds(LE, self.data(), POINTER_SIZE)?
            .next()?
            .ok_or_else(absent)?;
        let (index, offset) = (bind.segment_index.into(), bind.segment_offset);
        match self.segments.get::<usize>(index) {
            Some(segment)
                if segment.is_writable() && offset.is_multiple_of(8) && offset < segment.size =>
            {
                Ok((
                    import(self, &bind, Binding::Lazy)?,
                    segment.address + offset,
                    bind.addend,
                ))
            }
            _ => Err(self.stray_fixup(index, offset)),
        }
    }
}

fn streams(lazy: Lazy) -> &'static [Binding] {
    // ld64 gives a lazy pointer to a weak definition an ordinary bind, so the last two never meet.
    let all = &[Binding::AtLoad, Binding::Override, Binding::Lazy];
    if lazy == Lazy::Include {
        all
    } else {
        &all[..2]
    }
}

fn for_each_bind<'a>(
    image: &'a Image,
    info: &Info,
    binding: Binding,
    mut visit: impl FnMut(&Bind<'a>, bool) -> Result<()>,
) -> Result<()> {
    let data = image.data();
    let binds: BindIterator = match binding {
        Binding::AtLoad => {
            refuse_threaded(info.bind_data(LE, data)?)?;
            info.binds(LE, data, POINTER_SIZE)?
        }
        Binding::Override => info.weak_binds(LE, data, POINTER_SIZE)?,
        Binding::Lazy => info.lazy_binds(LE, data, POINTER_SIZE)?,
    };
    let mut run = None;
    for bind in binds {
        let bind = bind?;
        check_type(bind.kind.0, "BIND")?;
        let symbol = Some((bind.symbol.as_ptr(), bind.dylib));
        visit(&bind, run != symbol)?;
        run = symbol;
    }
    Ok(())
}

fn import<'a>(image: &Image, bind: &Bind<'a>, binding: Binding) -> Result<Import<'a>> {
    let weak = bind.flags.0 & macho::BIND_SYMBOL_FLAGS_WEAK_IMPORT.0 != 0;
    Ok(Import {
        name: bind.symbol,
        library: image.ordinal(bind.dylib.0)?,
        weak,
        binding,
    })
}

/// The first arm64e toolchains chained their binds with an opcode that opens the stream.
fn refuse_threaded(stream: &[u8]) -> Result<()> {
    match stream.first() {
        Some(byte) if byte & macho::BIND_OPCODE_MASK == macho::BIND_OPCODE_THREADED.0 => {
            Err(Error::Unsupported("BIND_OPCODE_THREADED".into()))
        }
        _ => Ok(()),
    }
}

/// Rebases and binds number their types alike.
#[inline]
fn check_type(kind: u8, prefix: &str) -> Result<()> {
    let name = match macho::BindType(kind) {
        macho::BIND_TYPE_POINTER => return Ok(()),
        macho::BIND_TYPE_TEXT_ABSOLUTE32 => "TEXT_ABSOLUTE32".to_owned(),
        macho::BIND_TYPE_TEXT_PCREL32 => "TEXT_PCREL32".to_owned(),
        _ => kind.to_string(),
    };
    Err(Error::Unsupported(format!(
        "the fixup type {prefix}_TYPE_{name}"
    )))
}
