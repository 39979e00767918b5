//! The rulebook on screen: its pages, cut into sections that can be searched.

use std::cmp::Reverse;
use std::sync::LazyLock;

use bevy_egui::egui::{self, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};

use crate::files::rulebook_page;

const CONTENTS: &str = "README.md";
/// More would take long to lay out, and nobody would read them.
const MOST_FOUND: usize = 12;

struct Page {
    title: &'static str,
    file: &'static str,
    /// In Markdown, each from a heading to the next.
    sections: Vec<&'static str>,
}

/// In the order of the table of contents.
static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let rows =
        rulebook_page(CONTENTS).unwrap_or_default().lines().filter_map(|line| line.strip_prefix("| ["));
    let listed = rows.filter_map(|row| row.split_once(')')?.0.split_once("]("));
    let page = |(title, file): (&'static str, &'static str)| {
        let text = rulebook_page(file)?;
        let starts: Vec<usize> =
            [0].into_iter().chain(text.match_indices("\n## ").map(|it| it.0)).chain([text.len()]).collect();
        Some(Page { title, file, sections: starts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect() })
    };
    [("Contents", CONTENTS)].into_iter().chain(listed).filter_map(page).collect()
});

#[derive(Clone, Default)]
pub(super) struct Reader {
    pub is_open: bool,
    page: usize,
    search: String,
}

/// The sections that have every word, each with its page's title: the best first.
pub(super) fn find(search: &str) -> Vec<(&'static str, &'static str)> {
    let search = search.to_lowercase();
    let score = |section: &str| {
        let text = section.trim().to_lowercase();
        let heading = text.lines().next().unwrap_or_default();
        let of_word = |word: &str| {
            let is_defined = heading.contains(word) || text.contains(&format!("**{word}**"));
            text.contains(word).then(|| text.matches(word).count().min(9) + 10 * usize::from(is_defined))
        };
        search.split_whitespace().map(of_word).sum::<Option<usize>>()
    };
    let sections = PAGES.iter().flat_map(|page| page.sections.iter().map(|&section| (page.title, section)));
    // The table of contents mentions everything, and explains nothing.
    let sections = sections.filter(|it| !it.1.contains("\n| ["));
    let mut found: Vec<_> = sections.filter_map(|it| Some((score(it.1)?, it))).collect();
    found.sort_by_key(|it| Reverse(it.0));
    found.into_iter().map(|it| it.1).collect()
}

fn links(markdown: &str) -> impl Iterator<Item = &str> {
    markdown.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0))
}

impl Reader {
    pub(super) fn show_search(&mut self, ui: &mut Ui) {
        let field = ui.add(
            egui::TextEdit::singleline(&mut self.search)
                .hint_text("Search the rules")
                .char_limit(80)
                .margin(7),
        );
        self.is_open |= field.changed();
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let (height, is_searching) = (ui.available_height(), !self.search.trim().is_empty());
        let mut cache = CommonMarkCache::default();
        let mut turned_to = None;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(170.0);
                (
                    ui.spacing_mut().item_spacing.y,
                    ui.spacing_mut().button_padding.y,
                    ui.spacing_mut().interact_size.y,
                ) = (1.0, 2.0, 21.0);
                for (index, page) in PAGES.iter().enumerate() {
                    turned_to = turned_to.or(ui
                        .selectable_label(index == self.page && !is_searching, page.title)
                        .clicked()
                        .then_some(index));
                }
            });
            let scroll = egui::ScrollArea::both()
                .id_salt((self.page, &self.search))
                .min_scrolled_height(height)
                .auto_shrink(false);
            scroll.show(ui, |ui| {
                ui.vertical(|ui| {
                    ui.set_max_width(700.0);
                    ui.spacing_mut().interact_size.y = 18.0;
                    let sections = if is_searching {
                        find(&self.search)
                    } else {
                        PAGES[self.page].sections.iter().map(|&it| ("", it)).collect()
                    };
                    if is_searching {
                        ui.weak(format!("Sections found: {}", sections.len()));
                    }
                    for (index, (title, section)) in sections.into_iter().enumerate().take(if is_searching {
                        MOST_FOUND
                    } else {
                        usize::MAX
                    }) {
                        if is_searching {
                            ui.separator();
                            ui.weak(title);
                        }
                        // A link turns to its page, instead of opening a browser.
                        links(section).for_each(|link| cache.add_link_hook(link));
                        ui.push_id(index, |ui| CommonMarkViewer::new().show(ui, &mut cache, section));
                        let clicked = links(section).find(|link| cache.get_link_hook(link) == Some(true));
                        turned_to = turned_to.or(clicked
                            .and_then(|link| PAGES.iter().position(|page| link.starts_with(page.file))));
                    }
                });
            });
        });
        if let Some(page) = turned_to {
            (self.page, self.search) = (page, String::new());
        }
    }
}
