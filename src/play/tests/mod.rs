mod levels;
mod matches;
mod rounds;
mod walks;
