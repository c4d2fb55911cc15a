//! Describes the enums and structs that Rust gets, and writes the Rust type for each type of the ant language.

use std::collections::{BTreeMap, BTreeSet};

use ant_core::analysis::{DefinitionId, Kind, Shape, Ty};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::exports::{Definitions, Exports};
use crate::names::Namespace;

/// The longest tuple for which Rust's library implements `Debug`, `PartialEq` and the other derived traits.
const MAX_TUPLE_PARTS: usize = 12;

/// The enums and structs that become Rust types.
pub struct Types {
    by_definition: BTreeMap<DefinitionId, DataType>,
    /// The types that own a `Vec` or a `Box`, directly or not.
    on_heap: BTreeSet<DefinitionId>,
}

/// An enum, or a struct as a type with one variant.
pub struct DataType {
    pub definition: DefinitionId,
    pub name: Ident,
    pub is_struct: bool,
    pub variants: Vec<Variant>,
    /// The types that hold this type and are held by it, other than in a list. A field of such a type needs a `Box`.
    cycle: BTreeSet<DefinitionId>,
}

pub struct Variant {
    pub definition: DefinitionId,
    pub name: Ident,
    pub fields: Vec<Shape>,
    /// The definition and the name of each field of a struct. An enum's fields have neither.
    pub field_names: Vec<(DefinitionId, Ident)>,
}

/// Where a type or a value is written, which decides how it holds its parts.
#[derive(Clone, Copy)]
pub enum Context<'a> {
    /// In a `const`, where a list is a slice.
    Constant,
    /// In a place that owns its value, where a list is a `Vec`.
    Owned,
    /// In a field of this type, where a list is a `Vec` and recursion needs a `Box`.
    Field(&'a DataType),
}

impl Context<'_> {
    /// Returns the context of the elements of a list.
    pub fn in_list(self) -> Self {
        if let Context::Constant = self { self } else { Context::Owned }
    }

    pub fn needs_box(self, held: DefinitionId) -> bool {
        matches!(self, Context::Field(holder) if holder.cycle.contains(&held))
    }
}

impl DataType {
    fn new(definition: DefinitionId, definitions: Definitions) -> Self {
        let analysis = definitions.analysis;
        let is_struct = analysis.kind(definition) == Kind::Struct;
        let ty = analysis.type_of_definition(definition);
        let constructors = ty.map(Ty::constructors).unwrap_or_default();
        let names = definitions.identifiers(&constructors, &mut Namespace::reserving(&[]));
        let variants = constructors.into_iter().zip(names).map(|(definition, name)| {
            let fields = ty.map(Ty::fields).unwrap_or_default();
            let names = definitions.identifiers(&fields, &mut Namespace::reserving(&[]));
            let field_names = fields.into_iter().zip(names).collect();
            Variant { definition, name, fields: analysis.field_shapes(definition), field_names }
        });
        // `Types::claim_names` gives the type its name, once all the types are known.
        let name = format_ident!("Unnamed");
        DataType { definition, name, is_struct, variants: variants.collect(), cycle: BTreeSet::new() }
    }

    pub fn is_recursive(&self) -> bool {
        !self.cycle.is_empty()
    }

    /// Returns the expression or the pattern for one of this type's variants, given those for its fields.
    pub fn with_fields(&self, variant: &Variant, fields: impl Iterator<Item = TokenStream>) -> TokenStream {
        let type_name = &self.name;
        let variant_name = &variant.name;
        if self.is_struct {
            let names = variant.field_names.iter().map(|(_, name)| name);
            quote!(#type_name { #(#names: #fields),* })
        } else if variant.fields.is_empty() {
            quote!(#type_name::#variant_name)
        } else {
            quote!(#type_name::#variant_name(#(#fields),*))
        }
    }

    fn fields(&self) -> impl Iterator<Item = &Shape> {
        self.variants.iter().flat_map(|variant| &variant.fields)
    }
}

impl Types {
    /// Collects the types that `shapes` mention and the types of their fields, except those that Rust cannot have.
    pub fn reachable_from<'a>(shapes: impl Iterator<Item = &'a Shape>, definitions: Definitions) -> Self {
        let mut types = Types { by_definition: BTreeMap::new(), on_heap: BTreeSet::new() };
        let mut pending: Vec<_> = shapes.flat_map(|shape| declared_in(shape, true)).collect();
        while let Some(id) = pending.pop() {
            types.by_definition.entry(id).or_insert_with(|| {
                let data = DataType::new(id, definitions);
                pending.extend(data.fields().flat_map(|shape| declared_in(shape, true)));
                data
            });
        }
        types.remove_unwritable();
        types.find_cycles();
        types.find_heap_users();
        types
    }

    /// Removes each type with a field that has no Rust type, which may in turn leave other fields without one.
    fn remove_unwritable(&mut self) {
        while let Some(id) = self.find(|data| !data.fields().all(|shape| self.can_write(shape))) {
            self.by_definition.remove(&id);
        }
    }

    fn find_cycles(&mut self) {
        let held: BTreeMap<_, _> = self.all().map(|data| (data.definition, self.held_by(data))).collect();
        for (id, data) in &mut self.by_definition {
            data.cycle = held[id].iter().copied().filter(|other| held[other].contains(id)).collect();
        }
    }

    /// Returns the types that a value of `data` can hold at any depth, other than in a list.
    fn held_by(&self, data: &DataType) -> BTreeSet<DefinitionId> {
        let mut held = BTreeSet::new();
        let mut pending = vec![data];
        while let Some(holder) = pending.pop() {
            let direct = holder.fields().flat_map(|shape| declared_in(shape, false));
            pending.extend(direct.filter(|&id| held.insert(id)).map(|id| self.get(id)));
        }
        held
    }

    fn find_heap_users(&mut self) {
        while let Some(id) = self.find(|data| {
            !self.on_heap.contains(&data.definition)
                && (data.is_recursive() || !data.fields().all(|shape| self.is_copy(shape)))
        }) {
            self.on_heap.insert(id);
        }
    }

    fn find(&self, is_wanted: impl Fn(&DataType) -> bool) -> Option<DefinitionId> {
        self.all().find(|data| is_wanted(data)).map(|data| data.definition)
    }

    /// Names the types. A module's type keeps its name unless another type has it too. Then `nav::Role` becomes
    /// `NavRole`.
    pub fn claim_names(&mut self, namespace: &mut Namespace, definitions: Definitions) {
        let (own, of_modules): (Vec<_>, Vec<_>) =
            self.by_definition.keys().partition(|&&id| definitions.module_name(id).is_none());
        let mut names = definitions.identifiers(&own, namespace);
        let short_names: Vec<_> = of_modules.iter().map(|&id| definitions.name(id)).collect();
        let qualified = of_modules.iter().zip(&short_names).map(|(&id, (name, span))| {
            let is_shared = short_names.iter().filter(|(other, _)| other == name).count() > 1;
            let module = definitions.module_name(id).filter(|_| is_shared || namespace.has(name));
            (upper_camel_case(module.unwrap_or_default()) + name, *span)
        });
        let qualified: Vec<_> = qualified.collect();
        names.extend(namespace.claim(qualified));
        for (id, name) in own.into_iter().chain(of_modules).zip(names) {
            self.by_definition.entry(id).and_modify(|data| data.name = name);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &DataType> {
        self.by_definition.values()
    }

    pub fn get(&self, id: DefinitionId) -> &DataType {
        &self.by_definition[&id]
    }

    /// Returns whether there is a Rust type for `shape`.
    pub fn can_write(&self, shape: &Shape) -> bool {
        match shape {
            Shape::List(item) => self.can_write(item),
            Shape::Tuple(parts) => {
                parts.len() <= MAX_TUPLE_PARTS && parts.iter().all(|part| self.can_write(part))
            }
            Shape::Declared(id) => self.by_definition.contains_key(id),
            Shape::Other => false,
            Shape::Int | Shape::Bool | Shape::Side | Shape::Place | Shape::Cond => true,
        }
    }

    /// Returns whether the owned Rust type for `shape` is `Copy`.
    pub fn is_copy(&self, shape: &Shape) -> bool {
        match shape {
            Shape::List(_) => false,
            Shape::Tuple(parts) => parts.iter().all(|part| self.is_copy(part)),
            Shape::Declared(id) => !self.on_heap.contains(id),
            _ => true,
        }
    }

    /// Returns whether a `const` can hold every value of `shape`, with slices for the lists that are not fields.
    pub fn fits_in_const(&self, shape: &Shape) -> bool {
        declared_in(shape, true).iter().all(|id| !self.on_heap.contains(id))
    }
}

/// Returns the enums and structs that a type mentions.
fn declared_in(shape: &Shape, looks_in_lists: bool) -> Vec<DefinitionId> {
    match shape {
        Shape::List(item) if looks_in_lists => declared_in(item, looks_in_lists),
        Shape::Tuple(parts) => parts.iter().flat_map(|part| declared_in(part, looks_in_lists)).collect(),
        Shape::Declared(id) => vec![*id],
        _ => Vec::new(),
    }
}

/// Converts `food_trails` to `FoodTrails`.
fn upper_camel_case(name: &str) -> String {
    let mut converted = String::new();
    for word in name.split(|char: char| !char.is_alphanumeric()) {
        let mut chars = word.chars();
        converted.extend(chars.next().into_iter().flat_map(char::to_uppercase));
        converted.extend(chars);
    }
    converted
}

impl Exports<'_> {
    /// Returns the Rust type for a shape that [has one](Types::can_write).
    pub fn rust_type(&self, shape: &Shape, context: Context) -> TokenStream {
        let expansion_path = &self.expansion_path;
        match shape {
            Shape::Int => quote!(::core::primitive::i64),
            Shape::Bool => quote!(::core::primitive::bool),
            Shape::Side => quote!(#expansion_path::Side),
            Shape::Place => quote!(#expansion_path::Place),
            Shape::Cond => quote!(#expansion_path::Cond),
            Shape::List(item) => {
                let item = self.rust_type(item, context.in_list());
                if let Context::Constant = context {
                    quote!(&[#item])
                } else {
                    quote!(#expansion_path::Vec<#item>)
                }
            }
            Shape::Tuple(parts) => {
                let parts = parts.iter().map(|part| self.rust_type(part, context));
                quote!((#(#parts,)*))
            }
            Shape::Declared(id) => {
                let name = &self.types.get(*id).name;
                if context.needs_box(*id) { quote!(#expansion_path::Box<#name>) } else { quote!(#name) }
            }
            Shape::Other => unreachable!("an item of this type is left out"),
        }
    }
}
