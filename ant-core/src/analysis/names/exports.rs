//! Marks the names that `pub` exports, and reports uses of the names that a module keeps private.

use super::{DefinitionId, Resolver, Symbol};
use crate::analysis::modules::namespaces::{LookupScope, Namespace};
use crate::base::{Code, Diagnostic, Label};
use crate::syntax::ast::{Command, CommandKind, Declaration, Name};

impl Resolver<'_, '_, '_> {
    /// Exports each name that a `pub` command declares. An enum is exported with its variants.
    pub(super) fn export(&mut self, command: &Command) {
        match &command.kind {
            CommandKind::Def(name, _) => self.export_name(Namespace::Def, name),
            CommandKind::Let(declared) => {
                for name in declared.pattern.variables() {
                    self.export_name(Namespace::Value, name);
                }
            }
            CommandKind::Declare(declaration) => {
                self.export_name(Namespace::Value, declaration.name());
                self.export_name(Namespace::Type, declaration.name());
                if let Declaration::Enum(_, variants) = &**declaration {
                    for (name, _) in variants {
                        self.export_name(Namespace::Value, name);
                    }
                }
            }
            _ => {}
        }
    }

    fn export_name(&mut self, namespace: Namespace, name: &Name) {
        self.log.budget.spend(self.names.namespaces.all(namespace, &name.text).len());
        let symbol = self.names.symbol(name);
        let definitions = &self.names.definitions;
        let is_declared_here = |target: DefinitionId| match (definitions[target].symbol, symbol) {
            // A `let` that shadows another has no entry of its own, so it exports the first.
            (Symbol::Variable(_), Symbol::Variable(_))
                if definitions[target].span.is_some_and(|span| span.file == name.span.file) =>
            {
                true
            }
            (declared, _) => declared == symbol,
        };
        self.names.namespaces.export(namespace, &name.text, is_declared_here);
    }

    /// Reports an error if `name` is hidden from the scope only because it lacks `pub`. Returns whether it is.
    pub(super) fn report_private(&mut self, from: LookupScope, namespace: Namespace, name: &Name) -> bool {
        self.log.budget.spend(self.names.namespaces.all(namespace, &name.text).len());
        let private = self.names.namespaces.find_private(from, namespace, &name.text);
        let Some(declared) = private.and_then(|id| self.names.definitions[id].span) else { return false };
        let module = &self.program.file(self.program.file(declared.file).module).name;
        let message = format!("`{}` is private to module `{module}`", name.text);
        let error = Diagnostic::error(Code::PrivateName, name.span, message)
            .label(declared, Label::Declaration(name.text.clone()))
            .help("to export it, write `pub` before its declaration");
        self.log.push(error);
        true
    }
}
