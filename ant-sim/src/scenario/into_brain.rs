//! The forms in which a test can give a brain.

use ant_core::{Brain, Options, Source};

/// A value that a [`Scenario`](crate::Scenario) takes as a brain: a [`Brain`], or the text or [`Source`] of a
/// program or table.
pub trait IntoBrain {
    /// Converts the value to a brain, compiling it if it is a text.
    ///
    /// # Panics
    ///
    /// Panics with the errors, if the text has any.
    #[track_caller]
    fn into_brain(self) -> Brain;
}

impl IntoBrain for Brain {
    fn into_brain(self) -> Brain {
        self
    }
}

impl IntoBrain for &Brain {
    fn into_brain(self) -> Brain {
        self.clone()
    }
}

impl IntoBrain for Source {
    fn into_brain(self) -> Brain {
        match ant_core::load(self, &Options::default()) {
            Ok(loaded) => loaded.brain,
            Err(errors) => panic!("{errors}"),
        }
    }
}

impl IntoBrain for &str {
    fn into_brain(self) -> Brain {
        Source::new("<source>", self).into_brain()
    }
}

impl IntoBrain for &String {
    fn into_brain(self) -> Brain {
        self.as_str().into_brain()
    }
}

impl IntoBrain for String {
    fn into_brain(self) -> Brain {
        self.as_str().into_brain()
    }
}
