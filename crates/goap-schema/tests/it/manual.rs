//! The manual's tables of keys. Each stands under a line such as `<!-- keys of Action -->`.

use goap_schema::format::{self, Object};

use crate::support::{assert_generated, objects};

/// The page says once which objects may have these.
const COMMON: [&str; 2] = ["description", "allow"];

fn table(object: &Object) -> String {
    let keys = object.keys.iter().filter(|key| !COMMON.contains(&key.name));
    let has_defaults = keys.clone().any(|key| key.is_required || key.default.is_some());
    let mut table = String::from(if has_defaults {
        "| key | default | meaning |\n|---|---|---|\n"
    } else {
        "| key | meaning |\n|---|---|\n"
    });
    for key in keys {
        let default = match key.default {
            _ if !has_defaults => String::new(),
            Some(default) => format!(" `{default}` |"),
            None => if key.is_required { " required |" } else { " |" }.into(),
        };
        table += &format!("| `{}` |{default} {} |\n", key.name, key.markdown);
    }
    table
}

#[test]
fn the_manual_has_every_key_and_its_tables_are_fresh() {
    let objects = objects(&format::SCENARIO);
    assert_generated("docs/formats.md", |page| {
        let (mut fresh, mut lines) = (String::new(), page.split_inclusive('\n').peekable());
        while let Some(line) = lines.next() {
            fresh += line;
            if let Some(name) = line.strip_prefix("<!-- keys of ").and_then(|rest| rest.strip_suffix(" -->\n")) {
                while lines.next_if(|line| line.starts_with('|')).is_some() {}
                fresh += &table(objects.iter().find(|object| object.name == name).expect(name));
            }
        }
        for key in objects.iter().flat_map(|object| object.keys) {
            let is_named = ['`', '"'].iter().any(|mark| fresh.contains(&format!("{mark}{}{mark}", key.name)));
            assert!(is_named, "docs/formats.md does not name the key {}", key.name);
        }
        fresh
    });
}
