//! What a method's signature says about the places of its selectors and its result.

use objrun_arch::convention::{Call, Location};
use objrun_arch::encoding::{parse, signature_tails};
use objrun_arch::types::{Abi, Kind, Type};
use objrun_runtime::Text;

/// A result of unknown size counts as none, and the arguments end before one of unknown size.
fn call(signature: &[u8]) -> Call {
    let mut types = signature_tails(signature).map(|tail| parse(tail, Abi::Host));
    let result = types
        .next()
        .flatten()
        .unwrap_or(Type::scalar(Kind::Void, 0));
    let arguments: Vec<Type> = types.map_while(|known| known).collect();
    Call::new(Abi::Host, &result, &arguments)
}

pub fn selector_locations(signature: &[u8]) -> Vec<Location> {
    let arguments = signature_tails(signature)
        .skip(1)
        .zip(call(signature).arguments);
    let selectors = arguments.filter(|(tail, _)| tail.starts_with(b":"));
    selectors
        .filter_map(|(_, passing)| passing.first_location())
        .collect()
}

/// Whether the result is a selector, and no argument is on the stack.
pub fn returns_selector_from_registers(signature: Text) -> bool {
    // SAFETY: a C string has at least one byte. This is asked of every method, so it is not measured.
    let first = unsafe { *signature.as_ptr() } as u8;
    first == b':' && call(signature.bytes()).stack_size == 0
}
