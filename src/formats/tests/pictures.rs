use super::helpers::{imported, legend, readings};
use crate::formats::{Format, Hints, PictureStyle, read, write_styled};
use crate::model::testing::{grid, rubble};
use crate::model::{Board, Grid, TileFlags};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn png(width: u32, height: u32, colour: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = (0..width * height).flat_map(|index| colour(index % width, index / width));
    encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<u8>>()).unwrap();
    bytes
}

/// `tile` gives the tile that a pixel's column or row lies in.
fn sketch(
    picture: &str,
    [width, height]: [u32; 2],
    tile: impl Fn(u32) -> u32,
    [wall, floor]: [[u8; 4]; 2],
) -> Vec<u8> {
    let rows: Vec<&[u8]> = picture.split(' ').map(str::as_bytes).collect();
    png(width, height, |x, y| match rows[tile(y) as usize][tile(x) as usize] {
        b'#' => wall,
        b'P' => [0, 200, 0, 255],
        b'X' => [255, 0, 0, 255],
        _ => floor,
    })
}

const MAZE: &str = "####### #P..#.# #.###.# #.....# ###.#.# #...#X# #######";

#[test]
fn a_sketch_reads_alike_at_any_size_and_in_the_usual_colours() {
    for colours in [[BLACK, WHITE], [[30, 30, 200, 255], BLACK], [WHITE, [0; 4]]] {
        for scale in [1, 3, 16] {
            let bytes = sketch(MAZE, [7 * scale; 2], |at| at / scale, colours);
            assert_eq!(
                imported(bytes, &Hints::default()).grid(),
                &grid(MAZE),
                "{colours:?} at {scale}"
            );
        }
    }
    let thin_walls =
        sketch(MAZE, [3 * 16 + 2; 2], |at| at / 16 * 2 + u32::from(at % 16 >= 2), [BLACK, WHITE]);
    assert_eq!(imported(thin_walls, &Hints::default()).grid(), &grid(MAZE));
}

#[test]
fn a_margin_a_dot_or_a_missing_line_does_not_hide_the_tiles() {
    let read = |bytes| imported(bytes, &Hints::default()).grid().clone();
    let framed = "....... .#.###. .#...#. .###.#. .#...#. .###.#. .......";
    assert_eq!(read(sketch(framed, [64; 2], |at| (at + 3) / 10, [BLACK, WHITE])), grid(framed));

    let rows: Vec<&[u8]> = MAZE.split(' ').map(str::as_bytes).collect();
    let dotted = png(70, 70, |x, y| match rows[y as usize / 10][x as usize / 10] {
        b'#' => BLACK,
        b'P' if (3..8).contains(&(x % 10)) && (3..8).contains(&(y % 10)) => [0, 200, 0, 255],
        _ => WHITE,
    });
    assert_eq!(read(dotted), grid(&MAZE.replace('X', ".")));

    let sparse = "#.####### #.#.....# #.#.###.# #...#...# ###.#...# #...#...# #######.#";
    let thin = |at| at / 16 * 2 + u32::from(at % 16 >= 2);
    assert_eq!(read(sketch(sparse, [66, 50], thin, [BLACK, WHITE])), grid(sparse));
}

#[test]
fn white_walls_on_black_are_not_taken_for_floor() {
    let maze = "#.##### #...#.# #.###.# #.....# ###.#.# #...#.# #####.#";
    let refusal = read(&sketch(maze, [7; 2], |at| at, [WHITE, BLACK]), &Hints::default());
    assert!(refusal.unwrap_err().to_string().contains("cannot tell"));
}

#[test]
fn a_games_level_on_black_offers_its_border_as_the_wall_first() {
    let level = "####### #X..#.# #.###X# #.....# ###.#.# #X..#.# #######";
    let boards = readings(sketch(level, [7; 2], |at| at, [WHITE, BLACK]));
    let walls = |board: &Grid| Vec::from_iter(board.marks().find(|it| it == TileFlags::OBSTACLE));
    assert_eq!(walls(&boards[0]), walls(&grid(level)));
}

#[test]
fn a_legend_names_colours_in_either_case() {
    let bytes = sketch("#.X ..#", [3, 2], |at| at, [BLACK, WHITE]);
    assert_eq!(imported(bytes, &legend("#FFFFFF=Obstacle #ff0000=Key")).grid(), &grid(".#k ##."));
}

#[test]
fn our_own_pictures_read_back() {
    let mut rng = fastrand::Rng::with_seed(3);
    let boards = [grid("P.#X ~..2"), Grid::new(3, 2).unwrap()]
        .into_iter()
        .chain((0..10).map(|_| rubble(&mut rng, 9)));
    for (board, tile_size) in boards.map(Board::new).zip([16, 1, 5, 6].into_iter().cycle()) {
        let bytes = write_styled(&board, Format::Png, PictureStyle::with_tile(tile_size)).unwrap();
        assert_eq!(imported(bytes, &Hints::default()).grid(), &board.grid, "at {tile_size}");
    }
}

#[test]
fn what_is_no_map_is_refused() {
    let refusal = |bytes: &[u8]| read(bytes, &Hints::default()).unwrap_err().to_string();
    assert!(
        refusal(&png(32, 32, |x, y| [8 * x as u8, 8 * y as u8, 0, 255])).contains("256 colours")
    );
    assert!(refusal(&png(4, 4, |_, _| WHITE)).contains("cannot tell"));
    assert!(refusal(&png(20_000, 1, |_, _| WHITE)).contains("16384"));
    assert!(
        refusal(&png(5000, 2, |x, y| if (x + y) % 2 == 0 { BLACK } else { WHITE }))
            .contains("4096")
    );
    assert!(
        refusal(&sketch(MAZE, [7; 2], |at| at, [BLACK, WHITE])[..60]).contains("cannot be read")
    );
}

#[test]
fn noise_in_the_white_is_no_wall() {
    let noisy =
        |x, y| if y == 1 { [0, 1, x as u8, 255] } else { [255 - (x % 2) as u8, 255, 255, 255] };
    assert_eq!(imported(png(4, 4, noisy), &Hints::default()).grid(), &grid(".... #### .... ...."));
}

#[test]
fn a_picture_reads_back_in_any_look_and_a_covered_one_gives_nothing_away() {
    for look in ["", "cave", "dungeon"] {
        let mut board = Board::new(grid("P#%2 .~X#"));
        board.details.look = look.into();
        for (covers_hidden, seen) in [(false, "P##2 .~X#"), (true, "P#~2 .~X#")] {
            let bytes = write_styled(
                &board,
                Format::Png,
                PictureStyle { tile_size: Some(32), covers_hidden },
            );
            assert_eq!(imported(bytes.unwrap(), &Hints::default()).grid(), &grid(seen));
        }
    }
}

#[test]
fn an_enlarged_picture_is_shrunk_through_the_noise_of_compression() {
    let picture = MAZE.replace(['P', 'X'], ".");
    let rows: Vec<&[u8]> = picture.split(' ').map(str::as_bytes).collect();
    let noisy = png(35, 35, |x, y| {
        let noise = ((7 * x + 13 * y) % 23) as u8;
        let grey = if rows[y as usize / 5][x as usize / 5] == b'#' { noise } else { 255 - noise };
        [grey, grey, grey, 255]
    });
    assert_eq!(imported(noisy, &Hints::default()).grid(), &grid(&picture));
}

#[test]
fn a_hall_with_evenly_spaced_pillars_is_no_maze_of_thin_lines() {
    let is_wall = |x, y| x % 18 == 0 || y % 18 == 0 || (x % 6 == 0 && y % 6 == 0);
    let hall = png(19, 19, |x, y| if is_wall(x, y) { BLACK } else { WHITE });
    assert_eq!(imported(hall, &Hints::default()).grid().count(TileFlags::OBSTACLE), 72 + 4);
}
