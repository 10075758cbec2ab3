use std::fmt;

/// A position on a layer (a floor, a dimension). Nobody walks from one layer to another.
///
/// Coordinates are `f64`, which holds every whole number within the [limits](crate::limits)
/// exactly. A pair of numbers converts to a point on layer 0.
///
/// ```
/// use gridhop::Point;
///
/// let cellar = Point::new(3, -4).on_layer(1);
/// assert_eq!(cellar.to_string(), "3,-4@1");
/// assert_eq!(Point::from((3, -4)), cellar.on_layer(0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    x: f64,
    y: f64,
    layer: u32,
}

pub(crate) type PointKey = ([u64; 2], u32);

impl Point {
    /// A point on layer 0. It is checked when a world or a planner gets it.
    pub fn new(x: impl Into<f64>, y: impl Into<f64>) -> Self {
        // Adding zero turns -0 into 0, so that equal points print and hash alike.
        Self { x: x.into() + 0.0, y: y.into() + 0.0, layer: 0 }
    }

    /// The same position on another layer.
    #[must_use]
    pub fn on_layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// The first coordinate: on a map, the column.
    pub fn x(&self) -> f64 {
        self.x
    }

    /// The second coordinate: on a map, the row.
    pub fn y(&self) -> f64 {
        self.y
    }

    /// The layer's number.
    pub fn layer(&self) -> u32 {
        self.layer
    }

    /// Equal for equal points, and fit for a map's key.
    pub(crate) fn key(&self) -> PointKey {
        (self.xy().map(|value| (value + 0.0).to_bits()), self.layer())
    }

    pub(crate) fn xy(&self) -> [f64; 2] {
        [self.x, self.y]
    }
}

impl<X: Into<f64>, Y: Into<f64>> From<(X, Y)> for Point {
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)?;
        if self.layer == 0 { Ok(()) } else { write!(f, "@{}", self.layer) }
    }
}
