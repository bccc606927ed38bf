//! The rules for built-ins that hold whether or not any instruction uses them.

use super::{LinkOptions, LinkRule};
use crate::OutOfMemory;
use crate::nir::io::{IndexedVariable, ShaderRef};
use crate::nir::varying_slot::{CLIP_DIST0, CLIP_DIST1, CULL_DIST0, CULL_DIST1, POS, PSIZ};
use crate::nir::{Diagnostic, Stage, VariableMode};
use crate::util::fallible::TryPush;
use crate::util::{Brief, Table, display};

type Found = Result<Option<Diagnostic<LinkRule>>, OutOfMemory>;

/// The variables that were split from the block of built-ins, each with that block's length.
fn block_members<'v, 'a>(
    shader: ShaderRef<'v, 'a>,
    mode: VariableMode,
) -> impl Iterator<Item = (IndexedVariable<'v, 'a>, u32)> {
    let builtins = shader.with_mode(mode).filter(|io| io.variable.builtin().is_some());
    builtins.filter_map(|io| Some((io, io.variable.block_type?.without_arrays().length())))
}

/// Two blocks match only if all their members do, and that goes for `gl_PerVertex` too. Only a
/// fragment shader's built-ins need no match (Vulkan, "Interface Matching").
pub(super) fn compare_blocks(shaders: &[ShaderRef], pair: [usize; 2]) -> Found {
    let [producer, consumer] = pair.map(|index| shaders[index]);
    if consumer.stage == Stage::Fragment {
        return Ok(None);
    }
    let outputs = || block_members(producer, VariableMode::SHADER_OUT);
    let Some((first, written)) = outputs().next() else { return Ok(None) };
    let by_position =
        Table::try_from_iter(outputs().map(|(io, _)| (io.variable.origin.member, io)))?;
    for (input, read) in block_members(consumer, VariableMode::SHADER_IN) {
        let position = input.variable.origin.member;
        let output = by_position.get(&position).copied();
        let other = output.filter(|output| output.variable.builtin() != input.variable.builtin());
        if written == read && other.is_none() {
            continue;
        }
        let message = display(|f| {
            let name =
                input.variable.block_type.map(|ty| Brief::of(ty.without_arrays().thin_name()));
            let (name, from, to) =
                (name.unwrap_or(Brief(b"")), producer.stage.name(), consumer.stage.name());
            write!(f, "the block of built-ins `{name}` has ")?;
            match other.filter(|_| written == read) {
                Some(other) => write!(f, "{other} in the {from} shader where it has {input}"),
                None if written == 1 => write!(f, "1 member in the {from} shader, but {read}"),
                None => write!(f, "{written} members in the {from} shader, but {read}"),
            }?;
            write!(f, " in the {to} shader: declare it alike in both")
        });
        let subjects = [output.unwrap_or(first).subject(pair[0]), input.subject(pair[1])];
        return Diagnostic::new(LinkRule::Decorations, subjects, message).map(Some);
    }
    Ok(None)
}

/// `shaders[last]` is the last stage before the rasterizer.
pub(super) fn check_rasterized(shaders: &[ShaderRef], last: usize, options: &LinkOptions) -> Found {
    const FOR_RASTERIZER: [i32; 6] = [POS, PSIZ, CLIP_DIST0, CLIP_DIST1, CULL_DIST0, CULL_DIST1];
    let rasterized = options.rasterization_stream;
    let is_astray = |output: &IndexedVariable| {
        output.variable.builtin_slot().is_some_and(|slot| FOR_RASTERIZER.contains(&slot))
            && output.variable.data.stream != rasterized
    };
    let Some(output) = shaders[last].outputs().find(is_astray) else { return Ok(None) };
    let rule =
        if rasterized == 0 { LinkRule::RasterizedStreamZero } else { LinkRule::RasterizedStream };
    let stream = output.variable.data.stream;
    let message = display(|f| {
        write!(f, "{output} is in stream {stream}, but stream {rasterized} is rasterized: ")?;
        write!(f, "move it there, or rasterize stream {stream}")
    });
    Diagnostic::new(rule, [output.subject(last)], message).map(Some)
}
