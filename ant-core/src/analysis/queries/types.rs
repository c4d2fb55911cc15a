//! The types of expressions and definitions.

use std::fmt;

use crate::analysis::data::{Base, FieldId, Type};
use crate::analysis::names::Symbol;
use crate::analysis::{Analysis, DefinitionId};
use crate::syntax::ast::Expr;

/// The type of a value. It displays as a program would spell it.
#[derive(Clone, Copy)]
pub struct Ty<'a> {
    analysis: &'a Analysis,
    ty: Type,
}

impl Ty<'_> {
    /// Whether it is the type of a block, or of a call with no result.
    pub fn is_nothing(self) -> bool {
        self.ty == Type::NOTHING
    }

    /// Whether it can still be any type.
    pub fn is_open(self) -> bool {
        matches!(self.ty, Type { lists: 0, base: Base::Variable(_) })
    }

    /// Whether it is a list, a tuple or a struct.
    pub fn has_parts(self) -> bool {
        self.ty.lists > 0 || matches!(self.ty.base, Base::Pair(_)) || !self.fields().is_empty()
    }

    /// Its enum or its struct, or that of its elements.
    pub fn declaration(self) -> Option<DefinitionId> {
        let (Base::Data(data), names) = (self.ty.base, &self.analysis.names) else { return None };
        let constructor = Symbol::Constructor(names.data.types[data].first);
        let with = |symbol| names.definitions.keys().find(|&id| names.definitions[id].symbol == symbol);
        with(Symbol::Enum(data)).or_else(|| with(constructor))
    }

    /// The variants of an enum, or the constructor of a struct.
    pub fn constructors(self) -> Vec<DefinitionId> {
        let names = &self.analysis.names;
        let builds_it = |symbol| matches!(symbol, Symbol::Constructor(id) if Type::data(names.data.constructors[id].data) == self.ty);
        let mut found: Vec<_> =
            names.definitions.keys().filter(|&id| builds_it(names.definitions[id].symbol)).collect();
        found.retain(|&id| self.analysis.original(id) == id);
        found
    }

    /// The fields of a struct.
    pub fn fields(self) -> Vec<DefinitionId> {
        let (Type { lists: 0, base: Base::Data(data) }, names) = (self.ty, &self.analysis.names) else {
            return vec![];
        };
        let fields = |id| (0..).map_while(move |index| names.fields.get(&FieldId(id, index)).copied());
        names.data.types[data].constructors().flat_map(fields).collect()
    }

    /// The known parts of a tuple.
    pub fn parts(self) -> Vec<Self> {
        let parts = self.analysis.types.unifier.parts(self.ty).0;
        parts.into_iter().map(|ty| Ty { ty: self.analysis.types.unifier.current(ty), ..self }).collect()
    }
}

impl fmt::Display for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.analysis.printer().ty(self.ty))
    }
}

impl fmt::Debug for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[doc(hidden)]
impl Analysis {
    fn known(&self, ty: Type) -> Option<Ty<'_>> {
        Some(Ty { analysis: self, ty: self.types.unifier.current(ty) })
            .filter(|found| found.ty != Type::ERROR)
    }

    /// The type of an expression of this analysis. `None` if an error has left it unknown.
    pub fn type_of(&self, expr: &Expr) -> Option<Ty<'_>> {
        self.known(self.types.expressions[expr.id])
    }

    /// The type that its place asks for, even if the expression is missing.
    pub fn expected_type(&self, expr: &Expr) -> Option<Ty<'_>> {
        self.known(self.types.expected[expr.id])
    }

    /// The type of a value, or of what a function or a constructor gives. For a type, that type.
    pub fn type_of_definition(&self, id: DefinitionId) -> Option<Ty<'_>> {
        self.known(match self.definition(id).symbol {
            Symbol::Variable(id) => self.types.variables[id],
            Symbol::Constant(id) => self.types.constants[id],
            Symbol::Function(id) => self.types.results[id],
            Symbol::Constructor(id) => Type::data(self.names.data.constructors[id].data),
            Symbol::Enum(id) => Type::data(id),
            Symbol::Alias(id) => self.names.aliases[id].ty,
            Symbol::Field(id) => self.names.data.field(id).annotation.ty,
            Symbol::Len | Symbol::Int => Type::INT,
            Symbol::Module(_) | Symbol::Label | Symbol::Unknown => Type::ERROR,
        })
    }
}
