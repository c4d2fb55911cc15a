//! The options of a compilation, and its cancellation.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::loader::Loader;
use super::module::Module;
use super::param_value::ParamValues;

/// The contest's limit on the states of a brain, and the default of [`Options::max_states`].
pub const MAX_STATES: usize = 10_000;

/// The options of a compilation. Set the fields that you need, and take the rest from the default.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{Options, Source, compile_with};
///
/// let options = Options { max_states: 2, ..Options::default() };
/// assert!(compile_with(Source::new("long.ant", "move; drop; turn Left"), &options).is_err());
/// ```
#[derive(Clone)]
pub struct Options {
    /// The most states that the brain may have. The limits on the compiler's work scale with it.
    pub max_states: usize,
    /// Whether a `max_states` in a macro's settings replaces [`Self::max_states`]. This is off by default, so
    /// that a caller's limit always holds. A tool turns it on when its user has not given a limit.
    pub prefer_macro_limit: bool,
    /// Whether equal states are merged.
    pub merge: bool,
    /// Values that override the program's `param`s, by name. `insert` takes anything that converts to a
    /// [`ParamValue`](crate::ParamValue). A `param` that is a `bool` also takes 0 and 1.
    ///
    /// A module's `param` may be given by [either of its names](crate::Param::find). Giving two values for
    /// one `param` is an error.
    pub params: ParamValues,
    /// The loader that supplies the files that the program uses. Without a loader they come from the disk, if
    /// the source has a [path](crate::Source::path).
    pub loader: Option<Arc<dyn Loader>>,
    /// The modules that the program can `use`, by their paths. They take precedence over those of the loader.
    pub modules: BTreeMap<String, Module>,
    /// A command to run in place of the program's own. The top-level `let`s and `def`s still run before it.
    pub entry: Option<String>,
    /// The token with which another thread can stop the compilation.
    pub cancel: Cancel,
}

impl Options {
    /// Adds a module that the program can import with `use path`. It replaces any module that has that path.
    ///
    /// The path is the one that the program writes, and need not be the module's path in Rust. [`Module`] has an
    /// example.
    #[must_use]
    pub fn with_module(mut self, path: impl Into<String>, module: impl Into<Module>) -> Self {
        self.modules.insert(path.into(), module.into());
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Options {
            max_states: MAX_STATES,
            prefer_macro_limit: false,
            merge: true,
            params: ParamValues::new(),
            loader: None,
            modules: BTreeMap::new(),
            entry: None,
            cancel: Cancel::default(),
        }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("max_states", &self.max_states)
            .field("prefer_macro_limit", &self.prefer_macro_limit)
            .field("merge", &self.merge)
            .field("params", &self.params)
            .field("modules", &self.modules.keys())
            .field("entry", &self.entry)
            .finish_non_exhaustive()
    }
}

/// A cancellation token. Its clones share one flag, and a compilation that finds the flag set fails with
/// [`Code::Cancelled`](crate::Code::Cancelled).
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{Cancel, Code, Options, Source, compile_with};
///
/// let cancel = Cancel::default();
/// let options = Options { cancel: cancel.clone(), ..Options::default() };
/// cancel.cancel();
/// let report = compile_with(Source::new("walk.ant", "move"), &options).unwrap_err();
/// assert_eq!(report.diagnostics[0].code, Code::Cancelled);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every compilation that has this token or a clone of it, including those that start later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Returns whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
