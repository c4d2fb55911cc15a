//! Passes the page's requests to step an ant, or to run to a breakpoint, on to the debugger.

use ant_sim::Colour;
use ant_sim::debug::{self, Breakpoints, Cause, Debugger, Line, Moment};

use crate::wire::{Hit, LineBreakpoint, SearchRequest, StepRequest};

pub fn step(debugger: &Debugger, StepRequest { ant, round, backward }: StepRequest) -> Option<Hit> {
    let hit = if backward { debugger.step_back(ant, round) } else { debugger.step(ant, round) };
    hit.map(|hit| to_wire(hit, vec![]))
}

pub fn search(
    debugger: &Debugger,
    SearchRequest { round, hit, to, backward, stops }: SearchRequest,
) -> Option<Hit> {
    let mut breakpoints = Breakpoints::default();
    breakpoints.deaths = stops.deaths;
    breakpoints.ant = stops.ant;
    breakpoints.lines.extend(stops.lines.into_iter().filter_map(|LineBreakpoint { colour, file, line }| {
        let colour = *Colour::ALL.get(usize::from(colour))?;
        Some((colour, (file, line)))
    }));

    let from = hit.map_or(Moment::Round(round), |hit| Moment::Hit(from_wire(hit)));
    let hit = if backward {
        debugger.previous_hit(from, to, &breakpoints)
    } else {
        debugger.next_hit(from, to, &breakpoints)
    };
    let breakpoint =
        |(colour, (file, line)): (Colour, Line)| LineBreakpoint { colour: colour as u8, file, line };
    hit.map(|hit| to_wire(hit, debugger.lines_hit(hit, &breakpoints).into_iter().map(breakpoint).collect()))
}

fn to_wire(debug::Hit { round, cause, ant }: debug::Hit, lines: Vec<LineBreakpoint>) -> Hit {
    Hit { round, ant, died: cause == Cause::Death, lines }
}

fn from_wire(Hit { round, ant, died, .. }: Hit) -> debug::Hit {
    debug::Hit { round, ant, cause: if died { Cause::Death } else { Cause::Instruction } }
}
