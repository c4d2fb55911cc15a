//! Adds the names that each `use` imports: the name of a module, or the names of items in it.

use super::{DefinitionId, Resolver, Symbol};
use crate::analysis::modules::ResolvedImport;
use crate::analysis::modules::namespaces::{LookupScope, NameEntry, Namespace};
use crate::base::{Code, FileId, Map, Span};
use crate::syntax::ast::{Command, CommandKind, Import, ImportForm, Name};

impl<'a> Resolver<'a, '_, '_> {
    pub(super) fn import_all(&mut self) {
        let program = self.program;
        let mut modules = Map::default();
        for command in program.order.iter().flat_map(|&file| &program.file(file).syntax.block.commands) {
            let CommandKind::Use(tree) = &command.kind else { continue };
            self.log.quiet = command.has_syntax_error;
            for (index, import) in tree.imports.iter().enumerate() {
                match program.resolved_imports(command).get(index) {
                    _ if self.log.must_stop(command.span) => break,
                    Some(&resolved) => self.import(import, resolved, command, &mut modules),
                    None => self.suppress_errors_for(import),
                }
            }
        }
        self.log.quiet = false;
    }

    /// Adds the names of one resolved import. `modules` holds the definition of each module that has been named so
    /// far.
    fn import(
        &mut self,
        import: &'a Import,
        resolved: ResolvedImport,
        command: &Command,
        modules: &mut Map<FileId, DefinitionId>,
    ) {
        let (to_module, items) = import.path.split_at(resolved.depth);
        let module =
            to_module.last().map(|name| (name, self.module_named(to_module, resolved.file, modules)));
        match (items, &import.form) {
            ([], ImportForm::Plain) => {
                if let Some((name, module)) = module {
                    self.add_import(Namespace::Module, name, module, command);
                }
            }
            ([], ImportForm::Star | ImportForm::Nothing) => {}
            ([], ImportForm::As(alias)) => {
                let definition = self.define(alias, Symbol::Module(resolved.file), command.span);
                self.add_import(Namespace::Module, alias, definition, command);
            }
            ([name], ImportForm::Plain) => self.import_item(resolved.file, name, None, command),
            ([name], ImportForm::As(alias)) => self.import_item(resolved.file, name, Some(alias), command),
            ([name, ..], _) => {
                let message = format!("`use` takes names from a module, and `{}` is not one", name.text);
                self.log.error(Code::MisusedName, name.span, message);
                self.suppress_errors_for(import);
            }
        }
    }

    /// Binds the last segment of `path` to the module in `file`, or to the alias that an earlier `as` declared, and
    /// returns that definition.
    fn module_named(
        &mut self,
        path: &[Name],
        file: FileId,
        modules: &mut Map<FileId, DefinitionId>,
    ) -> DefinitionId {
        let name = &path[path.len() - 1];
        let alias =
            self.find(self.lookup_scope(name), Namespace::Module, &name.text).filter(|_| path.len() == 1);
        let definition = match alias {
            Some((_, found)) => found[0],
            None => *modules.entry(file).or_insert_with(|| {
                let definition = self.define_without_span(&name.text, Symbol::Module(file));
                self.names.definitions[definition].span = Some(Span::new(file, 0..0));
                definition
            }),
        };
        self.bind_use(name, definition);
        definition
    }

    fn add_import(&mut self, namespace: Namespace, name: &Name, target: DefinitionId, command: &Command) {
        self.names.namespaces.add(
            namespace,
            &name.text,
            NameEntry { target, file: Some(name.span.file), is_imported: true, is_public: command.is_public },
        );
    }

    /// Imports everything that `module` has under `name`, from every namespace.
    fn import_item(&mut self, module: FileId, name: &'a Name, alias: Option<&'a Name>, command: &Command) {
        let found =
            |namespace| Some((namespace, self.find(LookupScope::Outside(module), namespace, &name.text)?.1));
        let found: Vec<_> = Namespace::ALL.into_iter().filter_map(found).collect();
        let Some((_, first)) = found.first() else {
            let from = LookupScope::Outside(module);
            if !Namespace::ALL.into_iter().any(|namespace| self.report_private(from, namespace, name)) {
                self.report_missing_member(from, Namespace::Value, name);
            }
            self.suppressed.insert(&alias.unwrap_or(name).text);
            return;
        };
        let first = first[0];
        let symbol = self.bind_use(name, first);
        let renamed = alias.map(|alias| self.define(alias, symbol, name.span));
        if let Some(renamed) = renamed {
            self.names.definitions[renamed].is_used = true;
        }
        for (namespace, targets) in found {
            for target in targets {
                let target = match renamed {
                    Some(renamed) if target == first => renamed,
                    _ => target,
                };
                self.add_import(namespace, alias.unwrap_or(name), target, command);
            }
        }
    }

    /// Suppresses the "unknown name" errors that a failed import would cause.
    fn suppress_errors_for(&mut self, import: &'a Import) {
        if let Some(name) = import.path.last() {
            self.suppressed.insert(&name.text);
        }
        if let ImportForm::As(alias) = &import.form {
            self.suppressed.insert(&alias.text);
        }
    }
}
