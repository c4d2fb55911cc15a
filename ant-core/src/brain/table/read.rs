//! Reads the text of a table into a brain.

use super::annotations;
use super::format::Format;
use super::line::{self, ParsedInstruction, Piece, Target, ends_block};
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, MAX_DIAGNOSTICS, MAX_SOURCE_BYTES, Map, Report, Source, Span};
use crate::brain::minimise::reachable;
use crate::brain::{Brain, Instruction, Op, StateComment, StateId};

/// The most instructions that a `.brain` may have. The largest real ones have tens of thousands.
pub const MAX_LABELLED_STATES: usize = 1_000_000;

/// A table that [`read_numbered`] or [`read_labelled`] has read.
#[non_exhaustive]
#[derive(Clone, Debug)]
pub struct Table {
    /// The brain. It has a state for each instruction, in order, with its labels and the comments beside and
    /// above it.
    pub brain: Brain,
    /// The warnings, if any.
    pub warnings: Report,
    /// The span of each state's instruction.
    pub spans: Vec<Span>,
}

/// Reads a numbered table of at most `max_states` states. The contest allows [`MAX_STATES`](crate::MAX_STATES).
///
/// # Errors
///
/// Returns a report if a line is not an instruction, if a jump that an ant can reach leads past the last
/// state, or if the table is empty, has more than `max_states` states, or is larger than 16 MiB.
pub fn read_numbered(source: Source, max_states: usize) -> Result<Table, Report> {
    Reader::new(&source, Format::Numbered, MAX_DIAGNOSTICS).read(max_states)
}

/// Reads a labelled `.brain`. Each `Goto` becomes a state, and so keeps its round.
///
/// # Errors
///
/// Returns a report if a line is neither an instruction nor a label, if a label is unknown or defined twice,
/// if a block does not end in a jump, or if the table is empty, has more than [`MAX_LABELLED_STATES`] states,
/// or is larger than 16 MiB.
pub fn read_labelled(source: Source) -> Result<Table, Report> {
    Reader::new(&source, Format::Labelled, MAX_DIAGNOSTICS).read(MAX_LABELLED_STATES)
}

/// Reads a `.brain`, and gives up at the first error. Format detection tries this on every program, so it
/// must fail quickly.
pub(super) fn try_labelled(source: &Source) -> Option<Table> {
    Reader::new(source, Format::Labelled, 1).read(MAX_LABELLED_STATES).ok()
}

struct Reader<'a> {
    source: &'a Source,
    format: Format,
    max_errors: usize,
    /// The states so far. A line with an error becomes a wait, so that it causes no further error.
    states: Vec<Instruction>,
    /// The labels that each state of a `.brain` goes to, on success and on failure.
    jumps: Vec<(StateId, Option<Target<'a>>, Option<Target<'a>>)>,
    spans: Vec<Span>,
    labels: Map<&'a str, (StateId, Span)>,
    comments: Vec<StateComment>,
    /// The labels that are given in comments. No jump can name them.
    comment_labels: Vec<(StateId, &'a str)>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a Source, format: Format, max_errors: usize) -> Self {
        Reader {
            source,
            format,
            max_errors,
            states: Vec::new(),
            jumps: Vec::new(),
            spans: Vec::new(),
            labels: Map::default(),
            comments: Vec::new(),
            comment_labels: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn read(mut self, max_states: usize) -> Result<Table, Report> {
        if self.scan(max_states) {
            match self.format {
                Format::Numbered => self.check_jumps(),
                Format::Labelled => self.resolve_labels(),
            }
        }
        let failed = !self.errors.is_empty();
        self.errors.append(&mut self.warnings);
        let report = Report::new(self.source.clone(), self.errors);
        if failed {
            return Err(report);
        }
        let last = self.states.len() as StateId - 1;
        let comments = self.comments.into_iter().map(|(state, text)| (state.min(last), text));
        let labels = self.labels.iter().map(|(name, (state, _))| (*state, *name)).chain(self.comment_labels);
        let labels = labels.map(|(state, name)| (state.min(last), name.to_owned()));
        let brain = Brain::new(self.states).expect("every operand was checked");
        let brain = brain.with_comments(comments).with_labels(labels);
        Ok(Table { brain, warnings: report, spans: self.spans })
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        let (list, limit) = if diagnostic.is_error() {
            (&mut self.errors, self.max_errors)
        } else {
            (&mut self.warnings, MAX_DIAGNOSTICS)
        };
        if list.len() < limit {
            list.push(diagnostic);
        }
    }

    /// Parses each line. Returns whether it reached the end of the text and found at least one state.
    fn scan(&mut self, max_states: usize) -> bool {
        if self.source.text().len() > MAX_SOURCE_BYTES {
            self.report(Diagnostic::error(
                Code::Table,
                Span::default(),
                "the table is larger than the limit of 16 MiB",
            ));
            return false;
        }
        // This holds the last label for as long as no instruction has followed it.
        let mut open_label = None;
        for line::Line { code, comment } in line::lines(self.source.text()) {
            if !comment.is_empty() {
                self.comment(comment);
            }
            if code.text.is_empty() {
                continue;
            }
            if self.errors.len() == self.max_errors {
                return false;
            }
            if self.states.len() == max_states {
                let message =
                    format!("the table has more than the limit of {} states", thousands(max_states));
                let mut error = Diagnostic::error(Code::TooManyStates, code.span(), message);
                if self.format == Format::Numbered {
                    error = error.help("`--max-states` raises the limit");
                }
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
        !self.states.is_empty()
    }

    fn comment(&mut self, comment: &'a str) {
        let state = self.states.len() as StateId;
        for part in annotations::split(comment) {
            match annotations::parse_label(part) {
                Some(name) => self.comment_labels.push((state, name)),
                None => self.comments.push((state, part.to_owned().into())),
            }
        }
    }

    fn label(&mut self, name: Piece<'a>, first_of_block: bool) {
        if first_of_block {
            self.end_block(|| format!("add `Goto` and a label, such as {}", name.quoted()));
        }
        if let Some(&(_, first)) = self.labels.get(name.text) {
            let message = format!("duplicate label {}", name.quoted());
            self.report(
                Diagnostic::error(Code::Table, name.span(), message).label(first, "it is first defined here"),
            );
        } else {
            self.labels.insert(name.text, (self.states.len() as StateId, name.span()));
        }
    }

    fn instruction(&mut self, code: Piece<'a>) {
        let state = self.states.len() as StateId;
        self.spans.push(code.span());
        let ParsedInstruction { op, yes, no, left_over } = match line::parse(code, self.format) {
            Ok(parsed) => parsed,
            Err(error) => {
                self.states.push(Instruction::then(Op::WAIT, state));
                return self.report(*error);
            }
        };
        if !left_over.text.is_empty() {
            let message =
                format!("{} is left over after a whole instruction, and is ignored", left_over.quoted());
            self.report(
                Diagnostic::warning(Code::Table, left_over.span(), message).help("a comment starts with `;`"),
            );
        }
        if self.format == Format::Numbered {
            let yes = yes.expect("a numbered instruction has a target").number;
            self.states.push(Instruction::new(op, yes, no.map_or(yes, |no| no.number)));
        } else {
            self.states.push(Instruction::then(op, state + 1));
            if yes.is_some() || no.is_some() {
                self.jumps.push((state, yes, no));
            }
        }
    }

    /// Reports an error if the last instruction would fall through into the next block.
    fn end_block(&mut self, help: impl FnOnce() -> String) {
        if let (Some(last), Some(&span)) = (self.states.last(), self.spans.last())
            && !ends_block(last.op)
        {
            self.report(
                Diagnostic::error(Code::Table, span, "a block must end in `Goto`, `Sense` or `Flip`")
                    .help(help()),
            );
        }
    }

    fn end_of_file(&mut self, open_label: Option<Piece<'a>>) {
        if let Some(name) = open_label {
            let message = format!("the label {} has no instruction after it", name.quoted());
            self.report(Diagnostic::error(Code::Table, name.span(), message));
        } else if self.states.is_empty() {
            self.report(Diagnostic::error(Code::Table, Span::default(), "the table has no instruction"));
        } else if self.format == Format::Labelled {
            self.end_block(|| "add `Goto` and a label".into());
        }
    }

    /// Sets the targets of each instruction to the states that its labels name.
    fn resolve_labels(&mut self) {
        for (state, yes, no) in std::mem::take(&mut self.jumps) {
            let yes = yes.map_or(state + 1, |label| self.resolve(label.word));
            let no = no.map_or(yes, |label| self.resolve(label.word));
            let instruction = &mut self.states[state as usize];
            instruction.yes = yes;
            instruction.no = no;
        }
    }

    fn resolve(&mut self, label: Piece<'a>) -> StateId {
        self.labels.get(label.text).map(|&(state, _)| state).unwrap_or_else(|| {
            let message = format!("unknown label {}", label.quoted());
            self.report(Diagnostic::error(Code::Table, label.span(), message));
            0
        })
    }

    /// Reports each jump past the last state. A jump that no ant can reach gets only a warning, and goes to
    /// state 0 instead.
    fn check_jumps(&mut self) {
        let last = self.states.len() as StateId - 1;
        let overshoots = |instruction: &Instruction| instruction.yes.max(instruction.no) > last;
        if !self.states.iter().any(overshoots) {
            return;
        }
        let mut states = std::mem::take(&mut self.states);
        let mut is_reachable = vec![false; states.len()];
        for state in reachable(&states) {
            is_reachable[state as usize] = true;
        }
        for (state, instruction) in states.iter_mut().enumerate().filter(|(_, state)| overshoots(state)) {
            let code = Piece::at(self.source.text(), self.spans[state]);
            let Ok(ParsedInstruction { yes, no, .. }) = line::parse(code, self.format) else { continue };
            for (written, target) in [(yes, &mut instruction.yes), (no.or(yes), &mut instruction.no)] {
                let Some(Target { word, .. }) = written.filter(|_| *target > last) else { continue };
                *target = 0;
                let message = format!("the jump to state {} goes past the last state, {last}", word.quoted());
                self.report(if is_reachable[state] {
                    Diagnostic::error(Code::Table, word.span(), message).note("states count from 0")
                } else {
                    Diagnostic::warning(Code::Table, word.span(), message).note("no ant can reach this line")
                });
            }
        }
        self.states = states;
    }
}
