//! A front without a disk.

use std::cell::RefCell;

use gridhop::TourOptions;
use gridhop_formats::{
    Error, Host, Listener, Memory, Mention, Message, Result, Scene, Settings, Source, Stage, Supplied,
    TourQuestion, TourSettings,
};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Front {
    files: Memory,
    pub warnings: RefCell<Vec<String>>,
}

impl Listener for Front {
    fn warn(&self, warning: &Message) {
        self.warnings.borrow_mut().push(warning.to_string());
    }
}

pub fn as_keyword(mention: &Mention) -> String {
    let value = mention.values.first().map(|value| format!("={value:?}"));
    mention.setting.replace('-', "_") + &value.unwrap_or_default()
}

impl Front {
    pub fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let mut front = Self::default();
        for (name, content) in files {
            front.files.insert(name, content.as_ref());
        }
        front
    }

    pub fn host(&self) -> Host<'_> {
        Host { opener: &self.files, listener: self }
    }

    pub fn load(&self, keywords: Value) -> Result<Scene> {
        Scene::load(Settings::from_json(&keywords.to_string())?, Supplied::default(), self.host())
    }

    #[track_caller]
    pub fn refusal(&self, keywords: Value) -> Error {
        self.load(keywords).err().expect("it should be refused")
    }

    /// `show` turns the scene into text.
    fn outcome(
        &self,
        mut keywords: Value,
        more: Value,
        show: impl Fn(&Scene) -> Result<Vec<String>>,
    ) -> Outcome {
        keywords.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let read = self.load(keywords).and_then(|scene| {
            let shown = show(&scene)?;
            scene.check_settings_used(Stage::Done, self).map(|()| shown.join(" "))
        });
        Outcome { read, warnings: self.warnings.take() }
    }

    /// Each as `name:x,y@layer`, with only the parts that it has.
    pub fn points(&self, file: &str, keywords: Value) -> Outcome {
        self.outcome(keywords, json!({"moves": "straight"}), |scene| {
            let side = scene.read_side(&Source::File(file.into()), self.host())?;
            let show = |place: &gridhop_formats::Place| {
                [
                    place.name.as_str(),
                    if place.name.is_empty() { "" } else { ":" },
                    &typed(scene, place.point),
                ]
                .concat()
            };
            Ok(side.rows.iter().map(show).collect())
        })
    }

    /// Each as `from-to=cost`, or with `>` if it is one-way.
    pub fn links(&self, file: &str, keywords: Value) -> Outcome {
        self.outcome(keywords, json!({"moves": "straight", "teleports": file}), |scene| {
            let show = |link: gridhop::Teleport| {
                let [from, to] = [link.entrance().unwrap(), link.exit()].map(|end| typed(scene, end));
                format!("{from}{}{to}={}", if link.is_two_way() { '-' } else { '>' }, link.cost())
            };
            Ok(scene.world().teleports().map(show).collect())
        })
    }

    /// Its rows in `.` and `#`, after its origin if that is not 0,0.
    pub fn map(&self, file: &str, keywords: Value) -> Outcome {
        self.outcome(keywords, json!({"map": file}), |scene| {
            let (_, map) = scene.world().maps().next().unwrap();
            let row = |y| (0..map.width()).map(|x| if map.is_wall(x, y) { '#' } else { '.' }).collect();
            let origin =
                Some(map.origin()).filter(|&origin| origin != (0, 0)).map(|(x, y)| format!("{x},{y}"));
            Ok(origin.into_iter().chain((0..map.height()).map(row)).collect())
        })
    }
}

fn typed(scene: &Scene, point: gridhop::Point) -> String {
    let layer = scene.layer_name(point.layer());
    format!("{},{}{}{layer}", point.x(), point.y(), if layer.is_empty() { "" } else { "@" })
}

pub fn points(content: impl AsRef<[u8]>, keywords: Value) -> Outcome {
    Front::with(&[("file", content)]).points("file", keywords)
}

pub fn links(content: impl AsRef<[u8]>, keywords: Value) -> Outcome {
    Front::with(&[("file", content)]).links("file", keywords)
}

/// The costs of going from A to B to C and back.
pub fn costs(content: impl AsRef<[u8]>, keywords: Value) -> Outcome {
    let front = Front::with(&[("file", content.as_ref()), ("targets", b"name,x,y\nA,0,0\nB,1,0\nC,2,0\n")]);
    front.outcome(keywords, json!({}), |scene| {
        let settings = TourSettings::from_json(r#"{"costs": "file", "in_order": true}"#)?;
        let targets = vec![Source::File("targets".into())];
        let question = TourQuestion { targets, settings, closed: true, ..TourQuestion::default() };
        let report = scene.tour(&scene.read_tour(question, front.host())?, TourOptions::new(), &front)?;
        Ok(report.iter().flat_map(|plan| plan.legs.iter()).map(|leg| leg.cost().to_string()).collect())
    })
}

/// `part` is empty, or begins with `#`.
pub fn map(content: impl AsRef<[u8]>, part: &str, keywords: Value) -> Outcome {
    Front::with(&[("file", content)]).map(&format!("file{part}"), keywords)
}

#[derive(Debug)]
#[must_use]
pub struct Outcome {
    pub read: Result<String>,
    pub warnings: Vec<String>,
}

impl Outcome {
    /// And without a warning.
    #[track_caller]
    pub fn is(self, expected: &str) {
        assert!(self.read.as_deref() == Ok(expected) && self.warnings.is_empty(), "{expected}: {self:?}");
    }

    /// With one warning, which has all of `words`.
    #[track_caller]
    pub fn is_doubted(&self, expected: &str, words: &[&str]) {
        let has_words = matches!(&self.warnings[..], [only] if words.iter().all(|word| only.contains(word)));
        assert!(self.read.as_deref() == Ok(expected) && has_words, "{expected}, {words:?}: {self:?}");
    }

    #[track_caller]
    pub fn is_refused(&self, words: &[&str]) {
        let message = self.read.as_ref().err().map(Error::to_string);
        assert!(
            message.is_some_and(|message| words.iter().all(|word| message.contains(word))),
            "{words:?}: {self:?}"
        );
    }
}
