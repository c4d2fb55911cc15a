//! The words that fit a context, and their order.

use std::collections::HashSet;

use ant_core::analysis::{DefinitionId, Kind, STANDARD_LIBRARY, Ty};
use ant_core::syntax::token::TokenKind;
use ant_core::{Analysis, Span};

use super::context::Context;
use super::item::{Completion, CompletionKind};
use crate::queries::glossary;
use crate::workspace::paths::file_name;
use crate::workspace::units::Role;
use crate::workspace::{Program, WHOLE_LIBRARY, Workspace};

/// The most files beside this one that are analysed for names to offer.
const MAX_NEIGHBOURS: usize = 16;

/// They still work, but are not taught.
const OLDER_SPELLINGS: [&str; 5] = ["moven", "pickupn", "movif", "pickupif", "ifn"];

/// The first is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It has the type that is expected.
    Exact,
    Possible,
}

/// The nearest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Local,
    Global,
    Keyword,
    NeedsPath,
    NeedsUse,
}

/// Whether a definition can stand in some place, and how well.
type Judge<'a> = &'a dyn Fn(&Analysis, DefinitionId) -> Option<Fit>;

pub struct Candidates<'a> {
    workspace: &'a Workspace,
    program: &'a Program,
    /// The placeholder.
    name: Span,
    is_in_function: bool,
    adds_parentheses: bool,
    items: Vec<(Fit, Reach, Completion)>,
}

impl<'a> Candidates<'a> {
    pub fn new(workspace: &'a Workspace, program: &'a Program, name: Span, has_parentheses: bool) -> Self {
        let is_in_function = program.analysis.definitions().any(|(id, definition)| {
            program.analysis.kind(id) == Kind::Function
                && definition.extent.is_some_and(|all| all.contains(name))
        });
        Candidates {
            workspace,
            program,
            name,
            is_in_function,
            adds_parentheses: !has_parentheses,
            items: vec![],
        }
    }

    pub fn finish(mut self) -> Vec<Completion> {
        self.items.sort_by_key(|&(fit, reach, _)| (reach == Reach::NeedsUse, fit, reach));
        self.items.into_iter().map(|(.., item)| item).collect()
    }

    pub fn add(&mut self, context: Context) {
        let analysis = &self.program.analysis;
        let only = |kinds: &'static [Kind]| {
            move |analysis: &Analysis, id| kinds.contains(&analysis.kind(id)).then_some(Fit::Possible)
        };
        match context {
            Context::Command { may_be_else } => {
                self.keywords(may_be_else.then_some("else"), Fit::Exact);
                self.keywords(command_keywords(), Fit::Possible);
                self.everywhere(&|analysis, id| can_start_command(analysis, id).then_some(Fit::Possible));
            }
            Context::Value { expected, is_atom } => {
                let expected = expected.filter(|ty| !ty.is_open());
                self.value_keywords(expected, is_atom);
                self.everywhere(&|analysis, id| {
                    fit_as_value(analysis, id, expected)
                        .filter(|_| !is_atom || analysis.kind(id) != Kind::Function)
                });
            }
            Context::Pattern(ty) => {
                self.keywords(["true", "false"].into_iter().filter(|_| ty.is_some_and(is_bool)), Fit::Exact);
                self.in_scope(&|analysis, id| fit_as_pattern(analysis, id, ty));
            }
            Context::Type => self.everywhere(&only(&[Kind::Type, Kind::Enum, Kind::Struct, Kind::Module])),
            Context::Member { of, is_import } => {
                self.adds_parentheses &= !is_import;
                self.listed(analysis.members(of).into_iter().map(|(_, id)| id));
            }
            Context::Field(ty) => {
                self.listed(ty.fields());
                for (index, part) in ty.parts().into_iter().enumerate() {
                    let word = Completion::word(&index.to_string(), CompletionKind::Name(Kind::Field));
                    self.items.push((
                        Fit::Possible,
                        Reach::Global,
                        Completion { detail: Some(part.to_string()), ..word },
                    ));
                }
            }
            Context::Role => self.everywhere(&only(&[Kind::Function, Kind::Module])),
            Context::Def => {
                self.in_scope(&only(&[Kind::Def, Kind::Module]));
                self.items.iter_mut().for_each(|(.., item)| item.text = item.text.replace('!', ""));
            }
            Context::Label => self.in_scope(&only(&[Kind::Label])),
            Context::Import => {
                self.standard_modules("std::");
                self.in_scope(&|analysis, id| {
                    analysis
                        .module_file(id)
                        .filter(|&file| !analysis.is_standard(file))
                        .map(|_| Fit::Possible)
                });
            }
            Context::StandardModule => self.standard_modules(""),
            Context::Keywords(words) => self.keywords(words.iter().copied(), Fit::Possible),
        }
    }

    fn keywords(&mut self, words: impl IntoIterator<Item = &'static str>, fit: Fit) {
        for word in words {
            let (detail, documentation) =
                glossary::help(word).map(|(form, help)| (form.into(), help.into())).unzip();
            let item =
                Completion { detail, documentation, ..Completion::word(word, CompletionKind::Keyword) };
            self.items.push((fit, Reach::Keyword, item));
        }
    }

    fn value_keywords(&mut self, expected: Option<Ty>, is_atom: bool) {
        if expected.is_none_or(is_bool) {
            let tests = ["sense", "flip", "move", "pickup", "not"].into_iter().filter(|_| !is_atom);
            self.keywords(
                tests.chain(["true", "false"]),
                if expected.is_some() { Fit::Exact } else { Fit::Possible },
            );
        }
        self.keywords(["if", "match"].into_iter().filter(|_| !is_atom), Fit::Possible);
    }

    fn standard_modules(&mut self, prefix: &str) {
        let library = &WHOLE_LIBRARY.analysis;
        for (name, _) in STANDARD_LIBRARY {
            let module = library
                .definitions()
                .find(|(id, module)| module.name == *name && library.kind(*id) == Kind::Module);
            let documentation = module.and_then(|(id, _)| library.documentation(id));
            let word = Completion::word(&format!("{prefix}{name}"), CompletionKind::Name(Kind::Module));
            self.items.push((Fit::Possible, Reach::Global, Completion { documentation, ..word }));
        }
    }

    fn listed(&mut self, ids: impl IntoIterator<Item = DefinitionId>) {
        for id in ids {
            self.items.push((Fit::Possible, Reach::Global, self.item(&self.program.analysis, id)));
        }
    }

    fn visible(&self) -> Vec<(&'a str, DefinitionId)> {
        self.program.analysis.names_at(self.name.file, self.name.start)
    }

    fn in_scope(&mut self, judge: Judge) {
        let analysis = &self.program.analysis;
        for (_, id) in self.visible() {
            let definition = analysis.definition(id);
            if let Some(fit) = judge(analysis, id).filter(|_| !self.is_unborn(id)) {
                let reach = if definition.scope.is_some() { Reach::Local } else { Reach::Global };
                self.items.push((fit, reach, self.item(analysis, id)));
            }
        }
    }

    /// Whether it is the placeholder, or a global value that is declared only here or further on.
    fn is_unborn(&self, id: DefinitionId) -> bool {
        let definition = self.program.analysis.definition(id);
        let Some(extent) = definition.extent.filter(|_| definition.scope.is_none()) else {
            return definition.span == Some(self.name);
        };
        match self.program.analysis.kind(id) {
            Kind::Variable if !self.is_in_function => {
                extent.file == self.name.file && self.name.start < extent.end
            }
            Kind::Const | Kind::Param => extent.contains(self.name),
            _ => false,
        }
    }

    /// In scope, behind a path, or in a module that is not used yet.
    fn everywhere(&mut self, judge: Judge) {
        self.in_scope(judge);
        let (analysis, visible) = (&self.program.analysis, self.visible());
        let meanings: HashSet<_> = visible.iter().map(|&(_, id)| id).collect();
        for &(module, id) in visible.iter().filter(|(_, id)| analysis.kind(*id) == Kind::Module) {
            for (name, id) in analysis.members(id).into_iter().filter(|(_, id)| !meanings.contains(id)) {
                let Some(fit) = judge(analysis, id) else { continue };
                let item = self.item(analysis, id);
                let (label, text) =
                    (format!("{module}::{name}"), item.text.replace(name, &format!("{module}::{name}")));
                self.items.push((fit, Reach::NeedsPath, Completion { label, text, ..item }));
            }
        }

        let taken: HashSet<_> = visible.iter().map(|&(name, _)| name).collect();
        for (file, source) in (0..).zip(WHOLE_LIBRARY.analysis.sources().files()).skip(1) {
            self.importable(&WHOLE_LIBRARY.analysis, file, source.name(), &taken, judge);
        }
        let own = self.program.locate(self.name).path;
        let neighbours = self.workspace.known_units().filter(|unit| {
            unit.role == Role::Library
                && unit.path.parent() == own.parent()
                && self.program.file_of(unit).is_none()
        });
        // A file that uses this one cannot be used by it.
        for unit in neighbours.take(MAX_NEIGHBOURS) {
            if let Some(library) =
                self.workspace.program(unit).filter(|library| library.paths().all(|path| path != own))
            {
                self.importable(&library.analysis, 0, &format!("{:?}", file_name(&unit.path)), &taken, judge);
            }
        }
    }

    /// What one file of another analysis declares, each with the `use` that brings it here.
    fn importable(
        &mut self,
        library: &Analysis,
        file: u32,
        origin: &str,
        taken: &HashSet<&str>,
        judge: Judge,
    ) {
        let edit = &self.program.analysis.add_use(self.name.file, origin).edits[0];
        let change = self.program.change(edit);
        for (id, definition) in library.definitions() {
            let is_offered = definition.span.is_some_and(|span| span.file == file)
                && definition.scope.is_none()
                && !matches!(
                    library.kind(id),
                    Kind::Module | Kind::Field | Kind::Argument | Kind::BracketArgument
                )
                && library.original(id) == id
                && !definition.name.starts_with('_')
                && !taken.contains(&*definition.name);
            let Some(fit) = is_offered.then(|| judge(library, id)).flatten() else { continue };
            let mut item = Completion { origin: Some(origin.to_owned()), ..self.item(library, id) };
            match edit.span.start < self.name.start {
                true => item.import = Some(change.clone()),
                false => item.text.insert_str(0, &change.text),
            }
            self.items.push((fit, Reach::NeedsUse, item));
        }
    }

    fn item(&self, analysis: &Analysis, id: DefinitionId) -> Completion {
        let (name, kind) = (&analysis.definition(id).name, analysis.kind(id));
        let is_in_brackets =
            self.program.text(self.name.file).source.text()[..self.name.range().start].ends_with('[');
        let text = match kind {
            Kind::Def => format!("!{name}"),
            Kind::BracketArgument if !is_in_brackets => format!("[{name}]"),
            _ => name.clone(),
        };
        let count = analysis.arguments(id).len();
        let is_call = kind == Kind::Function || kind == Kind::Variant && count > 0 && name != "Marker";
        Completion {
            text,
            arguments: (is_call && self.adds_parentheses).then_some(count),
            detail: Some(analysis.signature(id)),
            documentation: glossary::documentation(analysis, id),
            ..Completion::word(name, CompletionKind::Name(kind))
        }
    }
}

fn command_keywords() -> impl Iterator<Item = &'static str> {
    let keywords = TokenKind::KEYWORDS.iter().filter(|keyword| keyword.is_command_keyword());
    let modern = keywords.map(|keyword| keyword.spelling()).filter(|word| !OLDER_SPELLINGS.contains(word));
    modern.chain(["move", "pickup", "if", "match", "sense", "flip", "const"])
}

/// It can be called, run or assigned to.
fn can_start_command(analysis: &Analysis, id: DefinitionId) -> bool {
    use Kind::{Argument, BracketArgument, Def, Function, Module, Variable};
    analysis.definition(id).span.is_some()
        && matches!(analysis.kind(id), Function | Variable | Argument | BracketArgument | Def | Module)
}

fn is_bool(ty: Ty) -> bool {
    ty.to_string() == "bool"
}

/// Anything can start a `bool`, as in `x == y`, and a field or an element can have any type.
fn fit_as_value(analysis: &Analysis, id: DefinitionId, expected: Option<Ty>) -> Option<Fit> {
    let kind = analysis.kind(id);
    if matches!(kind, Kind::Enum | Kind::Type | Kind::Label | Kind::Field) || is_keyword(analysis, id) {
        return None;
    }
    match (analysis.type_of_definition(id).filter(|ty| !ty.is_open()), expected) {
        (Some(found), Some(expected)) if found.to_string() == expected.to_string() => Some(Fit::Exact),
        (Some(found), _) if found.is_nothing() => None,
        (Some(_), Some(_)) if matches!(kind, Kind::Variant | Kind::Struct) => None,
        (Some(found), Some(expected)) if !found.has_parts() && !is_bool(expected) => None,
        _ => Some(Fit::Possible),
    }
}

fn fit_as_pattern(analysis: &Analysis, id: DefinitionId, matched: Option<Ty>) -> Option<Fit> {
    let found = analysis.type_of_definition(id).zip(matched.filter(|ty| !ty.is_open()));
    match analysis.kind(id) {
        Kind::Module => Some(Fit::Possible),
        Kind::Variant | Kind::Struct | Kind::Const | Kind::Param if !is_keyword(analysis, id) => found
            .is_none_or(|(found, matched)| found.to_string() == matched.to_string())
            .then_some(Fit::Exact),
        _ => None,
    }
}

/// `true` and `false` are variants too.
fn is_keyword(analysis: &Analysis, id: DefinitionId) -> bool {
    TokenKind::keyword(&analysis.definition(id).name).is_some()
}
