//! A contestant's solution to either problem, with the one mistake that its argument names.

type Cell = [i64; 2];

fn teleport3(cells: &[Cell], mistake: &str) -> i64 {
    fn best(here: Cell, cells: &[Cell], used: u32, mistake: &str) -> i64 {
        let add = |a: i64, b: i64| if mistake == "overflow" { i64::from((a + b) as i32) } else { a + b };
        let walk = |a: Cell, b: Cell| (a[0] - b[0]).abs() + (a[1] - b[1]).abs();
        let most = ["no-teleports", "one-teleport", "two-teleports"]
            .iter()
            .position(|&name| name == mistake)
            .unwrap_or(3);
        let mut least = if mistake == "must-teleport" && used == 0 { i64::MAX } else { walk(here, cells[1]) };
        for entrance in
            (2..8).filter(|entrance| used >> (entrance / 2) & 1 == 0 && (used.count_ones() as usize) < most)
        {
            let (from, to) = (cells[entrance], cells[entrance ^ 1]);
            if mistake == "one-way" && entrance % 2 == 1 || mistake == "near-tie" && walk(from, to) <= 11 {
                continue;
            }
            least =
                least.min(add(walk(here, from) + 10, best(to, cells, used | 1 << (entrance / 2), mistake)));
        }
        least
    }
    best(cells[0], cells, 0, mistake)
}

fn visit(here: Cell, left: &[Cell], so_far: i64, best: &mut i64, calls: &mut u64, mistake: &str) {
    let steps = |a: Cell, b: Cell| (a[0] - b[0]).abs().max((a[1] - b[1]).abs());
    *calls += 1;
    // It counts on pruning: where that fails it stands for a time-out, without the wait.
    assert!(mistake != "pruning" || *calls < 900_000, "too slow");
    if so_far >= *best {
        return;
    }
    if left.is_empty() {
        *best = so_far;
    }
    let mut choices = left.to_vec();
    choices.sort_by_key(|&next| steps(here, next));
    for &next in choices.iter().take(if mistake == "nearest-first" { 1 } else { usize::MAX }) {
        let rest: Vec<_> = choices.iter().copied().filter(|&other| other != next).collect();
        visit(next, &rest, so_far + steps(here, next), best, calls, mistake);
    }
}

/// Breadth first over cells and sets of visited targets, never stepping on the start again.
fn without_crossing(size: i64, mover: Cell, targets: &[Cell]) -> Option<i64> {
    let (mut queue, mut seen) =
        (std::collections::VecDeque::from([(mover, 0_u32, 0)]), std::collections::HashSet::new());
    while let Some(([x, y], visited, time)) = queue.pop_front() {
        if visited.count_ones() as usize == targets.len() {
            return Some(time);
        }
        for next in [[x - 1, y - 1], [x + 1, y - 1], [x - 1, y + 1], [x + 1, y + 1]] {
            let visited =
                visited | targets.iter().position(|&target| target == next).map_or(0, |target| 1 << target);
            if next != mover
                && next.iter().all(|value| (0..size).contains(value))
                && seen.insert((next, visited))
            {
                queue.push_back((next, visited, time + 1));
            }
        }
    }
    None
}

fn eighty_six(size: i64, board: &[i64], mistake: &str) -> Option<i64> {
    let marked = |mark: i64| {
        (0..)
            .zip(board)
            .filter(move |&(_, &cell)| cell == mark)
            .map(|(place, _)| [place % size, place / size])
    };
    let (mover, targets): (Cell, Vec<Cell>) = (marked(2).next()?, marked(1).collect());
    let is_cut_off = targets.iter().any(|target| (target[0] + target[1] + mover[0] + mover[1]) % 2 == 1);
    match mistake {
        "no-targets" if targets.is_empty() => return None,
        "one-cell" if size == 1 => return None,
        _ if is_cut_off && mistake != "no-parity" => return None,
        "no-crossing" if size < 10 => return without_crossing(size, mover, &targets),
        _ => {}
    }
    let mut best = i64::MAX;
    visit(mover, &targets, 0, &mut best, &mut 0, mistake);
    Some(best)
}

fn leave_a_process() {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    std::fs::write("pid", command.arg("hang").spawn().unwrap().id().to_string()).unwrap();
}

fn main() {
    let mistake = std::env::args().nth(1).unwrap();
    match mistake.as_str() {
        "hang" => std::thread::sleep(std::time::Duration::from_secs(100)),
        "flood" => loop {
            println!("{:1000}", 1);
        },
        "daemon" => leave_a_process(),
        _ => {}
    }
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    if numbers.len() == 16 {
        let cells = numbers.as_chunks().0;
        // An illegal input would show as a crash.
        assert!(
            (1..8).all(|place| !cells[..place].contains(&cells[place]))
                && numbers.iter().all(|value| (0..=1_000_000_000).contains(value))
        );
        println!("{}", teleport3(cells, &mistake));
    } else {
        match eighty_six(numbers[0], &numbers[1..], &mistake) {
            Some(time) => println!("Undertaker {time}"),
            None => println!("Shorei"),
        }
    }
}
