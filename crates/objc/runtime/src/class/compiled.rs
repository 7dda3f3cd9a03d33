//! A class's own list of methods, left in its image until each one is wanted.
//!
//! A program calls few of the methods of the classes that it uses. So realization only hashes their
//! names, and a selector is registered and a [`Method`] made when a search first finds the entry.
//! It is all under the runtime lock.

use std::cell::OnceCell;
use std::sync::LazyLock;

use super::Class;
use super::methods::{Method, lasting};
use crate::metadata::MethodList;
use crate::selector::{Sel, known};
use crate::support::ffi::Text;
use crate::support::maps::{Filter, hash_name};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct NameHash(u32);

impl NameHash {
    #[inline]
    pub fn of(name: Text) -> Self {
        Self(hash_name(name) as u32)
    }
}

pub(super) struct CompiledMethods {
    owner: Class,
    list: MethodList,
    /// These two are in the list's order.
    hashes: Box<[NameHash]>,
    made: Box<[OnceCell<Box<Method>>]>,
    filter: Filter,
}

impl CompiledMethods {
    /// A search reads every hash, so a longer list is better copied and indexed.
    pub const LONGEST: usize = 512;

    pub fn new(owner: Class, list: MethodList) -> Self {
        let hashes: Box<_> = list.iter().map(|entry| NameHash::of(entry.name)).collect();
        Self {
            owner,
            list,
            made: hashes.iter().map(|_| OnceCell::new()).collect(),
            filter: hashes.iter().map(|hash| hash.0 as usize).collect(),
            hashes,
        }
    }

    fn at(&self, index: usize) -> &'static Method {
        let make = || {
            let entry = self.list.get(index);
            Box::new(Method::new(self.owner, Sel::register(entry.name), entry))
        };
        lasting(&**self.made[index].get_or_init(make))
    }

    /// The methods whose names have a hash that is `wanted`.
    #[inline]
    fn matching(&self, wanted: impl Fn(NameHash) -> bool) -> impl Iterator<Item = &'static Method> {
        let found = (self.hashes.iter().enumerate()).filter(move |&(_, &hash)| wanted(hash));
        found.map(|(index, _)| self.at(index))
    }

    /// Of two with one name, the first: a linker that merges categories into their class puts the winner there.
    #[inline]
    pub fn get(&self, selector: Sel, hash: NameHash) -> Option<&'static Method> {
        if !self.filter.may_contain(hash.0 as usize) {
            return None;
        }
        (self.matching(|other| other == hash)).find(|method| method.name == selector)
    }

    pub fn named(&self, name: Text) -> Option<&'static Method> {
        let hash = NameHash::of(name);
        (self.matching(|other| other == hash)).find(|method| method.name.name() == name)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Method> {
        self.matching(|_| true)
    }

    /// Those whose selectors mean something to the runtime.
    pub fn known(&self) -> impl Iterator<Item = &'static Method> {
        static KNOWN: LazyLock<(Filter, Vec<NameHash>)> = LazyLock::new(|| {
            let hashes: Vec<_> = known::all().map(|each| NameHash::of(each.name())).collect();
            (hashes.iter().map(|hash| hash.0 as usize).collect(), hashes)
        });
        let (filter, hashes) = &*KNOWN;
        self.matching(|hash| filter.may_contain(hash.0 as usize) && hashes.contains(&hash))
            .filter(|method| known::contains(method.name))
    }
}
