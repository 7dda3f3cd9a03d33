#[path = "../../../src/support/maps.rs"]
pub mod maps;
#[path = "../../../src/support/slot.rs"]
pub mod slot;
#[path = "../../../src/support/spin.rs"]
pub mod spin;

pub mod locking;
pub mod sync;

pub const PAGE: usize = objrun_arch::pages::LARGEST;

mod ffi {
    #[derive(Clone, Copy, PartialEq)]
    pub struct Text;

    impl Text {
        pub fn bytes(self) -> &'static [u8] {
            &[]
        }
    }
}

pub mod slab {
    pub use crate::message::sending::Slab;
}
