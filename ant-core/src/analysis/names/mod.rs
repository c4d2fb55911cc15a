//! Finds what each name means.
//!
//! [`declarations`] and [`imports`] fill the namespaces, and [`annotations`] reads the declared types. Then
//! [`bodies`] resolves the code, and [`substitution`] checks that no test is frozen into a value by mistake.

mod annotations;
mod bodies;
mod declarations;
mod imports;
mod lookup;
mod paths;
mod patterns;
mod scope;
mod substitution;
mod table;
mod unknown;

pub use lookup::is_detached_index;
pub use table::*;

use super::components::Components;
use super::data::DataTable;
use super::modules::Program;
use super::modules::namespaces::Namespaces;
use crate::base::{Code, Log, Map, PrimaryMap, Set, Span, filled};
use crate::syntax::ast::{Expr, Name, NameId};

pub fn resolve(program: &Program, log: &mut Log) -> Names {
    let names = Names {
        symbols: filled(program.parsed.names, Symbol::Unknown),
        definitions: PrimaryMap::new(),
        references: vec![],
        namespaces: Namespaces::new(program, log.budget),
        variables: PrimaryMap::new(),
        functions: PrimaryMap::new(),
        constants: PrimaryMap::new(),
        data: DataTable::built_in(),
        pairs: PrimaryMap::new(),
        fields: Map::default(),
        aliases: PrimaryMap::new(),
        annotated_lets: Map::default(),
        ranges: vec![],
        calls: Map::default(),
        function_order: vec![],
        constant_order: vec![],
    };
    let mut resolver = Resolver {
        program,
        names,
        scope: scope::Scope::default(),
        lets: TopLevelLets::default(),
        aliases: PrimaryMap::new(),
        uses: Uses::default(),
        excused: Set::default(),
        log,
    };
    let declarations = resolver.declare_all();
    resolver.import_all();
    resolver.annotate_all(declarations.clone());
    resolver.resolve_bodies(&declarations);
    resolver.order_functions();
    resolver.order_constants();
    substitution::check(&resolver.names, &resolver.uses.flows, resolver.log);
    resolver.names
}

struct Resolver<'a, 'e, 'b> {
    program: &'a Program,
    names: Names,
    scope: scope::Scope<'a>,
    lets: TopLevelLets,
    aliases: PrimaryMap<AliasId, annotations::Alias<'a>>,
    uses: Uses<'a>,
    /// Unknown names whose declaration has been missed already.
    excused: Set<&'a str>,
    log: &'e mut Log<'b>,
}

/// Functions see only the first top-level `let` of each name. Both tables are keyed by that one.
#[derive(Default)]
struct TopLevelLets {
    /// Where a second `let` shadows it, until that is reported.
    shadowed: Map<VariableId, Option<Span>>,
    /// The last of them that the top level has passed.
    latest: Map<VariableId, VariableId>,
}

/// What depends on what.
#[derive(Default)]
struct Uses<'a> {
    /// Each call in a function: the caller, the callee, and the callee's name.
    calls: Vec<(FunctionId, FunctionId, NameId)>,
    /// The callee's name in each `become`.
    roles: Set<NameId>,
    constants: Vec<(ConstantId, ConstantId)>,
    /// Each expression that is given to an argument or a `def`.
    flows: Vec<(&'a Expr, VariableId)>,
}

impl Resolver<'_, '_, '_> {
    /// Makes a definition, for which `name` is the first reference.
    fn define(&mut self, name: &Name, symbol: Symbol, extent: Span) -> DefinitionId {
        self.log.budget.keep(2 * size_of::<Definition>() + 2 * name.text.len());
        let (span, extent, is_broken) = (Some(name.span), Some(extent.to(name.span)), self.log.quiet);
        let definition = Definition {
            name: name.text.clone(),
            span,
            extent,
            scope: None,
            symbol,
            is_broken,
            is_used: false,
        };
        let id = self.names.definitions.push(definition);
        self.bind(name, id);
        id
    }

    fn new_variable(&mut self, name: &Name, storage: Storage, extent: Span) -> VariableId {
        let definition = self.define(name, Symbol::Variable(self.names.variables.next_key()), extent);
        self.names.variables.push(Variable { definition, storage, annotation: None })
    }

    fn bind(&mut self, name: &Name, definition: DefinitionId) -> Symbol {
        self.names.references.push(Reference { span: name.span, definition });
        self.names.symbols[name.id] = self.names.definitions[definition].symbol;
        self.names.symbols[name.id]
    }

    fn bind_use(&mut self, name: &Name, definition: DefinitionId) -> Symbol {
        self.names.definitions[definition].is_used = true;
        self.bind(name, definition)
    }

    /// Keeps later passes from making anything of a name that is misused. It still leads to its declaration.
    fn disown(&mut self, name: &Name) {
        self.names.symbols[name.id] = Symbol::Unknown;
    }

    fn order_functions(&mut self) {
        let Uses { calls, roles, .. } = &self.uses;
        let (mut all, mut returning) = (Vec::new(), Vec::new());
        for &(caller, callee, name) in calls {
            all.push((caller, callee));
            if !roles.contains(&name) {
                returning.push((caller, callee));
            }
        }
        let by_any_call = Components::new(self.names.functions.len(), &all);
        let by_returning_call = Components::new(self.names.functions.len(), &returning);
        for &(caller, callee, name) in calls.iter().filter(|call| by_any_call.are_together(call.0, call.1)) {
            self.names.functions[callee].is_recursive = true;
            self.names.calls.entry(name).or_default().is_recursive =
                roles.contains(&name) || by_returning_call.are_together(caller, callee);
        }
        self.names.function_order = by_any_call.members;
    }

    fn order_constants(&mut self) {
        let components = Components::new(self.names.constants.len(), &self.uses.constants);
        let mut reported = Set::default();
        for &(id, _) in
            self.uses.constants.iter().filter(|&&(user, used)| components.are_together(user, used))
        {
            let constant = &mut self.names.constants[id];
            constant.has_value = false;
            if reported.insert(components.of(id)) {
                let name = &constant.syntax.name;
                self.log.error(Code::Cycle, name.span, format!("`{}` is defined by itself", name.text));
            }
        }
        self.names.constant_order = components.members.concat();
    }
}
