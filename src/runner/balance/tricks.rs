//! The lazy ways to play, which a good event has to punish.

use crate::ai::{Driver, Mind, Pilot, Tactician};
use crate::character::Ability;
use crate::rules::{Chance, Speed};
use crate::sim::{Frame, Order, PlayerId, Snapshot, Steering};

/// As a person's guns are set, in a knockout and among gates.
const AT_WILL: [Chance; 2] = [Chance(0.416), Chance(0.166)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trick {
    /// Stop, fire at will, and throw any fireballs.
    Park,
    /// Steer for the rival at 50 mph, and fire at will.
    Charge,
    /// Drive for the gates as a veteran does, and never fight.
    Run,
}

struct Lazy {
    trick: Trick,
    pilot: Pilot,
}

impl Trick {
    pub(crate) fn driver(self, now: &Snapshot, player: PlayerId) -> Box<dyn Driver> {
        let mut pilot = Pilot::new(now, player);
        pilot
            .guns
            .triggers
            .iter_mut()
            .for_each(|it| it.at_will = Some(AT_WILL[usize::from(now.gates().is_some())]));
        match self {
            Self::Run => Box::new(Tactician::new(now, player).pacifist()),
            trick => Box::new(Lazy { trick, pilot }),
        }
    }
}

impl Driver for Lazy {
    fn orders(&mut self, seen: &Snapshot) -> Vec<Order> {
        let (player, person) = (self.pilot.player(), self.pilot.person());
        self.pilot.guns.keep_a_target(seen, person);
        if self.trick == Trick::Park {
            self.pilot.wanted_speed = Speed::ZERO;
            if seen.tick().starts_turn()
                && seen.setup.character(player).powers().any(|it| it == Ability::Fireball)
            {
                self.pilot.powers = Default::default();
                self.pilot.powers.press(Ability::Fireball);
            }
        } else if !self.pilot.is_backing_out() {
            (self.pilot.standing.chase, self.pilot.standing.mind_walls) = (seen.rivals(player).next(), true);
            (self.pilot.standing.rams, self.pilot.wanted_speed) = (true, Speed::mph(50));
        }
        self.pilot.orders(seen)
    }

    fn observe(&mut self, frame: &Frame) {
        self.pilot.observe(frame);
    }

    fn mind(&self) -> Mind {
        Mind::Human { pilot: self.pilot.clone() }
    }
}
