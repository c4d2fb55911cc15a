//! What one name means in each of its spellings: `name`, `!name`, `[name]` and `name(...)`.

use super::{Resolver, Storage, Symbol, VariableId};
use crate::base::suggest::did_you_mean;
use crate::base::{Code, Diagnostic, MAX_ERRORS};
use crate::data::Type;
use crate::syntax::ast::Name;
use crate::syntax::modules::standard_module_with;

/// How an argument is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Bare,
    Bracketed,
}

impl Resolver<'_, '_> {
    pub(super) fn global(&self, name: &Name) -> Option<Symbol> {
        self.globals.get(&name.text).map(|(symbol, _)| *symbol)
    }

    fn error(&mut self, name: &Name, message: String, help: String) {
        self.errors.push(Diagnostic::error(Code::UnknownName, name.span, message).help(help));
    }

    /// `help` runs only if the error will be shown, as it compares the name with every other.
    pub(super) fn report_unknown(
        &mut self,
        name: &Name,
        what: &str,
        help: impl FnOnce(&Self) -> Option<String>,
    ) {
        if self.errors.len() < MAX_ERRORS && !self.program.skipped_names.contains(&name.text) {
            let mut error = Diagnostic::error(
                Code::UnknownName,
                name.span,
                format!("there is no {what} named `{}`", name.text),
            );
            error.help = help(self);
            self.errors.push(error);
        }
    }

    pub(super) fn similar_global(&self, name: &Name, wanted: impl Fn(Symbol) -> bool) -> Option<String> {
        let globals =
            self.globals.iter().filter(|(_, (symbol, _))| wanted(*symbol)).map(|(it, _)| it.as_str());
        did_you_mean(&name.text, globals)
    }

    /// Records that the declaration behind a resolved name is used.
    pub(super) fn mark_read(&mut self, name: &Name) {
        match self.names.symbol(name) {
            Symbol::Variable(id) => drop(self.names.read.insert(self.names.variables[id].span)),
            Symbol::Unknown => {}
            _ => self.names.read.extend(self.globals.get(&name.text).and_then(|(_, span)| *span)),
        }
    }

    pub(super) fn bare_name(&mut self, name: &Name) {
        let text = &name.text;
        if let Some(id) = self.scope.find(text) {
            return self.local(name, id, Spelling::Bare);
        }
        match self.global(name) {
            Some(Symbol::Variable(id)) => self.global_variable(name, id),
            Some(Symbol::Function(_) | Symbol::Len) => {
                self.error(
                    name,
                    format!("`{text}` is a function, not a value"),
                    format!("call it: `{text}()`"),
                );
            }
            Some(symbol) => self.bind(name, symbol),
            None if self.defs.contains_key(text.as_str()) => {
                self.error(
                    name,
                    format!("`{text}` is a `def`, which is read with a `!`"),
                    format!("write `!{text}`"),
                );
            }
            None => self.report_unknown(name, "variable or constant", |it| {
                let is_value = |symbol| !matches!(symbol, Symbol::Function(_) | Symbol::Len);
                let constants = || [Type::SIDE, Type::PLACE, Type::COND].map(|ty| it.names.data.describe(ty));
                did_you_mean(text, it.scope.visible())
                    .or_else(|| it.similar_global(name, is_value))
                    .or_else(|| text.starts_with(char::is_uppercase).then(|| constants().join("; ")))
            }),
        }
    }

    fn local(&mut self, name: &Name, id: VariableId, spelling: Spelling) {
        self.bind(name, Symbol::Variable(id));
        self.scope.mentions.push(id);
        let variable = &mut self.names.variables[id];
        if !matches!(variable.storage, Storage::ByValue | Storage::ByName) {
            return;
        }
        let (first_spelling, first) = *self.scope.spellings.entry(id).or_insert((spelling, name.span));
        if first_spelling != spelling {
            let text = &name.text;
            let error = Diagnostic::error(
                Code::UnknownName,
                name.span,
                format!("`{text}` is read both bare and as `[{text}]`"),
            )
            .label(first, "the other spelling is here")
            .help(format!("`{text}` is computed once at the call, `[{text}]` at each read; choose one"));
            self.errors.push(error);
        } else if spelling == Spelling::Bracketed {
            variable.storage = Storage::ByName;
        }
    }

    fn global_variable(&mut self, name: &Name, id: VariableId) {
        let (text, variable) = (&name.text, &self.names.variables[id]);
        if variable.storage == Storage::TopLevel && self.scope.function.is_none() {
            let error =
                Diagnostic::error(Code::UnknownName, name.span, format!("`{text}` is used before its `let`"));
            self.errors.push(error.label(variable.span, "it is declared here"));
        } else if let Some(shadow) = self.shadowed.remove(&id) {
            let error = Diagnostic::error(
                Code::UnknownName,
                shadow,
                format!("a function uses `{text}`, so it cannot be shadowed here"),
            )
            .label(name.span, "used here")
            .help(format!("assign to it, `{text} = ...`, or choose another name"));
            self.errors.push(error);
        }
        self.bind(name, Symbol::Variable(id));
    }

    pub(super) fn def_name(&mut self, name: &Name) {
        let text = &name.text;
        if let Some(&id) = self.defs.get(text.as_str()) {
            self.bind(name, Symbol::Variable(id));
        } else if self.scope.find(text).is_some() || self.globals.contains_key(text) {
            let message = format!("`!` reads a `def`, and `{text}` is not one");
            self.error(name, message, format!("write `not {text}` to negate it, or `{text}` to read it"));
        } else {
            self.report_unknown(name, "`def`", |it| {
                let negate = || Some("`!` reads a `def`; to negate, write `not`".to_owned());
                did_you_mean(text, it.defs.keys().copied()).or_else(negate)
            });
        }
    }

    pub(super) fn bracketed_name(&mut self, name: &Name) {
        let text = &name.text;
        let is_argument =
            |id: VariableId| matches!(self.names.variables[id].storage, Storage::ByValue | Storage::ByName);
        match self.scope.find(text) {
            Some(id) if is_argument(id) => self.local(name, id, Spelling::Bracketed),
            None if !self.globals.contains_key(text) => {
                self.report_unknown(name, "argument", |it| did_you_mean(text, it.scope.visible()));
            }
            _ => {
                let message = format!("`[{text}]` reads an argument, and `{text}` is not one");
                self.error(
                    name,
                    message,
                    format!("write `{text}` for its value, or `[{text},]` for a list of it"),
                );
            }
        }
    }

    pub(super) fn callee(&mut self, name: &Name) {
        let callable = |symbol| matches!(symbol, Symbol::Function(_) | Symbol::Constructor(_) | Symbol::Len);
        let text = &name.text;
        match self.global(name) {
            Some(symbol) if callable(symbol) => self.bind(name, symbol),
            global if global.is_some() || self.scope.find(text).is_some() => {
                let help = format!("an argument that is a block is run as `[{text}]`");
                self.error(name, format!("`{text}` is not a function"), help);
            }
            _ => self.report_unknown(name, "function", |it| {
                let module = standard_module_with(text).map(|module| format!("add `use std::{module};`"));
                module.or_else(|| it.similar_global(name, callable))
            }),
        }
    }

    /// Refuses a function or constructor that is given the wrong number of things.
    pub(super) fn check_count(&mut self, name: &Name, given: usize) {
        let (wanted, noun) = match self.names.symbol(name) {
            Symbol::Function(id) => (self.names.functions[id].arguments.len(), "argument"),
            Symbol::Constructor(id) => (self.names.data.constructor(id).fields.len(), "field"),
            Symbol::Len => (1, "argument"),
            _ => (0, "field"),
        };
        if wanted != given && self.names.symbol(name) != Symbol::Unknown {
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("`{}` takes {wanted} {noun}{plural}, but is given {given}", name.text);
            let mut error = Diagnostic::error(Code::UnknownName, name.span, message);
            let declared = self.globals.get(&name.text).and_then(|(_, span)| *span);
            error.labels.extend(declared.map(|span| (span, "declared here".into())));
            self.errors.push(error);
            self.bind(name, Symbol::Unknown);
        }
    }
}
