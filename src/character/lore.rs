//! Every skill that can be learned, and what it is good for (BAS-64, CMP-37).

use heck::{ToSnakeCase, ToTitleCase};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Skill {
    Driver,
    Cyclist,
    Pilot,
    Gunner,
    Handgunner,
    Running,
    BodyBuilding,
    Explosives,
    AnimalHusbandry,
    AreaKnowledge,
    Climbing,
    Communications,
    ComputerTech,
    Engineering,
    Espionage,
    FastTalk,
    Hobbies,
    Journalism,
    Law,
    Leadership,
    Luck,
    Mechanic,
    Navigation,
    Paramedic,
    Politics,
    Science,
    Security,
    Stealth,
    Streetwise,
    Survival,
    Swimming,
    Teaching,
    Theft,
}

impl Skill {
    /// Each with what it does. Where that is "on the road", it is rolled in a career's encounters.
    pub(crate) const ALL: [(Self, &str); 33] = [
        (Self::Driver, "Grip comes back faster, and crashes are milder. Untrained: −2 grip."),
        (Self::Cyclist, "The same on a cycle or a trike. Untrained: −3 grip."),
        (Self::Pilot, "The same in a hovercraft or an aircraft. Untrained: −2 grip."),
        (Self::Gunner, "Added to every shot with the car's weapons. Untrained: −3."),
        (Self::Handgunner, "Added to hand weapons and weapon powers. Untrained: −2."),
        (Self::Running, "2.5 mph more on foot for each level."),
        (Self::BodyBuilding, "Each level, +0 included, adds 1 to the load and to a punch."),
        (Self::Explosives, "Added to the roll of 7 that sets a charge. Untrained: −4."),
        (Self::AnimalHusbandry, "On the road: herds, strays and guard dogs."),
        (Self::AreaKnowledge, "On the road: short cuts, and who lives where."),
        (Self::Climbing, "On the road: masts, cliffs and fences."),
        (Self::Communications, "On the road: radios and beacons."),
        (Self::ComputerTech, "On the road: toll gates and old machines."),
        (Self::Engineering, "Parts added to your cars cost no 10% extra. On the road: bridges."),
        (Self::Espionage, "On the road: spies, and other people's secrets."),
        (Self::FastTalk, "On the road: talking your way past trouble."),
        (Self::Hobbies, "On the road: cards, and collectors."),
        (Self::Journalism, "A roll after each win earns 1 more prestige. On the road: stories."),
        (Self::Law, "On the road: fines and contracts."),
        (
            Self::Leadership,
            "Each level, +0 included, adds 1 to your partner's aim in a team fight. On the road: crowds.",
        ),
        (Self::Luck, "Its level is added to the medic's roll for your life. On the road: wagers."),
        (Self::Mechanic, "A roll each week takes a third off one repair. On the road: breakdowns."),
        (Self::Navigation, "On the road: dust storms and detours."),
        (Self::Paramedic, "A roll halves your hospital bill. On the road: the injured."),
        (Self::Politics, "Each level, +0 included, adds 5% to your prizes. On the road: officials."),
        (
            Self::Science,
            "Each level, +0 included, adds 2 to the save against cancer. On the road: old laboratories.",
        ),
        (Self::Security, "On the road: alarms and thieves."),
        (Self::Stealth, "On the road: slipping by unseen."),
        (
            Self::Streetwise,
            "Each level, +0 included, adds 10% to the price of a wreck that you won. On the road: fences.",
        ),
        (
            Self::Survival,
            "Each level, +0 included, adds 1 to saves against radiation. On the road: the wastes.",
        ),
        (Self::Swimming, "On the road: floods and sunken cargo."),
        (
            Self::Teaching,
            "Each level, +0 included, passes 10 of the points that you earned to your heir. On the road: pupils.",
        ),
        (Self::Theft, "On the road: locks and pockets."),
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().map(|it| it.0)
    }

    pub(crate) fn about(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// As a file has it.
    pub(crate) fn key(self) -> String {
        format!("{self:?}").to_snake_case()
    }
}

impl std::fmt::Display for Skill {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.key().to_title_case())
    }
}
