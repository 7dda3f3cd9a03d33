//! The arrays that NSArray and NSMutableArray make, and those that the compiler does.

use std::collections::VecDeque;
use std::ptr::{self, NonNull};

use super::checks::Method;
use super::cluster::reasonable;
use super::contents::Contents;
use crate::prelude::*;

/// What `[NSArray alloc]` gives, since the size is not yet known.
#[class(NSArray, name = "__NSPlaceholderArray", uncounted)]
struct Placeholder;

/// A category makes more of its kind with `[self class]`, which is a concrete class.
pub fn has_placeholder(class: Class) -> bool {
    class == NSArray::CLASS
        || [ArrayI::CLASS, Array0::CLASS, NSConstantArray::CLASS].contains(&class)
}

pub fn placeholder() -> Id {
    static PLACEHOLDER: Permanent<Placeholder> = Permanent::new(PlaceholderIvars {});
    PLACEHOLDER.get::<AnyObject>().retained()
}

#[methods]
impl Placeholder {
    fn init(&self) -> Retained<NSArray> {
        ArrayI::holding(Vec::new())
    }

    fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<NSArray> {
        for (index, &object) in objects.iter().enumerate() {
            INITIALIZER.listed(object, index);
        }
        ArrayI::filled(
            objects.len(),
            objects.iter().flatten().map(|object| object.to_id()),
        )
    }
}

const INITIALIZER: Method = Method("__NSPlaceholderArray initWithObjects:count:");

/// Objects that never change, laid out as in Apple's constant arrays.
#[repr(C)]
struct Fixed {
    count: Cell<usize>,
    start: Cell<NonNull<Id>>,
}

impl Default for Fixed {
    fn default() -> Self {
        Self {
            count: Cell::new(0),
            start: Cell::new(NonNull::dangling()),
        }
    }
}

impl Fixed {
    #[inline]
    fn as_slice(&self) -> &[Id] {
        match self.count.get() {
            0 => &[],
            // SAFETY: that many are there, and the cells are set only while the array is made.
            count => unsafe { std::slice::from_raw_parts(self.start.get().as_ptr(), count) },
        }
    }
}

impl Drop for Fixed {
    fn drop(&mut self) {
        let objects = ptr::slice_from_raw_parts_mut(self.start.get().as_ptr(), self.count.get());
        // SAFETY: only an `ArrayI` ends, and it owns them.
        unsafe { objects.drop_in_place() };
    }
}

/// Its objects follow it in the same allocation.
#[class(NSArray, name = "__NSArrayI")]
pub struct ArrayI {
    objects: Fixed,
}

impl ArrayI {
    pub fn holding(objects: Vec<Id>) -> Retained<NSArray> {
        Self::filled(objects.len(), objects.into_iter())
    }

    /// It takes no more than `count` of the objects.
    pub fn filled(count: usize, objects: impl Iterator<Item = Id>) -> Retained<NSArray> {
        if count == 0 {
            return __NSArray0__.retained();
        }
        let array = Self::with_extra_bytes(Default::default(), count * size_of::<Id>());
        let (fixed, start) = (&array.ivars().objects, array.extra_bytes().cast::<Id>());
        fixed
            .start
            .set(NonNull::new(start).expect("an object is not null"));
        for (index, object) in objects.take(count).enumerate() {
            // SAFETY: there is room for `count`.
            unsafe { start.add(index).write(object) };
            fixed.count.set(index + 1);
        }
        array.cast()
    }
}

#[class(NSArray, uncounted)]
pub struct NSConstantArray {
    objects: Fixed,
}

#[class(NSArray, name = "__NSArray0", uncounted)]
struct Array0;

#[unsafe(export_name = "__NSArray0__struct")]
static EMPTY: Permanent<Array0> = Permanent::new(Array0Ivars {});

/// `@[]`.
#[unsafe(no_mangle)]
static __NSArray0__: Constant<NSArray> = Constant(EMPTY.get());

impl NSArray {
    /// The objects, if this is one of our arrays that cannot change.
    #[inline]
    pub(super) fn fixed(&self) -> Option<&[Id]> {
        match self.real_class() {
            class if class == ArrayI::CLASS => Some(self.cast::<ArrayI>().slice()),
            class if class == NSConstantArray::CLASS => {
                Some(self.cast::<NSConstantArray>().slice())
            }
            class => (class == Array0::CLASS).then_some(&[]),
        }
    }
}

macro_rules! fixed_array {
    ($class:ident, $name:literal, |$array:pat_param| $objects:expr) => {
        impl $class {
            #[inline]
            fn slice(&self) -> &[Id] {
                let $array = self;
                $objects
            }

            #[inline]
            fn checked(&self, index: usize, method: Method) -> &AnyObject {
                let objects = self.slice();
                (objects.get(index)).unwrap_or_else(|| method.bad_index(index, objects.len()))
            }
        }

        #[methods]
        impl $class {
            fn count(&self) -> usize {
                self.slice().len()
            }

            fn objectAtIndex(&self, index: usize) -> &AnyObject {
                self.checked(index, Method(concat!($name, " objectAtIndex:")))
            }

            fn objectAtIndexedSubscript(&self, index: usize) -> &AnyObject {
                self.checked(index, Method(concat!($name, " objectAtIndexedSubscript:")))
            }

            fn countByEnumeratingWithState_objects_count(
                &self,
                state: &mut NSFastEnumerationState,
                _buffer: &mut [CollectionItem],
            ) -> usize {
                state.watch_nothing();
                state.lend(self.slice().get(state.state..).unwrap_or_default())
            }
        }
    };
}

fixed_array!(ArrayI, "__NSArrayI", |array| array
    .ivars()
    .objects
    .as_slice());
fixed_array!(NSConstantArray, "NSConstantArray", |array| array
    .ivars()
    .objects
    .as_slice());
fixed_array!(Array0, "__NSArray0", |_| &[]);

#[class(NSMutableArray, name = "__NSArrayM")]
pub struct ArrayM {
    objects: Contents<VecDeque<Id>>,
}

impl ArrayM {
    pub fn holding(objects: Vec<Id>) -> Retained<NSMutableArray> {
        let objects = Contents::new(objects.into());
        Self::with(ArrayMIvars { objects }).cast()
    }

    #[inline]
    pub fn objects(&self) -> &Contents<VecDeque<Id>> {
        &self.ivars().objects
    }

    #[inline]
    fn len(&self) -> usize {
        self.objects().read(VecDeque::len)
    }

    #[inline]
    fn checked(&self, index: usize, method: Method) -> CollectionItem {
        let item = (self.objects()).read(|objects| Some(CollectionItem::of(objects.get(index)?)));
        item.unwrap_or_else(|| method.bad_index(index, self.len()))
    }

    #[inline]
    fn put(&self, index: usize, object: Option<&AnyObject>, method: Method) {
        let object = method.require(object, "object").to_id();
        method.check_index(index, self.len());
        drop((self.objects()).write(|objects| std::mem::replace(&mut objects[index], object)));
    }
}

const INSERT: Method = Method("__NSArrayM insertObject:atIndex:");

#[methods]
impl ArrayM {
    fn initWithCapacity(&self, capacity: usize) -> Retained<Self> {
        self.objects()
            .write(|objects| objects.reserve(reasonable(capacity)));
        self.retained()
    }

    fn initWithObjects_count(&self, objects: &[Option<&AnyObject>]) -> Retained<Self> {
        self.objects().set(INITIALIZER.retain_all(objects).into());
        self.retained()
    }

    fn count(&self) -> usize {
        self.len()
    }

    fn objectAtIndex(&self, index: usize) -> CollectionItem {
        self.checked(index, Method("__NSArrayM objectAtIndex:"))
    }

    fn objectAtIndexedSubscript(&self, index: usize) -> CollectionItem {
        self.checked(index, Method("__NSArrayM objectAtIndexedSubscript:"))
    }

    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        _buffer: &mut [CollectionItem],
    ) -> usize {
        state.watch(self, self.objects().mutations(), self.len());
        self.objects().read(|objects| {
            let (front, back) = objects.as_slices();
            state.lend(match state.state.checked_sub(front.len()) {
                Some(index) => back.get(index..).unwrap_or_default(),
                None => &front[state.state..],
            })
        })
    }

    fn addObject(&self, object: Option<&AnyObject>) {
        let object = INSERT.require(object, "object").to_id();
        self.objects().write(|objects| objects.push_back(object));
    }

    fn insertObject_atIndex(&self, object: Option<&AnyObject>, index: usize) {
        let object = INSERT.require(object, "object").to_id();
        INSERT.check_gap(index, self.len());
        self.objects()
            .write(|objects| objects.insert(index, object));
    }

    fn objectEnumerator(&self) -> Retained<NSEnumerator> {
        NSEnumerator::over(self)
    }

    fn removeLastObject(&self) {
        drop(self.objects().write(VecDeque::pop_back));
    }

    fn removeObjectAtIndex(&self, index: usize) {
        Method("__NSArrayM removeObjectsInRange:").check_range(NSRange::new(index, 1), self.len());
        drop(self.objects().write(|objects| objects.remove(index)));
    }

    fn removeAllObjects(&self) {
        if self.len() > 0 {
            self.objects().set(VecDeque::new());
        }
    }

    fn replaceObjectAtIndex_withObject(&self, index: usize, object: Option<&AnyObject>) {
        self.put(
            index,
            object,
            Method("__NSArrayM replaceObjectAtIndex:withObject:"),
        );
    }

    fn setObject_atIndexedSubscript(&self, object: Option<&AnyObject>, index: usize) {
        match object.is_some() && index == self.len() {
            true => self.addObject(object),
            false => self.put(
                index,
                object,
                Method("__NSArrayM setObject:atIndexedSubscript:"),
            ),
        }
    }

    fn exchangeObjectAtIndex_withObjectAtIndex(&self, first: usize, second: usize) {
        let method = Method("__NSArrayM exchangeObjectAtIndex:withObjectAtIndex:");
        method.check_index(first, self.len());
        method.check_index(second, self.len());
        self.objects().write(|objects| objects.swap(first, second));
    }
}
