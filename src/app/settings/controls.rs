//! Choosing the key or button for each action.

use bevy::prelude::KeyCode;
use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::app::forms::note;
use crate::app::keys::{Action, Bindings, Control, Devices, Layout, Legend};
use crate::app::theme;

/// For each action.
const MOST_CONTROLS: usize = 2;

#[derive(Default)]
pub(super) struct Rebinding {
    layout: Layout,
    /// The action that waits for a press, and the control that this will replace.
    waiting: Option<(Action, Option<Control>)>,
}

impl Rebinding {
    /// Says whether this frame's presses were meant for it. Escape, or anything on the wrong kind of device, cancels.
    pub(super) fn listen(&mut self, devices: &mut Devices) -> bool {
        let Some((action, old)) = self.waiting else { return false };
        if let Some(&(new, _)) = devices.changes.iter().find(|(_, is_down)| *is_down) {
            let is_suited = matches!(new, Control::Key(_)) != (self.layout == Layout::Gamepad);
            if is_suited && !matches!(new, Control::Key(KeyCode::Escape | KeyCode::Unidentified(_))) {
                devices.bindings.rebind(self.layout, action, old, new);
            }
            self.waiting = None;
        }
        true
    }

    pub(super) fn show(&mut self, ui: &mut Ui, bindings: &mut Bindings) {
        ui.horizontal(|ui| {
            for layout in Layout::ALL {
                if ui.selectable_value(&mut self.layout, layout, layout.to_string()).clicked() {
                    self.waiting = None;
                }
            }
            if ui.button("Back to the usual").clicked() {
                bindings.reset(self.layout);
            }
        });
        note(
            ui,
            match self.layout {
                Layout::Keyboard => {
                    "Click a key, and press its replacement. One that is in use swaps places. Esc always goes back."
                }
                Layout::Gamepad => {
                    "These are for driving. In menus the left stick points, the right one scrolls, (A) clicks and (B) goes back."
                }
                Layout::LeftKeys | Layout::RightKeys => "One half of the keyboard, for driving side by side.",
            },
        );
        let (actions, legend) = (self.layout.actions(), Legend::of(ui.ctx()));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            (ui.spacing_mut().button_padding.y, ui.spacing_mut().interact_size.y) = (2.0, 21.0);
            ui.columns(2, |columns| {
                for (ui, actions) in columns.iter_mut().zip(actions.chunks(actions.len().div_ceil(2))) {
                    egui::Grid::new(actions[0].title())
                        .striped(true)
                        .spacing([8.0, 3.0])
                        .min_col_width(104.0)
                        .show(ui, |ui| {
                            actions.iter().for_each(|&action| self.show_row(ui, action, bindings, &legend));
                        });
                }
            });
        });
    }

    fn show_row(&mut self, ui: &mut Ui, action: Action, bindings: &Bindings, legend: &Legend) {
        let controls = bindings.controls(self.layout, action);
        ui.colored_label(if controls.is_empty() { theme::QUIET } else { theme::TEXT }, action.title());
        for control in controls.into_iter().map(Some).chain([None]).take(MOST_CONTROLS) {
            let is_waiting = self.waiting == Some((action, control));
            let label = if is_waiting {
                "Press one…".to_owned()
            } else {
                control.map_or("+".to_owned(), |it| legend.name(it))
            };
            // Without the focus, so that Space and Enter can be chosen.
            let button = egui::Button::new(RichText::new(label).size(13.0))
                .sense(egui::Sense::CLICK)
                .selected(is_waiting);
            if ui.add_sized(vec2(104.0, 21.0), button).clicked() {
                self.waiting = (!is_waiting).then_some((action, control));
            }
        }
        ui.end_row();
    }
}
