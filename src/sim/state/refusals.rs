//! Why an order may be refused.

use serde::{Deserialize, Serialize};

use crate::rules::Speed;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Refusal {
    #[error("the car is knocked out")]
    KnockedOut,
    #[error("nobody is fit to drive")]
    NoDriver,
    #[error("the stand-in driver has fired this second")]
    StandInFired,
    #[error("the car is overturned")]
    Overturned,
    #[error("the tires on two corners are gone")]
    NoTires,
    #[error("the hovercraft is off its cushion")]
    Grounded,
    #[error("no thrust while sliding sideways")]
    Broadside,
    #[error("the helicopter is on the ground")]
    Landed,
    #[error("off the map, and turning back")]
    OutOfPlay,
    #[error("only at 20 mph or less")]
    NotHovering,
    #[error("altitude is already changing this second")]
    AltitudeAlreadyChanged,
    #[error("it cannot climb or descend by that much")]
    NoSuchClimb,
    #[error("it has no power or lift to climb")]
    NoLift,
    #[error("this is the ceiling")]
    Ceiling,
    #[error("it is too slow to climb without a stall")]
    WouldStall,
    #[error("it lands at {0} or less")]
    TooFastToLand(Speed),
    #[error("it cannot land in water")]
    OverWater,
    #[error("no ejection seat: land first")]
    NoEjectionSeat,
    #[error("the car is out of control")]
    OutOfControl,
    #[error("the car is sliding")]
    Sliding,
    #[error("speed has already changed this second")]
    SpeedAlreadyChanged,
    #[error("the car has no power to gain speed")]
    NoPower,
    #[error("it can gain at most {0} now")]
    TooMuchAcceleration(Speed),
    #[error("its top speed this way is {0}")]
    AboveTopSpeed(Speed),
    #[error("speed cannot change that much at once on this surface")]
    TooSudden,
    #[error("it must stand for a second before changing direction")]
    MustRest,
    #[error("the car has no move to steer in during this phase")]
    NoMove,
    #[error("only one maneuver fits in a phase")]
    OneManeuver,
    #[error("there is no maneuver of that size")]
    NoSuchManeuver,
    #[error("that maneuver is too hard for this speed")]
    TooFast,
    #[error("a car can be steered only 90° a second")]
    SteeredEnough,
    #[error("a pivot needs 5 mph or less")]
    PivotSpeed,
    #[error("the second must have begun at 20 to 35 mph")]
    StuntSpeed,
    #[error("there is no such weapon")]
    NoSuchWeapon,
    #[error("destroyed")]
    WeaponDestroyed,
    #[error("out of ammunition")]
    NoAmmunition,
    #[error("no power for the laser")]
    NoCharge,
    #[error("pinned under the car")]
    WeaponPinned,
    #[error("already fired this second")]
    AlreadyFired,
    #[error("on automatic")]
    OnAutomatic,
    #[error("a turret cannot fire on automatic")]
    TurretAutomatic,
    #[error("the crew has acted this second")]
    NoAction,
    #[error("nobody is fit to fire")]
    NoGunner,
    #[error("out of control: no aim")]
    AimBarred,
    #[error("no such target")]
    NoSuchTarget,
    #[error("out of arc")]
    OutOfArc,
    #[error("no line of fire")]
    Blocked,
    #[error("that part is out of sight")]
    SpotHidden,
    #[error("out of range")]
    OutOfRange,
    #[error("a cloud stops the beam")]
    Clouded,
    #[error("it is dropped, not aimed")]
    NeedsNoAim,
    #[error("it cannot fire on automatic")]
    MustBeAimed,
    #[error("the turret is not up")]
    TurretDown,
    #[error("there is no such device")]
    NoSuchDevice,
    #[error("used up")]
    UsedUp,
    #[error("at work")]
    AtWork,
    #[error("not in reverse")]
    InReverse,
    #[error("needs over 20 mph")]
    TooSlow,
    #[error("not in the phase of a change of speed")]
    SamePhase,
    #[error("the driver has no such power")]
    NoSuchPower,
    #[error("too tired")]
    TooTired,
    #[error("the driver is desolid")]
    Desolid,
    #[error("only on foot")]
    NotOnFoot,
    #[error("cars only in this match")]
    CarsOnly,
    #[error("needs a higher Mutant level")]
    Gated,
    #[error("acting has ended this second's running")]
    Halted,
    #[error("not while sprinting")]
    Sprinting,
    #[error("hands full")]
    Busy,
    #[error("not in the air")]
    InTheAir,
    #[error("not flying")]
    NotFlying,
    #[error("too steep a shot")]
    Overhead,
    #[error("no room there")]
    NoRoom,
    #[error("that car is not standing empty and fit to drive")]
    NotVacant,
    #[error("some of the crew are still in the old car")]
    #[serde(rename = "gunner-aboard")]
    CrewAboard,
    #[error("there is no seat free")]
    NoSeat,
    #[error("there is no car to command")]
    NoCar,
    #[error("the car is being started")]
    Starting,
    #[error("no fire within reach")]
    NoFire,
    #[error("locked: first gate")]
    BeforeFirstGate,
    #[error("locked: too slow")]
    Crawling,
    #[error("locked for now")]
    HoldFire,
    #[error("too far ahead to be shot at")]
    Lapping,
    #[error("not after the finish")]
    Finished,
    #[error("out of reach this turn")]
    OutOfReach,
    #[error("not at this point of the turn")]
    NotNow,
    #[error("that maneuver is too hard in water")]
    Wading,
    #[error("this kind of vehicle cannot do that")]
    NotThisVehicle,
    #[error("the trailer would fold past a right angle")]
    HitchAngle,
    #[error("the car is not in a spin")]
    NotSpinning,
    #[error("the driver has had this second's try")]
    AlreadyTried,
    #[error("the match ends before that phase")]
    TooLate,
}

impl Refusal {
    /// Whether a device that is refused so will never work again.
    pub(crate) fn is_for_good(self) -> bool {
        matches!(self, Self::UsedUp | Self::WeaponDestroyed | Self::NoSuchDevice)
    }
}
