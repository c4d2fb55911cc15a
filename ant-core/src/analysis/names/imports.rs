//! The names that each `use` adds to its file: of a module, or chosen from one.

use super::{DefinitionId, Resolver, Symbol};
use crate::analysis::modules::Link;
use crate::analysis::modules::namespaces::{Entry, Space, Viewpoint};
use crate::base::{Code, FileId, Map, Span};
use crate::syntax::ast::{CommandKind, Import, ImportForm, Name};

impl<'a> Resolver<'a, '_, '_> {
    pub(super) fn import_all(&mut self) {
        let (program, mut modules) = (self.program, Map::default());
        for command in program.order.iter().flat_map(|&file| &program.unit(file).syntax.block.commands) {
            let CommandKind::Use(tree) = &command.kind else { continue };
            self.log.quiet = command.is_broken;
            for (index, import) in tree.imports.iter().enumerate() {
                match program.links(command).get(index) {
                    _ if self.log.must_stop(command.span) => break,
                    Some(&link) => self.import(import, link, command.span, &mut modules),
                    None => self.excuse(import),
                }
            }
        }
        self.log.quiet = false;
    }

    fn import(
        &mut self,
        import: &'a Import,
        link: Link,
        span: Span,
        modules: &mut Map<FileId, DefinitionId>,
    ) {
        let (to_module, items) = import.path.split_at(link.depth);
        let module = to_module.last().map(|name| (name, self.module_named(to_module, link.file, modules)));
        match (items, &import.form) {
            ([], ImportForm::Plain) => {
                if let Some((name, module)) = module {
                    self.bring_in(Space::Module, name, module);
                }
            }
            ([], ImportForm::Star | ImportForm::Nothing) => {}
            ([], ImportForm::As(alias)) => {
                let definition = self.define(alias, Symbol::Module(link.file), span);
                self.bring_in(Space::Module, alias, definition);
            }
            ([name], ImportForm::Plain) => self.choose(link.file, name, None),
            ([name], ImportForm::As(alias)) => self.choose(link.file, name, Some(alias)),
            ([name, ..], _) => {
                let message = format!("`use` takes names from a module, and `{}` is not one", name.text);
                self.log.error(Code::MisusedName, name.span, message);
                self.excuse(import);
            }
        }
    }

    /// Binds the last name of `path` to the module, or to the name that an earlier `as` gave it.
    fn module_named(
        &mut self,
        path: &[Name],
        file: FileId,
        modules: &mut Map<FileId, DefinitionId>,
    ) -> DefinitionId {
        let name = &path[path.len() - 1];
        let alias = self.find(self.viewpoint(name), Space::Module, &name.text).filter(|_| path.len() == 1);
        let definition = alias.map(|(_, found)| found[0]).unwrap_or_else(|| {
            *modules.entry(file).or_insert_with(|| {
                let definition = self.placeless(&name.text, Symbol::Module(file));
                self.names.definitions[definition].span = Some(Span::new(file, 0..0));
                definition
            })
        });
        self.bind_use(name, definition);
        definition
    }

    fn bring_in(&mut self, space: Space, name: &Name, meaning: DefinitionId) {
        self.names.namespaces.add(
            space,
            &name.text,
            Entry { meaning, file: Some(name.span.file), is_imported: true },
        );
    }

    /// Brings in whatever the module has under this name, in every space.
    fn choose(&mut self, module: FileId, name: &'a Name, alias: Option<&'a Name>) {
        let found = |space| Some((space, self.find(Viewpoint::Outside(module), space, &name.text)?.1));
        let found: Vec<_> = Space::ALL.into_iter().filter_map(found).collect();
        let Some((_, first)) = found.first() else {
            self.report_missing_member(Viewpoint::Outside(module), Space::Value, name);
            self.excused.insert(&alias.unwrap_or(name).text);
            return;
        };
        let (first, symbol) = (first[0], self.bind_use(name, first[0]));
        let renamed = alias.map(|alias| self.define(alias, symbol, name.span));
        renamed.into_iter().for_each(|renamed| self.names.definitions[renamed].is_used = true);
        for (space, meanings) in found {
            for meaning in meanings {
                self.bring_in(
                    space,
                    alias.unwrap_or(name),
                    renamed.filter(|_| meaning == first).unwrap_or(meaning),
                );
            }
        }
    }

    /// Keeps the names of an import that has failed from raising more errors.
    fn excuse(&mut self, import: &'a Import) {
        if let Some(name) = import.path.last() {
            self.excused.insert(&name.text);
        }
        if let ImportForm::As(alias) = &import.form {
            self.excused.insert(&alias.text);
        }
    }
}
