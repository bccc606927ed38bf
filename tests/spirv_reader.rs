//! Modules that are unusual or hostile. ctests/parity compares ordinary ones with Mesa.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::nir::Stage;
use nirlayout::spirv::{Error, read};
use nirlayout::types::{MAX_DEPTH, TypeCache, TypeError};
use nirlayout::xfb::{Refusal, gather};
use spirv::Decoration::{Location, Offset, XfbBuffer};
use spirv::ExecutionModel;
use support::module::Module;
use support::shader;

fn gathered(module: &[u8]) -> String {
    gather(&read(&TypeCache::new(), module, None).unwrap()).unwrap().unwrap().to_string()
}

fn refusal(module: &[u8]) -> Error {
    read(&TypeCache::new(), module, None).map(drop).unwrap_err()
}

fn capturing(make: impl FnOnce(&mut Module, u32) -> u32) -> Vec<u8> {
    let mut module = Module::default();
    let float = module.floats(32, 1);
    let ty = make(&mut module, float);
    module.output(ty, &[(Location, 0), (XfbBuffer, 0), (Offset, 0)]);
    module.finish()
}

#[test]
fn byte_order_and_stripping_change_nothing() {
    let module = shader("stage_streams.geom");
    let swapped: Vec<_> = module.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    assert_eq!(gathered(&swapped), gathered(&module));
    assert_eq!(gathered(&shader("stage_streams.geom.stripped")), gathered(&module));
}

#[test]
fn versions_past_1_6_are_refused() {
    let mut module = shader("xfb_clip_cull.vert");
    let expected = gathered(&module);
    for minor in 0..=6 {
        module[5] = minor;
        assert_eq!(gathered(&module), expected);
    }
    module[5] = 7;
    assert_eq!(refusal(&module), Error::Version { major: 1, minor: 7 });
}

#[test]
fn entry_points_are_chosen_by_name_and_stage() {
    let entries = [
        (ExecutionModel::Vertex, "main"),
        (ExecutionModel::Fragment, "main"),
        (ExecutionModel::Geometry, "other"),
    ];
    let (module, types) = (Module::default().finish_with(&entries), TypeCache::new());
    let stage = |name: &[u8]| read(&types, &module, Some(name)).map(|shader| shader.info.stage);
    assert_eq!(stage(b"other"), Ok(Stage::Geometry));
    assert_eq!(stage(b"main:fragment"), Ok(Stage::Fragment));
    assert!(matches!(stage(b"main"), Err(Error::SeveralEntryPoints { .. })));
    assert!(matches!(stage(b"mai"), Err(Error::NoEntryPoint { .. })));
    assert!(refusal(&module).to_string().contains("main:vertex"));
}

#[test]
fn a_struct_that_holds_itself_is_refused() {
    let module = capturing(|module, _| module.structure(&[(module.next_id(), &[])]));
    assert!(matches!(refusal(&module), Error::Undefined { .. }));
}

#[test]
fn nesting_stops_at_the_limit() {
    let nested = |depth| {
        capturing(|module, float| (0..depth).fold(float, |ty, _| module.structure(&[(ty, &[])])))
    };
    assert!(gathered(&nested(MAX_DEPTH)).contains("output_count: 1\n"));
    assert!(matches!(
        refusal(&nested(MAX_DEPTH + 1)),
        Error::Type { cause: TypeError::TooDeep, .. }
    ));
}

#[test]
fn huge_types_read_but_do_not_gather() {
    let doubled = capturing(|module, float| {
        (0..60).fold(float, |ty, _| module.structure(&[(ty, &[]), (ty, &[])]))
    });
    for module in [doubled, capturing(|module, float| module.array(float, u32::MAX))] {
        let refused = gather(&read(&TypeCache::new(), &module, None).unwrap()).unwrap_err();
        assert_eq!(refused.cause(), Refusal::Location(256));
    }
}

#[test]
fn a_long_name_is_paid_for_only_where_a_block_is_split() {
    let block = |length| {
        let mut module = Module::default();
        let float = module.floats(32, 1);
        let block = module.block(&[(float, &[][..]); 3000]);
        let ty = if length == 0 { block } else { module.array(block, length) };
        let output = module.output(ty, &[(Location, 0)]);
        module.name(output, &[b'o'; 60_000]);
        module.finish()
    };
    assert_eq!(read(&TypeCache::new(), &block(4), None).unwrap().variables.len(), 1);
    assert!(matches!(refusal(&block(0)), Error::Expansion { .. }));
}

#[test]
fn a_small_module_cannot_ask_for_much_memory() {
    let module = capturing(|module, float| {
        let named = module.structure(&[(float, &[])]);
        module.name(named, &[b'n'; 200_000]);
        (1..1000).fold(named, |ty, _| module.array(ty, 1))
    });
    assert!(matches!(refusal(&module), Error::Expansion { .. }));
}
