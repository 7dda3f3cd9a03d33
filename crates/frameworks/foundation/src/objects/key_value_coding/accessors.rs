//! Finds the method or variable behind a key, in Apple's documented order. Each thread remembers
//! what it has found. A method is still sent as a message, so a later swizzle takes effect.

use objrun_interface::expansion::RawId;

use super::boxing::Boxing;
use crate::objects::method_signature::layout::Layout;
use crate::objects::runtime::{self, ClassCache, Ivar};
use crate::prelude::*;

/// A class and a key, from which the names of methods are spelled.
pub struct KeyOfClass<'a> {
    pub class: Class,
    key: &'a str,
    capitalized: String,
}

impl<'a> KeyOfClass<'a> {
    pub fn new(class: Class, key: &'a str) -> Self {
        let mut capitalized = key.to_owned();
        if let Some(first) = capitalized.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        Self {
            class,
            key,
            capitalized,
        }
    }

    /// In a pattern, `%` is the key, and `^` is the key with a capital.
    fn spell(&self, pattern: &str) -> String {
        match pattern.contains('%') {
            true => pattern.replace('%', self.key),
            false => pattern.replace('^', &self.capitalized),
        }
    }

    /// The method of that pattern, if the class has it with an argument for each colon.
    pub fn typed_method(&self, pattern: &str) -> Option<(Sel, &'static Layout)> {
        let selector = runtime::selector(&self.spell(pattern));
        let layout = NSMethodSignature::of_method(self.class, selector)?.layout();
        (layout.arguments().len() == 2 + pattern.matches(':').count()).then_some((selector, layout))
    }

    pub fn method(&self, pattern: &str) -> Option<Sel> {
        self.typed_method(pattern).map(|(selector, _)| selector)
    }

    /// The class method of that pattern.
    pub fn class_method(&self, pattern: &str) -> Option<Sel> {
        Some(runtime::selector(&self.spell(pattern)))
            .filter(|&selector| self.class.respondsToSelector(selector))
    }

    /// `slot` is the result or the argument whose type is the property's.
    pub fn accessor(&self, patterns: &[&str], slot: usize) -> Option<Access> {
        let (selector, layout) = patterns
            .iter()
            .find_map(|pattern| self.typed_method(pattern))?;
        Some(Access::Method(
            selector,
            layout,
            Boxing::of(layout.slots[slot].encoding.to_bytes())?,
        ))
    }

    pub fn variable(&self, object: &AnyObject) -> Option<Access> {
        // A tagged pointer has no memory, whatever its class declares.
        if self.class.is_metaclass() || object.is_tagged() {
            return None;
        }
        // SAFETY: this is the method's type.
        if !unsafe {
            self.class
                .send::<bool>(sel!(c"accessInstanceVariablesDirectly"), ())
        } {
            return None;
        }
        let mut names = ["_%", "_is^", "%", "is^"]
            .into_iter()
            .map(|pattern| self.spell(pattern));
        let (ivar, types) = names.find_map(|name| runtime::ivar_named(self.class, &name))?;
        Some(Access::Variable(Variable(
            ivar,
            Boxing::of(types.to_bytes())?,
        )))
    }

    fn to_many(&self) -> Option<Access> {
        let count = self.method("countOf^")?;
        let (one, several) = (self.method("objectIn^AtIndex:"), self.method("%AtIndexes:"));
        Some(if one.or(several).is_some() {
            let index_of = self.method("indexIn^OfObject:");
            Access::Ordered(OrderedGetters {
                count,
                one,
                several,
                index_of,
            })
        } else {
            let (enumerator, member) = (self.method("enumeratorOf^")?, self.method("memberOf^:")?);
            Access::Unordered(UnorderedGetters {
                count,
                enumerator,
                member,
            })
        })
    }
}

/// The slots of a getter's result and of a setter's argument.
pub const RESULT: usize = 0;
pub const ARGUMENT: usize = 3;

pub const SETTERS: &[&str] = &["set^:", "_set^:", "setIs^:"];

#[derive(Clone, Copy)]
pub enum Access {
    Method(Sel, &'static Layout, Boxing),
    Variable(Variable),
    Ordered(OrderedGetters),
    Unordered(UnorderedGetters),
}

#[derive(Clone, Copy)]
pub struct OrderedGetters {
    pub count: Sel,
    pub one: Option<Sel>,
    pub several: Option<Sel>,
    pub index_of: Option<Sel>,
}

#[derive(Clone, Copy)]
pub struct UnorderedGetters {
    pub count: Sel,
    pub enumerator: Sel,
    pub member: Sel,
}

#[derive(Clone, Copy)]
pub struct Variable(Ivar, pub Boxing);

impl Variable {
    fn place(self, object: &AnyObject) -> *mut u8 {
        RawId::of(object)
            .0
            .cast::<u8>()
            .cast_mut()
            .wrapping_offset(runtime::ivar_getOffset(self.0))
    }

    /// # Safety
    /// It is one of the object's variables.
    pub unsafe fn get(self, object: &AnyObject) -> Option<Id> {
        // SAFETY: the caller's promise. The runtime knows which variables are weak.
        unsafe {
            match self.1 {
                Boxing::Object => runtime::object_getIvar(object, self.0).map(AnyObject::to_id),
                boxing => boxing.read(self.place(object)),
            }
        }
    }

    /// # Safety
    /// It is one of the object's variables. Only an object may be nil.
    pub unsafe fn set(self, object: &AnyObject, value: Option<&AnyObject>) {
        // SAFETY: the caller's promise.
        unsafe {
            match (self.1, value) {
                (Boxing::Object, _) | (_, None) => {
                    runtime::object_setIvarWithStrongDefault(object, self.0, value)
                }
                (boxing, Some(value)) => boxing.write(self.place(object), value),
            }
        }
    }
}

thread_local! {
    static GETTERS: ClassCache<String, Option<Access>> = ClassCache::default();
    static SETTERS_FOUND: ClassCache<String, Option<Access>> = ClassCache::default();
}

#[inline]
pub fn getter(object: &AnyObject, key: &NSString) -> Option<Access> {
    let class = object.real_class();
    key.with_text(|key| {
        runtime::remembered(&GETTERS, class, key, || {
            let key = KeyOfClass::new(class, key);
            (key.accessor(&["get^", "%", "is^", "_get^", "_%"], RESULT))
                .or_else(|| key.to_many())
                .or_else(|| key.variable(object))
        })
    })
}

#[inline]
pub fn setter(object: &AnyObject, key: &NSString) -> Option<Access> {
    let class = object.real_class();
    key.with_text(|key| {
        runtime::remembered(&SETTERS_FOUND, class, key, || {
            let key = KeyOfClass::new(class, key);
            key.accessor(SETTERS, ARGUMENT)
                .or_else(|| key.variable(object))
        })
    })
}
