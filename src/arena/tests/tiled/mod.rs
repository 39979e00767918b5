//! Maps made with Tiled. What is expected of them comes from the TMX reference.

mod costs;
mod layers;
mod objects;

use std::path::{Path, PathBuf};

use crate::arena::{Arena, Tile};
use crate::files::{FileError, Source, tiled_kit};
use crate::rules::Weather;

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

const START: &str = r#"<object id="1" type="start" x="40" y="40"/>"#;

fn changed(changes: &[(&str, &str)]) -> String {
    let change = |map: String, (from, to): &(&str, &str)| {
        assert!(map.contains(from), "{from}");
        map.replace(from, to)
    };
    changes.iter().fold(ROOM.to_owned(), change)
}

fn room_with(changes: &[(&str, &str)]) -> Result<Arena, FileError> {
    Arena::read(&Source::new("room.tmx", &changed(changes)))
}

/// The room in a folder with other `files`, each a name and its text.
fn room_beside(files: &[(&str, &str)], changes: &[(&str, &str)]) -> Result<Arena, FileError> {
    let (folder, room) = (tempfile::tempdir().unwrap(), changed(changes));
    for (name, text) in files.iter().chain([&("room.tmx", room.as_str())]) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    Arena::read(&Source::read(&folder.path().join("room.tmx")).unwrap())
}

fn symbols(arena: Result<Arena, FileError>) -> Vec<String> {
    arena.unwrap().tiles.into()
}

#[track_caller]
fn assert_refused(arena: Result<Arena, FileError>, words: &str) {
    let error = arena.map(drop).unwrap_err().to_string();
    assert!(error.contains("room.tmx: ") && error.contains(words), "{error}");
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
        ("1,0,2,0,", "", "line 4, column 29: this layer should have 45 tiles, and has 41"),
        ("<layer width=\"9\"", "<layer width=\"90000\"", "at most 500 tiles each way"),
        ("</map>", "", "cut short"),
        ("</layer>", "</group>", "line 10, column 8: this is not XML"),
        ("map", "world", "this is not a Tiled map"),
        ("\"csv\"", "\"hex\"", "`encoding` is csv or base64"),
        ("1,0,2,0", "1,0,-2,0", "only tile numbers and commas"),
        ("x=\"40\"", "x=\"NaN\"", "line 11, column 14: `x` should be a number"),
        (
            "firstgid=\"1\"",
            "firstgid=\"2\"",
            "(x 0, y 0 in Tiled): unknown tile: no tileset has the number 1",
        ),
        ("name=\"own\"", "source=\"missing.tsx\"", "it needs missing.tsx: cannot be read"),
        ("class=\"Asphalt\"", "class=\"start\"", "(x 2, y 2 in Tiled): a start goes on an object layer"),
    ] {
        assert_refused(room_with(&[(from, to)]), words);
    }
}

#[test]
fn what_the_reference_makes_optional_or_says_to_ignore_changes_nothing() {
    let properties = "<properties><property name='tint' type='color' value=''/><property name='n' type='int'/>\
        <property name='big' type='int' value='9999999999'/><property name='author' value='Me &amp; you'/>\
        <property name='own' type='class' propertytype='Own'><properties><property name='weather' value='x'/>\
        </properties></property><property name='new' type='unheard-of'/></properties><tileset";
    for change in [
        (r#" tilecount="4" columns="0""#, ""),
        (r#"version="1.10" "#, ""),
        (
            "<map ",
            "<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'><!-- mine --><map backgroundcolor='red' ",
        ),
        ("<tileset", properties),
        ("</tileset>", "<image source='own.png'/><tileoffset/><wangsets><wangset/></wangsets></tileset>"),
        ("</tileset>", "<image format='png'><data encoding='base64'>AAAA</data></image></tileset>"),
        ("</tileset>", "</tileset><tileset firstgid='50' source='unused-and-missing.tsx'/>"),
        ("</map>", "<imagelayer><image source='sketch.png'/></imagelayer><imagelayer/></map>"),
        ("</map>", "<layer/><layer width='9000' height='9000'><data encoding='csv'/></layer></map>"),
        (
            "</map>",
            "<unheard-of><layer width='1' height='1'><data><tile gid='3'/></data></layer></unheard-of></map>",
        ),
        ("1,0,2,0", "1,0,<!-- the start --><![CDATA[2]]>,0"),
        ("1\n</data>", "1,\n</data>"),
        (r#"type="wall"/>"#, "type='wall'><objectgroup><object type='start'/></objectgroup></tile>"),
        (r#"type="wall""#, "type='lava' class='wall'"),
        (r#"type="wall""#, "class='' type='wall'"),
    ] {
        let stored = |changes: &[_]| serde_json::to_value(room_with(changes).unwrap()).unwrap();
        assert_eq!(stored(&[change]), stored(&[]), "{change:?}");
    }
}

#[test]
fn a_maps_property_has_its_effect_or_is_refused() {
    let room = |before: &str, property: &str| {
        room_with(&[(before, &format!("<properties>{property}</properties>{before}"))])
    };
    assert_eq!(
        room("<tileset", "<property name='name' value='Nut &amp; Bolt'/>").unwrap().name,
        "Nut & Bolt"
    );
    assert_eq!(room("<tileset", "<property name='About'>Small.\n</property>").unwrap().about, "Small.");
    let fog = "<property name='weather' propertytype='Weather' value='fog'/>";
    assert_eq!(room("<tileset", fog).unwrap().weather, Weather::Fog);
    assert_refused(room("<data", fog), "line 4, column 41: the property `weather` belongs on the map");
    let themes = ["arena-theme", "theme"]
        .map(|key| room("<tileset", &format!("<property name='{key}' value='Harbor'/>")));
    assert_eq!(themes.map(|it| it.unwrap().theme), [Some("harbor".to_owned()), None]);
    for (property, words) in [
        ("name='arena-theme' value='moon'", "line 2, column 13: unknown theme `moon`"),
        ("name='arena_theme' value='town'", "did you mean `arena-theme`?"),
        (
            "name='wether' value='fog'",
            "line 2, column 13: unknown property `wether`; did you mean `weather`?",
        ),
        ("name='weather' value='hail'", "line 2, column 13: unknown weather `hail`"),
        ("name='weather' type='int' propertytype='Weather' value='2'", "should be a string"),
        ("name='heading' value='90'", "belongs on a start"),
    ] {
        assert_refused(room("<tileset", &format!("<property {property}/>")), words);
    }
}
