//! A number of points.

use std::fmt::{self, Display, Formatter};
use std::iter::Sum;

/// In hundredths, rounded down, so that only a flawless group gets all its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u32);

impl Points {
    pub(crate) const ONE: Self = Self(100);

    /// `None` for a number that is negative, or has more than two decimals.
    pub(super) fn exactly(number: f64) -> Option<Self> {
        let hundredths = number * 100.0;
        format!("{hundredths:.0}").parse().ok().map(Self).filter(|_| (hundredths - hundredths.round()).abs() < 1e-6)
    }

    pub(super) fn share(self, part: usize, whole: usize) -> Self {
        let share = (part as u64 * u64::from(self.0)).checked_div(whole as u64);
        Self(share.and_then(|share| share.try_into().ok()).unwrap_or(0))
    }

    /// Into parts that are as equal as can be.
    pub(super) fn split(self, parts: usize) -> impl Iterator<Item = Self> {
        let parts = u32::try_from(parts).unwrap_or(u32::MAX);
        (0..parts).map(move |index| Self(self.0 / parts + u32::from(index < self.0 % parts)))
    }

    pub(super) const fn without(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    pub(crate) fn number(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.fold(0, |sum, points| sum.saturating_add(points.0)))
    }
}

impl Display for Points {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.2}", self.number()))
    }
}
