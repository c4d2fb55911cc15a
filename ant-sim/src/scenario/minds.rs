//! Where in its program each ant of a scenario is, for the message of a failed assertion.

use std::fmt::Write;

use ant_core::{Brain, Frame, SourceMap, Span, StateId};

use crate::starts::{self, Started};
use crate::{AntId, Colour, Game, Matchup, Setup};

/// How many characters of a command are quoted.
const QUOTED: usize = 60;

/// The same game played by the unmerged brains, in which a state has one place.
pub struct Minds {
    game: Game,
    maps: [Option<SourceMap>; 2],
}

impl Minds {
    pub fn after(rounds: u32, setup: &Setup, brains: &[Brain; 2], seed: u32) -> Self {
        let starts = Colour::ALL.map(|colour| starts::unusual(setup, colour));
        let maps = [0, 1].map(|side| brains[side].source_map_for(&starts[side]).ok());
        let started = [0, 1].map(|side| match &maps[side] {
            Some(map) => Started::unmerged(map, &starts[side]),
            None => Started::usual(&brains[side]),
        });
        let mut game = Matchup::new(&started[0].brain, &started[1].brain).game_with(setup, seed, &started);
        game.run(rounds);
        Minds { game, maps }
    }

    /// A line for the next instruction, and one for each call that it is inside. `None` for an ant of a table.
    pub fn of(&self, id: AntId) -> Option<String> {
        let ant = self.game.ant(id);
        Some(stack(self.maps[ant.colour as usize].as_ref()?, ant.state))
    }
}

fn stack(map: &SourceMap, state: StateId) -> String {
    let Some(instruction) = map.span(state) else { return "    stands still for good\n".to_owned() };
    let (mut text, mut place) = (String::new(), Some(instruction));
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
    let start: String = text.chars().take_while(|&letter| letter != '\n').take(QUOTED).collect();
    format!("{}: `{start}{}` ", map.sources().locate(span), if start.len() < text.len() { "..." } else { "" })
}
