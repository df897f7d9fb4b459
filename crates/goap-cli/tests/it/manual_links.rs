//! The manual's links lead somewhere.

use std::path::Path;

use crate::manual::{pages, read};

/// A page without its code blocks.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

fn links(page: &Path) -> Vec<String> {
    prose(page).split("](").skip(1).map(|rest| rest.split(')').next().unwrap().to_owned()).collect()
}

/// Each heading as GitHub spells it in a link.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || it == '-' || it == '_').collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_to_one_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in links(&page).into_iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let headings = || anchors(&target).into_iter().filter(|it| it == anchor).count();
            if !target.exists() || (!anchor.is_empty() && headings() != 1) {
                broken.push(format!("{}: {link}", page.file_name().unwrap().display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_every_page() {
    let pages = pages();
    let linked = links(&pages[0]);
    for page in &pages[1..] {
        let link = format!("docs/{}", page.file_name().unwrap().display());
        assert!(linked.contains(&link), "README.md has no link to {link}");
    }
}
