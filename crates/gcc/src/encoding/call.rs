//! Where the System V ABI puts a method's arguments, going by its signature.

use objrun_runtime::Text;

use super::types::{self, Record, WORD, bare, layout};

const INTEGER_REGISTERS: usize = 6;
const VECTOR_REGISTERS: usize = 8;

/// The result, the receiver, the selector and the other arguments.
fn parts(signature: &[u8]) -> impl Iterator<Item = &[u8]> {
    let rests = std::iter::successors(Some(signature), |rest| {
        Some(types::skip_offset(types::skip(rest)))
    });
    rests.take_while(|rest| !rest.is_empty()).map(bare)
}

/// How many integer and vector registers a value takes. `None` if it goes in memory.
fn registers(value: &[u8]) -> Option<(usize, usize)> {
    /// Marks the words that have an integer in them.
    fn mark(value: &[u8], offset: usize, words: &mut [bool; 2]) -> Option<()> {
        match bare(value) {
            [b'f' | b'd' | b'!', ..] | [b'j', b'f' | b'd', ..] => {}
            [b'D', ..] => return None,
            record @ [b'{' | b'(', ..] => {
                let mut record = Record::open(record)?;
                while record.advance()? {
                    mark(record.current?, offset + record.offset(), words)?;
                }
            }
            [b'[', array @ ..] => {
                let element = types::skip_offset(array);
                for start in (0..layout(value)?.size).step_by(layout(element)?.size.max(1)) {
                    mark(element, offset + start, words)?;
                }
            }
            _ => {
                let last = offset + layout(value)?.size.max(1) - 1;
                words.get_mut(offset / WORD..=last / WORD)?.fill(true);
            }
        }
        Some(())
    }
    match value {
        // As an argument, an array is a pointer.
        [b'[', ..] => return Some((1, 0)),
        [b'!', ..] => return Some((0, 1)),
        _ => {}
    }
    let count = Some(layout(value)?.size.div_ceil(WORD)).filter(|&count| count <= 2)?;
    let mut words = [false; 2];
    mark(value, 0, &mut words)?;
    let integers = words.iter().filter(|&&is_integer| is_integer).count();
    Some((integers, count.saturating_sub(integers)))
}

pub fn returns_in_memory(signature: &[u8]) -> bool {
    let result = bare(signature);
    matches!(result, [b'{' | b'(', ..])
        && layout(result).is_some_and(|layout| layout.size > 2 * WORD)
}

/// Each argument, with the index of its first word among the integer registers and then the stack.
/// Those in vector registers are left out, and the list ends at one of unknown size.
fn words(signature: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let mut integers = usize::from(returns_in_memory(signature));
    let (mut vectors, mut stack) = (0, 0usize);
    let placed = parts(signature).skip(1).map_while(move |argument| {
        let types::Layout { size, alignment } = layout(argument)?;
        let first = match registers(argument) {
            Some((integer, vector))
                if integers + integer <= INTEGER_REGISTERS
                    && vectors + vector <= VECTOR_REGISTERS =>
            {
                (integers, vectors) = (integers + integer, vectors + vector);
                (integer > 0).then_some(integers - integer)
            }
            _ => {
                let first = stack.next_multiple_of(alignment.div_ceil(WORD));
                stack = first
                    + if argument[0] == b'[' {
                        1
                    } else {
                        size.div_ceil(WORD)
                    };
                Some(INTEGER_REGISTERS + first)
            }
        };
        Some(first.map(|first| (argument, first)))
    });
    placed.flatten()
}

pub fn selector_words(signature: &[u8]) -> Vec<usize> {
    let selectors = words(signature).filter(|(argument, _)| argument.starts_with(b":"));
    selectors.map(|(_, index)| index).collect()
}

/// Whether the result is a selector, and no argument is on the stack.
pub fn returns_selector_from_registers(signature: Text) -> bool {
    // SAFETY: a C string has at least one byte. This is asked of every method, so it is not measured.
    let first = unsafe { *signature.as_ptr() } as u8;
    first == b':' && words(signature.bytes()).all(|(_, index)| index < INTEGER_REGISTERS)
}
