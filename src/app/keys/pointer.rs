//! Outside of driving, a gamepad's pad steps from button to button, and its stick moves a pointer for all else that a mouse does.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, TouchPhase, vec2};

use super::{Control, Devices};
use crate::app::theme;

/// In points a second, at full tilt.
const SPEED: f32 = 900.0;
const DEAD_ZONE: f32 = 0.15;

#[derive(Resource, Default)]
pub(crate) struct Pointer {
    /// Whether the screen on show is worked by pointing.
    pub is_wanted: bool,
    /// While a control is being chosen for an action, no button clicks.
    pub is_deaf: bool,
    /// Whether it has buttons to step between.
    pub has_a_menu: bool,
    /// Whether the stick has been used since the pad was.
    is_pointing: bool,
    at: Option<Pos2>,
    is_held: bool,
    /// For egui's next pass.
    pub events: Vec<Event>,
}

impl Pointer {
    /// The left stick moves it, the right one scrolls, the south button clicks, and Start answers a question. Says whether a stick was pushed.
    pub(crate) fn steer(
        &mut self,
        [left, right]: [Vec2; 2],
        devices: &Devices,
        screen: Rect,
        real_seconds: f32,
    ) -> bool {
        // Squared, for fine aim near the middle.
        let travel = |stick: Vec2| {
            if stick.length() > DEAD_ZONE && self.is_wanted {
                stick * stick.length() * SPEED * real_seconds
            } else {
                Vec2::ZERO
            }
        };
        let (moved, scrolled) = (travel(left), travel(right));
        let pos = screen.clamp(self.at.unwrap_or(screen.center()) + vec2(moved.x, -moved.y));
        if moved != Vec2::ZERO || scrolled != Vec2::ZERO {
            (self.at, self.is_pointing) = (Some(pos), true);
            self.events.push(Event::PointerMoved(pos));
        }
        let modifiers = Modifiers::NONE;
        if scrolled != Vec2::ZERO {
            self.events.push(Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta: vec2(0.0, scrolled.y),
                phase: TouchPhase::Move,
                modifiers,
            });
        }
        let points = self.points();
        for &(_, pressed) in devices.changes.iter().filter(|it| it.0 == Control::Button(GamepadButton::South))
        {
            if pressed != self.is_held && (!pressed || (self.is_wanted && !self.is_deaf && points)) {
                self.is_held = pressed;
                self.events.extend([
                    Event::PointerMoved(pos),
                    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers },
                ]);
            }
        }
        if self.is_wanted
            && !self.is_deaf
            && devices.changes.contains(&(Control::Button(GamepadButton::Start), true))
        {
            self.tap(egui::Key::Enter);
        }
        moved != Vec2::ZERO || scrolled != Vec2::ZERO
    }

    /// Whether the pointer is on show, in place of a ring around a button.
    pub(crate) fn points(&self) -> bool {
        self.is_pointing || !self.has_a_menu
    }

    /// The pad moves the focus, and the south button presses what has it. With no focus yet, any of them finds the first button.
    pub(crate) fn step(&mut self, devices: &Devices, has_focus: bool) {
        for &(control, _) in devices.changes.iter().filter(|it| it.1) {
            let key = match control {
                _ if !self.has_a_menu || self.is_deaf => continue,
                Control::Button(GamepadButton::DPadUp) => egui::Key::ArrowUp,
                Control::Button(GamepadButton::DPadDown) => egui::Key::ArrowDown,
                Control::Button(GamepadButton::DPadLeft) => egui::Key::ArrowLeft,
                Control::Button(GamepadButton::DPadRight) => egui::Key::ArrowRight,
                Control::Button(GamepadButton::South) if !self.is_pointing => egui::Key::Enter,
                _ => continue,
            };
            self.is_pointing = false;
            self.events.push(Event::PointerGone);
            self.tap(if has_focus { key } else { egui::Key::Tab });
        }
    }

    fn tap(&mut self, key: egui::Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.events.extend([true, false].map(event));
    }

    pub(crate) fn go_to_the_middle(&mut self) {
        self.at = None;
    }

    pub(crate) fn draw(&self, ctx: &egui::Context) {
        if !self.points() {
            let focus = ctx.memory(|it| it.focused()).and_then(|it| ctx.read_response(it));
            let ring =
                |rect: Rect| egui::Shape::rect_stroke(rect, 5, (3.0, theme::TEXT), egui::StrokeKind::Outside);
            return ctx.debug_painter().extend(focus.map(|it| ring(it.rect.expand(1.0))));
        }
        let tip = self.at.unwrap_or(ctx.viewport_rect().center());
        let arrow = vec![tip, tip + vec2(17.0, 15.0), tip + vec2(0.0, 23.0)];
        ctx.debug_painter().add(egui::Shape::convex_polygon(arrow, theme::TEXT, (2.0, theme::NIGHT)));
    }
}
