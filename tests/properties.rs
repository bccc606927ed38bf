//! What holds for every type and shader, tried on seeded ones.

mod support;

use std::cell::Cell;

use arbitrary::Unstructured;
use nirlayout::types::{LayoutRule, Type, TypeCache};
use nirlayout::xfb::{self, Limits};
use support::generate::{Draw, Kind};

const SEEDS: usize = if cfg!(miri) { 8 } else { 2000 };

fn for_each_seed(kind: Kind, check: impl for<'b> Fn(&TypeCache, &dyn Fn() -> Draw<'b>)) {
    let types = TypeCache::new();
    for seed in 0..SEEDS as u64 {
        let mut bytes = vec![0; 1024];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        println!("seed {seed}");
        check(&types, &|| Draw(Unstructured::new(&bytes), kind));
    }
}

#[test]
fn equal_descriptions_and_only_those_give_the_same_type() {
    let by_blob = std::cell::RefCell::new(std::collections::HashMap::new());
    let held = TypeCache::new();
    for_each_seed(Kind::Wild, |_, draw| {
        let ty = draw().ty(&held, 3);
        assert_eq!(draw().ty(&held, 3), ty);
        assert_eq!(*by_blob.borrow_mut().entry(ty.encode().unwrap()).or_insert(ty), ty);
    });
    let distinct: std::collections::HashSet<_> = by_blob.borrow().values().copied().collect();
    assert!(distinct.len() > SEEDS / 4 && distinct.len() == by_blob.borrow().len());
}

#[test]
fn blobs_round_trip_and_are_refused_when_cut() {
    for_each_seed(Kind::Wild, |types, draw| {
        let ty = draw().ty(types, 4);
        let blob = ty.encode().unwrap();
        assert_eq!(types.decode(&blob), Ok(Some(ty)));
        assert!(types.decode(&blob[..draw().below(blob.len() as u32) as usize]).is_err());
    });
}

/// Appends the bytes of each vector in `ty`, which must be aligned to its components.
fn vectors(ty: Type, start: u32, found: &mut Vec<(u32, u32)>) {
    if let Some(element) = ty.array_element() {
        (0..ty.length())
            .for_each(|index| vectors(element, start + index * ty.explicit_stride(), found));
    } else if ty.is_record() {
        ty.fields()
            .iter()
            .for_each(|field| vectors(field.ty(), start + field.offset as u32, found));
    } else {
        let (length, count) =
            if ty.is_row_major() { (ty.columns(), ty.rows()) } else { (ty.rows(), ty.columns()) };
        for start in (0..count).map(|index| start + index * ty.explicit_stride()) {
            assert_eq!(start % ty.base().byte_size(), 0);
            found.push((start, start + length * ty.base().byte_size()));
        }
    }
}

#[test]
fn layouts_are_aligned_and_free_of_overlap() {
    for_each_seed(Kind::Ordinary, |types, draw| {
        let ty = draw().ty(types, 4);
        let by_rule =
            [LayoutRule::Std140, LayoutRule::Std430, LayoutRule::Scalar, LayoutRule::OpenCl].map(
                |rule| {
                    let (laid_out, layout) = ty.lay_out(rule, false).unwrap();
                    for field in laid_out.fields() {
                        let alignment = field.ty().lay_out(rule, false).unwrap().1.alignment;
                        assert!((field.offset as u32).is_multiple_of(alignment), "{rule:?}");
                    }
                    (laid_out, layout.size)
                },
            );
        let as_mesa = [
            (ty.mesa_explicit_std140(false).unwrap(), ty.mesa_std140(false).unwrap().size),
            (ty.mesa_explicit_std430(true).unwrap(), ty.mesa_std430(true).unwrap().size),
        ];
        assert_eq!(by_rule[2].1, ty.scalar_layout().unwrap().size);
        for (laid_out, size) in by_rule.into_iter().chain(as_mesa) {
            let mut found = Vec::new();
            vectors(laid_out, 0, &mut found);
            assert!(found.array_windows().all(|[a, b]| a.1 <= b.0));
            assert_eq!(found.last().unwrap().1, laid_out.explicit_size().unwrap());
            assert!(laid_out.explicit_size().unwrap() <= size);
        }
    });
}

/// The C results' own allocations are checked by the random shaders of ctests/parity, under valgrind.
#[test]
fn captures_stay_in_the_bytes_and_slots_that_their_types_are_given() {
    let checked = Cell::new(0);
    for_each_seed(Kind::Capturable, |types, draw| {
        let shader = draw().shader(types);
        let slots: u32 =
            shader.variables.iter().map(|variable| variable.ty.locations().unwrap()).sum();
        let gathered = xfb::gather(&shader);
        assert_eq!(gathered.is_ok(), 32 + slots <= 256);
        let Ok(info) = gathered else { return };
        assert_eq!(info.is_some(), !shader.variables.is_empty());
        let Some(info) = info else { return };
        checked.set(checked.get() + 1);
        assert_eq!(info.outputs().len() as u32, slots);
        assert_eq!(xfb::validate(&shader, &Limits::default()), Ok(vec![]));
        for capture in xfb::captures(&shader).unwrap() {
            let variable = &shader.variables[capture.variable];
            let end = variable.data.offset + variable.ty.scalar_layout().unwrap().size;
            assert!(
                variable.data.offset <= capture.offset
                    && capture.offset + 4 * capture.components <= end
            );
        }
    });
    assert!(checked.get() > SEEDS / 2, "only {} shaders were gathered", checked.get());
}

#[test]
fn what_the_gather_refuses_the_validator_reports() {
    let refused = Cell::new(0);
    for_each_seed(Kind::Wild, |types, draw| {
        let shader = draw().shader(types);
        if xfb::gather(&shader).is_err() {
            refused.set(refused.get() + 1);
            assert_ne!(xfb::validate(&shader, &Limits::default()).unwrap(), []);
        }
    });
    assert!(refused.get() > SEEDS / 20, "only {} shaders were refused", refused.get());
}
