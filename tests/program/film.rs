//! `film`, which draws without a display.

use image::RgbImage;

use super::Desk;

fn desk_with_a_duel() -> Desk {
    let desk = Desk::new();
    desk.output("sim --arena bullring --car switchback --car brickbat --seconds 3 --record duel.fishtail");
    desk
}

/// The graphics driver may have things of its own to say on standard error.
fn film(desk: &Desk, options: &str) {
    let ran = desk.run(&format!("film duel.fishtail {options}"));
    assert_eq!(ran.status, 0, "{}", ran.errors);
}

/// The columns of the pixels that are strongly of one hue.
fn columns(picture: &RgbImage, is_it: fn([i32; 3]) -> bool) -> Vec<u32> {
    picture.enumerate_pixels().filter(|it| is_it(it.2.0.map(i32::from))).map(|it| it.0).collect()
}

#[test]
fn a_still_has_the_size_asked_for_shows_the_first_car_on_lit_ground_and_is_the_same_each_time() {
    let desk = Desk::new();
    // It ends before a hit would draw the director's camera to the other car.
    desk.output("sim --arena bullring --car switchback --car brickbat --seconds 1 --record duel.fishtail");
    film(&desk, "--out first.png --from 0.5 --size 800x450");
    film(&desk, "--out second.PNG --from 0.5 --size 800X450");
    let read = |name| std::fs::read(desk.path(name)).unwrap();
    assert!(read("first.png") == read("second.PNG"));

    let picture = image::load_from_memory(&read("first.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (800, 450));
    let blue = columns(&picture, |[red, green, blue]| green > red + 90 && blue > red + 90);
    let width = blue.iter().max().unwrap() - blue.iter().min().unwrap();
    assert!(blue.len() > 60 && width < 60, "{} pixels, {width} wide", blue.len());
    let black = columns(&picture, |color| color.iter().sum::<i32>() < 6);
    assert!(black.len() < 800 * 450 / 100, "{} pixels are black", black.len());
}

#[test]
fn a_gif_has_a_picture_for_every_seven_hundredths_of_a_second_and_they_move() {
    let desk = desk_with_a_duel();
    film(&desk, "--out duel.gif --from 1 --to 1.35 --size 160x90");
    let reader = gif::Decoder::new(std::fs::File::open(desk.path("duel.gif")).unwrap()).unwrap().into_iter();
    let frames: Vec<gif::Frame> = reader.map(Result::unwrap).collect();
    assert_eq!(frames.len(), 5);
    assert!(frames.iter().all(|it| (it.width, it.height, it.delay) == (160, 90, 7)));
    assert!(frames.windows(2).all(|pair| pair[0].buffer != pair[1].buffer));
}

#[test]
fn highlights_get_a_name_of_their_own_and_an_mp4_without_ffmpeg_gets_a_plain_message() {
    let desk = desk_with_a_duel();
    let ran = desk.run("film duel.fishtail --highlights --size 160x90");
    let (file, _) = ran.out.split_once(": 160x90, the highlights").expect(&ran.errors);
    assert!(file.contains("Switchback v Brickbat, Bullring, "), "{file}");
    let frames =
        gif::Decoder::new(std::fs::File::open(desk.path(file)).unwrap()).unwrap().into_iter().count();
    assert!((4..=20).contains(&(frames * 7 / 100)), "{frames}");

    let ran =
        desk.program("film duel.fishtail --highlights --out duel.mp4").env("PATH", "").output().unwrap();
    assert!(
        String::from_utf8_lossy(&ran.stderr).contains("needs the ffmpeg program") && !ran.status.success()
    );
    assert!(!desk.path("duel.mp4").exists());
}

#[test]
fn what_cannot_be_filmed_is_refused_with_its_cause_and_nothing_is_written() {
    let desk = desk_with_a_duel();
    desk.write("notes.png", "my notes");
    for (options, status, cause) in [
        ("--out duel.avi", 1, "ends in .png, .gif or .mp4"),
        ("--out duel.png --highlights", 1, "are a .gif or an .mp4"),
        ("--highlights --from 1", 2, "cannot be used with"),
        ("--out duel.png --to 2", 1, "leave out --to"),
        ("--out duel.png --from 9", 1, "runs to 4.0 s"),
        ("--out duel.gif --from 2 --to 1", 1, "later than --from"),
        ("--out duel.gif --size 9000x9000", 2, "from 16 to 4096"),
        ("--out duel.png --size 16x4096", 2, "at most 4 times the other"),
        ("--out notes.png", 1, "not a PNG"),
    ] {
        let ran = desk.run(&format!("film duel.fishtail {options}"));
        assert!(ran.status == status && ran.errors.contains(cause), "{options}: {}", ran.errors);
    }
    assert_eq!(std::fs::read_to_string(desk.path("notes.png")).unwrap(), "my notes");
    assert!(["duel.avi", "duel.png", "duel.gif"].iter().all(|name| !desk.path(name).exists()));
}
