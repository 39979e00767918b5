//! The garage's tab for weapons: side by side, with their mounts, rounds and links.

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{Align, Layout, RichText, Ui};

use super::editor::Editor;
use crate::app::forms::{heading, note, remover, row, stepper};
use crate::app::theme::{self, bold};
use crate::files::title;
use crate::garage::design::{Armament, Link, Mounting, Place};
use crate::garage::wording::of_limit;
use crate::garage::{ArmorOf, Design, Slot};
use crate::rules::Class;
use crate::rules::attack::Beam;

fn place_name(place: Place) -> String {
    if place == Place::Under { "Bombs".to_owned() } else { title(&place.to_string()) }
}

pub(super) fn weapons_heading(place: Place) -> String {
    if place == Place::Under { place_name(place) } else { format!("{} weapons", place_name(place)) }
}

impl Editor<'_> {
    pub(super) fn weapons(&mut self, ui: &mut Ui) {
        let mut removed = None;
        for place in [
            Place::Front,
            Place::LeftWing,
            Place::RightWing,
            Place::Left,
            Place::Right,
            Place::Back,
            Place::Under,
        ] {
            if self.design.has_place(self.section, place) {
                removed = self.place(ui, place).or(removed);
            }
        }
        let most = self.design.largest_bomb_rack();
        if most > 0 || self.design.bomb_rack > 0 {
            row(ui, "Bomb rack, spaces", |ui| stepper(ui, &mut self.design.bomb_rack, 0..=most, 1));
        }
        ui.separator();
        let (section, is_main) = (self.section, self.section.is_main());
        for (label, slot, places) in [
            (
                "Turret or rack",
                if is_main { Slot::TopMount } else { Slot::AttachedTurret },
                &[Place::Turret][..],
            ),
            ("Side pods", Slot::Pods, &[Place::LeftPod, Place::RightPod]),
        ] {
            let body = &self.design.body_of(section).spec;
            if !self.design.has_place(section, places[0])
                || (body.turret + body.pod == 0 && self.design.mounting(section, places[0]).is_none())
            {
                continue;
            }
            let fitted = self.design.mounting(section, places[0]).map(|mounting| mounting.kind.name.as_str());
            let is_removed = self.optional(ui, label, fitted, "None", slot);
            let is_a_plane = self.design.class() == Class::Plane;
            let mounting = match (slot, &mut self.design.attachment) {
                (Slot::Pods, _) => &mut self.design.pods,
                (Slot::AttachedTurret, Some(attachment)) => &mut attachment.top_mount,
                _ => &mut self.design.top_mount,
            };
            mounting.take_if(|_| is_removed);
            if let Some(turret) = mounting.as_mut().filter(|it| is_a_plane || it.is_under) {
                ui.checkbox(&mut turret.is_under, "Under the body, where it fires down and not up");
            }
            if let Some(pod) = mounting.as_mut().filter(|mounting| mounting.kind.spec.housing.is_pod()) {
                pod_options(ui, pod);
            }
            for &place in places {
                if self.design.room_at(self.section, place) != (0, 0) {
                    removed = self.place(ui, place).or(removed);
                }
            }
        }
        ui.separator();
        // A file can put a weapon where this body has no place for it.
        for index in 0..self.design.weapons.len() {
            if !self.design.has_place(self.design.weapons[index].section, self.design.weapons[index].place)
                && self.weapon(ui, index)
            {
                removed = Some(index);
            }
        }
        self.links(ui);
        if let Some(index) = removed {
            self.design.remove_weapon(index);
        }
    }

    /// Returns a weapon that is to be taken off.
    fn place(&mut self, ui: &mut Ui, place: Place) -> Option<usize> {
        let (sixths, room) = self.design.room_at(self.section, place);
        let used = sixths.div_ceil(Armament::SIXTHS);
        ui.horizontal(|ui| {
            ui.label(RichText::new(place_name(place)).font(bold(14.0)));
            let ink = if used > room { theme::danger() } else { theme::QUIET };
            ui.label(RichText::new(format!("Spaces: {}", of_limit(used, room))).size(12.0).color(ink));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.opener(ui, "+ Add", Slot::Weapon(self.section, place), &weapons_heading(place));
            });
        });
        let here: Vec<usize> = (0..self.design.weapons.len())
            .filter(|&it| {
                (self.design.weapons[it].section, self.design.weapons[it].place) == (self.section, place)
            })
            .collect();
        here.into_iter().fold(None, |removed, index| self.weapon(ui, index).then_some(index).or(removed))
    }

    /// Says whether to take it off.
    fn weapon(&mut self, ui: &mut Ui, index: usize) -> bool {
        let figures = self.vehicle.weapons.get(index).map(|weapon| weapon.figures()).unwrap_or_default();
        let mut state =
            CollapsingState::load_with_default_open(ui.ctx(), ui.id().with(("weapon", index)), false);
        let line = ui.horizontal(|ui| {
            let is_removed = remover(ui);
            let name = format!("{} {}", index + 1, title(&self.design.weapons[index].kind.name));
            if ui
                .selectable_label(state.is_open(), format!("{name}  …"))
                .on_hover_text("Rounds, magazines and more")
                .clicked()
            {
                state.toggle(ui);
            }
            is_removed
        });
        note(ui, &figures);
        state.show_body_unindented(ui, |ui| self.weapon_options(ui, index));
        state.store(ui.ctx());
        line.inner
    }

    fn weapon_options(&mut self, ui: &mut Ui, index: usize) {
        let weapon = self.design.weapons[index];
        let (munition, computer) = (weapon.munition.map(|it| &*it.name), weapon.computer.map(|it| &*it.name));
        let has_rounds = self.design.catalog().munitions_for(weapon.kind).next().is_some();
        if has_rounds && self.optional(ui, "Rounds", munition, "Standard", Slot::Munition(index)) {
            self.design.weapons[index].munition = None;
        }
        let is_aimed = self.vehicle.weapons.get(index).is_some_and(|weapon| !weapon.is_dropper());
        if (is_aimed || computer.is_some())
            && self.optional(ui, "Own computer", computer, "None", Slot::Computer(index))
        {
            self.design.weapons[index].computer = None;
        }
        let most = self.design.most_magazines(&weapon);
        if most > 0 || weapon.magazines > 0 {
            row(ui, "Extra magazines", |ui| {
                stepper(ui, &mut self.design.weapons[index].magazines, 0..=most, 1)
            });
        }
        let holds = self.design.weapons[index].capacity().map_or(0, |it| it as u16);
        let mut load = weapon.load.unwrap_or(holds).min(holds);
        if holds > 1 {
            row(ui, "Shots carried", |ui| stepper(ui, &mut load, 1..=holds, 1));
        }
        self.design.weapons[index].load = (load < holds).then_some(load);
        if weapon.kind.spec.warhead.beam == Some(Beam::Visible) || weapon.infrared {
            ui.checkbox(
                &mut self.design.weapons[index].infrared,
                "Infrared: shoots through smoke, at twice the price",
            );
        }
        self.cover(ui, "Own armor", ArmorOf::Weapon(index), |design| &mut design.weapons[index].cover);
    }

    fn links(&mut self, ui: &mut Ui) {
        heading(ui, "Links");
        note(
            ui,
            "One action fires all the weapons of a link. Only like weapons in one place are aimed together, unless it is smart.",
        );
        let count = self.design.weapons.len();
        self.design.links.retain_mut(|link| {
            let line = ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let is_removed = remover(ui);
                for index in 0..count {
                    let position = link.weapons.iter().position(|&linked| linked == index);
                    if ui.selectable_label(position.is_some(), (index + 1).to_string()).clicked() {
                        match position {
                            Some(position) => drop(link.weapons.remove(position)),
                            None => link.weapons.push(index),
                        }
                    }
                }
                ui.checkbox(&mut link.smart, "smart");
                is_removed
            });
            !line.inner && link.weapons.len() > 1
        });
        if count > 1 && self.design.links.len() < Design::LONGEST_LIST && ui.button("+ Add a link").clicked()
        {
            self.design.links.push(Link { weapons: vec![count - 2, count - 1], smart: false });
        }
    }
}

fn pod_options(ui: &mut Ui, pod: &mut Mounting) {
    row(ui, "Pod armor", |ui| stepper(ui, &mut pod.armor.0, 0..=Mounting::THICKEST.0, 1));
    ui.horizontal(|ui| {
        ui.checkbox(&mut pod.faces_back, "Fires backward");
        ui.checkbox(&mut pod.ejector, "Ejector")
            .on_hover_text("Drops an empty pod, for top speed and as an obstacle");
    });
}
