//! Types in blobs.

use crate::OutOfMemory;
use crate::capi::c_types::{TypePtr, cache};
use crate::capi::refusal::{ERROR_TYPE, assert_as_mesa, or_report, report, report_about, required};
use crate::types::{BlobError, Sink};
use crate::util::blob::{Blob, BlobReader};

impl Sink for Blob {
    fn word(&mut self, word: u32) -> Result<(), OutOfMemory> {
        self.write_aligned(word.to_ne_bytes()).then_some(()).ok_or(OutOfMemory)
    }

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), OutOfMemory> {
        self.write(bytes).then_some(()).ok_or(OutOfMemory)
    }
}

/// Appends `ty`, which may be NULL, to `blob`. The error type and function types are written as
/// NULL, with an error message. If `ty` cannot be written, sets the blob's `out_of_memory`.
#[unsafe(no_mangle)]
pub extern "C" fn encode_type_to_blob(blob: Option<&mut Blob>, ty: TypePtr) {
    assert_as_mesa!(encode_type_to_blob: encodable(ty));
    let blob = match required(blob, "the blob") {
        Ok(blob) => blob,
        Err(error) => return report(&error),
    };
    let Err(error) = blob.encode(ty) else { return };
    report_about(ty.map_or(c"", |ty| ty.name()), error);
    if matches!(error, BlobError::Unencodable) {
        return;
    }
    // Mesa hashes blobs without checking `out_of_memory`, so there the blob must stay usable.
    #[cfg(in_mesa)]
    if ty.is_some_and(|ty| blob.encode_stand_in(ty).is_ok()) {
        return;
    }
    blob.out_of_memory = true;
}

/// Reads the next type from `reader`. It is NULL if NULL was encoded. If the bytes are no type,
/// returns the error type and sets the reader's `overrun`.
#[unsafe(no_mangle)]
pub extern "C" fn decode_type_from_blob(reader: Option<&mut BlobReader>) -> TypePtr {
    let reader = match required(reader, "the blob reader") {
        Ok(reader) => reader,
        Err(error) => return Some(or_report(Err(error), ERROR_TYPE)),
    };
    let (bytes, position) = reader.view();
    let decoded = match reader.overrun {
        true => Err(BlobError::CutShort { position }),
        false => cache().decode_at(bytes, position),
    };
    assert_as_mesa!(decode_type_from_blob: decoded(&decoded));
    let size = bytes.len();
    let (ty, end) = decoded.unwrap_or_else(|error| {
        report(&error);
        reader.overrun = true;
        (Some(ERROR_TYPE), size)
    });
    reader.seek(end);
    ty
}
