//! What a tool can ask of an [`Analysis`].

mod signatures;
mod types;

pub use types::Ty;

use super::modules::namespaces::{Space, Viewpoint};
use super::names::{Storage, Symbol};
use super::{Analysis, Definition, DefinitionId, Reference};
use crate::base::{FileId, Fix, Map, Span};
use crate::syntax::ast::{Command, Expr, File};
use crate::syntax::token::CommentKind;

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
    /// Of a `let`, a `for` or a pattern, or `heading` or `carrying`.
    Variable,
    /// A `def`.
    Def,
    /// A `const`.
    Const,
    /// A `param`.
    Param,
    /// An `enum`, built in or not.
    Enum,
    /// One of its values.
    Variant,
    /// A `struct`, which is a type and its constructor.
    Struct,
    /// One of its fields.
    Field,
    /// `int`, or a `type`.
    Type,
    /// A module.
    Module,
    /// The label of a loop.
    Label,
}

#[doc(hidden)]
impl Analysis {
    /// The tree of one of the [sources](Self::sources).
    pub fn syntax(&self, file: FileId) -> &File {
        &self.program.unit(file).syntax
    }

    /// Whether a file is part of the standard library.
    pub fn is_standard(&self, file: FileId) -> bool {
        self.program.unit(file).is_standard
    }

    /// Everything that has a name, built-ins included.
    pub fn definitions(&self) -> impl Iterator<Item = (DefinitionId, &Definition)> {
        self.names.definitions.iter()
    }

    /// One of them.
    pub fn definition(&self, id: DefinitionId) -> &Definition {
        &self.names.definitions[id]
    }

    /// What a name that `use ... as` made stands for. Any other definition stands for itself.
    pub fn original(&self, id: DefinitionId) -> DefinitionId {
        match self.definition(id).symbol {
            Symbol::Function(function) => self.names.functions[function].definition,
            Symbol::Variable(variable) => self.names.variables[variable].definition,
            _ => self.synonyms(id).next().unwrap_or(id),
        }
    }

    /// Every definition that stands for the same thing as this one, the original first.
    pub fn synonyms(&self, id: DefinitionId) -> impl Iterator<Item = DefinitionId> {
        let symbol = self.definition(id).symbol;
        self.names.definitions.keys().filter(move |&other| {
            other == id || self.definition(other).symbol == symbol && symbol != Symbol::Label
        })
    }

    /// The first file of a module.
    pub fn module_file(&self, id: DefinitionId) -> Option<FileId> {
        if let Symbol::Module(file) = self.definition(id).symbol { Some(file) } else { None }
    }

    /// The first file that a `use` leads to.
    pub fn used_file(&self, command: &Command) -> Option<FileId> {
        self.program.links(command).first().map(|link| link.file)
    }

    /// Every name that stands for something, in the order of their places. A declaration is one too.
    pub fn references(&self) -> &[Reference] {
        &self.names.references
    }

    /// The name that holds or ends at this byte.
    pub fn reference_at(&self, file: FileId, offset: u32) -> Option<Reference> {
        let before = self
            .references()
            .partition_point(|reference| (reference.span.file, reference.span.start) <= (file, offset));
        self.references()[..before]
            .last()
            .copied()
            .filter(|reference| reference.span.file == file && offset <= reference.span.end)
    }

    /// The smallest expression that holds or ends at this byte.
    pub fn expression_at(&self, file: FileId, offset: u32) -> Option<&Expr> {
        let (place, mut found) = (Span { file, start: offset, end: offset }, None);
        self.syntax(file).block.walk(&mut |command| {
            found = command.all_expressions().filter(|expr| expr.outer.contains(place)).last().or(found);
        });
        found
    }

    /// What sort of thing it is.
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

    /// The names that can be written bare at this byte, in alphabetical order. A `def` is among them without its `!`.
    pub fn names_at(&self, file: FileId, offset: u32) -> Vec<(&str, DefinitionId)> {
        let mut names = self.visible(Viewpoint::Inside(self.program.unit(file).module));
        let place = Span { file, start: offset, end: offset };
        let is_in_function = |span| {
            self.names
                .functions
                .values()
                .map(|function| function.syntax.body.span)
                .rfind(|body| body.contains(span))
        };
        let function = is_in_function(place);
        for (id, local) in
            self.definitions().filter(|(_, local)| local.scope.is_some_and(|scope| scope.contains(place)))
        {
            if local.scope.and_then(is_in_function) == function {
                names.push(((&local.name, Space::Value as usize), id));
            }
        }
        distinct(names)
    }

    /// What can follow `name::`, for a module or an enum, in alphabetical order.
    pub fn members(&self, id: DefinitionId) -> Vec<(&str, DefinitionId)> {
        if let Symbol::Module(file) = self.definition(id).symbol {
            return distinct(self.visible(Viewpoint::Outside(file)));
        }
        let variants =
            self.type_of_definition(id).filter(|_| matches!(self.kind(id), Kind::Enum | Kind::Type));
        distinct(
            variants
                .into_iter()
                .flat_map(Ty::constructors)
                .map(|id| ((&*self.definition(id).name, 0), id))
                .collect(),
        )
    }

    /// The names that the first file would offer to a `use` of it, in alphabetical order.
    pub fn exports(&self) -> Vec<(&str, DefinitionId)> {
        distinct(self.visible(Viewpoint::Outside(0)))
    }

    fn visible(&self, from: Viewpoint) -> Vec<((&str, usize), DefinitionId)> {
        let of = |space| {
            self.names
                .namespaces
                .visible(&self.program, from, space)
                .map(move |(name, id)| ((name, space as usize), id))
        };
        Space::ALL.into_iter().flat_map(of).collect()
    }

    /// The edit that adds `use module;` to a file.
    pub fn add_use(&self, file: FileId, module: &str) -> Fix {
        self.program.add_use(file, module)
    }

    /// The `///` lines before its declaration, or the `//!` lines of a module, without those marks.
    pub fn documentation(&self, id: DefinitionId) -> Option<String> {
        let definition = self.definition(self.original(id));
        match definition.symbol {
            Symbol::Module(file) => self.file_documentation(file),
            _ => self.comments_before(definition.extent?, CommentKind::Doc),
        }
    }

    /// The `//!` lines of a file, without those marks.
    pub fn file_documentation(&self, file: FileId) -> Option<String> {
        self.comments_before(self.syntax(file).tokens[0].span, CommentKind::FileDoc)
    }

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
}

/// The last of a name in its space wins. A struct is both a type and a value, and is listed once.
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
