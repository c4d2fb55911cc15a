//! From files and folders to the entrants of a tournament, and those that are left out.

mod entry;
mod found;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use ant_sim::hand_ins::Class;

pub use self::entry::{Entries, Entry};
use self::found::{Compiled, Found, uses};
use crate::brains::{BrainName, CompileArgs};
use crate::diagnostics;
use crate::failure::{Failure, Result};

/// The flag of every command that takes folders of entries.
#[derive(clap::Args)]
pub struct EntryArgs {
    /// Lets the entries in a folder use the files in DIR too, and not only their own; may be repeated
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    include: Vec<PathBuf>,
}

impl EntryArgs {
    /// Loads files and folders, and shows every error and warning. A broken entry does not stop the others.
    pub fn load(&self, names: &[BrainName], compile: &CompileArgs) -> Result<Entries> {
        let found = self.find(names)?;
        let loadable = found.iter().filter(|found| found.no_entry().is_none());
        let (loadable, inputs): (Vec<_>, Vec<_>) =
            loadable.map(|found| (found, (found.name.clone(), found.loader()))).unzip();
        let results = compile.load_and_keep(&inputs, |at, colony| loadable[at].keep(colony))?;

        let named = loadable.iter().zip(&results).filter(|(found, _)| found.hand_in.is_none());
        let used: HashSet<PathBuf> = named.flat_map(|(_, result)| uses(result)).collect();
        let (mut results, mut entries) = (results.into_iter(), Vec::new());
        for found in found {
            let result = match found.no_entry() {
                Some(cause) => Err(Failure::new(format!("{}: {cause}", found.name))),
                None => results.next().expect("each input has a result"),
            };
            let is_used = found.hand_in.is_none() && used.contains(&found.identity.0);
            if is_used && result.as_ref().ok().is_none_or(Compiled::stands_still) {
                diagnostics::status(format!(
                    "{} is a module of another entry, so it does not play",
                    found.name
                ));
            } else {
                entries.push(found.conclude(result));
            }
        }
        Ok(Entries::new(entries))
    }

    fn find(&self, names: &[BrainName]) -> Result<Vec<Found>> {
        for folder in &self.include {
            fs::read_dir(folder).map_err(|cause| Failure::cannot("include", folder, cause))?;
        }
        let mut found = Vec::new();
        for name in names {
            if !name.path.is_dir() {
                found.push(Found::named(name));
                continue;
            }
            let class = Class::read(&name.path, &self.include)
                .map_err(|cause| Failure::cannot("read", &name.path, cause))?;
            if let Some(source) = crate_source(&name.path, &class) {
                return Err(Failure::new(format!(
                    "{} is a Rust crate, not a folder of hand-ins; name the file that holds the ant!, such as {}",
                    name.path.display(),
                    source.display()
                )));
            }
            for hand_in in &class.hand_ins {
                let Ok(entry) = &hand_in.entry else { continue };
                if let Some(other) = hand_in.other_programs.first() {
                    let more = hand_in.other_programs.len() - 1;
                    let more = if more > 0 { format!(" (and {more} more)") } else { String::new() };
                    diagnostics::warn(format!(
                        "{} is the entry, but the hand-in has another program, {}{more}; check which the team meant",
                        entry.display(),
                        other.display()
                    ));
                }
            }
            for stray in &class.strays {
                diagnostics::warn(format!(
                    "{} does not play: it is not named .ant or .brain",
                    stray.display()
                ));
            }
            for text in &class.only_online_text {
                diagnostics::warn(format!(
                    "{} does not play: it is online text, with no file",
                    text.display()
                ));
            }
            found.extend(class.hand_ins.into_iter().map(|hand_in| Found::in_folder(name, hand_in)));
        }
        let mut seen = HashSet::new();
        found.retain(|found| seen.insert(found.identity.clone()));
        Ok(found)
    }
}

/// Returns the names that are folders of hand-ins.
pub fn class_folders(names: &[BrainName]) -> Vec<&Path> {
    names.iter().map(|name| name.path.as_path()).filter(|path| path.is_dir()).collect()
}

/// Returns the main source file of `folder`, if that is a Rust crate and holds no hand-in beside Cargo's own folders.
fn crate_source(folder: &Path, class: &Class) -> Option<PathBuf> {
    const CARGO_FOLDERS: [&str; 5] = ["benches", "examples", "src", "target", "tests"];
    let mut playable = class.hand_ins.iter().filter(|hand_in| hand_in.entry.is_ok());
    let has_hand_ins = playable.any(|hand_in| !CARGO_FOLDERS.contains(&hand_in.label.as_str()));
    if has_hand_ins || !folder.join("Cargo.toml").is_file() {
        return None;
    }
    ["main.rs", "lib.rs"].into_iter().map(|file| folder.join("src").join(file)).find(|path| path.is_file())
}
