//! The classes of blocks. The symbols that compiled blocks use as their isa are the classes themselves.

use super::ns_object::{NS_OBJECT, itself, nothing};
use super::{class_ro, metaclass, metaclass_ro};
use crate::blocks::{self, _Block_copy, Block};
use crate::class::{Class, RawClass};
use crate::metadata::{ClassRo, MethodList};
use crate::methods;

// GNUstep Base defines these too. Even where it is loaded first, our own uses must mean ours.
objrun_arch::protect_symbols!(
    _NSConcreteStackBlock,
    _Block_copy,
    _Block_release,
    _Block_object_assign,
    _Block_object_dispose
);

/// The headers declare each symbol as 32 words, and a copy relocation copies them all.
#[repr(C)]
struct Padded(RawClass, [usize; 27]);

macro_rules! block_class {
    ($constant:ident, $symbol:ident, $name:literal, $methods:expr) => {
        pub const $constant: Class = Class(&$symbol.0);
        #[unsafe(no_mangle)]
        static $symbol: Padded = {
            static RO: ClassRo = class_ro($name, size_of::<Class>(), $methods);
            static META_RO: ClassRo = metaclass_ro($name, MethodList::EMPTY);
            static METACLASS: RawClass = metaclass(&META_RO);
            Padded(
                RawClass::new(Some(Class(&METACLASS)), Some(NS_BLOCK), &RO),
                [0; _],
            )
        };
    };
}

pub const NS_BLOCK: Class = Class(&CLASS);

#[unsafe(export_name = "OBJC_CLASS_$_NSBlock")]
static CLASS: RawClass = RawClass::new(Some(Class(&METACLASS)), Some(NS_OBJECT), &RO);
#[unsafe(export_name = "OBJC_METACLASS_$_NSBlock")]
static METACLASS: RawClass = metaclass(&META_RO);

static RO: ClassRo = class_ro(c"NSBlock", size_of::<Class>(), COMMON);
static META_RO: ClassRo = metaclass_ro(c"NSBlock", MethodList::EMPTY);

block_class!(
    MALLOC_BLOCK,
    _NSConcreteMallocBlock,
    c"__NSMallocBlock__",
    COUNTED
);
block_class!(
    STACK_BLOCK,
    _NSConcreteStackBlock,
    c"__NSStackBlock__",
    UNCOUNTED
);
block_class!(
    GLOBAL_BLOCK,
    _NSConcreteGlobalBlock,
    c"__NSGlobalBlock__",
    UNCOUNTED
);

const COMMON: MethodList = methods! {
    c"copy", c"@16@0:8" => _Block_copy;
    c"copyWithZone:", c"@24@0:8^{_NSZone=}16" => _Block_copy;
    c"invoke", c"v16@0:8" => invoke;
};

const COUNTED: MethodList = methods! {
    c"dealloc", c"v16@0:8" => blocks::dealloc;
};

/// For objects that are never freed.
const UNCOUNTED: MethodList = methods! {
    c"retain", c"@16@0:8" => itself;
    c"release", c"Vv16@0:8" => nothing;
    c"autorelease", c"@16@0:8" => itself;
    c"_tryRetain", c"c16@0:8" => yes;
};

extern "C" fn yes() -> bool {
    true
}

extern "C-unwind" fn invoke(block: &Block, selector: crate::selector::Sel) {
    // SAFETY: `-invoke` is for blocks that take nothing but themselves, and return nothing.
    unsafe { block.invoke.call(block.as_object(), selector, ()) }
}
