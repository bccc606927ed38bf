//! nir_xfb_info.h: the results of a gather, both stand-alone and inside Mesa.

use core::ptr::null_mut;

#[cfg(standalone)]
use super::c_types::TypePtr;
use super::c_types::{Context, put};
use super::refusal::report;
use super::stream::print_to;
use crate::OutOfMemory;
#[cfg(in_mesa)]
pub(super) use crate::abi::tree::{XfbInfo, XfbOutput, XfbVarying, XfbVaryings};
use crate::util::{Plain, ralloc, sys};
#[cfg(standalone)]
use crate::xfb::Buffer;
use crate::xfb::{GatherError, Gatherer, Info, Narrow, Output, Summary, Varying};

/// Neighbouring components of one slot, and where they are written.
#[cfg(standalone)]
#[repr(C)]
pub struct XfbOutput {
    /// The buffer that the components go to.
    pub buffer: u8,
    /// The byte in a vertex where the first component goes.
    pub offset: u16,
    /// The gl_varying_slot that they come from.
    pub location: u8,
    /// A bit for each captured component of the slot.
    pub component_mask: u8,
    /// The first captured component of the slot.
    pub component_offset: u8,
}

/// A captured variable or member.
#[cfg(standalone)]
#[repr(C)]
pub struct XfbVarying {
    /// A scalar, vector or matrix, or an array of them.
    pub r#type: TypePtr,
    /// The buffer that the varying goes to.
    pub buffer: u8,
    /// The byte in a vertex where the varying starts.
    pub offset: u16,
}

/// What a shader captures with transform feedback. Its outputs follow it in one allocation.
#[cfg(standalone)]
#[repr(C)]
pub struct XfbInfo {
    /// A bit for each buffer that is written.
    pub buffers_written: u8,
    /// A bit for each stream that is captured.
    pub streams_written: u8,
    /// Each buffer's stride and number of varyings.
    pub buffers: [Buffer; 4],
    /// The stream that feeds each buffer.
    pub buffer_to_stream: [u8; 4],
    /// How many outputs follow.
    pub output_count: u16,
    /// The outputs, sorted by offset and then in order of declaration.
    pub outputs: [XfbOutput; 0],
}

/// A shader's captured varyings.
#[cfg(standalone)]
#[repr(C)]
pub struct XfbVaryings {
    /// How many varyings follow.
    pub varying_count: u16,
    /// The varyings, sorted by buffer and then by offset.
    pub varyings: [XfbVarying; 0],
}

// Fields are set one by one, so that padding stays zero: drivers hash and store these bytes.
impl XfbOutput {
    fn set(&mut self, output: &Output) {
        (self.buffer, self.offset, self.location) = (output.buffer, output.offset, output.location);
        (self.component_mask, self.component_offset) =
            (output.component_mask, output.component_offset);
        #[cfg(in_mesa)]
        {
            self.high_16bits = output.narrow.high_16bits;
        }
        #[cfg(mediump_outputs)]
        {
            let Narrow { data_is_16bit, mediump, upconvert_type, .. } = output.narrow;
            (self.data_is_16bit, self.mediump) = (data_is_16bit, mediump);
            self.mediump_upconvert_type = upconvert_type as _;
        }
    }

    fn get(&self) -> Output {
        let Self { buffer, offset, location, component_mask, component_offset, .. } = *self;
        let narrow = Narrow {
            #[cfg(mediump_outputs)]
            data_is_16bit: self.data_is_16bit,
            #[cfg(in_mesa)]
            high_16bits: self.high_16bits,
            #[cfg(mediump_outputs)]
            mediump: self.mediump,
            #[cfg(mediump_outputs)]
            upconvert_type: self.mediump_upconvert_type as _,
        };
        Output { buffer, offset, location, component_mask, component_offset, narrow }
    }
}

/// # Safety
/// `info` is followed by the outputs that it counts, and stays live while they are read.
pub(super) unsafe fn read_info(
    info: *const XfbInfo,
) -> (Summary, impl ExactSizeIterator<Item = Output>) {
    // SAFETY: the info is live, and `output_count` outputs follow it.
    unsafe {
        let XfbInfo { buffers_written, streams_written, buffers, buffer_to_stream, .. } = *info;
        let outputs = core::slice::from_raw_parts(info.add(1).cast(), (*info).output_count.into());
        let mut summary =
            Summary { buffers_written, streams_written, buffer_to_stream, ..Summary::default() };
        for (to, from) in summary.buffers.iter_mut().zip(buffers) {
            (to.stride, to.varying_count) = (from.stride, from.varying_count);
        }
        (summary, outputs.iter().map(XfbOutput::get))
    }
}

/// Allocates a zeroed `Head` with `count` items after it.
///
/// # Safety
/// `parent` is a ralloc context or NULL. Zeros are a valid `Item`, and the size of `Head` is a multiple
/// of its alignment, as it is when `Head` ends in `[Item; 0]`.
pub(super) unsafe fn allocate<'a, Head, Item>(
    parent: Context,
    count: usize,
) -> Result<(*mut Head, &'a mut [Item]), OutOfMemory> {
    let size = size_of::<Item>().saturating_mul(count).saturating_add(size_of::<Head>());
    // SAFETY: the caller vouches for `parent` and for the types, and the allocation has room for all.
    unsafe {
        let head = core::ptr::NonNull::new(ralloc::allocate_zeroed(parent, size))
            .ok_or(OutOfMemory)?
            .cast::<Head>();
        Ok((head.as_ptr(), core::slice::from_raw_parts_mut(head.add(1).cast().as_ptr(), count)))
    }
}

/// Copies all of `info` but its varyings into a new allocation.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn copy_info(parent: Context, info: &Info) -> Result<*mut XfbInfo, OutOfMemory> {
    // SAFETY: `parent` is a ralloc context or NULL, and zeros are a valid info.
    unsafe {
        let (head, outputs) = allocate::<XfbInfo, XfbOutput>(parent, info.outputs.len())?;
        let Summary { buffers_written, streams_written, buffers, buffer_to_stream } = info.summary;
        ((*head).buffers_written, (*head).streams_written) = (buffers_written, streams_written);
        (*head).buffer_to_stream = buffer_to_stream;
        for (to, from) in (*head).buffers.iter_mut().zip(buffers) {
            (to.stride, to.varying_count) = (from.stride, from.varying_count);
        }
        (*head).output_count = info.outputs.len() as u16;
        outputs.iter_mut().zip(&*info.outputs).for_each(|(to, from)| to.set(from));
        Ok(head)
    }
}

/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn copy_varyings(
    parent: Context,
    listed: &[Varying<'static>],
) -> Result<*mut XfbVaryings, OutOfMemory> {
    // SAFETY: `parent` is a ralloc context or NULL, and zeros are a valid list of varyings.
    unsafe {
        let (head, varyings) = allocate::<XfbVaryings, XfbVarying>(parent, listed.len())?;
        (*head).varying_count = listed.len() as u16;
        for (to, from) in varyings.iter_mut().zip(listed) {
            (to.r#type, to.buffer, to.offset) = (Some(from.ty), from.buffer, from.offset);
        }
        Ok(head)
    }
}

/// Copies a gather's result for C. Returns NULL if there is nothing to capture. `varyings` is
/// written only if an info is returned.
///
/// # Safety
/// Each parent is a ralloc context or NULL, and `varyings` is writable or NULL.
pub(super) unsafe fn deliver(
    gatherer: &mut Gatherer<'static>,
    info_parent: Context,
    varyings_parent: Context,
    varyings: *mut *mut XfbVaryings,
) -> Result<*mut XfbInfo, OutOfMemory> {
    let Some(gathered) = gatherer.finish()? else { return Ok(null_mut()) };
    // SAFETY: the parents are ralloc contexts or NULL, `varyings` is writable or NULL, and `info` is ours.
    unsafe {
        let info = copy_info(info_parent, gathered)?;
        if !varyings.is_null() {
            let list = copy_varyings(varyings_parent, &gathered.varyings);
            put(varyings, list.inspect_err(|_| ralloc::free(info.cast()))?);
        }
        Ok(info)
    }
}

/// Puts a result in `shader->xfb_info`. An error clears it, and NULL leaves it alone.
///
/// # Safety
/// `slot` is writable, and holds NULL or an allocation from ralloc.
pub(super) unsafe fn store(slot: *mut *mut XfbInfo, result: Result<*mut XfbInfo, GatherError>) {
    if !result.is_ok_and(|info| info.is_null()) {
        let info = super::refusal::or_report(result, null_mut());
        // SAFETY: `slot` is writable, and what it held is NULL or from ralloc.
        unsafe { ralloc::free(slot.replace(info).cast()) }
    }
}

/// Prints `info` to `file`, a line for each buffer and output.
///
/// # Safety
/// `info` is NULL or has the outputs that it counts, and `file` is open for writing or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_print_xfb_info(info: *mut XfbInfo, file: *mut sys::FILE) {
    if info.is_null() || file.is_null() {
        return report(&Plain("nir_print_xfb_info: the info or the file is NULL"));
    }
    // SAFETY: the caller gives a live info.
    let (summary, outputs) = unsafe { read_info(info) };
    // SAFETY: the caller gives an open file.
    if unsafe { print_to(file, |out| summary.print(outputs, out)) }.is_err() {
        report(&Plain("nir_print_xfb_info: the file cannot be written"));
    }
}

#[cfg(standalone)]
crate::util::mirror::mirrors! {
    XfbOutput { buffer, offset, location, component_mask, component_offset }
    XfbVarying { r#type, buffer, offset }
    XfbInfo { buffers_written, streams_written, buffers, buffer_to_stream, output_count, outputs }
    XfbVaryings { varying_count, varyings }
}
