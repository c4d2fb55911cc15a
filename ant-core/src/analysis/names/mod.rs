//! Name resolution: takes the parsed files, and returns [`Names`], which links each name to its definition.
//!
//! [`declarations`] and [`imports`] fill the namespaces, [`overrides`] links each override to its original, and
//! [`annotations`] resolves the declared types. [`bodies`] then resolves the code with a stack of lexical scopes.
//! Finally, [`ordering`] sorts the functions and constants by their dependencies, and [`substitution`] checks the
//! tests that are passed by name.

mod annotations;
mod bodies;
mod declarations;
mod exports;
mod function_values;
mod imports;
mod lookup;
mod ordering;
mod overrides;
mod paths;
mod patterns;
mod scope;
mod substitution;
mod table;
mod unknown;

pub(super) use lookup::is_detached_index;
pub use table::*;

use super::data::DataTable;
use super::modules::ParsedProgram;
use super::modules::namespaces::Namespaces;
use crate::base::{Log, Map, PrimaryMap, Set, Span, filled};
use crate::syntax::ast::{Expr, ExprId, Name};

/// Resolves every name in the program. A name that has an error gets [`Symbol::Unknown`].
pub(super) fn resolve(program: &ParsedProgram, log: &mut Log) -> Names {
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
        routine_captures: Map::default(),
        function_values: Map::default(),
        passed_over: Map::default(),
        function_order: vec![],
        constant_order: vec![],
    };
    let mut resolver = Resolver {
        program,
        names,
        scope: scope::Scope::default(),
        lets: TopLevelLets::default(),
        aliases: PrimaryMap::new(),
        dependencies: Dependencies::default(),
        read_forms: Map::default(),
        suppressed: Set::default(),
        log,
    };
    let declarations = resolver.declare_all();
    resolver.import_all();
    resolver.link_overrides(&declarations);
    resolver.annotate_all(declarations.clone());
    resolver.resolve_bodies(&declarations);
    resolver.inherit_signatures();
    resolver.declare_function_values();
    resolver.order_functions();
    resolver.find_recursion();
    resolver.order_constants();
    substitution::check(&resolver.names, &resolver.dependencies.flows, resolver.log);
    resolver.names
}

/// The state of name resolution. Each submodule adds methods to it.
struct Resolver<'a, 'e, 'b> {
    program: &'a ParsedProgram,
    names: Names,
    scope: scope::Scope<'a>,
    lets: TopLevelLets,
    aliases: PrimaryMap<AliasId, annotations::AliasState<'a>>,
    dependencies: Dependencies<'a>,
    /// How each argument was first read.
    read_forms: Map<VariableId, (scope::ReadForm, Span)>,
    /// The names that are not reported as unknown, because a failed import or a missing `let` has been reported
    /// instead.
    suppressed: Set<&'a str>,
    log: &'e mut Log<'b>,
}

/// Tracks top-level `let`s that share a name. Functions see only the first `let` of each name, and both tables are
/// keyed by that variable.
#[derive(Default)]
struct TopLevelLets {
    /// The span of the second `let` of the name. It becomes `None` once the shadowing has been reported.
    shadowed: Map<VariableId, Option<Span>>,
    /// The last `let` of the name that the top level has passed.
    latest: Map<VariableId, VariableId>,
}

/// The dependencies that are collected while resolving, for the steps that follow.
#[derive(Default)]
struct Dependencies<'a> {
    /// Each call in a function, direct or not, with its caller.
    calls: Vec<(FunctionId, &'a Expr)>,
    /// The call in each `become`.
    become_calls: Set<ExprId>,
    /// Each name of a function that is used as a value, with the function that it is written in.
    function_values: Vec<(Option<FunctionId>, &'a Name)>,
    /// Each constant, paired with each constant that it mentions.
    constants: Vec<(ConstantId, ConstantId)>,
    /// Each expression that is passed as an argument or stored in a `def`, with the variable that receives it.
    flows: Vec<(&'a Expr, VariableId)>,
}

impl Resolver<'_, '_, '_> {
    /// Adds a definition, with `name` as its first reference. `extent` is the whole declaration.
    fn define(&mut self, name: &Name, symbol: Symbol, extent: Span) -> DefinitionId {
        self.log.budget.keep(2 * size_of::<Definition>() + 2 * name.text.len());
        let definition = Definition {
            name: name.text.clone(),
            span: Some(name.span),
            extent: Some(extent.to(name.span)),
            scope: None,
            symbol,
            has_syntax_error: self.log.quiet,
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

    /// Records that `name` refers to `definition`, or to its override if it has one, and returns that symbol.
    fn bind(&mut self, name: &Name, mut definition: DefinitionId) -> Symbol {
        let mut symbol = self.names.definitions[definition].symbol;
        if let Symbol::Function(original) = symbol
            && let Some(replacement) =
                self.names.functions.get(original).and_then(|function| function.replacement)
        {
            symbol = Symbol::Function(replacement);
            // A name that `use ... as` gave to the original still refers to that `use`.
            if definition == self.names.functions[original].definition {
                definition = self.names.functions[replacement].definition;
            }
        }
        self.names.references.push(Reference { span: name.span, definition });
        self.names.symbols[name.id] = symbol;
        symbol
    }

    /// Binds `name` to `definition`, and marks the definition as used.
    fn bind_use(&mut self, name: &Name, definition: DefinitionId) -> Symbol {
        self.names.definitions[definition].is_used = true;
        self.bind(name, definition)
    }

    /// Makes later passes ignore a misused name. Its reference stays, so an editor can still find the declaration.
    fn mark_unresolved(&mut self, name: &Name) {
        self.names.symbols[name.id] = Symbol::Unknown;
    }
}
