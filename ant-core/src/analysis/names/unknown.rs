//! The errors for names that nothing declares, and the guesses at what was meant.

use super::{Resolver, Symbol};
use crate::analysis::data::{DataId, Type};
use crate::analysis::modules::library::{STANDARD_LIBRARY, module_with};
use crate::analysis::modules::namespaces::{Space, Viewpoint};
use crate::base::suggest::respelling;
use crate::base::{Code, Diagnostic, Fix, Label};
use crate::syntax::ast::{Call, Expr, Name};

impl Resolver<'_, '_, '_> {
    /// `explain` runs only if the error will be shown, as it may compare the name with every other.
    fn report_missing(
        &mut self,
        name: &Name,
        message: String,
        explain: impl FnOnce(&Self, Diagnostic) -> Diagnostic,
    ) {
        let parsed = &self.program.parsed;
        let may_exist = parsed.is_incomplete || parsed.skipped_names.contains(&name.text);
        if self.log.is_listening()
            && !may_exist
            && !name.text.is_empty()
            && !self.excused.contains(&*name.text)
        {
            let error = explain(self, Diagnostic::error(Code::UnknownName, name.span, message));
            self.log.push(error);
        }
    }

    pub(super) fn report_unknown(
        &mut self,
        name: &Name,
        what: &str,
        explain: impl FnOnce(&Self, Diagnostic) -> Diagnostic,
    ) {
        self.report_missing(name, format!("there is no {what} named `{}`", name.text), explain);
    }

    pub(super) fn respell<'n>(
        &self,
        name: &Name,
        candidates: impl IntoIterator<Item = &'n str>,
    ) -> Option<Fix> {
        respelling(&name.text, name.span, candidates, |steps| self.log.budget.can_spare(steps))
    }

    fn respell_from(
        &self,
        from: Viewpoint,
        space: Space,
        name: &Name,
        wanted: impl Fn(Symbol) -> bool,
    ) -> Option<Fix> {
        let namespaces = &self.names.namespaces;
        let visible = namespaces
            .visible(self.program, from, space)
            .filter(|&(_, id)| wanted(self.names.definitions[id].symbol));
        self.log
            .budget
            .can_spare(20 * namespaces.count(space))
            .then(|| self.respell(name, visible.map(|(name, _)| name)))?
    }

    /// Points at a declaration of the name in another module, or else offers a similar name.
    pub(super) fn suggest(
        &self,
        error: Diagnostic,
        space: Space,
        name: &Name,
        wanted: fn(Symbol) -> bool,
    ) -> Diagnostic {
        let declared = self.names.namespaces.all(space, &name.text).iter().find(|entry| !entry.is_imported);
        let declared =
            declared.map(|entry| &self.names.definitions[entry.meaning]).filter(|found| wanted(found.symbol));
        let Some(span) = declared.and_then(|definition| definition.span) else {
            return self
                .respell_from(self.viewpoint(name), space, name, wanted)
                .into_iter()
                .fold(error, Diagnostic::fix);
        };
        let (error, module) =
            (error.label(span, Label::Declaration(name.text.clone())), self.program.unit(span.file).module);
        let holder = &self.program.unit(module).name;
        match self.find(self.viewpoint(name), Space::Module, holder) {
            Some((_, found)) if self.names.definitions[found[0]].symbol == Symbol::Module(module) => {
                error.fix(Fix::write(name.span, &format!("{holder}::{}", name.text)))
            }
            _ => error.note("a module sees only its own names, and those that it brings in with `use`"),
        }
    }

    pub(super) fn report_unknown_value(&mut self, name: &Name) {
        self.report_unknown(name, "variable or constant", |resolver, error| {
            if let Some(fix) = resolver.respell(name, resolver.scope.visible().iter().copied()) {
                return error.fix(fix);
            }
            let error = resolver.suggest(error, Space::Value, name, |symbol| {
                !matches!(symbol, Symbol::Function(_) | Symbol::Len)
            });
            let is_shouted = name.text.len() > 1 && !name.text.contains(char::is_lowercase);
            match () {
                _ if error.help.is_some() || !error.labels.is_empty() => error,
                _ if is_shouted && resolver.program.sources[name.span.file].is_in_rust() => {
                    error.note("a macro cannot read a Rust `const`").help(
                        "declare a `const` inside the macro, or a `param` to set with `Brain::with_params`",
                    )
                }
                _ if name.text.starts_with(char::is_uppercase) => {
                    let all = [Type::SIDE, Type::PLACE, Type::COND]
                        .into_iter()
                        .filter_map(|ty| resolver.names.data.describe(ty));
                    error.help(all.collect::<Vec<_>>().join("; "))
                }
                _ => error,
            }
        });
    }

    /// An assignment to a name that nothing declares.
    pub(super) fn report_missing_let(&mut self, name: &Name) {
        self.report_unknown(name, "variable", |resolver, error| {
            let declare =
                Fix::new(format!("declare it: `let {} = ...`", name.text), name.span.before(), "let ")
                    .guessed();
            let error = match resolver.respell(name, resolver.scope.visible().iter().copied()) {
                Some(fix) => error.fix(fix),
                None => resolver
                    .suggest(error, Space::Value, name, |symbol| matches!(symbol, Symbol::Variable(_))),
            };
            let help = error.help.iter().map(|guess| format!("{guess} If not, ")).collect::<String>()
                + &declare.title;
            error.fix(declare).help(help)
        });
    }

    pub(super) fn report_unknown_function(&mut self, call: &Call, whole: &Expr) {
        let name = &call.callee.name;
        self.report_unknown(name, "function", |resolver, error| {
            let written = |bound: &Expr| resolver.program.sources.text(bound.outer);
            match (&*name.text, &call.arguments[..], module_with(&name.text)) {
                ("range", [end], _) => error.fix(Fix::write(whole.span, &format!("0..{}", written(end)))),
                ("range", [start, end], _) => {
                    error.fix(Fix::write(whole.span, &format!("{}..{}", written(start), written(end))))
                }
                (.., Some(module)) => {
                    error.fix(resolver.program.add_use(name.span.file, &format!("std::{module}")))
                }
                _ => resolver.suggest(error, Space::Value, name, Symbol::is_callable),
            }
        });
    }

    /// The first name of a path, or one after a module's.
    pub(super) fn report_unknown_holder(&mut self, from: Viewpoint, name: &Name) {
        if let Viewpoint::Outside(_) = from {
            return self.report_missing_member(from, Space::Type, name);
        }
        self.report_unknown(name, "module or enum", |resolver, error| {
            if name.text == "std" {
                error.help("bring a module in with `use std::walk;`, and then write `walk::wander(8)`")
            } else if STANDARD_LIBRARY.iter().any(|(module, _)| *module == name.text) {
                error.fix(resolver.program.add_use(name.span.file, &format!("std::{}", name.text)))
            } else if let Some(fix) = resolver.respell_from(from, Space::Module, name, |_| true) {
                error.fix(fix)
            } else {
                resolver.suggest(error, Space::Type, name, |_| true)
            }
        });
    }

    pub(super) fn report_missing_member(&mut self, from: Viewpoint, space: Space, name: &Name) {
        let (Viewpoint::Inside(module) | Viewpoint::Outside(module)) = from;
        let what = ["", "type ", "`def` ", "module "][space as usize];
        let message = format!("module `{}` has no {what}`{}`", self.program.unit(module).name, name.text);
        self.report_missing(name, message, |resolver, error| {
            resolver.respell_from(from, space, name, |_| true).into_iter().fold(error, Diagnostic::fix)
        });
    }

    pub(super) fn report_missing_variant(&mut self, data: DataId, name: &Name) {
        let message = format!("`{}` has no variant `{}`", self.names.data.types[data].name, name.text);
        self.report_missing(name, message, |resolver, error| {
            let table = &resolver.names.data;
            let variants = table.types[data].constructors().map(|id| &*table.constructors[id].name);
            resolver.respell(name, variants).into_iter().fold(error, Diagnostic::fix)
        });
    }
}
