//! Writes SPIR-V that no compiler would.

use spirv::{Decoration, ExecutionMode, ExecutionModel, MAGIC_NUMBER, Op, StorageClass};

pub type Decorations<'d> = &'d [(Decoration, u32)];

#[derive(Default)]
pub struct Module {
    /// These come before `words`, the latest first.
    annotations: Vec<Vec<u32>>,
    words: Vec<u32>,
    variables: Vec<u32>,
    latest_id: u32,
    /// The entry points that have a function of their own.
    entry_points: Vec<(u32, &'static str)>,
}

fn instruction(op: Op, operands: &[u32]) -> Vec<u32> {
    [&[(operands.len() as u32 + 1) << 16 | op as u32], operands].concat()
}

pub fn string(text: &[u8]) -> Vec<u32> {
    let padded = [text, &[0; 4]].concat();
    padded.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect()
}

impl Module {
    pub fn next_id(&self) -> u32 {
        self.latest_id + 1
    }

    /// The result's id goes after `before`.
    pub fn define(&mut self, op: Op, before: &[u32], after: &[u32]) -> u32 {
        self.latest_id += 1;
        self.words.extend(instruction(op, &[before, &[self.latest_id], after].concat()));
        self.latest_id
    }

    /// An instruction with no result, after all the others so far.
    pub fn append(&mut self, op: Op, operands: &[u32]) {
        self.words.extend(instruction(op, operands));
    }

    /// An instruction that no specification has, which defines the id after `before`.
    pub fn define_unknown(&mut self, before: &[u32], after: &[u32]) -> u32 {
        let start = self.words.len();
        let id = self.define(Op::Nop, before, after);
        self.words[start] |= 0xfff0;
        id
    }

    /// A function with one block. `body` is given its parameters.
    pub fn function(
        &mut self,
        result: u32,
        parameters: &[u32],
        body: impl FnOnce(&mut Self, &[u32]),
    ) -> u32 {
        let signature = self.define(Op::TypeFunction, &[], &[&[result], parameters].concat());
        let id = self.define(Op::Function, &[result], &[0, signature]);
        let parameters = Vec::from_iter(
            parameters.iter().map(|&ty| self.define(Op::FunctionParameter, &[ty], &[])),
        );
        self.define(Op::Label, &[], &[]);
        body(self, &parameters);
        self.append(Op::FunctionEnd, &[]);
        id
    }

    /// Makes a function a compute shader that lists no variable.
    pub fn entry_point(&mut self, function: u32, name: &'static str) {
        self.entry_points.push((function, name));
    }

    pub fn annotate(&mut self, op: Op, operands: &[u32]) {
        self.annotations.push(instruction(op, operands));
    }

    pub fn name(&mut self, id: u32, name: &[u8]) {
        self.annotate(Op::Name, &[vec![id], string(name)].concat());
    }

    pub fn name_member(&mut self, id: u32, index: u32, name: &[u8]) {
        self.annotate(Op::MemberName, &[vec![id, index], string(name)].concat());
    }

    pub fn decorate(&mut self, id: u32, decoration: Decoration, value: u32) {
        self.annotate(Op::Decorate, &[id, decoration as u32, value]);
    }

    pub fn floats(&mut self, bits: u32, count: u32) -> u32 {
        let scalar = self.define(Op::TypeFloat, &[], &[bits]);
        if count == 1 { scalar } else { self.define(Op::TypeVector, &[], &[scalar, count]) }
    }

    /// A length of 0 makes a runtime array.
    pub fn array(&mut self, element: u32, length: u32) -> u32 {
        if length == 0 {
            return self.define(Op::TypeRuntimeArray, &[], &[element]);
        }
        let uint = self.define(Op::TypeInt, &[], &[32, 0]);
        let length = self.define(Op::Constant, &[uint], &[length]);
        self.define(Op::TypeArray, &[], &[element, length])
    }

    pub fn structure(&mut self, members: &[(u32, Decorations)]) -> u32 {
        let id = self.define(
            Op::TypeStruct,
            &[],
            &Vec::from_iter(members.iter().map(|member| member.0)),
        );
        for (&(_, decorations), index) in members.iter().zip(0..) {
            for &(decoration, value) in decorations {
                self.annotate(Op::MemberDecorate, &[id, index, decoration as u32, value]);
            }
        }
        id
    }

    pub fn block(&mut self, members: &[(u32, Decorations)]) -> u32 {
        let id = self.structure(members);
        self.annotate(Op::Decorate, &[id, Decoration::Block as u32]);
        id
    }

    pub fn variable(&mut self, class: StorageClass, ty: u32, decorations: Decorations) -> u32 {
        let pointer = self.define(Op::TypePointer, &[], &[class as u32, ty]);
        let id = self.define(Op::Variable, &[pointer], &[class as u32]);
        for &(decoration, value) in decorations {
            self.annotate(Op::Decorate, &[id, decoration as u32, value]);
        }
        self.variables.push(id);
        id
    }

    pub fn output(&mut self, ty: u32, decorations: Decorations) -> u32 {
        self.variable(StorageClass::Output, ty, decorations)
    }

    /// Every entry point has every variable, and the `Xfb` execution mode.
    pub fn finish_with(mut self, entry_points: &[(ExecutionModel, &str)]) -> Vec<u8> {
        let void = self.define(Op::TypeVoid, &[], &[]);
        let signature = self.define(Op::TypeFunction, &[], &[void]);
        for &(model, name) in entry_points {
            let function = self.define(Op::Function, &[void], &[0, signature]);
            self.words.extend(instruction(Op::FunctionEnd, &[]));
            self.annotate(Op::ExecutionMode, &[function, ExecutionMode::Xfb as u32]);
            let operands =
                [vec![model as u32, function], string(name.as_bytes()), self.variables.clone()];
            self.annotate(Op::EntryPoint, &operands.concat());
        }
        for (function, name) in std::mem::take(&mut self.entry_points) {
            let operands =
                [vec![ExecutionModel::GLCompute as u32, function], string(name.as_bytes())];
            self.annotate(Op::EntryPoint, &operands.concat());
        }
        let header = [MAGIC_NUMBER, 0x1_0000, 0, self.next_id(), 0];
        let annotations = self.annotations.iter().rev().flatten();
        header
            .iter()
            .chain(annotations)
            .chain(&self.words)
            .flat_map(|word| word.to_le_bytes())
            .collect()
    }

    pub fn finish(self) -> Vec<u8> {
        self.finish_with(&[(ExecutionModel::Geometry, "main")])
    }
}
