//! `Object` and `NXConstantString`, the classes that GCC's runtime brings.

use std::ffi::{CStr, c_uint};
use std::sync::atomic::AtomicU32;

use objrun_runtime::ffi::object_getClass;
use objrun_runtime::internals::{
    ClassRo, Ivar, List, MethodList, RawClass, Runtime, metaclass, metaclass_ro,
};
use objrun_runtime::{Class, Id, SelRef, Text, methods};

// GCC refers to one of these for each class that it uses, so that a missing class fails to link.
#[unsafe(no_mangle)]
static __objc_class_name_Object: u32 = 0;
#[unsafe(no_mangle)]
static __objc_class_name_Protocol: u32 = 0;
#[unsafe(no_mangle)]
static __objc_class_name_NXConstantString: u32 = 0;

#[repr(C)]
struct ConstantString {
    isa: Class,
    bytes: Text,
    length: c_uint,
}

pub(crate) fn define_classes(runtime: &mut Runtime) {
    let object = methods! {
        c"class", c"#16@0:8" => object_getClass;
        c"isEqual:", c"C24@0:8@16" => is_equal;
    };
    let string = methods! {
        c"cString", c"r*16@0:8" => bytes;
        c"length", c"I16@0:8" => length;
    };
    let object = define(runtime, c"Object", None, object, &[(c"isa", c"#")]);
    let ivars = [(c"c_string", c"*"), (c"len", c"I")];
    define(runtime, c"NXConstantString", Some(object), string, &ivars);
}

/// Each ivar takes a word.
fn define(
    runtime: &mut Runtime,
    name: &'static CStr,
    superclass: Option<Class>,
    methods: MethodList,
    ivars: &[(&'static CStr, &'static CStr)],
) -> Class {
    fn leak<T>(value: T) -> &'static T {
        Box::leak(Box::new(value))
    }
    let (flags, start) =
        superclass.map_or((ClassRo::ROOT, 0), |above| (0, above.ro().instance_size));
    let size = start + 8 * ivars.len() as u32;
    let ivars = (start..)
        .step_by(8)
        .zip(ivars)
        .map(|(offset, &(name, types))| Ivar {
            offset: Some(leak(AtomicU32::new(offset))),
            name: Some(Text::new(name)),
            types: Some(Text::new(types)),
            alignment_shift: 3,
            size: 8,
        });
    let ro = leak(ClassRo {
        methods,
        ivars: List::leak(ivars),
        ..ClassRo::new(Text::new(name), flags, start, size)
    });
    let metaclass = metaclass(leak(metaclass_ro(name, MethodList::EMPTY)));
    let class = Class(leak(RawClass::new(
        Some(Class(leak(metaclass))),
        superclass,
        ro,
    )));
    // A program may have its own.
    if objrun_runtime::internals::class_named(ro.name.get().expect("it is named")).is_none() {
        runtime.read_class(class);
    }
    runtime.add_unlisted_class(class);
    // GCC's subclasses copy its metaclass's links, which realization sets.
    objrun_runtime::internals::realize_class(runtime, class);
    class
}

extern "C" fn is_equal(object: Id, _: SelRef, other: Id) -> bool {
    object == other
}

extern "C" fn bytes(string: &ConstantString) -> Text {
    string.bytes
}

extern "C" fn length(string: &ConstantString) -> c_uint {
    string.length
}
