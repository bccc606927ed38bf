//! Stored shaders made by hand, from the description in docs/shader-cache.md.

fn varint(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number > 127 {
        bytes.push(128 + (number % 128) as u8);
        number /= 128;
    }
    bytes.push(number as u8);
    bytes
}

pub fn number(field: u64, value: u64) -> Vec<u8> {
    [varint(8 * field), varint(value)].concat()
}

pub fn bytes(field: u64, value: &[u8]) -> Vec<u8> {
    [varint(8 * field + 2), varint(value.len() as u64), value.to_vec()].concat()
}

pub fn record(field: u64, fields: &[Vec<u8>]) -> Vec<u8> {
    bytes(field, &fields.concat())
}

/// Puts the header before `contents`, and the checksum after them.
pub fn seal(contents: &[u8]) -> Vec<u8> {
    let size = (contents.len() as u64 + 24).to_le_bytes();
    let mut blob = [b"\x01\0\0\0NIRS", &size, contents].concat();
    let mut hash = 14_695_981_039_346_656_037_u64;
    for &byte in &blob {
        hash = (hash ^ u64::from(byte)).wrapping_mul(1_099_511_628_211);
    }
    blob.extend(hash.to_le_bytes());
    blob
}

/// What lies between the header and the checksum.
pub fn contents(blob: &[u8]) -> Option<&[u8]> {
    blob.get(16..blob.len().checked_sub(8)?)
}
