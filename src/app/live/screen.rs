//! Lays out the match screen, from the floor up.

use bevy::prelude::{Commands, Res, ResMut, Result, Time};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{PointerButton, Response, Sense, Ui};

use super::cockpit::Cockpit;
use super::tags::Labels;
use super::{Live, Overlay, menus};
use crate::app::hud::{self, ClockClick, Gauges};
use crate::app::keys::Keys;
use crate::app::{Player, screens, widgets};
use crate::rules::to_hit::keep_moving;
use crate::rules::{Degrees, Handling};
use crate::sim::{Event, Steering};

pub(crate) fn draw(
    mut contexts: EguiContexts,
    mut live: ResMut<Live>,
    mut player: ResMut<Player>,
    keys: Res<Keys>,
    time: Res<Time>,
    mut commands: Commands,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let ui = widgets::backdrop(ctx);
    let arena = ui.interact(ui.max_rect(), ui.id().with("arena"), Sense::CLICK | Sense::DRAG);
    live.draw_arena(&ui, &arena, time.delta_secs());
    if live.shows_result() {
        menus::result(ctx, &live, &keys, &mut commands);
        return Ok(());
    }
    live.draw_hud(&ui);
    match live.overlay {
        Some(Overlay::Menu) => menus::pause(ctx, &mut live, &mut player, &mut commands),
        Some(Overlay::Controls) if screens::controls(ctx) => live.overlay = None,
        // A button that kept the focus would take the next Space or Tab for itself.
        _ => ctx.memory_mut(|memory| memory.stop_text_input()),
    }
    Ok(())
}

impl Live {
    fn draw_arena(&mut self, ui: &Ui, arena: &Response, real_seconds: f32) {
        let (mut window, is_driving) =
            (hud::arena_window(ui.max_rect(), self.session.now().setup.cars.len()), self.driver().is_some());
        if self.is_over() {
            // The last cars slide aside, to stay in view beside the result.
            let after = (self.playhead.time - self.session.replay().last().end()).0.clamp(0.0, 1.0);
            window.min.x += menus::RESULT_WIDTH * after * after * (3.0 - 2.0 * after);
        }
        let (replay, playhead) = (self.session.replay(), self.playhead.clone());
        let mut cockpit = self.cockpit.as_mut().filter(|_| is_driving);

        let moment = self.scene.at(replay, &playhead);
        match &cockpit {
            Some(cockpit) => {
                let points = cockpit.points_of_interest(moment);
                // A view that moved while a plan is being made would take its dots from under the mouse.
                let planning = playhead.paused && self.camera.shows(&points, window);
                if !planning && cockpit.planning.dragging.is_none() {
                    self.camera.follow(points[0], points, window, real_seconds);
                }
            }
            None => self.camera.follow_fight(
                moment,
                self.session.verdict().and_then(|end| end.winner),
                window,
                real_seconds,
            ),
        }
        self.camera.obey_mouse(arena, PointerButton::Middle);
        let lens = self.camera.lens(ui.painter(), window);
        if let Some(cockpit) = &mut cockpit {
            self.playhead.paused |= cockpit.obey_mouse(arena, &lens, moment) || cockpit.choosing_aim;
            cockpit.keep_preview_fresh();
        }

        self.scene.draw_ground(&lens, replay, &playhead);
        let moment = self.scene.at(replay, &playhead);
        if let Some(cockpit) = &cockpit {
            cockpit.draw_path(&lens, moment, arena.hover_pos());
        }
        self.scene.draw_action(
            &lens,
            replay,
            &playhead,
            cockpit.as_ref().and_then(|cockpit| Some((cockpit.pilot.car(), cockpit.wheel_angle()?))),
        );
        if let Some(cockpit) = cockpit {
            let mut labels = Labels::new(&lens, moment, ui.max_rect());
            cockpit.tag_rivals(ui, &lens, moment, &mut labels);
            cockpit.label_path(&lens, moment, &mut labels);
            cockpit.show_step_menu(ui.ctx());
        }
    }

    fn draw_hud(&mut self, ui: &Ui) {
        let (playhead, is_driving) = (self.playhead.clone(), self.driver().is_some());
        let banner_clicked = self.banner().is_some_and(|banner| banner.show(ui));
        let moment = self.scene.at(self.session.replay(), &playhead);
        hud::log(ui, moment, self.log_open);
        let own = self.cockpit.as_ref().map(|cockpit| cockpit.pilot.car());
        let picked = hud::roster(ui, moment, own);
        if let Some(cockpit) = &mut self.cockpit {
            let car = cockpit.pilot.car();
            hud::damage_diagram(ui, moment, car);
            if is_driving {
                let (row, notches) = cockpit.gauges().show(ui);
                cockpit.show_weapons(ui, row, playhead.paused);
                match notches {
                    1 => cockpit.pilot.faster(&cockpit.controls()),
                    -1 => cockpit.pilot.slower(&cockpit.controls(), true),
                    _ => {}
                }
                if let Some(rival) = picked.filter(|&id| id != car) {
                    cockpit.pilot.guns.target = Some(rival.into());
                }
            }
        }
        match hud::clock(ui, moment) {
            Some(ClockClick::Rate) => self.playhead.cycle_rate(),
            Some(ClockClick::Pause) => self.set_paused(!playhead.paused),
            Some(ClockClick::Log) => self.log_open = !self.log_open,
            Some(ClockClick::Menu) => self.overlay = Some(Overlay::Menu),
            None if banner_clicked => self.take_banner_advice(),
            None => {}
        }
    }

    /// A click on the banner does what its first key would, so that the mouse alone can play.
    fn take_banner_advice(&mut self) {
        if let Some(cockpit) = self.cockpit.as_mut().filter(|cockpit| cockpit.is_offered_a_way_out()) {
            cockpit.get_clear();
            cockpit.keep_preview_fresh();
        }
        self.set_paused(false);
    }
}

impl Cockpit {
    /// The wheels show the next bend as soon as it is asked for.
    fn wheel_angle(&self) -> Option<Degrees> {
        let next = self.preview.steps.first().and_then(|step| step.maneuver).map(|maneuver| maneuver.turn());
        let turn = next.or((self.pilot.owed() != Degrees::ZERO).then_some(self.pilot.owed()))?;
        Some(if self.controls().speed.is_reverse() { -turn } else { turn })
    }

    fn gauges(&self) -> Gauges {
        let (controls, own) = (self.controls(), self.pilot.car());
        let drawn = &self.preview.forecast.frames[..self.preview.length];
        let statuses = drawn.iter().flat_map(|frame| &frame.events).filter_map(|event| match event {
            Event::Strained { car, status, .. } if *car == own => Some(*status),
            _ => None,
        });
        let phases = controls.tick.turn_end().0 - controls.tick.0 + 1;
        let returning = controls.recovery.min(controls.ceiling - controls.status);
        let motion = self.seen.car(own).motion;
        let crawling = self.seen.setup.keep_moving && motion.phases_crawling >= keep_moving::GRACE_PHASES;
        Gauges {
            speed: controls.speed,
            wanted: Some(self.pilot.wanted_speed),
            status: controls.status,
            ceiling: controls.ceiling,
            planned: statuses.min().unwrap_or(controls.status),
            recovery: (returning > Handling(0))
                .then(|| format!("+{returning} in {:.1} s", phases as f32 / 5.0)),
            note: self.waiting().or(crawling.then(|| "Too slow: your aim is −3 until 20 mph".to_owned())),
        }
    }
}
