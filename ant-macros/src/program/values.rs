//! Writes the value of a constant or a `param` as a Rust expression.

use ant_core::ParamValue;
use ant_core::analysis::Shape;
use ant_core::syntax::escaped;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::exports::Exports;
use super::types::{Context, DataType, Variant};

impl Exports<'_> {
    /// Returns an expression of the [Rust type](Self::rust_type) for `shape`.
    ///
    /// In a program with errors, the value may not fit the shape. Such a program never runs, so the expression is then
    /// a [stand-in](stand_in).
    pub fn rust_value(&self, value: &ParamValue, shape: &Shape, context: Context) -> TokenStream {
        self.try_rust_value(value, shape, context).unwrap_or_else(stand_in)
    }

    fn try_rust_value(&self, value: &ParamValue, shape: &Shape, context: Context) -> Option<TokenStream> {
        let expansion_path = &self.expansion_path;
        Some(match (value, shape) {
            (ParamValue::Int(number), Shape::Int) => integer(*number),
            (ParamValue::Bool(truth), Shape::Bool) => quote!(#truth),
            (ParamValue::Named(name, fields), Shape::Side | Shape::Place | Shape::Cond) => {
                let ty = self.rust_type(shape, context);
                let variant = syn::parse_str::<syn::Ident>(name).ok()?;
                let marker_bit = fields.first().and_then(ParamValue::as_int).map(integer).into_iter();
                quote!(#ty::#variant #((#marker_bit))*)
            }
            (ParamValue::List(items), Shape::List(item_shape)) => {
                let items = items.iter().map(|item| self.rust_value(item, item_shape, context.in_list()));
                if let Context::Constant = context {
                    quote!(&[#(#items),*])
                } else {
                    quote!(#expansion_path::vec![#(#items),*])
                }
            }
            (ParamValue::Tuple(parts), Shape::Tuple(shapes)) => {
                let parts =
                    parts.iter().zip(shapes).map(|(part, shape)| self.rust_value(part, shape, context));
                quote!((#(#parts,)*))
            }
            (ParamValue::Named(name, fields), Shape::Declared(id)) => {
                let value = self.constructed(self.types.get(*id), name, fields)?;
                if context.needs_box(*id) { quote!(#expansion_path::Box::new(#value)) } else { value }
            }
            _ => return None,
        })
    }

    fn constructed(&self, data: &DataType, name: &str, fields: &[ParamValue]) -> Option<TokenStream> {
        let variant = data.variants.iter().find(|variant| self.name_in_values(variant) == name)?;
        let fields = fields.iter().zip(&variant.fields);
        let fields = fields.map(|(field, shape)| self.rust_value(field, shape, Context::Field(data)));
        Some(data.with_fields(variant, fields))
    }

    /// Returns the name that a [`ParamValue`] has for a variant or a struct.
    pub fn name_in_values(&self, variant: &Variant) -> String {
        escaped(&self.analysis.definition(variant.definition).name)
    }
}

/// Returns an expression of any type. `unreachable!()` would raise a warning about the code after it.
pub fn stand_in() -> TokenStream {
    quote!(::core::option::Option::unwrap(::core::option::Option::None))
}

/// Writes the sign as a token of its own, as Rust's lexer does.
fn integer(number: i64) -> TokenStream {
    let sign = (number < 0).then(|| quote!(-));
    let magnitude = Literal::u64_unsuffixed(number.unsigned_abs());
    quote!(#sign #magnitude)
}
