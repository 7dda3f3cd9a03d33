//! CommonCrypto's digests, HMAC, key derivation and randomness.
//!
//! A context is the caller's memory, which holds the hasher's whole state. So it can be copied, as
//! on Darwin. It may be only 4-byte aligned.

use std::ffi::c_int;

use hmac::{EagerHash, Hmac, KeyInit, Mac};
use md2::Md2;
use md4::Md4;
use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512};

use crate::pointer::Ptr;

const SUCCESS: c_int = 0;
const PARAMETER_ERROR: c_int = -4300;
const RANDOM_FAILURE: c_int = -4307;

/// Runs `step` on the state in a context.
fn advance<T>(context: Ptr<T>, step: impl FnOnce(&mut T)) {
    // SAFETY: the program has initialised the context, and the state owns no memory.
    let mut state = unsafe { context.as_ptr().read_unaligned() };
    step(&mut state);
    context.set(state);
}

extern "C" fn start<D: Digest, const ROOM: usize>(context: Ptr<D>) -> c_int {
    const { assert!(size_of::<D>() <= ROOM) };
    context.set(D::new());
    1
}

extern "C" fn update<D: Digest>(context: Ptr<D>, data: Ptr<u8>, length: u32) -> c_int {
    advance(context, |state| state.update(data.slice(length as usize)));
    1
}

extern "C" fn finish<D: Digest + Clone>(digest: Ptr<u8>, context: Ptr<D>) -> c_int {
    advance(context, |state| digest.copy_from(&state.clone().finalize()));
    1
}

extern "C" fn at_once<D: Digest>(data: Ptr<u8>, length: u32, digest: Ptr<u8>) -> Ptr<u8> {
    digest.copy_from(&D::digest(data.slice(length as usize)));
    digest
}

/// Evaluates `$body` with `$digest` naming the type for a `CCHmacAlgorithm`.
macro_rules! with_digest {
    ($algorithm:expr, $digest:ident => $body:expr) => {
        with_digest!(@ $algorithm, $digest, $body, 0 Sha1, 1 Md5, 2 Sha256, 3 Sha384, 4 Sha512, 5 Sha224)
    };
    (@ $algorithm:expr, $digest:ident, $body:expr, $($number:literal $type:ty),*) => {
        match $algorithm {
            $($number => {
                type $digest = $type;
                $body
            })*
            _ => {}
        }
    };
}

// A `CCHmacContext` holds the algorithm's number and then the state.
const _: () = assert!(4 + size_of::<Hmac<Sha512>>() <= 384);

fn keyed<D: EagerHash>(key: &[u8]) -> Hmac<D> {
    Hmac::new_from_slice(key).expect("HMAC takes a key of any length")
}

extern "C" fn hmac_start(context: Ptr<u32>, algorithm: u32, key: Ptr<u8>, length: usize) {
    context.set(algorithm);
    with_digest!(algorithm, D => context.at(1).cast().set(keyed::<D>(key.slice(length))));
}

extern "C" fn hmac_update(context: Ptr<u32>, data: Ptr<u8>, length: usize) {
    with_digest!(context.get().unwrap_or(!0), D => {
        advance(context.at(1).cast(), |state: &mut Hmac<D>| state.update(data.slice(length)))
    });
}

extern "C" fn hmac_finish(context: Ptr<u32>, code: Ptr<u8>) {
    with_digest!(context.get().unwrap_or(!0), D => {
        advance(context.at(1).cast(), |state: &mut Hmac<D>| {
            code.copy_from(&state.clone().finalize().into_bytes())
        })
    });
}

extern "C" fn hmac_at_once(
    algorithm: u32,
    key: Ptr<u8>,
    key_length: usize,
    data: Ptr<u8>,
    length: usize,
    code: Ptr<u8>,
) {
    with_digest!(algorithm, D => {
        let state = keyed::<D>(key.slice(key_length)).chain_update(data.slice(length));
        code.copy_from(&state.finalize().into_bytes())
    });
}

extern "C" fn derive_key(
    algorithm: u32,
    password: Ptr<u8>,
    password_length: usize,
    salt: Ptr<u8>,
    salt_length: usize,
    function: u32,
    rounds: u32,
    key: Ptr<u8>,
    key_length: usize,
) -> c_int {
    const PBKDF2: u32 = 2;
    /// The `CCHmacAlgorithm` of each `CCPseudoRandomAlgorithm`, from 1.
    const FUNCTIONS: [u32; 5] = [0, 5, 2, 3, 4];
    let function = FUNCTIONS.get(function.wrapping_sub(1) as usize);
    let (Some(function), PBKDF2, 1.., 1..) = (function, algorithm, rounds, key_length) else {
        return PARAMETER_ERROR;
    };
    let (password, salt) = (password.slice(password_length), salt.slice(salt_length));
    let mut derived = vec![0; key_length];
    with_digest!(function, D => pbkdf2::pbkdf2_hmac::<D>(password, salt, rounds, &mut derived));
    key.copy_from(&derived);
    SUCCESS
}

extern "C" fn random_bytes(buffer: Ptr<u8>, length: usize) -> c_int {
    if buffer.is_null() && length > 0 {
        return PARAMETER_ERROR;
    }
    crate::stdlib::random::fill(buffer, length).map_or(RANDOM_FAILURE, |()| SUCCESS)
}

extern "C" fn random_bytes_from(_generator: usize, buffer: Ptr<u8>, length: usize) -> c_int {
    random_bytes(buffer, length)
}

static DEFAULT_GENERATOR: usize = 0;

objrun_exports::exports! {
    named: [
        "CC_MD2" => at_once::<Md2>, "CC_MD2_Init" => start::<Md2, 148>,
        "CC_MD2_Update" => update::<Md2>, "CC_MD2_Final" => finish::<Md2>,
        "CC_MD4" => at_once::<Md4>, "CC_MD4_Init" => start::<Md4, 92>,
        "CC_MD4_Update" => update::<Md4>, "CC_MD4_Final" => finish::<Md4>,
        "CC_MD5" => at_once::<Md5>, "CC_MD5_Init" => start::<Md5, 92>,
        "CC_MD5_Update" => update::<Md5>, "CC_MD5_Final" => finish::<Md5>,
        "CC_SHA1" => at_once::<Sha1>, "CC_SHA1_Init" => start::<Sha1, 96>,
        "CC_SHA1_Update" => update::<Sha1>, "CC_SHA1_Final" => finish::<Sha1>,
        "CC_SHA224" => at_once::<Sha224>, "CC_SHA224_Init" => start::<Sha224, 104>,
        "CC_SHA224_Update" => update::<Sha224>, "CC_SHA224_Final" => finish::<Sha224>,
        "CC_SHA256" => at_once::<Sha256>, "CC_SHA256_Init" => start::<Sha256, 104>,
        "CC_SHA256_Update" => update::<Sha256>, "CC_SHA256_Final" => finish::<Sha256>,
        "CC_SHA384" => at_once::<Sha384>, "CC_SHA384_Init" => start::<Sha384, 208>,
        "CC_SHA384_Update" => update::<Sha384>, "CC_SHA384_Final" => finish::<Sha384>,
        "CC_SHA512" => at_once::<Sha512>, "CC_SHA512_Init" => start::<Sha512, 208>,
        "CC_SHA512_Update" => update::<Sha512>, "CC_SHA512_Final" => finish::<Sha512>,
        "CCHmac" => hmac_at_once, "CCHmacInit" => hmac_start,
        "CCHmacUpdate" => hmac_update, "CCHmacFinal" => hmac_finish,
        "CCKeyDerivationPBKDF" => derive_key,
        "CCRandomGenerateBytes" => random_bytes,
        "CCRandomCopyBytes" => random_bytes_from,
        "kCCRandomDefault" => &raw const DEFAULT_GENERATOR,
    ],
}
