//! The result of name resolution.

use std::sync::Arc;

use crate::analysis::data::{Annotation, ConstructorId, DataId, DataTable, FieldId, Pairs, Ranges};
use crate::analysis::modules::ParsedProgram;
use crate::analysis::modules::namespaces::Namespaces;
use crate::base::{FileId, Map, PrimaryMap, Span, ids};
use crate::syntax::ast::{self, Expr, ExprId, ExprKind, Name, NameId};

ids! {
    /// The id of a [`Definition`].
    DefinitionId;
    VariableId;
    FunctionId;
    /// A `const` or a `param`.
    ConstantId;
    /// A type alias, which `type` declares.
    AliasId;
}

pub const HEADING: VariableId = VariableId(0);
pub const CARRYING: VariableId = VariableId(1);

/// What a name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A name whose error has been reported.
    Unknown,
    Variable(VariableId),
    Constant(ConstantId),
    /// A variant, or a struct, which is a type too.
    Constructor(ConstructorId),
    Function(FunctionId),
    /// The built-in function `len`.
    Len,
    /// The built-in type `int`.
    Int,
    Enum(DataId),
    Alias(AliasId),
    Field(FieldId),
    Module(FileId),
    /// The label of a loop.
    Label,
}

impl Symbol {
    pub fn is_callable(self) -> bool {
        matches!(self, Symbol::Function(_) | Symbol::Constructor(_) | Symbol::Len)
    }
}

/// Something that has a name: built in, declared, or given another name by `use ... as`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Definition {
    /// The name, without any path.
    pub name: String,
    /// The span of the name in its declaration. A built-in has none, and a module has the start of its file.
    pub span: Option<Span>,
    /// The span of the whole declaration.
    pub extent: Option<Span>,
    /// The span in which a local name is visible. A global has none.
    pub scope: Option<Span>,
    pub(crate) symbol: Symbol,
    /// Whether the declaration did not parse, in which case errors about its uses are suppressed.
    pub(crate) has_syntax_error: bool,
    /// Whether anything uses the definition. An assignment to a variable does not count, nor does a function's call
    /// of itself.
    pub(crate) is_used: bool,
}

/// One occurrence of a name, where it is declared or where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The span of the name.
    pub span: Span,
    /// The definition that the name refers to.
    pub definition: DefinitionId,
}

/// How a variable is declared, which decides where its value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// `heading` or `carrying`.
    BuiltIn,
    /// A `def`, which is global and is read as `!name`.
    Def,
    /// A `let` at the top level, which functions can read.
    TopLevel,
    Local,
    /// An argument that is computed once, at the call.
    ByValue,
    /// An argument that is read as `[name]`, and is evaluated again at each read.
    ByName,
}

impl Storage {
    pub fn is_global(self) -> bool {
        matches!(self, Storage::BuiltIn | Storage::Def | Storage::TopLevel)
    }

    pub fn is_argument(self) -> bool {
        matches!(self, Storage::ByValue | Storage::ByName)
    }
}

#[derive(Debug)]
pub struct Variable {
    pub definition: DefinitionId,
    pub storage: Storage,
    pub annotation: Option<Annotation>,
}

#[derive(Debug)]
pub struct Function {
    pub syntax: Arc<ast::Function>,
    pub definition: DefinitionId,
    /// The span of the whole declaration.
    pub span: Span,
    pub arguments: Vec<VariableId>,
    pub result: Option<Annotation>,
    /// Whether the function can call itself, directly or not.
    pub is_recursive: bool,
    /// The function that this one overrides.
    pub original: Option<FunctionId>,
    /// The function that overrides this one. Every call of this function resolves to that one instead.
    pub replacement: Option<FunctionId>,
}

#[derive(Debug)]
pub struct Constant {
    pub syntax: Arc<ast::Constant>,
    pub annotation: Option<Annotation>,
    /// Whether the constant can be evaluated: it parsed, uses only constants, and does not depend on itself.
    pub has_value: bool,
}

/// What is known of one call of a function.
#[derive(Debug, Default)]
pub struct CallSite {
    /// The caller's locals that each argument mentions.
    pub captures: Vec<Vec<VariableId>>,
    /// Whether the callee can lead back to this call. For a plain call, a route through a `become` does not count,
    /// since `become` ends the call.
    pub is_recursive: bool,
}

/// Every definition of a program, and the meaning of every name in it.
#[derive(Debug)]
pub struct Names {
    pub symbols: PrimaryMap<NameId, Symbol>,
    pub definitions: PrimaryMap<DefinitionId, Definition>,
    pub references: Vec<Reference>,
    pub namespaces: Namespaces<DefinitionId>,
    pub variables: PrimaryMap<VariableId, Variable>,
    pub functions: PrimaryMap<FunctionId, Function>,
    pub constants: PrimaryMap<ConstantId, Constant>,
    pub data: DataTable,
    /// The cells of the tuple types in annotations.
    pub pairs: Pairs,
    /// The definition of each field of a struct.
    pub fields: Map<FieldId, DefinitionId>,
    /// The type that each alias stands for.
    pub aliases: PrimaryMap<AliasId, Annotation>,
    /// The declared type of each `let` that has one, by the span of its pattern.
    pub annotated_lets: Map<Span, Annotation>,
    /// The ranges of types and patterns, whose ends are constants.
    pub ranges: Vec<Arc<ast::Range>>,
    /// Each call of a function, keyed by the id of the callee's name.
    pub calls: Map<NameId, CallSite>,
    /// The variables of its test that each routine of a `red` or a `black` uses.
    pub routine_captures: Map<ExprId, Vec<VariableId>>,
    /// The constructor that stands for each function that is used as a value. Their ids are consecutive.
    pub function_values: Map<FunctionId, ConstructorId>,
    /// Each local that has the name of a function, with a call of that function in its scope, or else with the
    /// pattern of a `match` that declares it.
    pub passed_over: Map<VariableId, Span>,
    /// The strongly connected components of the call graph, callees first.
    pub function_order: Vec<Vec<FunctionId>>,
    /// The constants, each after the constants that it depends on.
    pub constant_order: Vec<ConstantId>,
}

static NO_RANGES: Ranges = Ranges(Vec::new());

/// Returns the ranges in a declared type, which are empty if no type is declared.
pub fn ranges_of(annotation: Option<&Annotation>) -> &Ranges {
    annotation.map_or(&NO_RANGES, |annotation| &annotation.ranges)
}

impl Names {
    pub fn symbol(&self, name: &Name) -> Symbol {
        self.symbols[name.id]
    }

    pub fn variable(&self, name: &Name) -> Option<VariableId> {
        if let Symbol::Variable(id) = self.symbol(name) { Some(id) } else { None }
    }

    pub fn function(&self, call: &ast::Call) -> Option<FunctionId> {
        if let Symbol::Function(id) = self.symbol(&call.callee.name) { Some(id) } else { None }
    }

    /// Returns whether `expr` calls a function that is computed: the value of a variable, of a constant or of an
    /// expression.
    pub fn is_indirect_call(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Call(call) => {
                matches!(self.symbol(&call.callee.name), Symbol::Variable(_) | Symbol::Constant(_))
            }
            kind => matches!(kind, ExprKind::Apply(..)),
        }
    }

    /// Returns whether `expr` is a call of a `fun`, direct or not.
    pub fn calls_function(&self, expr: &Expr) -> bool {
        self.is_indirect_call(expr)
            || matches!(&expr.kind, ExprKind::Call(call) if self.function(call).is_some())
    }

    /// Returns the function that `constructor` stands for, if it is a function value.
    pub fn function_of(&self, constructor: ConstructorId) -> Option<FunctionId> {
        let (_, first) = self.function_values.first()?;
        let (&function, _) = self.function_values.get_index(constructor.0.checked_sub(first.0)? as usize)?;
        Some(function)
    }

    /// Returns the name of a definition, prefixed with its module's name if it is a global of an imported module. The
    /// standard library's names get no prefix, and an override has the name of its original.
    pub fn qualified_name(&self, program: &ParsedProgram, id: DefinitionId) -> String {
        let mut definition = &self.definitions[id];
        if let Symbol::Function(function) = definition.symbol
            && let Some(original) = self.functions[function].original
        {
            definition = &self.definitions[self.functions[original].definition];
        }
        if let Some(span) = definition.span
            && definition.scope.is_none()
        {
            let id = program.file(span.file).module;
            let module = program.file(id);
            if id != 0 && !module.is_standard {
                return format!("{}::{}", module.name, definition.name);
            }
        }
        definition.name.clone()
    }

    pub fn definition_of(&self, variable: VariableId) -> &Definition {
        &self.definitions[self.variables[variable].definition]
    }

    pub fn ranges_of(&self, variable: VariableId) -> &Ranges {
        ranges_of(self.variables[variable].annotation.as_ref())
    }
}
