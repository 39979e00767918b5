//! Which model each section of a vehicle is drawn with.

use bevy::math::{Affine2, Vec2};

use super::Looks;
use crate::app::view::picture::{Model, Picture, Stamp};
use crate::garage::{PartKind, Perk};
use crate::rules::{CAR_HALF, Class, Degrees, Section};
use crate::sim::CarFrame;

/// The middle of a sidecar.
pub(super) const SIDECAR: Vec2 = Vec2::new(-0.02, -0.17);

impl Looks<'_> {
    /// With the stamp that fits it to its section.
    pub(super) fn body(&self, section: Section, stamp: Stamp) -> (&'static Model, Stamp) {
        let (vehicle, lengthened) = (self.vehicle, Stamp { longer: stamp.half.x - 0.5, ..stamp });
        let load = vehicle
            .attachment
            .as_ref()
            .filter(|_| section.is_attached())
            .and_then(|it| it.body.split('-').next());
        let (name, stamp) = match (vehicle.build.class, load) {
            _ if section == Section::Sidecar => ("sidecar", stamp.at(SIDECAR, Degrees::ZERO)),
            (_, Some(load)) => {
                return (
                    Model::find(&format!("{load}-load")).unwrap_or(Model::named("van-load")),
                    lengthened,
                );
            }
            (Class::Car | Class::Hovercraft | Class::Helicopter | Class::Plane, _) => {
                return (Model::find(&vehicle.body).unwrap_or(Model::named("mid-size")), stamp);
            }
            (Class::Cycle, _) => ("cycle", stamp),
            (Class::Trike, _) => ("trike", stamp),
            (Class::ReversedTrike, _) => ("reversed-trike", stamp),
            (Class::Bus, _) => ("bus", lengthened),
            (Class::Tractor | Class::TenWheeler, _) => ("truck-frame", lengthened),
        };
        (Model::named(name), stamp)
    }

    pub(super) fn draw_body(&self, picture: &mut Picture, section: Section, model: &Model, stamp: Stamp) {
        picture.stamp(model, stamp);
        if let Some(cab) = self.cab(section) {
            let at_the_nose = Affine2::from_translation(Vec2::X * (stamp.half.x - 0.5));
            picture.stamp(
                cab,
                Stamp { to_map: stamp.to_map * at_the_nose, longer: 0.0, half: CAR_HALF, ..stamp },
            );
        }
        if section.is_main() && self.vehicle.has(Perk::Windshell) {
            picture.stamp(Model::named("windshell"), stamp);
        }
    }

    /// A hovercraft's. One that is shot out has only its duct.
    pub(super) fn draw_fans(
        &self,
        picture: &mut Picture,
        model: &Model,
        stamp: Stamp,
        state: Option<&CarFrame>,
    ) {
        const MODEL_RADIUS: f32 = 0.1;
        let Some(part) = self.vehicle.part(PartKind::Fan) else { return };
        for fan in model.wheels.into_iter().flatten() {
            let turned = |angle| stamp.at(fan.at, angle).scaled(fan.size / MODEL_RADIUS);
            picture.stamp(Model::named("fan-duct"), turned(Degrees::ZERO));
            if state.is_none_or(|it| it.parts[part.0].any()) {
                picture.stamp(Model::named("fan-blades"), turned(self.blades));
            }
        }
    }

    /// Where a section's number or turret goes.
    pub(super) fn roof(&self, section: Section, stamp: Stamp) -> Vec2 {
        Vec2::X
            * self
                .cab(section)
                .map_or_else(|| self.body(section, stamp).0.roof, |cab| cab.roof + stamp.half.x - 0.5)
    }

    fn cab(&self, section: Section) -> Option<&'static Model> {
        let has_one =
            section.is_main() && matches!(self.vehicle.build.class, Class::Tractor | Class::TenWheeler);
        has_one.then(|| {
            Model::named(if self.vehicle.body.contains("longnose") { "longnose" } else { "cabover" })
        })
    }
}
