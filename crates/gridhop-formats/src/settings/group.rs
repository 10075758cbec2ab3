//! Turns a declaration of settings into a struct, its flags, and the code that fills it by key.

use super::files::Anchor;
use super::value::Form;
use crate::error::Result;
use crate::read::Entry;

/// Settings that were declared together.
pub(super) trait Group {
    /// Each field's name and what it takes, in the order of the declaration.
    const FIELDS: &[(&str, Form)];

    /// Adds an entry beneath what is set already, and says whether it counts. `None` if its key is
    /// none of this group's.
    fn add_beneath(&mut self, entry: &Entry, anchor: Option<Anchor>) -> Result<Option<bool>>;

    /// Adds all of `lower` likewise.
    fn lay_over(&mut self, lower: Self);
}

/// Where it is used, the names in the body must be in scope.
macro_rules! declare {
    (
        $(#[$attribute:meta])*
        pub struct $group:ident {
            $( $(#[doc = $help:tt])* $(#[flag($($flag:tt)*)])? $field:ident: $type:ty, )*
        }
    ) => {
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
        $(#[$attribute])*
        pub struct $group {
            $(
                $(#[doc = $help])*
                #[cfg_attr(feature = "clap", arg(long $(, $($flag)*)?))]
                pub $field: $type,
            )*
        }

        impl Group for $group {
            const FIELDS: &[(&str, Form)] = &[$( (stringify!($field), <$type>::FORM) ),*];

            fn add_beneath(&mut self, entry: &Entry, anchor: Option<Anchor>) -> Result<Option<bool>> {
                Ok(match entry.key.replace('-', "_").as_str() {
                    $( stringify!($field) => Some(self.$field.combine(<$type>::from_entry(entry, anchor)?)), )*
                    _ => None,
                })
            }

            fn lay_over(&mut self, lower: Self) {
                $( self.$field.combine(lower.$field); )*
            }
        }
    };
}

pub(super) use declare;
