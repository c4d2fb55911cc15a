//! What one name means in each of its spellings: `name`, `!name`, `[name]` and `name(...)`.

use super::paths::Lookup;
use super::scope::Spelling;
use super::{DefinitionId, Resolver, Storage, Symbol, VariableId};
use crate::analysis::modules::namespaces::Space;
use crate::base::wording::counted;
use crate::base::{Code, Diagnostic, Fix, Sources, Span};
use crate::syntax::ast::{Call, Expr, ExprKind, Name, Path};

/// Whether `list[index]` is written as a command `[index]` on a line of its own would be.
pub fn is_detached_index(sources: &Sources, list: &Expr, index: &Expr) -> bool {
    let is_bare = matches!(&index.kind, ExprKind::Name(path) if path.prefix.is_empty());
    let between = || sources.text(list.outer.after().to(index.outer.before()));
    is_bare && between().split('[').next().is_some_and(|gap| gap.contains('\n'))
}

fn misused(span: Span, message: String) -> Diagnostic {
    Diagnostic::error(Code::MisusedName, span, message)
}

impl Resolver<'_, '_, '_> {
    pub(super) fn local(&self, path: &Path) -> Option<VariableId> {
        self.scope.find(&path.name.text).filter(|_| path.prefix.is_empty())
    }

    /// Binds a value's name, and gives its definition. That is not yet a use of it.
    pub(super) fn bare_name(&mut self, path: &Path) -> Option<DefinitionId> {
        let name = &path.name;
        let means_constant =
            self.scope.in_constant && matches!(self.peek(Space::Value, name), Some(Symbol::Constant(_)));
        if let Some(variable) = self.local(path).filter(|_| !means_constant) {
            return Some(self.read_local(name, variable, Some(Spelling::Bare)));
        }
        match self.look_up(Space::Value, path) {
            Lookup::Found(definition) => return Some(self.global_value(path, definition)),
            Lookup::Reported => {}
            Lookup::Absent if self.peek(Space::Def, name).is_some() => {
                let error = misused(name.span, format!("`{path}` is a `def`, which is read with a `!`"));
                self.log.push(error.fix(Fix::write(name.span, &format!("!{path}"))));
            }
            Lookup::Absent => self.report_unknown_value(name),
        }
        None
    }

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
        if let Symbol::Function(_) | Symbol::Len = self.bind(&path.name, definition) {
            let call = Fix::new(format!("call it: `{path}()`"), path.span().after(), "()").guessed();
            self.log.push(misused(path.span(), format!("`{path}` is a function, not a value")).fix(call));
            self.disown(&path.name);
        }
        definition
    }

    /// Which of the top-level `let`s of one name is meant here.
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

    /// With no `spelling`, the read does not say how an argument is passed.
    pub(super) fn read_local(
        &mut self,
        name: &Name,
        id: VariableId,
        spelling: Option<Spelling>,
    ) -> DefinitionId {
        let definition = self.names.variables[id].definition;
        self.bind(name, definition);
        self.scope.mentions.push(id);
        // A name in what did not parse may have been meant either way.
        self.names.definitions[definition].is_broken |= self.log.quiet;
        let spelling = spelling.filter(|&spelling| !self.log.quiet || spelling == Spelling::Bracketed);
        let Some(spelling) = spelling.filter(|_| self.names.variables[id].storage.is_argument()) else {
            return definition;
        };
        let (first_spelling, first) = *self.scope.spellings.entry(id).or_insert((spelling, name.span));
        if first_spelling != spelling {
            let text = &name.text;
            let error = misused(name.span, format!("`{text}` is read both bare and as `[{text}]`"))
                .label(first, "the other spelling is here")
                .help(format!("`{text}` is computed once at the call, `[{text}]` at each read; choose one"));
            self.log.push(error);
        } else if spelling == Spelling::Bracketed {
            self.names.variables[id].storage = Storage::ByName;
        }
        definition
    }

    pub(super) fn def_name(&mut self, path: &Path, whole: Span) {
        let name = &path.name;
        match self.look_up(Space::Def, path) {
            Lookup::Found(definition) => drop(self.bind_use(name, definition)),
            Lookup::Reported => {}
            Lookup::Absent if self.local(path).is_some() || self.peek(Space::Value, name).is_some() => {
                let error = misused(name.span, format!("`!` reads a `def`, and `{path}` is not one"))
                    .help(format!("write `not {path}` to negate it, or `{path}` to read it"))
                    .fix(Fix::write(whole, &format!("not {path}")).guessed());
                self.log.push(error);
            }
            Lookup::Absent => self.report_unknown(name, "`def`", |resolver, error| {
                let mut error = resolver.suggest(error, Space::Def, name, |_| true);
                error.help.get_or_insert_with(|| "`!` reads a `def`; to negate, write `not`".to_owned());
                error
            }),
        }
    }

    pub(super) fn bracketed_name(&mut self, name: &Name, whole: Span) {
        let text = &name.text;
        match self.scope.find(text) {
            Some(id) if self.names.variables[id].storage.is_argument() => {
                let definition = self.read_local(name, id, Some(Spelling::Bracketed));
                self.names.definitions[definition].is_used = true;
            }
            None if self.peek(Space::Value, name).is_none() => {
                self.report_unknown(name, "argument", |resolver, error| {
                    resolver
                        .respell(name, resolver.scope.visible().iter().copied())
                        .into_iter()
                        .fold(error, Diagnostic::fix)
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

    pub(super) fn callee(&mut self, call: &Call, whole: &Expr) {
        let path = &call.callee;
        match self.look_up(Space::Value, path) {
            Lookup::Found(definition) if self.names.definitions[definition].symbol.is_callable() => {
                let symbol = self.bind(&path.name, definition);
                self.names.definitions[definition].is_used |=
                    Some(symbol) != self.scope.function.map(Symbol::Function);
                self.check_count(&path.name, definition, call.arguments.len());
            }
            Lookup::Reported => {}
            Lookup::Absent if self.local(path).is_none() => self.report_unknown_function(call, whole),
            _ => {
                let help = format!("an argument that is a block is run as `[{path}]`");
                self.log.push(misused(path.span(), format!("`{path}` is not a function")).help(help));
            }
        }
    }

    /// Refuses a function or constructor that is given the wrong number of things.
    pub(super) fn check_count(&mut self, name: &Name, definition: DefinitionId, given: usize) {
        let (wanted, noun) = match self.names.symbol(name) {
            Symbol::Function(id) => (self.names.functions[id].arguments.len(), "argument"),
            Symbol::Constructor(id) => (self.names.data.constructors[id].fields.len(), "field"),
            Symbol::Len => (1, "argument"),
            Symbol::Unknown => return,
            _ => (0, "field"),
        };
        // A half-typed call keeps its meaning, so that an editor can tell what belongs in it.
        if wanted == given || self.log.quiet {
            return;
        }
        self.disown(name);
        let definition = &self.names.definitions[definition];
        if !definition.is_broken {
            let message = format!("`{}` takes {}, but is given {given}", name.text, counted(wanted, noun));
            let error = Diagnostic::error(Code::WrongCount, name.span, message);
            self.log.push(
                definition.span.into_iter().fold(error, |error, span| error.label(span, "declared here")),
            );
        }
    }
}
