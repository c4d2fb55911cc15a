//! Errors and warnings as data. The macro, the command line and the editor each render them in their own way.

use std::fmt;

use super::code::Code;
use super::span::Span;

/// Whether a diagnostic is an error or a warning. It displays as `error` or `warning`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Severity {
    /// A mistake that prevents a result.
    Error,
    /// A sign that the result might not be what the author meant.
    Warning,
}

/// One error or warning. It displays as its severity and message; a [`Report`](crate::Report) adds the file,
/// line and column.
///
/// ```
/// # use ant_core as ant_lang;
/// let report = ant_lang::compile("turn Lefft").unwrap_err();
/// let error = &report.diagnostics[0];
/// assert!(error.is_error());
/// assert_eq!(report.sources.text(error.span), "Lefft");
/// assert_eq!(error.help.as_deref(), Some("did you mean `Left`?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Diagnostic {
    /// Whether this is an error or a warning.
    pub severity: Severity,
    /// The kind of mistake.
    pub code: Code,
    /// What is wrong, in one line.
    pub message: String,
    /// The tokens at fault.
    pub span: Span,
    /// Other spans that explain the mistake, such as the calls that led to it, innermost first.
    pub labels: Vec<(Span, Label)>,
    /// Further explanations that belong to no span.
    pub notes: Vec<String>,
    /// Advice on correcting the mistake, where the correction is obvious.
    pub help: Option<String>,
    /// Alternative corrections. Applying any one of them is enough.
    pub fixes: Vec<Fix>,
    /// The other spans with the same mistake, if a [`Report`](crate::Report) has combined them into this
    /// diagnostic.
    pub repeats: Vec<Span>,
    /// The path to the mistake, if only some paths through the program reach it. Each item says whether one
    /// instruction succeeded, starting with the ant's first.
    pub path: Option<Vec<bool>>,
}

/// How a secondary span relates to a diagnostic. It displays as the words to show beside that span.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Label {
    /// The span is a call of the named function, on the way to the mistake.
    Call(String),
    /// The span is the declaration of this name.
    Declaration(String),
    /// Any other relation, described in words.
    Text(String),
}

/// A correction of a mistake, as edits to the source text.
///
/// ```
/// # use ant_core as ant_lang;
/// let program = "if flip 2 && flip 3 { move }";
/// let report = ant_lang::compile(program).unwrap_err();
/// assert_eq!(report.diagnostics[0].fixes[0].apply(program), "if flip 2 and flip 3 { move }");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fix {
    /// A short description of the fix, as for an editor's menu.
    pub title: String,
    /// The changes, in order. They do not overlap.
    pub edits: Vec<Edit>,
    /// Whether the fix is surely what the author meant, so that a tool may apply it without asking.
    pub is_certain: bool,
}

/// A replacement of some text. An empty span inserts, and an empty text deletes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edit {
    /// The text to remove.
    pub span: Span,
    /// The text to put in its place.
    pub text: String,
}

impl Diagnostic {
    /// Creates an error at `span`.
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

    /// Creates a warning at `span`.
    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, span, message) }
    }

    /// Adds a secondary span with a label.
    pub fn label(mut self, span: Span, label: impl Into<Label>) -> Self {
        self.labels.push((span, label.into()));
        self
    }

    /// Adds a note.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Sets the advice on correcting the mistake.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    /// Adds a fix. If the diagnostic has no help yet, the fix's title becomes its help.
    pub fn fix(mut self, fix: Fix) -> Self {
        self.help.get_or_insert_with(|| fix.title.clone());
        self.fixes.push(fix);
        self
    }

    /// Returns whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Fix {
    /// Creates a [certain](Self::is_certain) fix that replaces `span` with `text`.
    pub fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Fix { title: title.into(), edits: vec![], is_certain: true }.and(span, text)
    }

    /// Creates a certain fix that replaces `span` with `text`, and has the title "write `text`".
    pub fn write(span: Span, text: &str) -> Self {
        Fix::new(format!("write `{}`", text.trim()), span, text)
    }

    /// Adds an edit, which must come later in the file than the fix's other edits.
    pub fn and(mut self, span: Span, text: impl Into<String>) -> Self {
        self.edits.push(Edit { span, text: text.into() });
        self
    }

    /// Marks the fix as not certain, because the author may have meant something else.
    pub fn guessed(self) -> Self {
        Fix { is_certain: false, ..self }
    }

    /// Returns `text` with the edits made. The text must be the whole [text](crate::Source::text) of the file
    /// that the edits refer to.
    ///
    /// # Panics
    ///
    /// Panics if the span of an edit does not fit `text`.
    pub fn apply(&self, text: &str) -> String {
        let mut fixed = String::new();
        let mut copied = 0;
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
