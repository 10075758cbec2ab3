//! The forms in which an answer is given.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridhop_formats::calls::text_of;
use gridhop_formats::write::{
    page, picture, reach_page, reach_picture, write_itinerary, write_json, write_legs, write_reach,
    write_reach_json,
};
use gridhop_formats::{Disk, Error, Reach, Report, Result, Scene, write_whole};

use crate::console::Console;
use crate::outcome::Outcome;

#[derive(clap::Args)]
#[command(next_help_heading = "Output", about = None, long_about = None)]
pub struct Output {
    /// Print JSON instead of directions
    #[arg(long)]
    pub json: bool,
    /// Print the legs as a table instead of directions, or save that table as FILE
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    csv: Option<PathBuf>,
    /// Save a picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save a page with a map to follow, which works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

fn is_printed(path: &Path) -> bool {
    path == Path::new("-")
}

impl Output {
    fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.csv, &self.svg, &self.html].into_iter().flatten().map(PathBuf::as_path)
    }

    /// Finds mistakes once the input is read, and before a long search.
    pub fn check(&self, disk: &Disk) -> Result<()> {
        if self.paths().filter(|path| is_printed(path)).count() + usize::from(self.json) > 1 {
            return Err(Error::invalid(
                "only one of --json, --csv, --svg and --html can be printed; give the others a file",
            ));
        }
        disk.check_destinations(self.paths().filter(|path| !is_printed(path)))
    }

    /// Without a route no file is touched.
    pub fn deliver(&self, report: &Report, scene: &Scene, console: &Console) -> Result<Outcome> {
        let is_taken = self.paths().any(is_printed);
        if self.json {
            console.print(|out| write_json(out, report, Some(scene)))?;
        }
        let plan = match report {
            Ok(plan) => plan,
            Err(_) if self.json => return Ok(Outcome::No),
            Err(reason) if is_taken => {
                console.say(&format!("No route: {reason}."));
                return Ok(Outcome::No);
            }
            Err(reason) => {
                return console.print(|out| writeln!(out, "No route: {reason}.")).map(|()| Outcome::No);
            }
        };
        if !self.json && !is_taken {
            console.print(|out| write_itinerary(out, plan, scene))?;
        }
        if let Some(path) = &self.csv {
            send(path, console, |out| write_legs(out, plan, scene))?;
        }
        self.draw(console, || picture(plan, scene), || page(plan, scene))
    }

    /// The table is printed unless something else is, or it is saved.
    pub fn deliver_reach(&self, reach: &Reach, scene: &Scene, console: &Console) -> Result<Outcome> {
        if self.json {
            console.print(|out| write_reach_json(out, reach, scene))?;
        }
        if self.csv.is_some() || !self.json && !self.paths().any(is_printed) {
            self.deliver_table(console, |out| write_reach(out, reach, scene))?;
        }
        self.draw(console, || reach_picture(reach, scene), || reach_page(reach, scene))
    }

    fn draw(
        &self,
        console: &Console,
        svg: impl Fn() -> String,
        html: impl Fn() -> String,
    ) -> Result<Outcome> {
        for (path, draw) in [(&self.svg, &svg as &dyn Fn() -> String), (&self.html, &html)] {
            if let Some(path) = path {
                send(path, console, |out| out.write_all(draw().as_bytes()))?;
            }
        }
        Ok(Outcome::Answered)
    }

    /// A batch's answer, which is a table in any case.
    pub fn deliver_table(
        &self,
        console: &Console,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Outcome> {
        send(self.csv.as_deref().unwrap_or(Path::new("-")), console, write).map(|()| Outcome::Answered)
    }

    pub fn wants_legs(&self) -> bool {
        self.json || self.svg.is_some() || self.html.is_some()
    }
}

fn send(path: &Path, console: &Console, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if is_printed(path) { console.print(write) } else { save(path, write) }
}

/// The text is made before its file is begun, so that Ctrl-C meanwhile leaves no draft behind.
fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let text = text_of(write)?;
    write_whole(path, |out| out.write_all(text.as_bytes()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_file_is_begun_while_its_text_is_made() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.csv");
        super::save(&path, |out| write!(out, "{} files", folder.path().read_dir()?.count())).unwrap();
        assert_eq!(std::fs::read_to_string(path).unwrap(), "0 files");
    }
}
