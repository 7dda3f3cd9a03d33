//! NSPointerArray.

use std::ffi::c_void;
use std::sync::OnceLock;

use super::checks::Method;
use super::custody::{Held, Keeper};
use super::pointer_list::PointerList;
use crate::prelude::*;

type Options = NSPointerFunctionsOptions;

#[class(NSObject, NSCopying, NSSecureCoding, NSFastEnumeration)]
pub struct NSPointerArray {
    list: OnceLock<PointerList>,
}

impl NSPointerArray {
    pub(super) fn list(&self) -> &PointerList {
        let list = &self.ivars().list;
        list.get().unwrap_or_else(|| {
            let keeper = Keeper::with_options(Options::STRONG_MEMORY);
            list.get_or_init(|| PointerList::new(keeper))
        })
    }

    fn init_keeping(&self, keeper: Keeper) -> Retained<Self> {
        _ = self.ivars().list.set(PointerList::new(keeper));
        self.retained()
    }

    #[cold]
    fn beyond_bounds(&self, method: Method, verb: &str, index: usize) -> ! {
        let count = self.list().count();
        raise!(
            NSRangeException,
            "{method}: attempt to {verb} pointer at index {index} beyond bounds {count}"
        )
    }

    fn splice(&self, range: NSRange, added: Option<*mut c_void>, method: Method, verb: &str) {
        if range.within(self.list().count()).is_none() {
            self.beyond_bounds(method, verb, range.location);
        }
        let added = added.map(|pointer| pointer.cast_const().into());
        self.list().splice(range, added.as_slice(), method);
    }
}

#[methods]
impl NSPointerArray {
    pub fn initWithOptions(&self, options: Options) -> Retained<Self> {
        self.init_keeping(Keeper::with_options(options))
    }

    pub fn initWithPointerFunctions(&self, functions: &NSPointerFunctions) -> Retained<Self> {
        self.init_keeping(Keeper::with_functions(functions))
    }

    fn pointerArrayWithOptions(class: Class, options: Options) -> Retained<Self> {
        class.alloc::<Self>().initWithOptions(options)
    }

    fn pointerArrayWithPointerFunctions(
        class: Class,
        functions: &NSPointerFunctions,
    ) -> Retained<Self> {
        class.alloc::<Self>().initWithPointerFunctions(functions)
    }

    fn strongObjectsPointerArray(class: Class) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithOptions(Options::STRONG_MEMORY)
    }

    fn weakObjectsPointerArray(class: Class) -> Retained<Self> {
        class.alloc::<Self>().initWithOptions(Options::WEAK_MEMORY)
    }

    fn pointerArrayWithStrongObjects(class: Class) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithOptions(Options::STRONG_MEMORY)
    }

    fn pointerArrayWithWeakObjects(class: Class) -> Retained<Self> {
        class.alloc::<Self>().initWithOptions(Options::WEAK_MEMORY)
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        Self::with(NSPointerArrayIvars {
            list: self.list().duplicate().into(),
        })
    }

    fn pointerFunctions(&self) -> Retained<NSPointerFunctions> {
        self.list().keeper.copy_of_functions()
    }

    pub fn count(&self) -> usize {
        self.list().count()
    }

    fn setCount(&self, count: usize) {
        let removed = self.list().items.write(|items| {
            items.try_reserve(count.saturating_sub(items.len())).ok()?;
            let removed = items.split_off(count.min(items.len()));
            items.resize_with(count, || Held::NOTHING);
            Some(removed)
        });
        if removed.is_none() {
            raise!(
                NSMallocException,
                "{}: cannot allocate {count} pointers",
                Method("NSPointerArray setCount:")
            );
        }
    }

    fn pointerAtIndex(&self, index: usize) -> *mut c_void {
        let method = Method("NSConcretePointerArray pointerAtIndex:");
        (self.list().get(index))
            .unwrap_or_else(|| self.beyond_bounds(method, "access", index))
            .pointer()
    }

    pub fn addPointer(&self, pointer: *mut c_void) {
        let held = self.list().keeper.keep(pointer.cast_const().into());
        self.list().items.write(|items| items.push_back(held));
    }

    fn insertPointer_atIndex(&self, pointer: *mut c_void, index: usize) {
        let method = Method("NSConcretePointerArray insertPointer:atIndex:");
        self.splice(NSRange::new(index, 0), Some(pointer), method, "insert");
    }

    fn removePointerAtIndex(&self, index: usize) {
        let method = Method("NSConcretePointerArray removePointerAtIndex:");
        self.splice(NSRange::new(index, 1), None, method, "remove");
    }

    fn replacePointerAtIndex_withPointer(&self, index: usize, pointer: *mut c_void) {
        let method = Method("NSConcretePointerArray replacePointerAtIndex:withPointer:");
        self.splice(NSRange::new(index, 1), Some(pointer), method, "replace");
    }

    fn compact(&self) {
        let list = self.list();
        let mut items = list.items.write(std::mem::take);
        items.retain(|held| {
            held.load()
                .is_some_and(|loan| loan.item != CollectionItem::NIL)
        });
        list.items.set(items);
    }

    fn allObjects(&self) -> Retained<NSArray> {
        NSArray::of(self.list().iter().filter_map(|loan| loan?.to_id()))
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        self.list().enumerate(self, state, buffer)
    }

    fn hash(&self) -> usize {
        self.count()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast).map(Self::list)).is_some_and(|other| {
            (self.list())
                .has_same_items(other.count(), |index| other.get(index).unwrap_or_default())
        })
    }
}
