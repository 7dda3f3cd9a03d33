//! Names as their authors wrote them.

use std::fmt::{self, Write};

/// Bytes in a demangled name. A longer one is shown as it is mangled.
const LONGEST_NAME: usize = 4096;

/// How deep the C++ parser may recurse: about seven nested templates. It backtracks, so its time can
/// double with each.
const DEEPEST_NAME: u32 = 48;

/// A Mach-O symbol's name in C, C++, Objective-C or Rust.
pub fn symbol(name: &str) -> String {
    let name = name.strip_prefix('_').unwrap_or(name);
    rust(name)
        .or_else(|| cpp(name))
        .unwrap_or_else(|| name.to_owned())
}

fn rust(name: &str) -> Option<String> {
    let symbol = rustc_demangle::try_demangle(name).ok()?;
    let mut text = Bounded::default();
    write!(text, "{symbol:#}").ok()?;
    // A C++ function's name can begin like a Rust one, but its parameter types are left over.
    Some(text.0).filter(|_| name.starts_with("_R") || name.ends_with('E'))
}

fn cpp(name: &str) -> Option<String> {
    // Without this prefix, a C function called `i` would read as the type `int`.
    if !name.starts_with("_Z") || name.len() > LONGEST_NAME {
        return None;
    }
    let mut text = Bounded::default();
    let options = cpp_demangle::ParseOptions::default().recursion_limit(DEEPEST_NAME);
    let symbol = cpp_demangle::Symbol::new_with_options(name, &options).ok()?;
    symbol
        .structured_demangle(&mut text, &Default::default())
        .ok()?;
    Some(text.0)
}

/// Stops a demangler at the limit: back-references let a short name expand exponentially.
#[derive(Default)]
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > LONGEST_NAME {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}

/// A class's name: `Shop.Cart` for the Swift class that the runtime knows as `_TtC4Shop4Cart`.
pub fn class(name: &str) -> String {
    objrun_swift_names::demangle(objrun_swift_names::Kind::Class, name)
        .unwrap_or_else(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols() {
        for (mangled, plain) in [
            ("_setup", "setup"),
            ("_i", "i"),
            ("__ZN4shop4warmEv", "shop::warm()"),
            ("__ZL5startv", "start()"),
            ("__ZN4shop4warmEPNS_4CartE", "shop::warm(shop::Cart*)"),
            ("__GLOBAL__sub_I_cart.cpp", "_GLOBAL__sub_I_cart.cpp"),
            ("__ZN4shop4warm17h0123456789abcdefE", "shop::warm"),
            ("-[Cart(Tax) total]", "-[Cart(Tax) total]"),
        ] {
            assert_eq!(symbol(mangled), plain);
        }
    }

    #[test]
    fn a_name_that_expands_without_end_stays_mangled() {
        let doublings: String = ('0'..='9')
            .chain('A'..='Z')
            .map(|previous| format!("S_IS{previous}_S{previous}_E"))
            .collect();
        let name = format!("_Z1f1AIiiE{doublings}");
        assert_eq!(symbol(&format!("_{name}")), name);
    }

    #[test]
    fn a_name_that_nests_deeply_stays_mangled() {
        let nested = |depth| format!("__Z1f{}i{}", "SaI".repeat(depth), "E".repeat(depth));
        let two = "f(std::allocator<std::allocator<int> >)";
        assert_eq!(symbol(&nested(2)), two);
        assert!(symbol(&nested(6)).starts_with("f("));
        assert!(symbol(&nested(16)).starts_with("_Z1fSaISaI"));
    }

    #[test]
    fn classes() {
        for (mangled, plain) in [
            ("Cart", "Cart"),
            ("_TtC4Shop4Cart", "Shop.Cart"),
            ("_TtCV4Shop5Order4Line", "Shop.Order.Line"),
            ("_TtC4ShopP5_ABCD4Cart", "Shop.Cart"),
            ("_TtCs12_SwiftObject", "Swift._SwiftObject"),
            ("_TtC4Shop9Cart", "_TtC4Shop9Cart"),
            ("_TtGC4Shop3BoxSi_", "_TtGC4Shop3BoxSi_"),
        ] {
            assert_eq!(class(mangled), plain);
        }
    }
}
