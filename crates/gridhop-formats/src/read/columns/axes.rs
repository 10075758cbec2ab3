/// Which two of a file's x, y and z are the ground, and whether each is flipped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axes {
    pub ordinates: [usize; 2],
    pub signs: [f64; 2],
}

impl Default for Axes {
    fn default() -> Self {
        Self { ordinates: [0, 1], signs: [1.0; 2] }
    }
}

impl Axes {
    /// From text such as `x,z` or `x,-y`.
    pub fn parse(text: &str) -> Option<Self> {
        let axis = |text: &str| {
            let text = text.trim().to_lowercase();
            let (sign, letter) =
                text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |letter| (-1.0, letter));
            Some((["x", "y", "z"].iter().position(|&name| name == letter)?, sign))
        };
        let (first, second) = text.split_once(',')?;
        let (first, second) = (axis(first)?, axis(second)?);
        (first.0 != second.0).then_some(Self { ordinates: [first.0, second.0], signs: [first.1, second.1] })
    }
}
