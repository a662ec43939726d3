//! Seeded packets, good and damaged, of the protocols that use every attribute.

use manja_wire::WireFormat;

use crate::common::corpus::{corpus, packed};
use crate::common::generate::Generator;
use crate::common::library_types::LibraryType;
use crate::common::{deep, filled, governed, library_types, live};
use crate::driver::{assert_agree, assert_agree_with};

#[test]
#[ignore = "needs .ci/install"]
fn numbers_floats_lists_and_flags() {
    let mut generator = Generator::new(15);
    let good: Vec<_> = (0..4000).map(|_| generator.packet().1).collect();
    assert_agree::<deep::Packet>(&corpus::<deep::Packet>(15, &good, 24_000));
}

#[test]
#[ignore = "needs .ci/install"]
fn extensible_types() {
    assert_agree::<live::Live>(&corpus::<live::Live>(15, &live::packets(), 20_000));
}

#[test]
#[ignore = "needs .ci/install"]
fn governed_fields() {
    assert_agree::<governed::Ruled>(&corpus::<governed::Ruled>(
        15,
        &packed(&governed::values()),
        20_000,
    ));
}

#[test]
#[ignore = "needs .ci/install"]
fn types_of_std_and_other_libraries() {
    // They keep a map in the order in which it came.
    assert_agree_with::<LibraryType>(
        &corpus::<LibraryType>(15, &packed(&library_types::values()), 20_000),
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
#[ignore = "needs .ci/install"]
fn fields_that_fill_themselves_in() {
    assert_agree::<filled::Filled>(&corpus::<filled::Filled>(
        15,
        &packed(&filled::values()),
        20_000,
    ));
}
