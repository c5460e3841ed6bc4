//! Which of a crate's modules use which, read from its source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemEnum, ItemMod, ItemStruct, ItemUse, UseTree};
use walkdir::WalkDir;

/// The names from a crate's root down to a module or an item.
type ItemPath = Vec<String>;

#[derive(Default)]
struct Module {
    /// Every path that it names, as written.
    mentions: Vec<ItemPath>,
    /// What each imported name stands for.
    imports: BTreeMap<String, ItemPath>,
    glob_imports: Vec<ItemPath>,
    types: BTreeSet<String>,
}

impl Module {
    fn add_use(&mut self, mut path: ItemPath, tree: &UseTree) {
        let (original, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|item| self.add_use(path.clone(), item));
            }
            UseTree::Glob(_) => {
                self.mentions.push(path.clone());
                return self.glob_imports.push(path);
            }
            UseTree::Name(item) => (&item.ident, &item.ident),
            UseTree::Rename(item) => (&item.ident, &item.rename),
        };
        path.push(original.to_string());
        self.mentions.push(path.clone());
        self.imports.insert(name.to_string(), path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.mentions.push(
                path.segments
                    .iter()
                    .map(|segment| segment.ident.to_string())
                    .collect(),
            );
        }
        visit::visit_path(self, path);
    }

    fn visit_item_struct(&mut self, item: &ItemStruct) {
        self.types.insert(item.ident.to_string());
        visit::visit_item_struct(self, item);
    }

    fn visit_item_enum(&mut self, item: &ItemEnum) {
        self.types.insert(item.ident.to_string());
        visit::visit_item_enum(self, item);
    }

    /// The only modules that are written inside another file are unit tests.
    fn visit_item_mod(&mut self, _: &ItemMod) {}
}

pub struct Modules(BTreeMap<ItemPath, Module>);

impl Modules {
    /// `source` is a library's `src` folder.
    pub fn read(source: &Path) -> Self {
        let mut modules = BTreeMap::new();
        for entry in WalkDir::new(source) {
            let file = entry.unwrap().path().to_owned();
            if file.extension().is_none_or(|extension| extension != "rs") {
                continue;
            }
            let relative = file.strip_prefix(source).unwrap().with_extension("");
            let names = relative
                .iter()
                .map(|name| name.to_str().unwrap().to_owned());
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap());
            modules.insert(
                names
                    .filter(|name| name != "lib" && name != "mod")
                    .collect(),
                module,
            );
        }
        Self(modules)
    }

    /// The module that defines what `path` names in the module `from`. It follows re-exports.
    fn defining_module(&self, from: &[String], path: &[String]) -> ItemPath {
        let Some((name, rest)) = path.split_first() else {
            return from.to_vec();
        };
        let child = [from, std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => return self.defining_module(&[], rest),
            "self" => return self.defining_module(from, rest),
            "super" => return self.defining_module(&from[..from.len() - 1], rest),
            _ if self.0.contains_key(&child) => return self.defining_module(&child, rest),
            _ => {}
        }
        let module = &self.0[from];
        if let Some(import) = module.imports.get(name).filter(|import| import[0] != *name) {
            return self.defining_module(from, import);
        }
        let mut globbed = module.glob_imports.iter().map(|glob| [from, glob].concat());
        let has_type = |path: &ItemPath| {
            self.0
                .get(path)
                .is_some_and(|module| module.types.contains(name))
        };
        globbed.find(has_type).unwrap_or_else(|| from.to_vec())
    }

    /// The modules that use themselves by way of their siblings. A module counts together with its
    /// children, which may use it freely.
    pub fn in_cycles(&self) -> Vec<String> {
        let mut uses = BTreeSet::new();
        for (from, module) in &self.0 {
            for path in &module.mentions {
                let to = self.defining_module(from, path);
                if let Some(depth) = from.iter().zip(&to).position(|(one, other)| one != other) {
                    uses.insert((from[..=depth].join("/"), to[..=depth].join("/")));
                }
            }
        }
        // Drop each use that nothing leads to or that leads nowhere, until only the cycles are
        // left.
        loop {
            let before = uses.clone();
            uses.retain(|(from, to)| {
                before.iter().any(|(_, used)| used == from)
                    && before.iter().any(|(user, _)| user == to)
            });
            if uses == before {
                return uses
                    .iter()
                    .map(|(from, to)| format!("{from} uses {to}"))
                    .collect();
            }
        }
    }
}
