//! One pass over a module, keeping what its interface is made from.

use crate::util::Table;
use alloc::vec::Vec;

use super::grammar::{ExecutionMode, Op};

use super::Error;
use super::budget::Budget;
use super::constants::Constants;
use super::decorations::Annotations;
use super::entry::EntryPoint;
use super::instructions::{Instruction, Instructions, version};
use super::types::Declared;
use crate::types::TypeCache;
use crate::util::fallible::TryPush;

pub(super) type ById<T> = Table<u32, T>;

/// A global variable.
pub(super) struct Global {
    pub(super) id: u32,
    pub(super) pointer_type: u32,
    pub(super) storage_class: u32,
}

pub(super) struct Module<'a, 'm> {
    pub(super) cache: &'a TypeCache,
    pub(super) minor_version: u8,
    pub(super) is_opencl: bool,
    pub(super) budget: Budget,
    pub(super) entry_points: Vec<EntryPoint<'m>>,
    /// The functions with the `Xfb` execution mode.
    pub(super) capturing: ById<()>,
    pub(super) annotations: Annotations<'m>,
    pub(super) constants: Constants<'m>,
    /// A type that cannot be represented is an error only if the interface uses it. It is an
    /// index into `problems` here.
    types: ById<Result<Declared<'a>, usize>>,
    problems: Vec<Error>,
    pub(super) globals: Vec<Global>,
}

impl<'a, 'm> Module<'a, 'm> {
    pub(super) fn parse(cache: &'a TypeCache, bytes: &'m [u8]) -> Result<Self, Error> {
        let mut module = Self {
            cache,
            minor_version: version(bytes)?,
            is_opencl: false,
            budget: Budget::new(bytes.len()),
            entry_points: Vec::new(),
            capturing: ById::default(),
            annotations: Annotations::default(),
            constants: Constants::default(),
            types: ById::default(),
            problems: Vec::new(),
            globals: Vec::new(),
        };
        let mut functions = ById::default();
        let mut instructions = Instructions::new(bytes);
        while let Some(mut instruction) = instructions.next()? {
            if instruction.is(Op::Function) {
                instruction.word()?;
                functions.try_push((instruction.word()?, ()))?;
                let unfinished = Error::CutShort { word: instructions.position() };
                while !instructions.next()?.ok_or(unfinished)?.is(Op::FunctionEnd) {}
            } else if let Some(op) = instruction.op() {
                module.declaration(op, instruction)?;
            }
        }
        // A module that is cut between two instructions shows it only in this way.
        match module.entry_points.iter().all(|entry| functions.contains_key(&entry.function)) {
            true => Ok(module),
            false => Err(Error::CutShort { word: instructions.position() }),
        }
    }

    fn declaration(&mut self, op: Op, mut instruction: Instruction<'m>) -> Result<(), Error> {
        match op {
            Op::MemoryModel => {
                instruction.word()?;
                self.is_opencl = instruction.word()? == super::grammar::MemoryModel::OpenCL as u32;
            }
            Op::EntryPoint => self.entry_points.try_push(EntryPoint::parse(instruction)?)?,
            Op::ExecutionMode => {
                let function = instruction.word()?;
                if instruction.read(ExecutionMode::from_u32) == Ok(ExecutionMode::Xfb) {
                    self.capturing.try_push((function, ()))?;
                }
            }
            Op::Variable => {
                let (pointer_type, id) = (instruction.word()?, instruction.word()?);
                self.globals.try_push(Global {
                    id,
                    pointer_type,
                    storage_class: instruction.word()?,
                })?;
            }
            _ if Annotations::takes(op) => self.annotations.add(op, instruction)?,
            _ if Constants::takes(op) => {
                let ty = self.ty(instruction.word()?).ok().map(|declared| declared.ty);
                self.constants.add(op, ty, instruction)?;
            }
            _ if Declared::takes(op) => {
                let id = instruction.word()?;
                let declared = match self.declare_type(op, id, instruction) {
                    Err(fatal @ (Error::OutOfMemory | Error::Expansion { .. })) => {
                        return Err(fatal);
                    }
                    Err(problem) => {
                        self.problems.try_push(problem).map(|()| Err(self.problems.len() - 1))?
                    }
                    Ok(declared) => Ok(declared),
                };
                self.types.try_push((id, declared))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Only what is already defined can be found, so no type can contain itself.
    pub(super) fn ty(&self, id: u32) -> Result<Declared<'a>, Error> {
        let declared =
            self.types.get(&id).ok_or(Error::Undefined { id, wanted: "a supported type" })?;
        declared.map_err(|problem| self.problems[problem])
    }
}
