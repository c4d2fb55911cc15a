//! Steps and breakpoints, in the page's terms.

use ant_sim::Colour;
use ant_sim::debug::{self, Breakpoints, Cause, Debugger, Moment};

use crate::wire::{Hit, Line, Search, StepRequest};

pub fn step(debugger: &Debugger, StepRequest { ant, round, backward }: StepRequest) -> Option<Hit> {
    if backward { debugger.step_back(ant, round) } else { debugger.step(ant, round) }.map(to_page)
}

pub fn search(debugger: &Debugger, Search { round, hit, to, backward, stops }: Search) -> Option<Hit> {
    let line = |Line { colour, file, line }| Some((*Colour::ALL.get(usize::from(colour))?, (file, line)));
    let mut breakpoints = Breakpoints::default();
    breakpoints.lines.extend(stops.lines.into_iter().filter_map(line));
    (breakpoints.deaths, breakpoints.ant) = (stops.deaths, stops.ant);

    let from = hit.map_or(Moment::Round(round), |hit| Moment::Hit(from_page(hit)));
    let hit = match backward {
        true => debugger.previous_hit(from, to, &breakpoints),
        false => debugger.next_hit(from, to, &breakpoints),
    };
    hit.map(to_page)
}

fn to_page(debug::Hit { round, cause, ant }: debug::Hit) -> Hit {
    Hit { round, ant, died: cause == Cause::Death }
}

fn from_page(Hit { round, ant, died }: Hit) -> debug::Hit {
    debug::Hit { round, ant, cause: if died { Cause::Death } else { Cause::Instruction } }
}
