//! The roles that columns play, and the titles that name them.

use super::visit::VisitRole;

/// What a file's rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Links,
    Queries,
    /// Waypoints or stations.
    PricedPoints,
    Points,
    /// Points that may say more about their visits.
    Targets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Of end 0 or 1: x, y or z.
    Ordinate {
        end: usize,
        ordinate: usize,
    },
    Layer {
        end: usize,
    },
    Cost,
    OneWay,
    /// No title has it by itself, so that old files keep their answers.
    TwoWay,
    Name,
    Tags,
    /// Nor has a title any of these by itself.
    Visit(VisitRole),
}

impl Role {
    /// The role whose value it gives.
    pub fn fills(self) -> Self {
        if self == Self::TwoWay { Self::OneWay } else { self }
    }

    pub fn is_ordinate(self) -> bool {
        matches!(self, Self::Ordinate { .. })
    }

    /// Whether it says where a visit ends. Links have roles of the same names.
    pub fn is_of_other_end(self) -> bool {
        matches!(self, Self::Visit(VisitRole::EndOrdinate(_) | VisitRole::EndLayer))
    }

    pub fn takes_numbers(self) -> bool {
        self.is_ordinate() || self == Self::Cost || matches!(self, Self::Visit(role) if role.takes_numbers())
    }
}

/// Case, spaces, `_` and `-` do not count in a title, nor does a `#` before it.
fn letters(title: &str) -> impl Iterator<Item = char> {
    let counts = |c: &char| !c.is_whitespace() && !matches!(c, '_' | '-' | '\u{feff}');
    title.trim().trim_start_matches('#').chars().filter(counts).flat_map(char::to_lowercase)
}

pub(super) fn normalise(title: &str) -> String {
    letters(title).collect()
}

pub(crate) fn is_same_title(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b)) && letters(a).next().is_some()
}

/// In lower case. `posX`, `Pos X` and `pos.x` all have the words `pos` and `x`, and digits are a word too.
pub(super) fn words(title: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for next in title.chars() {
        if last.is_lowercase() && next.is_uppercase() || last.is_numeric() != next.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(if next.is_alphanumeric() { next } else { ' ' });
        last = next;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

impl Layout {
    pub const ALL: [Self; 5] = [Self::Links, Self::Queries, Self::PricedPoints, Self::Points, Self::Targets];

    pub fn ends(self) -> usize {
        if matches!(self, Self::Links | Self::Queries) { 2 } else { 1 }
    }

    /// The two of each end, where `ground` is the ordinates that count.
    pub fn coordinates(self, ground: [usize; 2]) -> impl Iterator<Item = Role> {
        (0..self.ends()).flat_map(move |end| ground.map(|ordinate| Role::Ordinate { end, ordinate }))
    }

    pub fn coordinates_in_words(self) -> &'static str {
        if self.ends() == 2 { "x1, y1, x2 and y2" } else { "x and y" }
    }

    pub(super) fn visit_roles(self) -> impl Iterator<Item = Role> {
        VisitRole::all().filter(move |_| self == Self::Targets).map(Role::Visit)
    }

    /// The other roles that may be left out.
    pub(super) fn optional_roles(self) -> &'static [Role] {
        use Role::{Cost, Layer, Name, OneWay, Tags, TwoWay};
        match self {
            Self::Links => &[Layer { end: 0 }, Layer { end: 1 }, Cost, OneWay, TwoWay, Name, Tags],
            Self::Queries => &[Layer { end: 0 }, Layer { end: 1 }],
            Self::PricedPoints => &[Layer { end: 0 }, Cost, Name, Tags],
            Self::Points | Self::Targets => &[Layer { end: 0 }, Name, Tags],
        }
    }

    /// The role that a title has by itself in this kind of file.
    pub fn role_of(self, title: &str) -> Option<Role> {
        let title = normalise(title);
        let of_an_end = || {
            if self.ends() == 1 {
                return Some((0, title.as_str()));
            }
            [(0, '1', ["from", "start"]), (1, '2', ["to", "end"])].into_iter().find_map(
                |(end, digit, words)| {
                    let after_word = || words.iter().find_map(|word| title.strip_prefix(word));
                    title.strip_suffix(digit).or_else(after_word).map(|rest| (end, rest))
                },
            )
        };
        let role = match title.as_str() {
            "cost" | "duration" => Role::Cost,
            "oneway" => Role::OneWay,
            "name" | "label" => Role::Name,
            "tags" | "tag" => Role::Tags,
            _ => match of_an_end()? {
                (end, "layer") => Role::Layer { end },
                (end, letter) => {
                    let ordinate = ["x", "y", "z"].iter().position(|&name| name == letter)?;
                    return Some(Role::Ordinate { end, ordinate });
                }
            },
        };
        self.optional_roles().contains(&role).then_some(role)
    }

    /// What a user means by a role's name. Where rows have two ends, `layer` is that of both.
    pub(super) fn roles_called(self, name: &str) -> Vec<Role> {
        match normalise(name).as_str() {
            "twoway" if self.optional_roles().contains(&Role::TwoWay) => vec![Role::TwoWay],
            "layer" => (0..self.ends()).map(|end| Role::Layer { end }).collect(),
            _ => {
                let of_visit = || self.visit_roles().find(|&role| is_same_title(&self.name_of(role), name));
                self.role_of(name).or_else(of_visit).into_iter().collect()
            }
        }
    }

    pub fn has_role(self, name: &str) -> bool {
        !self.roles_called(name).is_empty()
    }

    /// Whether only a tour's targets have that role, among all lists of points.
    pub fn is_visit_role(name: &str) -> bool {
        matches!(Self::Targets.roles_called(name)[..], [Role::Visit(_)])
    }

    pub fn name_of(self, role: Role) -> String {
        let digit = |end: usize| if self.ends() == 1 { "" } else { ["1", "2"][end] };
        match role {
            Role::Ordinate { end, ordinate } => [["x", "y", "z"][ordinate], digit(end)].concat(),
            Role::Layer { end } => ["layer", digit(end)].concat(),
            Role::Cost => "cost".into(),
            Role::OneWay => "one_way".into(),
            Role::TwoWay => "two_way".into(),
            Role::Name => "name".into(),
            Role::Tags => "tags".into(),
            Role::Visit(role) => role.name().into(),
        }
    }
}
