//! Takes one entry from its path to its verdict.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use ant_core::loader::{Disk, LoadError};
use ant_core::wording::path_name;
use ant_core::{Instruction, Loaded, Loader, Op, Options, Param, ParamValues, Report};
use ant_sim::hand_ins::{HandIn, NoEntry};
use ant_sim::label;
use ant_sim::tournament::Entrant;

use super::entry::{Entry, Verdict};
use crate::locations::resolve;

/// A file or a folder of hand-ins, with values for the `param`s of its programs.
///
/// It displays as the name that results files use, such as `colony.ant@odds=3,patience=12`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EntryPath {
    /// The file or folder.
    pub path: PathBuf,
    /// The values of `param`s, by name.
    pub params: ParamValues,
}

impl EntryPath {
    /// Names a file or a folder, and sets no `param`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        EntryPath { path: path.into(), params: ParamValues::new() }
    }

    fn with_path(&self, path: PathBuf) -> Self {
        EntryPath { path, params: self.params.clone() }
    }
}

impl fmt::Display for EntryPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", label::name_of(&self.path), label::params_suffix(&self.params))
    }
}

/// A hand-in, or a file that the user named, before it is compiled.
#[derive(Debug)]
pub struct Submission {
    entry_path: EntryPath,
    /// The absolute form of `entry_path`, which is equal for all the spellings of one entry.
    pub(super) absolute_path: EntryPath,
    /// The hand-in, or `None` for a file that the user named, which is trusted.
    hand_in: Option<HandIn>,
}

/// The part of a compiled submission that a tournament needs. The source map would take many times the memory.
#[derive(Debug)]
pub struct CompiledEntry {
    entrant: Entrant,
    label: String,
    params: ParamValues,
    warnings: Option<Report>,
    used_files: Vec<PathBuf>,
}

/// Why a submission gives no brain.
#[derive(Debug, thiserror::Error)]
pub enum CompileError {
    /// The compiler found errors. The report quotes the source.
    #[error(transparent)]
    Diagnostics(#[from] Report),
    /// The problem has no place in a source, as when the file cannot be read.
    #[error("{0}")]
    Other(String),
}

impl Submission {
    pub(super) fn of_file(file: &EntryPath) -> Self {
        Submission {
            entry_path: file.clone(),
            absolute_path: file.with_path(resolve(&file.path)),
            hand_in: None,
        }
    }

    pub(super) fn of_hand_in(hand_ins_folder: &EntryPath, hand_in: HandIn) -> Self {
        let path = hand_in.entry.as_ref().unwrap_or(&hand_in.path).clone();
        // Links within the folder of hand-ins stay unresolved. Otherwise a link could be mistaken for a rival's
        // entry, and replace it.
        let absolute =
            resolve(&hand_ins_folder.path).join(path.strip_prefix(&hand_ins_folder.path).unwrap_or(&path));
        Submission {
            entry_path: hand_ins_folder.with_path(path),
            absolute_path: hand_ins_folder.with_path(absolute),
            hand_in: Some(hand_in),
        }
    }

    /// Returns the file to compile, and the values of its `param`s.
    pub fn entry_path(&self) -> &EntryPath {
        &self.entry_path
    }

    /// Returns the loader that confines a hand-in to its own files, or `None` for a file that the user named.
    /// The entry itself must be read through it too, since the entry may be a link.
    pub fn loader(&self) -> Option<Arc<dyn Loader>> {
        self.hand_in.as_ref().map(|hand_in| hand_in.loader.clone())
    }

    /// Reduces the compiler's output to what a tournament needs. `params` holds all the values that it was given.
    pub fn compiled(&self, params: ParamValues, loaded: Loaded) -> CompiledEntry {
        let params = Param::as_read(loaded.params(), params);
        let entry_path = EntryPath { path: self.entry_path.path.clone(), params };
        let label = self.label(&entry_path);
        CompiledEntry {
            entrant: Entrant::new(entry_path.to_string(), loaded.brain).labelled(&label),
            label,
            params: entry_path.params,
            used_files: files_used_in(&loaded.warnings),
            warnings: Some(loaded.warnings).filter(|warnings| !warnings.diagnostics.is_empty()),
        }
    }

    pub(super) fn compile(&self, options: &Options) -> Result<CompiledEntry, CompileError> {
        let path = &self.entry_path.path;
        let loader = self.loader().or_else(|| options.loader.clone()).unwrap_or_else(|| Arc::new(Disk));
        let source = loader
            .read(path)
            .map_err(|cause| CompileError::Other(format!("cannot read {}: {cause}", path_name(path))))?;
        let mut options = options.clone();
        options.loader = Some(loader);
        options.params.extend(self.entry_path.params.clone());
        let loaded = ant_core::load(source, &options)?;
        Ok(self.compiled(options.params, loaded))
    }

    pub(super) fn is_hand_in(&self) -> bool {
        self.hand_in.is_some()
    }

    /// Returns why this hand-in has no file to compile, if it has none.
    pub(super) fn missing_entry(&self) -> Option<&NoEntry> {
        self.hand_in.as_ref()?.entry.as_ref().err()
    }

    pub(super) fn into_entry(self, result: Result<CompiledEntry, CompileError>) -> Entry {
        let file = match self.missing_entry() {
            Some(_) => String::new(),
            None => self.with_relative_paths(label::name_of(&self.entry_path.path)),
        };
        match result {
            Ok(compiled) => Entry {
                name: compiled.entrant.name().to_owned(),
                label: compiled.label,
                file,
                verdict: Verdict::Plays { entrant: compiled.entrant, warnings: compiled.warnings },
                absolute_path: EntryPath { path: self.absolute_path.path, params: compiled.params },
            },
            Err(error) => {
                let cause = match self.missing_entry() {
                    Some(cause) => cause.to_string(),
                    None => self.with_relative_paths(summary(&error)),
                };
                let cause = cause + &self.pick_advice().unwrap_or_default();
                Entry {
                    name: self.entry_path.to_string(),
                    label: self.label(&self.entry_path),
                    file,
                    verdict: Verdict::LeftOut { cause, error },
                    absolute_path: self.absolute_path,
                }
            }
        }
    }

    /// Returns the end of the cause for a broken hand-in in which another file could play.
    fn pick_advice(&self) -> Option<String> {
        let hand_in = self.hand_in.as_ref()?;
        if let Err(NoEntry::Several(_)) = hand_in.entry {
            return Some("; --pick chooses the file that plays".to_owned());
        }
        let table = self.with_relative_paths(label::name_of(hand_in.other_tables.first()?));
        Some(format!("; if that is in the team's own language, --pick can choose a table such as {table}"))
    }

    fn label(&self, entry_path: &EntryPath) -> String {
        if let Some(hand_in) = &self.hand_in {
            return hand_in.label.clone() + &label::params_suffix(&entry_path.params);
        }
        // The absolute path gives a `main.ant` the name of its folder, whatever the current directory is.
        let absolute = std::path::absolute(&entry_path.path).unwrap_or_else(|_| entry_path.path.clone());
        label::of(&entry_path.with_path(absolute).to_string())
    }

    /// Makes the paths in a text relative to the hand-in.
    fn with_relative_paths(&self, mut text: String) -> String {
        let Some(HandIn { path, .. }) = &self.hand_in else { return text };
        let is_loose_file = self.entry_path.path == *path;
        let folder = if is_loose_file { path.parent().unwrap_or(path) } else { path };
        // The two spellings differ for a name that is not UTF-8.
        for prefix in [label::name_of(folder), path_name(folder)] {
            text = text.replace(&format!("{prefix}/"), "");
        }
        text
    }
}

impl CompiledEntry {
    /// Returns false for the brain that a module compiles to, which only waits.
    pub(super) fn has_commands(&self) -> bool {
        self.entrant.brain().states() != [Instruction::then(Op::WAIT, 0)]
    }
}

/// Describes an error in one line, by its place and its code. The compiler's message might quote a team's source.
fn summary(error: &CompileError) -> String {
    let report = match error {
        CompileError::Diagnostics(report) => report,
        CompileError::Other(message) => return message.clone(),
    };
    let file_and_line = |span| {
        let location = report.sources.locate(span);
        format!("{}:{}", location.file, location.line)
    };
    let mut failures = report.sources.failures().iter();
    if let Some(refused) = failures.find(|failure| matches!(failure.error, LoadError::Forbidden(_))) {
        return format!("{} may not use that file: {}", file_and_line(refused.span), refused.error);
    }
    match report.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        Some(first) => format!("an error at {} ({})", file_and_line(first.span), first.code),
        None => "an error".to_owned(),
    }
}

/// Returns the files that a submission loaded with `use`, whether or not it compiled.
pub(super) fn used_files(result: &Result<CompiledEntry, CompileError>) -> Vec<PathBuf> {
    match result {
        Ok(compiled) => compiled.used_files.clone(),
        Err(CompileError::Diagnostics(report)) => files_used_in(report),
        Err(CompileError::Other(_)) => Vec::new(),
    }
}

fn files_used_in(report: &Report) -> Vec<PathBuf> {
    let modules = report.sources.files().iter().skip(1);
    modules.filter_map(|source| Some(source.identity()?.to_owned())).collect()
}
