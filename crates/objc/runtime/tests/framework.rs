//! The safe interface, seen from Rust and through Apple's C functions.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use objrun_runtime::{
    AnyObject, Class, ClassObject, Declared, Instance, Message, NSObject, Plain, Retained, Sel,
    Weak, autoreleasepool, declare_class, method, register_classes, twin_named,
};

unsafe extern "C-unwind" {
    safe fn objc_getClass(name: *const c_char) -> Option<Class>;
    safe fn class_getInstanceMethod(class: Class, selector: Sel) -> *const c_void;
    fn method_getTypeEncoding(method: *const c_void) -> *const c_char;
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Debug)]
struct Rect([f64; 4]);

// SAFETY: that is the structure.
unsafe impl Plain for Rect {
    const ENCODING: &'static str = "{Rect=[4d]}";
}

#[derive(Default)]
struct Holder {
    content: Mutex<Option<Retained>>,
    /// Its count shows whether the state was dropped.
    _witness: Arc<()>,
}

impl Holder {
    fn init_with_content(
        this: &Instance<Self>,
        content: Option<Retained>,
    ) -> Option<&Instance<Self>> {
        *this.content.lock().unwrap() = Some(content?);
        Some(this)
    }

    fn content(this: &Instance<Self>) -> Option<Retained> {
        this.content.lock().unwrap().clone()
    }

    fn scale(_: &Instance<Self>, rect: Rect, factor: f32, negates: bool) -> Rect {
        let factor = f64::from(if negates { -factor } else { factor });
        Rect(rect.0.map(|side| side * factor))
    }

    fn kind(class: &ClassObject) -> Option<Class> {
        Some(class.get())
    }
}

declare_class!(Holder {
    name: c"Holder",
    superclass: NSObject,
    methods: [
        method(c"initWithContent:", Holder::init_with_content),
        method(c"content", Holder::content),
        method(c"copyContent", Holder::content),
        method(c"copyright", Holder::content),
        method(c"scale:by:negating:", Holder::scale),
    ],
    class_methods: [method(c"kind", Holder::kind)],
});

#[derive(Default)]
struct Proxy(AtomicUsize);

impl Proxy {
    fn target(this: &Instance<Self>, _: Option<Sel>) -> Option<Retained> {
        this.0.fetch_add(1, Relaxed);
        Holder::content(this.base())
    }
}

declare_class!(Proxy {
    name: c"Proxy",
    superclass: Holder,
    methods: [method(c"forwardingTargetForSelector:", Proxy::target)],
});

#[derive(Default)]
struct Shapes;

fn unit_rect(_: &Instance<Shapes>) -> Rect {
    Rect([0.0, 0.0, 1.0, 1.0])
}

declare_class!(Shapes {
    name: c"Shapes",
    superclass: NSObject,
    methods: [method(c"unitRect", unit_rect)],
});

macro_rules! messages {
    ($($constant:ident = $name:literal: $arguments:ty => $result:ty;)*) => {$(
        // SAFETY: these are the types of NSObject's methods, and of those above.
        static $constant: Message<$arguments, $result> = unsafe { Message::new($name) };
    )*};
}

messages! {
    ALLOC = c"alloc": () => Retained;
    RETAIN_COUNT = c"retainCount": () => usize;
    INIT_WITH_CONTENT = c"initWithContent:": (Option<&AnyObject>,) => Option<Retained>;
    CONTENT = c"content": () => Option<&AnyObject>;
    COPY_CONTENT = c"copyContent": () => Option<Retained>;
    COPYRIGHT = c"copyright": () => Option<Retained>;
    SCALE = c"scale:by:negating:": (Rect, f32, bool) => Rect;
    UNIT_RECT = c"unitRect": () => Rect;
    KIND = c"kind": () => Option<Class>;
}

fn holding(class: Class, content: Option<&AnyObject>) -> Option<Retained> {
    INIT_WITH_CONTENT.send(&ALLOC.send(class.as_any(), ()), (content,))
}

#[test]
fn each_family_of_selectors_keeps_the_count_right() {
    let content = Retained::into_any(Instance::new(NSObject));
    let count = || RETAIN_COUNT.send(&content, ());
    let holder = holding(Holder::CLASS, Some(&content)).unwrap();
    assert_eq!((RETAIN_COUNT.send(&holder, ()), count()), (1, 2));

    autoreleasepool(|| {
        drop(COPY_CONTENT.send(&holder, ()));
        assert_eq!(count(), 2);
        drop(COPYRIGHT.send(&holder, ()));
        assert_eq!(count(), 3);
        assert!(ptr::eq(CONTENT.send(&holder, ()).unwrap(), &*content));
        assert_eq!(count(), 4);
    });
    drop(holder);
    assert_eq!(count(), 1);
}

#[test]
fn a_failed_init_frees_its_receiver() {
    let (allocated, weak) = (ALLOC.send(Holder::CLASS.as_any(), ()), Weak::default());
    weak.set(Some(&*allocated));
    assert!(INIT_WITH_CONTENT.send(&allocated, (None,)).is_none());
    assert!(weak.get().is_some());
    drop(allocated);
    assert!(weak.get().is_none());
}

#[test]
fn state_is_dropped_with_the_object() {
    let witness = Arc::new(());
    let holder = Instance::new(Holder {
        content: Mutex::default(),
        _witness: witness.clone(),
    });
    let other = holder.clone();
    drop(holder);
    assert_eq!(Arc::strong_count(&witness), 2);
    drop(other);
    assert_eq!(Arc::strong_count(&witness), 1);
}

#[test]
fn types_are_encoded_as_clang_does() {
    let encoding = |selector| {
        // SAFETY: the class has the method, whose encoding is a C string.
        unsafe {
            CStr::from_ptr(method_getTypeEncoding(class_getInstanceMethod(
                Holder::CLASS,
                selector,
            )))
        }
    };
    assert_eq!(encoding(CONTENT.selector()), c"@16@0:8");
    assert_eq!(encoding(INIT_WITH_CONTENT.selector()), c"@24@0:8@16");
    assert_eq!(
        encoding(SCALE.selector()),
        c"{Rect=[4d]}56@0:8{Rect=[4d]}16f48c52"
    );
}

#[test]
fn a_subclass_inherits_state_and_methods_and_forwards_a_structure() {
    let shapes = Instance::new(Shapes);
    let proxy = holding(Proxy::CLASS, Some(shapes.as_any())).unwrap();
    let rect = autoreleasepool(|| UNIT_RECT.send(&proxy, ()));
    assert_eq!(
        SCALE.send(&proxy, (rect, 2.0, true)),
        Rect([-0.0, -0.0, -2.0, -2.0])
    );
    assert_eq!(
        proxy.downcast::<Instance<Proxy>>().unwrap().0.load(Relaxed),
        1
    );
    assert!(proxy.downcast::<Instance<Holder>>().is_some());
    assert!(proxy.downcast::<Instance<Shapes>>().is_none());
    assert!(KIND.send(Proxy::CLASS.as_any(), ()) == Some(Proxy::CLASS));
    assert!(Holder::content(Instance::new(Proxy::default()).base()).is_none());
}

#[test]
fn only_registered_classes_are_found_by_name() {
    let twin = twin_named::<Shapes>(c"Twin");
    assert_eq!(UNIT_RECT.send(&ALLOC.send(twin.as_any(), ()), ()).0[3], 1.0);
    assert!(objc_getClass(c"Twin".as_ptr()).is_none());
    register_classes(&[twin]);
    assert!(objc_getClass(c"Twin".as_ptr()) == Some(twin));
}
