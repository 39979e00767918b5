//! The draft's figures: bars against its limits, a table, and plots, beside those of another car or part.

use bevy_egui::egui::{self, Align2, Color32, RichText, Sense, Ui, vec2};
use egui_plot::Line;

use super::Garage;
use crate::app::theme::{self, bold, plain};
use crate::app::widgets::{bar, every, still_plot};
use crate::garage::wording::of_limit;
use crate::garage::{Design, Vehicle};
use crate::rules::{Dollars, Face, Points, RuleSet, Section, Speed};

const PLOT_HEIGHT: f32 = 136.0;
const LIMIT_HEIGHT: f32 = 29.0;

type Curve = fn(&Vehicle, RuleSet, Speed) -> f32;

impl Garage {
    /// A part that is `offered` takes the place of the rival while the pointer is on it.
    pub(super) fn show_figures(&mut self, ui: &mut Ui, offered: Option<&Design>) {
        ui.spacing_mut().item_spacing = vec2(2.0, 4.0);
        ui.spacing_mut().button_padding = vec2(5.0, 2.0);
        ui.spacing_mut().interact_size = vec2(10.0, 20.0);
        ui.horizontal(|ui| {
            if self.career_build.is_some() {
                return drop(ui.weak("Parts that you won count at half price."));
            }
            ui.label(RichText::new("Division ").weak());
            for budget in Dollars::DIVISIONS {
                ui.selectable_value(&mut self.draft.budget, Some(budget), (budget.0 / 1000).to_string());
            }
            ui.selectable_value(&mut self.draft.budget, None, "Open");
        });
        let own = (self.draft.sheet.vehicle.clone(), self.draft.design.rules);
        let other = offered.or(self.rival.as_ref()).map(|design| (design.work_out(), design.rules));
        let shown = other.as_ref().filter(|_| offered.is_some()).map_or(&own.0, |(vehicle, _)| vehicle);
        let cost = self.draft.budget.map_or(shown.cost.to_string(), |budget| of_limit(shown.cost, budget));
        limit(ui, "Cost", &cost, shown.cost.0, self.draft.budget.map_or(i32::MAX, |budget| budget.0));
        let gauges = offered.unwrap_or(&self.draft.design).gauges();
        for gauge in &gauges {
            limit(ui, &gauge.label, &gauge.reading, gauge.used, gauge.most);
        }
        // The two plots make room for the bars past a car's two.
        let height =
            PLOT_HEIGHT - (gauges.len() as f32 - 2.0) * (LIMIT_HEIGHT + ui.spacing().item_spacing.y) / 2.0;

        ui.add_space(2.0);
        egui::Grid::new("figures")
            .spacing([8.0, 1.0])
            .min_col_width(96.0)
            .max_col_width(104.0)
            .min_row_height(18.0)
            .show(ui, |ui| {
                ui.label("");
                ui.label(RichText::new("This car").font(bold(12.5)).color(theme::ACCENT));
                if let Some((vehicle, _)) = &other {
                    let name =
                        if offered.is_some() { "With it".to_owned() } else { format!("× {}", vehicle.name) };
                    let label =
                        egui::Label::new(RichText::new(name).font(bold(12.5)).color(theme::caution()))
                            .truncate();
                    if ui.add(label.sense(Sense::click())).on_hover_text("Click to stop comparing").clicked()
                    {
                        self.rival = None;
                    }
                }
                ui.end_row();
                let theirs = other.as_ref().map(|(vehicle, _)| table(vehicle));
                for (row, (label, figure)) in table(&own.0).into_iter().enumerate() {
                    ui.label(RichText::new(label).size(12.5).weak());
                    ui.label(RichText::new(&figure).size(12.5));
                    if let Some((_, theirs)) = theirs.as_ref().map(|table| &table[row]) {
                        ui.label(RichText::new(theirs).size(12.5).color(if *theirs == figure {
                            theme::QUIET
                        } else {
                            theme::caution()
                        }));
                    }
                    ui.end_row();
                }
            });
        let cars: Vec<_> =
            other.iter().map(|car| (car, theme::caution())).chain([(&own, theme::ACCENT)]).collect();
        plot(ui, "Acceleration, by mph", height, &cars, |car, rules, speed| {
            car.acceleration_at(rules, speed).as_mph()
        });
        plot(ui, "Grip to spend before a roll, by mph", height, &cars, |car, rules, speed| {
            car.spare_grip_at(rules, speed).0 as f32
        });
    }
}

fn limit(ui: &mut Ui, label: &str, figures: &str, used: i32, most: i32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), LIMIT_HEIGHT), Sense::hover());
    let color = if used > most { theme::danger() } else { theme::good() };
    ui.painter().text(rect.min, Align2::LEFT_TOP, label, bold(13.0), theme::TEXT);
    ui.painter().text(
        rect.right_top(),
        Align2::RIGHT_TOP,
        figures,
        plain(13.0),
        if used > most { color } else { theme::TEXT },
    );
    bar(ui.painter(), rect.with_min_y(rect.bottom() - 10.0), used as f32 / most.max(1) as f32, color);
}

/// The thinnest on that face of any section, with a plus if another section has more.
fn outer_armor(vehicle: &Vehicle, face: Face) -> String {
    let rearmost = vehicle.build.sections().filter(|&it| it != Section::Sidecar).last();
    // Where two sections meet, neither face is on the outside.
    let has_it = |&section: &Section| match (section, face) {
        (Section::Sidecar, _) => face != Face::Left,
        (_, Face::Front) => section.is_main(),
        (_, Face::Back) => Some(section) == rearmost,
        _ => vehicle.build.faces(section).any(|it| it == face),
    };
    let all: Vec<Points> =
        vehicle.build.sections().filter(has_it).map(|it| vehicle.full_armor(it, face)).collect();
    let least = all.iter().copied().min().unwrap_or_default();
    format!("{least}{}", if all.iter().any(|&it| it > least) { "+" } else { "" })
}

fn table(vehicle: &Vehicle) -> [(&'static str, String); 8] {
    let volleys = vehicle
        .batteries()
        .into_iter()
        .map(|it| it.lead(vehicle).typical_damage() * it.volley(vehicle) as f32);
    let armor =
        |faces: &[Face]| faces.iter().map(|&face| outer_armor(vehicle, face)).collect::<Vec<_>>().join(" / ");
    [
        ("Cost", vehicle.cost.to_string()),
        ("Acceleration", vehicle.acceleration.to_string()),
        ("Top speed", vehicle.top_speed.to_string()),
        ("Grip", vehicle.handling_class.to_string()),
        ("Best volley", format!("{} damage", volleys.fold(0.0, f32::max))),
        ("Front / back", armor(&[Face::Front, Face::Back])),
        ("Left / right", armor(&[Face::Left, Face::Right])),
        ("Top / under", armor(&[Face::Top, Face::Under])),
    ]
}

fn plot(ui: &mut Ui, title: &str, height: f32, cars: &[(&(Vehicle, RuleSet), Color32)], curve: Curve) {
    ui.add_space(4.0);
    ui.label(RichText::new(title).font(bold(12.5)));
    let plot = still_plot(title).height(height).include_x(0.0).include_y(0.0).y_axis_min_width(22.0);
    plot.x_grid_spacer(every(50.0)).y_grid_spacer(every(5.0)).include_y(10.0).show(ui, |plot| {
        for &((vehicle, rules), color) in cars {
            let speeds = (1..vehicle.top_speed.min(Speed::FASTEST).steps()).map(Speed::from_steps);
            let points: Vec<[f64; 2]> =
                speeds.map(|speed| [speed.into(), curve(vehicle, *rules, speed).into()]).collect();
            plot.line(Line::new("", points).color(color).width(2.0));
        }
    });
}
