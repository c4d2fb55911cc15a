//! Writes a program's enums, structs, type aliases and constants as Rust items.

use ant_core::analysis::Shape;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::exports::{Exports, Item};
use super::types::{Context, DataType, Variant};
use crate::docs;

/// Returns the attribute that derives every standard trait that a type of plain data can have.
pub fn derives(is_copy: bool) -> TokenStream {
    let copy = is_copy.then(|| quote!(::core::marker::Copy,));
    quote! {
        #[derive(
            ::core::clone::Clone,
            #copy
            ::core::fmt::Debug,
            ::core::cmp::PartialEq,
            ::core::cmp::Eq,
            ::core::cmp::PartialOrd,
            ::core::cmp::Ord,
            ::core::hash::Hash,
        )]
    }
}

/// Returns the definition of each enum and struct, with its conversion to a `ParamValue`.
pub fn types(exports: &Exports) -> TokenStream {
    let items = exports.types.all().map(|data| {
        let documentation = docs::of_declaration(exports.analysis, data.definition);
        let derives = derives(exports.types.is_copy(&Shape::Declared(data.definition)));
        let name = &data.name;
        let members = data.variants.iter().map(|variant| members(exports, data, variant));
        let keyword = if data.is_struct { quote!(struct) } else { quote!(enum) };
        let conversion = conversion(exports, data);
        quote! {
            #[doc = #documentation]
            #derives
            pub #keyword #name { #(#members)* }

            #conversion
        }
    });
    items.collect()
}

/// Returns one variant of an enum, or all the fields of a struct.
fn members(exports: &Exports, data: &DataType, variant: &Variant) -> TokenStream {
    let types = variant.fields.iter().map(|shape| exports.rust_type(shape, Context::Field(data)));
    if data.is_struct {
        let fields = variant.field_names.iter().zip(types).map(|((definition, name), ty)| {
            let documentation = docs::of_declaration(exports.analysis, *definition);
            quote!(#[doc = #documentation] pub #name: #ty,)
        });
        return fields.collect();
    }
    let documentation = docs::of_declaration(exports.analysis, variant.definition);
    let name = &variant.name;
    let fields = (!variant.fields.is_empty()).then(|| quote!((#(#types),*)));
    quote!(#[doc = #documentation] #name #fields,)
}

fn conversion(exports: &Exports, data: &DataType) -> TokenStream {
    let expansion_path = &exports.expansion_path;
    let name = &data.name;
    let arms = data.variants.iter().map(|variant| {
        let variables: Vec<_> =
            (0..variant.fields.len()).map(|index| format_ident!("field_{index}")).collect();
        let pattern = data.with_fields(variant, variables.iter().map(|variable| quote!(#variable)));
        let name = exports.name_in_values(variant);
        quote! {
            #pattern => Self::Named(
                ::core::convert::From::from(#name),
                #expansion_path::vec![#(::core::convert::From::from(#variables)),*],
            ),
        }
    });
    let of_box = data.is_recursive().then(|| {
        quote! {
            impl ::core::convert::From<#expansion_path::Box<#name>> for #expansion_path::ParamValue {
                fn from(value: #expansion_path::Box<#name>) -> Self {
                    ::core::convert::From::from(*value)
                }
            }
        }
    });
    quote! {
        impl ::core::convert::From<#name> for #expansion_path::ParamValue {
            fn from(value: #name) -> Self {
                match value { #(#arms)* }
            }
        }

        #of_box
    }
}

pub fn aliases(exports: &Exports) -> TokenStream {
    let items = exports.aliases.iter().map(|Item { definition, name, shape }| {
        let documentation = docs::of_declaration(exports.analysis, *definition);
        let ty = exports.rust_type(shape, Context::Owned);
        quote!(#[doc = #documentation] pub type #name = #ty;)
    });
    items.collect()
}

/// Returns each constant. One whose type needs the heap cannot be a `const`, and is built when it is first read.
pub fn constants(exports: &Exports) -> TokenStream {
    let expansion_path = &exports.expansion_path;
    let items = exports.constants.iter().map(|(Item { definition, name, shape }, value)| {
        let documentation = docs::of_declaration(exports.analysis, *definition);
        let context = if exports.types.fits_in_const(shape) { Context::Constant } else { Context::Owned };
        let ty = exports.rust_type(shape, context);
        let value = exports.rust_value(value, shape, context);
        let item = if let Context::Constant = context {
            quote!(const #name: #ty = #value;)
        } else {
            quote!(static #name: #expansion_path::LazyLock<#ty> = #expansion_path::LazyLock::new(|| #value);)
        };
        quote!(#[doc = #documentation] pub #item)
    });
    items.collect()
}
