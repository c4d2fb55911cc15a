//! Records a match as the changes to its world: moves, markers and food. A recording holds nothing of the colonies'
//! programs, so two pairs of colonies that change the world alike have the same recording.
//!
//! The manual's page on recordings describes the format.

use ant_core::{Brain, Op, REST_ROUNDS, StateId};
use ant_sim::stats::Ledger;
use ant_sim::{AntId, Colour, DEATH_FOOD, DIRECTIONS, Death, Game, Move, Observer, Position, Step, Transfer};
use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::setup::Settings;
use crate::wire::{RecordedAnt, RecordingHeader};
use crate::{charts, overview};

/// The version of the format that is written.
pub const FORMAT: u32 = 1;

/// The limit on the size of the changes, before compression. Most changes take one byte, and a contest match can
/// have at most about 18 million changes.
pub const MAX_CHANGE_BYTES: usize = 64 << 20;

/// How many turns, counted over all ants, are played between two checks of the recording's size.
const TURNS_PER_SIZE_CHECK: usize = 1 << 22;

/// Higher levels take several times as long on this data, and gain little.
const COMPRESSION_LEVEL: u8 = 6;

/// The action codes, which fill the high four bits of a change's byte. `MOVE` is increased by how far the ant has
/// turned since its last move, and `MARKER` by the marker's number.
const MOVE: u8 = 0;
const MARKER: u8 = 6;
const PICK_UP: u8 = 12;
const DROP: u8 = 13;

/// The low four bits count the idle rounds before the change. This value means that there were at least that many,
/// and that the remainder follows in LEB128.
const LONG_PAUSE: u32 = 15;

/// The match changes its world too often to be recorded.
#[derive(Debug, thiserror::Error)]
#[error("by round {round}, its changes pass the limit of {} MiB for a recording", MAX_CHANGE_BYTES >> 20)]
#[non_exhaustive]
pub struct TooLong {
    /// A round by which the changes had exceeded [`MAX_CHANGE_BYTES`].
    pub round: u32,
}

/// Plays red against black, each given with the name to show, and returns the compressed recording.
///
/// # Errors
///
/// Fails if the changes exceed [`MAX_CHANGE_BYTES`].
pub fn record(colonies: [(&str, &Brain); 2], settings: Settings) -> Result<Vec<u8>, TooLong> {
    let [(red_name, red), (black_name, black)] = colonies;
    let start = Game::new(settings.world, red, black, settings.seed);
    let mut game = start.clone();
    let mut ledger = Ledger::new(&start);
    let mut recorder = Recorder::new(&start);
    let batch_rounds = TURNS_PER_SIZE_CHECK.div_ceil(start.ants().len().max(1)) as u32;
    while game.round() < settings.rounds {
        game.run_observed(
            batch_rounds.min(settings.rounds - game.round()),
            &mut (&mut ledger, &mut recorder),
        );
        if recorder.tracks.iter().map(|track| track.changes.len()).sum::<usize>() > MAX_CHANGE_BYTES {
            return Err(TooLong { round: game.round() });
        }
    }

    let ants = start.ants().zip(&recorder.tracks).map(|(ant, track)| {
        let Position { x, y } = ant.position;
        RecordedAnt { colour: ant.colour as u8, x, y, bytes: track.changes.len(), remains: track.remains }
    });
    let header = RecordingHeader {
        format: FORMAT,
        names: [red_name, black_name].map(str::to_owned),
        seed: settings.seed,
        rounds: settings.rounds,
        rest: REST_ROUNDS,
        world: overview::world(settings.world, settings.world_name),
        ants: ants.collect(),
        deaths: overview::deaths(ledger.deaths()),
        charts: charts::recorded(&start, ledger.deaths(), &ledger, &[]),
    };
    let mut bytes = serde_json::to_vec(&header).expect("the header is plain data");
    bytes.push(b'\n');
    for track in &recorder.tracks {
        bytes.extend(&track.changes);
    }
    Ok(compress_to_vec_zlib(&bytes, COMPRESSION_LEVEL))
}

/// The changes that one ant made. Each ant has its own track, because one ant's changes repeat and compress well.
struct Track {
    changes: Vec<u8>,
    /// The last round that the changes account for, including the rest after a move.
    round: u32,
    /// The direction of the ant's last move.
    direction: u8,
    cell: usize,
    carrying: bool,
    /// The food that the ant left when it died.
    remains: u32,
}

impl Track {
    fn add(&mut self, round: u32, action: u8) {
        let pause = round - self.round - 1;
        self.round = round;
        self.changes.push(action << 4 | pause.min(LONG_PAUSE) as u8);
        let Some(mut rest) = pause.checked_sub(LONG_PAUSE) else { return };
        while rest >= 0x80 {
            self.changes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.changes.push(rest as u8);
    }
}

struct Recorder<'a> {
    start: &'a Game,
    tracks: Vec<Track>,
    /// The marker bits of each cell and colour, which tell whether a `Mark` or an `Unmark` changes anything.
    markers: Vec<[u8; 2]>,
}

impl<'a> Recorder<'a> {
    fn new(start: &'a Game) -> Self {
        let tracks = start.ants().map(|ant| Track {
            changes: vec![],
            round: 0,
            direction: ant.direction,
            cell: cell_index(start, ant.position),
            carrying: false,
            remains: 0,
        });
        Recorder { start, tracks: tracks.collect(), markers: vec![[0; 2]; start.world().tiles().len()] }
    }

    fn transfer(&mut self, ant: AntId, round: u32, action: u8) {
        self.tracks[ant].add(round, action);
        self.tracks[ant].carrying = action == PICK_UP;
    }
}

fn cell_index(game: &Game, Position { x, y }: Position) -> usize {
    y * game.world().width() + x
}

impl Observer for Recorder<'_> {
    fn stepped(&mut self, Step { round, ant, colour, state, .. }: Step) {
        let op = self.start.brain(colour).states()[state as usize].op;
        let (Op::Mark(marker) | Op::Unmark(marker)) = op else { return };
        let track = &mut self.tracks[ant];
        let bits = &mut self.markers[track.cell][colour as usize];
        let was_set = *bits >> marker & 1 == 1;
        let is_set = op == Op::Mark(marker);
        if was_set != is_set {
            *bits ^= 1 << marker;
            track.add(round, MARKER + marker);
        }
    }

    fn wants_step(&self, colour: Colour, state: StateId, _: bool) -> bool {
        matches!(self.start.brain(colour).states()[state as usize].op, Op::Mark(_) | Op::Unmark(_))
    }

    fn moved(&mut self, Move { round, ant, from, to, .. }: Move) {
        let track = &mut self.tracks[ant];
        let turned = (0..DIRECTIONS).find(|turned| from.neighbour(track.direction + turned) == Some(to));
        let turned = turned.expect("an ant moves to a neighbour");
        track.add(round, MOVE + turned);
        track.round = round.saturating_add(REST_ROUNDS);
        track.direction = (track.direction + turned) % DIRECTIONS;
        track.cell = cell_index(self.start, to);
    }

    fn picked_up(&mut self, Transfer { round, ant, .. }: Transfer) {
        self.transfer(ant, round, PICK_UP);
    }

    fn dropped(&mut self, Transfer { round, ant, .. }: Transfer) {
        self.transfer(ant, round, DROP);
    }

    fn died(&mut self, Death { ant, .. }: Death) {
        self.tracks[ant].remains = DEATH_FOOD + u32::from(self.tracks[ant].carrying);
    }
}
