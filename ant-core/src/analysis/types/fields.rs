//! The typing rules of field access, as in `pose.x` and `pair.0`.

use super::TypeChecker;
use super::unify::Constraints;
use crate::analysis::data::{BaseType, FieldId, MAX_TYPE_PARTS, Type, tuple};
use crate::analysis::names::{Names, Reference};
use crate::base::suggest::spelling_fix;
use crate::base::{Code, Diagnostic, FileId, Map, Set};
use crate::syntax::ast::{Expr, Name};

/// Finds structs by the names of their fields, since `pose.x` may be the only clue to the type of `pose`.
pub struct FieldIndex<'a> {
    /// The fields of each name, in the order of their structs.
    by_field: Map<&'a str, Vec<FieldId>>,
    /// A cache of the files that each module uses, directly or not.
    reachable_files: Map<FileId, Set<FileId>>,
    /// The reference that each resolved `.name` makes to its field.
    pub references: Vec<Reference>,
}

impl<'a> FieldIndex<'a> {
    pub fn new(names: &'a Names) -> Self {
        let mut by_field: Map<_, Vec<_>> = Map::default();
        for (id, constructor) in names.data.constructors.iter() {
            for (index, field) in (0..).zip(&constructor.fields) {
                if let Some(name) = &field.name {
                    by_field.entry(name.as_str()).or_default().push(FieldId(id, index));
                }
            }
        }
        FieldIndex { by_field, reachable_files: Map::default(), references: vec![] }
    }
}

impl TypeChecker<'_, '_> {
    /// Infers the type of `base.name`.
    pub(super) fn field(&mut self, base: &Expr, name: &Name) -> Type {
        let found = self.expr(base);
        let found = self.resolve(found);
        let candidates = self.candidates(found, name);
        let [field] = candidates[..] else {
            self.report_field(found, name, &candidates);
            return Type::ERROR;
        };
        self.types.fields.insert(name.id, field);
        self.field_index
            .references
            .push(Reference { span: name.span, definition: self.names.fields[&field] });
        self.unify(found, Type::data(self.names.data.constructors[field.0].data), base.span);
        self.names.data.field(field).annotation.ty
    }

    /// Returns the fields that `.name` could select from a value of type `base`.
    ///
    /// If the type is not inferred yet, the module's own structs take precedence over the structs that it imports.
    /// The structs of modules that import this one do not count.
    fn candidates(&mut self, base: Type, name: &Name) -> Vec<FieldId> {
        let names = self.names;
        let program = self.program;
        let all = self.field_index.by_field.get(&*name.text).map_or(&[][..], Vec::as_slice);
        match base {
            Type { list_depth: 0, base: BaseType::Data(id) } => {
                let found = all.binary_search_by_key(&id, |field| names.data.constructors[field.0].data);
                found.map(|at| all[at]).into_iter().collect()
            }
            Type { list_depth: 0, base: BaseType::Variable(_) } => {
                let module = program.file(name.span.file).module;
                let reachable_files = self.field_index.reachable_files.entry(module).or_insert_with(|| {
                    self.log.budget.keep(16 * program.order.len());
                    program.reachable_files(module)
                });
                self.log.budget.spend(10 * all.len());
                let file =
                    |field: &FieldId| names.definitions[names.fields[field]].span.unwrap_or_default().file;
                let seen = all.iter().copied().filter(|field| reachable_files.contains(&file(field)));
                let (own, others): (Vec<_>, _) =
                    seen.partition(|field| program.file(file(field)).module == module);
                if own.is_empty() { others } else { own }
            }
            _ => vec![],
        }
    }

    /// Reports a field name that has no candidate, or more than one.
    fn report_field(&mut self, base: Type, name: &Name, candidates: &[FieldId]) {
        let text = &name.text;
        let parsed = &self.program.parsed;
        let may_exist = parsed.is_incomplete || parsed.skipped_names.contains(text);
        let error = match candidates {
            _ if base.base == BaseType::Error || !self.log.accepts_diagnostics() || may_exist => return,
            [first, second, ..] => {
                let [first, second] =
                    [first, second].map(|field| &self.names.data.constructors[field.0].name);
                Diagnostic::error(
                    Code::AmbiguousName,
                    name.span,
                    format!("both `{first}` and `{second}` have a field `{text}`"),
                )
                .help(format!("annotate the variable with its type, such as `: {first}`"))
            }
            _ => {
                let is_unbound = matches!(base, Type { list_depth: 0, base: BaseType::Variable(_) });
                let lacks = if is_unbound {
                    "no struct has a".to_owned()
                } else {
                    format!("{} has no", self.show(base))
                };
                let error =
                    Diagnostic::error(Code::UnknownName, name.span, format!("{lacks} field `{text}`"));
                let fields = self.field_index.by_field.keys().copied();
                spelling_fix(text, name.span, fields, |steps| self.log.budget.try_spend_on_suggestion(steps))
                    .into_iter()
                    .fold(error, Diagnostic::fix)
            }
        };
        self.log.push(error);
    }

    /// Infers the type of `base.0`, `base.1` and so on. A tuple whose length is not inferred yet is extended to
    /// have that position.
    pub(super) fn part(&mut self, base: &Expr, position: u32, whole: &Expr) -> Type {
        let found = self.expr(base);
        let (known, rest) = self.types.unifier.parts(found);
        self.types.unifier.visits += known.len();
        let position = position as usize;
        match (known.get(position), rest) {
            (Some(&part), _) => return part,
            (None, Type { base: BaseType::Error, .. }) => {}
            (None, Type { list_depth: 0, base: BaseType::Variable(_) }) if position < MAX_TYPE_PARTS => {
                let more: Vec<_> = (known.len()..=position).map(|_| self.fresh_value()).collect();
                let part = more[more.len() - 1];
                let tail = self.types.unifier.fresh(Constraints::default());
                let longer = tuple(&mut self.types.unifier.pairs, more.into_iter(), tail);
                self.unify(rest, longer, whole.span);
                return part;
            }
            _ => {
                let error = Diagnostic::error(
                    Code::UnknownName,
                    whole.span,
                    format!("{} has no part `.{position}`", self.show(found)),
                );
                let help = "a tuple's parts count from 0; a list is read as `xs[0]`, and a struct by its fields' names";
                self.log.push(error.help(help));
            }
        }
        Type::ERROR
    }
}
