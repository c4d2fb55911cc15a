//! Writes a brain as a Rust constant.

use std::collections::HashMap;

use ant_core::loader::Request;
use ant_core::{Brain, Cond, Instruction, Op, Place, Program, Side};
use proc_macro2::{Delimiter, Group, Literal, Punct, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, format_ident, quote};

/// Returns a block whose value is `brain`. `core` is the path of `ant_core`, or of a crate that re-exports it.
///
/// The block starts with `statements`, which report the compiler's diagnostics and tell Cargo when to rebuild.
pub fn block(core: &TokenStream, statements: &TokenStream, brain: &Brain) -> TokenStream {
    let expansion_path = quote!(#core::__expansion);
    let states = States(brain.states());
    let comments =
        brain.comments().iter().map(|(state, text)| quote!((#state, #expansion_path::Borrowed(#text))));
    let program = match brain.program() {
        Some(program) => {
            let program = self::program(&expansion_path, program);
            quote!(#expansion_path::Some(&#program))
        }
        None => quote!(#expansion_path::None),
    };
    quote! {{
        #statements
        const BRAIN: #expansion_path::Brain = #expansion_path::Brain {
            storage: #expansion_path::Storage::Static(#expansion_path::StaticBrain::new(
                {
                    use #expansion_path::table::*;
                    &[#states]
                },
                const { &[#(#comments),*] },
                const { #program },
            )),
        };
        BRAIN
    }}
}

/// Returns a block for a program that did not compile. `errors` are statements such as `compile_error!`, which stop
/// the build. The block still has a brain as its value, so that the code around it raises no further error.
pub fn placeholder(core: &TokenStream, errors: &TokenStream) -> TokenStream {
    // The only state, 0, jumps to itself. `Op::WAIT` is a constant for an operation that has no effect.
    const STANDING_STILL: Brain = Brain::from_static(&[Instruction::then(Op::WAIT, 0)], &[]);
    block(core, errors, &STANDING_STILL)
}

/// A brain's states, each written as `state(op, yes, no)`.
///
/// A macro runs unoptimised, and each new `TokenStream` is a call across the proc-macro bridge to rustc. So the
/// states go straight into one stream, and the tokens of each distinct operation are made once.
struct States<'a>(&'a [Instruction]);

impl ToTokens for States<'_> {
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

pub fn request(expansion_path: &TokenStream, request: &Request) -> TokenStream {
    match request {
        Request::File(name) => quote!(#expansion_path::Request::File(#expansion_path::Borrowed(#name))),
        Request::Module(path) => quote!(#expansion_path::Request::Module(#expansion_path::Borrowed(#path))),
    }
}

fn program(expansion_path: &TokenStream, program: &Program) -> TokenStream {
    let files = program.files.iter().map(|file| {
        let name = &file.name;
        let text = &file.text;
        let in_rust = file.in_rust;
        let uses = file.uses.iter().map(|(request, used)| {
            let request = self::request(expansion_path, request);
            quote!((#request, #used))
        });
        quote! {
            #expansion_path::ProgramFile {
                name: #expansion_path::Borrowed(#name),
                text: #expansion_path::Borrowed(#text),
                in_rust: #in_rust,
                uses: #expansion_path::Borrowed(&[#(#uses),*]),
            }
        }
    });
    let params = program
        .params
        .iter()
        .map(|(name, value)| quote!((#expansion_path::Borrowed(#name), #expansion_path::Borrowed(#value))));
    // The target may have a narrower `usize` than the machine that builds for it.
    let max_states = program.max_states.min(u32::MAX as usize);
    // `entry` is always `None` here, because a macro has no setting for `Options::entry`.
    quote! {
        #expansion_path::Program {
            files: #expansion_path::Borrowed(&[#(#files),*]),
            params: #expansion_path::Borrowed(&[#(#params),*]),
            entry: #expansion_path::None,
            max_states: #max_states,
        }
    }
}
