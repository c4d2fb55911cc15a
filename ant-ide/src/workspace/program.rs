//! One analysed program, and the conversion of its spans to an editor's locations.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use ant_core::analysis::DefinitionId;
use ant_core::loader::LoadError;
use ant_core::{
    Analysis, Cancel, Diagnostic, Edit, FileId, Loader, Measured, Options, Source, Span, analyse, measure,
};

use super::units::{SourceUnit, UnitKind};
use crate::paths::canonical_path;
use crate::position::{Change, IndexedSource, Location};
use crate::queries::test_blocks::TestOutcomes;

/// The analysis of one program, from the texts that its files had at that time. Any thread may
/// [compile](Self::compile) it.
#[derive(Debug)]
pub struct AnalysedProgram {
    /// The file, or the body of one macro, in which the program starts.
    pub(crate) root: SourceUnit,
    pub(crate) analysis: Analysis,
    /// The canonical path and the text of each file of the analysis, indexed by [`FileId`].
    files: Vec<(PathBuf, IndexedSource)>,
    /// Every name that resolves, with its definition, sorted by span.
    pub(crate) names: Vec<(Span, DefinitionId)>,
    /// Every file that the analysis tried to read, whether or not it existed. The workspace fills this in after the
    /// analysis, because it owns the loader that records the reads.
    pub(super) reads: BTreeSet<PathBuf>,
    /// The costs and the further diagnostics that [`compile`](Self::compile) has found.
    compiled: OnceLock<Measured>,
    pub(crate) test_outcomes: Mutex<TestOutcomes>,
    pub(crate) cancel: Cancel,
}

impl AnalysedProgram {
    /// Analyses the program that starts at `root`. Returns `None` if `root` is an `include_ant!` of a table or of a
    /// file that cannot be read.
    ///
    /// `root_source` is the text of `root`. For an `include_ant!`, that is only the macro's settings.
    pub(super) fn analyse(
        root: &SourceUnit,
        root_source: Source,
        loader: Arc<dyn Loader>,
        index: impl Fn(&Source) -> IndexedSource,
    ) -> Option<AnalysedProgram> {
        let source = match &root.kind {
            UnitKind::Include { file, .. } => {
                let included = loader.read(file).ok()?;
                let is_table = ant_core::table::detect(&included).is_some();
                if is_table {
                    return None;
                }
                included.with_settings(root_source)
            }
            _ => root_source,
        };
        // An editor has no limit on states of its own, so the `max_states` in a macro's settings applies.
        let options = Options { loader: Some(loader), prefer_macro_limit: true, ..Options::default() };
        let analysis = analyse(source, &options);

        let sources = analysis.sources().files();
        let files = sources.iter().map(|source| {
            let path = source.path().map_or_else(|| source.name().into(), canonical_path);
            (path, index(source))
        });

        let mut names: Vec<_> = (analysis.references().iter())
            .map(|reference| (reference.span, reference.definition))
            .filter(|(span, _)| span.start < span.end)
            .collect();
        names.sort();
        names.dedup_by_key(|(span, _)| *span);

        Some(AnalysedProgram {
            root: root.clone(),
            files: files.collect(),
            analysis,
            names,
            reads: BTreeSet::new(),
            compiled: OnceLock::new(),
            test_outcomes: Mutex::default(),
            cancel: Cancel::default(),
        })
    }

    /// Compiles the program, to find the cost of each function and the errors that only exploring the states reveals.
    ///
    /// This takes as long as a compile, so an editor calls it in the background. It stops early once one of the
    /// program's files has changed.
    pub fn compile(&self) {
        if !self.is_compiled() && !self.is_outdated() {
            let compiled = measure(&self.analysis, self.cancel.clone());
            if !self.is_outdated() {
                self.compiled.get_or_init(|| compiled);
            }
        }
    }

    /// Returns whether [`compile`](Self::compile) has finished.
    pub fn is_compiled(&self) -> bool {
        self.compiled.get().is_some()
    }

    /// Returns whether the workspace has dropped this analysis, as it does when one of the files changes.
    pub fn is_outdated(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Returns whether the loader did not have some module yet, and answered [`LoadError::Pending`].
    pub fn is_waiting(&self) -> bool {
        self.pending_uses().next().is_some()
    }

    fn pending_uses(&self) -> impl Iterator<Item = Span> {
        let failures = self.analysis.sources().failures().iter();
        failures.filter(|failure| matches!(failure.error, LoadError::Pending)).map(|failure| failure.span)
    }

    pub(crate) fn compiled(&self) -> Option<&Measured> {
        self.compiled.get()
    }

    /// Returns the problems of the program. A `use` that is waiting for its module is not a problem.
    pub(crate) fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_compile = self.compiled().into_iter().flat_map(|compiled| &compiled.diagnostics);
        let all = self.analysis.diagnostics().iter().chain(of_compile);
        all.filter(|diagnostic| self.pending_uses().all(|span| span != diagnostic.span))
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics().any(Diagnostic::is_error)
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| &**path)
    }

    pub(crate) fn text(&self, file: FileId) -> &IndexedSource {
        &self.files[file as usize].1
    }

    pub(crate) fn text_of(&self, span: Span) -> &str {
        &self.text(span.file).source.text()[span.range()]
    }

    /// Returns the id that `unit` has in this program, if the program contains it.
    ///
    /// The text of a macro's source ends with the macro's body, so its length distinguishes the macros of one file.
    pub(crate) fn file_of(&self, unit: &SourceUnit) -> Option<FileId> {
        let is_unit = |(path, text): &(PathBuf, IndexedSource)| {
            *path == unit.path && unit.body.as_ref().is_none_or(|body| body.end == text.source.text().len())
        };
        self.files.iter().position(is_unit).map(|file| file as FileId)
    }

    pub(crate) fn locate(&self, span: Span) -> Location {
        let (path, text) = &self.files[span.file as usize];
        let mut bytes = span.range();
        // A span at offset 0 stands for the start of the source, which for a macro is the start of its body.
        if bytes.end == 0 && text.source.is_in_rust() {
            let start = text.source.text().len() - text.source.code().trim_start().len();
            bytes = start..start;
        }
        Location { path: path.clone(), range: text.range(bytes) }
    }

    /// Converts an edit of the compiler to an editor's positions and line ends.
    pub(crate) fn to_change(&self, edit: &Edit) -> Change {
        let text = self.text(edit.span.file).format.restore_line_ends(&edit.text);
        Change { location: self.locate(edit.span), text }
    }

    /// Returns the name that contains or ends at a byte offset, with its definition.
    pub(crate) fn name_at(&self, file: FileId, offset: u32) -> Option<(Span, DefinitionId)> {
        let before = self.names.partition_point(|(span, _)| (span.file, span.start) <= (file, offset));
        self.names[..before].last().copied().filter(|(span, _)| span.file == file && offset <= span.end)
    }
}
