//! What an ace adds: it works out its target's best plan, and rehearses its own best answers under the real rules.

use super::damage_estimates::Duelist;
use super::ideas::Idea;
use super::personality::Personality;
use super::plan::Plan;
use super::reasoning::Motive;
use super::shooting;
use super::situation::Situation;
use super::weights::{Tuning, Weight};
use crate::ai::Pilot;
use crate::rules::{Dice, Face};
use crate::sim::{Body, Event, Item, Match, PlayerId, Snapshot, Steering, VehicleId, Who};

/// Farther off than this many inches, a rival's next moves hardly matter.
const WORTH_READING: f32 = 14.0;
/// Its sketches take the rival's plan as given for so long.
const PHASES_TRUSTED: usize = 2;
/// These two are the budget of a decision: their product is the most phases that it plays.
pub(super) const MOST_REHEARSALS: usize = 10;
const PHASES_REHEARSED: usize = 7;
/// A plan that is sketched this many points below the best is not worth a rehearsal.
const MARGIN: f32 = 14.0;
/// What a point counts for in a rehearsal, against one in a sketch.
const HARM_DEALT: f32 = 5.0;
const HARM_TAKEN: f32 = 6.75;
/// What a phase later is worth.
const DISCOUNT: f32 = 0.93;
/// In points of thick armor.
const INNER_DAMAGE: f32 = 4.0;
const LOST_CONTROL: f32 = 12.0;

pub(super) struct Lookahead {
    /// Its dice are a forecast's, never the match's.
    scratch: Match,
}

/// A car in a rehearsal.
struct Part<'a> {
    pilot: Pilot,
    plan: &'a Plan,
    target: PlayerId,
}

impl Lookahead {
    pub(super) fn new(scratch: Match) -> Self {
        Self { scratch }
    }

    /// The plans worth having, the best first.
    pub(super) fn plans(
        &mut self,
        seen: &Snapshot,
        pilot: &Pilot,
        car: VehicleId,
        mut situation: Situation,
        (kept, dice): (Option<Idea>, &mut Dice),
    ) -> Vec<Plan> {
        let personality = situation.personality;

        let is_worth_reading = |&rival: &VehicleId| {
            seen.car(rival).place.pose.at.distance(seen.car(car).place.pose.at) < WORTH_READING
        };
        let rival = situation
            .target
            .and_then(Body::car)
            .filter(is_worth_reading)
            .filter(|_| situation.waypoints.is_empty());
        let Some((rival, their_player)) = rival.and_then(|car| Some((car, seen.player_of(car)?))) else {
            return Plan::ranked(situation.search(kept, dice), MOST_REHEARSALS);
        };
        // Worked out afresh, the rival's controls owe nothing to damage that does not show.
        self.scratch.restore(seen.state());
        let now = self.scratch.snapshot();
        let like_a_veteran =
            Personality::veteran(seen.setup.vehicle(rival), situation.has_gates, Tuning::built_in());
        let their_view = Situation::of(&now, rival, Some(Body::Car(car)), situation.map, like_a_veteran);
        let theirs = Plan::ranked(their_view.search(None, dice), 1).remove(0);
        let is_driving = now.controls(rival).dead.is_none() && !now.car(rival).motion.speed.is_reverse();
        if let Some(them) =
            situation.others.iter_mut().rfind(|other| other.id == Body::Car(rival)).filter(|_| is_driving)
        {
            them.track = theirs.steps.iter().take(PHASES_TRUSTED).map_while(|step| step.mark).collect();
        }

        let plans = Plan::ranked(situation.search(kept, dice), MOST_REHEARSALS);
        let good_enough = plans[0].score.total() - MARGIN;
        let mut shortlist: Vec<Plan> =
            plans.iter().take_while(|it| it.score.total() >= good_enough).cloned().collect();
        if shortlist.iter().all(|plan| plan.begins_like(&plans[0])) {
            return plans;
        }
        let their_pilot = Pilot::new(&now, their_player);
        let duelists = [car, rival].map(|id| Duelist::of(&now, id, car).judged_by(&personality, false));
        for plan in &mut shortlist {
            let parts = [
                Part { pilot: pilot.clone(), plan, target: their_player },
                Part { pilot: their_pilot.clone(), plan: &theirs, target: pilot.player() },
            ];
            let [taken, dealt] = self.rehearse(&now, parts, &duelists);
            plan.score[Motive::Shot] += HARM_DEALT * dealt;
            plan.score[Motive::Cover] -=
                HARM_TAKEN * personality[Weight::SelfRegard] * situation.caution * taken;
        }
        Plan::ranked(shortlist, MOST_REHEARSALS)
    }

    /// The harm that each of two cars can expect if they follow their plans.
    fn rehearse(&mut self, from: &Snapshot, mut parts: [Part; 2], duelists: &[Duelist; 2]) -> [f32; 2] {
        self.scratch.restore(from.state());
        let (mut now, mut harm, mut weight) = (from.clone(), [0.0; 2], 1.0);
        for ahead in 0..PHASES_REHEARSED {
            let mut orders = Vec::new();
            for Part { pilot, plan, target } in &mut parts {
                plan.steer(pilot, ahead);
                orders.extend(pilot.orders(&now));
                if let Some(car) = pilot.car().filter(|&car| now.has_action(car)) {
                    orders.extend(shooting::shots(
                        &now,
                        pilot,
                        car,
                        Some(*target),
                        shooting::worth_a_shot(&now),
                        true,
                    ));
                }
            }
            self.scratch.advance(&orders, |events| {
                for (harm, victim) in harm.iter_mut().zip(duelists) {
                    *harm +=
                        weight * events.iter().map(|event| expected_harm(event, victim, &now)).sum::<f32>();
                }
            });
            if self.scratch.verdict().is_some() {
                break;
            }
            (now, weight) = (self.scratch.snapshot(), weight * DISCOUNT);
        }
        harm
    }
}

/// In a rehearsal every shot misses and control is kept, so each counts by its odds instead.
fn expected_harm(event: &Event, victim: &Duelist, now: &Snapshot) -> f32 {
    match event {
        Event::Fired { car, weapon, target, spot, odds, .. } if *target == victim.id => {
            let tenderness = victim.tenderness(spot.face().map_or(Face::Under, |it| it.1));
            odds.chance().0 * now.setup.vehicle(*car).weapons[weapon.0].typical_damage() * tenderness
        }
        Event::Damaged { who, item, lost, .. } if now.player_of(*who) == now.side_of(victim.id) => {
            lost.0 as f32 * if let Item::Armor(face) = item { victim.tenderness(*face) } else { INNER_DAMAGE }
        }
        Event::Strained { who: Who::Car(car), roll: Some(roll), .. } if Body::Car(*car) == victim.id => {
            roll.check.chance().otherwise().0 * LOST_CONTROL
        }
        _ => 0.0,
    }
}
