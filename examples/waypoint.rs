//! Bakes ten waypoints to a file and reads them back: 18 bytes each, where C's layout takes 24.
//!
//! The file is the first argument, or `waypoints.bin` in the temporary folder.

use std::path::PathBuf;
use std::{array, env, fs, io};

use manja_wire::WireFormat;

// `repr(C)` is here only to measure what copying the struct would cost.
#[derive(WireFormat, Debug, PartialEq)]
#[repr(C)]
#[wire(size = 18, allow_repr_c)]
struct Waypoint {
    id: u32,
    #[wire(bits = 8)]
    active: bool,
    x: f32,
    y: f32,
    z: f32,
    kind: u8,
}

#[derive(WireFormat, Default)]
#[wire(flags, size = 4)]
struct EntityFlags {
    #[wire(bit = 0)]
    visible: bool,
    #[wire(bit = 1)]
    solid: bool,
    #[wire(bit = 2)]
    moving: bool,
    #[wire(bit = 3)]
    hostile: bool,
    #[wire(bit = 4)]
    invincible: bool,
}

static_assertions::const_assert!(Waypoint::SIZE < size_of::<Waypoint>());

fn main() -> io::Result<()> {
    let path =
        env::args_os().nth(1).map_or_else(|| env::temp_dir().join("waypoints.bin"), PathBuf::from);
    let route: [Waypoint; 10] = array::from_fn(|index| {
        let along = index as f32;
        Waypoint {
            id: 100 + index as u32,
            active: index % 3 != 0,
            x: 12.5 * along,
            y: 3.0,
            z: -0.25 * along,
            kind: index as u8 % 4,
        }
    });

    fs::write(&path, route.pack_to_vec()?)?;
    let file = fs::read(&path)?;
    let loaded = <[Waypoint; 10]>::unpack(&file)?;
    assert_eq!(loaded, route);

    println!("{} waypoints, {} bytes, in {}", loaded.len(), file.len(), path.display());
    println!("the last: {:?}", loaded[9]);
    println!(
        "each takes {} bytes on the wire and {} in C's memory layout",
        Waypoint::SIZE,
        size_of::<Waypoint>()
    );

    let none = EntityFlags::default();
    for (name, flags) in [
        ("visible", EntityFlags { visible: true, ..none }),
        ("solid", EntityFlags { solid: true, ..none }),
        ("moving", EntityFlags { moving: true, ..none }),
        ("hostile", EntityFlags { hostile: true, ..none }),
        ("invincible", EntityFlags { invincible: true, ..none }),
    ] {
        let bytes = flags.pack()?;
        println!("{name:<10}  mask {:#04x}  bytes {bytes:02X?}", u32::from_be_bytes(bytes));
    }
    Ok(())
}
