//! The functions that run when an image is loaded, and when it goes.

use object::macho;

use crate::error::{Result, malformed};
use crate::{Export, Image, Lazy, Section, Value, chains};

impl Image {
    /// The constructors, in the order they run. [`Image::init_routine`] runs before them.
    pub fn constructors(&self) -> Result<Vec<u64>> {
        self.listed_functions(&[macho::S_MOD_INIT_FUNC_POINTERS, macho::S_INIT_FUNC_OFFSETS])
    }

    /// The `-init` routine, then the constructors.
    pub fn initializers(&self) -> Result<Vec<u64>> {
        Ok(self
            .init_routine
            .into_iter()
            .chain(self.constructors()?)
            .collect())
    }

    /// The destructors of `__mod_term_func`. They run last to first.
    pub fn terminators(&self) -> Result<Vec<u64>> {
        self.listed_functions(&[macho::S_MOD_TERM_FUNC_POINTERS])
    }

    fn listed_functions(&self, kinds: &[macho::SectionType]) -> Result<Vec<u64>> {
        let mut functions = Vec::new();
        let mut imports = None;
        for section in self
            .sections
            .iter()
            .filter(|section| kinds.contains(&section.kind))
        {
            let bytes = self.section_data(section)?;
            if functions.len() > self.data.len() / 4 {
                return Err(malformed("its lists of functions overlap"));
            }
            if section.kind == macho::S_INIT_FUNC_OFFSETS {
                let offsets = bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|offset| u32::from_le_bytes(*offset));
                functions.extend(offsets.map(|offset| self.base.wrapping_add(offset.into())));
                continue;
            }
            for pointer in bytes.as_chunks().0 {
                functions.push(match self.unpack(section, u64::from_le_bytes(*pointer))? {
                    Value::Rebase(address) => address,
                    // A weak definition is bound by name, even from its own image.
                    Value::Bind { import, .. } => {
                        let imports = imports
                            .get_or_insert_with(|| self.imports(Lazy::Skip))
                            .as_ref()
                            .map_err(Clone::clone)?;
                        let name = imports
                            .get(import)
                            .ok_or_else(|| chains::stray_import(import))?
                            .name;
                        match self.find_export(name)? {
                            Some(Export::Address { address, .. }) => address,
                            _ => {
                                return Err(malformed(format!(
                                    "{} lists another image's {}",
                                    section.name,
                                    name.escape_ascii()
                                )));
                            }
                        }
                    }
                });
            }
        }
        Ok(functions)
    }

    fn unpack(&self, section: &Section, pointer: u64) -> Result<Value> {
        match &self.tables.chained_fixups {
            Some(command) => chains::unpack(self, command, section.segment, pointer),
            None => Ok(Value::Rebase(pointer)),
        }
    }
}
