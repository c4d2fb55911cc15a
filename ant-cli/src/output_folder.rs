//! A folder of files that we write again and again, perhaps among the user's own.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::failure::{Failure, Result};
use crate::files;

/// Only a file that starts with `mark` is ever replaced or removed.
pub struct OutputFolder {
    pub path: PathBuf,
    pub mark: &'static str,
}

impl OutputFolder {
    /// Fails if a file of the user's is in the way of `name`.
    pub fn check(&self, name: &str) -> Result {
        let path = self.path.join(name);
        match path.exists() && !self.is_ours(&path) {
            true => Err(Failure::cannot("write", &path, "antsc did not write the file that is there")),
            false => Ok(()),
        }
    }

    pub fn create(&self) -> Result {
        fs::create_dir_all(&self.path).map_err(|cause| Failure::cannot("make the folder", &self.path, cause))
    }

    /// Writes each name and text, and removes what else we wrote here before.
    pub fn fill(&self, contents: impl Iterator<Item = (String, String)>) -> Result {
        self.create()?;
        let written = contents.map(|(name, text)| self.write(&name, &text).map(|()| name));
        self.keep_only(written.collect::<Result<Vec<_>>>()?)
    }

    pub fn write(&self, name: &str, text: &str) -> Result {
        self.check(name)?;
        files::write(Some(&self.path.join(name)), text)
    }

    /// Removes what we wrote here before, unless it has one of these names.
    pub fn keep_only(&self, names: impl IntoIterator<Item = String>) -> Result {
        let written: HashSet<_> = names.into_iter().map(|name| self.path.join(name)).collect();
        for old in files::list(&self.path)?.iter().filter(|old| !written.contains(*old) && self.is_ours(old))
        {
            fs::remove_file(old).map_err(|cause| Failure::cannot("remove", old, cause))?;
        }
        Ok(())
    }

    fn is_ours(&self, path: &Path) -> bool {
        let mut start = vec![0; self.mark.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == self.mark.as_bytes()
    }
}

/// For each label, a name that is its own and is safe in any file system and any link.
pub fn file_names<'a>(labels: impl Iterator<Item = &'a str>, extension: &str) -> Vec<String> {
    const LONGEST: usize = 60;
    let labels = Vec::from_iter(labels);
    let slug = |label: &str| {
        let plain = label.nfkd().filter(|letter| !unicode_normalization::char::is_combining_mark(*letter));
        let plain = plain.take(LONGEST).collect::<String>().to_ascii_lowercase();
        let words =
            plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        // The prefix keeps clear of names such as `index` and `con`.
        words.fold("entry".to_owned(), |slug, word| format!("{slug}-{word}"))
    };
    // Where two share a slug, who gets the number must not depend on who won.
    let mut order = Vec::from_iter(0..labels.len());
    order.sort_by_key(|&at| labels[at]);
    let (mut names, mut taken) = (vec![String::new(); labels.len()], HashSet::new());
    for at in order {
        let slug = slug(labels[at]);
        let mut choices = [slug.clone()].into_iter().chain((2..).map(|number| format!("{slug}_{number}")));
        let name = choices.find(|name| taken.insert(name.clone())).expect("the numbers have no end");
        names[at] = format!("{name}.{extension}");
    }
    names
}
