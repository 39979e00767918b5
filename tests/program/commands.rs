//! The commands and their JSON keys.

use serde_json::{Value, json};

use super::{DESIGN, Desk, SCENARIO};

fn names(desk: &Desk, what: &str) -> Vec<String> {
    let listed = desk.json(&format!("list {what}"));
    listed.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap().to_owned()).collect()
}

/// BAS-82, BAS-87: $600 + 300 + 900 for body, chassis and suspension, 2,000 plant, 400 tires, 1,600 armor,
/// 3,000 + 1,350 loaded guns, 1,050 computer and link; 1,600 + 900 + 160 + 150 + 800 + 400 + 250 lb.
#[test]
fn car_prints_a_designs_figures() {
    let sheet = Desk::new().json("car example.toml --rules classic");
    let expected = json!({
        "cost": 11200, "weight": 4260, "spaces_used": 11, "spaces": 13, "power": 2000, "acceleration": 5.0,
        "top_speed": 115.0, "handling_class": 3, "legal": true, "problems": [],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&sheet[key], value, "{key}");
    }
}

#[test]
fn an_illegal_design_prints_with_its_problems_and_cannot_be_driven() {
    let desk = Desk::new();
    desk.write("heavy.toml", DESIGN.replace("front = 30", "front = 300"));
    let sheet = desk.json("car heavy.toml");
    assert_eq!(sheet["legal"], false);
    assert!(sheet["problems"][0].as_str().unwrap().contains("max load"));
    for command in ["check heavy.toml", "sim --car heavy.toml"] {
        let ran = desk.run(command);
        assert!(ran.status == 1 && ran.errors.contains("heavy.toml") && ran.errors.contains("max load"));
    }
}

/// BAS-10, CMP-08: a 90° bend ends 0.75" on and across; then 1" a phase but for phase 4, which 40 mph skips.
#[test]
fn a_scenario_plays_its_orders_and_reports_the_refused() {
    let desk = Desk::new();
    desk.write("bend.toml", SCENARIO);
    let result = desk.json("sim --scenario bend.toml");
    let car = &result["cars"][0];
    let near = |value: &Value, expected: f64| (value.as_f64().unwrap() - expected).abs() < 0.001;
    assert!(near(&car["at"][0], 20.75) && near(&car["at"][1], 43.75) && near(&car["heading"], 90.0), "{car}");
    assert_eq!((&car["speed"], &car["handling"], &car["out"]), (&json!(40.0), &json!(0), &json!(false)));
    assert_eq!(
        car["armor"],
        json!({ "front": 30, "right": 20, "left": 20, "back": 20, "top": 5, "under": 5 })
    );
    assert_eq!(
        (&result["outcome"], &result["winner"], &result["seconds"]),
        (&json!("time"), &Value::Null, &json!(1.0))
    );
    assert_eq!(
        result["refused"],
        json!([{ "car": 1, "phase": 4, "reason": "speed has already changed this second" }])
    );
}

/// BAS-42, BAS-118: concussion is on unless switched off, and the keep-moving rule is on in arena fights.
#[test]
fn match_options_have_their_defaults() {
    let desk = Desk::new();
    let has = |text: &str| desk.output("log match.fishtail").contains(text);
    let into_wall = "format = 1\narena = 'skidpad'\nseconds = 1\n[[cars]]\ndesign = 'example.toml'\nat = [79, 40]\nspeed = 40\ndriver = 'script'";
    for (option, stuns) in [("", true), ("concussion = false\n", false)] {
        desk.write("wall.toml", format!("{option}dice = [1]\n{into_wall}"));
        desk.output("sim --scenario wall.toml --record match.fishtail");
        assert_eq!(has("is stunned"), stuns);
    }
    let parked = "[[cars]]\ndesign = 'example.toml'\nat = [20, 40]\ndriver = 'script'\norders = [{ phase = 20, fire = 1, target = 2 }]\n[[cars]]\ndesign = 'example.toml'\nat = [24, 40]\ndriver = 'script'";
    for (option, locks) in [("", false), ("league = true\n", true)] {
        desk.write("parked.toml", format!("format = 1\narena = 'skidpad'\nseconds = 5\n{option}{parked}"));
        desk.output("sim --scenario parked.toml --record match.fishtail");
        assert_eq!(has("too slow"), locks);
    }
}

#[test]
fn a_recorded_match_verifies_checks_and_logs_its_dice() {
    let desk = Desk::new();
    let result = desk.json("sim --seed 3 --record duel.fishtail");
    assert_eq!(result["hash"], desk.json("sim --seed 3")["hash"]);
    assert_ne!(result["hash"], desk.json("sim --seed 4")["hash"]);
    assert!(desk.output("verify duel.fishtail").contains("phases match"));
    assert!(desk.output("check duel.fishtail").contains("valid replay"));
    let events = desk.events("duel.fishtail");
    let shot = events.iter().find(|event| event["event"] == "fired").unwrap();
    assert_eq!(shot["roll"]["faces"].as_array().unwrap().len(), 2);
    assert_eq!(desk.output("log duel.fishtail").lines().count(), events.len() + 1);
}

#[test]
fn everything_built_in_plays_under_both_rule_sets() {
    let desk = Desk::new();
    let (cars, arenas) = (names(&desk, "cars"), names(&desk, "arenas"));
    assert!(
        cars.len() >= 6
            && arenas.len() >= 4
            && names(&desk, "parts").contains(&"recoilless-rifle".to_owned())
    );
    for rules in ["cornell", "classic"] {
        let is_legal =
            |car: &&String| desk.run(&format!("car {car} --rules {rules}")).out.ends_with("Legal.\n");
        let legal: Vec<_> = cars.iter().filter(is_legal).collect();
        assert!(legal.len() >= 16);
        let (planes, others): (Vec<_>, Vec<_>) = legal
            .into_iter()
            .partition(|car| desk.run(&format!("car {car} --rules {rules}")).out.contains("Stall speed"));
        let mut entrants = others.iter().cycle();
        for arena in &arenas {
            let planes = planes.iter().filter(|_| arena == "big-sky");
            let eight: String =
                planes.chain(entrants.by_ref()).take(8).map(|car| format!(" --car {car}")).collect();
            let result = desk.json(&format!("sim --arena {arena} --rules {rules} --seconds 5{eight}"));
            assert_eq!(result["cars"].as_array().unwrap().len(), 8);
        }
    }
    for scenario in names(&desk, "scenarios") {
        assert!(desk.json(&format!("sim --scenario {scenario}"))["seconds"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn the_quick_duels_cars_are_lively() {
    let desk = Desk::new();
    for car in desk.json("sim --seconds 1")["cars"].as_array().unwrap() {
        assert!(
            desk.json(&format!("car {}", car["name"].as_str().unwrap()))["acceleration"].as_f64().unwrap()
                >= 7.5
        );
    }
}

#[test]
fn a_design_reads_the_same_however_it_was_typed_and_saved() {
    let desk = Desk::new();
    let utf16 = [0xFEFF].into_iter().chain(DESIGN.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{FEFF}{}", DESIGN.replace('\n', "  \r\n\r\n")).into_bytes(),
        DESIGN
            .replace("machine-gun", "Machine Gun")
            .replace("mid-size", " MIDSIZE ")
            .replace("= 30", "= 30.0")
            .into_bytes(),
        utf16,
    ];
    for variant in variants {
        desk.write("variant.toml", variant);
        assert_eq!(desk.json("car variant.toml"), desk.json("car example.toml"));
    }
}

#[test]
fn a_race_under_each_rule_set_is_simulated_logged_and_verified() {
    let desk = Desk::new();
    for rules in ["cornell", "classic", "burning-rubber"] {
        let result = desk.json(&format!("sim --rules {rules} --laps 1 --record race.fishtail"));
        let (cars, winner) =
            (result["cars"].as_array().unwrap(), result["winner"].as_u64().unwrap() as usize);
        assert_eq!(
            (&result["outcome"], cars.len(), &cars[winner - 1]["place"]),
            (&"finish".into(), 6, &1.into()),
            "{rules}"
        );
        assert!(desk.events("race.fishtail").iter().any(|event| event["event"] == "lapped"));
        assert!(desk.output("verify race.fishtail").ends_with("phases match\n"));
    }
    let refused = desk.run("sim --laps 1 --arena bullring");
    assert!(refused.status == 1 && refused.errors.contains("a race needs a circuit"), "{}", refused.errors);
}

#[test]
fn a_dice_car_is_checked_printed_and_scripted_from_its_file() {
    let desk = Desk::new();
    desk.write("dice.toml", "format = 1\nparts = [{ kind = 'engine' }, { kind = 'gun', side = 'back' }]");
    assert_eq!(desk.output("check dice.toml"), "dice.toml: a valid Burning Rubber car\n");
    assert_eq!(desk.json("car dice.toml --rules burning-rubber")["dice_spent"], 3);
    let script = "orders = [{ phase = 1, speed = 70 }, { phase = 2, speed = 20 }]";
    desk.write("drive.toml", format!("format = 1\nrules = 'burning-rubber'\narena = 'skidpad'\nseconds = 2\ndice = [3]\n[[cars]]\ndesign = 'dice.toml'\nat = [20, 40]\nspeed = 40\n{script}"));
    let result = desk.json("sim --scenario drive.toml");
    assert_eq!((&result["cars"][0]["at"][0], &result["refused"][0]["phase"]), (&34.0.into(), &2.into()));
}

#[test]
fn the_examples_in_the_help_work_and_completions_know_the_commands() {
    let desk = Desk::new();
    let help = desk.output("--help");
    let examples: Vec<&str> = help.lines().filter_map(|line| line.strip_prefix("  fishtail ")).collect();
    assert!(examples.len() > 3);
    for ran in examples.into_iter().map(|example| desk.run(example)) {
        assert!(ran.status == 0 || ran.errors.contains("window"), "{}", ran.errors);
    }
    assert!(
        ["bash", "zsh", "fish", "powershell"]
            .iter()
            .all(|shell| desk.output(&format!("completions {shell}")).contains("tournament"))
    );
}
