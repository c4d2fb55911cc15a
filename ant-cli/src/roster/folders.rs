//! Which hand-in a cell of a roster means.

use std::collections::HashMap;
use std::path::Path;

use ant_sim::label;
use unicode_normalization::UnicodeNormalization;

use crate::files;
use crate::wording::exported_name;

/// What stays of a name when it is typed again, or passes through another system.
pub fn key(text: &str) -> String {
    let key = text.nfkc().collect::<String>().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    // A spreadsheet drops the zeros before a number.
    key.parse::<u64>().map_or(key, |number| number.to_string())
}

/// The entries, by each name that a roster may have for them.
pub struct Folders<'a> {
    by_label: HashMap<&'a str, Vec<usize>>,
    by_key: HashMap<String, Vec<usize>>,
    pub example: &'a str,
}

impl<'a> Folders<'a> {
    pub fn new(entries: &[(&str, &'a str)]) -> Self {
        let example = entries.first().map_or("", |(_, label)| label);
        let mut folders = Folders { by_label: HashMap::new(), by_key: HashMap::new(), example };
        for (at, (_, label)) in entries.iter().enumerate() {
            let (own, _params) = label::split_params(label);
            let is_file = files::has_extension(own.as_ref(), &["ant", "brain", "zip"]);
            let stem = own.rsplit_once('.').filter(|_| is_file).map(|(stem, _)| stem);
            folders.by_label.entry(own).or_default().push(at);
            for name in [Some(own), stem, exported_name(own)].into_iter().flatten() {
                folders.by_key.entry(key(name)).or_default().push(at);
            }
        }
        folders
    }

    pub fn find(&self, cell: &str) -> &[usize] {
        let last_part = || Path::new(cell).file_name().and_then(|name| self.by_key.get(&key(name.to_str()?)));
        let found = self.by_label.get(cell).or_else(|| self.by_key.get(&key(cell))).or_else(last_part);
        found.map_or(&[], Vec::as_slice)
    }
}
