//! Adds rows to a world as teleports, as the user's rules say.

use std::cell::OnceCell;

use gridhop::{Point, World, WorldBuilder};

use super::catalogue::Catalogue;
use super::layers::Layers;
use super::locks::Locks;
use super::misplaced::explain;
use super::places::{ROW_LIMIT, check_count};
use super::reader::Reader;
use super::rules::{Rules, Terms};
use super::source::Source;
use super::stored::DroppedStop;
use crate::error::{Error, ErrorKind, Result};
use crate::file_name::FileName;
use crate::host::Host;
use crate::read::{Layout, Row};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Link,
    Waypoint,
    Station { network: u32 },
}

impl Kind {
    fn layout(self) -> Layout {
        if self == Self::Link { Layout::Links } else { Layout::PricedPoints }
    }
}

pub(super) struct Teleports<'a> {
    pub builder: WorldBuilder,
    /// A copy by which a point is checked and its fault explained. Few worlds need it, and maps may be huge.
    pub ground: OnceCell<Result<World>>,
    pub layers: &'a Layers,
    pub rules: Rules,
    pub catalogue: Catalogue,
    pub dropped_stops: Vec<DroppedStop>,
    pub locks: Locks,
}

impl Teleports<'_> {
    /// A row on a place that a rule names is added last: a later row may yet be called by that word.
    pub fn add_sources(&mut self, sources: &[(Kind, Source)], reader: &Reader, host: Host) -> Result<()> {
        let mut unsettled = Vec::new();
        for (kind, source) in sources {
            self.begin_source(source);
            let (stems, mut numbers, mut waiting) =
                (source.stems(host.opener)?, 0..Catalogue::NO_ROW, Vec::new());
            reader.read(source, kind.layout(), host, &mut |row| {
                let number = numbers.next().ok_or_else(|| Error::limit("there are too many rows"))?;
                if row.is_missing {
                    return Ok(());
                }
                let terms = self.rules.terms(row, kind.layout(), &stems)?;
                if terms.is_settled() {
                    return self.add_or_lock((*kind, source), row, number, &terms);
                }
                waiting.push((row.without_tags(), number, terms));
                check_count(waiting.len(), ROW_LIMIT, "rows on places that rules name")
            })?;
            unsettled.push(waiting);
        }
        for ((kind, source), waiting) in
            sources.iter().zip(unsettled).filter(|(_, waiting)| !waiting.is_empty())
        {
            self.begin_source(source);
            for (row, number, terms) in waiting {
                self.add_or_lock((*kind, source), &row, number, &terms)
                    .map_err(|error| error.at(source.location_of(row.line)))?;
            }
        }
        self.catalogue.begin_source(None);
        Ok(())
    }

    fn ground(&self) -> Result<&World> {
        self.ground.get_or_init(|| Ok(self.builder.clone().build()?)).as_ref().map_err(Error::clone)
    }

    fn begin_source(&mut self, source: &Source) {
        let file = source.file().map(FileName::to_string);
        self.locks.catalogue.begin_source(file.clone());
        self.catalogue.begin_source(file);
    }

    /// After the sources.
    pub fn add_typed_link(&mut self, ends: [Point; 2], cost: Option<f64>, one_way: bool) -> Result<()> {
        let layers = ends.map(|end| self.layers.name(end.layer()).into());
        let row = Row { ends: ends.map(|end| [end.x(), end.y()]), layers, cost, one_way, ..Row::default() };
        let terms = self.rules.terms(&row, Layout::Links, &[])?;
        self.add(Kind::Link, &row, Catalogue::NO_ROW, &terms)
    }

    #[inline]
    fn add_or_lock(
        &mut self,
        (kind, source): (Kind, &Source),
        row: &Row,
        number: u32,
        terms: &Terms,
    ) -> Result<()> {
        if !self.rules.is_locked(terms) {
            return self.add(kind, row, number, terms);
        }
        self.note_dropped(kind, row);
        let Some((cost, _)) = self.rules.apply(terms) else { return Ok(()) };
        let point = self.layers.point(row.ends[0], &row.layers[0]);
        if let Err(error) = self.ground()?.check(point) {
            if self.locks.fault.is_none() {
                let fault =
                    explain(error, point, self.ground()?, self.layers).at(source.location_of(row.line));
                self.locks.fault = Some(fault.to_string());
            }
            return Ok(());
        }
        let network = if let Kind::Station { network } = kind { Some(network) } else { None };
        self.locks.add((point, cost, network), number, &row.name)
    }

    fn note_dropped(&mut self, kind: Kind, row: &Row) {
        let [x, y] = row.ends[0];
        if kind != Kind::Link && !row.name.is_empty() && x.is_finite() && y.is_finite() {
            let (name, layer) = (row.name.to_string(), row.layers[0].to_string());
            self.dropped_stops.push(DroppedStop { name, x, y, layer });
        }
    }

    #[inline]
    fn add(&mut self, kind: Kind, row: &Row, number: u32, terms: &Terms) -> Result<()> {
        let Some((cost, is_one_way)) = self.rules.apply(terms) else {
            self.note_dropped(kind, row);
            return Ok(());
        };
        let [from, to] =
            [0, kind.layout().ends() - 1].map(|end| self.layers.point(row.ends[end], &row.layers[end]));
        let added = match kind {
            Kind::Link if is_one_way => self.builder.one_way_link(from, to, cost),
            Kind::Link => self.builder.link(from, to, cost),
            Kind::Waypoint => self.builder.waypoint(to, cost),
            Kind::Station { network } => self.builder.station(network, to, cost),
        };
        if let Err(error) = added.map(drop) {
            if ErrorKind::of(&error) != ErrorKind::Misplaced {
                return Err(error.into());
            }
            let ground = self.ground()?;
            return Err(explain(
                error,
                if ground.check(from).is_err() { from } else { to },
                ground,
                self.layers,
            ));
        }
        self.catalogue.add(number, &row.name)
    }
}
