
/// glibc calls this first of all, before the runtime reads this library's classes.
#[unsafe(no_mangle)]
extern "C" fn objrun_foundation_arrives() {
    if objrun_interface::Class::named(c"GSString").is_some() {
        eprintln!("objrun: {}", objrun_apple_abi::TWO_FOUNDATIONS);
        std::process::abort();
    }
}
