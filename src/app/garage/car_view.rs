//! The car in the middle of the garage, with its arcs of fire, its sides, and its problems.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Rect, RichText, Ui, UiBuilder, vec2};

use super::part_picker::PartPicker;
use super::weapons::weapons_heading;
use super::{Garage, Tab};
use crate::app::theme::{self, Fade, bold, plain};
use crate::app::view::Lens;
use crate::app::view::vehicles::{Looks, centered, shrinkage};
use crate::app::widgets::{chip, fitted, hotspot, tile};
use crate::files::sentence;
use crate::garage::design::Place;
use crate::garage::{Scheme, Slot, Vehicle};
use crate::rules::{Class, Degrees, Face, Mount, Pose, Section, Speed};
use crate::sim::VehicleId;

const PROBLEMS_HEIGHT: f32 = 132.0;
/// Points to an inch, and inches.
const SCALE: f32 = 210.0;
const ARC_REACH: f32 = 1.35;
const UP: Pose = Pose { at: Vec2::ZERO, heading: Degrees::RIGHT_ANGLE };

impl Garage {
    pub(super) fn show_car_view(&mut self, ui: &mut Ui, rect: Rect) {
        let (floor, problems) = rect.split_top_bottom_at_y(rect.bottom() - PROBLEMS_HEIGHT);
        let lens = Lens {
            painter: ui.painter().with_clip_rect(floor),
            center: Vec2::ZERO,
            origin: floor.center(),
            scale: SCALE * shrinkage(self.draft.sheet.vehicle.build),
        };
        let vehicle = &self.draft.sheet.vehicle;
        lens.glow(Vec2::ZERO, 1.25 * SCALE / lens.scale, theme::EDGE);
        draw_arcs(&lens, vehicle);
        Looks::new(vehicle, VehicleId(1), theme::ACCENT).show(&lens, UP.heading, None);
        let (top, under) = (vehicle.armor.top, vehicle.armor.under);
        let is_open = vehicle.build.class == Class::Cycle;
        lens.painter.text(
            floor.min + vec2(8.0, 4.0),
            Align2::LEFT_TOP,
            if is_open {
                "The cycle itself has armor only at its ends".to_owned()
            } else {
                format!("Top {top}\nUnderbody {under}")
            },
            bold(13.0),
            theme::QUIET,
        );
        for place in [Place::Front, Place::Left, Place::Right, Place::Back] {
            let sections: Vec<Section> =
                vehicle.build.sections().filter(|&it| self.draft.design.has_place(it, place)).collect();
            if !sections.is_empty() && show_side(ui, &lens, vehicle, &sections, place.face()) {
                self.section = if sections.contains(&self.section) { self.section } else { sections[0] };
                (self.tab, self.part_picker) = (
                    Tab::Weapons,
                    Some(PartPicker::new(Slot::Weapon(self.section, place), weapons_heading(place))),
                );
            }
        }

        self.choose_paint(ui, floor);

        let ui = &mut ui.new_child(UiBuilder::new().id_salt("problems").max_rect(problems.shrink(6.0)));
        let problems = self.draft.problems();
        egui::ScrollArea::vertical().show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for problem in &problems {
                ui.label(RichText::new(problem).color(theme::danger()));
            }
            if problems.is_empty() {
                ui.label(
                    RichText::new("Legal, and within its budget.").font(bold(14.0)).color(theme::good()),
                );
            }
            for advice in advice(&self.draft.sheet.vehicle) {
                ui.label(RichText::new(advice).color(theme::caution()));
            }
        });
    }

    /// A swatch for each scheme, in the top left corner.
    fn choose_paint(&mut self, ui: &Ui, floor: Rect) {
        const SWATCH: egui::Vec2 = vec2(58.0, 32.0);
        let corner = floor.left_top() + vec2(8.0, 46.0);
        ui.painter().text(
            corner,
            Align2::LEFT_TOP,
            format!("Paint: {}", self.draft.design.paint),
            bold(13.0),
            theme::QUIET,
        );
        for (place, paint) in (0u8..).zip(Scheme::ALL) {
            let offset = (SWATCH + vec2(2.0, 2.0)) * vec2(f32::from(place % 2), f32::from(place / 2));
            let rect = Rect::from_min_size(corner + vec2(0.0, 20.0) + offset, SWATCH);
            let response = hotspot(ui, rect, ("paint", place)).on_hover_text(format!(
                "{}. The color is the seat's, chosen in match set-up.",
                sentence(paint)
            ));
            tile(ui.painter(), rect, self.draft.design.paint == paint, response.hovered());
            let vehicle = &self.draft.sheet.vehicle;
            let lens = Lens::around(ui.painter(), rect.center(), 46.0 * shrinkage(vehicle.build));
            Looks { paint, ..Looks::new(vehicle, None, theme::ACCENT) }.show(&lens, Degrees::ZERO, None);
            if response.clicked() {
                self.draft.design.paint = paint;
            }
        }
    }
}

fn draw_arcs(lens: &Lens, vehicle: &Vehicle) {
    let (place, reach) = (centered(vehicle.build, UP), ARC_REACH * SCALE / lens.scale);
    let is_armed = |it: &(Section, Mount)| {
        vehicle
            .weapons
            .iter()
            .any(|weapon| (weapon.traits.section, weapon.mount) == *it && !weapon.is_dropper())
    };
    for (section, mount) in
        place.sections().flat_map(|section| Mount::ALL.map(|mount| (section, mount))).filter(is_armed)
    {
        let ((first, width), pose) = (mount.arc(vehicle.build), place.section(section).pose);
        let rim =
            (0..=48).map(|step| pose.point((first + width.times(step as f32 / 48.0)).direction() * reach));
        lens.fan(pose.at, rim, reach, theme::ACCENT.faded(0.5));
    }
}

/// Its armor, its weapons, and a button. Says whether that was clicked.
fn show_side(ui: &Ui, lens: &Lens, vehicle: &Vehicle, sections: &[Section], side: Face) -> bool {
    let armor: Vec<String> =
        sections.iter().map(|&section| vehicle.full_armor(section, side).to_string()).collect();
    let out = vec2(-side.normal().y, -side.normal().x);
    let batteries = vehicle.batteries().into_iter().filter(|battery| {
        let lead = battery.lead(vehicle);
        lead.traits.pod.unwrap_or(lead.mount.face()) == side
    });
    let names: Vec<String> = batteries.map(|battery| battery.label(vehicle)).collect();
    let (center, width) =
        if side.is_end() { (lens.origin + out * 186.0, 440.0) } else { (lens.origin + out * 166.0, 150.0) };
    lens.painter.text(
        center - vec2(0.0, 26.0),
        Align2::CENTER_CENTER,
        format!("{side} {}", armor.join(" · ")),
        bold(18.0),
        theme::TEXT,
    );
    fitted(
        &lens.painter,
        center + vec2(0.0, 28.0),
        Align2::CENTER_CENTER,
        &names.join(", "),
        plain(13.0),
        theme::TEXT,
        width,
    );
    chip(ui, Rect::from_center_size(center, vec2(84.0, 24.0)), "+ Weapon", false).clicked()
}

/// What is legal, but unlikely to be meant.
fn advice(vehicle: &Vehicle) -> impl Iterator<Item = &'static str> {
    let is_harmless = !vehicle.ramplate && vehicle.weapons.iter().all(|weapon| weapon.is_dropper());
    let is_bare = vehicle.build.sections().any(|it| {
        // A sidecar's left is against the cycle.
        vehicle.build.faces(it).any(|side| {
            Face::SIDES.contains(&side)
                && (it, side) != (Section::Sidecar, Face::Left)
                && !vehicle.full_armor(it, side).any()
        })
    });
    let all = [
        (is_harmless, "It has nothing to shoot with. Click + Weapon beside the car."),
        (
            vehicle.acceleration == Speed::STEP && !vehicle.build.class.is_oversized(),
            "It is slow to gather speed. More power or less weight would help.",
        ),
        (is_bare, "A side has no armor. The Armor tab can spend what is left on it."),
    ];
    all.into_iter().filter(|(holds, _)| *holds).map(|(_, advice)| advice)
}
