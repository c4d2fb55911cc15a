//! Looks for a value that no arm of a `match` takes, by Maranget's method: split the arms on the
//! constructors of their first column, and go on with the columns that are left.

use super::constants::Constants;
use super::data::{Base, ConstructorId, FALSE, Ranges, TRUE, TUPLE, Type};
use super::modules::Program;
use super::names::{Names, Symbol, ranges_of};
use super::types::Types;
use super::values::operations::Bounds;
use super::values::{Interner, Value};
use crate::base::{Code, Diagnostic, EntityRef, Log, Set};
use crate::syntax::ast::{Arm, CommandKind, Expr, ExprKind, LoopKind, Pattern, PatternKind};

/// How many columns deep the search goes, far above any written `match`.
const MAX_DEPTH: usize = 500;

/// The steps that one pattern of one row costs, each time that it is copied.
const CELL_COST: usize = 4;

/// Checks every `match`, and every `let` or `for` with a pattern.
pub fn check(program: &Program, names: &Names, types: &Types, constants: &Constants, log: &mut Log) {
    let mut search = Search { names, types, constants, log };
    program.walk(&mut |command| {
        if command.is_broken {
            return;
        }
        match &command.kind {
            CommandKind::Match(value, arms) => search.arms(value, arms),
            CommandKind::Let(declared) => search.binding(&declared.pattern, &declared.value, 0),
            CommandKind::Loop(repeated) => {
                if let LoopKind::ForList(pattern, list) = &repeated.kind {
                    search.binding(pattern, list, 1);
                }
            }
            _ => {}
        }
        command.walk_expressions(&mut |expr| {
            if let ExprKind::Match(value, arms) = &expr.kind {
                search.arms(value, arms);
            }
        });
    });
}

/// Why a search has no answer.
enum Stop {
    TooComplex,
    /// A constant or a range has an error.
    Unknown,
}

/// A value for each column, the next one last, that no row matches.
type Missing = Result<Option<Vec<String>>, Stop>;

#[derive(Clone)]
struct Column {
    ty: Type,
    ranges: Ranges,
}

/// The patterns that an arm has left, the next one last. `None` matches anything.
type Row<'a> = Vec<Option<&'a Pattern>>;

/// One choice of the next pattern of a row.
struct Case<'a> {
    /// The `int`s that it takes, or the id of its constructor twice. `None` takes anything.
    heads: Option<Bounds>,
    fields: &'a [Pattern],
    row: usize,
}

struct Search<'a, 'b> {
    names: &'a Names,
    types: &'a Types,
    constants: &'a Constants,
    log: &'a mut Log<'b>,
}

impl Search<'_, '_> {
    fn arms<Body>(&mut self, value: &Expr, arms: &[Arm<Body>]) {
        let certain = arms.iter().filter(|arm| arm.guard.is_none()).map(|arm| &arm.pattern);
        let Some(missing) = self.missing(value, self.types.of(value), certain) else { return };
        let mut error = Diagnostic::error(
            Code::NotExhaustive,
            value.span,
            format!("this `match` has no arm for `{missing}`"),
        );
        if arms.iter().any(|arm| arm.guard.is_some()) {
            error = error.note("an arm with an `if` does not count");
        }
        self.log.push(error.help(format!("add `{missing} => ...`")));
    }

    /// The pattern takes what is inside this many `lists` of the value.
    fn binding(&mut self, pattern: &Pattern, value: &Expr, lists: u32) {
        let ty = self.types.of(value);
        if !matches!(pattern.kind, PatternKind::Variable(_))
            && let Some(missing) =
                self.missing(value, Type { lists: ty.lists.saturating_sub(lists), ..ty }, [pattern])
        {
            let error = Diagnostic::error(
                Code::NotExhaustive,
                pattern.span,
                format!("this pattern does not take `{missing}`"),
            );
            self.log.push(error.help("use `match`"));
        }
    }

    fn missing<'p>(
        &mut self,
        value: &Expr,
        ty: Type,
        patterns: impl IntoIterator<Item = &'p Pattern>,
    ) -> Option<String> {
        if self.types.mismatched.contains(&value.id) || self.types.is_unknown(ty) || !self.log.is_listening()
        {
            return None;
        }
        let rows = patterns.into_iter().map(|pattern| vec![Some(pattern)]).collect();
        match self.uncovered(rows, vec![Column { ty, ranges: self.declared_ranges(value) }], 0) {
            Ok(missing) => return missing?.pop(),
            Err(Stop::Unknown) => {}
            Err(Stop::TooComplex) => {
                let error =
                    Diagnostic::error(Code::Limit, value.span, "this `match` is too complex to check");
                self.log.stop_with(error.help("split it in two"));
            }
        }
        None
    }

    /// The ranges that a variable, a constant, a field or a result is declared with.
    fn declared_ranges(&self, value: &Expr) -> Ranges {
        let names = self.names;
        let declared = match (&value.kind, value.name().map(|name| names.symbol(name))) {
            (ExprKind::Tuple(parts), _) => {
                return Ranges::of_tuple(parts.iter().map(|part| self.declared_ranges(part)));
            }
            (ExprKind::Part(whole, position), _) => return self.declared_ranges(whole).part(*position),
            (ExprKind::Index(list, _), _) => return self.declared_ranges(list),
            (ExprKind::Field(_, name), _) => {
                self.types.fields.get(&name.id).map(|&field| &names.data.field(field).annotation)
            }
            (ExprKind::Call(call), _) => {
                names.function(call).and_then(|id| names.functions[id].result.as_ref())
            }
            (_, Some(Symbol::Variable(id))) => names.variables[id].annotation.as_ref(),
            (_, Some(Symbol::Constant(id))) => names.constants[id].annotation.as_ref(),
            _ => None,
        };
        self.log.budget.spend(ranges_of(declared).bytes());
        ranges_of(declared).clone()
    }

    fn charge(&self, cells: usize) -> Result<(), Stop> {
        self.log.budget.spend(CELL_COST * cells);
        if self.log.budget.is_spent() { Err(Stop::TooComplex) } else { Ok(()) }
    }

    fn uncovered<'p>(&self, mut rows: Vec<Row<'p>>, mut columns: Vec<Column>, depth: usize) -> Missing {
        self.charge(10)?;
        if rows
            .iter()
            .any(|row| row.iter().all(|pattern| pattern.is_none_or(|pattern| self.is_wild(pattern))))
        {
            return Ok(None);
        }
        let Some(column) = columns.pop() else { return Ok(Some(vec![])) };
        if depth > MAX_DEPTH {
            return Err(Stop::TooComplex);
        }
        let cases = self.cases(&mut rows)?;
        let (wild, headed) = cases.split_at(cases.partition_point(|case| case.heads.is_none()));
        let domain = self.domain(&column)?.filter(|_| !headed.is_empty());
        match domain.map(|domain| (domain, first_gap(domain, headed))) {
            Some((domain, None)) => {
                self.under_each_head(domain, &column, [wild, headed], &rows, &columns, depth)
            }
            gap => {
                let is_open = column.ty == Type::INT && column.ranges.whole().is_none();
                let gap = gap.and_then(|(_, gap)| gap).filter(|_| !is_open);
                let blanks = |head| vec!["_".to_owned(); self.fields(head, &column).len()];
                let example = gap.map_or("_".to_owned(), |head| self.spell(head, &column, blanks(head)));
                let missing = self.uncovered(self.specialise(wild.iter(), 0, &rows)?, columns, depth + 1)?;
                Ok(missing.map(|rest| [rest, vec![example]].concat()))
            }
        }
    }

    /// Goes on with the rows that take each head. Heads with no fields that the same rows take are tried once.
    fn under_each_head<'p>(
        &self,
        (least, most): Bounds,
        column: &Column,
        [wild, headed]: [&[Case<'p>]; 2],
        rows: &[Row<'p>],
        columns: &[Column],
        depth: usize,
    ) -> Missing {
        let edges = headed
            .iter()
            .flat_map(|case| case.heads)
            .flat_map(|(first, last)| [first, last.saturating_add(1)]);
        let mut heads: Vec<_> = edges.chain([least]).filter(|head| (least..=most).contains(head)).collect();
        heads.sort();
        heads.dedup();
        let (mut waiting, mut taking, mut tried) = (headed.iter().peekable(), Vec::new(), Set::default());
        for head in heads {
            taking
                .extend(std::iter::from_fn(|| waiting.next_if(|case| case.heads <= Some((head, i64::MAX)))));
            taking.retain(|case| case.heads.is_some_and(|(_, last)| head <= last));
            self.charge(taking.len() + columns.len())?;
            let (fields, mut cases) = (self.fields(head, column), taking.clone());
            if fields.is_empty() {
                cases.sort_by_key(|case| case.row);
                cases.dedup_by_key(|case| case.row);
                if !tried.insert(cases.iter().map(|case| case.row).collect::<Vec<_>>()) {
                    continue;
                }
            }
            let rows = self.specialise(cases.into_iter().chain(wild), fields.len(), rows)?;
            let wider = columns.iter().cloned().chain(fields.into_iter().rev()).collect();
            if let Some(mut values) = self.uncovered(rows, wider, depth + 1)? {
                let parts = values.drain(columns.len()..).rev().collect();
                values.push(self.spell(head, column, parts));
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    /// The row of each case, with a new column for each of its `fields`.
    fn specialise<'c, 'p: 'c>(
        &self,
        cases: impl Iterator<Item = &'c Case<'p>>,
        fields: usize,
        rows: &[Row<'p>],
    ) -> Result<Vec<Row<'p>>, Stop> {
        let opened = |case: &Case<'p>| {
            self.charge(4 + rows[case.row].len() + fields)?;
            Ok(rows[case.row]
                .iter()
                .copied()
                .chain((0..fields).rev().map(|index| case.fields.get(index)))
                .collect())
        };
        cases.map(opened).collect()
    }

    /// Takes the next pattern off each row, and sorts its choices by their heads.
    fn cases<'p>(&self, rows: &mut [Row<'p>]) -> Result<Vec<Case<'p>>, Stop> {
        let mut pending: Vec<_> = rows.iter_mut().map(|row| row.pop().flatten()).enumerate().collect();
        let mut cases = Vec::new();
        while let Some((row, pattern)) = pending.pop() {
            self.charge(4)?;
            let Some(pattern) = pattern.filter(|pattern| !self.is_wild(pattern)) else {
                cases.push(Case { heads: None, fields: &[], row });
                continue;
            };
            match &pattern.kind {
                PatternKind::Either(choices) => {
                    pending.extend(choices.iter().map(|choice| (row, Some(choice))))
                }
                _ => cases.extend(self.heads(pattern)?.map(|heads| Case {
                    heads: Some(heads),
                    fields: pattern.children(),
                    row,
                })),
            }
        }
        cases.sort_by_key(|case| case.heads);
        Ok(cases)
    }

    /// A constant that has parts is one value among too many to count, and so has none.
    fn heads(&self, pattern: &Pattern) -> Result<Option<Bounds>, Stop> {
        let head = match &pattern.kind {
            PatternKind::Range(range) => {
                return self.constants.bounds[range.id].map(Some).ok_or(Stop::Unknown);
            }
            PatternKind::Int(number) => *number,
            PatternKind::Bool(truth) => rank(if *truth { TRUE } else { FALSE }),
            PatternKind::Named(path, _) => match self.names.symbol(&path.name) {
                Symbol::Constructor(id) => rank(id),
                Symbol::Constant(id) => match self.constants.values[id].ok_or(Stop::Unknown)? {
                    value @ (Value::Int(_) | Value::Data(_, Interner::EMPTY)) => value.rank(),
                    _ => return Ok(None),
                },
                _ => return Err(Stop::Unknown),
            },
            _ => rank(TUPLE),
        };
        Ok(Some((head, head)))
    }

    fn is_wild(&self, pattern: &Pattern) -> bool {
        match &pattern.kind {
            PatternKind::Named(path, _) => self.names.variable(&path.name).is_some(),
            kind => matches!(kind, PatternKind::Any | PatternKind::Variable(_)),
        }
    }

    /// Every head that a value can have, if they can be listed.
    fn domain(&self, column: &Column) -> Result<Option<Bounds>, Stop> {
        Ok(match (column.ty.lists, column.ty.base, column.ranges.whole()) {
            (0, Base::Int, Some(range)) => Some(self.constants.bounds[range].ok_or(Stop::Unknown)?),
            (0, Base::Int, None) => Some((i64::MIN, i64::MAX)),
            (0, Base::Pair(_), _) => Some((rank(TUPLE), rank(TUPLE))),
            (0, Base::Data(id), _) => {
                let data = &self.names.data.types[id];
                Some((rank(data.first), rank(data.first) + data.count as i64 - 1))
            }
            _ => None,
        })
    }

    fn fields(&self, head: i64, column: &Column) -> Vec<Column> {
        let column_of = |ty, ranges| Column { ty: self.types.unifier.current(ty), ranges };
        match column.ty.base {
            Base::Data(_) => {
                let fields = &self.names.data.constructors[ConstructorId::new(head as usize)].fields;
                fields
                    .iter()
                    .map(|field| column_of(field.annotation.ty, field.annotation.ranges.clone()))
                    .collect()
            }
            _ => (0..)
                .zip(self.types.unifier.parts(column.ty).0)
                .map(|(at, ty)| column_of(ty, column.ranges.part(at)))
                .collect(),
        }
    }

    fn spell(&self, head: i64, column: &Column, parts: Vec<String>) -> String {
        let name = match column.ty {
            Type::INT => &head.to_string(),
            _ => &self.names.data.constructors[ConstructorId::new(head as usize)].name,
        };
        if parts.is_empty() { name.clone() } else { format!("{name}({})", parts.join(", ")) }
    }
}

fn rank(constructor: ConstructorId) -> i64 {
    Value::constant(constructor).rank()
}

/// The least head of the domain that none of the sorted `cases` takes.
fn first_gap((least, most): Bounds, cases: &[Case]) -> Option<i64> {
    let mut gap = least;
    for (first, last) in cases.iter().flat_map(|case| case.heads) {
        if first <= gap {
            gap = gap.max(last.checked_add(1)?);
        }
    }
    (gap <= most).then_some(gap)
}
