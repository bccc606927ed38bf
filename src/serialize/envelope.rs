//! The header and the checksum around a stored shader.

use alloc::vec::Vec;

use super::wire::damaged;
use crate::types::BlobError;
use crate::util::fallible::{try_extend, try_with_capacity};

/// The version of the format, which is a blob's first four bytes.
const VERSION: u32 = 1;
const MAGIC: [u8; 4] = *b"NIRS";
/// The version, the magic number and the size of the whole blob.
const HEADER_SIZE: usize = 16;
const CHECKSUM_SIZE: usize = 8;

const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;
const FNV_PRIME_INVERSE: u64 = 0xce96_5057_aff6_957b;
const _: () = assert!(FNV_PRIME.wrapping_mul(FNV_PRIME_INVERSE) == 1);

/// One step of the 64-bit FNV-1a hash, which changes whenever any one byte does.
fn add_byte(hash: u64, &byte: &u8) -> u64 {
    (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)
}

/// Undoes [`add_byte`].
fn remove_byte(hash: u64, &byte: &u8) -> u64 {
    hash.wrapping_mul(FNV_PRIME_INVERSE) ^ u64::from(byte)
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_SIZE] {
    bytes.iter().fold(FNV_OFFSET_BASIS, add_byte).to_le_bytes()
}

/// Whether `stored` is the [`checksum`] of `bytes`. Each step of the hash waits for the one before,
/// so working from both ends to the middle takes half the time.
fn has_checksum(bytes: &[u8], stored: [u8; CHECKSUM_SIZE]) -> bool {
    let (front, back) = bytes.split_at(bytes.len() / 2);
    let (mut forward, mut backward) = (FNV_OFFSET_BASIS, u64::from_le_bytes(stored));
    for (early, late) in front.iter().zip(back.iter().rev()) {
        (forward, backward) = (add_byte(forward, early), remove_byte(backward, late));
    }
    let middle = &back[..bytes.len() % 2];
    middle.iter().fold(forward, add_byte) == backward
}

/// Makes a blob of what `contents` appends.
pub(super) fn seal(
    contents: impl FnOnce(&mut Vec<u8>) -> Result<(), BlobError>,
) -> Result<Vec<u8>, BlobError> {
    let mut bytes = try_with_capacity(1024)?;
    try_extend(&mut bytes, [VERSION.to_le_bytes(), MAGIC, [0; 4], [0; 4]].as_flattened())?;
    contents(&mut bytes)?;
    let size = (bytes.len() + CHECKSUM_SIZE) as u64;
    bytes[8..HEADER_SIZE].copy_from_slice(&size.to_le_bytes());
    let checksum = checksum(&bytes);
    try_extend(&mut bytes, &checksum)?;
    Ok(bytes)
}

/// Checks the blob that `bytes` start with. Returns what lies between its header and its checksum,
/// and its whole size.
pub(super) fn open(bytes: &[u8]) -> Result<(&[u8], usize), BlobError> {
    let cut_short = BlobError::CutShort { position: bytes.len() };
    let &[v0, v1, v2, v3, m0, m1, m2, m3, ref size @ ..] =
        bytes.first_chunk::<HEADER_SIZE>().ok_or(cut_short)?;
    if [m0, m1, m2, m3] != MAGIC {
        return damaged("it does not start as a stored shader does");
    }
    let version = u32::from_le_bytes([v0, v1, v2, v3]);
    if version != VERSION {
        return Err(BlobError::UnknownVersion { found: version, known: VERSION });
    }
    let size = usize::try_from(u64::from_le_bytes(*size)).unwrap_or(usize::MAX);
    match bytes.get(..size).ok_or(cut_short)?.split_last_chunk() {
        Some((covered, stored))
            if covered.len() >= HEADER_SIZE && has_checksum(covered, *stored) =>
        {
            Ok((&covered[HEADER_SIZE..], size))
        }
        _ => damaged("its checksum does not match"),
    }
}

#[cfg(test)]
mod tests {
    use super::{checksum, has_checksum};

    #[test]
    fn only_the_published_hashes_are_accepted() {
        // From the test vectors of the FNV specification.
        let vectors: [(&[u8], u64); 4] = [
            (b"", 0xcbf2_9ce4_8422_2325),
            (b"a", 0xaf63_dc4c_8601_ec8c),
            (b"fooba", 0xcac1_65af_a2fe_f40a),
            (b"foobar", 0x8594_4171_f739_67e8),
        ];
        for (bytes, hash) in vectors {
            assert_eq!(checksum(bytes), hash.to_le_bytes());
            assert!(has_checksum(bytes, hash.to_le_bytes()));
            assert!((0..64).all(|bit| !has_checksum(bytes, (hash ^ 1 << bit).to_le_bytes())));
        }
    }
}
