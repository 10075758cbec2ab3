//! A judge's input: whole numbers between any white space.

use std::fmt::Display;
use std::ops::RangeInclusive;

use gridhop_formats::read::Text;
use gridhop_formats::{Error, FileName, Result, quoted};

pub struct Numbers {
    file: FileName,
    /// Each with its line.
    rest: std::vec::IntoIter<(i64, u64)>,
    line: u64,
}

impl Numbers {
    /// Refuses more than `most` numbers as soon as it meets them.
    pub fn read(text: Text, most: usize) -> Result<Self> {
        let (file, mut numbers) = (text.file().clone(), Vec::with_capacity(most));
        text.for_each_line(|line, words| {
            words.split_whitespace().try_for_each(|word| {
                let number = word.parse().map_err(|_| {
                    Error::invalid(format!(
                        "{} is not a whole number within the problem's limits",
                        quoted(word)
                    ))
                })?;
                numbers.push((number, line));
                if numbers.len() > most { Err(surplus(number)) } else { Ok(()) }
            })
        })?;
        Ok(Self { file, rest: numbers.into_iter(), line: 1 })
    }

    pub fn next(&mut self, what: impl Display, range: RangeInclusive<i32>) -> Result<i32> {
        let Some((number, line)) = self.rest.next() else {
            return Err(self.blame(Error::invalid(format!("the input ends before {what}"))));
        };
        self.line = line;
        let fitting = i32::try_from(number).ok().filter(|number| range.contains(number));
        fitting.ok_or_else(|| {
            self.blame(Error::invalid(format!(
                "{what} is {number}, but must be from {} to {}",
                range.start(),
                range.end()
            )))
        })
    }

    /// Places an error at the last number taken.
    pub fn blame(&self, error: Error) -> Error {
        error.at_line(&self.file, self.line)
    }

    pub fn finish(&mut self) -> Result<()> {
        self.rest.next().map_or(Ok(()), |(number, line)| Err(surplus(number).at_line(&self.file, line)))
    }
}

fn surplus(number: i64) -> Error {
    Error::invalid(format!("{number} is one number more than the input should have"))
}
