//! From files and folders to the entrants of a tournament.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ant_core::{Instruction, Op};

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::failure::{Failure, Result};
use crate::wording::counted;
use crate::{diagnostics, files};

/// The entries that loaded, and those that did not.
pub struct Entries {
    pub colonies: Vec<Colony>,
    pub broken: Vec<BrainName>,
}

/// Loads files and folders, and shows every error and warning. A broken entry does not stop the others.
pub fn load(names: &[BrainName], compile: &CompileArgs) -> Result<Entries> {
    let mut expanded = Vec::new();
    for name in names {
        let paths = if name.path.is_dir() { in_folder(&name.path)? } else { vec![name.path.clone()] };
        expanded.extend(paths.into_iter().map(|path| BrainName { path, params: name.params.clone() }));
    }
    let mut seen = HashSet::new();
    expanded.retain(|name| seen.insert(name.identity()));

    let results = compile.load_each(&expanded)?;
    let used = results.iter().flatten().flat_map(|colony| &colony.sources()[1..]);
    let used: HashSet<PathBuf> = used.filter_map(|source| source.path()).map(files::identity).collect();
    let mut entries = Entries { colonies: Vec::new(), broken: Vec::new() };
    for (name, result) in expanded.into_iter().zip(results) {
        let is_used = used.contains(&files::identity(&name.path));
        match result {
            _ if is_used && result.as_ref().ok().is_none_or(stands_still) => {
                diagnostics::status(format!("{name} is a module of another entry, so it does not play"));
            }
            Ok(colony) => {
                diagnostics::show(&colony.loaded.warnings);
                entries.colonies.push(colony);
            }
            Err(failure) => {
                failure.show();
                entries.broken.push(name);
            }
        }
    }
    Ok(entries)
}

/// How a command ends that has played without these entries.
pub fn verdict(broken: &[BrainName]) -> Result {
    if broken.is_empty() {
        return Ok(());
    }
    let names: Vec<String> = broken.iter().map(BrainName::to_string).collect();
    let count = counted(names.len(), "broken entry was", "broken entries were");
    Err(Failure::new(format!("{count} left out: {}", names.join(", "))))
}

/// The `.ant` and `.brain` files of a folder, and the `main.ant` of each folder in it.
fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in files::list(folder)? {
        let main = path.join("main.ant");
        if main.is_file() {
            paths.push(main);
        } else if path.is_dir() {
            diagnostics::warn(format!("{} does not play: it is a folder with no main.ant", path.display()));
        } else if files::has_extension(&path, &["ant", "brain"]) {
            paths.push(path);
        } else if !files::has_extension(&path, &["world", "jsonl"]) {
            diagnostics::warn(format!("{} does not play: it is not named .ant or .brain", path.display()));
        }
    }
    Ok(paths)
}

fn stands_still(colony: &Colony) -> bool {
    colony.loaded.brain.states() == [Instruction::then(Op::WAIT, 0)]
}
