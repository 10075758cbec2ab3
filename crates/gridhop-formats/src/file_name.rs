use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};

/// What a user calls a file. Only an opener knows what it stands for: nothing here
/// looks at a disk. It need not be UTF-8.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct FileName(PathBuf);

impl FileName {
    pub(crate) fn is_standard_input(&self) -> bool {
        self.0 == Path::new("-")
    }

    /// How a message speaks of it.
    pub fn label(&self) -> String {
        if self.is_standard_input() { "standard input".into() } else { self.to_string() }
    }

    /// Without its folder and its ending.
    pub(crate) fn stem(&self) -> String {
        self.0.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn has_ending(&self, ending: &str) -> bool {
        self.0.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
    }

    pub(crate) fn has_some_ending(&self) -> bool {
        self.0.extension().is_some()
    }

    /// Each way to read it as `FILE#PART`, the longest file first. A part may hold a `/`.
    pub(crate) fn splits_at_hash(&self) -> impl Iterator<Item = (Self, String)> {
        self.0.ancestors().flat_map(|ancestor| {
            let name = ancestor.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            let below =
                self.0.strip_prefix(ancestor).into_iter().flatten().map(|step| step.to_string_lossy());
            let below: String = below.flat_map(|step| ["/".into(), step]).collect();
            name.rmatch_indices('#').filter(|&(hash, _)| hash > 0).map(move |(hash, _)| {
                (Self(ancestor.with_file_name(&name[..hash])), format!("{}{below}", &name[hash + 1..]))
            })
        })
    }

    /// The file that this one means when it says `name`.
    pub(crate) fn beside(&self, name: &str) -> Self {
        Self(self.0.parent().unwrap_or(&self.0).join(name))
    }

    /// Without `.` and `..`, for a store that has no folders to follow them through.
    pub(crate) fn cleaned(&self) -> Self {
        Self(path_clean::clean(&self.0))
    }

    pub(crate) fn as_path(&self) -> &Path {
        &self.0
    }
}

impl<T: Into<PathBuf>> From<T> for FileName {
    fn from(name: T) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

/// As text, whatever bytes it has.
impl Serialize for FileName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "clap")]
impl clap::builder::ValueParserFactory for FileName {
    type Parser = clap::builder::ValueParser;

    fn value_parser() -> Self::Parser {
        use clap::builder::{PathBufValueParser, TypedValueParser};
        PathBufValueParser::new().map(Self).into()
    }
}
