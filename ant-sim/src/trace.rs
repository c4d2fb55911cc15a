//! The contest's trace: every cell after every round.

use std::io::{self, Write};

use ant_core::{Brain, MARKERS};

use crate::{Ant, Colour, Game, Position, World};

/// Plays a match, and writes the contest's trace of rounds 0 to `rounds`. It makes many small writes, so
/// `out` should be buffered.
///
/// # Errors
///
/// Returns the first error from `out`.
pub fn write_trace(
    out: &mut impl Write,
    world: &World,
    red: &Brain,
    black: &Brain,
    seed: u32,
    rounds: u32,
) -> io::Result<()> {
    let mut game = Game::new(world, red, black, seed);
    writeln!(out, "random seed: {seed}")?;
    write_round(out, &game)?;
    for _ in 0..rounds {
        game.step();
        write_round(out, &game)?;
    }
    Ok(())
}

fn write_round(out: &mut impl Write, game: &Game) -> io::Result<()> {
    writeln!(out, "\nAfter round {}...", game.round())?;
    game.world().positions().try_for_each(|position| write_cell(out, game, position))
}

fn write_cell(out: &mut impl Write, game: &Game, position: Position) -> io::Result<()> {
    let cell = game.cell(position);
    write!(out, "cell {position}: ")?;
    if cell.rock {
        write!(out, "rock")?;
    }
    if cell.food > 0 {
        write!(out, "{} food; ", cell.food)?;
    }
    if let Some(colour) = cell.hill {
        write!(out, "{colour} hill; ")?;
    }
    for colour in Colour::ALL.into_iter().filter(|&colour| cell.markers[colour as usize] != 0) {
        write!(out, "{colour} marks: ")?;
        for marker in (0..MARKERS).filter(|&marker| cell.has_marker(colour, marker)) {
            write!(out, "{marker}")?;
        }
        write!(out, "; ")?;
    }
    if let Some(id) = cell.ant {
        let Ant { colour, direction, carrying, state, resting, .. } = game.ant(id);
        let food = u8::from(carrying);
        write!(
            out,
            "{colour} ant of id {id}, dir {direction}, food {food}, state {state}, resting {resting}"
        )?;
    }
    writeln!(out)
}
