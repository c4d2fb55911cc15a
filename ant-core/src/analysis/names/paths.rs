//! Looks up global names, with or without a path such as `nav::Role::`.

use super::{DefinitionId, Resolver, Symbol};
use crate::analysis::data::{BaseType, DataId, Type};
use crate::analysis::modules::namespaces::{LookupScope, Namespace, Precedence};
use crate::base::{Code, Diagnostic, Fix, Label};
use crate::syntax::ast::{Name, Path};

/// The result of looking up a name.
pub(super) enum Lookup {
    Found(DefinitionId),
    /// The name has no path and was not found. The caller reports this, since it knows what kind of name it
    /// expected.
    Absent,
    /// The lookup failed, and the error has been reported.
    Reported,
}

/// The module or enum that the prefix of a path leads to.
#[derive(Clone, Copy)]
enum Container {
    Namespace(LookupScope),
    Enum(DataId),
}

impl Resolver<'_, '_, '_> {
    /// Returns the scope of the module in which `name` is written.
    pub(super) fn lookup_scope(&self, name: &Name) -> LookupScope {
        LookupScope::Inside(self.program.file(name.span.file).module)
    }

    /// Looks up a name in the namespaces, and charges the budget for the search.
    pub(super) fn find(
        &self,
        from: LookupScope,
        namespace: Namespace,
        name: &str,
    ) -> Option<(Precedence, Vec<DefinitionId>)> {
        self.log.budget.spend(4 * self.names.namespaces.all(namespace, name).len());
        self.names.namespaces.find(self.program, from, namespace, name)
    }

    /// Returns the symbol of a global name, without binding it or reporting an error.
    pub(super) fn peek(&self, namespace: Namespace, name: &Name) -> Option<Symbol> {
        self.find(self.lookup_scope(name), namespace, &name.text)
            .map(|(_, found)| self.names.definitions[found[0]].symbol)
    }

    /// Looks up a path and binds its prefix. The caller binds the last segment.
    pub(super) fn look_up(&mut self, namespace: Namespace, path: &Path) -> Lookup {
        let mut container = Container::Namespace(self.lookup_scope(&path.name));
        for name in &path.prefix {
            let Some(inner) = self.resolve_segment(container, name) else { return Lookup::Reported };
            container = inner;
        }
        match container {
            Container::Enum(data) => self.variant(data, &path.name).map_or(Lookup::Reported, Lookup::Found),
            Container::Namespace(from) => match self.find(from, namespace, &path.name.text) {
                Some((_, found)) => {
                    self.unambiguous(&found, &path.name).map_or(Lookup::Reported, Lookup::Found)
                }
                None if path.prefix.is_empty() => Lookup::Absent,
                None => {
                    self.report_missing_member(from, namespace, &path.name);
                    Lookup::Reported
                }
            },
        }
    }

    /// Resolves one segment of a path's prefix, which must name a module or an enum inside `container`.
    fn resolve_segment(&mut self, container: Container, name: &Name) -> Option<Container> {
        let found = match container {
            Container::Namespace(from) => {
                let both = [Namespace::Module, Namespace::Type]
                    .map(|namespace| self.find(from, namespace, &name.text));
                let Some((_, found)) = both.into_iter().flatten().min_by_key(|(precedence, _)| *precedence)
                else {
                    self.report_unknown_container(from, name);
                    return None;
                };
                self.unambiguous(&found, name)?
            }
            Container::Enum(data) => self.variant(data, name)?,
        };
        let ty = match self.bind_use(name, found) {
            Symbol::Module(file) => return Some(Container::Namespace(LookupScope::Outside(file))),
            Symbol::Enum(data) => Type::data(data),
            // The maximal depth makes an alias that is not resolved yet an error here.
            Symbol::Alias(alias) => self.alias(alias, name, usize::MAX).ty,
            // Any type that is not an enum leads to the error below.
            _ => Type::INT,
        };
        match ty {
            Type { list_depth: 0, base: BaseType::Data(data) } => return Some(Container::Enum(data)),
            Type::ERROR => {}
            _ => self.log.error(
                Code::MisusedName,
                name.span,
                format!("`{}` is not a module or an enum", name.text),
            ),
        }
        None
    }

    /// Returns the definition of a variant of the enum `data`, or reports that there is none.
    fn variant(&mut self, data: DataId, name: &Name) -> Option<DefinitionId> {
        let is_variant_of_enum = |&id: &DefinitionId| match self.names.definitions[id].symbol {
            Symbol::Constructor(id) => self.names.data.constructors[id].data == data,
            _ => false,
        };
        let all = self.names.namespaces.all(Namespace::Value, &name.text);
        self.log.budget.spend(all.len());
        let found =
            all.iter().filter(|entry| !entry.is_imported).map(|entry| entry.target).find(is_variant_of_enum);
        if found.is_none() {
            self.report_missing_variant(data, name);
        }
        found
    }

    /// Returns the first of `found` if they all have the same symbol. Otherwise reports that `name` is ambiguous.
    fn unambiguous(&mut self, found: &[DefinitionId], name: &Name) -> Option<DefinitionId> {
        let first = found[0];
        let definitions = &self.names.definitions;
        let Some(&second) =
            found.iter().find(|&&other| definitions[other].symbol != definitions[first].symbol)
        else {
            return Some(first);
        };
        let mut error =
            Diagnostic::error(Code::AmbiguousName, name.span, format!("`{}` can mean two things", name.text));
        for definition in [first, second].map(|id| &definitions[id]) {
            let Some(span) = definition.span else { continue };
            let container = match definition.symbol {
                Symbol::Constructor(id) => &self.names.data.types[self.names.data.constructors[id].data].name,
                _ => &self.program.file(span.file).name,
            };
            error = error.label(span, Label::Declaration(definition.name.clone()));
            if !matches!(definition.symbol, Symbol::Module(_)) && *container != definition.name {
                error =
                    error.fix(Fix::write(name.span, &format!("{container}::{}", definition.name)).guessed());
            }
        }
        self.log
            .push(error.help("write a path before it, or give one of them another name with `use ... as`"));
        None
    }
}
