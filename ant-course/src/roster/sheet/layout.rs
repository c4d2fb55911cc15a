//! The facts about a workbook's sheet that are not the values of its cells.

use std::collections::BTreeMap;

use calamine::Dimensions;

/// How a sheet is laid out. Rows and columns are counted from 0.
#[derive(Default)]
pub struct Layout {
    pub merges: Vec<Dimensions>,
    pub hidden_rows: IndexRanges,
    pub hidden_columns: IndexRanges,
    /// The cells whose formulas have no saved result, as in a file that a script wrote.
    pub uncalculated: Vec<Dimensions>,
}

/// A set of rows or of columns. It maps the first index of each range to the last, since a range may be huge.
#[derive(Default)]
pub struct IndexRanges(BTreeMap<u32, u32>);

impl IndexRanges {
    /// Adds a range, which must not overlap another.
    pub fn insert(&mut self, first: u32, last: u32) {
        self.0.insert(first, last);
    }

    pub fn contains(&self, index: u32) -> bool {
        self.0.range(..=index).next_back().is_some_and(|(_, last)| index <= *last)
    }
}
