//! Looks up global names, bare or at the end of a path.

use super::{DefinitionId, Resolver, Symbol};
use crate::analysis::data::{Base, DataId, Type};
use crate::analysis::modules::namespaces::{Rank, Space, Viewpoint};
use crate::base::{Code, Diagnostic, Fix, Label};
use crate::syntax::ast::{Name, Path};

/// What looking for a name gave.
pub enum Lookup {
    Found(DefinitionId),
    /// It is a bare name, and the caller can say best what is missing.
    Absent,
    Reported,
}

/// What the names before the last one lead to.
#[derive(Clone, Copy)]
enum Holder {
    Namespace(Viewpoint),
    Enum(DataId),
}

impl Resolver<'_, '_, '_> {
    pub(super) fn viewpoint(&self, name: &Name) -> Viewpoint {
        Viewpoint::Inside(self.program.unit(name.span.file).module)
    }

    pub(super) fn find(
        &self,
        from: Viewpoint,
        space: Space,
        name: &str,
    ) -> Option<(Rank, Vec<DefinitionId>)> {
        self.log.budget.spend(4 * self.names.namespaces.all(space, name).len());
        self.names.namespaces.find(self.program, from, space, name)
    }

    /// What a bare name would mean, with no error if that is unclear.
    pub(super) fn peek(&self, space: Space, name: &Name) -> Option<Symbol> {
        self.find(self.viewpoint(name), space, &name.text)
            .map(|(_, found)| self.names.definitions[found[0]].symbol)
    }

    /// Binds the names before the last one, which is left to the caller.
    pub(super) fn look_up(&mut self, space: Space, path: &Path) -> Lookup {
        let mut holder = Holder::Namespace(self.viewpoint(&path.name));
        for name in &path.prefix {
            let Some(inner) = self.step(holder, name) else { return Lookup::Reported };
            holder = inner;
        }
        match holder {
            Holder::Enum(data) => self.variant(data, &path.name).map_or(Lookup::Reported, Lookup::Found),
            Holder::Namespace(from) => match self.find(from, space, &path.name.text) {
                Some((_, found)) => self.only(&found, &path.name).map_or(Lookup::Reported, Lookup::Found),
                None if path.prefix.is_empty() => Lookup::Absent,
                None => {
                    self.report_missing_member(from, space, &path.name);
                    Lookup::Reported
                }
            },
        }
    }

    /// Into a module or an enum.
    fn step(&mut self, holder: Holder, name: &Name) -> Option<Holder> {
        let found = match holder {
            Holder::Namespace(from) => {
                let both = [Space::Module, Space::Type].map(|space| self.find(from, space, &name.text));
                let Some((_, found)) = both.into_iter().flatten().min_by_key(|(rank, _)| *rank) else {
                    self.report_unknown_holder(from, name);
                    return None;
                };
                self.only(&found, name)?
            }
            Holder::Enum(data) => self.variant(data, name)?,
        };
        let ty = match self.bind_use(name, found) {
            Symbol::Module(file) => return Some(Holder::Namespace(Viewpoint::Outside(file))),
            Symbol::Enum(data) => Type::data(data),
            Symbol::Alias(alias) => self.alias(alias, name, usize::MAX).ty,
            _ => Type::INT,
        };
        match ty {
            Type { lists: 0, base: Base::Data(data) } => return Some(Holder::Enum(data)),
            Type::ERROR => {}
            _ => self.log.error(
                Code::MisusedName,
                name.span,
                format!("`{}` is not a module or an enum", name.text),
            ),
        }
        None
    }

    fn variant(&mut self, data: DataId, name: &Name) -> Option<DefinitionId> {
        let is_ours = |&id: &DefinitionId| matches!(self.names.definitions[id].symbol, Symbol::Constructor(id) if self.names.data.constructors[id].data == data);
        let all = self.names.namespaces.all(Space::Value, &name.text);
        self.log.budget.spend(all.len());
        let found = all.iter().filter(|entry| !entry.is_imported).map(|entry| entry.meaning).find(is_ours);
        if found.is_none() {
            self.report_missing_variant(data, name);
        }
        found
    }

    /// The one thing among those of equal rank, if they are all the same.
    fn only(&mut self, found: &[DefinitionId], name: &Name) -> Option<DefinitionId> {
        let (first, definitions) = (found[0], &self.names.definitions);
        let Some(&second) =
            found.iter().find(|&&other| definitions[other].symbol != definitions[first].symbol)
        else {
            return Some(first);
        };
        let mut error =
            Diagnostic::error(Code::AmbiguousName, name.span, format!("`{}` can mean two things", name.text));
        for definition in [first, second].map(|id| &definitions[id]) {
            let Some(span) = definition.span else { continue };
            let holder = match definition.symbol {
                Symbol::Constructor(id) => &self.names.data.types[self.names.data.constructors[id].data].name,
                _ => &self.program.unit(span.file).name,
            };
            error = error.label(span, Label::Declaration(definition.name.clone()));
            if !matches!(definition.symbol, Symbol::Module(_)) && *holder != definition.name {
                error = error.fix(Fix::write(name.span, &format!("{holder}::{}", definition.name)).guessed());
            }
        }
        self.log
            .push(error.help("write a path before it, or give one of them another name with `use ... as`"));
        None
    }
}
