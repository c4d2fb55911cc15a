//! What is known once the names are resolved.

use std::sync::Arc;

use crate::analysis::data::{Annotation, ConstructorId, DataId, DataTable, FieldId, Pairs, Ranges};
use crate::analysis::modules::namespaces::Namespaces;
use crate::base::{FileId, Map, PrimaryMap, Span, ids};
use crate::syntax::ast::{self, Name, NameId};

ids! {
    /// Something that has a name.
    DefinitionId;
    VariableId;
    FunctionId;
    /// A `const` or a `param`.
    ConstantId;
    /// A `type`.
    AliasId;
}

pub const HEADING: VariableId = VariableId(0);
pub const CARRYING: VariableId = VariableId(1);

/// What a name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Its error has been reported.
    Unknown,
    Variable(VariableId),
    Constant(ConstantId),
    /// A variant, or a struct, which is a type too.
    Constructor(ConstructorId),
    Function(FunctionId),
    Len,
    Int,
    Enum(DataId),
    Alias(AliasId),
    Field(FieldId),
    Module(FileId),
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
    /// The name.
    pub name: String,
    /// Where the name is declared. A built-in has no place, and a module has the start of its file.
    pub span: Option<Span>,
    /// The whole declaration.
    pub extent: Option<Span>,
    /// Where a local name can be used. A global has none.
    pub scope: Option<Span>,
    pub(crate) symbol: Symbol,
    /// Whether its declaration did not parse, so that little can be said of its uses.
    pub(crate) is_broken: bool,
    /// Assigning to a variable is no use of it, and nor is a function's call of itself.
    pub(crate) is_used: bool,
}

/// One occurrence of a name, where it is declared or where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// The name.
    pub span: Span,
    /// What it stands for.
    pub definition: DefinitionId,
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
    /// The whole declaration.
    pub span: Span,
    pub arguments: Vec<VariableId>,
    pub result: Option<Annotation>,
    /// Whether it can call itself, directly or not.
    pub is_recursive: bool,
}

#[derive(Debug)]
pub struct Constant {
    pub syntax: Arc<ast::Constant>,
    pub annotation: Option<Annotation>,
    /// Whether it is made only of constants, and not of itself.
    pub has_value: bool,
}

/// What is known of one call of a function.
#[derive(Debug, Default)]
pub struct CallSite {
    /// The caller's locals that each argument mentions.
    pub captures: Vec<Vec<VariableId>>,
    /// Whether the callee can lead back to this call. For a plain call, a way through a `become` does not count, since
    /// that ends the call.
    pub is_recursive: bool,
}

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
    pub pairs: Pairs,
    pub fields: Map<FieldId, DefinitionId>,
    /// What each `type` stands for.
    pub aliases: PrimaryMap<AliasId, Annotation>,
    /// The declared type of each `let` that has one, by the span of its pattern.
    pub annotated_lets: Map<Span, Annotation>,
    /// The ranges of types and patterns, whose ends are constants.
    pub ranges: Vec<Arc<ast::Range>>,
    /// By the id of the callee's name.
    pub calls: Map<NameId, CallSite>,
    /// The functions that call one another, in groups, callees first.
    pub function_order: Vec<Vec<FunctionId>>,
    /// The constants, each after those that it is made of.
    pub constant_order: Vec<ConstantId>,
}

static NO_RANGES: Ranges = Ranges(Vec::new());

/// The ranges in a type, if one is declared.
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

    pub fn definition_of(&self, variable: VariableId) -> &Definition {
        &self.definitions[self.variables[variable].definition]
    }

    pub fn ranges_of(&self, variable: VariableId) -> &Ranges {
        ranges_of(self.variables[variable].annotation.as_ref())
    }
}
