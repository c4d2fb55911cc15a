//! The program as its brain will remember it.

use std::path::{Component, Path, PathBuf};

use super::Analysis;
use crate::base::{FileId, Options};
use crate::brain::{Program, ProgramFile};

/// The standard library is left out, since every compiler has it.
pub fn program_of(analysis: &Analysis, options: &Options) -> Program {
    let (program, sources) = (&analysis.program, analysis.sources());
    let is_kept = |&file: &FileId| {
        !program.unit(file).is_standard && ![program.entry, program.settings].contains(&Some(file))
    };
    let kept: Vec<_> = (0..sources.files().len() as FileId).filter(is_kept).collect();
    let uses = |file: FileId| {
        let uses = sources.uses(file);
        uses.filter_map(|(request, used)| Some((request.clone(), kept.binary_search(&used).ok()?))).collect()
    };
    let folder = Path::new(sources[0].name()).parent().unwrap_or(Path::new(""));
    let file = |&file: &FileId| ProgramFile {
        name: relative(sources[file].name(), folder).into(),
        text: sources[file].text().to_owned().into(),
        in_rust: sources[file].is_in_rust(),
        uses: uses(file),
    };
    Program {
        files: kept.iter().map(file).collect(),
        params: analysis.constants.given.iter().map(|(name, value)| (name.clone().into(), *value)).collect(),
        entry: options.entry.clone().map(Into::into),
        max_states: analysis.max_states(),
    }
}

/// A name that says nothing of where the program was built. A Rust file keeps the folder of its crate.
fn relative(name: &str, folder: &Path) -> String {
    let path = Path::new(name);
    if !path.has_root() {
        return name.to_owned();
    }
    let parts: Vec<_> = path.components().filter(|part| matches!(part, Component::Normal(_))).collect();
    let sources = parts.iter().rposition(|part| part.as_os_str() == "src").filter(|_| name.ends_with(".rs"));
    let short: PathBuf = match (sources, path.strip_prefix(folder)) {
        (Some(sources), _) => parts[sources.saturating_sub(1)..].iter().collect(),
        (None, Ok(inside)) if !inside.has_root() => inside.into(),
        _ => parts.last().into_iter().collect(),
    };
    short.display().to_string()
}
