//! The player's side of a match: their pilot, and what they can see coming.

use bevy_egui::egui::{Color32, Pos2};

use super::autopause::{Reason, Watchman};
use super::preview::Preview;
use crate::ai::{Pilot, PlannedPath, racing_line};
use crate::app::theme;
use crate::character::Character;
use crate::files::sentence;
use crate::garage::{Gear, GearKind};
use crate::rules::{Chance, Speed, Tick};
use crate::sim::{
    Controls, DriverKind, Forecaster, PersonState, PlayerId, Refusal, Snapshot, Steering, Style, VehicleId,
};
use crate::store::Pauses;

/// The odds that fire at will can be set to: those of needing 10, 9, 8, 7 and 6 on two dice, less a hair.
pub(crate) const AT_WILL_ODDS: [Chance; 5] =
    [Chance(0.166), Chance(0.277), Chance(0.416), Chance(0.583), Chance(0.722)];

const OFF_THE_GRID: Speed = Speed::mph(60);
/// A hand weapon with no more than this fires only when it is told to.
const FEW_SHOTS: u8 = 4;

pub(crate) struct Cockpit {
    pub pilot: Pilot,
    /// The match as this seat sees it.
    pub seen: Snapshot,
    pub forecaster: Forecaster,
    pub preview: Preview,
    pub planning: Planning,
    /// Whether the menu of places to aim at is open.
    pub choosing_aim: bool,
    pub shows_mutations: bool,
    /// Real seconds until a held speed key counts again.
    pub speed_repeat: f32,
    pub keeps_sprinting: bool,
    /// Whether the modifier is down, for clicks.
    pub is_shifted: bool,
    /// How far its cards reach above the dashboard, in points.
    pub stack_height: f32,
    /// Whether the odds of a shot are being explained.
    pub shows_odds: bool,
    /// The slot that the fire key works, where there are no number keys.
    pub selected: usize,
    /// Why the last stunt could not be ordered, and the last phase in which to say so.
    pub refused: Option<(Refusal, Tick)>,
    /// While a secret plan is being made, the last phase that it covers.
    pub planning_through: Option<Tick>,
    /// Side by side, whether it has a part of the screen to itself.
    pub has_a_pane: bool,
    watchman: Watchman,
    /// The pilot that the preview was made for.
    previewed: Pilot,
}

/// What the mouse is doing to the path.
#[derive(Default)]
pub(crate) struct Planning {
    /// While dragging, how many steps stay as they are.
    pub dragging: Option<usize>,
    /// The wanted speed as the drag began, before any braking for it.
    pub speed_before: Option<Speed>,
    /// The step whose menu is open, and where.
    pub menu: Option<(usize, Pos2)>,
}

impl Cockpit {
    /// `saved` is the pilot of a match that is being resumed.
    pub(crate) fn new(now: &Snapshot, player: PlayerId, saved: Option<Pilot>) -> Self {
        let (seen, mut pilot) = (now.seen_by(player), saved.unwrap_or_else(|| usual_pilot(now, player)));
        let mut forecaster = Forecaster::new(now.setup.clone());
        forecaster.expects = racing_line::expected_orders;
        pilot.keep_up(now);
        pilot.guns.keep_a_target(&seen, pilot.person());
        Self {
            preview: Preview::new(&mut forecaster, &seen, &pilot, None),
            previewed: pilot.clone(),
            pilot,
            seen,
            forecaster,
            planning: Planning::default(),
            choosing_aim: false,
            shows_mutations: false,
            is_shifted: false,
            speed_repeat: 0.0,
            selected: 0,
            keeps_sprinting: false,
            stack_height: 0.0,
            shows_odds: false,
            refused: None,
            planning_through: None,
            has_a_pane: false,
            watchman: Watchman::default(),
        }
    }

    /// The car that the keys drive: the player's own, while the chosen person is in it.
    pub(crate) fn car(&self) -> Option<VehicleId> {
        self.pilot.car_in_hand(&self.seen)
    }

    pub(crate) fn controls(&self) -> Option<Controls> {
        self.car().map(|car| self.seen.controls(car))
    }

    pub(crate) fn player(&self) -> PlayerId {
        self.pilot.player()
    }

    /// The one of the crew that the keys are for.
    pub(crate) fn person(&self) -> &PersonState {
        self.seen.person(self.pilot.person())
    }

    pub(crate) fn character(&self) -> &Character {
        self.seen.setup.character(self.player())
    }

    pub(crate) fn color(&self) -> Color32 {
        theme::player_color(&self.seen.setup, self.player())
    }

    pub(super) fn shares_the_screen(&self) -> bool {
        self.seen.setup.hot_seat() == Some(Style::SideBySide)
    }

    /// Whether the marks that it draws lie among another player's.
    pub(super) fn shares_the_view(&self) -> bool {
        self.shares_the_screen() && !self.has_a_pane
    }

    pub(super) fn is_fighting(&self) -> bool {
        !self.seen.is_out(self.player()) && !self.seen.has_finished(self.player())
    }

    /// A plan starts as "carry on": whatever the pilot still wanted.
    pub(super) fn open_plan(&mut self, through: Tick) {
        self.planning_through = Some(through);
        self.pilot.standing.aim_for(None);
        self.refresh_preview();
    }

    /// Notes where a steered path ends, so that the car can still make for there if it is thrown off. Returns the part
    /// of the path that this round will play: any more stays secret.
    pub(super) fn seal_plan(&mut self) -> Option<PlannedPath> {
        self.keep_preview_fresh();
        let (own, through) = (self.pilot.person(), self.planning_through?);
        let frames = self.preview.forecast.frames.iter().take_while(|it| it.phase <= through);
        let altitude = self.car().and_then(|car| {
            Some(frames.clone().last()?.car(car).height).filter(|&it| it != self.seen.car(car).place.height())
        });
        let places = [self.seen.pose_of(own)].into_iter().chain(frames.map(|it| it.pose(own)));
        let line = places.map(|it| (it.at * 16.0).round() / 16.0).collect();
        let end =
            (self.pilot.wants_to_steer() && self.pilot.standing.lane.is_none()).then(|| self.ghost_pose().at);
        self.pilot.standing.aim_for(end);
        (self.planning_through, self.planning, self.choosing_aim) = (None, Planning::default(), false);
        Some(PlannedPath {
            player: own.player,
            through,
            line,
            is_a_chase: self.pilot.standing.chase.is_some(),
            altitude,
        })
    }

    /// Takes in a new phase.
    pub(super) fn look_ahead(&mut self, now: &Snapshot) {
        self.seen = now.seen_by(self.player());
        if self.pilot.keep_up(now) {
            let target = self.pilot.guns.target;
            self.pilot.guns = usual_pilot(now, self.player()).guns;
            self.pilot.guns.target = target;
        }
        if !self.person().is_conscious() {
            self.pilot.chosen = now.lead(self.player()).id.index();
        }
        self.pilot.guns.keep_a_target(&self.seen, self.pilot.person());
        self.planning = Planning::default();
        self.refresh_preview();
    }

    pub(super) fn keep_preview_fresh(&mut self) {
        if self.pilot != self.previewed {
            self.refresh_preview();
        }
    }

    pub(super) fn reason_to_pause(&mut self, pauses: Pauses) -> Option<Reason> {
        let perils = self.perils();
        self.watchman.check(&self.preview, &self.pilot, perils, pauses)
    }

    /// Says whether one was open.
    pub(super) fn close_menus(&mut self) -> bool {
        self.planning.menu.take().is_some()
            | std::mem::take(&mut self.choosing_aim)
            | std::mem::take(&mut self.shows_mutations)
    }

    /// Resuming says yes to the dangers on screen.
    pub(super) fn accept_what_is_shown(&mut self) {
        self.watchman.accept(&self.preview);
    }

    /// Steering with Shift says yes to the risk in advance.
    pub(super) fn accept_risks(&mut self) {
        self.keep_preview_fresh();
        self.watchman.accept_risks(&self.preview);
    }

    fn refresh_preview(&mut self) {
        self.preview = Preview::new(&mut self.forecaster, &self.seen, &self.pilot, self.planning_through);
        self.previewed = self.pilot.clone();
    }
}

/// Its guns fire at will, but for droppers and hand weapons with few shots. Among gates, good odds are rare and any hit counts.
fn usual_pilot(now: &Snapshot, player: PlayerId) -> Pilot {
    let mut pilot = Pilot::new(now, player);
    if let Some(design) = pilot.car().map(|car| now.setup.vehicle(car)) {
        let guns = pilot.guns.triggers.iter_mut().filter(|it| !it.battery.lead(design).is_dropper());
        guns.for_each(|trigger| {
            trigger.at_will = Some(AT_WILL_ODDS[if now.gates().is_some() { 0 } else { 2 }])
        });
    }
    let is_handy =
        |gear: &Gear| (gear.kind.is_gun() && gear.shots > FEW_SHOTS) || gear.kind == GearKind::Fists;
    for (id, wishes) in now.setup.crew(player).zip(&mut pilot.crew) {
        let tools = now.setup.pack(id).tools().filter(|it| is_handy(it.1));
        tools.for_each(|(tool, _)| wishes.gear.set_at_will(tool, Some(AT_WILL_ODDS[2])));
    }
    pilot.standing.mind_walls = matches!(now.setup.hot_seat(), Some(Style::SecretPlans { .. }));
    if now.setup.laps.is_some() {
        let mut rivals = now.setup.entries.iter().map(|it| it.driver).filter(|it| it.is_ai());
        let is_for_newcomers = rivals.clone().next().is_some() && rivals.all(|it| it == DriverKind::Rookie);
        pilot.standing.mind_walls |= is_for_newcomers || now.setup.hot_seat().is_some();
        pilot.standing.lane = pilot.standing.mind_walls.then_some(0.0);
        pilot.wanted_speed = pilot.wanted_speed.max(OFF_THE_GRID);
    }
    pilot
}

pub(super) fn why_dead(reason: Refusal) -> String {
    match reason {
        Refusal::NoDriver => "Nobody is fit to take the controls".to_owned(),
        Refusal::InTheAir => "In the air".to_owned(),
        Refusal::OutOfControl => "Out of control: hang on".to_owned(),
        other => sentence(other),
    }
}
