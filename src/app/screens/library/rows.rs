//! How the library shows a recording: a picture of its ending, what happened, and what can be done with it.

use bevy_egui::egui::{self, Rect, RichText, Sense, Ui, vec2};

use super::Click;
use super::shelf::{Filter, Mode, Row};
use crate::app::theme;
use crate::app::view::show_the_ending;
use crate::store::{Recording, is_the_same};

pub(super) const HEIGHT: f32 = 76.0;
const PICTURE: egui::Vec2 = vec2(136.0, HEIGHT);
/// In points to an inch.
const SCALE: f32 = 26.0;

pub(super) fn show_filter(ui: &mut Ui, filter: &mut Filter, rows: &[Row]) {
    ui.horizontal(|ui| {
        let search =
            egui::TextEdit::singleline(&mut filter.search).hint_text("Search for a name, a car or an arena");
        ui.add(search.margin(7).desired_width(260.0));
        ui.selectable_value(&mut filter.mode, None, "All");
        for mode in Mode::ALL {
            ui.selectable_value(&mut filter.mode, Some(mode), mode.to_string());
        }
        let mut people: Vec<&String> =
            rows.iter().flat_map(|it| &it.summary).flat_map(|it| &it.people).collect();
        people.sort_by_key(|it| it.to_lowercase());
        people.dedup_by(|a, b| is_the_same(a, b));
        let chosen = filter.person.clone().unwrap_or("Anyone".to_owned());
        egui::ComboBox::new("person", "").width(120.0).selected_text(chosen).show_ui(ui, |ui| {
            ui.selectable_value(&mut filter.person, None, "Anyone");
            people
                .into_iter()
                .for_each(|it| drop(ui.selectable_value(&mut filter.person, Some(it.clone()), it)));
        });
        if let stubs @ 1.. = rows.iter().filter(|it| it.is_a_stub()).count() {
            ui.checkbox(&mut filter.shows_stubs, format!("Hardly begun ({stubs})"))
                .on_hover_text("Matches that were left in their first ten seconds");
        }
    });
}

pub(super) fn show_row(ui: &mut Ui, row: &Row) -> Option<Click> {
    let (Row { recording, summary }, mut clicked) = (row, None);
    ui.horizontal(|ui| {
        let (rect, picture) = ui.allocate_exact_size(PICTURE, Sense::CLICK);
        ui.painter().rect_filled(rect, 0, theme::WELL);
        if summary.is_ok() {
            show_picture(ui, rect, recording);
            clicked = picture.clicked().then_some(Click::Watch);
        }
        ui.allocate_ui_with_layout(
            vec2(ui.available_width() - 14.0, HEIGHT),
            egui::Layout::right_to_left(egui::Align::Center),
            |ui| {
                ui.menu_button("···", |ui| {
                    let choices = [
                        (Click::Keep, if recording.kept { "Kept" } else { "Keep" }, !recording.kept),
                        (Click::Rename, "Rename", true),
                        (Click::Copy, "Save a copy", summary.is_ok()),
                        (Click::Delete, "Delete", true),
                    ];
                    offer(ui, choices, &mut clicked);
                });
                let onward = summary.as_ref().ok().and_then(|it| it.onward());
                offer(
                    ui,
                    [
                        (Click::Highlights, "Highlights", summary.is_ok()),
                        (Click::Watch, "Watch", summary.is_ok()),
                    ],
                    &mut clicked,
                );
                offer(ui, onward.map(|label| (Click::Resume, label, true)), &mut clicked);
                let (heading, details) = match summary {
                    Ok(it) => (
                        it.result.clone(),
                        [it.cars.clone(), format!("{} · {}", it.arena, row.date())]
                            .map(|it| RichText::new(it).weak()),
                    ),
                    Err(error) => (
                        "Unreadable".to_owned(),
                        [RichText::new(error.to_string()).color(theme::danger()), RichText::default()],
                    ),
                };
                let heading =
                    recording.title().map_or(heading.clone(), |title| format!("{title}: {heading}"));
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    ui.add_space(9.0);
                    ui.add(egui::Label::new(RichText::new(heading).font(theme::bold(15.0))).truncate());
                    details
                        .into_iter()
                        .for_each(|it| drop(ui.add(egui::Label::new(it.size(12.5)).truncate())));
                });
            },
        );
    });
    clicked
}

/// Each with whether it can be clicked.
fn offer(
    ui: &mut Ui,
    choices: impl IntoIterator<Item = (Click, &'static str, bool)>,
    clicked: &mut Option<Click>,
) {
    for (click, label, enabled) in choices {
        if ui.add_enabled(enabled, egui::Button::new(label).min_size(vec2(60.0, 0.0))).clicked() {
            *clicked = Some(click);
        }
    }
}

/// The file is read again only when its picture is printed. It shows no more than an onlooker may see.
fn show_picture(ui: &Ui, rect: Rect, recording: &Recording) {
    let name = egui::Id::new(recording.version()).value();
    show_the_ending(ui.painter(), (rect, SCALE), name, || recording.read().ok());
}
