use crate::geometry::Point;

/// Where a tour starts and ends.
///
/// ```
/// use gridhop::Ends;
///
/// let from_any_target_to_any = Ends::free();
/// let out_and_back = Ends::free().starting_at((0, 0)).returning();
/// let across = Ends::free().starting_at((0, 0)).ending_at((90, 90));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ends {
    pub(crate) start: Option<Point>,
    pub(crate) end: Option<Point>,
    pub(crate) closed: bool,
}

impl Ends {
    /// The tour starts at any target, and ends at its last one.
    pub fn free() -> Self {
        Self::default()
    }

    /// It starts here instead.
    #[must_use]
    pub fn starting_at(self, start: impl Into<Point>) -> Self {
        Self { start: Some(start.into()), ..self }
    }

    /// It ends here instead. This undoes [`returning`](Self::returning).
    #[must_use]
    pub fn ending_at(self, end: impl Into<Point>) -> Self {
        Self { end: Some(end.into()), closed: false, ..self }
    }

    /// It ends where it starts. This undoes [`ending_at`](Self::ending_at).
    #[must_use]
    pub fn returning(self) -> Self {
        Self { end: None, closed: true, ..self }
    }
}
