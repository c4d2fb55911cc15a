//! One program, analysed, with its spans tied to files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ant_core::analysis::DefinitionId;
use ant_core::syntax::ast::Setting;
use ant_core::{
    Analysis, Cancel, Diagnostic, Edit, FileId, Loader, Measured, Options, Param, Source, Span, analyse,
    measure,
};

use super::paths::identify;
use super::units::{Role, Unit};
use crate::position::{Change, Encoding, Location, Text};

/// A program as it stood when it was analysed. Any thread may [measure](Self::measure) it.
#[derive(Debug)]
pub struct Program {
    pub(crate) root: Unit,
    pub(crate) analysis: Analysis,
    /// The files of the analysis.
    files: Vec<(PathBuf, Text)>,
    /// Every name that stands for something, in the order of their places.
    pub(crate) names: Vec<(Span, DefinitionId)>,
    /// Each file that was asked for, whether or not it was there.
    pub(super) reads: BTreeSet<PathBuf>,
    measured: OnceLock<Measured>,
    pub(super) cancel: Cancel,
}

impl Program {
    /// `None` if the file that it includes cannot be read, or is a table.
    pub(super) fn analyse(
        root: &Unit,
        source: Source,
        loader: Arc<dyn Loader>,
        encoding: impl Fn(&Path) -> Encoding,
    ) -> Option<Program> {
        let source = match &root.role {
            Role::Include { file, .. } => loader
                .read(file)
                .ok()
                .filter(|file| ant_core::table::detect(file).is_none())?
                .with_settings(source),
            _ => source,
        };
        let options = Options { loader: Some(loader), prefer_macro_limit: true, ..Options::default() };
        let analysis = analyse(source, &options);

        let sources = analysis.sources().files();
        let files = sources.iter().cloned().map(|source| {
            let path = source.path().map_or_else(|| source.name().into(), identify);
            let text = Text::new(source, encoding(&path));
            (path, text)
        });

        let settings =
            (0..sources.len() as FileId).filter_map(|file| analysis.syntax(file).settings.as_ref());
        let given = settings.flat_map(|settings| &settings.params);
        let mut names: Vec<_> = (analysis.references().iter())
            .map(|reference| (reference.span, reference.definition))
            .chain(given.filter_map(|setting| name_in_setting(&analysis, setting)))
            .filter(|(span, _)| span.start < span.end)
            .collect();
        names.sort();
        names.dedup_by_key(|(span, _)| *span);

        Some(Program {
            root: root.clone(),
            files: files.collect(),
            analysis,
            names,
            reads: BTreeSet::new(),
            measured: OnceLock::new(),
            cancel: Cancel::default(),
        })
    }

    /// Follows every path through it, for the errors that need the states and for what each function costs.
    ///
    /// This takes as long as a compile, so an editor calls it in the background. It stops early once one of the
    /// program's files has changed.
    pub fn measure(&self) {
        if !self.is_measured() && !self.is_outdated() {
            let measured = measure(&self.analysis, self.cancel.clone());
            if !self.is_outdated() {
                self.measured.get_or_init(|| measured);
            }
        }
    }

    /// Whether [`measure`](Self::measure) has finished.
    pub fn is_measured(&self) -> bool {
        self.measured.get().is_some()
    }

    /// Whether the workspace has dropped it.
    pub fn is_outdated(&self) -> bool {
        self.cancel.is_cancelled()
    }

    pub(crate) fn measured(&self) -> Option<&Measured> {
        self.measured.get()
    }

    pub(crate) fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.analysis
            .diagnostics()
            .iter()
            .chain(self.measured().into_iter().flat_map(|measured| &measured.diagnostics))
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics().any(Diagnostic::is_error)
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| &**path)
    }

    pub(crate) fn text(&self, file: FileId) -> &Text {
        &self.files[file as usize].1
    }

    pub(crate) fn spelling(&self, span: Span) -> &str {
        &self.text(span.file).source.text()[span.range()]
    }

    /// Which of its files a unit is, if any. The source of a macro ends where its body does.
    pub(crate) fn file_of(&self, unit: &Unit) -> Option<FileId> {
        let is_unit = |(path, text): &(PathBuf, Text)| {
            *path == unit.path && unit.body.as_ref().is_none_or(|body| body.end == text.source.text().len())
        };
        self.files.iter().position(is_unit).map(|file| file as FileId)
    }

    pub(crate) fn locate(&self, span: Span) -> Location {
        let (path, text) = &self.files[span.file as usize];
        let mut bytes = span.range();
        // The start of a macro's source is blank, and stands for the Rust before it.
        if bytes.end == 0 && text.source.is_in_rust() {
            let start = text.source.text().len() - text.source.text().trim_start().len();
            bytes = start..start;
        }
        Location { path: path.clone(), range: text.range(bytes) }
    }

    pub(crate) fn change(&self, edit: &Edit) -> Change {
        let text = self.text(edit.span.file).encoding.restore_line_ends(&edit.text);
        Change { location: self.locate(edit.span), text }
    }

    /// The name that holds or ends at a byte.
    pub(crate) fn name_at(&self, file: FileId, offset: u32) -> Option<(Span, DefinitionId)> {
        let before = self.names.partition_point(|(span, _)| (span.file, span.start) <= (file, offset));
        self.names[..before].last().copied().filter(|(span, _)| span.file == file && offset <= span.end)
    }
}

/// The `odds` of `params(nav::odds = 31)`, and the `param` that it sets.
fn name_in_setting(analysis: &Analysis, setting: &Setting) -> Option<(Span, DefinitionId)> {
    let value = Param::find(analysis.params(), &setting.name)?.span;
    let own_name = setting.name.rsplit("::").next()?;
    let (param, _) = analysis.definitions().find(|(_, definition)| {
        definition.name == own_name && definition.extent.is_some_and(|extent| extent.contains(value))
    })?;
    Some((Span { start: setting.name_span.end - own_name.len() as u32, ..setting.name_span }, param))
}
