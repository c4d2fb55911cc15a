//! The path of an `include_ant!`. A macro's input is not expanded first, so `concat!` and `env!` are done here.

use proc_macro::{TokenStream, TokenTree};

use crate::tokens::{Misuse, code, is_punct, string, trees, unquoted};

const USAGE: &str = "`include_ant!` starts with a path, as in `include_ant!(\"colony.ant\")`\n\
                     help: it can be a string literal, or be made of them with `concat!` and `env!`";

/// The string that the tokens make. `statements` gets what makes Cargo build again when a variable has changed.
pub fn evaluate(tokens: &[TokenTree], statements: &mut TokenStream) -> Result<String, Misuse> {
    let misuse = || Misuse::new(tokens, USAGE);
    let [.., name, bang, TokenTree::Group(arguments)] = tokens else {
        return tokens.first().filter(|_| tokens.len() == 1).and_then(unquoted).ok_or_else(misuse);
    };
    let arguments = trees(arguments.stream());
    let mut arguments = arguments.split(|tree| is_punct(tree, ',')).filter(|argument| !argument.is_empty());
    match &*name.to_string() {
        _ if !is_punct(bang, '!') => Err(misuse()),
        "concat" => arguments.map(|argument| evaluate(argument, statements)).collect(),
        "env" => {
            let variable = evaluate(arguments.next().ok_or_else(misuse)?, statements)?;
            statements.extend(code(
                "const _: ::core::option::Option<&str> = ::core::option_env!(__0);",
                &[&string(&variable)],
            ));
            std::env::var(&variable)
                .map_err(|_| Misuse::new(tokens, format!("the environment has no `{variable}`")))
        }
        _ => Err(misuse()),
    }
}
