//! `ant!` and `include_ant!`.

use ant_core::{Brain, Report, Source, compile_with, load};
use proc_macro::{Span, TokenStream};

use crate::call::Call;
use crate::expand::constant;
use crate::files::{Files, Lack, Text, beside};
use crate::tokens::{Misuse, code, is_punct, trees};
use crate::{messages, path};

pub fn written(call: &Call) -> TokenStream {
    let files = Files::new(Text::new(call.body.clone(), "", false), &call.modules());
    let result = compile_with(files.own().source.clone(), &files.options)
        .map(|compiled| (compiled.brain, compiled.warnings));
    finish(call, &files, files.own().flattened.home, TokenStream::new(), result)
}

pub fn included(call: &Call) -> TokenStream {
    let mut statements = TokenStream::new();
    let mut rest = call.body.clone().into_iter();
    let path_tokens = trees(rest.by_ref().take_while(|tree| !is_punct(tree, ',')).collect());
    let refuse = |misuse| constant(&call.core(), messages::error(&misuse), None);
    let name = match path::evaluate(&path_tokens, &mut statements) {
        Ok(name) => name,
        Err(misuse) => return refuse(misuse),
    };
    let home = path_tokens[path_tokens.len() - 1].span();
    let Ok(path) = beside(home, &name) else { return in_unknown_folder(call) };
    let source = match Source::read(&path) {
        Ok(source) => source,
        Err(cause) => {
            return refuse(Misuse::new(&path_tokens, format!("cannot read {}: {cause}", path.display())));
        }
    };
    let mut settings = Text::new(rest.collect(), "settings", false);
    settings.flattened.home = home;
    let files = Files::new(settings, &call.modules());
    let result = load(source.with_settings(files.own().source.clone()), &files.options);
    finish(call, &files, home, statements, result.map(|loaded| (loaded.brain, loaded.warnings)))
}

/// `result` is a brain and its warnings, or the errors.
fn finish(
    call: &Call,
    files: &Files,
    home: Span,
    mut statements: TokenStream,
    result: Result<(Brain, Report), Report>,
) -> TokenStream {
    match files.lack() {
        Some(Lack::Module(name)) => return call.ask_for(&name, &files.own().flattened.path(&name)),
        Some(Lack::Folder) => return in_unknown_folder(call),
        // The module's own errors stop the build.
        Some(Lack::SoundModule) => return constant(&call.core(), TokenStream::new(), None),
        None => {}
    }
    let (Ok((_, report)) | Err(report)) = &result;
    statements.extend(messages::statements(report, files, home));
    constant(&call.core(), statements, result.as_ref().ok().map(|(brain, _)| brain))
}

/// An editor does not evaluate the constant, and so stays quiet. A build does, and so cannot take the stub for the colony.
fn in_unknown_folder(call: &Call) -> TokenStream {
    let failure =
        r#"const _: () = ::core::panic!("a path is relative to a Rust file that the macro cannot find");"#;
    constant(&call.core(), code(failure, &[]), None)
}
