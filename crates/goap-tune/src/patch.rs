//! Changes as a patch, and as edits of a file.

use goap_core::draft::{Literal, Segment};
use goap_schema::{Document, Edit, Json, Node};
use serde_json::{Map, Value, json};

use crate::Change;

/// The archetype's latches as they are written, since a patch replaces a latch whole.
pub(crate) fn latches(document: &Document<'_>) -> Vec<Value> {
    let latch = |index| {
        let fields = document.declaration(&[Segment::Key("latches"), Segment::Index(index)])?;
        let keys = ["source", "output", "enter", "exit", "initial", "description", "allow"];
        Some(keys.into_iter().filter_map(|key| Some((key, plain(fields.get(key)?)))).collect())
    };
    (0..document.draft().latches.len()).filter_map(latch).collect()
}

/// A value of one of a latch's keys.
fn plain(node: Node<'_>) -> Value {
    match node.literal() {
        Some(Literal::Bool(value)) => value.into(),
        Some(Literal::Text(text)) => text.into(),
        Some(literal) => literal.number().map_or(Value::Null, number),
        None => node.items().map(plain).collect(),
    }
}

/// A whole number is written without a fraction.
fn number(number: f64) -> Value {
    if f64::from(number as i32) == number { (number as i32).into() } else { number.into() }
}

fn with_band(latch: &Value, enter: f64, exit: f64) -> Value {
    let mut latch = latch.clone();
    (latch["enter"], latch["exit"]) = (number(enter), number(exit));
    latch
}

/// If a band changes, every latch is listed, so that the patch is right also where a list replaces a list.
pub(crate) fn merge_patch(changes: &[Change], latches: &[Value]) -> Value {
    let (mut patch, mut bands) = (Value::Object(Map::new()), None);
    for change in changes {
        match *change {
            Change::MomentumBonus(bonus) => patch["settings"]["momentum_bonus"] = number(bonus),
            Change::MinCommitTime(seconds) => patch["settings"]["min_commit_time"] = number(seconds),
            Change::Alpha { ref fact, alpha } => patch["facts"][fact] = json!({ "filter": { "alpha": number(alpha) } }),
            Change::Band { ref output, enter, exit } => {
                let all: &mut Vec<Value> = bands.get_or_insert_with(|| latches.to_vec());
                all.iter_mut().filter(|it| it["output"] == **output).for_each(|it| *it = with_band(it, enter, exit));
            }
        }
    }
    if let Some(bands) = bands {
        patch["latches"] = bands.into();
    }
    patch
}

/// The edits that make one change in an archetype's own object.
pub(crate) fn edits(root: Node<'_>, change: &Change, latches: &[Value]) -> Option<Vec<Edit>> {
    let set = |node, keys: &[&str], value| Edit::set(node, keys, &number(value).to_string());
    let edit = match *change {
        Change::MomentumBonus(bonus) => set(root, &["settings", "momentum_bonus"], bonus),
        Change::MinCommitTime(seconds) => set(root, &["settings", "min_commit_time"], seconds),
        // The filter may be a `null` that removes an inherited one.
        Change::Alpha { ref fact, alpha } => set(root, &["facts", fact, "filter", "alpha"], alpha)
            .or_else(|| Edit::set(root, &["facts", fact, "filter"], &format!(r#"{{ "alpha": {alpha} }}"#))),
        Change::Band { ref output, enter, exit } => {
            let list = root.get("latches").filter(|list| list.json() == Json::List);
            let is_it = |latch: &Node<'_>| latch.get("output").and_then(Node::text) == Some(output);
            if let Some(own) = list.and_then(|list| list.items().find(is_it)) {
                return [set(own, &["enter"], enter), set(own, &["exit"], exit)].into_iter().collect();
            }
            let latch = one_line(&with_band(latches.iter().find(|it| it["output"] == **output)?, enter, exit))?;
            list.map_or_else(|| Edit::set(root, &["latches"], &format!("[{latch}]")), |list| Edit::append(list, &latch))
        }
    };
    edit.map(|edit| vec![edit])
}

fn one_line(object: &Value) -> Option<String> {
    let entries: Vec<_> = object.as_object()?.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    Some(format!("{{ {} }}", entries.join(", ")))
}
