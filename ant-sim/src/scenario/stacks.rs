//! The call stack of each ant of a scenario or a test, for the message of a failure.

use std::fmt;

use ant_core::{Brain, Frame, SourceMap, Sources, Span, StateId, Variable};
use serde::Serialize;

use crate::{AntId, Game, Setup};

/// How many characters of a command are quoted.
const QUOTED_CHARACTERS: usize = 60;

/// A scenario's game, played again by the unmerged brains, in which each state has one place in the source.
pub struct CallStacks {
    game: Game,
    maps: [Option<SourceMap>; 2],
}

impl CallStacks {
    /// Plays the first `rounds` rounds of the scenario again.
    pub fn after(rounds: u32, setup: &Setup, brains: &[Brain; 2], seed: u32) -> Self {
        let (mut game, maps) = Game::unmerged(setup, brains, seed);
        game.run(rounds);
        CallStacks { game, maps }
    }

    /// Returns a line for the ant's next instruction, and one for each call that the instruction is inside.
    /// An ant that runs a table has no stack.
    pub fn of(&self, id: AntId) -> Option<String> {
        let ant = self.game.ant(id);
        let frames = frames(self.maps[ant.colour as usize].as_ref()?, ant.state);
        if frames.is_empty() {
            return Some("    stands still for good\n".to_owned());
        }
        Some(frames.iter().map(|frame| format!("    {frame}\n")).collect())
    }
}

/// Where an ant is in one function, or at the top level. It displays as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AntFrame {
    /// The function. `None` for the top level, which is all that a table has.
    pub function: Option<String>,
    /// The name of the file. It is empty where a `become` or a recursive tail call has left no record of the place.
    pub file: String,
    /// The line, from 1, or 0 if there is no file.
    pub line: usize,
    /// The column, from 1, or 0 if there is no file.
    pub column: usize,
    /// The start of the instruction or the call at that place.
    pub code: String,
    /// The live variables, apart from those that never change.
    pub variables: Vec<Variable>,
}

impl AntFrame {
    /// Creates a frame of the top level, with no variables.
    pub(crate) fn new(sources: &Sources, span: Option<Span>) -> Self {
        let Some(span) = span else { return AntFrame::default() };
        let text = sources.text(span);
        let mut code: String =
            text.chars().take_while(|&letter| letter != '\n').take(QUOTED_CHARACTERS).collect();
        if code.len() < text.len() {
            code += "...";
        }
        let place = sources.locate(span);
        AntFrame {
            file: place.file.to_owned(),
            line: place.line,
            column: place.column,
            code,
            ..AntFrame::default()
        }
    }
}

/// Returns the frames of an ant in an unmerged state, innermost first. An ant that stands still for good has none.
pub fn frames(map: &SourceMap, state: StateId) -> Vec<AntFrame> {
    let mut place = map.span(state);
    if place.is_none() {
        return Vec::new();
    }
    let mut frames = Vec::new();
    for Frame { function, site, mut variables, .. } in map.frames(state) {
        variables.retain(|variable| !variable.constant);
        frames.push(AntFrame { function, variables, ..AntFrame::new(map.sources(), place) });
        place = site;
    }
    frames
}

impl fmt::Display for AntFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 0 {
            write!(f, "{}:{}:{}: `{}` ", self.file, self.line, self.column, self.code)?;
        }
        match &self.function {
            Some(name) => write!(f, "in `{name}`")?,
            None => f.write_str("at the top level")?,
        }
        for (index, Variable { name, value, .. }) in self.variables.iter().enumerate() {
            write!(f, ", {}{name} = {value}", if index == 0 { "with " } else { "" })?;
        }
        Ok(())
    }
}
