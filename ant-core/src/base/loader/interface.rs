//! The [`Loader`] trait, with its requests and errors.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use crate::base::source::Source;
use crate::base::span::Span;

/// Supplies the source that each `use` imports.
///
/// A closure from a path to a [`Source`] is a loader of files:
///
/// ```
/// # use ant_core as ant_lang;
/// use std::{io, path::Path, sync::Arc};
///
/// use ant_lang::{Options, Source, compile, compile_with};
///
/// let in_memory = |path: &Path| match path.to_str() {
///     Some("steps.ant") => Ok(Source::new("steps.ant", "fun step() { move }")),
///     _ => Err(io::Error::from(io::ErrorKind::NotFound)),
/// };
/// let options = Options { loader: Some(Arc::new(in_memory)), ..Options::default() };
/// let colony = Source::new("main.ant", r#"use "steps.ant"; step()"#);
/// assert_eq!(compile_with(colony, &options)?.brain, compile("move")?);
/// # Ok::<(), ant_lang::Report>(())
/// ```
pub trait Loader: Send + Sync {
    /// Reads the file at `path`. By default there are no files.
    ///
    /// # Errors
    ///
    /// Fails if the file does not exist, cannot be read, or is forbidden.
    fn read(&self, _path: &Path) -> Result<Source, LoadError> {
        Err(io::Error::from(io::ErrorKind::NotFound).into())
    }

    /// Returns the source that a `use` in the file `importer` asks for. By default a file is [read](Self::read)
    /// from the folder of `importer`, and there are no Rust modules.
    ///
    /// # Errors
    ///
    /// Fails if the request leads to nothing that this loader can supply.
    fn load(&self, importer: &Source, request: &Request) -> Result<Source, LoadError> {
        match request {
            Request::File(name) => self.read(&importer.path_of_use(name)),
            Request::Module(_) => Err(LoadError::NoSuchModule),
        }
    }

    /// Returns the names in a folder that a `use` in `importer` passes through. `folder` is the start of the file's
    /// name, such as `lib/`, and may be empty.
    ///
    /// The compiler compares the `use` with these names, so that it means the same on a file system that ignores
    /// letter case. By default there are none, and every `use` is taken as it is written.
    fn list(&self, _importer: &Source, _folder: &str) -> Vec<String> {
        Vec::new()
    }
}

impl<F: Fn(&Path) -> io::Result<Source> + Send + Sync> Loader for F {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        Ok(self(path)?)
    }
}

/// What a `use` asks a [`Loader`] for. The standard library is built in, and is never asked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Request {
    /// The file of `use "lib/steps.ant"`, as it is written between the quotes.
    File(Cow<'static, str>),
    /// The `ant_module!` at a Rust path, such as `routes::nav`.
    Module(Cow<'static, str>),
}

/// The reason why a [`Loader`] supplied nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LoadError {
    /// Reading failed.
    Io(Arc<io::Error>),
    /// The program is not allowed to read the file, for the reason given.
    Forbidden(&'static str),
    /// The Rust path is not that of an `ant_module!`. The compiler then retries without the last path segment, which
    /// may name an item of a module.
    NoSuchModule,
    /// The loader does not have the answer yet. The caller of the compiler finds the request in
    /// [`Sources::failures`](crate::Sources::failures), and may compile again once it has the answer.
    Pending,
}

impl From<io::Error> for LoadError {
    fn from(cause: io::Error) -> Self {
        LoadError::Io(Arc::new(cause))
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LoadError::Io(cause) => cause.fmt(f),
            LoadError::Forbidden(reason) => f.write_str(reason),
            LoadError::NoSuchModule => f.write_str("there is no such module"),
            LoadError::Pending => f.write_str("it is not available yet"),
        }
    }
}

impl std::error::Error for LoadError {}

/// A `use` that the loader did not supply.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadFailure {
    /// The span at which the failed `use` is reported.
    pub span: Span,
    /// What the `use` asked for.
    pub request: Request,
    /// What the loader answered.
    pub error: LoadError,
}
