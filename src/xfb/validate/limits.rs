//! The device limits that some rules need.

/// What a device allows. A limit of 0 is not checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Limits {
    /// `sizeof(nirlayout_xfb_limits)`, so that the struct can grow.
    pub(crate) struct_size: usize,
    /// `maxTransformFeedbackBuffers`. No more than 4 are ever allowed.
    pub max_buffers: u32,
    /// `maxTransformFeedbackStreams`.
    pub max_streams: u32,
    /// `maxTransformFeedbackStreamDataSize`.
    pub max_stream_data_size: u32,
    /// `maxTransformFeedbackBufferDataSize`.
    pub max_buffer_data_size: u32,
    /// `maxTransformFeedbackBufferDataStride`.
    pub max_buffer_data_stride: u32,
    /// `gl_MaxTransformFeedbackInterleavedComponents`.
    pub max_interleaved_components: u32,
    /// `GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS`, for a list of names.
    pub max_separate_components: u32,
    /// `GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS`, for a list of names.
    pub max_separate_attribs: u32,
}

macro_rules! setters {
    ($($setter:ident => $field:ident,)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $setter(self, limit: u32) -> Self {
            Self { $field: limit, ..self }
        }
    )*};
}

/// ```
/// use nirlayout::xfb::Limits;
///
/// let limits = Limits::default().with_max_streams(1).with_max_buffer_data_stride(512);
/// assert_eq!((limits.max_streams, limits.max_buffers), (1, 0));
/// ```
impl Limits {
    setters! {
        with_max_buffers => max_buffers,
        with_max_streams => max_streams,
        with_max_stream_data_size => max_stream_data_size,
        with_max_buffer_data_size => max_buffer_data_size,
        with_max_buffer_data_stride => max_buffer_data_stride,
        with_max_interleaved_components => max_interleaved_components,
        with_max_separate_components => max_separate_components,
        with_max_separate_attribs => max_separate_attribs,
    }

    /// How many buffers there are.
    pub(crate) fn buffer_count(&self) -> u32 {
        let most = crate::xfb::MAX_BUFFERS as u32;
        if self.max_buffers == 0 { most } else { self.max_buffers.min(most) }
    }
}

/// Whether `value` is past a limit that was given.
pub(crate) fn exceeds(value: u32, limit: u32) -> bool {
    limit != 0 && value > limit
}
