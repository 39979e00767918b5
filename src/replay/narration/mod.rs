//! Puts a match into words: each event with its dice.

mod awards;
mod blow;
mod coaching;
mod mistakes;
mod moral;
mod names;
mod news;
mod race;
mod result;
mod rubber;
#[cfg(test)]
mod tests;

pub(crate) use awards::awards;
pub(crate) use coaching::{driving_in_brief, undoing};
pub(crate) use mistakes::slips;
pub(crate) use moral::{deciding_blow, what_led_to_it};
pub(crate) use names::{body_name, name, name_of, role_name, side_name, spot_name};
pub(crate) use news::{Headline, Weight, news, recap};
pub(crate) use race::{lap_time, ordinal, season_score};
pub(crate) use result::{deciding_moment, result_in_brief, series_score};

use crate::character::mutation::Act;
use crate::files::{in_words, with_article};
use crate::garage::PartId;
use crate::rules::Speed;
use crate::rules::collision::{DamageModifier, Kind};
use crate::rules::gates;
use crate::rules::to_hit::Odds;
use crate::rules::{Degrees, Face, Height, Points, Roll, Way};
use crate::sim::{Body, Critical, Deed, Event, Item, Knockout, Play, Spot, Trouble};
use crate::sim::{Cast, CounterKind, VehicleId};
use names::{is_a_pedestrian, item_is};

/// An event in plain words, and the arithmetic behind it.
pub(crate) struct Telling {
    pub words: String,
    pub dice: Option<String>,
}

/// Why two cars are not hurt alike by one roll (BAS-44). Weights are as built.
fn ram_factors(setup: &Cast, collision: &Event, with: Body) -> String {
    let factors = |car: VehicleId| {
        let vehicle = setup.vehicle(car);
        let ramplate = if vehicle.ramplate {
            ", and its ramplate doubles what its nose deals and halves what it takes"
        } else {
            ""
        };
        format!(
            "; {} deals {} by weight{ramplate}",
            name_of(setup, car),
            DamageModifier::of_vehicle(vehicle.weight)
        )
    };
    with.car()
        .zip(collision.car())
        .into_iter()
        .flat_map(|(other, rammer)| [rammer, other])
        .map(factors)
        .collect()
}

pub(crate) fn tell(setup: &Cast, event: &Event) -> Telling {
    let vehicle = || setup.vehicle(event.car().expect("only a car has parts"));
    let weapon_name = |weapon: &PartId| &vehicle().parts[weapon.0].name;
    let rolled = |roll: &Option<Roll>| roll.as_ref().map(Roll::to_string);
    let on_table =
        |dice: &i32, modifier: &i32| Some(format!("rolled {dice} {modifier:+} = {}", dice + modifier));
    let (deed, dice) = match event {
        Event::Reflexes { total, bonus, .. } => {
            (format!(" has reflexes worth {:+} grip", bonus.0), Some(format!("reflex total {total}")))
        }
        Event::Refused { reason, .. } => (format!(" has an order refused: {reason}"), None),
        Event::SpeedChanged { from, to, .. } => (format!(" goes from {from} to {to}"), None),
        Event::Slowed { to, .. } => (format!(" is slowed to {to}"), None),
        Event::Maneuvered { maneuver, .. } => (format!(" steers: {maneuver}"), None),
        Event::Strained { cause, difficulty, status, roll, .. } => {
            let words = match roll.as_ref().map(Roll::passed) {
                None => format!(" loses {} grip to {cause}", difficulty.0),
                Some(true) => format!(" keeps control through {cause}"),
                Some(false) => format!(" loses control from {cause}"),
            };
            let roll = rolled(roll).map(|roll| format!("; {roll}")).unwrap_or_default();
            (words, Some(format!("{difficulty}, grip now {status}{roll}")))
        }
        Event::Fishtailed { dice, modifier, swing, .. } => {
            (format!(" fishtails {} to the {}", swing.abs(), Way::of(swing.0)), on_table(dice, modifier))
        }
        Event::Veered { dice, modifier, swing: Degrees::ZERO, .. } => {
            (" is shoved sideways".to_owned(), on_table(dice, modifier))
        }
        Event::Veered { dice, modifier, swing, .. } => {
            (format!(" veers {} to the {}", swing.abs(), Way::of(swing.0)), on_table(dice, modifier))
        }
        Event::Climbed { from: Height::ZERO, .. } => (" takes off".to_owned(), None),
        Event::Climbed { to: Height::ZERO, .. } => (" lands".to_owned(), None),
        Event::Climbed { from, to, .. } => {
            (format!(" {} to {to}", if to > from { "climbs" } else { "drops" }), None)
        }
        Event::Crashed { dice, modifier, result, .. } => {
            (format!(" goes into {}", with_article(result)), on_table(dice, modifier))
        }
        Event::SpinRecovery { roll, .. } => {
            let caught = roll.as_ref().is_none_or(Roll::passed);
            (if caught { " catches the spin" } else { " spins on" }.to_owned(), rolled(roll))
        }
        Event::Collided { with: with @ Body::Person(_), speed, dice, roll, .. } => (
            format!(" runs into {} at {speed}", body_name(setup, *with)),
            Some(format!("ram dice {dice} gave {roll}")),
        ),
        Event::Collided { with, kind: Kind::Pin, speed, dice, roll, .. } => (
            format!(" crushes {} against what is behind it at {speed}", body_name(setup, *with)),
            Some(format!("ram dice {dice} gave {roll}")),
        ),
        Event::Collided { with, kind, dice, roll, .. } if setup.rubber.is_some() => (
            format!(" hits {}: {kind}", body_name(setup, *with)),
            Some(format!("hit dice {} each; hits in all {roll}", dice.dice)),
        ),
        Event::Collided { with, kind, speed, dice, roll, .. } => (
            format!(" hits {}: {kind} at {speed}", body_name(setup, *with)),
            Some(format!("ram dice {dice} gave {roll}{}", ram_factors(setup, event, *with))),
        ),
        Event::Concussion { seat, roll, .. } => {
            let state = if roll.passed() { "shakes off the blow" } else { "is stunned" };
            (format!("'s {} {state}", vehicle().crew[*seat].role), Some(roll.to_string()))
        }
        Event::Fired { weapon, target, spot, odds, roll, damage, .. } => {
            tell_shot(setup, weapon_name(weapon), (*target, *spot), odds, roll, *damage)
        }
        Event::Wielded { name, target, spot, odds, roll, damage, .. } => {
            tell_shot(setup, &in_words(name).replace("fists", "fist"), (*target, *spot), odds, roll, *damage)
        }
        Event::Hurled { power, target, spot, odds, roll, damage, .. } => {
            tell_shot(setup, &power.to_string(), (*target, *spot), odds, roll, *damage)
        }
        Event::Teleported { from, to, .. } => (format!(" reappears {:.1}\" away", from.distance(*to)), None),
        Event::Did { person, deed: deed @ (Deed::CarriedOff | Deed::PulledOut), .. }
            if person.is_driver() && !is_a_pedestrian(setup, person.player) =>
        {
            (format!("'s driver {deed}"), None)
        }
        Event::Did { deed, roll, .. } => (format!(" {deed}"), rolled(roll)),
        Event::Scattered { weapon, odds, roll, .. } if vehicle().weapons[weapon.0].is_a_bomb() => {
            (format!(" drops {}", with_article(weapon_name(weapon))), Some(shot_dice(odds, roll)))
        }
        Event::Scattered { weapon, odds, roll, aim, at, .. } => {
            let how = match aim.distance(*at) {
                ..0.1 => "right on the mark".to_owned(),
                inches => format!("{inches:.1}\" off the mark"),
            };
            (format!("'s {} shoots at the ground, {how}", weapon_name(weapon)), Some(shot_dice(odds, roll)))
        }
        Event::Laid { weapon, kind: CounterKind::Spikes, .. } if vehicle().dice.is_some() => {
            (format!(" drops {}", weapon_name(weapon)), None)
        }
        Event::Laid { kind, .. } => (format!(" drops {kind}"), None),
        Event::Launched { weapon, target, .. } => (
            format!(" launches {} at {}", with_article(weapon_name(weapon)), body_name(setup, *target)),
            None,
        ),
        Event::Tripped { kind, highest, die, .. } => (
            format!(" {} the {kind}", if die <= highest { "hits" } else { "slips past" }),
            Some(format!("rolled {die}; they catch a car on {highest} or less")),
        ),
        Event::Burst { .. } => (" sets off a blast".to_owned(), None),
        Event::Used { device, on, .. } => (
            format!(" {}: {}", if *on { "uses" } else { "shuts off" }, vehicle().devices[device.0].name),
            None,
        ),
        Event::Shoved { to, .. } => (format!(" is suddenly at {to}"), None),
        Event::Critical { total, critical, .. } => {
            (format!("'s engine suffers {critical}"), Some(format!("rolled {total}")))
        }
        Event::Chanced { trouble, total, highest, .. } => (
            format!(" rolls to see if the car {trouble}"),
            Some(format!("rolled {total}; it does on {highest} or less")),
        ),
        Event::Attempted { power, total, highest, .. } => (
            format!(" {} {power}", if total <= highest { "calls up" } else { "fails to call up" }),
            (*total > 0).then(|| match highest {
                12.. => "it cannot fail".to_owned(),
                _ => format!("rolled {total}; it activates on {highest} or less"),
            }),
        ),
        Event::Lapsed { power, .. } => (format!("'s {power} ends"), None),

        Event::Befell { trouble, .. } => (format!(" {trouble}"), None),
        Event::FiredWide { weapon, .. } => (format!("'s {} fires at nothing", weapon_name(weapon)), None),
        Event::Automatic { weapon, on, .. } => (
            format!(" switches the {} {} automatic", weapon_name(weapon), if *on { "to" } else { "off" }),
            None,
        ),
        Event::Damaged { item, lost, left, .. } => {
            let state = match (item, left.0) {
                (Item::Person(_), 2) => "wounded".to_owned(),
                (Item::Person(_), 1) => "knocked unconscious".to_owned(),
                (Item::Person(_), _) => "killed".to_owned(),
                (Item::Armor(_) | Item::BodyArmor(_), 0) => "gone".to_owned(),
                (Item::Part(_), 0) => "destroyed".to_owned(),
                _ => format!("down to {left}"),
            };
            let whose = item_is(setup, event.who(), *item);
            (format!("{whose} {state}"), lost.any().then(|| format!("lost {lost}")))
        }
        Event::Tumbled { onto: Face::Under, .. } => (" lands on the wheels".to_owned(), None),
        Event::Tumbled { onto, .. } => (format!(" lands on the {}", spot_name(Spot::Face(*onto))), None),
        Event::Dropped { kind, .. } => (format!(" sheds {kind}"), None),
        Event::Broke { fixture, .. } => {
            (format!(" smashes {}", body_name(setup, Body::Fixture(*fixture))), None)
        }
        Event::TookTheWheel { seat, .. } => {
            (format!("'s {} takes the wheel", vehicle().crew[*seat].role), None)
        }
        Event::Lapped { lap, time, .. } if Some(*lap) == setup.laps => {
            (format!(" finishes, with a last lap of {}", lap_time(*time)), None)
        }
        Event::Lapped { lap, time, .. } => (format!(" ends lap {lap} in {}", lap_time(*time)), None),
        Event::TookGate { speed, points, .. } => (format!(" takes the gate at {speed}: +{points}"), None),
        Event::TooSlowForGate { speed, .. } => {
            (format!(" is too slow for the gate: {speed}, and it takes {}", gates::LEAST_SPEED), None)
        }
        Event::ScoredKnockout { victim, points, .. } => {
            (format!(" scores the knockout of {}: +{points}", name(setup, *victim)), None)
        }
        Event::Repaired { item, left, .. } => {
            (format!("{} mended", item_is(setup, event.who(), *item)), Some(format!("now {left}")))
        }
        Event::Reacted { player, name: mutation, act, on } => {
            let victim = if on == player { String::new() } else { format!(" {}", name(setup, *on)) };
            (format!("'s {} {}{victim}", mutation.to_lowercase(), act_in_words(*act)), None)
        }
        Event::Overcharged { name, die, under, score, strain, .. } => (
            score.map_or(format!(" fails to overcharge {name}"), |score| {
                format!(" overcharges {name} to {score}")
            }),
            (*die > 0).then(|| format!("rolled {die}, needed under {under}; it costs {strain} hit points")),
        ),
        Event::Irradiated { class, die, needs, .. } => (
            format!(
                " {} class {class} radiation",
                if die < needs { "takes a dose of" } else { "shrugs off" }
            ),
            Some(format!("rolled {die} on a d20, needed {needs}")),
        ),
        Event::Played { car, play } => rubber::tell(setup, *car, play),
        Event::KnockedOut { player, cause } => {
            let why = match cause {
                Knockout::CrewOut if is_a_pedestrian(setup, *player) => " is out of the fight",
                Knockout::CrewOut => " is out: none of the crew can go on",
                Knockout::Abandoned if setup.crew(*player).count() > 1 => {
                    " is out: one of the crew has left the car"
                }
                Knockout::Abandoned => " is out: the driver has left the car",
                Knockout::Disabled if setup.laps.is_some() || setup.target.is_some() => {
                    " is out: the car will not run again"
                }
                Knockout::Disabled if setup.entry(*player).vehicle.build.class.is_an_aircraft() => {
                    " is out: it will not fly again"
                }
                Knockout::Disabled => " is out: the car can neither move nor fire",
                Knockout::Unarmed => " surrenders, with nothing left to shoot",
                Knockout::Conceded => " concedes",
            };
            (why.to_owned(), None)
        }
    };
    Telling { words: name_of(setup, event.who()) + &deed, dice }
}

fn act_in_words(act: Act) -> &'static str {
    match act {
        Act::Heal => "closes a wound",
        Act::Patch => "patches the car",
        Act::Reload => "brings back ammunition",
        Act::Douse => "swallows the fire",
        Act::Sweep => "clears the road",
        Act::Smoke => "lets out a cloud",
        Act::Oil => "slicks the road",
        Act::Sear => "sears",
        Act::Shake => "unnerves",
        Act::Jam => "jams the guns of",
        Act::Drag => "drags at",
        Act::Daze => "stuns",
        Act::Rust => "eats into the car",
        Act::Fracture => "give way",
        Act::Kindle => "heats the car",
        Act::Lurch => "stamps on the pedal",
        Act::Spill => "wastes ammunition",
        Act::Faint => "steal a second",
    }
}

fn tell_shot(
    setup: &Cast,
    weapon: &str,
    (target, spot): (Body, Spot),
    odds: &Odds,
    roll: &Roll,
    damage: Option<Points>,
) -> (String, Option<String>) {
    let victim = body_name(setup, target);
    let deed = match (damage, target) {
        (_, Body::Ground(_)) if roll.passed() => "lands on the mark".to_owned(),
        (_, Body::Ground(_)) => "goes astray".to_owned(),
        (Some(Points::ZERO), Body::Car(_)) => format!("grazes {victim}'s {}", spot_name(spot)),
        // BAS-70.
        (Some(damage), Body::Person(_)) => format!("hits {victim} for {}", damage.max(Points(1))),
        (Some(Points::ZERO), _) => format!("grazes {victim}"),
        (Some(damage), Body::Car(_)) => format!("hits {victim}'s {} for {damage}", spot_name(spot)),
        (Some(damage), _) => format!("hits {victim} for {damage}"),
        (None, _) => format!("misses {victim}"),
    };
    (format!("'s {weapon} {deed}"), Some(shot_dice(odds, roll)))
}

fn shot_dice(odds: &Odds, roll: &Roll) -> String {
    let modifiers: String =
        odds.modifiers.iter().map(|it| format!(", {} {:+}", it.factor, it.amount)).collect();
    format!("{roll}; to hit {}{modifiers}", odds.to_hit)
}

/// Whether an event is news to someone who is only following the fight.
pub(crate) fn is_headline(event: &Event) -> bool {
    match event {
        _ if let Some((_, damage)) = event.shot() => damage.is_some(),
        Event::Did { deed, .. } => !matches!(deed, Deed::KeepsFooting | Deed::LiesDown | Deed::StandsUp),
        Event::Attempted { .. } | Event::Lapsed { .. } | Event::Lapped { .. } | Event::Repaired { .. } => {
            true
        }
        Event::Played { play, .. } => matches!(play, Play::Graded { .. } | Play::Oiled | Play::Mined),
        Event::Damaged { item, left, .. } => !left.any() || matches!(item, Item::Person(_)),
        Event::Concussion { roll, .. } => !roll.passed(),
        Event::Collided { speed, roll, .. } => roll.any() || *speed >= Speed::mph(20),
        Event::Crashed { .. } | Event::Fishtailed { .. } | Event::Veered { .. } => true,
        Event::Climbed { from, to, .. } => from.is_zero() || to.is_zero(),
        Event::Scattered { .. } => true,
        Event::TookGate { .. } | Event::TooSlowForGate { .. } | Event::ScoredKnockout { .. } => true,
        Event::KnockedOut { .. } | Event::TookTheWheel { .. } | Event::FiredWide { .. } => true,
        Event::Befell { trouble: Trouble::Burns, .. } => false,
        Event::Befell { .. } | Event::Launched { .. } | Event::Used { .. } => true,
        Event::Tripped { highest, die, .. } => die <= highest,
        Event::Reacted { act, .. } => *act != Act::Patch,
        Event::Overcharged { .. } => true,
        Event::Irradiated { die, needs, .. } => die < needs,
        Event::Critical { critical, .. } => *critical != Critical::Scratch,
        _ => false,
    }
}
