//! From the text of a table to a brain.

use std::collections::HashMap;

use super::Format;
use super::line::{self, Parsed, Text, ends_block};
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, MAX_DIAGNOSTICS, MAX_SOURCE_BYTES, Report, Source, Span};
use crate::brain::minimise::reachable;
use crate::brain::{Brain, Comment, Instruction, Op, StateId};

/// The most instructions that a `.brain` may have. The largest real ones have tens of thousands.
pub const MAX_LABELLED_STATES: usize = 1_000_000;

/// A table that was read.
#[derive(Clone, Debug)]
pub struct Table {
    /// A state for each instruction, in order, with the comments beside it and above it.
    pub brain: Brain,
    /// The warnings, if any.
    pub warnings: Report,
    /// The instruction of each state.
    pub spans: Vec<Span>,
}

/// Reads a numbered table of at most `max_states` states. The contest allows [`MAX_STATES`](crate::MAX_STATES).
pub fn read_numbered(source: Source, max_states: usize) -> Result<Table, Report> {
    Reader::new(&source, Format::Numbered, MAX_DIAGNOSTICS).read(max_states)
}

/// Reads a labelled `.brain`. Each `Goto` becomes a state, and so keeps its round.
pub fn read_labelled(source: Source) -> Result<Table, Report> {
    Reader::new(&source, Format::Labelled, MAX_DIAGNOSTICS).read(MAX_LABELLED_STATES)
}

/// Whether [`read_labelled`] would succeed. It stops at the first mistake, as in every program.
pub(super) fn is_labelled(source: &Source) -> bool {
    Reader::new(source, Format::Labelled, 1).read(MAX_LABELLED_STATES).is_ok()
}

struct Reader<'a> {
    source: &'a Source,
    format: Format,
    max_errors: usize,
    /// `None` for a line with an error, which still counts as a state so that no other error follows from it.
    rows: Vec<Option<Parsed<'a>>>,
    spans: Vec<Span>,
    labels: HashMap<&'a str, (StateId, Span)>,
    comments: Vec<Comment>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, format: Format, max_errors: usize) -> Self {
        let (rows, spans, comments, errors, warnings) = Default::default();
        Reader { source, format, max_errors, rows, spans, labels: HashMap::new(), comments, errors, warnings }
    }

    fn read(mut self, max_states: usize) -> Result<Table, Report> {
        let states = if self.scan(max_states) { self.link() } else { Vec::new() };
        let failed = !self.errors.is_empty();
        self.errors.append(&mut self.warnings);
        let report = Report::new(self.source.clone(), self.errors);
        if failed {
            return Err(report);
        }
        let last = states.len() as StateId - 1;
        let comments = self.comments.into_iter().map(|(state, text)| (state.min(last), text));
        let brain = Brain::new(states).expect("every operand was checked").with_comments(comments);
        Ok(Table { brain, warnings: report, spans: self.spans })
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let list = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        if list.len() < self.max_errors {
            list.push(diagnostic);
        }
    }

    /// Parses each line. Returns whether it got to the end, and found a state.
    fn scan(&mut self, max_states: usize) -> bool {
        if self.source.text().len() > MAX_SOURCE_BYTES {
            self.report(Diagnostic::error(
                Code::Table,
                Span::default(),
                "the table is larger than the limit of 16 MiB",
            ));
            return false;
        }
        let mut open_label = None;
        for line::Line { code, comment } in line::lines(self.source.text()) {
            if !comment.is_empty() {
                self.comments.push((self.rows.len() as StateId, comment.to_owned().into()));
            }
            if code.text.is_empty() {
                continue;
            }
            if self.errors.len() == self.max_errors {
                return false;
            }
            if self.rows.len() == max_states {
                let message =
                    format!("the table has more than the limit of {} states", thousands(max_states));
                let mut error = Diagnostic::error(Code::TooManyStates, code.span(), message);
                error.help =
                    (self.format == Format::Numbered).then(|| "`--max-states` raises the limit".into());
                self.report(error);
                return false;
            }
            let label = code.label().filter(|_| self.format == Format::Labelled);
            match label {
                Some(name) => self.label(name, open_label.is_none()),
                None => self.instruction(code),
            }
            open_label = label;
        }
        self.end_of_file(open_label);
        !self.rows.is_empty()
    }

    fn label(&mut self, name: Text<'a>, first_of_block: bool) {
        if first_of_block {
            self.end_block(&format!("add `Goto` and a label, such as {}", name.quoted()));
        }
        if let Some(&(_, first)) = self.labels.get(name.text) {
            let message = format!("duplicate label {}", name.quoted());
            self.report(
                Diagnostic::error(Code::Table, name.span(), message).label(first, "it is first defined here"),
            );
        } else {
            self.labels.insert(name.text, (self.rows.len() as StateId, name.span()));
        }
    }

    fn instruction(&mut self, code: Text<'a>) {
        let row = line::parse(code, self.format).map_err(|error| self.report(*error)).ok();
        if let Some(Parsed { left_over, .. }) = row
            && !left_over.text.is_empty()
        {
            let message =
                format!("{} is left over after a whole instruction, and is ignored", left_over.quoted());
            self.report(
                Diagnostic::warning(Code::Table, left_over.span(), message).help("a comment starts with `;`"),
            );
        }
        self.rows.push(row);
        self.spans.push(code.span());
    }

    fn end_block(&mut self, help: &str) {
        if let (Some(Some(row)), Some(&span)) = (self.rows.last(), self.spans.last())
            && !ends_block(row.op)
        {
            self.report(
                Diagnostic::error(Code::Table, span, "a block must end in `Goto`, `Sense` or `Flip`")
                    .help(help),
            );
        }
    }

    fn end_of_file(&mut self, open_label: Option<Text<'a>>) {
        if let Some(name) = open_label {
            let message = format!("the label {} has no instruction after it", name.quoted());
            self.report(Diagnostic::error(Code::Table, name.span(), message));
        } else if self.rows.is_empty() {
            self.report(Diagnostic::error(Code::Table, Span::default(), "the table has no instruction"));
        } else if self.format == Format::Labelled {
            self.end_block("add `Goto` and a label");
        }
    }

    /// Turns the targets into states. The result is a brain unless an error was reported.
    fn link(&mut self) -> Vec<Instruction> {
        let rows = std::mem::take(&mut self.rows);
        let mut states = Vec::with_capacity(rows.len());
        for (state, row) in (0..).zip(&rows) {
            states.push(match row {
                Some(row) => {
                    let yes = row.yes.map_or(state + 1, |word| self.resolve(word));
                    Instruction::new(row.op, yes, row.no.map_or(yes, |word| self.resolve(word)))
                }
                None => Instruction::then(Op::WAIT, state),
            });
        }
        if self.format == Format::Numbered {
            self.check_jumps(&rows, &mut states);
        }
        states
    }

    fn resolve(&mut self, target: Text<'a>) -> StateId {
        let state = match self.format {
            Format::Numbered => target.number(),
            Format::Labelled => self.labels.get(target.text).map(|&(state, _)| state),
        };
        state.unwrap_or_else(|| {
            self.report(Diagnostic::error(
                Code::Table,
                target.span(),
                format!("unknown label {}", target.quoted()),
            ));
            0
        })
    }

    /// Refuses a jump past the end. One that no ant can take gets a warning, and goes to state 0 instead.
    fn check_jumps(&mut self, rows: &[Option<Parsed<'a>>], states: &mut [Instruction]) {
        let last = states.len() as StateId - 1;
        let mut live = vec![false; states.len()];
        for state in reachable(states) {
            live[state as usize] = true;
        }
        for ((row, instruction), live) in rows.iter().zip(states).zip(live) {
            let Some(row) = row else { continue };
            for (word, target) in [(row.yes, &mut instruction.yes), (row.no.or(row.yes), &mut instruction.no)]
            {
                let Some(word) = word.filter(|_| *target > last) else { continue };
                *target = 0;
                let message = format!("the jump to state {} goes past the last state, {last}", word.quoted());
                self.report(if live {
                    Diagnostic::error(Code::Table, word.span(), message).note("states count from 0")
                } else {
                    Diagnostic::warning(Code::Table, word.span(), message).note("no ant can reach this line")
                });
            }
        }
    }
}
