//! Finds the hand-ins that a cell of a roster could mean.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;

use ant_sim::hand_ins::MoodleName;
use ant_sim::label;

use super::spelling::{key, letters};
use crate::entries::EntryLabel;

/// The indices of the entries, by each name that a roster may have for them.
#[derive(Default)]
pub struct HandInIndex<'a> {
    labels: Vec<&'a str>,
    by_whole_name: HashMap<&'a str, Vec<usize>>,
    by_key: HashMap<String, Vec<usize>>,
    by_moodle_number: HashMap<u64, Vec<usize>>,
    by_moodle_owner: HashMap<String, Vec<usize>>,
}

impl<'a> HandInIndex<'a> {
    pub fn new(entries: &[EntryLabel<'a>]) -> Self {
        let mut hand_ins = HandInIndex::default();
        for (index, EntryLabel { label, .. }) in entries.iter().enumerate() {
            hand_ins.labels.push(label);
            add(hand_ins.by_whole_name.entry(label).or_default(), index);
            // Where two folders hold hand-ins of one name, the labels are paths, and a cell may name any part of one.
            for path in Path::new(label::split_params(label).0).ancestors() {
                if let Some(whole_name) = path.to_str()
                    && let Some(name) = path.file_name().and_then(OsStr::to_str)
                {
                    add(hand_ins.by_whole_name.entry(whole_name).or_default(), index);
                    hand_ins.add_spellings(name, index);
                }
            }
        }
        hand_ins
    }

    fn add_spellings(&mut self, name: &str, index: usize) {
        let moodle = MoodleName::parse(name);
        let spellings = [Some(name), without_extension(name), moodle.map(|moodle| moodle.owner)];
        for spelling in spellings.into_iter().flatten() {
            add(self.by_key.entry(key(spelling)).or_default(), index);
        }
        if let Some(moodle) = moodle {
            add(self.by_moodle_owner.entry(letters(moodle.owner)).or_default(), index);
            if let Some(number) = moodle.number {
                add(self.by_moodle_number.entry(number).or_default(), index);
            }
        }
    }

    pub fn label(&self, index: usize) -> &'a str {
        self.labels[index]
    }

    /// Returns the entries whose name is exactly `cell`.
    pub fn exactly(&self, cell: &str) -> &[usize] {
        self.by_whole_name.get(cell).map_or(&[], Vec::as_slice)
    }

    /// Returns the entries that `cell` names in some spelling, perhaps as the last part of a path.
    pub fn loosely(&self, cell: &str) -> &[usize] {
        let found = self.by_key.get(&key(cell)).or_else(|| self.by_key.get(&key(last_part(cell))));
        found.map_or(&[], Vec::as_slice)
    }

    pub fn with_moodle_number(&self, number: u64) -> &[usize] {
        self.by_moodle_number.get(&number).map_or(&[], Vec::as_slice)
    }

    /// Returns the entries that Moodle named after `owner`. Moodle drops most punctuation from a folder's name.
    pub fn with_moodle_owner(&self, owner: &str) -> &[usize] {
        self.by_moodle_owner.get(&letters(owner)).map_or(&[], Vec::as_slice)
    }
}

/// Adds an index unless it is there. The indices arrive in order, so only the last needs checking.
fn add(indices: &mut Vec<usize>, index: usize) {
    if indices.last() != Some(&index) {
        indices.push(index);
    }
}

/// Returns the last part of a Unix or Windows path.
pub fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(path)
}

fn without_extension(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.')?;
    ["ant", "brain", "zip"].iter().any(|known| extension.eq_ignore_ascii_case(known)).then_some(stem)
}
