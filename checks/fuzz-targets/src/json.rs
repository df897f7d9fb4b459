//! Mutations that leave JSON as JSON. Changes to single bytes seldom get past the parser.

use std::sync::LazyLock;

use fastrand::Rng;
use goap_fuzz::Examples;
use serde_json::{Deserializer, Map, Value};

const NUMBERS: &str =
    "[0, 1, 2, 3, -1, -0.0, 0.1, 0.5, 7, 64, 65, 1000, 65536, 1e-6, 1e-7, 1e-10, 5e-324, 1e6, 1e9, 1e12,
    1e19, 1.7976931348623157e308, -1.7976931348623157e308, 2147483647, -2147483648, 4294967295, 9007199254740993,
    9223372036854775807, -9223372036854775808, 18446744073709551615]";
const OTHERS: &str =
    r#"[null, true, false, [], {}, "", "2", "True", "{}", "{to}", "$any", "é🐺", "\u001b[2J\n", "</script>"]"#;

static EDGES: LazyLock<[Vec<Value>; 2]> =
    LazyLock::new(|| [NUMBERS, OTHERS].map(|it| serde_json::from_str(it).unwrap()));

/// Every object in the fixtures.
static DONORS: LazyLock<Vec<Map<String, Value>>> = LazyLock::new(|| {
    let files = Examples::fixtures().ending_in(".json").flat_map(|(_, bytes)| serde_json::from_slice::<Value>(bytes));
    Vec::from_iter(files).iter().flat_map(nodes).filter_map(Value::as_object).cloned().collect()
});

/// Changes the JSON values that an input starts with, and keeps what follows them. `None` leaves it to libFuzzer.
pub fn mutate(input: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut rng = Rng::with_seed(seed.into());
    if rng.u8(..4) == 0 {
        return None;
    }
    let mut stream = Deserializer::from_slice(input).into_iter::<Value>();
    let mut all = Value::Array(stream.by_ref().map_while(Result::ok).collect());
    let before = all.clone();
    let others = nodes(&before);
    let node = nth(&mut all, &mut rng.usize(..others.len()))?;
    change(node, &others, &mut rng)?;
    let text = match all.as_array()?.as_slice() {
        [file] => format!("{file:#}"),
        lines => lines.iter().map(|line| format!("{line}\n")).collect(),
    };
    Some([text.as_bytes(), &input[stream.byte_offset()..]].concat())
}

fn change(node: &mut Value, others: &[&Value], rng: &mut Rng) -> Option<()> {
    let alike = Vec::from_iter(others.iter().filter(|it| std::mem::discriminant(**it) == std::mem::discriminant(node)));
    let alike = (**rng.choice(alike)?).clone();
    match (rng.u8(..10), &mut *node) {
        (0, _) => *node = rng.choice(&EDGES[1])?.clone(),
        (1..=7, Value::Number(_)) => *node = rng.choice(&EDGES[0])?.clone(),
        (_, Value::Bool(flag)) => *flag = !*flag,
        (1..=3, Value::Array(items)) => drop(items.remove(rng.choice(0..items.len())?)),
        (4..=8, Value::Array(items)) => items.insert(rng.usize(..=items.len()), rng.choice(items.iter())?.clone()),
        (1, Value::Object(entries)) => drop(entries.shift_remove(&rng.choice(entries.keys())?.clone())),
        (2 | 3, Value::Object(entries)) => {
            let keys = Vec::from_iter(others.iter().filter_map(|it| it.as_object()).flat_map(Map::keys));
            entries.insert(rng.choice(keys)?.clone(), rng.choice(entries.values())?.clone());
        }
        (4..=8, Value::Object(entries)) => {
            // An object with a key in common is likely to be of the same kind.
            let own = others.iter().filter_map(|it| it.as_object());
            let kin = DONORS.iter().chain(own).filter(|donor| donor.keys().any(|key| entries.contains_key(key)));
            let donor = rng.choice(Vec::from_iter(kin))?;
            let (key, value) = rng.choice(donor)?;
            entries.insert(key.clone(), value.clone());
        }
        _ => *node = alike,
    }
    Some(())
}

fn nodes(root: &Value) -> Vec<&Value> {
    let children = root.as_array().into_iter().flatten().chain(root.as_object().into_iter().flat_map(Map::values));
    [root].into_iter().chain(children.flat_map(nodes)).collect()
}

/// The node that so many others come before.
fn nth<'a>(root: &'a mut Value, before: &mut usize) -> Option<&'a mut Value> {
    let Some(fewer) = before.checked_sub(1) else { return Some(root) };
    *before = fewer;
    match root {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, before)),
        Value::Object(entries) => entries.values_mut().find_map(|value| nth(value, before)),
        _ => None,
    }
}
