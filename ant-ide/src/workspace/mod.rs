//! The files that an editor knows, and the programs that they make up.

mod program;
mod texts;
pub(crate) mod units;
mod use_graph;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use ant_core::analysis::STANDARD_LIBRARY;
use ant_core::loader::Disk;
use ant_core::wording::path_name;
use ant_core::{FileId, Loader, Source};

pub use program::AnalysedProgram;
pub(crate) use texts::TextOverrides;

use crate::paths::{canonical_path, standard_module};
use crate::position::{IndexedSource, Position, TextFormat};
use texts::{ReadRecorder, TextCache};
use units::{Dependency, SourceUnit, UnitKey, UnitKind, units_of};
use use_graph::UseGraph;

/// The most programs in which a shared file is checked as it is typed. A rename reaches every program, however many
/// there are.
pub const MAX_ROOT_PROGRAMS: usize = 8;

/// Wraps a loader of files in a loader that also finds the modules of Rust crates.
type LoaderWrapper = dyn Fn(Arc<dyn Loader>) -> Arc<dyn Loader>;

/// The open documents, on top of the files of a loader. Every query takes a workspace.
///
/// A program is analysed when a query first needs it, and kept until one of its files changes.
pub struct Workspace {
    disk: Arc<dyn Loader>,
    wrap_loader: Box<LoaderWrapper>,
    /// The open documents, by canonical path.
    open: BTreeMap<PathBuf, Arc<IndexedSource>>,
    use_graph: UseGraph,
    /// The cached analyses, by the key of their root unit.
    programs: RefCell<HashMap<UnitKey, Arc<AnalysedProgram>>>,
    /// The texts that analyses have read since the last change.
    texts: RefCell<Option<Arc<TextCache>>>,
    used_waiting_program: Cell<bool>,
}

/// A source unit in the context of one program that contains it.
#[derive(Clone)]
pub(crate) struct ProgramFile {
    pub program: Arc<AnalysedProgram>,
    pub id: FileId,
}

impl ProgramFile {
    pub fn of(program: Arc<AnalysedProgram>, unit: &SourceUnit) -> Option<ProgramFile> {
        Some(ProgramFile { id: program.file_of(unit)?, program })
    }
}

/// A byte offset in a source unit.
pub(crate) struct Cursor {
    pub unit: SourceUnit,
    /// The unit in each of its root programs. The list is never empty.
    pub files: Vec<ProgramFile>,
    pub offset: u32,
}

impl Workspace {
    /// Creates a workspace that knows no file yet. It reads the files that are not open through `disk`.
    pub fn new(disk: Arc<dyn Loader>) -> Self {
        Workspace {
            disk,
            wrap_loader: Box::new(|loader| loader),
            open: BTreeMap::new(),
            use_graph: UseGraph::default(),
            programs: RefCell::default(),
            texts: RefCell::default(),
            used_waiting_program: Cell::default(),
        }
    }

    /// Wraps the loader of each analysis, so that it can also find the module of a `use routes::nav`.
    pub fn with_modules(self, wrap_loader: impl Fn(Arc<dyn Loader>) -> Arc<dyn Loader> + 'static) -> Self {
        Workspace { wrap_loader: Box::new(wrap_loader), ..self }
    }

    /// Opens a document, or replaces its text.
    pub fn edit(&mut self, path: &Path, text: &str) {
        if standard_module(path).is_none() {
            let canonical = canonical_path(path);
            let source = Source::new(path_name(path), text).with_path(path, Some(canonical.clone()));
            self.open.insert(canonical, Arc::new(IndexedSource::new(source, TextFormat::of(text))));
            self.refresh(path);
        }
    }

    /// Closes a document, so that its text is read from the disk again.
    pub fn close(&mut self, path: &Path) {
        self.open.remove(&canonical_path(path));
        self.refresh(path);
    }

    /// Tells the workspace that a file exists, has changed or has been removed on the disk.
    ///
    /// The workspace can find the programs that use a file only among the files of which it has been told.
    pub fn file_changed(&mut self, path: &Path) {
        if !self.is_open(&canonical_path(path)) {
            self.refresh(path);
        }
    }

    /// Drops the analyses that have read a file, so that their loader is asked again.
    pub fn reload_programs_of(&mut self, path: &Path) {
        let canonical = canonical_path(path);
        self.retain_programs(|program| !program.reads.contains(&canonical));
    }

    /// Forgets every file but the open documents and the files that they use.
    pub fn forget_closed_files(&mut self) {
        self.retain_programs(|_| false);
        self.use_graph = UseGraph::default();
        let open: Vec<_> =
            self.open.values().filter_map(|text| text.source.path()).map(Path::to_owned).collect();
        for path in open {
            self.refresh(&path);
        }
    }

    /// Returns whether a query since the last call has used a program that [is waiting](AnalysedProgram::is_waiting)
    /// for a module. That query's answer may be incomplete.
    pub fn take_used_waiting_program(&self) -> bool {
        self.used_waiting_program.take()
    }

    /// Drops the analyses that read a file, and updates the use graph with that file and any new files that it uses.
    fn refresh(&mut self, path: &Path) {
        self.reload_programs_of(path);
        let mut pending = vec![path.to_owned()];
        let mut seen = HashSet::from([canonical_path(path)]);
        while let Some(path) = pending.pop() {
            let units = self.read(&path).map_or(vec![], |source| units_of(&source));
            for used in units.iter().flat_map(|unit| &unit.uses) {
                if let Dependency::File(file) = used
                    && self.use_graph.units_in(file).is_none()
                    && seen.insert(file.clone())
                {
                    pending.push(file.clone());
                }
            }
            self.use_graph.set(canonical_path(&path), units);
        }
    }

    fn retain_programs(&self, is_kept: impl Fn(&Arc<AnalysedProgram>) -> bool) {
        // A file that no analysis uses may change unnoticed, so no text outlives the analyses that read it.
        self.texts.take();
        let mut programs = self.programs.borrow_mut();
        for (_, dropped) in programs.extract_if(|_, program| !is_kept(program)) {
            dropped.cancel.cancel();
        }
    }

    /// Returns the programs in which the open documents are checked, and drops every other cached analysis.
    pub fn open_programs(&self) -> Vec<Arc<AnalysedProgram>> {
        let programs = self.programs_of_open_units();
        let keys: HashSet<_> = programs.iter().map(Arc::as_ptr).collect();
        self.retain_programs(|program| keys.contains(&Arc::as_ptr(program)));
        programs
    }

    pub(crate) fn programs_of_open_units(&self) -> Vec<Arc<AnalysedProgram>> {
        let mut seen = HashSet::new();
        let files = self.open_units().flat_map(|unit| self.in_root_programs(unit));
        files.map(|file| file.program).filter(|program| seen.insert(Arc::as_ptr(program))).collect()
    }

    /// Returns every file that the cached analyses depend on, whether or not it exists.
    pub fn files_in_use(&self) -> BTreeSet<PathBuf> {
        self.programs.borrow().values().flat_map(|program| &program.reads).cloned().collect()
    }

    pub(crate) fn is_open(&self, canonical: &Path) -> bool {
        self.open.contains_key(canonical)
    }

    pub(crate) fn open_units(&self) -> impl Iterator<Item = &SourceUnit> {
        self.open.keys().filter_map(|path| self.use_graph.units_in(path)).flatten()
    }

    pub(crate) fn known_units(&self) -> impl Iterator<Item = &SourceUnit> {
        self.use_graph.units()
    }

    fn read(&self, path: &Path) -> Option<Source> {
        match self.open.get(&canonical_path(path)) {
            Some(text) => Some(text.source.clone()),
            None => {
                self.disk.read(path).ok().map(|source| source.with_path(path, Some(canonical_path(path))))
            }
        }
    }

    /// Returns the whole text of a file, whether it is open, on the disk or in the standard library.
    pub(crate) fn text(&self, path: &Path) -> Option<Arc<IndexedSource>> {
        if let Some(open) = self.open.get(&canonical_path(path)) {
            return Some(Arc::clone(open));
        }
        let source = match standard_module(path) {
            Some((_, text)) => Source::new(path_name(path), text).with_path(path, None),
            None => self.read(path)?,
        };
        Some(Arc::new(IndexedSource::new(source, TextFormat::default())))
    }

    pub(crate) fn units(&self, path: &Path) -> Vec<SourceUnit> {
        match self.use_graph.units_in(&canonical_path(path)) {
            Some(known) => known.to_vec(),
            None => self.text(path).map_or(vec![], |text| units_of(&text.source)),
        }
    }

    /// Returns the cursor for a position, or `None` if the position is not in ant code.
    pub(crate) fn cursor(&self, path: &Path, position: Position) -> Option<Cursor> {
        let offset = self.text(path)?.offset(position);
        let unit = self.units(path).into_iter().find(|unit| unit.contains(offset))?;
        let files = self.in_root_programs(&unit);
        // The offset is computed again from the analysed text, because a closed file may have changed since its
        // analysis.
        let offset = files.first().map(|file| file.program.text(file.id).offset(position) as u32)?;
        Some(Cursor { unit, files, offset })
    }

    /// Returns `unit` in each of its root programs, which are the programs in which it is checked.
    ///
    /// These are the nearest programs that contain the unit, up to [`MAX_ROOT_PROGRAMS`]. A root with no commands
    /// counts only if there is no other.
    pub(crate) fn in_root_programs(&self, unit: &SourceUnit) -> Vec<ProgramFile> {
        let (libraries, programs): (Vec<_>, Vec<_>) =
            self.roots(unit).into_iter().partition(|root| root.is_library());
        for (roots, limit) in [(programs, MAX_ROOT_PROGRAMS), (libraries, 1)] {
            let files: Vec<_> =
                roots.into_iter().filter_map(|root| self.in_program(root, unit)).take(limit).collect();
            if !files.is_empty() {
                return files;
            }
        }
        self.without_root(unit)
    }

    /// Returns `unit` in every known program that contains it.
    pub(crate) fn in_all_programs(&self, unit: &SourceUnit) -> Vec<ProgramFile> {
        let files: Vec<_> =
            self.roots(unit).into_iter().filter_map(|root| self.in_program(root, unit)).collect();
        if files.is_empty() { self.without_root(unit) } else { files }
    }

    pub(crate) fn roots<'a>(&'a self, unit: &'a SourceUnit) -> Vec<&'a SourceUnit> {
        if standard_module(&unit.path).is_some() { vec![] } else { self.use_graph.roots(unit) }
    }

    /// Finds a program for a unit that no root leads to, because it is in a cycle of `use`s or in the standard library.
    fn without_root(&self, unit: &SourceUnit) -> Vec<ProgramFile> {
        if standard_module(&unit.path).is_none() {
            return self.in_program(unit, unit).into_iter().collect();
        }
        let open_programs = self.programs_of_open_units().into_iter();
        let files: Vec<_> = open_programs.filter_map(|program| ProgramFile::of(program, unit)).collect();
        if files.is_empty() {
            ProgramFile::of(Arc::clone(&WHOLE_LIBRARY), unit).into_iter().collect()
        } else {
            files
        }
    }

    fn in_program(&self, root: &SourceUnit, unit: &SourceUnit) -> Option<ProgramFile> {
        ProgramFile::of(self.program(root)?, unit)
    }

    /// Returns the analysis of the program that starts at `root`, from the cache if possible.
    pub(crate) fn program(&self, root: &SourceUnit) -> Option<Arc<AnalysedProgram>> {
        let cached = self.programs.borrow().get(&root.key()).cloned();
        let program = match cached {
            Some(program) => program,
            None => {
                let create = || self.texts_with(TextOverrides::new());
                let texts = Arc::clone(self.texts.borrow_mut().get_or_insert_with(create));
                let program = Arc::new(self.analyse(root, texts)?);
                self.programs.borrow_mut().insert(root.key(), Arc::clone(&program));
                program
            }
        };
        if program.is_waiting() {
            self.used_waiting_program.set(true);
        }
        Some(program)
    }

    fn texts_with(&self, overrides: TextOverrides) -> Arc<TextCache> {
        Arc::new(TextCache::new(&self.open, overrides, Arc::clone(&self.disk)))
    }

    /// Analyses a program again with other texts for some of its files, and does not cache the result. A new text of a
    /// Rust file must have the same macros as the old text.
    pub(crate) fn reanalyse(
        &self,
        program: &AnalysedProgram,
        overrides: TextOverrides,
    ) -> Option<AnalysedProgram> {
        let Some(new_text) = overrides.get(&program.root.path) else {
            return self.analyse(&program.root, self.texts_with(overrides));
        };
        let SourceUnit { path, spelled_path, .. } = &program.root;
        let index = self.units(path).iter().position(|unit| unit.key() == program.root.key())?;
        let units = units_of(&Source::new(path_name(spelled_path), new_text).with_path(spelled_path, None));
        let root = SourceUnit { kind: program.root.kind.clone(), ..units.get(index)?.clone() };
        self.analyse(&root, self.texts_with(overrides))
    }

    fn analyse(&self, root: &SourceUnit, texts: Arc<TextCache>) -> Option<AnalysedProgram> {
        if root.kind == UnitKind::Table {
            return None;
        }
        let files = Arc::new(ReadRecorder::new(Arc::clone(&texts)));
        let file = files.read(&root.spelled_path).ok()?;
        // The file may have changed on the disk since its units were found.
        if root.body.clone().is_some_and(|body| file.text().get(body).is_none()) {
            return None;
        }
        let source = root.source(&file);
        let loader = (self.wrap_loader)(files.clone());
        let mut program = AnalysedProgram::analyse(root, source, loader, |source| texts.index(source))?;
        program.reads = files.take_reads().into_iter().chain(program.paths().map(Path::to_owned)).collect();
        Some(program)
    }
}

/// A program that uses all of the standard library, and runs none of it.
pub(crate) static WHOLE_LIBRARY: LazyLock<Arc<AnalysedProgram>> = LazyLock::new(|| {
    let uses: String = STANDARD_LIBRARY.iter().map(|(name, _)| format!("use std::{name};\n")).collect();
    let source = Source::new("std", &uses);
    let index = |source: &Source| IndexedSource::new(source.clone(), TextFormat::default());
    let program = AnalysedProgram::analyse(&units_of(&source)[0], source, Arc::new(Disk), index);
    let program = program.expect("only an `include_ant!` can fail to be analysed");
    program.compile();
    Arc::new(program)
});

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").field("open", &self.open.keys()).finish_non_exhaustive()
    }
}
