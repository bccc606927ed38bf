//! Types in blobs.

use crate::OutOfMemory;
use crate::capi::c_types::{TypePtr, cache};
use crate::capi::refusal::{error_type, report, report_about};
use crate::types::{BlobError, Sink, TypeError};
use crate::util::blob::{Blob, BlobReader};

/// A blob that `blob_init` or `blob_init_fixed` has set up.
struct Ready<'b>(&'b mut Blob);

impl Sink for Ready<'_> {
    fn word(&mut self, word: u32) -> Result<(), OutOfMemory> {
        // SAFETY: the blob is set up.
        unsafe { self.0.write_aligned(word.to_ne_bytes()) }.then_some(()).ok_or(OutOfMemory)
    }

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), OutOfMemory> {
        // SAFETY: the blob is set up.
        unsafe { self.0.write(bytes) }.then_some(()).ok_or(OutOfMemory)
    }
}

/// Appends a type, or NULL. If it cannot, it sets the blob's `out_of_memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn encode_type_to_blob(blob: Option<&mut Blob>, ty: TypePtr) {
    let Some(blob) = blob else { return report(&TypeError::Null { what: "the blob" }) };
    if let Err(error) = Ready(blob).encode(ty) {
        blob.out_of_memory = true;
        report_about(ty.map_or(c"", |ty| ty.name()), error);
    }
}

/// Reads a type, or NULL. From bad bytes it gives the error type, and sets the reader's `overrun`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decode_type_from_blob(reader: Option<&mut BlobReader>) -> TypePtr {
    let Some(reader) = reader else {
        report(&TypeError::Null { what: "the blob reader" });
        return Some(error_type());
    };
    // SAFETY: the C contract.
    let (bytes, position) = unsafe { reader.view() };
    let decoded = match reader.overrun {
        true => Err(BlobError::CutShort { position }),
        false => cache().decode_at(bytes, position),
    };
    let (ty, end) = decoded.unwrap_or_else(|error| {
        report(&error);
        reader.overrun = true;
        (Some(error_type()), bytes.len())
    });
    reader.seek(end);
    ty
}
