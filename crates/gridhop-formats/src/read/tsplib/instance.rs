//! A file's keys and sections.

use std::collections::BTreeMap;

use gridhop::{Cities, CityMetric, GivenCosts, limits};

use super::geographic::geographic;
use super::ids::city_of;
use super::listing::Listing;
use super::problem::{COMES_BEFORE, TsplibProblem};
use super::scores::Scores;
use super::sets::Sets;
use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::Opener;
use crate::names::quoted;
use crate::read::number::parse_number;
use crate::read::room::{room_for, room_for_table};
use crate::read::text::Text;

#[derive(Clone, Copy, PartialEq)]
enum Weights {
    Planar(CityMetric),
    Geographic,
    Explicit,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    /// `TSP` and `ATSP`.
    #[default]
    Plain,
    /// `SOP`.
    Ordered,
    /// `GTSP` and `AGTSP`.
    WithSets,
    /// `OP`.
    WithScores,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Header,
    Coordinates,
    Weights,
    Sets,
    Scores,
    Depots,
    Ignored,
    End,
}

#[derive(Default)]
struct Instance {
    section: Section,
    kind: Kind,
    has_kind: bool,
    /// The keys and sections that only one kind has. The `TYPE` may come after them.
    own_keys: BTreeMap<String, Kind>,
    /// Whether its matrix was preceded by its size.
    has_restated_size: bool,
    size: Option<usize>,
    weights: Option<Weights>,
    listing: Option<Listing>,
    /// Each city's id, if the file has given it yet, is its place here plus one.
    coordinates: Vec<Option<(f64, f64)>>,
    numbers: Vec<f64>,
    /// How many of `numbers` lie on the diagonal.
    diagonal_entries: usize,
    sets: Sets,
    scores: Scores,
}

/// Cities are numbered from 0, in the order of their ids.
pub fn read_tsplib(file: &FileName, opener: &dyn Opener) -> Result<TsplibProblem> {
    let mut instance = Instance::default();
    Text::open(file, opener)?.for_each_line(|_, line| instance.take(line.trim()))?;
    instance.finish().map_err(|error| error.in_file(file))
}

impl Instance {
    fn take(&mut self, line: &str) -> Result<()> {
        match self.section {
            Section::End => Ok(()),
            _ if line.is_empty() || line.starts_with('#') => Ok(()),
            _ if line.starts_with(|c: char| c.is_alphabetic()) => self.take_keyword(line),
            Section::Header => Err(Error::invalid(format!("{} stands before any section", quoted(line)))),
            Section::Coordinates => self.take_city(line),
            Section::Weights => self.take_weights(line),
            Section::Sets => self.sets.take_line(line, self.coordinates.len()),
            Section::Scores => self.scores.take_score(line, self.coordinates.len()),
            Section::Depots => self.scores.take_depots(line, self.coordinates.len()),
            Section::Ignored => Ok(()),
        }
    }

    fn take_keyword(&mut self, line: &str) -> Result<()> {
        let (key, value) = line.split_once([':', ' ', '\t']).unwrap_or((line, ""));
        let value = value.trim_start_matches([':', ' ', '\t']);
        let (key, word) =
            (key.to_uppercase(), value.split_whitespace().next().unwrap_or_default().to_uppercase());
        let unsupported =
            || Err(Error::invalid(format!("{} is not supported", [key.as_str(), &word].join(" ").trim())));
        let listing = |below, diagonal, above| Some(Listing { below, diagonal, above });
        self.own_keys.extend(kind_that_has(&key).map(|kind| (key.clone(), kind)));
        match (key.as_str(), word.as_str()) {
            // OPLib notes the cost of the best whole tour as `TSPSOL`.
            ("NAME" | "COMMENT" | "DISPLAY_DATA_TYPE" | "TSPSOL", _) => {}
            ("TYPE", "TSP" | "ATSP") => self.take_kind(Kind::Plain)?,
            ("TYPE", "SOP") => self.take_kind(Kind::Ordered)?,
            ("TYPE", "GTSP" | "AGTSP") => self.take_kind(Kind::WithSets)?,
            ("TYPE", "OP") => self.take_kind(Kind::WithScores)?,
            ("GTSP_SETS", _) => self.sets.take_count(value)?,
            ("COST_LIMIT", _) => self.scores.take_limit(value)?,
            ("NODE_COORD_TYPE", "TWOD_COORDS" | "NO_COORDS") | ("EDGE_WEIGHT_FORMAT", "FUNCTION") => {}
            ("DIMENSION", _) => {
                let size = word.parse().ok().filter(|&size| size > 0);
                let size = size.ok_or_else(|| {
                    Error::invalid(format!("the DIMENSION {} is not a number of cities", quoted(value)))
                })?;
                if size > limits::OPEN_TARGETS {
                    return Err(Error::limit(format!(
                        "{size} cities are past the limit of {}",
                        limits::OPEN_TARGETS
                    )));
                }
                if self.size.replace(size).is_some() {
                    return Err(Error::invalid("there is a second DIMENSION"));
                }
            }
            ("EDGE_WEIGHT_TYPE", "EUC_2D") => self.weights = Some(Weights::Planar(CityMetric::Rounded)),
            ("EDGE_WEIGHT_TYPE", "CEIL_2D") => self.weights = Some(Weights::Planar(CityMetric::RoundedUp)),
            ("EDGE_WEIGHT_TYPE", "ATT") => self.weights = Some(Weights::Planar(CityMetric::PseudoEuclidean)),
            ("EDGE_WEIGHT_TYPE", "MAN_2D") => self.weights = Some(Weights::Planar(CityMetric::Manhattan)),
            ("EDGE_WEIGHT_TYPE", "MAX_2D") => self.weights = Some(Weights::Planar(CityMetric::Maximum)),
            ("EDGE_WEIGHT_TYPE", "GEO") => self.weights = Some(Weights::Geographic),
            ("EDGE_WEIGHT_TYPE", "EXPLICIT") => self.weights = Some(Weights::Explicit),
            ("EDGE_WEIGHT_FORMAT", "FULL_MATRIX") => self.listing = listing(true, true, true),
            ("EDGE_WEIGHT_FORMAT", "UPPER_ROW" | "LOWER_COL") => self.listing = listing(false, false, true),
            ("EDGE_WEIGHT_FORMAT", "LOWER_ROW" | "UPPER_COL") => self.listing = listing(true, false, false),
            ("EDGE_WEIGHT_FORMAT", "UPPER_DIAG_ROW" | "LOWER_DIAG_COL") => {
                self.listing = listing(false, true, true)
            }
            ("EDGE_WEIGHT_FORMAT", "LOWER_DIAG_ROW" | "UPPER_DIAG_COL") => {
                self.listing = listing(true, true, false)
            }
            ("NODE_COORD_SECTION", _) => self.begin(Section::Coordinates, &key, value)?,
            ("EDGE_WEIGHT_SECTION", _) => self.begin(Section::Weights, &key, value)?,
            ("GTSP_SET_SECTION", _) => self.begin(Section::Sets, &key, value)?,
            ("NODE_SCORE_SECTION", _) => self.begin(Section::Scores, &key, value)?,
            ("DEPOT_SECTION", _) => self.begin(Section::Depots, &key, value)?,
            ("DISPLAY_DATA_SECTION", _) => self.section = Section::Ignored,
            ("EOF", _) => self.section = Section::End,
            _ => return unsupported(),
        }
        Ok(())
    }

    fn take_kind(&mut self, kind: Kind) -> Result<()> {
        if std::mem::replace(&mut self.has_kind, true) && kind != self.kind {
            return Err(Error::invalid("there is a second TYPE"));
        }
        self.kind = kind;
        Ok(())
    }

    /// `rest` is what follows the section's `key` on its line.
    fn begin(&mut self, section: Section, key: &str, rest: &str) -> Result<()> {
        let size = self.size.ok_or_else(|| Error::invalid(format!("{key} needs a DIMENSION before it")))?;
        if size > limits::TARGETS && matches!(self.weights, Some(Weights::Explicit | Weights::Geographic)) {
            return Err(Error::limit(format!(
                "{size} cities are past the limit of {} for this EDGE_WEIGHT_TYPE",
                limits::TARGETS
            )));
        }
        self.coordinates.resize(size, None);
        self.section = section;
        self.take(rest)
    }

    fn take_city(&mut self, line: &str) -> Result<()> {
        let [id, x, y] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(Error::invalid(format!(
                "expected an id and two coordinates, but found {}",
                quoted(line)
            )));
        };
        let index = city_of(id, self.coordinates.len())?;
        let place = &mut self.coordinates[index];
        let city = (parse_number(x)?, parse_number(y)?);
        [city.0, city.1].into_iter().try_for_each(limits::check_coordinate)?;
        place.replace(city).map_or(Ok(()), |_| Err(Error::invalid(format!("the id {id} is used twice"))))
    }

    fn take_weights(&mut self, line: &str) -> Result<()> {
        let listing = self
            .listing
            .ok_or_else(|| Error::invalid("the weights need an EDGE_WEIGHT_FORMAT before them"))?;
        let (size, is_ordered) = (self.coordinates.len(), self.kind == Kind::Ordered);
        if self.numbers.capacity() == 0 {
            self.numbers =
                room_for(format_args!("the list of the weights of {size} cities"), listing.count(size))?;
        }
        for word in line.split_whitespace() {
            if self.numbers.len() == listing.count(size) {
                return Err(Error::invalid(format!(
                    "{} is one weight more than {size} cities have",
                    quoted(word)
                )));
            }
            let weight = parse_number(word)?;
            if is_ordered && self.numbers.is_empty() && !self.has_restated_size && weight == size as f64 {
                self.has_restated_size = true;
                continue;
            }
            // No tour uses the diagonal, so files put anything there.
            let row = self.diagonal_entries;
            let on_diagonal = listing.diagonal && self.numbers.len() == listing.place_of_diagonal(row, size);
            self.diagonal_entries += usize::from(on_diagonal);
            self.numbers.push(match weight {
                _ if on_diagonal => 0.0,
                COMES_BEFORE if is_ordered => weight,
                _ => limits::check_cost(weight)?,
            });
        }
        Ok(())
    }

    fn finish(mut self) -> Result<TsplibProblem> {
        let size =
            self.size.ok_or_else(|| Error::invalid("there is no DIMENSION; is this a TSPLIB file?"))?;
        if let Some((key, &kind)) = self.own_keys.iter().find(|&(_, &kind)| kind != self.kind) {
            let types = if kind == Kind::WithSets { "GTSP or AGTSP" } else { "OP" };
            return Err(Error::invalid(format!("{key} is supported only with the TYPE {types}")));
        }
        if matches!(self.kind, Kind::WithSets | Kind::WithScores) && size > limits::RULED_TARGETS {
            let limit = limits::RULED_TARGETS;
            return Err(Error::limit(format!("{size} cities are past the limit of {limit} for this TYPE")));
        }
        Ok(match self.kind {
            Kind::Plain => TsplibProblem::Closed(self.make_cities(size)?),
            Kind::Ordered if self.has_full_matrix() => TsplibProblem::ordered(size, self.make_matrix(size)?)?,
            Kind::Ordered => return Err(Error::invalid("a SOP needs EXPLICIT weights, as a FULL_MATRIX")),
            Kind::WithSets => {
                let costs = GivenCosts::from(self.make_cities(size)?);
                TsplibProblem::Choice(costs.returning(), self.sets.into_rules(size)?)
            }
            Kind::WithScores => {
                let costs = GivenCosts::from(self.make_cities(size)?);
                let (rules, depot) = self.scores.into_rules(size)?;
                TsplibProblem::Choice(costs.starting_at(depot).returning(), rules)
            }
        })
    }

    fn has_full_matrix(&self) -> bool {
        self.weights == Some(Weights::Explicit)
            && self.listing.is_some_and(|listing| listing.below && listing.above)
    }

    fn make_cities(&mut self, size: usize) -> Result<Cities> {
        let cities = || -> Result<Vec<(f64, f64)>> {
            let city = |id: usize| self.coordinates.get(id).copied().flatten();
            (0..size)
                .map(|id| {
                    city(id).ok_or_else(|| {
                        Error::invalid(format!("city {} of {size} has no coordinates", id + 1))
                    })
                })
                .collect()
        };
        let costs = match self.weights.ok_or_else(|| Error::invalid("there is no EDGE_WEIGHT_TYPE"))? {
            Weights::Planar(metric) => return Ok(Cities::from_points(&cities()?, metric)?),
            _ if size > limits::TARGETS => {
                return Err(Error::limit(format!("{size} cities are past the limit of {}", limits::TARGETS)));
            }
            Weights::Geographic => {
                let (cities, mut costs) = (cities()?, room_for_table(size)?);
                cities.iter().for_each(|&from| costs.extend(cities.iter().map(|&to| geographic(from, to))));
                costs
            }
            Weights::Explicit => self.make_matrix(size)?,
        };
        Ok(Cities::from_costs(size, costs)?)
    }

    /// All of it, however it was listed.
    fn make_matrix(&mut self, size: usize) -> Result<Vec<f64>> {
        let listing = self.listing.ok_or_else(|| Error::invalid("there is no EDGE_WEIGHT_FORMAT"))?;
        let numbers = std::mem::take(&mut self.numbers);
        if numbers.len() < listing.count(size) {
            return Err(Error::invalid(format!(
                "there are {} weights, but {size} cities need {}",
                numbers.len(),
                listing.count(size)
            )));
        }
        if self.has_full_matrix() {
            return Ok(numbers);
        }
        let mut costs = room_for_table(size)?;
        costs.resize(size * size, 0.0);
        for ((row, column), weight) in listing.entries(size).zip(numbers) {
            (costs[row * size + column], costs[column * size + row]) = (weight, weight);
        }
        Ok(costs)
    }
}

fn kind_that_has(key: &str) -> Option<Kind> {
    match key {
        "GTSP_SETS" | "GTSP_SET_SECTION" => Some(Kind::WithSets),
        "COST_LIMIT" | "NODE_SCORE_SECTION" | "DEPOT_SECTION" => Some(Kind::WithScores),
        _ => None,
    }
}
