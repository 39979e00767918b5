//! When the players drift too far apart for one view, each gets a strip of the screen, above their own dashboard.

use bevy::math::{Rect as Area, Vec2};
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Rect, Stroke, Ui};

use crate::app::live::labels::Labels;
use crate::app::live::{Live, Seating};
use crate::app::view::{Camera, Pending};
use crate::app::{hud, theme};

/// In points to an inch: a shared view is split when it would be farther off than the first, and is whole again at the second.
const SPLITS_UNDER: f32 = 25.0;
const JOINS_OVER: f32 = 34.0;
/// In inches, around the cars: a fight needs less road than a race.
const ROOM: [f32; 2] = [3.0, 5.0];
/// In points: how far the roster and the map reach into the last strip.
const CORNER_PANELS: f32 = 170.0;
/// Where the roster spans a narrow strip, its car keeps this far below.
const UNDER_THE_ROSTER: f32 = 60.0;

impl Live {
    /// Says whether the screen is split. `window` is the part of it that no panel covers.
    pub(in crate::app::live) fn draw_split(&mut self, ui: &Ui, window: Rect, real_seconds: f32) -> bool {
        let is_split = self.is_split(window);
        self.cockpits.iter_mut().for_each(|it| it.has_a_pane = is_split);
        let Seating::Shared(seating) = &mut self.seating else { return false };
        seating.cameras.resize(if is_split { self.cockpits.len() } else { 0 }, Camera::default());
        let (screen, moment) = (ui.max_rect(), self.visible.at(&self.playhead));
        let width = screen.width() / self.cockpits.len() as f32;
        for (seat, (camera, cockpit)) in seating.cameras.iter_mut().zip(&mut self.cockpits).enumerate() {
            let left = screen.left() + width * seat as f32;
            let pane = Rect::from_x_y_ranges(left..=left + width, screen.y_range())
                .round_to_pixels(ui.pixels_per_point());
            let mut window = Rect::from_x_y_ranges(pane.x_range().shrink(24.0), window.y_range());
            let roster = hud::roster_place(screen, moment.setup);
            if roster.x_range().contains(pane.center().x) {
                window.min.y = roster.bottom() + UNDER_THE_ROSTER;
            } else {
                window.max.x = window.max.x.min(screen.right() - CORNER_PANELS);
            }
            (camera.arena, camera.is_racing) = (Some(moment.setup.arena.size()), moment.setup.laps.is_some());
            camera.is_in_a_strip = true;
            if cockpit.is_fighting() {
                let points = cockpit.points_of_interest(moment);
                camera.ahead = points.get(1).copied().filter(|_| !camera.is_racing);
                camera.follow(points[0], points, window, real_seconds);
            } else {
                camera.follow_fight(moment, None, window, real_seconds);
            }
            let lens = camera.lens(&ui.painter().with_clip_rect(pane), window).shaken(moment);
            let wheels = cockpit.car().zip(cockpit.wheel_angle()).into_iter().collect();
            let mut pending = Pending { wheels, ..Pending::default() };
            if cockpit.is_fighting() {
                cockpit.draw_path(&lens, moment, None);
                pending.path = cockpit.points_to_keep_clear(moment);
            }
            let mut labels = Labels::new(self.visible.scene.show(&lens, moment, &pending));
            if cockpit.is_fighting() {
                cockpit.draw_armor_rings(&lens, moment, &mut labels);
                cockpit.label_everything(ui, &lens, moment, None, &mut labels);
            }
            if let Some(advice) = self.advice.as_ref().filter(|it| it.seat == seat) {
                advice.draw(&lens);
            }
            labels.tag_places(&lens, moment);
            ui.painter().vline(
                pane.left(),
                pane.y_range(),
                Stroke::new(if seat > 0 { 5.0 } else { 0.0 }, theme::NIGHT),
            );
            ui.painter().hline(pane.x_range(), pane.top(), Stroke::new(6.0, cockpit.color()));
        }
        if is_split {
            // The shared view starts afresh when they meet again.
            self.camera = Camera::default();
        }
        is_split
    }

    fn is_split(&self, window: Rect) -> bool {
        let Seating::Shared(seating) = &self.seating else { return false };
        let moment = self.visible.at(&self.playhead);
        let cars = self.cockpits.iter().filter(|it| it.is_fighting()).map(|it| moment.fighter(it.player()));
        let area = cars.map(|it| Area::from_corners(it, it)).reduce(|all, it| all.union(it));
        let room = ROOM[usize::from(moment.setup.laps.is_some())];
        let scale = area
            .map(|it| (Vec2::new(window.width(), window.height()) / it.inflate(room).size()).min_element());
        let least = if seating.cameras.is_empty() { SPLITS_UNDER } else { JOINS_OVER };
        !self.is_over() && scale.is_some_and(|it| it < least)
    }
}
