//! Shows the unwinder the loader's images.

use objrun_unwind::Sections;

pub struct Images;

impl objrun_unwind::Loader for Images {
    fn sections(&self, address: usize) -> Option<Sections> {
        let process = objrun_loader::process::published()?;
        let loaded = process.image_at(address as u64)?;
        let image = loaded.image()?;
        let [unwind_info, eh_frame] = ["__unwind_info", "__eh_frame"].map(|name| {
            let Some(section) = image.section(name) else {
                return &[][..];
            };
            // SAFETY: no fixup or program writes unwind tables, and they stay mapped while a frame of
            // their image is on a stack.
            unsafe { &*loaded.memory(section) }
        });
        Some(Sections {
            header: loaded.header as usize,
            unwind_info,
            eh_frame,
        })
    }

    fn dladdr(&self, address: usize) -> Option<libc::Dl_info> {
        objrun_loader::describe_address(address as u64)
    }
}
