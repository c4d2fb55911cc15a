//! One entry, from its path to its verdict.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::Arc;

use ant_core::loader::LoadError;
use ant_core::{Instruction, Loader, Op, Report};
use ant_sim::hand_ins::HandIn;
use ant_sim::label;
use ant_sim::tournament::Entrant;

use super::entry::Entry;
use crate::brains::{BrainName, Colony, Identity};
use crate::failure::{Failure, Result};
use crate::{diagnostics, files};

/// An entry that is yet to be loaded.
pub struct Found {
    pub name: BrainName,
    pub identity: Identity,
    /// A file that was named is the user's own, and has none.
    pub hand_in: Option<HandIn>,
}

/// What is kept of a colony. Its source map would take many times the memory.
pub struct Compiled {
    entrant: Entrant,
    label: String,
    warnings: Option<Report>,
    uses: Vec<PathBuf>,
    params: BTreeMap<String, i64>,
}

impl Found {
    pub fn named(name: &BrainName) -> Self {
        Found { name: name.clone(), identity: name.identity(), hand_in: None }
    }

    pub fn in_folder(folder: &BrainName, hand_in: HandIn) -> Self {
        let path = hand_in.entry.as_ref().unwrap_or(&hand_in.path).clone();
        // With its links resolved, one hand-in could pass for another, and so remove it.
        let place = files::identity(&folder.path).join(path.strip_prefix(&folder.path).unwrap_or(&path));
        let (name, identity) = (BrainName { path, ..folder.clone() }, (place, folder.params.clone()));
        Found { name, identity, hand_in: Some(hand_in) }
    }

    pub fn no_entry(&self) -> Option<String> {
        Some(self.hand_in.as_ref()?.entry.as_ref().err()?.to_string())
    }

    pub fn loader(&self) -> Option<Arc<dyn Loader>> {
        Some(self.hand_in.as_ref()?.loader.clone())
    }

    /// `name` has the `-D` values that applied.
    fn label(&self, name: &BrainName) -> String {
        match &self.hand_in {
            Some(hand_in) => hand_in.label.clone() + &name.spelled_params(),
            None => label::of(&name.in_full()),
        }
    }

    pub fn keep(&self, Colony { name, loaded, .. }: Colony) -> Compiled {
        let label = self.label(&name);
        Compiled {
            entrant: Entrant::new(name.to_string(), loaded.brain).labelled(&label),
            label,
            uses: used_files(&loaded.warnings),
            warnings: Some(loaded.warnings).filter(|warnings| !warnings.diagnostics.is_empty()),
            params: name.params,
        }
    }

    /// Shows its messages.
    pub fn conclude(self, result: Result<Compiled>) -> Entry {
        let file =
            self.no_entry().map_or_else(|| self.shorten(label::name_of(&self.name.path)), |_| String::new());
        match result {
            Ok(Compiled { entrant, label, warnings, params, .. }) => {
                warnings.iter().for_each(diagnostics::show);
                let (name, identity) = (entrant.name().to_owned(), (self.identity.0, params));
                Entry { name, label, file, fate: Ok(entrant), messages: warnings, identity }
            }
            Err(failure) => {
                failure.show();
                let fate = Err(self.no_entry().unwrap_or_else(|| self.shorten(self.cause(&failure))));
                let messages = if let Failure::Report(errors) = failure { Some(errors) } else { None };
                let (name, label) = (self.name.to_string(), self.label(&self.name));
                Entry { name, label, file, fate, messages, identity: self.identity }
            }
        }
    }

    /// It may be published, so it has the place and the code of an error, and not the message.
    fn cause(&self, failure: &Failure) -> String {
        match failure {
            Failure::Report(Report { sources, diagnostics, .. }) => {
                let refused = sources
                    .failures()
                    .iter()
                    .find(|failure| matches!(failure.error, LoadError::Forbidden(_)));
                let place = |span| {
                    let at = sources.locate(span);
                    format!("{}:{}", at.file, at.line)
                };
                match (refused, diagnostics.iter().find(|diagnostic| diagnostic.is_error())) {
                    (Some(refused), _) => {
                        format!("{} may not use that file: {}", place(refused.span), refused.error)
                    }
                    (None, Some(error)) => format!("an error at {} ({})", place(error.span), error.code),
                    (None, None) => "an error".to_owned(),
                }
            }
            Failure::Message(message) => message.clone(),
            Failure::Shown => "an error".to_owned(),
        }
    }

    /// Makes the paths in a text relative to the hand-in.
    fn shorten(&self, text: String) -> String {
        let Some(HandIn { path, .. }) = &self.hand_in else { return text };
        let folder = if self.name.path == *path { path.parent().unwrap_or(path) } else { path };
        let prefixes = [label::name_of(folder), folder.display().to_string()];
        prefixes.iter().fold(text, |text, prefix| text.replace(&format!("{prefix}{MAIN_SEPARATOR}"), ""))
    }
}

impl Compiled {
    pub fn stands_still(&self) -> bool {
        self.entrant.brain().states() == [Instruction::then(Op::WAIT, 0)]
    }
}

pub fn uses(result: &Result<Compiled>) -> Vec<PathBuf> {
    match result {
        Ok(compiled) => compiled.uses.clone(),
        Err(Failure::Report(errors)) => used_files(errors),
        Err(_) => Vec::new(),
    }
}

fn used_files(report: &Report) -> Vec<PathBuf> {
    report.sources.files()[1..].iter().filter_map(|source| Some(source.identity()?.to_owned())).collect()
}
