//! `ant_module!`.

use std::hash::{DefaultHasher, Hash, Hasher};

use ant_core::analysis::Kind;
use ant_core::syntax::ast::Settings;
use ant_core::{Analysis, Code, Diagnostic, Report, analyse};
use proc_macro::{Delimiter, TokenStream, TokenTree};

use crate::answers::Module;
use crate::call::{Call, answer};
use crate::files::{Files, Lack, Text};
use crate::messages;
use crate::tokens::{Misuse, code, inside, is_punct, string, trees};

const USAGE: &str = "expected a module, as in `ant_module! { pub nav { fun go() { move } } }`";

/// `#[attribute] pub name { program }`
struct Declaration {
    docs: TokenStream,
    attributes: TokenStream,
    visibility: TokenStream,
    name: TokenTree,
    program: TokenStream,
}

pub fn declared(call: &Call) -> TokenStream {
    let tokens = trees(call.body.clone());
    let each: Vec<_> = tokens.split_inclusive(|tree| inside(tree, Delimiter::Brace).is_some()).collect();
    match each[..] {
        [only] => Declaration::read(only)
            .map_or_else(|misuse| messages::error(&misuse), |module| module.expand(call)),
        // Each is a call of its own, so that one can use another.
        _ => each.into_iter().map(|module| call.with_body(&module.iter().cloned().collect())).collect(),
    }
}

impl Declaration {
    fn read(tokens: &[TokenTree]) -> Result<Declaration, Misuse> {
        let (mut rest, mut docs, mut attributes) = (tokens, TokenStream::new(), TokenStream::new());
        while let [hash, attribute, after @ ..] = rest
            && let Some(content) = inside(attribute, Delimiter::Bracket).filter(|_| is_punct(hash, '#'))
        {
            let is_doc = content.into_iter().next().is_some_and(|name| name.to_string() == "doc");
            if is_doc { &mut docs } else { &mut attributes }.extend([hash.clone(), attribute.clone()]);
            rest = after;
        }
        let [visibility @ .., name @ TokenTree::Ident(_), body] = rest else {
            return Err(Misuse::new(rest, USAGE));
        };
        let is_visibility = match visibility {
            [] => name.to_string() != "pub",
            [word, within @ ..] => {
                word.to_string() == "pub"
                    && within.iter().all(|tree| inside(tree, Delimiter::Parenthesis).is_some())
            }
        };
        let program = inside(body, Delimiter::Brace)
            .filter(|_| is_visibility)
            .ok_or_else(|| Misuse::new(rest, USAGE))?;
        Ok(Declaration {
            docs,
            attributes,
            visibility: visibility.iter().cloned().collect(),
            name: name.clone(),
            program,
        })
    }

    fn expand(self, call: &Call) -> TokenStream {
        let modules = call.modules();
        let files = Files::new(Text::new(self.program.clone(), "", false), &modules);
        let analysis = analyse(files.own().source.clone(), &files.options);
        let (statements, is_sound) = match files.lack() {
            Some(Lack::Module(name)) => {
                let request = call.ask_for(&name, &files.own().flattened.path(&name));
                return [self.attributes, request].into_iter().collect();
            }
            Some(lack) => (TokenStream::new(), matches!(lack, Lack::Folder)),
            None => {
                let report = report(&analysis);
                (messages::statements(&report, &files, self.name.span()), !report.has_errors())
            }
        };
        let id = self.id(&files.own().flattened.text);
        let module = Module {
            id: id.clone(),
            program: is_sound.then_some(self.program),
            links: modules.links.clone(),
        };
        // Only what is exported can be reached from another crate, and it lands at the root under a name of its own.
        let export = code(if self.visibility.to_string() == "pub" { "#[macro_export]" } else { "" }, &[]);
        let template = format!(
            "__0 const _: () = {{ __1 }};
             __0 __2 #[doc(hidden)] #[allow(unused_macros, non_local_definitions)] macro_rules! {id} {{ __3 }}
             __0 __4 #[doc = __5] #[doc(inline)] #[allow(unused_imports, clippy::single_component_path_imports)] __6 use {id} as __7;"
        );
        let (rule, contents) = (answer(&modules.write_after(&module)), string(&contents(&analysis)));
        code(
            &template,
            &[
                &self.attributes,
                &statements,
                &export,
                &rule,
                &self.docs,
                &contents,
                &self.visibility,
                &self.name.into(),
            ],
        )
    }

    /// It differs between two modules that only look alike, in two crates or in two places of one.
    fn id(&self, text: &str) -> String {
        let (mut hasher, span) = (DefaultHasher::new(), self.name.span());
        let file = span.file();
        let package = ["CARGO_PKG_NAME", "CARGO_PKG_VERSION"].map(|variable| std::env::var(variable).ok());
        let folders: Vec<_> = std::path::Path::new(&file).iter().rev().take(3).collect();
        (package, folders, span.line(), span.column(), text).hash(&mut hasher);
        format!("__ant_module_{}_{:016x}", self.name.to_string().trim_start_matches("r#"), hasher.finish())
    }
}

/// What a module declares is there for its users, so only its locals can be unused.
fn report(analysis: &Analysis) -> Report {
    let is_local = |found: &Diagnostic| {
        let name = analysis.reference_at(found.span.file, found.span.start);
        name.is_some_and(|name| analysis.definition(name.definition).scope.is_some())
    };
    let kept = analysis
        .diagnostics()
        .iter()
        .filter(|found| found.is_error() || found.code == Code::UnusedName && is_local(found));
    let settings = analysis.syntax(0).settings.as_ref().map(Settings::refusal_in_a_module);
    Report::new(analysis.sources().clone(), settings.into_iter().chain(kept.cloned()).collect())
}

/// A listing for rustdoc.
fn contents(analysis: &Analysis) -> String {
    let mut listing = String::new();
    for (id, definition) in analysis.definitions() {
        let is_shown = matches!(
            analysis.kind(id),
            Kind::Function | Kind::Const | Kind::Param | Kind::Enum | Kind::Struct | Kind::Type
        );
        if is_shown && definition.span.is_some_and(|span| span.file == 0) {
            let docs = analysis.documentation(id).unwrap_or_default();
            listing.extend(docs.lines().map(|line| format!("/// {line}\n")));
            listing += &format!("{}\n\n", analysis.signature(id));
        }
    }
    format!(
        "\nA module of the ant language, for a `use` inside `ant!`.\n\n```text\n{}\n```",
        listing.trim_end()
    )
}
