//! Reports names that nothing declares, and suggests what may have been meant.

use super::{Resolver, Symbol};
use crate::analysis::data::{DataId, Type};
use crate::analysis::modules::library::{STANDARD_LIBRARY, module_with};
use crate::analysis::modules::namespaces::{LookupScope, Namespace};
use crate::base::suggest::spelling_fix;
use crate::base::{Code, Diagnostic, Fix, Label};
use crate::syntax::ast::{Call, Expr, Name};

impl Resolver<'_, '_, '_> {
    /// Reports an unknown name, unless an earlier error could explain it.
    ///
    /// `explain` adds suggestions. It runs only if the error will be shown, as it may compare the name with every
    /// other name.
    pub(super) fn report_missing(
        &mut self,
        name: &Name,
        message: String,
        explain: impl FnOnce(&Self, Diagnostic) -> Diagnostic,
    ) {
        let parsed = &self.program.parsed;
        let may_exist = parsed.is_incomplete || parsed.skipped_names.contains(&name.text);
        if self.log.accepts_diagnostics()
            && !may_exist
            && !name.text.is_empty()
            && !self.suppressed.contains(&*name.text)
        {
            let error = explain(self, Diagnostic::error(Code::UnknownName, name.span, message));
            self.log.push(error);
        }
    }

    /// Reports "there is no `what` named ...", with the suggestions that `explain` adds.
    pub(super) fn report_unknown(
        &mut self,
        name: &Name,
        what: &str,
        explain: impl FnOnce(&Self, Diagnostic) -> Diagnostic,
    ) {
        self.report_missing(name, format!("there is no {what} named `{}`", name.text), explain);
    }

    /// Returns a fix that replaces `name` with a similar candidate, if there is one.
    pub(super) fn similar_name<'n>(
        &self,
        name: &Name,
        candidates: impl IntoIterator<Item = &'n str>,
    ) -> Option<Fix> {
        spelling_fix(&name.text, name.span, candidates, |steps| {
            self.log.budget.try_spend_on_suggestion(steps)
        })
    }

    /// Returns a fix that replaces `name` with a similar global that is visible in the scope and is `wanted`.
    fn similar_global(
        &self,
        from: LookupScope,
        namespace: Namespace,
        name: &Name,
        wanted: impl Fn(Symbol) -> bool,
    ) -> Option<Fix> {
        let namespaces = &self.names.namespaces;
        if !self.log.budget.try_spend_on_suggestion(20 * namespaces.count(namespace)) {
            return None;
        }
        let visible = namespaces.visible(self.program, from, namespace);
        let candidates = visible.filter(|&(_, id)| wanted(self.names.definitions[id].symbol));
        self.similar_name(name, candidates.map(|(name, _)| name))
    }

    /// Adds a suggestion to `error`: a declaration of the name in another module, or else a similar name.
    pub(super) fn suggest(
        &self,
        error: Diagnostic,
        namespace: Namespace,
        name: &Name,
        wanted: fn(Symbol) -> bool,
    ) -> Diagnostic {
        let declared =
            self.names.namespaces.all(namespace, &name.text).iter().find(|entry| !entry.is_imported);
        let declared =
            declared.map(|entry| &self.names.definitions[entry.target]).filter(|found| wanted(found.symbol));
        let Some(span) = declared.and_then(|definition| definition.span) else {
            let fix = self.similar_global(self.lookup_scope(name), namespace, name, wanted);
            return fix.into_iter().fold(error, Diagnostic::fix);
        };
        let error = error.label(span, Label::Declaration(name.text.clone()));
        let module = self.program.file(span.file).module;
        let module_name = &self.program.file(module).name;
        if self.names.namespaces.find_private(LookupScope::Outside(module), namespace, &name.text).is_some() {
            return error
                .note(format!("it is private to module `{module_name}`, which does not mark it `pub`"));
        }
        match self.find(self.lookup_scope(name), Namespace::Module, module_name) {
            Some((_, found)) if self.names.definitions[found[0]].symbol == Symbol::Module(module) => {
                error.fix(Fix::write(name.span, &format!("{module_name}::{}", name.text)))
            }
            _ => error.note("a module sees only its own names, and those that it brings in with `use`"),
        }
    }

    pub(super) fn report_unknown_value(&mut self, name: &Name) {
        self.report_unknown(name, "variable or constant", |resolver, error| {
            if let Some(fix) = resolver.similar_name(name, resolver.scope.visible().iter().copied()) {
                return error.fix(fix);
            }
            let error = resolver.suggest(error, Namespace::Value, name, |symbol| symbol != Symbol::Len);
            let is_all_capitals = name.text.len() > 1 && !name.text.contains(char::is_lowercase);
            if error.help.is_some() || !error.labels.is_empty() {
                error
            } else if is_all_capitals && resolver.program.sources[name.span.file].is_in_rust() {
                error.note("a macro cannot read a Rust `const`").help(
                    "declare a `const` inside the macro, or a `param` that Rust sets through `ant_program!`",
                )
            } else if name.text.starts_with(char::is_uppercase) {
                let built_in = [Type::SIDE, Type::PLACE, Type::COND];
                let lists_of_values: Vec<_> =
                    built_in.iter().filter_map(|&ty| resolver.names.data.describe(ty)).collect();
                error.help(lists_of_values.join("; "))
            } else {
                error
            }
        });
    }

    /// Reports an assignment to a name that nothing declares.
    pub(super) fn report_missing_let(&mut self, name: &Name) {
        self.report_unknown(name, "variable", |resolver, error| {
            let declare =
                Fix::new(format!("declare it: `let {} = ...`", name.text), name.span.before(), "let ")
                    .guessed();
            let error = match resolver.similar_name(name, resolver.scope.visible().iter().copied()) {
                Some(fix) => error.fix(fix),
                None => resolver
                    .suggest(error, Namespace::Value, name, |symbol| matches!(symbol, Symbol::Variable(_))),
            };
            let help = match &error.help {
                Some(suggestion) => format!("{suggestion} If not, {}", declare.title),
                None => declare.title.clone(),
            };
            error.fix(declare).help(help)
        });
    }

    pub(super) fn report_unknown_function(&mut self, call: &Call, whole: &Expr) {
        let name = &call.callee.name;
        self.report_unknown(name, "function", |resolver, error| {
            let written = |end: &Expr| resolver.program.sources.text(end.outer);
            match (&*name.text, &call.arguments[..], module_with(&name.text)) {
                ("range", [end], _) => error.fix(Fix::write(whole.span, &format!("0..{}", written(end)))),
                ("range", [start, end], _) => {
                    error.fix(Fix::write(whole.span, &format!("{}..{}", written(start), written(end))))
                }
                (.., Some(module)) => {
                    error.fix(resolver.program.add_use(name.span.file, &format!("std::{module}")))
                }
                _ => resolver.suggest(error, Namespace::Value, name, Symbol::is_callable),
            }
        });
    }

    /// Reports an unknown module or enum in the prefix of a path.
    pub(super) fn report_unknown_container(&mut self, from: LookupScope, name: &Name) {
        if let LookupScope::Outside(_) = from {
            return self.report_missing_member(from, Namespace::Type, name);
        }
        self.report_unknown(name, "module or enum", |resolver, error| {
            if name.text == "std" {
                error.help("bring a module in with `use std::walk;`, and then write `walk::wander(8)`")
            } else if STANDARD_LIBRARY.iter().any(|(module, _)| *module == name.text) {
                error.fix(resolver.program.add_use(name.span.file, &format!("std::{}", name.text)))
            } else if let Some(fix) = resolver.similar_global(from, Namespace::Module, name, |_| true) {
                error.fix(fix)
            } else {
                resolver.suggest(error, Namespace::Type, name, |_| true)
            }
        });
    }

    pub(super) fn report_missing_member(&mut self, from: LookupScope, namespace: Namespace, name: &Name) {
        if self.report_private(from, namespace, name) {
            return;
        }
        let (LookupScope::Inside(module) | LookupScope::Outside(module)) = from;
        let what = match namespace {
            Namespace::Value => "",
            Namespace::Type => "type ",
            Namespace::Def => "`def` ",
            Namespace::Module => "module ",
        };
        let message = format!("module `{}` has no {what}`{}`", self.program.file(module).name, name.text);
        self.report_missing(name, message, |resolver, error| {
            resolver.similar_global(from, namespace, name, |_| true).into_iter().fold(error, Diagnostic::fix)
        });
    }

    pub(super) fn report_missing_variant(&mut self, data: DataId, name: &Name) {
        let message = format!("`{}` has no variant `{}`", self.names.data.types[data].name, name.text);
        self.report_missing(name, message, |resolver, error| {
            let table = &resolver.names.data;
            let variants = table.types[data].constructors().map(|id| &*table.constructors[id].name);
            resolver.similar_name(name, variants).into_iter().fold(error, Diagnostic::fix)
        });
    }
}
