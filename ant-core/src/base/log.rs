//! Collects the diagnostics of the compiler's phases.

use super::budget::{Budget, MAX_MEMORY, StopReason};
use super::code::Code;
use super::diagnostic::Diagnostic;
use super::report::MAX_DIAGNOSTICS;
use super::span::Span;

/// The diagnostics of a compilation so far. The log also turns an exhausted budget into one error.
pub struct Log<'a> {
    pub budget: &'a Budget,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether new diagnostics are discarded. This is set inside a command that did not parse, where any
    /// other error would follow from the syntax error.
    pub quiet: bool,
    /// Whether the error that ends the compilation has been logged.
    stopped: bool,
}

impl<'a> Log<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Log { budget, diagnostics: vec![], quiet: false, stopped: false }
    }

    /// Returns whether a new diagnostic would be kept, and so is worth making.
    pub fn accepts_diagnostics(&self) -> bool {
        !self.quiet && self.is_complete()
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        let text = diagnostic.message.len() + diagnostic.help.as_ref().map_or(0, String::len);
        self.budget.keep(size_of::<Diagnostic>() + 4 * text);
        if self.accepts_diagnostics() {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::error(code, span, message));
    }

    /// Returns whether the compilation must stop. The first call that finds the budget spent logs an error at
    /// `span`.
    pub fn must_stop(&mut self, span: Span) -> bool {
        if !self.stopped
            && let Some(cause) = self.budget.stop_reason()
        {
            self.stop_with(over_budget(cause, span));
        }
        self.stopped
    }

    /// Ends the compilation with `error`, for a phase that knows what exceeded a limit. If the compilation
    /// was cancelled, that is reported instead.
    pub fn stop_with(&mut self, error: Diagnostic) {
        if self.stopped {
            return;
        }
        self.stopped = true;
        if self.budget.stop_reason() == Some(StopReason::Cancelled) {
            self.diagnostics.push(over_budget(StopReason::Cancelled, error.span));
        } else {
            self.diagnostics.push(error);
        }
    }

    /// Returns whether no limit has stopped the compilation or made the log discard diagnostics.
    pub fn is_complete(&self) -> bool {
        !self.stopped && self.diagnostics.len() < MAX_DIAGNOSTICS
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

fn over_budget(cause: StopReason, span: Span) -> Diagnostic {
    let (code, message) = match cause {
        StopReason::Work => (Code::Limit, "this program takes too long to compile".to_owned()),
        StopReason::Memory => {
            (Code::Limit, format!("this program takes more than {} MiB to compile", MAX_MEMORY >> 20))
        }
        StopReason::Cancelled => (Code::Cancelled, "the job was cancelled".to_owned()),
    };
    Diagnostic::error(code, span, message)
}
