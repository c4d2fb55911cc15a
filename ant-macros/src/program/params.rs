//! Writes the struct `Params`, which has a field for each `param`.

use ant_core::Param;
use proc_macro2::TokenStream;
use quote::quote;

use super::exports::{Exports, Item};
use super::types::Context;
use super::{items, values};
use crate::docs;

/// The documentation that is added for a `param` whose type Rust does not have.
const UNTYPED_NOTE: &str =
    "\n\nRust has no type for this `param`, so `compile` checks its value. `None` keeps the default.";

/// The pieces of code for one `param`.
struct Field {
    declaration: TokenStream,
    default: TokenStream,
    /// The `param`'s full name, with the field's value as an `Option<ParamValue>`.
    setting: TokenStream,
}

pub fn definition(exports: &Exports) -> TokenStream {
    let expansion_path = &exports.expansion_path;
    let types = &exports.types;
    let is_copy = |(item, _): &(Item, _)| types.can_write(&item.shape) && types.is_copy(&item.shape);
    let derives = items::derives(exports.params.iter().all(is_copy));
    let fields: Vec<_> = exports.params.iter().map(|(item, param)| field(exports, item, param)).collect();
    let declarations = fields.iter().map(|field| &field.declaration);
    let defaults = fields.iter().map(|field| &field.default);
    let settings = fields.iter().map(|field| &field.setting);
    quote! {
        /// A value for each `param` of the program. The default has the values of [`BRAIN`](super::BRAIN).
        #derives
        pub struct Params { #(#declarations,)* }

        impl ::core::default::Default for Params {
            fn default() -> Self {
                Self { #(#defaults,)* }
            }
        }

        impl Params {
            /// Compiles the program with these values. This reads no file.
            ///
            /// # Errors
            ///
            /// Returns a report if a value is outside its range or its choices, or if the program does not compile
            /// with these values.
            pub fn compile(&self) -> ::core::result::Result<#expansion_path::Brain, #expansion_path::Report> {
                #expansion_path::compile_with_params(&super::BRAIN, [#(#settings),*])
            }
        }
    }
}

fn field(exports: &Exports, Item { definition, name, shape }: &Item, param: &Param) -> Field {
    let expansion_path = &exports.expansion_path;
    let documentation = docs::of_declaration(exports.analysis, *definition);
    let full_name = &param.name;
    let copy = quote!(::core::clone::Clone::clone(&self.#name));
    if !exports.types.can_write(shape) {
        let documentation = documentation + UNTYPED_NOTE;
        return Field {
            declaration: quote!(#[doc = #documentation] pub #name: ::core::option::Option<#expansion_path::ParamValue>),
            default: quote!(#name: #expansion_path::None),
            setting: quote!((#full_name, #copy)),
        };
    }
    let ty = exports.rust_type(shape, Context::Owned);
    let default = match exports.analysis.value_of(*definition) {
        Some(value) => exports.rust_value(&value, shape, Context::Owned),
        None => values::stand_in(),
    };
    Field {
        declaration: quote!(#[doc = #documentation] pub #name: #ty),
        default: quote!(#name: #default),
        setting: quote!((#full_name, #expansion_path::Some(::core::convert::From::from(#copy)))),
    }
}
