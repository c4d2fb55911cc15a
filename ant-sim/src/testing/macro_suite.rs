//! Runs the tests of an `ant_module!` or `ant_program!` under `cargo test`.

use std::sync::OnceLock;

use ant_core::{Module, Options, Report};

use super::suite::TestSuite;

/// The tests of one macro. Its `#[test]` functions share this value, so they analyse and compile the program once.
#[doc(hidden)]
#[derive(Debug)]
pub struct MacroSuite {
    module: Module,
    suite: OnceLock<Result<TestSuite, Report>>,
}

impl MacroSuite {
    pub const fn new(module: Module) -> Self {
        MacroSuite { module, suite: OnceLock::new() }
    }

    /// Runs the test at this position of [`TestSuite::tests`].
    ///
    /// # Panics
    ///
    /// Panics with the failure, if the test fails.
    #[track_caller]
    pub fn run(&self, index: usize) {
        let suite = match self.suite.get_or_init(|| self.analyse()) {
            Ok(suite) => suite,
            Err(errors) => panic!("{errors}"),
        };
        let result = suite.run(&suite.tests()[index]);
        assert!(result.failure().is_none(), "{result}");
    }

    fn analyse(&self) -> Result<TestSuite, Report> {
        // The module is the root, and needs no path. It is in the options to supply the texts that it uses.
        let options =
            Options { prefer_macro_limit: true, ..Options::default() }.with_module("", self.module.clone());
        TestSuite::new(self.module.source(), &options)
    }
}
