//! Spells the value of a `param` so that it can replace the default in the declaration.

use crate::analysis::Analysis;
use crate::analysis::data::{ConstructorId, TUPLE};
use crate::analysis::modules::namespaces::{LookupScope, Namespace};
use crate::analysis::names::Symbol;
use crate::analysis::values::{SliceId, Value};
use crate::base::ParamValue;
use crate::syntax::ast::{Constant, Expr, ExprKind};
use crate::syntax::literal::escaped;

#[doc(hidden)]
impl Analysis {
    /// Returns the current value of the `param` with this full name, as an expression for its declaration.
    ///
    /// A choice that is written as a name keeps that name, and a variant gets a path if it needs one there. Returns
    /// `None` if the `param` has an error, or if its module has no name for one of the variants.
    pub fn param_source_text(&self, name: &str) -> Option<String> {
        let param = self.params().iter().find(|param| param.name == name)?;
        let mut constants = self.names.constants.iter();
        let (id, constant) = constants.find(|(_, constant)| constant.syntax.value.outer == param.span)?;
        let position = param.choices.iter().position(|choice| *choice == param.value);
        let choice = position.and_then(|position| written_choice(&constant.syntax, position));
        let text_of = |choice: &Expr| self.sources().text(choice.span).to_owned();
        if let Some(name) = choice.filter(|choice| matches!(choice.kind, ExprKind::Name(_))) {
            return Some(text_of(name));
        }
        let scope = LookupScope::Inside(self.program.file(param.span.file).module);
        let qualified = self.qualified(self.constants.values[id]?, scope);
        qualified.map(|value| value.to_string()).or(choice.map(text_of))
    }

    fn qualified(&self, value: Value, scope: LookupScope) -> Option<ParamValue> {
        let all = |slice: SliceId| -> Option<Vec<_>> {
            self.constants.interner.get(slice).iter().map(|&part| self.qualified(part, scope)).collect()
        };
        Some(match value {
            Value::Int(number) => ParamValue::Int(number),
            Value::TRUE | Value::FALSE => ParamValue::Bool(value == Value::TRUE),
            Value::List(items) => ParamValue::List(all(items)?),
            Value::Data(TUPLE, parts) => ParamValue::Tuple(all(parts)?),
            Value::Data(id, fields) => ParamValue::Named(self.path_to(id, scope)?, all(fields)?),
            _ => return None,
        })
    }

    /// Returns a short path that means the constructor `id` in `scope`.
    fn path_to(&self, id: ConstructorId, scope: LookupScope) -> Option<String> {
        let through_module = |(name, definition)| {
            let inside = self.path_without_module(id, LookupScope::Outside(self.module_file(definition)?))?;
            Some(format!("{}::{inside}", escaped(name)))
        };
        let mut modules = self.names.namespaces.visible(&self.program, scope, Namespace::Module);
        self.path_without_module(id, scope).or_else(|| modules.find_map(through_module))
    }

    fn path_without_module(&self, id: ConstructorId, scope: LookupScope) -> Option<String> {
        let means = |namespace, name: &str, symbol| {
            let found = self.names.namespaces.find(&self.program, scope, namespace, name);
            found.is_some_and(|(_, all)| all.iter().all(|&one| self.names.definitions[one].symbol == symbol))
        };
        let constructor = &self.names.data.constructors[id];
        let enum_name = &self.names.data.types[constructor.data].name;
        if means(Namespace::Value, &constructor.name, Symbol::Constructor(id)) {
            Some(escaped(&constructor.name))
        } else if means(Namespace::Type, enum_name, Symbol::Enum(constructor.data)) {
            Some(format!("{}::{}", escaped(enum_name), escaped(&constructor.name)))
        } else {
            None
        }
    }
}

fn written_choice(param: &Constant, position: usize) -> Option<&Expr> {
    let ExprKind::List(choices) = &param.choices.as_ref()?.kind else { return None };
    choices.get(position)
}
