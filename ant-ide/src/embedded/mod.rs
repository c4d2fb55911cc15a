//! Finds the programs in a Rust file without building it, even while it is half typed.
//!
//! ```
//! use ant_core::Source;
//! use ant_ide::embedded;
//!
//! let file = Source::new("main.rs", "fn main() {}\nconst SPINNER: Brain = ant! { loop { turn Left } };");
//! let found = embedded::find(&file);
//! assert_eq!((found[0].name.as_str(), found[0].line), ("SPINNER", 2));
//! assert_eq!(found[0].source(&file).code().trim(), "loop { turn Left }");
//! ```

pub(crate) mod tokens;

use std::ops::Range;

use ant_core::{Source, SourceKey};

use tokens::Token;

/// One call of `ant!` or `include_ant!`, or one module of an `ant_module!` or `ant_program!`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Embedded {
    /// The macro that holds the text.
    pub kind: Kind,
    /// The module's name, or that of the `const`, `static`, `let` or `fn` that the call belongs to.
    pub name: String,
    /// The bytes of that name. If the call belongs to no item, this is `None` and the name is `unnamed`.
    pub name_bytes: Option<Range<usize>>,
    /// The line of the opening bracket, counted from 1.
    pub line: usize,
    /// The bytes of [`Source::text`] between the brackets.
    pub body: Range<usize>,
    /// Whether the body has a closing bracket. If not, it runs to the next macro or to the end of the file.
    pub is_closed: bool,
    /// Whether the body has a `$`, which an enclosing `macro_rules!` replaces. Such a body is not yet a program.
    pub is_template: bool,
}

/// The macros that can hold ant code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// `ant! { ... }`
    Program,
    /// `name { ... }` in an `ant_program!`
    NamedProgram,
    /// `name { ... }` in an `ant_module!`
    Module,
    /// `include_ant!("colony.ant", params(odds = 31))`
    Include {
        /// The file, relative to the Rust one. `None` if the call does not start with a string.
        path: Option<String>,
        /// The bytes after the comma that follows the path. The range is empty if there are no settings.
        settings: Range<usize>,
    },
}

impl Embedded {
    /// Returns the body as a source of its own, given the `file` in which it was found. See [`excerpt`].
    pub fn source(&self, file: &Source) -> Source {
        let source = excerpt(file, self.body.clone());
        if self.kind == Kind::NamedProgram { source.exporting_constants() } else { source }
    }
}

/// Returns some bytes of a Rust file as the source of a macro's body. They keep their offsets, lines and columns.
pub fn excerpt(file: &Source, bytes: Range<usize>) -> Source {
    let offset = bytes.start;
    let source = file.excerpt(bytes).in_rust();
    let Some(path) = file.identity().or(file.path()) else { return source };
    source.with_key(SourceKey::Macro { file: path.to_owned(), offset })
}

/// Returns every ant macro of a Rust file, in order. No two overlap.
pub fn find(file: &Source) -> Vec<Embedded> {
    let tokens = tokens::tokens(file.text());
    let finder = Finder { file, is_balanced: tokens::are_balanced(&tokens), tokens };
    let mut found = Vec::new();
    // The name that was declared most recently inside the current brackets, or else around them.
    let mut name = None;
    let mut outer_names = Vec::new();
    let mut at = 0;
    while let Some(token) = finder.tokens.get(at) {
        if finder.is_call(at) {
            let open = at + 2;
            let end = finder.end_of(open, finder.tokens.len());
            match token.text {
                "ant" => found.push(finder.embedded(Kind::Program, name, open, end)),
                "include_ant" => found.push(finder.embedded(finder.include(open, end), name, open, end)),
                "ant_program" => found.extend(finder.modules(&Kind::NamedProgram, open, end)),
                _ => found.extend(finder.modules(&Kind::Module, open, end)),
            }
            at = end + usize::from(finder.closes(open, end));
            continue;
        }
        match token.text {
            "(" | "[" | "{" => outer_names.push(name),
            ")" | "]" | "}" => name = outer_names.pop().flatten(),
            _ if finder.is_declared(at) => name = Some(token),
            _ => {}
        }
        at += 1;
    }
    found
}

/// The tokens of a Rust file. The methods take and return indexes into `tokens`.
struct Finder<'a> {
    file: &'a Source,
    tokens: Vec<Token<'a>>,
    is_balanced: bool,
}

impl Finder<'_> {
    /// Returns whether a call of an ant macro starts at the token `at`.
    fn is_call(&self, at: usize) -> bool {
        matches!(&self.tokens[at..], [name, bang, open, ..]
            if matches!(name.text, "ant" | "include_ant" | "ant_module" | "ant_program")
                && bang.text == "!"
                && open.closing_bracket().is_some())
    }

    /// Returns whether the token `at` is the name in a `const`, `static`, `let` or `fn` declaration.
    fn is_declared(&self, at: usize) -> bool {
        let before = [2, 1].map(|back| at.checked_sub(back).map_or("", |at| self.tokens[at].text));
        let follows_keyword = match before {
            ["*", "const"] => false,
            [_, "const" | "let" | "fn" | "static"] | ["let" | "static", "mut"] => true,
            _ => false,
        };
        follows_keyword && self.tokens[at].is_word
    }

    /// Returns whether the token `end` is the right kind of bracket to close the token `open`.
    fn closes(&self, open: usize, end: usize) -> bool {
        self.tokens.get(end).map(|token| token.text) == self.tokens[open].closing_bracket()
    }

    fn offset(&self, at: usize) -> usize {
        self.tokens.get(at).map_or(self.file.text().len(), |token| token.bytes.start)
    }

    /// Returns the token that ends the contents of the bracket `open`, or `limit` if there is none before that.
    ///
    /// If the file's brackets are unbalanced, the contents also end at the next ant macro, or at a closing bracket
    /// that starts a line and is indented no further than the line of `open`.
    fn end_of(&self, open: usize, limit: usize) -> usize {
        let opening = &self.tokens[open];
        let mut depth = 1;
        for at in open + 1..limit {
            let token = &self.tokens[at];
            let is_closing = self.closes(open, at);
            if is_closing {
                depth -= 1;
            } else if token.text == opening.text {
                depth += 1;
            }
            let lines_up = is_closing && token.starts_line && token.indent <= opening.indent;
            if depth == 0 || (!self.is_balanced && (lines_up || self.is_call(at))) {
                return at;
            }
        }
        limit
    }

    fn embedded(&self, kind: Kind, name: Option<&Token>, open: usize, end: usize) -> Embedded {
        Embedded {
            kind,
            name: name.map_or("unnamed", |name| name.text.trim_start_matches("r#")).to_owned(),
            name_bytes: name.map(|name| name.bytes.clone()),
            line: self.file.line_of(self.offset(open) as u32),
            body: self.tokens[open].bytes.end..self.offset(end),
            is_closed: self.closes(open, end),
            is_template: self.tokens[open..end].iter().any(|token| token.text == "$"),
        }
    }

    /// Reads the arguments of an `include_ant!`.
    fn include(&self, open: usize, end: usize) -> Kind {
        let inside = &self.tokens[open + 1..end];
        let end = self.offset(end);
        let comma = inside.get(1).filter(|token| token.text == ",");
        Kind::Include {
            path: inside.first().and_then(Token::string_value),
            settings: comma.map_or(end, |comma| comma.bytes.end)..end,
        }
    }

    /// Returns each `name { ... }` of an `ant_module!` or `ant_program!`.
    fn modules(&self, kind: &Kind, call_open: usize, call_end: usize) -> Vec<Embedded> {
        let mut modules = Vec::new();
        let mut at = call_open + 1;
        while at < call_end {
            let name = &self.tokens[at - 1];
            if self.tokens[at].text == "{" && name.is_word {
                let end = self.end_of(at, call_end);
                modules.push(self.embedded(kind.clone(), Some(name), at, end));
                at = end;
            }
            at += 1;
        }
        modules
    }
}
