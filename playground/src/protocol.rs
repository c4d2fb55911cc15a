//! All that the page asks a worker, and is told.
//!
//! `page/protocol.d.ts` is generated from this by `ANT_UPDATE=1 cargo test -p ant-playground protocol`.

use serde_json::Value;

ant_view::typescript! {
    "page/protocol.d.ts":

    #[serde(rename_all = "lowercase")]
    pub enum Request {
        Read(Upload),
        Table(TableRequest),
        Check(CheckRequest),
        Hover(Cursor),
        Complete(Cursor),
        Define(Cursor),
        Format(Cursor),
        /// Compiles both colonies, for the three that follow.
        Load(Box<Fixture>),
        /// Plays the match for its result alone.
        Score(()),
        /// Plays it for the viewer, which is told this version.
        Record(u64),
        View(Question),
    }

    pub struct File {
        /// With `/` after each folder.
        pub name: String,
        pub text: String,
    }

    /// A program or a table. It starts in the first of its files.
    pub struct Colony {
        pub name: String,
        pub files: Vec<File>,
    }

    pub struct Upload {
        pub name: String,
        pub bytes: Vec<u8>,
    }

    pub struct Opened {
        pub file: File,
        pub kind: Kind,
        /// The names of the files that it uses.
        pub uses: Vec<String>,
    }

    #[serde(rename_all = "lowercase")]
    pub enum Kind {
        Program,
        Module,
        Table,
        World,
    }

    pub struct TableRequest {
        pub colony: Colony,
        /// A `.brain`, or else a numbered table.
        pub labelled: bool,
    }

    pub struct Table {
        pub text: String,
        /// How many `Goto`s were added, each of which takes a round.
        pub gotos: usize,
    }

    /// Both count from 0, and the column in UTF-16 code units.
    pub struct Position {
        pub line: u32,
        pub column: u32,
    }

    pub struct Range {
        pub start: Position,
        pub end: Position,
    }

    pub struct Location {
        pub file: String,
        pub range: Range,
    }

    pub struct Change {
        pub location: Location,
        pub text: String,
    }

    pub struct Cursor {
        pub files: Vec<File>,
        pub file: String,
        pub position: Position,
    }

    pub struct CheckRequest {
        pub files: Vec<File>,
        /// The one to highlight.
        pub file: String,
        /// Whether to follow every path too, which takes as long as a compile.
        pub thorough: bool,
    }

    pub struct Checked {
        pub highlights: Vec<Highlight>,
        /// Those of all the files.
        pub problems: Vec<Problem>,
        /// The count of states, in words, once it is known.
        pub size: Option<String>,
    }

    pub struct Highlight {
        pub range: Range,
        /// A class of the style sheet.
        pub style: String,
    }

    pub struct Problem {
        pub location: Location,
        pub is_error: bool,
        pub message: String,
        pub related: Vec<(Location, String)>,
        pub fixes: Vec<Fix>,
    }

    pub struct Fix {
        pub title: String,
        pub changes: Vec<Change>,
    }

    pub struct Hover {
        pub range: Range,
        pub code: String,
        pub paragraphs: Vec<String>,
    }

    pub struct Completions {
        pub range: Range,
        /// The likeliest first.
        pub items: Vec<Completion>,
    }

    pub struct Completion {
        pub label: String,
        pub style: String,
        pub text: String,
        /// If parentheses should follow, how many arguments go between them.
        pub arguments: Option<usize>,
        pub detail: Option<String>,
        pub documentation: Option<String>,
        /// The module that it comes from, and the change that adds its `use`.
        pub origin: Option<String>,
        pub import: Option<Change>,
    }

    pub struct Fixture {
        /// Red and black.
        pub colonies: [Colony; 2],
        pub world: Venue,
        pub seed: u32,
        pub rounds: u32,
    }

    #[serde(rename_all = "lowercase")]
    pub enum Venue {
        Builtin,
        Generated(u64),
        File(File),
    }

    pub struct Score {
        pub food: [u32; 2],
        pub alive: [u32; 2],
    }

    /// One of the viewer's.
    pub struct Question {
        pub name: String,
        #[cfg_attr(test, ts(type = "unknown"))]
        pub details: Value,
    }
}
