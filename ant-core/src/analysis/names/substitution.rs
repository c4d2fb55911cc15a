//! A test in a `def` or a `[name]` runs at each read. These checks refuse the programs in which it
//! would look that way and not be so.

use super::{Names, Storage, VariableId};
use crate::base::{Code, Diagnostic, Fix, Log, PrimaryMap, filled};
use crate::syntax::ast::{Expr, ExprKind};

/// `flows` pairs each argument and `def` with an expression that it is given.
pub(super) fn check(names: &Names, flows: &[(&Expr, VariableId)], log: &mut Log) {
    let given_test = given_tests(names, flows);
    let test_in = |term: &Expr| given_test[names.variable(term.name()?)?];
    for &(expr, target) in flows {
        if log.must_stop(expr.span) {
            return;
        }
        match names.variables[target].storage {
            Storage::ByName => {
                for term in expr.terms() {
                    test_in(term)
                        .and_then(|test| frozen_argument(names, term, test, target))
                        .into_iter()
                        .for_each(|error| log.push(error));
                }
            }
            Storage::Def => {
                let in_sigil = |term: &&Expr| !matches!(term.kind, ExprKind::Name(_));
                let held = || expr.terms().into_iter().filter(in_sigil).find(|term| test_in(term).is_some());
                if let Some(test) = expr.descendants().find(|part| part.is_test()).or_else(held) {
                    foreign_part(names, expr).into_iter().for_each(|part| log.push(mixed_def(part, test)));
                }
            }
            _ => {}
        }
    }
}

/// For each variable, a test that it can be given, if there is one.
fn given_tests<'a>(
    names: &Names,
    flows: &[(&'a Expr, VariableId)],
) -> PrimaryMap<VariableId, Option<&'a Expr>> {
    let mut passed_to = filled(names.variables.len(), vec![]);
    let mut found = Vec::new();
    for &(expr, target) in flows {
        for term in expr.terms() {
            if term.is_test() {
                found.push((target, term));
            } else if let Some(source) = term.name().and_then(|name| names.variable(name)) {
                // A `def` of a bare argument takes the value that the call computed.
                let computed = names.variables[source].storage == Storage::ByValue;
                if !(computed && names.variables[target].storage == Storage::Def) {
                    passed_to[source].push(target);
                }
            }
        }
    }
    let mut given = filled(names.variables.len(), None);
    while let Some((variable, test)) = found.pop() {
        if given[variable].is_none() {
            given[variable] = Some(test);
            found.extend(passed_to[variable].iter().map(|&target| (target, test)));
        }
    }
    given
}

fn frozen_argument(names: &Names, term: &Expr, test: &Expr, target: VariableId) -> Option<Diagnostic> {
    let ExprKind::Name(name) = &term.kind else { return None };
    let theirs = &names.definition_of(target).name;
    let message =
        format!("`{name}` holds the result of one test, but the callee expects `[{theirs}]` to run it again");
    let error =
        Diagnostic::error(Code::HeldTest, term.span, message).label(test.span, "this test runs only once");
    Some(error.fix(
        Fix::new(format!("write `[{name}]` to pass the test on"), term.span, format!("[{name}]")).guessed(),
    ))
}

/// The first part of a `def` that may not stand beside a test.
fn foreign_part<'a>(names: &Names, def: &'a Expr) -> Option<&'a Expr> {
    let is_fixed = |expr: &Expr| match &expr.kind {
        ExprKind::Name(path) => names.variable(&path.name).is_none(),
        ExprKind::Call(call) => names.function(call).is_none(),
        _ => !expr.is_test(),
    };
    def.terms().into_iter().find_map(|term| match term.kind {
        _ if term.is_test() => term.descendants().skip(1).find(|operand| !is_fixed(operand)),
        ExprKind::Bool(_) | ExprKind::Def(_) | ExprKind::Argument(_) | ExprKind::Error => None,
        ExprKind::Name(_) if is_fixed(term) => None,
        _ => Some(term),
    })
}

fn mixed_def(part: &Expr, test: &Expr) -> Diagnostic {
    let message = "a `def` that holds a test may combine only tests, constants, `!name`, `[name]`, `not`, `and` and `or`";
    Diagnostic::error(Code::HeldTest, part.span, message)
        .label(test.span, "this test runs at each read")
        .help("use `let` to compute it once, or `fun` to compute it at each call")
}
