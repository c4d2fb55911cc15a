//! Looks for a value that no arm of a `match` takes, by Maranget's method: split the arms on the
//! constructors of their first column, and go on with the columns that are left.

use crate::base::Span;
use crate::base::{Code, Diagnostic};
use crate::data::{Annotation, Base, FALSE, TRUE, Type};
use crate::names::{Names, Symbol};
use crate::syntax::ast::{Pattern, PatternKind};

/// The search is exponential at worst. These bound its time and its depth, far above any written `match`.
const MAX_WORK: usize = 20_000_000;
const MAX_DEPTH: usize = 500;

pub(super) fn check(
    names: &Names,
    matched: Annotation,
    patterns: &[&Pattern],
    span: Span,
) -> Option<Diagnostic> {
    let rows = patterns.iter().map(|&pattern| vec![Some(pattern)]).collect();
    match (Search { names, work: 0 }).uncovered(rows, vec![matched], 0) {
        Ok(None) => None,
        Ok(Some(missing)) => {
            let error = Diagnostic::error(
                Code::TypeMismatch,
                span,
                format!("this `match` has no arm for `{}`", missing[0]),
            );
            Some(error.help(format!("add `{} => ...`", missing[0])))
        }
        Err(TooComplex) => Some(
            Diagnostic::error(Code::TypeMismatch, span, "this `match` is too complex to check")
                .help("split it in two"),
        ),
    }
}

struct TooComplex;

/// The patterns that an arm has left, the next one last. `None` matches anything.
type Row<'a> = Vec<Option<&'a Pattern>>;

/// An `int`, or the id of a constructor.
type Head = i64;

/// A row whose next pattern has been taken apart: its head, if it has one, its fields, and the rest.
type Split<'a> = (Option<Head>, &'a [Pattern], Row<'a>);

struct Search<'a> {
    names: &'a Names<'a>,
    work: usize,
}

impl<'a> Search<'a> {
    /// A value for each of `columns`, the next one last, that no row matches.
    fn uncovered(
        &mut self,
        rows: Vec<Row<'a>>,
        mut columns: Vec<Annotation>,
        depth: usize,
    ) -> Result<Option<Vec<String>>, TooComplex> {
        self.work += rows.len() * columns.len() + 1;
        if self.work > MAX_WORK || depth > MAX_DEPTH {
            return Err(TooComplex);
        }
        if rows.iter().any(|row| row.iter().all(|it| it.is_none_or(|it| self.is_wild(it)))) {
            return Ok(None);
        }
        let Some(column) = columns.pop() else { return Ok(Some(vec![])) };
        let rows = self.split_heads(rows);
        let heads: Vec<Head> = rows.iter().filter_map(|(head, ..)| *head).collect();
        let domain = self.domain(column);
        let unnamed = domain.clone().and_then(|mut all| all.find(|it| heads.binary_search(it).is_err()));
        if let (Some(all), None) = (domain, unnamed) {
            for head in all {
                let found = self.uncovered_under(head, column.ty, &rows, &columns, depth)?;
                if found.is_some() {
                    return Ok(found);
                }
            }
            return Ok(None);
        }
        let wild = rows.into_iter().filter(|(head, ..)| head.is_none()).map(|(.., rest)| rest).collect();
        let example = unnamed.filter(|_| !heads.is_empty()).map_or("_".to_owned(), |head| {
            self.spell(head, column.ty, vec!["_".to_owned(); self.fields(head, column.ty).len()])
        });
        Ok(self.uncovered(wild, columns, depth + 1)?.map(|rest| [rest, vec![example]].concat()))
    }

    /// The same, among the values whose next column is built with `head`.
    fn uncovered_under(
        &mut self,
        head: Head,
        ty: Type,
        rows: &[Split<'a>],
        columns: &[Annotation],
        depth: usize,
    ) -> Result<Option<Vec<String>>, TooComplex> {
        let first = |head| rows.partition_point(|(it, ..)| *it < Some(head));
        let (wild, own) = (&rows[..first(Head::MIN)], rows[first(head)..].iter());
        let fields = self.fields(head, ty);
        let open = |(_, parts, rest): &Split<'a>| {
            rest.iter().copied().chain((0..fields.len()).rev().map(|index| parts.get(index))).collect()
        };
        let rows = own.take_while(|(it, ..)| *it == Some(head)).chain(wild).map(open).collect();
        let wider = columns.iter().chain(fields.iter().rev()).copied().collect();
        Ok(self.uncovered(rows, wider, depth + 1)?.map(|mut values| {
            let parts = values.drain(columns.len()..).rev().collect();
            values.push(self.spell(head, ty, parts));
            values
        }))
    }

    /// Takes the next pattern off each row, and sorts by it. A row with `|` there becomes one for each choice.
    fn split_heads(&mut self, mut rows: Vec<Row<'a>>) -> Vec<Split<'a>> {
        let mut split = Vec::new();
        while let Some(mut row) = rows.pop() {
            let (head, parts): (_, &[Pattern]) = match row.pop().flatten().map(|it| &it.kind) {
                None | Some(PatternKind::Any) => (None, &[]),
                Some(PatternKind::Int(value)) => (Some(*value), &[]),
                Some(PatternKind::Bool(value)) => (Some(if *value { TRUE } else { FALSE }.into()), &[]),
                Some(PatternKind::Named(name, parts)) => match self.names.symbol(name) {
                    Symbol::Constructor(id) => (Some(id.into()), parts),
                    Symbol::Param(index) => (Some(self.names.params[index].value), &[]),
                    _ => (None, &[]),
                },
                Some(PatternKind::Either(choices)) => {
                    rows.extend(choices.iter().map(|choice| [&row[..], &[Some(choice)]].concat()));
                    continue;
                }
            };
            split.push((head, parts, row));
        }
        split.sort_by_key(|(head, ..)| *head);
        split
    }

    fn is_wild(&self, pattern: &Pattern) -> bool {
        match &pattern.kind {
            PatternKind::Named(name, _) => self.names.variable(name).is_some(),
            kind => matches!(kind, PatternKind::Any),
        }
    }

    /// Every head that a value can have, if they can be listed.
    fn domain(&self, column: Annotation) -> Option<std::ops::RangeInclusive<Head>> {
        match column.ty {
            Type::INT => column.bounds.map(|(least, most)| least..=most),
            Type { lists: 0, base: Base::Data(id) } => {
                let all = &self.names.data.types[id].constructors;
                Some(Head::from(all.start)..=Head::from(all.end) - 1)
            }
            _ => None,
        }
    }

    fn fields(&self, head: Head, ty: Type) -> Vec<Annotation> {
        if ty == Type::INT {
            return vec![];
        }
        self.names.data.constructor(head as u32).fields.iter().map(|it| it.annotation).collect()
    }

    fn spell(&self, head: Head, ty: Type, parts: Vec<String>) -> String {
        let name =
            if ty == Type::INT { &head.to_string() } else { &self.names.data.constructor(head as u32).name };
        if parts.is_empty() { name.clone() } else { format!("{name}({})", parts.join(", ")) }
    }
}
