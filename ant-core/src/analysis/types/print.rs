//! Prints types for error messages and signatures.

use super::table::Types;
use crate::analysis::data::{BaseType, Ranges, Type, TypeVariable};
use crate::analysis::names::Names;
use crate::analysis::values::operations::Bounds;
use crate::base::PrimaryMap;
use crate::syntax::MAX_NESTING;
use crate::syntax::ast::RangeId;

/// Once the text is longer than this, the rest of a tuple or a function is left out.
const MAX_LENGTH: usize = 200;

/// Prints types in the language's syntax. Type variables are named `T`, `U` and so on, in order of appearance.
pub struct Printer<'a> {
    types: &'a Types,
    names: &'a Names,
    bounds: Option<&'a PrimaryMap<RangeId, Option<Bounds>>>,
    /// The type variables that have been given a letter.
    named_variables: Vec<TypeVariable>,
}

impl<'a> Printer<'a> {
    pub fn new(types: &'a Types, names: &'a Names) -> Self {
        Printer { types, names, bounds: None, named_variables: vec![] }
    }

    /// Makes the printer show declared ranges, such as `0..=5`, where it would show `int`.
    pub fn with_bounds(self, bounds: &'a PrimaryMap<RangeId, Option<Bounds>>) -> Self {
        Printer { bounds: Some(bounds), ..self }
    }

    pub fn ty(&mut self, ty: Type) -> String {
        self.declared(ty, &Ranges::default())
    }

    /// Prints a declared type, with its ranges in place of its `int`s.
    pub fn declared(&mut self, ty: Type, ranges: &Ranges) -> String {
        let mut text = String::new();
        self.write(&mut text, ty, ranges);
        text
    }

    fn write(&mut self, text: &mut String, ty: Type, ranges: &Ranges) {
        let ty = self.types.unifier.current(ty);
        let depth = (ty.list_depth as usize).min(MAX_NESTING);
        *text += &"[".repeat(depth);
        match ty.base {
            BaseType::Int => match ranges.whole().and_then(|range| self.bounds?[range]) {
                Some((least, most)) => *text += &format!("{least}..={most}"),
                None => *text += "int",
            },
            BaseType::Nothing => *text += "block",
            BaseType::Error => *text += "_",
            BaseType::Data(id) => *text += &self.names.data.types[id].name,
            BaseType::Variable(id) => *text += &self.letter(id),
            BaseType::Function(_) => self.write_function(text, Type::of(ty.base)),
            BaseType::Pair(_) | BaseType::EmptyTuple => self.write_tuple(text, Type::of(ty.base), ranges),
        }
        *text += &"]".repeat(depth);
    }

    fn write_tuple(&mut self, text: &mut String, tuple: Type, ranges: &Ranges) {
        let (parts, rest) = self.types.unifier.parts(tuple);
        let mut is_whole = rest == Type::EMPTY_TUPLE;
        *text += "(";
        for (position, &part) in (0..).zip(&parts) {
            if text.len() > MAX_LENGTH {
                is_whole = false;
                break;
            }
            self.write(text, part, &ranges.part(position));
            *text += ", ";
        }
        if is_whole && !parts.is_empty() {
            // A tuple of one part keeps its comma, as in `(int,)`.
            text.truncate(text.len() - if parts.len() == 1 { 1 } else { 2 });
        }
        *text += if is_whole { ")" } else { "..)" };
    }

    fn write_function(&mut self, text: &mut String, function: Type) {
        let Some((arguments, result)) = self.types.unifier.signature(function) else { return };
        *text += "fun(";
        for (position, &argument) in arguments.iter().enumerate() {
            if position > 0 {
                *text += ", ";
            }
            if text.len() > MAX_LENGTH {
                *text += "..";
                break;
            }
            self.write(text, argument, &Ranges::default());
        }
        *text += ")";
        if result != Type::NOTHING {
            *text += " -> ";
            if text.len() > MAX_LENGTH {
                *text += "..";
            } else {
                self.write(text, result, &Ranges::default());
            }
        }
    }

    fn letter(&mut self, id: TypeVariable) -> String {
        let index = self.named_variables.iter().position(|&seen| seen == id).unwrap_or_else(|| {
            self.named_variables.push(id);
            self.named_variables.len() - 1
        });
        ["T", "U", "V", "W"].get(index).map_or_else(|| format!("T{index}"), |letter| letter.to_string())
    }
}
