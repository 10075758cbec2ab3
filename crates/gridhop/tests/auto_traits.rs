//! A private field can take these traits from a public type, and so break its users without a word.

use std::panic::{RefUnwindSafe, UnwindSafe};

use gridhop::{
    Cell, Cities, Error, Field, Leg, Legs, Map, Matrix, Planner, Query, Route, Tour, Unreachable, World,
    WorldBuilder,
};

const fn is_shareable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}

const _: () = {
    is_shareable::<(Map, World, WorldBuilder, Planner, Cities)>();
    is_shareable::<(Route, Matrix, Tour, Legs, Leg<'static>, Unreachable, Error)>();
    is_shareable::<(Cell, Field, Query<'static>)>();
};
