//! Collects the words that fit a context, and ranks them.

use std::collections::HashSet;

use ant_core::analysis::{DefinitionId, Kind, STANDARD_LIBRARY, Ty};
use ant_core::syntax::ast::{CommandKind, TestStep};
use ant_core::syntax::token::TokenKind;
use ant_core::{Analysis, Span};

use super::context::Context;
use super::item::{Completion, CompletionKind};
use crate::paths::file_name;
use crate::queries::glossary;
use crate::queries::signature::holds_function;
use crate::workspace::units::UnitKind;
use crate::workspace::{AnalysedProgram, WHOLE_LIBRARY, Workspace};

/// The most library files in the document's folder that are analysed for names to suggest.
const MAX_NEIGHBOURS: usize = 16;

/// Keywords that still work, but are not suggested.
const OLDER_SPELLINGS: [&str; 5] = ["moven", "pickupn", "movif", "pickupif", "ifn"];

/// The words that start the steps of a test.
const STEPS: [&str; 6] = ["world", "red", "black", "seed", "run", "expect"];

/// How well a candidate fits the context. A better fit sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The candidate has the expected type.
    Exact,
    Possible,
}

/// How far from the cursor a candidate is declared. A nearer candidate sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Local,
    Global,
    Keyword,
    NeedsPath,
    NeedsUse,
}

/// Returns how well a definition fits at the cursor, or `None` if it cannot be used there.
type FitTest<'a> = &'a dyn Fn(&Analysis, DefinitionId) -> Option<Fit>;

pub struct Candidates<'a> {
    workspace: &'a Workspace,
    program: &'a AnalysedProgram,
    /// The span of the placeholder name at the cursor.
    name: Span,
    is_in_function: bool,
    /// Whether the cursor is among the steps of a test, and not in the code of an ant.
    is_in_steps: bool,
    adds_parentheses: bool,
    items: Vec<(Fit, Distance, Completion)>,
}

impl<'a> Candidates<'a> {
    pub fn new(
        workspace: &'a Workspace,
        program: &'a AnalysedProgram,
        name: Span,
        has_parentheses: bool,
    ) -> Self {
        let is_in_function = program.analysis.definitions().any(|(id, definition)| {
            program.analysis.kind(id) == Kind::Function
                && definition.extent.is_some_and(|all| all.contains(name))
        });
        Candidates {
            workspace,
            program,
            name,
            is_in_function,
            is_in_steps: is_in_steps(program, name),
            adds_parentheses: !has_parentheses,
            items: vec![],
        }
    }

    pub fn finish(mut self) -> Vec<Completion> {
        self.items.sort_by_key(|&(fit, distance, _)| (distance == Distance::NeedsUse, fit, distance));
        self.items.into_iter().map(|(.., item)| item).collect()
    }

    pub fn add(&mut self, context: Context) {
        let analysis = &self.program.analysis;
        let only = |kinds: &'static [Kind]| {
            move |analysis: &Analysis, id| kinds.contains(&analysis.kind(id)).then_some(Fit::Possible)
        };
        match context {
            Context::Command { may_be_else } => {
                if may_be_else {
                    self.add_keywords(["else"], Fit::Exact);
                }
                self.add_keywords(command_keywords(), Fit::Possible);
                if self.is_in_steps {
                    self.add_keywords(STEPS, Fit::Exact);
                } else if !self.is_in_function {
                    self.add_keywords(["test"], Fit::Possible);
                }
                self.add_reachable(&|analysis, id| can_start_command(analysis, id).then_some(Fit::Possible));
            }
            Context::Value { expected, is_atom } => {
                let expected = expected.filter(|ty| !ty.is_open());
                // Where a function is expected, a function's name is passed and not called.
                self.adds_parentheses &= expected.and_then(Ty::arguments).is_none();
                self.add_value_keywords(expected, is_atom);
                self.add_reachable(&|analysis, id| {
                    fit_as_value(analysis, id, expected)
                        .filter(|_| !is_atom || analysis.kind(id) != Kind::Function)
                });
            }
            Context::Pattern(ty) => {
                if ty.is_some_and(is_bool) {
                    self.add_keywords(["true", "false"], Fit::Exact);
                }
                self.add_in_scope(&|analysis, id| fit_as_pattern(analysis, id, ty));
            }
            Context::Type => self.add_reachable(&only(&[Kind::Type, Kind::Enum, Kind::Struct, Kind::Module])),
            Context::Member { of, is_import } => {
                self.adds_parentheses &= !is_import;
                self.add_definitions(analysis.members(of).into_iter().map(|(_, id)| id));
            }
            Context::Field(ty) => {
                self.add_definitions(ty.fields());
                for (index, part) in ty.parts().into_iter().enumerate() {
                    let word = Completion::word(&index.to_string(), CompletionKind::Name(Kind::Field));
                    self.items.push((
                        Fit::Possible,
                        Distance::Global,
                        Completion { detail: Some(part.to_string()), ..word },
                    ));
                }
            }
            Context::Role => self.add_reachable(&|analysis, id| {
                let is_role = matches!(analysis.kind(id), Kind::Function | Kind::Module);
                (is_role || holds_function(analysis, id)).then_some(Fit::Possible)
            }),
            Context::Overridden => {
                self.adds_parentheses = false;
                let file = self.name.file;
                self.add_reachable(&|analysis, id| {
                    let is_elsewhere = analysis.definition(id).span.is_some_and(|span| span.file != file);
                    only(&[Kind::Function])(analysis, id).filter(|_| is_elsewhere)
                });
                self.items.retain(|&(_, distance, _)| distance != Distance::NeedsUse);
            }
            Context::Def => {
                self.add_in_scope(&only(&[Kind::Def, Kind::Module]));
                // The `!` has been typed already.
                for (.., item) in &mut self.items {
                    item.text = item.text.replace('!', "");
                }
            }
            Context::Label => self.add_in_scope(&only(&[Kind::Label])),
            Context::Import => {
                self.add_standard_modules("std::");
                self.add_in_scope(&|analysis, id| {
                    analysis
                        .module_file(id)
                        .filter(|&file| !analysis.is_standard(file))
                        .map(|_| Fit::Possible)
                });
            }
            Context::Param => {
                let all = analysis.definitions().map(|(id, _)| id);
                self.add_definitions(
                    all.filter(|&id| analysis.kind(id) == Kind::Param && analysis.original(id) == id),
                );
            }
            Context::Literal(ty) if is_bool(ty) => self.add_keywords(["true", "false"], Fit::Exact),
            Context::Literal(ty) => self.add_definitions(ty.constructors()),
            Context::StandardModule => self.add_standard_modules(""),
            Context::Keywords(words) => self.add_keywords(words.iter().copied(), Fit::Possible),
        }
    }

    fn add_keywords(&mut self, words: impl IntoIterator<Item = &'static str>, fit: Fit) {
        for word in words {
            let (detail, documentation) =
                glossary::help(word).map(|(form, help)| (form.into(), help.into())).unzip();
            let item =
                Completion { detail, documentation, ..Completion::word(word, CompletionKind::Keyword) };
            self.items.push((fit, Distance::Keyword, item));
        }
    }

    fn add_value_keywords(&mut self, expected: Option<Ty>, is_atom: bool) {
        if expected.is_none_or(is_bool) {
            let fit = if expected.is_some() { Fit::Exact } else { Fit::Possible };
            if !is_atom {
                self.add_keywords(["sense", "flip", "move", "pickup", "not"], fit);
            }
            self.add_keywords(["true", "false"], fit);
        }
        if !is_atom {
            self.add_keywords(["if", "match"], Fit::Possible);
        }
    }

    fn add_standard_modules(&mut self, prefix: &str) {
        let library = &WHOLE_LIBRARY.analysis;
        for (name, _) in STANDARD_LIBRARY {
            let module = library
                .definitions()
                .find(|(id, module)| module.name == *name && library.kind(*id) == Kind::Module);
            let documentation = module.and_then(|(id, _)| library.documentation(id));
            let word = Completion::word(&format!("{prefix}{name}"), CompletionKind::Name(Kind::Module));
            self.items.push((Fit::Possible, Distance::Global, Completion { documentation, ..word }));
        }
    }

    fn add_definitions(&mut self, ids: impl IntoIterator<Item = DefinitionId>) {
        for id in ids {
            self.items.push((Fit::Possible, Distance::Global, self.item(&self.program.analysis, id)));
        }
    }

    fn visible(&self) -> Vec<(&'a str, DefinitionId)> {
        let analysis = &self.program.analysis;
        let mut names = analysis.names_at(self.name.file, self.name.start);
        if !self.is_in_steps {
            names.retain(|&(_, id)| {
                analysis.definition(id).span.is_none_or(|span| !analysis.is_testing(span.file))
            });
        }
        names
    }

    fn add_in_scope(&mut self, fit_of: FitTest) {
        let analysis = &self.program.analysis;
        for (_, id) in self.visible() {
            let definition = analysis.definition(id);
            if let Some(fit) = fit_of(analysis, id).filter(|_| !self.is_not_yet_declared(id)) {
                let distance = if definition.scope.is_some() { Distance::Local } else { Distance::Global };
                self.items.push((fit, distance, self.item(analysis, id)));
            }
        }
    }

    /// Returns whether a definition is the placeholder itself, or a global value whose declaration has not ended at the
    /// cursor.
    fn is_not_yet_declared(&self, id: DefinitionId) -> bool {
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

    /// Adds the names that are in scope, those that need a module path, and those that need a new `use`.
    fn add_reachable(&mut self, fit_of: FitTest) {
        self.add_in_scope(fit_of);
        let analysis = &self.program.analysis;
        let visible = self.visible();
        let visible_ids: HashSet<_> = visible.iter().map(|&(_, id)| id).collect();
        for &(module, id) in visible.iter().filter(|(_, id)| analysis.kind(*id) == Kind::Module) {
            for (name, id) in analysis.members(id).into_iter().filter(|(_, id)| !visible_ids.contains(id)) {
                let Some(fit) = fit_of(analysis, id) else { continue };
                let item = self.item(analysis, id);
                let label = format!("{module}::{name}");
                let text = item.text.replace(name, &label);
                self.items.push((fit, Distance::NeedsPath, Completion { label, text, ..item }));
            }
        }

        let taken: HashSet<_> = visible.iter().map(|&(name, _)| name).collect();
        for (file, source) in (0..).zip(WHOLE_LIBRARY.analysis.sources().files()).skip(1) {
            if !WHOLE_LIBRARY.analysis.is_testing(file) {
                self.add_importable(&WHOLE_LIBRARY.analysis, file, source.name(), &taken, fit_of);
            }
        }
        let own = self.program.locate(self.name).path;
        let neighbours = self.workspace.known_units().filter(|unit| {
            unit.kind == UnitKind::Library
                && unit.path.parent() == own.parent()
                && self.program.file_of(unit).is_none()
        });
        // A library that uses the current file is skipped, because using it would make a cycle.
        for unit in neighbours.take(MAX_NEIGHBOURS) {
            if let Some(library) =
                self.workspace.program(unit).filter(|library| library.paths().all(|path| path != own))
            {
                self.add_importable(
                    &library.analysis,
                    0,
                    &format!("{:?}", file_name(&unit.path)),
                    &taken,
                    fit_of,
                );
            }
        }
    }

    /// Adds the globals of one file of another analysis, each with the `use` that imports it. Names in `taken` are
    /// skipped.
    fn add_importable(
        &mut self,
        library: &Analysis,
        file: u32,
        origin: &str,
        taken: &HashSet<&str>,
        fit_of: FitTest,
    ) {
        let edit = &self.program.analysis.add_use(self.name.file, origin).edits[0];
        let change = self.program.to_change(edit);
        for (id, definition) in library.definitions() {
            let is_importable = definition.span.is_some_and(|span| span.file == file)
                && definition.scope.is_none()
                && !matches!(
                    library.kind(id),
                    Kind::Module | Kind::Field | Kind::Argument | Kind::BracketArgument
                )
                && library.original(id) == id
                && library.overridden(id).is_none()
                && !definition.name.starts_with('_')
                && !taken.contains(&*definition.name);
            if !is_importable {
                continue;
            }
            let Some(fit) = fit_of(library, id) else { continue };
            let mut item = Completion { origin: Some(origin.to_owned()), ..self.item(library, id) };
            if edit.span.start < self.name.start {
                item.import = Some(change.clone());
            } else {
                item.text.insert_str(0, &change.text);
            }
            self.items.push((fit, Distance::NeedsUse, item));
        }
    }

    fn item(&self, analysis: &Analysis, id: DefinitionId) -> Completion {
        let name = &analysis.definition(id).name;
        let kind = analysis.kind(id);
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
    modern.chain(["move", "pickup", "if", "match", "sense", "flip", "const", "pub", "override"])
}

/// Returns whether a definition can be called, run or assigned to.
fn can_start_command(analysis: &Analysis, id: DefinitionId) -> bool {
    use Kind::{Argument, BracketArgument, Def, Function, Module, Variable};
    let can_start =
        matches!(analysis.kind(id), Function | Variable | Argument | BracketArgument | Def | Module);
    analysis.definition(id).span.is_some() && (can_start || holds_function(analysis, id))
}

fn is_bool(ty: Ty) -> bool {
    ty.to_string() == "bool"
}

/// Returns how well a definition fits as the start of an expression. A value of another type can still fit: any value
/// can start a `bool`, as in `x == y`, and a value with fields or elements may have one of the expected type.
fn fit_as_value(analysis: &Analysis, id: DefinitionId, expected: Option<Ty>) -> Option<Fit> {
    let kind = analysis.kind(id);
    if matches!(kind, Kind::Enum | Kind::Type | Kind::Label | Kind::Field) || is_keyword(analysis, id) {
        return None;
    }
    if let Some(arguments) = expected.and_then(Ty::arguments)
        && kind == Kind::Function
        && analysis.definition(id).span.is_some()
        && analysis.arguments(id).len() == arguments.len()
    {
        return Some(Fit::Exact);
    }
    match (analysis.type_of_definition(id).filter(|ty| !ty.is_open()), expected) {
        (Some(found), Some(expected)) if found.to_string() == expected.to_string() => Some(Fit::Exact),
        (Some(found), _) if found.is_nothing() => None,
        (Some(_), _) if holds_function(analysis, id) => Some(Fit::Possible),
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

/// Returns whether a definition is `true` or `false`. Those are variants, but are suggested as keywords.
fn is_keyword(analysis: &Analysis, id: DefinitionId) -> bool {
    TokenKind::keyword(&analysis.definition(id).name).is_some()
}

fn is_in_steps(program: &AnalysedProgram, name: Span) -> bool {
    let syntax = program.analysis.syntax(name.file);
    let mut is_in_routine = false;
    syntax.block.walk(&mut |command| {
        if let CommandKind::Step(step) = &command.kind
            && let TestStep::Colony { routine: Some(routine), .. } = &**step
        {
            is_in_routine |= routine.span.contains(name);
        }
    });
    syntax.is_test_code(name) && !is_in_routine
}
