//! Choosing which of the crew the keys are for, and getting them out of cars and into them.

use super::cards::Card;
use super::cockpit::Cockpit;
use crate::files::sentence;
use crate::replay::narration::{name, role_name};
use crate::rules::on_foot::jump_dice;
use crate::sim::{PersonId, Shell, VehicleId, Whereabouts};

impl Cockpit {
    /// Those worth choosing between: none for a lone driver, or for gunners who have nothing but the car's guns.
    pub(super) fn crew(&self) -> Vec<PersonId> {
        let crew: Vec<PersonId> =
            self.seen.crew(self.player()).filter(|it| it.is_conscious()).map(|it| it.id).collect();
        let has_a_part = |&id: &PersonId| {
            !id.is_driver() && (self.seen.setup.on_foot || !self.seen.setup.pack(id).0.is_empty())
        };
        if crew.len() > 1 && crew.iter().any(has_a_part) { crew } else { Vec::new() }
    }

    /// Whoever is left goes on with what they were told, but for keys that were being held.
    pub(super) fn choose(&mut self, id: PersonId) {
        (self.pilot.wishes_mut().on_foot.way, self.pilot.hold) = (None, None);
        (self.pilot.chosen, self.selected) = (id.index(), 0);
        self.close_menus();
        self.keep_preview_fresh();
    }

    pub(super) fn next_person(&self) -> Option<PersonId> {
        let crew = self.crew();
        crew.iter().find(|it| it.index() > self.pilot.chosen).or(crew.first()).copied()
    }

    pub(super) fn person_card(&self, id: PersonId) -> Card {
        let (person, wishes) = (self.seen.person(id), &self.pilot.crew[id.index()].on_foot);
        let outlook = match person.whereabouts {
            Whereabouts::Afoot(walker) if walker.posture.door().is_some() => "climbing in",
            Whereabouts::Afoot(walker) if !walker.is_in_play() => "parachuting",
            Whereabouts::Afoot(_) => "on foot",
            _ if wishes.bails_out => "getting out",
            Whereabouts::Aboard { seat, .. } if seat == 0 || person.standing_in => "at the wheel",
            Whereabouts::Aboard { .. } => "aboard",
        };
        Card {
            title: sentence(role_name(&self.seen.setup, id)),
            outlook: outlook.to_owned(),
            is_pressed: id == self.pilot.person(),
            about: "The keys, the hand weapons and the door are for whoever is lit. The others carry on as \
                    they were told."
                .to_owned(),
            ..Card::default()
        }
    }

    fn nearest_door(&self, id: PersonId) -> Option<VehicleId> {
        let distance = |car: &VehicleId| self.seen.car(*car).place.pose.at.distance(self.seen.pose_of(id).at);
        self.seen.boardable(id).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn can_eject(&self) -> bool {
        let seat = |car| self.seen.setup.vehicle(car).crew.get(self.pilot.person().index());
        self.controls().is_some_and(|it| it.lift().is_in_flight())
            && self.car().and_then(seat).is_some_and(|it| it.ejects)
    }

    /// A second press takes it back. `with_everyone` has the rest of the crew do the same.
    pub(super) fn use_the_door(&mut self, with_everyone: bool) {
        let (chosen, wishes) = (self.pilot.person(), &self.pilot.wishes().on_foot);
        let is_in_flight = self.controls().is_some_and(|it| it.lift().is_in_flight());
        let may_leave = if is_in_flight { self.can_eject() } else { self.seen.setup.on_foot };
        let bails_out = self.walker().is_none() && may_leave && !wishes.bails_out;
        let boards = self.nearest_door(chosen).filter(|_| wishes.boards.is_none());
        for id in self.seen.setup.crew(self.player()).filter(|&id| with_everyone || id == chosen) {
            let (is_afoot, wishes) =
                (self.seen.walker(id).is_some(), &mut self.pilot.crew[id.index()].on_foot);
            (wishes.bails_out, wishes.boards) = (bails_out && !is_afoot, boards.filter(|_| is_afoot));
        }
    }

    pub(super) fn door_card(&self) -> Card {
        let (person, wishes) = (self.person(), &self.pilot.wishes().on_foot);
        let everyone = if self.crew().is_empty() { "" } else { " With [Shift], the whole crew does." };
        let (title, outlook, about) =
            match (person.whereabouts.car(), wishes.boards.or(self.nearest_door(person.id))) {
                (Some(_), _) if self.can_eject() => (
                    if self.seen.setup.on_foot { "Eject" } else { "Eject, and lose" }.to_owned(),
                    String::new(),
                    "Leave by parachute, and land unhurt in 3 seconds.",
                ),
                (Some(car), _) => {
                    let title = if self.crew().is_empty() {
                        "Bail out".to_owned()
                    } else {
                        format!("Send {} out", role_name(&self.seen.setup, person.id))
                    };
                    (
                        title,
                        self.cost_of_jumping(car),
                        "Jump out and fight on foot. Above 10 mph it hurts, and a person has 3 points.",
                    )
                }
                (None, Some(car)) => (
                    self.way_in(car),
                    String::new(),
                    "Run to it and climb in. That takes 3 seconds, and starting an empty car 3 more.",
                ),
                (None, None) => return Card::default(),
            };
        Card {
            title,
            outlook,
            is_pressed: wishes.bails_out || wishes.boards.is_some(),
            about: format!("{about}{everyone}"),
            ..Card::default()
        }
    }

    fn cost_of_jumping(&self, car: VehicleId) -> String {
        let controls = self.seen.controls(car);
        let dice = jump_dice(controls.speed, controls.footing.surface.is_loose());
        match self.seen.car(car).hull.shell {
            _ if controls.lift().is_in_flight() => "only by ejection seat".to_owned(),
            Shell::UpFrom(due) if self.pilot.wishes().on_foot.bails_out => {
                format!("lifting the shell, {}", self.time_until(due))
            }
            _ if dice.dice > 0 => format!("{dice} damage at this speed"),
            _ => String::new(),
        }
    }

    fn way_in(&self, car: VehicleId) -> String {
        match self.seen.player_of(car) {
            Some(owner) if owner == self.player() => "Get back in".to_owned(),
            Some(owner) if self.seen.is_manned(car) => format!("Ride with {}", name(&self.seen.setup, owner)),
            Some(owner) => format!("Take {}'s car", name(&self.seen.setup, owner)),
            None => format!("Take the {}", self.seen.setup.vehicle(car).name),
        }
    }
}
