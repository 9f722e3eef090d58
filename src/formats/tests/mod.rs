mod codes;
mod helpers;
mod own;
mod pictures;
mod tables;
mod tiled;
