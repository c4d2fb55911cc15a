//! Finds the variables whose values can come from a `param`, as `step` does in `for step in plan`.

use crate::analysis::Analysis;
use crate::analysis::names::{Names, Symbol, VariableId};
use crate::base::{Budget, Map, Set};
use crate::syntax::ast::{Command, CommandKind, Expr, ExprKind, LoopKind, Pattern, PatternKind};

/// Returns the variables that are given a value that mentions a `param`, directly or through other variables.
///
/// In a program with `param`s, every constant counts as one, because it may be computed from them.
pub fn dependent_variables(analysis: &Analysis, budget: &Budget) -> Set<VariableId> {
    let mut dependent = Set::default();
    if analysis.params().is_empty() {
        return dependent;
    }
    let mut flows = Flows { names: &analysis.names, budget, targets: vec![], by_source: Map::default() };
    analysis.program.walk(&mut |command| flows.add_command(command));

    let mut pending = vec![None];
    while let Some(source) = pending.pop() {
        for &flow in flows.by_source.get(&source).into_iter().flatten() {
            for target in std::mem::take(&mut flows.targets[flow]) {
                if dependent.insert(target) {
                    pending.push(Some(target));
                }
            }
        }
    }
    dependent
}

/// Each place where the value of an expression is stored in variables.
struct Flows<'a> {
    names: &'a Names,
    budget: &'a Budget,
    /// The variables that receive the value of each flow.
    targets: Vec<Vec<VariableId>>,
    /// The flows whose expressions mention each variable. The key `None` stands for any constant.
    by_source: Map<Option<VariableId>, Vec<usize>>,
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

    fn add(&mut self, value: &Expr, targets: Vec<VariableId>) {
        if self.budget.is_spent() {
            return;
        }
        for part in value.descendants() {
            self.budget.spend(1);
            let source = match part.name().map(|name| self.names.symbol(name)) {
                Some(Symbol::Variable(id)) => Some(id),
                Some(Symbol::Constant(_)) => None,
                _ => continue,
            };
            self.by_source.entry(source).or_default().push(self.targets.len());
        }
        self.targets.push(targets);
    }
}
