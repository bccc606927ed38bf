//! Whether one input matches the output at its location (Vulkan, "Interface Matching").

use core::fmt::{self, Display};

use super::LinkRule;
use crate::nir::io::{IndexedVariable, Leaf};
use crate::reflect::block::arrays;
use crate::types::Type;
use crate::util::Brief;

/// A leaf of an input or an output. It prints as its variable's name and its own type.
#[derive(Clone, Copy)]
pub(super) struct VariableLeaf<'v, 'a> {
    pub(super) owner: IndexedVariable<'v, 'a>,
    pub(super) leaf: Leaf<'a>,
}

impl Display for VariableLeaf<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ty = Brief::of(self.leaf.ty.thin_name());
        let is_member = self.owner.variable.ty.without_arrays().is_record();
        write!(f, "{} ({}{ty})", self.owner, if is_member { "its " } else { "" })
    }
}

pub(super) enum Mismatch {
    /// Only one side has this decoration.
    OneSided(&'static str),
    ComponentType,
    /// Nothing writes this location and component of the input.
    Undeclared(u32, u32),
    Start,
    Shape,
    LongerOutput,
    ScalarInput,
}

impl Mismatch {
    /// `hole` is the input's first component that no output has.
    pub(super) fn find(
        output: VariableLeaf,
        input: VariableLeaf,
        hole: Option<(u32, u32)>,
    ) -> Option<Self> {
        let (from, to) = (output.owner.variable.data, input.owner.variable.data);
        let (output, input) = (output.leaf, input.leaf);
        let (written, read) = (output.ty.without_arrays(), input.ty.without_arrays());
        let are_vectors = output.ty.is_vector_or_scalar() && input.ty.is_vector_or_scalar();
        Some(if from.patch != to.patch {
            Self::OneSided("Patch")
        } else if from.per_primitive != to.per_primitive {
            Self::OneSided("PerPrimitiveEXT")
        } else if written.base() != read.base() {
            Self::ComponentType
        } else if let Some((location, component)) = hole {
            Self::Undeclared(location, component)
        } else if (output.location, output.component) != (input.location, input.component) {
            Self::Start
        } else if are_vectors && written.rows() > read.rows() {
            if read.is_scalar() { Self::ScalarInput } else { Self::LongerOutput }
        } else if (written.rows(), written.columns()) != (read.rows(), read.columns())
            || !arrays(output.ty).map(Type::length).eq(arrays(input.ty).map(Type::length))
        {
            Self::Shape
        } else {
            return None;
        })
    }

    pub(super) fn rule(&self) -> LinkRule {
        match self {
            Self::OneSided(_) | Self::Start => LinkRule::Decorations,
            Self::ComponentType => LinkRule::ComponentType,
            Self::Undeclared(..) => LinkRule::Declared,
            Self::Shape | Self::ScalarInput => LinkRule::Shape,
            Self::LongerOutput => LinkRule::VectorLength,
        }
    }

    pub(super) fn explain(
        &self,
        output: VariableLeaf,
        input: VariableLeaf,
        f: &mut fmt::Formatter,
    ) -> fmt::Result {
        write!(f, "at location {}, output {output} is read as input {input}", input.leaf.location)?;
        match self {
            Self::OneSided(decoration) => write!(f, ", but only one of them is {decoration}"),
            Self::ComponentType => f.write_str(", whose components have another type"),
            Self::Undeclared(location, component) => {
                write!(f, ", and nothing writes component {component} of location {location}")
            }
            Self::Start => {
                let Leaf { location, component, .. } = output.leaf;
                write!(
                    f,
                    " from component {}, but starts at location {location}, component {component}",
                    input.leaf.component
                )
            }
            Self::Shape => f.write_str(", which has another shape"),
            Self::LongerOutput => f.write_str(", which is shorter: that needs maintenance4"),
            Self::ScalarInput => f.write_str(
                ", which is a scalar: maintenance4 lets only a vector read a longer vector",
            ),
        }
    }
}
