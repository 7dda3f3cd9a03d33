//! Crashes.

pub fn watch() {
    let _ = crate::stand_in::check_fault;
}

pub fn flush_output() {}
