//! Infers and checks types, in the manner of Hindley and Milner.
//!
//! Functions are inferred callees first, a recursive group at a time, and are then polymorphic in whatever
//! is still open. A `def` or a top-level `let` has one type for the whole program.

mod commands;
mod exhaustive;
mod expressions;
pub mod print;
mod unify;

use std::collections::HashMap;

use crate::base::Span;
use crate::base::{Code, Diagnostic};
use crate::data::{Annotation, ConstructorId, DataTable, Type};
use crate::names::{FunctionId, Names};
use crate::syntax::ast::Program;
use unify::Unifier;

/// A field of a struct.
pub type FieldId = (ConstructorId, u32);

pub struct Types {
    pub variables: Vec<Type>,
    results: Vec<Type>,
    /// What each `.name` selects, by the id of the name.
    pub fields: HashMap<usize, FieldId>,
}

pub fn infer(program: &Program, names: &Names, errors: &mut Vec<Diagnostic>) -> Types {
    let mut unifier = Unifier::default();
    let mut declared =
        |annotation: Option<Annotation>, global| annotation.map_or_else(|| unifier.fresh(global), |it| it.ty);
    let variables =
        names.variables.iter().map(|it| declared(it.annotation, it.storage.is_global())).collect();
    let results = names.functions.iter().map(|it| declared(it.result, false)).collect();
    let owners = owners(&names.data);
    let types = Types { variables, results, fields: HashMap::new() };
    let finished = vec![false; names.functions.len()];
    let mut checker = Checker { names, types, unifier, owners, finished, function: None, errors };
    for group in &names.groups {
        group.iter().for_each(|&id| checker.function(id));
        group.iter().for_each(|&id| checker.finished[id] = true);
    }
    checker.function = None;
    checker.block(&program.main);

    let Checker { mut types, mut unifier, .. } = checker;
    types.variables.iter_mut().chain(&mut types.results).for_each(|ty| *ty = unifier.resolve(*ty));
    types
}

fn owners(data: &DataTable) -> HashMap<&str, Vec<FieldId>> {
    let mut owners: HashMap<_, Vec<_>> = HashMap::new();
    for (id, constructor) in data.constructors() {
        for (index, field) in (0..).zip(&constructor.fields) {
            field.name.iter().for_each(|name| owners.entry(name.as_str()).or_default().push((id, index)));
        }
    }
    owners
}

struct Checker<'a> {
    names: &'a Names<'a>,
    types: Types,
    unifier: Unifier,
    /// The structs that have a field of each name, in the order of their declarations.
    owners: HashMap<&'a str, Vec<FieldId>>,
    /// The functions whose types are settled, and so polymorphic.
    finished: Vec<bool>,
    function: Option<FunctionId>,
    errors: &'a mut Vec<Diagnostic>,
}

impl Checker<'_> {
    fn show(&mut self, ty: Type) -> String {
        match self.unifier.resolve(ty) {
            Type::NOTHING => "no value".to_owned(),
            ty => format!("`{}`", print::show(ty, self.names, &mut Vec::new())),
        }
    }

    /// Requires `found` to be `wanted`. `who` is the subject of the message: "`turn`", "the condition".
    fn require(&mut self, found: Type, wanted: Type, span: Span, who: impl FnOnce() -> String) -> bool {
        let fits = self.unifier.unify(found, wanted);
        if !fits {
            let message =
                format!("{} needs {}, but this has {}", who(), self.described(wanted), self.described(found));
            let help = self.constants_of(wanted);
            self.errors.push(Diagnostic { help, ..Diagnostic::error(Code::TypeMismatch, span, message) });
        }
        fits
    }

    fn constants_of(&mut self, ty: Type) -> Option<String> {
        let ty @ (Type::SIDE | Type::PLACE | Type::COND) = self.unifier.resolve(ty) else { return None };
        Some(self.names.data.describe(ty))
    }

    fn described(&mut self, ty: Type) -> String {
        let shown = self.show(ty);
        if shown.starts_with('`') { format!("type {shown}") } else { shown }
    }
}
