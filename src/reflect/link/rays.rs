//! The data that ray-tracing shaders pass to each other (Vulkan, "Ray Tracing Pipeline Interface").
//!
//! Which shader a ray reaches is up to the shader binding table. So all that can be told from the
//! shaders is that none of them sends what another expects.

use alloc::vec::Vec;

use super::{LinkError, LinkRule};
use crate::Budget;
use crate::nir::io::{IndexedVariable, ShaderRef};
use crate::nir::{Diagnostic, Severity, Stage};
use crate::reflect::interface::{PayloadKind, payload_size};
use crate::reflect::layout::are_declared_alike;
use crate::types::BaseType;
use crate::util::display;
use crate::util::fallible::{TryPush, try_sort_by_key};

/// A hit on a triangle has no intersection shader, and gives two barycentric coordinates.
const BARYCENTRICS_SIZE: u32 = 8;
/// A message lists no more sizes than this.
const MOST_SIZES: usize = 8;

/// One kind of data, as it is sent and as it comes in.
struct Channel {
    name: &'static str,
    sent: PayloadKind,
    incoming: PayloadKind,
}

const CHANNELS: [Channel; 3] = {
    use PayloadKind::*;
    [
        Channel { name: "ray payload", sent: RayPayload, incoming: IncomingRayPayload },
        Channel { name: "callable data", sent: CallableData, incoming: IncomingCallableData },
        Channel { name: "hit attribute", sent: HitAttribute, incoming: HitAttribute },
    ]
};

/// A variable at one end of a channel.
#[derive(Clone, Copy)]
struct End<'v, 'a> {
    shader: usize,
    stage: Stage,
    owner: IndexedVariable<'v, 'a>,
    size: u32,
}

fn ends<'s, 'v, 'a>(
    shaders: &'s [ShaderRef<'v, 'a>],
    kind: PayloadKind,
) -> impl Iterator<Item = End<'v, 'a>> + use<'s, 'v, 'a> {
    shaders.iter().enumerate().flat_map(move |(shader, view)| {
        let owners = (0..view.variables.len()).map(|index| view.indexed(index));
        let owners = owners.filter(move |owner| owner.variable.origin.payload == Some(kind));
        owners.map(move |owner| End {
            shader,
            stage: view.stage,
            owner,
            size: payload_size(owner.variable.ty),
        })
    })
}

pub(super) fn check_ray_data(
    shaders: &[ShaderRef],
    budget: &Budget,
) -> Result<Vec<Diagnostic<LinkRule>>, LinkError> {
    let mut found = Vec::new();
    for channel in &CHANNELS {
        let is_attribute = channel.sent == PayloadKind::HitAttribute;
        // Reporting a hit passes the attribute on without naming it.
        let is_sent = |end: &End| match is_attribute {
            true => end.stage == Stage::Intersection,
            false => !end.owner.variable.origin.usage.is_empty(),
        };
        let mut senders = Vec::try_from_iter(ends(shaders, channel.sent).filter(is_sent))?;
        try_sort_by_key(&mut senders, |sender| sender.size)?;
        let mut sizes = Vec::try_from_iter(senders.iter().map(|sender| sender.size))?;
        sizes.dedup();

        for receiver in ends(shaders, channel.incoming) {
            let is_given =
                is_attribute && (is_sent(&receiver) || receiver.size == BARYCENTRICS_SIZE);
            if receiver.owner.variable.is_accessed() && !is_given {
                let diagnostic = channel.check(receiver, &senders, &sizes, budget)?;
                diagnostic.into_iter().try_for_each(|diagnostic| found.try_push(diagnostic))?;
            }
        }
    }
    Ok(found)
}

impl Channel {
    /// `senders` and their distinct `sizes` are in order of size.
    fn check<'a>(
        &self,
        receiver: End<'_, 'a>,
        senders: &[End<'_, 'a>],
        sizes: &[u32],
        budget: &Budget,
    ) -> Result<Option<Diagnostic<LinkRule>>, LinkError> {
        let End { shader, stage, owner, size } = receiver;
        let from_size = &senders[senders.partition_point(|sender| sender.size < size)..];
        let candidates = &from_size[..from_size.partition_point(|sender| sender.size == size)];
        for sender in candidates {
            budget.charge(size_of::<End>())?;
            if are_declared_alike([sender.owner.variable.ty, owner.variable.ty], budget)? {
                return Ok(None);
            }
        }
        // Many shipped shaders take the coordinates as a `vec3`, and read two of its components.
        let ty = owner.variable.ty;
        let is_padded_pair = self.sent == PayloadKind::HitAttribute
            && (ty.base(), ty.is_vector(), ty.rows()) == (BaseType::Float, true, 3);
        let message = display(|f| {
            write!(
                f,
                "the {} shader takes {size} bytes in the {} {owner}, but ",
                stage.name(),
                self.name
            )?;
            if let Some(sender) = candidates.first() {
                return write!(f, "{}, which has that size, is declared differently", sender.owner);
            }
            if is_padded_pair {
                return write!(
                    f,
                    "a triangle gives only {BARYCENTRICS_SIZE}: declare it with two components"
                );
            } else if self.sent == PayloadKind::HitAttribute {
                write!(f, "a triangle gives {BARYCENTRICS_SIZE} and ")?;
            }
            let Some((first, rest)) = sizes.split_first() else {
                return f.write_str("no shader sends any: add the shader that does");
            };
            write!(f, "only {first}")?;
            rest.iter().take(MOST_SIZES).try_for_each(|size| write!(f, " or {size}"))?;
            let more = if rest.len() > MOST_SIZES { " or …" } else { "" };
            write!(f, "{more} are ever sent: declare one struct on both sides")
        });
        let nearest = candidates.first().or(senders.first().filter(|_| senders.len() == 1));
        let subjects = nearest.map(|sender| sender.owner.subject(sender.shader));
        let subjects = [owner.subject(shader)].into_iter().chain(subjects);
        let severity =
            if candidates.is_empty() && !is_padded_pair { Severity::Error } else { Severity::Note };
        let diagnostic = Diagnostic::new(LinkRule::RayData, subjects, message)?;
        budget.charge_rows(1, diagnostic.message.len())?;
        Ok(Some(diagnostic.with_severity(severity)))
    }
}
