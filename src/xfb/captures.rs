//! Captures with their paths, for people to read.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use super::source::Source;
use super::walk::{Run, Step, Visitor, Walk, Walked};
use super::{GatherError, gather};
use crate::Escaped;
use crate::nir::Shader;
use crate::types::Type;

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
    /// Longer paths are cut, so that a deep type with long names cannot fill the memory.
    pub(crate) const LONGEST_PATH: usize = 512;

    /// The bytes that the shader declares for it. A 16-bit component has two, although a gather,
    /// like Mesa's, gives every component four.
    #[cfg(not(in_mesa))]
    pub fn bytes(&self) -> super::Bytes {
        super::Bytes::of(self.ty, self.buffer, self.offset)
    }
}

/// What [`gather`] flattens, in order of declaration. It refuses what that refuses.
pub fn captures<'a>(shader: &Shader<'a>) -> Result<Vec<Capture<'a>>, GatherError> {
    gather(shader)?;
    let mut walk = Walk::new(Tracer { variable: None, steps: Vec::new(), captures: Vec::new() });
    for (index, variable) in shader.variables.iter().enumerate() {
        if let Some(source) = Source::captured(variable.view()) {
            walk.visitor.variable = Some((index, variable.ty));
            walk.captured(&source).map_err(|cause| cause.of(source.name))?;
        }
    }
    Ok(walk.visitor.captures)
}

struct Tracer<'a> {
    variable: Option<(usize, Type<'a>)>,
    steps: Vec<Step<'a>>,
    captures: Vec<Capture<'a>>,
}

fn write_path(out: &mut impl Write, variable: Type, steps: &[Step]) -> core::fmt::Result {
    steps.iter().try_for_each(|step| match *step {
        Step::Index(index) => write!(out, "[{index}]"),
        Step::Member(field) => write!(out, ".{}", Escaped(field.name().to_bytes())),
        Step::Block(index) => {
            let mut arrays = core::iter::successors(Some(variable), |ty| ty.array_element());
            arrays.try_for_each(|array| match array.array_element() {
                Some(element) => {
                    write!(out, "[{}]", index / element.array_elements().0.max(1) % array.length())
                }
                None => Ok(()),
            })
        }
    })
}

impl<'a> Visitor<'a> for Tracer<'a> {
    fn run(&mut self, source: &Source, run: Run<'a>) -> Walked {
        let Some((variable, whole)) = self.variable.filter(|_| run.mask != 0) else {
            return Ok(());
        };
        let element = run.ty.array_element().filter(|_| !source.compact);
        let matrix = Some(element.unwrap_or(run.ty)).filter(|ty| ty.is_matrix() && !source.compact);
        let column = matrix.and_then(|ty| ty.cache().vector(ty.base(), ty.rows()).ok());
        let columns = u64::from(matrix.map_or(1, Type::columns));
        for index in 0..run.length {
            let within = [element.map(|_| index / columns), matrix.map(|_| index % columns)];
            let path = crate::util::display(|f| {
                write_path(f, whole, &self.steps)?;
                within.iter().flatten().try_for_each(|index| write!(f, "[{index}]"))
            });
            let place = run.place(index);
            self.captures.push(Capture {
                variable,
                path: crate::util::Text::<{ Capture::LONGEST_PATH }>::new(path).as_str().into(),
                ty: column.or(element).unwrap_or(run.ty),
                location: place.location as u32,
                component: source.component,
                components: run.mask.count_ones(),
                buffer: place.buffer,
                offset: place.offset as u32,
            });
        }
        Ok(())
    }

    fn enter(&mut self, step: Step<'a>) {
        self.steps.push(step);
    }

    fn leave(&mut self) {
        self.steps.pop();
    }
}
