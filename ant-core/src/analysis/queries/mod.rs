//! The queries that tools, such as an editor, make of an [`Analysis`].

mod shapes;
mod signatures;
mod types;

pub use shapes::Shape;
pub use types::Ty;

use super::modules::namespaces::{LookupScope, Namespace};
use super::names::{Storage, Symbol};
use super::{Analysis, Definition, DefinitionId, Reference};
use crate::base::{FileId, Fix, Map, Span};
use crate::syntax::ast::{Command, Expr, File};
use crate::syntax::token::{CommentKind, TokenKind};

/// What sort of thing a [`Definition`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A `fun`, or `len`.
    Function,
    /// An argument that is computed once.
    Argument,
    /// An argument that is read as `[name]`.
    BracketArgument,
    /// A variable of a `let`, a `for` or a pattern, or one of the built-ins `heading` and `carrying`.
    Variable,
    /// A `def`.
    Def,
    /// A `const`.
    Const,
    /// A `param`.
    Param,
    /// An `enum`, built in or not.
    Enum,
    /// A variant of an `enum`.
    Variant,
    /// A `struct`, which is a type and its constructor.
    Struct,
    /// A field of a `struct`.
    Field,
    /// `int`, or an alias that `type` declares.
    Type,
    /// A module.
    Module,
    /// The label of a loop.
    Label,
    /// A `test` block. It has no [`Definition`], but tools list it among the declarations of a file.
    Test,
}

#[doc(hidden)]
impl Analysis {
    /// Returns the tree of one of the [sources](Self::sources).
    pub fn syntax(&self, file: FileId) -> &File {
        &self.program.file(file).syntax
    }

    /// Returns whether a file is part of the standard library.
    pub fn is_standard(&self, file: FileId) -> bool {
        self.program.file(file).is_standard
    }

    /// Returns every definition, including the built-ins.
    pub fn definitions(&self) -> impl Iterator<Item = (DefinitionId, &Definition)> {
        self.names.definitions.iter()
    }

    /// Returns the definition with this id.
    pub fn definition(&self, id: DefinitionId) -> &Definition {
        &self.names.definitions[id]
    }

    /// Returns the definition that an alias from `use ... as` stands for. Any other definition is returned
    /// unchanged.
    pub fn original(&self, id: DefinitionId) -> DefinitionId {
        match self.definition(id).symbol {
            Symbol::Function(function) => self.names.functions[function].definition,
            Symbol::Variable(variable) => self.names.variables[variable].definition,
            _ => self.synonyms(id).next().unwrap_or(id),
        }
    }

    /// Returns every definition that stands for the same thing as `id`, the original first.
    pub fn synonyms(&self, id: DefinitionId) -> impl Iterator<Item = DefinitionId> {
        let symbol = self.definition(id).symbol;
        self.names.definitions.keys().filter(move |&other| {
            other == id || self.definition(other).symbol == symbol && symbol != Symbol::Label
        })
    }

    /// Returns the function that `id` overrides, or `None` if it is not an override.
    pub fn overridden(&self, id: DefinitionId) -> Option<DefinitionId> {
        let Symbol::Function(function) = self.definition(id).symbol else { return None };
        Some(self.names.functions[self.names.functions[function].original?].definition)
    }

    /// Returns the override of the function that `id` declares, if it has one.
    pub fn override_of(&self, id: DefinitionId) -> Option<DefinitionId> {
        let Symbol::Function(function) = self.definition(id).symbol else { return None };
        let function = &self.names.functions[function];
        let replacement = function.replacement.filter(|_| function.definition == id)?;
        Some(self.names.functions[replacement].definition)
    }

    /// Returns the first file of a module, or `None` if `id` is not a module.
    pub fn module_file(&self, id: DefinitionId) -> Option<FileId> {
        if let Symbol::Module(file) = self.definition(id).symbol { Some(file) } else { None }
    }

    /// Returns the first file that a `use` imports, or `None` if it failed or `command` is not a `use`.
    pub fn used_file(&self, command: &Command) -> Option<FileId> {
        self.program.resolved_imports(command).first().map(|link| link.file)
    }

    /// Returns every resolved name in source order, including the names in declarations.
    pub fn references(&self) -> &[Reference] {
        &self.names.references
    }

    /// Returns the name that contains or ends at the byte `offset`.
    pub fn reference_at(&self, file: FileId, offset: u32) -> Option<Reference> {
        let references = self.references();
        let after = references
            .partition_point(|reference| (reference.span.file, reference.span.start) <= (file, offset));
        let reference = *references[..after].last()?;
        (reference.span.file == file && offset <= reference.span.end).then_some(reference)
    }

    /// Returns the smallest expression that contains or ends at the byte `offset`.
    pub fn expression_at(&self, file: FileId, offset: u32) -> Option<&Expr> {
        let place = Span { file, start: offset, end: offset };
        let mut found = None;
        self.syntax(file).block.walk(&mut |command| {
            found = command.all_expressions().filter(|expr| expr.outer.contains(place)).last().or(found);
        });
        found
    }

    /// Returns what sort of thing a definition is.
    pub fn kind(&self, id: DefinitionId) -> Kind {
        match self.definition(id).symbol {
            Symbol::Function(_) | Symbol::Len => Kind::Function,
            Symbol::Variable(id) => match self.names.variables[id].storage {
                Storage::ByValue => Kind::Argument,
                Storage::ByName => Kind::BracketArgument,
                Storage::Def => Kind::Def,
                Storage::BuiltIn | Storage::TopLevel | Storage::Local => Kind::Variable,
            },
            Symbol::Constant(id) if self.names.constants[id].syntax.is_param => Kind::Param,
            Symbol::Constant(_) => Kind::Const,
            Symbol::Constructor(id) if self.names.data.is_struct(id) => Kind::Struct,
            Symbol::Constructor(_) => Kind::Variant,
            Symbol::Enum(_) => Kind::Enum,
            Symbol::Field(_) => Kind::Field,
            Symbol::Int | Symbol::Alias(_) => Kind::Type,
            Symbol::Module(_) => Kind::Module,
            Symbol::Label | Symbol::Unknown => Kind::Label,
        }
    }

    /// Returns the names that are in scope at the byte `offset`, in alphabetical order. A `def` is listed without
    /// its `!`.
    pub fn names_at(&self, file: FileId, offset: u32) -> Vec<(&str, DefinitionId)> {
        let mut names = self.visible(LookupScope::Inside(self.program.file(file).module));
        let place = Span { file, start: offset, end: offset };
        let enclosing_function = |span| {
            let mut bodies = self.names.functions.values().map(|function| function.syntax.body.span);
            bodies.rfind(|body| body.contains(span))
        };
        let function = enclosing_function(place);
        for (id, local) in self.definitions() {
            // A function cannot see the locals of the code around its declaration.
            if let Some(scope) = local.scope
                && scope.contains(place)
                && enclosing_function(scope) == function
            {
                names.push(((&local.name, Namespace::Value as usize), id));
            }
        }
        distinct(names)
    }

    /// Returns the names that can follow `name::` for a module or an enum, in alphabetical order.
    pub fn members(&self, id: DefinitionId) -> Vec<(&str, DefinitionId)> {
        if let Symbol::Module(file) = self.definition(id).symbol {
            return distinct(self.visible(LookupScope::Outside(file)));
        }
        if !matches!(self.kind(id), Kind::Enum | Kind::Type) {
            return vec![];
        }
        let variants = self.type_of_definition(id).map(Ty::constructors).unwrap_or_default();
        distinct(
            variants
                .into_iter()
                .map(|id| ((&*self.definition(id).name, Namespace::Value as usize), id))
                .collect(),
        )
    }

    /// Returns the names that the root file exports to a file that uses it, in alphabetical order.
    pub fn exports(&self) -> Vec<(&str, DefinitionId)> {
        distinct(self.visible(LookupScope::Outside(0)))
    }

    /// Returns the names that the root file declares and does not export, in alphabetical order.
    pub fn private_names(&self) -> Vec<(&str, DefinitionId)> {
        let mut names = self.visible(LookupScope::Inside(0));
        names.retain(|&((name, namespace), id)| {
            self.names.namespaces.find_private(LookupScope::Outside(0), Namespace::ALL[namespace], name)
                == Some(id)
        });
        distinct(names)
    }

    /// Returns each global that is visible from a scope, keyed by its name and the index of its namespace.
    fn visible(&self, from: LookupScope) -> Vec<((&str, usize), DefinitionId)> {
        let of = |namespace| {
            self.names
                .namespaces
                .visible(&self.program, from, namespace)
                .map(move |(name, id)| ((name, namespace as usize), id))
        };
        Namespace::ALL.into_iter().flat_map(of).collect()
    }

    /// Returns the fix that adds `use module;` to a file.
    pub fn add_use(&self, file: FileId, module: &str) -> Fix {
        self.program.add_use(file, module)
    }

    /// Returns the `///` lines before a declaration, or the `//!` lines of a module, without those prefixes. An
    /// override that has none gets those of its original.
    pub fn documentation(&self, id: DefinitionId) -> Option<String> {
        let definition = self.definition(self.original(id));
        match definition.symbol {
            Symbol::Module(file) => self.file_documentation(file),
            _ => {
                let own = self.comments_before(definition.extent?, CommentKind::Doc);
                own.or_else(|| self.documentation(self.overridden(id)?))
            }
        }
    }

    /// Returns the `//!` lines of a file, without those prefixes.
    pub fn file_documentation(&self, file: FileId) -> Option<String> {
        self.comments_before(self.syntax(file).tokens[0].span, CommentKind::FileDoc)
    }

    /// Returns the text of the comments of this kind that lie between `span` and the token before it.
    fn comments_before(&self, span: Span, kind: CommentKind) -> Option<String> {
        let File { tokens, comments, .. } = self.syntax(span.file);
        let previous = tokens[..tokens.partition_point(|token| token.span.start < span.start)].last();
        let first = comments
            .partition_point(|comment| previous.is_some_and(|token| comment.span.start < token.span.end));
        let before = comments[first..]
            .iter()
            .take_while(|comment| comment.span.start < span.start || tokens.len() == 1);
        let lines = before
            .filter(|comment| comment.kind == kind)
            .map(|comment| &self.sources().text(comment.span)[3..]);
        let lines: Vec<_> = lines.map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end()).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// Returns whether the code at `span` reads no variable, calls no function and runs no test.
    pub(crate) fn is_fixed(&self, span: Span) -> bool {
        let references = self.references();
        let first = references.partition_point(|reference| reference.span < span.before());
        let mut names = references[first..].iter().take_while(|name| span.contains(name.span));
        if names.any(|name| {
            matches!(self.definition(name.definition).symbol, Symbol::Variable(_) | Symbol::Function(_))
        }) {
            return false;
        }
        let tokens = &self.syntax(span.file).tokens;
        let first = tokens.partition_point(|token| token.span < span.before());
        let mut tokens = tokens[first..].iter().take_while(|token| span.contains(token.span));
        !tokens.any(|token| {
            matches!(token.kind, TokenKind::Sense | TokenKind::Flip | TokenKind::Move | TokenKind::Pickup)
        })
    }
}

/// Sorts names and removes duplicates. Of equal names in one namespace, the last wins. A struct is both a type and
/// a value, and is listed once.
fn distinct(found: Vec<((&str, usize), DefinitionId)>) -> Vec<(&str, DefinitionId)> {
    let mut latest = Map::default();
    for (name, id) in found {
        latest.insert(name, id);
    }
    let mut names = latest.into_iter().collect::<Vec<_>>();
    names.sort_by_key(|&(name, _)| name);
    let mut names: Vec<_> = names.into_iter().map(|((name, _), id)| (name, id)).collect();
    names.dedup();
    names
}
