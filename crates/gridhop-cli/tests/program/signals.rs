#![cfg(target_os = "linux")]

use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{PROGRAM, Sandbox, scattered};

/// Whether a signal is in one of the process's masks, such as that of the signals it catches.
fn is_in(mask: &str, signal: Signal, child: &Child) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let bits = status.lines().find_map(|line| line.strip_prefix(mask)).unwrap();
    u64::from_str_radix(bits.trim(), 16).unwrap() >> (signal.as_raw() - 1) & 1 == 1
}

/// A tour that would go on for long, once its search has a second thread.
fn searching(sandbox: &Sandbox, launcher: &str) -> Child {
    let arguments = "tour --targets t.csv --time-limit 1000 --threads 2 --json --svg p.svg".split(' ');
    let mut command = Command::new(launcher);
    command.arg(PROGRAM).args(arguments).current_dir(sandbox.path(""));
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    while std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 2 {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child
}

#[test]
fn ctrl_c_gives_the_best_tour_so_far_and_its_files() {
    let sandbox = Sandbox::new().with("t.csv", scattered(5000));
    let child = searching(&sandbox, "env");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let answer: serde_json::Value =
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert!(answer["status"] == "feasible" && answer["order"].as_array().unwrap().len() == 5000);
    assert!(sandbox.read("p.svg").contains("</svg>"));
}

#[test]
fn under_nohup_a_hang_up_stays_ignored() {
    let sandbox = Sandbox::new().with("t.csv", scattered(5000));
    let mut child = searching(&sandbox, "nohup");
    let dispositions = [is_in("SigIgn:", Signal::HUP, &child), is_in("SigCgt:", Signal::TERM, &child)];
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(dispositions, [true, true]);
}
