//! Loads the entries of a command with its compiler flags, and prints their errors and warnings.

use std::path::{Path, PathBuf};

use ant_course::entries::{BrokenEntries, CompileError, Entries, EntryPath, Submissions, Verdict};
use ant_course::messages;
use ant_sim::hand_ins::{ClassOptions, Pick};

use crate::brains::{BrainName, CompileArgs};
use crate::diagnostics::{self, MessageFormat};
use crate::failure::{Failure, Result};

/// The flags of every command that takes folders of entries.
#[derive(clap::Args)]
pub struct EntryArgs {
    /// Lets the hand-ins in a folder use the files in DIR, as well as their own files; may be repeated
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    include: Vec<PathBuf>,

    /// Plays the file that matches GLOB in each hand-in, such as '*.brain'; if repeated, the first that matches counts
    #[arg(long, value_name = "GLOB")]
    pick: Vec<Pick>,
}

impl EntryArgs {
    /// Loads files and folders, and prints every error and warning. A broken entry does not stop the others.
    pub fn load(&self, names: &[BrainName], compile: &CompileArgs, format: MessageFormat) -> Result<Entries> {
        let paths: Vec<EntryPath> = names
            .iter()
            .map(|name| EntryPath { path: name.path.clone(), params: name.params.clone() })
            .collect();
        let options = ClassOptions { included: self.include.clone(), picks: self.pick.clone() };
        let submissions = Submissions::find(&paths, &options).map_err(Failure::new)?;
        submissions.warnings.iter().for_each(|warning| format.warn(warning));

        let compilable = submissions.compilable();
        let mut inputs = Vec::new();
        for submission in &compilable {
            let EntryPath { path, params } = submission.entry_path().clone();
            inputs.push((BrainName { path, params }, submission.loader()));
        }
        let results = compile.load_and_keep(&inputs, |index, colony| {
            compilable[index].compiled(colony.name.params, colony.loaded)
        })?;
        let results = results.into_iter().map(|result| result.map_err(compile_error)).collect();

        let entries = submissions.into_entries(results);
        print_diagnostics(&entries, format);
        Ok(entries)
    }
}

fn compile_error(failure: Failure) -> CompileError {
    match failure {
        Failure::Report(report) => CompileError::Diagnostics(report),
        Failure::Message(message) => CompileError::Other(message),
        Failure::Several(_) | Failure::Shown => CompileError::Other("an error".to_owned()),
    }
}

fn print_diagnostics(entries: &Entries, format: MessageFormat) {
    for module in entries.modules() {
        diagnostics::status(format!("{module} is a module of another entry, so it does not play"));
    }
    for entry in entries.all() {
        if let Some(report) = entry.diagnostics() {
            format.show(report);
        } else if let Verdict::LeftOut { error, .. } = &entry.verdict {
            format.error(error);
        }
    }
}

/// Returns the paths among `names` that are folders of hand-ins.
pub fn folders_of_hand_ins(names: &[BrainName]) -> Vec<&Path> {
    names.iter().map(|name| name.path.as_path()).filter(|path| path.is_dir()).collect()
}

/// Writes a file of messages for each entry, and tells the user where the files are.
pub fn write_messages(folder: &Path, entries: &Entries, format: MessageFormat) -> Result {
    for file in messages::write(folder, entries, diagnostics::plain)? {
        if let Some(warning) = file.warning {
            format.warn(warning);
        }
    }
    diagnostics::status(format!(
        "Each entry's messages, which quote its source, are in {}",
        folder.display()
    ));
    Ok(())
}

impl From<BrokenEntries> for Failure {
    fn from(error: BrokenEntries) -> Self {
        Failure::new(error)
    }
}
