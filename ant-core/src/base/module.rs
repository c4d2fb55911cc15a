//! A module as a value, which a program that is compiled at run time can `use`.

use std::collections::BTreeMap;

use super::loader::{LoadError, Request};
use super::source::{Source, SourceKey};

/// A module of the ant language, for [`Options::with_module`](crate::Options::with_module).
///
/// The macro `module!` makes one from an `ant_module!`, with the text of every file and module that it uses. A
/// [`Source`] converts to one too, and its own `use`s are then resolved like those of the program.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{Module, Options, Source, compile, compile_with};
///
/// let nav = Module::from(Source::new("nav.ant", "fun go() { move }"));
/// let options = Options::default().with_module("routes::nav", nav);
/// let colony = Source::new("main.ant", "use routes::nav; go()");
/// assert_eq!(compile_with(colony, &options)?.brain, compile("move")?);
/// # Ok::<(), ant_lang::Report>(())
/// ```
#[derive(Clone, Debug)]
pub struct Module(Contents);

#[derive(Clone, Debug)]
enum Contents {
    /// The module's own text, followed by the text of everything that it uses.
    Bundle(&'static [BundledFile]),
    Single(Source),
}

/// One text in the expansion of `module!`.
#[doc(hidden)]
#[derive(Debug)]
pub struct BundledFile {
    /// The number in the source's key. A text that two modules share has one key, so a program loads it once.
    pub key: u64,
    pub name: &'static str,
    pub text: &'static str,
    pub in_rust: bool,
    /// Each request that the text makes, with the key of the text that it leads to.
    pub uses: &'static [(Request, u64)],
}

impl BundledFile {
    fn source(&self) -> Source {
        let source = Source::new(self.name, self.text).with_key(SourceKey::Stored(self.key));
        if self.in_rust { source.in_rust() } else { source }
    }
}

impl Module {
    #[doc(hidden)]
    pub const fn from_bundle(files: &'static [BundledFile]) -> Self {
        assert!(!files.is_empty(), "a bundle starts with the module's own text");
        Module(Contents::Bundle(files))
    }

    /// Returns the module's own text.
    pub fn source(&self) -> Source {
        match &self.0 {
            Contents::Bundle(files) => files[0].source(),
            Contents::Single(source) => source.clone(),
        }
    }

    /// Answers a `use` in one of the bundled texts, with what it meant where the module was declared. Returns `None`
    /// if `importer` is not one of those texts.
    fn load_bundled(&self, importer: &Source, request: &Request) -> Option<Result<Source, LoadError>> {
        let (Contents::Bundle(files), SourceKey::Stored(importer)) = (&self.0, importer.key()) else {
            return None;
        };
        let with_key = |key: u64| files.iter().find(|file| file.key == key);
        let used = with_key(importer)?.uses.iter().find(|(known, _)| known == request);
        let file = used.and_then(|&(_, key)| with_key(key));
        Some(file.map(BundledFile::source).ok_or(LoadError::NoSuchModule))
    }
}

impl From<Source> for Module {
    fn from(source: Source) -> Self {
        Module(Contents::Single(source))
    }
}

/// Answers a `use` from [`Options::modules`](crate::Options::modules). Returns `None` if the loader must answer it.
pub(crate) fn load_from_modules(
    modules: &BTreeMap<String, Module>,
    importer: &Source,
    request: &Request,
) -> Option<Result<Source, LoadError>> {
    if let Some(answer) = modules.values().find_map(|module| module.load_bundled(importer, request)) {
        return Some(answer);
    }
    let Request::Module(path) = request else { return None };
    let wanted = path.trim_start_matches("::");
    let (_, module) = modules.iter().find(|(known, _)| known.trim_start_matches("::") == wanted)?;
    Some(Ok(module.source()))
}
