use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use lectern_bench::measure::Bench;
use lectern_bench::options::{Options, Row};
use lectern_bench::publish::{self, ANSWERS, BROWSER, CHAT, CLUSTER, LISTS, VIDEO};
use lectern_bench::rig::Rig;
use lectern_bench::sample::Measured;
use lectern_bench::video::{self, Outcome};
use lectern_bench::{browser, cluster, lists, soak};
use serde::Serialize;
use serde::de::DeserializeOwned;

const PAGE: &str = "docs/performance.md";
const CHART: &str = "docs/images/deliveries.svg";
const SOAK_CHART: &str = "docs/images/soak.svg";
const BROWSER_FILE: &str = "browser.json";

fn main() -> Result<()> {
    let options = Options::parse();
    fs::create_dir_all(&options.out)?;
    if options.soak {
        return hold_soak(&options);
    }
    if options.lists {
        return apart(&options, ("lists.json", LISTS), lists::measure, lists::table::write);
    }
    if options.cluster {
        return apart(&options, ("cluster.json", CLUSTER), cluster::measure, cluster::table::write);
    }
    if options.browser {
        return time_browser(&options);
    }
    if !options.saved {
        measure(&options)?;
    }
    let mut chat: Vec<(Row, Measured)> = saved(&options, false)?;
    let video: Vec<(Row, Outcome)> = saved(&options, true)?;
    ensure!(chat.len() + video.len() > 0, "there are no results in {}", options.out.display());

    let mut tables = String::new();
    if let Some(answers) = chat.pop_if(|(row, _)| *row == Row::Answers) {
        tables = publish::table(&[answers]);
        if options.publish {
            fs::write(PAGE, publish::splice(&read()?, ANSWERS, &tables)?)?;
        }
    }
    if !chat.is_empty() {
        let mut figures = publish::table(&chat);
        tables += &format!("\n{figures}");
        if let Some((_, found)) = chat.iter().find(|(row, _)| *row == Row::Highest) {
            let chart = publish::chart(found);
            fs::write(options.out.join("deliveries.svg"), &chart)?;
            if options.publish {
                fs::write(CHART, chart).with_context(|| format!("cannot write {CHART}"))?;
                figures
                    .insert_str(0, "![Deliveries a second on one core](images/deliveries.svg)\n\n");
            }
        }
        if options.publish {
            fs::write(PAGE, publish::splice(&read()?, CHAT, &figures)?)?;
        }
    }
    if !video.is_empty() {
        tables += &format!("\n{}", video::table::write(&video, ""));
        if options.publish {
            let page = read()?;
            let [_, earlier, _] = publish::split(&page, VIDEO)?;
            fs::write(PAGE, publish::splice(&page, VIDEO, &video::table::write(&video, earlier))?)?;
        }
    }
    println!("{tables}");
    fs::write(options.out.join("table.md"), tables.trim_start())?;

    let everything = options.only.is_empty() && !options.video;
    if everything && (!options.saved || options.out.join(BROWSER_FILE).exists()) {
        time_browser(&options)?;
    }
    Ok(())
}

fn read() -> Result<String> {
    fs::read_to_string(PAGE).with_context(|| format!("cannot read {PAGE}"))
}

fn hold_soak(options: &Options) -> Result<()> {
    let file = options.out.join("soak.json");
    if !options.saved {
        fs::write(&file, serde_json::to_string(&soak::measure(options)?)?)?;
    }
    let saved = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let found: soak::Soak = serde_json::from_slice(&saved)?;
    let chart = soak::table::chart(&found);
    fs::write(options.out.join("soak.svg"), &chart)?;
    if options.publish {
        fs::write(SOAK_CHART, chart).with_context(|| format!("cannot write {SOAK_CHART}"))?;
    }
    println!("\n{}", soak::table::write(&found));
    ensure!(soak::verdict::checks(&found).iter().all(|check| check.holds), "the soak failed");
    Ok(())
}

/// A measurement with a file and a table of its own.
fn apart<T: Serialize + DeserializeOwned>(
    options: &Options,
    (name, marks): (&str, &str),
    measure: fn(&Rig) -> Result<T>,
    table: fn(&T) -> String,
) -> Result<()> {
    let file = options.out.join(name);
    if !options.saved {
        fs::write(&file, serde_json::to_string_pretty(&measure(&Rig::new(options)?)?)?)?;
    }
    let saved = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let table = table(&serde_json::from_slice(&saved)?);
    if options.publish {
        fs::write(PAGE, publish::splice(&read()?, marks, &table)?)?;
    }
    println!("\n{table}");
    Ok(())
}

fn time_browser(options: &Options) -> Result<()> {
    apart(options, (BROWSER_FILE, BROWSER), browser::measure, browser::table)
}

fn file(options: &Options, row: Row) -> PathBuf {
    options.out.join(row.name() + ".json")
}

fn measure(options: &Options) -> Result<()> {
    let (rig, mut bench) = (Rig::new(options)?, None);
    for row in options.rows() {
        let failure = || format!("row {} failed", row.name());
        let found = if row.is_video() {
            serde_json::to_string_pretty(&video::measure(&rig, row).with_context(failure)?)?
        } else {
            let bench = match &mut bench {
                Some(bench) => bench,
                none => none.insert(Bench::new(&rig)?),
            };
            serde_json::to_string_pretty(&bench.measure(row).with_context(failure)?)?
        };
        fs::write(file(options, row), found)?;
    }
    Ok(())
}

fn saved<T: DeserializeOwned>(options: &Options, of_video: bool) -> Result<Vec<(Row, T)>> {
    let mut rows = Vec::new();
    for &row in Row::value_variants().iter().filter(|row| row.is_video() == of_video) {
        let file = file(options, row);
        match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            saved => {
                let found = serde_json::from_slice(&saved?);
                rows.push((row, found.with_context(|| format!("cannot read {}", file.display()))?));
            }
        }
    }
    Ok(rows)
}
