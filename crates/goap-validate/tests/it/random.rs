//! Small random archetypes that use the whole format.

use serde_json::{Map, Value, json};

/// A generator, with what the archetype may contain.
pub(crate) struct Random {
    rng: fastrand::Rng,
    /// Whether conditions are plain conjunctions.
    plain: bool,
    /// Whether the second number is a scalar. Two would need a finer grid to enumerate.
    scalar: bool,
}

impl Random {
    pub(crate) fn archetype(seed: u64, plain: bool) -> Value {
        let mut random = Self { rng: fastrand::Rng::with_seed(seed), plain, scalar: seed.is_multiple_of(3) };
        let second = if random.scalar {
            json!({ "type": "scalar", "min": 0, "max": 1 })
        } else {
            json!({ "type": "int", "min": -1, "max": 1 })
        };
        let source = random.pick(&["n", "m"]);
        let actions: Map<_, _> = (0..1 + random.below(4)).map(|index| (format!("a{index}"), random.action())).collect();
        json!({
            "facts": {
                "b": { "type": "bool" }, "out": { "type": "bool" }, "e": { "type": "enum", "values": ["x", "y", "z"] },
                "n": { "type": "int", "min": 0, "max": 3, "clamp": random.below(3) == 0 }, "m": second,
            },
            "latches": [{ "source": source, "output": "out", "enter": random.threshold(source), "exit": random.threshold(source) }],
            "actions": actions,
            "goals": { "g": { "when": random.condition(0, 2), "wants": random.condition(1, 2) } },
        })
    }

    fn below(&mut self, count: usize) -> usize {
        self.rng.usize(..count)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn fact(&mut self) -> &'static str {
        self.pick(&["b", "out", "e", "n", "n", "m", "m"])
    }

    fn threshold(&mut self, source: &str) -> f64 {
        if source == "n" { self.pick(&[0.0, 0.5, 1.0, 2.0, 2.5]) } else { self.pick(&[0.25, 0.5, 0.75]) }
    }

    fn constant(&mut self, fact: &str) -> Value {
        match fact {
            "b" | "out" => json!(self.below(2) == 0),
            "e" => json!(self.pick(&["x", "y", "z"])),
            "m" if self.scalar => json!(self.pick(&[-0.25, 0.0, 0.25, 0.5, 0.75, 1.0])),
            "m" => json!(self.pick(&[-1, 0, 1])),
            _ => json!(self.pick(&[-1, 0, 1, 1, 2, 2, 3])),
        }
    }

    fn operand(&mut self, fact: &str, is_effect: bool) -> Value {
        match (fact, self.below(4)) {
            ("b" | "out", 0) => json!({ "fact": self.pick(&["b", "out"]) }),
            ("n", 0) if is_effect && self.scalar => json!({ "fact": "n" }),
            ("n" | "m", 0) => json!({ "fact": self.pick(&["n", "m"]) }),
            _ => self.constant(fact),
        }
    }

    fn condition(&mut self, fewest: usize, depth: usize) -> Value {
        (0..fewest + self.below(3)).map(|_| self.entry(depth)).collect::<Map<_, _>>().into()
    }

    fn entry(&mut self, depth: usize) -> (String, Value) {
        let fact = self.fact();
        let symbols = if matches!(fact, "n" | "m") { &["==", "!=", "<", "<=", ">", ">="][..] } else { &["==", "!="] };
        let (key, value) = match self.below(8) {
            0 if !self.plain && depth > 0 => ("$not", self.condition(1, depth - 1)),
            1 if !self.plain && depth > 0 => {
                ("$any", json!([self.condition(1, depth - 1), self.condition(1, depth - 1)]))
            }
            2 => (fact, json!({ "in": [self.constant(fact), self.constant(fact)] })),
            _ => (fact, json!({ self.pick(symbols): self.operand(fact, false) })),
        };
        (key.into(), value)
    }

    fn action(&mut self) -> Value {
        let mut action = json!({ "requires": self.condition(0, 1), "effects": {} });
        let mut written = Vec::new();
        for _ in 0..1 + self.below(2) {
            let fact = self.fact();
            if written.contains(&fact) {
                continue;
            }
            written.push(fact);
            let operand = self.operand(fact, true);
            let effect =
                if matches!(fact, "n" | "m") && self.below(2) == 0 { json!({ "add": operand }) } else { operand };
            match self.below(12) {
                0 => action["hook"] = json!({ "reads": [self.fact()], "writes": [fact] }),
                1 => action["on_start"][fact] = effect,
                _ => action["effects"][fact] = effect,
            }
        }
        if self.below(4) == 0 {
            action["cost"] = json!({ "base": 3, "per": { self.pick(&["b", "out", "n", "m"]): self.pick(&[-2, 2]) } });
        }
        action
    }
}
