//! The two text formats of a brain.

/// A text format of a brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Format {
    /// The contest's table, which has a line for each state and numbers for targets.
    Numbered,
    /// The `.brain` format of the ENS Rennes course, which has blocks of instructions with labels.
    Labelled,
}
