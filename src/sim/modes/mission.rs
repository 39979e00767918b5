//! A mission or a lesson: goals that the first player has to meet one after another, and the ways of failing them.

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::math::Vec2;
use bevy::prelude::Deref;
use serde::{Deserialize, Serialize};

use crate::character::Ability;
use crate::garage::PartKind;
use crate::rules::GatePoints;
use crate::rules::{Height, Mount, Seconds, Speed, Tick};
use crate::sim::driving::Driving;
use crate::sim::modes::race::Laps;
use crate::sim::modes::winning::{Decision, Outcome, Verdict};
use crate::sim::state::events::{Event, Log};
use crate::sim::state::orders::Orders;
use crate::sim::state::setup::Setup;
use crate::sim::state::snapshot::Snapshot;
use crate::sim::{Body, Command, PlayerId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mission {
    pub name: String,
    pub briefing: String,
    /// There is at least one.
    pub goals: Vec<Goal>,
    /// A lesson starts again by itself when it is failed.
    pub is_lesson: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Goal {
    /// What the player is told to do.
    pub text: String,
    pub task: Task,
    /// Losing control or hitting a wall fails it.
    pub cleanly: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Task {
    Survive(Seconds),
    /// Get so many inches from every rival.
    Escape(f32),
    Escort {
        car: PlayerId,
        to: Zone,
    },
    /// With `or_stop`, it is enough that they cannot drive on, or have lost their trailers.
    Destroy {
        cars: Vec<PlayerId>,
        or_stop: bool,
        before: Option<Zone>,
    },
    Reach {
        zone: Zone,
        speeds: [Speed; 2],
        #[serde(default, skip_serializing_if = "Option::is_none")]
        altitude: Option<Height>,
    },
    Pause,
    LoseControl,
    Hit {
        times: u32,
        with: Option<Mount>,
    },
    /// At this collision speed or more.
    Ram(Speed),
    Use(Ability),
    /// In the gates event, have so many points in all.
    Score(GatePoints),
    Lap,
    /// In this place or better.
    Finish(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Zone {
    pub at: Vec2,
    pub radius: f32,
}

/// How far a mission has come.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    /// How many goals.
    pub met: usize,
    /// When the present one began, and the hits scored since.
    pub since: Tick,
    pub hits: u32,
    pub failure: Option<Failure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Failure {
    KnockedOut,
    OutOfTime,
    LostEscort(PlayerId),
    GotAway(PlayerId),
    LostControl,
    HitAWall,
    Beaten,
}

impl Mission {
    /// The player whose mission it is.
    pub(crate) const HERO: PlayerId = PlayerId(1);

    /// Whether all that it refers to is in the match.
    pub(crate) fn fits(&self, setup: &Setup) -> bool {
        !self.goals.is_empty()
            && self.goals.iter().flat_map(|goal| goal.task.cars()).all(|&player| setup.has_player(player))
    }
}

impl Task {
    /// The players that it is about.
    pub(crate) fn cars(&self) -> &[PlayerId] {
        match self {
            Self::Escort { car, .. } => std::slice::from_ref(car),
            Self::Destroy { cars, .. } => cars,
            _ => &[],
        }
    }

    pub(crate) fn zone(&self) -> Option<Zone> {
        match *self {
            Self::Escort { to: zone, .. } | Self::Reach { zone, .. } => Some(zone),
            Self::Destroy { before, .. } => before,
            _ => None,
        }
    }
}

impl Failure {
    pub(crate) fn car(self) -> Option<PlayerId> {
        if let Self::LostEscort(car) | Self::GotAway(car) = self { Some(car) } else { None }
    }
}

impl Standing {
    pub(crate) fn is_fresh(&self) -> bool {
        *self == Self::default()
    }
}

impl Setup {
    /// `None` outside a mission, and once it is won.
    pub(crate) fn goal(&self, standing: Standing) -> Option<&Goal> {
        self.mission.as_ref()?.goals.get(standing.met)
    }

    /// The task to mark on the map. A pause is for planning, so the task after it is shown instead.
    pub(crate) fn task_on_show(&self, standing: Standing) -> Option<&Task> {
        let to_do = self.mission.as_ref()?.goals.iter().skip(standing.met);
        to_do.map(|goal| &goal.task).find(|&task| *task != Task::Pause)
    }
}

impl Snapshot {
    pub(crate) fn task_on_show(&self, id: PlayerId) -> Option<&Task> {
        self.task(id).and(self.setup.task_on_show(self.state.scenery.standing))
    }

    /// What a player has to do now, if the mission is theirs.
    pub(crate) fn task(&self, id: PlayerId) -> Option<&Task> {
        let goal = self.setup.goal(self.state.scenery.standing)?;
        (id == Mission::HERO).then_some(&goal.task)
    }
}

/// What goals are judged by.
#[derive(SystemParam, Deref)]
pub(crate) struct Referee<'w, 's> {
    #[deref]
    driving: Driving<'w, 's>,
    laps: Laps<'w, 's>,
    log: Res<'w, Log>,
}

impl Referee<'_, '_> {
    fn is_out(&self, id: PlayerId) -> bool {
        self.records[id].out.is_some()
    }

    fn is_stopped_for_good(&self, id: PlayerId) -> bool {
        let is_stranded = |car| {
            self.hulls[car].has_lost(self.design(car), PartKind::FifthWheel)
                || (self.motions[car].speed.is_zero() && !self.can_drive(car))
        };
        self.is_out(id) || self.fighter(id).car().is_some_and(is_stranded)
    }

    fn rivals_left(&self, of: PlayerId) -> impl Iterator<Item = PlayerId> {
        self.stage.player_ids().filter(move |&id| !self.stage.are_allies(id, of) && !self.is_out(id))
    }

    fn whereabouts(&self, id: PlayerId) -> Vec2 {
        self.footprint(self.fighter(id)).pose.at
    }

    /// At any point of this phase's move.
    fn is_within(&self, id: PlayerId, zone: Zone) -> bool {
        let strides = self.crews.car_of(id).into_iter().flat_map(|car| &self.trails[car].0);
        let mut way = strides.map(|stride| stride.pose.at).chain([self.whereabouts(id)]);
        way.any(|at| at.distance(zone.at) <= zone.radius)
    }

    fn deeds_of(&self, id: PlayerId) -> impl Iterator<Item = &Event> {
        self.log.0.iter().filter(move |event| self.crews.player_of(event.who()) == Some(id))
    }

    fn has_lost_control(&self, id: PlayerId) -> bool {
        self.deeds_of(id)
            .any(|event| matches!(event, Event::Strained { roll: Some(roll), .. } if !roll.passed()))
    }

    fn is_met(&self, hero: PlayerId, task: &Task, standing: &mut Standing, orders: &Orders) -> bool {
        let mut deeds = self.deeds_of(hero);
        match *task {
            Task::Survive(seconds) => self.now().end().0 - standing.since.end().0 >= seconds.0 - 0.01,
            Task::Escape(inches) => self.rivals_left(hero).all(|id| self.whereabouts(id).distance(self.whereabouts(hero)) >= inches),
            Task::Escort { car, to } => self.is_within(car, to),
            Task::Destroy { ref cars, or_stop, .. } => {
                cars.iter().all(|&id| if or_stop { self.is_stopped_for_good(id) } else { self.is_out(id) })
            }
            Task::Reach { zone, speeds: [least, most], altitude } => {
                let speed = self.speed_of(self.fighter(hero));
                self.is_within(hero, zone) && (least..=most).contains(&speed.abs()) && altitude.is_none_or(|it| it == self.height_of(self.fighter(hero)))
            }
            Task::Pause => orders.all.iter().any(|order| (order.player(), order.command) == (hero, Command::Pause)),
            Task::LoseControl => self.has_lost_control(hero),
            Task::Hit { times, with } => {
                let mount = |event: &Event| Some(self.design(event.car()?).weapons[event.weapon()?.0].mount);
                let is_a_rival = |body: Body| self.crews.side_of(body).is_some_and(|id| !self.stage.are_allies(id, hero));
                let is_a_hit = |event: &Event| matches!(event.shot(), Some((target, Some(_))) if is_a_rival(target));
                standing.hits += u32::from(deeds.any(|event| is_a_hit(event) && with.is_none_or(|with| mount(event) == Some(with))));
                standing.hits >= times || (self.stage.sides().nth(1).is_some() && self.rivals_left(hero).next().is_none())
            }
            Task::Ram(least) => deeds.any(|event| matches!(*event, Event::Collided { with: Body::Car(_), speed, .. } if speed >= least)),
            Task::Use(wanted) => deeds.any(|event| matches!(*event, Event::Attempted { power, total, highest, .. } if power == wanted && total <= highest)),
            Task::Score(points) => self.stage.points_of(hero, |it| self.records[it]) >= points,
            Task::Lap => deeds.any(|event| matches!(event, Event::Lapped { .. })),
            Task::Finish(_) => self.laps.has_finished(hero),
        }
    }

    /// An escort can be lost, and a quarry get away, before their turn has come.
    fn failure(&self, hero: PlayerId, goals: &[Goal]) -> Option<Failure> {
        let finish = |id: PlayerId| {
            self.stage.finish_time(&self.laps.progress[id.first_car()]).map_or(f32::MAX, |time| time.0)
        };
        let of_task = |goal: &Goal| match goal.task {
            Task::Escort { car, .. } => self.is_stopped_for_good(car).then_some(Failure::LostEscort(car)),
            Task::Destroy { ref cars, before: Some(zone), or_stop } => {
                let is_free = |id: PlayerId| {
                    !(self.is_out(id) || (or_stop && self.is_stopped_for_good(id)))
                        && self.is_within(id, zone)
                };
                cars.iter().copied().find(|&car| is_free(car)).map(Failure::GotAway)
            }
            Task::Finish(place) => (self.stage.player_ids().filter(|&id| finish(id) < finish(hero)).count()
                >= place)
                .then_some(Failure::Beaten),
            _ => None,
        };
        let has_hit_a_wall = || {
            self.deeds_of(hero)
                .any(|event| matches!(*event, Event::Collided { with, .. } if self.is_wall(with)))
        };
        match goals.first()?.cleanly {
            true if has_hit_a_wall() => Some(Failure::HitAWall),
            true if self.has_lost_control(hero) => Some(Failure::LostControl),
            _ => goals.iter().find_map(of_task),
        }
    }
}

/// At most one goal is met in a phase, so that one deed cannot count twice.
pub(crate) fn decide(
    referee: Referee,
    orders: Res<Orders>,
    mut so_far: ResMut<Standing>,
    mut decision: ResMut<Decision>,
) {
    let (setup, mut standing) = (referee.setup(), *so_far);
    let Some(goals) = setup.mission.as_ref().map(|mission| &mission.goals) else { return };
    let hero = Mission::HERO;
    standing.failure = referee
        .is_out(hero)
        .then_some(Failure::KnockedOut)
        .or_else(|| referee.failure(hero, &goals[standing.met..]));
    if standing.failure.is_none()
        && setup.goal(standing).is_some_and(|goal| referee.is_met(hero, &goal.task, &mut standing, &orders))
    {
        standing = Standing { met: standing.met + 1, since: referee.now(), ..Standing::default() };
    }
    let is_late = referee.now() >= setup.last_phase && referee.beat().ends_tick();
    standing.failure =
        standing.failure.or((is_late && standing.met < goals.len()).then_some(Failure::OutOfTime));
    *so_far = standing;
    let rival = referee.rivals_left(hero).next();
    decision.0 = match standing.failure {
        None => (standing.met == goals.len())
            .then_some(Verdict { outcome: Outcome::Finish, winner: Some(Mission::HERO) }),
        Some(Failure::KnockedOut) => Some(Verdict { outcome: Outcome::Knockout, winner: rival }),
        Some(Failure::OutOfTime) => Some(Verdict { outcome: Outcome::Time, winner: rival }),
        Some(_) => Some(Verdict { outcome: Outcome::Finish, winner: rival }),
    };
}
