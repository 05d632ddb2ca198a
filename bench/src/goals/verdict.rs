//! Holds each transport's figure against another, by a goal.

use super::figure::{Field, Figure, best_peer, figure};
use crate::options::TRANSPORTS;
use crate::sample::Measured;

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
    Under(f64),
    AtMostPlus(f64),
}

pub struct Cell {
    pub transport: &'static str,
    pub ours: Option<Figure>,
    pub against: Option<Figure>,
    /// None if either side was not measured.
    pub met: Option<bool>,
}

pub struct Verdict {
    pub work: String,
    pub goal: String,
    pub unit: &'static str,
    pub cells: Vec<Cell>,
}

pub struct Judge<'a> {
    pub found: &'a Measured,
    pub work: String,
    pub verdicts: Vec<Verdict>,
}

impl Judge<'_> {
    pub fn compare(
        &mut self,
        (words, unit, goal): (&str, &'static str, Goal),
        sides: impl Fn(&str) -> (Option<Figure>, Option<Figure>),
    ) {
        let cell = |transport| {
            let (ours, against) = sides(transport);
            let runs = self.found.works.values().filter_map(|work| work.get(transport));
            let met = match (&ours, &against) {
                (Some(ours), _) if ours.incomplete => Some(false),
                (Some(Figure { value: ours, .. }), Some(against)) => Some(match goal {
                    Goal::AtLeast(times) => *ours > 0.0 && *ours >= times * against.value,
                    Goal::AtMost(times) => *ours <= times * against.value,
                    Goal::Under(times) => *ours < times * against.value,
                    Goal::AtMostPlus(margin) => *ours <= against.value + margin,
                }),
                (None, _) if runs.flatten().any(|run| !run.complete) => Some(false),
                _ => None,
            };
            Cell { transport, ours, against, met }
        };
        let cells = TRANSPORTS.into_iter().map(cell).collect();
        self.verdicts.push(Verdict { work: self.work.clone(), goal: words.into(), unit, cells });
    }

    pub fn against(
        &mut self,
        goal: (&str, &'static str, Goal),
        work: &str,
        field: Field,
        other: Option<Figure>,
    ) {
        let found = self.found;
        self.compare(goal, |transport| (figure(found, work, transport, field), other.clone()));
    }

    pub fn against_peers(&mut self, goal: (&str, &'static str, Goal), work: &str, field: Field) {
        self.against(goal, work, field, best_peer(self.found, work, field));
    }

    /// Against other work that was measured for the same transport.
    pub fn against_work(
        &mut self,
        goal: (&str, &'static str, Goal),
        works: [&str; 2],
        field: Field,
    ) {
        let found = self.found;
        self.compare(goal, |transport| {
            let [ours, other] = works.map(|work| figure(found, work, transport, field));
            (ours, other.map(|other| Figure { whose: String::new(), ..other }))
        });
    }
}
