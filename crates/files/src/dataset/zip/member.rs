//! The unpacked bytes of one member, held to the size and the checksum that it claims.

use std::io::{self, BufReader, Read};

use flate2::Crc;
use flate2::bufread::DeflateDecoder;
use rawzip::CompressionMethod;

use super::Member;
use crate::dataset::allowance::{Allowance, Charge};
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, damaged};
use crate::decode::faults;

const BUFFER_BYTES: usize = 32 << 10;
/// An inflater's window and tables.
const INFLATER_BYTES: usize = 64 << 10;
/// As for a zstd file.
const ZSTD_WINDOW_LOG: u32 = 23;

pub struct MemberReader {
    unpacked: Box<dyn Read + Send>,
    left: u64,
    checksum: Crc,
    claimed_checksum: u32,
    allowance: Allowance,
    _memory: Charge,
}

impl MemberReader {
    pub(super) fn new(member: &Member, packed: Span, allowance: &Allowance) -> Result<Self> {
        let size = member.place.uncompressed_size_hint();
        allowance.check_claim(size)?;
        let refuse = |why: &str| {
            let advice = "unpack it, or zip it again with the default settings";
            Err(faults::unsupported_encoding(format_args!("the zip file is {why}; {advice}"))
                .into())
        };
        let packed = BufReader::with_capacity(BUFFER_BYTES, packed);
        let (unpacked, memory): (Box<dyn Read + Send>, _) = match member.method {
            _ if member.is_encrypted => return refuse("locked with a password"),
            CompressionMethod::STORE => (Box::new(packed), 0),
            CompressionMethod::DEFLATE => (Box::new(DeflateDecoder::new(packed)), INFLATER_BYTES),
            CompressionMethod::ZSTD => {
                let mut frames = zstd::Decoder::with_buffer(packed)?;
                frames.window_log_max(ZSTD_WINDOW_LOG)?;
                (Box::new(frames), 1 << ZSTD_WINDOW_LOG)
            }
            other => {
                return refuse(&format!("packed with {}", other.name().unwrap_or("a rare method")));
            }
        };
        Ok(Self {
            unpacked,
            left: size,
            checksum: Crc::new(),
            claimed_checksum: member.checksum,
            allowance: allowance.clone(),
            _memory: allowance.charge(BUFFER_BYTES + memory)?,
        })
    }
}

impl Read for MemberReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        let length = self.unpacked.read(buffer)?;
        self.allowance.unpack(length as u64)?;
        self.checksum.update(&buffer[..length]);
        self.left = match self.left.checked_sub(length as u64) {
            Some(left) if length > 0 || left == 0 => left,
            _ => return Err(damaged("a member is not of the size that it claims").into()),
        };
        if self.left == 0 && self.checksum.sum() != self.claimed_checksum {
            return Err(damaged("a member does not match its checksum").into());
        }
        Ok(length)
    }
}
