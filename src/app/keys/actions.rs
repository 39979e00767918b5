//! What a key or a button can do, and how that is explained.

use heck::ToKebabCase;

use crate::files::sentence;
use crate::rules::Way::{self, Left, Right};
use Action::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Pause,
    OnePhase,
    BackOnePhase,
    SlowerClock,
    FasterClock,
    Faster,
    Slower,
    Steer(Way),
    Drift(Way),
    BackOut,
    /// Out of a car, or into one.
    Door,
    NextPerson,
    Mutations,
    Undo,
    NextTarget,
    /// Counted from 0.
    Weapon(usize),
    /// The selected weapon, where there are no number keys.
    Fire,
    NextWeapon,
    Stunt,
    Chase,
    MindWalls,
    Recap,
    /// The ace's, or in a replay what an AI weighed.
    Advice,
    NextEvent,
    Director,
    Recenter,
    Log,
    Help,
    Back,
    Confirm,
    Shift,
}

impl Action {
    /// As the settings screen has it.
    pub(crate) fn title(self) -> String {
        let words = match self {
            Steer(way) | Drift(way) => {
                &format!("{} {way:?}", if self == Steer(way) { "steer" } else { "drift" }).to_lowercase()
            }
            Weapon(index) => &format!("use card {}", index + 1),
            Chase => "chase, or follow the line",
            MindWalls => "brake for walls",
            Back => "menu",
            Shift => "modifier",
            other => &format!("{other:?}").to_kebab_case().replace('-', " "),
        };
        sentence(words)
    }

    /// As the settings file has it.
    pub(super) fn key(self) -> String {
        if let Weapon(index) = self {
            format!("card-{}", index + 1)
        } else {
            format!("{self:?}").to_kebab_case()
        }
    }
}

/// The controls, as the game explains them. Brackets are for [`spell`](super::spell).
pub(crate) const GUIDE: [(&str, &str); 23] = [
    ("[W]  [S]", "Speed up, slow down. A fresh [S] at a standstill reverses"),
    ("[A]  [D]", "Tap: the slightest turn. Hold: a turn that grip can sustain"),
    ("[Shift] + [A]  [D]", "The hardest legal bend, risk and all"),
    ("[Q]  [E]", "Drift sideways"),
    ("[T]", "A bootlegger, or with [Shift] a T-stop. A hovercraft turns to face backward"),
    ("[B]", "Swerve from a wall ahead, or back out of one"),
    ("[Space]", "Pause or resume"),
    ("[Period]  [-]  [=]", "Play one phase; slow or quicken the clock"),
    ("[H]", "Pause, and ask what the ace would do"),
    ("Drag", "Plan a path from the car. Right-click the ground to extend a short one"),
    ("Drag a dot", "Adjust a step. Right-click it for special maneuvers"),
    ("[Backspace]", "Undo the last step"),
    ("Click a car, [Tab]", "Target it. Its tag, or [Shift] + [Tab], aims at a tire or turret"),
    ("[1] – [9], [0]", "Use a weapon, a power, gear or a device as soon as it can be"),
    ("[Shift] + a number", "Choose its odds to fire at will, its strength or its fuse"),
    ("[X]", "Get out of a car or into one, where duelists fight on foot. With [Shift], the whole crew"),
    ("[Z]", "Choose the next of your crew, to arm them or to send them out"),
    ("[O]", "Your mutations, and overcharging them"),
    ("On foot", "[W] [A] [S] [D] or a click moves, [Shift] sprints, [B] lies down or lands"),
    (
        "In the air",
        "[Shift] + [W] or [S] climbs or descends. At 20 mph or less, [Q] and [E] strafe a helicopter. [X] ejects",
    ),
    ("[F]  [G]", "In a race: follow the racing line; brake for corners"),
    ("Wheel, middle drag", "Zoom and pan. [C] puts the camera back"),
    ("[L]   [F1]   [Esc]", "The log with every roll; these controls and the rulebook; the menu"),
];

/// What every layout can do: plainly, and with its Shift held.
pub(crate) const SHARED_GUIDE: [(&[Action], &str, &str); 12] = [
    (&[Faster, Slower], "Faster, slower", "in the air: climb, descend"),
    (&[Steer(Left), Steer(Right)], "Steer", "the hardest bend"),
    (&[Drift(Left), Drift(Right)], "Drift", ""),
    (&[Fire], "Fire or use", "odds to fire at will"),
    (&[NextWeapon], "Next weapon, power, door", "automatic on or off"),
    (&[NextTarget], "Next target", "next place to aim at"),
    (&[BackOut], "Clear a wall; lie down", "straighten up"),
    (&[Stunt], "Bootlegger", "T-stop"),
    (&[Chase], "Steer for me: chase, or follow the line", "ask the ace"),
    (&[MindWalls], "Brake for me: walls and corners", ""),
    (&[Shift], "Modifier", ""),
    (&[Pause], "Pause", ""),
];
