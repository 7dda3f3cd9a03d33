//! What GCC writes for a source file, and its translation into the runtime's own metadata.
//!
//! All of it is writable, and little is copied: method and protocol lists differ from ours only in
//! their headers, and a class is rewritten where it lies. Callers hold the runtime lock, and
//! translate each structure once.

use std::ffi::{c_long, c_ulong};
use std::ptr::NonNull;
use std::sync::atomic::AtomicU32;

use objrun_runtime::internals::{
    self as ours, Alias, ClassRo, FullProtocol, List, MethodEntry, PROTOCOL, RawClass, Slot,
};
use objrun_runtime::{Class, Text};

/// The `count` values that follow `head`.
///
/// # Safety
/// They are there, in an image that stays loaded.
unsafe fn after<Head, T>(head: &Head, count: usize) -> &'static [T] {
    let first = std::ptr::from_ref(head).addr() + size_of::<Head>();
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(first as *const T, count) }
}

/// The values from `first` up to a null one.
///
/// # Safety
/// As for [`after`].
unsafe fn until_null<T: Copy>(first: *const Option<T>) -> impl Iterator<Item = T> {
    // SAFETY: the walk stops at the null.
    (0..).map_while(move |index| unsafe { *first.add(index) })
}

#[repr(C)]
pub struct Module {
    pub version: c_ulong,
    size: c_ulong,
    name: Option<Text>,
    pub symbols: &'static Symbols,
}

impl Module {
    pub const VERSION: c_ulong = 8;
}

/// The classes and categories follow, and then the lists of static instances.
#[repr(C)]
pub struct Symbols {
    selector_count: c_ulong,
    selectors: Option<NonNull<Alias>>,
    class_count: u16,
    category_count: u16,
}

impl Symbols {
    /// Turns the entries of the selector table into aliases.
    pub fn adopt_selectors(&self) -> &'static [Alias] {
        // SAFETY: the table ends in an entry with no name, at which the walk stops.
        self.selectors.map_or(&[], |first| unsafe {
            let count = (0..).take_while(|&index| first.add(index).as_ref().adopt());
            std::slice::from_raw_parts(first.as_ptr(), count.count())
        })
    }

    fn definitions<T>(&self, skipped: usize, count: usize) -> &'static [T] {
        // SAFETY: each definition is one pointer, and the callers know which are of which type.
        &(unsafe { after(self, skipped + count) })[skipped..]
    }

    pub fn classes(&self) -> &'static [Compiled] {
        self.definitions(0, self.class_count.into())
    }

    pub fn categories(&self) -> &'static [&'static Category] {
        self.definitions(self.class_count.into(), self.category_count.into())
    }

    pub fn instances(&self) -> impl Iterator<Item = &'static Instances> {
        let skipped = usize::from(self.class_count) + usize::from(self.category_count);
        let lists = self.definitions::<Option<NonNull<_>>>(skipped, 1)[0];
        // SAFETY: the array ends in a null.
        lists
            .into_iter()
            .flat_map(|lists| unsafe { until_null(lists.as_ptr()) })
    }
}

/// Objects of one class, such as string literals. Their addresses follow.
#[repr(C)]
pub struct Instances {
    pub class_name: Text,
}

impl Instances {
    fn each<T: 'static>(&self) -> impl Iterator<Item = &'static T> {
        // SAFETY: the addresses end in a null.
        unsafe { until_null(after(self, 0).as_ptr()) }
    }

    pub fn isas(&self) -> impl Iterator<Item = &'static Slot<Option<Class>>> {
        self.each()
    }

    /// `@protocol` refers to such an instance.
    pub fn protocols(&self) -> Option<impl Iterator<Item = &'static Protocol>> {
        (self.class_name.bytes() == b"Protocol").then(|| self.each())
    }
}

#[repr(C)]
pub struct Category {
    pub name: Text,
    pub class_name: Text,
    pub instance_methods: Methods,
    pub class_methods: Methods,
    pub protocols: Protocols,
}

/// A link that the compiler leaves null, a 32-bit count, and the methods.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Methods(Option<NonNull<usize>>);

impl Methods {
    pub fn translate(self) -> ours::MethodList {
        // SAFETY: the count is padded to a word, and the entries are as ours.
        ours::MethodList::new(self.0.map_or(List::EMPTY, |link| unsafe {
            List::adopt(link.add(1).cast())
        }))
    }
}

/// A link that the compiler leaves null, and then a list like ours.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Protocols(Option<NonNull<usize>>);

impl Protocols {
    pub fn translate(self) -> ours::ProtocolList {
        // SAFETY: what follows the link is a count and that many of GCC's protocols.
        let list = self.0.map(|link| unsafe {
            let count = link.add(1);
            after::<_, &Protocol>(count.as_ref(), count.read())
                .iter()
                .for_each(|protocol| protocol.register());
            count
        });
        // SAFETY: they are now copies as the runtime understands them.
        unsafe { std::mem::transmute(list) }
    }
}

#[repr(C)]
pub struct Protocol {
    /// A version number, until it is registered.
    isa: Slot<usize>,
    name: Slot<Text>,
    protocols: Slot<Protocols>,
    /// The required instance and class methods. GCC records no others.
    methods: [Option<&'static Count>; 2],
}

/// The head of a list of descriptions or ivars.
#[repr(C, align(8))]
struct Count(u32);

impl Protocol {
    /// Makes this a copy of the protocol of its name, which is made first if it is new.
    pub fn register(&self) {
        if self.isa.replace(PROTOCOL.address()) == PROTOCOL.address() {
            return;
        }
        let inherited = self.protocols.get().translate();
        let name = self.name.get();
        let first = objrun_runtime::Protocol::named(name).unwrap_or_else(|| {
            let [instance, class] = self.methods.map(descriptions);
            let none = ours::MethodList::EMPTY;
            let full = FullProtocol::new(name, [instance, class, none, none], List::EMPTY);
            let first = objrun_runtime::Protocol(&Box::leak(Box::new(full)).base);
            first.0.protocols.set(inherited);
            first.register();
            first
        });
        self.name.set(first.name());
        // SAFETY: both are one pointer, and only the runtime reads this word again.
        self.protocols
            .set(unsafe { std::mem::transmute::<ours::ProtocolList, Protocols>(inherited) });
    }
}

fn descriptions(list: Option<&Count>) -> ours::MethodList {
    list.map_or(ours::MethodList::EMPTY, |count| {
        // SAFETY: that many pairs of a name and an encoding follow.
        let pairs: &[[Text; 2]] = unsafe { after(count, count.0 as usize) };
        ours::MethodList::leak(pairs.iter().map(|&[name, types]| MethodEntry {
            name,
            types: Some(types),
            imp: None,
        }))
    })
}

#[repr(C)]
struct Ivar {
    name: Option<Text>,
    types: Option<Text>,
    offset: AtomicU32,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Half {
    /// A class's metaclass.
    isa: Compiled,
    superclass_name: Option<Text>,
    name: Text,
    version_and_flags: [c_long; 2],
    instance_size: c_long,
    ivars: Option<&'static Count>,
    methods: Methods,
    for_gcc_runtime: [usize; 3],
    protocols: Protocols,
}

/// A class that has not been translated yet.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Compiled(NonNull<Half>);

impl Compiled {
    fn read(self) -> Half {
        // SAFETY: the type's invariant.
        unsafe { self.0.read() }
    }

    pub fn name(self) -> Text {
        self.read().name
    }

    pub fn superclass_name(self) -> Option<Text> {
        self.read().superclass_name
    }

    pub fn members(self) -> Members {
        let class = self.read();
        Members {
            instance_methods: class.methods.translate(),
            class_methods: class.isa.read().methods.translate(),
            protocols: class.protocols.translate(),
        }
    }

    /// Rewrites the class and its metaclass as unrealized classes of ours. Its own code reads only
    /// their superclasses, which both layouts keep in the second word.
    pub fn translate(self, superclass: Option<Class>, members: &Members) -> Class {
        let (half, meta) = (self.read(), self.read().isa);
        // SAFETY: each is written as a `RawClass` below, before anything reads it as one.
        let [class, metaclass] = [self, meta].map(|half| Class(unsafe { half.0.cast().as_ref() }));
        let root = superclass.map_or(ClassRo::ROOT, |_| 0);
        let class_size = size_of::<RawClass>() as u32;
        // The offsets are compiled into the code, so the start is such that they never slide.
        let start = superclass.map_or(0, |parent| parent.ro().instance_size);
        let [ro, meta_ro] = Box::leak(Box::new([
            ClassRo {
                methods: members.instance_methods,
                protocols: members.protocols,
                ivars: half.ivars.map_or(List::EMPTY, ivars),
                ..ClassRo::new(
                    half.name,
                    root | ClassRo::COMPILED_BY_GCC,
                    start,
                    half.instance_size as u32,
                )
            },
            ClassRo {
                methods: members.class_methods,
                protocols: members.protocols,
                ..ClassRo::new(half.name, root | ClassRo::META, class_size, class_size)
            },
        ]));
        let above = superclass.map(Class::metaclass);
        let root_metaclass = above.map_or(metaclass, Class::metaclass);
        // SAFETY: GCC's structures are the larger, and all that was needed has been read from them.
        unsafe {
            (self.0.cast()).write(RawClass::new(Some(metaclass), superclass, ro));
            (meta.0.cast()).write(RawClass::new(
                Some(root_metaclass),
                above.or(Some(class)),
                meta_ro,
            ));
        }
        class
    }
}

/// GCC records no sizes or alignments, which only sliding needs.
fn ivars(count: &Count) -> List<ours::Ivar> {
    // SAFETY: that many ivars follow.
    let ivars: &[Ivar] = unsafe { after(count, count.0 as usize) };
    List::leak(ivars.iter().map(|ivar| ours::Ivar {
        offset: Some(&ivar.offset),
        name: ivar.name,
        types: ivar.types,
        alignment_shift: 0,
        size: 0,
    }))
}

/// What a class brings, in the runtime's own form.
pub struct Members {
    pub instance_methods: ours::MethodList,
    pub class_methods: ours::MethodList,
    pub protocols: ours::ProtocolList,
}
