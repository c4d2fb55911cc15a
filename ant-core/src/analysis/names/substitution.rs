//! Checks the tests that are stored in a `def` or passed as a `[name]` argument.
//!
//! Such a test runs again at each read. These checks reject programs in which a test looks as if it runs at each
//! read, but would run only once. A worklist first propagates tests along arguments and `def`s, to find the
//! variables that can receive one.

use super::{Names, Storage, VariableId};
use crate::base::{Code, Diagnostic, Fix, Log, PrimaryMap, filled};
use crate::syntax::ast::{Expr, ExprKind};

/// Runs the checks. `flows` pairs each expression with the argument or `def` that receives it.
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
                    if let Some(test) = test_in(term)
                        && let Some(error) = test_already_run(names, term, test, target)
                    {
                        log.push(error);
                    }
                }
            }
            Storage::Def => {
                // `!name` and `[name]` run their tests again, but a bare name holds only a result.
                let is_rerun = |term: &&Expr| !matches!(term.kind, ExprKind::Name(_));
                let indirect_test =
                    || expr.terms().into_iter().filter(is_rerun).find(|term| test_in(term).is_some());
                if let Some(test) = expr.descendants().find(|part| part.is_test()).or_else(indirect_test)
                    && let Some(part) = disallowed_part(names, expr)
                {
                    log.push(mixed_def(part, test));
                }
            }
            _ => {}
        }
    }
}

/// Returns, for each variable, one test that it can receive, if there is any.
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
                // A `def` of a by-value argument stores the result that the call computed, and not the test.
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

/// Returns an error if `term`, which received `test`, is a bare name that is passed to the by-name argument
/// `target`.
fn test_already_run(names: &Names, term: &Expr, test: &Expr, target: VariableId) -> Option<Diagnostic> {
    let ExprKind::Name(name) = &term.kind else { return None };
    let callee_argument = &names.definition_of(target).name;
    let message = format!(
        "`{name}` holds the result of one test, but the callee expects `[{callee_argument}]` to run it again"
    );
    let error =
        Diagnostic::error(Code::HeldTest, term.span, message).label(test.span, "this test runs only once");
    Some(error.fix(
        Fix::new(format!("write `[{name}]` to pass the test on"), term.span, format!("[{name}]")).guessed(),
    ))
}

/// Returns the first part of a `def` that may not be combined with a test.
fn disallowed_part<'a>(names: &Names, def: &'a Expr) -> Option<&'a Expr> {
    let is_fixed = |expr: &Expr| match &expr.kind {
        ExprKind::Name(path) => names.variable(&path.name).is_none(),
        _ => !expr.is_test() && !names.calls_function(expr),
    };
    def.terms().into_iter().find_map(|term| match term.kind {
        _ if term.is_test() => term.descendants().skip(1).find(|operand| !is_fixed(operand)),
        ExprKind::Bool(_) | ExprKind::Def(_) | ExprKind::Argument(_) | ExprKind::Error => None,
        ExprKind::Name(_) if is_fixed(term) => None,
        _ => Some(term),
    })
}

fn mixed_def(part: &Expr, test: &Expr) -> Diagnostic {
    let message = "a `def` that holds a test may combine only tests, constants, `!name`, `[name]`, \
                   `not`, `and` and `or`";
    Diagnostic::error(Code::HeldTest, part.span, message)
        .label(test.span, "this test runs at each read")
        .help("use `let` to compute it once, or `fun` to compute it at each call")
}
