//! Maps that Tiled wrote.

use std::path::{Path, PathBuf};

use crate::arena::{Arena, Tile};
use crate::files::{FileError, Source, tiled_kit};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/tiled").join(name)
}

/// All that a replay keeps of it.
fn plan(file: &Path) -> serde_json::Value {
    serde_json::to_value(Arena::read(&Source::read(file).unwrap()).unwrap()).unwrap()
}

/// Its start is at x 2, y 2. 3 is a lava tile, and 4 has no class.
const ROOM: &str = r#"<map version="1.10" orientation="orthogonal" width="9" height="5" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="own" tilewidth="16" tileheight="16" tilecount="4" columns="0">
<tile id="0" type="wall"/><tile id="1" class="Asphalt"/><tile id="2" type="lava"/></tileset>
<layer width="9" height="5"><data encoding="csv">
1,1,1,1,1,1,1,1,1,
1,0,0,0,1,0,0,0,1,
1,0,2,0,1,0,0,0,1,
1,2,2,2,1,2,2,2,1,
1,1,1,1,1,1,1,1,1
</data></layer>
<objectgroup><object id="1" type="start" x="40" y="40"/></objectgroup></map>"#;

fn room_with(changes: &[(&str, &str)]) -> Result<Arena, FileError> {
    let change = |map: String, (from, to): &(&str, &str)| {
        assert!(map.contains(from));
        map.replace(from, to)
    };
    Arena::read(&Source::new("room.tmx", &changes.iter().fold(ROOM.to_owned(), change)))
}

#[test]
fn a_start_that_is_a_tile_is_placed_by_the_alignment_of_its_tileset() {
    for (alignment, x, y) in
        [("unspecified", 32, 48), ("topleft", 32, 32), ("center", 40, 40), ("right", 48, 40)]
    {
        let room = room_with(&[
            (r#"name="own""#, &format!("name='own' objectalignment='{alignment}'")),
            (r#"x="40" y="40""#, &format!("gid='2' width='16' height='16' x='{x}' y='{y}'")),
        ]);
        assert_eq!(room.unwrap().starts, room_with(&[]).unwrap().starts, "{alignment}");
    }
}

#[test]
fn a_color_property_that_is_not_set_does_no_harm() {
    let unset = "<properties><property name='tint' type='color' value=''/></properties><tileset";
    assert_eq!(room_with(&[("<tileset", unset)]).unwrap().starts, room_with(&[]).unwrap().starts);
}

#[test]
fn the_same_map_gives_the_same_arena_however_tiled_wrote_it() {
    for name in [
        "xml",
        "csv",
        "base64",
        "gzip",
        "zlib",
        "zstd",
        "inline",
        "flipped",
        "groups",
        "infinite",
        "infinite-csv",
    ] {
        assert_eq!(plan(&fixture(&format!("{name}.tmx"))), plan(&fixture("yard.toml")), "{name}");
    }
    assert_eq!(plan(&fixture("circuit.tmx")), plan(&fixture("circuit.toml")));
}

#[test]
fn the_tileset_has_every_kind_of_tile() {
    let (_, tileset) = tiled_kit().find(|(name, _)| *name == "fishtail.tsx").unwrap();
    let text = String::from_utf8_lossy(tileset);
    assert!(Tile::LEGEND.iter().all(|(_, class, _)| text.contains(&format!("type=\"{class}\""))));
}

#[test]
fn a_fault_is_named_by_row_and_column() {
    for (from, to, words) in [
        ("1,0,2,0", "1,0,2,3", "row 3, column 4 (x 3, y 2 in Tiled): unknown tile `lava`"),
        ("1,0,2,0", "1,4,2,0", "row 3, column 2 (x 1, y 2 in Tiled): unknown tile: number 3"),
        ("1,0,2,0", "0,0,2,0", "row 3, column 1 (x 0, y 2 in Tiled): there is a hole in the outer wall"),
        ("x=\"40\"", "x=\"70\"", "row 3, column 5 (x 4, y 2 in Tiled): this start is inside a wall"),
        (
            "</objectgroup>",
            "<object id='2' type='start' x='104' y='40'/></objectgroup>",
            "row 3, column 7 (x 6, y 2 in Tiled): this start is walled off",
        ),
        ("orthogonal", "isometric", "the map is isometric"),
        ("type=\"start\"", "", "has no start"),
        ("1,0,2,0,", "", "line 10, column 8: the layer that ends here should have 45 tiles"),
        ("<layer width=\"9\"", "<layer width=\"90000\"", "at most 500 tiles each way"),
        ("</map>", "", "cut short"),
    ] {
        let error = room_with(&[(from, to)]).unwrap_err().to_string();
        assert!(error.starts_with("room.tmx: ") && error.contains(words), "{error}");
    }
}
