//! Bytes read as JSON, a property list, an archiver's stream and a predicate's format.

use std::vec::Drain;

use objrun_formats::{json, plist, predicate, sequential};

/// Builds only the number of values.
struct Counter;

impl json::Builder for Counter {
    type Value = usize;

    fn null(&mut self) -> usize {
        1
    }

    fn boolean(&mut self, _: bool) -> usize {
        1
    }

    fn number(&mut self, _: json::Number) -> usize {
        1
    }

    fn string(&mut self, _: &str) -> usize {
        1
    }

    fn key(&mut self, _: &str) -> usize {
        0
    }

    fn array(&mut self, members: Drain<usize>) -> usize {
        1 + members.sum::<usize>()
    }

    fn object(&mut self, members: Drain<usize>) -> usize {
        self.array(members)
    }
}

/// JSON5 takes whatever JSON does.
pub fn json(data: &[u8]) {
    let read = |is_json5, assumes_dictionary| {
        json::read(
            data,
            json::Syntax {
                allows_fragments: true,
                is_json5,
                assumes_dictionary,
            },
            &mut Counter,
        )
        .ok()
    };
    let (strict, loose) = (read(false, false), read(true, false));
    assert!(strict.is_none() || strict == loose);
    assert!(read(true, true) <= Some(data.len() + 1));
}

pub fn property_lists(data: &[u8]) {
    if let Ok((document, _)) = plist::read(data) {
        assert!(document.count() <= data.len() + 1);
        // Only GNUstep's format allows a key that is a container.
        if let Ok((again, _)) = plist::read(&plist::write_binary(&document)) {
            assert!(again.count() <= document.count());
        }
    }
}

/// The bytes also choose what is asked for, as a class would.
pub fn streams(data: &[u8]) {
    let Ok(mut reader) = sequential::open(data.into()) else {
        return;
    };
    for choice in data.iter().rev() {
        _ = match choice % 10 {
            0 => reader.begin_value(b"@"),
            1 => reader.begin_array(2, b"i"),
            2 => reader.number(b'i').map(drop),
            3 => reader.number(b'd').map(drop),
            4 => reader.object().map(drop),
            5 => reader.end_object(),
            6 => reader.class().map(drop),
            7 => reader.selector().map(drop),
            8 => reader.c_string().map(drop),
            _ => reader.counted_bytes().map(drop),
        };
        assert!(reader.remaining() <= data.len());
    }
}

pub fn predicates(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    assert!(
        predicate::parse_predicate(&text).is_none() || predicate::parse_expression(&text).is_none()
    );
    if let Some((start, _)) = text.split_at_checked(text.len().min(100)) {
        assert!(start.contains('\\') || predicate::is_like(start, start));
    }
}
