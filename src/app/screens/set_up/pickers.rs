//! Choosing a seat's car, driver and character from pictures.

use bevy_egui::egui::{self, Align2, Color32, Painter, Rect, Response, Sense, Ui, vec2};
use heck::ToTitleCase;

use crate::app::theme::{self, bold, plain};
use crate::app::view::vehicles::{Looks, shrinkage};
use crate::app::view::{Bust, Lens};
use crate::app::widgets::{fitted, tile};
use crate::character::{Ability, Character};
use crate::files::title;
use crate::garage::Vehicle;
use crate::rules::Degrees;
use crate::runner::Seat;
use crate::sim::{DriverKind, Temperament};

const CARD: egui::Vec2 = vec2(136.0, 124.0);
const TALLEST: f32 = 420.0;
pub(super) const ROW_HEIGHT: f32 = 46.0;

/// One thing to choose.
struct Choice<'a> {
    name: String,
    figure: String,
    about: String,
    picture: Picture<'a>,
}

enum Picture<'a> {
    Vehicle(&'a Vehicle, Color32),
    Bust(Bust),
}

impl Picture<'_> {
    fn show(&self, painter: &Painter, rect: Rect) {
        match self {
            Self::Vehicle(vehicle, color) => {
                let lens =
                    Lens::around(painter, rect.center(), 0.78 * rect.width() * shrinkage(vehicle.build));
                Looks::new(vehicle, None, *color).show(&lens, Degrees::ZERO, None);
            }
            Self::Bust(bust) => bust.show(&Lens::around(painter, rect.center(), rect.height() * 0.9)),
        }
    }
}

impl Choice<'_> {
    fn in_a_row(&self, ui: &mut Ui, width: f32) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
        tile(ui.painter(), rect, false, response.hovered() || response.has_focus());
        let across = if matches!(self.picture, Picture::Bust(_)) { ROW_HEIGHT } else { 76.0 };
        let (picture, words) = rect.split_left_right_at_x(rect.left() + across);
        self.picture.show(&ui.painter().with_clip_rect(rect), picture);
        let ink = if ui.is_enabled() { theme::TEXT } else { theme::QUIET };
        fitted(
            ui.painter(),
            words.left_center(),
            Align2::LEFT_BOTTOM,
            &self.name,
            bold(13.5),
            ink,
            words.width() - 4.0,
        );
        fitted(
            ui.painter(),
            words.left_center(),
            Align2::LEFT_TOP,
            &self.figure,
            plain(11.5),
            theme::QUIET,
            words.width() - 4.0,
        );
        response.on_hover_text(&self.about)
    }

    fn on_a_card(&self, ui: &mut Ui, is_chosen: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
        tile(ui.painter(), rect, is_chosen, response.hovered() || response.has_focus());
        let (picture, words) = rect.shrink(5.0).split_top_bottom_at_y(rect.bottom() - 40.0);
        self.picture.show(ui.painter(), picture);
        fitted(
            ui.painter(),
            words.center(),
            Align2::CENTER_BOTTOM,
            &self.name,
            bold(14.0),
            theme::TEXT,
            words.width(),
        );
        fitted(
            ui.painter(),
            words.center(),
            Align2::CENTER_TOP,
            &self.figure,
            plain(12.0),
            theme::QUIET,
            words.width(),
        );
        response.on_hover_text(&self.about)
    }
}

/// Shows the one that is chosen, and on a click all of them. Returns any that is picked.
fn pick<'a, T: Copy + PartialEq>(
    ui: &mut Ui,
    width: f32,
    chosen: T,
    all: &[T],
    describe: impl Fn(T) -> Choice<'a>,
) -> Option<T> {
    let (button, mut picked) = (describe(chosen).in_a_row(ui, width), None);
    let across = all.len().min(if all.len() > 10 { 6 } else { 5 });
    // A list is measured in the frame of the click, and can first be scrolled in the next.
    let is_clicked = button.clicked();
    let was_clicked =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(button.id), is_clicked));
    let is_opening = was_clicked || is_clicked;
    egui::Popup::menu(&button).frame(theme::panel().inner_margin(10).stroke((2.0, theme::ACCENT))).show(
        |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
            egui::ScrollArea::vertical().max_height(TALLEST).min_scrolled_height(TALLEST).show(ui, |ui| {
                for row in all.chunks(across.max(1)) {
                    ui.horizontal(|ui| {
                        for &it in row {
                            let card = describe(it).on_a_card(ui, it == chosen);
                            if it == chosen && is_opening {
                                card.scroll_to_me_animation(
                                    Some(egui::Align::Center),
                                    egui::style::ScrollAnimation::none(),
                                );
                            }
                            picked = picked.or(card.clicked().then_some(it));
                        }
                    });
                }
            });
        },
    );
    picked
}

pub(super) fn choose_car(ui: &mut Ui, seat: &mut Seat, cars: &[&(String, Vehicle)], color: Color32) {
    let describe = |index: usize| {
        let vehicle = &cars[index].1;
        let figure = match vehicle.build.class {
            _ if vehicle.dice.is_some() => vehicle.top_speed.to_string(),
            class if class.has_wheels() => vehicle.cost.to_string(),
            class => format!("${}k {class}", (vehicle.cost.0 + 500) / 1000),
        };
        Choice {
            name: vehicle.name.clone(),
            figure,
            about: summary(vehicle),
            picture: Picture::Vehicle(vehicle, color),
        }
    };
    let Some(chosen) = cars.iter().position(|it| it.0 == seat.car) else { return };
    let mut order = Vec::from_iter(0..cars.len());
    // Craft stand together, after all that has wheels.
    order.sort_by_key(|&it| Some(cars[it].1.build.class).filter(|it| !it.has_wheels()).map(|it| it as u8));
    if let Some(index) = pick(ui, 176.0, chosen, &order, describe) {
        seat.car.clone_from(&cars[index].0);
    }
}

pub(super) fn choose_driver(ui: &mut Ui, seat: &mut Seat, has_room_for_a_person: bool, color: Color32) {
    let describe = |kind: DriverKind| {
        let (figure, about) = match kind {
            DriverKind::Rookie => ("Easy AI", "Wild shots, and no respect for a skid"),
            DriverKind::Veteran => ("Hard AI", "Keeps its speed up, and its weak side away"),
            DriverKind::Ace => ("Hardest AI", "Plays your best reply through before it moves"),
            _ => ("A person", "You, or a friend at this computer"),
        };
        let name = if kind.is_ai() { kind.to_string().to_title_case() } else { "Player".to_owned() };
        Choice {
            name,
            figure: figure.to_owned(),
            about: about.to_owned(),
            picture: Picture::Bust(Bust::of_driver(kind, color)),
        }
    };
    let may_be_a_person = has_room_for_a_person || seat.driver == DriverKind::Human;
    let kinds =
        Vec::from_iter(may_be_a_person.then_some(DriverKind::Human).into_iter().chain(DriverKind::AI));
    seat.driver = pick(ui, 116.0, seat.driver, &kinds, describe).unwrap_or(seat.driver);
}

/// Says whether one was picked whose powers work only on foot.
pub(super) fn choose_character(ui: &mut Ui, seat: &mut Seat, characters: &[(String, Character)]) -> bool {
    let describe = |index: Option<usize>| {
        let character = index.map(|index| &characters[index].1);
        let picture = Picture::Bust(Bust::of_character(character));
        let Some(character) = character else {
            return Choice {
                name: "No powers".to_owned(),
                figure: "Free".to_owned(),
                about: "A plain driver".to_owned(),
                picture,
            };
        };
        let powers = character.mutant.iter().flat_map(|it| &it.powers).map(ToString::to_string);
        let figure =
            Vec::from_iter(powers.chain(character.gear.iter().map(|it| title(it.name())))).join(", ");
        let about = format!("{}\n{figure}\n{} off the budget", character.about, character.budget_cut());
        Choice { name: character.name.clone(), figure, about, picture }
    };
    let chosen = characters.iter().position(|(name, _)| Some(name) == seat.character.as_ref());
    let all = Vec::from_iter([None].into_iter().chain((0..characters.len()).map(Some)));
    let Some(picked) = pick(ui, 128.0, chosen, &all, describe) else { return false };
    seat.character = picked.map(|index| characters[index].0.clone());
    picked.is_some_and(|index| characters[index].1.powers().any(Ability::is_for_legs))
}

pub(super) fn choose_temperament(ui: &mut Ui, index: usize, chosen: &mut Option<Temperament>) {
    let name =
        |it: Option<Temperament>| it.map_or("All-rounder".to_owned(), |it| it.to_string().to_title_case());
    egui::ComboBox::new(("temperament", index), "").width(120.0).selected_text(name(*chosen)).show_ui(
        ui,
        |ui| {
            ui.selectable_value(chosen, None, name(None));
            for temperament in Temperament::ALL {
                ui.selectable_value(chosen, Some(temperament), name(Some(temperament)))
                    .on_hover_text(temperament.about());
            }
        },
    );
}

fn summary(vehicle: &Vehicle) -> String {
    if vehicle.is_none() {
        return "No car at all. Choose a character with powers or gear.".to_owned();
    }
    if let Some(pool) = &vehicle.dice {
        return pool
            .components
            .iter()
            .fold(vehicle.about.clone(), |text, part| format!("{text}\n{}", part.label()));
    }
    let Vehicle { about, cost, acceleration, top_speed, armor, .. } = vehicle;
    format!(
        "{about}\n{cost}, +{acceleration} a second, top {top_speed}, armor {} front and {} on the sides",
        armor.front, armor.left
    )
}
