//! Captures with their paths, for people to read.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::{Bytes, GatherError, Refusal, gather};
use crate::nir::Shader;
use crate::nir::io::{IoError, Leaf, Rows, ShaderViews};
use crate::types::Type;
use crate::util::fallible::{TryPush, try_to_string};
use crate::util::{cut, display};
use crate::{Budget, Shortened};

/// One captured scalar, vector, matrix column or compact array.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capture<'a> {
    /// The index of its variable in the shader.
    pub variable: usize,
    /// The way from the variable to it, such as `[1].uv`, with names escaped.
    pub path: String,
    /// Its type.
    pub ty: Type<'a>,
    /// Its first slot.
    pub location: u32,
    /// Its first component in that slot.
    pub component: u32,
    /// How many 32-bit components it has.
    pub components: u32,
    /// The buffer that it goes to.
    pub buffer: u32,
    /// The byte in a vertex where it starts.
    pub offset: u32,
}

impl Capture<'_> {
    /// The bytes that the shader declares for it. A 16-bit component has two, although a gather,
    /// like Mesa's, gives every component four.
    pub fn bytes(&self) -> Bytes {
        Bytes::of(self.ty, self.buffer, self.offset)
    }
}

/// Lists what [`gather`] captures, in order of declaration. It refuses what that refuses,
/// and outputs with more locations and members than the default [`Budget`] has room for.
pub fn captures<'a>(shader: &Shader<'a>) -> Result<Vec<Capture<'a>>, GatherError> {
    captures_within(shader, &Budget::default())
}

/// As [`captures`], within a budget that the shader shares with the rest of its module.
pub fn captures_within<'a>(
    shader: &Shader<'a>,
    budget: &Budget,
) -> Result<Vec<Capture<'a>>, GatherError> {
    gather(shader)?;
    let list = || -> Result<_, IoError> {
        let views = ShaderViews::new(shader)?;
        let outputs = views.get().outputs().filter(|output| output.variable.may_be_captured());
        // A gather captures a per-vertex array whole, as it would in a vertex shader.
        let rows = Rows::new(crate::nir::Stage::Vertex, outputs, budget)?;
        let mut all = Vec::new();
        for row in &rows.all {
            if let (Some(leaf), Some(place)) = (row.leaf_at_slot(), row.captured_at) {
                add_captures(&mut all, row.owner.index, leaf, place, &rows.path(row)?, budget)?;
            }
        }
        Ok(all)
    };
    list().map_err(|cause| match cause {
        IoError::OutOfMemory => Refusal::OutOfMemory.of(None),
        IoError::OverBudget(cause) => Refusal::OverBudget(cause).of(None),
    })
}

/// Adds a capture for each vector of `leaf`, the first at `offset`. `path` leads to the leaf.
pub(crate) fn add_captures<'a>(
    all: &mut Vec<Capture<'a>>,
    variable: usize,
    leaf: Leaf<'a>,
    (buffer, offset): (u32, u32),
    path: &dyn Display,
    budget: &Budget,
) -> Result<(), IoError> {
    let element = if leaf.compact { leaf.ty } else { leaf.ty.without_arrays() };
    let column = element.cache().vector(element.base(), element.rows()).ok();
    let (columns, components) = (element.columns().max(1), leaf.vector_width());
    for index in (0..leaf.vector_count()).filter(|_| components != 0) {
        let path = display(|f| {
            path.fmt(f)?;
            let mut array = leaf.ty;
            while let Some(inner) = array.array_element().filter(|_| !leaf.compact) {
                let vectors = inner.array_elements().0.max(1) * columns;
                write!(f, "[{}]", index / vectors % array.length())?;
                array = inner;
            }
            if element.is_matrix() { write!(f, "[{}]", index % columns) } else { Ok(()) }
        });
        let path = try_to_string(cut(path, Shortened::LONGEST))?;
        budget.charge(path.len())?;
        all.try_push(Capture {
            variable,
            path,
            ty: column.unwrap_or(element),
            location: leaf.location + index * leaf.slots_per_vector(),
            component: leaf.component,
            components,
            buffer,
            offset: offset + 4 * components * index,
        })?;
    }
    Ok(())
}
