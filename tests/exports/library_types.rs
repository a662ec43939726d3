//! Maps, directions, short floats and the other types of `std` and other libraries.

use fastrand::Rng;
use half::{bf16, f16};
use manja_wire::WireFormat;
use manja_wire::export::Protocol;

use crate::common::corpus::{corpus, packed};
use crate::common::library_types::{LibraryType, values};
use crate::common::wire;
use crate::compile::{assert_c_agrees, assert_prints, code, to_hex};
use crate::wireshark::{Host, assert_marks, dissect, in_both_hosts};

#[test]
#[ignore = "needs gcc and g++"]
fn c_agrees_with_rust() {
    // C keeps a map in the order in which it came.
    assert_c_agrees::<LibraryType>(
        "deep_library_type",
        &corpus::<LibraryType>(1, &packed(&values()), 30_000),
        |value, bytes| {
            if let LibraryType::Tables { .. } = value {
                Ok(bytes.into())
            } else {
                value.pack_to_vec()
            }
        },
    );
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_rounds_as_rust_does() {
    wire!(Aim(
        #[wire(unit_vector = 11)]
        [f32; 3]
    ));
    wire!(Phase(
        #[wire(range = -1.0..0.5, step = 0.25)]
        f32
    ));
    wire!(Halves(
        f16,
        #[wire(range = -0.5..=0.5, clamp)]
        bf16
    ));
    let mut rng = Rng::with_seed(13);
    let triples: Vec<[f32; 3]> = (0..20_000)
        .map(|round| match round % 4 {
            0 => [(); 3].map(|()| f32::from_bits(rng.u32(..) & !0xFFF)),
            _ => glam::Vec3::from([(); 3].map(|()| rng.f32() - 0.5)).normalize().to_array(),
        })
        .collect();
    let results = triples.iter().flat_map(|&[x, y, z]| {
        [
            Aim([x, y, z]).pack_to_vec(),
            Phase(x).pack_to_vec(),
            Halves(f16::from_f32(y), bf16::from_f32(z)).pack_to_vec(),
        ]
    });
    let expected: String = results
        .map(|result| {
            result.map_or_else(
                |error| format!("{} \n", code(&error)),
                |bytes| format!("0 {}\n", to_hex(&bytes)),
            )
        })
        .collect();
    let input: Vec<_> = triples.iter().flatten().flat_map(|value| value.to_ne_bytes()).collect();
    assert_prints(
        "library_types",
        Protocol::new("deep").with::<Aim>().with::<Phase>().with::<Halves>(),
        &input,
        &expected,
    );
}

in_both_hosts!(the_dissector_shows_them);

fn the_dissector_shows_them(host: Host, test: &str) {
    let expected = [
        (0, "manja.Tables.scores.key", "0,1,3"),
        (0, "manja.Tables.scores.value", "9,0,4"),
        (0, "manja.Tables.names", "a,c,é"),
        (2, "manja.Outcome.1.Err.0.nanos", "900000000"),
        (3, "manja.Addresses.0.V4.0", "127.0.0.1"),
        (3, "manja.Addresses.1.port", "7777"),
        (4, "manja.Halves.0", "32800"),
        (4, "manja.Halves.1", "1"),
        (5, "manja.Halves.0", "5.96046e-08"),
        (6, "manja.Motion.position.y", "2"),
        (6, "manja.Motion.aim", "0,0,-1"),
    ];
    let fields =
        Vec::from_iter(std::collections::BTreeSet::from(expected.map(|(_, field, _)| field)));
    let rows = dissect::<LibraryType>(host, test, &packed(&values()), &fields);
    expected
        .iter()
        .for_each(|(row, field, value)| assert_eq!(rows[*row][*field], *value, "{field}"));
    assert_marks::<LibraryType>(host, test, &corpus::<LibraryType>(1, &packed(&values()), 3000));
}
