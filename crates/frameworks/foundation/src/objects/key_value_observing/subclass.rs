//! The subclass that an object has while it is observed, whose mutators announce their changes.
//!
//! It is made from the object's present class, so another library's subclass keeps its effect. Each
//! mutator is overridden by a [`Hook`], which passes on the whole call and so serves for any type.

use std::ffi::c_void;
use std::rc::Rc;
use std::sync::{LazyLock, OnceLock};

use hashbrown::HashMap;
use objrun_arch::frames::CallFrame;
use objrun_arch::receive_calls;
use objrun_interface::expansion::{RawId, closure_of, permanent_block};
use parking_lot::Mutex;

use super::changes::{Change, notifying};
use crate::objects::key_value_coding::accessors::{KeyOfClass, SETTERS};
use crate::objects::key_value_coding::mutable_views::{
    ADDERS, INDEX_REMOVERS, INSERTERS, INTERSECTOR, REMOVERS, REPLACERS,
};
use crate::objects::method_signature::layout::Layout;
use crate::objects::runtime::{self, ClassCache, Imp, c_name};
use crate::prelude::*;

/// How a class wants one of its keys observed.
#[derive(Clone)]
pub struct Plan {
    pub is_automatic: bool,
    pub subclass: Option<Class>,
    /// The paths that the key depends on.
    pub causes: Rc<[String]>,
}

thread_local! {
    static PLANS: ClassCache<String, Plan> = ClassCache::default();
}

/// Also gives the subclass its hooks for the key.
pub fn plan(object: &AnyObject, key: &NSString) -> Plan {
    let class = object.real_class();
    runtime::remembered(&PLANS, class, &*key.text(), || {
        let stated = if class.is_metaclass() {
            object.class()
        } else {
            original_of(class).unwrap_or(class)
        };
        // SAFETY: these are the methods' types.
        let (is_automatic, causes) = unsafe {
            (
                stated.send(sel!(c"automaticallyNotifiesObserversForKey:"), (key,)),
                stated.send::<Option<Id>>(sel!(c"keyPathsForValuesAffectingValueForKey:"), (key,)),
            )
        };
        let causes = causes
            .iter()
            .flat_map(|causes| objects_in(causes))
            .map(|path| path.to_string())
            .collect();
        let can_change_class = is_automatic && !class.is_metaclass() && !object.is_tagged();
        Plan {
            is_automatic,
            causes,
            subclass: can_change_class
                .then(|| hook_mutators(class, key))
                .flatten(),
        }
    })
}

#[derive(Default)]
struct Subclasses {
    by_original: HashMap<Class, Class>,
    hooks: HashMap<(Class, Sel), &'static Hook>,
}

static SUBCLASSES: LazyLock<Mutex<Subclasses>> = LazyLock::new(Mutex::default);

/// The superclass, if the class is one of ours.
fn original_of(class: Class) -> Option<Class> {
    class
        .real_superclass()
        .filter(|original| SUBCLASSES.lock().by_original.get(original) == Some(&class))
}

/// Moves the object to the subclass, unless it is already there or in one that was made from that.
pub fn enter(object: &AnyObject, subclass: Class) {
    if subclass.real_superclass() == Some(object.real_class()) {
        // SAFETY: the subclass adds no variables.
        unsafe { runtime::object_setClass(object, subclass) };
    }
}

/// Gives the object its class back, unless another library has changed that since.
pub fn leave(object: &AnyObject) {
    if let Some(original) = original_of(object.real_class()) {
        // SAFETY: as in `enter`.
        unsafe { runtime::object_setClass(object, original) };
    }
}

fn subclass_of(original: Class) -> Class {
    let subclass = *SUBCLASSES
        .lock()
        .by_original
        .entry(original)
        .or_insert_with(|| {
            let mut name = format!("NSKVONotifying_{original}");
            // SAFETY: the name and the encodings are C strings, and each method has its type.
            unsafe {
                let subclass = loop {
                    match runtime::objc_allocateClassPair(original, c_name(&name).as_ptr(), 0) {
                        Some(subclass) => break subclass,
                        None => name.push('_'),
                    }
                };
                let stated_class = ClassAnswer::new(move |object| match object.real_class() {
                    class if class == subclass => original.class(),
                    class => class.class(),
                });
                let code = runtime::imp_implementationWithBlock(RawId::of(&*stated_class).0);
                runtime::class_addMethod(subclass, sel!(c"class"), code, c"#16@0:8".as_ptr());
                runtime::class_addMethod(
                    subclass,
                    sel!(c"_isKVOA"),
                    yes as Imp,
                    c"c16@0:8".as_ptr(),
                );
                runtime::objc_registerClassPair(subclass);
                subclass
            }
        });
    // `+initialize` must not be left for `enter`, which runs under a lock.
    runtime::class_getMethodImplementation(subclass, sel!(c"class"));
    subclass
}

#[block]
type ClassAnswer = fn(&AnyObject) -> Class;

extern "C" fn yes() -> bool {
    true
}

/// What a mutator does, and which of its arguments says to what.
#[derive(Clone, Copy)]
enum Effect {
    Setting,
    AtIndex(NSKeyValueChange, usize),
    AtIndexes(NSKeyValueChange, usize),
    WithObject(NSKeyValueSetMutationKind),
    WithSet(NSKeyValueSetMutationKind),
    /// On a dictionary, for any key.
    OnEntry(usize),
    OnAllEntries,
}

fn mutators() -> impl Iterator<Item = (&'static str, Effect)> {
    use {Effect::*, NSKeyValueChange as Kind, NSKeyValueSetMutationKind as Mutation};
    SETTERS.iter().map(|&pattern| (pattern, Setting)).chain([
        (INSERTERS[0], AtIndex(Kind::INSERTION, 1)),
        (INSERTERS[1], AtIndexes(Kind::INSERTION, 1)),
        (INDEX_REMOVERS[0], AtIndex(Kind::REMOVAL, 0)),
        (INDEX_REMOVERS[1], AtIndexes(Kind::REMOVAL, 0)),
        (REPLACERS[0], AtIndex(Kind::REPLACEMENT, 0)),
        (REPLACERS[1], AtIndexes(Kind::REPLACEMENT, 0)),
        (ADDERS[0], WithObject(Mutation::UNION)),
        (ADDERS[1], WithSet(Mutation::UNION)),
        (REMOVERS[0], WithObject(Mutation::MINUS)),
        (REMOVERS[1], WithSet(Mutation::MINUS)),
        (INTERSECTOR, WithSet(Mutation::INTERSECT)),
    ])
}

/// The primitives, and what Foundation's own dictionary does without them.
fn dictionary_mutators(class: Class) -> impl Iterator<Item = (&'static str, Effect)> {
    let is_ours = class.inherits_from(NSMutableDictionary::of([]).real_class());
    let shortcuts = [
        ("setObject:forKeyedSubscript:", Effect::OnEntry(1)),
        ("removeAllObjects", Effect::OnAllEntries),
    ];
    [
        ("setObject:forKey:", Effect::OnEntry(1)),
        ("removeObjectForKey:", Effect::OnEntry(0)),
    ]
    .into_iter()
    .chain(shortcuts.into_iter().filter(move |_| is_ours))
}

/// Whether the class is one of CoreFoundation's or a block's, whose instances may be read-only.
fn is_plain_value(class: Class) -> bool {
    runtime::class_respondsToSelector(class, sel!(c"_cfTypeID"))
        || Class::named(c"NSBlock").is_some_and(|blocks| class.inherits_from(blocks))
}

/// The subclass for the class's instances, unless they are plain values with nothing to hook.
fn hook_mutators(class: Class, key: &NSString) -> Option<Class> {
    let original = class.lineage().find_map(original_of).unwrap_or(class);
    let text = key.text();
    let names = KeyOfClass::new(original, &text);
    let patterns: Vec<_> = match original.inherits_from(NSMutableDictionary::CLASS) {
        true => dictionary_mutators(original).collect(),
        false => mutators().collect(),
    };
    let (mut subclass, mut has_setter) = (None, false);
    for (pattern, effect) in patterns {
        let Some((selector, layout)) = names
            .typed_method(pattern)
            .filter(|(_, layout)| effect.fits(layout))
        else {
            continue;
        };
        // One setter often calls another, so only the one that key-value coding would use is hooked.
        if matches!(effect, Effect::Setting) && std::mem::replace(&mut has_setter, true) {
            continue;
        }
        let subclass = *subclass.get_or_insert_with(|| subclass_of(original));
        Hook::install(
            Hook {
                original,
                selector,
                layout,
                effect,
                key: key.retained(),
                other_key: OnceLock::new(),
            },
            subclass,
        );
    }
    subclass.or_else(|| (!is_plain_value(original)).then(|| subclass_of(original)))
}

impl Effect {
    /// Whether a method that has the name of such a mutator has its type too.
    fn fits(self, layout: &Layout) -> bool {
        let is = |argument: usize, letters: &[u8]| {
            layout.arguments()[2 + argument]
                .bare_encoding()
                .first()
                .is_some_and(|letter| letters.contains(letter))
        };
        !layout.displaces_receiver()
            && match self {
                Self::AtIndex(_, argument) => {
                    is(argument, b"QqIi") && (argument == 0 || is(0, b"@#"))
                }
                Self::AtIndexes(_, argument) | Self::OnEntry(argument) => {
                    is(argument, b"@") && is(0, b"@")
                }
                Self::WithObject(_) | Self::WithSet(_) => is(0, b"@#"),
                Self::Setting | Self::OnAllEntries => true,
            }
    }
}

struct Hook {
    original: Class,
    selector: Sel,
    layout: &'static Layout,
    effect: Effect,
    key: Retained<NSString>,
    /// `name` and `Name` have the same mutators.
    other_key: OnceLock<Retained<NSString>>,
}

receive_calls!(hook_entry => enter_hook);

impl Hook {
    fn install(self, subclass: Class) {
        let Some(types) = runtime::method_types(self.original, self.selector) else {
            return;
        };
        let mut subclasses = SUBCLASSES.lock();
        if let Some(&hook) = subclasses.hooks.get(&(subclass, self.selector)) {
            drop(subclasses);
            if !hook.key.isEqualToString(Some(&self.key)) {
                _ = hook.other_key.set(self.key);
            }
            return;
        }
        let hook: &Self = Box::leak(Box::new(self));
        subclasses.hooks.insert((subclass, hook.selector), hook);
        // SAFETY: the entry takes any call, and finds the hook in its block.
        unsafe {
            let block = permanent_block(hook, hook_entry as Imp);
            runtime::class_addMethod(
                subclass,
                hook.selector,
                runtime::imp_implementationWithBlock(block.0),
                types.as_ptr(),
            );
        }
    }

    fn announcing(&self, object: &AnyObject, change: Change, make: impl FnOnce()) {
        notifying(object, &self.key, change, || match self.other_key.get() {
            Some(key) => notifying(object, key, change, make),
            None => make(),
        });
    }
}

/// A method that is a block is called with the block and then the receiver.
unsafe extern "C-unwind" fn enter_hook(frame: &mut CallFrame) {
    let words = [0, 1, 2, 3].map(|number| *frame.word(number));
    let pointer = |number: usize| RawId(std::ptr::with_exposed_provenance::<c_void>(words[number]));
    // SAFETY: the block is a hook's, and `fits` has checked which arguments are objects.
    let (hook, object, argument) = unsafe {
        let argument = move |index: usize| pointer(2 + index).borrow::<AnyObject>();
        (
            closure_of::<Hook>(pointer(0)),
            &*pointer(1).0.cast::<AnyObject>(),
            argument,
        )
    };
    let mut make = || {
        // SAFETY: a selector is a word, and the original method has the hook's signature.
        unsafe {
            (*frame.word(0), *frame.word(1)) = (
                words[1],
                std::mem::transmute::<Sel, *const ()>(hook.selector).expose_provenance(),
            );
            frame.call(
                runtime::class_getMethodImplementation(hook.original, hook.selector),
                &hook.layout.call,
            );
        }
    };
    match hook.effect {
        Effect::Setting => hook.announcing(object, Change::Setting, make),
        Effect::AtIndex(kind, place) => {
            let unused = 8 * (size_of::<usize>() - hook.layout.arguments()[2 + place].size);
            let indexes = NSIndexSet::of([words[2 + place] << unused >> unused]);
            hook.announcing(object, Change::Indexed(kind, &indexes), make);
        }
        Effect::AtIndexes(kind, place) => match argument(place) {
            Some(indexes) => hook.announcing(object, Change::Indexed(kind, indexes.cast()), make),
            None => make(),
        },
        Effect::WithObject(mutation) => {
            hook.announcing(
                object,
                Change::OfSet(mutation, &NSSet::of(argument(0).map(AnyObject::to_id))),
                make,
            );
        }
        Effect::WithSet(mutation) => match argument(0).and_then(AnyObject::as_kind) {
            Some(objects) => hook.announcing(object, Change::OfSet(mutation, objects), make),
            None => hook.announcing(object, Change::Setting, make),
        },
        Effect::OnEntry(place) => match argument(place).and_then(AnyObject::as_kind::<NSString>) {
            // The dictionary may be all that keeps the key.
            Some(key) => notifying(object, &key.retained(), Change::Setting, make),
            None => make(),
        },
        Effect::OnAllEntries => {
            let keys = object.cast::<NSDictionary>().allKeys();
            let names = Vec::from_iter(
                keys.iter()
                    .filter(|key| key.isKindOfClass(NSString::CLASS))
                    .map(Retained::cast::<NSString>),
            );
            names
                .iter()
                .for_each(|key| object.willChangeValueForKey(Some(key)));
            make();
            names
                .iter()
                .rev()
                .for_each(|key| object.didChangeValueForKey(Some(key)));
        }
    }
}
