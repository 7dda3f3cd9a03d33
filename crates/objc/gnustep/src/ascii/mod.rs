//! Quick answers about text that is ASCII, where Base decodes and normalises every character.
//!
//! These methods go in front of Base's, and give the same answers. They pass on to Base whatever is
//! not ASCII, or is an error. They take no lock.

/// Defines methods, and a function `speed_up` that adds them to a class. A method's body gives
/// `None` to leave the message to Base.
macro_rules! in_front_of_base {
    ($(
        $selector:literal, $types:literal:
        fn $name:ident($this:ident: $class:ty $(, $argument:ident: $type:ty)*) -> $result:ty $body:block
    )+) => {
        struct Originals { $($name: Slot<Option<Imp>>),+ }
        static ORIGINALS: Originals = Originals { $($name: Slot::new(None)),+ };

        $(extern "C-unwind" fn $name($this: $class, command: SelRef $(, $argument: $type)*) -> $result {
            type Method = extern "C-unwind" fn($class, SelRef $(, $type)*) -> $result;
            let answer = || -> Option<$result> { $body };
            answer().unwrap_or_else(|| {
                let original = ORIGINALS.$name.get();
                // SAFETY: `speed_up` found Base's method, which has this signature, before it added ours.
                let original = unsafe { std::mem::transmute::<Option<Imp>, Method>(original) };
                original($this, command $(, $argument)*)
            })
        })+

        /// Does nothing to a class that lacks one of the methods.
        pub fn speed_up(runtime: &mut Runtime, class: Class) -> Option<()> {
            let original = |name| class.ro().methods.imp_named(Text::new(name));
            $(ORIGINALS.$name.set(Some(original($selector)?));)+
            crate::methods::add_in_front(runtime, class, methods! { $($selector, $types => $name;)+ });
            Some(())
        }
    };
}

pub mod literal;
pub mod search;

/// An NSRange.
#[repr(C)]
#[derive(Clone, Copy)]
struct Range {
    location: usize,
    length: usize,
}

impl Range {
    const NOT_FOUND: Self = Self::new(isize::MAX as usize, 0);

    const fn new(location: usize, length: usize) -> Self {
        Self { location, length }
    }

    fn end(self) -> Option<usize> {
        self.location.checked_add(self.length)
    }
}
