//! Turns a contact into a collision: damage, new speeds, concussion and the hazard (BAS-38 to BAS-42, BAS-44).

use bevy::math::Vec2;

use crate::arena::Footprint;
use crate::garage::Perk;
use crate::rules::collision::{self, DamageModifier, Impact, Kind, Party};
use crate::rules::{Check, DamageDice, Degrees, Difficulty, Face, Points, Pose, Purpose, Speed, Way};
use crate::sim::collisions::sweeps::along_surface;
use crate::sim::damage::Damage;
use crate::sim::driving::gait::Slide;
use crate::sim::driving::grip::Strain;
use crate::sim::{Body, Cause, Event, Trouble, VehicleId, Who};

/// CMP-26.
const STEAMROLLERS_FROM: i32 = 3;
/// BAS-14.
const BOOTLEGGER_SPEED: Speed = Speed::mph(15);

/// How the moving car goes on after a contact.
#[derive(Clone, Copy)]
pub(crate) enum Aftermath {
    Halt,
    /// What it hit is gone.
    Through,
    /// Along the surface, at its full pace.
    Along,
    /// It gives way, keeping only the part of its move that leads past.
    Slip,
    Push(VehicleId),
}

/// A contact. The moving vehicle comes first, and the normal points from it.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub parties: [Party; 2],
    pub normal: Vec2,
    pub at: Vec2,
}

/// One car's side of a collision.
#[derive(Clone, Copy)]
pub(crate) struct Struck {
    pub id: VehicleId,
    pub before: Party,
    /// From the car into what it met.
    pub normal: Vec2,
    pub kind: Kind,
    pub collision_speed: Speed,
    pub speed_after: Speed,
}

impl Damage<'_, '_> {
    /// Resolves a contact made by the moving car `id`, going along `course`.
    pub(crate) fn collide(&mut self, id: VehicleId, other: Body, normal: Vec2, course: Degrees) -> Aftermath {
        let own = self.footprint(Body::Car(id));
        let meeting = self.meeting(id, own, other, normal, course);
        match other {
            Body::Car(other) => self.meet_car([id, other], meeting),
            _ => {
                let aftermath = self.meet_fixed(id, other, meeting);
                if matches!(aftermath, Aftermath::Along) {
                    self.turn_parallel(id, course, normal, true);
                }
                aftermath
            }
        }
    }

    /// The same for a trailer, which turns nothing and pushes nothing.
    pub(crate) fn collide_with_trailer(
        &mut self,
        id: VehicleId,
        trailer: Footprint,
        other: Body,
        normal: Vec2,
        course: Degrees,
    ) {
        let meeting = self.meeting(id, trailer, other, normal, course);
        match other {
            Body::Car(other) => drop(self.ram_once([id, other], meeting)),
            _ => drop(self.meet_fixed(id, other, meeting)),
        }
    }

    fn meeting(&self, id: VehicleId, own: Footprint, other: Body, normal: Vec2, course: Degrees) -> Meeting {
        let (theirs, mover) = (self.footprint_facing(other, own), Party { course, ..self.party(id, own) });
        let other = if let Body::Car(other) = other { self.party(other, theirs) } else { mover };
        Meeting { parties: [mover, other], normal, at: own.touch_point(theirs, normal) }
    }

    /// With whether it is a new collision. `None` when they are not closing.
    fn ram_once(&mut self, ids: [VehicleId; 2], meeting: Meeting) -> Option<(Impact, bool)> {
        let impact = collision::impact(meeting.parties, meeting.normal)?;
        let is_new = self.meet(ids[0], Body::Car(ids[1]));
        if is_new {
            self.ram(ids, meeting, impact);
        }
        Some((impact, is_new))
    }

    fn meet_car(&mut self, ids: [VehicleId; 2], meeting: Meeting) -> Aftermath {
        let Some((impact, is_new)) = self.ram_once(ids, meeting) else { return Aftermath::Slip };
        let Meeting { parties, normal, .. } = meeting;
        if impact.kind == Kind::Sideswipe {
            self.turn_parallel(ids[impact.rammer], parties[impact.rammer].course, normal, impact.rammer == 0);
        }
        match impact.kind {
            Kind::HeadOn | Kind::Pin => Aftermath::Push(ids[1]),
            _ if impact.rammer != 0 => Aftermath::Slip,
            Kind::Sideswipe => Aftermath::Along,
            Kind::RearEnd if is_new => Aftermath::Halt,
            Kind::RearEnd | Kind::TBone => Aftermath::Push(ids[1]),
        }
    }

    fn ram(&mut self, ids: [VehicleId; 2], Meeting { parties, normal, at }: Meeting, impact: Impact) {
        let Impact { kind, speed, rammer, faces, mut speeds_after } = impact;
        let roll = self.roll_ram(ids[rammer], Body::Car(ids[1 - rammer]), (kind, speed), (faces[rammer], at));
        let builds = ids.map(|id| self.design(id).build);
        let has_lost_its_trailer = self.loose_trailer(ids[rammer]).is_some();
        let steamroller = builds[rammer]
            .steamrollers(builds[1 - rammer])
            .filter(|_| !has_lost_its_trailer)
            .filter(|_| self.dice.total(1, Purpose::Wear) >= STEAMROLLERS_FROM);
        if steamroller.is_some() {
            speeds_after[1 - rammer] = Speed::ZERO;
            self.log.befall(ids[1 - rammer], Trouble::Steamrollered);
        }
        let plated = [0, 1].map(|side| self.is_plated(ids[side], faces[side]));
        let sides = [rammer, 1 - rammer];
        for own in sides {
            let spikes = self.roll_spikes(ids[1 - own], faces[1 - own]);
            let damage = collision::with_ramplates(
                parties[1 - own].modifier.times(roll + spikes),
                plated[own],
                plated[1 - own],
            );
            let damage = if steamroller.is_some() && own != rammer { damage + damage } else { damage };
            self.crush_at(
                ids[own],
                at + [normal, -normal][own],
                faces[own],
                damage,
                self.crews.controller(ids[1 - own]),
            );
        }
        for own in sides {
            let whose_change = if kind == Kind::TBone { rammer } else { own };
            let struck = Struck {
                id: ids[own],
                before: parties[own],
                normal: [normal, -normal][own],
                kind,
                collision_speed: speed,
                speed_after: speeds_after[own],
            };
            self.reel(struck, (parties[whose_change].speed - speeds_after[whose_change]).abs());
        }
        if let Some(hazard) = steamroller {
            self.hazard(ids[rammer], Cause::Steamroller, hazard);
        }
    }

    pub(crate) fn roll_ram(
        &mut self,
        car: VehicleId,
        with: Body,
        (kind, speed): (Kind, Speed),
        (face, at): (Face, Vec2),
    ) -> Points {
        let dice = collision::ram_dice(speed);
        let roll = dice.roll(&mut self.dice);
        self.hulls[car].has_rammed = true;
        self.log.push(Event::Collided { who: Who::Car(car), with, kind, speed, dice, roll, face, at });
        roll
    }

    /// Sets the new speed, checks concussion, and applies the hazard.
    pub(crate) fn reel(&mut self, struck: Struck, concussion_change: Speed) {
        let Struck { id, before, kind, speed_after, .. } = struck;
        if speed_after != before.speed {
            let motion = &mut self.motions[id];
            motion.speed = motion.speed.with_size(speed_after);
        }
        if self.stage.concussion {
            self.concuss(id, concussion_change);
        }
        let sideswipe = kind == Kind::Sideswipe;
        let jolt = if sideswipe { struck.collision_speed } else { before.speed - speed_after };
        let stunned =
            if self.crews.in_seat(id, 0).is_some_and(|it| it.is_stunned(self.now())) { 2 } else { 0 };
        let difficulty = self.on_this_surface(
            id,
            collision::hazard(jolt) + Difficulty(stunned) + self.design(id).build.class.skittishness(),
        );
        let contact_side = Way::of(before.course.direction().perp_dot(struck.normal));
        let strain = Strain {
            speed: before.speed,
            course: before.course,
            tail: sideswipe.then_some(contact_side.opposite()),
            ..self.plain_strain(id, Cause::Collision, difficulty)
        };
        self.clip_a_rotor_or_wing(id, struck.collision_speed);
        self.strain(id, strain);
    }

    /// BAS-42, CMP-23.
    fn concuss(&mut self, id: VehicleId, change: Speed) {
        let (now, roll_cage) = (self.now(), self.design(id).roll_cage);
        for (seat, occupant) in self.crews.ids_aboard(id) {
            let person = *self.crews.get(occupant);
            let help =
                [self.design(id).crew[seat].safety_seat, person.worn.cushions, roll_cage].map(i32::from);
            let needs = change.tens() - help.iter().sum::<i32>();
            if needs <= 2 || !person.is_conscious() || person.is_desolid() {
                continue;
            }
            let roll = Check::two_dice(needs).roll(&mut self.dice, Purpose::Concussion);
            if !roll.passed() {
                let through = now.later(roll.shortfall() as u32).max(now.turn_end());
                self.crews.get_mut(occupant).stunned_through = person.stunned_through.max(through);
            }
            self.log.push(Event::Concussion { car: id, seat, roll });
        }
    }

    /// After a sideswipe, the rammer runs parallel to the face that it touched (BAS-40).
    fn turn_parallel(&mut self, id: VehicleId, course: Degrees, normal: Vec2, is_moving: bool) {
        let parallel = Degrees::of(along_surface(normal, course.direction()));
        let gait = &mut *self.gaits.of_mut(id);
        for old_course in gait
            .slide
            .course_mut()
            .into_iter()
            .chain(gait.looming.as_mut().map(|looming| &mut looming.course))
        {
            *old_course = parallel;
        }
        // A rig would be folded by it.
        if matches!(gait.slide, Slide::None | Slide::Skid { .. })
            && self.places[id]
                .hitched()
                .is_none_or(|it| it.pose.heading.to(parallel).abs() < Degrees::RIGHT_ANGLE)
        {
            let pose = self.places[id].pose;
            let wanted = Pose::new(pose.at, parallel)
                .traveling(pose.heading.to(parallel).abs() > Degrees::RIGHT_ANGLE);
            if is_moving {
                self.place(id, wanted);
            } else {
                self.shift(id, wanted);
            }
        }
    }

    /// `piece` is the vehicle's own footprint, or its trailer's.
    pub(crate) fn party(&self, id: VehicleId, piece: Footprint) -> Party {
        let bootlegging = matches!(self.gaits.of(id).slide, Slide::Bootlegger { .. });
        Party {
            heading: piece.pose.heading,
            course: self
                .gaits
                .of(id)
                .slide
                .course()
                .unwrap_or(piece.pose.traveling(self.motions[id].speed.is_reverse()).heading),
            speed: if bootlegging { BOOTLEGGER_SPEED } else { self.motions[id].speed.abs() },
            modifier: DamageModifier::of_vehicle(self.weight(id)),
        }
    }

    /// BAS-96.
    pub(super) fn roll_spikes(&mut self, id: VehicleId, face: Face) -> Points {
        DamageDice::new(self.design(id).has(Perk::BumperSpikes(face)).into(), 0).roll(&mut self.dice)
    }

    /// A ramplate is lost with the front armor.
    pub(crate) fn is_plated(&self, id: VehicleId, face: Face) -> bool {
        face == Face::Front && self.design(id).ramplate && self.hulls[id].armor.front.any()
    }
}
