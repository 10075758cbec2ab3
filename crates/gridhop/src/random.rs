/// A generator whose output for a seed is the same on every platform.
pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

pub(crate) fn seeded(seed: u64) -> Random {
    rand::SeedableRng::seed_from_u64(seed)
}
