//! Bytes and fingerprints that every release must keep, with declarations of their own.
//!
//! Add a folder for a release, or a case to a file; never change or remove one. Work out what to
//! expect from `docs/wire-format.md`, not by running the library.

mod check;
mod v0_1;
mod v0_2;
mod v0_3;
