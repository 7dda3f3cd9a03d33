//! `<sys/xattr.h>`. Darwin's names have no namespaces, so they all live in the host's `user.`.

use objrun_apple_abi::files::ATTRIBUTE_PREFIX as PREFIX;

use crate::prelude::*;

/// The host's `XATTR_LIST_MAX`.
const LONGEST_LIST: usize = 65536;

// `XATTR_NOFOLLOW`, `XATTR_CREATE` and `XATTR_REPLACE`.
const NO_FOLLOW: c_int = 1;
const SET_FLAGS: Flags = Flags(&[(2, libc::XATTR_CREATE), (4, libc::XATTR_REPLACE)]);

/// A path or a descriptor.
trait Target: host::Argument {
    /// The host numbers each call's three forms in a row: by path, for a link, and by descriptor.
    fn form(options: c_int) -> c_long;

    fn call<const N: usize>(self, number: c_long, options: c_int, rest: [usize; N]) -> Result<usize>
    where
        Self: Sized,
    {
        let mut arguments = [self.word(); 5];
        arguments[1..=N].copy_from_slice(&rest);
        // SAFETY: the three forms differ only in their first argument, which is `self`.
        unsafe { host::system_call(number + Self::form(options), arguments) }
    }
}

impl Target for Text {
    fn form(options: c_int) -> c_long {
        (options & NO_FOLLOW).into()
    }
}

impl Target for c_int {
    fn form(_options: c_int) -> c_long {
        2
    }
}

/// Only a resource fork has positions.
fn host_name(name: Text, position: u32) -> Result<CString> {
    require(position == 0, libc::EINVAL)?;
    Ok(joined(&[PREFIX, name.required()?.to_bytes()]))
}

extern "C" fn get<T: Target>(
    file: T,
    name: Text,
    into: usize,
    room: usize,
    position: u32,
    options: c_int,
) -> isize {
    let room = if into == 0 { 0 } else { room };
    status(|| {
        file.call(
            libc::SYS_getxattr,
            options,
            [host_name(name, position)?.as_ptr() as usize, into, room],
        )
    })
}

extern "C" fn set<T: Target>(
    file: T,
    name: Text,
    from: usize,
    length: usize,
    position: u32,
    options: c_int,
) -> c_int {
    let flags = SET_FLAGS.known_to_host(options) as usize;
    status(|| {
        file.call(
            libc::SYS_setxattr,
            options,
            [
                host_name(name, position)?.as_ptr() as usize,
                from,
                length,
                flags,
            ],
        )
    })
}

extern "C" fn remove<T: Target>(file: T, name: Text, options: c_int) -> c_int {
    status(|| {
        file.call(
            libc::SYS_removexattr,
            options,
            [host_name(name, 0)?.as_ptr() as usize],
        )
    })
}

extern "C" fn list<T: Target>(file: T, into: Ptr<u8>, room: usize, options: c_int) -> isize {
    status(|| {
        let mut all = vec![0; LONGEST_LIST];
        let length = file.call(
            libc::SYS_listxattr,
            options,
            [all.as_mut_ptr() as usize, all.len()],
        )?;
        let names = all[..length]
            .split_inclusive(|&byte| byte == 0)
            .filter_map(|name| name.strip_prefix(PREFIX));
        let names = names.collect::<Vec<_>>().concat();
        if !into.is_null() && room > 0 {
            require(names.len() <= room, libc::ERANGE)?;
            into.copy_from(&names);
        }
        Ok(names.len())
    })
}

exports! {
    named: [
        "getxattr" => get::<Text>, "fgetxattr" => get::<c_int>,
        "setxattr" => set::<Text>, "fsetxattr" => set::<c_int>,
        "removexattr" => remove::<Text>, "fremovexattr" => remove::<c_int>,
        "listxattr" => list::<Text>, "flistxattr" => list::<c_int>,
    ],
}
