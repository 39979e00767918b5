//! The moments that get a screen to themselves, and the story that they add up to.

use serde::{Deserialize, Serialize};

use super::words::{Words, fill};
use super::{Career, League};
use crate::files::sentence;

/// The oldest go first, but for the opening line.
const MOST_CHAPTERS: usize = 400;
const MOST_SCENES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Occasion {
    FirstCar,
    Nemesis,
    Mutation,
    Hospital,
    Death,
    Heir,
    SeasonLost,
    Promotion,
    Title,
    /// How an encounter turned out: well, or not.
    Luck,
    Mishap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scene {
    pub occasion: Occasion,
    pub heading: String,
    pub text: String,
    /// Who else is in it.
    pub rival: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chapter {
    pub week: u32,
    pub text: String,
}

impl Career {
    pub(super) fn chronicle(&mut self, text: String) {
        if self.story.len() >= MOST_CHAPTERS {
            self.story.remove(1);
        }
        self.story.push(Chapter { week: self.now.week(), text });
    }

    pub(super) fn stage(&mut self, occasion: Occasion, rival: Option<&str>) {
        self.stage_with(occasion, rival, ["", ""]);
    }

    /// `what` and `detail` are for the script's keys of those names.
    pub(super) fn stage_with(&mut self, occasion: Occasion, rival: Option<&str>, [what, detail]: [&str; 2]) {
        let (script, lines) =
            (&Words::get().scenes[&occasion], rival.and_then(League::rival).map(|it| &it.lines));
        let line = lines.map(|it| if occasion == Occasion::Nemesis { &it.nemesis } else { &it.lost });
        let champion = &League::get().champion(self.division).name;
        let values = [
            ("name", &*self.hero.character.name),
            ("town", &self.town),
            ("division", &self.division().name),
            ("champion", champion),
            ("rival", rival.unwrap_or_default()),
            ("line", line.map_or("", |it| it)),
            ("what", what),
            ("detail", detail),
        ];
        let [heading, text, story] =
            [&script.heading, &script.text, &script.story].map(|it| fill(it, &values));
        self.chronicle(story);
        self.show(Scene { occasion, heading: sentence(heading), text, rival: rival.map(str::to_owned) });
    }

    pub(super) fn show(&mut self, scene: Scene) {
        self.scenes.push(scene);
        self.scenes.drain(..self.scenes.len().saturating_sub(MOST_SCENES));
    }

    /// What waits to be seen, if anything does.
    pub(crate) fn on_show(&self) -> Option<OnShow<'_>> {
        // The first car is met before the parts for it are chosen.
        let scene =
            self.scenes.first().filter(|it| it.occasion == Occasion::FirstCar || self.salvage.is_none());
        let page = self.front_page.as_ref().map(OnShow::FrontPage);
        page.or(scene.map(OnShow::Scene)).or(self.salvage.as_ref().map(OnShow::Salvage))
    }

    pub(super) fn move_on(&mut self) {
        match self.on_show() {
            Some(OnShow::FrontPage(_)) => self.front_page = None,
            Some(OnShow::Scene(_)) => drop(self.scenes.remove(0)),
            Some(OnShow::Salvage(_)) | None => self.leave_the_wrecks(),
        }
    }
}

pub(crate) enum OnShow<'a> {
    FrontPage(&'a super::FrontPage),
    Scene(&'a Scene),
    Salvage(&'a super::Salvage),
}
