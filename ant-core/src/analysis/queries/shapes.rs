//! The structure of types and the values of constants, from which `ant_program!` writes Rust items.

use super::Ty;
use crate::analysis::data::{BaseType, Type};
use crate::analysis::names::Symbol;
use crate::analysis::params::Exporter;
use crate::analysis::{Analysis, DefinitionId};
use crate::base::{FileId, ParamValue};
use crate::syntax::MAX_NESTING;

/// The structure of a type, without its ranges.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Int,
    Bool,
    Side,
    Place,
    Cond,
    List(Box<Shape>),
    Tuple(Vec<Shape>),
    /// An enum or a struct that the program declares.
    Declared(DefinitionId),
    /// A function, a type that is not fully inferred or has an error, or one that is too large to write out.
    Other,
}

#[doc(hidden)]
impl Ty<'_> {
    pub fn shape(self) -> Shape {
        if self.analysis.types.is_unknown(self.ty) { Shape::Other } else { self.shape_within(MAX_NESTING) }
    }

    fn shape_within(self, depth_left: usize) -> Shape {
        let unifier = &self.analysis.types.unifier;
        let Some(depth_left) = depth_left.checked_sub(1) else { return Shape::Other };
        let shape_of = |ty| Ty { ty: unifier.current(ty), ..self }.shape_within(depth_left);
        match self.ty {
            Type::INT => Shape::Int,
            Type::BOOL => Shape::Bool,
            Type::SIDE => Shape::Side,
            Type::PLACE => Shape::Place,
            Type::COND => Shape::Cond,
            Type { list_depth: list_depth @ 1.., base } => {
                Shape::List(Box::new(shape_of(Type { list_depth: list_depth - 1, base })))
            }
            Type { base: BaseType::Pair(_), .. } => match unifier.parts(self.ty) {
                (parts, Type::EMPTY_TUPLE) => Shape::Tuple(parts.into_iter().map(shape_of).collect()),
                _ => Shape::Other,
            },
            _ => self.declaration().map_or(Shape::Other, Shape::Declared),
        }
    }
}

#[doc(hidden)]
impl Analysis {
    /// Returns the shapes of the fields of a variant or a struct.
    pub fn field_shapes(&self, id: DefinitionId) -> Vec<Shape> {
        let Symbol::Constructor(constructor) = self.definition(id).symbol else { return vec![] };
        let fields = &self.names.data.constructors[constructor].fields;
        fields.iter().map(|field| Ty { analysis: self, ty: field.annotation.ty }.shape()).collect()
    }

    /// Returns the value of a `const` or a `param`, unless it has an error or is larger than a `param` may be.
    pub fn value_of(&self, id: DefinitionId) -> Option<ParamValue> {
        let Symbol::Constant(constant) = self.definition(id).symbol else { return None };
        let mut exporter = Exporter { interner: &self.constants.interner, data: &self.names.data, parts: 0 };
        exporter.export(self.constants.values[constant]?, 0)
    }

    /// Returns the name under which the module of `file` was first imported, or `None` for a file of the program
    /// itself.
    pub fn module_name(&self, file: FileId) -> Option<&str> {
        let module = self.program.file(file).module;
        (module != 0).then(|| self.program.file(module).name.as_str())
    }
}
