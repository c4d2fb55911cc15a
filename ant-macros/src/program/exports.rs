//! Chooses the declarations of a program that become Rust items, and their names.

use ant_core::analysis::{DefinitionId, Kind, Shape, Ty};
use ant_core::{Analysis, Param, ParamValue};
use proc_macro2::{Ident, Span, TokenStream};

use super::types::Types;
use crate::loader::Inputs;
use crate::names::Namespace;

/// Everything of a program that Rust code can see.
pub struct Exports<'a> {
    pub analysis: &'a Analysis,
    /// The path of `ant_core::__expansion`.
    pub expansion_path: TokenStream,
    pub types: Types,
    pub aliases: Vec<Item>,
    pub constants: Vec<(Item, ParamValue)>,
    pub params: Vec<(Item, &'a Param)>,
    /// The program's own types and constants that Rust cannot have.
    pub left_out: Vec<DefinitionId>,
}

/// A type alias, a constant or a `param`.
pub struct Item {
    pub definition: DefinitionId,
    pub name: Ident,
    pub shape: Shape,
}

/// Looks up what an item needs to know about a definition.
#[derive(Clone, Copy)]
pub struct Definitions<'a> {
    pub analysis: &'a Analysis,
    inputs: &'a Inputs<'a>,
}

impl<'a> Exports<'a> {
    pub fn new(analysis: &'a Analysis, inputs: &'a Inputs, expansion_path: TokenStream) -> Self {
        let definitions = Definitions { analysis, inputs };
        let params = params(definitions);
        let own = definitions.own(&[Kind::Enum, Kind::Struct, Kind::Type, Kind::Const]);
        let own_shapes: Vec<_> = own.iter().map(|&id| definitions.shape(id)).collect();
        let needed = own_shapes.iter().chain(params.iter().map(|(item, _)| &item.shape));
        let mut types = Types::reachable_from(needed, definitions);

        let mut alias_ids = Vec::new();
        let mut constant_ids = Vec::new();
        let mut values = Vec::new();
        let mut left_out = Vec::new();
        for (&id, shape) in own.iter().zip(&own_shapes) {
            match (analysis.kind(id), analysis.value_of(id)) {
                _ if !types.can_write(shape) => left_out.push(id),
                (Kind::Type, _) => alias_ids.push(id),
                (Kind::Const, Some(value)) => {
                    constant_ids.push(id);
                    values.push(value);
                }
                (Kind::Const, None) => left_out.push(id),
                _ => {}
            }
        }

        let mut type_namespace = Namespace::reserving(&["Params", "types"]);
        let aliases = definitions.items(&alias_ids, &mut type_namespace);
        types.claim_names(&mut type_namespace, definitions);
        let constants = definitions.items(&constant_ids, &mut Namespace::reserving(&["BRAIN"]));
        let constants = constants.into_iter().zip(values).collect();
        Exports { analysis, expansion_path, types, aliases, constants, params, left_out }
    }
}

/// Returns each `param` as a field. Like a macro's settings, a field has the short name of a module's `param` unless
/// that is ambiguous. Then `nav::odds` becomes `nav_odds`.
fn params(definitions: Definitions<'_>) -> Vec<(Item, &Param)> {
    let analysis = definitions.analysis;
    let declared = definitions.of_kinds(&[Kind::Param]);
    let mut params = Vec::new();
    for param in analysis.params() {
        let has_value = |id: &&DefinitionId| {
            analysis.definition(**id).extent.is_some_and(|extent| extent.contains(param.span))
        };
        params.extend(declared.iter().find(has_value).map(|&id| (id, param)));
    }
    // The program's own `param`s come first, so that they keep their names.
    params.sort_by_key(|&(id, _)| definitions.module_name(id).is_some());
    let names = params.iter().map(|&(id, param)| {
        let (short_name, span) = definitions.name(id);
        let is_unambiguous =
            Param::find(analysis.params(), &short_name).is_some_and(|found| found.name == param.name);
        (if is_unambiguous { short_name } else { param.name.replace("::", "_") }, span)
    });
    let names = Namespace::reserving(&[]).claim(names);
    let field = |((definition, param), name)| {
        (Item { definition, name, shape: definitions.shape(definition) }, param)
    };
    params.into_iter().zip(names).map(field).collect()
}

impl<'a> Definitions<'a> {
    /// Returns the declarations of these kinds in every module. Built-ins and the aliases of `use ... as` are not
    /// declarations.
    fn of_kinds(self, kinds: &[Kind]) -> Vec<DefinitionId> {
        let analysis = self.analysis;
        let is_declared = |&id: &DefinitionId| {
            kinds.contains(&analysis.kind(id))
                && analysis.definition(id).span.is_some()
                && analysis.original(id) == id
        };
        analysis.definitions().map(|(id, _)| id).filter(is_declared).collect()
    }

    /// Returns the declarations of these kinds in the program's own files, outside its tests.
    fn own(self, kinds: &[Kind]) -> Vec<DefinitionId> {
        let mut own = self.of_kinds(kinds);
        let is_in_test = |span: ant_core::Span| self.analysis.syntax(span.file).is_test_code(span);
        own.retain(|&id| {
            self.module_name(id).is_none() && !self.analysis.definition(id).span.is_some_and(is_in_test)
        });
        own
    }

    /// Returns the name of the module that declares `id`, or `None` if the program itself does.
    pub fn module_name(self, id: DefinitionId) -> Option<&'a str> {
        self.analysis.module_name(self.analysis.definition(id).span?.file)
    }

    fn shape(self, id: DefinitionId) -> Shape {
        self.analysis.type_of_definition(id).map_or(Shape::Other, Ty::shape)
    }

    /// Returns the name of a definition, and the span for its identifier.
    ///
    /// The span has the location of the declaration, to which rustc's messages and an editor can then lead. It still
    /// counts as generated by a macro, so lints pass over it.
    pub fn name(self, id: DefinitionId) -> (String, Span) {
        let definition = self.analysis.definition(id);
        let token = definition.span.and_then(|span| self.inputs.own_token(self.analysis.sources(), span));
        (
            definition.name.clone(),
            token.map_or(Span::call_site(), |token| Span::call_site().located_at(token)),
        )
    }

    /// Returns an identifier in `namespace` for each definition.
    pub fn identifiers(self, ids: &[DefinitionId], namespace: &mut Namespace) -> Vec<Ident> {
        namespace.claim(ids.iter().map(|&id| self.name(id)))
    }

    fn items(self, ids: &[DefinitionId], namespace: &mut Namespace) -> Vec<Item> {
        let named = ids.iter().zip(self.identifiers(ids, namespace));
        named.map(|(&definition, name)| Item { definition, name, shape: self.shape(definition) }).collect()
    }
}
