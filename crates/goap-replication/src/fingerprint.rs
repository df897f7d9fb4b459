use core::fmt;

use crc::{CRC_64_XZ, Crc, Digest};
use goap_core::Definition;
use goap_core::definition::{ActionDef, FactDef, FactType};
use goap_core::draft::Literal;

/// A hash of all that gives an archetype's packets their meaning. It is the same on every platform and in every release.
///
/// It covers the archetype's name; the public facts' names, types, bounds, values and precisions; the public goals'
/// names; the actions' names and parameters; and the order of each. A fact that derives from a private one is not
/// public. Nothing else counts, so a client can be given an
/// archetype without the private facts and goals, latches, conditions, effects, costs and scores.
///
/// ```
/// use goap_core::draft::{Draft, Fact};
/// use goap_replication::Fingerprint;
///
/// let on_client = Draft::new("guard").fact(Fact::bool("armed"));
/// let on_server = on_client.clone().fact(Fact::bool("traitor").private());
/// assert_eq!(Fingerprint::of(&on_client.check()?), Fingerprint::of(&on_server.check()?));
/// # Ok::<(), goap_core::draft::Problems>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub(crate) u64);

impl Fingerprint {
    /// An archetype's fingerprint.
    pub fn of(definition: &Definition) -> Self {
        Self::with_facts(definition, |fact| !fact.private)
    }

    pub(crate) fn with_facts(definition: &Definition, is_public: impl Fn(&FactDef) -> bool) -> Self {
        static HASH: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);
        let mut hash = Hash(HASH.digest());
        hash.text(definition.name());
        hash.list(definition.facts().iter().filter(|fact| is_public(fact)), Hash::fact);
        hash.list(definition.goals().iter().filter(|goal| !goal.private), |hash, goal| hash.text(&goal.name));
        hash.list(definition.actions(), Hash::action);
        Self(hash.0.finalize())
    }

    /// The fingerprint as a number, for a game's own handshake.
    pub fn to_bits(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// What it is fed is part of the wire format.
struct Hash(Digest<'static, u64>);

impl Hash {
    fn word(&mut self, word: u64) {
        self.0.update(&word.to_le_bytes());
    }

    /// Adding zero turns -0.0 into 0.0.
    fn real(&mut self, real: f64) {
        self.word((real + 0.0).to_bits());
    }

    fn text(&mut self, text: &str) {
        self.word(text.len() as u64);
        self.0.update(text.as_bytes());
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut item: impl FnMut(&mut Self, T)) {
        for next in items {
            self.word(1);
            item(self, next);
        }
        self.word(0);
    }

    fn fact(&mut self, fact: &FactDef) {
        self.text(&fact.name);
        self.text(fact.kind.name());
        self.list(fact.kind.bounds().into_iter().flat_map(|(min, max)| [min, max]).chain(fact.precision), Self::real);
        if let FactType::Enum { values } = &fact.kind {
            self.list(values, |hash, value| hash.text(value));
        }
    }

    fn action(&mut self, action: &ActionDef) {
        self.text(&action.name);
        self.text(action.kind());
        self.list(&action.parameters, |hash, (column, value)| {
            hash.text(column);
            hash.literal(value);
        });
    }

    fn literal(&mut self, literal: &Literal) {
        // 3 and 3.0 are the same parameter.
        let whole = literal.whole().filter(|whole| whole.unsigned_abs() <= u64::MAX.into());
        match (literal, whole) {
            (Literal::Null, _) => self.word(0),
            (Literal::Bool(value), _) => self.word(1 + u64::from(*value)),
            (Literal::Text(text), _) => {
                self.word(3);
                self.text(text);
            }
            (_, Some(whole)) => {
                self.word(4);
                self.0.update(&whole.to_le_bytes());
            }
            (number, None) => {
                self.word(5);
                self.real(number.number().filter(|number| !number.is_nan()).unwrap_or(0.0));
            }
        }
    }
}
