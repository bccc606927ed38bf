//! The gather on a stand-alone shader.

use super::{GatherError, Gatherer, Info, Refusal, Source};
use crate::OutOfMemory;
use crate::nir::Shader;

/// Flattens the outputs that have a capture buffer, as `nir_gather_xfb_info_with_varyings` does.
/// Returns `None` if there are none.
///
/// Captures that break a rule are gathered all the same: [`validate`](super::validate) finds them.
pub fn gather<'a>(shader: &Shader<'a>) -> Result<Option<Info<'a>>, GatherError> {
    gather_shader(shader, true)
}

/// The `xfb_info` that Mesa's Vulkan runtime gives a driver, which lists no varyings. The inner error
/// says why the captures are invalid, which does not make the shader unreadable.
pub(crate) fn gather_for_driver<'a>(
    shader: &Shader<'a>,
) -> Result<Result<Option<Info<'a>>, GatherError>, OutOfMemory> {
    let gathered =
        if shader.info.stage.can_capture() { gather_shader(shader, false) } else { Ok(None) };
    if gathered.as_ref().is_err_and(|error| error.cause() == Refusal::OutOfMemory) {
        return Err(OutOfMemory);
    }
    // The runtime first removes the outputs that are neither used nor captured.
    let mut outputs = shader.variables_with(crate::nir::VariableMode::SHADER_OUT);
    let has_used_output =
        outputs.any(|output| output.data.explicit_xfb_buffer && !output.usage().is_empty());
    Ok(gathered.map(|info| info.filter(|info| has_used_output || !info.outputs.is_empty())))
}

fn gather_shader<'a>(
    shader: &Shader<'a>,
    lists_varyings: bool,
) -> Result<Option<Info<'a>>, GatherError> {
    let mut gatherer = Gatherer::new(lists_varyings);
    let mut sources =
        shader.variables.iter().filter_map(|variable| Source::captured(variable.view()));
    sources.try_for_each(|source| gatherer.add(&source).map_err(|cause| cause.of(source.name)))?;
    Ok(gatherer.finish()?.map(core::mem::take))
}
