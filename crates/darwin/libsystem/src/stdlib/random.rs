//! Random numbers. A seeded generator gives the sequence that it gives on a Mac.

use std::sync::atomic::{AtomicU16, AtomicU32};

use crate::prelude::*;

static RAND_SEED: AtomicU32 = AtomicU32::new(1);

/// The state of the `drand48` family, which starts as BSD's and not as glibc's.
static STATE48: [AtomicU16; 3] = [
    AtomicU16::new(0x330e),
    AtomicU16::new(0xabcd),
    AtomicU16::new(0x1234),
];

/// Park and Miller's minimal standard generator, which cannot start from zero.
pub fn minimal_standard(last: i64) -> u32 {
    let start = if last == 0 { 123_459_876 } else { last };
    (start * 16807).rem_euclid(0x7fff_ffff) as u32
}

extern "C" fn rand_r(seed: &mut c_uint) -> c_int {
    *seed = minimal_standard((*seed).into());
    *seed as c_int
}

extern "C" fn rand() -> c_int {
    let mut seed = RAND_SEED.load(Relaxed);
    let value = rand_r(&mut seed);
    srand(seed);
    value
}

extern "C" fn srand(seed: c_uint) {
    RAND_SEED.store(seed, Relaxed);
}

extern "C" fn sranddev() {
    srand(arc4random());
}

extern "C" fn drand48() -> f64 {
    host!(erand48(&STATE48) -> f64)
}

extern "C" fn lrand48() -> c_long {
    host!(nrand48(&STATE48) -> c_long)
}

extern "C" fn mrand48() -> c_long {
    host!(jrand48(&STATE48) -> c_long)
}

extern "C" fn seed48(seed: &[u16; 3]) -> Ptr<[u16; 3]> {
    per_thread!(
        [u16; 3],
        std::array::from_fn(|index| STATE48[index].swap(seed[index], Relaxed))
    )
}

extern "C" fn srand48(seed: c_long) {
    seed48(&[0x330e, seed as u16, (seed >> 16) as u16]);
}

/// Fills a buffer from the kernel's generator.
pub fn fill(into: Ptr<u8>, count: usize) -> Result<()> {
    let mut done = 0;
    while done < count {
        match errno::preserved(|| check(host!(getrandom(into.at(done), count - done, 0) -> usize)))
        {
            Err(Errno(libc::EINTR)) => {}
            filled => done += filled?,
        }
    }
    Ok(())
}

pub extern "C" fn arc4random_buf(into: Ptr<u8>, count: usize) {
    fill(into, count).expect("the kernel gives no random bytes");
}

extern "C" fn arc4random() -> u32 {
    let mut value = 0;
    arc4random_buf(Ptr::from(&mut value).cast(), size_of::<u32>());
    value
}

extern "C" fn arc4random_uniform(bound: u32) -> u32 {
    // Values below 2^32 mod `bound` would make the small results more likely.
    let Some(biased) = bound.wrapping_neg().checked_rem(bound) else {
        return 0;
    };
    loop {
        let value = arc4random();
        if value >= biased {
            return value % bound;
        }
    }
}

/// Every value comes straight from the kernel, so there is no state to reseed.
extern "C" fn arc4random_stir() {}

crate::forwarded! { c_int: getentropy }

exports! {
    host(c"libc.so.6"): [erand48, nrand48, jrand48],
    own: [
        rand, rand_r, srand, sranddev, getentropy, drand48, lrand48, mrand48, seed48, srand48,
        arc4random, arc4random_buf, arc4random_uniform, arc4random_stir,
    ],
    named: ["arc4random_addrandom" => arc4random_stir],
}
