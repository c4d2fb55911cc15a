//! What each hand-in may read.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ant_core::loader::{Loader, confined};

/// The rules for reading files in one folder of hand-ins. Every path here has its links resolved.
#[derive(Clone)]
pub(super) struct Access {
    /// The folder of hand-ins.
    pub class: PathBuf,
    /// The folders that every hand-in may read.
    pub included: Vec<PathBuf>,
    /// The names in `class` that are hand-ins.
    pub hand_ins: HashSet<OsString>,
    /// The names in `class` that are modules, which only loose files may use.
    pub modules: HashSet<OsString>,
}

impl Access {
    /// Returns the loader for the hand-in called `reader`, which is a subfolder or a loose file.
    pub fn loader(self: &Arc<Self>, reader: &OsStr, is_loose_file: bool) -> Arc<dyn Loader> {
        let access = self.clone();
        let reader = reader.to_owned();
        confined::by(move |real_path| access.check(&reader, is_loose_file, real_path))
    }

    /// Checks that the hand-in called `reader` may read `real_path`. The error is the reason why it may not.
    pub fn check(&self, reader: &OsStr, is_loose_file: bool, real_path: &Path) -> Result<(), &'static str> {
        let name_in_class = real_path.strip_prefix(&self.class).ok().and_then(|inside| inside.iter().next());
        match name_in_class {
            Some(name) if name == reader || (is_loose_file && self.modules.contains(name)) => Ok(()),
            Some(name) if self.hand_ins.contains(name) => Err("it lies outside, in another entry"),
            _ if self.is_included(real_path) => Ok(()),
            _ => Err("it lies outside the entry and any --include folder"),
        }
    }

    pub fn is_included(&self, real_path: &Path) -> bool {
        self.included.iter().any(|folder| real_path.starts_with(folder))
    }
}
