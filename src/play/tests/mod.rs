mod friends;
mod handicaps;
mod levels;
mod matches;
mod pushing;
mod rounds;
mod walks;
