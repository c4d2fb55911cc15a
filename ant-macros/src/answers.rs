//! The modules that a call has been given, each with those that it uses.
//!
//! A module takes in what it uses when it is declared, so its own paths mean what they do where they are written.

use proc_macro::{Delimiter, TokenStream, TokenTree};

use crate::tokens::{code, inside, string, unquoted};

/// The id of the module that each path leads to.
pub type Links = Vec<(String, String)>;

pub struct Module {
    /// The same in every crate that it reaches.
    pub id: String,
    /// `None` if it has errors, which its declaration has reported.
    pub program: Option<TokenStream>,
    pub links: Links,
}

#[derive(Default)]
pub struct Modules {
    pub all: Vec<Module>,
    /// Those of the call's own program.
    pub links: Links,
}

impl Modules {
    /// Each answer is a path and some modules, of which that path's comes first.
    pub fn read(answers: TokenStream) -> Modules {
        let mut modules = Modules::default();
        for answer in Vec::from_iter(answers).chunks_exact(2) {
            let given = Vec::from_iter(inside(&answer[1], Delimiter::Brace).unwrap_or_default());
            modules.links.extend(unquoted(&answer[0]).zip(given.first().and_then(unquoted)));
            for module in given.chunks_exact(3).filter_map(Module::read) {
                if modules.all.iter().all(|known| known.id != module.id) {
                    modules.all.push(module);
                }
            }
        }
        modules
    }

    /// What a module that uses these answers with.
    pub fn write_after(&self, first: &Module) -> TokenStream {
        [first].into_iter().chain(&self.all).map(Module::write).collect()
    }
}

impl Module {
    fn read(parts: &[TokenTree]) -> Option<Module> {
        let words: Vec<_> =
            inside(&parts[2], Delimiter::Bracket)?.into_iter().filter_map(|word| unquoted(&word)).collect();
        let links = words.chunks_exact(2).map(|link| (link[0].clone(), link[1].clone())).collect();
        Some(Module { id: unquoted(&parts[0])?, program: inside(&parts[1], Delimiter::Brace), links })
    }

    fn write(&self) -> TokenStream {
        let links = self.links.iter().flat_map(|(path, id)| [string(path), string(id)]).collect();
        let program =
            self.program.as_ref().map_or_else(|| code("broken", &[]), |program| code("{ __0 }", &[program]));
        code("__0 __1 [__2]", &[&string(&self.id), &program, &links])
    }
}
