//! One NSObject: Base's methods join the runtime's class, as a category's would.
//!
//! The caller holds the runtime lock.

use objrun_gnu_abi::{Members, lookup, thunks};
use objrun_runtime::ffi::{_Block_copy, Block, STACK_BLOCK, class_getMethodImplementation};
use objrun_runtime::internals::{
    MethodEntry, NS_OBJECT, Runtime, initialize_again, known, realize_class,
};
use objrun_runtime::{Class, Id, Imp, Object, Sel, SelRef, imp, methods};

use crate::allocation;
use crate::methods::tolerant;

/// What stays the runtime's: counting and allocation, all that its shortcuts stand in for, and what
/// it must know to do nothing.
const KEPT: &str = "retain release autorelease retainCount alloc allocWithZone: new init dealloc \
    finalize self class isKindOfClass: respondsToSelector: instancesRespondToSelector: load \
    methodForSelector: instanceMethodForSelector: resolveInstanceMethod: resolveClassMethod: \
    forwardingTargetForSelector:";

pub fn merge(runtime: &mut Runtime, base: &Members) {
    realize_class(runtime, NS_OBJECT);
    let metaclass = NS_OBJECT.metaclass();
    // Base lets classes inherit some instance methods that the runtime's metaclass has for itself.
    let inherited = base.instance_methods.iter().filter(|method| {
        metaclass
            .own_method(Sel::register(method.name), runtime)
            .is_some()
    });
    let class_methods: Vec<_> = base.class_methods.iter().chain(inherited).collect();
    add(runtime, NS_OBJECT, base.instance_methods.iter().collect());
    add(runtime, metaclass, class_methods);
    for &protocol in base.protocols.as_slice() {
        if !NS_OBJECT.adopts(protocol) {
            NS_OBJECT.add_protocol(protocol, runtime);
        }
    }

    let refined = methods! {
        c"dealloc", c"v16@0:8" => allocation::deallocate_object;
        c"methodForSelector:", c"^?24@0:8:16" => method_for_selector;
    };
    let refined_for_classes = methods! {
        c"allocWithZone:", c"@24@0:8^{_NSZone=}16" => allocation::alloc_with_zone;
        c"methodForSelector:", c"^?24@0:8:16" => method_for_selector;
        c"instanceMethodForSelector:", c"^?24@0:8:16" => instance_method_for_selector;
    };
    for (half, methods) in [(NS_OBJECT, refined), (metaclass, refined_for_classes)] {
        for entry in tolerant(runtime, methods).iter() {
            let method = half.own_method(Sel::register(entry.name), runtime);
            if let Some((method, imp)) = method
                .zip(entry.imp)
                .filter(|_| is_untouched(runtime, half, &entry))
            {
                method.refine(imp, runtime);
            }
        }
    }
    realize_class(runtime, STACK_BLOCK);
    if let Some(method) = STACK_BLOCK.own_method(known::RETAIN, runtime) {
        method.refine(imp!(retain_stack_block), runtime);
        thunks::tolerate_aliases(runtime, method.imp());
    }
    allocation::heed_environment(runtime);
    // If Base comes late, its `+initialize` has yet to run.
    initialize_again(runtime, NS_OBJECT);
}

/// Where two have one name, the first wins.
fn add(runtime: &mut Runtime, half: Class, mut methods: Vec<MethodEntry>) {
    let kept: Vec<_> = KEPT.split(' ').map(str::as_bytes).collect();
    methods.retain(|method| {
        !kept.contains(&method.name.bytes()) && is_untouched(runtime, half, method)
    });
    half.attach_methods(methods, runtime);
}

/// Whether the program, if it came first, has left the method of this name as the runtime made it.
fn is_untouched(runtime: &Runtime, half: Class, entry: &MethodEntry) -> bool {
    let current = half.own_method(Sel::register(entry.name), runtime);
    current.is_none_or(|method| (half.ro().methods.iter()).any(|own| own.imp == Some(method.imp())))
}

/// Base keeps a block by retaining it, as its own block class allows.
extern "C-unwind" fn retain_stack_block(
    block: &'static Block,
    command: SelRef,
) -> Option<&'static Block> {
    command
        .alias()
        .map_or(Some(block), |_| _Block_copy(Some(block)))
}

extern "C-unwind" fn method_for_selector(
    object: Object,
    command: SelRef,
    selector: SelRef,
) -> Option<Imp> {
    implementation(object, Some(object), object.class(), command, selector)
}

extern "C-unwind" fn instance_method_for_selector(
    class: Class,
    command: SelRef,
    selector: SelRef,
) -> Option<Imp> {
    implementation(class.as_object(), None, class, command, selector)
}

/// Apple-ABI code gets the method itself. GCC's code, known by its `_cmd`, gets what it can call.
#[inline(always)]
fn implementation(
    asked: Object,
    receiver: Id,
    class: Class,
    command: SelRef,
    selector: SelRef,
) -> Option<Imp> {
    #[cold]
    extern "C-unwind" fn refuse_null(asked: Object, selector: SelRef) -> Option<Imp> {
        // SAFETY: this is the signature of `doesNotRecognizeSelector:`.
        unsafe { asked.send::<_, ()>(known::DOES_NOT_RECOGNIZE, (selector,)) };
        None
    }
    match command.alias() {
        _ if selector.address() == 0 => refuse_null(asked, selector),
        Some(_) => Some(lookup::implementation(receiver, class, selector)),
        None => class_getMethodImplementation(Some(class), selector),
    }
}
