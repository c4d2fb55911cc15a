//! Builds the copy of a program's sources that its brain stores, so that the brain can be compiled again.

use std::path::{Component, Path, PathBuf};

use super::Analysis;
use crate::base::wording::path_name;
use crate::base::{FileId, Options, Source};
use crate::brain::{Program, ProgramFile};

/// Returns the files and options of an analysed program. The standard library is left out, since every compiler has
/// it.
pub fn program_of(analysis: &Analysis, options: &Options) -> Program {
    let program = &analysis.program;
    let sources = analysis.sources();
    let is_kept = |&file: &FileId| {
        !program.file(file).is_standard && ![program.entry, program.settings].contains(&Some(file))
    };
    let kept: Vec<_> = (0..sources.files().len() as FileId).filter(is_kept).collect();
    let uses = |file: FileId| {
        let uses = sources.uses(file);
        uses.filter_map(|(request, used)| Some((request.clone(), kept.binary_search(&used).ok()?))).collect()
    };
    let file = |&file: &FileId| ProgramFile {
        name: stored_name(&sources[file], &sources[0]).into(),
        text: sources[file].code().to_owned().into(),
        in_rust: sources[file].is_in_rust(),
        uses: uses(file),
    };
    let given = analysis.constants.given.iter();
    Program {
        files: kept.iter().map(file).collect(),
        params: given.map(|(name, value)| (name.clone().into(), value.to_string().into())).collect(),
        entry: options.entry.clone().map(Into::into),
        max_states: analysis.max_states(),
    }
}

/// Returns the name of `source`, shortened if it is absolute so that it does not reveal where the program was built.
///
/// A Rust file keeps its path from its crate's folder, a file inside the folder of `root` keeps its path from there,
/// and any other file keeps only its last component.
#[doc(hidden)]
pub fn stored_name(source: &Source, root: &Source) -> String {
    let name = source.name();
    let folder = Path::new(root.name()).parent().unwrap_or(Path::new(""));
    let path = Path::new(name);
    if !path.has_root() {
        return name.to_owned();
    }
    let parts: Vec<_> = path.components().filter(|part| matches!(part, Component::Normal(_))).collect();
    let src_index = parts.iter().rposition(|part| part.as_os_str() == "src");
    let short: PathBuf = match (src_index, path.strip_prefix(folder)) {
        (Some(index), _) if name.ends_with(".rs") => parts[index.saturating_sub(1)..].iter().collect(),
        (_, Ok(inside)) if !inside.has_root() => inside.into(),
        _ => parts.last().into_iter().collect(),
    };
    path_name(&short)
}
