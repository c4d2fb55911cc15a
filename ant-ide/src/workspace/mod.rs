//! The files that an editor knows, and the programs that they make up.

mod index;
pub(crate) mod paths;
mod program;
pub(crate) mod units;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use ant_core::analysis::STANDARD_LIBRARY;
use ant_core::loader::{Disk, LoadError, Overlay};
use ant_core::{FileId, Loader, Source};

pub use program::Program;

use crate::position::{Encoding, Position, Text};
use index::Index;
use paths::{identify, standard_module};
use units::{Role, Unit, UnitKey, Used, units_of};

/// The most programs within which one file is judged as it is typed. A rename reaches all of them.
pub const MAX_JUDGES: usize = 8;

/// Texts that stand in for their files, by identity.
pub(crate) type Drafts = HashMap<PathBuf, Arc<str>>;

/// Wraps a loader of files in one that finds more.
type Extension = dyn Fn(Arc<dyn Loader>) -> Arc<dyn Loader>;

/// The open documents, laid over the files of a loader. Every query starts here.
///
/// A program is analysed when a query first needs it, and kept until one of its files changes.
pub struct Workspace {
    disk: Arc<dyn Loader>,
    extend: Box<Extension>,
    open: BTreeMap<PathBuf, Arc<Text>>,
    index: Index,
    programs: RefCell<HashMap<UnitKey, Arc<Program>>>,
}

/// A unit, as a file of one program.
#[derive(Clone)]
pub(crate) struct Part {
    pub program: Arc<Program>,
    pub file: FileId,
}

impl Part {
    pub fn of(program: Arc<Program>, unit: &Unit) -> Option<Part> {
        Some(Part { file: program.file_of(unit)?, program })
    }
}

/// A place in a unit, and the programs within which it is judged. There is at least one.
pub(crate) struct Cursor {
    pub unit: Unit,
    pub parts: Vec<Part>,
    pub offset: u32,
}

impl Workspace {
    /// A workspace that knows no file yet, and reads those that are not open from `disk`.
    pub fn new(disk: Arc<dyn Loader>) -> Self {
        Workspace {
            disk,
            extend: Box::new(|loader| loader),
            open: BTreeMap::new(),
            index: Index::default(),
            programs: RefCell::default(),
        }
    }

    /// Wraps the loader of each analysis, so that it can also find the module of a `use routes::nav`.
    pub fn with_modules(self, extend: impl Fn(Arc<dyn Loader>) -> Arc<dyn Loader> + 'static) -> Self {
        Workspace { extend: Box::new(extend), ..self }
    }

    /// Opens a document, or replaces its text.
    pub fn edit(&mut self, path: &Path, text: &str) {
        if standard_module(path).is_none() {
            let identity = identify(path);
            let source = Source::new(path.display().to_string(), text).placed(path, Some(identity.clone()));
            self.open.insert(identity, Arc::new(Text::new(source, Encoding::of(text))));
            self.refresh(path);
        }
    }

    /// Goes back to what is on the disk.
    pub fn close(&mut self, path: &Path) {
        self.open.remove(&identify(path));
        self.refresh(path);
    }

    /// Takes note of a file that is on the disk, has changed there, or is gone.
    ///
    /// A program is found from its parts only if the workspace has been told of its first file.
    pub fn notice(&mut self, path: &Path) {
        if !self.is_open(&identify(path)) {
            self.refresh(path);
        }
    }

    fn refresh(&mut self, path: &Path) {
        let identity = identify(path);
        self.retain_programs(|program| !program.reads.contains(&identity));
        let (mut pending, mut seen) = (vec![path.to_owned()], HashSet::from([identity]));
        while let Some(path) = pending.pop() {
            let units = self.read(&path).map_or(vec![], |source| units_of(&source));
            for used in units.iter().flat_map(|unit| &unit.uses) {
                if let Used::File(file) = used
                    && self.index.of(file).is_none()
                    && seen.insert(file.clone())
                {
                    pending.push(file.clone());
                }
            }
            self.index.set(identify(&path), units);
        }
    }

    fn retain_programs(&self, is_kept: impl Fn(&Arc<Program>) -> bool) {
        let mut programs = self.programs.borrow_mut();
        programs.extract_if(|_, program| !is_kept(program)).for_each(|(_, program)| program.cancel.cancel());
    }

    /// The programs within which the open documents are judged. Any others that a query analysed are dropped.
    pub fn open_programs(&self) -> Vec<Arc<Program>> {
        let programs = self.judges_of_open_units();
        let keys: HashSet<_> = programs.iter().map(Arc::as_ptr).collect();
        self.retain_programs(|program| keys.contains(&Arc::as_ptr(program)));
        programs
    }

    pub(crate) fn judges_of_open_units(&self) -> Vec<Arc<Program>> {
        let mut seen = HashSet::new();
        let parts = self.open_units().flat_map(|unit| self.judges(unit));
        parts.map(|part| part.program).filter(|program| seen.insert(Arc::as_ptr(program))).collect()
    }

    /// Every file that the analyses at hand depend on, whether or not it exists.
    pub fn files_in_use(&self) -> BTreeSet<PathBuf> {
        self.programs.borrow().values().flat_map(|program| &program.reads).cloned().collect()
    }

    pub(crate) fn is_open(&self, identity: &Path) -> bool {
        self.open.contains_key(identity)
    }

    pub(crate) fn open_units(&self) -> impl Iterator<Item = &Unit> {
        self.open.keys().filter_map(|path| self.index.of(path)).flatten()
    }

    pub(crate) fn known_units(&self) -> impl Iterator<Item = &Unit> {
        self.index.units()
    }

    fn read(&self, path: &Path) -> Option<Source> {
        match self.open.get(&identify(path)) {
            Some(text) => Some(text.source.clone()),
            None => self.disk.read(path).ok().map(|source| source.placed(path, Some(identify(path)))),
        }
    }

    /// The whole text of a file, open or not.
    pub(crate) fn text(&self, path: &Path) -> Option<Arc<Text>> {
        let closed = || match standard_module(path) {
            Some((_, text)) => Some(Source::new(path.display().to_string(), text).placed(path, None)),
            None => self.read(path),
        };
        let open = self.open.get(&identify(path)).cloned();
        open.or_else(|| Some(Arc::new(Text::new(closed()?, Encoding::default()))))
    }

    pub(crate) fn units(&self, path: &Path) -> Vec<Unit> {
        let known = self.index.of(&identify(path)).map(<[Unit]>::to_vec);
        known.or_else(|| Some(units_of(&self.text(path)?.source))).unwrap_or_default()
    }

    pub(crate) fn cursor(&self, path: &Path, position: Position) -> Option<Cursor> {
        let offset = self.text(path)?.offset(position);
        let unit = self.units(path).into_iter().find(|unit| unit.holds(offset))?;
        let parts = self.judges(&unit);
        // A file that is not open may have changed since it was analysed.
        let offset = parts.first().map(|part| part.program.text(part.file).offset(position) as u32)?;
        Some(Cursor { unit, parts, offset })
    }

    /// The programs that a unit is judged within. A library that nothing runs counts only if there is no other.
    pub(crate) fn judges(&self, unit: &Unit) -> Vec<Part> {
        let (programs, libraries): (Vec<_>, Vec<_>) =
            self.roots(unit).into_iter().partition(|root| !root.is_library());
        let parts = |roots: Vec<&Unit>, most| {
            let parts: Vec<_> =
                roots.into_iter().filter_map(|root| self.part(root, unit)).take(most).collect();
            Some(parts).filter(|parts| !parts.is_empty())
        };
        parts(programs, MAX_JUDGES).or_else(|| parts(libraries, 1)).unwrap_or_else(|| self.alone(unit))
    }

    /// Every known program that a unit is part of.
    pub(crate) fn users(&self, unit: &Unit) -> Vec<Part> {
        let parts: Vec<_> = self.roots(unit).into_iter().filter_map(|root| self.part(root, unit)).collect();
        if parts.is_empty() { self.alone(unit) } else { parts }
    }

    pub(crate) fn roots<'a>(&'a self, unit: &'a Unit) -> Vec<&'a Unit> {
        if standard_module(&unit.path).is_some() { vec![] } else { self.index.roots(unit) }
    }

    /// For a unit that no root leads to: one in a cycle of `use`s, or in the standard library.
    fn alone(&self, unit: &Unit) -> Vec<Part> {
        if standard_module(&unit.path).is_none() {
            return Vec::from_iter(self.part(unit, unit));
        }
        let part = |program| Part::of(program, unit);
        let parts: Vec<_> = self.judges_of_open_units().into_iter().filter_map(part).collect();
        if parts.is_empty() { Vec::from_iter(part(Arc::clone(&WHOLE_LIBRARY))) } else { parts }
    }

    fn part(&self, root: &Unit, unit: &Unit) -> Option<Part> {
        Part::of(self.program(root)?, unit)
    }

    pub(crate) fn program(&self, root: &Unit) -> Option<Arc<Program>> {
        if let Some(program) = self.programs.borrow().get(&root.key()) {
            return Some(Arc::clone(program));
        }
        let program = Arc::new(self.analyse(root, Drafts::new())?);
        self.programs.borrow_mut().insert(root.key(), Arc::clone(&program));
        Some(program)
    }

    /// The program as it would be with other texts in some of its files. They must hold the same macros.
    pub(crate) fn redraft(&self, program: &Program, drafts: Drafts) -> Option<Program> {
        let Some(draft) = drafts.get(&program.root.path) else { return self.analyse(&program.root, drafts) };
        let Unit { path, spelling, .. } = &program.root;
        let index = self.units(path).iter().position(|unit| unit.key() == program.root.key())?;
        let units = units_of(&Source::new(spelling.display().to_string(), draft).placed(spelling, None));
        self.analyse(&Unit { role: program.root.role.clone(), ..units.get(index)?.clone() }, drafts)
    }

    fn analyse(&self, root: &Unit, drafts: Drafts) -> Option<Program> {
        if root.role == Role::Table {
            return None;
        }
        let open = self.open.iter().map(|(path, text)| (path.clone(), text.source.text().into()));
        let overlay = Overlay::new(open.chain(drafts), Arc::clone(&self.disk));
        let files = Arc::new(ReadRecorder { files: overlay, reads: Mutex::default() });
        let file = files.read(&root.spelling).ok()?;
        let is_as_indexed = root.body.clone().is_none_or(|body| file.text().get(body).is_some());
        let source = is_as_indexed.then(|| root.source(&file))?;
        let encoding = |path: &Path| self.open.get(path).map(|text| text.encoding).unwrap_or_default();
        let mut program = Program::analyse(root, source, (self.extend)(files.clone()), encoding)?;
        let asked = std::mem::take(&mut *files.reads.lock().expect("no loader panics"));
        program.reads = asked.into_iter().chain(program.paths().map(Path::to_owned)).collect();
        Some(program)
    }
}

/// A loader that notes the identity of each file that it is asked for.
struct ReadRecorder {
    files: Overlay,
    reads: Mutex<Vec<PathBuf>>,
}

impl Loader for ReadRecorder {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        self.reads.lock().expect("no loader panics").push(identify(path));
        self.files.read(path)
    }
}

/// A program that uses all of the standard library, and runs none of it.
pub(crate) static WHOLE_LIBRARY: LazyLock<Arc<Program>> = LazyLock::new(|| {
    let uses: String = STANDARD_LIBRARY.iter().map(|(name, _)| format!("use std::{name};\n")).collect();
    let source = Source::new("std", &uses);
    let program = Program::analyse(&units_of(&source)[0], source, Arc::new(Disk), |_| Encoding::default());
    let program = program.expect("it includes no file");
    program.measure();
    Arc::new(program)
});

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").field("open", &self.open.keys()).finish_non_exhaustive()
    }
}
