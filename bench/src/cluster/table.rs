use super::{Costs, Run, WORKS, Work};
use crate::sample::median;

pub fn write(Costs { conditions, runs }: &Costs) -> String {
    let mut text = "| Viewers | Events a second | Edges | CPU: edge | Owner | NATS | PostgreSQL \
        | Owner sends | For each event and edge | p99 | All delivered |\n|---|---|---|---|---|---|---|---|---|---|---|\n"
        .to_owned();
    let mut notes = String::new();
    for work @ Work { viewers, rate, edges, .. } in WORKS {
        let runs = Vec::from_iter(runs.iter().filter(|run| run.work == work));
        let usual = |figure: &dyn Fn(&Run) -> f64| {
            median(runs.iter().map(|run| figure(run))).unwrap_or(f64::NAN)
        };
        let whole = runs.iter().filter(|run| run.failures.is_empty()).count();
        let whole = format!("{whole} of {} runs", runs.len());
        if work.kills_owner {
            let slowest = runs.iter().filter_map(|run| run.slowest_ms).fold(f64::NAN, f64::max);
            notes += &format!(
                "- With the owner killed among {viewers} viewers at {rate} a second, the slowest message \
                 of all runs took {:.1} s. Everything was delivered, once and in order, in {whole}.\n",
                slowest / 1000.0
            );
            continue;
        }
        let cpu = [0, 1, 2, 3].map(|at| {
            format!("{:.1}%", usual(&|run| 100.0 * run.chatting.cpu[at] / run.chatting.seconds))
        });
        let sent = usual(&|run| run.chatting.sent[1] / run.chatting.seconds / 1000.0);
        let chat = if rate == 0 {
            "|".to_owned()
        } else {
            let each = usual(&|run| run.chatting.sent[1] / run.chatting.events / edges as f64);
            format!("{each:.0} B | {:.0} ms", usual(&|run| run.p99_ms.unwrap_or(f64::NAN)))
        };
        let cpu = cpu.join(" | ");
        text += &format!(
            "| {viewers} | {rate} | {edges} | {cpu} | {sent:.1} kB/s | {chat} | {whole} |\n"
        );
        if rate == 0 {
            let each = |figure: &dyn Fn(&Run) -> f64| usual(figure) / f64::from(viewers);
            let [edge, owner, nats, postgres] =
                [0, 1, 2, 3].map(|at| each(&|run| 1e6 * run.joining.cpu[at]));
            let kib = [0, 1].map(|at| each(&|run| 1024.0 * run.mib[at].unwrap_or(f64::NAN)));
            notes += &format!(
                "- All of a node's heap, divided by {viewers} viewers, is {:.1} KiB on the edge and {:.1} on the owner.\n\
                 - A join takes {edge:.0} µs of the edge, {owner:.0} of the owner, {nats:.0} of NATS and \
                 {postgres:.0} of PostgreSQL, and {:.0} bytes between the nodes in a room with no messages.\n",
                kib[0],
                kib[1],
                each(&|run| run.joining.sent[0] + run.joining.sent[1]),
            );
        }
    }
    format!("{text}\n{notes}\nCPU is a share of one core. {conditions}.\n")
}
