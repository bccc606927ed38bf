//! Modules whose size grows with a number, but which name much more than that.

use spirv::Decoration::{
    ArrayStride, Binding, DescriptorSet, Location, Offset, SpecId, XfbBuffer, XfbStride,
};
use spirv::{ExecutionModel, Op, StorageClass};

use super::module::Module;

pub struct Shape {
    pub name: &'static str,
    /// The largest size that is tried. A tenth of it is tried too.
    pub largest: u32,
    pub make: fn(u32) -> Vec<u8>,
}

macro_rules! shapes {
    ($($name:ident $largest:literal,)*) => {
        pub const SHAPES: &[Shape] =
            &[$(Shape { name: stringify!($name), largest: $largest, make: $name }),*];
    };
}

shapes! {
    many_blocks 11_000,
    block_name 10_000,
    wide_column 10_000,
    svg_label 10_000,
    diag_name 3_000,
    nest 1_000,
    long_arrays 1_000,
    wide_blocks 10_000,
    deep_block 1_000,
    deep_arrays 1_000,
    doubling 100,
    many_doublings 10_000,
    shared_name 10_000,
    overlaps 10_000,
    same_names 30_000,
    speckled_maps 10_000,
    many_entries 3_000,
    entries_with_blocks 1_000,
    entries_with_outputs 3_000,
    entries_with_empties 3_000,
    many_captures 10_000,
    many_constants 30_000,
    shared_structs 16_000,
    blocks_of_members 8_000,
    entries_with_own_blocks 4_000,
}

fn long_name(size: u32) -> Vec<u8> {
    vec![b'x'; 20 * size as usize]
}

fn strided(module: &mut Module, element: u32, length: u32, stride: u32) -> u32 {
    let array = module.array(element, length);
    module.decorate(array, ArrayStride, stride);
    array
}

/// A block of `(type, offset)`.
pub fn block(module: &mut Module, members: impl IntoIterator<Item = (u32, u32)>) -> u32 {
    let members = Vec::from_iter(members.into_iter().map(|(ty, offset)| (ty, [(Offset, offset)])));
    module.block(&Vec::from_iter(members.iter().map(|(ty, offset)| (*ty, &offset[..]))))
}

fn wrapped(module: &mut Module, ty: u32, copies: usize) -> u32 {
    module.structure(&vec![(ty, &[(Offset, 0)][..]); copies])
}

pub fn uniform(module: &mut Module, block: u32, binding: u32) -> u32 {
    module.variable(StorageClass::Uniform, block, &[(DescriptorSet, 0), (Binding, binding)])
}

fn with_uniforms(mut module: Module, block: u32, count: u32) -> Vec<u8> {
    for binding in 0..count {
        uniform(&mut module, block, binding);
    }
    module.finish()
}

fn with_float() -> (Module, u32) {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    (module, float)
}

fn floats_in_a_row(module: &mut Module, float: u32, count: u32) -> u32 {
    block(module, (0..count).map(|index| (float, 4 * index)))
}

/// Uniform blocks of 64 KiB each.
pub fn many_blocks(size: u32) -> Vec<u8> {
    let mut module = Module::default();
    let vec4 = module.floats(32, 4);
    let array = strided(&mut module, vec4, 4096, 16);
    let block = block(&mut module, [(array, 0)]);
    with_uniforms(module, block, size)
}

/// Many variables of one block with a long name.
pub fn block_name(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let block = block(&mut module, [(float, 0)]);
    module.name(block, &long_name(size));
    with_uniforms(module, block, size)
}

/// Many members, of which one has a long name.
pub fn wide_column(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let block = floats_in_a_row(&mut module, float, size);
    module.name_member(block, 0, &long_name(size));
    with_uniforms(module, block, 1)
}

/// A long name on a member that has many runs in a map which never repeats.
pub fn svg_label(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let arrays = [strided(&mut module, float, 4096, 12), strided(&mut module, float, 400, 124)];
    let block = block(&mut module, [(arrays[0], 0), (arrays[1], 4)]);
    module.name_member(block, 0, &long_name(size));
    with_uniforms(module, block, size / 100)
}

/// An array of captured blocks with a long name, whose many members are all at fault.
pub fn diag_name(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let block = block(&mut module, (0..size).map(|_| (float, 2)));
    let array = module.array(block, 4);
    let output = module.output(array, &[(Location, 0), (XfbBuffer, 0), (XfbStride, 4)]);
    module.name(output, &long_name(size));
    module.finish()
}

fn with_capture(mut module: Module, ty: u32) -> Vec<u8> {
    module.output(ty, &[(Location, 0), (XfbBuffer, 0), (XfbStride, 16), (Offset, 0)]);
    module.finish()
}

/// One captured struct, deeply nested.
pub fn nest(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let ty = (0..size).fold(float, |ty, _| module.structure(&[(ty, &[])]));
    with_capture(module, ty)
}

/// Arrays around a struct with a long name, which each array's name repeats.
pub fn long_arrays(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let record = wrapped(&mut module, float, 1);
    module.name(record, &long_name(size));
    let ty = (0..size).fold(record, |ty, _| strided(&mut module, ty, 1, 16));
    let block = block(&mut module, [(ty, 0)]);
    with_uniforms(module, block, 1)
}

/// Many variables of one block with many members.
pub fn wide_blocks(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let block = floats_in_a_row(&mut module, float, size);
    with_uniforms(module, block, size)
}

/// Many members at the bottom of deeply nested structs.
pub fn deep_block(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let offsets = Vec::from_iter((0..10 * size).map(|index| [(Offset, 4 * index)]));
    let bottom = module.structure(&Vec::from_iter(offsets.iter().map(|at| (float, &at[..]))));
    let ty = (0..size).fold(bottom, |ty, _| wrapped(&mut module, ty, 1));
    let block = block(&mut module, [(ty, 0)]);
    with_uniforms(module, block, 1)
}

/// Many members of one type with many dimensions.
pub fn deep_arrays(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let ty = (0..size).fold(float, |ty, _| strided(&mut module, ty, 1, 16));
    let block = block(&mut module, (0..size).map(|index| (ty, 16 * index)));
    with_uniforms(module, block, 1)
}

/// A struct of two structs of two structs, and so on.
pub fn doubling(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let ty = (0..size).fold(float, |ty, _| wrapped(&mut module, ty, 2));
    let block = block(&mut module, [(ty, 0)]);
    with_uniforms(module, block, 1)
}

fn distinct_blocks(mut module: Module, ty: u32, count: u32) -> Vec<u8> {
    for binding in 0..count {
        let block = block(&mut module, [(ty, 16 * binding)]);
        uniform(&mut module, block, binding);
    }
    module.finish()
}

/// Many different blocks around a struct that doubles, but is still small enough to list.
pub fn many_doublings(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let ty = (0..13).fold(float, |ty, _| wrapped(&mut module, ty, 2));
    distinct_blocks(module, ty, size)
}

/// Many different blocks around one struct with a long name.
pub fn shared_name(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let record = wrapped(&mut module, float, 1);
    module.name(record, &long_name(size));
    distinct_blocks(module, record, size)
}

/// Large members that all share their bytes with one that has a long name.
pub fn overlaps(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let array = strided(&mut module, float, 16_000, 4);
    let block = block(&mut module, (0..size).map(|_| (array, 0)));
    module.name_member(block, 0, &long_name(size));
    with_uniforms(module, block, 1)
}

/// Many members with one name, which a host cannot use.
pub fn same_names(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let block = floats_in_a_row(&mut module, float, size);
    (0..size).for_each(|index| module.name_member(block, index, b"a b"));
    with_uniforms(module, block, 1)
}

/// Many blocks whose maps have a run for every other byte, and never repeat.
pub fn speckled_maps(size: u32) -> Vec<u8> {
    let mut module = Module::default();
    let byte = module.define(Op::TypeInt, &[], &[8, 0]);
    let arrays = [strided(&mut module, byte, 32_000, 2), strided(&mut module, byte, 400, 131)];
    let block = block(&mut module, [(arrays[0], 0), (arrays[1], 1)]);
    with_uniforms(module, block, size)
}

fn with_entry_points(module: Module, count: u32) -> Vec<u8> {
    let names = Vec::from_iter((0..count).map(|index| format!("main{index}")));
    module.finish_with(&Vec::from_iter(names.iter().map(|name| (ExecutionModel::Vertex, &**name))))
}

/// Entry points with nothing in them.
pub fn many_entries(size: u32) -> Vec<u8> {
    with_entry_points(Module::default(), size)
}

/// Many entry points that share a block with many members.
pub fn entries_with_blocks(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let block = floats_in_a_row(&mut module, float, 10 * size);
    uniform(&mut module, block, 0);
    with_entry_points(module, size)
}

/// Many entry points that share an output of many structs.
pub fn entries_with_outputs(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let record = module.structure(&[(float, &[])]);
    let array = module.array(record, 80_000);
    module.output(array, &[(Location, 0)]);
    with_entry_points(module, size)
}

/// Many entry points that capture many empty structs, which take no location and no byte.
pub fn entries_with_empties(size: u32) -> Vec<u8> {
    let mut module = Module::default();
    let record = module.structure(&[]);
    let array = module.array(record, 900_000);
    module.output(array, &[(Location, 0), (XfbBuffer, 0), (XfbStride, 16), (Offset, 0)]);
    with_entry_points(module, size)
}

/// Many outputs, all captured to the same bytes.
pub fn many_captures(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    for _ in 1..size {
        module.output(float, &[(Location, 0), (XfbBuffer, 0), (XfbStride, 16), (Offset, 0)]);
    }
    with_capture(module, float)
}

/// Many specialisation constants.
pub fn many_constants(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    for id in 0..size {
        let constant = module.define(Op::SpecConstant, &[float], &[id]);
        module.decorate(constant, SpecId, id);
    }
    module.finish()
}

/// Many shared variables of one struct with as many members, all of them used.
pub fn shared_structs(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let void = module.define(Op::TypeVoid, &[], &[]);
    let record = module.structure(&vec![(float, &[][..]); size as usize]);
    let variables =
        Vec::from_iter((0..size).map(|_| module.variable(StorageClass::Workgroup, record, &[])));
    let main = module.function(void, &[], |body, _| {
        variables.iter().for_each(|&variable| _ = body.define(Op::Load, &[record], &[variable]));
    });
    module.entry_point(main, "main");
    module.finish_with(&[])
}

/// Many blocks of one type with many members. Two close sizes differ in the last member's offset.
pub fn blocks_of_members(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let count = size.next_power_of_two();
    let block = block(
        &mut module,
        (0..count).map(|at| (float, 4 * if at + 1 == count { at + size } else { at })),
    );
    with_uniforms(module, block, size)
}

/// Many entry points, each of which reads a block of its own, and is named after its binding.
pub fn entries_with_own_blocks(size: u32) -> Vec<u8> {
    let (mut module, float) = with_float();
    let void = module.define(Op::TypeVoid, &[], &[]);
    let blocks = Vec::from_iter((0..size).map(|binding| {
        let block = block(&mut module, [(float, 0)]);
        (block, uniform(&mut module, block, binding))
    }));
    for (binding, (block, variable)) in blocks.into_iter().enumerate() {
        let main =
            module.function(void, &[], |body, _| _ = body.define(Op::Load, &[block], &[variable]));
        module.entry_point(main, binding.to_string().leak());
    }
    module.finish_with(&[])
}
