//! A brain as the debugger and the profiler see it, with one place in a file for each state.

use ant_core::{ActiveCall, Brain, FileId, Loaded, Origin, SourceMap, Sources, Span, StateId, Variable};

/// A line of one of a listing's files, counted from 1.
pub type Line = (FileId, usize);

/// A program before its states were merged, or a table as it was written.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a>(pub &'a Loaded);

/// A call that an ant is inside, or the top level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StackFrame {
    /// The function that was called. `None` for the top level, which is all that a table has.
    pub function: Option<String>,
    /// Where it has got to: the instruction, or the call of the next frame in. There is none where that call
    /// was a `become` or a recursive last call, or the ant stands still for good.
    pub span: Option<Span>,
    /// Its own variables, while they can still matter.
    pub variables: Vec<Variable>,
}

impl<'a> Listing<'a> {
    /// The brain to play. It behaves as the loaded one does, and the other methods take its states.
    pub fn brain(self) -> &'a Brain {
        self.source_map().map_or(&self.0.brain, SourceMap::unmerged)
    }

    /// Every state of that brain.
    pub fn states(self) -> impl Iterator<Item = StateId> {
        0..self.brain().states().len() as StateId
    }

    /// Whether it is a table, and not a program.
    pub fn is_table(self) -> bool {
        self.source_map().is_none()
    }

    /// Its files, which its spans point into.
    pub fn sources(self) -> &'a Sources {
        self.source_map().map_or(&self.0.warnings.sources, SourceMap::sources)
    }

    /// The state of the loaded brain.
    pub fn merged(self, state: StateId) -> StateId {
        self.source_map().map_or(state, |map| map.merged(state))
    }

    /// The instruction of a state. There is none once the ant stands still for good.
    pub fn span(self, state: StateId) -> Option<Span> {
        match &self.0.origin {
            Origin::Program { source_map, .. } => source_map.span(state),
            Origin::Table { spans, .. } => Some(spans[state as usize]),
        }
    }

    /// The calls that a state is inside, innermost first.
    pub fn calls(self, state: StateId) -> Vec<ActiveCall> {
        self.source_map().map(|map| map.calls(state)).unwrap_or_default()
    }

    /// The same with the variables of each, and then the top level.
    pub fn stack(self, state: StateId) -> Vec<StackFrame> {
        let mut span = self.span(state);
        let Some(map) = self.source_map() else {
            return vec![StackFrame { function: None, span, variables: vec![] }];
        };
        let frames = map.frames(state).into_iter().map(|frame| StackFrame {
            function: frame.function,
            span: std::mem::replace(&mut span, frame.site),
            variables: frame.variables,
        });
        frames.collect()
    }

    /// Every instruction that is written, whether or not it has a state.
    pub fn instructions(self) -> &'a [Span] {
        match &self.0.origin {
            Origin::Program { source_map, .. } => source_map.instructions(),
            Origin::Table { spans, .. } => spans,
        }
    }

    /// The line on which a span starts.
    pub fn line(self, span: Span) -> Line {
        (span.file, self.sources()[span.file].line_of(span.start))
    }

    /// Whether a file is the user's, and not part of the standard library.
    pub fn is_own(self, file: FileId) -> bool {
        file == 0 || self.sources()[file].path().is_some()
    }

    /// All that the compiler knows of a program's states.
    pub fn source_map(self) -> Option<&'a SourceMap> {
        match &self.0.origin {
            Origin::Program { source_map, .. } => Some(source_map),
            Origin::Table { .. } => None,
        }
    }
}
