//! Declares every global name: built-ins, functions, types, constants, `def`s and top-level `let`s.

use std::sync::Arc;

use super::annotations::AliasState;
use super::{Constant, Definition, DefinitionId, Function, Resolver, Storage, Symbol, Variable};
use crate::analysis::data::{Annotation, ConstructorId, Field, FieldId, TUPLE, Type};
use crate::analysis::modules::namespaces::{NameEntry, Namespace};
use crate::base::{Code, Diagnostic, Set, Span};
use crate::syntax::ast::{self, Command, CommandKind, Declaration, File, Name, RangeId, TypeExpr};

impl<'a> Resolver<'a, '_, '_> {
    /// Declares every global, and returns the commands that declare a function, a type or a constant.
    pub(super) fn declare_all(&mut self) -> Vec<&'a Command> {
        self.declare_built_ins();
        let program = self.program;
        let mut declarations = Vec::new();
        let mut exports = Vec::new();
        program.walk(&mut |command| {
            if command.is_public {
                exports.push(command);
            }
            self.log.quiet = command.has_syntax_error;
            match &command.kind {
                _ if self.log.must_stop(command.span) => {}
                CommandKind::Declare(declaration) => {
                    self.declare(declaration, command.span);
                    declarations.push(command);
                }
                CommandKind::Def(name, _) => self.declare_def(name, command.span),
                _ => {}
            }
        });
        program.roots().for_each(|file| self.declare_top_level_lets(file));
        for command in exports {
            if !self.log.must_stop(command.span) {
                self.export(command);
            }
        }
        self.log.quiet = false;
        declarations
    }

    /// Adds a definition that is declared nowhere in the source.
    pub(super) fn define_without_span(&mut self, name: &str, symbol: Symbol) -> DefinitionId {
        self.names.definitions.push(Definition {
            name: name.to_owned(),
            span: None,
            extent: None,
            scope: None,
            symbol,
            has_syntax_error: false,
            is_used: true,
        })
    }

    fn built_in(&mut self, namespace: Namespace, name: &str, symbol: Symbol) -> DefinitionId {
        let target = self.define_without_span(name, symbol);
        self.names.namespaces.add(
            namespace,
            name,
            NameEntry { target, file: None, is_imported: false, is_public: false },
        );
        target
    }

    fn declare_built_ins(&mut self) {
        let variables = [("heading", Annotation::range(RangeId::BUILT_IN)), ("carrying", Type::BOOL.into())];
        for (name, annotation) in variables {
            let definition =
                self.built_in(Namespace::Value, name, Symbol::Variable(self.names.variables.next_key()));
            self.names.variables.push(Variable {
                definition,
                storage: Storage::BuiltIn,
                annotation: Some(annotation),
            });
        }
        self.built_in(Namespace::Value, "len", Symbol::Len);
        self.built_in(Namespace::Type, "int", Symbol::Int);
        let data = self.names.data.clone();
        for (id, ty) in data.types.iter().filter(|(_, ty)| ty.first != TUPLE) {
            self.built_in(Namespace::Type, &ty.name, Symbol::Enum(id));
            for id in ty.constructors() {
                self.built_in(Namespace::Value, &data.constructors[id].name, Symbol::Constructor(id));
            }
        }
    }

    /// Returns the definitions that a declaration of `name` would conflict with: those that are built in or are in
    /// the same module.
    fn conflicts(&self, namespace: Namespace, name: &Name) -> impl Iterator<Item = DefinitionId> {
        let module = self.program.file(name.span.file).module;
        let all = self.names.namespaces.all(namespace, &name.text);
        self.log.budget.spend(all.len());
        let is_conflict = move |entry: &&NameEntry<_>| {
            !entry.is_imported && entry.file.is_none_or(|file| self.program.file(file).module == module)
        };
        all.iter().filter(is_conflict).map(|entry| entry.target)
    }

    /// Adds a global to its namespace, or reports that the name is taken.
    fn add_global(&mut self, namespace: Namespace, name: &Name, target: DefinitionId) {
        let conflict = self
            .conflicts(namespace, name)
            .find(|&conflict| !self.are_variants_of_two_enums(conflict, target));
        let duplicate = |message| Diagnostic::error(Code::DuplicateName, name.span, message);
        match conflict.map(|conflict| self.names.definitions[conflict].span) {
            _ if name.text.is_empty() => {}
            None => {
                let entry =
                    NameEntry { target, file: Some(name.span.file), is_imported: false, is_public: false };
                self.names.namespaces.add(namespace, &name.text, entry);
            }
            Some(Some(first)) => {
                let mut error = duplicate(format!("`{}` is declared twice", name.text))
                    .label(first, "first declared here");
                let is_function =
                    |id: DefinitionId| matches!(self.names.definitions[id].symbol, Symbol::Function(_));
                if first.file != name.span.file && is_function(target) && conflict.is_some_and(is_function) {
                    error = error.help("to replace the function of a used file, write `override fun`");
                }
                self.log.push(error);
            }
            Some(None) => {
                self.log.push(duplicate(format!("`{}` is built in", name.text)).help("choose another name"))
            }
        }
    }

    /// Returns whether two definitions are variants of different enums. Such variants may share a name, since a
    /// path tells them apart.
    fn are_variants_of_two_enums(&self, first: DefinitionId, second: DefinitionId) -> bool {
        let enum_of = |id: DefinitionId| match self.names.definitions[id].symbol {
            Symbol::Constructor(id) if id > TUPLE && !self.names.data.is_struct(id) => {
                Some(self.names.data.constructors[id].data)
            }
            _ => None,
        };
        enum_of(first).zip(enum_of(second)).is_some_and(|(first, second)| first != second)
    }

    fn declare_global(
        &mut self,
        namespace: Namespace,
        name: &Name,
        symbol: Symbol,
        extent: Span,
    ) -> DefinitionId {
        let definition = self.define(name, symbol, extent);
        self.add_global(namespace, name, definition);
        definition
    }

    /// Declares a `def`. All the `def`s of one name in a module set the same variable.
    fn declare_def(&mut self, name: &Name, extent: Span) {
        let first = self.conflicts(Namespace::Def, name).next();
        match first {
            Some(first) => {
                self.bind(name, first);
            }
            None => {
                let id = self.new_variable(name, Storage::Def, extent);
                self.add_global(Namespace::Def, name, self.names.variables[id].definition);
            }
        }
    }

    fn declare(&mut self, declaration: &'a Declaration, span: Span) {
        match declaration {
            Declaration::Function(function) => self.declare_function(function, span),
            Declaration::Enum(name, variants) => self.declare_enum(name, variants, span),
            Declaration::Struct(name, fields) => self.declare_struct(name, fields, span),
            Declaration::Alias(name, ty) => {
                self.aliases.push(AliasState::Unresolved(ty));
                let id = self.names.aliases.push(Type::ERROR.into());
                self.declare_global(Namespace::Type, name, Symbol::Alias(id), span);
            }
            Declaration::Constant(syntax) => {
                let symbol = Symbol::Constant(self.names.constants.next_key());
                self.declare_global(Namespace::Value, &syntax.name, symbol, span);
                let has_value = !self.log.quiet;
                self.names.constants.push(Constant {
                    syntax: Arc::clone(syntax),
                    annotation: None,
                    has_value,
                });
            }
        }
    }

    /// Gives a constructor its fields. Their types are filled in later, once every name is declared.
    fn set_fields(&mut self, constructor: ConstructorId, names: impl Iterator<Item = Option<String>>) {
        let field = |name| Field { name, annotation: Type::ERROR.into() };
        self.names.data.constructors[constructor].fields = names.map(field).collect();
    }

    fn declare_enum(&mut self, name: &Name, variants: &[(Name, Vec<TypeExpr>)], span: Span) {
        let data = self.names.data.add(&name.text, variants.iter().map(|(name, _)| name.text.clone()));
        self.declare_global(Namespace::Type, name, Symbol::Enum(data), span);
        for (id, (name, fields)) in self.names.data.types[data].constructors().zip(variants) {
            let extent = name.span.to(fields.last().map_or(name.span, |ty| ty.span));
            self.declare_global(Namespace::Value, name, Symbol::Constructor(id), extent);
            self.set_fields(id, fields.iter().map(|_| None));
        }
    }

    fn declare_struct(&mut self, name: &Name, fields: &[(Name, TypeExpr)], span: Span) {
        let data = self.names.data.add(&name.text, [name.text.clone()]);
        let constructor = self.names.data.types[data].first;
        let definition = self.declare_global(Namespace::Type, name, Symbol::Constructor(constructor), span);
        self.add_global(Namespace::Value, name, definition);
        self.report_duplicates(fields.iter().map(|(name, _)| name));
        self.set_fields(constructor, fields.iter().map(|(name, _)| Some(name.text.clone())));
        for (index, (name, ty)) in (0..).zip(fields) {
            let definition =
                self.define(name, Symbol::Field(FieldId(constructor, index)), name.span.to(ty.span));
            self.names.fields.insert(FieldId(constructor, index), definition);
        }
    }

    fn declare_function(&mut self, syntax: &Arc<ast::Function>, span: Span) {
        let symbol = Symbol::Function(self.names.functions.next_key());
        let definition = self.define(&syntax.name, symbol, span);
        // An override is reached through the name of its original.
        match syntax.overrides {
            Some(_) => self.names.definitions[definition].is_used = true,
            None => self.add_global(Namespace::Value, &syntax.name, definition),
        }
        self.report_duplicates(syntax.arguments.iter().map(|(name, _)| name));
        let argument = |(name, _): &(Name, _)| self.new_variable(name, Storage::ByValue, name.span);
        let arguments = syntax.arguments.iter().map(argument).collect();
        self.names.functions.push(Function {
            syntax: Arc::clone(syntax),
            definition,
            span,
            arguments,
            result: None,
            is_recursive: false,
            original: None,
            replacement: None,
        });
    }

    /// Reports each name that repeats an earlier one in a list of fields, arguments or pattern variables.
    pub(super) fn report_duplicates<'n>(&mut self, names: impl Iterator<Item = &'n Name>) {
        let mut seen = Set::default();
        for name in names.filter(|name| name.text != "_" && !seen.insert(&name.text)) {
            self.log.error(Code::DuplicateName, name.span, format!("`{}` is in this list twice", name.text));
        }
    }

    fn declare_top_level_lets(&mut self, file: &File) {
        for command in &file.block.commands {
            self.log.quiet = command.has_syntax_error;
            match &command.kind {
                CommandKind::Use(_) => {
                    self.program.loaded_by(command).for_each(|used| self.declare_top_level_lets(used));
                }
                CommandKind::Let(declared) if self.program.entry != Some(command.span.file) => {
                    for name in declared.pattern.variables() {
                        self.declare_top_level_let(name, command.span);
                    }
                }
                _ => {}
            }
        }
    }

    /// Declares the variable of a top-level `let`. A later `let` of the same name in the same file shadows the
    /// first.
    fn declare_top_level_let(&mut self, name: &Name, extent: Span) {
        let id = self.new_variable(name, Storage::TopLevel, extent);
        let first = self.conflicts(Namespace::Value, name).next().map(|first| &self.names.definitions[first]);
        match first.map(|first| (first.symbol, first.span)) {
            _ if name.text == "_" => {}
            Some((Symbol::Variable(first), Some(span))) if span.file == name.span.file => {
                self.lets.shadowed.entry(first).or_insert(Some(name.span));
            }
            _ => self.add_global(Namespace::Value, name, self.names.variables[id].definition),
        }
    }

    /// Records that the top level has passed the `let` of `name`, so that later top-level code refers to that
    /// variable.
    pub(super) fn pass_top_level_let(&mut self, name: &Name) {
        let first =
            self.conflicts(Namespace::Value, name).next().map(|first| self.names.definitions[first].symbol);
        if let (Some(Symbol::Variable(first)), Some(variable)) = (first, self.names.variable(name)) {
            self.lets.latest.insert(first, variable);
        }
    }
}
