//! Bytes read as a method's signature and as a property's attributes.

use objrun_runtime::encoding::{attributes, join_attributes, signature_types, split_type};

pub fn types(data: &[u8]) {
    let (first, rest) = split_type(data);
    assert_eq!([first, rest].concat(), data);
    assert_eq!(first.is_empty(), data.is_empty());
    assert!(signature_types(data).map(<[u8]>::len).sum::<usize>() <= data.len());
    assert!(join_attributes(attributes(data)).len() <= 2 * data.len());
}
