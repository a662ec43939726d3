//! The vectors of glam 0.27, 0.30 and 0.32, and of mint. Their bytes and fingerprints are those of `v0_1/glam_0_33.rs`.

use manja_wire::WireFormat;

use crate::check::*;

const SINGLES: &str = "3F 80 00 00 C0 00 00 00 40 40 00 00 40 80 00 00 40 A0 00 00 40 C0 00 00 40 E0 00 00 \
    41 00 00 00 3F 00 00 00 3F C0 00 00 40 20 00 00 40 60 00 00 3F 80 00 00 40 00 00 00 40 40 00 00 40 80 00 00";
const QUANTIZED: &str = "02 0F B0 7E 07 6F B7 D2 18 3C";
const SENT: [f32; 4] = [0.2, -0.8, 0.4, -0.4];
const RECEIVED: [f32; 4] = [-0.20064674, 0.7999283, -0.3999097, 0.3999097];

macro_rules! library {
    ($name:ident: $two:ty, $three:ty, $point:ty, $four:ty, $rotation:ty, $cell:ty, $quaternion:expr) => {
        mod $name {
            use super::*;

            #[derive(WireFormat, Debug)]
            struct Singles($two, $three, $point, $four, $rotation);

            #[derive(WireFormat, Debug)]
            #[wire(bit_packed)]
            struct Quantized(
                #[wire(range = -63..=63, step = 1 / 32)] $three,
                #[wire(quaternion = 10)] $rotation,
                #[wire(bits = 5)] $cell,
            );

            #[derive(WireFormat, Debug)]
            struct Shaped(
                #[wire(step = 0.5, bits = 8, y(bits = 16))] $point,
                #[wire(unit_vector = 8)] $three,
                #[wire(each(bits = 4))] $cell,
            );

            #[test]
            fn singles() {
                fingerprint::<Singles>(0x598D_4372_4CEB_E04A);
                let (two, three, point) = ([1.0, -2.0], [3.0, 4.0, 5.0], [6.0, 7.0, 8.0]);
                let (four, rotation) = ([0.5, 1.5, 2.5, 3.5], $quaternion([1.0, 2.0, 3.0, 4.0]));
                both_ways(
                    Singles(two.into(), three.into(), point.into(), four.into(), rotation),
                    SINGLES,
                );
            }

            #[test]
            fn quantized() {
                fingerprint::<Quantized>(0x34BE_647A_84B1_2E0A);
                let with = |parts| {
                    Quantized([1.0, -2.5, 63.0].into(), $quaternion(parts), [-16, 15].into())
                };
                lossy(with(SENT), QUANTIZED, with(RECEIVED));
            }

            #[test]
            fn axes_and_directions() {
                let shaped = Shaped([1.0, 2.0, 3.0].into(), [0.0, 1.0, 0.0].into(), [-1, 2].into());
                both_ways(shaped, "02 00 04 06 00 7F F2");
            }
        }
    };
}

macro_rules! glam {
    ($($name:ident $glam:ident),*) => {$(
        library!($name: $glam::Vec2, $glam::Vec3, $glam::Vec3A, $glam::Vec4, $glam::Quat, $glam::IVec2, $glam::Quat::from_array);
    )*};
}
glam!(of_glam_0_27 glam_0_27, of_glam_0_30 glam_0_30, of_glam_0_32 glam_0_32);

library!(of_mint: mint::Vector2<f32>, mint::Vector3<f32>, mint::Point3<f32>, mint::Vector4<f32>,
    mint::Quaternion<f32>, mint::Point2<i32>, mint::Quaternion::<f32>::from);

/// As nalgebra's and cgmath's, it converts to and from mint's, and keeps its scalar first.
#[derive(Clone, Debug)]
struct Rotor(f32, [f32; 3]);

impl From<Rotor> for mint::Quaternion<f32> {
    fn from(Rotor(s, v): Rotor) -> Self {
        Self { v: v.into(), s }
    }
}

impl From<mint::Quaternion<f32>> for Rotor {
    fn from(mint::Quaternion { v, s }: mint::Quaternion<f32>) -> Self {
        Self(s, v.into())
    }
}

#[derive(WireFormat, Debug)]
#[wire(bit_packed)]
struct Foreign(
    #[wire(via = mint::Vector3<f32>, range = -63..=63, step = 1 / 32)] [f32; 3],
    #[wire(via = mint::Quaternion<f32>, quaternion = 10)] Rotor,
    #[wire(via = mint::Point2<i32>, bits = 5)] [i32; 2],
);

#[derive(WireFormat, Debug)]
struct ForeignAxes(#[wire(via = mint::Point3<f32>, step = 0.5, bits = 8, y(bits = 16))] [f32; 3]);

#[test]
fn mint_takes_its_attributes_through_via() {
    fingerprint::<Foreign>(0x34BE_647A_84B1_2E0A);
    let with = |[x, y, z, w]: [f32; 4]| Foreign([1.0, -2.5, 63.0], Rotor(w, [x, y, z]), [-16, 15]);
    lossy(with(SENT), QUANTIZED, with(RECEIVED));
    both_ways(ForeignAxes([1.0, 2.0, 3.0]), "02 00 04 06");
}

#[test]
fn the_vectors_of_bytes_are_there_from_glam_0_30_on() {
    both_ways(glam_0_30::U8Vec4::new(1, 2, 3, 4), "01 02 03 04");
    both_ways(glam_0_32::I8Vec2::new(-1, 2), "FF 02");
}
