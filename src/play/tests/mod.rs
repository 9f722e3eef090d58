mod matches;
mod rounds;
mod walks;
