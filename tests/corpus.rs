//! Other people's files, which lie in `../shared` and are no part of this project.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{Sandbox, finish};
use gridlight::{Board, Grid};

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)
}

fn files(folder: &str, ending: &str) -> Vec<String> {
    let paths = fs::read_dir(shared(folder)).unwrap().map(|entry| entry.unwrap().path());
    let found: Vec<String> =
        paths.map(|path| path.display().to_string()).filter(|p| p.ends_with(ending)).collect();
    assert!(!found.is_empty(), "nothing in {folder}");
    found
}

fn converted(file: &str, options: &[&str]) -> Grid {
    let sandbox = Sandbox::new();
    sandbox.run(&[&["convert", file, "out.ron"], options].concat()).succeeds();
    Board::load(sandbox.path("out.ron")).unwrap().grid().clone()
}

/// One string a row, with each tile's letter as `letter` gives it.
fn picture(grid: &Grid, letters: &[(&str, char)], floor: char) -> Vec<String> {
    let letter = |x: usize, y: usize| {
        let tile = grid.tile(x as i32, y as i32).unwrap();
        letters.iter().find(|(item, _)| tile.has_item(item)).map_or(floor, |&(_, letter)| letter)
    };
    (0..grid.height()).map(|y| (0..grid.width()).map(|x| letter(x, y)).collect()).collect()
}

fn walls(grid: &Grid) -> Vec<String> {
    picture(grid, &[("Obstacle", '#')], '.')
}

/// The cells of one layer as Tiled itself exports them, with an infinite map cropped.
fn walls_according_to_tiled(file: &str, layer: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    // Tiled exports a tile as empty unless it finds a picture for it.
    sandbox
        .write("tile", ".")
        .run(&["convert", "tile", "tiles.png", "--tile-size", "512"])
        .succeeds();
    let map = fs::read_to_string(file).unwrap();
    let layers = ["<layer", "<group"].iter().filter_map(|tag| map.find(tag)).min().unwrap();
    let head = map[..layers].split("<tileset").next().unwrap();
    let tileset = r#"<tileset firstgid="1" name="any" tilewidth="8" tileheight="8">
        <image source="tiles.png"/></tileset>"#;
    sandbox.write("map.tmx", &[head, tileset, &map[layers..]].concat());
    tiled(&sandbox, &["--export-map", "csv", "map.tmx", "out.csv"]);
    // Of several layers, each gets a file that is named after its groups and itself.
    let names = fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    let own = names
        .flat_map(|name| name.into_string())
        .find(|name| name.ends_with(&format!("_{layer}.csv")));
    let csv = sandbox.read(own.as_deref().unwrap_or("out.csv"));
    let row = |line: &str| line.split(',').map(|id| if id == "-1" { '.' } else { '#' }).collect();
    csv.lines().map(row).collect()
}

fn tiled(sandbox: &Sandbox, arguments: &[&str]) {
    finish(sandbox.command("tiled").env("QT_QPA_PLATFORM", "offscreen").args(arguments), "")
        .succeeds();
}

#[test]
#[ignore = "needs ../shared"]
fn files_as_people_save_them() {
    let expected = fs::read_to_string(shared("inputs/expected.txt")).unwrap();
    for file in files("inputs/same", "") {
        assert_eq!(Sandbox::new().run(&["show", &file]).succeeds(), expected, "{file}");
    }
    for (name, cause) in [
        ("short-row.ron", &["row", "6", "7"][..]),
        ("unknown-character.ron", &["%", "row"]),
        ("misspelt-field.ron", &["hiden", "line"]),
        ("item-outside.ron", &["Weapon", "(7, 1)", "7 × 5"]),
        ("newer-version.ron", &["9", "newer Gridlight"]),
        ("cut-off.ron", &["ends early", "line"]),
        ("empty.ron", &["is empty"]),
        ("line-not-square.txt", &["7 values", "square"]),
        ("contest-missing-rows.txt", &["5 rows", "3"]),
        ("too-large.map", &["4096"]),
    ] {
        let file = shared("inputs/refused").join(name).display().to_string();
        Sandbox::new().run(&["show", &file]).fails_with(&[cause, &[name]].concat());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn contest_maps_convert_tile_for_tile() {
    for file in files("corpus/contest", ".txt") {
        let grid = converted(&file, &[]);
        let text = fs::read_to_string(&file).unwrap();
        let rows = text.lines().skip(1).take(grid.height());
        let expected: Vec<String> = rows.map(|row| format!("{row:0$}", grid.width())).collect();
        let letters = [("Obstacle", '#'), ("Player", '1'), ("Player 2", '2')];
        assert_eq!(picture(&grid, &letters, ' '), expected, "{file}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn moving_ai_maps_convert_tile_for_tile() {
    for file in files("corpus/movingai", ".map") {
        let text = fs::read_to_string(&file).unwrap();
        let rows = text.lines().skip(4).map(|row| row.replace(['@', 'O', 'T', 'W'], "#"));
        let expected: Vec<String> = rows.map(|row| row.replace(['G', 'S'], ".")).collect();
        assert!(walls(&converted(&file, &[])) == expected, "{file}");
    }
}

/// A 4-way path is no shorter than the scenario's 8-way one, and at most √2 times as long.
#[test]
#[ignore = "needs ../shared"]
fn shortest_paths_lie_within_the_moving_ai_bounds() {
    const SCENARIOS_A_MAP: usize = 25;
    let sandbox = Sandbox::new();
    for file in files("corpus/movingai", ".scen") {
        let text = fs::read_to_string(&file).unwrap();
        let lines: Vec<&str> = text.lines().skip(1).collect();
        for line in lines.iter().step_by(lines.len().div_ceil(SCENARIOS_A_MAP)) {
            let fields: Vec<&str> = line.split_whitespace().collect();
            let map = Path::new(fields[1]).file_name().unwrap();
            let mut board = Board::load(shared("corpus/movingai").join(map)).unwrap();
            for (item, column) in [("Player", 4), ("Exit", 6)] {
                let [x, y] = [column, column + 1].map(|column| fields[column].parse().unwrap());
                board.grid_mut().tile_mut(x, y).unwrap().add_item(item);
            }
            board.save(sandbox.path("b.ron")).unwrap();
            let steps = sandbox.run(&["check", "b.ron", "--json"]).json()["shortest_path"].as_f64();
            let octile: f64 = fields[8].parse().unwrap();
            let bounds = octile - 1e-3..=octile * 2f64.sqrt() + 1e-3;
            assert!(bounds.contains(&steps.unwrap()), "{steps:?} for {line}");
        }
    }
}

#[test]
#[ignore = "needs ../shared and Tiled"]
fn tiled_maps_convert_as_tiled_reads_them() {
    /// The rows and columns from the first wall to the last.
    fn cropped(rows: Vec<String>) -> Vec<String> {
        let left = rows.iter().filter_map(|row| row.find('#')).min().unwrap_or(0);
        let lines: Vec<&str> = rows.iter().map(|row| row[left..].trim_end_matches('.')).collect();
        lines.join("\n").trim().lines().map(String::from).collect()
    }

    let mut compared = 0;
    for file in files("corpus/tiled", ".tmx") {
        let text = fs::read_to_string(&file).unwrap();
        for element in text.split("<layer ").skip(1) {
            let layer = element.split("name=\"").nth(1).unwrap().split('"').next().unwrap();
            // A legend with any tile id says that a layer which fills the map is meant to.
            let mut ours =
                walls(&converted(&file, &["--obstacles", layer, "--legend", "99999=floor"]));
            let mut theirs = walls_according_to_tiled(&file, layer);
            if text.contains("infinite=\"1\"") {
                (ours, theirs) = (cropped(ours), cropped(theirs));
            }
            assert_eq!(ours, theirs, "{file}, {layer}");
            compared += 1;
        }
    }
    assert!(compared >= 12);
}

#[test]
#[ignore = "needs Tiled"]
fn what_tiled_saves_of_our_export_is_the_same_board() {
    let mut board = Board::from_bytes(include_bytes!("frozen/board-v1.ron")).unwrap();
    board.set_name("Fish & \"chips\" <3\n\u{1b}");
    board.grid_mut().tile_mut(2, 2).unwrap().add_item("<鍵>\u{7}&amp;");
    let sandbox = Sandbox::new();
    board.save(sandbox.path("a.ron")).unwrap();
    for (ours, format) in [("ours.tmx", "tmx"), ("ours.tmx", "json"), ("ours.tmj", "tmx")] {
        sandbox.run(&["convert", "a.ron", ours]).succeeds();
        tiled(&sandbox, &["--export-map", format, ours, "theirs"]);
        assert_eq!(Board::load(sandbox.path("theirs")).unwrap(), board, "{ours} as {format}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn maps_from_elsewhere_give_their_stated_rows() {
    let expected = fs::read_to_string(shared("inputs/foreign/expected.tsv")).unwrap();
    for (name, rows) in expected.lines().map(|line| line.split_once('\t').unwrap()) {
        let file = shared("inputs/foreign").join(name).display().to_string();
        let printed = Sandbox::new().run(&["convert", &file, "-", "--to", "rows"]).succeeds();
        assert_eq!(printed.trim_end().replace('\n', "/"), rows, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn more_maps_from_elsewhere_give_the_rows_that_their_list_states() {
    let (list, mut compared) = (fs::read_to_string(shared("inputs/README.md")).unwrap(), 0);
    for line in list.split("`more/`").nth(1).unwrap().lines() {
        let cells = Vec::from_iter(line.split('|').map(|cell| cell.trim().split('`').nth(1)));
        let [_, Some(name), _, Some(rows), _] = cells[..] else { continue };
        if rows.chars().all(|letter| "#.PX/".contains(letter)) && name != "empty-rows.txt" {
            let file = shared("inputs/more").join(name).display().to_string();
            let printed = Sandbox::new().run(&["convert", &file, "-", "--to", "rows"]).succeeds();
            assert_eq!(printed.trim_end().replace('\n', "/"), rows, "{name}");
            compared += 1;
        }
    }
    assert!(compared >= 16, "{compared}");
}

#[test]
#[ignore = "needs ../shared and Tiled"]
fn a_map_is_the_same_board_as_tiled_saves_it_in_xml_and_in_json() {
    let mut compared = 0;
    for file in ["inputs/more", "inputs/foreign", "corpus/tiled"]
        .into_iter()
        .flat_map(|it| files(it, ".tmx"))
    {
        let sandbox = Sandbox::new();
        let [xml, json] = ["tmx", "json"].map(|format| {
            let export =
                ["--embed-tilesets", "--detach-templates", "--export-map", format, &file, format];
            tiled(&sandbox, &export);
            Board::load(sandbox.path(format)).ok()
        });
        assert_eq!(xml, json, "{file}");
        compared += usize::from(xml.is_some());
    }
    assert!(compared >= 25, "{compared}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_text_levels_of_games_convert_tile_for_tile() {
    for (name, wall, start) in [
        ("AlmasB-Bomberman-0.txt", 'w', 'P'),
        ("AlmasB-Pacman-pacman_level0.txt", '1', 'P'),
        ("kidscancode-map.txt", '1', 'P'),
        ("kidscancode-map3.txt", '1', 'P'),
        ("ArseniiStratiuk-maze.csv", '1', 'S'),
    ] {
        let file = shared("corpus/games").join(name).display().to_string();
        let letters = [("Obstacle", wall), ("Player", start)];
        let plain = |row: &str| row.replace(',', "").replace(|c| c != wall && c != start, " ");
        let expected: Vec<String> = fs::read_to_string(&file).unwrap().lines().map(plain).collect();
        assert_eq!(picture(&converted(&file, &[]), &letters, ' '), expected, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_pictures_of_mazes_convert_pixel_for_pixel() {
    for file in files("corpus/games", ".png") {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(fs::read(&file).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        let row = |row: &[u8]| {
            row.iter()
                .step_by(frame.color_type.samples())
                .map(|&red| if red == 0 { '#' } else { '.' })
                .collect()
        };
        let expected: Vec<String> = pixels.chunks(frame.line_size).map(row).collect();
        assert!(walls(&converted(&file, &[])) == expected, "{file}");
    }
}

/// The walls are the tiles of the layer, and those whose middle lies in an object called wall. A
/// thin one takes the tiles that its own middle runs through.
#[test]
#[ignore = "needs ../shared and Tiled"]
fn the_tiled_levels_of_games_have_their_walls_and_their_start() {
    for (name, layer, tile, start) in [
        ("AlmasB-BattleTanks-level1.tmx", None, 40.0, Some((24, 17))),
        ("AlmasB-Mario-level1.tmx", Some("Tile Layer 1"), 70.0, None),
        ("kidscancode-level1.tmx", Some("walls"), 64.0, Some((5, 3))),
    ] {
        let file = shared("corpus/games").join(name).display().to_string();
        let (grid, text) = (converted(&file, &[]), fs::read_to_string(&file).unwrap());
        let number = |line: &str, key: &str| {
            line.split(&format!(" {key}=\""))
                .nth(1)
                .unwrap()
                .split('"')
                .next()
                .unwrap()
                .parse::<f64>()
                .unwrap()
                / tile
        };
        let boxes: Vec<[f64; 4]> = text
            .lines()
            .filter(|line| line.contains("=\"wall\""))
            .map(|line| ["x", "y", "width", "height"].map(|key| number(line, key)))
            .collect();
        let tiles = layer.map(|layer| walls_according_to_tiled(&file, layer));
        for (y, row) in walls(&grid).iter().enumerate() {
            for (x, letter) in row.char_indices() {
                let spans = |from: f64, length: f64, tile: usize| {
                    (tile as f64 + 0.5 - from - length / 2.0).abs() <= (length / 2.0).max(0.499)
                };
                let holds = |&[left, top, width, height]: &[f64; 4]| {
                    spans(left, width, x) && spans(top, height, y)
                };
                let is_wall = boxes.iter().any(holds)
                    || tiles.as_ref().is_some_and(|rows| rows[y].as_bytes()[x] == b'#');
                assert_eq!(letter == '#', is_wall, "{name} at ({x}, {y})");
            }
        }
        assert_eq!(grid.player_tile().map(|tile| (tile.x(), tile.y())), start, "{name}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs ../shared and a C compiler"]
fn a_bot_in_c_plays_on_a_board_without_a_border() {
    let sandbox = Sandbox::new();
    finish(sandbox.command("cc").arg(shared("inputs/bots/scanf-bot.c")).args(["-o", "bot"]), "")
        .succeeds();
    let board = shared("inputs/bots/no-border.txt").display().to_string();
    let results = sandbox.run(&[
        "tournament",
        "--bot",
        "cmd:./bot",
        "--bot",
        "easy",
        "--ms",
        "2000",
        "--json",
        &board,
    ]);
    assert_eq!(results.json()["bots"][0]["forfeits"], 0, "{results:?}");
}

fn checked_levels(collection: &str) -> Vec<serde_json::Value> {
    let file = shared("corpus/sokoban").join(collection).display().to_string();
    Sandbox::new().run(&["check", &file, "--json"]).json()["levels"].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs ../shared"]
fn a_hard_boxoban_level_rates_above_an_unfiltered_one() {
    let ratings = |collection| {
        Vec::from_iter(
            checked_levels(collection).iter().map(|level| level["difficulty"].as_f64().unwrap()),
        )
    };
    let [hard, unfiltered] = ["boxoban-hard.txt", "boxoban-unfiltered.txt"].map(ratings);
    let above: usize =
        hard.iter().map(|hard| unfiltered.iter().filter(|&other| hard > other).count()).sum();
    let share = above as f64 / (hard.len() * unfiltered.len()) as f64;
    println!("{share:.3} of {} × {} pairs", hard.len(), unfiltered.len());
    assert!(share >= 0.87, "{share}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_first_microban_levels_are_proved_in_their_known_fewest_moves() {
    let file = shared("corpus/sokoban/microban_155.xsb").display().to_string();
    let known = fs::read_to_string(shared("corpus/sokoban/microban_155.tsv")).unwrap();
    for (level, fewest) in known.lines().skip(1).take(30).filter_map(|line| line.split_once('\t')) {
        let report = Sandbox::new().run(&["check", &file, "--level", level, "--json"]).json();
        assert_eq!(
            (report["shortest_path"].to_string(), &report["exact"]),
            (fewest.into(), &true.into())
        );
    }
}
