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

/// The 64-bit FNV-1a hash, which changes whenever any one byte does.
fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_SIZE] {
    let add = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, add).to_le_bytes()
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
        Some((covered, stored)) if covered.len() >= HEADER_SIZE && *stored == checksum(covered) => {
            Ok((&covered[HEADER_SIZE..], size))
        }
        _ => damaged("its checksum does not match"),
    }
}
