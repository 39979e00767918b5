//! `tournament`, and the drivers that it tells apart.

use serde_json::{Value, json};

use super::Desk;

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn the_results_do_not_depend_on_the_threads_and_every_match_is_counted() {
    let desk = Desk::new();
    let [one, three] = [1, 3].map(|threads| {
        desk.json(&format!(
            "tournament --driver rookie --driver veteran --seconds 15 --matches 7 --threads {threads}"
        ))
    });
    assert_eq!(one, three);
    assert_eq!((&one["matches"], &one["drivers"]), (&json!(7), &json!(["rookie", "veteran"])));
    assert_eq!(count(&one["wins"][0]) + count(&one["wins"][1]) + count(&one["draws"]), 7);
}

#[test]
fn its_first_match_is_the_one_that_sim_plays() {
    let (desk, game) = (Desk::new(), "--driver veteran --driver rookie --temperament rammer --seed 5");
    let (single, many) =
        (desk.json(&format!("sim {game}")), desk.json(&format!("tournament {game} --matches 1")));
    assert_eq!(many["median_seconds"], single["seconds"]);
    assert_eq!(many["wins"], json!([1, 2].map(|car| u8::from(single["winner"] == car))));
}

#[test]
fn in_equal_cars_the_better_driver_wins_more() {
    for [car, better, worse] in [["brickbat", "veteran", "rookie"], ["switchback", "ace", "veteran"]] {
        let game = format!("--car {car} --car {car} --driver {better} --driver {worse}");
        let results = Desk::new().json(&format!("tournament {game} --matches 40"));
        assert!(count(&results["wins"][0]) >= 24, "{results}");
    }
}

#[test]
fn rammers_ram_more_than_snipers_and_showboats_are_faster_than_all_rounders() {
    let desk = Desk::new();
    let habits = |temperament: &str| {
        let (pair, mut events) =
            (format!("--car brickbat --temperament {temperament} ").repeat(2), Vec::new());
        for seed in 0..8 {
            desk.json(&format!(
                "sim {pair} --arena skidpad --seconds 15 --seed {seed} --record duel.fishtail"
            ));
            events.extend(desk.events("duel.fishtail"));
        }
        let of_kind = |kind| events.iter().filter(move |event| event["event"] == kind);
        let rams = of_kind("collided").filter(|event| event["with"].get("car").is_some()).count();
        // The speeds that they choose, since a collision soon stops the fastest.
        let chosen: Vec<f64> = of_kind("speed-changed").map(|event| event["to"].as_f64().unwrap()).collect();
        (rams, chosen.iter().sum::<f64>() / chosen.len() as f64)
    };
    let [rammer, sniper, showboat, plain] = ["rammer", "sniper", "showboat", "none"].map(habits);
    assert!(rammer.0 > 2 * sniper.0, "{rammer:?} {sniper:?}");
    assert!(showboat.1 > plain.1, "{showboat:?} {plain:?}");
}

#[test]
fn veterans_do_not_bog_down_in_the_fountain_between_them() {
    let results = Desk::new().json("tournament --car switchback --car switchback --arena market-square --driver veteran --driver veteran --seconds 20 --matches 12");
    assert_eq!(results["stuck"], 0);
}
