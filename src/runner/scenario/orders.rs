//! The scripted orders of a scenario. Whether one is legal is for the match to say.

use heck::ToKebabCase;
use serde::Deserialize;
use toml::Spanned;

use super::checks::{given, refuse};
use crate::character::{Ability, Character};
use crate::files::{FileError, Name, Source, Whole};
use crate::garage::{PartId, Vehicle};
use crate::rules::maneuver::Maneuver;
use crate::rules::{Corner, Degrees, Face, Height, Quarters, Section, Speed, Tick, Way};
use crate::sim::{
    Body, Casting, Command, Footwork, LONGEST_FUSE, PlayerId, Scripted, Setup, Spot, Square, Target,
    VehicleId, Wielding,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { phase = 1, bend = 30 }")]
pub(crate) struct OrderFile {
    phase: Spanned<Whole>,
    speed: Option<Speed>,
    bend: Option<f32>,
    swerve: Option<f32>,
    skid: Option<Spanned<f32>>,
    drift: Option<f32>,
    pivot: Option<f32>,
    yaw: Option<f32>,
    strafe: Option<f32>,
    climb: Option<i8>,
    #[serde(default)]
    wide: bool,
    bootlegger: Option<Name>,
    t_stop: Option<Name>,
    after: Option<Spanned<Whole>>,
    fire: Option<Spanned<Whole>>,
    target: Option<Spanned<Whole>>,
    aim: Option<Name>,
    automatic: Option<Spanned<Whole>>,
    on: Option<bool>,
    at: Option<[f32; 2]>,
    drop: Option<Spanned<Whole>>,
    #[serde(rename = "use")]
    device: Option<Name>,
    power: Option<Name>,
    strength: Option<Spanned<Whole>>,
    lapse: Option<Name>,
    #[serde(default)]
    steer_tornado: bool,
    body: Option<Name>,
    run: Option<[f32; 2]>,
    #[serde(default)]
    sprint: bool,
    until: Option<Spanned<Whole>>,
    board: Option<Spanned<Whole>>,
    airspeed: Option<Speed>,
    bank: Option<f32>,
    gear: Option<Name>,
    fuse: Option<Spanned<Whole>>,
    recover: Option<bool>,
    crew: Option<Spanned<Whole>>,
}

impl OrderFile {
    pub(crate) fn read(
        &self,
        source: &Source,
        vehicle: &Vehicle,
        character: &Character,
        is_rubber: bool,
    ) -> Result<Vec<Scripted>, FileError> {
        let phase = Tick(source.whole_within(Some(&self.phase), 1..=u16::MAX)?.unwrap_or(1).into());
        let after = source.whole_within(self.after.as_ref(), 0..=u8::MAX.into())?.unwrap_or(0) as u8;
        let maneuvers = self.maneuvers(source)?;
        let crew =
            source.whole_within(self.crew.as_ref(), 1..=vehicle.crew.len() as u16)?.map(|it| it as u8 - 1);
        let is_personal =
            self.gear.is_some() || self.run.is_some() || self.footwork(source)?.next().is_some();
        const AIMED: &str = "`fire`, `power`, `gear` or `steer_tornado`";
        let (is_aimed, target) = (
            self.fire.is_some() || self.power.is_some() || self.gear.is_some() || self.steer_tornado,
            self.target(source)?,
        );
        let strays = [
            ("skid", self.skid.is_some() && self.bend.or(self.swerve).is_none(), "`bend` or `swerve`"),
            ("wide", self.wide && self.pivot.is_none(), "`pivot`"),
            ("after", self.after.is_some() && maneuvers.is_empty(), "a maneuver"),
            ("target", self.target.is_some() && !is_aimed, AIMED),
            ("aim", self.aim.is_some() && !is_aimed, AIMED),
            ("aim", self.aim.is_some() && self.target.is_none(), "`target`"),
            ("steer_tornado", self.steer_tornado && target.is_none(), "`target` or `at`"),
            (
                "at",
                self.at.is_some() && (!is_aimed || self.target.is_some()),
                "`fire`, `power`, `gear` or `steer_tornado`, in place of `target`",
            ),
            ("strength", self.strength.is_some() && self.power.is_none(), "`power`"),
            ("sprint", self.sprint && self.run.is_none(), "`run`"),
            ("until", self.until.is_some() && self.run.is_none(), "`run`"),
            ("crew", crew.is_some() && !is_personal, "`body`, `run`, `board` or `gear`"),
            ("fuse", self.fuse.is_some() && self.gear.is_none(), "`gear`"),
            ("on", self.on.is_some() && self.automatic.is_none(), "`automatic`"),
        ];
        if let Some((key, _, partner)) = strays.into_iter().find(|stray| stray.1) {
            return Err(source.error(&self.phase, format!("`{key}` goes with {partner}")));
        }

        if self.climb.is_some() || self.strafe.is_some() {
            let cause = "only an aircraft can `climb` or `strafe`";
            refuse(source, [(Some(self.phase.span().start), !vehicle.build.class.is_an_aircraft(), cause)])?;
        }
        if is_rubber {
            self.refuse_what_rubber_lacks(source)?;
        }
        let mut commands: Vec<Command> = self.speed.map(Command::Speed).into_iter().collect();
        commands.extend(self.recover.map(Command::Recover));
        commands.extend(self.climb.map(|by| Command::Climb(Height(by.into()))));
        commands.extend(self.strafe.map(|slip| Command::Strafe(Degrees(slip))));
        commands.extend(maneuvers.into_iter().map(|maneuver| Command::Maneuver { maneuver, after }));
        if let Some(fire) = &self.fire {
            commands.push(Command::Fire {
                weapon: weapon(source, fire)?,
                target: target
                    .ok_or_else(|| source.error(fire, "`fire` needs a `target`: the number of a car"))?,
                least: None,
            });
        }
        if let Some(automatic) = &self.automatic {
            commands
                .push(Command::Automatic { weapon: weapon(source, automatic)?, on: self.on.unwrap_or(true) });
        }
        if let Some(dropper) = &self.drop {
            commands.push(Command::Drop(weapon(source, dropper)?));
        }
        if let Some(name) = &self.device {
            let numbered = vehicle.device_groups().into_iter().flat_map(|group| (1..).zip(group));
            let names = numbered.map(|(number, id)| {
                let name = vehicle.devices[id.0].name.to_kebab_case();
                (if number == 1 { name } else { format!("{name}-{number}") }, id)
            });
            commands.push(Command::Use(source.choose("device of this car", name, names)?));
        }
        if let Some(name) = &self.power {
            let power = source.choose("power", name, Ability::named())?;
            let is_only_use = self.fire.is_none() && self.gear.is_none() && !self.steer_tornado;
            let is_weapon = power.to_hit().is_some();
            let takes_a_target =
                is_weapon || matches!(power, Ability::Tornado | Ability::SmokeCloud | Ability::Teleport);
            let takes_aim =
                (is_weapon && power != Ability::Fireball) || target.is_none_or(|it| it.spot.is_none());
            if is_only_use && target.is_some() && !takes_a_target {
                return Err(
                    source.error(name, "this power acts on the mutant, so it takes no `target` or `at`")
                );
            } else if is_only_use && !takes_aim {
                return Err(source.error(name, "this power cannot `aim` at a part of a car"));
            }
            let strength =
                source.whole_within(self.strength.as_ref(), 1..=power.strongest().into())?.unwrap_or(1) as u8;
            commands.push(Command::Cast { casting: Casting { power, target, strength }, least: None });
        }
        if let Some(name) = &self.lapse {
            commands.push(Command::Lapse(source.choose("power", name, Ability::named())?));
        }
        commands.extend(target.filter(|_| self.steer_tornado).map(|target| Command::Herd(target.body)));
        if let Some(name) = &self.gear {
            let pack = crew
                .and_then(|it| it.checked_sub(1))
                .map_or(character.pack(), |it| vehicle.pack_of(it.into()));
            let tools = pack.tools().map(|(tool, gear)| (gear.name(), (tool, gear.kind)));
            let (tool, kind) = source.choose(
                if crew > Some(0) { "weapon of this person" } else { "gear of this character" },
                name,
                tools,
            )?;
            refuse(
                source,
                [(given(&self.fuse), !kind.has_a_fuse(), "only a grenade or a charge has a `fuse`")],
            )?;
            let fuse = source.whole_within(self.fuse.as_ref(), 1..=LONGEST_FUSE.into())?.unwrap_or(1) as u8;
            commands.push(Command::Wield { wielding: Wielding { tool, target, fuse }, least: None });
        }
        commands.extend(self.footwork(source)?.map(Command::Foot));
        let running = self.running(source, phase)?;
        if commands.is_empty() && running.is_none() {
            return Err(source.error(&self.phase, "this order gives a phase and nothing to do in it"));
        }
        Ok(commands
            .into_iter()
            .map(|command| Scripted::once(phase, command))
            .chain(running)
            .map(|it| Scripted { crew, ..it })
            .collect())
    }

    fn footwork(&self, source: &Source) -> Result<impl Iterator<Item = Footwork>, FileError> {
        let moves = [
            ("bail-out", Footwork::BailOut),
            ("lie-down", Footwork::LieDown),
            ("stand-up", Footwork::StandUp),
            ("take-off", Footwork::TakeOff),
            ("land", Footwork::Land),
        ];
        let all = [
            self.airspeed.map(Footwork::Airspeed),
            self.body.as_ref().map(|name| source.choose("move of the body", name, moves)).transpose()?,
            source
                .whole_within(self.board.as_ref(), 1..=Setup::MOST_CARS as u16)?
                .map(|it| Footwork::Board(VehicleId(it as u8))),
            self.bank.map(|angle| Footwork::Bank(Maneuver::bend(Degrees(angle)))),
        ];
        Ok(all.into_iter().flatten())
    }

    fn running(&self, source: &Source, phase: Tick) -> Result<Option<Scripted>, FileError> {
        let until = source
            .whole_within(self.until.as_ref(), phase.0 as u16..=u16::MAX)?
            .map(|last| Tick(last.into()));
        let run = self.run.map(|it| Command::Foot(Footwork::Move { toward: it.into(), sprint: self.sprint }));
        Ok(run.map(|command| Scripted { until, ..Scripted::once(phase, command) }))
    }

    /// A move there is a speed and a bend, and a shot has no spot.
    fn refuse_what_rubber_lacks(&self, source: &Source) -> Result<(), FileError> {
        let keys = [
            ("swerve", self.swerve.is_some()),
            ("drift", self.drift.is_some()),
            ("pivot", self.pivot.is_some()),
            ("yaw", self.yaw.is_some()),
            ("bootlegger", self.bootlegger.is_some()),
            ("t_stop", self.t_stop.is_some()),
            ("skid", self.skid.is_some()),
            ("after", self.after.is_some()),
            ("aim", self.aim.is_some()),
        ];
        let lacking = keys.into_iter().find(|it| it.1);
        lacking.map_or(Ok(()), |(key, _)| {
            Err(source.error(&self.phase, format!("burning-rubber has no `{key}`")))
        })
    }

    fn maneuvers(&self, source: &Source) -> Result<Vec<Maneuver>, FileError> {
        let points = [self.at, self.run].into_iter().flatten().flatten();
        if [self.bend, self.swerve, self.drift, self.pivot, self.yaw, self.strafe, self.bank]
            .into_iter()
            .flatten()
            .chain(points)
            .any(|size| !size.is_finite())
        {
            return Err(source.error(&self.phase, "a maneuver's size or a position has to be a number"));
        }
        let skid = match &self.skid {
            Some(inches) if ![0.25, 0.5, 0.75, 1.0].contains(inches.get_ref()) => {
                return Err(source.error(inches, "a controlled skid is 0.25, 0.5, 0.75 or 1 inch long"));
            }
            Some(inches) => Quarters((inches.get_ref() * 4.0) as i32),
            None => Quarters::ZERO,
        };
        let way = |name: &Option<Name>| {
            name.as_ref()
                .map(|name| source.choose("direction", name, Way::BOTH.map(|way| (way.to_string(), way))))
                .transpose()
        };
        let maneuvers = [
            self.bend.map(|angle| Maneuver::Bend { angle: Degrees(angle), skid }),
            self.swerve.map(|angle| Maneuver::Swerve { angle: Degrees(angle), skid }),
            self.drift.map(|inches| Maneuver::Drift { inches }),
            self.pivot.map(|angle| Maneuver::Pivot { angle: Degrees(angle), wide: self.wide }),
            self.yaw.map(|angle| Maneuver::Yaw { angle: Degrees(angle) }),
            way(&self.bootlegger)?.map(|way| Maneuver::Bootlegger { way }),
            way(&self.t_stop)?.map(|way| Maneuver::TStop { way }),
        ];
        Ok(maneuvers.into_iter().flatten().collect())
    }

    fn target(&self, source: &Source) -> Result<Option<Target>, FileError> {
        if let Some(at) = self.at {
            return Ok(Some(Target { body: Body::Ground(Square::holding(at.into())), spot: None }));
        }
        let number = source.whole_within(self.target.as_ref(), 1..=u8::MAX.into())?;

        let spots = Face::ALL
            .map(Spot::Face)
            .into_iter()
            .chain(Corner::ALL.map(Spot::Tire))
            .chain([Corner::Front, Corner::Back].map(Spot::Tire))
            .chain(Face::SIDES.map(Spot::Skirt))
            .chain(Corner::ALL.map(Spot::TrailerTire))
            .chain(Section::ALL[1..].iter().flat_map(|&it| Face::SIDES.map(|face| Spot::Plate(it, face))))
            .chain([Spot::Turret, Spot::RearTurret, Spot::SidecarTire, Spot::FifthWheel, Spot::Rider])
            .chain(Spot::EXPOSED.map(|it| it.0))
            .chain([Face::Left, Face::Right, Face::Top].map(Spot::Pod));
        let spots = spots
            .map(|spot| (spot.to_string().replace(' ', "-"), Some(spot)))
            .chain([("person".to_owned(), None)]);
        let spot = self.aim.as_ref().map(|name| source.choose("place to aim at", name, spots)).transpose()?;
        let body = |player: PlayerId| {
            if spot == Some(None) { Body::Person(player.driver()) } else { Body::Car(player.first_car()) }
        };
        Ok(number.map(|number| Target { body: body(PlayerId(number as u8)), spot: spot.flatten() }))
    }
}

fn weapon(source: &Source, number: &Spanned<Whole>) -> Result<PartId, FileError> {
    Ok(PartId(usize::from(source.whole_within(Some(number), 1..=u16::MAX)?.unwrap_or(1)) - 1))
}
