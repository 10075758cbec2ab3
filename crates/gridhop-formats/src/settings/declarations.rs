//! Every setting, declared once.
//!
//! A field's name is its flag, its key in a world file and its keyword in Python. Its comment is the
//! help text, and `flag` holds anything else that clap needs. Its type does the rest:
//!
//! | Type | A flag and a world file's value |
//! |---|---|
//! | `Option` | the flag wins |
//! | `Vec` | both count, the file's first |
//! | `bool` | either turns it on |
//!
//! A [`FileName`] or a [`MapFile`] in a world file is relative to that file.

#![allow(rustdoc::broken_intra_doc_links, reason = "in help text, brackets mean that a column is optional")]

use gridhop::Moves;
use serde::{Deserialize, Serialize};

use super::files::{Anchor, MapFile};
use super::group::{Group, declare};
use super::quantities::{Budget, Count};
use super::value::{Combine, Form, FromEntry};
use crate::error::Result;
use crate::file_name::FileName;
use crate::read::{DecimalMark, Entry, Layout};

declare! {
    /// What describes a world.
    #[cfg_attr(feature = "clap", command(next_help_heading = "The world"))]
    pub struct Settings {
        /// Read these settings from a TOML file; flags override its values and add to its arrays
        #[flag(value_name = "FILE.toml")]
        world: Option<FileName>,
        /// The movement rule [default: orthogonal]
        #[flag(value_name = "RULE", ignore_case = true, value_parser = super::value::moves_parser())]
        moves: Option<Moves>,
        /// On maps, in place of --moves: this step with its turns and mirror images, of length COST [default: 1].
        /// It needs only the cell that it lands on; a knight is 1,2
        #[flag(value_name = "DX,DY[=COST]", allow_hyphen_values = true)]
        step: Vec<String>,
        /// Walking costs distance / speed [default: 1]
        #[flag(allow_negative_numbers = true)]
        speed: Option<f64>,
        /// Links, as a table (x1 y1 x2 y2 [cost] [one_way] [layer1 layer2] [name] [tags]) or JSON
        #[flag(value_name = "FILE")]
        teleports: Vec<FileName>,
        /// Fast travel, reached from anywhere (x y [cost] [layer] [name] [tags])
        #[flag(value_name = "FILE")]
        waypoints: Vec<FileName>,
        /// One network a file: from any of its stations to any other (columns as for waypoints)
        #[flag(value_name = "FILE")]
        stations: Vec<FileName>,
        /// One two-way link, such as 1,1:18,20=10
        #[flag(value_name = "P:P[=COST]", allow_hyphen_values = true)]
        link: Vec<String>,
        /// One link that leads only from its first place to its second
        #[flag(value_name = "P:P[=COST]", allow_hyphen_values = true)]
        one_way_link: Vec<String>,
        /// The cost of a teleport that states none [default: 10]
        #[flag(value_name = "COST", allow_negative_numbers = true)]
        teleport_cost: Option<f64>,
        /// Named places, for use wherever a place is typed (x y [layer] name)
        #[flag(value_name = "FILE")]
        places: Vec<FileName>,
        /// Which columns or ordinates are the ground, such as x,z or x,-y: in the file with that stem, or in all
        #[flag(value_name = "[STEM=]A,B", allow_hyphen_values = true)]
        axes: Vec<String>,
        /// Which column or JSON key plays a role, such as x=lng, layer=dimension or y=pos.2; ROLE= for none
        #[flag(value_name = "[STEM:]ROLE=SOURCE")]
        column: Vec<String>,
        /// Name the columns of a file that has no header row; the last name takes the rest of the line
        #[flag(value_name = "[STEM=]A,B,...", allow_hyphen_values = true)]
        header: Vec<String>,
        /// What separates a table's columns: one character, or space for any run of blanks
        #[flag(value_name = "[STEM=]CHAR", allow_hyphen_values = true)]
        separator: Vec<String>,
        /// The encoding of text, such as windows-1252 [default: UTF-8, or what a byte-order mark says]
        #[flag(value_name = "[STEM=]LABEL")]
        encoding: Vec<String>,
        /// Drop every teleport with this name, tag or file stem, or else with an end at this place
        #[flag(value_name = "WORD", allow_hyphen_values = true)]
        avoid: Vec<String>,
        /// Add a cost to every teleport that WORD matches
        #[flag(value_name = "WORD=COST", allow_hyphen_values = true)]
        penalty: Vec<String>,
        /// Let the links that WORD matches lead only from their first end to their second
        #[flag(value_name = "WORD", allow_hyphen_values = true)]
        one_way: Vec<String>,
        /// The waypoints and stations that are open, with a name or a place on each line. The others are
        /// dropped, unless a tour unlocks them
        #[flag(value_name = "FILE")]
        unlocked: Vec<FileName>,
        /// A layer from which waypoints cannot be used ("" is the unnamed layer)
        #[flag(value_name = "LAYER", allow_negative_numbers = true)]
        no_fast_travel: Vec<String>,
        /// Walls: a Moving AI .map, text (# wall, . open), PNG (dark is wall), a CSV of tiles,
        /// FILE.tmx#LAYER, FILE.tmj#LAYER or FILE.ldtk#LEVEL/LAYER
        #[flag(value_name = "[LAYER=]FILE", allow_hyphen_values = true)]
        map: Vec<MapFile>,
        /// What a map's cells are. KEY is a letter, a tile's number, #rrggbb, or * for the rest; VALUE is wall,
        /// or a cost by which a step into the cell is multiplied (1 is plain ground)
        #[flag(value_name = "KEY=VALUE", allow_hyphen_values = true)]
        cell: Vec<String>,
        /// The coordinates of a map's top left cell [default: 0,0]
        #[flag(value_name = "[LAYER=]X,Y", allow_hyphen_values = true)]
        map_origin: Vec<String>,
        /// A layer that is open ground although others have maps ("" is the unnamed layer)
        #[flag(value_name = "LAYER", allow_negative_numbers = true)]
        open_layer: Vec<String>,
        /// Let king and octile moves pass the corner of a wall
        cut_corners: bool,
        /// North, and the top of a picture, is where y is greatest; by default it is where y is least
        y_up: bool,
        /// Take costs for seconds, and show them as h:mm:ss in directions, pictures and pages
        clock: bool,
        /// The decimal mark of tables, where a number such as 1,234 leaves it open
        #[flag(value_name = "MARK")]
        decimal_mark: Option<DecimalMark>,
    }
}

declare! {
    /// What only a tour obeys. Stored worlds hold these under the same names.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[cfg_attr(feature = "clap", command(
        next_help_heading = "Rules (see also --column with after, stay, x2 and y2, group, or score)"
    ))]
    pub struct TourSettings {
        /// Travel to a waypoint or a station only after standing on it, or if --unlocked lists it
        unlock_on_visit: bool,
        /// The targets with this name or tag, or else at this place, come before all others
        #[flag(value_name = "WORD", allow_hyphen_values = true)]
        first: Vec<String>,
        /// Visit the targets in the order of their rows, in the cheapest way
        in_order: bool,
        /// A visit that ends elsewhere may also be done backwards
        either_way: bool,
        /// Your own costs between the targets, laid out as the matrix command writes them
        #[flag(value_name = "FILE")]
        costs: Option<FileName>,
        /// Visit at least N of the targets, whichever are cheapest
        #[flag(value_name = "N", allow_negative_numbers = true)]
        any: Option<Count>,
        /// Get the highest total score for at most this cost: a number, h:mm:ss or m:ss. A target scores 1,
        /// or what --column score says
        #[flag(value_name = "COST", allow_hyphen_values = true)]
        budget: Option<Budget>,
        /// The targets with this name or tag, or else at this place, must be among those that are chosen
        #[flag(value_name = "WORD", allow_hyphen_values = true)]
        required: Vec<String>,
    }
}

declare! {
    /// What only a route from one place to another obeys. It is stored likewise.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct RouteSettings {
        /// Pass through this place; several are passed in the order given
        #[flag(value_name = "PLACE", allow_hyphen_values = true)]
        via: Vec<String>,
        /// If the goal is out of reach, a wall or off the map, go to the reachable cell that is nearest to it
        closest: bool,
    }
}

declare! {
    /// What only a question of reach obeys. It is stored likewise.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct ReachSettings {
        /// The most that it may cost to get there: a number, h:mm:ss or m:ss
        #[flag(value_name = "COST", allow_hyphen_values = true)]
        within: Option<Budget>,
    }
}

declare! {
    /// The lists that a world file offers to commands which name none of their own. Each command has
    /// its own flag for them.
    pub struct QuestionFiles {
        targets: Option<Vec<FileName>>,
        nearest: Option<FileName>,
        queries: Option<FileName>,
        origins: Option<FileName>,
        destinations: Option<FileName>,
    }
}

impl QuestionFiles {
    pub(crate) fn with_layouts(&self) -> Vec<(FileName, Layout)> {
        let targets = self.targets.iter().flatten().map(|file| (file.clone(), Layout::Targets));
        let points = [&self.nearest, &self.origins, &self.destinations].into_iter().flatten();
        let queries = self.queries.iter().map(|file| (file.clone(), Layout::Queries));
        targets.chain(points.map(|file| (file.clone(), Layout::Points))).chain(queries).collect()
    }
}
