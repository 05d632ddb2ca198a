//! The table and the chart.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use lectern_load::html::chart::{BLUE, Bar, BarChart, GREEN, GREY, compact};

use crate::goals::{Cell, Figure, highest, judge};
use crate::measure::FLOOR;
use crate::options::{Row, TRANSPORTS};
use crate::sample::Measured;
use crate::server::Peer;

/// The names in the marks around each table.
pub const CHAT: &str = "figures";
pub const VIDEO: &str = "video figures";
pub const ANSWERS: &str = "answer figures";
pub const BROWSER: &str = "browser figures";
pub const CLUSTER: &str = "cluster figures";
pub const LISTS: &str = "list figures";

pub fn table(rows: &[(Row, Measured)]) -> String {
    let mut text =
        format!("| Work | Goal | `{}` |\n|---|---|---|---|---|\n", TRANSPORTS.join("` | `"));
    let mut conditions = BTreeMap::<_, Vec<_>>::new();
    let mut last_work = String::new();
    for (row, found) in rows {
        conditions.entry(&found.conditions).or_default().push(format!("`{}`", row.name()));
        for verdict in judge(*row, found) {
            let cells: Vec<_> =
                verdict.cells.iter().map(|cell| describe(cell, verdict.unit)).collect();
            let work = if verdict.work == last_work { "" } else { &verdict.work };
            text += &format!("| {work} | {} | {} |\n", verdict.goal, cells.join(" | "));
            last_work = verdict.work;
        }
    }
    text += "\nEach cell has Lectern's figure, what it is held against, and their ratio. CPU is a share \
             of one core.\n† The tester's core was the limit, so the server may do better. \
             ‡ Not everything was delivered.\n\n";
    for (conditions, rows) in conditions {
        text += &format!("- Rows {}: {conditions}.\n", rows.join(", "));
    }
    text
}

fn amount(figure: &Figure, unit: &str) -> String {
    let limited = if figure.tester_limited { "†" } else { "" };
    let incomplete = if figure.incomplete { "‡" } else { "" };
    format!("{}{unit}{limited}{incomplete}", compact(figure.value))
}

fn describe(cell: &Cell, unit: &str) -> String {
    let verdict = match cell.met {
        Some(true) => "met",
        Some(false) => "**missed**",
        None => "not judged",
    };
    let Some(ours) = &cell.ours else { return verdict.into() };
    let mut text = format!("{verdict}: {}", amount(ours, unit));
    if let Some(against) = &cell.against {
        text += &format!(" against {}", amount(against, unit));
        if !against.whose.is_empty() {
            text += &format!(" ({})", against.whose);
        }
        if against.value > 0.0 {
            text += &format!(", {}×", compact(ours.value / against.value));
        }
    }
    text
}

pub fn chart(found: &Measured) -> String {
    let peers = Peer::ALL.map(|peer| (peer.name(), peer.name().to_owned(), GREY));
    let ours = TRANSPORTS.map(|transport| (transport, format!("Lectern, {transport}"), BLUE));
    let subjects =
        peers.into_iter().chain(ours).chain([(FLOOR, "Floor (only writes)".into(), GREEN)]);
    let bars = subjects.filter_map(|(subject, name, colour)| {
        let figure = highest(found, subject)?;
        Some(Bar { name, value: figure.value, label: amount(&figure, ""), colour })
    });
    let bars: Vec<_> = bars.collect();
    let mut subtitle = "5,000 viewers, 200-byte events, p99 under 250 ms, nothing lost".to_owned();
    if bars.iter().any(|bar| bar.label.contains('†')) {
        subtitle += ". † Limited by the reading side";
    }
    BarChart { title: "Deliveries a second on one core".into(), subtitle, bars }.svg()
}

/// The page up to and with a table's first mark, between its marks, and from the second on.
pub fn split<'a>(page: &'a str, name: &str) -> Result<[&'a str; 3]> {
    let target = match name {
        LISTS => "bench-lists",
        BROWSER => "bench-browser",
        _ => "bench",
    };
    let begin = format!("<!-- {name}: `make {target} ARGS=--publish` rewrites from here -->");
    let end = format!("<!-- {name}: to here -->");
    let at = page.find(&begin).with_context(|| format!("the page lacks {begin}"))?;
    let (before, rest) = page.split_at(at + begin.len());
    let (table, after) =
        rest.split_at(rest.find(&end).with_context(|| format!("the page lacks {end}"))?);
    Ok([before, table, after])
}

/// The page with new figures between a table's marks.
pub fn splice(page: &str, name: &str, figures: &str) -> Result<String> {
    let [before, _, after] = split(page, name)?;
    Ok(format!("{before}\n\n{figures}\n{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample::Sample;

    #[test]
    fn publishing_again_replaces_the_figures_and_nothing_else() {
        let page = include_str!("../../docs/performance.md");
        for (name, other) in [(CHAT, VIDEO), (VIDEO, LISTS), (LISTS, BROWSER), (BROWSER, CHAT)] {
            let again = splice(&splice(page, name, "first\n").unwrap(), name, "second\n").unwrap();
            assert_eq!(again, splice(page, name, "second\n").unwrap());
            assert_eq!(split(&again, other).unwrap()[1], split(page, other).unwrap()[1]);
            assert!(again.starts_with("# Performance") && again.contains("## Bandwidth"));
        }
        assert!(splice("no marks", CHAT, "figures").is_err());
    }

    #[test]
    fn a_miss_is_shown_with_both_figures_and_their_ratio() {
        let mut found = Measured::default();
        for (subject, cpu) in [("ws", 30.0), ("NATS", 20.0)] {
            found.add(
                "rooms",
                subject,
                Sample { cpu_percent: Some(cpu), complete: true, ..Sample::default() },
            );
        }
        let table = table(&[(Row::Rooms, found)]);
        assert!(
            table.contains("| **missed**: 30% against 20% (NATS), 1.5× | not judged |"),
            "{table}"
        );
    }
}
