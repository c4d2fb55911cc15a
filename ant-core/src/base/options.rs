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
    /// Whether equal states are merged.
    pub merge: bool,
    /// Values that override the program's `param`s. For a `bool`, 0 is `false` and 1 is `true`.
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
