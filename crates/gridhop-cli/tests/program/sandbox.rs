//! An empty folder in which to run the program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gridhop");

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A table of points that no search proves quickly.
pub fn scattered(count: u64) -> String {
    (0..count).fold("x,y\n".into(), |table, row| {
        table + &format!("{},{}\n", row * row * 7919 % 100_003, row.pow(3) % 99_991)
    })
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    /// With a copy of one of the project's folders.
    pub fn with_copy(self, name: &str, source: &Path) -> Self {
        let Ok(entries) = source.read_dir() else { return self.with(name, std::fs::read(source).unwrap()) };
        entries.flatten().fold(self, |sandbox, entry| {
            sandbox.with_copy(&format!("{name}/{}", entry.file_name().display()), &entry.path())
        })
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let words = shlex::split(arguments)
            .unwrap()
            .into_iter()
            .map(|word| if word == "gridhop" { PROGRAM.into() } else { word });
        let mut command = Command::new(PROGRAM);
        command
            .args(words)
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        child.wait_with_output().unwrap().into()
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(0), "{arguments}: {run:?}");
        run.out
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        self.run(arguments).is_refusal(words);
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

impl Run {
    /// Exit status 2, no result, and a message with all of `words`.
    #[track_caller]
    pub fn is_refusal(&self, words: &[&str]) {
        assert!(self.status == Some(2) && self.out.is_empty(), "{self:?}");
        assert!(words.iter().all(|word| self.err.contains(word)), "{words:?} are not all in {:?}", self.err);
    }
}
