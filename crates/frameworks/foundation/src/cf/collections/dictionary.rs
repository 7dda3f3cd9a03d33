//! CFDictionary.

use std::ffi::c_void;

use super::callbacks::*;
use crate::cf::base::*;
use crate::collections::collection_parts::*;
use crate::prelude::*;

cf_type!(CFDictionaryGetTypeID for NSDictionary);

#[repr(transparent)]
#[derive(Clone, Copy)]
struct Applier(Option<extern "C-unwind" fn(Item, Item, *mut c_void)>);

plain!(Applier = "^?");

#[class(NSMutableDictionary, name = "__NSCFDictionary")]
struct CustomDictionary {
    #[default(PointerTable::new(bare_keeper(), None, 0))]
    pointers: PointerTable,
    is_mutable: Cell<bool>,
    /// Whether `-setObject:forKey:` can copy a key, and have the copy kept.
    retains_keys: bool,
}

impl CustomDictionary {
    fn pointers(&self) -> &PointerTable {
        &self.ivars().pointers
    }

    fn changing(&self, method: Method) -> &PointerTable {
        check_mutable(self.ivars().is_mutable.get(), method);
        self.pointers()
    }

    fn duplicate(&self, is_mutable: bool) -> Retained<Self> {
        let (pointers, retains_keys) =
            (self.pointers().emptied_for(self), self.ivars().retains_keys);
        pointers.add_all(self.pointers());
        Self::with(CustomDictionaryIvars {
            pointers,
            is_mutable: is_mutable.into(),
            retains_keys,
        })
    }
}

#[methods]
impl CustomDictionary {
    fn count(&self) -> usize {
        self.pointers().count()
    }

    fn objectForKey(&self, key: Item) -> Item {
        value_for(self, key).unwrap_or_default()
    }

    fn keyEnumerator(&self) -> Retained<NSEnumerator> {
        NSEnumerator::over(self)
    }

    fn objectEnumerator(&self) -> Retained<NSEnumerator> {
        NSEnumerator::over(&self.allValues())
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [Item],
    ) -> usize {
        self.pointers().enumerate_keys(self, state, buffer)
    }

    fn setObject_forKey(&self, object: Option<&AnyObject>, key: Option<&AnyObject>) {
        let method = Method("__NSCFDictionary setObject:forKey:");
        let (object, key) = (method.require(object, "object"), method.require(key, "key"));
        let copy = self.ivars().retains_keys.then(|| key.copy());
        (self.changing(method)).put(
            Item::of(copy.as_deref().unwrap_or(key)),
            Item::of(object),
            Put::Always,
        );
    }

    fn removeObjectForKey(&self, key: Item) {
        self.changing(Method("__NSCFDictionary removeObjectForKey:"))
            .remove(key);
    }

    fn removeAllObjects(&self) {
        self.changing(Method("__NSCFDictionary removeAllObjects"))
            .clear();
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        self.duplicate(false)
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Retained<Self> {
        self.duplicate(true)
    }

    fn isEqualToDictionary(&self, other: Option<&NSDictionary>) -> bool {
        other.is_some_and(|other| {
            let is_shared = |(key, ours)| {
                value_for(other, key).is_some_and(|theirs| same_values(self, ours, theirs))
            };
            self.count() == other.count() && entries(self).into_iter().all(is_shared)
        })
    }

    fn descriptionWithLocale_indent(
        &self,
        _locale: Option<&AnyObject>,
        _level: usize,
    ) -> Retained<NSString> {
        let lines = (self.pointers()).lines(|number, key, value| {
            format!("\t{number} : {key} = {}\n", value.unwrap_or_default())
        });
        let (kind, count) = (mutability(self.ivars().is_mutable.get()), self.count());
        string!(
            "<CFBasicHash {self:p}>{{type = {kind} dict, count = {count},\nentries =>\n{lines}}}\n"
        )
    }
}

fn value_for(dictionary: &NSDictionary, key: Item) -> Option<Item> {
    match dictionary.exactly::<CustomDictionary>() {
        Some(custom) => custom.pointers().get(key).map(|(_, value)| value.item),
        None => Some(dictionary.item_for(key)).filter(|&value| value != Item::NIL),
    }
}

fn same_values(dictionary: &NSDictionary, held: Item, wanted: Item) -> bool {
    match dictionary
        .exactly::<CustomDictionary>()
        .and_then(|custom| custom.pointers().values.as_ref())
    {
        Some(values) => values.matches(held, wanted),
        None => of_objects::are_equal(held, wanted),
    }
}

fn entries(dictionary: &NSDictionary) -> Vec<(Item, Item)> {
    match dictionary.exactly::<CustomDictionary>() {
        Some(custom) => (custom.pointers().iter())
            .map(|(key, value)| (key.item, value.item))
            .collect(),
        None => dictionary.items(),
    }
}

fn put(
    dictionary: &NSMutableDictionary,
    key: Item,
    value: Item,
    when: Put,
    function: &'static str,
) {
    let function = Method(function);
    if let Some(custom) = dictionary.exactly::<CustomDictionary>() {
        custom.changing(function).put(key, value, when);
    } else if when == Put::Always || when.allows(value_for(dictionary, key).is_some()) {
        dictionary.set_retaining_key(
            function.require(key.object(), "key"),
            function.require(value.object(), "value"),
        );
    }
}

#[function]
unsafe fn CFDictionaryCreate(
    allocator: Option<&CFAllocator>,
    keys: *const Item,
    values: &[Item],
    key_callbacks: Out<KeyCallBacks>,
    value_callbacks: Out<ValueCallBacks>,
) -> Id {
    let function = Method("CFDictionaryCreate");
    let dictionary = CFDictionaryCreateMutable(allocator, 0, key_callbacks, value_callbacks);
    for (index, &value) in values.iter().enumerate() {
        // SAFETY: the caller has as many keys as values.
        let key = unsafe {
            function
                .require(std::ptr::NonNull::new(keys.cast_mut()), "keys")
                .add(index)
                .read()
        };
        put(&dictionary, key, value, Put::IfAbsent, function.0);
    }
    let Some(custom) = dictionary.exactly::<CustomDictionary>() else {
        return dictionary.copy();
    };
    custom.ivars().is_mutable.set(false);
    dictionary.cast()
}

#[function]
fn CFDictionaryCreateMutable(
    allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    key_callbacks: Out<KeyCallBacks>,
    value_callbacks: Out<ValueCallBacks>,
) -> Retained<NSMutableDictionary> {
    let (keys, values) = (
        key_callbacks.get().unwrap_or_default(),
        value_callbacks.get().unwrap_or_default(),
    );
    if keys.is_standard() && values.is_standard() {
        return NSMutableDictionary::of([]);
    }
    CustomDictionary::with(CustomDictionaryIvars {
        pointers: PointerTable::new(keys.keeper(allocator), Some(values.keeper(allocator)), 0),
        is_mutable: true.into(),
        retains_keys: keys.retains_objects(),
    })
    .cast()
}

#[function]
fn CFDictionaryCreateCopy(_allocator: Option<&CFAllocator>, dictionary: &NSDictionary) -> Id {
    dictionary.copy()
}

#[function]
fn CFDictionaryCreateMutableCopy(
    _allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    dictionary: &NSDictionary,
) -> Id {
    dictionary.mutableCopy()
}

#[function]
fn CFDictionaryGetCount(dictionary: &NSDictionary) -> CFIndex {
    dictionary.count() as CFIndex
}

#[function]
fn CFDictionaryGetCountOfKey(dictionary: &NSDictionary, key: Item) -> CFIndex {
    CFDictionaryContainsKey(dictionary, key).into()
}

#[function]
fn CFDictionaryGetCountOfValue(dictionary: &NSDictionary, value: Item) -> CFIndex {
    (entries(dictionary)
        .into_iter()
        .filter(|&(_, held)| same_values(dictionary, held, value)))
    .count() as CFIndex
}

#[function]
fn CFDictionaryContainsKey(dictionary: &NSDictionary, key: Item) -> bool {
    value_for(dictionary, key).is_some()
}

#[function]
fn CFDictionaryContainsValue(dictionary: &NSDictionary, value: Item) -> bool {
    CFDictionaryGetCountOfValue(dictionary, value) > 0
}

#[function]
fn CFDictionaryGetValue(dictionary: &NSDictionary, key: Item) -> Item {
    dictionary.item_for(key)
}

#[function]
fn CFDictionaryGetValueIfPresent(dictionary: &NSDictionary, key: Item, value: Out<Item>) -> bool {
    give_if_present(value_for(dictionary, key), value)
}

#[function]
unsafe fn CFDictionaryGetKeysAndValues(
    dictionary: &NSDictionary,
    keys: *mut Item,
    values: *mut Item,
) {
    let entries = entries(dictionary);
    // SAFETY: the caller has room for them all.
    unsafe {
        write_out(keys, entries.iter().map(|entry| entry.0));
        write_out(values, entries.iter().map(|entry| entry.1));
    }
}

#[function]
fn CFDictionaryApplyFunction(dictionary: &NSDictionary, applier: Applier, context: *mut c_void) {
    let applier = Method("CFDictionaryApplyFunction").require(applier.0, "applier");
    entries(dictionary)
        .into_iter()
        .for_each(|(key, value)| applier(key, value, context));
}

#[function]
fn CFDictionaryAddValue(dictionary: &NSMutableDictionary, key: Item, value: Item) {
    put(
        dictionary,
        key,
        value,
        Put::IfAbsent,
        "CFDictionaryAddValue",
    );
}

#[function]
fn CFDictionarySetValue(dictionary: &NSMutableDictionary, key: Item, value: Item) {
    put(dictionary, key, value, Put::Always, "CFDictionarySetValue");
}

#[function]
fn CFDictionaryReplaceValue(dictionary: &NSMutableDictionary, key: Item, value: Item) {
    put(
        dictionary,
        key,
        value,
        Put::IfPresent,
        "CFDictionaryReplaceValue",
    );
}

#[function]
fn CFDictionaryRemoveValue(dictionary: &NSMutableDictionary, key: Item) {
    dictionary.removeObjectForKey(key.object());
}

#[function]
fn CFDictionaryRemoveAllValues(dictionary: &NSMutableDictionary) {
    dictionary.removeAllObjects();
}
