//! The seven states that an image passes through, with dyld's numbers.

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum State {
    Mapped = 10,
    DependentsMapped = 20,
    Rebased = 30,
    Bound = 40,
    DependentsInitialized = 45,
    Initialized = 50,
    Terminated = 60,
}

impl State {
    pub const ALL: [State; 7] = [
        State::Mapped,
        State::DependentsMapped,
        State::Rebased,
        State::Bound,
        State::DependentsInitialized,
        State::Initialized,
        State::Terminated,
    ];
}
