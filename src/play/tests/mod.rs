mod matches;
mod rounds;
