//! Looking ahead by playing the real game in a scratch match, with rivals holding course or doing as expected.

use std::sync::Arc;

use crate::garage::PartId;
use crate::rules::chart::PHASES;
use crate::rules::crash::{self, Mishap, Table};
use crate::rules::{Chance, Dice, Forced};
use crate::sim::Exchange;
use crate::sim::{
    Attempt, Casting, Cause, Command, Event, Frame, Match, Order, PersonId, PlayerId, Refusal, Setup, Shot,
    Snapshot, Target, Wielding,
};

/// How many phases a lost roll is followed for: long enough for any result to show itself.
const AFTERMATH_PHASES: usize = 4;

/// Something that gives one player's orders, phase by phase, and can be copied to try a future.
pub(crate) trait Steering: Clone {
    fn player(&self) -> PlayerId;
    fn orders(&mut self, now: &Snapshot) -> Vec<Order>;
    /// Learns which of its orders were carried out.
    fn observe(&mut self, frame: &Frame);
}

pub(crate) struct Forecaster {
    scratch: Match,
    /// What each of the other players is taken to do.
    pub expects: fn(&Snapshot, PlayerId) -> Vec<Order>,
}

/// The future in which every control roll that can be kept is kept.
pub(crate) struct Forecast {
    pub frames: Vec<Frame>,
    pub risks: Vec<Risk>,
}

impl Forecast {
    /// The chance of keeping control all the way.
    pub(crate) fn holds(&self) -> Chance {
        self.risks.iter().fold(Chance::SURE, |all, risk| all.and(risk.holds))
    }
}

/// A control roll on the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Risk {
    /// An index into the forecast's frames.
    pub frame: usize,
    pub cause: Cause,
    pub holds: Chance,
    /// How many control rolls, of any car, come before it.
    rolls_before: usize,
    table: Table,
    modifier: i32,
}

/// One way in which a risk can go wrong.
pub(crate) struct Branch {
    pub mishap: Mishap,
    pub chance: Chance,
    /// From the phase of the roll on, for the likeliest dice that give this mishap.
    pub frames: Vec<Frame>,
}

impl Forecaster {
    pub(crate) fn new(setup: Arc<Setup>) -> Self {
        Self { scratch: Match::start(setup).0, expects: |_, _| Vec::new() }
    }

    /// Looks as far ahead as so many `phases` take when turns are not split. `steering` is left as it would be
    /// at the end, so pass a copy.
    pub(crate) fn forecast(
        &mut self,
        from: &Snapshot,
        steering: &mut impl Steering,
        phases: usize,
    ) -> Forecast {
        let phases = phases * (from.state().span.phases_a_turn() / PHASES) as usize;
        let frames =
            self.play(from, steering, phases, Forced { lose_control_after: None, crash: 7, fishtail: 7 });
        let events = frames
            .iter()
            .enumerate()
            .flat_map(|(frame, all)| all.events.iter().map(move |event| (frame, event)));
        let rolls = events.filter_map(|(frame, event)| match event {
            Event::Strained { who, cause, roll: Some(roll), table, modifier, .. } => {
                let holds = roll.check.chance();
                Some((
                    frames[frame].player_of(*who),
                    Risk { frame, cause: *cause, holds, rolls_before: 0, table: *table, modifier: *modifier },
                ))
            }
            _ => None,
        });
        let own = rolls.enumerate().filter(|(_, (player, _))| *player == Some(steering.player()));
        let risks = own.map(|(rolls_before, (_, risk))| Risk { rolls_before, ..risk }).collect();
        Forecast { frames, risks }
    }

    /// The state in which the last forecast ended.
    pub(crate) fn reached(&mut self) -> Snapshot {
        self.scratch.snapshot()
    }

    /// What each side could do to the other in each of the first so many frames of that forecast.
    pub(crate) fn exchanges(
        &mut self,
        from: &Snapshot,
        steering: &impl Steering,
        target: Option<Target>,
        frames: usize,
    ) -> Vec<Exchange> {
        self.rewind(from, Forced::default());
        let (mut steering, mut all) = (steering.clone(), Vec::new());
        while all.len() < frames && self.scratch.verdict().is_none() {
            let orders = driving_orders(&mut steering, &self.scratch.snapshot(), self.expects);
            self.scratch.play_phase(&orders);
            all.push(self.scratch.gunnery().exchange(steering.player(), target, all.len() + 1));
            let Some(frame) = self.scratch.end_phase() else { break };
            steering.observe(&frame);
        }
        all
    }

    /// Every way of failing a risk that [`Self::forecast`] found, each with its exact chance.
    pub(crate) fn fan(&mut self, from: &Snapshot, steering: &impl Steering, risk: Risk) -> Vec<Branch> {
        let branch = |prospect: crash::Prospect| {
            let dice = Forced { lose_control_after: Some(risk.rolls_before), ..prospect.dice };
            let mut frames = self.play(from, &mut steering.clone(), risk.frame + 1 + AFTERMATH_PHASES, dice);
            frames.drain(..risk.frame.min(frames.len()));
            Branch { mishap: prospect.mishap, chance: risk.holds.otherwise().and(prospect.chance), frames }
        };
        crash::prospects(risk.table, risk.modifier).into_iter().map(branch).collect()
    }

    /// Each weapon's shot after the coming phase's movement, and whether it could be taken then.
    pub(crate) fn shots(
        &mut self,
        from: &Snapshot,
        steering: &impl Steering,
        target: Option<Target>,
    ) -> Vec<Sighting> {
        self.rewind(from, Forced::default());
        self.scratch.play_phase(&driving_orders(&mut steering.clone(), from, self.expects));
        let gunnery = self.scratch.gunnery();
        let Some(id) = gunnery.crews.car_of(steering.player()) else { return Vec::new() };
        let design = gunnery.design(id);
        let sighting = |weapon: PartId| {
            let ready = gunnery.ready_to_aim(id, weapon);
            let shot = gunnery.arsenals[id].in_order(design, &gunnery.hulls[id], weapon).and_then(|()| {
                let next_up = gunnery.gunners(id).next();
                let gunner = ready.ok().or(next_up).ok_or(Refusal::NoGunner)?;
                let is_dropper = design.weapons[weapon.0].is_dropper();
                gunnery.aim(
                    &gunner,
                    weapon,
                    target.ok_or(if is_dropper { Refusal::NeedsNoAim } else { Refusal::NoSuchTarget })?,
                )
            });
            Sighting { shot, waits: ready.err() }
        };
        design.weapon_ids().map(sighting).collect()
    }

    /// The attempt that a power would be, in the phase that [`Self::shots`] has just played.
    pub(crate) fn attempt(&mut self, player: PlayerId, casting: Casting) -> Result<Attempt, Refusal> {
        self.scratch.gunnery().attempt(player, casting)
    }

    /// Likewise for a piece of gear.
    pub(crate) fn try_out(&mut self, person: PersonId, wielding: Wielding) -> Result<Attempt, Refusal> {
        self.scratch.gunnery().try_out(person, wielding)
    }

    fn play(
        &mut self,
        from: &Snapshot,
        steering: &mut impl Steering,
        phases: usize,
        dice: Forced,
    ) -> Vec<Frame> {
        self.rewind(from, dice);
        let mut frames = Vec::new();
        while frames.len() < phases && self.scratch.verdict().is_none() {
            let orders = driving_orders(steering, &self.scratch.snapshot(), self.expects);
            let Some(frame) = self.scratch.step(&orders) else { break };
            steering.observe(&frame);
            frames.push(frame);
        }
        frames
    }

    fn rewind(&mut self, from: &Snapshot, dice: Forced) {
        self.scratch.restore(from.state());
        *self.scratch.world.resource_mut::<Dice>() = Dice::Forced(dice);
    }
}

/// What a weapon can see.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub shot: Result<Shot, Refusal>,
    /// Why it cannot be fired in the coming phase, even with a shot.
    pub waits: Option<Refusal>,
}

fn driving_orders(
    steering: &mut impl Steering,
    now: &Snapshot,
    expects: fn(&Snapshot, PlayerId) -> Vec<Order>,
) -> Vec<Order> {
    let mut orders = steering.orders(now);
    orders
        .extend(now.setup.player_ids().filter(|&it| it != steering.player()).flat_map(|it| expects(now, it)));
    orders.retain(|order| {
        matches!(
            order.command,
            Command::Speed(_)
                | Command::Maneuver { .. }
                | Command::Climb(_)
                | Command::Strafe(_)
                | Command::Use(_)
                | Command::Herd(_)
                | Command::Lapse(_)
                | Command::Foot(_)
        )
    });
    orders
}
