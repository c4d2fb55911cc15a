//! The types of `pose.x` and `pair.0`.

use super::Checker;
use super::unify::Needs;
use crate::analysis::data::{Base, FieldId, MAX_TYPE_PARTS, Type, tuple};
use crate::analysis::names::{Names, Reference};
use crate::base::suggest::respelling;
use crate::base::{Code, Diagnostic, FileId, Map, Set};
use crate::syntax::ast::{Expr, Name};

pub struct Structs<'a> {
    /// The fields of each name, in the order of their structs.
    by_field: Map<&'a str, Vec<FieldId>>,
    /// The files that a module uses, directly or not, once that has been asked.
    reach: Map<FileId, Set<FileId>>,
    pub references: Vec<Reference>,
}

impl<'a> Structs<'a> {
    pub fn new(names: &'a Names) -> Self {
        let mut by_field: Map<_, Vec<_>> = Map::default();
        for (id, constructor) in names.data.constructors.iter() {
            for (index, field) in (0..).zip(&constructor.fields) {
                field
                    .name
                    .iter()
                    .for_each(|name| by_field.entry(name.as_str()).or_default().push(FieldId(id, index)));
            }
        }
        Structs { by_field, reach: Map::default(), references: vec![] }
    }
}

impl Checker<'_, '_> {
    pub(super) fn field(&mut self, base: &Expr, name: &Name) -> Type {
        let found = self.expr(base);
        let found = self.resolve(found);
        let candidates = self.candidates(found, name);
        let [field] = candidates[..] else {
            self.report_field(found, name, &candidates);
            return Type::ERROR;
        };
        self.types.fields.insert(name.id, field);
        self.structs.references.push(Reference { span: name.span, definition: self.names.fields[&field] });
        self.unify(found, Type::data(self.names.data.constructors[field.0].data), base.span);
        self.names.data.field(field).annotation.ty
    }

    /// Where the type is open, the module's own structs come first, and those of its user do not count.
    fn candidates(&mut self, base: Type, name: &Name) -> Vec<FieldId> {
        let (names, program) = (self.names, self.program);
        let all = self.structs.by_field.get(&*name.text).map_or(&[][..], Vec::as_slice);
        match base {
            Type { lists: 0, base: Base::Data(id) } => {
                let found = all.binary_search_by_key(&id, |field| names.data.constructors[field.0].data);
                found.map(|at| all[at]).into_iter().collect()
            }
            Type { lists: 0, base: Base::Variable(_) } => {
                let module = program.unit(name.span.file).module;
                let reach = self.structs.reach.entry(module).or_insert_with(|| {
                    self.log.budget.keep(16 * program.order.len());
                    program.reach(module)
                });
                self.log.budget.spend(10 * all.len());
                let file =
                    |field: &FieldId| names.definitions[names.fields[field]].span.unwrap_or_default().file;
                let seen = all.iter().copied().filter(|field| reach.contains(&file(field)));
                let (own, others): (Vec<_>, _) =
                    seen.partition(|field| program.unit(file(field)).module == module);
                if own.is_empty() { others } else { own }
            }
            _ => vec![],
        }
    }

    fn report_field(&mut self, base: Type, name: &Name, candidates: &[FieldId]) {
        let (text, parsed) = (&name.text, &self.program.parsed);
        let may_exist = parsed.is_incomplete || parsed.skipped_names.contains(text);
        let error = match candidates {
            _ if base.base == Base::Error || !self.log.is_listening() || may_exist => return,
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
                let is_open = matches!(base, Type { lists: 0, base: Base::Variable(_) });
                let lacks = if is_open {
                    "no struct has a".to_owned()
                } else {
                    format!("{} has no", self.show(base))
                };
                let error =
                    Diagnostic::error(Code::UnknownName, name.span, format!("{lacks} field `{text}`"));
                let fields = self.structs.by_field.keys().copied();
                respelling(text, name.span, fields, |steps| self.log.budget.can_spare(steps))
                    .into_iter()
                    .fold(error, Diagnostic::fix)
            }
        };
        self.log.push(error);
    }

    pub(super) fn part(&mut self, base: &Expr, position: u32, whole: &Expr) -> Type {
        let found = self.expr(base);
        let (known, rest) = self.types.unifier.parts(found);
        self.types.unifier.visits += known.len();
        let position = position as usize;
        match (known.get(position), rest) {
            (Some(&part), _) => return part,
            (None, Type { base: Base::Error, .. }) => {}
            (None, Type { lists: 0, base: Base::Variable(_) }) if position < MAX_TYPE_PARTS => {
                let more: Vec<_> = (known.len()..=position).map(|_| self.fresh_value()).collect();
                let (part, open) = (more[more.len() - 1], self.types.unifier.fresh(Needs::default()));
                let longer = tuple(&mut self.types.unifier.pairs, more.into_iter(), open);
                self.unify(rest, longer, whole.span);
                return part;
            }
            _ => {
                let error = Diagnostic::error(
                    Code::UnknownName,
                    whole.span,
                    format!("{} has no part `.{position}`", self.show(found)),
                );
                self.log.push(error.help("a tuple's parts count from 0; a list is read as `xs[0]`, and a struct by its fields' names"));
            }
        }
        Type::ERROR
    }
}
