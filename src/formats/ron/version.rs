use crate::error::{Result, invalid};

pub fn first_version() -> u64 {
    1
}

pub fn check_version(version: u64, newest: u64) -> Result<()> {
    match version {
        0 => Err(invalid!("there is no version 0: the first is 1")),
        _ if version > newest => Err(invalid!(
            "version {version} comes from a newer Gridlight; this one reads up to version {newest}"
        )),
        _ => Ok(()),
    }
}
