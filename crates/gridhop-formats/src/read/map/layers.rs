//! Bounds how many layers a level has, and picks one of them.

use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::names::{key, listed, one_line, quoted, shell_word};

/// A layer or a level takes fifty times the memory of its shortest text. LDtk's tiles take little.
pub(super) fn check_object_count(json: &str) -> Result<()> {
    const MOST: usize = 1_000_000;
    if json.matches('{').count() > MOST + json.matches("\"px\"").count() {
        return Err(Error::limit("it has more than the limit of a million objects that are not tiles"));
    }
    Ok(())
}

/// A path is a layer's level or groups, and then its name, with `/` between the steps. Each layer holds a
/// copy, hence the limits. `count` is how many paths there are so far.
pub(super) fn path_of(above: &str, name: &str, count: usize) -> Result<String> {
    if above.len() + name.len() > 500 {
        return Err(Error::limit(format!("the path to {} is past the limit of 500 bytes", quoted(name))));
    } else if count >= 100_000 {
        return Err(Error::limit("it has more than the limit of 100,000 layers"));
    }
    Ok(if above.is_empty() || name.is_empty() { [above, name].concat() } else { [above, name].join("/") })
}

/// The number of the one layer that `wanted` names, or of the only one. `wanted` may be all of its path, or
/// the end or the beginning of that.
pub(super) fn choose_layer(paths: &[String], wanted: Option<&str>, file: &FileName) -> Result<usize> {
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
                tests.into_iter().map(|test| all().filter(|&layer| test(&paths[layer])).collect::<Vec<_>>());
            passing.into_iter().find(|layers| !layers.is_empty()).unwrap_or_default()
        }
    };
    match (&fitting[..], wanted) {
        (&[only], _) => Ok(only),
        _ if paths.is_empty() => Err(Error::invalid("there is no layer of tiles")),
        ([], wanted) => Err(Error::unknown(format!(
            "there is no layer of tiles {}; those are {}",
            quoted(wanted.unwrap_or_default()),
            listed(paths)
        ))),
        ([first, ..], _) if fitting.iter().all(|&layer| paths[layer] == paths[*first]) => {
            Err(Error::invalid(format!("several layers are called {}; rename one", quoted(&paths[*first]))))
        }
        ([first, ..], _) => {
            let example = fitting.iter().find(|&&layer| sounds_like_walls(&paths[layer])).unwrap_or(first);
            Err(Error::invalid(format!(
                "there are several layers of tiles: {}; name the one with the walls, as in {}",
                listed(fitting.iter().map(|&layer| &paths[layer])),
                shell_word(&one_line(&format!("{file}#{}", paths[*example])))
            )))
        }
    }
}

fn sounds_like_walls(name: &str) -> bool {
    ["wall", "colli", "solid", "obstacle", "block"].iter().any(|word| key(name).contains(word))
}
