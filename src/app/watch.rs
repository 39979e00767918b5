//! Watching a replay.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, pos2, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::hud::{self, Banner, ClockClick, Gauges};
use super::keys::{Action, Keys};
use super::view::{Camera, Playhead, Scene};
use super::{Drawing, Screen, Step, theme, widgets};
use crate::replay::Replay;
use crate::replay::narration::deciding_moment;
use crate::rules::{Seconds, Way};
use crate::sim::{Body, CarId, Event};

/// How far the arrow keys skip.
const SKIP: Seconds = Seconds(2.0);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Step::Play).run_if(in_state(Screen::Watch)))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Drawing).run_if(in_state(Screen::Watch)));
}

#[derive(Resource)]
pub(crate) struct Watch {
    pub replay: Replay,
    pub playhead: Playhead,
    scene: Scene,
    camera: Camera,
    followed: CarId,
    log_open: bool,
}

impl Watch {
    /// Given a time, it opens paused there.
    pub(crate) fn new(replay: Replay, at: Option<Seconds>) -> Self {
        let (scene, followed) = (Scene::new(&replay), replay.setup.human().unwrap_or(CarId(1)));
        let playhead = Playhead::at(Seconds(0.0));
        let mut watch =
            Self { replay, playhead, scene, camera: Camera::default(), followed, log_open: false };
        watch.playhead.paused = at.is_some();
        watch.seek(at.unwrap_or_default());
        watch
    }

    fn seek(&mut self, time: Seconds) {
        self.playhead.seek(Seconds(time.0.clamp(0.0, self.replay.last().end().0)));
    }

    /// At the end, going on starts again.
    fn toggle_pause(&mut self) {
        let ran_out = self.playhead.has_run_out(&self.replay.frames);
        if ran_out {
            self.seek(Seconds(0.0));
        }
        self.playhead.paused = !ran_out && !self.playhead.paused;
    }

    fn step(&mut self, phases: isize) {
        let frames = &self.replay.frames;
        let index = self.playhead.index(frames).saturating_add_signed(phases).min(frames.len() - 1);
        self.playhead.paused = true;
        self.seek(self.replay.frames[index].end());
    }

    fn banner(&self) -> Option<Banner> {
        let (paused, color) = (self.playhead.paused, theme::QUIET);
        if self.playhead.time >= self.replay.last().end() {
            return Some(Banner {
                paused,
                color,
                text: "The end".to_owned(),
                hint: "Space watch again · Esc menu".to_owned(),
            });
        }
        paused.then(|| Banner {
            paused,
            color,
            text: "Replay".to_owned(),
            hint: "Space go · ← → skip · Comma, Period one phase".to_owned(),
        })
    }

    /// A bar to click or drag, marked with the hits, rams and knockouts.
    fn seek_bar(&mut self, ui: &Ui, rect: Rect) {
        widgets::plate(ui, rect, theme::EDGE);
        let (painter, end) = (ui.painter(), self.replay.last().end());
        let track = Rect::from_center_size(rect.center() + vec2(0.0, 12.0), vec2(rect.width() - 36.0, 8.0));
        let x_of = |time: Seconds| track.left() + track.width() * (time.0 / end.0.max(0.01)).min(1.0);
        widgets::bar(painter, track, self.playhead.time.0 / end.0.max(0.01), theme::ACCENT);
        for frame in &self.replay.frames {
            for event in &frame.events {
                let height = match event {
                    Event::Fired { damage: Some(_), .. } => 6.0,
                    Event::Collided { with: Body::Car(_), .. } => 11.0,
                    Event::KnockedOut { .. } => 16.0,
                    _ => continue,
                };
                painter.vline(
                    x_of(frame.end()),
                    track.top() - 3.0 - height..=track.top() - 3.0,
                    (2.0, theme::car_color(event.car())),
                );
            }
        }
        painter.circle_filled(pos2(x_of(self.playhead.time), track.center().y), 8.0, theme::TEXT);
        let story = deciding_moment(&self.replay.setup, &self.replay.frames);
        let caption = if self.playhead.time >= end {
            story
        } else {
            format!("Replay in {}", self.replay.setup.arena.name)
        };
        widgets::fitted(
            painter,
            rect.min + vec2(18.0, 10.0),
            Align2::LEFT_TOP,
            &caption,
            theme::plain(12.5),
            theme::TEXT,
            track.width(),
        );
        painter.text(
            track.right_bottom() + vec2(0.0, 7.0),
            Align2::RIGHT_TOP,
            end,
            theme::plain(11.5),
            theme::QUIET,
        );

        let handle =
            ui.interact(track.expand2(vec2(12.0, 22.0)), ui.id().with("seek"), Sense::CLICK | Sense::DRAG);
        if let Some(pointer) = handle.interact_pointer_pos() {
            self.seek(Seconds(end.0 * (pointer.x - track.left()) / track.width()));
        }
    }
}

fn play(mut watch: ResMut<Watch>, keys: Res<Keys>, time: Res<Time>, mut screen: ResMut<NextState<Screen>>) {
    let watch = &mut *watch;
    for press in &keys.presses {
        match press.action {
            Action::Pause => watch.toggle_pause(),
            Action::OnePhase => watch.step(1),
            Action::BackOnePhase => watch.step(-1),
            Action::SlowerClock => watch.playhead.change_rate(-1),
            Action::FasterClock => watch.playhead.change_rate(1),
            Action::Steer(Way::Left) => watch.seek(watch.playhead.time - SKIP),
            Action::Steer(Way::Right) => watch.seek(watch.playhead.time + SKIP),
            Action::NextTarget => {
                watch.followed =
                    CarId::from_index((watch.followed.index() + 1) % watch.replay.setup.cars.len())
            }
            Action::Recenter => watch.camera.recenter(),
            Action::Log => watch.log_open = !watch.log_open,
            Action::Back => screen.set(Screen::Menu),
            _ => {}
        }
    }
    watch.playhead.run(time.delta_secs(), &watch.replay.frames);
}

fn draw(
    mut contexts: EguiContexts,
    mut watch: ResMut<Watch>,
    time: Res<Time>,
    mut screen: ResMut<NextState<Screen>>,
) -> Result {
    let (ui, watch) = (widgets::backdrop(contexts.ctx_mut()?), &mut *watch);
    let (window, playhead) = (hud::arena_window(ui.max_rect()), watch.playhead.clone());
    let arena = ui.interact(ui.max_rect(), egui::Id::new("arena"), Sense::CLICK | Sense::DRAG);
    watch.camera.follow_fight(
        watch.scene.at(&watch.replay, &playhead),
        Some(watch.followed),
        window,
        time.delta_secs(),
    );
    watch.camera.obey_mouse(&arena);
    let lens = watch.camera.lens(ui.painter(), window);
    watch.scene.draw_ground(&lens, &watch.replay, &playhead);
    watch.scene.draw_action(&lens, &watch.replay, &playhead, None);

    let moment = watch.scene.at(&watch.replay, &playhead);
    let car = moment.shown().car(watch.followed);
    let (speed, status, ceiling) = (car.speed, car.handling, car.best_handling);
    let (row, _) =
        Gauges { speed, wanted: None, status, ceiling, planned: status, recovery: None, note: None }
            .show(&ui);
    hud::damage_diagram(&ui, moment, watch.followed);
    hud::log(&ui, moment, watch.log_open);
    let (picked, clicked) = (hud::roster(&ui, moment, None), hud::clock(&ui, moment));
    let banner_clicked = watch.banner().is_some_and(|banner| banner.show(&ui));
    match clicked.or(banner_clicked.then_some(ClockClick::Pause)) {
        Some(ClockClick::Pause) => watch.toggle_pause(),
        Some(ClockClick::Rate) => watch.playhead.cycle_rate(),
        Some(ClockClick::Log) => watch.log_open = !watch.log_open,
        Some(ClockClick::Menu) => screen.set(Screen::Menu),
        None => {}
    }
    if let Some(car) = picked {
        watch.followed = car;
        watch.camera.stop_roaming();
    }
    watch.seek_bar(&ui, row);
    Ok(())
}
