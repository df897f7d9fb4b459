//! The game's own state in a save.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::net::Ipv4Addr;

use goap_core::{Agent, Draft, SaveError};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Saves an actor, and restores it as a `New`.
fn restored<New: DeserializeOwned + Debug>(actor: impl Serialize + DeserializeOwned) -> Result<String, SaveError> {
    let archetype = Draft::new("idle").build().unwrap();
    let bytes = Agent::with(&archetype, Some(actor), ()).save()?;
    let mut agent = Agent::with(&archetype, None::<New>, ());
    agent.restore(&bytes, &mut ())?;
    Ok(format!("{:?}", agent.actor().as_ref().unwrap()))
}

#[track_caller]
fn comes_back<S: Serialize + DeserializeOwned + Debug>(actor: S) {
    let expected = format!("{actor:?}");
    assert_eq!(restored::<S>(actor), Ok(expected));
}

#[track_caller]
fn becomes<New: DeserializeOwned + Debug>(actor: impl Serialize + DeserializeOwned, expected: Result<&str, &str>) {
    match (restored::<New>(actor), expected) {
        (Err(SaveError::ChangedActor(cause)), Err(start)) => assert!(cause.starts_with(start), "{cause}"),
        (got, _) => assert_eq!(got.as_deref().map_err(|_| "another error"), expected, "{got:?}"),
    }
}

macro_rules! types {
    ($($item:item)*) => { $(#[derive(Debug, Serialize, Deserialize)] $item)* };
}

types! {
    enum Order { Wait, Go(i8, i8), Follow(Option<u64>), Say { text: String } }
    #[serde(tag = "type")]
    enum Tagged { Idle, Busy { order: Order, host: Ipv4Addr, seen: Option<Option<u8>> } }
    #[serde(tag = "t", content = "c")]
    enum Adjacent { Idle, Busy(Order) }
    #[serde(untagged)]
    enum Untagged { Number(f32), Orders(Vec<Order>), Places(BTreeMap<(u8, u8), char>) }
    struct Flat<T> { name: char, #[serde(flatten)] rest: T }
    struct Health<T> { hp: T }
    struct Marker;
    struct Meters(f64);
    #[serde(tag = "type")]
    struct Sparse {
        #[serde(default, skip_serializing_if = "Vec::is_empty")] bag: Vec<u8>,
        #[serde(skip_serializing_if = "Option::is_none")] pet: Option<u8>,
        hp: u8,
    }
}

#[test]
fn whatever_serde_can_describe_comes_back() {
    let orders = || vec![Order::Wait, Order::Go(-1, 1), Order::Follow(None), Order::Say { text: "hi".into() }];
    comes_back(json!({"a": [1, -2, 0.5, null, {"b": "c"}], "big": u64::MAX}));
    comes_back((Some(json!(null)), Some(None::<u8>), None::<Option<u8>>, Some(()), Some(Marker), Meters(-0.0)));
    comes_back((u128::MAX, i128::MIN, f64::NAN, f32::NEG_INFINITY, c"bytes".to_owned()));
    comes_back(BTreeMap::from([((1, Some(true)), orders())]));
    for order in orders() {
        comes_back([Tagged::Idle, Tagged::Busy { order, host: Ipv4Addr::LOCALHOST, seen: Some(None) }]);
    }
    comes_back([Adjacent::Idle, Adjacent::Busy(Order::Go(1, 2))]);
    comes_back([Untagged::Number(f32::NAN), Untagged::Orders(orders()), Untagged::Places([((1, 2), 'x')].into())]);
    comes_back((Flat { name: 'a', rest: Health { hp: Meters(0.1) } }, Flat { name: 'b', rest: Order::Go(3, 4) }));
    comes_back([Sparse { bag: vec![], pet: None, hp: 1 }, Sparse { bag: vec![2], pet: Some(3), hp: 4 }]);
}

#[test]
fn an_actor_that_could_not_be_restored_is_not_saved() {
    types! { struct NoDefault { #[serde(skip_serializing_if = "Vec::is_empty")] bag: Vec<u8> } }
    let deep = (0..300).fold(json!(0), |inner, _| json!([inner]));
    for (result, cause) in [
        (restored::<()>(NoDefault { bag: vec![] }), "at `actor`, missing field `bag`"),
        (restored::<()>(Flat { name: 'a', rest: Health { hp: u128::MAX } }), "u128"),
        (restored::<()>(deep), "nested more than 256 deep"),
    ] {
        assert!(matches!(&result, Err(SaveError::UnsavableActor(text)) if text.contains(cause)), "{result:?}");
    }
}

#[test]
fn a_value_of_another_type_is_the_same_or_an_error() {
    becomes::<Health<i32>>(Health { hp: 100_u32 }, Ok("Health { hp: 100 }"));
    becomes::<(f32, f64, Option<u8>, Meters)>((100, 0.5_f32, 7, 2.0), Ok("(100.0, 0.5, Some(7), Meters(2.0))"));
    becomes::<Vec<Health<u8>>>([1, -1].map(|hp| Health { hp }), Err("at `actor[1].hp`, invalid value: integer `-1`"));
    becomes::<u32>(1.5, Err("at `actor`, invalid type: floating point `1.5`"));
    becomes::<f32>(16_777_217, Err("at `actor`, 16777217 would be rounded"));
    becomes::<f64>(u64::MAX, Err("at `actor`, 18446744073709551615 would be rounded"));
    becomes::<f32>(0.1, Err("at `actor`, 0.1 would be rounded"));
    becomes::<[u8; 2]>([1, 2, 3], Err("at `actor`, invalid length 3"));
    becomes::<Health<u8>>((1,), Err("at `actor`, expected struct Health"));
}

#[test]
fn fields_and_variants_go_by_name() {
    types! {
        enum Reordered { Flee, Go(i8, i8), Wait }
        struct Old { hp: u8, mana: u8 }
        struct Grown { mana: u8, pet: Option<u8>, hp: u8 }
        struct Renamed { hp: u8, magic: Option<u8> }
        struct Aliased { hp: u8, #[serde(alias = "mana")] magic: Option<u8> }
        struct Replaced { hp: u8, pet: Option<u8>, #[serde(default, skip_serializing, rename = "mana")] _mana: IgnoredAny }
    }
    let old = || Old { hp: 1, mana: 2 };
    becomes::<Vec<Reordered>>([Order::Wait, Order::Go(1, 2)], Ok("[Wait, Go(1, 2)]"));
    becomes::<Reordered>(Order::Follow(None), Err("at `actor`, unknown variant `Follow`"));
    becomes::<Grown>(old(), Ok("Grown { mana: 2, pet: None, hp: 1 }"));
    becomes::<Health<u8>>(old(), Ok("Health { hp: 1 }"));
    becomes::<Old>(Health { hp: 1 }, Err("at `actor`, missing field `mana`"));
    becomes::<Renamed>(old(), Err("`actor.mana` is gone and `actor.magic` is new"));
    becomes::<Aliased>(old(), Ok("Aliased { hp: 1, magic: Some(2) }"));
    becomes::<Replaced>(old(), Ok("Replaced { hp: 1, pet: None, _mana: IgnoredAny }"));
}

#[test]
fn an_actor_that_would_come_back_as_another_variant_is_not_saved() {
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(untagged)]
    enum Aim {
        Distance(f32),
        Entity(u32),
        Flat { x: u8 },
        Deep { x: u8, y: u8 },
    }
    let rock = goap_core::Draft::new("rock").build().unwrap();
    let saves = |aim| match goap_core::Agent::with(&rock, aim, ()).save() {
        Err(goap_core::SaveError::UnsavableActor(cause)) => !cause.contains("another value"),
        other => other.is_ok(),
    };
    let aims = [Aim::Distance(1.5), Aim::Entity(7), Aim::Flat { x: 1 }, Aim::Deep { x: 1, y: 2 }];
    assert_eq!(aims.map(saves), [true, false, true, false]);
}
