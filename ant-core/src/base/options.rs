//! What a caller can ask of the compiler.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::loader::Loader;

/// The contest's limit on the states of a brain, and the default of [`Options::max_states`].
pub const MAX_STATES: usize = 10_000;

/// How to compile.
#[derive(Clone)]
pub struct Options {
    /// The most states that the brain may have. The limits on the compiler's work scale with it.
    pub max_states: usize,
    /// Whether a `max_states` in a macro's settings replaces the limit above. It is off by default, so that a
    /// caller's limit always holds. A tool turns it on when its user has asked for no limit.
    pub prefer_macro_limit: bool,
    /// Whether equal states are merged.
    pub merge: bool,
    /// Values that override the program's `param`s. For a `bool`, 0 is `false` and 1 is `true`.
    ///
    /// A module's `param` may go by [either of its names](crate::Param::find). Two values for one are an error.
    pub params: BTreeMap<String, i64>,
    /// Reads used files. Without one they come from the disk, if the source has a [path](crate::Source::path).
    pub loader: Option<Arc<dyn Loader>>,
    /// A command to run in place of the program's own. The top-level `let`s and `def`s still run before it.
    pub entry: Option<String>,
    /// Lets another thread stop the job.
    pub cancel: Cancel,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            max_states: MAX_STATES,
            prefer_macro_limit: false,
            merge: true,
            params: BTreeMap::new(),
            loader: None,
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
            .field("entry", &self.entry)
            .finish_non_exhaustive()
    }
}

/// A switch that all its clones share. A job that finds it thrown ends with [`Code::Cancelled`](crate::Code).
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every job that has this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
