//! Which control does what, and the player's changes to that.

use bevy::prelude::*;
use bevy::reflect::Typed;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};

use super::{Action, Control, defaults};
use crate::files::choose;
use crate::rules::Way;
use crate::store::KeyChanges;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
pub(crate) enum Layout {
    #[default]
    Keyboard,
    Gamepad,
    #[display("Left keys")]
    LeftKeys,
    #[display("Right keys")]
    RightKeys,
}

/// A table for each layout.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bindings([Vec<(Control, Action)>; 4]);

impl Control {
    /// Every key that has a name, or else all that a gamepad has.
    fn all(layout: Layout) -> Vec<Self> {
        if layout == Layout::Gamepad {
            let sticks =
                GamepadAxis::all().into_iter().flat_map(|axis| Way::BOTH.map(|way| Self::Stick(axis, way)));
            return GamepadButton::all().into_iter().map(Self::Button).chain(sticks).collect();
        }
        let names = KeyCode::type_info().as_enum().map(|info| info.variant_names()).unwrap_or_default();
        names
            .iter()
            .filter_map(|&name| KeyCode::from_reflect(&DynamicEnum::new(name, DynamicVariant::Unit)))
            .map(Self::Key)
            .collect()
    }
}

impl Layout {
    pub(crate) const ALL: [Self; 4] = [Self::Keyboard, Self::Gamepad, Self::LeftKeys, Self::RightKeys];

    fn defaults(self) -> &'static [(Control, Action)] {
        [defaults::SOLO, defaults::GAMEPAD, defaults::LEFT_KEYS, defaults::RIGHT_KEYS][self as usize]
    }

    /// Each once. A gamepad has too few buttons for all of the keyboard's, but can be given any.
    pub(crate) fn actions(self) -> Vec<Action> {
        let more = if self == Self::Gamepad { defaults::SOLO } else { &[] };
        let mut all = Vec::new();
        for &(_, action) in self.defaults().iter().chain(more) {
            all.extend((!all.contains(&action)).then_some(action));
        }
        all
    }

    fn shares_keys_with(self, other: Self) -> bool {
        self == other || [self, other].iter().all(|it| matches!(it, Self::LeftKeys | Self::RightKeys))
    }

    fn key(self) -> String {
        heck::AsKebabCase(self.to_string()).to_string()
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self(Layout::ALL.map(|layout| layout.defaults().to_vec()))
    }
}

impl Bindings {
    /// The error names what it does not know, and the nearest thing that it does.
    pub(crate) fn with(changes: &KeyChanges) -> Result<Self, String> {
        let mut chosen = Vec::new();
        for (layout, actions) in changes {
            let layout = choose("layout", layout, Layout::ALL.map(|it| (it.key(), it)))?;
            let known: Vec<_> = Control::all(layout).into_iter().map(|it| (it.name(), it)).collect();

            for (action, names) in actions {
                let action = choose("action", action, layout.actions().into_iter().map(|it| (it.key(), it)))?;
                let controls = names
                    .iter()
                    .map(|name| choose("key", name, known.iter().cloned()))
                    .collect::<Result<Vec<_>, _>>()?;

                chosen.push((layout, action, controls));
            }
        }
        let mut bindings = Self::default();
        // A key that one half of the keyboard was given is no default of the other half.
        for (layout, _, controls) in &chosen {
            for other in Layout::ALL.into_iter().filter(|it| it.shares_keys_with(*layout)) {
                bindings.0[other as usize].retain(|it| !controls.contains(&it.0));
            }
        }
        for (layout, action, controls) in chosen {
            let table = &mut bindings.0[layout as usize];
            table.retain(|it| it.1 != action && !controls.contains(&it.0));
            table.extend(controls.into_iter().map(|control| (control, action)));
        }
        Ok(bindings)
    }

    /// Fails on a key in `changes` that cannot do what it is listed for.
    pub(crate) fn check_all_work(changes: &KeyChanges) -> Result<(), String> {
        let bindings = Self::with(changes)?;
        for (layout, actions) in changes {
            let layout = choose("layout", layout, Layout::ALL.map(|it| (it.key(), it)))?;
            for (action, name) in
                actions.iter().flat_map(|(action, names)| names.iter().map(move |it| (action, it)))
            {
                let control =
                    choose("key", name, Control::all(layout).into_iter().map(|it| (it.name(), it)))?;
                let other = bindings
                    .action(layout, control)
                    .filter(|it| choose("action", action, [(it.key(), ())]).is_err());
                if let Some(other) = other {
                    return Err(format!("`{name}` cannot be `{action}`, since it is `{}`", other.key()));
                }
            }
        }
        Ok(())
    }

    /// Only what differs from the defaults, so that later ones can add keys.
    pub(crate) fn changes(&self) -> KeyChanges {
        let usual = Self::default();
        let of_layout = |layout: Layout| {
            let changed = layout
                .actions()
                .into_iter()
                .filter(|&it| self.controls(layout, it) != usual.controls(layout, it));
            let names = |action| self.controls(layout, action).into_iter().map(Control::name).collect();
            (layout.key(), changed.map(|action| (action.key(), names(action))).collect())
        };
        let mut changes: KeyChanges = Layout::ALL.into_iter().map(of_layout).collect();
        changes.retain(|_, actions| !actions.is_empty());
        changes
    }

    /// Escape always goes back.
    pub(super) fn action(&self, layout: Layout, control: Control) -> Option<Action> {
        let is_escape = (layout, control) == (Layout::Keyboard, Control::Key(KeyCode::Escape));
        is_escape
            .then_some(Action::Back)
            .or(self.0[layout as usize].iter().find(|it| it.0 == control).map(|it| it.1))
    }

    pub(crate) fn controls(&self, layout: Layout, action: Action) -> Vec<Control> {
        self.0[layout as usize].iter().filter(|it| it.1 == action).map(|it| it.0).collect()
    }

    /// Puts `new` in place of `old`, or beside the action's other controls. What `new` did before gets `old`.
    pub(crate) fn rebind(&mut self, layout: Layout, action: Action, old: Option<Control>, new: Control) {
        for other in Layout::ALL.into_iter().filter(|it| it.shares_keys_with(layout)) {
            let swapped = |&(control, action): &(Control, Action)| match control {
                _ if control == new => Some((old?, action)),
                _ if Some(control) == old => Some((new, action)),
                _ => Some((control, action)),
            };
            self.0[other as usize] = self.0[other as usize].iter().filter_map(swapped).collect();
        }
        self.0[layout as usize].extend(old.is_none().then_some((new, action)));
    }

    pub(crate) fn reset(&mut self, layout: Layout) {
        self.0[layout as usize] = layout.defaults().to_vec();
    }
}
