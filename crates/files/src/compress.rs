//! Compresses an answer piece by piece, so that the workers can do it side by side.
//!
//! A zstd stream may be a run of frames. Some clients stop after a gzip stream's first member,
//! so there each piece is a run of deflate blocks that ends on a byte, inside a single member.

use std::io;

use flate2::{Compress, Compression, Crc, FlushCompress};

/// Deflate, no flags, no time, an unknown system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
const EMPTY_LAST_BLOCK: [u8; 2] = [3, 0];
const FASTEST_LEVEL: i32 = 1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Coding {
    #[default]
    Identity,
    Gzip,
    Zstd,
}

/// Compresses pieces. Its tables are kept from one piece to the next.
#[derive(Default)]
pub struct Packer {
    deflate: Option<Compress>,
    zstd: Option<zstd::bulk::Compressor<'static>>,
    spare: Vec<u8>,
}

impl Packer {
    /// Replaces `text` with its packed form, and returns what [`Joiner`] needs to know of it.
    pub fn pack(&mut self, coding: Coding, text: &mut Vec<u8>) -> io::Result<Crc> {
        let mut checksum = Crc::new();
        if coding == Coding::Identity || text.is_empty() {
            return Ok(checksum);
        }
        self.spare.clear();
        // Neither coding grows its input by this much.
        self.spare.reserve(text.len() + text.len() / 4 + 256);
        if coding == Coding::Gzip {
            checksum.update(text);
            let deflate =
                self.deflate.get_or_insert_with(|| Compress::new(Compression::fast(), false));
            deflate.reset();
            deflate.compress_vec(text, &mut self.spare, FlushCompress::Sync)?;
            if self.spare.len() == self.spare.capacity() {
                return Err(io::Error::other("the compressed text outgrew its buffer"));
            }
        } else {
            let zstd = match &mut self.zstd {
                Some(zstd) => zstd,
                none => none.insert(zstd::bulk::Compressor::new(FASTEST_LEVEL)?),
            };
            zstd.compress_to_buffer(text, &mut self.spare)?;
        }
        std::mem::swap(text, &mut self.spare);
        Ok(checksum)
    }
}

/// Joins packed pieces into one stream.
pub struct Joiner {
    coding: Coding,
    checksum: Option<Crc>,
}

impl Joiner {
    pub fn new(coding: Coding) -> Self {
        Self { coding, checksum: None }
    }

    /// Call it on each piece that is sent, in order.
    pub fn join(&mut self, packed: &mut Vec<u8>, checksum: &Crc) {
        if self.coding == Coding::Gzip {
            let whole = self.checksum.get_or_insert_with(|| {
                packed.splice(..0, GZIP_HEADER);
                Crc::new()
            });
            whole.combine(checksum);
        }
    }

    /// Ends the stream, after its last piece.
    pub fn end(&self, last: &mut Vec<u8>) {
        if let Some(whole) = &self.checksum {
            last.extend_from_slice(&EMPTY_LAST_BLOCK);
            last.extend_from_slice(&whole.sum().to_le_bytes());
            last.extend_from_slice(&whole.amount().to_le_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn pieces_join_into_one_stream() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let noise: Vec<u8> = (0..200_000).map(|_| random.random()).collect();
        let pieces = [b"first".to_vec(), vec![b'7'; 100_000], noise, Vec::new()];
        for coding in [Coding::Gzip, Coding::Zstd] {
            let (mut packer, mut joiner) = (Packer::default(), Joiner::new(coding));
            let mut stream = Vec::new();
            for mut piece in pieces.clone() {
                let checksum = packer.pack(coding, &mut piece).unwrap();
                joiner.join(&mut piece, &checksum);
                stream.extend(piece);
            }
            joiner.end(&mut stream);

            let mut text = Vec::new();
            match coding {
                // This decoder reads one member only, and checks its sum.
                Coding::Gzip => flate2::read::GzDecoder::new(&stream[..]).read_to_end(&mut text),
                _ => zstd::Decoder::new(&stream[..]).unwrap().read_to_end(&mut text),
            }
            .unwrap();
            assert!(text == pieces.concat(), "{coding:?}");
        }
    }
}
