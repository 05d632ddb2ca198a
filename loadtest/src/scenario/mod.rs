//! Who sits where and says what.

mod cast;
mod churn;
mod meter;
mod run;
mod watching;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::audience::{Arrangement, Audience, Dialect, Part, Seat, histogram};
use crate::event::Layout;
use crate::lectern::accounts::{self, Account};
use crate::lectern::{Actor, Api, Drill, Exam, PAGE_SIZE, call_for_each, entrance};
use crate::net::{Endpoint, Trust};
use crate::options::{Options, Scenario, Target, Transport, name};
use crate::peers::{Nats, PlainMqtt};
use crate::report::{Probe, Report, Spread};
use crate::video::Protocol;
use cast::{Cast, Member};
pub use churn::SHARE_PRESENT;
use meter::Meter;
pub use meter::{cpu_seconds, figure};
use run::Run;
use watching::{Programme, watch};

const DEFAULT_VIEWERS: u32 = 100;
/// Files that are not viewers' sockets.
const SPARE_FILES: u64 = 64;

pub fn play(options: &Options) -> Result<Report> {
    let protocol = options.protocol();
    ensure!(
        protocol.is_some() || options.play.is_none() && options.picture.is_none(),
        "--play and --picture need --scenario hls or webrtc"
    );
    ensure!(
        protocol.is_none() || options.target == Target::Lectern,
        "another server's video needs --play, not --target"
    );
    let is_lectern = options.target == Target::Lectern && options.play.is_none();
    ensure!(
        !is_lectern || options.data.is_some() || options.tokens.is_some(),
        "--data or --tokens is needed"
    );
    ensure!(
        options.tokens.is_none() || options.host_token.is_some() || !options.room.is_empty(),
        "--tokens needs --room or --host-token"
    );
    ensure!(
        is_lectern || !options.has_host() && options.probe == 0,
        "a scenario with a host, and --probe, need --target lectern"
    );
    ensure!(
        options.url.scheme().starts_with("nats") == (options.target == Target::Nats),
        "--target nats and --url nats://… go together"
    );
    ensure!(
        !is_lectern || options.url.scheme().starts_with("http"),
        "an mqtt:// address needs --target mqtt"
    );
    let run = Run::new(options)?;
    let trust = match &options.ca_file {
        Some(file) => Trust::from_file(file)?,
        None if options.insecure => Trust::Anything,
        None => Trust::PublicAuthorities,
    };
    let listed = options.tokens.as_deref().map(accounts::read).transpose()?;
    let viewers = count_viewers(options, listed.as_deref())?;
    let sockets = viewers as u64 * if protocol == Some(Protocol::Hls) { 2 } else { 1 };
    allow_open_files(sockets + u64::from(options.threads) + SPARE_FILES)?;
    let watched = |measured| Report {
        scenario: name(options.scenario),
        transport: name(options.scenario),
        warmup: options.warmup().as_secs_f64(),
        seed: options.seed,
        copies: 1,
        ..measured
    };
    if let Some((address, protocol)) = options.play.as_ref().zip(protocol) {
        let (addresses, meter) = (vec![address.clone(); viewers], Meter::new(options, None)?);
        let measured = watch(&run, protocol, addresses, &trust, meter)?;
        let target = address.origin().ascii_serialization();
        return Ok(Report { target, ..watched(measured) });
    }
    let Cast { members, rooms, slow, to_kick } = Cast::new(options, viewers)?;
    if is_lectern && protocol.is_none() && options.rate * rooms as f64 > viewers as f64 {
        eprintln!("warning: each viewer will speak more than once a second, the default limit");
    }

    let api = is_lectern.then(|| Api::reach(&options.url, &trust)).transpose()?;
    let data = || options.data.as_deref().context("--data is needed");
    let mut host =
        options.host_token.clone().map(|token| Account { user_no: String::new(), token });
    let (mut numbers, mut own_rooms, mut accounts) = (options.room.clone(), Vec::new(), Vec::new());
    if let Some(api) = &api {
        if numbers.is_empty() {
            let lecturer = match host {
                Some(host) => host,
                None => accounts::make_lecturer(data()?)?,
            };
            own_rooms = call_for_each(vec![&lecturer; rooms], |host| api.open_room(host))?;
            (numbers, host) =
                (own_rooms.iter().map(|room| room.no.clone()).collect(), Some(lecturer));
        }
        eprintln!("Preparing {viewers} viewers for room {}", numbers[0]);
        accounts = match listed {
            Some(listed) => listed,
            None => accounts::make_viewers(data()?, viewers)?,
        };
        ensure!(accounts.len() >= viewers, "`lectern audience` made too few accounts");
        api.check_entry(&numbers[0], &accounts[0])?;
    } else if numbers.is_empty() {
        numbers = (0..rooms).map(|room| (10_000_000 + room).to_string()).collect();
    }
    ensure!(host.is_some() || !options.has_host(), "hosting --room needs --host-token");
    if let Some((api, protocol)) = api.as_ref().zip(protocol) {
        let programme = Programme::begin(options, api, &numbers, host.as_ref(), &accounts[0])?;
        let addresses = programme.addresses(protocol, &accounts[..viewers])?;
        let measured = watch(&run, protocol, addresses, &trust, Meter::new(options, Some(api))?)?;
        // Ctrl-C reaches ffmpeg too.
        if !run.is_interrupted() {
            programme.end();
        }
        let (target, room) = (name(options.target), numbers[0].clone());
        return Ok(Report { target, room, rooms: rooms as u64, ..watched(measured) });
    }

    let event_bytes = options.event_bytes.into();
    let drill = members.iter().position(|member| member.part == Part::Heckler).map(|heckler| {
        let user_no = |index: usize| accounts[index].user_no.clone();
        Drill::new(
            user_no(heckler),
            to_kick.map(user_no).collect(),
            options.scenario == Scenario::Lesson,
        )
    });
    let examiner = api.as_ref().zip(host.as_ref()).filter(|_| options.is_exam());
    let prepare =
        |(api, host)| Exam::prepare(api, options.scenario, &numbers[0], host, options.warmup());
    let exam = examiner.map(prepare).transpose()?;
    let enter = |(index, member): (usize, Member)| {
        let room = numbers[member.room].clone();
        let layout = Layout { room: room.clone(), event_bytes };
        let (url, dialect): (_, Box<dyn Dialect>) = match (&api, options.target) {
            (Some(api), _) => {
                let (actor, account) = match (member.part, &host) {
                    (Part::Host, Some(host)) => (Actor::Host, host),
                    (Part::Heckler, _) => (Actor::Heckler, &accounts[index]),
                    _ => (Actor::Pupil, &accounts[index]),
                };
                entrance(
                    api,
                    layout,
                    account,
                    member.transport,
                    drill.as_ref().map(|drill| drill.role(actor)),
                    (exam.as_ref().filter(|_| actor == Actor::Host || member.answers_at.is_some()))
                        .map(|exam| exam.candidate(member.answers_at)),
                )?
            }
            (None, Target::Nats) => (options.url.clone(), Box::new(Nats::new(layout))),
            (None, _) => (options.url.clone(), Box::new(PlainMqtt::new(&options.url, layout))),
        };
        Ok((member, url, dialect))
    };
    let mut endpoints = HashMap::new();
    let mut seat = |members: Vec<(usize, Member)>| -> Result<Vec<Seat>> {
        let mut seats = Vec::new();
        for (member, url, dialect) in call_for_each(members, enter)? {
            if !endpoints.contains_key(&url) {
                endpoints
                    .insert(url.clone(), Arc::new(Endpoint::find(&url, &options.bind, &trust)?));
            }
            let Member { room, transport, numbering, part, script, arrival, moves, answers_at } =
                member;
            seats.push(Seat {
                room,
                wire: transport as usize,
                endpoint: endpoints[&url].clone(),
                dialect,
                numbering,
                part,
                script,
                arrival,
                moves,
                answers_at,
            });
        }
        Ok(seats)
    };
    let mut probed = None;
    if let Some(api) = api.as_ref().filter(|_| options.probe > 0) {
        let visitors = (0..options.probe).map(|_| (0, Member::listener(members[0].transport)));
        probed =
            Some(probe(api, &numbers[0], &accounts[0], seat(visitors.collect())?, options.wait)?);
    }
    let seats = seat(members.into_iter().enumerate().collect())?;
    let measured = run.lead(seats, Meter::new(options, api.as_ref())?)?;
    let findings = |(exam, (api, host)): (&Exam, _)| exam.findings(api, &numbers[0], host);
    let answers = exam.as_ref().zip(examiner).map(findings).transpose()?;
    call_for_each(own_rooms, |room| {
        drop(room);
        Ok(())
    })?;
    let transport = match options.target {
        Target::Lectern => options.transport.text.clone(),
        Target::Mqtt if options.url.scheme().starts_with("http") => name(Transport::MqttWs),
        target => name(target),
    };
    Ok(Report {
        target: name(options.target),
        scenario: name(options.scenario),
        transport,
        room: numbers[0].clone(),
        rooms: rooms as u64,
        rate: options.rate,
        event_bytes: event_bytes as u64,
        warmup: options.warmup().as_secs_f64(),
        seed: options.seed,
        copies: 1,
        viewers: viewers as u64,
        slow: slow as u64,
        moderation: drill.map(|drill| drill.findings()),
        answers,
        probe: probed,
        ..measured
    })
}

/// Times joins, one after another, and as many reads of two pages of history.
fn probe(api: &Api, room: &str, account: &Account, seats: Vec<Seat>, wait: u32) -> Result<Probe> {
    let (times, began) = (seats.len(), Instant::now());
    let audience = Audience::seat(
        seats,
        Arrangement { threads: 1, joining_at_once: 1, warmup: Duration::ZERO, seed: 0 },
    )?;
    while audience.counts().outside > 0 && began.elapsed().as_secs() < wait.into() {
        std::thread::sleep(run::GLANCE);
    }
    let join_ms = Spread::of(&audience.leave()?.joins);
    let stored = api.page(room, account, None)?.first().copied().unwrap_or(0);
    let time = |before| -> Result<Option<Spread>> {
        let mut taken = histogram();
        for _ in 0..times {
            let began = Instant::now();
            api.page(room, account, before)?;
            taken.saturating_record(began.elapsed().as_micros() as u64);
        }
        Ok(Spread::of(&taken))
    };
    Ok(Probe {
        stored,
        join_ms,
        newest_page_ms: time(None)?,
        deep_page_ms: time(Some((stored / 10).max(PAGE_SIZE) + 1))?,
    })
}

fn count_viewers(options: &Options, listed: Option<&[Account]>) -> Result<usize> {
    let Some(listed) = listed.map(<[_]>::len) else {
        return Ok(options.viewers.unwrap_or(DEFAULT_VIEWERS) as usize);
    };
    let viewers = options.viewers.map_or(listed, |viewers| viewers as usize);
    ensure!(viewers <= listed, "--viewers is {viewers}, but --tokens lists only {listed}");
    Ok(viewers)
}

fn allow_open_files(needed: u64) -> Result<()> {
    let limit =
        rlimit::increase_nofile_limit(needed).context("cannot raise the open-file limit")?;
    ensure!(limit >= needed, "{needed} open files are needed, but `ulimit -Hn` allows {limit}");
    Ok(())
}
