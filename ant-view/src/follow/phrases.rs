//! Splits a file into phrases: short runs of its words, which do not depend on layout, comments or punctuation.

use ant_core::syntax::parse;
use ant_core::syntax::token::TokenKind;
use ant_core::table::{self, Format};
use ant_core::{MAX_SOURCE_BYTES, Source, Span};

use crate::wire::Language;

/// A command or the head of a block in a program, an instruction or a label in a table, or a line of any other file.
#[derive(Debug, Default)]
pub struct Phrase {
    pub words: Vec<String>,
    /// The line of each word. It is empty for a phrase that runs nothing, and only helps to tell its neighbours apart.
    pub lines: Vec<usize>,
    /// The name of the outermost function that the phrase is in.
    pub function: Option<String>,
}

impl Phrase {
    fn landmark(word: &str) -> Self {
        Phrase { words: vec![word.to_owned()], ..Phrase::default() }
    }

    fn push(&mut self, source: &Source, word: Span) {
        self.words.push(source.text()[word.range()].to_owned());
        self.lines.push(source.line_of(word.start));
    }

    fn on_line(text: &str, line: usize) -> Self {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).map(str::to_owned).collect();
        Phrase { lines: vec![line; words.len()], words, function: None }
    }
}

pub fn phrases(source: &Source, language: Language) -> Vec<Phrase> {
    let mut phrases = match language {
        Language::Ant => of_program(source),
        Language::Table => of_table(source),
        Language::Other => {
            source.text().lines().zip(1..).map(|(text, line)| Phrase::on_line(text, line)).collect()
        }
    };
    phrases.retain(|phrase| !phrase.words.is_empty());
    phrases
}

fn of_program(source: &Source) -> Vec<Phrase> {
    use TokenKind::{CloseBrace, Do, Done, Else, Label, Name, Number, OpenBrace, Semicolon, Text, Then};

    let (file, _) = parse(source);
    let functions =
        file.block.commands.iter().filter_map(|command| Some((command.span, command.function()?)));
    let mut functions = functions.peekable();
    let mut phrases = Vec::new();
    let mut phrase = Phrase::default();
    for token in &file.tokens {
        while functions.next_if(|(span, _)| span.end <= token.span.start).is_some() {}
        let around = functions.peek().filter(|(span, _)| span.contains(token.span));
        let function = around.map(|(_, function)| function.name.text.clone());
        match token.kind {
            Semicolon | OpenBrace | Do | Then => phrases.push(std::mem::take(&mut phrase)),
            // `move else { ... }` is another command than `move`, so the `else` is part of its phrase.
            Else if !phrase.words.is_empty() => {
                phrase.push(source, token.span);
                phrases.push(std::mem::take(&mut phrase));
            }
            CloseBrace | Done | Else => {
                let word = if token.kind == Else { "else" } else { "}" };
                phrases.push(std::mem::take(&mut phrase));
                phrases.push(Phrase { function, ..Phrase::landmark(word) });
            }
            kind if kind.is_keyword() || matches!(kind, Name | Number | Text | Label) => {
                phrase.push(source, token.span);
                phrase.function = function;
            }
            _ => {}
        }
    }
    phrases.push(phrase);
    phrases
}

/// Leaves out the targets of jumps and the numbers at the ends of labels, since one new state can change them all.
fn of_table(source: &Source) -> Vec<Phrase> {
    let table = match table::detect(source) {
        Some(Format::Numbered) => table::read_numbered(source.clone(), MAX_SOURCE_BYTES),
        _ => table::read_labelled(source.clone()),
    };
    let Ok(table) = table else { return vec![] };
    let mut phrases = Vec::new();
    for ((state, instruction), span) in (0..).zip(table.brain.states()).zip(&table.spans) {
        for label in table.brain.labels_of(state) {
            phrases.push(Phrase::landmark(label.trim_end_matches(|letter: char| letter.is_ascii_digit())));
        }
        phrases.push(Phrase::on_line(&instruction.op.to_string(), source.line_of(span.start)));
    }
    phrases
}
