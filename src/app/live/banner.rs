//! The banner: why the game is paused, or why the controls are not answering.

use bevy_egui::egui::Color32;

use super::autopause::{GOOD_SHOT, Reason};
use super::cockpit::{Cockpit, why_dead};
use super::{Live, Seating};
use crate::app::hud::{self, Banner};
use crate::app::theme;
use crate::arena::Tile;
use crate::files::sentence;
use crate::rules::Seconds;
use crate::rules::gates;
use crate::rules::maneuver::BEND_STEP;
use crate::sim::Stance;
use crate::sim::{Cause, Posture, Refusal, Whereabouts};

/// How long the opening hint stays up.
const WELCOME: Seconds = Seconds(3.0);
/// After this, the keys are no longer spelled out, and the clock alone says that a plain pause is one.
pub(super) const EARLY: Seconds = Seconds(6.0);

impl Live {
    pub(super) fn banner(&self) -> Option<Banner> {
        let paused = self.playhead.paused;
        match &self.seating {
            _ if self.is_over() || self.countdown.is_running() => return None,
            Seating::Solo if self.awaits_the_start() => {
                return self.driver().and_then(|it| self.opening_banner(it));
            }
            Seating::Secret(seating) => return Some(self.round_banner(seating)),
            Seating::Shared(seating) => return seating.banner(paused),
            Seating::Turns(_) if let Some(banner) = self.turn_banner() => return Some(banner),
            Seating::Solo | Seating::Turns(_) => {}
        }
        self.driver().map_or_else(|| self.onlookers_banner(), |cockpit| self.drivers_banner(cockpit))
    }

    fn says(&self, color: Color32, text: String, hint: &str) -> Option<Banner> {
        Some(Banner { paused: self.playhead.paused, color, text, hint: hint.to_owned() })
    }

    fn onlookers_banner(&self) -> Option<Banner> {
        let now = self.session.now();
        let is_out = now.setup.humans().next().is_some() && now.setup.humans().all(|car| now.is_out(car));
        match (self.playhead.paused, is_out) {
            _ if self.skipping && !self.was_handed_over => {
                self.says(theme::QUIET, "The rest come home".to_owned(), "")
            }
            _ if self.skipping => self.says(theme::QUIET, "Skipping to the result".to_owned(), ""),
            _ if now.setup.lone_human().is_some_and(|car| now.has_finished(car)) => {
                self.says(theme::good(), "You take the flag".to_owned(), "")
            }
            (true, _) => self.says(theme::QUIET, "Paused".to_owned(), "[Space] go"),
            (false, true) => {
                self.says(theme::danger(), "You are out".to_owned(), "[Esc] to skip to the result")
            }
            (false, false) => None,
        }
    }

    fn alarm(&self, cockpit: &Cockpit) -> Option<Banner> {
        let Some(Reason::Danger(peril)) = self.reason.filter(|_| self.playhead.paused) else { return None };
        let (text, hint) = cockpit.perils().contains(&peril).then(|| cockpit.warning_of(peril))?;
        self.says(theme::danger(), text, &format!("{hint} · [Space] go"))
    }

    fn opening_banner(&self, cockpit: &Cockpit) -> Option<Banner> {
        let setup = &cockpit.seen.setup;
        let aim = match (setup.target, setup.laps) {
            (Some(target), _) => format!(
                "Knock them out, or race through green gates at {}+ to {target} points",
                gates::LEAST_SPEED
            ),
            (_, Some(1)) => "A race of one lap".to_owned(),
            (_, Some(laps)) => format!("A race of {laps} laps"),
            _ if cockpit.pilot.guns.target.is_none() => "Practice".to_owned(),
            _ => "The last side running wins".to_owned(),
        };
        let scoring = setup.target.map(|_| {
            format!(
                " · A hit triples a gate, and the last gate needs one · {} points to none is a shutout",
                gates::SHUTOUT
            )
        });
        self.says(cockpit.color(), aim, &format!("[Space] start{}", scoring.unwrap_or_default()))
    }

    /// The most urgent thing first.
    fn drivers_banner(&self, cockpit: &Cockpit) -> Option<Banner> {
        let (paused, banner) = (self.playhead.paused, |color, text, hint: &str| self.says(color, text, hint));
        let preview = &cockpit.preview;
        let go = if paused { "[Space] go" } else { "" };

        // What the game paused for is not crowded out by something that the player has already accepted.
        let may_tell = |wanted| self.reason.is_none_or(|reason| reason == wanted);
        let roll =
            preview.fan.as_ref().filter(|_| paused && may_tell(Reason::ControlRoll)).map(|(risk, _)| risk);
        let warning = preview
            .warning
            .as_ref()
            .filter(|_| may_tell(Reason::Wall) || (roll.is_none() && self.reason != Some(Reason::GoodShot)));
        let shot =
            preview.best_shot().filter(|shot| self.reason == Some(Reason::GoodShot) && shot.1 >= GOOD_SHOT);

        let Some((own, controls)) = cockpit.car().map(|car| cockpit.seen.car(car)).zip(cockpit.controls())
        else {
            return self.banner_out_of_the_car(cockpit);
        };
        let is_stranded = cockpit.seen.setup.on_foot
            && controls.speed.is_zero()
            && !own.hull.can_drive(cockpit.seen.setup.vehicle(own.id), &own.arsenal);
        if is_stranded {
            let hint = if cockpit.crew().is_empty() {
                "[X] bail out"
            } else {
                "[X] get out · [Shift] + [X] everyone out"
            };
            banner(theme::danger(), "This car will not drive again".to_owned(), hint)
        } else if controls.dead == Some(Refusal::Starting) {
            banner(
                theme::QUIET,
                format!("Starting the car: {}", cockpit.time_until(own.motion.starts_at)),
                go,
            )
        } else if own.gait.is_jackknifed() {
            banner(theme::danger(), "Jackknifed: the rig slides until it stops".to_owned(), go)
        } else if own.gait.is_spinning() && controls.dead == Some(Refusal::OutOfControl) {
            let hint = match (own.motion.tried_to_recover, cockpit.pilot.catches_spin) {
                (true, _) => "another try next second",
                (false, true) => "catching it now",
                (false, false) => "your driver waits to face forward · [B] catch it now",
            };
            banner(theme::danger(), "Spinning".to_owned(), [hint, go].join(" · ").trim_matches([' ', '·']))
        } else if controls.dead == Some(Refusal::Landed) {
            banner(theme::QUIET, "On the ground".to_owned(), "[Shift] + [W] take off")
        } else if controls.dead == Some(Refusal::OutOfControl) && controls.lift().is_in_flight() {
            let can_eject = cockpit.seen.setup.vehicle(own.id).crew[0].ejects;
            let words = if own.gait.stance() == Stance::Falling {
                "Falling"
            } else {
                "Spinning: your pilot tries each second"
            };
            banner(theme::danger(), words.to_owned(), if can_eject { "[X] eject" } else { go })
        } else if let Some(alarm) = self.alarm(cockpit) {
            Some(alarm)
        } else if let Some(reason) = controls.dead {
            banner(theme::danger(), why_dead(reason), go)
        } else if let Some(warning) = warning {
            let hint =
                warning.escape.as_ref().map_or("[B] brake: too late to miss it".to_owned(), |escape| {
                    let risk = if escape.holds.0 < 1.0 {
                        format!(" (holds {})", escape.holds)
                    } else {
                        String::new()
                    };
                    format!("[B] {}{risk}", escape.describe(controls.speed))
                });
            banner(
                theme::danger(),
                "Wall ahead".to_owned(),
                &if paused { format!("{hint} · [Space] go") } else { hint },
            )
        } else if let Some(risk) = roll {
            let cause =
                if risk.cause == Cause::Maneuver { "this bend".to_owned() } else { risk.cause.to_string() };
            let hint = if cockpit.pilot.wants_to_steer() {
                "[Space] risk it · [Backspace] undo"
            } else {
                "[Space] risk it · or steer clear"
            };
            let flies = cockpit.controls().is_some_and(|it| it.lift().is_in_flight());
            banner(
                theme::caution(),
                sentence(format!("{cause} risks {}", if flies { "a spin" } else { "a skid" })),
                hint,
            )
        } else if let Some((battery, chance)) = shot {
            let trigger = &cockpit.pilot.guns.triggers[battery];
            let will_fire = trigger.pressed || trigger.at_will.is_some_and(|least| chance >= least);
            let hint = if will_fire {
                "[Space] go: your guns fire at will".to_owned()
            } else {
                format!("[{}] fire · [Space] go", battery + 1)
            };
            banner(theme::good(), format!("You have a shot: hit {chance}"), &hint)
        } else if let Some(reason) = self.reason.filter(|_| paused) {
            banner(theme::QUIET, reason.now_that_it_has_passed().to_owned(), "[Space] go")
        } else if hud::is_going_the_wrong_way(&cockpit.seen, own.id) {
            banner(theme::danger(), "Wrong way".to_owned(), "Follow the arrows")
        } else if cockpit.is_stalled() && cockpit.seen.setup.arena.tiles.at(controls.pose.at) == Tile::Pit {
            banner(
                theme::good(),
                "In the pits".to_owned(),
                "Each second mends a tire, or else armor · [W] go",
            )
        } else if cockpit.is_stalled() {
            banner(theme::caution(), "Stopped".to_owned(), "[B] back out and go · [W] forward · [S] reverse")
        } else if paused && self.playhead.time < EARLY {
            banner(theme::QUIET, "Paused".to_owned(), "Drag to plan a path · [Space] go · [Period] one phase")
        } else if cockpit.pilot.is_backing_out() {
            banner(theme::QUIET, "Backing out".to_owned(), "any driving key takes over")
        } else if let Some((color, text, hint)) = cockpit.racing_advice() {
            banner(color, text, hint)
        } else {
            self.welcome(cockpit)
                .filter(|_| self.playhead.time < WELCOME && cockpit.seen.setup.mission.is_none())
        }
    }

    /// For someone on foot, or in a teammate's car.
    fn banner_out_of_the_car(&self, cockpit: &Cockpit) -> Option<Banner> {
        let paused = self.playhead.paused;
        let go = if paused { "[Space] go" } else { "" };
        if let Some(alarm) = self.alarm(cockpit) {
            Some(alarm)
        } else if let Some((color, text, hint)) = cockpit.advice_on_foot("[B]") {
            self.says(color, text, [hint.as_str(), go].join(" · ").trim_matches([' ', '·']))
        } else if matches!(cockpit.person().whereabouts, Whereabouts::Afoot(it) if matches!(it.posture, Posture::Parachuting { .. }))
        {
            self.says(theme::QUIET, "Coming down by parachute".to_owned(), go)
        } else if cockpit.walker().is_none() {
            self.says(
                theme::QUIET,
                "Riding along".to_owned(),
                ["[X] get out", go].join(" · ").trim_matches([' ', '·']),
            )
        } else if let Some((risk, _)) = cockpit.preview.fan.as_ref().filter(|_| paused) {
            self.says(
                theme::caution(),
                format!("A control roll is ahead: holds {}", risk.holds),
                "[Space] risk it",
            )
        } else if let Some((battery, chance)) =
            cockpit.preview.best_shot().filter(|_| self.reason == Some(Reason::GoodShot))
        {
            self.says(
                theme::good(),
                format!("Your car has a shot: hit {chance}"),
                &format!("[{}] fire · [Space] go", battery + 1),
            )
        } else if let Some(reason) = self.reason.filter(|_| paused) {
            self.says(theme::QUIET, reason.now_that_it_has_passed().to_owned(), go)
        } else if paused {
            self.says(
                theme::QUIET,
                "Paused".to_owned(),
                "Click where to go · [Space] go · [Period] one phase",
            )
        } else {
            self.says(cockpit.color(), "You are on foot".to_owned(), &cockpit.keys_on_foot())
                .filter(|_| self.playhead.time < WELCOME)
        }
    }

    fn welcome(&self, cockpit: &Cockpit) -> Option<Banner> {
        if let Some(laps) = cockpit.seen.setup.laps {
            let hint = match cockpit.pilot.standing.lane {
                Some(_) => "Hold [W] · [A] [D] change lanes · [F] to steer by hand",
                None => "Hold [W] · [A] [D] steer, or [F] to follow the line",
            };
            self.says(cockpit.color(), format!("Lap 1 of {laps}"), hint)
        } else if cockpit.pilot.guns.target.is_none() {
            self.says(
                theme::QUIET,
                "Practice".to_owned(),
                "Right-click a dot on the path for special maneuvers",
            )
        } else {
            let flies = cockpit.controls().is_some_and(|it| it.lift().is_in_flight());
            let climbing = if flies { " · [Shift] + [W] [S] altitude" } else { "" };
            let last = cockpit.preview.attempts.first().map_or("[Space] pause".to_owned(), |(power, _)| {
                format!("[{}] {power}", cockpit.pilot.guns.triggers.len() + 1)
            });
            self.says(
                cockpit.color(),
                if cockpit.seen.gates().is_some() {
                    "Race for the gate"
                } else {
                    "Point your guns at the rival"
                }
                .to_owned(),
                &format!("[A] [D] steer · [W] [S] speed{climbing} · {last} · guns fire by themselves"),
            )
        }
    }
}

impl Cockpit {
    /// Whether the banner's advice is B.
    pub(super) fn is_offered_a_way_out(&self) -> bool {
        self.controls().is_some_and(|it| it.dead.is_none())
            && (self.preview.warning.is_some() || self.is_stalled())
    }

    pub(super) fn is_stalled(&self) -> bool {
        let is_idle = self.pilot.wanted_speed.is_zero() && !self.pilot.is_backing_out();
        self.controls().is_some_and(|it| it.speed.is_zero() && !it.lift().is_in_flight()) && is_idle
    }

    /// What the pilot is holding on to until the rules allow it.
    pub(super) fn waiting(&self) -> Option<String> {
        let car = self.car()?;
        let controls = self.pilot.controls_for_steering(&self.seen, car);
        let steers_soon = self.preview.steps.iter().take(2).any(|step| step.maneuver.is_some());
        let steering = match controls.maneuver(controls.turn_by(BEND_STEP), 0) {
            _ if !self.pilot.wants_to_steer() || !self.pilot.plan.is_empty() => None,
            _ if controls.speed.is_zero() && !controls.lift().yaws() => {
                Some("Steering waits for some speed".to_owned())
            }
            Err(Refusal::NoMove) => Some("Steering waits for the car's next move".to_owned()),
            Err(reason) => Some(format!("Steering waits: {reason}")),
            Ok(_) if steers_soon => None,
            Ok(_) if self.pilot.hold.is_some() => {
                Some("Steering waits for grip; [Shift] forces it".to_owned())
            }
            Ok(_) => Some("A drift waits for 10 mph".to_owned()),
        };
        // The dial's arrow already shows a speed that only waits for the next second.
        let speed = self
            .pilot
            .speed_order(&self.seen, car)
            .err()
            .filter(|&reason| reason != Refusal::SpeedAlreadyChanged);
        let stunt = self.refused.filter(|&(_, until)| self.seen.tick() <= until);
        stunt
            .map(|(reason, _)| format!("No stunt: {reason}"))
            .or(steering)
            .or(speed.map(|reason| format!("Speed waits: {reason}")))
    }
}
