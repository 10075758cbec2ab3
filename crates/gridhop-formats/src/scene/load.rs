//! From settings and files to a scene.

use std::cell::OnceCell;
use std::sync::Arc;

use gridhop::{Planner, World};

use super::gazetteer::{Gazetteer, Surroundings};
use super::ground::ground;
use super::layers::Layers;
use super::locks::Locks;
use super::model::Scene;
use super::name_list::read_name_list;
use super::places::{Place, Places, ROW_LIMIT, check_count};
use super::reader::Reader;
use super::rules::Rules;
use super::source::{Source, Supplied};
use super::teleports::{Kind, Teleports};
use super::unused::Stage;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Host;
use crate::message::{Mention, Message};
use crate::read::{Layout, parse_number};
use crate::settings::{Settings, WorldFile};

impl Scene {
    pub fn load(mut settings: Settings, supplied: Supplied, host: Host) -> Result<Self> {
        let Some(name) = settings.world.take() else {
            return Self::assemble(&settings, None, supplied, host);
        };
        let file = WorldFile::read(name, &mut settings, host.opener)?;
        Self::assemble(&settings, Some(&file), supplied, host).map_err(|error| file.locate(error))
    }

    fn assemble(
        settings: &Settings,
        world_file: Option<&WorldFile>,
        supplied: Supplied,
        host: Host,
    ) -> Result<Self> {
        let (layers, mut reader) = (Layers::default(), Reader::new(settings, world_file)?);
        let builder = ground(settings, supplied.maps, &layers, &mut reader, host)?;
        let open_ground = World::builder(settings.moves.unwrap_or_default()).build()?;
        let sources = |files: &[FileName], more: Vec<Source>| {
            files.iter().cloned().map(Source::File).chain(more).collect::<Vec<_>>()
        };
        let mut places = Places::default();
        for source in sources(&settings.places, supplied.places) {
            add_places(&mut places, &source, (&open_ground, &layers), &reader, host)?;
        }
        let lists = (&settings.unlocked[..], supplied.unlocked.as_deref().unwrap_or_default());
        let is_restricted = supplied.unlocked.is_some() || !settings.unlocked.is_empty();
        let unlocked = is_restricted.then(|| read_name_list(lists, (&places, &layers), &reader, host.opener));
        let rules = Rules::new(settings, unlocked.transpose()?, &places, &layers)?;

        let links =
            sources(&settings.teleports, supplied.teleports).into_iter().map(|source| (Kind::Link, source));
        let waypoints = sources(&settings.waypoints, supplied.waypoints)
            .into_iter()
            .map(|source| (Kind::Waypoint, source));
        let stations = (0..)
            .map(|network| Kind::Station { network })
            .zip(sources(&settings.stations, supplied.stations));
        let (catalogue, dropped_stops) = Default::default();
        // Locked stops need the copy, which is smallest before there are links.
        let ground =
            if is_restricted { OnceCell::from(Ok(builder.clone().build()?)) } else { OnceCell::new() };
        let locks = Locks::new(is_restricted);
        let mut teleports =
            Teleports { builder, ground, layers: &layers, rules, catalogue, dropped_stops, locks };
        teleports.add_sources(&links.chain(waypoints).chain(stations).collect::<Vec<_>>(), &reader, host)?;

        let mut questions = world_file.map(|file| file.questions.clone()).unwrap_or_default();
        questions.targets = Some(supplied.targets).filter(|files| !files.is_empty()).or(questions.targets);
        let dropped_stops = std::mem::take(&mut teleports.dropped_stops);
        let gazetteer = Gazetteer::new(places, questions.targets.clone().unwrap_or_default(), dropped_stops);
        for (setting, links, one_way) in
            [("link", &settings.link, false), ("one-way-link", &settings.one_way_link, true)]
        {
            for typed in links {
                add_typed_link(&mut teleports, (typed, one_way), &gazetteer, &reader, host)
                    .map_err(|error| error.in_setting(Mention::typed(setting, typed)))?;
            }
        }
        let Teleports { mut builder, ground, rules, catalogue, locks, .. } = teleports;
        drop(ground);
        reader.check_all_used(Stage::Loaded, host.listener)?;
        rules.finish(host.listener)?;
        settings.no_fast_travel.iter().for_each(|layer| _ = builder.no_fast_travel(layers.reserve(layer)));
        Ok(Self {
            planner: Planner::new(builder.build()?),
            layers,
            catalogue,
            gazetteer,
            reader,
            locks,
            has_spoken_of_layers: Default::default(),
            y_up: settings.y_up,
            clock: settings.clock,
            prepares_by_itself: true,
            changes: 0,
            questions,
            tour_settings: world_file.map(|file| file.tour.clone()).unwrap_or_default(),
            route_settings: world_file.map(|file| file.route.clone()).unwrap_or_default(),
            reach_settings: world_file.map(|file| file.reach.clone()).unwrap_or_default(),
        })
    }
}

/// A place in a wall is refused only when it is used: a web map's export may hold many such.
fn add_places(
    places: &mut Places,
    source: &Source,
    (open_ground, layers): (&World, &Layers),
    reader: &Reader,
    host: Host,
) -> Result<()> {
    let (label, named_before, mut rows) = (Arc::<str>::from(source.label()), places.entries.len(), 0);
    reader.read(source, Layout::Points, host, &mut |row| {
        rows += 1;
        check_count(rows, ROW_LIMIT, "places")?;
        let place = Place::of(row, rows - 1, layers);
        if !row.is_missing {
            open_ground.check(place.point)?;
            places.add(place, &label);
        }
        Ok(())
    })?;
    if rows > 0 && places.entries.len() == named_before {
        let problem =
            Message::from(format!("{label}: no place has a name; say which column holds them, as in "));
        host.listener.warn(&problem.mention(Mention::set_to("column", "name=COLUMN")));
    }
    Ok(())
}

fn add_typed_link(
    teleports: &mut Teleports,
    (typed, one_way): (&str, bool),
    gazetteer: &Gazetteer,
    reader: &Reader,
    host: Host,
) -> Result<()> {
    let (ends, cost) = typed.rsplit_once('=').map_or((typed, None), |(ends, cost)| (ends, Some(cost)));
    let cost = cost.map(parse_number).transpose()?;
    let with_world = |take: &mut dyn FnMut(&World)| teleports.builder.clone().build().iter().for_each(take);
    let around = Surroundings {
        layers: teleports.layers,
        reader,
        host,
        catalogue: &teleports.catalogue,
        with_world: &with_world,
    };
    let find = |typed: &str| gazetteer.find(typed, &Places::default(), around).map(|(place, _)| place.point);
    // A name may hold a colon, so each is tried as the divider.
    let readings =
        ends.match_indices(':').map(|(colon, _)| Ok([find(&ends[..colon])?, find(&ends[colon + 1..])?]));
    let ends = readings
        .reduce(Result::or)
        .unwrap_or_else(|| Err(Error::invalid("expected two places, as in 1,1:18,20")))?;
    teleports.add_typed_link(ends, cost, one_way)
}
