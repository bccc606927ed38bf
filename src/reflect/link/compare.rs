//! Whether one input matches the output at its location (Vulkan, "Interface Matching").

use alloc::string::String;
use core::fmt::{self, Display};

use super::LinkRule;
use crate::OutOfMemory;
use crate::nir::io::{IndexedVariable, Leaf};
use crate::reflect::block::{TypeName, arrays};
use crate::types::Type;
use crate::util::fallible::try_to_string;
use crate::util::{Brief, cut, display};

/// A leaf of an input or an output. It prints as its variable's name and its own type.
#[derive(Clone, Copy)]
pub(super) struct VariableLeaf<'v, 'a> {
    pub(super) owner: IndexedVariable<'v, 'a>,
    pub(super) leaf: Leaf<'a>,
    /// Stands for the lengths of the arrays of structs that it is in.
    pub(super) enclosing_lengths: u64,
}

impl Display for VariableLeaf<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ty = Brief::of(self.leaf.ty.thin_name());
        let is_member = self.owner.variable.ty.without_arrays().is_record();
        write!(f, "{} ({}{ty})", self.owner, if is_member { "its " } else { "" })
    }
}

/// The rule that `input` breaks by reading `output`, and a sentence that says how. `hole` is the
/// location and component of the input's first component that no output has.
pub(super) fn mismatch(
    output: VariableLeaf,
    input: VariableLeaf,
    hole: Option<(u32, u32)>,
) -> Result<Option<(LinkRule, String)>, OutOfMemory> {
    let (from, to) = (output.owner.variable.data, input.owner.variable.data);
    let (Leaf { ty: written, location, component, .. }, read) = (output.leaf, input.leaf.ty);
    let fault = |rule, how: fmt::Arguments| {
        let location = input.leaf.location;
        let message = display(|f| {
            write!(f, "at location {location}, output {output} is read as input {input}{how}")
        });
        Ok(Some((rule, try_to_string(message)?)))
    };
    let shape = |ty: Type| (ty.without_arrays().rows(), ty.without_arrays().columns());
    let is_longer =
        written.is_vector() && read.is_vector_or_scalar() && written.rows() > read.rows();

    if from.patch != to.patch {
        fault(LinkRule::Decorations, format_args!(", but only one of them is Patch"))
    } else if from.per_primitive != to.per_primitive {
        fault(LinkRule::Decorations, format_args!(", but only one of them is PerPrimitiveEXT"))
    } else if written.without_arrays().base() != read.without_arrays().base() {
        fault(LinkRule::ComponentType, format_args!(", whose components have another type"))
    } else if let Some((location, component)) = hole {
        fault(
            LinkRule::Declared,
            format_args!(", and nothing writes component {component} of location {location}"),
        )
    } else if (location, component) != (input.leaf.location, input.leaf.component) {
        let first = input.leaf.component;
        fault(
            LinkRule::Decorations,
            format_args!(
                " from component {first}, but starts at location {location}, component {component}"
            ),
        )
    } else if is_longer && read.is_scalar() {
        fault(
            LinkRule::Shape,
            format_args!(
                ", which is a scalar: maintenance4 lets only a vector read a longer vector"
            ),
        )
    } else if is_longer {
        fault(LinkRule::VectorLength, format_args!(", which is shorter: that needs maintenance4"))
    } else if shape(written) != shape(read)
        || !arrays(written).map(Type::length).eq(arrays(read).map(Type::length))
    {
        fault(LinkRule::Shape, format_args!(", which has another shape"))
    } else if output.enclosing_lengths != input.enclosing_lengths
        && [output, input].iter().all(|side| side.owner.variable.ty.without_arrays().is_record())
    {
        let [written, read] =
            [output, input].map(|side| cut(TypeName(side.owner.variable.ty), Brief::LONGEST));
        let how = ", whose arrays of structs have other lengths";
        fault(LinkRule::Shape, format_args!("{how}: {written} feeds {read}"))
    } else {
        Ok(None)
    }
}
