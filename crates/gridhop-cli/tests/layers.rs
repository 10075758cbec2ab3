//! The modules of every crate import each other one way, as `docs/design.md` draws it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::Visit;

/// A crate's name, and then those of the modules on the way down.
type Module = Vec<String>;

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// What one file names outside its tests.
#[derive(Default)]
struct Names {
    children: Vec<String>,
    paths: Vec<Vec<String>>,
}

impl Names {
    fn flatten(&mut self, mut path: Vec<String>, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.flatten(path, &step.tree);
            }
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|item| self.flatten(path.clone(), item))
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.push(ident.to_string());
                self.paths.push(path);
            }
            syn::UseTree::Glob(_) => self.paths.push([path, vec!["*".into()]].concat()),
        }
    }
}

impl Visit<'_> for Names {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let is_for_tests = |attribute: &syn::Attribute| {
            attribute.path().is_ident("cfg")
                && attribute.parse_args::<syn::Ident>().is_ok_and(|on| on == "test")
        };
        if !module.attrs.iter().any(is_for_tests) {
            self.children.push(module.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.flatten(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    /// A macro's arguments have no fixed grammar, so their paths are read off the text. Those in a
    /// definition are for its callers.
    fn visit_macro(&mut self, call: &syn::Macro) {
        if call.path.is_ident("macro_rules") {
            return;
        }
        self.visit_path(&call.path);
        let text = call.tokens.to_string().replace(" :: ", "::");
        let words = text.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        let paths = words.filter(|word| word.contains("::"));
        self.paths.extend(paths.map(|path| path.split("::").map(String::from).collect()));
    }

    /// `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn modules() -> BTreeMap<Module, Names> {
    let mut pending = Vec::new();
    for folder in project().join("crates").read_dir().unwrap().map(Result::unwrap) {
        pending.push((vec![folder.file_name().into_string().unwrap()], folder.path().join("src")));
    }
    let mut modules = BTreeMap::new();
    while let Some((module, place)) = pending.pop() {
        let files =
            [place.with_extension("rs"), place.join("mod.rs"), place.join("lib.rs"), place.join("main.rs")];
        let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap();
        let mut names = Names::default();
        names.visit_file(&syn::parse_file(&text).unwrap());
        for child in &names.children {
            pending.push(([&module[..], std::slice::from_ref(child)].concat(), place.join(child)));
        }
        modules.insert(module, names);
    }
    modules
}

/// Each import as two modules with one parent: the one that holds the importer, and the one that holds
/// what it imports. No module may import from one that encloses it, so every circle shows here.
fn imports_between_siblings(modules: &BTreeMap<Module, Names>) -> BTreeSet<(Module, Module)> {
    let mut imports = BTreeSet::new();
    for (module, names) in modules {
        for path in &names.paths {
            let climb = path.iter().take_while(|&name| name == "super").count();
            let mut target = match climb {
                0 if path[0] == "crate" => [&module[..1], &path[1..]].concat(),
                0 => continue,
                _ => [&module[..module.len() - climb], &path[climb..]].concat(),
            };
            while !modules.contains_key(&target) {
                target.pop();
            }
            let shared = module.iter().zip(&target).take_while(|(ours, theirs)| ours == theirs).count();
            if shared < module.len() {
                assert!(shared < target.len(), "{module:?} imports {path:?} from a module that encloses it");
                imports.insert((module[..=shared].to_vec(), target[..=shared].to_vec()));
            }
        }
    }
    imports
}

/// The line on which the drawing has each module. Two more spaces of indentation mean "inside".
fn drawing() -> BTreeMap<Module, usize> {
    let page = std::fs::read_to_string(project().join("docs/design.md")).unwrap();
    let block = page.split("```").nth(1).unwrap();
    let (mut lines, mut module) = (BTreeMap::new(), Module::new());
    for (number, line) in block.lines().enumerate().skip(1) {
        let depth = (line.len() - line.trim_start().len()) / 2;
        for name in line.trim().split("  ").next().unwrap().split(", ") {
            module.truncate(depth);
            module.push(name.into());
            lines.insert(module.clone(), number);
        }
    }
    lines
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut imports = imports_between_siblings(&modules());
    assert!(imports.len() > 100);
    loop {
        let importers: BTreeSet<_> = imports.iter().map(|import| import.0.clone()).collect();
        let before = imports.len();
        imports.retain(|import| importers.contains(&import.1));
        if imports.len() == before {
            break;
        }
    }
    assert!(imports.is_empty(), "these imports lie on a circle, or lead to one: {imports:?}");
}

#[test]
fn each_line_of_the_drawing_uses_only_lines_above_it() {
    let (modules, lines) = (modules(), drawing());
    for drawn in lines.keys() {
        assert!(modules.contains_key(drawn), "{drawn:?} is drawn, but does not exist");
        let is_sibling = |other: &&Module| other.split_last().unwrap().1 == drawn.split_last().unwrap().1;
        for sibling in modules.keys().filter(is_sibling) {
            assert!(lines.contains_key(sibling), "{sibling:?} is not drawn");
        }
    }
    let mut faults = imports_between_siblings(&modules);
    faults.retain(|(importer, imported)| lines.get(importer).is_some_and(|line| *line <= lines[imported]));
    assert!(faults.is_empty(), "these imports do not go up: {faults:?}");
}

#[test]
fn only_one_file_of_the_library_tells_movement_rules_apart() {
    let is_rule = |name: &str| name == "*" || name.parse::<gridhop::Moves>().is_ok();
    let names_a_rule =
        |path: &Vec<String>| matches!(&path[..], [.., moves, rule] if moves == "Moves" && is_rule(rule));
    for (module, names) in modules() {
        let is_exempt = module[0] != "gridhop" || module == ["gridhop", "geometry", "moves"];
        assert!(is_exempt || !names.paths.iter().any(names_a_rule), "{module:?} names a movement rule");
    }
}
