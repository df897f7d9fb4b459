//! Each rule's explanation as a file in the user's cache folder, so that a finding's link works offline.

use std::collections::HashMap;
use std::fs;
use std::io::Write;

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;
use goap_validate::Rule;
use lsp_types::Url;

#[derive(Default)]
pub(super) struct RulePages(HashMap<&'static str, Option<Url>>);

impl RulePages {
    /// Where the cache cannot be written, findings do without links.
    pub(super) fn link(&mut self, rule: &Rule) -> Option<Url> {
        self.0.entry(rule.code()).or_insert_with(|| write(rule)).clone()
    }
}

fn write(rule: &Rule) -> Option<Url> {
    let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
    let folder = cache.join("stable-goap").join(env!("CARGO_PKG_VERSION")).join("rules");
    let path = folder.join(format!("{}.md", rule.code()));
    let page = format!("# {} ({})\n\n{}", rule.code(), rule.severity(), rule.explanation());
    if fs::read_to_string(&path).ok().as_ref() != Some(&page) {
        fs::create_dir_all(&folder).ok()?;
        let mut file = AtomicWriteFile::open(&path).ok()?;
        file.write_all(page.as_bytes()).and_then(|()| file.commit()).ok()?;
    }
    Url::from_file_path(path).ok()
}
