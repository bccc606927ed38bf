//! Printing to a C stream.

use core::fmt::{self, Write};

use crate::util::sys;

/// Gathers text, since each `fwrite` takes a lock and a line has dozens of pieces.
struct Buffered {
    file: *mut sys::FILE,
    bytes: [u8; 512],
    length: usize,
}

impl Buffered {
    fn send(&self, bytes: &[u8]) -> fmt::Result {
        // SAFETY: the caller of `print_to` keeps the file open.
        let written = unsafe { sys::fwrite(bytes.as_ptr().cast(), 1, bytes.len(), self.file) };
        if written == bytes.len() { Ok(()) } else { Err(fmt::Error) }
    }

    #[inline(never)] // One copy keeps a driver small.
    fn flush(&mut self) -> fmt::Result {
        let length = core::mem::take(&mut self.length);
        self.send(&self.bytes[..length])
    }
}

impl Write for Buffered {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let end = self.length + piece.len();
        let Some(room) = self.bytes.get_mut(self.length..end) else {
            return self.flush().and_then(|()| self.send(piece.as_bytes()));
        };
        room.copy_from_slice(piece.as_bytes());
        self.length = end;
        Ok(())
    }
}

/// Sends what `print` writes to `file`.
///
/// # Safety
/// `file` is open for writing.
pub(super) unsafe fn print_to(
    file: *mut sys::FILE,
    print: impl FnOnce(&mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    let mut out = Buffered { file, bytes: [0; 512], length: 0 };
    print(&mut out).and_then(|()| out.flush())
}
