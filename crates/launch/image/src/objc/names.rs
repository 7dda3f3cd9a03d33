//! Names for a stripped image's methods, which its metadata still has.

use super::{List, Metadata, MethodList, Reference};
use crate::error::Result;

/// The class that a symbol such as `_OBJC_CLASS_$_Cart` stands for.
pub fn class_in_symbol(symbol: &[u8]) -> Option<&[u8]> {
    symbol.strip_prefix(b"_OBJC_CLASS_$_")
}

impl Metadata<'_> {
    /// Visits each method's address with its name, as in `-[Cart(Tax) total]`.
    pub fn for_each_method(&self, mut visit: impl FnMut(u64, &str)) -> Result<()> {
        let mut visit_lists = |owner: &str, lists: [MethodList; 2]| -> Result<()> {
            for (sign, list) in ['-', '+'].into_iter().zip(lists) {
                for method in self.methods(list)?.unwrap_or_default() {
                    if let Some(address) = method.implementation {
                        self.memory.spend(owner.len())?;
                        let selector = spelled(self.text(method.selector)?);
                        visit(address, &format!("{sign}[{owner} {selector}]"));
                    }
                }
            }
            Ok(())
        };
        for address in self.addresses(List::Classes)? {
            let class = self.class(address)?;
            visit_lists(
                &spelled(class.name),
                [class.instance_methods, class.class_methods],
            )?;
        }
        for address in self.addresses(List::Categories)? {
            let category = self.category(address)?;
            let class = match category.class {
                Reference::Local(address) => self.class(address).ok().and_then(|class| class.name),
                Reference::Import(import) => class_in_symbol(import.name),
                Reference::Null => None,
            };
            let owner = format!("{}({})", spelled(class), spelled(category.name));
            visit_lists(&owner, [category.instance_methods, category.class_methods])?;
        }
        Ok(())
    }
}

fn spelled(name: Option<&[u8]>) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(name.unwrap_or(b"?"))
}
