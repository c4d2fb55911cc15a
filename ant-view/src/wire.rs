//! The JSON types of the page's requests and of their responses. A colour is 0 for red and 1 for black, and is the
//! index into every array of two.
//!
//! The page's `wire.d.ts` is generated from this file by `ANT_UPDATE=1 cargo test -p ant-view --lib wire`.

use ant_core::{FileId, StateId};
use ant_sim::AntId;

crate::typescript! {
    "web/page/wire.d.ts":

    /// The state of the server, which the page polls to learn of a reload or of more rounds.
    pub struct Status {
        /// A number that changes at each reload, and when the server is restarted.
        pub version: u64,
        /// How many rounds can be shown.
        pub rounds: u32,
        /// The progress, in percent, of the stage that is being played, if there is one.
        pub playing: Option<u8>,
        /// The reason why the last reload failed.
        pub error: Option<String>,
    }

    /// The data that the page loads once for each version of the match.
    pub struct Match {
        pub version: u64,
        pub seed: u32,
        /// How many rounds can be shown.
        pub rounds: u32,
        /// How many rounds the complete match has.
        pub planned: u32,
        pub world: World,
        pub colonies: [Colony; 2],
        pub charts: Charts,
        pub deaths: Vec<Death>,
    }

    /// The world before the first round.
    pub struct World {
        pub name: String,
        pub width: usize,
        pub height: usize,
        /// A character for each cell, as in a world's file.
        pub terrain: String,
    }

    pub struct Colony {
        pub name: String,
        /// A short form of the name.
        pub label: String,
        pub states: usize,
        /// The files of a program, or else a table and then the source files that its comments name.
        pub files: Vec<SourceFile>,
        /// The first label of each state of a table that has one, in the order of the states.
        pub labels: Vec<(StateId, String)>,
        pub warnings: Vec<Warning>,
    }

    pub struct SourceFile {
        pub name: String,
        /// A text that is the same however the file was named.
        pub id: String,
        pub text: String,
        pub language: Language,
        /// The first and the end byte of the program, if that is a macro in a Rust file.
        pub macro_bytes: Option<(usize, usize)>,
        /// Whether the file belongs to the standard library.
        pub library: bool,
        /// The lines that can take a breakpoint, in order. In a table there is one for each state.
        pub stops: Vec<usize>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Language {
        Ant,
        Table,
        /// The language of another compiler, from which a table was made.
        Other,
    }

    pub struct Warning {
        pub message: String,
        /// The whole warning, as the terminal shows it.
        pub text: String,
        pub place: LineSpan,
    }

    /// A part of one line. Lines count from 1, and columns count characters from 0.
    pub struct LineSpan {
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

    /// A range of rounds that includes both ends.
    #[derive(Copy)]
    pub struct RoundRange {
        pub from: u32,
        pub to: u32,
    }

    /// The data of the timeline's charts. Every list of values has one value for each of the sampled `rounds`.
    pub struct Charts {
        pub rounds: Vec<u32>,
        pub food: [Vec<u64>; 2],
        pub alive: [Vec<u64>; 2],
        pub carried: [Vec<u64>; 2],
        /// The food that lies on neither hill.
        pub loose: Vec<u64>,
        /// The number of ants in each role. A table without labels has no roles.
        pub roles: [Vec<Series>; 2],
        /// The running totals of the food that each hill has gained and lost since the start of the match.
        pub ledger: [Vec<Series>; 2],
        /// The changes of lead, at their exact rounds. A recording leaves them out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub leads: Option<Vec<LeadChange>>,
    }

    pub struct LeadChange {
        pub round: u32,
        /// The colour that has taken the lead.
        pub leader: u8,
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
        pub window: RoundRange,
    }

    /// A heat map, which counts one kind of event on each cell.
    pub struct Heat {
        pub layer: HeatLayer,
        /// The rounds that were counted. This is the whole match if the requested range would take too long.
        pub window: RoundRange,
        /// The highest count of any cell.
        pub most: u32,
        /// The x, y and count of each cell whose count is not zero.
        pub cells: Vec<(usize, usize, u32)>,
    }

    /// Where each colony's ants spent their rounds.
    pub struct LineProfile {
        pub version: u64,
        /// How many rounds were counted, from the first.
        pub rounds: u32,
        /// The file, the line and the share, from 0 to 1, of each line on which something ran.
        pub shares: [Vec<(FileId, usize, f64)>; 2],
    }

    pub struct FrameRequest {
        pub round: u32,
        /// The selected ant, whose details the frame should include.
        pub ant: Option<AntId>,
    }

    /// The match after one round.
    pub struct Frame {
        pub version: u64,
        pub score: Score,
        /// The living ants.
        pub ants: Vec<Ant>,
        /// The x, y and amount of each cell that has food.
        pub food: Vec<(usize, usize, u32)>,
        pub markers: [Vec<MarkerRow>; 2],
        /// The debugger's details of the selected ant.
        pub mind: Option<SelectedAnt>,
    }

    /// One colour's markers in a row, from its first marked cell to its last. They are sent as a string
    /// because most cells are marked, and an array of numbers would be most of the cost of a frame.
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
        /// The index of the ant's role in its colour's list in `Charts::roles`.
        pub role: Option<usize>,
    }

    /// What the selected ant is about to do, or did last if it is dead.
    pub struct SelectedAnt {
        pub id: AntId,
        pub colour: u8,
        /// The state of the finished table. An ant that died before its first turn has none.
        pub state: Option<StateId>,
        pub instruction: Option<String>,
        /// The call stack, with the innermost call first.
        pub stack: Vec<Call>,
        /// The ant's last instructions, with the latest first.
        pub history: Vec<Step>,
        /// The cells that the ant has recently walked over, with the oldest first.
        pub path: Vec<Point>,
    }

    pub struct Point {
        pub x: usize,
        pub y: usize,
    }

    pub struct Call {
        /// The name of the function. The top level of a program has none.
        pub function: Option<String>,
        /// The code that this call is running.
        pub place: Option<LineSpan>,
        pub variables: Vec<Variable>,
    }

    pub struct Variable {
        pub name: String,
        pub value: String,
        pub constant: bool,
    }

    /// An instruction that an ant has run.
    pub struct Step {
        pub round: u32,
        pub instruction: String,
        /// Whether the instruction succeeded, if it is one that can fail.
        pub outcome: Option<bool>,
        pub place: Option<LineSpan>,
    }

    /// Asks for an ant's next instruction, or its previous one.
    pub struct StepRequest {
        pub ant: AntId,
        pub round: u32,
        pub backward: bool,
    }

    /// Asks for the first breakpoint that is hit on the way from `round` to `to`.
    pub struct SearchRequest {
        pub round: u32,
        /// The hit that the page is paused at. If there is none, the search starts before all the hits of `round`.
        pub hit: Option<Hit>,
        pub to: u32,
        pub backward: bool,
        pub stops: BreakConditions,
    }

    /// The lines and events that pause the match.
    pub struct BreakConditions {
        pub lines: Vec<LineBreakpoint>,
        pub deaths: bool,
        /// If this is set, only that ant can hit a breakpoint.
        pub ant: Option<AntId>,
    }

    pub struct LineBreakpoint {
        pub colour: u8,
        pub file: FileId,
        pub line: usize,
    }

    /// A moment at which the debugger pauses: an ant is at an instruction, or has died.
    pub struct Hit {
        pub round: u32,
        pub ant: AntId,
        pub died: bool,
        /// The breakpoints that the ant is at.
        pub lines: Vec<LineBreakpoint>,
    }

    /// Asks where some lines of an earlier version of a file are in a colony's files now.
    pub struct FollowRequest {
        pub colour: u8,
        pub before: SourceFile,
        pub lines: Vec<usize>,
    }

    pub struct Followed {
        /// The version of the match whose files were searched.
        pub version: u64,
        /// The new place of each line, unless its code is gone or runs nothing now.
        pub lines: Vec<Option<LineBreakpoint>>,
    }

    /// The first line of a recording. Users keep recordings, so any change to this type, or to a type inside it,
    /// needs a new `format`.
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

    /// An ant of a recording, at its starting position.
    pub struct RecordedAnt {
        pub colour: u8,
        pub x: usize,
        pub y: usize,
        /// The length of the ant's changes, in bytes.
        pub bytes: usize,
        /// The food that the ant leaves, if it dies.
        pub remains: u32,
    }
}
