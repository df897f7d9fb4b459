//! Sound files in which several rules show their mistakes.

pub(super) const RIFLE: &str = r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true } } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#;

pub(super) const RIFLE_WITH_COST: &str = r#"{
  "facts": { "armed": { "type": "bool" } },
  "actions": { "take_rifle": { "effects": { "armed": true }, "cost": 3 } },
  "goals": { "prepare": { "wants": { "armed": true } } }
}"#;

pub(super) const AMMO: &str = r#"{
  "facts": { "ammo": { "type": "int", "min": 0, "max": 30 } },
  "actions": { "load": { "effects": { "ammo": { "add": 1 } } } },
  "goals": { "prepare": { "wants": { "ammo": { ">=": 5 } } } }
}"#;

pub(super) const LATCH: &str = r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1 },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#;

pub(super) const FILTERED_LATCH: &str = r#"{
  "facts": {
    "health": { "type": "scalar", "min": 0, "max": 1, "filter": { "alpha": 0.25 } },
    "hurt": { "type": "bool" }
  },
  "latches": [{ "source": "health", "output": "hurt", "enter": 0.25, "exit": 0.4 }]
}"#;
