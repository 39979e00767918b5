//! The garage's tabs for the body, the power, the tires and the gear.

use bevy_egui::egui::{self, Ui};

use super::editor::{Editor, fitted_list};
use crate::app::forms::{heading, note, remover, row, stepper};
use crate::files::{sentence, title};
use crate::garage::design::{Booster, Covered};
use crate::garage::{ArmorOf, Design, DeviceKind, Gear, Perk, Slot};
use crate::rules::{Attached, Class, Pounds, Section};

const LONGEST_ABOUT: usize = 120;
const MOST_GALLONS: u16 = 99;

impl Editor<'_> {
    pub(super) fn body(&mut self, ui: &mut Ui) {
        self.slot(ui, "Body", self.design.body, Slot::Body);
        self.attachment(ui);
        let class = self.design.class();
        if (class != Class::Cycle && class.has_wheels()) || self.design.chassis.spec.load_percent != 0 {
            self.slot(ui, "Chassis", self.design.chassis, Slot::Chassis);
        }
        if !(self.design.body.spec.racer || class.is_oversized() || !class.has_wheels())
            || self.design.suspension.spec.cost_percent > 0
        {
            self.slot(ui, "Suspension", self.design.suspension, Slot::Suspension);
        }
        self.crew(ui);
        row(ui, "Cargo, lb", |ui| stepper(ui, &mut self.design.cargo.weight.0, 0..=u16::MAX.into(), 50));
        row(ui, "Cargo, spaces", |ui| stepper(ui, &mut self.design.cargo.spaces, 0..=99, 1));
        row(ui, "Front to back", |ui| {
            for index in 0..self.design.layout.len() {
                let button =
                    ui.button(sentence(self.design.layout[index])).on_hover_text("Click to move it forward");
                if button.clicked() {
                    self.design.layout.swap(index, index.saturating_sub(1));
                }
            }
        });
        note(ui, "A shot through the nose meets these in order. The gas tank is cargo.");
        heading(ui, "Description");
        ui.add(
            egui::TextEdit::singleline(&mut self.design.about)
                .char_limit(LONGEST_ABOUT)
                .margin(6)
                .desired_width(f32::INFINITY),
        );
    }

    fn crew(&mut self, ui: &mut Ui) {
        let design = &mut *self.design;
        let before = design.riders();
        row(ui, "Gunners", |ui| stepper(ui, &mut design.gunners, 0..=Design::MOST_GUNNERS, 1));
        note(ui, "Each has an action of their own every second, and can take the wheel.");
        row(ui, "Passengers", |ui| stepper(ui, &mut design.passengers, 0..=Design::MOST_PASSENGERS, 1));
        note(ui, "One space each. They shoot only hand weapons, from a window or on foot.");
        if design.riders() < before {
            design.crew_weapons.truncate(design.riders().into());
        }
        let roles = (1..=design.gunners)
            .map(|it| format!("Gunner {it}"))
            .chain((1..=design.passengers).map(|it| format!("Passenger {it}")));
        for (index, role) in roles.enumerate() {
            let (held, label) = (design.crew_weapons.get(index).copied().flatten(), |gun: Option<&Gear>| {
                gun.map_or("Unarmed".to_owned(), |it| title(it.name()))
            });
            row(ui, &role, |ui| {
                egui::ComboBox::new(&role, "").width(210.0).height(440.0).selected_text(label(held)).show_ui(
                    ui,
                    |ui| {
                        for gun in [None].into_iter().chain(Gear::guns().map(Some)) {
                            let entry = egui::Button::selectable(gun == held, label(gun))
                                .right_text(gun.map(|it| it.cost.to_string()).unwrap_or_default());
                            if ui
                                .add(entry.min_size(egui::vec2(300.0, 0.0)))
                                .on_hover_text(gun.map_or("Fists only", |it| &it.about))
                                .clicked()
                            {
                                design.crew_weapons.resize(design.crew_weapons.len().max(index + 1), None);
                                design.crew_weapons[index] = gun;
                            }
                        }
                    },
                )
            });
        }
    }

    fn attachment(&mut self, ui: &mut Ui) {
        let takes = self.design.class().takes().filter(|_| !self.design.body.spec.solo);
        let Some(kind) = takes.or(self.design.build().attached) else { return };
        let fitted = self.design.attachment;
        if self.optional(
            ui,
            &sentence(kind),
            fitted.map(|it| it.body.name.as_str()),
            "None",
            Slot::Attachment,
        ) {
            self.design.attach(None);
        }
        if let Some(attachment) = fitted {
            note(ui, &attachment.body.about);
            if kind == Attached::Sidecar {
                self.slot(ui, "Its suspension", attachment.suspension, Slot::SidecarSuspension);
            }
        }
    }

    pub(super) fn power(&mut self, ui: &mut Ui) {
        row(ui, "Power", |ui| self.opener(ui, &self.design.power_name(), Slot::Power, "Engines and plants"));
        note(ui, &self.design.plant.about);
        if let Some(tank) = self.design.gas.as_ref().map(|gas| gas.tank) {
            self.slot(ui, "Tank", tank, Slot::Tank);
        }
        if let Some(gas) = &mut self.design.gas {
            row(ui, "Gallons", |ui| stepper(ui, &mut gas.gallons, 1..=MOST_GALLONS, 1));
            note(ui, "One gallon outlasts any usual match.");
            heading(ui, "Tuning, superchargers and turbos");
            fitted_list(ui, &mut gas.options);
            self.opener(ui, "+ Add an option", Slot::EngineOption, "Engine options");
        }
        heading(ui, "Rocket boosters");
        let mut gains = self
            .vehicle
            .devices
            .iter()
            .map(|it| it.kind)
            .filter(|it| matches!(it, DeviceKind::Booster { .. }));
        self.design.boosters.retain_mut(|booster| {
            let line = ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let is_removed = remover(ui);
                stepper(ui, &mut booster.weight.0, 1..=Booster::HEAVIEST.into(), 10);
                ui.label("lb, over");
                stepper(ui, &mut booster.seconds, 1..=Booster::LONGEST, 1);
                ui.label("s");
                is_removed
            });
            note(ui, &gains.next().map(DeviceKind::about).unwrap_or_default());
            !line.inner
        });
        if self.design.boosters.len() < Design::LONGEST_LIST && ui.button("+ Add a booster").clicked() {
            self.design.boosters.push(Booster { weight: Pounds(100), seconds: 1 });
        }
    }

    pub(super) fn tires(&mut self, ui: &mut Ui) {
        if self.design.class().is_an_aircraft() {
            return self.airframe(ui);
        } else if !self.design.class().has_wheels() {
            return self.skirts(ui);
        }
        row(ui, "Wheels", |ui| {
            if self.design.class() != Class::Car {
                return drop(ui.label(self.design.tire_places().len().to_string()));
            }
            for count in [4, 6] {
                ui.selectable_value(&mut self.design.wheels, count, count.to_string());
            }
        });
        let id = ui.id().with("axles differ");
        let mut differ = ui.data(|data| data.get_temp(id)).unwrap_or(false) || !self.design.has_like_axles();
        if ui.checkbox(&mut differ, "Different tires at the back").changed() {
            ui.data_mut(|data| data.insert_temp(id, differ));
        }
        let axles: &[_] =
            if differ { &[("Front tires", Some(0)), ("Back tires", Some(1))] } else { &[("Tires", None)] };
        for &(label, axle) in axles {
            self.slot(ui, label, self.design.tires[axle.unwrap_or(0)].kind, Slot::Tires(axle));
            fitted_list(ui, &mut self.design.tires[axle.unwrap_or(0)].options);
            self.opener(ui, "+ Add an option", Slot::TireOption(axle), "Tire options");
        }
        if !differ {
            self.design.tires[1] = self.design.tires[0].clone();
        }
        heading(ui, "Wheelguards and hubs");
        note(ui, "Each takes a shot at its tire two times in three. Front guards cost 1 grip.");
        for covered in Covered::ON_WHEELS {
            // Until it has points its kind is not on show, so it follows the armor's where it has to.
            let cover = self.design.cover(covered);
            if !cover.points.any() && !self.design.suits_its_wheels(cover.stock) {
                self.design.covers[covered as usize].stock = self.design.plating_mut(Section::Main).stock;
            }
            self.part_cover(ui, covered);
        }
    }

    fn skirts(&mut self, ui: &mut Ui) {
        self.slot(ui, "Skirts", self.design.tires[0].kind, Slot::Tires(None));
        note(ui, "One on each side. Each that is torn off costs 1 grip and 20 mph, and two ground it.");
        fitted_list(ui, &mut self.design.tires[0].options);
        self.opener(ui, "+ Add an option", Slot::TireOption(None), "Skirt options");
        self.design.tires[1] = self.design.tires[0].clone();
        heading(ui, "Armor on the fan");
        note(ui, "The fan catches one hit in six from behind. Without it there is no thrust.");
        self.part_cover(ui, Covered::Fan);
    }

    fn airframe(&mut self, ui: &mut Ui) {
        let class = self.design.class();
        heading(ui, "Armor on the exposed parts");
        note(
            ui,
            match self.vehicle.drive.stall {
                Some(_) => {
                    "A wing catches one hit in three from its side, and without it a plane falls. Without the propeller it glides."
                }
                None => {
                    "The main rotor catches one hit in three from above, and without it a helicopter falls. Without the tail rotor it spins."
                }
            },
        );
        for covered in Covered::ALL.into_iter().filter(|it| it.craft() == Some(class)) {
            self.part_cover(ui, covered);
        }
        if let Some(stall) = self.vehicle.drive.stall {
            note(ui, &format!("It stalls below {stall}."));
        }
    }

    pub(super) fn gear(&mut self, ui: &mut Ui) {
        self.opener(ui, "+ Add gear", Slot::Accessory, "Gear");
        fitted_list(ui, &mut self.design.accessories);
        if self.vehicle.has(Perk::Windshell) || self.design.cover(Covered::Windshell).points.any() {
            heading(ui, "Armor on the windshell");
            self.part_cover(ui, Covered::Windshell);
        }
    }

    pub(super) fn part_cover(&mut self, ui: &mut Ui, covered: Covered) {
        let label = title(&covered.to_string());
        self.cover(ui, &label, ArmorOf::Part(covered), |design| &mut design.covers[covered as usize]);
    }
}
