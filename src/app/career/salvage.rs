//! Picking over the wrecks.

use bevy_egui::egui::{self, Align, Layout, Rect, RichText, Sense, Ui, vec2};

use super::cards::{add_car, card, columns, guns, name_line, shout, within};
use super::{CareerUi, take};
use crate::app::forms::note;
use crate::app::theme;
use crate::app::view::Lens;
use crate::app::view::picture::{Layer, Model, Stamp};
use crate::app::view::vehicles::{Looks, shrinkage};
use crate::app::widgets::panel;
use crate::career::{Find, FindState, Salvage, Step, Wreck};
use crate::files::sentence;
use crate::garage::wording::counted;
use crate::rules::{Degrees, Pose};

impl CareerUi<'_, '_, '_> {
    pub(super) fn show_salvage(&mut self, ui: &mut Ui, rect: Rect, salvage: &Salvage) {
        let (yard, side) = rect.split_left_right_at_x(rect.right() - super::screen::SIDE_WIDTH);
        let (top, wrecks) = yard.with_max_x(yard.right() - 8.0).split_top_bottom_at_y(yard.top() + 78.0);
        let is_there =
            |wreck: &Wreck| wreck.finds.iter().filter(|it| it.state == FindState::There).count() as u32;
        let picks = salvage.picks.min(salvage.wrecks.iter().map(is_there).sum());
        within(ui, top).vertical_centered(|ui| {
            let heading = if picks > 0 { format!("Take {}", counted(picks, "part")) } else { "The tow trucks are here".to_owned() };
            shout(ui, &heading, 32.0, theme::TEXT);
            ui.weak("One for each wreck or heap here, and one more for a scrounger. What you shot out stays shot, and a fire leaves only guns.");
        });
        for (index, place) in columns(wrecks, salvage.wrecks.len(), 330.0).enumerate() {
            self.show_wreck(&mut card(ui, place), index, &salvage.wrecks[index]);
        }
        panel(ui, side, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            if let Some(car) = self.career.stable.get(self.memo.choices.car) {
                name_line(ui, &format!("Your {}", car.vehicle().name), theme::ACCENT);
                add_car(ui, vec2(ui.available_width(), 130.0), car.vehicle(), theme::ACCENT);
                note(ui, &guns(car.design()));
            }
            ui.colored_label(theme::good(), format!("You have {}", self.career.cash));
            ui.separator();
            ui.with_layout(Layout::bottom_up(Align::Center), |ui| {
                let scrap = self.career.scrap_money();
                let label = if scrap.0 > 0 { format!("Sell the rest  +{scrap}") } else { "Done".to_owned() };
                if self.is_confirmed(ui, &label) {
                    match picks {
                        0 => self.commands.queue(take(Step::MoveOn)),
                        _ => {
                            *self.question = Some((
                                Step::MoveOn,
                                format!("You can still take {}.", counted(picks, "part")),
                            ))
                        }
                    }
                }
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    egui::ScrollArea::vertical().show(ui, |ui| self.show_shelf(ui));
                });
            });
        });
    }

    fn show_wreck(&mut self, ui: &mut Ui, index: usize, wreck: &Wreck) {
        ui.spacing_mut().item_spacing.y = 5.0;
        let heading = wreck.car.as_ref().map(|it| format!("{}'s {}", wreck.owner, it.vehicle().name));
        name_line(ui, &heading.unwrap_or(sentence(&wreck.owner)), theme::TEXT);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 140.0), Sense::hover());
        self.draw_wreck(&Lens::around(ui.painter(), rect.center(), 128.0), wreck);
        for (place, find) in wreck.finds.iter().enumerate() {
            self.show_find(ui, Step::Pull(index, place), find);
        }
        if wreck.is_won {
            ui.with_layout(Layout::bottom_up(Align::Center), |ui| {
                self.button(ui, "Tow it home whole", Step::Tow(index))
            });
        }
    }

    /// As the match left it, if its recording is at hand.
    fn draw_wreck(&self, lens: &Lens, wreck: &Wreck) {
        let Some(car) = &wreck.car else {
            return lens.portrait(bevy::math::Vec2::new(0.9, 0.52), |picture| {
                for (name, x, size) in [("junk-car", 0.1, 0.8), ("tires", -0.55, 0.5), ("crate", 0.6, 0.45)] {
                    let pose = Pose::new(bevy::math::Vec2::new(x, -0.3 * x), Degrees(200.0 * x));
                    let rust = egui::Color32::from_rgb(140, 84, 48).into();
                    picture.stamp(Model::named(name), Stamp::new(Layer::Props, pose, rust).sized(size));
                }
            });
        };
        let state = self.memo.last_match.as_ref().and_then(|replay| {
            let owner = replay.setup.player_ids().skip(1).find(|&it| replay.setup.name(it) == wreck.owner)?;
            (*replay.setup.entry(owner).vehicle == *car.vehicle())
                .then(|| (replay.last().car(owner.first_car()), theme::player_color(&replay.setup, owner)))
        });
        let is_burned = wreck.finds.iter().any(|it| it.state == FindState::Burned);
        let looks = Looks::new(car.vehicle(), None, state.map_or(theme::QUIET, |it| it.1));
        let lens = Lens { scale: lens.scale * shrinkage(car.vehicle().build), ..lens.clone() };
        Looks { is_parked: true, is_a_wreck: is_burned, ..looks }.show(
            &lens,
            Degrees(12.0),
            state.map(|it| it.0),
        );
    }

    fn show_find(&mut self, ui: &mut Ui, step: Step, Find { spare, state }: &Find) {
        let piece = spare.piece;
        let is_whole = matches!(state, FindState::There | FindState::Taken);
        let (state, color) = match state {
            FindState::There if spare.lost.any() => {
                (format!("{} to mend", spare.mending()), theme::caution())
            }
            FindState::There => ("sound".to_owned(), theme::good()),
            FindState::Taken => ("yours".to_owned(), theme::ACCENT),
            FindState::Destroyed => ("shot to pieces".to_owned(), theme::danger()),
            FindState::Burned => ("burned".to_owned(), theme::danger()),
        };
        let fit = match self.memo.could_bolt_on(self.career, spare) {
            _ if !is_whole => String::new(),
            Ok(()) => "It would bolt on".to_owned(),
            Err(refusal) => refusal.to_string(),
        };
        let can_take = self.career.quote(&step).is_ok();
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::click());
        crate::app::widgets::tile(ui.painter(), rect, response.has_focus(), can_take && response.hovered());
        let mut inside = within(ui, rect.shrink2(vec2(8.0, 6.0)));
        inside.spacing_mut().item_spacing.y = 1.0;
        name_line(
            &mut inside,
            &piece.title(),
            if can_take { super::shelf::color_of(piece) } else { theme::QUIET },
        );
        inside.label(RichText::new(format!("{} · {state}", piece.price())).size(12.0).color(color));
        inside.add(egui::Label::new(RichText::new(self.memo.about(piece)).size(12.0).weak()).truncate());
        inside.add(egui::Label::new(RichText::new(fit).size(12.0)).truncate());
        if can_take {
            let corner = rect.right_top() + vec2(-8.0, 27.0);
            ui.painter().text(corner, egui::Align2::RIGHT_TOP, "Take", theme::loud(14.0), theme::ACCENT);
        }
        if response.on_hover_text(piece.about()).clicked() && can_take {
            self.commands.queue(take(step));
        }
    }
}
