//! Where a typed name is looked up: in the places, then the targets, then the waypoints and stations.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use gridhop::{TeleportKind, World};

use super::catalogue::Catalogue;
use super::layers::Layers;
use super::places::{Place, Places, ROW_LIMIT, check_count, parse_coordinates, parse_label};
use super::reader::Reader;
use super::source::Source;
use super::stored::DroppedStop;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::{Host, Listener};
use crate::message::{Location, Mention, Message};
use crate::names::{quoted, suggestion};
use crate::read::{Layout, names_plain_file};

/// The later lists are made only once a name is looked for in them.
#[derive(Default)]
pub(super) struct Gazetteer {
    pub places: Places,
    pub target_files: Vec<FileName>,
    /// One can still walk to a waypoint that is locked or avoided.
    pub dropped_stops: Vec<DroppedStop>,
    targets: OnceLock<Result<Places>>,
    /// What reading the targets warned of. It is said once a name comes from them.
    unsaid: Unsaid,
    stops: OnceLock<Places>,
}

/// What it takes to make the later lists.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub layers: &'a Layers,
    pub reader: &'a Reader,
    pub host: Host<'a>,
    pub catalogue: &'a Catalogue,
    pub with_world: &'a WorldLender<'a>,
}

/// Calls its argument with the world.
type WorldLender<'a> = dyn Fn(&mut dyn FnMut(&World)) + 'a;

#[derive(Default)]
struct Unsaid(Mutex<Vec<Message>>);

impl Unsaid {
    fn warnings(&self) -> MutexGuard<'_, Vec<Message>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Listener for Unsaid {
    fn warn(&self, warning: &Message) {
        self.warnings().push(warning.clone());
    }
}

impl Gazetteer {
    pub fn new(places: Places, target_files: Vec<FileName>, dropped_stops: Vec<DroppedStop>) -> Self {
        Self { places, target_files, dropped_stops, ..Self::default() }
    }

    /// An unchecked place, and where it is from if it has a name. `at_hand` is a question's own targets.
    pub fn find(
        &self,
        typed: &str,
        at_hand: &Places,
        around: Surroundings,
    ) -> Result<(Place, Option<Location>)> {
        let not_coordinates = match parse_coordinates(typed) {
            Ok((xy, layer)) => return Ok((self.places.at(around.layers.point(xy, layer)), None)),
            Err(error) => error,
        };
        let mut lists = Vec::new();
        for rank in 0..4 {
            let list = match rank {
                0 => &self.places,
                1 => at_hand,
                2 => self.targets.get_or_init(|| self.read_targets(around)).as_ref().map_err(Error::clone)?,
                _ => self.stops.get_or_init(|| self.gather_stops(around)),
            };
            if let Some(found) = list.find(typed, around.layers) {
                let unsaid =
                    if rank == 2 { std::mem::take(&mut *self.unsaid.warnings()) } else { Vec::new() };
                unsaid.iter().for_each(|warning| around.host.listener.warn(warning));
                return found.map(|(place, location)| (place, Some(location)));
            }
            lists.push(list);
        }
        if let Some((name, xy, layer)) = parse_label(typed) {
            return Ok((
                Place { point: around.layers.point(xy, layer), name: name.trim().into(), row: 0 },
                None,
            ));
        }
        let mut names =
            lists.iter().flat_map(|list| &list.entries).map(|(place, _)| place.name.as_str()).peekable();
        let has_names = names.peek().is_some();
        let hint = suggestion(typed, names);
        Err(if hint.is_empty() && typed.contains(',') && typed.contains(|c: char| c.is_ascii_digit()) {
            not_coordinates
        } else if has_names {
            Error::unknown(format!("no place is called {}{hint}", quoted(typed)))
        } else {
            let problem = Message::from(format!("{} is not x,y or x,y@layer, and no ", quoted(typed)));
            Error::unknown(
                problem.mention(Mention::of("places")).text(" file, target or waypoint gives names"),
            )
        })
    }

    /// Only a tour needs these files, so one that is absent is passed over here, and so is a pipe.
    fn read_targets(&self, Surroundings { layers, reader, host, .. }: Surroundings) -> Result<Places> {
        let (mut targets, opener) = (Places::default(), host.opener);
        for file in self.target_files.iter().filter(|file| names_plain_file(file, opener)) {
            let (label, host) = (Arc::from(file.label()), Host { opener, listener: &self.unsaid });
            reader.read(&Source::File(file.clone()), Layout::Points, host, &mut |row| {
                targets.add(Place::of(row, 0, layers), &label);
                check_count(targets.entries.len(), ROW_LIMIT, "rows")
            })?;
        }
        Ok(targets)
    }

    fn gather_stops(&self, Surroundings { layers, catalogue, with_world, .. }: Surroundings) -> Places {
        let (mut stops, label) = (Places::default(), Arc::from("the waypoints and stations"));
        let mut add = |name: &str, point| stops.add(Place { point, name: name.into(), row: 0 }, &label);
        with_world(&mut |world| {
            for (number, stop) in
                world.teleports().enumerate().filter(|(_, stop)| stop.kind() != TeleportKind::Link)
            {
                add(catalogue.note(number, stop.kind()).name.unwrap_or_default(), stop.exit());
            }
        });
        for DroppedStop { name, x, y, layer } in &self.dropped_stops {
            add(name, layers.point([*x, *y], layer));
        }
        stops
    }
}
