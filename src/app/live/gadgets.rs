//! A button for each kind of device, numbered on from the cards.

use bevy_egui::egui::{Rect, Ui, vec2};

use super::cockpit::Cockpit;
use super::weapons::numbered;
use crate::app::widgets::{chip, pill_size};
use crate::garage::DeviceId;
use crate::sim::{Refusal, Steering, Switch};

const HEIGHT: f32 = 26.0;

impl Cockpit {
    /// How many things the number keys reach: those with cards, and then devices.
    pub(super) fn triggers(&self) -> usize {
        self.cards() + self.vehicle().device_groups().len()
    }

    /// Batteries, and then powers.
    pub(super) fn cards(&self) -> usize {
        self.pilot.guns.triggers.len() + self.preview.attempts.len()
    }

    /// The device that a number key would work now: of several alike, the first that can be.
    fn device_at(&self, number: usize) -> Option<(DeviceId, usize)> {
        let (own, groups) = (self.pilot.car(), self.vehicle().device_groups());
        let group = groups.get(number.checked_sub(self.cards())?)?;
        let is_left = |id: &&DeviceId| !self.seen.device_in_order(own, **id).is_err_and(Refusal::is_for_good);
        let asked = group.iter().find(|id| self.pilot.guns.using.contains(id));
        let next = asked.or(group.iter().find(|&&id| self.seen.device_in_order(own, id).is_ok()));
        Some((
            *next.or(group.iter().find(is_left)).unwrap_or(&group[0]),
            group.iter().filter(is_left).count(),
        ))
    }

    /// A second press takes it back.
    pub(super) fn work_device(&mut self, number: usize) {
        let Some((device, _)) = self.device_at(number) else { return };
        let using = &mut self.pilot.guns.using;
        match using.iter().position(|&asked| asked == device) {
            Some(index) => drop(using.remove(index)),
            None => using.push(device),
        }
    }

    /// Its name and state, and whether it is on or waiting to be.
    pub(super) fn device_label(&self, number: usize) -> Option<(String, bool)> {
        let ((device, left), own) = (self.device_at(number)?, self.pilot.car());
        let is_on = matches!(self.seen.car(own).switches.0[device.0], Switch::On(_));
        let is_asked = self.pilot.guns.using.contains(&device);
        let state = match self.seen.device_in_order(own, device) {
            Err(reason) => format!(": {reason}"),
            Ok(()) if is_asked => ": waiting".to_owned(),
            Ok(()) if is_on => ": on".to_owned(),
            Ok(()) if left > 1 => format!(" ×{left}"),
            Ok(()) => String::new(),
        };
        Some((format!("{}{state}", self.vehicle().devices[device.0].name), is_on || is_asked))
    }

    /// In rows above `row`. Returns `row` with them included.
    pub(super) fn show_devices(&mut self, ui: &Ui, mut row: Rect) -> Rect {
        let mut left = f32::INFINITY;
        for number in self.cards()..self.triggers() {
            let (Some((label, lit)), Some((device, _))) = (self.device_label(number), self.device_at(number))
            else {
                continue;
            };
            let label = numbered(number, &label);
            let width = pill_size(ui.painter(), &label).x;
            if left + width > row.right() {
                (left, row.min.y) = (row.left(), row.top() - HEIGHT - 6.0);
            }
            let rect = Rect::from_min_size([left, row.top()].into(), vec2(width, HEIGHT));
            if chip(ui, rect, &label, lit)
                .on_hover_text(self.vehicle().devices[device.0].kind.about())
                .clicked()
            {
                self.work_device(number);
            }
            left += width + 6.0;
        }
        row
    }
}
