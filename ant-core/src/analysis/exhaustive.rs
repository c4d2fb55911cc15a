//! Exhaustiveness checking: reports each `match`, `let` or `for` whose patterns miss a value.
//!
//! The pass takes the typed program and its constants, and produces only diagnostics. It uses Maranget's algorithm
//! ("Warnings for pattern matching", 2007). The patterns form a matrix with one row for each arm. The search splits
//! the rows by the *head* of their first column, which is a constructor or an integer, and recurses on the
//! remaining columns.

use super::constants::Constants;
use super::data::{BaseType, ConstructorId, FALSE, Ranges, TRUE, TUPLE, Type};
use super::modules::ParsedProgram;
use super::names::{Names, Symbol, ranges_of};
use super::types::Types;
use super::values::operations::Bounds;
use super::values::{Interner, Value};
use crate::base::{Code, Diagnostic, EntityRef, Log, Set};
use crate::syntax::ast::{Arm, CommandKind, Expr, ExprKind, LoopKind, Pattern, PatternKind};

/// The deepest that the search recurses, which is far more than any hand-written `match` needs.
const MAX_DEPTH: usize = 500;

/// The steps that are charged to the budget each time that one pattern of one row is copied.
const CELL_COST: usize = 4;

/// Checks every `match`, and every `let` or `for` with a pattern.
pub fn check(program: &ParsedProgram, names: &Names, types: &Types, constants: &Constants, log: &mut Log) {
    let mut checker = MatchChecker { names, types, constants, log };
    program.walk(&mut |command| {
        if command.has_syntax_error {
            return;
        }
        match &command.kind {
            CommandKind::Match(value, arms) => checker.arms(value, arms),
            CommandKind::Let(declared) => checker.binding(&declared.pattern, &declared.value, 0),
            CommandKind::Loop(repeated) => {
                if let LoopKind::ForList(pattern, list) = &repeated.kind {
                    checker.binding(pattern, list, 1);
                }
            }
            _ => {}
        }
        command.walk_expressions(&mut |expr| {
            if let ExprKind::Match(value, arms) = &expr.kind {
                checker.arms(value, arms);
            }
        });
    });
}

/// Why a search ended without an answer.
enum SearchError {
    TooComplex,
    /// A constant or a range has an error.
    Unknown,
}

/// The result of a search: an example value for each column that no row matches, or `None` if the rows match
/// everything. The first column's value is last.
type SearchResult = Result<Option<Vec<String>>, SearchError>;

/// The type of one column of the pattern matrix.
#[derive(Clone)]
struct Column {
    ty: Type,
    ranges: Ranges,
}

/// The patterns of an arm that are still to be checked, with the first column last. `None` matches anything.
type Row<'a> = Vec<Option<&'a Pattern>>;

/// One alternative of the first pattern of a row. A pattern `a | b` has two.
struct Case<'a> {
    /// The range of heads that the alternative matches: integers, or a single constructor's id. `None` matches
    /// anything.
    heads: Option<Bounds>,
    fields: &'a [Pattern],
    row: usize,
}

struct MatchChecker<'a, 'b> {
    names: &'a Names,
    types: &'a Types,
    constants: &'a Constants,
    log: &'a mut Log<'b>,
}

impl MatchChecker<'_, '_> {
    /// Checks a `match`. An arm with a guard does not count, since the guard may be false.
    fn arms<Body>(&mut self, value: &Expr, arms: &[Arm<Body>]) {
        let unguarded = arms.iter().filter(|arm| arm.guard.is_none()).map(|arm| &arm.pattern);
        let Some(missing) = self.missing(value, self.types.of(value), unguarded) else { return };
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

    /// Checks the pattern of a `let` or a `for`. `list_depth` is 1 if the pattern matches the elements of `value`,
    /// and 0 if it matches `value` itself.
    fn binding(&mut self, pattern: &Pattern, value: &Expr, list_depth: u32) {
        if matches!(pattern.kind, PatternKind::Variable(_)) {
            return;
        }
        let ty = self.types.of(value);
        let matched = Type { list_depth: ty.list_depth.saturating_sub(list_depth), ..ty };
        if let Some(missing) = self.missing(value, matched, [pattern]) {
            let error = Diagnostic::error(
                Code::NotExhaustive,
                pattern.span,
                format!("this pattern does not take `{missing}`"),
            );
            self.log.push(error.help("use `match`"));
        }
    }

    /// Returns the source text of a value of type `ty` that none of `patterns` matches, if there is one.
    fn missing<'p>(
        &mut self,
        value: &Expr,
        ty: Type,
        patterns: impl IntoIterator<Item = &'p Pattern>,
    ) -> Option<String> {
        if self.types.mismatched.contains(&value.id)
            || self.types.is_unknown(ty)
            || !self.log.accepts_diagnostics()
        {
            return None;
        }
        let rows = patterns.into_iter().map(|pattern| vec![Some(pattern)]).collect();
        match self.uncovered(rows, vec![Column { ty, ranges: self.declared_ranges(value) }], 0) {
            Ok(missing) => return missing?.pop(),
            Err(SearchError::Unknown) => {}
            Err(SearchError::TooComplex) => {
                let error =
                    Diagnostic::error(Code::Limit, value.span, "this `match` is too complex to check");
                self.log.stop_with(error.help("split it in two"));
            }
        }
        None
    }

    /// Returns the ranges that were declared for the variable, constant, field or function result that `value`
    /// reads.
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

    /// Charges the budget for work on `cells` patterns, and fails if the budget is spent.
    fn charge(&self, cells: usize) -> Result<(), SearchError> {
        self.log.budget.spend(CELL_COST * cells);
        if self.log.budget.is_spent() { Err(SearchError::TooComplex) } else { Ok(()) }
    }

    /// Searches for values of `columns` that none of `rows` matches.
    fn uncovered<'p>(&self, mut rows: Vec<Row<'p>>, mut columns: Vec<Column>, depth: usize) -> SearchResult {
        self.charge(10)?;
        let matches_anything = |row: &Row| row.iter().flatten().all(|pattern| self.is_wildcard(pattern));
        if rows.iter().any(matches_anything) {
            return Ok(None);
        }
        let Some(column) = columns.pop() else { return Ok(Some(vec![])) };
        if depth > MAX_DEPTH {
            return Err(SearchError::TooComplex);
        }
        let cases = self.cases(&mut rows)?;
        let (wildcards, with_heads) = cases.split_at(cases.partition_point(|case| case.heads.is_none()));
        let mut gap = None;
        if let Some(domain) = self.domain(&column)?
            && !with_heads.is_empty()
        {
            gap = first_gap(domain, with_heads);
            if gap.is_none() {
                // Every possible head has a row, so any missing value is under one of the heads.
                return self.under_each_head(
                    domain,
                    &column,
                    [wildcards, with_heads],
                    &rows,
                    &columns,
                    depth,
                );
            }
        }

        // Some head has no row of its own, so only the wildcard rows can match it.
        let is_unbounded = column.ty == Type::INT && column.ranges.whole().is_none();
        let example = match gap {
            Some(head) if !is_unbounded => {
                let blanks = vec!["_".to_owned(); self.fields(head, &column).len()];
                self.show_value(head, &column, blanks)
            }
            _ => "_".to_owned(),
        };
        let missing = self.uncovered(self.specialise(wildcards.iter(), 0, &rows)?, columns, depth + 1)?;
        Ok(missing.map(|rest| [rest, vec![example]].concat()))
    }

    /// Continues the search under each head of the column, with the rows that match that head. Heads that have no
    /// fields and match the same rows are searched only once.
    fn under_each_head<'p>(
        &self,
        (least, most): Bounds,
        column: &Column,
        [wildcards, with_heads]: [&[Case<'p>]; 2],
        rows: &[Row<'p>],
        columns: &[Column],
        depth: usize,
    ) -> SearchResult {
        // The set of matching rows changes only where a case's range starts or ends.
        let ranges = with_heads.iter().flat_map(|case| case.heads);
        let edges = ranges.flat_map(|(first, last)| [first, last.saturating_add(1)]);
        let mut heads: Vec<_> = edges.chain([least]).filter(|head| (least..=most).contains(head)).collect();
        heads.sort();
        heads.dedup();
        let mut waiting = with_heads.iter().peekable();
        let mut matching = Vec::new();
        let mut tried = Set::default();
        for head in heads {
            while let Some(case) = waiting.next_if(|case| case.heads <= Some((head, i64::MAX))) {
                matching.push(case);
            }
            matching.retain(|case| case.heads.is_some_and(|(_, last)| head <= last));
            self.charge(matching.len() + columns.len())?;
            let fields = self.fields(head, column);
            let mut cases = matching.clone();
            if fields.is_empty() {
                cases.sort_by_key(|case| case.row);
                cases.dedup_by_key(|case| case.row);
                if !tried.insert(cases.iter().map(|case| case.row).collect::<Vec<_>>()) {
                    continue;
                }
            }
            let rows = self.specialise(cases.into_iter().chain(wildcards), fields.len(), rows)?;
            let wider = columns.iter().cloned().chain(fields.into_iter().rev()).collect();
            if let Some(mut values) = self.uncovered(rows, wider, depth + 1)? {
                let parts = values.drain(columns.len()..).rev().collect();
                values.push(self.show_value(head, column, parts));
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    /// Returns the specialised matrix: the row of each case, with a new column for each of the head's `fields`.
    fn specialise<'c, 'p: 'c>(
        &self,
        cases: impl Iterator<Item = &'c Case<'p>>,
        fields: usize,
        rows: &[Row<'p>],
    ) -> Result<Vec<Row<'p>>, SearchError> {
        let specialise_row = |case: &Case<'p>| {
            let row = &rows[case.row];
            self.charge(4 + row.len() + fields)?;
            let field_patterns = (0..fields).rev().map(|index| case.fields.get(index));
            Ok(row.iter().copied().chain(field_patterns).collect())
        };
        cases.map(specialise_row).collect()
    }

    /// Removes the first column from `rows`, and returns its alternatives sorted by their heads, wildcards first.
    fn cases<'p>(&self, rows: &mut [Row<'p>]) -> Result<Vec<Case<'p>>, SearchError> {
        let mut pending: Vec<_> = rows.iter_mut().map(|row| row.pop().flatten()).enumerate().collect();
        let mut cases = Vec::new();
        while let Some((row, pattern)) = pending.pop() {
            self.charge(4)?;
            let Some(pattern) = pattern.filter(|pattern| !self.is_wildcard(pattern)) else {
                cases.push(Case { heads: None, fields: &[], row });
                continue;
            };
            match &pattern.kind {
                PatternKind::Either(choices) => {
                    pending.extend(choices.iter().map(|choice| (row, Some(choice))))
                }
                _ => {
                    if let Some(heads) = self.heads(pattern)? {
                        cases.push(Case { heads: Some(heads), fields: pattern.children(), row });
                    }
                }
            }
        }
        cases.sort_by_key(|case| case.heads);
        Ok(cases)
    }

    /// Returns the range of heads that a pattern matches. A constant with fields or elements gives `None`: it
    /// matches one value out of too many to count, so it is ignored.
    fn heads(&self, pattern: &Pattern) -> Result<Option<Bounds>, SearchError> {
        let head = match &pattern.kind {
            PatternKind::Range(range) => {
                return self.constants.bounds[range.id].map(Some).ok_or(SearchError::Unknown);
            }
            PatternKind::Int(number) => *number,
            PatternKind::Bool(truth) => discriminant(if *truth { TRUE } else { FALSE }),
            PatternKind::Named(path, _) => match self.names.symbol(&path.name) {
                Symbol::Constructor(id) => discriminant(id),
                Symbol::Constant(id) => match self.constants.values[id].ok_or(SearchError::Unknown)? {
                    value @ (Value::Int(_) | Value::Data(_, Interner::EMPTY)) => value.discriminant(),
                    _ => return Ok(None),
                },
                _ => return Err(SearchError::Unknown),
            },
            _ => discriminant(TUPLE),
        };
        Ok(Some((head, head)))
    }

    fn is_wildcard(&self, pattern: &Pattern) -> bool {
        match &pattern.kind {
            PatternKind::Named(path, _) => self.names.variable(&path.name).is_some(),
            kind => matches!(kind, PatternKind::Any | PatternKind::Variable(_)),
        }
    }

    /// Returns the range of heads that a value in `column` can have, or `None` if they cannot be listed.
    fn domain(&self, column: &Column) -> Result<Option<Bounds>, SearchError> {
        Ok(match (column.ty.list_depth, column.ty.base, column.ranges.whole()) {
            (0, BaseType::Int, Some(range)) => {
                Some(self.constants.bounds[range].ok_or(SearchError::Unknown)?)
            }
            (0, BaseType::Int, None) => Some((i64::MIN, i64::MAX)),
            (0, BaseType::Pair(_), _) => Some((discriminant(TUPLE), discriminant(TUPLE))),
            (0, BaseType::Data(id), _) => {
                let data = &self.names.data.types[id];
                Some((discriminant(data.first), discriminant(data.first) + data.count as i64 - 1))
            }
            _ => None,
        })
    }

    /// Returns a column for each field of the constructor `head`.
    fn fields(&self, head: i64, column: &Column) -> Vec<Column> {
        let column_of = |ty, ranges| Column { ty: self.types.unifier.current(ty), ranges };
        match column.ty.base {
            BaseType::Data(_) => {
                let fields = &self.names.data.constructors[ConstructorId::new(head as usize)].fields;
                fields
                    .iter()
                    .map(|field| column_of(field.annotation.ty, field.annotation.ranges.clone()))
                    .collect()
            }
            _ => {
                let (parts, _) = self.types.unifier.parts(column.ty);
                (0..).zip(parts).map(|(position, ty)| column_of(ty, column.ranges.part(position))).collect()
            }
        }
    }

    /// Returns the source text of the value with this head and these fields.
    fn show_value(&self, head: i64, column: &Column, parts: Vec<String>) -> String {
        let name = match column.ty {
            Type::INT => &head.to_string(),
            _ => &self.names.data.constructors[ConstructorId::new(head as usize)].name,
        };
        if parts.is_empty() { name.clone() } else { format!("{name}({})", parts.join(", ")) }
    }
}

fn discriminant(constructor: ConstructorId) -> i64 {
    Value::constant(constructor).discriminant()
}

/// Returns the least head from `least` to `most` that none of the sorted `cases` matches.
fn first_gap((least, most): Bounds, cases: &[Case]) -> Option<i64> {
    let mut gap = least;
    for (first, last) in cases.iter().flat_map(|case| case.heads) {
        if first <= gap {
            gap = gap.max(last.checked_add(1)?);
        }
    }
    (gap <= most).then_some(gap)
}
