//! Use, through the pointers and calls that few compilers emit, and extensions that nobody knows.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::nir::{Stage, Usage};
use nirlayout::spirv::{BlockKind, Error, Interface, Options, WarningCause, read_interface};
use nirlayout::types::TypeCache;
use spirv::StorageClass::{self, PhysicalStorageBuffer, PushConstant, StorageBuffer};
use spirv::{Capability, Decoration, Op};
use support::module::Module;

const NONE: Usage = Usage::empty();
const READ: Usage = Usage::USED.union(Usage::READ);
const WRITTEN: Usage = Usage::USED.union(Usage::WRITTEN);

/// Two storage blocks of two floats each.
#[derive(Clone, Copy)]
struct Scene {
    float: u32,
    pointer: u32,
    indices: [u32; 2],
    buffers: [u32; 2],
}

impl Scene {
    fn new() -> (Module, Self) {
        let mut module = Module::default();
        let (float, uint) = (module.floats(32, 1), module.define(Op::TypeInt, &[], &[32, 0]));
        let block = module
            .block(&[(float, &[(Decoration::Offset, 0)]), (float, &[(Decoration::Offset, 4)])]);
        let scene = Self {
            float,
            pointer: module.define(Op::TypePointer, &[], &[StorageBuffer as u32, float]),
            indices: [0, 1].map(|index| module.define(Op::Constant, &[uint], &[index])),
            buffers: [0, 1].map(|binding| {
                module.variable(StorageBuffer, block, &[(Decoration::Binding, binding)])
            }),
        };
        (module, scene)
    }

    fn member(self, module: &mut Module, buffer: usize, member: usize) -> u32 {
        module.define(
            Op::AccessChain,
            &[self.pointer],
            &[self.buffers[buffer], self.indices[member]],
        )
    }

    /// The use of each member of each block, by an entry point with this body.
    fn uses(self, mut module: Module, body: impl FnOnce(&mut Module)) -> [[Usage; 2]; 2] {
        let main = module.function(self.float, &[], |module, _| body(module));
        module.entry_point(main, "main");
        let types = TypeCache::new();
        let interface = read(&types, module, Options::default()).unwrap();
        [0, 1].map(|block| {
            [0, 1].map(|member| interface.member_usage(&interface.blocks[block], &[member]))
        })
    }
}

fn read<'a>(
    types: &'a TypeCache,
    module: Module,
    options: Options,
) -> Result<Interface<'a>, Error> {
    read_interface(types, &module.finish_with(&[]), &options)
}

#[test]
fn pointers_are_followed_through_arguments_results_and_choices() {
    let (mut module, scene) = Scene::new();
    let copy = module.function(scene.float, &[scene.pointer; 2], |module, parameters| {
        let value = module.define(Op::Load, &[scene.float], &[parameters[1]]);
        module.append(Op::Store, &[parameters[0], value]);
    });
    let pick = module.function(scene.pointer, &[], |module, _| {
        let member = scene.member(module, 1, 1);
        module.append(Op::ReturnValue, &[member]);
    });
    let uses = scene.uses(module, |module| {
        // The phi names its source before that is defined.
        let phi = module.define(Op::Phi, &[scene.pointer], &[module.next_id() + 1, 0]);
        scene.member(module, 0, 1);
        let picked = module.define(Op::FunctionCall, &[scene.pointer], &[pick]);
        let other = scene.member(module, 1, 0);
        let either = module.define(Op::Select, &[scene.pointer], &[0, picked, other]);
        module.define(Op::FunctionCall, &[scene.float], &[copy, phi, either]);
    });
    assert_eq!(uses, [[NONE, WRITTEN], [READ, READ]]);
}

#[test]
fn a_pointer_that_is_lost_counts_for_everything() {
    let (module, scene) = Scene::new();
    let uses = scene.uses(module, |module| {
        let (stored, given) = (scene.member(module, 0, 0), scene.member(module, 1, 1));
        module.append(Op::Store, &[0, stored]);
        module.define_unknown(&[scene.float], &[given]);
        scene.member(module, 1, 0);
    });
    assert_eq!(uses, [[Usage::all(), NONE], [Usage::USED, Usage::all()]]);
}

/// There are 2^20000 paths to the store, and it is deeper than any stack would allow.
#[test]
fn each_function_is_read_once_whatever_the_call_graph() {
    let (mut module, scene) = Scene::new();
    let last = module.function(scene.float, &[scene.pointer], |module, parameters| {
        module.append(Op::Store, &[parameters[0], 0]);
        let itself = parameters[0] - 1;
        module.define(Op::FunctionCall, &[scene.float], &[itself, parameters[0]]);
    });
    let first = (0..20_000).fold(last, |callee, _| {
        module.function(scene.float, &[scene.pointer], |module, parameters| {
            for _ in 0..2 {
                module.define(Op::FunctionCall, &[scene.float], &[callee, parameters[0]]);
            }
        })
    });
    let uses = scene.uses(module, |module| {
        let member = scene.member(module, 1, 0);
        module.define(Op::FunctionCall, &[scene.float], &[first, member]);
    });
    assert_eq!(uses, [[NONE, NONE], [WRITTEN, NONE]]);
}

#[test]
fn before_1_4_only_another_entry_points_blocks_are_dropped() {
    let bindings = |name: &[u8]| {
        let (mut module, scene) = Scene::new();
        let idle = module.function(scene.float, &[], |_, _| {});
        let busy = module.function(scene.float, &[], |module, _| _ = scene.member(module, 1, 0));
        module.entry_point(idle, "idle");
        module.entry_point(busy, "busy");
        let types = TypeCache::new();
        let shader =
            read(&types, module, Options::default().entry_point(name)).unwrap().into_shader();
        Vec::from_iter(shader.variables.iter().map(|variable| variable.data.binding))
    };
    assert_eq!(bindings(b"idle"), [0]);
    assert_eq!(bindings(b"busy"), [0, 1]);
}

#[test]
fn asking_whether_this_is_a_helper_reads_a_system_value() {
    let ((mut module, scene), types) = (library(), TypeCache::new());
    module.function(scene.float, &[], |module, _| {
        _ = module.define(Op::IsHelperInvocationEXT, &[scene.float], &[])
    });
    let read = read(&types, module, Options::default()).unwrap().shader.info.system_values_read;
    assert!(read.contains(nirlayout::nir::system_value::HELPER_INVOCATION));
}

/// Needs no entry point.
fn library() -> (Module, Scene) {
    let (mut module, scene) = Scene::new();
    module.annotate(Op::Capability, &[Capability::Linkage as u32]);
    (module, scene)
}

#[test]
fn a_library_has_every_variable_and_no_stage() {
    let ((mut module, scene), types) = (library(), TypeCache::new());
    module.function(scene.float, &[], |module, _| _ = scene.member(module, 1, 0));
    let interface = read(&types, module, Options::default()).unwrap();
    assert_eq!((interface.shader.info.stage, &interface.entry_point), (Stage::None, &None));
    assert_eq!(
        Vec::from_iter(interface.blocks.iter().map(|block| block.usage())),
        [NONE, Usage::USED]
    );
    assert!(matches!(
        read(&types, Scene::new().0, Options::default()),
        Err(Error::NoEntryPoint { .. })
    ));
}

#[test]
fn references_that_form_a_cycle_are_listed_once() {
    let ((mut module, _), types) = (library(), TypeCache::new());
    let to_first = module.define(Op::TypeForwardPointer, &[], &[PhysicalStorageBuffer as u32]);
    let second = module.block(&[(to_first, &[(Decoration::Offset, 8)])]);
    let to_second = module.define(Op::TypePointer, &[], &[PhysicalStorageBuffer as u32, second]);
    let first = module
        .block(&[(to_second, &[(Decoration::Offset, 0)]), (to_first, &[(Decoration::Offset, 8)])]);
    module.append(Op::TypePointer, &[to_first, PhysicalStorageBuffer as u32, first]);
    module.variable(PushConstant, second, &[]);

    let blocks = read(&types, module, Options::default()).unwrap().blocks.clone();
    let found = blocks[2..].iter().map(|block| (block.kind, block.ty.fields().len()));
    assert_eq!(
        Vec::from_iter(found),
        [(BlockKind::PushConstant, 1), (BlockKind::Reference, 2), (BlockKind::Reference, 1)]
    );
}

#[test]
fn an_unknown_type_constant_or_storage_class_is_named_in_a_warning() {
    let ((mut module, scene), types) = (library(), TypeCache::new());
    let (novel, length) =
        (module.define_unknown(&[], &[7]), module.define_unknown(&[scene.float], &[]));
    let array = module.define(Op::TypeArray, &[], &[scene.float, length]);
    for ty in [novel, array] {
        let block = module.block(&[(ty, &[])]);
        let variable = module.variable(StorageBuffer, block, &[]);
        module.name(variable, b"odd\x1b");
    }
    module.variable(StorageClass::CodeSectionINTEL, scene.float, &[]);

    let interface = read(&types, module, Options::default()).unwrap();
    assert_eq!((interface.shader.variables.len(), interface.warnings.len()), (4, 3));
    assert_eq!(
        interface.warnings[0].to_string(),
        format!(
            r"`odd\u{{1b}}` has a type that is left out: %{novel}: a type with opcode 65520 is not supported"
        )
    );
    assert!(matches!(interface.warnings[1].cause, WarningCause::UnsupportedType(_)));
    assert_eq!(interface.warnings[2].cause, WarningCause::UnknownStorageClass(5605));
}

#[test]
fn ids_need_not_be_close_together() {
    let (mut module, types) = (support::shader("reflect/partial.vert"), TypeCache::new());
    let describe = |module: &[u8]| {
        format!("{:?}", read_interface(&types, module, &Options::default()).unwrap().shader)
    };
    let expected = describe(&module);
    for bound in [1, u32::MAX] {
        module[12..16].copy_from_slice(&bound.to_le_bytes());
        assert!(describe(&module) == expected);
    }
}

#[test]
fn a_buffer_whose_address_initialises_a_private_variable_may_be_written() {
    let (mut module, scene) = Scene::new();
    let private = StorageClass::Private as u32;
    let holder = module.define(Op::TypePointer, &[], &[private, scene.pointer]);
    module.define(Op::Variable, &[holder], &[private, scene.buffers[1]]);
    assert_eq!(scene.uses(module, |_| {}), [[NONE; 2], [Usage::all(); 2]]);
}

#[test]
fn a_payload_that_is_named_by_its_location_is_used() {
    let types = TypeCache::new();
    let module = support::shader("reflect/by_location.rgen");
    let shader = nirlayout::spirv::read(&types, &module, None).unwrap();
    for name in ["payload", "arguments"] {
        let payload = shader.variables.iter().find(|found| found.own_name() == name.as_bytes());
        assert_eq!(payload.unwrap().usage(), Usage::all(), "{name}");
    }
}
