//! The lists that a question chooses from: targets and goals.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::model::Scene;
use super::name_list::{read_name_list, warn_of_doubtful_lines};
use super::places::{GivenPlace, Place, Places, ROW_LIMIT, check_count};
use super::source::Source;
use super::words::{Hits, Words};
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::{Location, Mention, Message};
use crate::names::key;
use crate::read::{Layout, Row};
use crate::settings::Filter;

/// The checked points that a filter keeps, and a question's ends.
pub type List<const ENDS: usize> = (Vec<Place>, [Option<Place>; ENDS]);

/// A row that is kept until it is known whether a word means a name or a place.
struct Unsettled {
    /// Among the places that are kept.
    index: usize,
    hits: [Hits; 2],
    /// Why it cannot be visited.
    fault: Option<Error>,
}

/// What kind of list is read.
pub(super) struct Reading<'a> {
    pub layout: Layout,
    /// The most rows that may be kept, and what a message calls them.
    pub limit: (usize, &'static str),
    /// False if the points only label the rows, so that nobody needs to stand on them.
    pub is_on_ground: bool,
    /// Whether the directions may name a visit by its other end.
    pub either_way: bool,
    /// Hears of every row before any filter, with the number of its source.
    pub witness: &'a mut dyn FnMut(&Row, usize) -> Result<()>,
    pub skipped: Option<&'a mut Skipped>,
}

/// What `--skip` says is done.
#[derive(Default)]
pub(super) struct Skipped {
    /// As they were typed, without comments.
    pub lines: Vec<String>,
    pub rows: BTreeSet<usize>,
    /// Of those rows, the ones that the filter would keep otherwise.
    pub places: Vec<Place>,
}

impl Scene {
    /// The rows of which a route chooses the nearest, and its start.
    pub fn read_goals(
        &self,
        sources: &[Source],
        filter: &Filter,
        start: GivenPlace,
        host: Host,
    ) -> Result<(Vec<Place>, Place)> {
        let (goals, [start]) = self.read_points(sources, filter, [Some(start)], host)?;
        Ok((goals, start.expect("it was given")))
    }

    /// A list that has no rules.
    pub(crate) fn read_points<const ENDS: usize>(
        &self,
        sources: &[Source],
        filter: &Filter,
        ends: [Option<GivenPlace>; ENDS],
        host: Host,
    ) -> Result<List<ENDS>> {
        let (limit, witness) = ((ROW_LIMIT, "rows"), &mut |_: &Row, _| Ok(()));
        let reading = Reading {
            layout: Layout::Points,
            limit,
            is_on_ground: true,
            either_way: false,
            witness,
            skipped: None,
        };
        self.read_list(reading, sources, filter, ends, host)
    }

    /// Rows are numbered through the sources. An end may be the name of any row, even one that is filtered out.
    pub(super) fn read_list<const ENDS: usize>(
        &self,
        Reading { layout, limit: (limit, noun), is_on_ground, either_way, witness, skipped: mut record }: Reading,
        sources: &[Source],
        filter: &Filter,
        ends: [Option<GivenPlace>; ENDS],
        host: Host,
    ) -> Result<List<ENDS>> {
        /// Beside the rows that are sought by name, this many are kept to suggest from.
        const SAMPLE: usize = 2000;
        let names = (&self.gazetteer.places, &self.layers);
        let mut skipped =
            read_name_list((&filter.skip, &filter.skip_names), names, &self.reader, host.opener)?;
        let mut only = Words::new(filter.only.iter().map(String::as_str), names.0, names.1);
        let is_wanted = |only: &Words, chosen: &Hits| only.all.is_empty() || only.any_counts(chosen);
        let keeps = |skipped: &Words, only: &Words, [skip, chosen]: &[Hits; 2]| {
            !skipped.any_counts(skip) && is_wanted(only, chosen)
        };
        let sought: Vec<_> =
            ends.iter().flatten().filter_map(|end| end.name_not_in(names.0)).map(key).collect();
        let (mut places, mut unsettled, mut named, mut rows) =
            (Vec::new(), Vec::new(), Places::default(), 0..);
        let check = |place: &Place| if is_on_ground { self.check_row(place) } else { check_limits(place) };
        for (source_number, (source, stems)) in sources.iter().zip(stems_as_tags(sources, host)?).enumerate()
        {
            let label = Arc::from(source.label());
            self.reader.read(source, layout, host, &mut |row| {
                witness(row, source_number)?;
                let number = rows.next().unwrap_or_default();
                if row.is_missing {
                    return Ok(());
                }
                if !sought.is_empty() && (number < SAMPLE || sought.contains(&key(&row.name))) {
                    named.add(Place::of(row, number, &self.layers), &label);
                    check_count(named.entries.len(), ROW_LIMIT, "rows")?;
                }
                let ends = row.ends_of_visit();
                let hits = [
                    skipped.hit_by_name(row, if either_way { ends } else { 1 }),
                    only.hit_by_any(row, ends, &stems),
                ];
                let is_settled = hits.iter().all(Hits::is_settled);
                if is_settled && !keeps(&skipped, &only, &hits) {
                    if let Some(record) = record.as_mut().filter(|_| skipped.any_counts(&hits[0])) {
                        record.rows.insert(number);
                        record
                            .places
                            .extend(is_wanted(&only, &hits[1]).then(|| Place::of(row, number, &self.layers)));
                    }
                    return Ok(());
                }
                let place = Place::of(row, number, &self.layers);
                if is_settled {
                    check(&place)?;
                } else {
                    let fault = check(&place).err().map(|error| error.at(source.location_of(row.line)));
                    unsettled.push(Unsettled { index: places.len(), hits, fault });
                }
                places.push(place);
                check_count(places.len() - unsettled.len(), limit, noun).and(check_count(
                    unsettled.len(),
                    ROW_LIMIT,
                    "rows",
                ))
            })?;
        }
        let (kept, dropped): (Vec<_>, Vec<_>) =
            unsettled.into_iter().partition(|row| keeps(&skipped, &only, &row.hits));
        if let Some(fault) = kept.into_iter().find_map(|row| row.fault) {
            return Err(fault);
        }
        if let Some(record) = record {
            for row in dropped.iter().filter(|row| skipped.any_counts(&row.hits[0])) {
                record.rows.insert(places[row.index].row);
                record.places.extend(is_wanted(&only, &row.hits[1]).then(|| places[row.index].clone()));
            }
            let lines = skipped.all.iter().filter(|word| !word.is_comment());
            record.lines = lines.map(|word| word.typed.clone()).collect();
        }
        let (mut dropped, mut indices) = (dropped.iter().map(|row| row.index).peekable(), 0..);
        places.retain(|_| {
            let index = indices.next();
            dropped.next_if(|&next| Some(next) == index).is_none()
        });
        check_count(places.len(), limit, noun)?;
        check_matched(&only, "only", sources, host)?;
        warn_of_doubtful_lines(&skipped, "skip", "row", host.listener);
        let mut found = [const { None }; ENDS];
        for (found, end) in found.iter_mut().zip(ends) {
            *found = end.map(|end| self.find(&end, &named, host)).transpose()?;
        }
        Ok((places, found))
    }

    #[inline]
    pub(super) fn check_row(&self, place: &Place) -> Result<()> {
        self.check(place.point).map_err(|error| match place.given_name() {
            Some(name) => error.at(Location::Place { name: name.into(), list: None }),
            None => error,
        })
    }
}

fn check_limits(place: &Place) -> Result<()> {
    Ok([place.point.x(), place.point.y()].into_iter().try_for_each(gridhop::limits::check_coordinate)?)
}

/// For each source. A stem that all rows share would tell none apart.
pub(super) fn stems_as_tags(sources: &[Source], host: Host) -> Result<Vec<Vec<String>>> {
    let stems = |source: &Source| if sources.len() > 1 { source.stems(host.opener) } else { Ok(Vec::new()) };
    sources.iter().map(stems).collect()
}

/// Refuses a word of the `setting` that fits no row.
pub(super) fn check_matched(
    words: &Words,
    setting: &'static str,
    sources: &[Source],
    host: Host,
) -> Result<()> {
    let mention = |number: usize| Mention::typed(setting, &words.all[number].typed);
    words.warn_of_near_misses(mention, host.listener);
    let Some((number, word)) = words.all.iter().enumerate().find(|(_, word)| !word.is_matched()) else {
        return Ok(());
    };
    let labels: Vec<_> = sources.iter().map(Source::label).collect();
    let problem =
        Message::from(format!("no row of {} has that name or tag, or lies there", labels.join(" or ")));
    let message = match words.suggestion(word) {
        hint if hint.is_empty() => {
            problem.text("; any column gives tags with ").mention(Mention::set_to("column", "tags=COLUMN"))
        }
        hint => problem.text(hint),
    };
    Err(Error::unknown(message).in_setting(mention(number)))
}
