//! Types, printed for a person.

use super::Types;
use crate::analysis::data::{Base, Ranges, Type, TypeVariable};
use crate::analysis::names::Names;
use crate::analysis::values::operations::Bounds;
use crate::base::PrimaryMap;
use crate::syntax::MAX_NESTING;
use crate::syntax::ast::RangeId;

/// Past this, the rest of a tuple is left out.
const LONGEST: usize = 200;

/// Spells types as a program would. Open ones are `T`, `U` and so on, in the order in which it meets them.
pub struct Printer<'a> {
    types: &'a Types,
    names: &'a Names,
    bounds: Option<&'a PrimaryMap<RangeId, Option<Bounds>>>,
    open: Vec<TypeVariable>,
}

impl<'a> Printer<'a> {
    pub fn new(types: &'a Types, names: &'a Names) -> Self {
        Printer { types, names, bounds: None, open: vec![] }
    }

    pub fn with_bounds(self, bounds: &'a PrimaryMap<RangeId, Option<Bounds>>) -> Self {
        Printer { bounds: Some(bounds), ..self }
    }

    pub fn ty(&mut self, ty: Type) -> String {
        self.declared(ty, &Ranges::default())
    }

    /// A type with its ranges in the place of its `int`s.
    pub fn declared(&mut self, ty: Type, ranges: &Ranges) -> String {
        let mut text = String::new();
        self.write(&mut text, ty, ranges);
        text
    }

    fn write(&mut self, text: &mut String, ty: Type, ranges: &Ranges) {
        let ty = self.types.unifier.current(ty);
        let depth = (ty.lists as usize).min(MAX_NESTING);
        *text += &"[".repeat(depth);
        match ty.base {
            Base::Int => match ranges.whole().and_then(|range| self.bounds?[range]) {
                Some((least, most)) => *text += &format!("{least}..={most}"),
                None => *text += "int",
            },
            Base::Nothing => *text += "block",
            Base::Error => *text += "_",
            Base::Data(id) => *text += &self.names.data.types[id].name,
            Base::Variable(id) => *text += &self.letter(id),
            Base::Pair(_) | Base::End => self.write_tuple(text, Type::of(ty.base), ranges),
        }
        *text += &"]".repeat(depth);
    }

    fn write_tuple(&mut self, text: &mut String, tuple: Type, ranges: &Ranges) {
        let (parts, rest) = self.types.unifier.parts(tuple);
        let mut is_whole = rest == Type::END;
        *text += "(";
        for (position, &part) in (0..).zip(&parts) {
            if text.len() > LONGEST {
                is_whole = false;
                break;
            }
            self.write(text, part, &ranges.part(position));
            *text += ", ";
        }
        if is_whole && !parts.is_empty() {
            text.truncate(text.len() - if parts.len() == 1 { 1 } else { 2 });
        }
        *text += if is_whole { ")" } else { "..)" };
    }

    fn letter(&mut self, id: TypeVariable) -> String {
        let index = self.open.iter().position(|&seen| seen == id).unwrap_or_else(|| {
            self.open.push(id);
            self.open.len() - 1
        });
        ["T", "U", "V", "W"].get(index).map_or_else(|| format!("T{index}"), |letter| letter.to_string())
    }
}
