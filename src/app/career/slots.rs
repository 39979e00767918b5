//! Choosing a career to go on with, or a slot and a referee for a new one.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use super::cards::face_of;
use super::{OpenCareer, options, story};
use crate::app::forms::note;
use crate::app::keys::{Action, Keys};
use crate::app::player::Player;
use crate::app::state::Screen;
use crate::app::theme::{self, bold};
use crate::app::widgets::{ask, button, dialog, main_button};
use crate::career::{Career, Referee};
use crate::files::FileError;
use crate::store::Slot;

#[derive(Resource)]
pub(super) struct Slots {
    all: Vec<(Slot, Option<Result<Career, FileError>>)>,
    /// The place of the one that is being started, with its options so far.
    starting: Option<(usize, Referee)>,
    deleting: Option<usize>,
    /// The careers that are over and have left their slots.
    hall: Vec<Result<Career, FileError>>,
    shows_the_hall: bool,
}

pub(super) fn read(player: Res<Player>, mut commands: Commands) {
    let all: Vec<_> = player
        .home
        .iter()
        .flat_map(|home| home.slots())
        .map(|mut slot| {
            let career = slot.load();
            (slot, career)
        })
        .collect();
    let hall: Vec<_> = player.home.iter().flat_map(|home| home.hall_of_fame()).collect();
    let is_the_first = hall.is_empty() && !all.is_empty() && all.iter().all(|it| it.1.is_none());
    commands.insert_resource(Slots {
        all,
        starting: is_the_first.then_some((0, Referee::LEAGUE)),
        deleting: None,
        hall,
        shows_the_hall: false,
    });
}

pub(super) fn draw(
    mut contexts: EguiContexts,
    mut slots: ResMut<Slots>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    mut commands: Commands,
) -> Result {
    let (ctx, Slots { all, starting, deleting, hall, shows_the_hall }) = (contexts.ctx_mut()?, &mut *slots);
    let mut goes_back = keys.pressed(Action::Back);
    let opened = dialog(ctx, "careers", 780.0, |ui| {
        ui.heading(match starting {
            Some(_) => "A new career",
            None if *shows_the_hall => "Hall of fame",
            None => "Careers",
        });
        let mut opened = None;
        if let Some((_, referee)) = starting {
            options::show(ui, referee);
        } else if *shows_the_hall {
            let finished =
                all.iter().filter_map(|it| it.1.as_ref()).filter(|it| it.as_ref().is_ok_and(Career::is_over));
            show_hall(ui, finished.chain(hall.iter()).collect());
        } else {
            for (index, (slot, career)) in all.iter().enumerate() {
                match (show_slot(ui, slot, career), career) {
                    (Some(true), Some(Ok(career))) => {
                        opened = Some(OpenCareer::new(slot.clone(), career.clone()))
                    }
                    (Some(true), _) => *starting = Some((index, Referee::LEAGUE)),
                    (Some(false), _) => *deleting = Some(index),
                    (None, _) => {}
                }
            }
        }
        ui.horizontal(|ui| {
            if let Some((index, referee)) = *starting
                && (main_button(ui, "Choose a driver", vec2(200.0, 40.0)).clicked()
                    || keys.pressed(Action::Confirm))
            {
                let (mut slot, career) = (all[index].0.clone(), Career::new(referee, rand::random()));
                opened = player.report(slot.save(&career)).map(|()| OpenCareer::new(slot, career));
            }
            goes_back |= button(ui, "Back", vec2(120.0, 40.0)).clicked();
            if starting.is_none() && !*shows_the_hall {
                *shows_the_hall = button(ui, "Hall of fame", vec2(140.0, 40.0)).clicked();
            }
        });
        opened
    });
    if let Some(index) = *deleting
        && let Some(is_sure) = match &all[index].1 {
            Some(Ok(it)) if it.is_over() => {
                ask(ctx, "Free this slot?", "Free it", |ui| note(ui, "Its story stays in the hall of fame."))
            }
            _ => ask(ctx, "Delete this career?", "Delete", |ui| note(ui, "It will be gone for good.")),
        }
    {
        *deleting = None;
        if is_sure && player.report(all[index].0.clear()).is_some() {
            hall.extend(all[index].1.take().filter(|it| it.as_ref().is_ok_and(Career::is_over)));
        }
    }
    if let Some(open) = opened {
        commands.insert_resource(open);
        commands.set_state(Screen::Career);
    } else if goes_back
        && deleting.take().is_none()
        && !std::mem::take(shows_the_hall)
        && (starting.take().is_none() || all.iter().all(|it| it.1.is_none()))
    {
        commands.set_state(Screen::Menu);
    }
    Ok(())
}

/// True if it is to be played, and false if it is to be deleted.
fn show_slot(ui: &mut Ui, slot: &Slot, career: &Option<Result<Career, FileError>>) -> Option<bool> {
    let row = |ui: &mut Ui| {
        career.iter().flatten().for_each(|it| drop(face_of(&it.hero).add_to(ui, 56.0)));
        ui.vertical(|ui| {
            ui.set_width(440.0);
            match career {
                None => drop(ui.weak(format!("Slot {} is empty", slot.number))),
                Some(Err(error)) => drop(ui.colored_label(theme::danger(), error.to_string())),
                Some(Ok(it)) => {
                    ui.label(RichText::new(&it.hero.character.name).font(bold(17.0)));
                    let rank = if it.is_champion {
                        "The champion".to_owned()
                    } else {
                        format!("In {}", it.division().name)
                    };
                    ui.weak(format!("{rank} · week {} · {}", it.now.week(), it.cash));
                }
            }
        });
        let buttons = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let size = vec2(110.0, 36.0);
            let plays = match career {
                None => button(ui, "New career", size).clicked(),
                Some(career) => career.is_ok() && main_button(ui, "Continue", size).clicked(),
            };
            (career.is_some() && button(ui, "Delete", size).clicked())
                .then_some(false)
                .or(plays.then_some(true))
        });
        buttons.inner
    };
    theme::panel().inner_margin(12).show(ui, |ui| ui.horizontal(row).inner).inner
}

/// The champions first, the quickest of them at the top.
fn show_hall(ui: &mut Ui, mut all: Vec<&Result<Career, FileError>>) {
    all.sort_by_key(|it| {
        it.as_ref().ok().map(|it| (!it.is_champion, std::cmp::Reverse(it.division), it.now))
    });
    if all.is_empty() {
        ui.label("Nobody yet. A career comes here when it takes the title, or hangs up the keys.");
    }
    egui::ScrollArea::vertical().max_height(470.0).min_scrolled_height(470.0).show(ui, |ui| {
        for (index, career) in all.into_iter().enumerate() {
            match career {
                Err(error) => drop(ui.colored_label(theme::danger(), error.to_string())),
                Ok(career) => {
                    story::show_summary(ui, career);
                    egui::CollapsingHeader::new("The story")
                        .id_salt(index)
                        .show(ui, |ui| story::show_chapters(ui, career));
                }
            }
            ui.separator();
        }
    });
}
