//! Links each `override fun` to the function that it replaces, and checks that both take their arguments alike.

use super::paths::Lookup;
use super::scope::ReadForm;
use super::{FunctionId, Resolver, Storage, Symbol, VariableId};
use crate::analysis::data::Type;
use crate::analysis::modules::namespaces::Namespace;
use crate::base::wording::counted;
use crate::base::{Code, Diagnostic, Label};
use crate::syntax::ast::{Command, Path};

impl<'a> Resolver<'a, '_, '_> {
    /// Links the overrides among `declarations`. An override that has an error replaces nothing.
    pub(super) fn link_overrides(&mut self, declarations: &[&'a Command]) {
        for command in declarations {
            let Some(path) = command.function().and_then(|function| function.overrides.as_ref()) else {
                continue;
            };
            let Symbol::Function(id) = self.names.symbol(&path.name) else { continue };
            self.log.quiet = command.has_syntax_error;
            let Some(original) = self.find_original(path) else {
                self.suppressed.insert(&path.name.text);
                continue;
            };
            match self.why_not_overridable(id, original, path) {
                Some(error) => self.log.push(error),
                None => {
                    self.names.functions[id].original = Some(original);
                    self.names.functions[original].replacement = Some(id);
                }
            }
        }
        self.log.quiet = false;
    }

    /// Returns the function that the path of an override names, or reports that there is none.
    fn find_original(&mut self, path: &Path) -> Option<FunctionId> {
        let name = &path.name;
        match self.look_up(Namespace::Value, path) {
            Lookup::Found(definition) => {
                if let Symbol::Function(original) = self.names.definitions[definition].symbol {
                    return Some(original);
                }
                let message = format!("only a `fun` can be overridden, and `{path}` is not one");
                self.log.error(Code::BadOverride, path.span(), message);
            }
            Lookup::Reported => {}
            Lookup::Absent => {
                let message = format!("there is no function named `{path}` to override");
                self.report_missing(name, message, |resolver, error| {
                    let is_function = |symbol| matches!(symbol, Symbol::Function(_));
                    let mut error = resolver.suggest(error, Namespace::Value, name, is_function);
                    error
                        .help
                        .get_or_insert_with(|| "to declare a new function, remove `override`".to_owned());
                    error
                });
            }
        }
        None
    }

    /// Returns the error that keeps function `id`, whose path is `path`, from overriding `original`.
    fn why_not_overridable(&self, id: FunctionId, original: FunctionId, path: &Path) -> Option<Diagnostic> {
        let functions = &self.names.functions;
        let declared = &functions[original].syntax.name;
        let error = |message| Diagnostic::error(Code::BadOverride, path.name.span, message);
        let wanted = functions[original].arguments.len();
        let given = functions[id].arguments.len();
        if let Some(first) = functions[original].replacement {
            let twice = error(format!("`{path}` is overridden twice"));
            return Some(twice.label(functions[first].syntax.name.span, "first overridden here"));
        }
        let error = if declared.span.file == path.name.span.file {
            error(format!("`{path}` is declared in this file"))
                .help("an override replaces a function of another file; change this function itself")
        } else if declared.text != path.name.text {
            error(format!("`{path}` is another name for `{}`", declared.text))
                .help("an override takes the name that its original is declared with")
        } else if given != wanted {
            let arguments = counted(given, "argument");
            error(format!("this override takes {arguments}, but the original `{path}` takes {wanted}"))
        } else {
            return None;
        };
        Some(error.label(declared.span, Label::Declaration(declared.text.clone())))
    }

    /// Gives each override what it leaves out of its original's signature: the declared types, and the way in which
    /// each argument is passed.
    pub(super) fn inherit_signatures(&mut self) {
        for id in self.names.functions.keys() {
            let functions = &mut self.names.functions;
            let Some(original) = functions[id].original else { continue };
            if functions[id].result.is_none() {
                functions[id].result = functions[original].result.clone();
            }
            let inherited = functions[original].arguments.clone();
            for (own, inherited) in functions[id].arguments.clone().into_iter().zip(inherited) {
                self.inherit_argument(own, inherited);
            }
        }
    }

    fn inherit_argument(&mut self, own: VariableId, inherited: VariableId) {
        let variables = &mut self.names.variables;
        if variables[own].annotation.is_none() {
            variables[own].annotation = variables[inherited].annotation.clone();
        }
        let Some(&(wanted, original_read)) = self.read_forms.get(&inherited) else { return };
        match self.read_forms.get(&own) {
            None if wanted == ReadForm::Bracketed => variables[own].storage = Storage::ByName,
            Some(&(form, read)) if form != wanted => {
                let name = &self.names.definition_of(own).name;
                let (message, spelling) = match wanted {
                    ReadForm::Bare => ("the original reads this argument bare", name.clone()),
                    ReadForm::Bracketed => {
                        ("the original reads this argument in brackets", format!("[{name}]"))
                    }
                };
                let error = Diagnostic::error(Code::BadOverride, read, message)
                    .label(original_read, "the original reads it here")
                    .help(format!("its callers rely on that, so write `{spelling}`"));
                self.log.push(error);
                // The callers' arguments were written for the original, and must not be blamed.
                self.names.variables[own].annotation = Some(Type::ERROR.into());
            }
            _ => {}
        }
    }
}
