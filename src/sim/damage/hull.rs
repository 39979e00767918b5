//! What is left of a car's armor, parts and ammunition (BAS-22, BAS-55).

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::garage::{PartId, PartKind, Perk, Vehicle};
use crate::rules::aero::Aero;
use crate::rules::armor::Material;
use crate::rules::{Class, Corner, Face, Faces, Handling, Points, RuleSet, Section};
use crate::sim::damage::engines::Engine;
use crate::sim::{Body, Refusal, Shell};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hull {
    /// Of all layers together.
    pub armor: Faces<Points>,
    /// In the order of the design's parts.
    pub parts: SmallVec<[Points; 12]>,
    pub resting_on: Face,
    /// The corners whose last wheel has been shot away with its tire.
    pub lost_wheels: Vec<Corner>,
    /// What is left of each layer of armor but the innermost.
    #[serde(default)]
    pub outer: Vec<Faces<Points>>,
    #[serde(default)]
    pub lost_pods: Vec<Face>,
    #[serde(default)]
    pub has_rolled: bool,
    #[serde(default)]
    pub has_rammed: bool,
    #[serde(default)]
    pub engine: Engine,
    #[serde(default)]
    pub shell: Shell,
}

/// One layer of the armor on one face.
#[derive(Clone, Copy)]
pub(crate) struct ArmorLayer {
    /// Counted from the outside.
    pub index: usize,
    pub material: Material,
    pub left: Points,
}

impl Hull {
    pub(crate) fn new(design: &Vehicle) -> Self {
        let parts = design.parts.iter().map(|part| part.strength).collect();
        Self {
            armor: design.armor,
            parts,
            resting_on: Face::Under,
            lost_wheels: Vec::new(),
            outer: design.outer_armor.iter().map(|layer| layer.points).collect(),
            lost_pods: Vec::new(),
            has_rolled: false,
            has_rammed: false,
            engine: Engine::default(),
            shell: Shell::Down,
        }
    }

    /// Those that have points left, the outermost first.
    pub(crate) fn layers(&self, design: &Vehicle, face: Face) -> impl Iterator<Item = ArmorLayer> {
        let outer =
            design.outer_armor.iter().zip(&self.outer).map(move |(layer, left)| (layer.material, left[face]));
        let innermost = (design.material, self.armor[face] - outer.clone().map(|(_, left)| left).sum());
        let layers = outer.chain([innermost]).enumerate().map(|(index, (material, left))| ArmorLayer {
            index,
            material,
            left,
        });
        let is_lifted = self.shell != Shell::Down && matches!(face, Face::Front | Face::Left | Face::Right);
        layers.filter(move |layer| layer.left.any() && !is_lifted)
    }

    pub(crate) fn has_pod(&self, design: &Vehicle, face: Face) -> bool {
        design.pods.iter().any(|pod| pod.face == face) && !self.lost_pods.contains(&face)
    }

    /// Under `cornell`, a device is lost with the armor that it is on, or in a roll (COR-14).
    pub(crate) fn aero(&self, design: &Vehicle, rules: RuleSet) -> Aero {
        let stands = |face: Face| self.armor[face].any() || !design.armor[face].any();
        design.aero(|perk| match perk {
            Perk::Windshell => rules == RuleSet::Classic && !self.has_lost(design, PartKind::Windshell),
            _ if rules == RuleSet::Classic => true,
            Perk::Tunnels => stands(Face::Under),
            _ if self.has_rolled => false,
            Perk::Skirts => stands(Face::Left) && stands(Face::Right),
            Perk::FrontWing => stands(Face::Front) && !self.has_rammed,
            Perk::Airdam => stands(Face::Front),
            _ => stands(Face::Back),
        })
    }

    /// Whether every part still works, as in most of a fight. It saves looking for any one of them.
    fn is_whole(&self) -> bool {
        self.parts.iter().fold(true, |all, left| all & left.any())
    }

    pub(crate) fn is_upright(&self) -> bool {
        self.resting_on == Face::Under
    }

    pub(crate) fn working(
        &self,
        design: &Vehicle,
        wanted: impl Fn(PartKind) -> bool,
    ) -> impl Iterator<Item = PartId> {
        design.parts_where(wanted).filter(|part| self.parts[part.0].any())
    }

    /// Whether it had such a part, and has it no longer.
    pub(crate) fn has_lost(&self, design: &Vehicle, kind: PartKind) -> bool {
        !self.is_whole() && design.part(kind).is_some_and(|part| !self.parts[part.0].any())
    }

    pub(crate) fn has_tire(&self, design: &Vehicle, corner: Corner) -> bool {
        self.has_tire_on(design, Section::Main, corner)
    }

    pub(crate) fn has_tire_on(&self, design: &Vehicle, section: Section, corner: Corner) -> bool {
        self.working(design, |kind| kind == PartKind::Tire(corner))
            .any(|tire| design.parts[tire.0].section == section)
    }

    /// The corners that have lost their last tire: its own, and those of a sidecar or a trailer that it still has.
    fn bare_corners(&self, design: &Vehicle) -> [usize; 2] {
        let mut bare = [0; 2];
        if self.is_whole() {
            return bare;
        }
        for (index, part) in design.parts.iter().enumerate().filter(|(index, _)| !self.parts[*index].any()) {
            if let PartKind::Tire(corner) = part.kind
                && design.part_in(part.section, part.kind) == Some(PartId(index))
                && !self.has_tire_on(design, part.section, corner)
                && !(part.section.is_towed() && self.has_lost(design, PartKind::FifthWheel))
            {
                bare[usize::from(part.section.is_attached())] += 1;
            }
        }
        bare
    }

    /// With two corners bare, or one on a cycle or trike, there is no steering, power or brakes (BAS-22).
    pub(crate) fn is_crippled(&self, design: &Vehicle) -> bool {
        let ([own, attached], class) = (self.bare_corners(design), design.build.class);
        // BAS-34.
        let is_down = class == Class::Cycle && self.has_rolled;
        is_down || own >= if class.is_light() { 1 } else { 2 } || attached >= 2
    }

    /// BAS-08: 2 for each corner without a tire, or 3 without a wheel unless the suspension is active. BAS-108: 1
    /// without the trailer. AIR-40: 1 for each skirt, and 3 for a tail rotor.
    pub(crate) fn handling_lost(&self, design: &Vehicle, is_active: bool) -> Handling {
        if !design.build.class.has_wheels() {
            return Handling(
                self.skirts_lost(design) + 3 * i32::from(self.has_lost(design, PartKind::TailRotor)),
            );
        }
        let wheels = if is_active { 0 } else { self.lost_wheels.len() };
        let trailer = usize::from(self.has_lost(design, PartKind::FifthWheel));
        Handling((2 * self.bare_corners(design).iter().sum::<usize>() + wheels + trailer) as i32)
    }

    /// A wrecked plant or tank is dead, and so is an electric plant that lasers have drained.
    pub(crate) fn has_power(&self, design: &Vehicle, arsenal: &Arsenal) -> bool {
        let mut vital = design.parts_where(|kind| matches!(kind, PartKind::Plant | PartKind::Tank));
        (self.is_whole() || vital.all(|part| self.parts[part.0].any()))
            && !self.engine.is_dead
            && (design.gas || arsenal.charge > 0)
    }

    pub(crate) fn can_drive(&self, design: &Vehicle, arsenal: &Arsenal) -> bool {
        self.has_power(design, arsenal)
            && self.is_upright()
            && !self.is_crippled(design)
            && !self.has_lost_its_fan(design)
            && (design.build.class != Class::Helicopter || self.has_lift(design))
    }

    pub(crate) fn has_lift(&self, design: &Vehicle) -> bool {
        design.parts_where(PartKind::gives_lift).all(|it| self.parts[it.0].any())
    }

    /// Its plant and weapons, as far as they work.
    pub(crate) fn vitals(&self, design: &Vehicle) -> impl Iterator<Item = PartId> {
        self.working(design, |kind| matches!(kind, PartKind::Plant | PartKind::Weapon(_)))
    }

    /// Or its propeller.
    pub(crate) fn has_lost_its_fan(&self, design: &Vehicle) -> bool {
        !design.build.class.has_wheels()
            && [PartKind::Fan, PartKind::Propeller].into_iter().any(|it| self.has_lost(design, it))
    }

    pub(crate) fn skirts_lost(&self, design: &Vehicle) -> i32 {
        if design.build.class.has_wheels() { 0 } else { self.bare_corners(design)[0] as i32 }
    }

    /// The face that looks out to `side`, once a roll has tipped the car over (BAS-51).
    pub(crate) fn exposed(&self, side: Face) -> Face {
        match self.resting_on {
            _ if side.is_end() => side,
            Face::Top => side.opposite(),
            Face::Left | Face::Right if side == self.resting_on => Face::Top,
            Face::Left | Face::Right => Face::Under,
            _ => side,
        }
    }
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arsenal {
    pub guns: SmallVec<[Gun; 3]>,
    /// Power units for lasers (BAS-88).
    pub charge: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gun {
    pub shots: Option<u32>,
    pub automatic: bool,
    pub last_fired_turn: Option<u32>,
    /// The last thing that it was aimed at, and for how many turns running.
    pub streak: Option<(Body, i32)>,
}

impl Gun {
    /// How many turns running, up to now, it has been aimed at `target`.
    pub(crate) fn streak_at(&self, target: Body, turn: u32) -> i32 {
        match (self.streak, self.last_fired_turn) {
            (Some((last, count)), Some(fired)) if last == target && fired + 1 >= turn => count,
            _ => 0,
        }
    }
}

impl Arsenal {
    pub(crate) fn new(design: &Vehicle) -> Self {
        let guns = design.weapons.iter().map(|weapon| Gun { shots: weapon.shots, ..Gun::default() });
        Self { guns: guns.collect(), charge: design.charge }
    }

    /// Whether a weapon could fire at all, given someone to fire it.
    pub(crate) fn in_order(&self, design: &Vehicle, hull: &Hull, id: PartId) -> Result<(), Refusal> {
        let weapon = design.weapons.get(id.0).ok_or(Refusal::NoSuchWeapon)?;
        if !hull.parts[id.0].any() {
            Err(Refusal::WeaponDestroyed)
        } else if self.guns[id.0].shots == Some(0) {
            Err(Refusal::NoAmmunition)
        } else if weapon.draw > 0 && (self.charge < weapon.draw || !hull.has_power(design, self)) {
            Err(Refusal::NoCharge)
        } else if hull.resting_on == weapon.traits.pod.unwrap_or(weapon.mount.face()) {
            Err(Refusal::WeaponPinned)
        } else {
            Ok(())
        }
    }

    pub(crate) fn usable(&self, design: &Vehicle, hull: &Hull) -> impl Iterator<Item = PartId> {
        design.weapon_ids().filter(|&id| self.in_order(design, hull, id).is_ok())
    }
}
