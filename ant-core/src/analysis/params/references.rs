//! Links the settings of a macro or a test to the program, so that an editor can complete, explain and rename the
//! names in them.

use super::Param;
use super::convert::{constructor_named, container_named};
use crate::analysis::data::{BaseType, Type};
use crate::analysis::modules::ParsedProgram;
use crate::analysis::modules::namespaces::Namespace;
use crate::analysis::names::{DefinitionId, Names, Reference, Symbol};
use crate::analysis::types::Types;
use crate::base::{Budget, Span};
use crate::syntax::ast::{Constant, Expr, ExprKind, Name, Path};

/// Returns the references in the settings, and records the type that each part of a value must have.
pub fn link_settings(
    program: &ParsedProgram,
    names: &Names,
    types: &mut Types,
    params: &[Param],
    budget: &Budget,
) -> Vec<Reference> {
    let mut linker = Linker { names, types, references: vec![] };
    let in_macro = program.macro_settings().into_iter().flat_map(|settings| &settings.params);
    for setting in in_macro.chain(program.test_settings().flatten()) {
        budget.spend(names.constants.len());
        if budget.is_spent() {
            break;
        }
        let Some(param) = Param::find(params, &setting.name) else { continue };
        let declared = names.constants.iter().find(|(_, constant)| constant.syntax.value.outer == param.span);
        if let Some((id, constant)) = declared {
            let name = &constant.syntax.name;
            // The setting's name may start with a module's, which is not a part of the reference.
            let span = Span { start: setting.name_span.end - name.text.len() as u32, ..setting.name_span };
            let definition = linker.definition(name, Symbol::Constant(id));
            linker.references.extend(definition.map(|definition| Reference { span, definition }));
            linker.value(&setting.expr, linker.types.constants[id]);
            linker.named_choice(&setting.expr, &constant.syntax);
        }
    }
    linker.references
}

struct Linker<'a> {
    names: &'a Names,
    types: &'a mut Types,
    references: Vec<Reference>,
}

impl Linker<'_> {
    fn value(&mut self, expr: &Expr, ty: Type) {
        let ty = self.types.unifier.current(ty);
        self.types.expected[expr.id] = ty;
        self.types.expressions[expr.id] = ty;
        let item_type =
            ty.list_depth.checked_sub(1).map_or(Type::ERROR, |list_depth| Type { list_depth, ..ty });
        match &expr.kind {
            ExprKind::List(items) => self.values(items, std::iter::repeat(item_type)),
            ExprKind::Repeat(item, _) => self.value(item, item_type),
            ExprKind::Tuple(parts) => self.values(parts, self.types.unifier.parts(ty).0),
            ExprKind::Name(path) => self.constructor(path, &[], ty),
            ExprKind::Call(call) => self.constructor(&call.callee, &call.arguments, ty),
            _ => {}
        }
    }

    fn values(&mut self, exprs: &[Expr], types: impl IntoIterator<Item = Type>) {
        for (expr, ty) in exprs.iter().zip(types) {
            self.value(expr, ty);
        }
    }

    fn constructor(&mut self, path: &Path, fields: &[Expr], ty: Type) {
        let Type { list_depth: 0, base: BaseType::Data(data) } = ty else { return };
        let names = self.names;
        for container in &path.prefix {
            self.refer(container, container_named(names, data, &container.text));
        }
        let Some(id) = constructor_named(names, data, &path.name.text) else { return };
        self.refer(&path.name, self.definition(&path.name, Symbol::Constructor(id)));
        self.values(fields, names.data.constructors[id].fields.iter().map(|field| field.annotation.ty));
    }

    /// Links a value that is the name of a constant among the choices of `param`.
    fn named_choice(&mut self, value: &Expr, param: &Constant) {
        let ExprKind::Name(path) = &value.kind else { return };
        if let Some((_, choice)) = param.choice_named(&path.to_string()) {
            self.refer(&path.name, self.definition(&path.name, self.names.symbol(&choice.name)));
        }
    }

    /// Returns the first definition that gives `symbol` this name.
    fn definition(&self, name: &Name, symbol: Symbol) -> Option<DefinitionId> {
        let mut all =
            self.names.namespaces.all(Namespace::Value, &name.text).iter().map(|entry| entry.target);
        all.find(|&id| self.names.definitions[id].symbol == symbol)
    }

    fn refer(&mut self, name: &Name, definition: Option<DefinitionId>) {
        if let Some(definition) = definition {
            self.references.push(Reference { span: name.span, definition });
        }
    }
}
