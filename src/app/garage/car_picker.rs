//! Choosing a car to start from, to open, or to compare with.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align2, Context, Rect, Sense, Ui, vec2};

use super::Garage;
use super::draft::Draft;
use crate::app::forms::{heading, note};
use crate::app::player::Player;
use crate::app::route::Route;
use crate::app::theme::{self, bold, plain};
use crate::app::view::Lens;
use crate::app::view::vehicles::{Looks, shrinkage};
use crate::app::widgets::{ask, button, chip, dialog, fitted};
use crate::files::{FileError, Shelf, Source};
use crate::garage::{Design, Sheet};
use crate::rules::{Degrees, RuleSet};
use crate::store::{Home, OwnFile};

const CARD: egui::Vec2 = vec2(356.0, 78.0);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Open,
    Compare,
}

pub(super) struct CarPicker {
    purpose: Purpose,
    shelves: Vec<(&'static str, Vec<CarCard>)>,
    unreadable: Vec<FileError>,
    /// What waits for a yes.
    question: Option<Choice>,
    /// What is in the field for a code.
    pasted: String,
    files: Vec<OwnFile>,
}

struct CarCard {
    design: Design,
    sheet: Sheet,
    /// Only for the player's own.
    file: Option<OwnFile>,
}

enum Choice {
    Take(Box<Design>, Option<OwnFile>),
    /// From a code or a link.
    Receive(Box<Design>),
    Delete(OwnFile, String),
}

impl CarPicker {
    /// Built-in cars are shown under `rules` where they are legal there.
    pub(super) fn new(purpose: Purpose, home: Option<&Home>, rules: RuleSet) -> Self {
        let exhibit = |design: Design, file| CarCard { sheet: Sheet::of(&design), design, file };
        let built_in = |shelf: Shelf| {
            let read = |source: &Source| {
                let here =
                    Design::read(source, rules).ok().filter(|design| Sheet::of(design).problems.is_empty());
                here.or_else(|| Design::read_as_meant(source).ok())
            };
            let mut all: Vec<CarCard> =
                shelf.all().iter().filter_map(|(_, source)| Some(exhibit(read(source)?, None))).collect();
            all.sort_by_key(|it| (!it.design.weapons.is_empty(), it.sheet.vehicle.cost));
            all
        };
        let (mut own, mut unreadable) = (Vec::new(), Vec::new());
        let files = home.map(Home::designs).unwrap_or_default();
        for file in files.clone() {
            match file.read().and_then(|source| Design::read_as_meant(&source)) {
                Ok(design) => own.push(exhibit(design, Some(file))),
                Err(error) => unreadable.push(error),
            }
        }
        let shelves = match purpose {
            Purpose::Open => vec![
                ("Your cars", own),
                ("Start a new car", built_in(Shelf::Archetypes)),
                ("Copy a stock car", built_in(Shelf::Cars)),
            ],
            Purpose::Compare => vec![("Your cars", own), ("Stock cars", built_in(Shelf::Cars))],
        };
        Self { purpose, shelves, unreadable, question: None, pasted: String::new(), files }
    }

    /// The choice that was made, and whether it was closed.
    fn show(&mut self, ctx: &Context, commands: &mut Commands) -> (Option<Choice>, bool) {
        dialog(ctx, "showroom", 3.0 * CARD.x + 36.0, |ui| {
            ui.heading(if self.purpose == Purpose::Open {
                "Choose a car to work on"
            } else {
                "Compare with"
            });
            let mut choice = None;
            egui::ScrollArea::vertical()
                .max_height(520.0)
                .min_scrolled_height(520.0)
                .auto_shrink(false)
                .show(ui, |ui| {
                    for error in &self.unreadable {
                        ui.colored_label(theme::danger(), error.to_string());
                    }
                    for (title, exhibits) in self.shelves.iter().filter(|(_, exhibits)| !exhibits.is_empty())
                    {
                        heading(ui, title);
                        ui.horizontal_wrapped(|ui| {
                            for exhibit in exhibits {
                                choice = exhibit.show(ui, self.purpose).or(choice.take());
                            }
                        });
                    }
                });
            let row = ui.horizontal(|ui| {
                let is_closed = button(ui, "Cancel", vec2(120.0, 34.0)).clicked();
                if button(ui, "Open a file", vec2(140.0, 34.0)).clicked() {
                    commands.queue(Route::BringFiles);
                }
                (self.take_a_code(ui).or(choice), is_closed)
            });
            row.inner
        })
    }

    fn take_a_code(&mut self, ui: &mut Ui) -> Option<Choice> {
        let field = egui::TextEdit::singleline(&mut self.pasted).hint_text("Paste a friend's code or link");
        let field = ui.add(field.margin(8).desired_width(260.0));
        // Pasting works without a click on the field.
        let paste =
            |it: &egui::Event| if let egui::Event::Paste(text) = it { Some(text.clone()) } else { None };
        if let Some(text) = ui.input(|it| it.events.iter().find_map(paste)).filter(|_| !field.has_focus()) {
            self.pasted = text;
        }
        match Design::from_code(Some(&self.pasted).filter(|it| !it.trim().is_empty())?) {
            Ok(design) => {
                self.pasted.clear();
                Some(Choice::Receive(Box::new(design)))
            }
            Err(error) => {
                ui.add(
                    egui::Label::new(egui::RichText::new(error.to_string()).color(theme::danger())).wrap(),
                );
                None
            }
        }
    }
}

impl CarCard {
    fn show(&self, ui: &mut Ui, purpose: Purpose) -> Option<Choice> {
        let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
        let (painter, vehicle) = (ui.painter(), &self.sheet.vehicle);
        painter.rect_filled(rect, 6, if response.hovered() { theme::EDGE } else { theme::WELL });
        let lens =
            Lens::around(painter, rect.left_center() + vec2(44.0, 0.0), 66.0 * shrinkage(vehicle.build));
        Looks::new(vehicle, None, theme::ACCENT).show(&lens, Degrees::ZERO, None);
        let (text, legality) =
            (rect.min + vec2(90.0, 7.0), if self.sheet.problems.is_empty() { "" } else { " · illegal" });
        fitted(painter, text, Align2::LEFT_TOP, &vehicle.name, bold(14.0), theme::TEXT, 150.0);
        let figures = format!("{} · {}{legality}", vehicle.cost, self.design.rules);
        painter.text(text + vec2(0.0, 19.0), Align2::LEFT_TOP, figures, plain(12.0), theme::ACCENT);
        let mut about =
            egui::text::LayoutJob::simple(vehicle.about.clone(), plain(11.5), theme::QUIET, CARD.x - 98.0);
        about.wrap.max_rows = 2;
        painter.galley(text + vec2(0.0, 36.0), painter.layout_job(about), theme::QUIET);
        let take = |file| Some(Choice::Take(Box::new(self.design.clone()), file));
        if let Some(file) = self.file.as_ref().filter(|_| purpose == Purpose::Open) {
            let corner = |from_right: f32| {
                Rect::from_min_size(rect.right_top() + vec2(-from_right, 6.0), vec2(50.0, 22.0))
            };
            if chip(ui, corner(110.0), "Copy", false).clicked() {
                return take(None);
            } else if chip(ui, corner(56.0), "Delete", false).clicked() {
                return Some(Choice::Delete(file.clone(), vehicle.name.clone()));
            }
        }
        if response.on_hover_text(&vehicle.about).clicked() { take(self.file.clone()) } else { None }
    }
}

impl Garage {
    /// Opens a friend's design, but asks before it discards any changes.
    pub(super) fn receive(&mut self, design: Design, home: Option<&Home>) {
        if self.draft.has_changes() {
            let picker = CarPicker::new(Purpose::Open, home, self.draft.design.rules);
            self.car_picker = Some(CarPicker { question: Some(Choice::Receive(Box::new(design))), ..picker });
        } else {
            self.open_draft(Draft::recovered((design, None)));
        }
    }

    pub(super) fn show_car_picker(&mut self, ctx: &Context, player: &mut Player, commands: &mut Commands) {
        let Some(mut car_picker) = self.car_picker.take() else { return };
        if car_picker.files != player.home.as_ref().map(Home::designs).unwrap_or_default() {
            car_picker = CarPicker::new(car_picker.purpose, player.home.as_ref(), self.draft.design.rules);
        }
        let (choice, answer) = match car_picker.question.take() {
            Some(choice) => {
                let answer = self.confirm(ctx, &choice);
                (Some(choice), answer)
            }
            None => match car_picker.show(ctx, commands) {
                (_, true) => return,
                (choice, false) => {
                    let is_safe = car_picker.purpose == Purpose::Compare || !self.draft.has_changes();
                    let answer = (is_safe && matches!(choice, Some(Choice::Take(..) | Choice::Receive(_))))
                        .then_some(true);
                    (choice, answer)
                }
            },
        };
        match (choice, answer) {
            (Some(Choice::Take(design, _) | Choice::Receive(design)), Some(true))
                if car_picker.purpose == Purpose::Compare =>
            {
                self.rival = Some(*design)
            }
            (Some(Choice::Take(design, file)), Some(true)) => self.begin(*design, file),
            (Some(Choice::Receive(design)), Some(true)) => self.open_draft(Draft::recovered((*design, None))),
            (Some(Choice::Delete(file, _)), Some(true)) => {
                player.report(file.delete());
                self.draft.file.take_if(|open| *open == file);
                self.car_picker =
                    Some(CarPicker::new(car_picker.purpose, player.home.as_ref(), self.draft.design.rules));
            }
            (choice, answer) => {
                self.car_picker =
                    Some(CarPicker { question: choice.filter(|_| answer.is_none()), ..car_picker })
            }
        }
    }

    fn confirm(&self, ctx: &Context, choice: &Choice) -> Option<bool> {
        match choice {
            Choice::Delete(_, name) => ask(ctx, "Delete this car?", "Delete", |ui| {
                note(ui, &format!("{name} will be gone for good."))
            }),
            Choice::Take(..) | Choice::Receive(_) => ask(ctx, "Discard your changes?", "Discard", |ui| {
                note(ui, &format!("{} has changes that are not saved.", self.draft.design.name));
            }),
        }
    }

    /// A copy gets a name of its own.
    fn begin(&mut self, mut design: Design, file: Option<OwnFile>) {
        if file.is_none() {
            design.name = format!("My {}", design.name.trim_start_matches("My "));
        }
        self.open_draft(Draft::new(design, file));
    }

    fn open_draft(&mut self, draft: Draft) {
        (self.draft, self.part_picker, self.car_picker) = (draft, None, None);
    }
}
