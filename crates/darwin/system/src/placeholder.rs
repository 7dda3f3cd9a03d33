//! Placeholders for the classes of absent frameworks, so that an app's own subclasses can load.
//!
//! A placeholder is a subclass of NSObject that is listed in no image. Subclasses and categories
//! work. Making an instance of the placeholder itself, or sending a message that only the real
//! class could answer, stops the program.
//!
//! The one lock is a leaf.

use std::collections::BTreeMap;
use std::ffi::CString;

use objrun_exports::Address;
use objrun_libobjc::runtime::{
    Class, Id, NSObject, Object, SelRef, declare_class, methods, twin_named,
};
use objrun_loader::Lacking;
use objrun_locks::{Mutex, Rank};

use crate::stand_in::Use;

/// The model for them all.
#[derive(Clone, Copy)]
struct Placeholder;

declare_class!(Placeholder {
    name: c"Placeholder",
    superclass: NSObject,
    methods: methods! {
        c"init", c"@16@0:8" => init;
        c"forwardingTargetForSelector:", c"@24@0:8:16" => unanswered;
    },
    class_methods: methods! { c"forwardingTargetForSelector:", c"@24@0:8:16" => unanswered; },
});

/// Each placeholder by its name, with the import that first asked for it.
static CLASSES: Mutex<BTreeMap<CString, (Class, Use)>> = Mutex::new(Rank::Leaf, BTreeMap::new());

/// The placeholder, if the symbol is a class or a metaclass.
pub fn class_for(lacking: Lacking) -> Option<Address> {
    let of_class = lacking.symbol.strip_prefix(b"_OBJC_CLASS_$_");
    let name = of_class.or_else(|| lacking.symbol.strip_prefix(b"_OBJC_METACLASS_$_"))?;
    let mut classes = CLASSES.lock();
    let &mut (class, _) = (classes.entry(CString::new(name).ok()?)).or_insert_with_key(|name| {
        let class = twin_named::<Placeholder>(Box::leak(name.clone().into()));
        (class, Use::of(lacking))
    });
    let half = of_class.map_or(class.metaclass(), |_| class);
    Address::new(half.as_ptr())
}

/// Stops the program if one of `halves` is a placeholder or its metaclass.
fn stop_at(halves: impl Iterator<Item = Class>, selector: &str) {
    for half in halves {
        let classes = CLASSES.lock();
        let mut placeholders = classes.values();
        if let Some((_, first_use)) =
            placeholders.find(|(class, _)| [*class, class.metaclass()].contains(&half))
        {
            let mut used = first_use.clone();
            drop(classes);
            used.symbol = format!("{}[{half} {selector}]", half.sign());
            used.stop();
        }
    }
}

extern "C" fn init(this: Object) -> Object {
    stop_at([this.class()].into_iter(), "init");
    this
}

extern "C" fn unanswered(this: Object, _: SelRef, selector: SelRef) -> Id {
    stop_at(this.class().lineage(), &selector.get()?.to_string());
    None
}
