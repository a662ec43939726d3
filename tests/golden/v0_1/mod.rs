//! What release 0.1 can declare.

mod byte_order;
mod containers;
mod enums;
mod flags;
mod floats;
mod foreign;
mod glam_0_33;
mod glam_0_34;
mod integers;
mod lists;
mod quaternions;
mod structs;
mod whole_types;
