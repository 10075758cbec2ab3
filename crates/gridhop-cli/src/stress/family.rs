//! A child process together with everything that it starts.

use std::io;
use std::process::{Child, Command};

/// Dropping it ends them all.
pub struct Family(pub Child);

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        // Orphans then become our children, even those that have left the process group.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self)
    }
}

/// Each step fails only if there is nobody left to end.
impl Drop for Family {
    fn drop(&mut self) {
        #[cfg(unix)]
        rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        )
        .ok();
        self.0.kill().ok();
        self.0.wait().ok();
        #[cfg(target_os = "linux")]
        end_orphans();
    }
}

#[cfg(target_os = "linux")]
fn end_orphans() {
    use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, wait, waitpid};

    let child_at = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let status = std::fs::read(entry.path().join("stat")).ok()?;
        let parent = String::from_utf8_lossy(&status).rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()?;
        (Pid::from_raw(parent) == Some(getpid())).then_some(pid)
    };
    // Waiting fails once there are no children. Ending one may bring us its own.
    while wait(WaitOptions::NOHANG).is_ok() {
        let children = std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child_at);
        let ended = children.filter(|&pid| {
            kill_process(pid, Signal::KILL).is_ok() && waitpid(Some(pid), WaitOptions::empty()).is_ok()
        });
        if ended.count() == 0 {
            break;
        }
    }
}
