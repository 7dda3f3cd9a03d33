//! The callbacks of `NSCreateMapTable` and `NSCreateHashTable`, and the standard sets of them.

use super::custody::{Claim, Custody, Held, Keeper, Loan, of_objects, of_words};
use super::pointer_table::PointerTable;
use crate::prelude::*;

type Item = CollectionItem;

/// Each function's first argument is the table.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NSMapTableValueCallBacks {
    retain: Option<extern "C-unwind" fn(Item, Item)>,
    release: Option<extern "C-unwind" fn(Item, Item)>,
    describe: Option<extern "C-unwind" fn(Item, Item) -> Item>,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct NSHashTableCallBacks {
    hash: Option<extern "C-unwind" fn(Item, Item) -> usize>,
    is_equal: Option<extern "C-unwind" fn(Item, Item, Item) -> u8>,
    keeping: NSMapTableValueCallBacks,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct NSMapTableKeyCallBacks {
    pub members: NSHashTableCallBacks,
    pub not_a_key: Item,
}

plain! {
    NSMapTableValueCallBacks = "{?=^?^?^?}",
    NSHashTableCallBacks = "{?=^?^?^?^?^?}",
    NSMapTableKeyCallBacks = "{?=^?^?^?^?^?^v}",
}

/// `NSMapEnumerator` and `NSHashEnumerator`. It goes from the last entry to the first, so that a
/// program may remove each as it comes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TableEnumerator {
    remaining: usize,
    unused: usize,
    owner: Item,
}

plain!(TableEnumerator = "{?=QQ^v}");

impl TableEnumerator {
    pub fn over(collection: Option<(&AnyObject, &PointerTable)>) -> Self {
        collection.map_or_else(Self::default, |(owner, table)| Self {
            remaining: table.end(),
            unused: 0,
            owner: Item::of(owner),
        })
    }

    pub fn advance(
        variable: Out<Self>,
        table_of: fn(&AnyObject) -> &PointerTable,
    ) -> Option<(Loan, Loan)> {
        let this = variable.get()?;
        let table = table_of(this.owner.object()?);
        let (remaining, entry) = ((0..this.remaining).rev())
            .find_map(|position| Some((position, table.live_at(position)?)))?;
        variable.set(Self { remaining, ..this });
        Some(entry)
    }
}

struct CallBacks {
    table: Item,
    functions: NSHashTableCallBacks,
}

impl Keeper {
    pub fn with_callbacks(functions: NSHashTableCallBacks, table: &AnyObject) -> Self {
        let table = Item::of(table);
        Self::new(CallBacks { table, functions })
    }
}

impl Custody for CallBacks {
    fn hash(&self, item: Item) -> usize {
        (self.functions.hash).map_or(item.0, |hash| hash(self.table, item))
    }

    fn are_equal(&self, held: Item, wanted: Item) -> bool {
        (self.functions.is_equal).is_some_and(|is_equal| is_equal(self.table, held, wanted) != 0)
    }

    fn acquire(&self, item: Item) -> Claim {
        if let Some(retain) = self.functions.keeping.retain {
            retain(self.table, item);
        }
        match self.functions.keeping.release {
            Some(_) => Claim::ToRelinquish(item),
            None => Claim::Complete(Held::Bare(item)),
        }
    }

    fn relinquish(&self, item: Item) {
        if let Some(release) = self.functions.keeping.release {
            release(self.table, item);
        }
    }

    fn describe(&self, item: Item) -> Option<Retained<NSString>> {
        Some(
            self.functions.keeping.describe?(self.table, item)
                .object()?
                .to_id()
                .cast(),
        )
    }

    fn for_copy(&self, copy: &AnyObject) -> Option<Keeper> {
        Some(Keeper::with_callbacks(self.functions, copy))
    }
}

extern "C-unwind" fn hash_word(_: Item, item: Item) -> usize {
    item.0
}

extern "C-unwind" fn equal_words(_: Item, first: Item, second: Item) -> u8 {
    (first == second).into()
}

extern "C-unwind" fn hash_object(_: Item, item: Item) -> usize {
    of_objects::hash(item)
}

extern "C-unwind" fn equal_objects(_: Item, first: Item, second: Item) -> u8 {
    of_objects::are_equal(first, second).into()
}

/// A structure is known by its first field, an `int`.
extern "C-unwind" fn hash_structure(_: Item, item: Item) -> usize {
    // SAFETY: the program says that it is null or such a structure.
    unsafe { item.pointer().cast::<u32>().as_ref() }.map_or(0, |&first| first as usize)
}

extern "C-unwind" fn equal_structures(table: Item, first: Item, second: Item) -> u8 {
    (hash_structure(table, first) == hash_structure(table, second)).into()
}

extern "C-unwind" fn retain_object(_: Item, item: Item) {
    of_objects::retain(item);
}

extern "C-unwind" fn release_object(_: Item, item: Item) {
    of_objects::release(item);
}

extern "C-unwind" fn free_pointer(_: Item, item: Item) {
    of_words::free(item);
}

extern "C-unwind" fn describe_object(_: Item, item: Item) -> Item {
    of_words::autoreleased(of_objects::describe(item))
}

extern "C-unwind" fn describe_pointer(_: Item, item: Item) -> Item {
    of_words::autoreleased(of_words::describe_pointer(item))
}

extern "C-unwind" fn describe_integer(_: Item, item: Item) -> Item {
    of_words::autoreleased(of_words::describe_integer(item))
}

const POINTER: NSMapTableValueCallBacks = NSMapTableValueCallBacks {
    retain: None,
    release: None,
    describe: Some(describe_pointer),
};
const OWNED_POINTER: NSMapTableValueCallBacks = NSMapTableValueCallBacks {
    release: Some(free_pointer),
    ..POINTER
};
const INTEGER: NSMapTableValueCallBacks = NSMapTableValueCallBacks {
    describe: Some(describe_integer),
    ..POINTER
};
const UNRETAINED_OBJECT: NSMapTableValueCallBacks = NSMapTableValueCallBacks {
    describe: Some(describe_object),
    ..POINTER
};
const OBJECT: NSMapTableValueCallBacks = NSMapTableValueCallBacks {
    retain: Some(retain_object),
    release: Some(release_object),
    ..UNRETAINED_OBJECT
};

impl NSMapTableValueCallBacks {
    pub const fn by_identity(self) -> NSHashTableCallBacks {
        NSHashTableCallBacks {
            hash: Some(hash_word),
            is_equal: Some(equal_words),
            keeping: self,
        }
    }

    const fn by_equality(self) -> NSHashTableCallBacks {
        NSHashTableCallBacks {
            hash: Some(hash_object),
            is_equal: Some(equal_objects),
            keeping: self,
        }
    }
}

impl NSHashTableCallBacks {
    const fn except(self, not_a_key: usize) -> NSMapTableKeyCallBacks {
        NSMapTableKeyCallBacks {
            members: self,
            not_a_key: CollectionItem(not_a_key),
        }
    }
}

macro_rules! export {
    ($type:ty: $($name:ident = $value:expr),* $(,)?) => {$(
        #[unsafe(no_mangle)]
        static $name: $type = $value;
    )*};
}

export! { NSMapTableValueCallBacks:
    NSIntegerMapValueCallBacks = INTEGER,
    NSIntMapValueCallBacks = INTEGER,
    NSNonOwnedPointerMapValueCallBacks = POINTER,
    NSOwnedPointerMapValueCallBacks = OWNED_POINTER,
    NSNonRetainedObjectMapValueCallBacks = UNRETAINED_OBJECT,
    NSObjectMapValueCallBacks = OBJECT,
}

export! { NSMapTableKeyCallBacks:
    NSIntegerMapKeyCallBacks = INTEGER.by_identity().except(isize::MIN as usize),
    NSIntMapKeyCallBacks = INTEGER.by_identity().except(0x8000_0000),
    NSNonOwnedPointerMapKeyCallBacks = POINTER.by_identity().except(0),
    NSNonOwnedPointerOrNullMapKeyCallBacks = POINTER.by_identity().except(usize::MAX),
    NSOwnedPointerMapKeyCallBacks = OWNED_POINTER.by_identity().except(0),
    NSNonRetainedObjectMapKeyCallBacks = UNRETAINED_OBJECT.by_equality().except(0),
    NSObjectMapKeyCallBacks = OBJECT.by_equality().except(0),
}

export! { NSHashTableCallBacks:
    NSIntegerHashCallBacks = INTEGER.by_identity(),
    NSIntHashCallBacks = INTEGER.by_identity(),
    NSNonOwnedPointerHashCallBacks = POINTER.by_identity(),
    NSOwnedPointerHashCallBacks = OWNED_POINTER.by_identity(),
    NSNonRetainedObjectHashCallBacks = UNRETAINED_OBJECT.by_equality(),
    NSObjectHashCallBacks = OBJECT.by_equality(),
    NSOwnedObjectIdentityHashCallBacks = OBJECT.by_identity(),
    NSPointerToStructHashCallBacks = NSHashTableCallBacks {
        hash: Some(hash_structure),
        is_equal: Some(equal_structures),
        keeping: POINTER,
    },
}
