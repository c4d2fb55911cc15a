//! What the interpreter knows of declarations and `use`. It searches the trees each time that it is asked.

use ant_core::syntax::ast::*;
use ant_core::{ParamValue, ParamValues};

/// Each file is a module. One that is only taken in by a plain `use` holds nothing but types.
#[derive(Default)]
pub struct Modules<'a> {
    files: &'a [(&'a str, File)],
    params: Option<&'a ParamValues>,
}

impl<'a> Modules<'a> {
    pub fn new(files: &'a [(&'a str, File)], params: &'a ParamValues) -> Self {
        Modules { files, params: Some(params) }
    }

    pub fn file(&self, module: usize) -> &'a File {
        &self.files[module].1
    }

    pub fn used(&self, import: &Use) -> usize {
        let is_named =
            |(name, _): &(&str, _)| matches!(&import.root, UseRoot::File(path, _) if path.ends_with(name));
        self.files.iter().position(is_named).unwrap()
    }

    fn declarations(&self, module: usize) -> impl Iterator<Item = &'a Declaration> + use<'a> {
        self.file(module).block.commands.iter().filter_map(|command| match &command.kind {
            CommandKind::Declare(declaration) => Some(&**declaration),
            _ => None,
        })
    }

    fn own(&self, module: usize, name: &str) -> Option<(usize, &'a Declaration)> {
        let is_override = |declaration: &Declaration| matches!(declaration, Declaration::Function(it) if it.overrides.is_some());
        let is_wanted =
            |declaration: &&Declaration| declaration.name().text == name && !is_override(declaration);
        Some((module, self.declarations(module).find(is_wanted)?))
    }

    /// The declaration, and the module that has it.
    fn find(&self, module: usize, path: &Path) -> Option<(usize, &'a Declaration)> {
        let holder = path.prefix.first().map(|holder| &holder.text);
        let name = &path.name.text;
        let trees = self.file(module).block.commands.iter().filter_map(|command| match &command.kind {
            CommandKind::Use(tree) => Some(tree),
            _ => None,
        });
        let mut imports = trees.flat_map(|tree| tree.imports.iter().map(|import| (self.used(tree), import)));
        self.own(module, name).filter(|_| holder.is_none()).or_else(|| {
            imports.find_map(|(used, import)| match (&import.path[..], &import.form, holder) {
                ([], ImportForm::As(alias), Some(holder)) if alias.text == *holder => self.own(used, name),
                ([], ImportForm::Star, None) => self.own(used, name),
                ([item], ImportForm::Plain, None) if item.text == *name => self.own(used, name),
                ([item], ImportForm::As(alias), None) if alias.text == *name => self.own(used, &item.text),
                _ => None,
            })
        })
    }

    /// The module and the name of the function that `path` leads to, before any override.
    pub fn function(&self, module: usize, path: &Path) -> Option<(usize, &'a str)> {
        let (module, Declaration::Function(function)) = self.find(module, path)? else { return None };
        Some((module, &function.name.text))
    }

    /// The declaration of a function, and then its override if it has one. Each comes with its module.
    pub fn versions(&self, module: usize, name: &str) -> Vec<(usize, &'a Function)> {
        let mut versions = vec![];
        if let Some((_, Declaration::Function(original))) = self.own(module, name) {
            versions.push((module, &**original));
        }
        for other in 0..self.files.len() {
            for declaration in self.declarations(other) {
                if let Declaration::Function(function) = declaration
                    && function.overrides.as_ref().and_then(|path| self.function(other, path))
                        == Some((module, name))
                {
                    versions.push((other, &**function));
                }
            }
        }
        versions
    }

    pub fn constant(&self, module: usize, path: &Path) -> Option<(usize, &'a Constant)> {
        let (module, Declaration::Constant(constant)) = self.find(module, path)? else { return None };
        Some((module, constant))
    }

    /// The value that a `param` is given from outside.
    pub fn given(&self, module: usize, constant: &Constant) -> Option<&'a ParamValue> {
        let holder = if module == 0 { String::new() } else { self.files[module].0.replace(".ant", "::") };
        self.params?.get(&(holder + &constant.name.text))
    }

    pub fn field(&self, name: &str) -> i64 {
        let position = |declaration: &Declaration| match declaration {
            Declaration::Struct(_, fields) => fields.iter().position(|(field, _)| field.text == name),
            _ => None,
        };
        (0..self.files.len()).flat_map(|module| self.declarations(module)).find_map(position).unwrap() as i64
    }
}
