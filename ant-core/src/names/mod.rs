//! Finds what each name means.
//!
//! [`declarations`] collects everything global, [`bodies`] resolves the code against it, [`call_graph`]
//! finds recursion, and [`substitution`] checks that no test is frozen into a value by mistake.

mod bodies;
mod call_graph;
mod declarations;
mod lookup;
mod substitution;

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::base::Diagnostic;
use crate::base::Span;
use crate::compiler::Param;
use crate::data::{Annotation, Bounds, ConstructorId, DataTable};
use crate::syntax::ast::{self, Expr, Name, Program};

pub type VariableId = usize;
pub type FunctionId = usize;

pub const HEADING: VariableId = 0;
pub const CARRYING: VariableId = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Its error has been reported.
    Unknown,
    Variable(VariableId),
    /// An index into [`Names::params`].
    Param(usize),
    Constructor(ConstructorId),
    Function(FunctionId),
    Len,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    BuiltIn,
    Def,
    TopLevel,
    Local,
    /// An argument that is computed once, at the call.
    ByValue,
    /// An argument that is read as `[name]`.
    ByName,
}

impl Storage {
    pub fn is_global(self) -> bool {
        matches!(self, Storage::BuiltIn | Storage::Def | Storage::TopLevel)
    }
}

#[derive(Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub span: Span,
    pub storage: Storage,
    pub annotation: Option<Annotation>,
}

impl Variable<'_> {
    pub fn bounds(&self) -> Option<Bounds> {
        self.annotation?.bounds
    }
}

#[derive(Debug)]
pub struct Function<'a> {
    pub syntax: &'a ast::Function,
    pub span: Span,
    pub arguments: Vec<VariableId>,
    pub result: Option<Annotation>,
    /// Whether it can call itself, directly or not.
    pub recursive: bool,
}

/// What is known of one call of a function.
#[derive(Debug, Default)]
pub struct CallSite {
    /// The caller's locals that each argument mentions.
    pub captures: Vec<Vec<VariableId>>,
    /// Whether the callee can lead back to this call.
    pub recursive: bool,
}

#[derive(Debug)]
pub struct Names<'a> {
    symbols: Vec<Symbol>,
    /// By the id of the callee's name.
    pub calls: HashMap<usize, CallSite>,
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    /// The functions that call one another, in groups, callees first.
    pub groups: Vec<Vec<FunctionId>>,
    pub params: Vec<Param>,
    pub data: DataTable,
    /// Names that are declared and never used.
    pub unused: Vec<Unused<'a>>,
    /// The declarations, by their spans, that something uses.
    read: HashSet<Span>,
}

#[derive(Debug)]
pub struct Unused<'a> {
    pub name: &'a str,
    pub span: Span,
    pub global: bool,
}

impl Names<'_> {
    pub fn symbol(&self, name: &Name) -> Symbol {
        self.symbols[name.id]
    }

    pub fn is_read(&self, variable: &Variable) -> bool {
        self.read.contains(&variable.span)
    }

    pub fn variable(&self, name: &Name) -> Option<VariableId> {
        match self.symbol(name) {
            Symbol::Variable(id) => Some(id),
            _ => None,
        }
    }
}

/// Resolves a program, with `overrides` for its `param`s.
pub fn resolve<'a>(
    program: &'a Program,
    overrides: &BTreeMap<String, i64>,
    errors: &mut Vec<Diagnostic>,
) -> Names<'a> {
    let mut resolver = Resolver {
        program,
        names: Names {
            symbols: vec![Symbol::Unknown; program.name_count],
            calls: HashMap::new(),
            variables: vec![],
            functions: vec![],
            groups: vec![],
            params: vec![],
            data: DataTable::built_in(),
            unused: vec![],
            read: HashSet::new(),
        },
        globals: HashMap::new(),
        defs: HashMap::new(),
        types: HashMap::new(),
        shadowed: HashMap::new(),
        scope: bodies::Scope::default(),
        calls: vec![],
        flows: vec![],
        errors,
    };
    resolver.declare_all(overrides);
    resolver.resolve_bodies();
    call_graph::find_recursion(&mut resolver.names, &resolver.calls);
    substitution::check(&resolver.names, &resolver.flows, resolver.errors);
    resolver.list_unused();
    resolver.names
}

/// A call of `callee` that is written in `caller`, or at the top level.
struct CallEdge {
    caller: Option<FunctionId>,
    callee: FunctionId,
    name_id: usize,
}

struct Resolver<'a, 'e> {
    program: &'a Program,
    names: Names<'a>,
    /// Everything that a bare name or a call can mean from inside a function. A built-in has no span.
    globals: HashMap<String, (Symbol, Option<Span>)>,
    defs: HashMap<&'a str, VariableId>,
    types: HashMap<String, declarations::NamedType<'a>>,
    /// The top-level `let`s that a later one shadows, and where it does.
    shadowed: HashMap<VariableId, Span>,
    scope: bodies::Scope<'a>,
    calls: Vec<CallEdge>,
    /// Each expression that is given to an argument or a `def`.
    flows: Vec<(&'a Expr, VariableId)>,
    errors: &'e mut Vec<Diagnostic>,
}

impl<'a> Resolver<'a, '_> {
    fn bind(&mut self, name: &Name, symbol: Symbol) {
        self.names.symbols[name.id] = symbol;
    }

    fn new_variable(
        &mut self,
        name: &'a Name,
        storage: Storage,
        annotation: Option<Annotation>,
    ) -> VariableId {
        let id = self.names.variables.len();
        self.names.variables.push(Variable { name: &name.text, span: name.span, storage, annotation });
        self.bind(name, Symbol::Variable(id));
        id
    }

    fn list_unused(&mut self) {
        let names = &mut self.names;
        let variables = names.variables.iter().filter(|it| it.storage != Storage::BuiltIn);
        names.unused.extend(variables.map(|it| Unused {
            name: it.name,
            span: it.span,
            global: it.storage.is_global(),
        }));
        names.unused.retain(|it| !it.name.starts_with('_') && !names.read.contains(&it.span));
    }
}
