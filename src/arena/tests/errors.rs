use super::{file, read};

const ROOM: [&str; 5] = ["#######", "#.....#", "#..1..#", "#.....#", "#######"];

#[track_caller]
fn assert_error(text: &str, line: usize, column: usize, words: &str) {
    let error = read(text).unwrap_err().to_string();
    assert!(error.starts_with(&format!("pit.toml: line {line}, column {column}: ")), "{error}");
    assert!(error.contains(words), "{error}");
}

/// Each row of the table swaps one row of the room, counted from 0, for a faulty one.
#[test]
fn a_fault_in_the_map_is_named_by_line_and_column_however_the_file_is_laid_out() {
    let table = [
        (1, "#..?..#", 4, 4, "unknown tile `?`"),
        (3, "#.é...#", 6, 3, "unknown tile `é`"),
        (1, "#. ...#", 4, 3, "unknown tile ` `"),
        (1, "#....9#", 4, 6, "unknown tile `9`"),
        (3, "#...#", 6, 6, "this row has 5 tiles, and the first has 7"),
        (3, "#.......#", 6, 8, "this row has 9 tiles"),
        (3, "#...1.#", 6, 5, "start 1 is marked twice"),
        (1, "#3....#", 4, 2, "a start 3 but no start 2"),
        (0, "##.####", 3, 3, "hole in the outer wall"),
        (3, "#.....=", 6, 7, "hole in the outer wall"),
        (4, "####.##", 7, 5, "hole in the outer wall"),
        (2, "#.1.#2#", 5, 6, "overlap"),
        (2, "#.12..#", 5, 4, "overlap"),
        (2, "#..1!.#", 5, 4, "overlap"),
    ];
    for (index, row, line, column, words) in table {
        let mut rows = ROOM;
        rows[index] = row;
        assert_error(&file(&rows, ""), line, column, words);
        assert_error(&file(&rows, "").replace('\n', "\r\n"), line, column, words);
        assert_error(&file(&rows, "").replace("\n#", "\n  \t#"), line, column + 3, words);
        assert_error(&file(&rows, "").replace("'''\n#", "'''\n\n\n#"), line + 2, column, words);
        assert_error(&file(&rows, "").replace("'''", "\"\"\""), line, column, words);
    }
}

#[test]
fn a_start_that_cannot_be_reached_is_named() {
    let rows = ["###########", "#....#....#", "#.1..#..2.#", "#....#....#", "###########"];
    assert_error(&file(&rows, ""), 5, 9, "walled off");
}

#[test]
fn a_bad_heading_is_named() {
    assert_error(&file(&ROOM, "headings = [nan]"), 9, 13, "a number of degrees");
    assert_error(&file(&ROOM, "headings = [0, 90]"), 9, 16, "this heading has no start");
}

#[test]
fn a_map_of_no_usable_size_is_named_where_it_begins() {
    for text in [vec![], vec!["#"; 501], vec!["#".repeat(501).as_str()]].map(|rows| file(&rows, "")) {
        assert_error(&text, 2, 9, "from 1 to 500 tiles");
    }
    assert_error(&file(&["!".repeat(100).as_str(); 41], ""), 2, 9, "limit of 4000");
}

#[test]
fn a_map_needs_a_floor_even_if_it_leaves_the_starts_to_a_scenario() {
    assert!(read(&file(&["####", "#..#", "####"], "")).unwrap().starts.is_empty());
    assert_error(&file(&["####", "####"], ""), 2, 9, "all wall");
}

#[test]
fn a_row_of_a_million_starts_is_refused_at_once() {
    assert_error(&file(&["###", &"1".repeat(1_000_000)], ""), 4, 4, "this row has 1000000 tiles");
}

#[test]
fn a_bad_key_or_format_is_named() {
    assert_error(&file(&ROOM, "heading = [0]"), 9, 1, "`headings`");
    assert_error(&file(&ROOM, "name = \"two\\nlines\""), 9, 8, "one line");
    assert_error(&file(&ROOM, "").replace("format = 1", "format = 2"), 1, 10, "newer");
    assert_error(&file(&ROOM, "theme = \"harbour\""), 9, 9, "`harbor`");
    assert_error("format = 1", 1, 1, "`tiles` is missing");
}
