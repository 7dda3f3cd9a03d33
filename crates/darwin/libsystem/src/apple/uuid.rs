//! `<uuid/uuid.h>` and `gethostuuid`.

use std::ffi::c_int;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid};

use super::process;
use crate::errno::{Errno, status};
use crate::pointer::{Ptr, Text};
use crate::threads::futex::read_clock;

type Bytes = [u8; 16];

fn random() -> Bytes {
    let mut bytes = [0; 16];
    crate::stdlib::random::arc4random_buf(Ptr::array(&mut bytes), size_of::<Bytes>());
    bytes
}

extern "C" fn uuid_generate_random(result: Ptr<Bytes>) {
    result.set(
        Builder::from_random_bytes(random())
            .into_uuid()
            .into_bytes(),
    );
}

/// The node is random, and marked as such by the multicast bit.
extern "C" fn uuid_generate_time(result: Ptr<Bytes>) {
    static LAST: AtomicU64 = AtomicU64::new(0);
    let since_epoch = read_clock(libc::CLOCK_REALTIME).as_nanos() / 100;
    let now = since_epoch as u64 + uuid::timestamp::UUID_TICKS_BETWEEN_EPOCHS;
    let later = |last: u64| now.max(last + 1);
    let ticks = later(LAST.update(Relaxed, Relaxed, later));
    let [a, b, c, d, e, f, g, h, ..] = random();
    let sequence = u16::from_ne_bytes([g, h]);
    let built = Builder::from_gregorian_timestamp(ticks, sequence, &[a | 1, b, c, d, e, f]);
    result.set(built.into_uuid().into_bytes());
}

extern "C" fn uuid_clear(result: Ptr<Bytes>) {
    result.set([0; 16]);
}

extern "C" fn uuid_copy(result: Ptr<Bytes>, from: &Bytes) {
    result.set(*from);
}

extern "C" fn uuid_compare(one: &Bytes, other: &Bytes) -> c_int {
    one.cmp(other) as c_int
}

extern "C" fn uuid_is_null(uuid: &Bytes) -> c_int {
    (*uuid == [0; 16]).into()
}

extern "C" fn uuid_parse(text: Text, result: Ptr<Bytes>) -> c_int {
    match Uuid::try_parse_ascii(text.bytes()) {
        Ok(uuid) if text.bytes().len() == 36 => {
            result.set(uuid.into_bytes());
            0
        }
        _ => -1,
    }
}

extern "C" fn uuid_unparse_lower(uuid: &Bytes, text: Ptr<u8>) {
    text.copy_text(format!("{:x}", Uuid::from_bytes(*uuid)).as_bytes(), 37);
}

extern "C" fn uuid_unparse_upper(uuid: &Bytes, text: Ptr<u8>) {
    text.copy_text(format!("{:X}", Uuid::from_bytes(*uuid)).as_bytes(), 37);
}

/// Derived from the machine's id, which machine-id(5) asks programs not to show as it is.
/// Containers often have none, and are then known by the running kernel's.
extern "C" fn gethostuuid(result: Ptr<Bytes>) -> c_int {
    let sources = ["/etc/machine-id", "/proc/sys/kernel/random/boot_id"];
    status(|| {
        let id = sources
            .into_iter()
            .map(process::read)
            .find(|id| !id.is_empty());
        let hasher = Sha256::new_with_prefix("gethostuuid");
        let hash = hasher
            .chain_update(id.ok_or(Errno(libc::EWOULDBLOCK))?)
            .finalize();
        let bytes = std::array::from_fn(|index| hash[index]);
        result.write(Builder::from_sha1_bytes(bytes).into_uuid().into_bytes())
    })
}

objrun_exports::exports! {
    own: [
        uuid_generate_random, uuid_generate_time, uuid_clear, uuid_copy, uuid_compare, uuid_is_null,
        uuid_parse, uuid_unparse_lower, uuid_unparse_upper, gethostuuid,
    ],
    named: ["uuid_generate" => uuid_generate_random, "uuid_unparse" => uuid_unparse_upper],
}
