//! The lists that a question chooses from: targets and goals.

use std::sync::Arc;

use gridhop::limits;

use super::model::Scene;
use super::name_list::{read_name_list, warn_of_doubtful_lines};
use super::places::{GivenPlace, Place, Places, ROW_LIMIT, check_count};
use super::source::Source;
use super::words::{Hits, Words};
use crate::error::{Error, Result};
use crate::host::Host;
use crate::message::{Location, Mention, Message};
use crate::names::key;
use crate::read::Layout;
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

impl Scene {
    /// Rows are numbered through the sources. An end may be the name of any row, even one that is filtered out.
    pub fn read_targets(
        &self,
        sources: &[Source],
        filter: &Filter,
        ends: [Option<GivenPlace>; 2],
        host: Host,
    ) -> Result<List<2>> {
        self.read_at_most((limits::OPEN_TARGETS, "targets"), sources, filter, ends, host)
    }

    /// Likewise, for the nearest of them.
    pub fn read_goals(
        &self,
        source: Source,
        filter: &Filter,
        start: GivenPlace,
        host: Host,
    ) -> Result<(Vec<Place>, Place)> {
        let (goals, [start]) =
            self.read_at_most((ROW_LIMIT, "rows"), &[source], filter, [Some(start)], host)?;
        Ok((goals, start.expect("it was given")))
    }

    fn read_at_most<const ENDS: usize>(
        &self,
        (limit, noun): (usize, &str),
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
        let keeps = |skipped: &Words, only: &Words, [skip, chosen]: &[Hits; 2]| {
            !skipped.any_counts(skip) && (only.all.is_empty() || only.any_counts(chosen))
        };
        let sought: Vec<_> =
            ends.iter().flatten().filter_map(|end| end.name_not_in(names.0)).map(key).collect();
        let (mut places, mut unsettled, mut named, mut rows) =
            (Vec::new(), Vec::new(), Places::default(), 0..);
        for source in sources {
            let stems = if sources.len() > 1 { source.stems(host.opener)? } else { Vec::new() };
            let label = Arc::from(source.label());
            self.reader.read(source, Layout::Points, host, &mut |row| {
                let number = rows.next().unwrap_or_default();
                if row.is_missing {
                    return Ok(());
                }
                if !sought.is_empty() && (number < SAMPLE || sought.contains(&key(&row.name))) {
                    named.add(Place::of(row, number, &self.layers), &label);
                    check_count(named.entries.len(), ROW_LIMIT, "rows")?;
                }
                let hits = [skipped.hit_by_name(row), only.hit_by_any(row, 1, &stems)];
                let is_settled = hits.iter().all(Hits::is_settled);
                if is_settled && !keeps(&skipped, &only, &hits) {
                    return Ok(());
                }
                let place = Place::of(row, number, &self.layers);
                if is_settled {
                    self.check_row(&place)?;
                } else {
                    let fault =
                        self.check_row(&place).err().map(|error| error.at(source.location_of(row.line)));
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
        let (mut dropped, mut indices) = (dropped.iter().map(|row| row.index).peekable(), 0..);
        places.retain(|_| {
            let index = indices.next();
            dropped.next_if(|&next| Some(next) == index).is_none()
        });
        check_count(places.len(), limit, noun)?;
        check_matched(&only, sources, host)?;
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

fn check_matched(only: &Words, sources: &[Source], host: Host) -> Result<()> {
    let mention = |number: usize| Mention::typed("only", &only.all[number].typed);
    only.warn_of_near_tags(mention, host.listener);
    let Some((number, word)) = only.all.iter().enumerate().find(|(_, word)| !word.is_matched()) else {
        return Ok(());
    };
    let labels: Vec<_> = sources.iter().map(Source::label).collect();
    let problem =
        Message::from(format!("no row of {} has that name or tag, or lies there", labels.join(" or ")));
    let message = match only.suggestion(word) {
        hint if hint.is_empty() => {
            problem.text("; any column gives tags with ").mention(Mention::set_to("column", "tags=COLUMN"))
        }
        hint => problem.text(hint),
    };
    Err(Error::unknown(message).in_setting(mention(number)))
}
