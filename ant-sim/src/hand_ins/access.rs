//! What each hand-in may read.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ant_core::loader::{Loader, confined};

/// The rules of one class. Its paths have their links resolved.
#[derive(Clone)]
pub(super) struct Access {
    pub class: PathBuf,
    pub included: Vec<PathBuf>,
    /// The names in the class's folder that are hand-ins, and those that are loose modules.
    pub hand_ins: HashSet<OsString>,
    pub modules: HashSet<OsString>,
}

impl Access {
    /// The loader of the subfolder or loose file called `own`.
    pub fn loader(self: &Arc<Self>, own: &OsStr, is_loose: bool) -> Arc<dyn Loader> {
        let (access, own) = (self.clone(), own.to_owned());
        confined::by(move |real| access.allows(&own, is_loose, real))
    }

    pub fn allows(&self, own: &OsStr, is_loose: bool, real: &Path) -> Result<(), &'static str> {
        match real.strip_prefix(&self.class).ok().and_then(|inside| inside.iter().next()) {
            Some(name) if name == own || (is_loose && self.modules.contains(name)) => Ok(()),
            Some(name) if self.hand_ins.contains(name) => Err("it lies outside, in another entry"),
            _ if self.is_included(real) => Ok(()),
            _ => Err("it lies outside the entry and any --include folder"),
        }
    }

    pub fn is_included(&self, real: &Path) -> bool {
        self.included.iter().any(|folder| real.starts_with(folder))
    }
}
