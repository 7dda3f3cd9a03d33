//! Typed selectors: aliases that carry a method's signature, which forwarding relies on.
//!
//! Few programs ask which types a name has, so the modules are only searched for them on demand.
//! [`STATE`] is under the runtime lock.

use std::ffi::c_uint;
use std::hash::BuildHasherDefault;

use objrun_runtime::internals::{
    AddressMap, Alias, Locked, MethodList, Out, Runtime, lock_runtime, malloc_list,
};
use objrun_runtime::{Class, Sel, SelRef, Text};

struct State {
    /// For each selector, one alias for each of its signatures.
    known: AddressMap<usize, Vec<&'static Alias>>,
    unsearched_tables: Vec<&'static [Alias]>,
    /// All of GCC's methods, and how many of the lists have been searched.
    methods: Vec<(Class, MethodList)>,
    searched_methods: usize,
}

static STATE: Locked<State> = Locked::new(State {
    known: AddressMap::with_hasher(BuildHasherDefault::new()),
    unsearched_tables: Vec::new(),
    methods: Vec::new(),
    searched_methods: 0,
});

pub(crate) fn add_table(runtime: &mut Runtime, table: &'static [Alias]) {
    STATE.get_mut(runtime).unsearched_tables.push(table);
}

pub(crate) fn add_methods(runtime: &mut Runtime, class: Class, methods: MethodList) {
    STATE.get_mut(runtime).methods.push((class, methods));
}

/// Every list of methods that GCC wrote, in the order of their arrival.
pub(crate) fn method_lists(runtime: &Runtime) -> &[(Class, MethodList)] {
    &STATE.get(runtime).methods
}

/// Signatures are alike if they differ only in their offsets.
fn are_alike(one: Text, other: Text) -> bool {
    let is_type = |byte: &&u8| !byte.is_ascii_digit() && !b"+-".contains(byte);
    let [one, other] = [one, other].map(|types| types.bytes().iter().filter(is_type));
    one.eq(other)
}

impl State {
    /// The alias with these types, which is `make()` if there was none.
    fn alias(
        &mut self,
        selector: Sel,
        types: Text,
        make: impl FnOnce() -> &'static Alias,
    ) -> &'static Alias {
        let aliases = self.known.entry(selector.address()).or_default();
        let is_it = |alias: &&Alias| alias.types.is_some_and(|own| are_alike(own, types));
        (aliases.iter().copied().find(is_it)).unwrap_or_else(|| *aliases.push_mut(make()))
    }

    fn register(&mut self, selector: Sel, types: Text) -> &'static Alias {
        self.alias(selector, types, || {
            Box::leak(Box::new(Alias::new(selector, Some(types.interned()))))
        })
    }

    fn aliases(&mut self, selector: Sel) -> &[&'static Alias] {
        for alias in std::mem::take(&mut self.unsearched_tables)
            .into_iter()
            .flatten()
        {
            if let Some(types) = alias.types {
                self.alias(alias.selector(), types, || alias);
            }
        }
        while let Some(&(_, methods)) = self.methods.get(self.searched_methods) {
            self.searched_methods += 1;
            for (name, types) in methods
                .iter()
                .filter_map(|each| Some((each.name, each.types?)))
            {
                self.register(Sel::register(name), types);
            }
        }
        self.known
            .get(&selector.address())
            .map_or(&[], Vec::as_slice)
    }
}

/// A selector with these types, or a plain one for none.
pub fn typed(selector: Option<Sel>, types: Option<Text>) -> SelRef {
    match selector.zip(types) {
        Some((selector, types)) => STATE
            .get_mut(&mut lock_runtime())
            .register(selector, types)
            .into(),
        None => selector.into(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn sel_registerTypedName(name: Option<Text>, types: Option<Text>) -> SelRef {
    typed(name.map(Sel::register), types)
}

#[unsafe(no_mangle)]
extern "C" fn sel_getTypeEncoding(selector: SelRef) -> Option<Text> {
    selector.alias()?.types
}

/// Null unless the name has exactly one signature.
#[unsafe(no_mangle)]
extern "C" fn sel_getTypedSelector(name: Option<Text>) -> Option<&'static Alias> {
    match *STATE
        .get_mut(&mut lock_runtime())
        .aliases(Sel::register(name?))
    {
        [only] => Some(only),
        _ => None,
    }
}

#[unsafe(no_mangle)]
extern "C" fn sel_copyTypedSelectorList(
    name: Option<Text>,
    count: Out<c_uint>,
) -> *mut &'static Alias {
    let mut runtime = lock_runtime();
    let aliases = name.map(|name| STATE.get_mut(&mut runtime).aliases(Sel::register(name)));
    malloc_list(aliases.unwrap_or_default().iter().copied(), count)
}
