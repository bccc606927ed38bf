//! What `diff` says of the things beside blocks' offsets that a host depends on.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::reflect::diff;
use nirlayout::spirv::{Options, read_interface};
use nirlayout::types::TypeCache;
use spirv::Decoration::{ArrayStride, Location, Offset};
use spirv::{Op, StorageClass};
use support::module::{Decorations, Module};
use support::shader;

fn changes(old: &[u8], new: &[u8]) -> Vec<String> {
    let types = TypeCache::new();
    let [old, new] =
        [old, new].map(|module| read_interface(&types, module, &Options::default()).unwrap());
    diff::compare(&old, &new).unwrap().iter().map(ToString::to_string).collect()
}

fn changes_between(old: &str, new: &str) -> Vec<String> {
    changes(&shader(&format!("cases/{old}")), &shader(&format!("cases/{new}")))
}

#[test]
fn an_images_format_is_compared() {
    let found = changes_between("image_format_old.comp", "image_format_new.comp");
    assert_eq!(found, ["descriptor `canvas`: format was rgba8, is rgba16f"]);
}

#[test]
fn pointers_that_swap_their_pointees_are_changed() {
    assert_eq!(
        changes_between("pointers_old.comp", "pointers_new.comp"),
        [
            "member `src` of block `Job`: pointee was Counts, is Points",
            "member `dst` of block `Job`: pointee was Points, is Counts",
        ]
    );
}

/// Nameless push constants with a pointer for each `(components, stride)`, to a struct of one vector.
fn pointers(pointees: &[(u32, u32)]) -> Vec<u8> {
    let (mut module, mut members) = (Module::default(), Vec::new());
    for (&(components, stride), offset) in pointees.iter().zip((0..).step_by(8)) {
        let vector = module.floats(32, components);
        let record = module.structure(&[(vector, &[(Offset, 0)])]);
        let pointer = module.define(
            Op::TypePointer,
            &[],
            &[StorageClass::PhysicalStorageBuffer as u32, record],
        );
        module.decorate(pointer, ArrayStride, stride);
        members.push((pointer, offset));
    }
    let block = support::growing::block(&mut module, members);
    module.variable(StorageClass::PushConstant, block, &[]);
    module.finish()
}

#[test]
fn nameless_pointees_are_paired_through_their_pointers() {
    let old = pointers(&[(2, 16), (4, 16)]);
    let swapped = changes(&old, &pointers(&[(4, 16), (2, 16)]));
    assert!(
        swapped.contains(&"member `field0` of block: type was vec2, is vec4".into()),
        "{swapped:?}"
    );
    assert_eq!(
        changes(&old, &pointers(&[(2, 8), (4, 16)])),
        ["member `field0` of block: pointer stride was 16, is 8", "block: stride was 16, is 8"]
    );
}

/// A module with one variable, which is a struct of two floats with these names.
fn two_floats(names: [&str; 2], class: StorageClass, decorations: Decorations) -> Vec<u8> {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let record = module.structure(&[(float, &[]), (float, &[])]);
    (0..).zip(names).for_each(|(index, name)| module.name_member(record, index, name.as_bytes()));
    module.variable(class, record, decorations);
    module.finish()
}

#[test]
fn opengls_uniforms_and_counters_are_compared() {
    assert_eq!(
        changes_between("gl_plain_uniforms.frag", "gl_plain_uniforms_moved.frag"),
        ["uniform `fog`: location was 3, is 5", "atomic counter `hits`: offset was 8, is 12"]
    );

    // A struct's members take their locations in order.
    let fog = |names| two_floats(names, StorageClass::UniformConstant, &[(Location, 2)]);
    let found = changes(&fog(["near", "far"]), &fog(["far", "near"]));
    assert_eq!(found[0], "member `near` of uniform at location 2: position was 0, is 1");
}

#[test]
fn a_capability_is_added_or_removed_and_never_renamed() {
    let with = |capability: spirv::Capability| {
        let mut module = Module::default();
        module.annotate(Op::Capability, &[capability as u32]);
        module.finish()
    };
    assert_eq!(
        changes(&with(spirv::Capability::Float64), &with(spirv::Capability::Int16)),
        [
            "requirement `Float64`: removed (allowed by VkPhysicalDeviceFeatures::shaderFloat64)",
            "requirement `Int16`: added (allowed by VkPhysicalDeviceFeatures::shaderInt16)",
        ]
    );
    // Every Vulkan device has these two.
    let [old, new] =
        [spirv::Capability::ImageQuery, spirv::Capability::DerivativeControl].map(with);
    assert!(changes(&old, &new).is_empty());
}

#[test]
fn a_constant_that_is_declared_twice_is_one_constant() {
    let declared = |times| {
        let mut module = Module::default();
        let int = module.define(Op::TypeInt, &[], &[32, 1]);
        for _ in 0..times {
            let constant = module.define(Op::SpecConstant, &[int], &[2]);
            module.decorate(constant, spirv::Decoration::SpecId, 0);
        }
        module.finish()
    };
    assert_eq!(changes(&declared(1), &declared(2)), [""; 0]);
}

#[test]
fn a_length_from_another_formula_is_a_change() {
    let sized_by = |operation: Op, ids: [u32; 2]| {
        let mut module = Module::default();
        let (float, int) = (module.floats(32, 1), module.define(Op::TypeInt, &[], &[32, 1]));
        let constants = [0, 1, 2].map(|id| {
            let constant = module.define(Op::SpecConstant, &[int], &[2]);
            module.decorate(constant, spirv::Decoration::SpecId, id);
            constant
        });
        let [left, right] = ids.map(|id| constants[id as usize]);
        let length = module.define(Op::SpecConstantOp, &[int], &[operation as u32, left, right]);
        let array = module.define(Op::TypeArray, &[], &[float, length]);
        module.variable(StorageClass::RayPayloadKHR, array, &[]);
        module.finish()
    };
    let sum = sized_by(Op::IAdd, [0, 1]);
    assert_eq!(changes(&sum, &sum), [""; 0]);
    for other in [sized_by(Op::IMul, [0, 1]), sized_by(Op::IAdd, [0, 2])] {
        assert_eq!(changes(&sum, &other).len(), 1);
    }
}

#[test]
fn a_length_that_another_constant_gives_is_a_change() {
    assert_eq!(
        changes(&shader("reflect/sized_old.comp"), &shader("reflect/sized_new.comp")),
        [
            "descriptor `layers`: count source was constant 2, is constant 3",
            "member `weights` of block `Taps`: length source was constant 2, is none",
            "the entry point: workgroup x source was constant 0, is constant 1",
            "the entry point: workgroup y source was constant 1, is constant 0",
        ]
    );
}

#[test]
fn a_change_to_a_struct_is_reported_for_each_block_that_has_it() {
    let [old, new] = [3, 4].map(support::growing::blocks_of_members);
    let found = changes(&old, &new);
    for binding in 0..3 {
        let moved = format!(
            "member `field3` of block at set 0, binding {binding}: removed (type float, offset 24)"
        );
        assert!(found.contains(&moved), "{found:?}");
    }
}

/// A shader with one output, which reads one member of a block of two.
fn reading(member: u32, location: u32) -> Vec<u8> {
    let mut module = Module::default();
    let (void, float) = (module.define(Op::TypeVoid, &[], &[]), module.floats(32, 1));
    let int = module.define(Op::TypeInt, &[], &[32, 1]);
    let index = module.define(Op::Constant, &[int], &[member]);
    let pointer = module.define(Op::TypePointer, &[], &[StorageClass::Uniform as u32, float]);
    let block = support::growing::block(&mut module, [(float, 0), (float, 4)]);
    let (buffer, output) = (
        support::growing::uniform(&mut module, block, 0),
        module.output(float, &[(Location, location)]),
    );
    module.name(output, b"shade");
    let main = module.function(void, &[], |body, _| {
        let place = body.define(Op::AccessChain, &[pointer], &[buffer, index]);
        let value = body.define(Op::Load, &[float], &[place]);
        body.append(Op::Store, &[output, value]);
    });
    module.entry_point(main, "main");
    module.finish_with(&[])
}

#[test]
fn the_use_of_members_and_the_outputs_of_any_stage_are_compared() {
    assert_eq!(
        changes(&reading(0, 1), &reading(1, 2)),
        [
            "member `field0` of block at set 0, binding 0: use was used, is unused",
            "member `field1` of block at set 0, binding 0: use was unused, is used",
            "output `shade`: location was 1, is 2",
        ]
    );
}

#[test]
fn a_payloads_members_are_compared_by_their_order() {
    let payload = |names| two_floats(names, StorageClass::RayPayloadKHR, &[]);
    assert_eq!(
        changes(&payload(["near", "far"]), &payload(["far", "near"])),
        [
            "member `near` of payload: position was 0, is 1",
            "member `far` of payload: position was 1, is 0"
        ]
    );
}
