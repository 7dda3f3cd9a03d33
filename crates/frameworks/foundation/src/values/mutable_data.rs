//! NSMutableData.

use std::ffi::c_void;

use crate::prelude::*;

#[class(NSData)]
pub struct NSMutableData;

impl NSMutableData {
    pub fn of(bytes: &[u8]) -> Retained<Self> {
        let data = Self::new();
        data.appendBytes_length(bytes);
        data
    }
}

#[methods]
impl NSMutableData {
    pub fn mutableBytes(&self) -> *mut c_void;
    pub fn setLength(&self, length: usize);
    pub fn appendBytes_length(&self, bytes: &[u8]);
    pub fn appendData(&self, other: Option<&NSData>);
    pub fn setData(&self, other: Option<&NSData>);
}
