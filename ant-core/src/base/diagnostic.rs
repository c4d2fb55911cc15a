//! Errors and warnings as data. The macro, the command line and the editor each render them in their own way.

use std::fmt;

use super::code::Code;
use super::span::Span;

/// Whether a diagnostic stops the job. It displays as `error` or `warning`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Severity {
    /// There is no result.
    Error,
    /// There is a result, which may not be what the author meant.
    Warning,
}

/// One error or warning. It displays as its severity and message; a [`Report`](crate::Report) adds the places.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// What kind of mistake it is.
    pub code: Code,
    /// What is wrong, in one line.
    pub message: String,
    /// The tokens at fault.
    pub span: Span,
    /// Other places that explain it, such as the calls that led here, innermost first.
    pub labels: Vec<(Span, Label)>,
    /// Facts that have no place of their own.
    pub notes: Vec<String>,
    /// What to do about it, where that is obvious.
    pub help: Option<String>,
    /// Edits that mend it. Any one of them will do.
    pub fixes: Vec<Fix>,
    /// The other places of the same mistake, once a [`Report`](crate::Report) has folded them into this.
    pub repeats: Vec<Span>,
    /// For a fault on a path, whether each instruction succeeds from the ant's first up to the fault.
    pub path: Option<Vec<bool>>,
}

/// What another place has to do with a diagnostic. It displays as the words to put beside that place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Label {
    /// A call of this function is on the way to the fault.
    Call(String),
    /// The thing of this name is declared there.
    Declaration(String),
    /// Anything else, in words.
    Text(String),
}

/// One way to mend a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fix {
    /// What it does, for a menu.
    pub title: String,
    /// The changes, in order. They do not overlap.
    pub edits: Vec<Edit>,
    /// Whether it is surely what the author meant, so that a tool may apply it without asking.
    pub is_certain: bool,
}

/// A replacement of some text. An empty span inserts, and an empty text deletes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edit {
    /// What goes.
    pub span: Span,
    /// What takes its place.
    pub text: String,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Diagnostic {
            severity: Severity::Error,
            code,
            message: message.into(),
            span,
            labels: vec![],
            notes: vec![],
            help: None,
            fixes: vec![],
            repeats: vec![],
            path: None,
        }
    }

    /// A warning at `span`.
    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, span, message) }
    }

    /// Adds another place.
    pub fn label(mut self, span: Span, label: impl Into<Label>) -> Self {
        self.labels.push((span, label.into()));
        self
    }

    /// Adds a note.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Says what to do about it.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    /// Adds a fix. Its title is the help too, unless there is other help.
    pub fn fix(mut self, fix: Fix) -> Self {
        self.help.get_or_insert_with(|| fix.title.clone());
        self.fixes.push(fix);
        self
    }

    /// Whether it stops the job.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Fix {
    /// A certain fix that puts `text` in the place of `span`.
    pub fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Fix { title: title.into(), edits: vec![], is_certain: true }.and(span, text)
    }

    /// The same, titled "write `text`".
    pub fn write(span: Span, text: &str) -> Self {
        Fix::new(format!("write `{}`", text.trim()), span, text)
    }

    /// Adds an edit, further on than the others.
    pub fn and(mut self, span: Span, text: impl Into<String>) -> Self {
        self.edits.push(Edit { span, text: text.into() });
        self
    }

    /// Says that the author may have meant something else.
    pub fn guessed(self) -> Self {
        Fix { is_certain: false, ..self }
    }

    /// `text`, the whole of the file that the edits are in, with the edits made.
    pub fn apply(&self, text: &str) -> String {
        let (mut fixed, mut copied) = (String::new(), 0);
        for edit in &self.edits {
            fixed.extend([&text[copied..edit.span.range().start], &edit.text]);
            copied = edit.span.range().end;
        }
        fixed + &text[copied..]
    }
}

impl From<String> for Label {
    fn from(text: String) -> Self {
        Label::Text(text)
    }
}

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        Label::Text(text.to_owned())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Call(function) => write!(f, "in this call of `{function}`"),
            Label::Declaration(name) => write!(f, "`{name}` is declared here"),
            Label::Text(text) => f.write_str(text),
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Severity::Error { "error" } else { "warning" })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.severity, self.message)
    }
}
