//! The requests that the page sends to a web worker, and the worker's responses.
//!
//! `page/protocol.d.ts` is generated from this file by `ANT_UPDATE=1 cargo test -p ant-playground protocol`.

use serde_json::Value;

ant_view::typescript! {
    "page/protocol.d.ts":

    /// A request from the page. `Responses` in `page/engine.js` gives the type of the response to each.
    #[serde(rename_all = "lowercase")]
    pub enum Request {
        /// Decodes a file that the user has opened.
        Read(Upload),
        /// Writes a colony as a table, for download.
        Table(TableRequest),
        /// Runs all of a colony's tests.
        Test(Colony),
        /// Decides whether two colonies behave alike.
        Equiv([Colony; 2]),
        /// Highlights one file, and finds the problems of all files.
        Check(CheckRequest),
        Hover(CursorRequest),
        Complete(CursorRequest),
        /// Finds the declaration of the name at the cursor.
        Define(CursorRequest),
        Format(CursorRequest),
        /// Compiles both colonies of a match. It must come before `Score` and `Record`.
        Load(Box<MatchRequest>),
        /// Plays the loaded match, and returns only its score.
        Score(()),
        /// Plays the loaded match for the viewer, which knows the match by this version number.
        Record(u64),
        /// Answers a request of the viewer about the recorded match.
        View(ViewerRequest),
    }

    pub struct TextFile {
        /// The path of the file within its colony, with `/` after each folder.
        pub name: String,
        pub text: String,
    }

    /// The files of a program, or one compiled table of states. The colony starts in the first, its entry file.
    pub struct Colony {
        pub name: String,
        pub files: Vec<TextFile>,
    }

    /// A file that the user has opened, before it is decoded.
    pub struct Upload {
        pub name: String,
        pub bytes: Vec<u8>,
    }

    /// A file that the user has opened, after it is decoded.
    pub struct OpenedFile {
        pub file: TextFile,
        pub kind: OpenedKind,
        /// The names of the files that this file imports with `use`.
        pub uses: Vec<String>,
    }

    /// What an opened file contains.
    #[serde(rename_all = "lowercase")]
    pub enum OpenedKind {
        Program,
        /// Declarations only, for other files to use.
        Module,
        Table,
        World,
    }

    pub struct TableRequest {
        pub colony: Colony,
        /// True for a `.brain` file, and false for a numbered table.
        pub labelled: bool,
    }

    pub struct WrittenTable {
        pub text: String,
        /// The number of `Goto` instructions that had to be added. Each of them takes a round.
        pub gotos: usize,
    }

    /// A position in a file. Lines and columns count from 0, and columns are in UTF-16 code units.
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

    /// An edit that replaces the text at `location` with `text`.
    pub struct TextEdit {
        pub location: Location,
        pub text: String,
    }

    /// A query about one position in one of a colony's files.
    pub struct CursorRequest {
        pub files: Vec<TextFile>,
        /// The name of the file that the cursor is in.
        pub file: String,
        pub position: Position,
    }

    pub struct CheckRequest {
        pub files: Vec<TextFile>,
        /// The name of the file to highlight.
        pub file: String,
        /// Whether to compile the program too. That is slower, but counts its states and finds more problems.
        pub thorough: bool,
    }

    pub struct CheckResult {
        pub highlights: Vec<Highlight>,
        /// The errors and warnings of all the files.
        pub problems: Vec<Problem>,
        /// The number of states, as text for the status bar. A program has it only after a thorough check.
        pub size: Option<String>,
    }

    pub struct Highlight {
        pub range: Range,
        /// The CSS class that colours the range.
        pub style: String,
    }

    pub struct TestResults {
        pub passed: usize,
        pub failures: Vec<Problem>,
    }

    /// An error, a warning, or the failure of a test.
    pub struct Problem {
        pub location: Location,
        pub is_error: bool,
        pub message: String,
        /// Other locations that explain the problem, each with a label.
        pub related: Vec<(Location, String)>,
        pub fixes: Vec<Fix>,
        /// For a test, the drawings and the ants, as text in columns.
        pub details: Option<String>,
    }

    pub struct Fix {
        pub title: String,
        pub changes: Vec<TextEdit>,
    }

    pub struct Hover {
        pub range: Range,
        /// A declaration, the syntax of a keyword, or a type. It is shown above the paragraphs.
        pub code: String,
        pub paragraphs: Vec<String>,
    }

    pub struct Completions {
        /// The text that a completion replaces.
        pub range: Range,
        /// The completions, with the most likely first.
        pub items: Vec<Completion>,
    }

    pub struct Completion {
        pub label: String,
        /// The CSS class that colours the label.
        pub style: String,
        /// The text to insert.
        pub text: String,
        /// The number of arguments, if parentheses should follow the text.
        pub arguments: Option<usize>,
        pub detail: Option<String>,
        pub documentation: Option<String>,
        /// The module or file that declares the name, if the program does not `use` it yet.
        pub origin: Option<String>,
        /// The edit that adds the missing `use`.
        pub import: Option<TextEdit>,
    }

    /// Everything that determines a match.
    pub struct MatchRequest {
        /// The red colony, and then the black colony.
        pub colonies: [Colony; 2],
        pub world: WorldChoice,
        pub seed: u32,
        pub rounds: u32,
    }

    #[serde(rename_all = "lowercase")]
    pub enum WorldChoice {
        Builtin,
        /// A generated world, by a name such as `generated:7` or `varied:7`.
        Generated(String),
        File(TextFile),
    }

    /// The result of a match. Each pair has red first and black second.
    pub struct Score {
        pub food: [u32; 2],
        pub alive: [u32; 2],
    }

    /// A request of the viewer, which is passed on to `ant_view::answer`.
    pub struct ViewerRequest {
        pub name: String,
        #[cfg_attr(test, ts(type = "unknown"))]
        pub details: Value,
    }
}
