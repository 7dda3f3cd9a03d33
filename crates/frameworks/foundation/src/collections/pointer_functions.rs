//! NSPointerFunctions.

use std::ffi::CStr;
use std::hash::BuildHasher;

use super::checks::Method;
use super::custody::{Claim, Custody, Held, Keeper, of_objects, of_words};
use crate::prelude::*;

enumeration! {
    /// A memory, a personality and perhaps `COPY_IN`, added together.
    pub struct NSPointerFunctionsOptions: usize {
        const STRONG_MEMORY = 0;
        const ZEROING_WEAK_MEMORY = 1;
        const OPAQUE_MEMORY = 2;
        const MALLOC_MEMORY = 3;
        const MACH_VIRTUAL_MEMORY = 4;
        const WEAK_MEMORY = 5;
        const OBJECT_PERSONALITY = 0;
        const OPAQUE_PERSONALITY = 1 << 8;
        const OBJECT_POINTER_PERSONALITY = 2 << 8;
        const C_STRING_PERSONALITY = 3 << 8;
        const STRUCT_PERSONALITY = 4 << 8;
        const INTEGER_PERSONALITY = 5 << 8;
        const COPY_IN = 1 << 16;
    }
}

type Options = NSPointerFunctionsOptions;
type Item = CollectionItem;

impl Options {
    fn memory(self) -> Self {
        Self(self.0 & 0xff)
    }

    fn personality(self) -> Self {
        Self(self.0 & 0xff00)
    }

    fn copies(self) -> bool {
        self.0 & Self::COPY_IN.0 != 0
    }

    /// Whether it names a memory and a personality that exist.
    pub(super) fn is_known(self) -> bool {
        self.memory() <= Self::WEAK_MEMORY && self.personality() <= Self::INTEGER_PERSONALITY
    }

    /// An opaque pointer is taken for an object if its memory is strong or weak.
    fn may_be_object(self) -> bool {
        self.personality() <= Self::OBJECT_POINTER_PERSONALITY
    }

    /// Whether it keeps objects, or sees them go, and so can be archived.
    pub(super) fn manages_objects(self) -> bool {
        self.is_known()
            && self.may_be_object()
            && [
                Self::STRONG_MEMORY,
                Self::ZEROING_WEAK_MEMORY,
                Self::WEAK_MEMORY,
            ]
            .contains(&self.memory())
    }
}

macro_rules! function_types {
    ($($name:ident = fn($($parameter:ty),*) $(-> $result:ty)?;)*) => {$(
        #[repr(transparent)]
        #[derive(Clone, Copy, Default)]
        pub struct $name(Option<extern "C-unwind" fn($($parameter),*) $(-> $result)?>);

        plain!($name = "^?");
    )*};
}

function_types! {
    SizeFunction = fn(Item) -> usize;
    HashFunction = fn(Item, SizeFunction) -> usize;
    IsEqualFunction = fn(Item, Item, SizeFunction) -> u8;
    DescriptionFunction = fn(Item) -> Item;
    AcquireFunction = fn(Item, SizeFunction, u8) -> Item;
    RelinquishFunction = fn(Item, SizeFunction);
}

impl SizeFunction {
    fn bytes_of<'a>(self, item: Item) -> &'a [u8] {
        let Some(size) = self.0 else {
            raise!(
                NSInvalidArgumentException,
                "*** these NSPointerFunctions need a sizeFunction"
            );
        };
        // SAFETY: the program says that the item has that many.
        unsafe { std::slice::from_raw_parts(item.pointer().cast(), size(item)) }
    }
}

// The standard functions. Only those that hash and compare words are given null.

extern "C-unwind" fn size_of_string(item: Item) -> usize {
    // SAFETY: the program says that it is a C string.
    unsafe { CStr::from_ptr(item.pointer().cast()) }.count_bytes() + 1
}

extern "C-unwind" fn hash_object(item: Item, _: SizeFunction) -> usize {
    of_objects::hash(item)
}

extern "C-unwind" fn hash_word(item: Item, _: SizeFunction) -> usize {
    item.0
}

extern "C-unwind" fn hash_bytes(item: Item, size: SizeFunction) -> usize {
    foldhash::fast::FixedState::default().hash_one(size.bytes_of(item)) as usize
}

extern "C-unwind" fn equal_objects(first: Item, second: Item, _: SizeFunction) -> u8 {
    of_objects::are_equal(first, second).into()
}

extern "C-unwind" fn equal_words(first: Item, second: Item, _: SizeFunction) -> u8 {
    (first == second).into()
}

extern "C-unwind" fn equal_bytes(first: Item, second: Item, size: SizeFunction) -> u8 {
    (size.bytes_of(first) == size.bytes_of(second)).into()
}

extern "C-unwind" fn describe_object(item: Item) -> Item {
    of_words::autoreleased(of_objects::describe(item))
}

extern "C-unwind" fn describe_pointer(item: Item) -> Item {
    of_words::autoreleased(of_words::describe_pointer(item))
}

extern "C-unwind" fn describe_integer(item: Item) -> Item {
    of_words::autoreleased(of_words::describe_integer(item))
}

extern "C-unwind" fn describe_string(item: Item) -> Item {
    // SAFETY: the program says that it is a C string.
    let text = unsafe { CStr::from_ptr(item.pointer().cast()) }.to_string_lossy();
    of_words::autoreleased(Some(NSString::of(&text)))
}

extern "C-unwind" fn acquire_object(item: Item, _: SizeFunction, copies: u8) -> Item {
    match copies {
        0 => of_objects::retain(item),
        _ => of_objects::copy(item),
    }
}

extern "C-unwind" fn relinquish_object(item: Item, _: SizeFunction) {
    of_objects::release(item);
}

fn copied_into(item: Item, size: SizeFunction, allocate: fn(usize) -> *mut libc::c_void) -> Item {
    let bytes = size.bytes_of(item);
    let copy = allocate(bytes.len().max(1));
    if copy.is_null() {
        raise!(
            NSMallocException,
            "*** cannot allocate {} bytes",
            bytes.len()
        );
    }
    // SAFETY: it is new memory of that size.
    unsafe {
        copy.cast::<u8>()
            .copy_from_nonoverlapping(bytes.as_ptr(), bytes.len())
    };
    copy.cast_const().into()
}

extern "C-unwind" fn acquire_malloc(item: Item, size: SizeFunction, copies: u8) -> Item {
    match copies {
        0 => item,
        // SAFETY: any size may be asked for.
        _ => copied_into(item, size, |length| unsafe { libc::malloc(length) }),
    }
}

extern "C-unwind" fn relinquish_malloc(item: Item, _: SizeFunction) {
    of_words::free(item);
}

extern "C-unwind" fn acquire_pages(item: Item, size: SizeFunction, copies: u8) -> Item {
    match copies {
        0 => item,
        _ => copied_into(item, size, NSAllocateMemoryPages),
    }
}

extern "C-unwind" fn relinquish_pages(item: Item, size: SizeFunction) {
    // SAFETY: the program gave the collection whole pages.
    unsafe { NSDeallocateMemoryPages(item.pointer(), size.bytes_of(item).len().max(1)) };
}

#[class(NSObject, NSCopying)]
#[derive(Clone)]
pub struct NSPointerFunctions {
    options: Cell<Options>,
    #[property]
    hashFunction: Cell<HashFunction>,
    #[property]
    isEqualFunction: Cell<IsEqualFunction>,
    #[property]
    sizeFunction: Cell<SizeFunction>,
    #[property]
    descriptionFunction: Cell<DescriptionFunction>,
    #[property]
    acquireFunction: Cell<AcquireFunction>,
    #[property]
    relinquishFunction: Cell<RelinquishFunction>,
    #[property]
    usesStrongWriteBarrier: Cell<bool>,
    #[property]
    usesWeakReadAndWriteBarriers: Cell<bool>,
}

impl NSPointerFunctions {
    pub(super) fn of(options: Options) -> Retained<Self> {
        Self::alloc().initWithOptions(options)
    }

    pub(super) fn options(&self) -> Options {
        self.ivars().options.get()
    }

    pub(super) fn duplicate(&self) -> Retained<Self> {
        Self::with(self.ivars().clone())
    }

    fn set_personality(&self, personality: Options) {
        let ivars = self.ivars();
        let (hash, is_equal): (
            extern "C-unwind" fn(_, _) -> _,
            extern "C-unwind" fn(_, _, _) -> _,
        ) = match personality {
            Options::OBJECT_PERSONALITY => (hash_object, equal_objects),
            Options::C_STRING_PERSONALITY | Options::STRUCT_PERSONALITY => {
                (hash_bytes, equal_bytes)
            }
            _ => (hash_word, equal_words),
        };
        ivars.hashFunction.set(HashFunction(Some(hash)));
        ivars.isEqualFunction.set(IsEqualFunction(Some(is_equal)));
        ivars
            .descriptionFunction
            .set(DescriptionFunction(Some(match personality {
                Options::OBJECT_PERSONALITY | Options::OBJECT_POINTER_PERSONALITY => {
                    describe_object
                }
                Options::C_STRING_PERSONALITY => describe_string,
                Options::INTEGER_PERSONALITY => describe_integer,
                _ => describe_pointer,
            })));
        if personality == Options::C_STRING_PERSONALITY {
            ivars.sizeFunction.set(SizeFunction(Some(size_of_string)));
        }
    }

    fn set_memory(&self, options: Options) {
        let (ivars, memory) = (self.ivars(), options.memory());
        let is_weak = options.manages_objects() && memory != Options::STRONG_MEMORY;
        ivars.usesWeakReadAndWriteBarriers.set(is_weak);
        ivars
            .usesStrongWriteBarrier
            .set(memory == Options::STRONG_MEMORY);
        let (acquire, relinquish): (
            extern "C-unwind" fn(_, _, _) -> _,
            extern "C-unwind" fn(_, _),
        ) = match memory {
            _ if is_weak || options.personality() == Options::INTEGER_PERSONALITY => return,
            Options::MALLOC_MEMORY => (acquire_malloc, relinquish_malloc),
            Options::MACH_VIRTUAL_MEMORY => (acquire_pages, relinquish_pages),
            Options::STRONG_MEMORY if options.may_be_object() => {
                (acquire_object, relinquish_object)
            }
            _ if !options.copies() || options.personality() == Options::OPAQUE_PERSONALITY => {
                return;
            }
            _ if options.may_be_object() => (acquire_object, relinquish_object),
            _ => (acquire_malloc, relinquish_malloc),
        };
        ivars.acquireFunction.set(AcquireFunction(Some(acquire)));
        ivars
            .relinquishFunction
            .set(RelinquishFunction(Some(relinquish)));
    }
}

#[methods]
impl NSPointerFunctions {
    fn pointerFunctionsWithOptions(class: Class, options: Options) -> Retained<Self> {
        class.alloc::<Self>().initWithOptions(options)
    }

    fn init(&self) -> Retained<Self> {
        self.initWithOptions(Options::default())
    }

    pub fn initWithOptions(&self, options: Options) -> Retained<Self> {
        if !options.is_known() {
            Method("NSPointerFunctions initWithOptions:")
                .refuse(format_args!("Requested configuration not supported."));
        }
        self.ivars().options.set(options);
        self.set_personality(options.personality());
        self.set_memory(options);
        self.retained()
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        self.duplicate()
    }
}

impl Keeper {
    pub fn with_functions(functions: &NSPointerFunctions) -> Self {
        Self::new(functions.duplicate())
    }

    pub fn with_options(options: Options) -> Self {
        Self::new(NSPointerFunctions::of(options))
    }

    /// A table that has callbacks has no functions to show but these.
    pub fn copy_of_functions(&self) -> Retained<NSPointerFunctions> {
        let opaque =
            NSPointerFunctionsOptions(Options::OPAQUE_MEMORY.0 | Options::OPAQUE_PERSONALITY.0);
        (self.functions()).map_or_else(
            || NSPointerFunctions::of(opaque),
            NSPointerFunctions::duplicate,
        )
    }

    /// Whether null is an item like any other, and not the lack of one.
    pub fn allows_null(&self) -> bool {
        (self.functions()).is_none_or(|functions| {
            [Options::INTEGER_PERSONALITY, Options::OPAQUE_PERSONALITY]
                .contains(&functions.options().personality())
        })
    }
}

impl Custody for Retained<NSPointerFunctions> {
    fn hash(&self, item: Item) -> usize {
        let ivars = self.ivars();
        let hash = ivars.hashFunction.get().0.filter(|_| item != Item::NIL);
        hash.map_or(item.0, |hash| hash(item, ivars.sizeFunction.get()))
    }

    fn are_equal(&self, held: Item, wanted: Item) -> bool {
        let ivars = self.ivars();
        let is_equal =
            (ivars.isEqualFunction.get().0).filter(|_| held != Item::NIL && wanted != Item::NIL);
        is_equal.is_some_and(|is_equal| is_equal(held, wanted, ivars.sizeFunction.get()) != 0)
    }

    fn acquire(&self, item: Item) -> Claim {
        let ivars = self.ivars();
        let (acquire, relinquish) = (
            ivars.acquireFunction.get().0,
            ivars.relinquishFunction.get().0,
        );
        let Some(object) = item.object() else {
            return Claim::Complete(Held::NOTHING);
        };
        if self.is_weak() {
            return Claim::Complete(Held::Weak(Weak::new(object)));
        }
        let copies = ivars.options.get().copies().into();
        let item = acquire.map_or(item, |acquire| {
            acquire(item, ivars.sizeFunction.get(), copies)
        });
        match relinquish {
            None => Claim::Complete(Held::Bare(item)),
            Some(relinquish)
                if std::ptr::fn_addr_eq(
                    relinquish,
                    relinquish_object as extern "C-unwind" fn(_, _),
                ) =>
            {
                // SAFETY: the collection was to release it.
                Claim::Complete(unsafe { Held::owning(item) })
            }
            Some(_) => Claim::ToRelinquish(item),
        }
    }

    fn relinquish(&self, item: Item) {
        if let Some(relinquish) = self.ivars().relinquishFunction.get().0 {
            relinquish(item, self.ivars().sizeFunction.get());
        }
    }

    fn describe(&self, item: Item) -> Option<Retained<NSString>> {
        let describe = (self.ivars().descriptionFunction.get().0).filter(|_| item != Item::NIL)?;
        Some(describe(item).object()?.to_id().cast())
    }

    fn is_weak(&self) -> bool {
        self.ivars().usesWeakReadAndWriteBarriers.get()
    }

    fn functions(&self) -> Option<&NSPointerFunctions> {
        Some(self)
    }
}
