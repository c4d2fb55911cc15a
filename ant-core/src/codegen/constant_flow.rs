//! Finds the values that can come from a `param` or a constant, as `step` does in `for step in plan`.

use crate::analysis::Analysis;
use crate::analysis::names::{FunctionId, Names, Symbol, VariableId};
use crate::base::{Budget, Map, Set};
use crate::syntax::ast::{Command, CommandKind, Expr, ExprKind, LoopKind, Pattern, PatternKind};

/// Something that an expression can get a value from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    /// Any `param` or constant.
    Constant,
    Variable(VariableId),
    /// The result of a function.
    Result(FunctionId),
}

impl Holder {
    /// Returns what an expression itself gets a value from, apart from its subexpressions.
    fn of(expr: &Expr, names: &Names) -> Option<Holder> {
        if let ExprKind::Call(call) = &expr.kind {
            return names.function(call).map(Holder::Result);
        }
        match names.symbol(expr.name()?) {
            Symbol::Variable(id) => Some(Holder::Variable(id)),
            Symbol::Constant(_) => Some(Holder::Constant),
            _ => None,
        }
    }
}

/// The variables and results that are given a value that mentions a constant, directly or through one another.
pub struct FromConstants<'a> {
    names: &'a Names,
    holders: Set<Holder>,
}

impl<'a> FromConstants<'a> {
    pub fn new(analysis: &'a Analysis, budget: &Budget) -> Self {
        let names = &analysis.names;
        let mut flows = Flows { names, budget, targets: vec![], by_source: Map::default() };
        analysis.program.walk(&mut |command| flows.add_command(command));
        for (id, function) in names.functions.iter() {
            function.syntax.body.walk(&mut |command| {
                if let CommandKind::Return(Some(value)) = &command.kind {
                    flows.add_flow(value, vec![Holder::Result(id)]);
                }
            });
        }

        let mut holders = Set::from_iter([Holder::Constant]);
        let mut next = 0;
        while let Some(&source) = holders.get_index(next) {
            for &flow in flows.by_source.get(&source).into_iter().flatten() {
                holders.extend(std::mem::take(&mut flows.targets[flow]));
            }
            next += 1;
        }
        FromConstants { names, holders }
    }

    /// Returns whether a constant can reach one of a command's own expressions.
    pub fn reach(&self, command: &Command) -> bool {
        let mut holders = command.all_expressions().filter_map(|expr| Holder::of(expr, self.names));
        holders.any(|holder| self.holders.contains(&holder))
    }
}

/// Each place where the value of an expression is stored in variables, or returned.
struct Flows<'a> {
    names: &'a Names,
    budget: &'a Budget,
    /// What receives the value of each flow.
    targets: Vec<Vec<Holder>>,
    /// The flows whose expressions mention each holder.
    by_source: Map<Holder, Vec<usize>>,
}

impl Flows<'_> {
    fn add_command(&mut self, command: &Command) {
        let names = self.names;
        match &command.kind {
            CommandKind::Let(declared) => self.add(&declared.value, self.bound_by([&declared.pattern])),
            CommandKind::Match(value, arms) => {
                self.add(value, self.bound_by(arms.iter().map(|arm| &arm.pattern)))
            }
            CommandKind::Loop(repeated) => {
                if let LoopKind::ForList(pattern, _) | LoopKind::ForRange(pattern, _) = &repeated.kind {
                    command.each_expression(&mut |value| self.add(value, self.bound_by([pattern])));
                }
            }
            CommandKind::Def(name, value) => self.add(value, Vec::from_iter(names.variable(name))),
            CommandKind::Assign(place, _, value) => {
                let assigned = place.descendants().find_map(|part| names.variable(part.name()?));
                self.add(value, Vec::from_iter(assigned));
            }
            _ => {}
        }
        for expr in command.all_expressions() {
            if let ExprKind::Call(call) = &expr.kind
                && let Some(function) = names.function(call)
            {
                for (value, &argument) in call.arguments.iter().zip(&names.functions[function].arguments) {
                    self.add(value, vec![argument]);
                }
            }
        }
    }

    fn bound_by<'p>(&self, patterns: impl IntoIterator<Item = &'p Pattern>) -> Vec<VariableId> {
        let mut variables = Vec::new();
        let mut pending = Vec::from_iter(patterns);
        while let Some(pattern) = pending.pop() {
            match &pattern.kind {
                PatternKind::Variable(name) => variables.extend(self.names.variable(name)),
                PatternKind::Named(path, _) => variables.extend(self.names.variable(&path.name)),
                _ => {}
            }
            pending.extend(pattern.children());
        }
        variables
    }

    fn add(&mut self, value: &Expr, variables: Vec<VariableId>) {
        self.add_flow(value, variables.into_iter().map(Holder::Variable).collect());
    }

    fn add_flow(&mut self, value: &Expr, targets: Vec<Holder>) {
        if self.budget.is_spent() {
            return;
        }
        for part in value.descendants() {
            self.budget.spend(1);
            if let Some(source) = Holder::of(part, self.names) {
                self.by_source.entry(source).or_default().push(self.targets.len());
            }
        }
        self.targets.push(targets);
    }
}
