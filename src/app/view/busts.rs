//! Drivers, head and shoulders, for the menus.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Rgba};

use super::Lens;
use super::picture::{Layer, Model, Stamp};
use crate::character::{Ability, Character};
use crate::rules::{Degrees, Pose};
use crate::sim::DriverKind;

/// An inch tall.
pub(crate) struct Bust {
    model: &'static str,
    color: Rgba,
}

impl Bust {
    pub(crate) fn of_driver(kind: DriverKind, color: Color32) -> Self {
        let model = match kind {
            DriverKind::Rookie => "bust-rookie",
            DriverKind::Veteran => "bust-veteran",
            DriverKind::Ace => "bust-ace",
            _ => "bust-player",
        };
        Self { model, color: color.into() }
    }

    /// A mutant's first power shows in their face, unless that is the common Energy Blast.
    pub(crate) fn of_character(character: Option<&Character>) -> Self {
        let (model, [red, green, blue]) =
            match character.and_then(|it| it.powers().min_by_key(|&power| power == Ability::EnergyBlast)) {
                Some(Ability::Fireball) => ("bust-flame", [1.0, 0.32, 0.03]),
                Some(Ability::Tornado) => ("bust-mane", [0.25, 0.7, 0.75]),
                Some(Ability::Lightning) => ("bust-crest", [0.25, 0.55, 1.0]),
                Some(Ability::EnergyBlast) => ("bust-crest", [0.85, 0.2, 1.0]),
                Some(Ability::SmokeCloud | Ability::Desolidification) => ("bust-hood", [0.6, 0.8, 0.7]),
                Some(Ability::Teleport) => ("bust-hood", [0.6, 0.25, 1.0]),
                Some(Ability::Armor | Ability::ForceField) => ("bust-plated", [1.0, 0.6, 0.1]),
                Some(Ability::Flight) => ("bust-mane", [0.85, 0.45, 0.12]),
                Some(Ability::SuperRunning) => ("bust-crest", [0.45, 1.0, 0.1]),
                None if character.is_some() => ("bust-plain", [0.5, 0.12, 0.08]),
                None => ("bust-plain", [0.3, 0.33, 0.4]),
            };
        Self { model, color: Rgba::from_rgb(red, green, blue) }
    }

    pub(crate) fn show(&self, lens: &Lens) {
        let stamp =
            Stamp::new(Layer::Vehicles, Pose::new(Vec2::NEG_Y * 0.08, Degrees::RIGHT_ANGLE), self.color);
        lens.portrait(Vec2::splat(0.55), |picture| picture.stamp(Model::named(self.model), stamp));
    }
}
