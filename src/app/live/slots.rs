//! What the number keys reach: batteries, powers, gear, devices, the door, mutations and the crew, in that order.

use bevy_egui::egui::{Align2, Pos2, Rect, Stroke, Ui, vec2};

use super::banner::EARLY;
use super::cards::{Card, Setting, numbered};
use super::cockpit::Cockpit;
use crate::app::keys::{Legend, spell};
use crate::app::theme::{self, bold, plain};
use crate::app::widgets::{chip, fitted, pill_size, plate, slanted};
use crate::garage::GearKind;
use crate::rules::Chance;
use crate::sim::PersonId;

const WIDEST_CARD: f32 = 184.0;
const NARROWEST_CARD: f32 = 138.0;
/// For cards that need more than one row.
const CARD: f32 = 78.0;
const LOW_CARD: f32 = 54.0;
const CHIP_HEIGHT: f32 = 26.0;
const GAP: f32 = 6.0;

/// Each holds an index into the list of its kind: the pilot's triggers, the preview's, or the device groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Battery(usize),
    Power(usize),
    Tool(usize),
    Device(usize),
    Door,
    Mutations,
    Person(PersonId),
}

impl Cockpit {
    /// Those that are within reach, each with its number. A number stays the same in the car and out of it.
    pub(super) fn slots(&self) -> Vec<(usize, Slot)> {
        let (car, person, seen) = (self.pilot.car(), self.pilot.person(), &self.seen);
        let is_on_foot = self.walker().is_some();
        let is_in_reach = |&(_, slot): &(usize, Slot)| match slot {
            Slot::Battery(_) | Slot::Device(_) => car.is_some_and(|car| seen.is_manned(car)),
            Slot::Power(_) | Slot::Mutations | Slot::Person(_) => true,
            Slot::Tool(index) => match self.tool(index).1.kind {
                GearKind::Fists => {
                    is_on_foot
                        && seen
                            .rivals(person.player)
                            .flat_map(|rival| seen.fighters(rival))
                            .any(|it| it.car().is_none())
                }
                GearKind::Charge => is_on_foot,
                _ => true,
            },
            Slot::Door => !is_on_foot || seen.boardable(person).next().is_some(),
        };
        let is_in_play = |&index: &usize| {
            seen.setup.on_foot || !matches!(self.tool(index).1.kind, GearKind::Fists | GearKind::Charge)
        };
        let all = (0..self.pilot.guns.triggers.len())
            .map(Slot::Battery)
            .chain((0..self.preview.attempts.len()).map(Slot::Power))
            .chain((0..self.preview.tools.len()).filter(is_in_play).map(Slot::Tool))
            .chain((0..car.map_or(0, |car| seen.setup.vehicle(car).device_groups().len())).map(Slot::Device))
            .chain((seen.setup.on_foot || self.can_eject()).then_some(Slot::Door))
            .chain(self.is_mutated().then_some(Slot::Mutations))
            .chain(self.crew().into_iter().map(Slot::Person));
        all.enumerate().filter(is_in_reach).collect()
    }

    /// Whether a gamepad is in use, and its fire button would work this.
    pub(super) fn is_selected(&self, ui: &Ui, slot: Slot) -> bool {
        Legend::of(ui.ctx()).is_gamepad && self.slots().get(self.selected).is_some_and(|it| it.1 == slot)
    }

    pub(super) fn card(&self, slot: Slot) -> Card {
        match (slot, self.pilot.car()) {
            (Slot::Battery(battery), Some(car)) => self.battery_card(car, battery),
            (Slot::Device(group), Some(car)) => self.device_card(car, group),
            (Slot::Battery(_) | Slot::Device(_), None) => Card::default(),
            (Slot::Power(index), _) => self.power_card(index),
            (Slot::Tool(index), _) => self.tool_card(index),
            (Slot::Door, _) => self.door_card(),
            (Slot::Mutations, _) => self.mutations_card(),
            (Slot::Person(id), _) => self.person_card(id),
        }
    }

    /// A second press takes it back.
    pub(super) fn work(&mut self, slot: Slot) {
        match slot {
            Slot::Battery(battery) => self.pilot.guns.triggers[battery].pressed ^= true,
            Slot::Power(index) => self.pilot.powers.press(self.preview.attempts[index].0),
            Slot::Tool(index) => {
                let tool = self.tool(index).0;
                self.pilot.wishes_mut().gear.press(tool);
            }
            Slot::Device(group) => self.work_device(group),
            Slot::Door => self.use_the_door(self.is_shifted),
            Slot::Person(id) => self.choose(id),
            Slot::Mutations => self.shows_mutations ^= true,
        }
    }

    /// Steps through its setting: the odds to fire at, a strength or a fuse.
    pub(super) fn adjust(&mut self, slot: Slot) {
        match slot {
            Slot::Battery(battery) => self.cycle_at_will(battery),
            Slot::Power(index) => self.cycle_strength(self.preview.attempts[index].0),
            Slot::Tool(index) => self.adjust_tool(index),
            Slot::Door => self.use_the_door(true),
            Slot::Device(_) | Slot::Mutations | Slot::Person(_) => {}
        }
    }

    /// `row` is the room along the bottom of the screen. Whatever does not fit in it stacks above.
    pub(super) fn show_slots(&mut self, ui: &Ui, row: Rect, paused: bool) {
        let is_small =
            |(_, slot): &(usize, Slot)| !matches!(slot, Slot::Battery(_) | Slot::Power(_) | Slot::Tool(_));
        let (chips, cards): (Vec<_>, Vec<_>) = self.slots().into_iter().partition(is_small);
        let across = (((row.width() + GAP) / (NARROWEST_CARD + GAP)) as usize).clamp(1, cards.len().max(1));
        let height = if cards.len() > across { LOW_CARD } else { CARD };
        let pitch = vec2(((row.width() + GAP) / across as f32).min(WIDEST_CARD + GAP), height + GAP);
        let top = row.bottom() + GAP - pitch.y * cards.len().div_ceil(across) as f32;
        let best = self
            .preview
            .best_shot()
            .filter(|it| paused && Legend::of(ui.ctx()).is_gamepad && it.1 > Chance::NONE)
            .map(|it| Slot::Battery(it.0));
        let mut explained = cards.iter().copied().find(|it| Some(it.1) == best);
        for (place, &(number, slot)) in cards.iter().enumerate() {
            let corner =
                Pos2::new(row.left(), top) + pitch * vec2((place % across) as f32, (place / across) as f32);
            let rect = Rect::from_min_size(corner, pitch - vec2(GAP, GAP));
            self.show_card(ui, rect, number, slot);
            if ui.rect_contains_pointer(rect) {
                explained = Some((number, slot));
            }
        }
        // Overcharging is rare, and is offered only to someone who looks this way.
        let is_offered = ui.rect_contains_pointer(row.with_min_y(top - 3.0 * CHIP_HEIGHT))
            || Legend::of(ui.ctx()).is_gamepad
            || self.seen.tick().start() < EARLY;
        let chips: Vec<_> = chips
            .into_iter()
            .filter(|it| is_offered || it.1 != Slot::Mutations || self.card(it.1).is_pressed)
            .collect();
        let stack = self.show_chips(ui, row.with_min_y(top), &chips);
        self.stack_height = (row.top() - stack.top()).max(0.0);
        let room = row.width() - pitch.x * across as f32;
        let odds = explained.and_then(|(number, slot)| Some((number, self.card(slot).shot?)));
        self.shows_odds = odds.map(|(number, shot)| self.show_odds(ui, stack, room, number, &shot)).is_some();
    }

    /// In rows above `stack`. Returns `stack` with them included.
    fn show_chips(&mut self, ui: &Ui, mut stack: Rect, chips: &[(usize, Slot)]) -> Rect {
        let mut left = f32::INFINITY;
        for &(number, slot) in chips {
            let card = self.card(slot);
            let label = match slot {
                Slot::Door => format!("[X] {}", card.in_a_line()),
                Slot::Mutations => format!("[O] {}", card.in_a_line()),
                Slot::Person(id) if Some(id) == self.next_person() => format!("[Z] {}", card.in_a_line()),
                Slot::Person(_) => card.in_a_line(),
                _ => numbered(ui, number, &card.in_a_line()),
            };
            let label = spell(ui.ctx(), &label);
            let width = pill_size(ui.painter(), &label).x;
            if left + width > stack.right() {
                (left, stack.min.y) = (stack.left(), stack.top() - CHIP_HEIGHT - GAP);
            }
            let rect = Rect::from_min_size([left, stack.top()].into(), vec2(width, CHIP_HEIGHT));
            if chip(ui, rect, &label, card.is_pressed || self.is_selected(ui, slot))
                .on_hover_text(spell(ui.ctx(), &card.about))
                .clicked()
            {
                self.work(slot);
            }
            left += width + GAP;
        }
        stack
    }

    fn show_card(&mut self, ui: &Ui, rect: Rect, number: usize, slot: Slot) {
        let (card, painter, is_low) = (self.card(slot), ui.painter(), rect.height() < CARD - 1.0);
        let inner = rect.shrink2(if is_low { vec2(11.0, 6.0) } else { vec2(14.0, 7.0) });
        let edge = if card.is_pressed { theme::caution() } else { card.color.unwrap_or(theme::EDGE) };
        if self.is_selected(ui, slot) {
            painter.add(slanted(rect.expand(3.0), theme::TEXT, Stroke::NONE));
        }
        let about = if is_low { format!("{}\n{}", card.in_a_line(), card.about) } else { card.about.clone() };
        let response = plate(ui, rect, edge);
        // With a gun's shot, hovering shows its odds instead.
        let has_odds = card.shot.is_some() && matches!(slot, Slot::Battery(_)) && !is_low;
        // Any wider, and it would cover a power's odds.
        let explain = |ui: &mut Ui| {
            ui.set_max_width(250.0);
            ui.label(about);
        };
        let is_clicked = if has_odds { response } else { response.on_hover_ui(explain) }.clicked();

        let mut title_room = inner.width();
        if !is_low {
            card.draw_middle(ui, inner);
        } else if let Some(ink) = card.color.filter(|_| card.outlook.ends_with('%')) {
            title_room -=
                painter.text(inner.right_top(), Align2::RIGHT_TOP, &card.outlook, bold(13.0), ink).width()
                    + 3.0;
        }
        let ink = if is_low && card.color.is_none() { theme::QUIET } else { theme::TEXT };
        let title = fitted(
            painter,
            inner.min,
            Align2::LEFT_TOP,
            &numbered(ui, number, &card.title),
            bold(13.0),
            ink,
            title_room,
        );
        let gist = painter.layout_no_wrap(card.gist.to_owned(), plain(11.0), theme::QUIET);
        if title.width() + GAP + gist.size().x <= title_room {
            painter.galley(title.right_bottom() + vec2(GAP, -gist.size().y), gist, theme::QUIET);
        }

        let foot = inner.with_min_y(inner.bottom() - 19.0);
        if !ui.rect_contains_pointer(rect) {
            let setting = card.setting.as_ref().map_or(&card.hint, |it| &it.label);
            let words = match card.setting.as_ref().is_some_and(|it| it.is_lit) {
                _ if card.is_unaimed == Some(true) => "fires blind",
                _ if !card.delay.is_empty() && !is_low => card.delay,
                false if !card.load.is_empty() && !is_low => &card.load,
                _ => setting,
            };
            fitted(
                painter,
                foot.left_center(),
                Align2::LEFT_CENTER,
                words,
                plain(11.5),
                theme::QUIET,
                foot.width(),
            );
            return;
        }
        let split = if card.is_unaimed.is_some() { foot.right() - 38.0 } else { foot.right() };
        let (left, right) = foot.split_left_right_at_x(split);
        match card.setting {
            Some(Setting { label, is_lit, about }) => {
                if chip(ui, left, &label, is_lit)
                    .on_hover_text(about + &spell(ui.ctx(), " ([Shift] + its key)"))
                    .clicked()
                {
                    self.adjust(slot);
                }
            }
            None => drop(fitted(
                painter,
                left.left_center(),
                Align2::LEFT_CENTER,
                &card.hint,
                plain(11.5),
                theme::QUIET,
                left.width(),
            )),
        }
        let about = "Automatic: fires straight out at the end of every second, unaimed, and needs no action. Switching takes one.";
        if let (Some(is_on), Slot::Battery(battery)) = (card.is_unaimed, slot)
            && chip(ui, right.with_min_x(split + 3.0), "blind", is_on).on_hover_text(about).clicked()
        {
            self.toggle_automatic(battery);
        }
        if is_clicked {
            self.work(slot);
        }
    }
}
