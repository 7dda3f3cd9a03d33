//! The four compressed formats of Apple's libcompression.
//!
//! Expanding is given a limit, since a few bytes can stand for any number.

use std::io::{self, Read, Write};

#[derive(Clone, Copy, Debug)]
pub enum Algorithm {
    Lzfse,
    /// LZ4 blocks, in Apple's own framing.
    Lz4,
    /// An xz container.
    Lzma,
    /// Raw DEFLATE, with no zlib header.
    Zlib,
}

/// An LZ4 block begins with its mark and its expanded size, and if it is compressed then its stored size.
const LZ4_COMPRESSED: &[u8; 4] = b"bv41";
const LZ4_PLAIN: &[u8; 4] = b"bv4-";
const LZ4_END: &[u8; 4] = b"bv4$";
/// How far back a match can reach, even into an earlier block.
const LZ4_WINDOW: usize = 1 << 16;
const LZ4_GREATEST_RATIO: usize = 255;

impl Algorithm {
    pub fn compress(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let mut output = Vec::new();
        match self {
            Self::Lzfse => lzfse_rust::encode_bytes(bytes, &mut output).map(drop)?,
            Self::Lz4 => compress_lz4(bytes, &mut output),
            Self::Lzma => {
                let mut options = lzma_rust2::XzOptions::with_preset(6);
                // The encoder's tables grow with its dictionary, which need not exceed the input.
                let dictionary = &mut options.lzma_options.dict_size;
                *dictionary = bytes
                    .len()
                    .next_power_of_two()
                    .clamp(4096, *dictionary as usize) as u32;
                options.set_check_sum_type(lzma_rust2::CheckType::None);
                let mut writer = lzma_rust2::XzWriter::new(&mut output, options)?;
                writer.write_all(bytes)?;
                writer.finish()?;
            }
            Self::Zlib => {
                flate2::bufread::DeflateEncoder::new(bytes, flate2::Compression::new(5))
                    .read_to_end(&mut output)?;
            }
        }
        Ok(output)
    }

    /// `None` if the input is damaged or cut short, or expands to more than `limit` bytes.
    pub fn expand(self, bytes: &[u8], limit: usize) -> Option<Vec<u8>> {
        let read_all = |reader: &mut dyn Read| {
            let mut output = Vec::new();
            reader
                .take((limit as u64).saturating_add(1))
                .read_to_end(&mut output)
                .ok()?;
            (output.len() <= limit).then_some(output)
        };
        match self {
            _ if bytes.is_empty() => None,
            Self::Lzfse => {
                read_all(&mut lzfse_rust::LzfseRingDecoder::default().reader_bytes(bytes))
            }
            Self::Lz4 => expand_lz4(bytes, limit),
            Self::Lzma => read_all(&mut lzma_rust2::XzReader::new(bytes, true)),
            Self::Zlib => read_all(&mut flate2::bufread::DeflateDecoder::new(bytes)),
        }
    }
}

fn compress_lz4(bytes: &[u8], output: &mut Vec<u8>) {
    let size = |block: &[u8]| (block.len() as u32).to_le_bytes();
    for block in bytes.chunks(LZ4_WINDOW) {
        let packed = lz4_flex::block::compress(block);
        let pieces: &[&[u8]] = match packed.len() < block.len() {
            true => &[LZ4_COMPRESSED, &size(block), &size(&packed), &packed],
            false => &[LZ4_PLAIN, &size(block), block],
        };
        pieces
            .iter()
            .for_each(|piece| output.extend_from_slice(piece));
    }
    output.extend(LZ4_END);
}

fn expand_lz4(mut input: &[u8], limit: usize) -> Option<Vec<u8>> {
    fn word(input: &mut &[u8]) -> Option<[u8; 4]> {
        input.split_off(..4)?.try_into().ok()
    }
    let size = |input: &mut &[u8]| Some(u32::from_le_bytes(word(input)?) as usize);
    let mut output = Vec::new();
    loop {
        let (mark, start) = (word(&mut input)?, output.len());
        if mark == *LZ4_END {
            return Some(output);
        }
        let length = size(&mut input).filter(|&length| length <= limit - start)?;
        match &mark {
            LZ4_PLAIN => output.extend_from_slice(input.split_off(..length)?),
            LZ4_COMPRESSED => {
                let stored =
                    size(&mut input).filter(|stored| length / LZ4_GREATEST_RATIO <= *stored)?;
                let packed = input.split_off(..stored)?;
                output.try_reserve(length).ok()?;
                output.resize(start + length, 0);
                let (earlier, room) = output.split_at_mut(start);
                let window = &earlier[start.saturating_sub(LZ4_WINDOW)..];
                let written = lz4_flex::block::decompress_into_with_dict(packed, room, window);
                written.ok().filter(|&written| written == length)?;
            }
            _ => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn comes_back_only_if_whole(piece: Vec<u8>, count in 0..2000_usize, cut: prop::sample::Index, byte: u8) {
            let bytes = piece.repeat(count);
            for algorithm in [Algorithm::Lzfse, Algorithm::Lz4, Algorithm::Lzma, Algorithm::Zlib] {
                let mut packed = algorithm.compress(&bytes).unwrap();
                prop_assert!(algorithm.expand(&packed, bytes.len()).as_ref() == Some(&bytes));
                prop_assert!(algorithm.expand(&packed[..cut.index(packed.len())], usize::MAX).is_none(), "{algorithm:?}");
                prop_assert!(bytes.is_empty() || algorithm.expand(&packed, bytes.len() - 1).is_none());
                *cut.get_mut(&mut packed) = byte;
                prop_assert!(algorithm.expand(&packed, bytes.len()).is_none_or(|other| other.len() <= bytes.len()));
            }
        }
    }
}
