//! A match whose rules ask one person at a time: the game waits for a plot, and then plays the round out.

mod fan;
mod losses;
mod tray;

use bevy::math::Vec2;

use super::{Live, Seating};
use crate::app::hud::Banner;
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::view::Moment;
use crate::replay::narration::name;
use crate::rules::rubber::{Color, Mode, Plot};
use crate::sim::{Aim, Choice, Command, Order, PlayerId, Prompt, VehicleId};

pub(super) const GUIDE: [(&str, &str); 9] = [
    (
        "Drag, or click",
        "Plot a move to one of the dots. A full dot is safe, a ring skids, and a cross crashes",
    ),
    ("[W]  [S]", "Plot a faster or slower move; in a skid, a harder or softer push"),
    ("[A]  [D]", "Plot one click more to the left or right"),
    (
        "[Space], second click",
        "Make the move, or end the turn. While a round plays out, [Space] skips to its end",
    ),
    ("G  Y  R under a white", "Spend that white die as Green, Yellow or Red, after seeing the roll"),
    ("[1] – [9]", "Take that shot, or lay that trap: before the move, or after it"),
    ("Click beside your path", "After the move: lay mines there"),
    ("Wheel, middle drag", "Zoom and pan. [C] puts the camera back"),
    ("[L]   [-] [=]   [F1]   [Esc]", "The log with every roll; the clock's speed; these controls; the menu"),
];

#[derive(Default)]
pub(crate) struct Turns {
    /// The move that has been plotted so far. `None` while a round plays out.
    plot: Option<Plot>,
    /// The person who was asked last.
    latest: Option<VehicleId>,
    is_dragging: bool,
    /// Whether a turn stays open after its move even without a shot, so that something can be laid.
    waits_to_lay: bool,
}

impl Live {
    /// What a person is being asked, once the screen has caught up with it.
    pub(super) fn prompt(&self) -> Option<&Prompt> {
        self.session.now().prompt.as_ref().filter(|_| self.plot().is_some())
    }

    /// The person whose car the panels are about.
    pub(super) fn turn_taker(&self) -> Option<VehicleId> {
        self.turns()?.latest.or(self.session.now().setup.humans().next().map(PlayerId::first_car))
    }

    pub(super) fn is_plotting(&self) -> bool {
        self.turns().is_some_and(|turns| turns.is_dragging)
    }

    /// Opens the turn that the session waits for, with a plot that carries on.
    pub(super) fn begin_choosing(&mut self) {
        if let (Seating::Turns(turns @ Turns { plot: None, .. }), Some(prompt)) =
            (&mut self.seating, &self.session.now().prompt)
        {
            (turns.plot, turns.latest) = (Some(prompt.wheel.carry_on()), Some(prompt.car));
            self.camera.stop_roaming();
        }
    }

    pub(super) fn answer(&mut self, command: Command) {
        let Some(player) = self.prompt().map(|prompt| prompt.car.first_player()) else { return };
        let frames = self.session.replay().frames.len();
        self.session.step(vec![Order::new(player, command)]);
        self.visible.catch_up(self.session.replay());
        self.has_unrecorded_plan = true;
        if self.session.replay().frames.len() > frames || self.session.awaited() != Some(player) {
            self.set_plot(None);
        } else if matches!(
            command,
            Command::Choose(Choice::Move(_) | Choice::Shoot { .. } | Choice::Lay { .. })
        ) && !self.has_more_to_choose()
        {
            self.choose(Choice::End);
        }
    }

    /// Says whether the key was one of the turn's.
    pub(super) fn press_in_turn(&mut self, action: Action) -> bool {
        let now = self.session.now();
        let has_a_turn_to_come = self.turns().is_some()
            && self.session.verdict().is_none()
            && now.setup.humans().any(|car| !now.is_out(car) && !now.has_finished(car));
        let is_waiting_for_a_turn = self.plot().is_none() && has_a_turn_to_come && !self.playhead.paused;
        if matches!(action, Action::Pause | Action::Confirm) && is_waiting_for_a_turn {
            self.playhead.seek(self.session.replay().last().end());
            return true;
        }
        let Some((prompt, plot)) = self.prompt().cloned().zip(self.plot()) else { return false };
        let (clicks, units) = match action {
            Action::Faster => (0, 1),
            Action::Slower => (0, -1),
            Action::Steer(way) => (way.sign() as i32, 0),
            Action::Pause | Action::Confirm if !self.playhead.paused => {
                self.go();
                return true;
            }
            Action::Weapon(number) => {
                self.attacks(&prompt)
                    .get(number)
                    .and_then(|it| it.1)
                    .into_iter()
                    .for_each(|choice| self.choose(choice));
                return true;
            }
            _ => return false,
        };
        // A shift of the marker has no direction without a length, nor a length in some directions.
        let wanted = Plot {
            clicks: (plot.clicks + clicks + 11).rem_euclid(24) - 11,
            units: plot.units + units,
            ..plot
        };
        let nudges = (0..24).map(|step| Plot {
            clicks: (wanted.clicks + step * if clicks < 0 { -1 } else { 1 } + 11).rem_euclid(24) - 11,
            units: 1,
            ..plot
        });
        let is_adrift = matches!(prompt.wheel.mode, Mode::Driverless | Mode::Tumbling);
        let others = nudges.filter(|_| is_adrift && units >= 0).chain(is_adrift.then_some(Plot {
            clicks: 0,
            units: 0,
            ..plot
        }));
        if let Some(legal) =
            [wanted].into_iter().chain(others).find(|&plot| prompt.wheel.course(plot).is_some())
        {
            self.set_plot(Some(legal));
        }
        true
    }

    /// What the camera should keep in view, the car itself first.
    pub(super) fn points_of_the_turn(&self, moment: Moment) -> Vec<Vec2> {
        let Some(car) =
            self.turn_taker().filter(|&car| moment.shown().fate(car).is_none() && !self.is_over())
        else {
            return Vec::new();
        };
        let (pose, dice_car) = (moment.pose(car), moment.frame().car(car).dice_car());
        let reach = dice_car.vector + dice_car.vector.normalize_or(pose.heading.direction()) * 3.0;
        let fan =
            [-0.7, 0.0, 0.7].map(|side| pose.at + reach * (1.0 - f32::abs(side) * 0.4) + reach.perp() * side);
        let others =
            moment.setup.humans().filter(|&it| self.prompt().is_none() && !moment.shown().is_out(it));
        [pose.at]
            .into_iter()
            .chain(fan)
            .chain(moment.road_ahead(car.first_player()))
            .chain(others.map(|it| moment.fighter(it)))
            .collect()
    }

    pub(super) fn turn_banner(&self) -> Option<Banner> {
        let (prompt, setup) = (self.prompt()?, &self.session.now().setup);
        let (state, hint) = match prompt.wheel.mode {
            _ if prompt.moved_from.is_some() && self.aims(prompt).is_empty() => {
                ("lay something", "[1] here, or click by your path for mines · [Space] end")
            }
            _ if prompt.moved_from.is_some() => {
                ("take a shot", "[1] [2] … or a card fires · [Space] end the turn")
            }
            Mode::Driving => ("plot a move", "Drag, or [W] [A] [S] [D] · [Space] go · [F1] help"),
            Mode::Skidding => ("skidding", "[A] [D] turn the nose into the skid · [W] [S] push"),
            Mode::Driverless => ("the driver is dead", "You can shift the marker by 1 · [Space] go"),
            Mode::Tumbling => ("wiping out", "You can shift the marker by 1, but not speed up · [Space] go"),
            Mode::Overturned => ("overturned", "[A] [D] choose a facing · [Space] set it upright"),
            Mode::Airborne => ("in the air", "Yellow has to beat half your speed · [Space] go"),
            Mode::Coasting => ("it cannot run", "[Space] coast"),
        };
        let who = if setup.lone_human().is_some() {
            "Your turn".to_owned()
        } else {
            name(setup, prompt.car.first_player())
        };
        Some(Banner {
            paused: self.playhead.paused,
            color: theme::player_color(setup, prompt.car.first_player()),
            text: format!("{who}: {state}"),
            hint: hint.to_owned(),
        })
    }

    fn turns(&self) -> Option<&Turns> {
        if let Seating::Turns(turns) = &self.seating { Some(turns) } else { None }
    }

    fn change_turns(&mut self, change: impl FnOnce(&mut Turns)) {
        if let Seating::Turns(turns) = &mut self.seating {
            change(turns);
        }
    }

    fn plot(&self) -> Option<Plot> {
        self.turns()?.plot
    }

    fn set_plot(&mut self, plot: Option<Plot>) {
        self.change_turns(|turns| turns.plot = plot);
    }

    fn choose(&mut self, choice: Choice) {
        self.answer(Command::Choose(choice));
    }

    /// Makes the move, or after it ends the turn.
    fn go(&mut self) {
        if let Some((prompt, plot)) = self.prompt().zip(self.plot()) {
            self.choose(if prompt.moved_from.is_some() { Choice::End } else { Choice::Move(plot) });
        }
    }

    /// The shots at rivals that some die still to be had could make good, the easiest first.
    fn aims(&self, prompt: &Prompt) -> Vec<Aim> {
        let now = self.session.now();
        let dice_car = &now.car(prompt.car).dice_car;
        let best = if dice_car.rockets.contains(&Color::Red) { 8 } else { dice_car.hand.best(Color::White) };
        let is_open = |aim: &Aim| {
            aim.red.max(best) > aim.target_number
                && now.rival_cars(prompt.car.first_player()).any(|rival| rival.id == aim.target)
        };
        let mut aims: Vec<Aim> = prompt.aims.iter().copied().filter(is_open).collect();
        aims.sort_by_key(|aim| aim.target_number - aim.red);
        aims
    }

    /// A long shot for which only a rocket would do is not worth holding the game up for.
    fn has_more_to_choose(&self) -> bool {
        let Some(prompt) = self.prompt() else { return false };
        let white = self.session.now().car(prompt.car).dice_car.hand.best(Color::White);
        prompt.moved_from.is_none()
            || self.aims(prompt).iter().any(|aim| aim.target_number < aim.red.max(white).max(4))
            || (!prompt.droppers.is_empty() && self.turns().is_some_and(|turns| turns.waits_to_lay))
    }
}
