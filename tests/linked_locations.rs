//! After linking, each input has the driver location and component of the output that feeds it.

#![cfg(feature = "spirv")]

mod support;

use nirlayout::nir::varying_slot::{CLIP_DIST0, VAR0};
use nirlayout::nir::{Shader, Stage, Variable, VariableMode};
use nirlayout::reflect::link::{LinkOptions, assign_locations, link_pipeline, match_stages};
use nirlayout::spirv;
use nirlayout::types::{BaseType, TypeCache};

/// Gives how many inputs were compared with their outputs.
fn link_and_compare<'a>(
    producer: &mut Shader<'a>,
    consumer: &mut Shader<'a>,
    context: &str,
) -> usize {
    let interface = match_stages(producer, consumer, &LinkOptions::default()).unwrap();
    assign_locations(producer, consumer).unwrap();
    let pairs =
        interface.connections.iter().filter_map(|at| Some((at.output?, at.input?, at.location)));
    let compare = |(output, input, location): (usize, usize, Option<u32>)| {
        let place = |shader: &Shader, index: usize| {
            let data = shader.variables[index].data;
            let within = location
                .zip(data.user_location(shader.info.stage))
                .map_or(0, |(at, first)| at - first);
            (data.driver_location + within, data.location_frac)
        };
        assert_eq!(place(consumer, input), place(producer, output), "{context}, input {input}");
    };
    pairs.map(compare).count()
}

#[test]
fn a_cull_distance_meets_the_cull_distance() {
    let types = TypeCache::new();
    let [mut vertex, mut fragment] = ["cases/distances.vert", "cases/distances.frag"]
        .map(|name| spirv::read(&types, &support::shader(name), None).unwrap());
    assert_eq!(link_and_compare(&mut vertex, &mut fragment, "distances"), 1);
    let location = |shader: &Shader, name: &str| {
        let is_named =
            |found: &&Variable| found.name.as_ref().unwrap().to_str().unwrap().ends_with(name);
        shader.variables.iter().find(is_named).unwrap().data.driver_location
    };
    assert_eq!(location(&fragment, "gl_CullDistance"), location(&vertex, "gl_CullDistance"));
    assert_ne!(location(&fragment, "gl_CullDistance"), location(&vertex, "gl_ClipDistance"));
}

/// Declares the distances as the reader packs them, with the cull distances behind the others.
fn declare_distances<'a>(
    types: &'a TypeCache,
    shader: &mut Shader<'a>,
    mode: VariableMode,
    [clip, cull]: [u32; 2],
) {
    for (name, start, length) in [(c"gl_ClipDistance", 0, clip), (c"gl_CullDistance", clip, cull)] {
        if length != 0 {
            let ty = types.scalar(BaseType::Float).unwrap().array(length).unwrap();
            let data = &mut shader.declare(mode, ty, name).data;
            (data.location, data.location_frac) = (CLIP_DIST0 + start as i32 / 4, start % 4);
            data.compact = true;
        }
    }
}

#[test]
fn seeded_inputs_lie_on_their_outputs_and_on_nothing_else() {
    let types = TypeCache::new();
    let mut compared = 0;
    for seed in 0..500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut vertex, mut fragment) = (Shader::new(Stage::Vertex), Shader::new(Stage::Fragment));
        let clip = random.u32(..=8);
        let written = [clip, random.u32(..=8 - clip)];
        let read = written.map(|length| random.u32(..=length.max(1)));
        declare_distances(&types, &mut vertex, VariableMode::SHADER_OUT, written);
        declare_distances(&types, &mut fragment, VariableMode::SHADER_IN, read);
        for location in (0..8).map(|index| VAR0 + 3 * index) {
            let component = random.u32(..4);
            let vector = types.vector(BaseType::Float, random.u32(1..=4 - component)).unwrap();
            let ty = if random.bool() { vector.array(random.u32(1..=3)).unwrap() } else { vector };
            let sides =
                [(&mut vertex, VariableMode::SHADER_OUT), (&mut fragment, VariableMode::SHADER_IN)];
            for (shader, mode) in sides.into_iter().take(random.usize(..=2)) {
                let data = &mut shader.declare(mode, ty, c"varying").data;
                (data.location, data.location_frac) = (location, component);
            }
        }
        compared += link_and_compare(&mut vertex, &mut fragment, &format!("seed {seed}"));

        for (input, output) in fragment
            .variables
            .iter()
            .flat_map(|input| vertex.variables.iter().map(move |output| (input, output)))
        {
            let words = |Variable { ty, data, .. }: &Variable| {
                let start = 4 * data.driver_location + data.location_frac;
                start..start + if data.compact { ty.length() } else { 1 }
            };
            let overlap = words(input).any(|word| words(output).contains(&word));
            assert!(!overlap || input.name == output.name, "seed {seed}");
        }
    }
    assert!(compared > 1000);
}

#[test]
fn the_pipelines_of_a_corpus_agree_too() {
    let folder = std::env::var("CORPUS").unwrap_or_else(|_| "tests/shaders/link".into());
    let (mut folders, mut pipelines) =
        (vec![std::path::PathBuf::from(folder)], std::collections::BTreeMap::new());
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "spv") {
                let stem = path.with_extension("").with_extension("");
                pipelines.entry(stem).or_insert_with(Vec::new).push(std::fs::read(path).unwrap());
            }
        }
    }
    let mut compared = 0;
    for (stem, modules) in pipelines {
        let types = TypeCache::new();
        let shaders =
            Vec::from_iter(modules.iter().flat_map(|module| spirv::read(&types, module, None)));
        let Ok(pipeline) = link_pipeline(&Vec::from_iter(&shaders), &LinkOptions::default()) else {
            continue;
        };
        for pair in pipeline.order.windows(2).filter(|_| pipeline.links()) {
            let (mut producer, mut consumer) = (shaders[pair[0]].clone(), shaders[pair[1]].clone());
            compared += link_and_compare(&mut producer, &mut consumer, &stem.to_string_lossy());
        }
    }
    println!("{compared} inputs lie on their outputs");
    assert!(compared > 0);
}

fn driver_location(shader: &Shader, name: &str) -> u32 {
    let named = shader.variables.iter().find(|variable| variable.own_name() == name.as_bytes());
    named.unwrap().data.driver_location
}

#[test]
fn a_whole_blocks_members_and_an_output_that_is_read_back_are_kept() {
    let types = TypeCache::new();
    let [mut vertex, mut fragment] = ["link/read_back.vert", "link/per_vertex.frag"]
        .map(|name| spirv::read(&types, &support::shader(name), None).unwrap());
    let slots = assign_locations(&mut vertex, &mut fragment).unwrap();
    let [colour, normal, world, unread] = ["corner.colour", "corner.normal", "world", "unread"]
        .map(|name| driver_location(&vertex, name));
    // The members are at locations 3 and 1.
    assert_eq!((colour, normal, slots.passed), (2, 0, 3));
    assert_eq!(driver_location(&fragment, "corners"), colour);
    assert!(world < slots.kept && slots.kept <= unread);
}

#[test]
fn a_mesh_shaders_indices_take_one_slot() {
    let types = TypeCache::new();
    let mut mesh = spirv::read(&types, &support::shader("link/indices_nv.mesh"), None).unwrap();
    let slots = assign_locations(&mut mesh, &mut Shader::new(Stage::Fragment)).unwrap();
    assert!(slots.declared < VAR0 as u32, "the 378 indices take {slots:?}");
    assert!(driver_location(&mesh, "unread") >= slots.kept);
}

#[test]
fn a_hand_made_cull_distance_is_still_one_when_its_name_is_stripped() {
    let types = TypeCache::new();
    let distances = types.scalar(BaseType::Float).unwrap().array(1).unwrap();
    let stripped = |stage, mode, names: &[&std::ffi::CStr]| {
        let mut shader = Shader::new(stage);
        for (name, component) in names.iter().zip(0..) {
            let data = &mut shader.declare(mode, distances, name).data;
            (data.compact, data.location, data.location_frac) = (true, CLIP_DIST0, component);
        }
        Shader::deserialize(&types, &shader.serialize(true).unwrap()).unwrap()
    };
    let names = [c"gl_ClipDistance", c"gl_CullDistance"];
    let mut vertex = stripped(Stage::Vertex, VariableMode::SHADER_OUT, &names);
    let mut fragment = stripped(Stage::Fragment, VariableMode::SHADER_IN, &names[1..]);
    assign_locations(&mut vertex, &mut fragment).unwrap();
    assert_eq!(fragment.variables[0].data.location_frac, 1);
}
