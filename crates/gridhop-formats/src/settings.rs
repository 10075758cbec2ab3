use gridhop::Moves;
use serde::Deserialize;

use crate::error::Result;
use crate::file_name::FileName;
use crate::read::DecimalMark;

/// What describes a world, as typed. The fields are the flags, the keys of a world file, and the
/// keywords in Python; their comments are the help text.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "The world", about = None, long_about = None))]
pub struct Settings {
    /// Read these settings from a TOML file; flags override its values and add to its arrays
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE.toml"))]
    pub world: Option<FileName>,
    /// The movement rule [default: orthogonal]
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE", ignore_case = true, value_parser = Moves::ALL.iter().map(|moves| moves.name()).collect::<Vec<_>>()))]
    pub moves: Option<String>,
    /// Walking costs distance / speed [default: 1]
    #[cfg_attr(feature = "clap", arg(long, allow_negative_numbers = true))]
    pub speed: Option<f64>,
    /// Links, as a table (x1 y1 x2 y2 [cost] [one_way] [layer1 layer2] [name] [tags]) or GeoJSON
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub teleports: Vec<FileName>,
    /// Fast travel, reached from anywhere (x y [cost] [layer] [name] [tags])
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub waypoints: Vec<FileName>,
    /// One network a file: from any of its stations to any other (columns as for waypoints)
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub stations: Vec<FileName>,
    /// One two-way link, such as 1,1:18,20=10
    #[cfg_attr(feature = "clap", arg(long, value_name = "P:P[=COST]", allow_hyphen_values = true))]
    pub link: Vec<String>,
    /// One link that leads only from its first place to its second
    #[cfg_attr(feature = "clap", arg(long, value_name = "P:P[=COST]", allow_hyphen_values = true))]
    pub one_way_link: Vec<String>,
    /// The cost of a teleport that states none [default: 10]
    #[cfg_attr(feature = "clap", arg(long, value_name = "COST", allow_negative_numbers = true))]
    pub teleport_cost: Option<f64>,
    /// Named places, for use wherever a place is typed (x y [layer] name)
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub places: Vec<FileName>,
    /// Which columns or ordinates are the ground, such as x,z or x,-y: in the file with that stem, or in all
    #[cfg_attr(feature = "clap", arg(long, value_name = "[STEM=]A,B", allow_hyphen_values = true))]
    pub axes: Vec<String>,
    /// Drop every teleport with this name, tag or file stem
    #[cfg_attr(feature = "clap", arg(long, value_name = "WORD"))]
    pub avoid: Vec<String>,
    /// Add a cost to every teleport with this name, tag or file stem
    #[cfg_attr(feature = "clap", arg(long, value_name = "WORD=COST"))]
    pub penalty: Vec<String>,
    /// Keep only the waypoints and stations named in this file, one a line
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub unlocked: Vec<FileName>,
    /// Walls: a Moving AI .map, text (# wall, . open) or PNG (dark is wall)
    #[cfg_attr(feature = "clap", arg(long, value_name = "[LAYER=]FILE", allow_hyphen_values = true))]
    pub map: Vec<String>,
    /// The coordinates of a map's top left cell [default: 0,0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "[LAYER=]X,Y", allow_hyphen_values = true))]
    pub map_origin: Vec<String>,
    /// A layer that is open ground although others have maps ("" is the unnamed layer)
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER", allow_negative_numbers = true))]
    pub open_layer: Vec<String>,
    /// Let king and octile moves pass the corner of a wall
    #[cfg_attr(feature = "clap", arg(long))]
    pub cut_corners: bool,
    /// North, and the top of a picture, is where y is greatest; by default it is where y is least
    #[cfg_attr(feature = "clap", arg(long))]
    pub y_up: bool,
    /// The decimal mark of tables, where a number such as 1,234 leaves it open
    #[cfg_attr(feature = "clap", arg(long, value_name = "MARK"))]
    pub decimal_mark: Option<DecimalMark>,
}

impl Settings {
    /// These settings on top of those from a world file.
    #[must_use]
    pub(crate) fn over(self, file: Self) -> Self {
        Self {
            world: None,
            moves: self.moves.or(file.moves),
            speed: self.speed.or(file.speed),
            teleports: [file.teleports, self.teleports].concat(),
            waypoints: [file.waypoints, self.waypoints].concat(),
            stations: [file.stations, self.stations].concat(),
            link: [file.link, self.link].concat(),
            one_way_link: [file.one_way_link, self.one_way_link].concat(),
            teleport_cost: self.teleport_cost.or(file.teleport_cost),
            places: [file.places, self.places].concat(),
            axes: [file.axes, self.axes].concat(),
            avoid: [file.avoid, self.avoid].concat(),
            penalty: [file.penalty, self.penalty].concat(),
            unlocked: [file.unlocked, self.unlocked].concat(),
            map: [file.map, self.map].concat(),
            map_origin: [file.map_origin, self.map_origin].concat(),
            open_layer: [file.open_layer, self.open_layer].concat(),
            cut_corners: self.cut_corners || file.cut_corners,
            y_up: self.y_up || file.y_up,
            decimal_mark: self.decimal_mark.or(file.decimal_mark),
        }
    }

    pub(crate) fn moves(&self) -> Result<Moves> {
        Ok(self.moves.as_deref().map(str::parse).transpose()?.unwrap_or_default())
    }
}

/// Splits `[LAYER=]FILE`, unless the whole is the name of a file.
pub(crate) fn split_map<'a>(typed: &'a str, is_file: impl Fn(&str) -> bool) -> (&'a str, &'a str) {
    typed.split_once('=').filter(|_| !is_file(typed)).unwrap_or(("", typed))
}
