//! All that the page asks and is told. A colour is 0 for red and 1 for black, and indexes every pair.
//!
//! The page's `wire.d.ts` is generated from this by `ANT_UPDATE=1 cargo test -p ant-view --lib wire`.

use ant_core::{FileId, StateId};
use ant_sim::AntId;

crate::typescript! {
    "web/page/wire.d.ts":

    /// What there is to show.
    pub struct Status {
        /// Changes at each reload, and with each server.
        pub version: u64,
        /// How many rounds can be shown.
        pub rounds: u32,
        /// While more are being played, how far that has got, in percent.
        pub playing: Option<u8>,
        /// Why there is no later version.
        pub error: Option<String>,
    }

    /// One version of the match as a whole.
    pub struct Match {
        pub version: u64,
        pub seed: u32,
        /// How many rounds can be shown.
        pub rounds: u32,
        /// How many it will have in the end.
        pub planned: u32,
        pub world: World,
        pub colonies: [Colony; 2],
        pub charts: Charts,
        pub deaths: Vec<Death>,
    }

    pub struct World {
        pub name: String,
        pub width: usize,
        pub height: usize,
        /// A character for each cell, as in a world's file.
        pub terrain: String,
    }

    pub struct Colony {
        pub name: String,
        pub label: String,
        pub states: usize,
        pub table: bool,
        pub files: Vec<SourceFile>,
        pub warnings: Vec<Warning>,
    }

    pub struct SourceFile {
        pub name: String,
        pub text: String,
        pub library: bool,
        /// The lines that can take a breakpoint, in order. In a table there is one for each state.
        pub stops: Vec<usize>,
    }

    pub struct Warning {
        pub message: String,
        /// All of it, as the terminal shows it.
        pub text: String,
        pub place: Place,
    }

    /// A part of one line. Lines count from 1, and columns count characters from 0.
    pub struct Place {
        pub file: FileId,
        pub line: usize,
        pub start: usize,
        pub end: usize,
    }

    pub struct Death {
        pub round: u32,
        pub ant: AntId,
        pub colour: u8,
        pub x: usize,
        pub y: usize,
    }

    /// Some rounds, with both ends.
    #[derive(Copy)]
    pub struct Window {
        pub from: u32,
        pub to: u32,
    }

    /// Each list of values has one for each of `rounds`.
    pub struct Charts {
        pub rounds: Vec<u32>,
        pub food: [Vec<u64>; 2],
        pub alive: [Vec<u64>; 2],
        pub carried: [Vec<u64>; 2],
        /// The food that lies on neither hill.
        pub loose: Vec<u64>,
        /// The ants in each role. A table has none.
        pub roles: [Vec<Series>; 2],
        /// The entries of each hill's account, since the start of the match.
        pub ledger: [Vec<Series>; 2],
    }

    pub struct Series {
        pub name: String,
        pub values: Vec<u64>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum HeatLayer {
        Walks,
        Blocked,
        Deaths,
    }

    pub struct HeatRequest {
        pub colour: u8,
        pub layer: HeatLayer,
        pub window: Window,
    }

    pub struct Heat {
        pub layer: HeatLayer,
        /// The rounds that it counts: all of them, if those asked for would take too long.
        pub window: Window,
        pub most: u32,
        /// The x, y and count of each cell that has one.
        pub cells: Vec<(usize, usize, u32)>,
    }

    pub struct FrameRequest {
        pub round: u32,
        /// The one whose mind is wanted.
        pub ant: Option<AntId>,
    }

    /// The match after one round.
    pub struct Frame {
        pub version: u64,
        pub score: Score,
        /// The living ones.
        pub ants: Vec<Ant>,
        /// The x, y and amount of each cell that has any.
        pub food: Vec<(usize, usize, u32)>,
        pub markers: [Vec<MarkerRow>; 2],
        pub mind: Option<Mind>,
    }

    /// One colour's markers in a row, from its first marked cell to its last. Most cells have some, so as
    /// numbers they would be most of a frame's cost.
    pub struct MarkerRow {
        pub x: usize,
        pub y: usize,
        /// A character for each cell, whose code is that of `0` plus the cell's bits.
        pub cells: String,
    }

    pub struct Score {
        pub round: u32,
        pub food: [u32; 2],
        pub alive: [u32; 2],
    }

    pub struct Ant {
        pub id: AntId,
        pub colour: u8,
        pub x: usize,
        pub y: usize,
        pub direction: u8,
        pub carrying: bool,
        pub resting: u32,
        /// Its index in its colour's `roles`.
        pub role: Option<usize>,
    }

    /// What the selected ant is about to do, or did last if it is dead.
    pub struct Mind {
        pub id: AntId,
        pub colour: u8,
        /// The state of the finished table. An ant that died before its first turn has none.
        pub state: Option<StateId>,
        pub instruction: Option<String>,
        /// Innermost first.
        pub stack: Vec<Call>,
        /// Latest first.
        pub history: Vec<Step>,
        /// Oldest first.
        pub path: Vec<Point>,
    }

    pub struct Point {
        pub x: usize,
        pub y: usize,
    }

    pub struct Call {
        /// The top level has no name.
        pub function: Option<String>,
        /// Where it has got to.
        pub place: Option<Place>,
        pub variables: Vec<Variable>,
    }

    pub struct Variable {
        pub name: String,
        pub value: String,
        pub constant: bool,
    }

    pub struct Step {
        pub round: u32,
        pub instruction: String,
        /// Only a test has one.
        pub outcome: Option<bool>,
        pub place: Option<Place>,
    }

    /// Asks for an ant's next instruction, or its previous one.
    pub struct StepRequest {
        pub ant: AntId,
        pub round: u32,
        pub backward: bool,
    }

    /// Asks for the nearest stop on the way to round `to`.
    pub struct Search {
        pub round: u32,
        /// The stop that the page is at. Without one, it is before all the stops of `round`.
        pub hit: Option<Hit>,
        pub to: u32,
        pub backward: bool,
        pub stops: Stops,
    }

    pub struct Stops {
        pub lines: Vec<Line>,
        pub deaths: bool,
        /// The only ant that counts.
        pub ant: Option<AntId>,
    }

    pub struct Line {
        pub colour: u8,
        pub file: FileId,
        pub line: usize,
    }

    pub struct Hit {
        pub round: u32,
        pub ant: AntId,
        pub died: bool,
    }

    /// Asks where some lines of a text have gone.
    pub struct Edit {
        pub before: String,
        pub after: String,
        pub lines: Vec<usize>,
    }

    /// The first line of a recording. Users keep those, so a change to it, or to a type in it, is a new `format`.
    pub struct RecordingHeader {
        pub format: u32,
        pub names: [String; 2],
        pub seed: u32,
        pub rounds: u32,
        /// How many rounds an ant rests after a move.
        pub rest: u32,
        pub world: World,
        pub ants: Vec<RecordedAnt>,
        pub deaths: Vec<Death>,
        pub charts: Charts,
    }

    /// An ant at the start.
    pub struct RecordedAnt {
        pub colour: u8,
        pub x: usize,
        pub y: usize,
        /// The length of its changes.
        pub bytes: usize,
        /// The food that it leaves, if it dies.
        pub remains: u32,
    }
}
