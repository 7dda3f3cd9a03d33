//! A Mach-O file, asked all that a loader asks.

use objrun_image::{Arch, Bytes, Image, Lazy, Value};

fn slices(data: &[u8]) -> impl Iterator<Item = Image> {
    let file = Bytes::copy_from_slice(data);
    [Arch::X86_64, Arch::Arm64, Arch::Arm64e]
        .into_iter()
        .filter_map(move |arch| Image::parse(&file, arch).ok())
}

/// Load commands, layout, symbols, exports and lists of functions.
pub fn structure(data: &[u8]) {
    _ = objrun_image::architectures(data);
    for image in slices(data) {
        if image.check_loadable().is_ok() {
            let span = image.span();
            for segment in image.segments.iter().filter(|segment| segment.is_mapped()) {
                assert!(span.start <= segment.address && segment.range().end <= span.end);
            }
        }
        for section in &image.sections {
            _ = image.section_data(section);
        }
        for symbol in image.symbols().into_iter().flatten().take(32) {
            _ = image.find_export(symbol.name());
            _ = image.symbol_at(symbol.address);
        }
        _ = (image.initializers(), image.terminators());
        _ = image.function_starts().count();
        _ = image.called_imports().map(Iterator::count);
        _ = objrun_image::objc::Metadata::new(&image)
            .and_then(|objc| objc.for_each_method(|_, _| {}));
    }
}

/// Fixups, listed and applied.
pub fn fixups(data: &[u8]) {
    for image in slices(data) {
        for index in 0..image.segments.len() {
            _ = image.bytes_to_fix(index);
        }
        for offset in 0..32 {
            _ = image.lazy_bind_at(offset);
        }
        let Ok(imports) = image.imports(Lazy::Include) else {
            continue;
        };
        _ = image.for_each_fixup(Lazy::Include, |fixup| {
            if let Value::Bind { import, .. } = fixup.value {
                assert!(import < imports.len());
            }
        });
        if image.check_loadable().is_ok() {
            let mut segments: Vec<_> = (image.segments.iter())
                .map(|segment| match segment.is_writable() {
                    true => image.segment_data(segment).to_vec(),
                    false => Vec::new(),
                })
                .collect();
            let mut memory: Vec<_> = segments.iter_mut().map(Vec::as_mut_slice).collect();
            let targets = vec![Some(0x7000_0000); imports.len()];
            _ = image.apply_fixups(Lazy::Include, &mut memory, 0x10_0000, &targets);
        }
    }
}
