//! The facts about a workbook's sheet that are not the values of its cells.

use std::collections::BTreeMap;

use calamine::Dimensions;

/// How a sheet is laid out. Rows and columns are counted from 0.
#[derive(Default)]
pub struct Layout {
    /// The ranges of cells that are merged. calamine's `Dimensions` is a range, given by its first and last cell.
    pub merged_ranges: Vec<Dimensions>,
    pub hidden_rows: IndexRanges,
    pub hidden_columns: IndexRanges,
    /// The ranges of cells whose formulas have no saved result, as in a file that a script wrote.
    pub uncalculated_ranges: Vec<Dimensions>,
}

/// A set of rows or of columns. It stores ranges rather than each index, since a range may be huge.
///
/// The map goes from the first index of each range to its last, inclusive. No two stored ranges overlap.
#[derive(Default)]
pub struct IndexRanges(BTreeMap<u32, u32>);

impl IndexRanges {
    /// Adds `first..=last`, and joins it with the ranges that it overlaps. An `.xlsx` file that a script wrote may
    /// describe a column twice.
    pub fn insert(&mut self, mut first: u32, mut last: u32) {
        if last < first {
            return;
        }
        while let Some((&other_first, &other_last)) = self.0.range(..=last).next_back()
            && other_last >= first
        {
            self.0.remove(&other_first);
            first = first.min(other_first);
            last = last.max(other_last);
        }
        self.0.insert(first, last);
    }

    pub fn contains(&self, index: u32) -> bool {
        self.0.range(..=index).next_back().is_some_and(|(_, last)| index <= *last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_may_overlap_or_be_empty_and_come_in_any_order() {
        let ranges: Vec<(u32, u32)> =
            (0..6).flat_map(|first| (0..6).map(move |last| (first, last))).collect();
        for &a in &ranges {
            for &b in &ranges {
                for &c in &ranges {
                    let inserted = [a, b, c];
                    let mut set = IndexRanges::default();
                    for (first, last) in inserted {
                        set.insert(first, last);
                    }
                    for index in 0..7 {
                        let expected = inserted.iter().any(|&(first, last)| (first..=last).contains(&index));
                        assert_eq!(set.contains(index), expected, "{index} in {inserted:?}");
                    }
                }
            }
        }
    }
}
