//! Times the tasks of the host's page in Chromium, while a crowd chats. `webui/bench` drives it.

use std::fs;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::machine;
use crate::rig::Rig;
use crate::server::pinned;

const SCRIPT: &str = "webui/bench/crowd.mjs";
const GOAL_MILLIS: f64 = 100.0;
/// A page that was sent less than this share of the rate was not put to the test.
const LEAST_SHARE_OF_RATE: f64 = 0.9;

#[derive(Serialize, Deserialize)]
pub struct Responsiveness {
    pub viewers: u32,
    pub rate: u32,
    pub conditions: String,
    pub seen: Seen,
}

#[derive(Serialize, Deserialize)]
pub struct Seen {
    pub chromium: String,
    /// The messages that reached the page in a second, over the whole time.
    pub rate: f64,
    /// Each thing that the host does, once for each run.
    pub stretches: Vec<Stretch>,
}

/// The tasks of the page's main thread. Times are in milliseconds.
#[derive(Serialize, Deserialize)]
pub struct Stretch {
    pub doing: String,
    pub length: f64,
    pub cpu: f64,
    pub longest: f64,
    /// The most CPU time of one task, which leaves out its waits for the core.
    pub most_cpu: f64,
}

pub fn measure(rig: &Rig) -> Result<Responsiveness> {
    let (viewers, rate) = (rig.options.browser_viewers, rig.options.browser_rate);
    let school = rig.school("crowd", viewers)?;
    let server = rig.open(&school)?;
    let room = school.open_room(&server)?;

    // The tester shares the server's core, since a host's browser has a computer of its own.
    let flags = format!("--url {} --room {room} --rate {rate} --seconds 3600", server.url);
    let crowd = rig.crowd(&school, rig.cores.server, &flags)?;

    let (runs, seconds) = (rig.options.runs, rig.options.watch_seconds);
    let plan = json!({
        "url": server.url, "room": room, "host": school.host_token,
        "viewers": viewers, "runs": runs, "seconds": seconds,
    });
    let mut script = pinned("node", rig.cores.load);
    script.arg(SCRIPT).env("BENCH_PLAN", plan.to_string()).stderr(Stdio::inherit());
    let said = script.output()?;
    drop(crowd);

    let complaint = fs::read_to_string(school.data.join("tester.log"))?;
    let last_words = complaint.lines().last().unwrap_or_default();
    ensure!(said.status.success(), "{SCRIPT} failed. The tester last said: {last_words}");
    let seen = serde_json::from_slice(&said.stdout)
        .with_context(|| format!("cannot read what {SCRIPT} found"))?;
    let conditions = format!("{}; the worst of {runs} × {seconds} s each", machine::describe());
    Ok(Responsiveness { viewers, rate, conditions, seen })
}

pub fn table(Responsiveness { viewers, rate, conditions, seen }: &Responsiveness) -> String {
    let mut text = format!(
        "| The host | Longest task | Most CPU in a task | Main thread busy | No task over \
         {GOAL_MILLIS} ms |\n|---|---|---|---|---|\n"
    );
    let mut doings = Vec::new();
    for Stretch { doing, .. } in &seen.stretches {
        if !doings.contains(&doing) {
            doings.push(doing);
        }
    }
    for doing in doings {
        let worst = |figure: fn(&Stretch) -> f64| {
            let runs = seen.stretches.iter().filter(|stretch| stretch.doing == *doing);
            runs.map(figure).fold(0.0, f64::max)
        };
        let longest = worst(|stretch| stretch.longest);
        let verdict = if longest > GOAL_MILLIS {
            "**missed**"
        } else if seen.rate < LEAST_SHARE_OF_RATE * f64::from(*rate) {
            "not judged"
        } else {
            "met"
        };
        text += &format!(
            "| {doing} | {longest:.0} ms | {:.0} ms | {:.0}% | {verdict} |\n",
            worst(|stretch| stretch.most_cpu),
            worst(|stretch| 100.0 * stretch.cpu / stretch.length),
        );
    }
    text + &format!(
        "\n{viewers} viewers sent {rate} messages a second, and {:.0} a second reached the page. \
         {conditions}; Chromium {}.\n",
        seen.rate, seen.chromium
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdicts(rate: f64) -> Vec<String> {
        let stretch = |(doing, longest): (&str, f64)| Stretch {
            doing: doing.into(),
            length: 1000.0,
            cpu: 300.0,
            longest,
            most_cpu: 20.0,
        };
        let stretches = [("a", 30.0), ("b", 100.0), ("a", 101.0), ("b", 40.0)].map(stretch).into();
        let seen = Seen { chromium: String::new(), rate, stretches };
        let found = Responsiveness { viewers: 9, rate: 200, conditions: String::new(), seen };
        table(&found).lines().skip(2).take(2).map(String::from).collect()
    }

    #[test]
    fn one_long_task_is_a_miss_and_too_little_chat_is_no_success() {
        assert_eq!(
            verdicts(199.0),
            ["| a | 101 ms | 20 ms | 30% | **missed** |", "| b | 100 ms | 20 ms | 30% | met |"]
        );
        assert!(verdicts(170.0)[1].ends_with("| not judged |"));
    }
}
