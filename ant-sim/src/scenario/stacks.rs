//! The call stack of each ant of a scenario, for the message of a failed assertion.

use std::fmt::Write;

use ant_core::{Brain, Frame, SourceMap, Span, StateId};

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
        Some(stack(self.maps[ant.colour as usize].as_ref()?, ant.state))
    }
}

fn stack(map: &SourceMap, state: StateId) -> String {
    let Some(instruction) = map.span(state) else { return "    stands still for good\n".to_owned() };
    let mut text = String::new();
    let mut place = Some(instruction);
    for Frame { function, site, variables, .. } in map.frames(state) {
        let shown = variables.iter().filter(|variable| !variable.constant);
        let values: Vec<_> =
            shown.map(|variable| format!("{} = {}", variable.name, variable.value)).collect();
        let within = function.map_or("at the top level".to_owned(), |name| format!("in `{name}`"));
        let code = std::mem::replace(&mut place, site).map(|span| quote(map, span)).unwrap_or_default();
        let with = if values.is_empty() { String::new() } else { format!(", with {}", values.join(", ")) };
        writeln!(text, "    {code}{within}{with}").expect("a string takes any text");
    }
    text
}

fn quote(map: &SourceMap, span: Span) -> String {
    let text = map.sources().text(span);
    let start: String = text.chars().take_while(|&letter| letter != '\n').take(QUOTED_CHARACTERS).collect();
    format!("{}: `{start}{}` ", map.sources().locate(span), if start.len() < text.len() { "..." } else { "" })
}
