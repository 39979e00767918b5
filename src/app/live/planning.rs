//! Planning a path with the mouse.

use bevy::math::Vec2;
use bevy_egui::egui::{self, PointerButton, Pos2, Response, RichText, Ui};

use super::cockpit::Cockpit;
use crate::ai::route::{self, Step};
use crate::ai::{Pilot, ROOM_TO_SET_OFF, room_ahead};
use crate::app::theme;
use crate::app::view::{Lens, Moment};
use crate::character::Ability;
use crate::files::sentence;
use crate::garage::Weapon;
use crate::rules::maneuver::Maneuver;
use crate::rules::to_hit::keep_moving;
use crate::rules::{Degrees, Quarters, Way, chart, control};
use crate::sim::{Body, PersonId, Square, Target};

/// How near, in points, the pointer has to be to catch a step's dot.
pub(crate) const GRAB: f32 = 11.0;

impl Cockpit {
    /// Where each drawn step ends.
    pub(crate) fn dots(&self) -> Vec<Vec2> {
        let drawn = &self.preview.forecast.frames[..self.preview.length];
        let frames = self
            .preview
            .steps
            .iter()
            .map_while(|step| drawn.iter().find(|frame| frame.beat() == step.controls.beat));
        frames.filter_map(|frame| Some(frame.car(self.car()?).pose.at)).collect()
    }

    /// Says whether the mouse did something that should pause the game.
    pub(crate) fn obey_mouse(&mut self, arena: &Response, lens: &Lens, moment: Moment) -> bool {
        let Some(pointer) = arena.interact_pointer_pos().or(arena.hover_pos()) else { return false };
        let (at, own) = (lens.map(pointer), self.player());
        let dot_at =
            |point: Pos2| self.dots().iter().position(|&dot| lens.screen(dot).distance(point) <= GRAB);
        let is_on = |body: Body, point: Pos2| moment.place_of(body).distance(lens.map(point)) <= 0.75;

        if arena.drag_started_by(PointerButton::Primary) {
            let origin = arena.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            self.planning.dragging = Some(dot_at(origin).unwrap_or(0));
        } else if arena.secondary_clicked() {
            self.planning.menu = dot_at(pointer)
                .or(self.car().is_some_and(|car| is_on(Body::Car(car), pointer)).then_some(0))
                .map(|step| (step, pointer));
            if self.planning.menu.take_if(|_| self.seen.walker(self.pilot.person()).is_some()).is_some()
                || self.planning.menu.is_none()
            {
                // A path that is as long as can be shown only has its last step turned.
                let keep = self.pilot.plan.len().min(self.preview.steps.len().saturating_sub(1));
                self.plan_toward(keep, at);
            }
            return true;
        } else if arena.clicked() {
            let cars = self.seen.rivals(own).flat_map(|rival| self.seen.fighters(rival));
            let fixtures =
                (0..moment.setup.arena.fixtures.len()).filter(|&index| self.seen.fixture_stands(index));
            let fixtures =
                fixtures.map(Body::Fixture).filter(|&body| moment.place_of(body).distance(at) < 0.3);
            let storms =
                self.seen.tornadoes().iter().filter(|it| it.id.owner != own).map(|it| Body::Tornado(it.id));
            let clicked = cars.chain(storms).chain(fixtures).find(|&body| is_on(body, pointer));
            let door = self.seen.boardable(self.pilot.person()).find(|&car| is_on(Body::Car(car), pointer));
            let is_aiming = self.has_tornado() || self.is_shifted;
            let is_at_the_pointer =
                |&id: &PersonId| self.seen.walker(id).is_some() && moment.spot_of(id).distance(at) < 0.35;
            match (clicked, door) {
                (None, _) if let Some(id) = self.crew().into_iter().find(is_at_the_pointer) => {
                    self.choose(id)
                }
                (None, Some(car)) => self.pilot.wishes_mut().on_foot.boards = Some(car),
                (None, None) if self.walker().is_some() && !is_aiming => {
                    self.pilot.wishes_mut().on_foot.go_to(at)
                }
                _ => self.click_on(clicked.unwrap_or(Body::Ground(Square::holding(at)))),
            }
            self.close_menus();
        }

        let Some(keep) = self.planning.dragging else { return false };
        self.plan_toward(keep, at);
        if !arena.dragged_by(PointerButton::Primary) {
            (self.planning.dragging, self.planning.speed_before) = (None, None);
        }
        true
    }

    /// A click sends the player's tornadoes there. On bare ground, it aims only what can be aimed there.
    fn click_on(&mut self, body: Body) {
        let has_fireball = self
            .preview
            .attempts
            .iter()
            .any(|(power, attempt)| *power == Ability::Fireball && attempt.is_ok());
        let can_lob = has_fireball
            || self.car().is_some_and(|car| {
                self.seen.setup.vehicle(car).weapons.iter().any(Weapon::aims_at_the_ground)
            })
            || self.walker().is_some();
        let is_herding = self.has_tornado() && !matches!(body, Body::Tornado(_));
        if is_herding {
            self.pilot.powers.herding = Some(body);
        }
        if !matches!(body, Body::Ground(_)) || (can_lob && !is_herding) {
            self.pilot.guns.target = Some(Target { body, spot: None });
        }
    }

    /// Asking a stopped car to go somewhere also sets it off, or backs it out if it is blocked.
    fn plan_toward(&mut self, keep: usize, goal: Vec2) {
        let Some(car) = self.car() else { return self.pilot.wishes_mut().on_foot.go_to(goal) };
        let stopped = self.seen.controls(car).speed.is_zero();
        if stopped && room_ahead(&self.seen, car) < ROOM_TO_SET_OFF && !self.pilot.wanted_speed.is_reverse() {
            return self.pilot.back_out();
        } else if stopped && self.pilot.wanted_speed.is_zero() {
            self.pilot.wanted_speed = keep_moving::PACE;
        }
        if self.planning.dragging.is_some() {
            self.pilot.wanted_speed = *self.planning.speed_before.get_or_insert(self.pilot.wanted_speed);
        }
        let plan = if self.is_shifted { route::plan_toward } else { route::plan_safely_toward };
        plan(&mut self.forecaster, &self.seen, &mut self.pilot, keep, goal);
    }

    /// Takes back a plan's last maneuver and the straight after it, or else all steering still to be done.
    pub(super) fn undo_step(&mut self) {
        let last_maneuver = self.pilot.plan.iter().rposition(Option::is_some);
        let kept = self.pilot.plan.iter().take(last_maneuver.unwrap_or(0)).copied().collect();
        self.pilot.follow(kept);
        self.close_menus();
    }

    pub(super) fn show_step_menu(&mut self, ctx: &egui::Context) {
        let Some((index, at)) = self.planning.menu else { return };
        let mut chosen = None;
        egui::Area::new(egui::Id::new(("step menu", index)))
            .order(egui::Order::Foreground)
            .pivot(egui::Align2::LEFT_CENTER)
            .fixed_pos(at + egui::vec2(24.0, 0.0))
            .show(ctx, |ui| {
                theme::panel().inner_margin(10).show(ui, |ui| match self.preview.steps.get(index) {
                    Some(step) => {
                        choose_inch(ui, step, &mut self.pilot);
                        chosen = step_menu(ui, step);
                    }
                    None => drop(ui.label("The car has no move to steer in. Give it some speed first.")),
                });
            });
        if let Some(maneuver) = chosen {
            route::pin_down(&mut self.forecaster, &self.seen, &mut self.pilot, index + 1);
            if let Some(step) = self.pilot.plan.get_mut(index) {
                *step = maneuver;
            }
            self.planning.menu = None;
        }
    }
}

/// In a move of several inches, the driver picks the one that the maneuver replaces (CMP-07).
fn choose_inch(ui: &mut Ui, step: &Step, pilot: &mut Pilot) {
    let inches = chart::distance(step.controls.speed, step.controls.beat).inches() as u8;
    if inches > 1 && !step.controls.lift().yaws() {
        ui.horizontal(|ui| {
            ui.label("Steer on inch");
            for after in 0..inches {
                if ui
                    .selectable_label(
                        pilot.inches_before(step.controls.beat) == after,
                        (after + 1).to_string(),
                    )
                    .clicked()
                {
                    pilot.steer_after(after, step.controls.beat);
                }
            }
        });
    }
}

/// The maneuvers that this step allows, with their costs. Returns the one that was clicked.
fn step_menu(ui: &mut Ui, step: &Step) -> Option<Option<Maneuver>> {
    let mut chosen = None;
    ui.spacing_mut().button_padding = egui::vec2(7.0, 2.0);
    ui.spacing_mut().interact_size.y = 20.0;
    ui.spacing_mut().item_spacing = egui::vec2(5.0, 4.0);
    if ui.add(egui::Button::new("Go straight").selected(step.maneuver.is_none())).clicked() {
        chosen = Some(None);
    }
    egui::Grid::new("maneuvers").spacing([6.0, 2.0]).min_col_width(20.0).show(ui, |ui| {
        for (label, pair) in choices(step) {
            let verdict = step.controls.maneuver(pair[0], 0);
            // The stunts stay on the menu even when barred, so that players learn of them and of what they need.
            let is_a_stunt = matches!(pair[0], Maneuver::TStop { .. } | Maneuver::Bootlegger { .. });
            if verdict.is_err() && (!is_a_stunt || step.controls.lift().is_in_flight()) {
                continue;
            }
            ui.label(RichText::new(label).size(12.5));
            for (way, maneuver) in Way::BOTH.into_iter().zip(pair) {
                let button = egui::Button::new(RichText::new(sentence(way)).size(12.0))
                    .selected(step.maneuver == Some(maneuver));
                let why_not = verdict.err().map(sentence).unwrap_or_default();
                if ui.add_enabled(verdict.is_ok(), button).on_disabled_hover_text(why_not).clicked() {
                    chosen = Some(Some(maneuver));
                }
            }
            if let Ok(cost) = verdict {
                let check = control::check(
                    step.controls.control_speed(),
                    control::drained(step.controls.status, cost),
                )
                .filter(|_| cost.0 > 0);
                let risk = check.map(|check| format!(", holds {}", check.chance())).unwrap_or_default();
                let color = if check.is_some() { theme::caution() } else { theme::QUIET };
                ui.label(RichText::new(format!("{} grip{risk}", cost.0)).size(12.0).color(color));
            }
            ui.end_row();
        }
    });
    chosen
}

/// Each maneuver's name, with its left and right forms. Skids follow the step's own bend, if they can.
fn choices(step: &Step) -> Vec<(String, [Maneuver; 2])> {
    let pair = |make: &dyn Fn(Way) -> Maneuver| Way::BOTH.map(make);
    if step.controls.lift().yaws() {
        let yaw =
            |angle: Degrees| (format!("Yaw {angle}"), pair(&|way| Maneuver::Yaw { angle: way.turn(angle) }));
        return [15.0, 30.0, 60.0, 90.0].map(Degrees).map(yaw).into();
    }
    let mut choices = Vec::new();
    for angle in [15.0, 30.0, 45.0, 60.0, 75.0, 90.0].map(Degrees) {
        choices.push((format!("Bend {angle}"), pair(&|way| Maneuver::bend(way.turn(angle)))));
    }
    for angle in [15.0, 30.0, 45.0].map(Degrees) {
        choices.push((
            format!("Swerve {angle}"),
            pair(&|way| Maneuver::Swerve { angle: way.turn(angle), skid: Quarters::ZERO }),
        ));
    }
    for (name, inches) in [("Drift", 0.25), ("Steep drift", 0.5)] {
        choices.push((name.to_owned(), pair(&|way| Maneuver::Drift { inches: inches * way.sign() })));
    }
    let can_skid = |angle: &Degrees| {
        step.controls.maneuver(Maneuver::Bend { angle: *angle, skid: Quarters(1) }, 0).is_ok()
    };
    let angle = step.maneuver.map(|maneuver| maneuver.turn().abs()).filter(can_skid).unwrap_or(Degrees(15.0));
    for (name, skid) in ["¼", "½", "¾", "1"].into_iter().zip((1..).map(Quarters)) {
        choices.push((
            format!("Bend {angle}, skid {name}\""),
            pair(&|way| Maneuver::Bend { angle: way.turn(angle), skid }),
        ));
    }
    for angle in [45.0, 90.0, 180.0].map(Degrees) {
        choices.push((format!("Pivot {angle}"), pair(&|way| Maneuver::pivot(way.turn(angle)))));
    }
    choices.push((
        "Wide pivot 90°".to_owned(),
        pair(&|way| Maneuver::Pivot { angle: way.turn(Degrees::RIGHT_ANGLE), wide: true }),
    ));
    choices.push(("T-stop".to_owned(), pair(&|way| Maneuver::TStop { way })));
    choices.push(("Bootlegger".to_owned(), pair(&|way| Maneuver::Bootlegger { way })));
    choices
}
