//! The values that are parsed but not yet walked, in the file's order and without an allocation each.

use serde_json::Number;

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Null,
    Flag(bool),
    Number(Number),
    Text,
    Array,
    Object,
}

struct Node {
    kind: Kind,
    /// Where its key begins among all the texts that the tape has had. Its own text follows the key.
    start: usize,
    key_length: u32,
    text_length: u32,
    /// How many nodes it and its members are, or 0 while it is open.
    size: u32,
    depth: u32,
    line: u64,
}

#[derive(Default)]
pub(super) struct Tape {
    nodes: Vec<Node>,
    texts: String,
    /// How many nodes and bytes of text are dropped.
    dropped: (usize, usize),
    /// The length of the key for the next value, which ends `texts`.
    key_length: usize,
    /// Each container that is not closed yet: its number among all nodes, and its offset in the file.
    open: Vec<(usize, usize)>,
}

impl Tape {
    #[inline]
    pub fn push_key(&mut self, key: &str) {
        self.texts.push_str(key);
        self.key_length = key.len();
    }

    #[inline]
    pub fn push(&mut self, kind: Kind, text: &str, line: u64) {
        let key_length = std::mem::take(&mut self.key_length);
        self.nodes.push(Node {
            size: u32::from(!matches!(kind, Kind::Array | Kind::Object)),
            kind,
            start: self.dropped.1 + self.texts.len() - key_length,
            key_length: key_length as u32,
            text_length: text.len() as u32,
            depth: self.open.len() as u32,
            line,
        });
        self.texts.push_str(text);
    }

    #[inline]
    pub fn open(&mut self, kind: Kind, line: u64, offset: usize) {
        self.push(kind, "", line);
        self.open.push((self.dropped.0 + self.nodes.len() - 1, offset));
    }

    #[inline]
    pub fn close(&mut self) {
        if let Some(place) = self.open.pop().and_then(|(number, _)| number.checked_sub(self.dropped.0)) {
            self.nodes[place].size = (self.nodes.len() - place) as u32;
        }
    }

    #[inline]
    pub fn get(&self, place: usize) -> Option<Value<'_>> {
        self.nodes.get(place).map(|node| Value { tape: self, node, place })
    }

    pub fn values(&self) -> impl Iterator<Item = Value<'_>> + Clone {
        (0..).map_while(|place| self.get(place))
    }

    /// Drops the first `count` nodes. No key may be waiting for its value.
    pub fn drop_first(&mut self, count: usize) {
        let bytes = self.nodes.get(count).map_or(self.texts.len(), |node| node.start - self.dropped.1);
        self.nodes.drain(..count);
        self.texts.drain(..bytes);
        self.dropped = (self.dropped.0 + count, self.dropped.1 + bytes);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Value<'t> {
    tape: &'t Tape,
    node: &'t Node,
    pub place: usize,
}

impl<'t> Value<'t> {
    pub fn kind(self) -> &'t Kind {
        &self.node.kind
    }

    pub fn is_object(self) -> bool {
        matches!(self.node.kind, Kind::Object)
    }

    pub fn is_array(self) -> bool {
        matches!(self.node.kind, Kind::Array)
    }

    pub fn depth(self) -> usize {
        self.node.depth as usize
    }

    pub fn line(self) -> u64 {
        self.node.line
    }

    /// Empty unless it is a member of an object.
    #[inline]
    pub fn key(self) -> &'t str {
        let start = self.node.start - self.tape.dropped.1;
        &self.tape.texts[start..start + self.node.key_length as usize]
    }

    /// Keys are short, so a loop beats a call.
    #[inline]
    pub fn has_key(self, key: &str) -> bool {
        let own = || &self.tape.texts.as_bytes()[self.node.start - self.tape.dropped.1..];
        self.node.key_length as usize == key.len() && key.bytes().zip(own()).all(|(a, &b)| a == b)
    }

    /// Empty unless it is a text.
    #[inline]
    pub fn text(self) -> &'t str {
        let start = self.node.start - self.tape.dropped.1 + self.node.key_length as usize;
        &self.tape.texts[start..start + self.node.text_length as usize]
    }

    /// The place after its last member, once it is closed.
    #[inline]
    pub fn end(self) -> Option<usize> {
        (self.node.size > 0).then_some(self.place + self.node.size as usize)
    }

    /// Where in the file it began, while it is open.
    #[inline]
    pub fn open_since(self) -> Option<usize> {
        (self.node.size == 0).then(|| self.tape.open[self.depth()].1)
    }

    /// Those that the tape has so far.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = Self> + Clone {
        let (mut next, end) = (self.place + 1, self.end().unwrap_or(usize::MAX));
        std::iter::from_fn(move || {
            let member = self.tape.get(next).filter(|_| next < end)?;
            next = member.end().unwrap_or(usize::MAX);
            Some(member)
        })
    }

    /// An object's member with this very key.
    #[inline]
    pub fn member(self, key: &str) -> Option<Self> {
        self.members().find(|member| member.has_key(key))
    }

    /// At any depth, once it is closed.
    #[inline]
    pub fn objects_within(self) -> impl Iterator<Item = Self> {
        let within = (self.place + 1..self.end().unwrap_or(0)).filter_map(|place| self.tape.get(place));
        within.filter(|value| value.is_object())
    }

    pub fn to_json(self) -> serde_json::Value {
        match self.kind() {
            Kind::Null => serde_json::Value::Null,
            Kind::Flag(flag) => (*flag).into(),
            Kind::Number(number) => number.clone().into(),
            Kind::Text => self.text().into(),
            Kind::Array => self.members().map(Self::to_json).collect(),
            Kind::Object => self.members().map(|member| (member.key(), member.to_json())).collect(),
        }
    }
}
