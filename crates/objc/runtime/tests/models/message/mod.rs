#[path = "../../../src/message/cache.rs"]
pub mod cache;

pub mod sending;

use std::num::NonZero;

use crate::class::Class;
use crate::selector::Sel;

#[derive(Clone, Copy, PartialEq)]
pub struct Imp(pub NonZero<usize>);

/// The code of a `+initialize`.
#[derive(Clone, Copy)]
pub struct Code(pub fn(Class));

impl Code {
    pub unsafe fn call<A, R: Default>(self, class: Class, _: Sel, _: A) -> R {
        self.0(class);
        R::default()
    }
}
