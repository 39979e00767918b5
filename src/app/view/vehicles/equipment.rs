//! What is bolted onto a vehicle: weapons, pods, plates, wings, guards, and devices at work.

use bevy::math::Vec2;
use bevy_egui::egui::Rgba;

use super::Looks;
use super::bodies::SIDECAR;
use crate::app::view::picture::{Layer, Model, Picture, Stamp, Wisp, light};
use crate::garage::{DeviceKind, Family, PartId, PartKind, Perk};
use crate::rules::armor::Substance;
use crate::rules::{CAR_HALF, Class, Corner, Degrees, Face, Mount, Section};
use crate::sim::{CarFrame, Switch};

impl Looks<'_> {
    pub(super) fn draw_equipment(
        &self,
        picture: &mut Picture,
        section: Section,
        stamp: Stamp,
        state: Option<&CarFrame>,
    ) {
        let (vehicle, roof) = (self.vehicle, self.roof(section, stamp));
        if section.is_main() {
            // These are shaped for a car.
            let width = if vehicle.build.class == Class::Cycle { 0.09 } else { stamp.half.y };
            let like_a_car = stamp.scaled(Vec2::new(stamp.half.x, width) / CAR_HALF);
            self.draw_plating(picture, like_a_car, state);
            self.draw_trim(picture, like_a_car, state);
            self.draw_devices(picture, stamp, state);
        }
        let is_sunk =
            state.is_some() && self.switches(state).any(|it| it == (DeviceKind::PopUpTurret, Switch::Ready));
        let inside = Mount::ALL
            .map(|mount| (mount, None))
            .into_iter()
            .filter(|it| !(is_sunk && it.0 == Mount::Turret));
        let pods = vehicle
            .pods
            .iter()
            .filter(|pod| state.is_none_or(|it| !it.condition.lost_pods.contains(&pod.face)));
        for place in inside.chain(pods.flat_map(|pod| Mount::ALL.map(|mount| (mount, Some(pod.face))))) {
            self.draw_weapons(picture, stamp, (section, roof), place, state);
        }
        let is_attached = vehicle.build.first_attached() == Some(section);
        if (section.is_main() && vehicle.turret)
            || (is_attached && vehicle.attachment.as_ref().is_some_and(|it| it.turret))
        {
            picture
                .stamp(Model::named(if is_sunk { "hatch" } else { "turret" }), stamp.at(roof, self.turret));
        }
    }

    fn switches(&self, state: Option<&CarFrame>) -> impl Iterator<Item = (DeviceKind, Switch)> {
        let switches = state.map(|state| state.switches.clone()).unwrap_or_default();
        self.vehicle.devices.iter().map(|device| device.kind).zip(switches)
    }

    /// Hard armor shows as plates along each side that has it.
    fn draw_plating(&self, picture: &mut Picture, stamp: Stamp, state: Option<&CarFrame>) {
        let vehicle = self.vehicle;
        for side in
            Face::SIDES.into_iter().filter(|&side| state.map_or(vehicle.armor, |it| it.armor)[side].any())
        {
            let outer = vehicle.outer_armor.iter().find(|layer| layer.points[side].any());
            let material = outer.map_or(vehicle.material, |layer| layer.material);
            let color = match material.substance {
                Substance::Metal => Rgba::from_gray(0.28),
                Substance::Concrete => Rgba::from_rgb(0.42, 0.37, 0.28),
                Substance::Plastic if material.reflective => Rgba::WHITE,
                Substance::Plastic => continue,
            };
            let plate =
                Stamp { color, ..stamp }.at(side.normal() * (CAR_HALF - 0.035), Degrees::of(side.normal()));
            picture.stamp(
                Model::named("plate"),
                plate.scaled(Vec2::new(1.0, if side.is_end() { 0.85 } else { 1.0 })),
            );
        }
    }

    fn draw_trim(&self, picture: &mut Picture, stamp: Stamp, state: Option<&CarFrame>) {
        let vehicle = self.vehicle;
        let stands =
            |face: Face| state.is_none_or(|state| state.armor[face].any() || !vehicle.armor[face].any());
        let works = |part: PartId| state.is_none_or(|state| state.parts[part.0].any());
        let aero = vehicle.aero(|perk| perk != Perk::Windshell);
        let fitted = [
            ("spoiler", aero.spoiler && stands(Face::Back), Face::Front),
            ("airdam", aero.airdam && stands(Face::Front), Face::Front),
            ("skirts", aero.skirts && stands(Face::Left) && stands(Face::Right), Face::Front),
            ("spikes", vehicle.has(Perk::BumperSpikes(Face::Front)), Face::Front),
            ("spikes", vehicle.has(Perk::BumperSpikes(Face::Back)), Face::Back),
            ("ramplate", vehicle.ramplate && stands(Face::Front), Face::Front),
            ("booster", vehicle.parts_where(|kind| kind == PartKind::Tail).any(works), Face::Front),
        ];
        for (model, _, facing) in fitted.into_iter().filter(|it| it.1) {
            picture.stamp(Model::named(model), stamp.at(Vec2::ZERO, Degrees::of(facing.normal())));
        }
        for corner in Corner::ALL {
            if vehicle
                .parts_where(|kind| kind == PartKind::Guard(corner) || kind == PartKind::Hub(corner))
                .any(works)
            {
                picture.stamp(
                    Model::named("guard"),
                    stamp.at(corner.offset(CAR_HALF) * Vec2::new(0.6, 1.12), Degrees::ZERO),
                );
            }
        }
    }

    fn draw_devices(&self, picture: &mut Picture, stamp: Stamp, state: Option<&CarFrame>) {
        for (kind, _) in self.switches(state).filter(|(_, switch)| matches!(switch, Switch::On(_))) {
            let (color, length) = match kind {
                DeviceKind::Booster { .. } => (light(3.0, 0.9, 0.12), 1.8),
                DeviceKind::Nitrous | DeviceKind::Capacitor { .. } => (light(0.25, 0.9, 3.0), 0.9),
                DeviceKind::Chute { .. } => {
                    picture.stamp(Model::named("chute"), stamp.at(Vec2::ZERO, Degrees::ZERO));
                    continue;
                }
                _ => continue,
            };
            for (share, width, color) in
                [(1.0, 0.34, color * 0.5), (0.55, 0.14, color + light(1.0, 1.0, 1.0))]
            {
                let ends =
                    [length * share, -0.1].map(|back| stamp.point(Vec2::NEG_X * (stamp.half.x + back)));
                picture.line(Layer::Low, Wisp::Streak { tail: 1.0 }, ends, width, color);
            }
        }
    }

    /// Those that cover one arc from one place: the body, or the pod on a face.
    fn draw_weapons(
        &self,
        picture: &mut Picture,
        stamp: Stamp,
        (section, roof): (Section, Vec2),
        (mount, pod): (Mount, Option<Face>),
        state: Option<&CarFrame>,
    ) {
        let (weapons, class) = (&self.vehicle.weapons, self.vehicle.build.class);
        let is_here = |id: &PartId| {
            (weapons[id.0].traits.section, weapons[id.0].mount, weapons[id.0].traits.pod)
                == (section, mount, pod)
        };
        let here: Vec<PartId> = self.vehicle.weapon_ids().filter(is_here).collect();
        let out = if mount == Mount::Turret { self.turret.direction() } else { mount.face().normal() };
        let (base, breadth) = match pod {
            Some(face @ (Face::Left | Face::Right)) => (face.normal() * 0.32 + out * 0.14, 0.12),
            _ if pod.is_some() || mount == Mount::Turret => (roof + out * 0.22, 0.24),
            _ if section == Section::Sidecar => (SIDECAR + out * Vec2::new(0.16, 0.04), 0.1),
            _ if class.is_light() && out.y == 0.0 => (out * (stamp.half - 0.06), 0.2),
            _ => (out * (stamp.half - Vec2::new(0.11, 0.04)), 0.34),
        };
        if pod.is_some() && !here.is_empty() {
            picture.stamp(Model::named("pod"), stamp.at(base - out * 0.12, Degrees::of(out)));
        }
        let size = if class == Class::Cycle {
            0.6
        } else if out.x == 0.0 && pod.is_none() {
            0.75
        } else {
            1.0
        };
        for (place, id) in
            here.iter().enumerate().filter(|(_, id)| state.is_none_or(|state| state.parts[id.0].any()))
        {
            let pitch = (breadth / here.len() as f32).min(0.17);
            let center = base + out.perp() * (place as f32 - (here.len() - 1) as f32 / 2.0) * pitch;
            let model = Model::named(weapon_model(weapons[id.0].family));
            picture.stamp(model, stamp.at(center, Degrees::of(out)).sized(size));
        }
    }
}

pub(crate) fn weapon_model(family: Family) -> &'static str {
    match family {
        Family::Gun => "gun",
        Family::Cannon => "cannon",
        Family::Rocket => "rocket-rack",
        Family::Laser => "laser",
        Family::Flamethrower => "flamethrower",
        Family::Launcher => "launcher",
        Family::Dropper => "dropper",
        Family::Bomb => "bomb",
    }
}
