//! Calls that a Mac may refuse too, for a volume that lacks the feature. Programs probe with them
//! and then do without, so they fail here as they do there and do not stop the program.

use crate::prelude::*;

extern "C" fn no_status() -> c_int {
    UNSUPPORTED.fail()
}

extern "C" fn no_object() -> Ptr<()> {
    UNSUPPORTED.fail()
}

/// No access list is ever handed out, so whatever is to be freed is not one.
extern "C" fn acl_free() -> c_int {
    INVALID.fail()
}

/// The host has no `/etc/ttys`.
extern "C" fn getttynam() -> Ptr<()> {
    Errno(libc::ENOENT).fail()
}

exports! {
    own: [acl_free, getttynam],
    named: [
        "acl_get_fd" => no_object, "acl_get_fd_np" => no_object, "acl_get_file" => no_object,
        "acl_get_link_np" => no_object, "acl_init" => no_object, "acl_from_text" => no_object,
        "acl_set_fd" => no_status, "acl_set_fd_np" => no_status, "acl_set_file" => no_status,
        "acl_set_link_np" => no_status, "exchangedata" => no_status, "fsctl" => no_status,
        "ffsctl" => no_status, "searchfs" => no_status, "getdirentriesattr" => no_status,
        "undelete" => no_status, "getiopolicy_np" => no_status, "setiopolicy_np" => no_status,
    ],
}
