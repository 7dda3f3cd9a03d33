//! NSString's search. In ASCII no two spellings are equivalent, so a match is of equal characters.

use std::sync::LazyLock;

use objrun_runtime::internals::{Runtime, Slot};
use objrun_runtime::{Class, Id, Imp, Object, Sel, SelRef, Text, methods};

use super::Range;

const LITERAL_SEARCH: usize = 2;
const LONGEST_NEEDLE: usize = 48;
/// Text is read this many characters at a time, so that an early match costs little.
const WINDOW: usize = 128;

static LENGTH: LazyLock<Sel> = LazyLock::new(|| Sel::register(Text::new(c"length")));
static GET_CHARACTERS: LazyLock<Sel> =
    LazyLock::new(|| Sel::register(Text::new(c"getCharacters:range:")));

fn length_of(string: Object) -> usize {
    // SAFETY: this is the signature of a string's `-length`.
    unsafe { string.send(*LENGTH, ()) }
}

/// The characters in `range`, which is within the string, if they fit and are all ASCII but NUL.
fn ascii(string: Object, range: Range, buffer: &mut [u16]) -> Option<&[u16]> {
    let characters = buffer.get_mut(..range.length)?;
    // SAFETY: this is the method's signature, and the buffer has room for the range.
    unsafe { string.send::<_, ()>(*GET_CHARACTERS, (characters.as_mut_ptr(), range)) };
    let is_ascii = |all, character| all & (1..0x80).contains(character);
    (characters.iter().fold(true, is_ascii)).then_some(characters)
}

fn find(string: Object, needle: &[u16], range: Range) -> Option<Range> {
    let (&first, length) = (needle.first()?, length_of(string));
    let (mut start, end) = (range.location, range.end().filter(|&end| end <= length)?);
    let mut buffer = [0; WINDOW + 1];
    while end - start >= needle.len() {
        let count = WINDOW.min(end - start);
        // An accent would change the character before it, so one more has to be ASCII.
        let with_next = Range::new(start, (count + 1).min(length - start));
        let mut places = ascii(string, with_next, &mut buffer)?[..count].windows(needle.len());
        if let Some(offset) = places.position(|place| place[0] == first && place == needle) {
            return Some(Range::new(start + offset, needle.len()));
        }
        start += count - needle.len() + 1;
    }
    Some(Range::NOT_FOUND)
}

in_front_of_base! {
    c"rangeOfString:options:range:locale:", c"{_NSRange=QQ}56@0:8@16Q24{_NSRange=QQ}32@48":
    fn range_of_string(string: Object, needle: Id, options: usize, range: Range, locale: Id) -> Range {
        let needle = needle.filter(|_| options & !LITERAL_SEARCH == 0 && locale.is_none())?;
        let whole = Range::new(0, length_of(needle));
        find(string, ascii(needle, whole, &mut [0; LONGEST_NEEDLE])?, range)
    }
}
