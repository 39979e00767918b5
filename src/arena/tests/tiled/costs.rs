//! Small files that would cost gigabytes or minutes if they were trusted.

use base64::prelude::{BASE64_STANDARD, Engine};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::{START, assert_refused, room_beside, room_with};

fn packed_layer(attributes: &str, bytes: &[u8]) -> String {
    let text = BASE64_STANDARD.encode(compress_to_vec(bytes, CompressionLevel::Fastest));
    format!("<layer {attributes}><data encoding='base64' compression='zstd'>{text}</data></layer>")
}

#[test]
fn the_number_of_tiles_that_a_tileset_claims_costs_nothing() {
    room_with(&[("tilecount=\"4\"", "tilecount='4000000000'"), ("</tileset>", "<image/></tileset>")])
        .unwrap();
}

#[test]
fn a_layer_is_unpacked_no_further_than_its_size() {
    let layer = packed_layer("width='9' height='5'", &vec![0; 1 << 24]);
    assert_refused(room_with(&[("</map>", &format!("{layer}</map>"))]), "should have 45 tiles, and has more");
}

#[test]
fn a_layer_that_asks_for_a_huge_window_is_unpacked_no_further() {
    // A window of 2 TB, and then 12 GB as runs of 128 KB.
    let packed = [&[0x28, 0xb5, 0x2f, 0xfd, 0, 0xf8][..], &[0x02, 0, 0x10, 0].repeat(100_000)].concat();
    let data =
        format!("<data encoding='base64' compression='zstd'>{}</data>", BASE64_STANDARD.encode(packed));
    let layer = format!("<layer width='9' height='5'>{data}</layer></map>");
    assert_refused(room_with(&[("</map>", &layer)]), "should have 45 tiles, and has more");
}

#[test]
fn layers_and_large_tiles_share_one_limit() {
    let layers = packed_layer("width='500' height='500'", &vec![0; 1_000_000]).repeat(32);
    assert_refused(room_with(&[("</map>", &format!("{layers}</map>"))]), "limit of 8000000 cells");
    let huge = ("type=\"wall\"", "type='wall' width='1e9' height='1e9'");
    assert_refused(room_with(&[huge]), "limit of 8000000 cells");
}

#[test]
fn a_tile_far_from_the_rest_is_named() {
    let stray = "<layer><data encoding='csv'><chunk x='900000' y='0' width='1' height='1'>1</chunk></data></layer></map>";
    assert_refused(
        room_with(&[("</map>", stray)]),
        "(x 900000, y 0 in Tiled): with this tile the map is over 500",
    );
    assert_refused(room_with(&[("</map>", &stray.replace("900000", "2000000000"))]), "from the origin");
}

#[test]
fn groups_are_nested_only_so_deep() {
    assert_refused(room_with(&[("</map>", &"<group>".repeat(100_000))]), "nested more than 40 deep");
}

#[test]
fn files_that_name_each_other_are_refused() {
    let made_from = |name: &str| format!("<template><object template='./{name}'/></template>");
    let files = [("a.tx", &*made_from("b.tx")), ("b.tx", &*made_from("a.tx"))];
    assert_refused(room_beside(&files, &[(START, "<object template='a.tx'/>")]), "in a ring");
    assert_refused(room_beside(&[], &[("name=\"own\"", "source='room.tmx'")]), "not a Tiled tileset");
}

#[test]
fn a_large_template_is_read_once_however_it_is_named() {
    let template =
        format!("<template><object><polygon points='{}'/></object></template>", "1,1 ".repeat(400_000));
    let paths = (0..4096).map(|bits| format!("{bits:012b}").replace('0', "./").replace('1', "kit/../"));
    let objects: String = paths.map(|path| format!("<object template='{path}kit/large.tx'/>")).collect();
    room_beside(&[("kit/large.tx", &template)], &[(START, &format!("{START}{objects}"))]).unwrap();
}

#[test]
fn only_a_plain_file_is_opened() {
    assert_refused(room_beside(&[("kit/a", "")], &[("name=\"own\"", "source='kit'")]), "not a plain file");
}
