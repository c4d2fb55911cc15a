//! The Rust that a brain becomes.

use std::borrow::Cow;
use std::fmt::Write;

use ant_core::{Brain, Instruction, Op, Program};
use proc_macro::{Delimiter, TokenStream};

use crate::tokens::{code, enclosed};

/// A block that runs `statements`, and ends in the brain. With none it ends in a stub, so that no other error follows.
pub fn constant(core: &TokenStream, statements: TokenStream, brain: Option<&Brain>) -> TokenStream {
    let (mut states, stub) = (String::new(), [Instruction::then(Op::WAIT, 0)]);
    for Instruction { op, yes, no } in brain.map_or(&stub[..], Brain::states) {
        write!(states, "Instruction {{ op: {op:?}, yes: {yes}, no: {no} }},")
            .expect("a string takes any text");
    }
    let comments =
        list(brain.map_or(&[], Brain::comments), |(state, text)| format!("({state}, {})", borrowed(text)));
    let program = brain
        .and_then(Brain::program)
        .map_or("None".to_owned(), |program| format!("Some(&{})", remembered(program)));
    // The macro runs unoptimised, so rustc lexes a large table far faster than its tokens could be built.
    let items = format!(
        "const COMMENTS: &[Comment] = {comments};
         const PROGRAM: Option<&Program> = {program};
         const BRAIN: Brain = Brain::from_macro(&[{states}], COMMENTS, PROGRAM);
         BRAIN"
    );
    let items = items.parse().expect("a brain prints as Rust");
    enclosed(
        Delimiter::Brace,
        [statements, code("use __0::__expansion::*;", &[core]), items].into_iter().collect(),
    )
}

fn list<T>(items: &[T], item: impl Fn(&T) -> String) -> String {
    format!("&[{}]", items.iter().map(item).collect::<Vec<_>>().join(", "))
}

fn borrowed(text: &str) -> String {
    format!("Borrowed({text:?})")
}

fn remembered(Program { files, requests, params, max_states, .. }: &Program) -> String {
    let files = list(files, |file| {
        format!(
            "ProgramFile {{ name: {}, text: {}, in_rust: {} }}",
            borrowed(&file.name),
            borrowed(&file.text),
            file.in_rust
        )
    });
    let pair = |(name, number): &(Cow<str>, i64)| format!("({}, {number})", borrowed(name));
    let (requests, params) =
        (list(requests, |(path, file)| format!("({}, {file})", borrowed(path))), list(params, pair));
    let max_states = (*max_states).min(u32::MAX as usize);
    format!(
        "Program {{ files: Borrowed({files}), requests: Borrowed({requests}), params: Borrowed({params}), entry: None, max_states: {max_states} }}"
    )
}
