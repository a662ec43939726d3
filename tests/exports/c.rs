//! The C header, compiled as C99 and as C++, against Rust.

use std::process::Command;

use crate::common::kite::Kite;
use crate::scratch;
use std::fmt::Write;
use std::net::IpAddr;

use fastrand::Rng;
use manja_wire::WireFormat;
use manja_wire::export::Protocol;

use crate::common::deep::Packet;
use crate::common::generate::Generator;
use crate::common::wire;
use crate::compile::{assert_prints, code, to_hex};
use crate::leaves::{Leaf, Leaves};
use crate::{AWKWARD_BYTES, Awkward};

fn words(leaf: &Leaf) -> String {
    match leaf {
        Leaf::Integer(value) => format!(" {:x}", *value as u64),
        Leaf::Wide(value) => format!(" {:x} {:x}", value >> 64, *value as u64),
        Leaf::Single(value) => format!(" {:x}", value.to_bits()),
        Leaf::Double(value) => format!(" {:x}", value.to_bits()),
        Leaf::Text(text) => format!(" x{}", to_hex(text.as_bytes())),
        Leaf::Address(IpAddr::V4(address)) => format!(" x{}", to_hex(&address.octets())),
        Leaf::Address(IpAddr::V6(address)) => format!(" x{}", to_hex(&address.octets())),
        Leaf::Count(count) => format!(" {count:x}"),
    }
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_agrees_with_rust_on_good_and_damaged_packets() {
    let (mut generator, mut input, mut expected) = (Generator::new(7), Vec::new(), String::new());
    for round in 0..100_000 {
        let (_, mut bytes) = generator.packet();
        if round % 4 != 0 {
            generator.damage(&mut bytes);
        }
        input.extend((bytes.len() as u16).to_be_bytes().iter().chain(&bytes));
        match Packet::unpack(&bytes) {
            Ok(packet) => {
                let leaves: String =
                    Leaves::of(&packet).0.iter().map(|(_, leaf)| words(leaf)).collect();
                writeln!(expected, "0{leaves} 3 0 x{}", to_hex(&packet.pack().unwrap())).unwrap();
            }
            Err(error) => writeln!(expected, "{}", code(&error)).unwrap(),
        }
    }
    assert_prints("agree", Protocol::new("deep").with::<Packet>(), &input, &expected);
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_rounds_clamps_and_refuses_as_rust_does() {
    wire!(Tenths(
        #[wire(step = 0.1, bits = 10, signed)]
        f32
    ));
    wire!(Clamped(
        #[wire(range = 10..=20, step = 0.5, offset, clamp)]
        f64
    ));
    wire!(Angle(
        #[wire(angle = degrees, bits = 16, little_endian)]
        f64
    ));
    wire!(Raw(
        #[wire(range = -1.5..=0.1, clamp)]
        f32
    ));
    wire!(Whole(
        #[wire(range = -3..=9, clamp)]
        i32
    ));
    wire!(Rotation(
        #[wire(quaternion = 12)]
        [f32; 4]
    ));

    let mut rng = Rng::with_seed(8);
    let near_ties = (-1200..1200)
        .map(|step| f64::from(step) * 0.05)
        .flat_map(|tie| [tie.next_down(), tie, tie.next_up()]);
    let special = [
        f64::NAN,
        f64::INFINITY,
        -0.0,
        360.0 / 131_072.0,
        6.184_752_906_24e12,
        6.184_752_906_25e12,
    ];
    let values: Vec<f64> =
        near_ties.chain(special).chain((0..3000).map(|_| f64::from_bits(rng.u64(..)))).collect();
    let results = values.iter().flat_map(|&x| {
        let (single, whole) = (x as f32, if x.abs() < 1e9 { x as i32 } else { 0 });
        [
            Tenths(single).pack_to_vec(),
            Clamped(x).pack_to_vec(),
            Angle(x).pack_to_vec(),
            Raw(single).pack_to_vec(),
            Whole(whole).pack_to_vec(),
            Rotation([0.5, -0.5, single / 64.0, -0.7]).pack_to_vec(),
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
    let protocol = Protocol::new("deep")
        .with::<Tenths>()
        .with::<Clamped>()
        .with::<Angle>()
        .with::<Raw>()
        .with::<Whole>()
        .with::<Rotation>();
    assert_prints(
        "rounding",
        protocol,
        &values.iter().flat_map(|value| value.to_ne_bytes()).collect::<Vec<_>>(),
        &expected,
    );
}

#[test]
#[ignore = "needs gcc and g++"]
fn keywords_odd_text_and_wide_numbers_compile_and_keep_their_values() {
    assert_prints(
        "awkward",
        Protocol::new("deep").with::<Awkward>(),
        AWKWARD_BYTES,
        "1 -2 3 4 1011 fffffff000000000 1 ok",
    );
}

#[test]
#[ignore = "needs gcc"]
fn the_header_builds_into_a_library() {
    let header = scratch("library", "manja.h", Protocol::new("manja").with::<Kite>().c().unwrap());
    let source = "#include <stddef.h>\nint manja_kite_unpack(void *, const char *, size_t);\n\
                  int main(void) { float kite[16]; return manja_kite_unpack(kite, \"12345678\", 8); }\n";
    let (user, program) = (scratch("library", "user.c", source), header.with_file_name("program"));
    let links = |options: &[&str]| {
        let mut gcc = Command::new("gcc");
        gcc.args(options).arg("-xc").args([&header, &user]).args(["-lm", "-o"]).arg(&program);
        gcc.output().unwrap().status.success()
    };
    assert!(!links(&[]) && links(&["-DMANJA_API=", "-Wall", "-Werror"]));
    // The id '1' is out of range.
    assert_eq!(Command::new(&program).status().unwrap().code(), Some(5));
}
