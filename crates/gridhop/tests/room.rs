//! However little memory there is, a question with a large answer is answered or refused with its size.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gridhop::{BatchOptions, Ends, Error, ErrorKind, Map, Moves, Planner, Point, TourOptions, World};

thread_local! {
    static BYTES_LEFT: Cell<isize> = const { Cell::new(isize::MAX / 2) };
}

struct Scarce;

#[global_allocator]
static ALLOCATOR: Scarce = Scarce;

// SAFETY: each call either fails, or is the system's.
#[expect(unsafe_code, reason = "only an allocator can run out of memory at a chosen point")]
unsafe impl GlobalAlloc for Scarce {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let left = BYTES_LEFT.get() - layout.size() as isize;
        if left < 0 {
            return std::ptr::null_mut();
        }
        BYTES_LEFT.set(left);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_LEFT.set(BYTES_LEFT.get() + layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Asks with more and more memory until there is an answer, and returns the refusals up to then.
fn refusals<T>(ask: impl Fn() -> Result<T, Error>) -> Vec<String> {
    let ask_with = |megabytes: isize| {
        let before = BYTES_LEFT.replace(megabytes << 20);
        let refusal = ask().err();
        BYTES_LEFT.set(before);
        refusal.inspect(|refusal| assert_eq!(refusal.kind(), ErrorKind::Limit)).as_ref().map(Error::to_string)
    };
    (8..200).step_by(7).map_while(ask_with).collect()
}

fn on_a_map(cost: impl Fn(usize, usize) -> f64) -> World {
    let mut builder = World::builder(Moves::Orthogonal);
    builder.map(0, Map::from_costs(900, 900, cost).unwrap()).unwrap();
    builder.build().unwrap()
}

#[test]
fn a_range() {
    let planner = Planner::new(on_a_map(|_, _| 2.0));
    let refusals = refusals(|| planner.reach((0, 0), 1e9).inspect(|cells| assert_eq!(cells.len(), 810_000)));
    assert!(refusals[0].starts_with("the range has more than"), "{refusals:?}");
    assert!(refusals.last().unwrap().starts_with("a range of 810000 cells takes 7"), "{refusals:?}");
    assert!(refusals.len() < 15, "{refusals:?}");
}

#[test]
fn a_field() {
    for (kinds, size) in [(2, "18 MB"), (1000, "25 MB")] {
        let planner = Planner::new(on_a_map(|x, y| (1 + (x + y) % kinds) as f64));
        let refusal = format!("a field of 810000 cells takes {size}, and there is not that much memory");
        let refusals = refusals(|| planner.field(&[Point::new(0, 0)]));
        assert!(refusals[0] == refusal && refusals.len() < 4, "{refusals:?}");
    }
}

#[test]
fn a_matrix_and_the_table_of_a_tour() {
    let mut builder = World::builder(Moves::King);
    builder.one_way_link((0, 0), (900, 900), 1.0).unwrap();
    let planner = Planner::new(builder.build().unwrap());
    let points: Vec<_> = (0..1500).map(|n| Point::new(n, n * n % 1009)).collect();
    let matrix = refusals(|| planner.matrix(&points, &points, BatchOptions::new().threads(1)));
    assert_eq!(matrix, ["a matrix of 1500 x 1500 costs takes 18 MB, and there is not that much memory"; 2]);
    // The first answer comes where there is no room for a second table, without directions.
    let options = || TourOptions::new().threads(1).time_limit(std::time::Duration::MAX).work_limit(1000);
    assert_eq!(refusals(|| planner.tour(&points, Ends::free(), options())), matrix);
}

/// Neither needs what would only make it quicker.
#[test]
fn a_matrix_and_a_preparation_make_do_with_little_memory() {
    let mut builder = World::builder(Moves::Diagonal);
    let spot = |number: i32| Point::new(number * 7919 % 10_007, number * 104_729 % 9973);
    (0..3000).for_each(|link| _ = builder.link(spot(link), spot(link * link % 6007), 50.0).unwrap());
    let (planner, points): (_, Vec<_>) =
        (Planner::new(builder.build().unwrap()), (7000..7200).map(spot).collect());
    let matrix = || planner.matrix(&points, &points, BatchOptions::new().threads(1));
    let expected = matrix().unwrap();
    assert!(refusals(|| matrix().inspect(|matrix| assert!(*matrix == expected))).is_empty());
    assert!(refusals(|| planner.prepare_with(BatchOptions::new())).is_empty());
    // With room, it makes up for that.
    let before = BYTES_LEFT.get();
    planner.prepare();
    assert!(before - BYTES_LEFT.get() > 20 << 20);
}
