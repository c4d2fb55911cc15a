//! A match as what changed in its world. It is made from the world, the moves, the markers and the food alone, so
//! two pairs of colonies that change the world alike have the same recording.
//!
//! The manual's page on recordings describes the format.

use ant_core::{Brain, Op, REST_ROUNDS};
use ant_sim::stats::Ledger;
use ant_sim::{AntId, DEATH_FOOD, DIRECTIONS, Death, Game, Move, Observer, Position, Step, Transfer};
use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::edition::Settings;
use crate::wire::{RecordedAnt, RecordingHeader};
use crate::{charts, overview};

/// The version of the format that is written.
pub const FORMAT: u32 = 1;

/// The most bytes of changes, before compression. Most changes take one, and a contest match has room for
/// 18 million.
pub const MAX_CHANGE_BYTES: usize = 64 << 20;

/// How many turns of ants are played between two looks at the size.
const STRETCH_TURNS: usize = 1 << 22;

/// Higher levels take several times as long on these few symbols, and gain little.
const COMPRESSION: u8 = 6;

/// The high half of a change's byte. A move adds how far the ant turned, and a marker its number.
const MOVE: u8 = 0;
const MARKER: u8 = 6;
const PICK_UP: u8 = 12;
const DROP: u8 = 13;

/// In the low half, which counts idle rounds: there were at least this many, and the rest follow.
const LONG_PAUSE: u32 = 15;

/// The match changes its world too often to be recorded.
#[derive(Debug, thiserror::Error)]
#[error("by round {round}, its changes pass the limit of {} MiB for a recording", MAX_CHANGE_BYTES >> 20)]
#[non_exhaustive]
pub struct TooLong {
    /// A round at which it is over [`MAX_CHANGE_BYTES`].
    pub round: u32,
}

/// Plays red against black, each with the name to show, and returns the recording.
pub fn record(colonies: [(&str, &Brain); 2], settings: Settings) -> Result<Vec<u8>, TooLong> {
    let [(red_name, red), (black_name, black)] = colonies;
    let start = Game::new(settings.world, red, black, settings.seed);
    let (mut game, mut ledger, mut recorder) = (start.clone(), Ledger::new(&start), Recorder::new(&start));
    let stretch = STRETCH_TURNS.div_ceil(start.ants().len().max(1)) as u32;
    while game.round() < settings.rounds {
        game.run_observed(stretch.min(settings.rounds - game.round()), &mut (&mut ledger, &mut recorder));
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
        charts: charts::without_roles(&start, ledger.deaths(), &ledger, &[]),
    };
    let mut bytes = serde_json::to_vec(&header).expect("the header is plain data");
    bytes.push(b'\n');
    recorder.tracks.iter().for_each(|track| bytes.extend(&track.changes));
    Ok(compress_to_vec_zlib(&bytes, COMPRESSION))
}

/// One ant's changes. Kept apart from the other ants', they repeat, and so compress well.
struct Track {
    changes: Vec<u8>,
    /// The last round that its changes account for.
    round: u32,
    /// That of its last move.
    direction: u8,
    cell: usize,
    carrying: bool,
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
    /// Those of each cell and colour, since setting a marker that is set changes nothing.
    markers: Vec<[u8; 2]>,
}

impl<'a> Recorder<'a> {
    fn new(start: &'a Game) -> Self {
        let tracks = start.ants().map(|ant| Track {
            changes: vec![],
            round: 0,
            direction: ant.direction,
            cell: index(start, ant.position),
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

fn index(game: &Game, Position { x, y }: Position) -> usize {
    y * game.world().width() + x
}

impl Observer for Recorder<'_> {
    fn stepped(&mut self, Step { round, ant, colour, state, .. }: Step) {
        let op = self.start.brain(colour).states()[state as usize].op;
        let (Op::Mark(marker) | Op::Unmark(marker)) = op else { return };
        let track = &mut self.tracks[ant];
        let bits = &mut self.markers[track.cell][colour as usize];
        if (*bits >> marker & 1 == 1) != (op == Op::Mark(marker)) {
            *bits ^= 1 << marker;
            track.add(round, MARKER + marker);
        }
    }

    fn moved(&mut self, Move { round, ant, from, to, .. }: Move) {
        let track = &mut self.tracks[ant];
        let turned = (0..DIRECTIONS).find(|turned| from.neighbour(track.direction + turned) == Some(to));
        let turned = turned.expect("an ant moves to a neighbour");
        track.add(round, MOVE + turned);
        track.round = round.saturating_add(REST_ROUNDS);
        track.direction = (track.direction + turned) % DIRECTIONS;
        track.cell = index(self.start, to);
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
