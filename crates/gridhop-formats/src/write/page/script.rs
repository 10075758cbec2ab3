//! Joins the page's modules into one script, as a page from `file://` cannot import.

/// They share one scope, so their top-level names must differ.
const MODULES: &[&str] = &[
    include_str!("shared/boxes.js"),
    include_str!("shared/checklist.js"),
    include_str!("shared/elements.js"),
    include_str!("shared/floors.js"),
    include_str!("shared/follower.js"),
    include_str!("shared/framing.js"),
    include_str!("shared/ground.js"),
    include_str!("shared/labels.js"),
    include_str!("shared/legend.js"),
    include_str!("shared/long-list.js"),
    include_str!("shared/painter.js"),
    include_str!("shared/progress.js"),
    include_str!("shared/range.js"),
    include_str!("shared/route.js"),
    include_str!("shared/rows.js"),
    include_str!("shared/sheet.js"),
    include_str!("shared/stops.js"),
    include_str!("shared/storage.js"),
    include_str!("shared/view.js"),
];

pub(super) fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| code_of(module));
    lines.chain([include_str!("map.js"), include_str!("list.js")]).collect::<Vec<_>>().join("\n")
}

/// A module's lines without imports, `export`, comments and indentation. It relies on the formatter's layout.
fn code_of(module: &str) -> impl Iterator<Item = &str> {
    let mut awaited_end = None;
    module.lines().map(str::trim).filter_map(move |line| {
        let is_comment = line.starts_with("/*") && line.find("*/").is_none_or(|end| end + 2 == line.len());
        let end = awaited_end.or(is_comment.then_some("*/")).or(line.starts_with("import ").then_some(";"));
        awaited_end = end.filter(|end| !line.ends_with(end));
        let is_code = end.is_none() && !line.is_empty() && !line.starts_with("//");
        is_code.then(|| line.strip_prefix("export ").unwrap_or(line))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_is_left_of_a_module() {
        let module = "// A.\nimport {\n  b,\n} from \"./b.js\";\n\n/**\n * C;\n */\nexport const c =\n  \
                      /** @type {C} */ (b) *\n  2;\n/** D. */\n";
        assert_eq!(Vec::from_iter(code_of(module)), ["const c =", "/** @type {C} */ (b) *", "2;"]);
    }

    /// A second function of one name would silently replace the first.
    #[test]
    fn no_name_is_declared_twice() {
        let lines = MODULES.iter().chain(&[include_str!("map.js"), include_str!("list.js")]);
        let mut names = std::collections::HashSet::new();
        for line in lines.flat_map(|module| module.lines()) {
            let mut words = line.trim_start_matches("export ").split([' ', '(']);
            if let (Some("function" | "const" | "class"), Some(name)) = (words.next(), words.next()) {
                assert!(names.insert(name), "{name}");
            }
        }
        assert!(names.contains("Follower"));
    }
}
