//! Prints declarations with their inferred types, for an editor to show.

use crate::analysis::data::{Annotation, ConstructorId, Type};
use crate::analysis::names::{ConstantId, FunctionId, Storage, Symbol, VariableId, ranges_of};
use crate::analysis::types::print::Printer;
use crate::analysis::{Analysis, Definition, DefinitionId, Ty};

#[doc(hidden)]
impl Analysis {
    pub(super) fn printer(&self) -> Printer<'_> {
        Printer::new(&self.types, &self.names).with_bounds(&self.constants.bounds)
    }

    /// Returns a declaration on one line, with its inferred types: `fun first(xs: [T]) -> T`.
    pub fn signature(&self, id: DefinitionId) -> String {
        let Definition { name, symbol, .. } = self.definition(id);
        let printer = &mut self.printer();
        let declared = |annotation: &Annotation| self.printer().declared(annotation.ty, &annotation.ranges);
        match *symbol {
            Symbol::Function(id) => self.function_signature(name, id),
            Symbol::Len => format!("fun {name}(list: [T]) -> int"),
            Symbol::Variable(variable) => match self.names.variables[variable].storage {
                Storage::Def => format!("def {}", self.typed(variable, printer)),
                Storage::TopLevel | Storage::Local => format!("let {}", self.typed(variable, printer)),
                _ => self.typed(variable, printer),
            },
            Symbol::Constant(id) => self.constant_signature(name, id),
            Symbol::Constructor(id) if self.names.data.is_struct(id) => {
                format!("struct {name} {{ {} }}", self.fields(id).join(", "))
            }
            Symbol::Constructor(id) => format!(
                "{}::{}",
                self.names.data.types[self.names.data.constructors[id].data].name,
                self.variant(id)
            ),
            Symbol::Enum(id) => {
                let variants: Vec<_> =
                    self.names.data.types[id].constructors().map(|id| self.variant(id)).collect();
                format!("enum {name} {{ {} }}", variants.join(", "))
            }
            Symbol::Alias(id) => format!("type {name} = {}", declared(&self.names.aliases[id])),
            Symbol::Field(id) => format!("{name}: {}", declared(&self.names.data.field(id).annotation)),
            Symbol::Module(_) => format!("module {name}"),
            Symbol::Int | Symbol::Label | Symbol::Unknown => name.clone(),
        }
    }

    /// Returns the arguments of a function or of a value that holds one, or the fields of a constructor, as its
    /// [signature](Self::signature) shows them.
    pub fn arguments(&self, id: DefinitionId) -> Vec<String> {
        match self.definition(id).symbol {
            Symbol::Function(id) => self.typed_arguments(id, &mut self.printer()),
            Symbol::Constructor(id) => self.fields(id),
            Symbol::Len => vec!["list: [T]".to_owned()],
            _ => {
                let arguments = self.type_of_definition(id).and_then(Ty::arguments).unwrap_or_default();
                let mut printer = self.printer();
                arguments.iter().map(|argument| printer.ty(argument.ty)).collect()
            }
        }
    }

    /// Returns `name: type` for a variable, or `[name]: type` for an argument that is passed by name.
    fn typed(&self, id: VariableId, printer: &mut Printer) -> String {
        let name = &self.names.definition_of(id).name;
        let ty = printer.declared(self.types.variables[id], self.names.ranges_of(id));
        if self.names.variables[id].storage == Storage::ByName {
            format!("[{name}]: {ty}")
        } else {
            format!("{name}: {ty}")
        }
    }

    fn typed_arguments(&self, id: FunctionId, printer: &mut Printer) -> Vec<String> {
        self.names.functions[id].arguments.iter().map(|&argument| self.typed(argument, printer)).collect()
    }

    fn function_signature(&self, name: &str, id: FunctionId) -> String {
        let printer = &mut self.printer();
        let keyword = if self.names.functions[id].original.is_some() { "override fun" } else { "fun" };
        let head = format!("{keyword} {name}({})", self.typed_arguments(id, printer).join(", "));
        match self.types.unifier.current(self.types.results[id]) {
            Type::NOTHING => head,
            result => format!(
                "{head} -> {}",
                printer.declared(result, ranges_of(self.names.functions[id].result.as_ref()))
            ),
        }
    }

    fn constant_signature(&self, name: &str, id: ConstantId) -> String {
        let constant = &self.names.constants[id];
        let ty = self.printer().declared(self.types.constants[id], ranges_of(constant.annotation.as_ref()));
        let value = self.constants.values[id]
            .map_or("_".to_owned(), |value| value.show(&self.constants.interner, &self.names.data));
        match self.params().iter().find(|param| param.span == constant.syntax.value.outer) {
            Some(param) => match &param.range {
                Some(range) if constant.syntax.range.is_some() => {
                    format!("param {name}: {ty} = {value} in {range:?}")
                }
                _ if param.choices.is_empty() => format!("param {name}: {ty} = {value}"),
                _ => format!("param {name}: {ty} = {value} in {}", param.shown_choices()),
            },
            None => format!("const {name}: {ty} = {value}"),
        }
    }

    fn fields(&self, id: ConstructorId) -> Vec<String> {
        let fields = self.names.data.constructors[id].fields.iter().map(|field| {
            let ty = self.printer().declared(field.annotation.ty, &field.annotation.ranges);
            field.name.as_ref().map_or(ty.clone(), |name| format!("{name}: {ty}"))
        });
        fields.collect()
    }

    fn variant(&self, id: ConstructorId) -> String {
        let name = &self.names.data.constructors[id].name;
        let fields = self.fields(id);
        if fields.is_empty() { name.clone() } else { format!("{name}({})", fields.join(", ")) }
    }
}
