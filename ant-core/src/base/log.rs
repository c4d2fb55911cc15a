//! Where the phases put their diagnostics.

use super::budget::{Budget, MAX_MEMORY, Spent};
use super::code::Code;
use super::diagnostic::Diagnostic;
use super::report::MAX_DIAGNOSTICS;
use super::span::Span;

pub struct Log<'a> {
    pub budget: &'a Budget,
    pub diagnostics: Vec<Diagnostic>,
    /// Set inside a command that did not parse, where any other error would follow from that.
    pub quiet: bool,
    stopped: bool,
}

impl<'a> Log<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Log { budget, diagnostics: vec![], quiet: false, stopped: false }
    }

    /// Whether a diagnostic would be kept, and so is worth making.
    pub fn is_listening(&self) -> bool {
        !self.quiet && self.is_complete()
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        let text = diagnostic.message.len() + diagnostic.help.as_ref().map_or(0, String::len);
        self.budget.keep(size_of::<Diagnostic>() + 4 * text);
        if self.is_listening() {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::error(code, span, message));
    }

    /// Whether the budget is spent. The first time that it is, the code at `span` is blamed.
    pub fn must_stop(&mut self, span: Span) -> bool {
        if !self.stopped
            && let Some(cause) = self.budget.spent()
        {
            self.stop_with(over_budget(cause, span));
        }
        self.stopped
    }

    /// Ends the job, with the error of a phase that knows what took it past a limit.
    pub fn stop_with(&mut self, error: Diagnostic) {
        let is_cancelled = self.budget.spent() == Some(Spent::Cancelled);
        if !std::mem::replace(&mut self.stopped, true) {
            self.diagnostics.push(if is_cancelled {
                over_budget(Spent::Cancelled, error.span)
            } else {
                error
            });
        }
    }

    /// Whether everything has been looked at, and all that was found is here.
    pub fn is_complete(&self) -> bool {
        !self.stopped && self.diagnostics.len() < MAX_DIAGNOSTICS
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

fn over_budget(cause: Spent, span: Span) -> Diagnostic {
    let (code, message) = match cause {
        Spent::Work => (Code::Limit, "this program takes too long to compile".to_owned()),
        Spent::Memory => {
            (Code::Limit, format!("this program takes more than {} MiB to compile", MAX_MEMORY >> 20))
        }
        Spent::Cancelled => (Code::Cancelled, "the job was cancelled".to_owned()),
    };
    Diagnostic::error(code, span, message)
}
