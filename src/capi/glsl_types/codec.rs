//! Types in blobs.

use crate::OutOfMemory;
use crate::capi::c_types::{TypePtr, cache};
use crate::capi::refusal::{ERROR_TYPE, report, report_about};
use crate::layout::Contents;
use crate::types::{BlobError, Sink, TypeError};
use crate::util::blob::{Blob, BlobReader};

/// A blob that `blob_init` or `blob_init_fixed` has set up.
struct Ready<'b>(&'b mut Blob);

impl Sink for Ready<'_> {
    fn word(&mut self, word: u32) -> Result<(), OutOfMemory> {
        // SAFETY: `blob_init` or `blob_init_fixed` has set the blob up.
        unsafe { self.0.write_aligned(word.to_ne_bytes()) }.then_some(()).ok_or(OutOfMemory)
    }

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), OutOfMemory> {
        // SAFETY: `blob_init` or `blob_init_fixed` has set the blob up.
        unsafe { self.0.write(bytes) }.then_some(()).ok_or(OutOfMemory)
    }
}

/// Appends `ty`, which may be NULL, to `blob`. The error type and function types are written as NULL
/// is, and reported. If `ty` cannot be written, sets the blob's `out_of_memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn encode_type_to_blob(blob: Option<&mut Blob>, ty: TypePtr) {
    let Some(blob) = blob else { return report(&TypeError::Null { what: "the blob" }) };
    let name = || ty.map_or(c"", |ty| ty.name());
    if let Err(error) = Ready(blob).encode(ty) {
        report_about(name(), error);
        // Mesa hashes blobs without a look at their flag, so there the blob must stay usable.
        #[cfg(in_mesa)]
        if ty.is_some_and(|ty| Ready(blob).encode_stand_in(ty).is_ok()) {
            return;
        }
        blob.out_of_memory = true;
    } else if ty.is_some_and(|ty| ty.contains(Contents::ERROR_OR_FUNCTION)) {
        report_about(name(), BlobError::Unencodable);
    }
}

/// Reads the next type, which may be NULL, from `reader`. From bad bytes, returns the error type, and sets the reader's `overrun`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decode_type_from_blob(reader: Option<&mut BlobReader>) -> TypePtr {
    let Some(reader) = reader else {
        report(&TypeError::Null { what: "the blob reader" });
        return Some(ERROR_TYPE);
    };
    // SAFETY: `blob_reader_init` gave the reader bytes that outlast this call.
    let (bytes, position) = unsafe { reader.view() };
    let decoded = match reader.overrun {
        true => Err(BlobError::CutShort { position }),
        false => cache().decode_at(bytes, position),
    };
    let (ty, end) = decoded.unwrap_or_else(|error| {
        report(&error);
        reader.overrun = true;
        (Some(ERROR_TYPE), bytes.len())
    });
    reader.seek(end);
    ty
}
