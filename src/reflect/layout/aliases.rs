//! Variables of one shader that share a descriptor. Vulkan allows that, but HLSL's compilers do it to
//! resources that were never meant to be one.

use alloc::vec::Vec;

use super::bindings::Resource;
use super::{Merger, ResourceRule};
use crate::nir::{Access, Severity};
use crate::reflect::interface::DescriptorType::{StorageBuffer, UniformBuffer};
use crate::reflect::link::LinkError;
use crate::util::fallible::TryPush;

impl Merger<'_, '_> {
    /// `aliases` are the variables at one binding, shader by shader.
    pub(super) fn check_aliases(&mut self, aliases: &[Resource]) -> Result<(), LinkError> {
        let by_shader = aliases.chunk_by(|first, second| first.0.shader == second.0.shader);
        for own in by_shader.filter(|own| own.len() > 1) {
            self.check_buffers(own)?;
            self.check_images(own)?;
        }
        Ok(())
    }

    /// glslang puts every counter at binding 0 unless it is told otherwise, and then the shader
    /// counts in its own data. HLSL's `t0` and `u0` can both be storage buffers.
    fn check_buffers(&mut self, own: &[Resource]) -> Result<(), LinkError> {
        let buffers = own.iter().filter(|(_, descriptor)| descriptor.ty == StorageBuffer);
        let mut pairs = buffers.clone().zip(buffers.skip(1)).map(<[&Resource; 2]>::from);
        // A bindless shader takes each from another element of the binding.
        let holds_counter = |pair: &[&Resource; 2]| {
            pair.iter().any(|(source, _)| self.facts(source).is_counter)
                && pair.iter().any(|(_, descriptor)| descriptor.count.is_some())
        };
        if let Some(pair) = pairs.clone().find(holds_counter) {
            let why = "a counter needs a buffer of its own: give it a binding with \
                [[vk::counter_binding(N)]], or with glslang's --auto-map-bindings";
            return self.report_aliases(ResourceRule::OwnCounter, pair, "buffer", why);
        }
        let is_read_only = |(source, _): &Resource| {
            source.owner.variable.data.access.contains(Access::NON_WRITEABLE)
        };
        let Some(pair) = pairs.find(|pair| is_read_only(pair[0]) != is_read_only(pair[1])) else {
            return Ok(());
        };
        self.report_aliases(
            ResourceRule::SeparateBuffers,
            pair,
            "buffer",
            "only one of them is read-only",
        )
    }

    /// Arrays are left out, since a bindless shader has one for each type of image.
    fn check_images(&mut self, own: &[Resource]) -> Result<(), LinkError> {
        let is_single_image = |(source, descriptor): &&Resource| {
            !source.owner.variable.ty.is_array()
                && !matches!(descriptor.ty, UniformBuffer | StorageBuffer)
        };
        let mut first_of_each_type = Vec::<&Resource>::new();
        for alias in own.iter().filter(is_single_image) {
            if let Some(first) = first_of_each_type.iter().find(|first| first.1.ty == alias.1.ty) {
                let why = "they are declared as two resources";
                return self.report_aliases(
                    ResourceRule::SeparateImages,
                    [first, alias],
                    "descriptor",
                    why,
                );
            }
            first_of_each_type.try_push(alias)?;
        }
        Ok(())
    }

    fn report_aliases(
        &mut self,
        rule: ResourceRule,
        [(first, descriptor), (second, _)]: [&Resource; 2],
        what: &str,
        why: &str,
    ) -> Result<(), LinkError> {
        let (set, binding, stage) = (descriptor.set, descriptor.binding, first.stage.name());
        self.report(
            rule,
            if rule == ResourceRule::OwnCounter { Severity::Error } else { Severity::Note },
            [first.subject(), second.subject()],
            format_args!(
                "{first} and {second} in the {stage} shader are one {what}, at set {set}, binding {binding}, \
                 but {why}"
            ),
        )
    }
}
