//! Lays out the match screen, from the floor up.

use bevy::prelude::{Commands, Res, ResMut, Result, Time};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{PointerButton, Rect, Response, Sense, Ui};

use super::banner::EARLY;
use super::cockpit::Cockpit;
use super::labels::Labels;
use super::{Live, Overlay, Seating, burning_rubber, menus, results, side_by_side};
use crate::app::hud::{self, ClockClick, Gauges, terrain};
use crate::app::keys::{Action, Devices, GUIDE, Keys, Legend};
use crate::app::player::Player;
use crate::app::state::Origin;
use crate::app::theme;
use crate::app::view::{Moment, Pending};
use crate::app::{help, widgets};
use crate::arena::Tile;

use crate::rules::to_hit::keep_moving;
use crate::rules::{Degrees, Difficulty, Handling, Lift, Speed};
use crate::rules::{chart, control, gates, hovercraft};
use crate::sim::{Body, Controls, Event, PlayerId, VehicleId, Who};

/// For so long after the mouse has moved, it is told what ground it is on.
const TERRAIN_HINT_SECONDS: f32 = 5.0;

pub(crate) fn draw(
    mut contexts: EguiContexts,
    mut live: ResMut<Live>,
    mut player: ResMut<Player>,
    (keys, devices): (Res<Keys>, Res<Devices>),
    origin: Res<Origin>,
    time: Res<Time>,
    mut commands: Commands,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    live.draw_match(&widgets::backdrop(ctx), time.delta_secs());
    if live.shows_result() && !live.retries() {
        let is_shared = matches!(live.seating, Seating::Shared(_));
        let goes_on = keys.pressed(Action::Confirm) || (is_shared && devices.any_pressed(Action::Pause));
        let (replay, recipe, rivals) = (live.session.replay(), &live.recipe, &player.rivals);
        let outcome = results::Outcome {
            replay,
            recipe,
            was_handed_over: live.was_handed_over,
            rivals,
            is_by_file: live.is_by_file,
            origin: *origin,
        };
        outcome.show(ctx, [goes_on, keys.pressed(Action::Back)], &mut commands);
        return Ok(());
    }
    match (live.overlay, &live.seating) {
        (Some(Overlay::Menu), _) => menus::pause(ctx, &mut live, &mut player, *origin, &mut commands),
        (Some(Overlay::Briefing), _) => live.show_briefing(ctx),
        (Some(Overlay::ByFile), _) => live.ask_to_play_by_file(ctx),
        (Some(Overlay::Controls), seating) => {
            let is_closed = help::show(ctx, |ui| match seating {
                Seating::Shared(_) => side_by_side::show_layouts(ui),
                Seating::Solo | Seating::Secret(_) if Legend::of(ctx).is_gamepad => {
                    side_by_side::show_layouts(ui)
                }
                Seating::Turns(_) => help::key_table(ui, &burning_rubber::GUIDE),
                Seating::Solo | Seating::Secret(_) => help::key_table(ui, &GUIDE),
            });
            if is_closed {
                live.close_overlay();
            }
        }
        (None, Seating::Shared(seating)) if seating.joining => {
            seating.show_joining(ctx, &live.visible.replay.setup)
        }
        _ if live.shows_a_menu() => {}
        // A button that kept the focus would take the next Space or Tab for itself.
        _ => ctx.memory_mut(|memory| memory.stop_text_input()),
    }
    Ok(())
}

impl Live {
    pub(in crate::app) fn draw_match(&mut self, ui: &Ui, real_seconds: f32) {
        if self.draw_handover(ui) {
            return;
        }
        let arena = ui.interact(ui.max_rect(), ui.id().with("arena"), Sense::CLICK | Sense::DRAG);
        self.keep_the_advice_fresh();
        if !self.draw_split(ui, self.arena_window(ui.max_rect()), real_seconds) {
            self.draw_arena(ui, &arena, real_seconds);
        }
        if !self.shows_result() {
            self.draw_hud(ui);
        }
    }

    /// The part of the screen that the action is kept in.
    pub(super) fn arena_window(&self, screen: Rect) -> Rect {
        let mut window = hud::arena_window(screen, &self.visible.replay.setup);
        window.min.x += self.plan_panel_width();
        if matches!(self.seating, Seating::Shared(_)) && !self.is_over() {
            window.max.y -= side_by_side::DASH_HEIGHT - hud::DASH_HEIGHT;
        }
        window.max.y -= self.driver().map_or(0.0, |cockpit| cockpit.stack_height);
        if self.visible.replay.setup.laps.is_some() {
            // Room for the racing aids, and for a camera that trails a fast car.
            window = window.shrink(20.0).with_max_y(window.bottom() - 60.0).with_min_x(window.left() + 90.0);
        }
        if self.camera.has_planes {
            // The camera trails a plane by this much.
            window = window.shrink2([60.0, 20.0].into());
        }
        if self.is_over() {
            // The last cars slide aside, to stay in view beside the result.
            let after = (self.playhead.time - self.visible.replay.last().end()).0.clamp(0.0, 1.0);
            let beside =
                screen.shrink(hud::SIDE_MARGIN).with_min_x(screen.left() + results::REACH + hud::SIDE_MARGIN);
            window = window.lerp_towards(&beside, after * after * (3.0 - 2.0 * after));
        }
        window
    }

    fn aim_camera(&mut self, driven: &[usize], window: Rect, real_seconds: f32) {
        let playhead = self.playhead_on_show();
        let moment = self.visible.at(&playhead);
        self.camera.arena = Some(moment.setup.arena.size());
        self.camera.has_gates = moment.setup.target.is_some();
        let cockpits = || driven.iter().map(|&seat| &self.cockpits[seat]);
        let points = cockpits().flat_map(|cockpit| cockpit.points_of_interest(moment));
        // The first picture takes in every car, and the view then closes in on the player's own.
        let is_at_the_start = self.awaits_the_start();
        let is_the_first = is_at_the_start
            && !self.camera.has_begun()
            && moment.setup.mission.is_none()
            && moment.setup.laps.is_none();
        let everyone = moment
            .setup
            .player_ids()
            .filter(|_| is_the_first && !driven.is_empty())
            .map(|id| moment.fighter(id));
        let first_gate = moment.shown().gates.filter(|_| is_at_the_start && !driven.is_empty());
        let points: Vec<_> = points
            .chain(first_gate.into_iter().flat_map(|it| moment.setup.arena.gates()[it.lit].posts()))
            .chain(self.points_of_the_turn(moment))
            .chain(everyone)
            .chain(self.points_of_the_plans())
            .collect();
        self.camera.is_racing = moment.setup.laps.is_some();
        self.camera.has_planes = moment.has_planes();
        self.camera.is_surveying = self.playhead.paused && !is_at_the_start && !points.is_empty();
        self.camera.ahead = points.get(1).copied().filter(|_| driven.len() == 1 && !self.camera.is_racing);
        self.camera.rival = self.camera.ahead.and_then(|_| cockpits().next()?.close_rival(moment));
        // A planner's view is their own, and the result's is of the deciding blow.
        let is_shared =
            moment.setup.hot_seat().is_some() && self.prompt().is_none() && self.driver().is_none();
        self.camera.frames_everyone = is_the_first || first_gate.is_some() || (is_shared && !self.is_over());
        // A view that moved while a plan is being made would take its dots from under the mouse.
        let is_planning = cockpits().any(|cockpit| cockpit.planning.dragging.is_some())
            || (((self.camera.is_surveying && self.camera.has_settled()) || self.is_plotting())
                && self.camera.shows(&points, window));
        if points.is_empty() {
            let winner = self.visible.replay.last().verdict.and_then(|end| end.winner);
            let victim = self.encore.as_ref().and_then(|it| Some(it.blow?.1));
            self.camera.follow_fight(moment, victim.or(winner), window, real_seconds);
        } else if !is_planning {
            self.camera.follow(points[0], points, window, real_seconds);
        }
    }

    fn draw_arena(&mut self, ui: &Ui, arena: &Response, real_seconds: f32) {
        let (window, playhead) = (self.arena_window(ui.max_rect()), self.playhead_on_show());
        let driven: Vec<usize> = (0..self.cockpits.len()).filter(|&seat| self.is_driven(seat)).collect();
        let has_mouse = self.seated().filter(|seat| driven.contains(seat));
        self.aim_camera(&driven, window, real_seconds);
        self.camera.obey_mouse(arena, PointerButton::Middle);
        let lens = self.camera.lens(ui.painter(), window).shaken(self.visible.at(&playhead));

        self.plot_with_mouse(arena, &lens);
        self.advice.iter().for_each(|it| it.draw(&lens));
        self.draw_revealed_plans(&lens);
        let moment = self.visible.at(&playhead);
        if let Some(cockpit) = has_mouse.map(|seat| &mut self.cockpits[seat]) {
            self.playhead.paused |=
                cockpit.obey_mouse(arena, &lens, moment) || cockpit.choosing_aim || cockpit.shows_mutations;
            cockpit.keep_preview_fresh();
        }
        let mut pending = Pending { counters: self.counters_of_the_turn(), ..Pending::default() };
        for cockpit in driven.iter().map(|&seat| &self.cockpits[seat]) {
            cockpit.draw_path(&lens, moment, arena.hover_pos().filter(|_| has_mouse.is_some()));
            pending.wheels.extend(cockpit.car().zip(cockpit.wheel_angle()));
            pending.path.extend(cockpit.points_to_keep_clear(moment));
        }
        let mut labels = Labels::new(self.visible.scene.show(&lens, moment, &pending));
        let pointer = arena.hover_pos().filter(|_| has_mouse.is_some());
        labels.is_detailed = playhead.paused
            && driven.iter().any(|&seat| self.cockpits[seat].wants_detail(&lens, moment, pointer));
        if let Some((rect, &seat)) = self.toast_place(ui.ctx()).zip(driven.first()) {
            let dots = self.cockpits[seat].dots().into_iter();
            let path = dots.map(|it| Rect::from_pos(lens.screen(it)).expand(32.0));
            let cars = moment
                .setup
                .player_ids()
                .map(|id| lens.rect(moment.fighter(id), bevy::math::Vec2::splat(0.6)));
            let sights: Vec<Rect> = cars.chain(path).collect();
            self.toast
                .iter_mut()
                .for_each(|it| it.keep_clear_of(&sights, rect.size(), ui.ctx().viewport_rect()));
        }
        if self.encore().is_some() {
            widgets::notice(ui, window.center_top(), "The deciding moment, again", theme::TEXT);
        }
        driven.iter().for_each(|&seat| self.cockpits[seat].draw_armor_rings(&lens, moment, &mut labels));
        labels.tag_places(&lens, moment);
        if moment.setup.hot_seat().is_some() && has_mouse.is_none() {
            labels.tag_people(&lens, moment);
        }
        for seat in driven {
            let cockpit = &mut self.cockpits[seat];
            cockpit.label_everything(ui, &lens, moment, pointer, &mut labels);
            cockpit.show_step_menu(ui.ctx());
        }
        let has_wheels = self.driver().and_then(Cockpit::controls).is_none_or(|it| it.lift() == Lift::Wheels);
        // A mouse that was left somewhere asks nothing.
        let is_asking = ui.input(|it| it.pointer.time_since_last_movement()) < TERRAIN_HINT_SECONDS;
        let pointed = arena
            .hover_pos()
            .filter(|_| is_asking)
            .filter(|_| playhead.paused && !arena.dragged() && moment.setup.rubber.is_none() && has_wheels);
        if let Some(about) =
            pointed.and_then(|at| terrain::about_tile(moment.setup.arena.tiles.at(lens.map(at))))
        {
            arena.clone().on_hover_text_at_pointer(about);
            ui.ctx().request_repaint_after_secs(TERRAIN_HINT_SECONDS);
        }
        self.draw_turn(&lens);
        self.label_turn(&lens, &mut labels);
    }

    fn draw_hud(&mut self, ui: &Ui) {
        let (playhead, seated) = (self.playhead.clone(), self.seated());
        let is_driving = self.driver().is_some();
        let banner_clicked = self.banner().is_some_and(|banner| banner.show(ui));
        let is_planning = self.plan_panel_width() > 0.0;
        let moment = self.visible.at(&playhead);
        if self.log_open || !is_planning {
            hud::log(ui, moment, self.log_open);
        }
        let person = seated.map(|seat| self.cockpits[seat].pilot.person());
        let person = person.or(self.turn_taker().map(|car| car.first_player().driver()));
        let own = person.map(|it| it.player);
        let picked = hud::roster(ui, moment, own);
        hud::race_panel(ui, moment, own);
        hud::gates_panel(ui, moment);
        self.countdown.show(ui, moment);
        hud::goal(ui, moment);
        self.sponsor.into_iter().for_each(|it| hud::sponsor_s_goal(ui, moment, it));
        self.show_toast(ui.ctx());
        // A pause opens it for those who cannot point at it, or have no ring of armor to read.
        let has_a_ring =
            self.driver().is_some_and(|it| it.car().is_some_and(|car| it.has_a_ring(Body::Car(car))));
        let stays_open =
            playhead.paused && !self.log_open && (!has_a_ring || Legend::of(ui.ctx()).is_gamepad);
        person.into_iter().for_each(|it| hud::damage_diagram(ui, moment, it, false, stays_open));
        if let Seating::Shared(seating) = &self.seating {
            seating.draw_dashes(ui, &self.cockpits, moment);
            self.cockpits
                .iter_mut()
                .filter(|it| it.shows_mutations)
                .take(1)
                .for_each(|it| it.show_mutations(ui.ctx()));
        } else if let Some(cockpit) = seated.filter(|_| is_driving).map(|seat| &mut self.cockpits[seat]) {
            cockpit.show_controls(ui, moment, picked, playhead.paused);
        }
        match hud::clock(ui, moment) {
            Some(ClockClick::Rate) => self.playhead.cycle_rate(),
            Some(ClockClick::Pause) => self.stop_or_go(),
            Some(ClockClick::Log) => self.log_open = !self.log_open,
            Some(ClockClick::Menu) => self.open(Overlay::Menu),
            None if banner_clicked && matches!(self.seating, Seating::Solo) => self.take_banner_advice(),
            None => self.draw_plan_panel(ui),
        }
        self.show_tray(ui);
        self.show_advice(ui);
    }

    /// A click on the banner does what its first key would, so that the mouse alone can play.
    fn take_banner_advice(&mut self) {
        if self.awaits_the_start() {
            return self.stop_or_go();
        }
        if let Some(cockpit) = self.driver_mut().filter(|cockpit| cockpit.is_offered_a_way_out()) {
            cockpit.get_clear();
            cockpit.keep_preview_fresh();
        }
        self.set_paused(false);
    }
}

impl Cockpit {
    /// `picked` is a player who was clicked in the roster.
    fn show_controls(&mut self, ui: &Ui, moment: Moment, picked: Option<PlayerId>, paused: bool) {
        let (row, notches) = match self.walker() {
            Some(walker) => (self.show_foot_dash(ui, walker), 0),
            None => {
                let troubles = self.person().whereabouts.car().map(|car| hud::troubles(moment, car));
                Gauges { troubles: troubles.unwrap_or_default(), ..self.gauges() }.show(ui)
            }
        };
        self.show_altimeter(ui);
        self.show_slots(ui, row, paused);
        self.show_racing_aids(ui);
        if self.shows_mutations {
            self.show_mutations(ui.ctx());
        }
        match (notches, self.controls()) {
            (1, Some(controls)) => self.pilot.faster(&controls),
            (-1, Some(controls)) => self.pilot.slower(&controls, true),
            _ => {}
        }
        if let Some(rival) = picked.filter(|&id| !self.seen.setup.are_allies(id, self.player())) {
            self.pilot.guns.target = Some(self.seen.fighter(rival).into());
        }
    }

    /// The wheels show the next bend as soon as it is asked for.
    pub(super) fn wheel_angle(&self) -> Option<Degrees> {
        let next = self.preview.steps.first().and_then(|step| step.maneuver).map(|maneuver| maneuver.turn());
        let turn = next.or((self.pilot.owed() != Degrees::ZERO).then_some(self.pilot.owed()))?;
        Some(if self.controls()?.speed.is_reverse() { -turn } else { turn })
    }

    pub(super) fn gauges(&self) -> Gauges {
        let Some((controls, own)) = self.controls().zip(self.car()) else { return self.riders_gauges() };
        let drawn = &self.preview.forecast.frames[..self.preview.length];
        let statuses = drawn.iter().flat_map(|frame| &frame.events).filter_map(|event| match event {
            Event::Strained { who: Who::Car(car), status, .. } if *car == own => Some(*status),
            _ => None,
        });
        let until = controls.beat.tick.turn_end().end() - controls.beat.start();
        let returning = controls.recovery.min(controls.ceiling - controls.status);
        let (motion, arena) = (self.seen.car(own).motion, &self.seen.setup.arena);
        let underfoot = match arena.tiles.at(controls.pose.at) {
            Tile::Floor(_) | Tile::Fixture(_) | Tile::Pit => {
                Tile::Floor(arena.surface_under(self.seen.car(own).place.footprint()))
            }
            other => other,
        };
        let crawling = self.seen.setup.keep_moving && motion.is_crawling();
        Gauges {
            speed: controls.speed,
            lift: controls.lift(),
            wanted: Some(self.pilot.wanted_speed),
            troubles: Vec::new(),
            shows_keys: controls.beat.start() < EARLY,
            status: controls.status,
            ceiling: controls.ceiling,
            planned: statuses.min().unwrap_or(controls.status),
            recovery: (returning > Handling(0)).then(|| format!("+{returning} in {:.1} s", until.0)),
            note: self
                .count_out(own)
                .or(crawling.then(|| format!("Too slow: weapons are locked until {}", keep_moving::PACE)))
                .or(about_low_grip(&controls))
                .or(self.waiting())
                .or(self.count_to_the_lock(own))
                .or(self
                    .seen
                    .setup
                    .laps
                    .filter(|_| self.seen.car(own).progress.passed < 2)
                    .map(|_| "Weapons unlock at the first checkpoint".to_owned()))
                .or(self
                    .seen
                    .gates()
                    .filter(|it| it.is_the_first() && self.seen.setup.sides().count() > 1)
                    .map(|_| "Weapons unlock when this gate is taken or goes dark".to_owned()))
                .or(self
                    .seen
                    .faces_a_shutout(self.player())
                    .then(|| format!("Take a gate: {} points to none is a shutout", gates::SHUTOUT)))
                .or(self.seen.needs_a_hit(self.player()).then(|| super::gates::MATCH_POINT.to_owned()))
                .or(self.seen.room_without_a_hit(self.player()).and_then(super::gates::how_to_win))
                .or(self.about_flying(&controls))
                .or(about_slip(controls.slip).filter(|_| controls.lift() == Lift::Cushion).map(str::to_owned))
                .or(terrain::about_tile(underfoot).filter(|_| controls.lift() == Lift::Wheels))
                .or(terrain::about_weather(arena, controls.build.class)),
        }
    }

    /// How long a stranded car has left (GATE-08).
    fn count_out(&self, own: VehicleId) -> Option<String> {
        let (car, setup) = (self.seen.car(own), &self.seen.setup);
        let left = gates::COUNT_PHASES.saturating_sub(car.motion.phases_at_rest).div_ceil(chart::PHASES);
        (setup.counts_out()
            && car.motion.speed.is_zero()
            && !car.hull.can_drive(setup.vehicle(own), &car.arsenal))
        .then(|| format!("Stranded: you have {left} s at most to finish it"))
    }

    /// How long a slow car has before the keep-moving rule locks its weapons.
    fn count_to_the_lock(&self, own: VehicleId) -> Option<String> {
        let motion = self.seen.car(own).motion;
        let left = keep_moving::GRACE_PHASES.saturating_sub(motion.phases_crawling).div_ceil(chart::PHASES);
        (self.seen.setup.keep_moving && motion.phases_crawling > 0 && motion.speed.abs() < keep_moving::PACE)
            .then(|| format!("Under {}, weapons lock in {left} s", keep_moving::PACE))
    }

    /// For someone who does not drive: those of the car that they ride in.
    fn riders_gauges(&self) -> Gauges {
        let car = self.person().whereabouts.car().map(|car| self.seen.controls(car));
        car.map_or(Gauges::plain(Speed::ZERO, Handling(0), Handling(0)), |it| {
            Gauges::plain(it.speed, it.status, it.ceiling)
        })
    }
}

/// What to do once even a gentle bend needs a control roll, since one skid otherwise leads to the next.
pub(super) fn about_low_grip(controls: &Controls) -> Option<String> {
    let status = control::drained(controls.status, Difficulty(1));
    let is_risky = |speed| control::check(speed, status).is_some();
    if controls.lift() != Lift::Wheels || !is_risky(controls.speed) {
        return None;
    }
    let slower = (2..=controls.speed.tens()).rev().map(|tens| Speed::mph(10 * tens));
    Some(match slower.into_iter().find(|&it| !is_risky(it)) {
        Some(safe) => format!("No grip to steer with: go straight, or slow to {safe} with [S]"),
        None => "No grip to steer with: go straight until it is back".to_owned(),
    })
}

fn about_slip(slip: Degrees) -> Option<&'static str> {
    match slip.abs().rounded() {
        slip if slip > hovercraft::BACKWARD => Some("Backward: the fan brakes hard with [S]"),
        slip if slip > Degrees::RIGHT_ANGLE => {
            Some("Broadside: no thrust, and your course will not come round")
        }
        slip => {
            hovercraft::is_broadside(slip).then_some("Sliding wide: no thrust until your course comes round")
        }
    }
}
