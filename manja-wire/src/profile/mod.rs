//! Where a type's bits go, over a run of real values.

mod tally;
mod totals;

use alloc::vec::Vec;
use core::fmt;

use crate::WireFormat;
use crate::delta::Encoder;
use crate::error::Error;
use tally::{Costs, tally};
pub use totals::ProfileRow;
use totals::Totals;

/// Each field's share of the bits, plain and as deltas, beside the values seen and its declared range.
///
/// Record a run of real values, in order, and print it. The costliest fields come first. The deltas
/// are those for a client that acknowledges every packet at once.
///
/// ```
/// use manja_wire::{Profile, WireFormat};
///
/// #[derive(WireFormat)]
/// struct Ball {
///     #[wire(range = -500..=500, bits = 16)]
///     height: i16,
/// }
///
/// let mut profile = Profile::<Ball>::new();
/// (0..100).try_for_each(|height| profile.record(&Ball { height }))?;
/// assert!(profile.to_string().contains("0..=99  -500..=500"));
/// assert_eq!(profile.rows()[0].seen, Some(0.0..=99.0));
/// # Ok::<(), manja_wire::Error>(())
/// ```
pub struct Profile<T> {
    encoder: Encoder<T>,
    costs: Costs,
    totals: Totals,
}

impl<T: WireFormat> Profile<T> {
    /// A profile of no values.
    #[must_use]
    pub fn new() -> Self {
        Self {
            encoder: Encoder::new(),
            costs: Costs::default(),
            totals: Totals { name: T::LAYOUT.name(), ..Totals::default() },
        }
    }

    /// Adds the next value.
    ///
    /// # Errors
    /// What a plain [`pack`](WireFormat::pack) refuses. The value is then not counted.
    pub fn record(&mut self, value: &T) -> Result<(), Error> {
        let (packet, plain) = self.encoder.rehearse(value, &mut self.costs)?;
        self.totals.values += 1;
        self.totals.plain_bytes += plain.len() as u64;
        self.totals.delta_bytes += packet as u64;
        tally(T::LAYOUT, plain, &self.costs, &mut self.totals.rows);
        Ok(())
    }

    /// The fields of its table, the costliest first. The headers of packets are not among them.
    #[must_use]
    pub fn rows(&self) -> Vec<ProfileRow> {
        self.totals.means()
    }
}

impl<T: WireFormat> Default for Profile<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Profile<T> {
    fn clone(&self) -> Self {
        Self { encoder: self.encoder.clone(), costs: Costs::default(), totals: self.totals.clone() }
    }
}

impl<T> fmt::Debug for Profile<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Profile")
            .field("of", &self.totals.name)
            .field("values", &self.totals.values)
            .finish_non_exhaustive()
    }
}

impl<T> fmt::Display for Profile<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.totals.fmt(f)
    }
}
