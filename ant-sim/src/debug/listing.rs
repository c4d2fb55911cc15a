//! A brain as the debugger and the profiler see it, with one place in a file for each state.

use ant_core::{ActiveCall, Brain, FileId, Loaded, Origin, SourceMap, Sources, Span, StateId, Variable};

use crate::stats::RoleMap;
use crate::{Colour, Game};

/// A line of one of a listing's files, counted from 1.
pub type Line = (FileId, usize);

/// A colony's source, indexed by state. It describes a program before its states were merged, or a table as
/// it was written.
///
/// ```
/// use ant_core::{Options, Source, load};
/// use ant_sim::debug::Listing;
///
/// let colony = load(Source::new("colony.ant", "\nloop { move }"), &Options::default())?;
/// let listing = Listing(&colony);
/// assert_eq!(listing.span(0).map(|span| listing.line(span)), Some((0, 2)));
/// # Ok::<(), ant_core::Report>(())
/// ```
///
/// # Panics
///
/// A method that takes a state, a span or a file may panic if it is not one of this listing's.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a>(pub &'a Loaded);

/// A call that an ant is inside, or the top level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StackFrame {
    /// The function that was called, or the label that a table's instruction is under. `None` for the top level.
    pub function: Option<String>,
    /// The current place in the function: the instruction, or the call of the next inner frame. This is
    /// `None` if that call was a `become` or a recursive last call, or if the ant stands still for good.
    pub span: Option<Span>,
    /// The function's own variables, while they are live.
    pub variables: Vec<Variable>,
}

impl<'a> Listing<'a> {
    /// Returns the brain to play. It behaves as the loaded brain does, and the other methods take its states.
    pub fn brain(self) -> &'a Brain {
        self.source_map().map_or(&self.0.brain, SourceMap::unmerged)
    }

    /// Returns every state of [`brain`](Self::brain).
    pub fn states(self) -> impl Iterator<Item = StateId> {
        0..self.brain().states().len() as StateId
    }

    /// Returns whether the colony is a table, and not a program.
    pub fn is_table(self) -> bool {
        self.source_map().is_none()
    }

    /// Returns the files that the listing's spans point into.
    pub fn sources(self) -> &'a Sources {
        self.source_map().map_or(&self.0.warnings.sources, SourceMap::sources)
    }

    /// Returns the state of the loaded brain that a state was merged into.
    pub fn merged(self, state: StateId) -> StateId {
        self.source_map().map_or(state, |map| map.merged(state))
    }

    /// Returns the span of a state's instruction, or `None` once the ant stands still for good. For a table that
    /// [names its source lines](Loaded::read_table_sources), this is the source line.
    pub fn span(self, state: StateId) -> Option<Span> {
        match &self.0.origin {
            Origin::Program { source_map, .. } => source_map.span(state),
            Origin::Table { spans, source_lines, .. } => {
                source_lines.get(state as usize).copied().flatten().or(Some(spans[state as usize]))
            }
        }
    }

    /// Returns the span of a state's instruction in the table itself, or `None` for a program.
    pub fn table_span(self, state: StateId) -> Option<Span> {
        match &self.0.origin {
            Origin::Program { .. } => None,
            Origin::Table { spans, .. } => Some(spans[state as usize]),
        }
    }

    /// Returns the label that a table's instruction is under: its own, or else the nearest one above it.
    pub fn label(self, state: StateId) -> Option<&'a str> {
        let labels = self.0.brain.labels();
        let (labelled, _) = labels[..labels.partition_point(|(at, _)| *at <= state)].last()?;
        self.0.brain.labels_of(*labelled).next()
    }

    /// Returns the calls that a state is inside, innermost first.
    pub fn calls(self, state: StateId) -> Vec<ActiveCall> {
        self.source_map().map(|map| map.calls(state)).unwrap_or_default()
    }

    /// Returns a frame with its variables for each call that a state is inside, innermost first, and then a
    /// frame for the top level. A table has one frame, and then one for its own line if the first shows a source line.
    pub fn stack(self, state: StateId) -> Vec<StackFrame> {
        let mut span = self.span(state);
        let Some(map) = self.source_map() else {
            let function = self.label(state).map(str::to_owned);
            let mut frames = vec![StackFrame { function, span, variables: vec![] }];
            if self.table_span(state) != span {
                frames.push(StackFrame { function: None, span: self.table_span(state), variables: vec![] });
            }
            return frames;
        };
        let frames = map.frames(state).into_iter().map(|frame| StackFrame {
            function: frame.function,
            span: std::mem::replace(&mut span, frame.site),
            variables: frame.variables,
        });
        frames.collect()
    }

    /// Returns the span of every instruction in the source, whether or not it has a state.
    pub fn instructions(self) -> &'a [Span] {
        match &self.0.origin {
            Origin::Program { source_map, .. } => source_map.instructions(),
            Origin::Table { spans, .. } => spans,
        }
    }

    /// Returns the line on which a span starts.
    pub fn line(self, span: Span) -> Line {
        (span.file, self.sources()[span.file].line_of(span.start))
    }

    /// Returns the line of a state's instruction, and then the lines of the calls that led to it, or its line in the
    /// table.
    pub(crate) fn lines_of(self, state: StateId) -> impl Iterator<Item = Line> + use<'a> {
        let sites = self.calls(state).into_iter().filter_map(|call| call.site);
        self.span(state)
            .into_iter()
            .chain(sites)
            .chain(self.table_span(state))
            .map(move |span| self.line(span))
    }

    /// Returns the innermost line in the user's own files that a state is on, or `None` once the ant stands still for
    /// good.
    pub(crate) fn own_line(self, state: StateId) -> Option<Line> {
        self.span(state)?;
        self.lines_of(state).min_by_key(|&(file, _)| !self.is_own(file))
    }

    /// Returns the role of each state, or `None` for a table without roles.
    pub(crate) fn roles(self) -> Option<RoleMap> {
        match self.source_map() {
            Some(map) => Some(RoleMap::of_program(map)),
            None => RoleMap::of_table(self.brain()),
        }
    }

    /// Describes where each ant of a game is in its colony's source, as in `state 12, in haul at haul.ant:14`. The state
    /// is that of the finished table. Each colour must play the [`brain`](Self::brain) of its listing.
    pub fn describe_ants(listings: [Listing; 2], game: &Game) -> Vec<String> {
        let role_maps = listings.map(Listing::roles);
        let describe = |colour: Colour, state| {
            let listing = listings[colour as usize];
            let mut text = format!("state {}", listing.merged(state));
            if let Some(roles) = &role_maps[colour as usize] {
                text += &format!(", in {}", roles.name_of(state));
            }
            if let Some((file, line)) = listing.own_line(state) {
                text += &format!(" at {}:{line}", listing.sources()[file].name());
            }
            crate::text::printable(&text)
        };
        game.ants().map(|ant| describe(ant.colour, ant.state)).collect()
    }

    /// Returns whether a file is the user's, and not part of the standard library.
    pub fn is_own(self, file: FileId) -> bool {
        file == 0 || self.sources()[file].path().is_some()
    }

    /// Returns a program's source map, or `None` for a table.
    pub fn source_map(self) -> Option<&'a SourceMap> {
        match &self.0.origin {
            Origin::Program { source_map, .. } => Some(source_map),
            Origin::Table { .. } => None,
        }
    }
}
