//! The results as JUnit XML: a suite for each scenario, and a case for each run.

use std::fmt::Display;
use std::io;

use goap_sim::{Count, Miss, Report, RunReport};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::kit::facts::state_json;
use crate::kit::files::SCENARIO;
use crate::kit::repository::Repository;
use crate::kit::text::safe;

type Xml = Writer<Vec<u8>>;

pub(super) fn document(report: &Report) -> io::Result<Vec<u8>> {
    let (repository, runs, mut xml) = (Repository::current(), report.runs(), Xml::new_with_indent(Vec::new(), b' ', 2));
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", "goap-cli", runs, |xml| {
        if runs.is_empty() {
            return group(xml, "testsuite", "goap-cli", runs, skipped_case);
        }
        runs.chunk_by(|one, next| one.run().path() == next.run().path()).try_for_each(|runs| {
            let file = text(repository.path(runs[0].run().path()));
            group(xml, "testsuite", &file, runs, |xml| runs.iter().try_for_each(|run| case(xml, run, &file)))
        })
    })?;
    xml.write_indent()?;
    Ok(xml.into_inner())
}

/// An element that tallies the runs within it.
fn group(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    runs: &[RunReport],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let [tests, failures] =
        [runs.len().max(1), runs.iter().filter(|run| !run.passed()).count()].map(|it| it.to_string());
    let attributes = [("name", name), ("tests", &tests), ("failures", &failures), ("errors", "0")];
    let skipped = runs.is_empty().then_some(("skipped", "1"));
    xml.create_element(tag).with_attributes(attributes).with_attributes(skipped).write_inner_content(content).map(drop)
}

/// Jenkins fails a build whose report has no case, as that of a shard may be.
fn skipped_case(xml: &mut Xml) -> io::Result<()> {
    let case = xml
        .create_element("testcase")
        .with_attributes([("classname", "goap-cli"), ("name", "no run falls to this shard")]);
    case.write_inner_content(|xml| xml.create_element("skipped").write_empty().map(drop)).map(drop)
}

fn case(xml: &mut Xml, report: &RunReport, file: &str) -> io::Result<()> {
    let (class, name) = (class_name(file), text(report.run().variant().unwrap_or(file)));
    let detail = |miss: &Miss| format!("{}\nstate: {}\n", text(miss), text(state_json(&miss.state)));
    let counts = Vec::from_iter(Count::ALL.iter().map(|&count| format!("{}={}", count.name(), report.count(count))));
    let case =
        xml.create_element("testcase").with_attributes([("classname", &*class), ("name", &name), ("file", file)]);
    case.write_inner_content(|xml| {
        if let Some(first) = report.misses().first() {
            let failure =
                xml.create_element("failure").with_attributes([("type", "expectation"), ("message", &text(first))]);
            failure.write_text_content(BytesText::new(&String::from_iter(report.misses().iter().map(detail))))?;
        }
        xml.create_element("system-out").write_text_content(BytesText::new(&counts.join(" "))).map(drop)
    })
    .map(drop)
}

/// `ai/guard.scenario.json` is `ai.guard`. Jenkins shows what follows the last dot as the class, and the rest as its package.
fn class_name(file: &str) -> String {
    let ending = [SCENARIO, ".json"].into_iter().find(|ending| file.to_ascii_lowercase().ends_with(ending));
    file[..file.len() - ending.map_or(0, str::len)].trim_start_matches('/').replace('.', "_").replace('/', ".")
}

/// XML cannot hold most control characters even as references, so they are spelt out as on a terminal.
fn text(text: impl Display) -> String {
    safe(text).replace('\u{fffe}', r"\u{fffe}").replace('\u{ffff}', r"\u{ffff}")
}
