/// How a command ended that had good input.
pub enum Outcome {
    Answered = 0,
    /// There is no route, or the program under stress is wrong.
    No = 1,
    Interrupted = 130,
}
