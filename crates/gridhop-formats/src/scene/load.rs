//! From settings and files to a scene.

use gridhop::{Map, Planner, Point, World, WorldBuilder};

use super::axes::AxesByStem;
use super::catalogue::Catalogue;
use super::layers::Layers;
use super::lists::ROW_LIMIT;
use super::misplaced::explain;
use super::model::Scene;
use super::places::{Place, Places, parse_pair};
use super::rules::Rules;
use super::source::{Reader, Source, Supplied};
use crate::error::{Error, ErrorKind, Result};
use crate::file_name::FileName;
use crate::host::{Host, Opener};
use crate::message::{Location, Mention};
use crate::names::key;
use crate::read::{Layout, Row, parse_number, read_map};
use crate::settings::{QuestionFiles, Settings, WorldFile};

#[derive(Clone, Copy)]
enum Kind {
    Link,
    Waypoint,
    Station { network: u32 },
}

impl Scene {
    pub fn load(mut settings: Settings, supplied: Supplied, host: Host) -> Result<Self> {
        let Some(name) = settings.world.take() else {
            return Self::assemble(settings, QuestionFiles::default(), supplied, host);
        };
        let file = WorldFile::read(name, &mut settings, host.opener)?;
        Self::assemble(settings, file.questions.clone(), supplied, host).map_err(|error| file.locate(error))
    }

    fn assemble(
        settings: Settings,
        questions: QuestionFiles,
        supplied: Supplied,
        host: Host,
    ) -> Result<Self> {
        let layers = Layers::default();
        let builder = ground(&settings, supplied.maps, &layers, host.opener)?;
        let mut loader = Loader {
            ground: builder.clone().build()?,
            builder,
            layers,
            catalogue: Catalogue::default(),
            places: Places::default(),
            rules: Rules::new(&settings, supplied.unlocked.as_deref(), host.opener)?,
        };
        let reader = Reader { axes: AxesByStem::parse(&settings.axes)?, decimal_mark: settings.decimal_mark };
        let sources = |files: &[FileName], more: Vec<Source>| {
            files.iter().cloned().map(Source::File).chain(more).collect::<Vec<_>>()
        };
        for source in sources(&settings.places, supplied.places) {
            loader.add_places(&reader, &source, host)?;
        }
        let links =
            sources(&settings.teleports, supplied.teleports).into_iter().map(|source| (Kind::Link, source));
        let waypoints = sources(&settings.waypoints, supplied.waypoints)
            .into_iter()
            .map(|source| (Kind::Waypoint, source));
        let stations = (0..)
            .map(|network| Kind::Station { network })
            .zip(sources(&settings.stations, supplied.stations));
        for (kind, source) in links.chain(waypoints).chain(stations) {
            loader.add_teleports(&reader, kind, &source, host)?;
        }
        loader.catalogue.begin_source(None);
        for (setting, links, one_way) in
            [("link", &settings.link, false), ("one-way-link", &settings.one_way_link, true)]
        {
            for typed in links {
                loader
                    .add_typed_link(typed, one_way)
                    .map_err(|error| error.in_setting(Mention::typed(setting, typed)))?;
            }
        }
        let Loader { builder, layers, catalogue, places, rules, .. } = loader;
        rules.finish(host.listener)?;
        Ok(Self {
            planner: Planner::new(builder.build()?),
            layers,
            catalogue,
            places,
            reader,
            y_up: settings.y_up,
            questions,
        })
    }
}

/// The movement rule, the speed and the walls.
fn ground(
    settings: &Settings,
    supplied: Vec<(String, Map)>,
    layers: &Layers,
    opener: &dyn Opener,
) -> Result<WorldBuilder> {
    let mut builder = World::builder(settings.moves.unwrap_or_default());
    builder.cut_corners(settings.cut_corners);
    builder
        .speed(settings.speed.unwrap_or(1.0))
        .map_err(|error| Error::from(error).in_setting(Mention::of("speed")))?;
    let mut maps = Vec::new();
    for map in &settings.map {
        let (layer, file) = map.layer_and_file(opener);
        let location = Location::Setting(Mention::typed("map", map.typed()));
        maps.push((layers.number(layer), location, read_map(&file, opener)?));
    }
    maps.extend(
        supplied.into_iter().map(|(layer, map)| (layers.number(&layer), Location::Label("walls"), map)),
    );
    for typed in &settings.map_origin {
        let (layer, origin) = typed.rsplit_once('=').unwrap_or(("", typed));
        let mut place_map = || {
            let [x, y] = parse_pair(origin)?;
            if x.fract() != 0.0 || y.fract() != 0.0 {
                return Err(Error::invalid("a map's origin must be whole numbers"));
            }
            let (.., map) = maps
                .iter_mut()
                .find(|map| map.0 == layers.number(layer))
                .ok_or_else(|| Error::invalid("that layer has no map"))?;
            *map = map.clone().with_origin(x as i64, y as i64)?;
            Ok(())
        };
        place_map().map_err(|error| error.in_setting(Mention::typed("map-origin", typed)))?;
    }
    for (layer, location, map) in maps {
        builder.map(layer, map).map_err(|error| Error::from(error).at(location))?;
    }
    for layer in &settings.open_layer {
        let in_setting = |error| Error::from(error).in_setting(Mention::typed("open-layer", layer));
        builder.open_layer(layers.number(layer)).map_err(in_setting)?;
    }
    Ok(builder)
}

struct Loader {
    builder: WorldBuilder,
    /// The world without its teleports, against which points are checked as they are read.
    ground: World,
    layers: Layers,
    catalogue: Catalogue,
    places: Places,
    rules: Rules,
}

impl Loader {
    /// A place in a wall is refused only when it is used: a web map's export may hold many such.
    fn add_places(&mut self, reader: &Reader, source: &Source, host: Host) -> Result<()> {
        let (label, named_before, mut rows) =
            (std::sync::Arc::<str>::from(source.label()), self.places.entries.len(), 0);
        reader.read(source, Layout::Points, host, &mut |row| {
            if rows == ROW_LIMIT {
                return Err(Error::limit(format!("more than the limit of {ROW_LIMIT} places")));
            }
            let point = self.layers.point(row.ends[0], row.layers[0]);
            match self.ground.check(point) {
                Err(error) if ErrorKind::of(&error) != ErrorKind::Misplaced => return Err(error.into()),
                _ => {}
            }
            self.places.add(Place { point, name: row.name.into(), row: rows }, label.clone());
            rows += 1;
            Ok(())
        })?;
        if rows > 0 && self.places.entries.len() == named_before {
            host.listener
                .warn(&format!("{label}: no place has a name; is there a column called name?").into());
        }
        Ok(())
    }

    fn add_teleports(&mut self, reader: &Reader, kind: Kind, source: &Source, host: Host) -> Result<()> {
        self.catalogue.begin_source(source.file().map(FileName::to_string));
        let stem = source.file().map(|file| key(&file.stem())).unwrap_or_default();
        let layout = if matches!(kind, Kind::Link) { Layout::Links } else { Layout::PricedPoints };
        let mut rows = 0..Catalogue::NO_ROW;
        reader.read(source, layout, host, &mut |row| {
            let number = rows.next().ok_or_else(|| Error::limit("there are too many rows"))?;
            let Some(cost) = self.rules.price(&row, &stem, layout == Layout::PricedPoints)? else {
                return Ok(());
            };
            let ends = [0, layout.ends() - 1].map(|end| self.layers.point(row.ends[end], row.layers[end]));
            self.add(kind, ends, cost, row.one_way)?;
            self.catalogue.add(number, row.name)
        })
    }

    fn add_typed_link(&mut self, typed: &str, one_way: bool) -> Result<()> {
        let (ends, cost) = typed.rsplit_once('=').map_or((typed, None), |(ends, cost)| (ends, Some(cost)));
        let cost = cost.map(parse_number).transpose()?;
        // A name may hold a colon, so each is tried as the divider.
        let resolve = |typed: &str| self.places.resolve(typed, &self.layers).map(|place| place.point);
        let readings = ends
            .match_indices(':')
            .map(|(colon, _)| Ok([resolve(&ends[..colon])?, resolve(&ends[colon + 1..])?]));
        let ends = readings
            .reduce(Result::or)
            .unwrap_or_else(|| Err(Error::invalid("expected two places, as in 1,1:18,20")))?;
        if let Some(cost) = self.rules.price(&Row { cost, ..Row::default() }, "", false)? {
            self.add(Kind::Link, ends, cost, one_way)?;
            self.catalogue.add(Catalogue::NO_ROW, "")?;
        }
        Ok(())
    }

    fn add(&mut self, kind: Kind, [from, to]: [Point; 2], cost: f64, one_way: bool) -> Result<()> {
        let added = match kind {
            Kind::Link if one_way => self.builder.one_way_link(from, to, cost),
            Kind::Link => self.builder.link(from, to, cost),
            Kind::Waypoint => self.builder.waypoint(to, cost),
            Kind::Station { network } => self.builder.station(network, to, cost),
        };
        added.map(drop).map_err(|error| {
            let culprit = if self.ground.check(from).is_err() { from } else { to };
            explain(error, culprit, &self.ground, &self.layers)
        })
    }
}
