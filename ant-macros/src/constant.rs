//! Writes a brain as a Rust constant.

use std::collections::HashMap;

use ant_core::loader::Request;
use ant_core::{Brain, Cond, Instruction, Op, Place, Program, Side};
use proc_macro2::{Delimiter, Group, Literal, Punct, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, format_ident, quote};

/// Returns a block that runs `statements` and has the value `brain`. The path `core` leads to `ant_core`.
pub fn block(core: &TokenStream, statements: &TokenStream, brain: &Brain) -> TokenStream {
    let names = quote!(#core::__expansion);
    let rows = Rows(brain.states());
    let comments = brain.comments().iter().map(|(state, text)| quote!((#state, #names::Borrowed(#text))));
    let program = match brain.program() {
        Some(program) => {
            let program = self::program(&names, program);
            quote!(#names::Some(&#program))
        }
        None => quote!(#names::None),
    };
    quote! {{
        #statements
        const BRAIN: #names::Brain = #names::Brain {
            storage: #names::Storage::Static(#names::StaticBrain::new(
                {
                    use #names::table::*;
                    &[#rows]
                },
                const { &[#(#comments),*] },
                const { #program },
            )),
        };
        BRAIN
    }}
}

/// Returns a block that runs `statements`, which stop the build. It still has a brain as its value, so that the code
/// around it raises no further error.
pub fn placeholder(core: &TokenStream, statements: &TokenStream) -> TokenStream {
    const STANDING_STILL: Brain = Brain::from_static(&[Instruction::then(Op::WAIT, 0)], &[]);
    block(core, statements, &STANDING_STILL)
}

/// The rows of a table. A macro runs unoptimised, and every new stream of tokens costs it a request to rustc. So the
/// rows go straight into one stream, and the tokens of each distinct operation are made once.
struct Rows<'a>(&'a [Instruction]);

impl ToTokens for Rows<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let mut operations = HashMap::<Op, Vec<TokenTree>>::new();
        let constructor = format_ident!("state");
        for &Instruction { op, yes, no } in self.0 {
            let op = operations.entry(op).or_insert_with(|| operation(op).into_iter().collect()).as_slice();
            let yes = Literal::u32_unsuffixed(yes);
            let no = Literal::u32_unsuffixed(no);
            tokens.append(constructor.clone());
            tokens.append(Group::new(Delimiter::Parenthesis, quote!(#(#op)*, #yes, #no)));
            tokens.append(Punct::new(',', Spacing::Alone));
        }
    }
}

fn operation(op: Op) -> TokenStream {
    match op {
        Op::Sense(cell, wanted) => {
            let cell = place(cell);
            let wanted = condition(wanted);
            quote!(Sense(#cell, #wanted))
        }
        Op::Mark(bit) => with_number(&quote!(Mark), bit.into()),
        Op::Unmark(bit) => with_number(&quote!(Unmark), bit.into()),
        Op::PickUp => quote!(PickUp),
        Op::Drop => quote!(Drop),
        Op::Turn(Side::Left) => quote!(Turn(Left)),
        Op::Turn(Side::Right) => quote!(Turn(Right)),
        Op::Move => quote!(Move),
        Op::Flip(odds) => with_number(&quote!(Flip), odds),
        Op::Goto => quote!(Goto),
    }
}

fn place(place: Place) -> TokenStream {
    match place {
        Place::Here => quote!(Here),
        Place::Ahead => quote!(Ahead),
        Place::LeftAhead => quote!(LeftAhead),
        Place::RightAhead => quote!(RightAhead),
    }
}

fn condition(condition: Cond) -> TokenStream {
    match condition {
        Cond::Friend => quote!(Friend),
        Cond::Foe => quote!(Foe),
        Cond::FriendWithFood => quote!(FriendWithFood),
        Cond::FoeWithFood => quote!(FoeWithFood),
        Cond::Food => quote!(Food),
        Cond::Rock => quote!(Rock),
        Cond::FoeMarker => quote!(FoeMarker),
        Cond::Home => quote!(Home),
        Cond::FoeHome => quote!(FoeHome),
        Cond::Marker(bit) => with_number(&quote!(Marker), bit.into()),
    }
}

fn with_number(variant: &TokenStream, number: u32) -> TokenStream {
    let number = Literal::u32_unsuffixed(number);
    quote!(#variant(#number))
}

fn program(names: &TokenStream, program: &Program) -> TokenStream {
    let files = program.files.iter().map(|file| {
        let name = &file.name;
        let text = &file.text;
        let in_rust = file.in_rust;
        let uses = file.uses.iter().map(|(request, used)| match request {
            Request::File(name) => quote!((#names::Request::File(#names::Borrowed(#name)), #used)),
            Request::Module(path) => quote!((#names::Request::Module(#names::Borrowed(#path)), #used)),
        });
        quote! {
            #names::ProgramFile {
                name: #names::Borrowed(#name),
                text: #names::Borrowed(#text),
                in_rust: #in_rust,
                uses: #names::Borrowed(&[#(#uses),*]),
            }
        }
    });
    let params = program.params.iter().map(|(name, value)| quote!((#names::Borrowed(#name), #value)));
    // The target may have a narrower `usize` than the machine that builds for it.
    let max_states = program.max_states.min(u32::MAX as usize);
    quote! {
        #names::Program {
            files: #names::Borrowed(&[#(#files),*]),
            params: #names::Borrowed(&[#(#params),*]),
            entry: #names::None,
            max_states: #max_states,
        }
    }
}
