//! What comes before the user's tokens in a call of a macro, and how a call asks for a module.
//!
//! A macro cannot read another item. But an `ant_module!` makes a `macro_rules!` that hands its tokens to any
//! callback. So a call that lacks a module expands to a call of that, and is called again with the module added:
//!
//! ```text
//! ant! { @[path of ant_core] @{ "routes::nav" { its modules } ... } the user's tokens }
//! ```

use proc_macro::{Delimiter, TokenStream};

use crate::answers::Modules;
use crate::tokens::{code, inside, is_punct, string};

pub struct Call {
    /// The name of the macro.
    name: &'static str,
    /// The facade gives its own path, since its user may not depend on `ant_core` by that name.
    facade: Option<TokenStream>,
    /// What the modules that have been asked for have answered.
    answers: TokenStream,
    pub body: TokenStream,
}

impl Call {
    pub fn new(name: &'static str, input: TokenStream) -> Self {
        let mut body = input;
        let mut take = |delimiter| {
            let mut rest = body.clone().into_iter();
            let part =
                inside(&rest.next().filter(|first| is_punct(first, '@')).and(rest.next())?, delimiter)?;
            body = rest.collect();
            Some(part)
        };
        let (facade, answers) = (take(Delimiter::Bracket), take(Delimiter::Brace).unwrap_or_default());
        Call { name, facade, answers, body }
    }

    /// The path of `ant_core`, or of a crate that exports the same.
    pub fn core(&self) -> TokenStream {
        self.facade.clone().unwrap_or_else(|| code("::ant_core", &[]))
    }

    pub fn modules(&self) -> Modules {
        Modules::read(self.answers.clone())
    }

    /// The path of this macro, and what starts every call of it.
    fn callback(&self) -> [TokenStream; 2] {
        match &self.facade {
            Some(facade) => {
                [code(&format!("__0::__macros::{}", self.name), &[facade]), code("@[__0]", &[facade])]
            }
            None => [code(&format!("::ant_macros::{}", self.name), &[]), TokenStream::new()],
        }
    }

    /// A call of the same macro on other tokens.
    pub fn with_body(&self, body: &TokenStream) -> TokenStream {
        let [path, start] = self.callback();
        code("__0! { __1 __2 }", &[&path, &start, body])
    }

    /// A call of the module at `path`, which the program spells as `name`.
    pub fn ask_for(&self, name: &str, path: &TokenStream) -> TokenStream {
        let [callback, start] = self.callback();
        code(
            "__0! { [__1] [__2] { __3 __4 } __5 }",
            &[path, &callback, &start, &self.answers, &string(name), &self.body],
        )
    }
}

/// The one rule of a module's macro, which answers [`Call::ask_for`] with `modules`.
pub fn answer(modules: &TokenStream) -> TokenStream {
    let rule = "([$($callback:tt)*] [$($start:tt)*] { $($answers:tt)* } $($body:tt)*) => {
        $($callback)*! { $($start)* @{ $($answers)* { __0 } } $($body)* }
    };";
    code(rule, &[modules])
}
