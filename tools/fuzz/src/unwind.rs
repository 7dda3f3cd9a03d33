//! Bytes read both as `__unwind_info` and as `__eh_frame`.

use objrun_unwind::compact::Function;

pub fn tables(data: &[u8]) {
    // Any word of the table may be an address that it gives special meaning to.
    for word in data.as_chunks().0.iter().take(128) {
        let offset = u32::from_le_bytes(*word);
        if let Some(function) = Function::find(data, offset) {
            assert!(function.start <= offset);
            function.frame(|at| Some(at.rotate_left(13)));
        }
    }
    objrun_unwind::rehearse(data);
}
