//! Resolves one use of a name, in each of its forms: `name`, `!name`, `[name]` and `name(...)`.

use super::paths::Lookup;
use super::scope::ReadForm;
use super::{DefinitionId, Resolver, Storage, Symbol, VariableId};
use crate::analysis::modules::namespaces::Namespace;
use crate::base::wording::counted;
use crate::base::{Code, Diagnostic, Fix, Sources, Span};
use crate::syntax::ast::{Call, Expr, ExprKind, Name, Path};

/// Returns whether the index of `list[index]` is a plain name on a new line. Such code may be a command `[index]`
/// that lacks the `;` before it.
pub fn is_detached_index(sources: &Sources, list: &Expr, index: &Expr) -> bool {
    let is_bare = matches!(&index.kind, ExprKind::Name(path) if path.prefix.is_empty());
    let between = || sources.text(list.outer.after().to(index.outer.before()));
    is_bare && between().split('[').next().is_some_and(|gap| gap.contains('\n'))
}

fn misused(span: Span, message: String) -> Diagnostic {
    Diagnostic::error(Code::MisusedName, span, message)
}

impl<'a> Resolver<'a, '_, '_> {
    /// Returns the local variable that `path` names, if there is one.
    pub(super) fn local(&self, path: &Path) -> Option<VariableId> {
        self.scope.find(&path.name.text).filter(|_| path.prefix.is_empty())
    }

    /// Binds the name of a value, and returns its definition. The definition is not marked as used, because the
    /// caller may be assigning to it.
    pub(super) fn bare_name(&mut self, path: &Path) -> Option<DefinitionId> {
        let name = &path.name;
        let means_constant =
            self.scope.in_constant && matches!(self.peek(Namespace::Value, name), Some(Symbol::Constant(_)));
        if let Some(variable) = self.local(path)
            && !means_constant
        {
            return Some(self.read_local(name, variable, Some(ReadForm::Bare)));
        }
        match self.look_up(Namespace::Value, path) {
            Lookup::Found(definition) => return Some(self.global_value(path, definition)),
            Lookup::Reported => {}
            Lookup::Absent if self.peek(Namespace::Def, name).is_some() => {
                let error = misused(name.span, format!("`{path}` is a `def`, which is read with a `!`"));
                self.log.push(error.fix(Fix::write(name.span, &format!("!{path}"))));
            }
            Lookup::Absent => self.report_unknown_value(name),
        }
        None
    }

    /// Binds the name of a global value, and reports `len` if it is used as a value.
    fn global_value(&mut self, path: &Path, mut definition: DefinitionId) -> DefinitionId {
        if let Symbol::Variable(first) = self.names.definitions[definition].symbol
            && self.names.variables[first].storage == Storage::TopLevel
            && !self.scope.in_constant
        {
            let meant = self.top_level_let(path, first);
            if meant != first {
                definition = self.names.variables[meant].definition;
            }
        }
        if self.bind(&path.name, definition) == Symbol::Len {
            let error = misused(path.span(), format!("`{path}` is built in, and is not a value"));
            self.log.push(error.help(format!("call it, as in `{path}(list)`")));
            self.mark_unresolved(&path.name);
        }
        definition
    }

    /// Returns the variable that `path` means here, among the top-level `let`s of its name. `first` is the first of
    /// them.
    fn top_level_let(&mut self, path: &Path, first: VariableId) -> VariableId {
        if self.scope.function.is_none() {
            if let Some(&latest) = self.lets.latest.get(&first) {
                return latest;
            }
            let error =
                Diagnostic::error(Code::Unset, path.span(), format!("`{path}` is used before its `let`"));
            self.log.push(
                error.label(self.names.definition_of(first).span.unwrap_or_default(), "it is declared here"),
            );
        } else if let Some(shadow) = self.lets.shadowed.get_mut(&first).and_then(Option::take) {
            let name = &path.name.text;
            let error = Diagnostic::error(
                Code::DuplicateName,
                shadow,
                format!("a function uses `{name}`, so it cannot be shadowed here"),
            )
            .label(path.span(), "used here")
            .help(format!("assign to it, `{name} = ...`, or choose another name"));
            self.log.push(error);
        }
        first
    }

    /// Binds a read of a local, and returns its definition.
    ///
    /// For an argument, the `form` of its reads decides whether it is passed by value or by name. A read with no
    /// `form` does not affect that.
    pub(super) fn read_local(&mut self, name: &Name, id: VariableId, form: Option<ReadForm>) -> DefinitionId {
        let definition = self.names.variables[id].definition;
        self.bind(name, definition);
        self.scope.mentions.push(id);
        // In code that did not parse, a bare name may have been meant to have brackets, so it does not count.
        self.names.definitions[definition].has_syntax_error |= self.log.quiet;
        let form = form.filter(|&form| !self.log.quiet || form == ReadForm::Bracketed);
        let Some(form) = form.filter(|_| self.names.variables[id].storage.is_argument()) else {
            return definition;
        };
        let (first_form, first) = *self.read_forms.entry(id).or_insert((form, name.span));
        if first_form != form {
            let text = &name.text;
            let error = misused(name.span, format!("`{text}` is read both bare and as `[{text}]`"))
                .label(first, "the other spelling is here")
                .help(format!("`{text}` is computed once at the call, `[{text}]` at each read; choose one"));
            self.log.push(error);
        } else if form == ReadForm::Bracketed {
            self.names.variables[id].storage = Storage::ByName;
        }
        definition
    }

    /// Resolves `!name`, which reads a `def`.
    pub(super) fn def_name(&mut self, path: &Path, whole: Span) {
        let name = &path.name;
        match self.look_up(Namespace::Def, path) {
            Lookup::Found(definition) => {
                self.bind_use(name, definition);
            }
            Lookup::Reported => {}
            Lookup::Absent if self.local(path).is_some() || self.peek(Namespace::Value, name).is_some() => {
                let error = misused(name.span, format!("`!` reads a `def`, and `{path}` is not one"))
                    .help(format!("write `not {path}` to negate it, or `{path}` to read it"))
                    .fix(Fix::write(whole, &format!("not {path}")).guessed());
                self.log.push(error);
            }
            Lookup::Absent => self.report_unknown(name, "`def`", |resolver, error| {
                let mut error = resolver.suggest(error, Namespace::Def, name, |_| true);
                error.help.get_or_insert_with(|| "`!` reads a `def`; to negate, write `not`".to_owned());
                error
            }),
        }
    }

    /// Resolves `[name]`, which reads an argument that is passed by name.
    pub(super) fn bracketed_name(&mut self, name: &Name, whole: Span) {
        let text = &name.text;
        match self.scope.find(text) {
            Some(id) if self.names.variables[id].storage.is_argument() => {
                let definition = self.read_local(name, id, Some(ReadForm::Bracketed));
                self.names.definitions[definition].is_used = true;
            }
            None if self.peek(Namespace::Value, name).is_none() => {
                self.report_unknown(name, "argument", |resolver, error| {
                    let fix = resolver.similar_name(name, resolver.scope.visible().iter().copied());
                    fix.into_iter().fold(error, Diagnostic::fix)
                })
            }
            _ => self.log.push(
                misused(name.span, format!("`[{text}]` reads an argument, and `{text}` is not one"))
                    .help(format!("write `{text}` for its value, or `[{text},]` for a list of it"))
                    .fix(Fix::write(whole, text).guessed())
                    .fix(Fix::write(whole, &format!("[{text},]")).guessed()),
            ),
        }
    }

    /// Resolves the name in a call. A function or a constructor takes precedence over a local of the same name, so that
    /// `let side = side()` does not hide the function.
    pub(super) fn callee(&mut self, call: &'a Call, whole: &Expr) {
        let path = &call.callee;
        match self.look_up(Namespace::Value, path) {
            Lookup::Found(definition) if self.names.definitions[definition].symbol.is_callable() => {
                let symbol = self.bind(&path.name, definition);
                let calls_itself = self.scope.function.map(Symbol::Function) == Some(symbol);
                self.names.definitions[definition].is_used |= !calls_itself;
                self.check_arity(&path.name, definition, call.arguments.len());
                if let Some(local) = self.local(path) {
                    self.names.passed_over.entry(local).or_insert(path.span());
                }
            }
            Lookup::Reported => {}
            Lookup::Absent if self.local(path).is_none() => self.report_unknown_function(call, whole),
            _ => self.value_name(path),
        }
    }

    /// Reports a function or constructor that is given the wrong number of arguments or fields.
    pub(super) fn check_arity(&mut self, name: &Name, definition: DefinitionId, given: usize) {
        let (wanted, noun) = match self.names.symbol(name) {
            Symbol::Function(id) => (self.names.functions[id].arguments.len(), "argument"),
            Symbol::Constructor(id) => (self.names.data.constructors[id].fields.len(), "field"),
            Symbol::Len => (1, "argument"),
            Symbol::Unknown => return,
            _ => (0, "field"),
        };
        // A half-typed call stays resolved, so that an editor can show its signature.
        if wanted == given || self.log.quiet {
            return;
        }
        self.mark_unresolved(name);
        let definition = &self.names.definitions[definition];
        if !definition.has_syntax_error {
            let message = format!("`{}` takes {}, but is given {given}", name.text, counted(wanted, noun));
            let mut error = Diagnostic::error(Code::WrongCount, name.span, message);
            if let Some(span) = definition.span {
                error = error.label(span, "declared here");
            }
            self.log.push(error);
        }
    }
}
