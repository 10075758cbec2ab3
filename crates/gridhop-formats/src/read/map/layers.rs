//! Picks one of a level's layers.

use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::names::{key, listed, one_line, quoted, shell_word};

/// The number of the one layer that `wanted` names, or of the only one. A path is a layer's level or groups,
/// and then its name. `wanted` may be all of it, its end or its beginning, with `/` between the steps.
pub(super) fn choose_layer(paths: &[Vec<String>], wanted: Option<&str>, file: &FileName) -> Result<usize> {
    let names: Vec<_> = paths.iter().map(|path| path.join("/")).collect();
    let all = || 0..paths.len();
    let fitting: Vec<_> = match wanted {
        None => all().collect(),
        Some(wanted) => {
            let loose = key(wanted);
            let (as_end, as_beginning) = (format!("/{loose}"), format!("{loose}/"));
            let tests: [&dyn Fn(&str) -> bool; 4] = [
                &|name| name == wanted,
                &|name| key(name) == loose,
                &|name| key(name).ends_with(&as_end),
                &|name| key(name).starts_with(&as_beginning),
            ];
            let passing =
                tests.into_iter().map(|test| all().filter(|&layer| test(&names[layer])).collect::<Vec<_>>());
            passing.into_iter().find(|layers| !layers.is_empty()).unwrap_or_default()
        }
    };
    match (&fitting[..], wanted) {
        (&[only], _) => Ok(only),
        _ if paths.is_empty() => Err(Error::invalid("there is no layer of tiles")),
        ([], wanted) => Err(Error::unknown(format!(
            "there is no layer of tiles {}; those are {}",
            quoted(wanted.unwrap_or_default()),
            listed(&names)
        ))),
        ([first, ..], _) if fitting.iter().all(|&layer| names[layer] == names[*first]) => {
            Err(Error::invalid(format!("several layers are called {}; rename one", quoted(&names[*first]))))
        }
        ([first, ..], _) => {
            let example = fitting.iter().find(|&&layer| sounds_like_walls(&names[layer])).unwrap_or(first);
            Err(Error::invalid(format!(
                "there are several layers of tiles: {}; name the one with the walls, as in {}",
                listed(fitting.iter().map(|&layer| &names[layer])),
                shell_word(&one_line(&format!("{file}#{}", names[*example])))
            )))
        }
    }
}

fn sounds_like_walls(name: &str) -> bool {
    ["wall", "colli", "solid", "obstacle", "block"].iter().any(|word| key(name).contains(word))
}
