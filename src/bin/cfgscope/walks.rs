//! The commands that step through a function: `graph`, `steps` and `explain`.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, bail, ensure};
use cfgscope::{Report, Walk};

use crate::arguments::{Format, Input, LineFormat};
use crate::files::tell;
use crate::inputs::Opened;

pub fn graph(
    input: &Input,
    format: Format,
    first_step: usize,
    step: Option<usize>,
    is_near: bool,
) -> Result<()> {
    let opened = Opened::new(input, format == Format::Json)?;
    tell(opened.summary());
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for &function in &opened.chosen {
        let mut walk = opened.walk(function)?;
        if let Some(step) =
            step.max(Some(first_step)).filter(|&step| step > walk.last_step() && opened.chosen.len() == 1)
        {
            bail!("there is no step {step}: the last is {}", walk.last_step());
        }
        let last = step.unwrap_or(usize::MAX);
        ensure!(first_step <= last, "the first step, {first_step}, comes after the last, {last}");
        let picture = if is_near { Walk::picture_near } else { Walk::picture };
        match format {
            Format::Svg => out.write_all(picture(&mut walk, last).to_svg().as_bytes())?,
            Format::Dot => out.write_all(picture(&mut walk, last).to_dot().as_bytes())?,
            Format::Json => {
                // As an I/O error, a closed pipe is recognised.
                serde_json::to_writer(&mut out, &picture(&mut walk, last)).map_err(io::Error::from)?;
                writeln!(out)?;
            }
            Format::Html => out.write_all(walk.slides(first_step..=last)?.as_bytes())?,
        }
        if opened.chosen.len() == 1 {
            // The process is about to end, which frees it faster than taking it apart.
            std::mem::forget(walk);
        }
    }
    Ok(out.flush()?)
}

pub fn steps(input: &Input, format: LineFormat, is_verbose: bool) -> Result<()> {
    let opened = Opened::new(input, true)?;
    // An empty file is more likely a failed export than a module without steps.
    opened.source.default_function()?;
    let mut out = BufWriter::new(io::stdout().lock());
    for &function in &opened.chosen {
        let mut walk = opened.walk(function)?;
        if format == LineFormat::Json {
            for report in walk.reports() {
                serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
                writeln!(out)?;
            }
            continue;
        }
        let prefix =
            if opened.chosen.len() > 1 { format!("{}: ", opened.name(function)) } else { String::new() };
        let lines: Vec<_> = if opened.source.is_dump() && !opened.leaves_dump() {
            (0..).zip(["start".into()].into_iter().chain(walk.titles())).collect()
        } else {
            (1..).zip(walk.reasons()).collect()
        };
        let mut reports = is_verbose.then(|| walk.reports()).into_iter().flatten().peekable();
        for (step, line) in lines {
            writeln!(out, "{prefix}{line}")?;
            for detail in reports.next_if(|report| report.step() == step).iter().flat_map(Report::details) {
                writeln!(out, "    {detail}")?;
            }
        }
    }
    match format {
        LineFormat::Text => out.write_all(opened.summary().as_bytes())?,
        LineFormat::Json => tell(opened.summary()),
    }
    Ok(out.flush()?)
}

pub fn explain(input: &Input, place: &str, step: Option<usize>) -> Result<()> {
    let opened = Opened::new(input, false)?;
    let text = opened.walk(opened.chosen[0])?.explain(place, step)?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}
